//! Lists the actions that a search tries, without those that a restricted bot may not take.

use super::BotKind;
use crate::rules::components::Mind;
use crate::rules::{Command, Direction, Dungeon, Map, Tile, Tool};

/// Tools are aimed at this many creatures, the nearest first.
const TARGETS: usize = 2;
const TOOL_RANGE: i32 = 6;

/// A doorway is a gap one tile wide between two walls.
pub fn is_doorway(map: &Map, tile: Tile) -> bool {
    use Direction::{East, North, South, West};
    let is_shut = |direction: Direction| !map.open_space.contains(tile + direction);
    is_shut(East) && is_shut(West) || is_shut(North) && is_shut(South)
}

/// Fills `actions` with the legal commands that are worth trying.
pub fn list(dungeon: &Dungeon, kind: BotKind, with_tools: bool, actions: &mut Vec<Command>) {
    let from = dungeon.thief().tile;
    let may_strike = match kind {
        BotKind::Runner => false,
        BotKind::Doorway => is_doorway(dungeon.map(), from),
        _ => true,
    };
    let has_creature = |tile| dungeon.body_at(tile).is_some_and(|it| dungeon.has::<Mind>(it));
    actions.clear();
    actions.push(Command::Wait);
    for direction in Direction::ALL {
        if may_strike || !has_creature(from + direction) {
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
    // A charge can kindle a beacon, which gives the thief time to leave its light.
    for beacon in dungeon.pending_beacons().filter(|tile| tile.steps_to(from) <= 2) {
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
            // The tripod takes away control of the light, which these two bots must keep.
            Tool::Tripod if kind == BotKind::AlwaysLit || kind == BotKind::AlwaysDark => {}
            Tool::Flash | Tool::Tripod | Tool::Plunger => aim_at(from),
            Tool::Flare => targets.iter().flat_map(|&it| [it, beyond(beyond(it))]).for_each(aim_at),
            Tool::Smoke => targets.iter().copied().chain([from]).for_each(aim_at),
            Tool::Hook | Tool::Pitch => targets.iter().copied().for_each(aim_at),
            Tool::Clacker => targets.iter().for_each(|&tile| aim_at(beyond(beyond(tile)))),
            Tool::Mirror => {
                aim_at(from + toward);
                aim_at(from + toward + toward);
            }
            Tool::Bellows => aim_at(from + toward),
            Tool::Pole => Direction::ALL.into_iter().for_each(|it| aim_at(from + it.offset() * 3)),
        }
    }
}
