//! Ogg. A file is a chain of links, which play one after another. A link has one or more streams,
//! such as video and sound, whose pages are interleaved.

mod link;
mod pages;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_VORBIS};

use self::link::Link;
use super::samples::{Samples, check_channels};
use super::{DecodeError, bytes_at, flac};

/// The longest block of Vorbis, in samples. An encoder pads the end by less than this.
const MAX_PADDING: i64 = 8192;

pub(super) fn decode(bytes: &[u8], samples: &mut Samples) -> Result<(), DecodeError> {
    let mut offset = 0;
    while let Some(mut link) = Link::open(bytes, offset)? {
        decode_link(&mut link, samples)?;
        offset = link.offset();
    }
    Ok(())
}

fn decode_link(link: &mut Link, samples: &mut Samples) -> Result<(), DecodeError> {
    let codec = Codec::read(link)?;
    let mut part = samples.start_part(&codec.parameters)?;
    // For each page, how many more samples have been decoded than its position says.
    let mut excesses = Vec::new();
    while let Some(packet) = link.next_packet()? {
        if codec.is_sound(&packet.bytes) {
            part.decode(packet.bytes)?;
        }
        if let Some(position) = packet.position
            && part.len() > 0
        {
            excesses.push((part.len() as i64).saturating_sub(position));
        }
    }
    let last = excesses.pop().unwrap_or(0);
    let delay = codec.delay(&mut excesses);
    let padding = last.saturating_sub(delay);
    let is_padded = (1..MAX_PADDING).contains(&padding);
    // Some encoders do not mark the last page. It is still the only one with padding.
    let is_whole = link.has_ended() || (is_padded && padding != codec.position_error);
    if !is_whole {
        return Err(DecodeError::CutShort);
    }
    // A delay longer than the sound comes from false positions.
    let delay = usize::try_from(delay).ok().filter(|delay| *delay < part.len());
    part.trim(delay.unwrap_or(0), if is_padded { padding as usize } else { 0 });
    Ok(())
}

struct Codec {
    parameters: AudioCodecParameters,
    /// How far ffmpeg misplaces a page that ends between a long block and a short one, in samples.
    position_error: i64,
}

impl Codec {
    /// Reads the packets that a decoder needs.
    fn read(link: &mut Link) -> Result<Self, DecodeError> {
        let mut next =
            || Ok::<_, DecodeError>(link.next_packet()?.ok_or(DecodeError::CutShort)?.bytes);
        let short_header = || DecodeError::Damaged("its first Ogg packet is too short".into());
        let first = next()?;
        let mut parameters = AudioCodecParameters::new();
        if first.starts_with(link::FLAC) {
            flac::check_feature()?;
            let info: [u8; 34] = bytes_at(&first, 17).ok_or_else(short_header)?;
            let rate = u32::from_be_bytes([0, info[10], info[11], info[12]]) >> 4;
            parameters.for_codec(CODEC_ID_FLAC).with_sample_rate(rate).with_extra_data(info.into());
            return Ok(Self { parameters, position_error: 0 });
        }
        let header: [u8; 30] = bytes_at(&first, 0).ok_or_else(short_header)?;
        check_channels(header[11].into())?;
        let rate = u32::from_le_bytes([header[12], header[13], header[14], header[15]]);
        let [short_block, long_block] = [header[28] & 15, header[28] >> 4].map(|log| 1_i64 << log);
        let _comments = next()?;
        let headers = [header.as_slice(), &next()?].concat();
        parameters
            .for_codec(CODEC_ID_VORBIS)
            .with_sample_rate(rate)
            .with_extra_data(headers.into());
        Ok(Self { parameters, position_error: (long_block - short_block) / 4 })
    }

    /// Whether a packet holds samples, and not tags.
    fn is_sound(&self, packet: &[u8]) -> bool {
        match packet.first() {
            Some(kind) if self.parameters.codec == CODEC_ID_FLAC => *kind == 0xff,
            Some(kind) => kind & 1 == 0,
            None => false,
        }
    }

    /// How many samples come before position 0, from the excess of each page but the last. It is
    /// positive in a file that was cut without being encoded again, and negative in one that starts
    /// late. Single pages can be wrong, so this takes the median.
    fn delay(&self, excesses: &mut [i64]) -> i64 {
        excesses.sort_unstable();
        match excesses.get(excesses.len() / 2) {
            Some(&median) if median.saturating_abs() != self.position_error => median,
            _ => 0,
        }
    }
}
