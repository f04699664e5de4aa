//! Decodes sound files. symphonia has the codecs. Its readers skip damage silently and trust stated
//! lengths, so each format has a file here that decides which bytes and samples are the sound.

mod flac;
mod mp3;
mod ogg;
mod samples;
mod signature;
mod stream;
mod tags;
mod wav;

use std::io::Read;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, Track};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::get_probe;

use self::samples::{MAX_PARTS, Samples};
use self::signature::{Format, identify};
pub(super) use self::stream::{Encoded, Stream};
use super::MAX_SAMPLE_RATE;
use super::source::Source;
use crate::files::signature::Format as FileFormat;

/// The limit on a sound's length, in stereo samples: 23 minutes at 48 kHz.
pub(super) const MAX_FRAMES: usize = 1 << 26;
/// A longer sound is streamed. This is 4 MiB, or 11 seconds at 48 kHz.
pub(super) const MAX_KEPT_FRAMES: usize = 1 << 19;

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("it is not a WAV, Ogg Vorbis, MP3 or FLAC file")]
    Unknown,
    #[error("{}", .0.refusal("a sound"))]
    NotSound(FileFormat),
    #[error("it is {0}, which is not supported: convert it to Ogg Vorbis or PCM WAV")]
    Unsupported(&'static str),
    #[error("it is {format}, which needs sprightly's `{feature}` feature")]
    FeatureOff { format: &'static str, feature: &'static str },
    #[error("it is cut short")]
    CutShort,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it holds no sound")]
    Empty,
    #[error("it has {0} channels, and must be mono or stereo")]
    Channels(usize),
    #[error("its sample rate is {0} Hz, and must be from 1 to {MAX_SAMPLE_RATE}")]
    Rate(u32),
    #[error("it joins sounds at {0} Hz and {1} Hz, and must have one sample rate")]
    MixedRates(u32, u32),
    #[error("it joins more than {MAX_PARTS} sounds")]
    TooManyParts,
    #[error("it passes the limit of {0} samples a channel")]
    TooLong(usize),
}

impl From<Error> for DecodeError {
    fn from(cause: Error) -> Self {
        match cause {
            // The bytes are in memory, so reading fails only at their end.
            Error::IoError(_) => Self::CutShort,
            cause => Self::Damaged(cause.to_string()),
        }
    }
}

/// Returns the sample rate and the samples. Even a long sound is all decoded once, so that damage
/// is an error now, and not a silence later.
pub(super) fn decode(
    bytes: &[u8],
    max_frames: usize,
    max_kept_frames: usize,
) -> Result<(u32, Source), DecodeError> {
    let bytes = tags::skip_id3v2(bytes)?;
    let mut samples = Samples::new(max_frames, max_kept_frames);
    match identify(bytes)? {
        Format::Wav => wav::decode(bytes, &mut samples)?,
        Format::Ogg => ogg::decode(bytes, &mut samples)?,
        Format::Mp3 => mp3::decode(bytes, &mut samples)?,
        Format::Flac => flac::decode(bytes, &mut samples)?,
    }
    samples.finish()
}

/// symphonia's reader for a file with one track.
struct Reader<'a> {
    packets: Box<dyn FormatReader + 'a>,
    track: Track,
    codec: AudioCodecParameters,
}

impl<'a> Reader<'a> {
    fn open(bytes: impl Read + Send + Sync + 'a) -> Result<Self, DecodeError> {
        // Given a source that can seek, symphonia guesses an MP3's length from its first frames.
        let source = Box::new(ReadOnlySource::new(bytes));
        let stream = MediaSourceStream::new(source, Default::default());
        let hint = Default::default();
        let packets = get_probe().probe(&hint, stream, Default::default(), Default::default())?;
        let track = packets.tracks().first().ok_or(DecodeError::Empty)?.clone();
        let Some(CodecParameters::Audio(codec)) = track.codec_params.clone() else {
            return Err(DecodeError::Empty);
        };
        Ok(Self { packets, track, codec })
    }
}

/// The `N` bytes at `offset`, if the file is that long.
fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn has_at(bytes: &[u8], offset: usize, text: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_counts_the_samples_that_are_decoded() {
        let ogg = include_bytes!("../../../tests/engine/left-tone.ogg");
        assert_eq!(decode(ogg, 5000, 0).unwrap().1.len(), 4000);
        assert!(matches!(decode(ogg, 3999, 0), Err(DecodeError::TooLong(3999))));
        assert!(matches!(decode(&ogg.repeat(2), 5000, 0), Err(DecodeError::TooLong(5000))));
    }

    #[test]
    #[cfg(all(feature = "flac", feature = "mp3"))]
    fn a_stream_has_the_decoded_samples_wherever_it_is_read_from() {
        let files: [&[u8]; 3] = [
            include_bytes!("../../../tests/engine/sounds/sweep.ogg"),
            include_bytes!("../../../tests/engine/sounds/sweep.mp3"),
            include_bytes!("../../../tests/engine/sounds/sweep.flac"),
        ];
        let joined = [files[0].repeat(3), files[1].repeat(3)];
        for (number, bytes) in files.into_iter().chain(joined.iter().map(Vec::as_slice)).enumerate()
        {
            let sources = [usize::MAX, 0].map(|kept| decode(bytes, MAX_FRAMES, kept).unwrap().1);
            let [Source::Decoded(frames), Source::Encoded(encoded)] = sources else { panic!() };
            assert_eq!(encoded.len(), frames.len());
            let (mut stream, mut random) = (Stream::new(encoded), fastrand::Rng::with_seed(1));
            let jumps: Vec<_> = (0..300).map(|_| random.usize(..frames.len())).collect();
            for index in (0..frames.len()).chain(jumps) {
                assert_eq!(stream.frame(index), frames[index], "file {number}, frame {index}");
            }
        }
    }
}
