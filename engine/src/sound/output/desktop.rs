//! Keeps one mixer running in real time while devices come and go, so that every sound keeps its
//! place, its volume and its handle.
//!
//! The device thread opens the default device, and opens it again when it fails. Opening and closing
//! can block for as long as a sound server hangs, so a second thread, the clock, mixes and discards
//! whatever no device asks for.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use kira::backend::Renderer;

use super::device::{self, Buffer, DeviceError};
use super::render;

/// The wait before the device is tried again. It starts at the first, and doubles up to the second.
const RETRY_WAIT: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(2));
/// A device that asks for no samples for this long has failed without saying so. A Bluetooth
/// speaker can take a few seconds to wake.
const STALL: Duration = Duration::from_secs(5);
/// How often the clock looks at the device.
const TICK: Duration = Duration::from_millis(50);
/// How many ticks to wait for a device that is opening or late, before going on without it.
const GRACE_TICKS: u32 = 20;
/// The most that the clock makes up at once. A longer gap means that the process was suspended.
const MAX_CATCH_UP: Duration = Duration::from_secs(3);
/// How long dropping waits for the device to close.
const CLOSE_WAIT: Duration = Duration::from_millis(250);

/// Dropping this closes the device and ends both threads.
pub(in crate::sound) struct Playback {
    shared: Arc<Shared>,
    wake_device_thread: SyncSender<Option<DeviceError>>,
    /// Disconnects when the device thread ends. The mutex is only there to make it `Sync`.
    device_thread_end: Mutex<Receiver<()>>,
}

struct Shared {
    /// The clock locks this only while no device is using it.
    mixer: Mutex<Mixer>,
    /// How many buffers devices have asked for.
    buffers: AtomicUsize,
    /// Set when a device fails, until one asks for a buffer.
    has_failed: AtomicBool,
    is_closing: AtomicBool,
}

struct Mixer {
    renderer: Renderer,
    rate: u32,
}

impl Playback {
    /// Returns at once. It fails only if a thread cannot start.
    pub fn start(renderer: Renderer, rate: u32) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            mixer: Mutex::new(Mixer { renderer, rate }),
            buffers: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
            is_closing: AtomicBool::new(false),
        });
        // One place is enough: a failed stream repeats its error.
        let (wake, woken) = mpsc::sync_channel(1);
        let (running, end) = mpsc::channel();
        let playback = Self {
            shared: shared.clone(),
            wake_device_thread: wake.clone(),
            device_thread_end: Mutex::new(end),
        };
        let device_thread = DeviceThread { shared: shared.clone(), wake, woken, has_warned: false };
        thread::Builder::new().name("sound device".into()).spawn(move || {
            device_thread.run();
            drop(running);
        })?;
        thread::Builder::new().name("sound clock".into()).spawn(move || run_clock(&shared))?;
        Ok(playback)
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::SeqCst);
        // If this finds the channel full, the thread is about to wake anyway.
        _ = self.wake_device_thread.try_send(None);
        if let Ok(end) = self.device_thread_end.get_mut() {
            _ = end.recv_timeout(CLOSE_WAIT);
        }
    }
}

impl Shared {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn buffers(&self) -> usize {
        self.buffers.load(Ordering::SeqCst)
    }

    fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::SeqCst)
    }

    /// Answers a device's request for samples.
    fn fill(&self, samples: &mut [f32], channels: u16, rate: u32) {
        self.buffers.fetch_add(1, Ordering::SeqCst);
        self.has_failed.store(false, Ordering::SeqCst);
        let mut mixer = self.mixer();
        if mixer.rate != rate {
            mixer.rate = rate;
            mixer.renderer.on_change_sample_rate(rate);
        }
        render(&mut mixer.renderer, samples, channels);
    }
}

struct DeviceThread {
    shared: Arc<Shared>,
    /// Carries a stream's error, or `None` when it is time to close.
    wake: SyncSender<Option<DeviceError>>,
    woken: Receiver<Option<DeviceError>>,
    /// Whether the present silence has been logged.
    has_warned: bool,
}

impl DeviceThread {
    fn run(mut self) {
        let (mut buffer, mut wait) = (Buffer::FIRST, RETRY_WAIT.0);
        while !self.shared.is_closing() {
            let outcome = device::with_messages_logged(|| self.play(buffer));
            let Err(cause) = outcome else { return };
            // The stream is gone, so after this only closing sends anything.
            while self.woken.try_recv().is_ok() {}
            if matches!(cause, DeviceError::BufferTooShort) {
                log::info!("the sound had a gap, so its buffer is made longer");
                buffer = Buffer::Long;
                continue;
            }
            self.shared.has_failed.store(true, Ordering::SeqCst);
            if self.has_warned {
                log::debug!("there is still no sound: {cause}");
            } else {
                log::warn!("there is no sound until an audio device can be opened: {cause}");
                self.has_warned = true;
                wait = RETRY_WAIT.0;
            }
            if !self.shared.is_closing() {
                _ = self.woken.recv_timeout(wait);
            }
            wait = (wait * 2).min(RETRY_WAIT.1);
        }
    }

    /// Plays on the default device until it fails, or it is time to close.
    fn play(&mut self, buffer: Buffer) -> Result<(), DeviceError> {
        let (shared, wake) = (self.shared.clone(), self.wake.clone());
        let mut buffers = self.shared.buffers();
        let _stream = device::open(
            buffer,
            move |samples, channels, rate| shared.fill(samples, channels, rate),
            move |cause| _ = wake.try_send(Some(cause)),
        )?;
        while !self.shared.is_closing() {
            match self.woken.recv_timeout(STALL) {
                Ok(Some(DeviceError::MayPass(_))) if self.asks_for_samples_soon() => continue,
                Ok(Some(cause)) => return Err(cause),
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.shared.buffers() == buffers {
                return Err(DeviceError::Stalled);
            }
            buffers = self.shared.buffers();
            // Only now, so that a device that opens and fails at once is not logged each time.
            if self.has_warned {
                log::info!("sound is back");
                self.has_warned = false;
            }
        }
        Ok(())
    }

    fn asks_for_samples_soon(&self) -> bool {
        let buffers = self.shared.buffers();
        (0..GRACE_TICKS).any(|_| {
            thread::sleep(TICK);
            self.shared.buffers() != buffers
        })
    }
}

fn run_clock(shared: &Shared) {
    let (mut buffers, mut idle_ticks, mut mixed_until) = (0, 0_u32, Instant::now());
    let mut discarded = Vec::new();
    while !shared.is_closing() {
        thread::sleep(TICK);
        let now = Instant::now();
        if shared.buffers() != buffers {
            (buffers, idle_ticks, mixed_until) = (shared.buffers(), 0, now);
            continue;
        }
        idle_ticks = idle_ticks.saturating_add(1);
        if idle_ticks >= GRACE_TICKS || shared.has_failed.load(Ordering::SeqCst) {
            let mut mixer = shared.mixer();
            let seconds = (now - mixed_until).min(MAX_CATCH_UP).as_secs_f64();
            discarded.resize((seconds * f64::from(mixer.rate)).round() as usize, 0.0);
            render(&mut mixer.renderer, &mut discarded, 1);
            mixed_until = now;
        }
    }
}
