//! Programs that play the game, knowing only what a player sees.
//!
//! Start at `Bot::choose` below. `search.rs` looks ahead, and `evaluate.rs` scores what it finds.

mod choices;
mod evaluate;
mod impatience;
mod moves;
mod rescue;
mod route;
mod search;
mod simple;
mod stances;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use clap::ValueEnum;

pub use self::rescue::Escape;
use self::search::Planner;
pub use self::simple::any_command;
use crate::rules::{Command, Random, Run};

/// The novice takes its second choice once in this many turns.
const NOVICE_SLIP_ODDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BotKind {
    /// Does anything that can be done
    Random,
    /// Walks to the goal, hitting what is in the way
    Bump,
    /// Looks one move ahead, and takes its second choice one time in ten
    Novice,
    /// Looks two moves ahead
    Careful,
    /// Searches five moves ahead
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
        [
            "random",
            "bump",
            "novice",
            "careful",
            "planner",
            "always-lit",
            "always-dark",
            "runner",
            "doorway",
        ][self as usize]
    }
}

pub struct Bot {
    pub kind: BotKind,
    random: Random,
    planner: Planner,
    /// The rest of this turn's plan: what to do with the light, and then the action.
    queued: VecDeque<Command>,
}

impl Bot {
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self {
            kind,
            random: Random::new(seed, 0),
            planner: Planner::default(),
            queued: VecDeque::new(),
        }
    }

    /// Returns a command that the run will accept, unless the run is over.
    pub fn choose(&mut self, run: &Run) -> Command {
        let dungeon = run.dungeon();
        while let Some(command) = self.queued.pop_front() {
            if dungeon.check(command).is_ok() {
                return command;
            }
            // The plan ignores unseen creatures, and one of them may block the action.
            if command.takes_a_turn() {
                return Command::Wait;
            }
        }
        if self.kind == BotKind::Random {
            return simple::at_random(dungeon, &mut self.random);
        }
        if let Some(index) = choices::best_offered(dungeon, self.kind) {
            return Command::Take(index);
        }
        let kind = match self.kind {
            BotKind::Bump => return simple::bump(dungeon),
            BotKind::Novice | BotKind::Careful => self.kind,
            // Restrictions are lifted in arenas, so that results compare the ordinary floors.
            _ if dungeon.level().is_arena => BotKind::Planner,
            kind => kind,
        };
        let slips = kind == BotKind::Novice && self.random.one_in(NOVICE_SLIP_ODDS);
        let (stance, action) = self.planner.plan(dungeon.as_known(), kind, slips);
        self.queued.extend(stance.into_iter().flatten().chain([action]));
        self.choose(run)
    }
}
