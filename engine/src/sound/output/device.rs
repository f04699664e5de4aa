//! Opens a stream on the system's default audio device, through cpal.

use std::thread;
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{
    self, BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream,
    StreamConfig, SupportedBufferSize, SupportedStreamConfig,
};

/// How much the mixer is asked for at once. ALSA queues two such buffers, so a sound starts up to
/// two late, and there is a gap whenever the mixer is kept waiting for more than one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Buffer {
    /// 20 ms. The stream fails at its first gap.
    Short,
    /// 50 ms, which is enough for a machine with several busy threads a core.
    Long,
}

impl Buffer {
    /// WASAPI does not report gaps, and Core Audio keeps its own size.
    pub const FIRST: Self = if cfg!(target_os = "linux") { Self::Short } else { Self::Long };
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DeviceError {
    #[error("there is none")]
    Missing,
    #[error("it takes only {0} samples")]
    Format(SampleFormat),
    #[error("it stopped asking for samples")]
    Stalled,
    #[error("its buffer is too short")]
    BufferTooShort,
    /// ALSA's PulseAudio plugin gives the same error for a moment as a stream starts, and for good
    /// when the server is gone.
    #[error(transparent)]
    MayPass(cpal::Error),
    #[error(transparent)]
    System(#[from] cpal::Error),
}

/// `fill` is given interleaved samples to write, the number of channels and the sample rate.
/// `on_failure` is called, perhaps many times, when the stream may have to be opened again.
pub(super) fn open(
    buffer: Buffer,
    fill: impl FnMut(&mut [f32], u16, u32) + Clone + Send + 'static,
    mut on_failure: impl FnMut(DeviceError) + Clone + Send + 'static,
) -> Result<Stream, DeviceError> {
    // ALSA chooses its default device when it reads its configuration, which it does again only
    // after every host is dropped. So nothing is kept from one call to the next.
    let host = cpal::available_hosts().into_iter().find_map(|id| cpal::host_from_id(id).ok());
    let device = host.and_then(|host| host.default_output_device()).ok_or(DeviceError::Missing)?;
    let supported = device.default_output_config()?;
    let on_error = move |cause: cpal::Error| match cause.kind() {
        ErrorKind::Xrun if buffer == Buffer::Short => on_failure(DeviceError::BufferTooShort),
        // The stream goes on after these.
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        ErrorKind::BackendError if cfg!(target_os = "linux") => {
            on_failure(DeviceError::MayPass(cause));
            // cpal tries again as soon as this returns, and would take a whole core.
            thread::sleep(Duration::from_millis(5));
        }
        _ => on_failure(cause.into()),
    };
    let build = |buffer_size| {
        let config = StreamConfig { buffer_size, ..supported.config() };
        let (fill, on_error) = (fill.clone(), on_error.clone());
        match supported.sample_format() {
            SampleFormat::F32 => build::<f32>(&device, config, fill, on_error),
            SampleFormat::F64 => build::<f64>(&device, config, fill, on_error),
            SampleFormat::I16 => build::<i16>(&device, config, fill, on_error),
            SampleFormat::I24 => build::<cpal::I24>(&device, config, fill, on_error),
            SampleFormat::I32 => build::<i32>(&device, config, fill, on_error),
            other => Err(DeviceError::Format(other)),
        }
    };
    let stream = build(buffer_size(buffer, &supported)).or_else(|_| build(BufferSize::Default))?;
    stream.play()?;
    Ok(stream)
}

fn buffer_size(buffer: Buffer, supported: &SupportedStreamConfig) -> BufferSize {
    // Core Audio mixes on a real-time thread, which is never kept waiting.
    if cfg!(target_vendor = "apple") {
        return BufferSize::Default;
    }
    let milliseconds = if buffer == Buffer::Short { 20 } else { 50 };
    let frames = supported.sample_rate() * milliseconds / 1000;
    match *supported.buffer_size() {
        // WASAPI's range is that of its period, and it takes any buffer that is longer.
        SupportedBufferSize::Range { min, max } if !cfg!(windows) => {
            BufferSize::Fixed(frames.min(max).max(min))
        }
        _ => BufferSize::Fixed(frames),
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut fill: impl FnMut(&mut [f32], u16, u32) + Send + 'static,
    on_error: impl FnMut(cpal::Error) + Send + 'static,
) -> Result<Stream, DeviceError> {
    let mut mixed = Vec::new();
    let write = move |samples: &mut [T], _: &_| {
        if mixed.is_empty() {
            silence_messages();
        }
        mixed.resize(samples.len(), 0.0);
        fill(&mut mixed, config.channels, config.sample_rate);
        for (sample, mixed) in samples.iter_mut().zip(&mixed) {
            // As a 24-bit integer, 1 would overflow.
            *sample = T::from_sample(mixed.min(0.999_999));
        }
    };
    Ok(device.build_output_stream(config, write, on_error, None)?)
}

/// ALSA prints its errors to stderr unless the thread has a handler. A handler cannot be removed,
/// so this is only for the engine's own threads.
#[cfg(target_os = "linux")]
pub(super) fn with_messages_logged<R>(work: impl FnOnce() -> R) -> R {
    let messages = alsa::Output::local_error_handler();
    let result = work();
    if let Ok(messages) = messages {
        for line in messages.borrow().to_string().lines() {
            log::debug!("ALSA: {line}");
        }
    }
    result
}

#[cfg(not(target_os = "linux"))]
pub(super) fn with_messages_logged<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Gives this thread a handler. What ALSA says on a stream's thread also arrives as an error.
fn silence_messages() {
    with_messages_logged(|| {});
}
