use std::fmt;
use std::str::FromStr;

use super::Direction;
use crate::content::content;

/// One turn's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Steps that way, or strikes whoever is there.
    Go(Direction),
    Wait,
}

impl FromStr for Command {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let mut all = Direction::ALL.into_iter().map(Self::Go).chain([Self::Wait]);
        all.find(|command| command.to_string().eq_ignore_ascii_case(word)).ok_or_else(|| {
            format!("{word:?} is not a command; use n, ne, e, se, s, sw, w, nw or wait")
        })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Go(direction) => direction.abbreviation(),
            Self::Wait => "wait",
        })
    }
}

/// Why a command cannot be done. It costs no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    Corner,
    Over,
}

impl Refusal {
    pub fn message(self) -> &'static str {
        let words = &content().strings.refusals;
        match self {
            Self::Blocked => &words.blocked,
            Self::Corner => &words.corner,
            Self::Over => &words.over,
        }
    }
}
