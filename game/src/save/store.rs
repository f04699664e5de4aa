//! Keeps the run and the profile on disk. `docs/formats.md` gives the files and their formats.

use std::path::{Path, PathBuf};

use super::folder::{Folder, aside_path};
use super::writer::{Job, Writer};
use super::{Journey, News, Notice, Profile};
use crate::content::Kind;

/// No call fails, and only `open`, `flush` and dropping it wait for the disk. What goes wrong
/// comes out of `take_notices`. The default store keeps all in memory and saves nothing.
#[derive(Default)]
pub struct Store {
    saved: Option<Journey>,
    profile: Profile,
    disk: Option<(PathBuf, Writer)>,
    notices: Vec<Notice>,
    /// One lasts as long as the game runs, and the other until a write succeeds.
    ban: Option<Notice>,
    failure: Option<Notice>,
}

impl Store {
    /// Locks and reads a folder. A run that is found finished goes to the history.
    pub fn open(path: &Path) -> Self {
        let mut notices = Vec::new();
        let (folder, saved, profile) = Folder::open(path, &mut notices);
        let (ban, disk) = (folder.ban().cloned(), Some((path.to_owned(), Writer::start(folder))));
        let mut store = Self { saved, profile, disk, notices, ban, failure: None };
        store.finish();
        store.flush();
        store
    }

    /// Saves nothing, like the default store.
    pub fn in_memory(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// The run to continue. Saving another replaces it, so a menu should ask first.
    pub fn saved(&self) -> Option<&Journey> {
        self.saved.as_ref()
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// How many of a kind were seen to die, in the history and the saved run.
    pub fn kills(&self, kind: Kind) -> u32 {
        let saved_id = self.saved().map(|journey| journey.id);
        let past = self.profile.history.iter().filter(|record| Some(record.id) != saved_id);
        let tallies = past.map(|record| &record.kills).chain(self.saved().map(|it| &it.kills));
        tallies.filter_map(|kills| kills.get(&kind).copied()).fold(0, u32::saturating_add)
    }

    /// Makes this the saved run. Any other goes to the history, and is kept aside if unfinished.
    pub fn save(&mut self, journey: &Journey) {
        if let Some(old) = self.saved.take_if(|old| old.id != journey.id) {
            self.retire(old);
        }
        if !journey.met.is_subset(&self.profile.met) {
            self.profile.met.extend(&journey.met);
            self.send(Job::Update(self.profile.clone()));
        }
        self.saved = Some(journey.clone());
        self.send(Job::Save(journey.clone()));
    }

    /// Moves the saved run to the history, if it is won or lost.
    pub fn finish(&mut self) {
        if let Some(journey) = self.saved.take_if(|it| it.run().outcome().is_some()) {
            self.retire(journey);
        }
    }

    pub fn set_tutorial_done(&mut self, is_done: bool) {
        self.profile.is_tutorial_done = is_done;
        self.send(Job::Update(self.profile.clone()));
    }

    /// Waits until all that was saved has been written, or has failed to be.
    pub fn flush(&self) {
        self.disk.iter().for_each(|(_, writer)| writer.flush());
    }

    /// What the player has yet to be told. Cheap enough for every frame.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        for notice in self.disk.iter().flat_map(|(_, writer)| writer.notices.try_iter()) {
            self.failure = (notice.news != News::Resumed).then(|| notice.clone());
            self.notices.push(notice);
        }
        std::mem::take(&mut self.notices)
    }

    /// Why the game is not saving, as of the latest `take_notices`.
    pub fn trouble(&self) -> Option<&Notice> {
        self.failure.as_ref().or(self.ban.as_ref())
    }

    fn retire(&mut self, journey: Journey) {
        let is_locked_out = self.trouble().is_some_and(|notice| notice.news == News::Locked);
        if let Some((folder, _)) = &self.disk
            && journey.run().outcome().is_none()
            && !is_locked_out
        {
            let cause = "copy it over run.json to continue it";
            self.notices.push(Notice::new(News::Replaced, &aside_path(folder, &journey), cause));
        }
        self.profile.record(&journey);
        self.send(Job::Retire(journey, self.profile.clone()));
    }

    fn send(&self, job: Job) {
        if let Some((_, writer)) = &self.disk {
            writer.send(job);
        }
    }
}
