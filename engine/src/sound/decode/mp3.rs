//! MP3: a row of frames, each with a header of four bytes. An optional first frame, marked "Xing"
//! or "Info", holds no sound. It counts the frames, and gives the silence that the encoder added.
//!
//! Files can be joined end to end, so each row is decoded and trimmed on its own.

use super::samples::Samples;
use super::{DecodeError, Reader, bytes_at, has_at, tags};

pub(super) fn decode(bytes: &[u8], samples: &mut Samples) -> Result<(), DecodeError> {
    if !cfg!(feature = "mp3") {
        return Err(DecodeError::FeatureOff { format: "MP3", feature: "mp3" });
    }
    let mut rest = tags::without_end_tags(bytes);
    let mut is_first = true;
    while let Some(start) = find_frames(rest) {
        let skipped = &rest[..start];
        // The first row may follow anything but a frame, and a later one only tags or padding.
        let is_damage = if is_first {
            Header::read(skipped).is_some()
        } else {
            !tags::is_end_tag(skipped) && skipped.iter().any(|byte| *byte != 0)
        };
        if is_damage {
            return Err(DecodeError::Damaged("an MP3 frame is broken".into()));
        }
        let (row, after) = rest[start..].split_at(row_len(&rest[start..]));
        decode_row(row, samples)?;
        is_first = false;
        rest = tags::skip_id3v2(tags::skip_id3v1(after))?;
    }
    Ok(())
}

fn decode_row(row: &[u8], samples: &mut Samples) -> Result<(), DecodeError> {
    let mut reader = Reader::open(row)?;
    let mut part = samples.start_part(&reader.codec)?;
    let mut samples_per_frame = 0;
    while let Some(packet) = reader.packets.next_packet()? {
        let before = part.len();
        part.decode(packet.data)?;
        samples_per_frame = part.len() - before;
    }
    let track = &reader.track;
    let [delay, padding] = [track.delay, track.padding].map(|count| count.unwrap_or(0) as usize);
    let stated = track.num_frames.map_or(0, |count| count + (delay + padding) as u64);
    let decoded = part.len() as u64;
    // Some encoders count the Xing frame too.
    if decoded + (samples_per_frame as u64) < stated {
        return Err(DecodeError::Damaged("it has fewer MP3 frames than it states".into()));
    }
    part.trim(delay, if decoded == stated { padding } else { 0 });
    Ok(())
}

/// The offset of the first row of frames.
pub(super) fn find_frames(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| starts_with_frames(&bytes[at..]))
}

/// Four bytes can look like a header by chance, so this wants three frames, or fewer that end the
/// file.
pub(super) fn starts_with_frames(bytes: &[u8]) -> bool {
    let Some(first) = Header::read(bytes) else { return false };
    let mut at = first.frame_len;
    for _ in 1..3 {
        match bytes.get(at..).and_then(Header::read) {
            Some(next) if next.rate == first.rate => at += next.frame_len,
            _ => return at == bytes.len(),
        }
    }
    true
}

/// The length of the whole frames that continue the first one's stream.
fn row_len(bytes: &[u8]) -> usize {
    let Some(first) = Header::read(bytes) else { return 0 };
    let mut end = 0;
    while let Some(header) = Header::read(&bytes[end..])
        && (header.rate, header.is_mono) == (first.rate, first.is_mono)
        && (end == 0 || !header.is_xing)
        && end + header.frame_len <= bytes.len()
    {
        end += header.frame_len;
    }
    end
}

struct Header {
    rate: usize,
    is_mono: bool,
    is_xing: bool,
    /// In bytes, with the header.
    frame_len: usize,
}

impl Header {
    fn read(bytes: &[u8]) -> Option<Self> {
        const MPEG_1_KBPS: [usize; 14] =
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const MPEG_2_KBPS: [usize; 14] =
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

        let [0xff, version, rates, mode] = bytes_at(bytes, 0)? else { return None };
        // The last bit says whether there is a checksum. The others are the end of the sync word,
        // the version (1, 2 or 2.5) and the layer (3).
        let (is_mpeg_1, divisor) = match version | 1 {
            0xfb => (true, 1),
            0xf3 => (false, 2),
            0xe3 => (false, 4),
            _ => return None,
        };
        let (bit_rates, samples) = if is_mpeg_1 { (MPEG_1_KBPS, 1152) } else { (MPEG_2_KBPS, 576) };
        let kbps = bit_rates.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let frame_len = samples / 8 * kbps * 1000 / rate + usize::from(rates >> 1 & 1);
        let is_mono = mode >> 6 == 3;
        let side_info_len = match (is_mpeg_1, is_mono) {
            (true, false) => 32,
            (true, true) | (false, false) => 17,
            (false, true) => 9,
        };
        let is_xing = [b"Xing", b"Info"].iter().any(|name| has_at(bytes, 4 + side_info_len, *name));
        Some(Self { rate, is_mono, is_xing, frame_len })
    }
}
