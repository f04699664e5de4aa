//! Decodes WAV and Ogg Vorbis. kira's own loader has no limit, and a tiny file can decode to hours.

use std::io::{Cursor, ErrorKind};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::{MAX_SAMPLE_RATE, sanitized};

/// The limit on a sound's length, in stereo samples: 512 MiB, or 23 minutes at 48 kHz.
pub(super) const MAX_FRAMES: usize = 1 << 26;

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("not a whole WAV or Ogg Vorbis file: {0}")]
    Damaged(#[from] Error),
    #[error("it holds no sound")]
    Empty,
    #[error("it has {0} channels, and must be mono or stereo")]
    Channels(usize),
    #[error("its sample rate is {0} Hz, and must be from 1 to {MAX_SAMPLE_RATE}")]
    Rate(u32),
    #[error("it passes the limit of {0} samples a channel")]
    TooLong(usize),
}

/// Returns the sample rate and the samples.
pub(super) fn decode(bytes: &[u8], max_frames: usize) -> Result<(u32, Vec<Frame>), DecodeError> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader =
        get_probe().probe(&Default::default(), stream, Default::default(), Default::default())?;
    let track = reader.default_track(TrackType::Audio).ok_or(DecodeError::Empty)?;
    let Some(CodecParameters::Audio(format)) = &track.codec_params else {
        return Err(DecodeError::Empty);
    };
    let rate = format.sample_rate.unwrap_or(0);
    if !(1..=MAX_SAMPLE_RATE).contains(&rate) {
        return Err(DecodeError::Rate(rate));
    }
    if track.num_frames.is_some_and(|stated| stated > max_frames as u64) {
        return Err(DecodeError::TooLong(max_frames));
    }
    // A WAV that was written to a pipe states no length, and ends where its bytes do.
    let is_open_ended = bytes.starts_with(b"RIFF") && track.num_frames.is_none();
    let end_or_error = |cause| match cause {
        Error::IoError(it) if is_open_ended && it.kind() == ErrorKind::UnexpectedEof => Ok(None),
        cause => Err(cause),
    };
    let mut decoder = get_codecs().make_audio_decoder(format, &Default::default())?;
    let (track, mut frames, mut samples) = (track.id, Vec::new(), Vec::<f32>::new());
    while let Some(packet) = reader.next_packet().or_else(end_or_error)? {
        if packet.track_id != track {
            continue;
        }
        let decoded = decoder.decode(&packet)?;
        let channels = decoded.num_planes();
        if !(1..=2).contains(&channels) {
            return Err(DecodeError::Channels(channels));
        }
        // The stated length may be missing or false.
        if frames.len() + decoded.frames() > max_frames {
            return Err(DecodeError::TooLong(max_frames));
        }
        decoded.copy_to_vec_interleaved(&mut samples);
        let frame = |both: &[f32]| Frame::new(sanitized(both[0]), sanitized(both[channels - 1]));
        frames.extend(samples.chunks_exact(channels).map(frame));
    }
    if frames.is_empty() { Err(DecodeError::Empty) } else { Ok((rate, frames)) }
}

#[cfg(test)]
mod tests {
    use symphonia::core::checksum::Crc32;
    use symphonia::core::io::Monitor;

    use super::*;

    /// Adds an empty last page, which says that the sound is one sample long.
    fn understated(ogg: &[u8]) -> Vec<u8> {
        let mut page = [&b"OggS\0\x04"[..], &1_u64.to_le_bytes(), &ogg[14..18], &[0; 9]].concat();
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
        [ogg, &page].concat()
    }

    #[test]
    fn the_limit_counts_the_samples_that_are_decoded() {
        let ogg = include_bytes!("../../tests/engine/left-tone.ogg");
        assert_eq!(decode(ogg, 4000).unwrap().1.len(), 4000);
        assert!(matches!(decode(ogg, 3999), Err(DecodeError::TooLong(3999))));
        assert!(matches!(decode(&understated(ogg), 2000), Err(DecodeError::TooLong(2000))));
    }
}
