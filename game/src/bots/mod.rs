//! Programs that play the game, knowing only what a player sees.
//!
//! Start at `Bot::choose` below. `search.rs` looks ahead, and `evaluate.rs` scores what it finds.

mod evaluate;
mod moves;
mod route;
mod search;
mod simple;
#[cfg(test)]
mod tests;

use clap::ValueEnum;

use self::search::Planner;
pub use self::simple::any_command;
use crate::rules::{Command, Item, Random, Relic, Run, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BotKind {
    /// Does anything that can be done
    Random,
    /// Walks to the goal, hitting what is in the way
    Bump,
    /// Searches ahead
    Planner,
    /// The planner, with its lantern held open
    AlwaysLit,
    /// The planner, with its lantern held shut
    AlwaysDark,
    /// The planner, never striking a creature
    Runner,
    /// The planner, striking only from doorways
    Doorway,
}

impl BotKind {
    pub fn name(self) -> &'static str {
        ["random", "bump", "planner", "always-lit", "always-dark", "runner", "doorway"]
            [self as usize]
    }
}

pub struct Bot {
    pub kind: BotKind,
    random: Random,
    planner: Planner,
    /// The action that the bot has planned to take after it has moved the shutter.
    next: Option<Command>,
}

impl Bot {
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self { kind, random: Random::new(seed, 0), planner: Planner::default(), next: None }
    }

    /// Returns a command that the run will accept, unless the run is over.
    pub fn choose(&mut self, run: &Run) -> Command {
        let dungeon = run.dungeon();
        if let Some(command) = self.next.take().filter(|&next| dungeon.check(next).is_ok()) {
            return command;
        }
        match self.kind {
            BotKind::Random => simple::at_random(dungeon, &mut self.random),
            _ if dungeon.kit().offer.is_some() => self.take_prize(run),
            BotKind::Bump => simple::bump(dungeon),
            kind => {
                // Restrictions are lifted in arenas, so that results compare the ordinary floors.
                let kind = if dungeon.level().is_arena { BotKind::Planner } else { kind };
                let (is_open, action) = self.planner.plan(dungeon.as_known(), kind);
                // The plan ignores unseen creatures, and one of them may block the action.
                let action = if dungeon.check(action).is_ok() { action } else { Command::Wait };
                if is_open == dungeon.is_shutter_open() {
                    return action;
                }
                self.next = Some(action);
                Command::Shutter { is_open }
            }
        }
    }

    fn take_prize(&self, run: &Run) -> Command {
        let kit = run.dungeon().kit();
        let missing_health = i32::from(kit.max_health - run.dungeon().health());
        let never_strikes = self.kind == BotKind::Runner;
        let value = |item: Item| match item {
            Item::Healing => 3 * missing_health.min(4),
            Item::Relic(Relic::Bullseye | Relic::Heel) if self.kind == BotKind::AlwaysDark => 0,
            Item::Relic(Relic::Shoulder | Relic::Glass | Relic::Purse) if never_strikes => 0,
            Item::Relic(Relic::Knife) | Item::Tool(Tool::Flash | Tool::Smoke) => 8,
            Item::Relic(Relic::Buckler) | Item::Tool(Tool::Pole) => 7,
            Item::Relic(Relic::Shoulder | Relic::Bullseye) | Item::Tool(Tool::Bellows) => 6,
            Item::Relic(Relic::Glass | Relic::Heel) | Item::Tool(Tool::Hook) => 5,
            Item::Relic(Relic::Cloak) => 1,
            Item::Relic(_) | Item::Tool(_) => 2,
        };
        let items = kit.offer.into_iter().flat_map(|offer| offer.items).zip(0..);
        let best = items.filter_map(|(item, index)| Some((value(item?), index))).max();
        Command::Take(best.map_or(0, |(_, index)| index))
    }
}
