//! Opens an image, an Aseprite file, a sprite sheet or a map, and follows it as it is saved.

mod export;
mod subject;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

const KEYS: &str = "\
In the window:
  drag, W A S D    pan
  wheel, + -       zoom
  0                fit
  Up, Down         choose a clip
  Left, Right      step through the frames or levels
  Space            pause, or play again
  Escape           quit";

/// Shows an image, Aseprite file, sprite sheet, Tiled map or LDtk project, and reloads it when it is saved.
#[derive(Parser)]
#[command(name = "view", after_help = KEYS)]
struct Flags {
    /// The file to show
    file: PathBuf,
    /// Write a PNG at 1:1 on a transparent background, and open no window
    #[arg(long, value_name = "OUT.png")]
    out: Option<PathBuf>,
    /// The frame or level to show, counted from 0 in the file's order
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// The clip to play in the window
    #[arg(long, value_name = "NAME", conflicts_with_all = ["frame", "out"])]
    clip: Option<String>,
}

type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let flags = Flags::parse();
    let filter = env_logger::Env::default().default_filter_or("sprightly=info");
    env_logger::Builder::from_env(filter).format_target(false).init();
    let outcome = match &flags.out {
        Some(out) => export::write(&flags.file, flags.frame.unwrap_or(0), out),
        None => window::open(flags),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("view: {error}");
            ExitCode::FAILURE
        }
    }
}
