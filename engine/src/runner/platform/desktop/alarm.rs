//! A timer on a thread of its own, for when the event loop's timer is not running.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub(super) struct Alarm {
    times: Sender<Option<Instant>>,
    time: Option<Instant>,
}

impl Alarm {
    /// The thread ends when the alarm is dropped, or when `ring` returns false.
    pub fn new(ring: impl Fn() -> bool + Send + 'static) -> Self {
        let (times, new_times) = mpsc::channel();
        let wait = move || {
            let mut time: Option<Instant> = None;
            loop {
                let left = time.map_or(Duration::MAX, |it| it.duration_since(Instant::now()));
                time = match new_times.recv_timeout(left) {
                    Ok(new_time) => new_time,
                    Err(RecvTimeoutError::Timeout) if ring() => None,
                    Err(_) => return,
                };
            }
        };
        if let Err(cause) = thread::Builder::new().name("alarm".to_owned()).spawn(wait) {
            log::warn!("the game will pause while its window is dragged: {cause}");
        }
        Self { times, time: None }
    }

    /// Rings once at `time`, in place of any earlier setting. The same time again changes nothing.
    pub fn set(&mut self, time: Option<Instant>) {
        if self.time != time {
            self.time = time;
            self.times.send(time).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rings_once_for_the_latest_time_and_never_early() {
        let (ring, rings) = mpsc::channel();
        let mut alarm = Alarm::new(move || ring.send(Instant::now()).is_ok());
        alarm.set(Some(Instant::now() + Duration::from_secs(9999)));
        for _ in 0..3 {
            let time = Instant::now() + Duration::from_millis(5);
            alarm.set(Some(time));
            assert!(rings.recv_timeout(Duration::from_secs(90)).unwrap() >= time);
            alarm.set(Some(time));
        }
        drop(alarm);
        assert_eq!(rings.iter().count(), 0);
    }
}
