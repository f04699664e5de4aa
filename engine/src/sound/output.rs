//! kira's backend: either the system's audio device, or an offline mix that is read on demand.

use std::sync::Mutex;

use kira::backend::cpal::{CpalBackend, Error};
use kira::backend::{Backend, Renderer};

pub(super) const OFFLINE_RATE: u32 = 48_000;

pub(super) enum Output {
    Device(Box<CpalBackend>),
    /// The mutex is never locked. It is only there to make the renderer `Sync`.
    Offline(Option<Box<Mutex<Renderer>>>),
}

impl Backend for Output {
    /// Whether to open the device.
    type Settings = bool;
    type Error = Error;

    fn setup(uses_device: bool, buffer_size: usize) -> Result<(Self, u32), Error> {
        if !uses_device {
            return Ok((Self::Offline(None), OFFLINE_RATE));
        }
        let (device, rate) =
            without_alsa_output(|| CpalBackend::setup(Default::default(), buffer_size))?;
        Ok((Self::Device(Box::new(device)), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Error> {
        match self {
            Self::Device(device) => device.start(renderer)?,
            Self::Offline(slot) => *slot = Some(Box::new(Mutex::new(renderer))),
        }
        Ok(())
    }
}

impl Output {
    /// Fills `frames` with the next stretch of an offline mix.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        if let Self::Offline(Some(renderer)) = self
            && let Ok(renderer) = renderer.get_mut()
        {
            // Mix small blocks as a device would: kira frees finished sounds between blocks.
            for piece in frames.chunks_mut(128) {
                renderer.on_start_processing();
                renderer.process(piece.as_flattened_mut(), 2);
            }
        }
    }
}

/// ALSA prints errors to stderr unless the thread has a handler. A handler cannot be removed, so
/// `open` runs on a thread of its own.
#[cfg(target_os = "linux")]
fn without_alsa_output<R: Send>(open: impl Fn() -> R + Sync) -> R {
    let with_handler = || {
        let messages = alsa::Output::local_error_handler();
        let opened = open();
        let messages = messages.map(|it| it.borrow().to_string()).unwrap_or_default();
        messages.lines().for_each(|line| log::debug!("ALSA: {line}"));
        opened
    };
    std::thread::scope(|scope| {
        match std::thread::Builder::new().spawn_scoped(scope, with_handler) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => open(),
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn without_alsa_output<R>(open: impl Fn() -> R) -> R {
    open()
}
