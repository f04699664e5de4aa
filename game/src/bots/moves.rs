//! The actions that a search tries, and those that a restricted bot may not.

use super::BotKind;
use crate::rules::components::Mind;
use crate::rules::{Command, Direction, Dungeon, Map, Tile, Tool};

/// Tools are aimed at this many creatures, the nearest first.
const TARGETS: usize = 2;
const TOOL_RANGE: i32 = 6;

/// The positions of the shutter that a style may act in.
pub fn shutters(kind: BotKind) -> &'static [bool] {
    match kind {
        BotKind::AlwaysLit => &[true],
        BotKind::AlwaysDark => &[false],
        _ => &[false, true],
    }
}

/// A gap one tile wide.
pub fn is_doorway(map: &Map, tile: Tile) -> bool {
    use Direction::{East, North, South, West};
    let is_shut = |direction: Direction| !map.cornerless.contains(tile + direction);
    is_shut(East) && is_shut(West) || is_shut(North) && is_shut(South)
}

/// Fills `actions` with what is worth trying and can be done.
pub fn list(dungeon: &Dungeon, kind: BotKind, with_tools: bool, actions: &mut Vec<Command>) {
    let from = dungeon.thief().tile;
    let may_strike = match kind {
        BotKind::Runner => false,
        BotKind::Doorway => is_doorway(dungeon.map(), from),
        _ => true,
    };
    let is_strike =
        |direction| dungeon.body_at(from + direction).is_some_and(|it| dungeon.has::<Mind>(it));
    actions.clear();
    actions.push(Command::Wait);
    for direction in Direction::ALL {
        if may_strike || !is_strike(direction) {
            actions.push(Command::Go(direction));
        }
    }
    if with_tools {
        list_tools(dungeon, kind, actions);
    }
    actions.retain(|&action| dungeon.check(action).is_ok());
}

fn list_tools(dungeon: &Dungeon, kind: BotKind, actions: &mut Vec<Command>) {
    let from = dungeon.thief().tile;
    // A charge kindles a beacon while the thief gets clear of its blaze.
    for beacon in dungeon.cold_beacons().filter(|tile| tile.steps_to(from) <= 2) {
        let is_beside = |&direction: &Direction| (from + direction).steps_to(beacon) == 1;
        let directions = Direction::ALL.into_iter().filter(is_beside).take(TARGETS);
        actions.extend(directions.map(Command::Charge));
    }
    let near = dungeon.creatures().map(|(who, ..)| who.tile);
    let mut targets: Vec<Tile> = near.filter(|tile| tile.range_to(from) <= TOOL_RANGE).collect();
    targets.sort_by_key(|&tile| (tile.range_to(from), tile));
    targets.truncate(TARGETS);
    let Some(toward) = targets.first().and_then(|&tile| from.toward(tile)) else { return };

    actions.extend([-1, 0, 1].map(|eighths| Command::Charge(toward.turned(eighths))));
    for tool in dungeon.kit().ready_tools() {
        let mut aim_at = |tile: Tile| actions.push(Command::Use(tool, tile - from));
        let beyond = |tile: Tile| from.toward(tile).map_or(tile, |direction| tile + direction);
        match tool {
            // With its lantern set down, the thief would be dark.
            Tool::Tripod if kind == BotKind::AlwaysLit || kind == BotKind::AlwaysDark => {}
            Tool::Flash | Tool::Tripod | Tool::Plunger => aim_at(from),
            Tool::Flare => targets.iter().flat_map(|&it| [it, beyond(beyond(it))]).for_each(aim_at),
            Tool::Smoke => targets.iter().copied().chain([from]).for_each(aim_at),
            Tool::Hook | Tool::Pitch => targets.iter().copied().for_each(aim_at),
            Tool::Clacker => targets.iter().for_each(|&tile| aim_at(beyond(beyond(tile)))),
            Tool::Bellows => aim_at(from + toward),
            Tool::Pole => Direction::ALL.into_iter().for_each(|it| aim_at(from + it.offset() * 3)),
        }
    }
}
