//! Chooses where a floor's creatures start, where they patrol, and where its hunters enter.

use super::layout::Layout;
use crate::rules::components::{Patrol, Trait};
use crate::rules::grid::{sight, walk};
use crate::rules::{Content, Direction, Hunter, Kind, Random, Templates, Terrain, Tile, Tiles};

/// A guard starts at most this many steps from its beacon, unless it is aquatic.
const GUARD_STEPS: usize = 3;
/// A grate is more than 4 steps from its beacon, and at most 7.
const GRATE_STEPS: [usize; 2] = [4, 7];
const PATROL_STEPS: [usize; 2] = [4, 9];
/// No creature starts within this range of the entrance.
const SAFE_RANGE: i32 = 5;

/// The creatures that have been placed on a layout so far.
pub struct Population<'a> {
    templates: &'a Templates,
    layout: &'a Layout,
    entrance: Tile,
    open: Tiles,
    /// The free tiles on which a creature may start. None has a view of the entrance.
    spawn_tiles: Tiles,
    pub spawns: Vec<(Kind, Patrol)>,
    pub hunters: Vec<Hunter>,
}

impl<'a> Population<'a> {
    pub fn new(content: &'a Content, layout: &'a Layout, open: Tiles, entrance: Tile) -> Self {
        let map = &layout.map;
        let is_hidden = |&tile: &Tile| {
            tile.range_to(entrance) > SAFE_RANGE
                && sight::find_clear_line(&map.opaque, tile, entrance).is_none()
        };
        let doorways: Tiles = layout.doorways.iter().copied().collect();
        let reachable = walk::within(map, open, Tiles::of(entrance), usize::MAX);
        let spawn_tiles =
            (reachable & (map.ground - doorways.grown())).iter().filter(is_hidden).collect();
        let templates = &content.templates;
        Self {
            templates,
            layout,
            entrance,
            open,
            spawn_tiles,
            spawns: Vec::new(),
            hunters: Vec::new(),
        }
    }

    pub fn guard(&mut self, kind: Kind, beacon: Tile, random: &mut Random) -> Option<()> {
        let near = walk::within(&self.layout.map, self.open, Tiles::of(beacon), GUARD_STEPS);
        let room = self.layout.rooms.iter().find(|room| room.tiles.contains(beacon))?;
        let is_aquatic = self.templates[&kind].has(Trait::Aquatic);
        self.post(kind, if is_aquatic { room.tiles } else { near & room.tiles }, random)
    }

    /// Spreads a beacon's hunters out, so that they come from several sides.
    pub fn set_grates(&mut self, kinds: &[Kind], beacon: Tile, random: &mut Random) -> Option<()> {
        let map = &self.layout.map;
        let within = |steps| walk::within(map, self.open - map.doors, Tiles::of(beacon), steps);
        let ring = within(GRATE_STEPS[1]) - within(GRATE_STEPS[0]);
        let mut places: Tiles =
            ring.iter().filter(|&it| map.terrain(it) == Terrain::Floor).collect();
        self.hunters.iter().for_each(|other| places.remove(other.grate));
        let mut apart = places;
        for &kind in kinds {
            // If no well-spaced tile is left, the remaining hunters may stand close together.
            let grate = random.tile(if apart.is_empty() { places } else { apart })?;
            places.remove(grate);
            apart -= Tiles::around(grate).grown();
            self.hunters.push(Hunter { beacon, kind, grate });
        }
        Some(())
    }

    pub fn post(&mut self, kind: Kind, area: Tiles, random: &mut Random) -> Option<()> {
        let (map, template) = (&self.layout.map, &self.templates[&kind]);
        let terrain = if template.has(Trait::Aquatic) { map.water } else { map.ground - map.gas };
        let senses = template.senses.map_or(0, |senses| senses.range.into());
        let is_unaware = |tile: &Tile| tile.range_to(self.entrance) > senses;
        let spawn_tiles: Tiles = (self.spawn_tiles & terrain).iter().filter(is_unaware).collect();
        let tile = random.tile(spawn_tiles & area)?;
        self.spawn_tiles -= Tiles::around(tile);

        // A creature faces one of its three most open directions, so it does not stare at a wall.
        let view = |&facing: &Direction| {
            (sight::field(&map.opaque, tile, sight::MAX_RADIUS, Some(facing)) - map.walls).len()
        };
        let mut facings = Direction::ALL;
        facings.sort_by_key(view);
        let mut patrol = Patrol::post(tile, random.pick(&facings[5..])?);
        if template.has(Trait::Patrols) {
            let open = if template.has(Trait::Human) { self.open } else { self.open - map.doors };
            let [near, far] = PATROL_STEPS.map(|it| walk::within(map, open, Tiles::of(tile), it));
            patrol.next = random.tile(spawn_tiles & (far - near)).unwrap_or(tile);
        }
        self.spawns.push((kind, patrol));
        Some(())
    }
}
