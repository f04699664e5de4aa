//! A long sound, kept as its encoded packets and decoded as it plays.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::default::get_codecs;

use super::samples::decode_packet;

/// An MP3 frame can keep its data in this many bytes of the frames before it.
const MP3_RESERVOIR: usize = 511;
/// The most of an MP3 frame that is not such data.
const MP3_OVERHEAD: usize = 38;

#[derive(Default)]
pub(crate) struct Encoded {
    pub(super) bytes: Vec<u8>,
    /// Where each packet ends in `bytes`, and in the frames that its part decodes to.
    pub(super) packets: Vec<(u32, u32)>,
    pub(super) parts: Vec<EncodedPart>,
}

/// Packets that one decoder reads.
pub(super) struct EncodedPart {
    pub codec: AudioCodecParameters,
    pub packets: Range<usize>,
    /// Which of the whole sound's frames it has.
    pub frames: Range<usize>,
    /// How many frames it decodes to before those.
    pub delay: usize,
}

/// Reads any frame of a sound. Reading in order decodes each packet once.
pub(crate) struct Stream {
    encoded: Arc<Encoded>,
    /// With the index of its part, and the packet that it expects next.
    decoder: Option<(Box<dyn AudioDecoder>, usize, usize)>,
    /// The latest packet's frames, and which of the sound's are among them, from `skipped` on.
    frames: Vec<Frame>,
    held: Range<usize>,
    skipped: usize,
    interleaved: Vec<f32>,
}

impl Encoded {
    pub fn len(&self) -> usize {
        self.parts.last().map_or(0, |part| part.frames.end)
    }

    fn packet(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.packets[before].0);
        &self.bytes[start as usize..self.packets[index].0 as usize]
    }

    /// Where decoding must start for `packet` to come out as it does in order.
    fn run_up(&self, part: &EncodedPart, packet: usize) -> usize {
        // A packet overlaps the one before it, and in MP3 the filters remember one more.
        let mut first = packet.saturating_sub(2).max(part.packets.start);
        let mut needed = if part.codec.codec == CODEC_ID_MP3 { MP3_RESERVOIR } else { 0 };
        while needed > 0 && first > part.packets.start {
            first -= 1;
            needed =
                needed.saturating_sub(self.packet(first).len().saturating_sub(MP3_OVERHEAD).max(8));
        }
        first
    }
}

impl Stream {
    pub fn new(encoded: Arc<Encoded>) -> Self {
        let (frames, interleaved) = Default::default();
        Self { encoded, decoder: None, frames, held: 0..0, skipped: 0, interleaved }
    }

    /// `index` must be within the sound.
    #[inline]
    pub fn frame(&mut self, index: usize) -> Frame {
        if !self.held.contains(&index) {
            self.load(index);
        }
        self.frames[index - self.held.start + self.skipped]
    }

    fn load(&mut self, index: usize) {
        let encoded = Arc::clone(&self.encoded);
        let part_index = encoded.parts.partition_point(|part| part.frames.end <= index);
        let part = &encoded.parts[part_index];
        let ends = &encoded.packets[part.packets.clone()];
        let wanted = index - part.frames.start + part.delay;
        let place = ends.partition_point(|&(_, end)| end as usize <= wanted);
        let (start, end) =
            (place.checked_sub(1).map_or(0, |it| ends[it].1) as usize, ends[place].1 as usize);
        // The whole file decoded as it loaded, but a decoder that starts in the middle might fail.
        let decode =
            AssertUnwindSafe(|| self.decode(&encoded, part_index, part.packets.start + place));
        if panic::catch_unwind(decode).is_err() {
            (self.decoder, self.frames) = (None, Vec::new());
        }
        self.frames.resize(end - start, Frame::ZERO);
        self.skipped = part.delay.saturating_sub(start);
        let in_sound = |frame: usize| {
            (part.frames.start + frame.saturating_sub(part.delay)).min(part.frames.end)
        };
        self.held = in_sound(start)..in_sound(end);
    }

    fn decode(&mut self, encoded: &Encoded, part_index: usize, packet: usize) {
        let part = &encoded.parts[part_index];
        self.frames.clear();
        if self.decoder.as_ref().is_none_or(|it| it.1 != part_index) {
            let decoder = get_codecs().make_audio_decoder(&part.codec, &Default::default());
            self.decoder = decoder.ok().map(|decoder| (decoder, part_index, part.packets.start));
        }
        let Some((decoder, _, next)) = &mut self.decoder else { return };
        let run_up = encoded.run_up(part, packet);
        if !(run_up..=packet).contains(next) {
            decoder.reset();
            *next = run_up;
        }
        for index in *next..=packet {
            self.frames.clear();
            _ = decode_packet(
                &mut **decoder,
                encoded.packet(index),
                &mut self.interleaved,
                &mut self.frames,
            );
        }
        *next = packet + 1;
    }
}
