//! Long work that no frame waits for.

use std::sync::mpsc::{self, Receiver};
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

    /// Returns the result of the latest step since the last call, if there has been one.
    pub fn poll(&mut self) -> Option<T> {
        match self {
            Self::Thread(results) => results.try_iter().last(),
            Self::EachFrame(steps) => {
                let (started, mut latest) = (Instant::now(), None);
                for result in steps {
                    latest = Some(result);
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
        assert_eq!([(); 3].map(|()| work.poll()), [Some(1), Some(2), None]);
    }
}
