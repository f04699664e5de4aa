//! Notices when a bot has stopped getting anywhere, and pushes it to take a risk or another way.

use crate::rules::components::{Boss, Petrifies};
use crate::rules::{Dungeon, HEIGHT, Tile, Tiles, WIDTH};

/// After this many turns without progress, the bot starts to hurry.
const PATIENCE: i32 = 4;
/// After this many, it gives up pushing past a stone creature this near, and looks for a way round.
const STONE_PATIENCE: i32 = 10;
const STONE_STEPS: i32 = 3;
/// The bot also hurries if it would finish fewer than this many turns before the tide.
const TIDE_MARGIN: i32 = 20;
/// A point of a boss's health counts as this many turns of progress.
const BOSS_HEALTH_TURNS: i32 = 20;
/// A tile costs this much for each time that the bot has stood on it since it last made progress.
const REVISIT_COST: i32 = 6;

#[derive(Default)]
pub struct Impatience {
    floor: u8,
    /// The lowest estimate of the work left on this floor, and the turns since it was made.
    least_left: i32,
    stalled: i32,
    visits: [[u8; WIDTH as usize]; HEIGHT as usize],
    /// Where stone creatures have held the bot up. It remembers them when they are out of sight.
    stones: Tiles,
    /// This is added to the cost of a turn.
    pub urgency: i32,
}

impl Impatience {
    /// Forgets everything, unless the bot is already on this floor.
    pub fn enter(&mut self, floor: u8) {
        if floor != self.floor {
            *self = Self { floor, least_left: i32::MAX, ..Self::default() };
        }
    }

    /// Returns the tiles that the bot should find a way round.
    pub fn avoided(&mut self, known: &Dungeon) -> Tiles {
        let thief = known.thief().tile;
        for (who, ..) in known.creatures() {
            let is_stone = known.has::<Petrifies>(who) && known.lighting().lit.contains(who.tile);
            let is_new = is_stone && !known.has::<Boss>(who) && !self.stones.contains(who.tile);
            if is_new && self.stalled >= STONE_PATIENCE && who.tile.steps_to(thief) <= STONE_STEPS {
                self.stones.insert(who.tile);
                self.least_left = i32::MAX;
            }
        }
        self.stones
    }

    /// Call this once a turn.
    pub fn update(&mut self, known: &Dungeon, turns_left: i32) {
        let bosses = known.creatures().filter(|(who, ..)| known.has::<Boss>(*who));
        let boss_health: i32 = bosses.map(|(_, health, _)| i32::from(health)).sum();
        let left = turns_left + BOSS_HEALTH_TURNS * boss_health;
        if left < self.least_left {
            *self = Self {
                floor: self.floor,
                stones: self.stones,
                least_left: left,
                ..Self::default()
            };
            return;
        }
        let Tile { x, y } = known.thief().tile;
        let visits = &mut self.visits[y as usize][x as usize];
        (*visits, self.stalled) = (visits.saturating_add(1), self.stalled + 1);
        let spare = known.tide_in() as i32 - turns_left;
        let lateness =
            if boss_health > 0 { 0 } else { (TIDE_MARGIN - spare).clamp(0, TIDE_MARGIN) };
        self.urgency = 2 * (self.stalled - PATIENCE).max(0) + lateness;
    }

    pub fn is_stuck(&self) -> bool {
        self.stalled > 2 * PATIENCE
    }

    /// The first visit to a tile is free, since a fight often comes back to one.
    pub fn cost_of(&self, Tile { x, y }: Tile) -> i32 {
        let visits = i32::from(self.visits[y as usize][x as usize].saturating_sub(1));
        visits * (REVISIT_COST + self.urgency / 4)
    }
}
