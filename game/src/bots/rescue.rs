//! Looks for the latest turn at which the planner could have saved a thief who died.

use super::{Bot, BotKind};
use crate::rules::{Command, Outcome, Run};

/// A way out must leave the floor, or keep the thief alive for this many turns past his death.
const TURNS_TO_OUTLIVE: u64 = 10;

/// Returns the planner's commands from `start`, if they are a way out of a death on `last_turn`.
/// It gives up as soon as `is_wanted` is false.
pub fn way_out(
    start: &Run,
    last_turn: u64,
    last_floor: u8,
    is_wanted: impl Fn() -> bool,
) -> Option<Vec<Command>> {
    let (mut run, mut bot) = (start.clone(), Bot::new(BotKind::Planner, start.seed()));
    let mut commands = Vec::new();
    while run.outcome().is_none()
        && run.floor() <= last_floor
        && run.turn() < last_turn + TURNS_TO_OUTLIVE
    {
        if !is_wanted() {
            return None;
        }
        let command = bot.choose(&run);
        run.play(command).ok()?;
        commands.push(command);
    }
    (!matches!(run.outcome(), Some(Outcome::Lost(_)))).then_some(commands)
}
