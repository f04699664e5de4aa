//! kira's backend: either the system's audio device, or an offline mix that is read on demand.

use std::io;
use std::sync::Mutex;

use kira::backend::{Backend, Renderer};

use super::playback::{Playback, render};

/// The sample rate of an offline mix, and of any other until its device opens.
pub(super) const DEFAULT_RATE: u32 = 48_000;

/// Each holds `None` until kira starts it.
pub(super) enum Output {
    Device(Option<Playback>),
    /// The mutex is never locked. It is only there to make the renderer `Sync`.
    Offline(Option<Box<Mutex<Renderer>>>),
}

impl Backend for Output {
    /// Whether to open the device.
    type Settings = bool;
    type Error = io::Error;

    fn setup(uses_device: bool, _: usize) -> io::Result<(Self, u32)> {
        Ok((if uses_device { Self::Device(None) } else { Self::Offline(None) }, DEFAULT_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> io::Result<()> {
        match self {
            Self::Device(slot) => *slot = Some(Playback::start(renderer, DEFAULT_RATE)?),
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
            render(renderer, frames.as_flattened_mut(), 2);
        }
    }
}
