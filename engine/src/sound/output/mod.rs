//! kira's backend: either the system's audio device, or an offline mix that is read on demand.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod device;
#[cfg(target_family = "wasm")]
mod web;

use std::io;
use std::sync::Mutex;

use kira::backend::{Backend, Renderer};

#[cfg(not(target_family = "wasm"))]
use self::desktop::Playback;
#[cfg(target_family = "wasm")]
use self::web::Playback;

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

/// Mixes in small blocks, since kira starts and frees sounds only between them.
fn render(renderer: &mut Renderer, samples: &mut [f32], channels: u16) {
    for block in samples.chunks_mut(128 * usize::from(channels)) {
        renderer.on_start_processing();
        renderer.process(block, channels);
    }
}
