//! Recordings of a run's input and frame times. The file has one JSON value on each line.

#[cfg(feature = "gif")]
mod gif;
mod playback;
mod recorder;

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(super) use self::recorder::Recorder;
use crate::error::Error;
use crate::files::text::{decode_text_as, numbered_lines};
use crate::input::Event;
use crate::system::read_file;

const VERSION: u32 = 1;
/// A longer recording would take fixed steps for hours.
const MAX_DURATION: Duration = Duration::from_hours(48);
/// Input finds a gamepad by searching for it.
const MAX_GAMEPAD_ID: usize = 255;

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    sprightly_recording: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Seed(u64),
    Window(WindowState),
    Event(Event),
    /// A frame runs, this many nanoseconds of game time after the last.
    Frame(u64),
    End,
}

/// All that a game can see of its window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct WindowState {
    size: [u32; 2],
    scale_factor: f32,
    has_gpu: bool,
    is_fullscreen: bool,
}

/// A run's input and frame times, to [play back](crate::Headless::play) off screen.
///
/// Any game writes one when it is run with `SPRIGHTLY_RECORD=FILE`, or after
/// [`App::record_to`](crate::App::record_to).
#[derive(Clone, Debug)]
pub struct Recording {
    lines: Vec<Line>,
    duration: Duration,
}

impl Recording {
    /// Reads a recording. One that is cut short, damaged or from a newer engine is an error.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::decode(&path.to_string_lossy(), &read_file(path).map_err(Error::reading(path))?)
    }

    /// Like [`load`](Self::load), from the file's bytes. `name` is for error messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let text = decode_text_as(encoding_rs::UTF_8, bytes);
        text.and_then(|text| parse(&text)).map_err(|cause| Error::bad_asset(name, cause))
    }

    /// The game time of all its frames.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        self.lines.iter().filter(|line| matches!(line, Line::Frame(_))).count()
    }
}

fn parse(text: &str) -> Result<Recording, String> {
    let mut lines = numbered_lines(text).peekable();
    match serde_json::from_str(lines.next().ok_or("it is empty")?.1) {
        Ok(Header { sprightly_recording: VERSION }) => {}
        Ok(Header { sprightly_recording: other }) => {
            return Err(format!("it has format {other}, and this engine reads format {VERSION}"));
        }
        Err(_) => return Err("its first line is not that of a recording".into()),
    }
    let mut recording = Recording { lines: Vec::new(), duration: Duration::ZERO };
    while let Some((number, text)) = lines.next() {
        let line = match serde_json::from_str(text) {
            Err(cause) if cause.is_eof() && lines.peek().is_none() => break,
            Err(cause) => return Err(format!("line {number}: {}", without_place(&cause))),
            Ok(Line::End) => {
                let extra =
                    lines.next().map(|(number, _)| format!("line {number} is after its end"));
                return extra.map_or(Ok(recording), Err);
            }
            Ok(line) => line,
        };
        recording.add(line).map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Err(format!(
        "it is cut short after {} frames: to play those, make its last line \"end\", with the quotes",
        recording.frame_count()
    ))
}

impl Recording {
    fn add(&mut self, line: Line) -> Result<(), String> {
        match line {
            Line::Frame(nanos) => self.duration += Duration::from_nanos(nanos),
            Line::Window(WindowState { scale_factor, .. })
                if !(0.01..=100.0).contains(&scale_factor) =>
            {
                return Err(format!("no display has a scale factor of {scale_factor}"));
            }
            Line::Event(Event::Pad(id, _)) if id > MAX_GAMEPAD_ID => {
                return Err(format!("gamepad {id} is past the limit of {MAX_GAMEPAD_ID}"));
            }
            _ => {}
        }
        if self.duration > MAX_DURATION {
            return Err(format!("it passes the limit of {} hours", MAX_DURATION.as_secs() / 3600));
        }
        self.lines.push(line);
        Ok(())
    }
}

/// Each line is parsed on its own, so serde's line number is always 1.
fn without_place(cause: &serde_json::Error) -> String {
    let message = cause.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what).to_owned()
}
