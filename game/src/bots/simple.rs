//! The two bots that do not search: `random` and `bump`.

use super::route::{Route, Wants};
use crate::rules::{Command, Direction, Dungeon, Offset, Random, Tiles, Tool};

/// Returns a random command, which the rules may refuse.
pub fn any_command(random: &mut Random) -> Command {
    let direction = Direction::ALL[random.below(8)];
    let mut coordinate = || random.below(7) as i32 - 3;
    let offset = Offset(coordinate(), coordinate());
    match random.below(32) {
        0 => Command::Wait,
        1 => Command::Kindle,
        2 => Command::Charge(direction),
        3 => Command::Take(random.below(3) as u8),
        4..6 => Command::Cast(offset),
        6..9 => Command::Shutter { is_open: random.one_in(2) },
        9..16 => Command::Use(Tool::ALL[random.below(Tool::ALL.len())], offset),
        _ => Command::Go(direction),
    }
}

pub fn at_random(dungeon: &Dungeon, random: &mut Random) -> Command {
    loop {
        let command = any_command(random);
        if dungeon.ending().is_some() || dungeon.check(command).is_ok() {
            return command;
        }
    }
}

pub fn bump(dungeon: &Dungeon) -> Command {
    let known = dungeon.as_known();
    let (route, from) = (Route::new(&known, Wants::default(), Tiles::NONE), dungeon.thief().tile);
    if dungeon.check(Command::Kindle).is_ok() && !dungeon.progress().is_stair_open {
        return Command::Kindle;
    }
    let steps = Direction::ALL.into_iter().filter(|&it| dungeon.check(Command::Go(it)).is_ok());
    steps.min_by_key(|&it| route.turns_left(&known, from + it)).map_or(Command::Wait, Command::Go)
}
