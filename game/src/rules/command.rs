use std::fmt;
use std::str::FromStr;

use super::{Aim, Direction, Offset, Tool};
use crate::content::content;

/// Something that the player does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    /// Steps that way, strikes whoever is there, or kindles the beacon there.
    Go(Direction),
    #[default]
    Wait,
    Kindle,
    Charge(Direction),
    /// The offset is from the thief, and is ignored by a tool that needs no aim.
    Use(Tool, Offset),
    Shutter {
        is_open: bool,
    },
    /// Takes an item of the offer, counted from 0.
    Take(u8),
}

impl Command {
    pub fn takes_a_turn(self) -> bool {
        !matches!(self, Self::Shutter { .. } | Self::Take(_))
    }
}

pub fn parse_direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.abbreviation() == word)
}

/// Such as `3,-2`.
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
        let tool = Tool::ALL.into_iter().find(|tool| tool.id() == verb);
        let (command, needs) = match (verb, parse_direction(verb), tool) {
            (_, Some(direction), _) => bare(Self::Go(direction)),
            (_, _, Some(tool)) if tool.aim() == Aim::Nothing => bare(Self::Use(tool, Offset(0, 0))),
            (_, _, Some(tool)) => (
                parse_offset(argument).map(|offset| Self::Use(tool, offset)),
                "tiles east and south, as in flare:3,-2, or a direction",
            ),
            ("wait", ..) => bare(Self::Wait),
            ("kindle", ..) => bare(Self::Kindle),
            ("open" | "close" | "shut", ..) => bare(Self::Shutter { is_open: verb == "open" }),
            ("charge", ..) => {
                let aim = parse_offset(argument);
                let beside =
                    Direction::ALL.into_iter().find(|direction| Some(direction.offset()) == aim);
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
                     kindle, charge:DIRECTION, take:NUMBER or a tool, as in flare:3,-2"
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
            Self::Use(tool, Offset(east, south)) => {
                write!(formatter, "{}:{east},{south}", tool.id())
            }
            Self::Shutter { is_open } => {
                formatter.write_str(if is_open { "open" } else { "close" })
            }
            Self::Take(index) => write!(formatter, "take:{}", u32::from(index) + 1),
        }
    }
}

/// Why a command cannot be done. It costs no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    Corner,
    Over,
    MustChoose,
    NotOffered,
    NoBeacon,
    NoCharges,
    Wet,
    NoLantern,
    NotCarried,
    Spent,
    OutOfReach,
    NotInLine,
    NoTarget,
}

pub fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    condition.then_some(()).ok_or(otherwise)
}

impl Refusal {
    pub fn message(self) -> &'static str {
        let words = &content().strings.refusals;
        match self {
            Self::Blocked => &words.blocked,
            Self::Corner => &words.corner,
            Self::Over => &words.over,
            Self::MustChoose => &words.must_choose,
            Self::NotOffered => &words.not_offered,
            Self::NoBeacon => &words.no_beacon,
            Self::NoCharges => &words.no_charges,
            Self::Wet => &words.wet,
            Self::NoLantern => &words.no_lantern,
            Self::NotCarried => &words.not_carried,
            Self::Spent => &words.spent,
            Self::OutOfReach => &words.out_of_reach,
            Self::NotInLine => &words.not_in_line,
            Self::NoTarget => &words.no_target,
        }
    }
}
