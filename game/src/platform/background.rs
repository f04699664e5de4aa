//! Long work that no frame waits for.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use super::{IS_WEB, Instant};

/// With no thread, a frame starts no more steps after this long.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

/// Takes the steps of an iterator, on a thread if there can be one. Dropping it stops the work
/// after the current step.
pub enum Background<T> {
    Thread(Receiver<T>),
    EachFrame(Box<dyn Iterator<Item = T> + Send>),
}

impl<T: Send + 'static> Background<T> {
    pub fn start(mut steps: impl Iterator<Item = T> + Send + 'static) -> Self {
        if IS_WEB {
            return Self::EachFrame(Box::new(steps.fuse()));
        }
        let (sender, results) = mpsc::channel();
        let work = move || steps.all(|result| sender.send(result).is_ok());
        if let Err(cause) = thread::Builder::new().spawn(work) {
            log::warn!("some work was left undone, as its thread cannot start: {cause}");
        }
        Self::Thread(results)
    }

    /// Returns the result of the latest step since the last call. `Disconnected` means that no more
    /// will come, even if that is because the thread has failed.
    pub fn poll(&mut self) -> Result<T, TryRecvError> {
        match self {
            Self::Thread(results) => {
                results.try_recv().map(|first| results.try_iter().last().unwrap_or(first))
            }
            Self::EachFrame(steps) => {
                let (started, mut latest) = (Instant::now(), Err(TryRecvError::Disconnected));
                for result in steps {
                    latest = Ok(result);
                    if started.elapsed() >= FRAME_BUDGET {
                        break;
                    }
                }
                latest
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_thread_each_frame_takes_only_one_slow_step() {
        let slow = (1..=2).inspect(|_| thread::sleep(FRAME_BUDGET));
        let mut work = Background::EachFrame(Box::new(slow));
        assert_eq!([(); 3].map(|()| work.poll()), [Ok(1), Ok(2), Err(TryRecvError::Disconnected)]);
    }

    #[test]
    fn a_thread_that_fails_is_not_waited_for() {
        let mut work = Background::<()>::start(std::iter::from_fn(|| panic!("on purpose")));
        let has_ended = (0..10_000).any(|_| {
            thread::sleep(Duration::from_millis(1));
            work.poll() == Err(TryRecvError::Disconnected)
        });
        assert!(has_ended);
    }
}
