//! The commands of `--play`: how they are written, and how a list of them is played.

use std::fmt;
use std::str::FromStr;

use crate::locale::strings;
use crate::rules::{Aim, Command, Direction, Dungeon, Offset, Refusal, Tool};

#[derive(Clone, Debug, Default)]
pub struct Script(Vec<ScriptCommand>);

impl Script {
    /// Calls `play` with each command until the run is over, and logs each refusal.
    pub fn perform(&self, mut play: impl FnMut(ScriptCommand) -> Result<(), Refusal>) {
        for (number, &command) in (1..).zip(&self.0) {
            if let Err(refusal) = play(command) {
                let reason = strings().refusal(refusal);
                log::warn!("command {number} ({command}) took no turn: {reason}");
                if refusal == Refusal::Over {
                    break;
                }
            }
        }
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(words: &str) -> Result<Self, Self::Err> {
        let words = words.trim_start_matches('\u{feff}').split_whitespace();
        words.map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

/// One word of a script. It may give only a direction, which is resolved against the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptCommand {
    Exact(Command),
    /// Such as `flare:e`. A thrown tool goes as far as it can, and any other as near as it can.
    Toward(Tool, Direction),
    /// Such as `cast:e`. A thrown light goes as far as it can.
    CastToward(Direction),
}

impl ScriptCommand {
    /// Picks a `Toward`'s range. If none is legal it picks the shortest, for the rules to refuse.
    pub fn resolve(self, dungeon: &Dungeon) -> Command {
        let (tool, step) = match self {
            Self::Exact(command) => return command,
            Self::Toward(tool, direction) => (tool, direction.offset()),
            Self::CastToward(direction) => {
                let at = |steps| Command::Cast(direction.offset() * steps);
                return (1..=Tool::REACH)
                    .map(at)
                    .rfind(|&it| dungeon.check(it).is_ok())
                    .unwrap_or(at(1));
            }
        };
        let at = |steps| Command::Use(tool, step * steps);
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
        if let Some((verb, argument)) = plain.split_once(':')
            && let Some(tool) = parse_tool(verb).filter(|tool| tool.aim() != Aim::Nothing)
            && let Some(direction) = parse_direction(argument)
        {
            return Ok(Self::Toward(tool, direction));
        }
        if let Some(direction) = plain.strip_prefix("cast:").and_then(parse_direction) {
            return Ok(Self::CastToward(direction));
        }
        word.parse().map(Self::Exact)
    }
}

impl fmt::Display for ScriptCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(command) => command.fmt(formatter),
            Self::Toward(tool, aim) => write!(formatter, "{}:{}", tool.id(), aim.abbreviation()),
            Self::CastToward(aim) => write!(formatter, "cast:{}", aim.abbreviation()),
        }
    }
}

fn parse_direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.abbreviation() == word)
}

fn parse_tool(word: &str) -> Option<Tool> {
    Tool::ALL.into_iter().find(|tool| tool.id() == word)
}

/// Parses tiles east and south, such as `3,-2`.
fn parse_offset(text: &str) -> Option<Offset> {
    let number = |text: &str| text.parse::<i8>().ok().map(i32::from);
    let (east, south) = text.split_once(',')?;
    Some(Offset(number(east)?, number(south)?))
}

impl FromStr for Command {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let plain = word.to_lowercase().replace('\u{2212}', "-");
        let (verb, argument) = plain.split_once(':').unwrap_or((&plain, ""));
        let bare = |command| (argument.is_empty().then_some(command), "nothing after it");
        let (command, needs) = match (verb, parse_direction(verb), parse_tool(verb)) {
            (_, Some(direction), _) => bare(Self::Go(direction)),
            (_, _, Some(tool)) if tool.aim() == Aim::Nothing => bare(Self::Use(tool, Offset(0, 0))),
            (_, _, Some(tool)) => (
                parse_offset(argument).map(|offset| Self::Use(tool, offset)),
                "tiles east and south, as in flare:3,-2, or a direction",
            ),
            ("wait", ..) => bare(Self::Wait),
            ("kindle", ..) => bare(Self::Kindle),
            ("open" | "close" | "shut", ..) => bare(Self::Shutter { is_open: verb == "open" }),
            ("cast", ..) => (
                parse_offset(argument).map(Self::Cast),
                "tiles east and south, as in cast:3,-2, or a direction",
            ),
            ("charge", ..) => {
                let aim = parse_offset(argument);
                let beside = Direction::ALL.into_iter().find(|it| Some(it.offset()) == aim);
                let direction = parse_direction(argument).or(beside);
                (direction.map(Self::Charge), "a direction, as in charge:ne")
            }
            ("take", ..) => {
                let index = argument.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
                (index.map(Self::Take), "an item's number, as in take:1")
            }
            _ => {
                return Err(format!(
                    "{word:?} is not a command; use n, ne, e, se, s, sw, w, nw, wait, open, close, \
                     kindle, charge:DIRECTION, take:NUMBER, cast or a tool, as in flare:3,-2"
                ));
            }
        };
        command.ok_or_else(|| format!("{word:?} is not a command; {verb} needs {needs}"))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Go(direction) => formatter.write_str(direction.abbreviation()),
            Self::Wait => formatter.write_str("wait"),
            Self::Kindle => formatter.write_str("kindle"),
            Self::Charge(direction) => write!(formatter, "charge:{}", direction.abbreviation()),
            Self::Use(tool, _) if tool.aim() == Aim::Nothing => formatter.write_str(tool.id()),
            Self::Use(tool, Offset(x, y)) => write!(formatter, "{}:{x},{y}", tool.id()),
            Self::Shutter { is_open: true } => formatter.write_str("open"),
            Self::Shutter { is_open: false } => formatter.write_str("close"),
            Self::Cast(Offset(x, y)) => write!(formatter, "cast:{x},{y}"),
            Self::Take(index) => write!(formatter, "take:{}", u32::from(index) + 1),
        }
    }
}
