//! Keeps the saved run and the profile, and has them written to disk.

use std::collections::BTreeSet;
use std::path::Path;

use super::copies::reconcile;
use super::folder::Folder;
use super::replaced::ReplacedRuns;
use super::writer::{Job, Writer};
use super::{Notice, NoticeKind, Profile, Record, RunResult, SavedRun, Unlocks};
use crate::rules::{Kind, Setup};

/// No method returns an error: problems come out of `take_notices`. Only `open`, `flush`,
/// `bring_back` and dropping the store wait for the disk. The default store saves nothing.
#[derive(Default)]
pub struct Store {
    saved: Option<SavedRun>,
    profile: Profile,
    /// What the history has earned, without the saved run. A long history is slow to go through.
    past: Unlocks,
    replaced: ReplacedRuns,
    writer: Option<Writer>,
    notices: Vec<Notice>,
    /// This lasts until the game restarts, while `failure` lasts until a write succeeds.
    read_only_reason: Option<Notice>,
    failure: Option<Notice>,
}

impl Store {
    /// Locks and reads a folder. If the saved run has already ended, it moves to the history.
    pub fn open(path: &Path) -> Self {
        let mut notices = Vec::new();
        let (folder, runs, profile) = Folder::open(path, &mut notices);
        let mut runs = runs.into_iter();
        let mut store = Self {
            saved: runs.next(),
            profile,
            past: Unlocks::default(),
            replaced: ReplacedRuns::list(path),
            notices,
            read_only_reason: folder.read_only_reason().cloned(),
            failure: None,
            writer: Some(Writer::start(folder)),
        };
        if let Some(backup) = runs.next() {
            store.rescue(backup);
        }
        store.mend_history();
        store.finish();
        store.count_unlocks();
        store.flush();
        store
    }

    /// Makes a store that starts with `profile` and saves nothing.
    pub fn in_memory(profile: Profile) -> Self {
        Self { past: profile.unlocks_without(None), profile, ..Self::default() }
    }

    /// Returns the run to continue. Saving another replaces it, so a menu should ask first.
    pub fn saved(&self) -> Option<&SavedRun> {
        self.saved.as_ref()
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Returns what every run has earned, the saved one included.
    pub fn unlocks(&self) -> Unlocks {
        self.saved().map_or(self.past, |saved| self.past | Unlocks::of(&Record::of(saved)))
    }

    /// Returns what the runs other than the saved one have earned.
    pub fn past_unlocks(&self) -> Unlocks {
        self.past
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
        let is_back = self.saved.is_none() && self.profile.remove_abandoned(saved_run.id);
        if is_back || !saved_run.met.is_subset(&self.profile.met) {
            self.profile.met.extend(&saved_run.met);
            self.send(Job::Update(self.profile.clone()));
        }
        if self.saved.replace(saved_run.clone()).is_none() {
            self.count_unlocks();
        }
        self.send(Job::Save(saved_run.clone()));
    }

    /// Yields the records of the runs that can be brought back, the latest first.
    pub fn set_aside(&self) -> impl Iterator<Item = &Record> {
        let records = self.profile.history.iter().rev();
        records.filter(|it| it.outcome == RunResult::Abandoned && self.replaced.contains(it.id))
    }

    /// Makes a run that was set aside the saved run, and returns it. If it cannot be loaded,
    /// nothing changes and a notice says why.
    pub fn bring_back(&mut self, id: u64) -> Option<SavedRun> {
        match self.replaced.load(id)? {
            Ok(saved_run) => {
                self.save(&saved_run);
                Some(saved_run)
            }
            Err(notice) => {
                self.notices.push(notice);
                None
            }
        }
    }

    /// Deletes the runs that are set aside, to make room. Their records stay in the history.
    pub fn clear_set_aside(&mut self) {
        self.replaced = ReplacedRuns::default();
        self.send(Job::ClearReplaced);
    }

    /// Loads the runs that can be brought back, and leaves out any whose file is damaged.
    pub(super) fn runs_set_aside(&self) -> impl Iterator<Item = SavedRun> {
        self.set_aside().filter_map(|record| self.replaced.load(record.id)?.ok())
    }

    /// Adds another game's saves, and loses nothing of this one's: `run` is continued, and the run
    /// that it replaces is set aside. [`reconcile`] chooses between two copies of one run.
    pub(super) fn merge(
        &mut self,
        profile: Profile,
        replaced: Vec<SavedRun>,
        run: Option<SavedRun>,
    ) {
        self.profile.merge(profile, self.saved().map(Record::of));
        if self.saved.take_if(|it| self.profile.has_finished(it.id)).is_some() {
            self.send(Job::Forget(self.profile.clone()));
        }
        let (saved_id, imported_id) = (self.saved().map(|it| it.id), run.as_ref().map(|it| it.id));
        let mut runs = self.reconcile_all(replaced.into_iter().chain(run).collect());
        let mut take = |id: Option<u64>| runs.extract_if(.., |it| Some(it.id) == id).next();
        let (saved, imported) = (take(saved_id), take(imported_id));
        self.put_aside(runs);
        for saved_run in saved.iter().chain(&imported) {
            self.save(saved_run);
        }
        self.count_unlocks();
    }

    /// Returns the copy to keep of each run that has not ended, in the reverse order. Runs are
    /// written last first, so another course is on disk before its old file is overwritten.
    fn reconcile_all(&self, mut waiting: Vec<SavedRun>) -> Vec<SavedRun> {
        let mut kept: Vec<SavedRun> = Vec::new();
        while let Some(theirs) = waiting.pop() {
            let id = theirs.id;
            if self.profile.has_finished(id) {
                continue;
            }
            let ours = (kept.extract_if(.., |it| it.id == id).next())
                .or_else(|| self.saved().filter(|saved| saved.id == id).cloned())
                .or_else(|| self.replaced.load(id)?.ok());
            let (ahead, other_course) = match ours {
                Some(ours) => reconcile(ours, theirs),
                None => (theirs, None),
            };
            kept.push(ahead);
            waiting.extend(other_course);
        }
        kept
    }

    /// Moves the saved run to the history, if it is won or lost.
    pub fn finish(&mut self) {
        if let Some(saved_run) = self.saved.take_if(|it| it.run().outcome().is_some()) {
            self.archive(saved_run);
            self.count_unlocks();
        }
    }

    pub fn finish_tutorial(&mut self) {
        self.profile.is_tutorial_done = true;
        self.send(Job::Update(self.profile.clone()));
    }

    /// Notes that the player has had the line about a new thing.
    pub fn note_told(&mut self, id: String) {
        self.profile.told.insert(id);
        self.send(Job::Update(self.profile.clone()));
    }

    pub fn set_setup(&mut self, setup: Setup) {
        if std::mem::replace(&mut self.profile.setup, setup) != setup {
            self.send(Job::Update(self.profile.clone()));
        }
    }

    /// Waits until every queued save has been written, or has failed.
    pub fn flush(&self) {
        if let Some(writer) = &self.writer {
            writer.flush();
        }
    }

    /// Returns the notices that the player has not yet seen. This is cheap enough for every frame.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        while let Some(writer) = &self.writer
            && let Ok(notice) = writer.notices.try_recv()
        {
            match notice.kind {
                NoticeKind::Replaced => {}
                NoticeKind::Resumed => self.failure = None,
                _ => self.failure = Some(notice.clone()),
            }
            // The game is not "saving again" while one of its files is still left alone.
            if notice.kind != NoticeKind::Resumed || self.read_only_reason.is_none() {
                self.notices.push(notice);
            }
        }
        std::mem::take(&mut self.notices)
    }

    /// Returns the reason that the game is not saving, as of the latest `take_notices`.
    pub fn problem(&self) -> Option<&Notice> {
        self.failure.as_ref().or(self.read_only_reason.as_ref())
    }

    fn count_unlocks(&mut self) {
        self.past = self.profile.unlocks_without(self.saved().map(|saved| saved.id));
    }

    fn archive(&mut self, saved_run: SavedRun) {
        self.record(&saved_run);
        self.send(Job::Archive(saved_run, self.profile.clone()));
    }

    /// Sets runs aside in one batch, and leaves the saved run alone.
    fn put_aside(&mut self, runs: Vec<SavedRun>) {
        runs.iter().for_each(|saved_run| self.record(saved_run));
        self.send(Job::Rescue(runs, self.profile.clone()));
    }

    fn record(&mut self, saved_run: &SavedRun) {
        if saved_run.run().outcome().is_none() {
            self.replaced.insert(saved_run);
        }
        self.profile.record(saved_run);
    }

    /// If another run was copied over `run.json`, the backup may be all that is left of the old
    /// one. This sets it aside before a save overwrites it.
    fn rescue(&mut self, backup: SavedRun) {
        let Some(saved) = self.saved.clone() else { return };
        if saved.id == backup.id || self.profile.has_finished(backup.id) {
            return;
        }
        self.put_aside(self.reconcile_all(vec![backup]));
        // This replaces the backup, so that the next start does not find it again.
        self.send(Job::Save(saved));
    }

    /// Makes the history agree with the runs' files, wherever the last game was killed: the saved
    /// run is not abandoned, and every other run in `replaced` has a record.
    fn mend_history(&mut self) {
        let saved_id = self.saved.as_ref().map(|saved| saved.id);
        let was_abandoned = saved_id.is_some_and(|id| self.profile.remove_abandoned(id));
        let recorded = BTreeSet::from_iter(self.profile.history.iter().map(|record| record.id));
        let mut missing = Vec::new();
        for id in self.replaced.ids().filter(|&id| Some(id) != saved_id && !recorded.contains(&id))
        {
            match self.replaced.load(id) {
                Some(Ok(saved_run)) => missing.push(saved_run),
                // The player did not ask for this run, so no banner greets every start.
                Some(Err(notice)) => log::warn!("{notice}"),
                None => {}
            }
        }
        missing.sort_by_key(|saved_run| saved_run.last_played);
        missing.iter().for_each(|saved_run| self.profile.record(saved_run));
        if was_abandoned || !missing.is_empty() {
            self.send(Job::Update(self.profile.clone()));
        }
    }

    fn send(&self, job: Job) {
        if let Some(writer) = &self.writer {
            writer.send(job);
        }
    }
}
