//! Keeps the saved run and the profile, and has them written to disk.

use std::path::{Path, PathBuf};

use super::folder::{Folder, replaced_path};
use super::writer::{Job, Writer};
use super::{Notice, NoticeKind, Profile, SavedRun};
use crate::rules::Kind;

/// No method returns an error: problems come out of `take_notices`. Only `open`, `flush` and
/// dropping the store wait for the disk. The default store is in memory, and saves nothing.
#[derive(Default)]
pub struct Store {
    saved: Option<SavedRun>,
    profile: Profile,
    disk: Option<(PathBuf, Writer)>,
    notices: Vec<Notice>,
    /// This lasts until the game restarts, while `failure` lasts until a write succeeds.
    read_only_reason: Option<Notice>,
    failure: Option<Notice>,
}

impl Store {
    /// Locks and reads a folder. If the saved run has already ended, it moves to the history.
    pub fn open(path: &Path) -> Self {
        let mut notices = Vec::new();
        let (folder, saved, profile) = Folder::open(path, &mut notices);
        let read_only_reason = folder.read_only_reason().cloned();
        let disk = Some((path.to_owned(), Writer::start(folder)));
        let mut store = Self { saved, profile, disk, notices, read_only_reason, failure: None };
        store.finish();
        store.flush();
        store
    }

    /// Makes a store that starts with `profile` and saves nothing.
    pub fn in_memory(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// Returns the run to continue. Saving another replaces it, so a menu should ask first.
    pub fn saved(&self) -> Option<&SavedRun> {
        self.saved.as_ref()
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Returns how many of a kind the player saw die, in the history and the saved run together.
    pub fn kills(&self, kind: Kind) -> u32 {
        let saved_id = self.saved().map(|saved_run| saved_run.id);
        let finished = self.profile.history.iter().filter(|record| Some(record.id) != saved_id);
        let tallies = finished.map(|record| &record.kills).chain(self.saved().map(|it| &it.kills));
        tallies.filter_map(|kills| kills.get(&kind).copied()).fold(0, u32::saturating_add)
    }

    /// Makes this the saved run. If that replaces another run, the old one goes to the history.
    pub fn save(&mut self, saved_run: &SavedRun) {
        if let Some(old) = self.saved.take_if(|old| old.id != saved_run.id) {
            self.archive(old);
        }
        if !saved_run.met.is_subset(&self.profile.met) {
            self.profile.met.extend(&saved_run.met);
            self.send(Job::Update(self.profile.clone()));
        }
        self.saved = Some(saved_run.clone());
        self.send(Job::Save(saved_run.clone()));
    }

    /// Moves the saved run to the history, if it is won or lost.
    pub fn finish(&mut self) {
        if let Some(saved_run) = self.saved.take_if(|it| it.run().outcome().is_some()) {
            self.archive(saved_run);
        }
    }

    pub fn set_tutorial_done(&mut self, is_done: bool) {
        self.profile.is_tutorial_done = is_done;
        self.send(Job::Update(self.profile.clone()));
    }

    /// Waits until every queued save has been written, or has failed.
    pub fn flush(&self) {
        if let Some((_, writer)) = &self.disk {
            writer.flush();
        }
    }

    /// Returns the notices that the player has not yet seen. This is cheap enough for every frame.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        while let Some((_, writer)) = &self.disk
            && let Ok(notice) = writer.notices.try_recv()
        {
            self.failure = (notice.kind != NoticeKind::Resumed).then(|| notice.clone());
            self.notices.push(notice);
        }
        std::mem::take(&mut self.notices)
    }

    /// Returns the reason that the game is not saving, as of the latest `take_notices`.
    pub fn problem(&self) -> Option<&Notice> {
        self.failure.as_ref().or(self.read_only_reason.as_ref())
    }

    fn archive(&mut self, saved_run: SavedRun) {
        let is_locked_out = self.problem().is_some_and(|notice| notice.kind == NoticeKind::Locked);
        if let Some((folder, _)) = &self.disk
            && saved_run.run().outcome().is_none()
            && !is_locked_out
        {
            let path = replaced_path(folder, &saved_run);
            self.notices
                .push(NoticeKind::Replaced.at(&path, "copy it over run.json to continue it"));
        }
        self.profile.record(&saved_run);
        self.send(Job::Archive(saved_run, self.profile.clone()));
    }

    fn send(&self, job: Job) {
        if let Some((_, writer)) = &self.disk {
            writer.send(job);
        }
    }
}
