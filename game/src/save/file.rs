//! A saved file and the copy from before it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::format::{DecodeError, MOST_BYTES, Saved, decode, encode};
use super::{News, Notice, Subject};
use crate::disk::{if_present, patiently, read_at_most, sync_folder, write_synced};

pub struct Copies {
    subject: Subject,
    latest: PathBuf,
    previous: PathBuf,
    /// Each must be moved aside before anything is written.
    damaged: Vec<PathBuf>,
    /// Why these files must not be touched, if they hold what this game cannot judge.
    pub ban: Option<Notice>,
}

impl Copies {
    pub fn new(folder: &Path, subject: Subject) -> Self {
        let latest = folder.join(match subject {
            Subject::Run => "run.json",
            Subject::Profile => "profile.json",
        });
        let previous = latest.with_extension("previous.json");
        Self { subject, latest, previous, damaged: Vec::new(), ban: None }
    }

    /// What is on disk now, for telling whether another program has changed it.
    pub fn contents(&self) -> [Option<Vec<u8>>; 2] {
        [&self.latest, &self.previous].map(|path| read(path).ok())
    }

    /// Reads the latest good copy, and changes nothing on disk.
    pub fn load<T: Saved>(&mut self, notices: &mut Vec<Notice>) -> Option<T> {
        let (mut found, mut damage) = (None, Vec::new());
        for path in [&self.latest, &self.previous] {
            match if_present(read(path)).map(|bytes| bytes.map(|bytes| decode(&bytes))) {
                Ok(None) => {}
                Ok(Some(Ok(data))) => found = found.or(Some(data)),
                Ok(Some(Err(cause @ DecodeError::Newer(_)))) => {
                    self.ban = Some(Notice::new(News::Newer(self.subject), path, cause));
                    // The copy from before it is out of date, even if it can be read.
                    break;
                }
                Ok(Some(Err(cause))) => damage.push((path, cause)),
                Err(cause) => {
                    self.ban = Some(Notice::new(News::Unreadable(self.subject), path, cause));
                }
            }
        }
        let news = if found.is_some() { News::Recovered } else { News::Damaged };
        for (path, cause) in damage {
            notices.push(Notice::new(news(self.subject), path, cause));
            self.damaged.push(path.clone());
        }
        notices.extend(self.ban.clone());
        found
    }

    pub fn set_damaged_aside(&mut self) -> Result<(), Notice> {
        while let (None, Some(path)) = (&self.ban, self.damaged.last()) {
            let name = |number: u32| self.latest.with_extension(format!("damaged-{number}.json"));
            let taken = (1..).take_while(|&number| name(number).exists()).last().unwrap_or(0);
            blame(path, if_present(rename(path, &name(taken + 1))))?;
            self.damaged.pop();
        }
        Ok(())
    }

    /// At every step, one of the two copies is whole and at most one save old.
    pub fn write(&mut self, data: &impl Serialize) -> Result<(), Notice> {
        if self.ban.is_some() {
            return Ok(());
        }
        self.set_damaged_aside()?;
        let bytes = blame(&self.latest, encode(data).map_err(io::Error::from))?;
        // The folder's lock makes one name enough, so that a crash leaves no litter.
        let draft = self.latest.with_extension("draft");
        blame(&draft, File::create(&draft).and_then(|file| write_synced(&file, &bytes)))?;
        blame(&self.previous, if_present(rename(&self.latest, &self.previous)))?;
        blame(&self.latest, rename(&draft, &self.latest))?;
        self.latest.parent().into_iter().for_each(sync_folder);
        Ok(())
    }

    pub fn remove(&mut self) -> Result<(), Notice> {
        if self.ban.is_some() {
            return Ok(());
        }
        self.set_damaged_aside()?;
        // The older first, or a crash in between would bring back the turn before the end.
        for path in [&self.previous, &self.latest] {
            blame(path, if_present(patiently(|| fs::remove_file(path))))?;
        }
        Ok(())
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// One byte more than is allowed, to tell too many from enough.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(path, MOST_BYTES + 1)
}

pub fn blame<T>(path: &Path, result: io::Result<T>) -> Result<T, Notice> {
    result.map_err(|cause| Notice::unwritable(path, cause))
}
