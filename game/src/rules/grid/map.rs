use crate::rules::{Direction, HEIGHT, Tile, Tiles, WIDTH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Floor,
    Wall(Option<Fixture>),
    /// A blast or a ramming creature can break this wall.
    Cracked,
    /// A prop blocks its own tile, but not a diagonal step past its corner.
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

/// Something that hangs on a wall. A torch gives light, and the others are decoration.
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
    /// The mirror slants like `/`.
    Rising,
    Falling,
}

impl Slant {
    pub fn flipped(self) -> Self {
        if self == Self::Rising { Self::Falling } else { Self::Rising }
    }

    /// Returns the direction of a reflected ray. A diagonal ray stops at the mirror.
    pub fn reflect(self, beam: Direction) -> Option<Direction> {
        let is_level = matches!(beam, Direction::East | Direction::West);
        let eighths = if is_level == (self == Self::Rising) { -2 } else { 2 };
        (beam as usize).is_multiple_of(2).then(|| beam.turned(eighths))
    }
}

/// The board's terrain, with sets of tiles derived from it for fast queries. `put` updates both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    terrain: [[Terrain; WIDTH as usize]; HEIGHT as usize],
    pub walls: Tiles,
    /// The tiles that a diagonal step may pass: all but walls, bars, glass and mirrors.
    pub open_space: Tiles,
    /// The tiles that a body can stand on. A shut door is not one.
    pub ground: Tiles,
    pub doors: Tiles,
    pub pits: Tiles,
    pub water: Tiles,
    pub opaque: Tiles,
    pub stops_shots: Tiles,
    /// The terrain that fire spreads to and uses up: straw and doors.
    pub tinder: Tiles,
    pub vents: Tiles,
    /// Pitch and gas lie on top of the terrain, and are not derived from it.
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
        self.open_space.set(tile, !is_built);
        self.ground.set(tile, !is_built && !matches!(terrain, Door | Pit | Prop(_)));
        self.doors.set(tile, terrain == Door);
        self.pits.set(tile, terrain == Pit);
        self.water.set(tile, terrain == Terrain::Shallows);
        self.opaque.set(tile, is_opaque);
        self.stops_shots.set(tile, is_opaque || terrain == Glass);
        self.tinder.set(tile, matches!(terrain, Straw | Door | OpenDoor));
        self.vents.set(tile, terrain == Terrain::Vent);
    }

    /// A tile off the board counts as a wall.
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

    /// Returns the tiles that someone who can open doors can walk on.
    pub fn walkable(&self) -> Tiles {
        self.ground | self.doors
    }

    /// Returns `tile` and the neighbours that one step from it can reach without cutting a corner.
    pub fn beside(&self, tile: Tile) -> Tiles {
        Tiles::of(tile).grown_within(&self.open_space)
    }

    /// Whether a diagonal step, blow or push would cross the corner of a wall or the like.
    pub fn cuts_corner(&self, from: Tile, direction: Direction) -> bool {
        let to = from + direction;
        let is_clear = |x, y| self.open_space.contains(Tile { x, y });
        to.x != from.x && to.y != from.y && !(is_clear(to.x, from.y) && is_clear(from.x, to.y))
    }

    /// Returns the direction of a melee attack from `from` to `to`, or `None` if it cannot reach.
    pub fn reach(&self, from: Tile, to: Tile) -> Option<Direction> {
        if from.steps_to(to) != 1 {
            return None;
        }
        from.toward(to).filter(|&direction| !self.cuts_corner(from, direction))
    }
}
