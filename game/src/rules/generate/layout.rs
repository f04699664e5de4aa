//! Builds a floor's map: stacks a biome's rooms in three columns, and joins them with doorways.

use crate::rules::grid::walk;
use crate::rules::{
    ANCHOR, Biome, Direction, Fixture, Map, Offset, ROOM_WIDTH, Random, Terrain, Tile, Tiles,
};

/// The choices for the heights of one column's rooms. With walls between, each fills the board.
const STACKS: [&[i32]; 5] = [&[8, 8], &[8, 8], &[5, 5, 5], &[5, 11], &[11, 5]];
/// Two tiles of wall separate the columns. The rooms within a column are one tile apart.
const COLUMN_PITCH: i32 = ROOM_WIDTH + 2;

pub struct Room {
    pub tiles: Tiles,
    pub anchor: Tile,
}

#[derive(Default)]
pub struct Layout {
    pub map: Map,
    pub rooms: Vec<Room>,
    pub braziers: Tiles,
    /// The tiles of each opening between two rooms.
    pub doorways: Vec<Tiles>,
}

impl Layout {
    pub fn new(biome: &Biome, random: &mut Random) -> Option<Self> {
        let mut layout = Self { map: Map::solid(), ..Self::default() };
        let mut unused: Vec<_> = biome.rooms.iter().collect();
        random.shuffle(&mut unused);
        for column in 0..3 {
            let mut corner = Offset(1 + column * COLUMN_PITCH, 1);
            for &height in random.pick(&STACKS)? {
                let index = unused.iter().position(|room| room.size().1 == height)?;
                let room = unused.remove(index).mirrored(random.one_in(2), random.one_in(2));
                layout.add_room(room.symbols().map(|(tile, symbol)| (tile + corner, symbol)))?;
                corner.1 += height + 1;
            }
        }
        for first in 0..layout.rooms.len() {
            for second in first + 1..layout.rooms.len() {
                layout.join(first, second, biome, random);
            }
        }
        layout.place_fixtures(biome, random);
        Some(layout)
    }

    fn add_room(&mut self, symbols: impl Iterator<Item = (Tile, char)>) -> Option<()> {
        let (mut tiles, mut anchor) = (Tiles::NONE, None);
        for (tile, symbol) in symbols {
            tiles.insert(tile);
            self.braziers.set(tile, symbol == '*');
            if symbol == ANCHOR {
                anchor = Some(tile);
            }
            if !self.map.put_symbol(tile, symbol) {
                self.map.put(tile, Terrain::Floor);
            }
        }
        self.rooms.push(Room { tiles, anchor: anchor? });
        Some(())
    }

    /// Returns the places for a doorway: each straight line of wall with free ground at both ends.
    fn crossings(&self, first: usize, second: usize) -> Vec<Tiles> {
        let free = |room: usize| self.rooms[room].tiles & (self.map.ground - self.braziers);
        let far_side = free(second);
        let mut crossings = Vec::new();
        for tile in free(first).iter() {
            for (direction, thickness) in [(Direction::East, 2), (Direction::South, 1)] {
                let at = |steps| tile + direction.offset() * steps;
                let wall: Tiles = (1..=thickness).map(at).collect();
                if (wall - self.map.walls).is_empty() && far_side.contains(at(thickness + 1)) {
                    crossings.push(wall);
                    break;
                }
            }
        }
        crossings
    }

    fn join(&mut self, first: usize, second: usize, biome: &Biome, random: &mut Random) {
        let mut crossings = self.crossings(first, second);
        let Some(mut doorway) = random.pick(&crossings) else { return };
        // One in four joins between columns stays shut, which makes the floor's loops longer.
        if !(doorway.len() == 2 && random.one_in(4)) {
            let beside =
                crossings.iter().find(|&&run| run != doorway && (run - doorway.grown()).is_empty());
            let mut has_door = true;
            if let Some(&beside) = beside
                && random.one_in(2)
            {
                doorway |= beside;
                has_door = false;
            }
            for (index, tile) in doorway.iter().enumerate() {
                self.map.put_symbol(tile, if index == 0 && has_door { biome.door } else { '.' });
            }
            self.doorways.push(doorway);
            crossings.retain(|&run| (run & doorway.grown()).is_empty());
        }
        if let Some(run) = random.pick(&crossings)
            && random.one_in(2)
        {
            let symbol = if random.one_in(2) { '%' } else { biome.window };
            for tile in run.iter() {
                self.map.put_symbol(tile, symbol);
            }
        }
    }

    fn place_fixtures(&mut self, biome: &Biome, random: &mut Random) {
        use Fixture::{Banner, Chains, Grate, Torch};
        let choices: &[_] = if biome.has_torches {
            &[Torch, Torch, Banner, Grate, Chains]
        } else {
            &[Grate, Chains]
        };
        for tile in self.map.walls.iter() {
            let is_plain = |tile| self.map.terrain(tile) == Terrain::Wall(None);
            let is_mid_wall = is_plain(tile + Direction::West) && is_plain(tile + Direction::East);
            if is_plain(tile)
                && is_mid_wall
                && self.map.ground.contains(tile + Direction::South)
                && random.one_in(6)
            {
                self.map.put(tile, Terrain::Wall(random.pick(choices)));
            }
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
