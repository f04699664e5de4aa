//! A command as it is typed, which may leave a tool's distance to the floor.

use std::fmt;
use std::str::FromStr;

use crate::rules::{Aim, Command, Direction, Dungeon, Offset, Tool, parse_direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptCommand {
    Exact(Command),
    /// A thrown tool goes as far as it can, and any other to the nearest tile that it can use.
    Toward(Tool, Direction),
}

impl ScriptCommand {
    /// If no distance will do, it is the command whose refusal says why.
    pub fn command(self, dungeon: &Dungeon) -> Command {
        let (tool, Offset(east, south)) = match self {
            Self::Exact(command) => return command,
            Self::Toward(tool, direction) => (tool, direction.offset()),
        };
        let at = |steps| Command::Use(tool, Offset(east * steps, south * steps));
        let nearest = if tool == Tool::Pole { *Tool::VAULT.start() } else { 1 };
        let mut allowed = (nearest..=Tool::REACH).map(at).filter(|&it| dungeon.check(it).is_ok());
        let chosen = if tool.aim() == Aim::Tile { allowed.next_back() } else { allowed.next() };
        chosen.unwrap_or(at(nearest))
    }
}

impl FromStr for ScriptCommand {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let plain = word.to_lowercase();
        let toward = plain.split_once(':').and_then(|(verb, direction)| {
            let tool = Tool::ALL.into_iter().find(|it| it.id() == verb && it.aim() != Aim::Nothing);
            Some(Self::Toward(tool?, parse_direction(direction)?))
        });
        toward.map_or_else(|| word.parse().map(Self::Exact), Ok)
    }
}

impl fmt::Display for ScriptCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(command) => command.fmt(formatter),
            Self::Toward(tool, direction) => {
                write!(formatter, "{}:{}", tool.id(), direction.abbreviation())
            }
        }
    }
}
