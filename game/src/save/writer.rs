//! The thread that serialises and writes, so that a frame never waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::folder::{Backlog, Folder};
use super::{Notice, NoticeKind, Profile, SavedRun};

pub enum Job {
    Save(SavedRun),
    Update(Profile),
    /// The run has ended or been replaced, and the profile's history now includes it.
    Archive(SavedRun, Profile),
    /// As `Archive`, for a run that is only in the backup. `run.json` holds another, and stays.
    Rescue(SavedRun, Profile),
    /// The thread drops the sender once it has tried every earlier job, which wakes the caller.
    Flush(Sender<()>),
    Stop,
}

pub struct Writer {
    jobs: Sender<Job>,
    pub notices: Receiver<Notice>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(folder: Folder) -> Self {
        let ((jobs, inbox), (outbox, notices)) = (mpsc::channel(), mpsc::channel());
        Self { jobs, notices, thread: Some(thread::spawn(move || work(folder, &inbox, &outbox))) }
    }

    pub fn send(&self, job: Job) {
        self.jobs.send(job).expect("the saving thread runs until the store is dropped");
    }

    pub fn flush(&self) {
        let (signal, done) = mpsc::channel();
        self.send(Job::Flush(signal));
        done.recv().ok();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs.send(Job::Stop).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
        // The game is closing and cannot show a notice, so any last failure is logged.
        self.notices.try_iter().for_each(|notice| log::warn!("{notice}"));
    }
}

fn work(mut folder: Folder, jobs: &Receiver<Job>, notices: &Sender<Notice>) {
    let (mut backlog, mut is_stopping) = (Backlog::default(), false);
    let mut failure = None;
    while !is_stopping && let Ok(first) = jobs.recv() {
        let mut signals = Vec::new();
        for job in [first].into_iter().chain(jobs.try_iter()) {
            match job {
                Job::Save(saved_run) => backlog.run = Some(saved_run),
                Job::Update(profile) => backlog.profile = Some(profile),
                Job::Archive(saved_run, profile) => {
                    // While an earlier run waits to be archived, the files are still its own.
                    if backlog.archived.is_empty() && saved_run.run().outcome().is_some() {
                        backlog.last_turn = backlog.run.take();
                    }
                    (backlog.run, backlog.is_run_archived) = (None, true);
                    backlog.archive(saved_run, profile);
                }
                Job::Rescue(saved_run, profile) => backlog.archive(saved_run, profile),
                Job::Flush(signal) => signals.push(signal),
                Job::Stop => is_stopping = true,
            }
        }
        let mut news = Vec::new();
        let error = folder.write(&mut backlog, &mut news).err();
        // A failure is reported when it begins, not on every turn that it lasts.
        let earlier = std::mem::replace(&mut failure, error.as_ref().map(|notice| notice.kind));
        match (error, earlier) {
            (Some(notice), _) if earlier != failure => news.push(notice),
            (None, Some(NoticeKind::Unwritable)) => {
                news.push(NoticeKind::Resumed.at(&folder.path, "written"));
            }
            _ => {}
        }
        for notice in news {
            notices.send(notice).ok();
        }
    }
}
