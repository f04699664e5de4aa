use std::path::PathBuf;
use std::str::FromStr;

use clap::Parser;

use crate::rules::Command;

/// The widest and tallest screenshot: that of an 8K display, rounded up.
const MAX_SIDE: u32 = 8192;

/// A turn-based dungeon game.
#[derive(Debug, Parser)]
#[command(name = "lampthief", version)]
pub struct Flags {
    /// Start the run with this seed at once
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Apply commands first, such as "e e ne wait" (n ne e se s sw w nw wait)
    #[arg(long, value_name = "COMMANDS")]
    pub play: Option<Script>,

    /// Write the settled frame to a PNG file, with no window
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,

    /// The size in pixels of the screenshot (1280x720 unless given) or of the window
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<(u32, u32)>,

    /// Print the run as one JSON object, with no window
    #[arg(long)]
    pub state: bool,

    /// Keep saves and settings here instead of in the platform's folder
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Script(pub Vec<Command>);

impl FromStr for Script {
    type Err = String;

    fn from_str(words: &str) -> Result<Self, Self::Err> {
        words
            .trim_start_matches('\u{feff}')
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| format!("give a width and a height from 1 to {MAX_SIDE}, such as 1920x1080"))
}

/// clap's message without its usage and hints, on one line.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    format!("{} (see --help)", cause.split_whitespace().collect::<Vec<_>>().join(" "))
}
