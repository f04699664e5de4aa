use crate::rules::{Direction, HEIGHT, Tile, Tiles, WIDTH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Floor,
    Wall(Option<Fixture>),
    /// A wall that a blast or a Ram breaks.
    Cracked,
    /// Stands on the floor and stops bodies, but has no corners.
    Prop(Prop),
    Door,
    OpenDoor,
    Bars,
    Straw,
    Scorch,
    Shallows,
    Moss,
    Vent,
    Pit,
    Glass,
    Shards,
    Mirror(Slant),
    Entrance,
    Stair,
}

/// Something hung on a wall. Only a torch is more than looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Torch,
    Banner,
    Grate,
    Chains,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    Sign,
    Crate,
    Barrel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slant {
    /// Like `/`.
    Rising,
    Falling,
}

impl Slant {
    pub fn flipped(self) -> Self {
        if self == Self::Rising { Self::Falling } else { Self::Rising }
    }

    /// Where a beam goes next. A diagonal one ends at the mirror.
    pub fn reflect(self, beam: Direction) -> Option<Direction> {
        let is_level = matches!(beam, Direction::East | Direction::West);
        let eighths = if is_level == (self == Self::Rising) { -2 } else { 2 };
        (beam as usize).is_multiple_of(2).then(|| beam.turned(eighths))
    }
}

/// The board's terrain, and the sets of tiles that the rules ask about. `put` keeps them in step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    terrain: [[Terrain; WIDTH as usize]; HEIGHT as usize],
    pub walls: Tiles,
    /// Tiles whose corner a diagonal step may pass.
    pub cornerless: Tiles,
    /// Where a body can stand now.
    pub ground: Tiles,
    pub doors: Tiles,
    pub pits: Tiles,
    pub water: Tiles,
    pub opaque: Tiles,
    pub stops_shots: Tiles,
    /// Straw and doors.
    pub tinder: Tiles,
    pub vents: Tiles,
    /// These two lie on top of other terrain.
    pub pitch: Tiles,
    pub gas: Tiles,
}

impl Map {
    pub fn solid() -> Self {
        let terrain = [[Terrain::Wall(None); WIDTH as usize]; HEIGHT as usize];
        let all = Tiles::BOARD;
        Self { terrain, walls: all, opaque: all, stops_shots: all, ..Self::default() }
    }

    pub fn put(&mut self, tile: Tile, terrain: Terrain) {
        use Terrain::{Bars, Cracked, Door, Glass, Mirror, OpenDoor, Pit, Prop, Straw, Wall};
        self.terrain[tile.y as usize][tile.x as usize] = terrain;
        let is_wall = matches!(terrain, Wall(_) | Cracked);
        let is_built = is_wall || matches!(terrain, Bars | Glass | Mirror(_));
        let is_opaque = is_wall || matches!(terrain, Door | Mirror(_));
        self.walls.set(tile, is_wall);
        self.cornerless.set(tile, !is_built);
        self.ground.set(tile, !is_built && !matches!(terrain, Door | Pit | Prop(_)));
        self.doors.set(tile, terrain == Door);
        self.pits.set(tile, terrain == Pit);
        self.water.set(tile, terrain == Terrain::Shallows);
        self.opaque.set(tile, is_opaque);
        self.stops_shots.set(tile, is_opaque || terrain == Glass);
        self.tinder.set(tile, matches!(terrain, Straw | Door | OpenDoor));
        self.vents.set(tile, terrain == Terrain::Vent);
    }

    /// All is wall beyond the edges.
    pub fn terrain(&self, Tile { x, y }: Tile) -> Terrain {
        let terrain = self.terrain.get(y as usize).and_then(|row| row.get(x as usize));
        terrain.copied().unwrap_or(Terrain::Wall(None))
    }

    pub fn is_wall(&self, tile: Tile) -> bool {
        matches!(self.terrain(tile), Terrain::Wall(_) | Terrain::Cracked)
    }

    pub fn torches(&self) -> impl Iterator<Item = Tile> {
        self.walls.iter().filter(|&tile| self.terrain(tile) == Terrain::Wall(Some(Fixture::Torch)))
    }

    /// Where someone who opens doors can go.
    pub fn walkable(&self) -> Tiles {
        self.ground | self.doors
    }

    /// A tile and those within one step of it that cuts no corner.
    pub fn beside(&self, tile: Tile) -> Tiles {
        Tiles::of(tile).grown_within(&self.cornerless)
    }

    /// Whether a step, a blow or a push this way would cross the corner of something built.
    pub fn cuts_corner(&self, from: Tile, direction: Direction) -> bool {
        let to = from + direction;
        let is_clear = |x, y| self.cornerless.contains(Tile { x, y });
        to.x != from.x && to.y != from.y && !(is_clear(to.x, from.y) && is_clear(from.x, to.y))
    }

    /// The way that a blade at `from` would swing to hit `to`, if it could.
    pub fn reach(&self, from: Tile, to: Tile) -> Option<Direction> {
        if from.steps_to(to) != 1 {
            return None;
        }
        from.toward(to).filter(|&direction| !self.cuts_corner(from, direction))
    }
}
