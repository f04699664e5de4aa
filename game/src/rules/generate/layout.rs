//! Builds a floor's map: fills a layout's slots with a biome's rooms, and opens its doorways.

use super::symbols::*;
use crate::rules::grid::walk;
use crate::rules::{
    AsciiMap, Biome, Direction, Fixture, Layout, Map, Offset, Random, SET_PIECE_HEIGHT, Terrain,
    Tile, Tiles,
};

/// A floor that has its terrain, and no creatures yet.
pub struct Ground {
    pub map: Map,
    pub anchors: Vec<Tile>,
    pub braziers: Tiles,
    pub chest: Tile,
    /// Where the chest's guards may stand.
    pub posts: Tiles,
    /// The tiles of each opening in a wall.
    pub doorways: Vec<Tiles>,
}

impl Ground {
    pub fn new(layout: &Layout, biome: &Biome, random: &mut Random) -> Option<Self> {
        let plan = layout.maps[random.below(layout.maps.len())].mirrored_at_random(random);
        let mut drawing = plan.clone();
        for (tile, symbol) in plan.symbols() {
            let material = match symbol {
                WINDOW => biome.window,
                MOAT => biome.moat,
                COVER => biome.cover,
                MAYBE_PILLAR if random.one_in(2) => '.',
                MAYBE_PILLAR | DOORWAY | MAYBE_DOORWAY => '#',
                other => other,
            };
            drawing.put(tile, material);
        }
        fill_slots(&mut drawing, biome, random)?;
        let mut ground = Self {
            map: drawing.to_map(),
            anchors: drawing.tiles_of(ANCHOR).iter().collect(),
            braziers: drawing.tiles_of(BRAZIER),
            chest: drawing.tiles_of(CHEST).iter().next()?,
            posts: drawing.tiles_of(POST),
            doorways: Vec::new(),
        };
        for symbol in [DOORWAY, MAYBE_DOORWAY] {
            for (corner, width, height) in plan.blocks(symbol) {
                let along = if width > 1 { Offset(1, 0) } else { Offset(0, 1) };
                let wall = (0..width.max(height)).map(|steps| corner + along * steps).collect();
                ground.pierce(wall, symbol == DOORWAY || random.one_in(2), biome, random);
            }
        }
        Some(ground)
    }

    /// Makes a doorway in a run of wall if `has_doorway`, and perhaps a window or a crack.
    fn pierce(&mut self, wall: Tiles, has_doorway: bool, biome: &Biome, random: &mut Random) {
        let free = self.map.ground - self.braziers - Tiles::of(self.chest);
        let is_crossing = |&tile: &Tile| {
            let joins =
                |way: Direction| free.contains(tile + way) && free.contains(tile + way.turned(4));
            joins(Direction::East) || joins(Direction::South)
        };
        let mut crossings: Tiles = wall.iter().filter(is_crossing).collect();
        if has_doorway && let Some(tile) = random.tile(crossings) {
            let mut doorway = Tiles::of(tile);
            let beside = random.tile(crossings & (Tiles::around(tile) - doorway));
            if let Some(beside) = beside.filter(|_| random.one_in(2)) {
                doorway.insert(beside);
            }
            for tile in doorway.iter() {
                self.map.put_symbol(tile, if doorway.len() == 1 { biome.door } else { '.' });
            }
            self.doorways.push(doorway);
            crossings -= doorway.grown();
        }
        if let Some(tile) = random.tile(crossings)
            && random.one_in(2)
        {
            self.map.put_symbol(tile, if random.one_in(2) { '%' } else { biome.window });
        }
    }

    /// Whether all of `goals` can be reached from `start` with any one doorway shut.
    pub fn has_two_ways(&self, open: Tiles, start: Tile, goals: Tiles) -> bool {
        self.doorways.iter().all(|&shut| {
            let reached = walk::within(&self.map, open - shut, Tiles::of(start), usize::MAX);
            (goals - reached.grown_within(&self.map.open_space)).is_empty()
        })
    }
}

/// One slot gets a set piece, and each of the others a different room.
fn fill_slots(drawing: &mut AsciiMap, biome: &Biome, random: &mut Random) -> Option<()> {
    let mut slots = drawing.blocks(SLOT);
    random.shuffle(&mut slots);
    let mut unused = Vec::from_iter(&biome.rooms);
    random.shuffle(&mut unused);
    let mut set_piece = biome.set_pieces.get(random.below(biome.set_pieces.len()));
    for (corner, _, height) in slots {
        let room = match set_piece.take_if(|_| height == SET_PIECE_HEIGHT) {
            Some(set_piece) => set_piece,
            None => unused.remove(unused.iter().position(|room| room.size().1 == height)?),
        };
        for (tile, symbol) in room.mirrored_at_random(random).symbols() {
            drawing.put(tile + Offset(corner.x, corner.y), symbol);
        }
    }
    Some(())
}

pub fn place_fixtures(map: &mut Map, has_torches: bool, random: &mut Random) {
    use Fixture::{Banner, Chains, Grate, Torch};
    let choices: &[_] =
        if has_torches { &[Torch, Torch, Banner, Grate, Chains] } else { &[Grate, Chains] };
    for tile in map.walls.iter() {
        let is_plain = |tile| map.terrain(tile) == Terrain::Wall(None);
        let is_mid_wall = is_plain(tile + Direction::West) && is_plain(tile + Direction::East);
        if is_plain(tile)
            && is_mid_wall
            && map.ground.contains(tile + Direction::South)
            && random.one_in(6)
        {
            map.put(tile, Terrain::Wall(random.pick(choices)));
        }
    }
}
