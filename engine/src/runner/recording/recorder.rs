//! Writes a recording as a game runs.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::{Header, Line, VERSION, WindowState};
use crate::error::Error;
use crate::input::Event;
use crate::runner::session::Session;

/// Dropping it ends the recording, so one whose game panicked is whole.
#[derive(Debug)]
pub(crate) struct Recorder {
    path: PathBuf,
    /// `None` once a write has failed. The game goes on, and the file is cut short.
    file: Option<BufWriter<File>>,
    window: Option<WindowState>,
}

impl Recorder {
    pub fn create(path: &Path, seed: u64) -> Result<Self, Error> {
        let started = File::create(path).map(BufWriter::new).and_then(|mut file| {
            write_line(&mut file, &Header { sprightly_recording: VERSION })?;
            write_line(&mut file, &Line::Seed(seed))?;
            file.flush().map(|()| file)
        });
        let file = started.map_err(|source| Error::Write { path: path.to_owned(), source })?;
        Ok(Self { path: path.to_owned(), file: Some(file), window: None })
    }

    pub fn add_event(&mut self, event: &Event) {
        let event = match event {
            // JSON holds only Unicode.
            Event::FileDropped(path) => {
                Event::FileDropped(path.to_string_lossy().into_owned().into())
            }
            other => other.clone(),
        };
        self.add(&Line::Event(event));
    }

    /// Call it before the frame runs, so that one that never returns is on the disk too.
    pub(in crate::runner) fn add_frame(&mut self, session: &Session, delta: Duration) {
        let window = WindowState {
            size: session.window_size.into(),
            scale_factor: session.scale_factor,
            has_gpu: session.has_gpu,
            is_fullscreen: session.settings.fullscreen,
        };
        if self.window.replace(window) != Some(window) {
            self.add(&Line::Window(window));
        }
        self.add(&Line::Frame(delta.as_nanos().try_into().unwrap_or(u64::MAX)));
    }

    fn add(&mut self, line: &Line) {
        let Some(file) = &mut self.file else { return };
        let written = write_line(file, line).and_then(|()| match line {
            Line::Frame(_) | Line::End => file.flush(),
            _ => Ok(()),
        });
        if let Err(cause) = written {
            log::warn!("recording has stopped: cannot write {}: {cause}", self.path.display());
            self.file = None;
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.add(&Line::End);
    }
}

fn write_line(file: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, line)?;
    file.write_all(b"\n")
}
