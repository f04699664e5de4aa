//! Looks one turn ahead with what the player knows, to stop travel and to catch fatal mistakes.

use crate::rules::{Aim, Command, Direction, Dungeon, Ending, Event, Offset, Run, Tool};
use crate::save::StopReason;
use crate::view::Visible;

/// Returns the reason, if any, not to take a step or a wait that the player has not previewed.
pub fn stop_reason(run: &Run, visible: &Visible, command: Command) -> Option<StopReason> {
    let dungeon = run.dungeon();
    if let Some(hunter) = visible.hunter() {
        return Some(StopReason::Hunted(hunter.actor.kind));
    }
    if let Command::Go(direction) = command
        && let Some(body) = dungeon.body_at(dungeon.thief().tile + direction)
    {
        return Some(StopReason::Blocked(body.kind));
    }
    let Ok((after, events)) = run.preview(command) else { return Some(StopReason::NoWay) };
    let thief = dungeon.thief().entity;
    let harm = events.iter().find_map(|event| match *event {
        Event::Hurt { who, .. } if who.entity == thief => Some(StopReason::Hurt),
        Event::Noticed { who } => Some(StopReason::Seen(who.kind)),
        _ => None,
    });
    if harm.is_some() {
        harm
    } else if !(after.blast_area() - dungeon.blast_area()).is_empty() {
        Some(StopReason::Fuse)
    } else {
        after.blast_area().contains(after.thief().tile).then_some(StopReason::Hurt)
    }
}

/// Whether `command` would kill the thief although some other command would not.
pub fn is_needless_death(run: &Run, command: Command) -> bool {
    let kills = |dungeon: &Dungeon| matches!(dungeon.ending(), Some(Ending::Died(_)));
    if !run.preview(command).is_ok_and(|(after, _)| kills(&after)) {
        return false;
    }
    let known = run.dungeon().as_known();
    let survives = |light: Command, actions: &mut dyn Iterator<Item = Command>| {
        let mut ready = known.clone();
        ready.play(light).is_ok()
            && actions.filter(|&other| ready.check(other).is_ok()).any(|other| {
                let mut after = ready.clone();
                after.play(other).is_ok() && !kills(&after)
            })
    };
    // A thrown or aimed light has many targets, so it is tried only with a step or a wait.
    [false, true]
        .into_iter()
        .any(|is_open| survives(Command::Shutter { is_open }, &mut actions(&known)))
        || offsets(Tool::REACH).any(|offset| survives(Command::Cast(offset), &mut steps()))
}

fn steps() -> impl Iterator<Item = Command> {
    Direction::ALL.map(Command::Go).into_iter().chain([Command::Wait])
}

fn offsets(reach: i32) -> impl Iterator<Item = Offset> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| Offset(x, y)))
}

/// Lists every step, wait, charge and tool use, legal or not, with the likeliest escapes first.
fn actions(dungeon: &Dungeon) -> impl Iterator<Item = Command> + use<> {
    let uses = dungeon.kit().ready_tools().flat_map(|tool| {
        let reach = if tool.aim() == Aim::Nothing { 0 } else { Tool::REACH };
        offsets(reach).map(move |offset| Command::Use(tool, offset))
    });
    steps().chain(Direction::ALL.map(Command::Charge)).chain(uses)
}
