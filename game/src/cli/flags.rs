use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};

use super::script::Script;
use crate::bots::BotKind;
use crate::rules::{Item, LAST_FLOOR, MAX_DIFFICULTY, Setup, Thief};
use crate::save::seed_from;

/// The limit on a screenshot's width and height, which is enough for an 8K display.
const MAX_SIDE: u32 = 8192;

/// A turn-based dungeon game.
#[derive(Debug, Parser)]
#[command(name = "lampthief", version, args_conflicts_with_subcommands = true)]
pub struct Flags {
    #[command(subcommand)]
    pub task: Option<Task>,

    /// Start a run with this number or these words as its seed, in place of the saved run
    #[arg(long, value_name = "SEED", value_parser = parse_seed)]
    pub seed: Option<u64>,

    /// Start a practice run on this floor (1 to 12), in place of the saved run
    #[arg(long, value_name = "N", value_parser = floors())]
    pub floor: Option<u8>,

    #[command(flatten)]
    pub setup: SetupFlags,

    /// Go on with the saved run
    #[arg(long = "continue", conflicts_with_all = ["seed", "floor", "thief", "difficulty", "daily", "watch"])]
    pub resume: bool,

    /// Play today's seed, thief and difficulty, which are the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "floor", "thief", "difficulty"])]
    pub daily: bool,

    /// Let a bot play in the window
    #[arg(long, value_name = "BOT", ignore_case = true, conflicts_with_all = ["screenshot", "state"])]
    pub watch: Option<BotKind>,

    /// Apply commands first, such as "e e ne wait open flare:3,-2"
    ///
    /// They are n, ne, e, se, s, sw, w, nw, wait, open, close, kindle, charge:DIRECTION,
    /// take:NUMBER, and cast or the name of a tool with a direction, or with the tiles east and south that
    /// it is aimed at. Without --continue they start a new run.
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

    /// Show the whole floor instead of the close view, whatever the settings say
    #[arg(long)]
    pub whole_floor: bool,

    /// Use this language, whatever the settings say: en, es, ja, or the code of your own translation
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,

    /// Keep saves and settings here instead of in the platform's folder, which only a window uses
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

impl Flags {
    pub fn has_window(&self) -> bool {
        self.task.is_none() && !self.state && self.screenshot.is_none()
    }
}

#[derive(Debug, Args)]
pub struct SetupFlags {
    /// Start a run as this thief, open or not (linkboy unless given)
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Thief::ALL, Thief::id))]
    pub thief: Option<Thief>,

    /// Start a run at this difficulty, open or not (0 to 8, and 1 unless given)
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_difficulty)]
    pub difficulty: Option<u8>,
}

impl SetupFlags {
    /// Returns `None` if neither flag is given.
    pub fn chosen(&self) -> Option<Setup> {
        let Setup { thief, difficulty } = Setup::default();
        let setup = Setup {
            thief: self.thief.unwrap_or(thief),
            difficulty: self.difficulty.unwrap_or(difficulty),
        };
        (self.thief.is_some() || self.difficulty.is_some()).then_some(setup)
    }
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Play many runs with a bot, on all cores, and report how it did
    Simulate(Simulation),
    /// Print every message, as a file to translate or to correct
    Strings {
        /// A built-in language
        #[arg(default_value = "en")]
        code: String,
    },
    /// Time the game's own work for each frame of crowded fights, off screen
    // This is hidden because it is for developers, and its output may change.
    #[command(hide = true)]
    Measure,
}

#[derive(Debug, Args)]
pub struct Simulation {
    /// Who plays
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = "planner")]
    pub bot: BotKind,

    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    pub runs: u64,

    /// The first run's seed. Each next run has the next one
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,

    /// Start each run on this floor (1 to 12)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = floors())]
    pub floor: u8,

    #[command(flatten)]
    pub setup: SetupFlags,

    /// Give the thief this tool, upgrade or relic at the start. Repeat it for more
    #[arg(long = "item", value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = one_of(Item::all(), Item::id))]
    pub items: Vec<Item>,

    /// Print one JSON object instead of a table
    #[arg(long)]
    pub json: bool,
}

fn floors() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(1..=i64::from(LAST_FLOOR))
}

/// Accepts the id of any of `values`. Its error lists them.
fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = T>,
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    PossibleValuesParser::new(values.iter().map(|&value| id(value))).try_map(move |text| {
        values
            .iter()
            .copied()
            .find(|&value| id(value).eq_ignore_ascii_case(&text))
            .ok_or("no such name")
    })
}

fn parse_difficulty(text: &str) -> Result<u8, String> {
    let all = Vec::from_iter((0..=MAX_DIFFICULTY).map(|number| number.to_string())).join(", ");
    let number = text.trim().parse().ok().filter(|&number| number <= MAX_DIFFICULTY);
    number.ok_or(format!("give one of {all}"))
}

fn parse_seed(text: &str) -> Result<u64, &'static str> {
    if text.trim().is_empty() { Err("give a number or some words") } else { Ok(seed_from(text)) }
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(x, y)| side(x).zip(side(y)));
    size.ok_or_else(|| format!("give a width and a height from 1 to {MAX_SIDE}, such as 1920x1080"))
}

/// Returns clap's error message on one line, without its usage and hints.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    format!("{} (see --help)", cause.split_whitespace().collect::<Vec<_>>().join(" "))
}
