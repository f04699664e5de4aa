//! The thread that serialises and writes, so that a frame never waits for the disk. A browser has no
//! threads, and its storage is in memory, so there each job is done at once.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::folder::{Backlog, Folder};
use super::{Notice, NoticeKind, Profile, SavedRun};
use crate::platform::IS_WEB;

pub enum Job {
    Save(SavedRun),
    Update(Profile),
    /// The run has ended or been replaced, and the profile's history now includes it.
    Archive(SavedRun, Profile),
    /// As `Archive`, for runs from the backup or an import. `run.json` holds another, and stays.
    Rescue(Vec<SavedRun>, Profile),
    /// The saved run was played to its end elsewhere, and this profile has its record.
    Forget(Profile),
    /// Deletes the runs that are set aside, with any that have yet to be written.
    ClearReplaced,
    /// The thread drops the sender once it has tried every earlier job, which wakes the caller.
    Flush(Sender<()>),
    Stop,
}

pub struct Writer {
    mode: Mode,
    pub notices: Receiver<Notice>,
}

enum Mode {
    Thread(Sender<Job>, Option<JoinHandle<()>>),
    Inline(Box<RefCell<Worker>>),
}

impl Writer {
    pub fn start(folder: Folder) -> Self {
        let (outbox, notices) = mpsc::channel();
        let mut worker = Worker { folder, backlog: Backlog::default(), failure: None, outbox };
        if IS_WEB {
            return Self { mode: Mode::Inline(RefCell::new(worker).into()), notices };
        }
        let (jobs, inbox) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = inbox.recv()
                && worker.work([first].into_iter().chain(inbox.try_iter()))
            {}
        });
        Self { mode: Mode::Thread(jobs, Some(thread)), notices }
    }

    pub fn send(&self, job: Job) {
        match &self.mode {
            Mode::Thread(jobs, _) => {
                jobs.send(job).expect("the saving thread runs until the store is dropped");
            }
            Mode::Inline(worker) => _ = worker.borrow_mut().work([job]),
        }
    }

    pub fn flush(&self) {
        let (signal, done) = mpsc::channel();
        self.send(Job::Flush(signal));
        done.recv().ok();
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        match &mut self.mode {
            Mode::Thread(jobs, thread) => {
                jobs.send(Job::Stop).ok();
                if let Some(thread) = thread.take() {
                    thread.join().ok();
                }
            }
            Mode::Inline(worker) => _ = worker.get_mut().work([Job::Stop]),
        }
        // The game is closing and cannot show a notice, so any last failure is logged.
        self.notices.try_iter().for_each(|notice| log::warn!("{notice}"));
    }
}

struct Worker {
    folder: Folder,
    backlog: Backlog,
    failure: Option<NoticeKind>,
    outbox: Sender<Notice>,
}

impl Worker {
    /// Writes once for all of the jobs. Returns false if one was `Stop`.
    fn work(&mut self, jobs: impl IntoIterator<Item = Job>) -> bool {
        let (backlog, mut signals, mut keeps_running) = (&mut self.backlog, Vec::new(), true);
        for job in jobs {
            match job {
                Job::Save(saved_run) => backlog.run = Some(saved_run),
                Job::Update(profile) => backlog.profile = Some(profile),
                Job::Archive(saved_run, profile) => {
                    // While an earlier run waits to be archived, the files are still its own.
                    if backlog.archived.is_empty() && saved_run.run().outcome().is_some() {
                        backlog.last_turn = backlog.run.take();
                    }
                    (backlog.run, backlog.is_run_archived) = (None, true);
                    backlog.archive([saved_run], profile);
                }
                Job::Rescue(runs, profile) => backlog.archive(runs, profile),
                Job::Forget(profile) => {
                    (backlog.run, backlog.is_run_archived) = (None, true);
                    backlog.profile = Some(profile);
                }
                Job::ClearReplaced => {
                    backlog.archived.retain(|saved_run| saved_run.run().outcome().is_some());
                    backlog.clears_replaced = true;
                }
                Job::Flush(signal) => signals.push(signal),
                Job::Stop => keeps_running = false,
            }
        }
        let mut news = Vec::new();
        let error = self.folder.write(backlog, &mut news).err();
        // A failure is reported when it begins, not on every turn that it lasts.
        let earlier = std::mem::replace(&mut self.failure, error.as_ref().map(|it| it.kind));
        match (error, earlier) {
            (Some(notice), _) if earlier != self.failure => news.push(notice),
            (None, Some(NoticeKind::Unwritable)) => {
                news.push(NoticeKind::Resumed.at(&self.folder.path, "written"));
            }
            _ => {}
        }
        for notice in news {
            self.outbox.send(notice).ok();
        }
        keeps_running
    }
}
