//! Chooses where a floor's creatures start, where they patrol, and where its hunters enter.

use super::layout::Ground;
use crate::rules::components::{Patrol, Trait};
use crate::rules::grid::{sight, walk};
use crate::rules::{Content, Direction, Hunter, Kind, Random, Templates, Terrain, Tile, Tiles};

/// A guard starts at most this many steps from what it guards, or twice as many if there is no room.
const GUARD_STEPS: usize = 3;
/// A grate is more than 4 steps from the place that it serves, and at most 7.
const GRATE_STEPS: [usize; 2] = [4, 7];
const PATROL_STEPS: [usize; 2] = [4, 9];
/// No creature starts within the first range of the entrance, nor in sight of it within the second.
pub const SAFE_RANGES: [i32; 2] = [5, 9];

/// The creatures that have been placed on a floor so far.
pub struct Population<'a> {
    templates: &'a Templates,
    ground: &'a Ground,
    entrance: Tile,
    open: Tiles,
    /// The free tiles on which a creature may start.
    spawn_tiles: Tiles,
    pub spawns: Vec<(Kind, Patrol)>,
    pub hunters: Vec<Hunter>,
}

impl<'a> Population<'a> {
    pub fn new(content: &'a Content, ground: &'a Ground, open: Tiles, entrance: Tile) -> Self {
        let map = &ground.map;
        let is_safe = |&tile: &Tile| match tile.range_to(entrance) {
            range if range <= SAFE_RANGES[0] => false,
            range if range <= SAFE_RANGES[1] => {
                sight::find_clear_line(&map.opaque, tile, entrance).is_none()
            }
            _ => true,
        };
        let doorways: Tiles = ground.doorways.iter().copied().collect();
        let reachable = walk::within(map, open, Tiles::of(entrance), usize::MAX);
        let free = map.ground - (doorways.grown() - ground.posts);
        let spawn_tiles = (reachable & free).iter().filter(is_safe).collect();
        let (templates, spawns, hunters) = (&content.templates, Vec::new(), Vec::new());
        Self { templates, ground, entrance, open, spawn_tiles, spawns, hunters }
    }

    pub fn near(&self, tile: Tile, steps: usize) -> Tiles {
        walk::within(&self.ground.map, self.open, Tiles::of(tile), steps)
    }

    pub fn guard(&mut self, kind: Kind, site: Tile, random: &mut Random) -> Option<()> {
        self.post(kind, self.near(site, GUARD_STEPS), random)
            .or_else(|| self.post(kind, self.near(site, 2 * GUARD_STEPS), random))
    }

    /// A chest's guard stands still, on one of the set piece's posts if any is left.
    pub fn guard_chest(&mut self, kind: Kind, random: &mut Random) -> Option<()> {
        let on_post = self.post(kind, self.ground.posts, random);
        on_post.or_else(|| self.guard(kind, self.ground.chest, random))?;
        let (_, patrol) = self.spawns.last_mut()?;
        patrol.next = patrol.after;
        Some(())
    }

    /// Makes the creature that was placed last patrol to somewhere near a tile.
    pub fn send_last_to(&mut self, tile: Tile, random: &mut Random) -> Option<()> {
        let end = random.tile(self.near(tile, GUARD_STEPS) & self.spawn_tiles)?;
        let (kind, patrol) = self.spawns.last_mut()?;
        let template = &self.templates[kind];
        if template.pace.is_some() && !template.has(Trait::Aquatic) {
            patrol.next = end;
        }
        Some(())
    }

    /// Gives hunters grates round `place`, spread out so that they come from several sides.
    /// The pair is their `Hunter::alarm` and `Hunter::delay`.
    pub fn set_grates(
        &mut self,
        kinds: &[Kind],
        place: Tile,
        (alarm, delay): (Tile, u8),
        random: &mut Random,
    ) -> Option<()> {
        let map = &self.ground.map;
        let within = |steps| walk::within(map, self.open - map.doors, Tiles::of(place), steps);
        let ring = within(GRATE_STEPS[1]) - within(GRATE_STEPS[0]);
        let mut places: Tiles =
            ring.iter().filter(|&it| map.terrain(it) == Terrain::Floor).collect();
        // A second wave may use the grates of the first.
        self.hunters
            .iter()
            .filter(|other| other.delay == delay)
            .for_each(|other| places.remove(other.grate));
        let mut apart = places;
        for &kind in kinds {
            // If no well-spaced tile is left, the remaining hunters may stand close together.
            let grate = random.tile(if apart.is_empty() { places } else { apart })?;
            places.remove(grate);
            apart -= Tiles::around(grate).grown();
            self.hunters.push(Hunter { alarm, kind, grate, delay });
        }
        Some(())
    }

    pub fn post(&mut self, kind: Kind, area: Tiles, random: &mut Random) -> Option<()> {
        let (map, template) = (&self.ground.map, &self.templates[&kind]);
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
