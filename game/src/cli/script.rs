//! The commands of `--play`.

use std::str::FromStr;

use super::commands::ScriptCommand;
use crate::locale::strings;
use crate::rules::Refusal;

#[derive(Clone, Debug, Default)]
pub struct Script(Vec<ScriptCommand>);

impl Script {
    /// Gives each order to `play` until the run is over, and tells of those that are refused.
    pub fn perform(&self, mut play: impl FnMut(ScriptCommand) -> Result<(), Refusal>) {
        for (number, &command) in (1..).zip(&self.0) {
            if let Err(refusal) = play(command) {
                log::warn!(
                    "command {number} ({command}) took no turn: {}",
                    strings().refusal(refusal)
                );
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
