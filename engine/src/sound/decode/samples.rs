//! Collects decoded samples, within limits: a tiny file can decode to hours.

use kira::Frame;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::packet::Packet;
use symphonia::default::get_codecs;

use super::DecodeError;
use crate::sound::{MAX_SAMPLE_RATE, sanitized};

/// The limit on files joined end to end. Each needs a new decoder, however short it is.
pub(super) const MAX_PARTS: usize = 1024;

pub(super) struct Samples {
    max_frames: usize,
    /// 0 until the first part starts.
    rate: u32,
    parts: usize,
    frames: Vec<Frame>,
}

/// One encoded stream, which adds to the end of [`Samples`].
pub(super) struct Part<'a> {
    samples: &'a mut Samples,
    start: usize,
    decoder: Box<dyn AudioDecoder>,
    interleaved: Vec<f32>,
}

impl Samples {
    pub fn new(max_frames: usize) -> Self {
        Self { max_frames, rate: 0, parts: 0, frames: Vec::new() }
    }

    /// Fails if `count` more frames would pass the limit.
    pub fn check_room(&self, count: u64) -> Result<(), DecodeError> {
        if count > (self.max_frames - self.frames.len()) as u64 {
            return Err(DecodeError::TooLong(self.max_frames));
        }
        Ok(())
    }

    pub fn start_part(&mut self, codec: &AudioCodecParameters) -> Result<Part<'_>, DecodeError> {
        let rate = codec.sample_rate.unwrap_or(0);
        check_rate(rate)?;
        if self.parts > 0 && rate != self.rate {
            return Err(DecodeError::MixedRates(self.rate, rate));
        }
        if self.parts == MAX_PARTS {
            return Err(DecodeError::TooManyParts);
        }
        self.rate = rate;
        self.parts += 1;
        let decoder = get_codecs().make_audio_decoder(codec, &Default::default())?;
        Ok(Part { start: self.frames.len(), samples: self, decoder, interleaved: Vec::new() })
    }

    pub fn finish(self) -> Result<(u32, Vec<Frame>), DecodeError> {
        if self.frames.is_empty() { Err(DecodeError::Empty) } else { Ok((self.rate, self.frames)) }
    }
}

impl Part<'_> {
    /// The number of frames so far.
    pub fn len(&self) -> usize {
        self.samples.frames.len() - self.start
    }

    /// Adds all of a packet's frames. It takes only the bytes, so symphonia trims nothing.
    pub fn decode(&mut self, packet: impl Into<Box<[u8]>>) -> Result<(), DecodeError> {
        let packet = Packet::new(0, Default::default(), Default::default(), packet);
        let decoded = self
            .decoder
            .decode(&packet)
            .map_err(|cause| DecodeError::Damaged(cause.to_string()))?;
        let channels = decoded.num_planes();
        check_channels(channels)?;
        self.samples.check_room(decoded.frames() as u64)?;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        let frame = |both: &[f32]| Frame::new(sanitized(both[0]), sanitized(both[channels - 1]));
        self.samples.frames.extend(self.interleaved.chunks_exact(channels).map(frame));
        Ok(())
    }

    /// Removes the frames that the encoder added before and after the sound.
    pub fn trim(self, delay: usize, padding: usize) {
        let end = self.len().saturating_sub(padding);
        self.samples.frames.truncate(self.start + end);
        self.samples.frames.drain(self.start..self.start + delay.min(end));
    }
}

pub(super) fn check_rate(rate: u32) -> Result<(), DecodeError> {
    if (1..=MAX_SAMPLE_RATE).contains(&rate) { Ok(()) } else { Err(DecodeError::Rate(rate)) }
}

pub(super) fn check_channels(count: usize) -> Result<(), DecodeError> {
    if (1..=2).contains(&count) { Ok(()) } else { Err(DecodeError::Channels(count)) }
}
