//! Looks for the latest turn at which the planner could have saved a thief who died.

use super::{Bot, BotKind};
use crate::rules::{Command, Outcome, Run};

/// A way out must leave the floor, or keep the thief alive for this many turns past his death.
const TURNS_TO_OUTLIVE: u64 = 10;

/// The planner playing on from an earlier turn, one command at a time.
pub struct Escape {
    run: Run,
    bot: Bot,
    last_turn: u64,
    last_floor: u8,
    pub commands: Vec<Command>,
}

impl Escape {
    /// `end` is the run as the thief died.
    pub fn new(start: &Run, end: &Run) -> Self {
        let (run, bot) = (start.clone(), Bot::new(BotKind::Planner, start.seed()));
        Self { run, bot, last_turn: end.turn(), last_floor: end.floor(), commands: Vec::new() }
    }

    /// Plays one more command. Once that is known, it returns whether they are a way out.
    pub fn step(&mut self) -> Option<bool> {
        let Self { run, last_turn, last_floor, .. } = self;
        if let Some(outcome) = run.outcome() {
            return Some(outcome == Outcome::Won);
        }
        if run.floor() > *last_floor || run.turn() >= *last_turn + TURNS_TO_OUTLIVE {
            return Some(true);
        }
        let command = self.bot.choose(run);
        self.commands.push(command);
        run.play(command).is_err().then_some(false)
    }
}
