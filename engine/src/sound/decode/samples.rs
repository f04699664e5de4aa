//! Collects decoded samples, within limits: a tiny file can decode to hours. Once a sound is long,
//! its samples are only counted, and its packets are kept instead.

use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::packet::Packet;
use symphonia::default::get_codecs;

use super::DecodeError;
use super::stream::{Encoded, EncodedPart};
use crate::sound::source::Source;
use crate::sound::{MAX_SAMPLE_RATE, sanitized};

/// The limit on files joined end to end. Each needs a new decoder, however short it is.
pub(super) const MAX_PARTS: usize = 1024;

pub(super) struct Samples {
    max_frames: usize,
    max_kept_frames: usize,
    /// 0 until the first part starts.
    rate: u32,
    /// `None` once there have been too many to keep.
    frames: Option<Vec<Frame>>,
    encoded: Encoded,
}

/// One encoded stream, which adds to the end of [`Samples`].
pub(super) struct Part<'a> {
    samples: &'a mut Samples,
    decoder: Box<dyn AudioDecoder>,
    interleaved: Vec<f32>,
    decoded: Vec<Frame>,
}

impl Samples {
    pub fn new(max_frames: usize, max_kept_frames: usize) -> Self {
        let (frames, encoded) = (Some(Vec::new()), Encoded::default());
        Self { max_frames, max_kept_frames, rate: 0, frames, encoded }
    }

    /// Fails if `count` more frames would pass the limit.
    pub fn check_room(&self, count: u64) -> Result<(), DecodeError> {
        if count > (self.max_frames - self.encoded.len()) as u64 {
            return Err(DecodeError::TooLong(self.max_frames));
        }
        Ok(())
    }

    pub fn start_part(&mut self, codec: &AudioCodecParameters) -> Result<Part<'_>, DecodeError> {
        let rate = codec.sample_rate.unwrap_or(0);
        check_rate(rate)?;
        if !self.encoded.parts.is_empty() && rate != self.rate {
            return Err(DecodeError::MixedRates(self.rate, rate));
        }
        if self.encoded.parts.len() == MAX_PARTS {
            return Err(DecodeError::TooManyParts);
        }
        self.rate = rate;
        let decoder = get_codecs().make_audio_decoder(codec, &Default::default())?;
        let [packets, frames] = [self.encoded.packets.len(), self.encoded.len()].map(|it| it..it);
        self.encoded.parts.push(EncodedPart { codec: codec.clone(), packets, frames, delay: 0 });
        Ok(Part { samples: self, decoder, interleaved: Vec::new(), decoded: Vec::new() })
    }

    pub fn finish(mut self) -> Result<(u32, Source), DecodeError> {
        if self.encoded.len() == 0 {
            return Err(DecodeError::Empty);
        }
        if let Some(frames) = self.frames {
            return Ok((self.rate, Source::Decoded(frames.into())));
        }
        self.encoded.bytes.shrink_to_fit();
        self.encoded.packets.shrink_to_fit();
        Ok((self.rate, Source::Encoded(Arc::new(self.encoded))))
    }
}

impl Part<'_> {
    /// The number of frames so far.
    pub fn len(&self) -> usize {
        self.samples.encoded.parts.last().map_or(0, |part| part.frames.len())
    }

    /// Adds all of a packet's frames.
    pub fn decode(&mut self, packet: impl AsRef<[u8]>) -> Result<(), DecodeError> {
        self.decoded.clear();
        decode_packet(
            &mut *self.decoder,
            packet.as_ref(),
            &mut self.interleaved,
            &mut self.decoded,
        )?;
        self.samples.check_room(self.decoded.len() as u64)?;
        let end = (self.len() + self.decoded.len()) as u32;
        let Samples { encoded, frames, max_kept_frames, .. } = &mut *self.samples;
        encoded.bytes.extend(packet.as_ref());
        let too_long = |_| DecodeError::Damaged("its packets pass 4 GiB".into());
        encoded.packets.push((encoded.bytes.len().try_into().map_err(too_long)?, end));
        if let Some(part) = encoded.parts.last_mut() {
            part.packets.end += 1;
            part.frames.end += self.decoded.len();
        }
        frames.take_if(|_| encoded.len() > *max_kept_frames);
        if let Some(frames) = frames {
            frames.extend(&self.decoded);
        }
        Ok(())
    }

    /// Removes the frames that the encoder added before and after the sound.
    pub fn trim(self, delay: usize, padding: usize) {
        let end = self.len().saturating_sub(padding);
        let Some(part) = self.samples.encoded.parts.last_mut() else { return };
        let start = part.frames.start;
        part.delay = delay.min(end);
        part.frames.end = start + end - part.delay;
        if let Some(frames) = &mut self.samples.frames {
            frames.truncate(start + end);
            frames.drain(start..start + part.delay);
        }
    }
}

/// Adds a packet's frames to `frames`. It takes only the bytes, so symphonia trims nothing.
pub(super) fn decode_packet(
    decoder: &mut dyn AudioDecoder,
    packet: &[u8],
    interleaved: &mut Vec<f32>,
    frames: &mut Vec<Frame>,
) -> Result<(), DecodeError> {
    let packet = Packet::new(0, Default::default(), Default::default(), packet);
    let decoded =
        decoder.decode(&packet).map_err(|cause| DecodeError::Damaged(cause.to_string()))?;
    let channels = decoded.num_planes();
    check_channels(channels)?;
    decoded.copy_to_vec_interleaved(interleaved);
    let frame = |both: &[f32]| Frame::new(sanitized(both[0]), sanitized(both[channels - 1]));
    frames.extend(interleaved.chunks_exact(channels).map(frame));
    Ok(())
}

pub(super) fn check_rate(rate: u32) -> Result<(), DecodeError> {
    if (1..=MAX_SAMPLE_RATE).contains(&rate) { Ok(()) } else { Err(DecodeError::Rate(rate)) }
}

pub(super) fn check_channels(count: usize) -> Result<(), DecodeError> {
    if (1..=2).contains(&count) { Ok(()) } else { Err(DecodeError::Channels(count)) }
}
