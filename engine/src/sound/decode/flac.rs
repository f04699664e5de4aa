//! FLAC. symphonia skips a frame whose checksum is wrong, so this checks that none is missing.

use super::samples::Samples;
use super::{DecodeError, Reader, tags};

pub(super) fn check_feature() -> Result<(), DecodeError> {
    if cfg!(feature = "flac") {
        Ok(())
    } else {
        Err(DecodeError::FeatureOff { format: "FLAC", feature: "flac" })
    }
}

pub(super) fn decode(bytes: &[u8], samples: &mut Samples) -> Result<(), DecodeError> {
    check_feature()?;
    let mut reader = Reader::open(tags::without_end_tags(bytes))?;
    // A file that was written to a pipe states no length.
    let stated = reader.track.num_frames.unwrap_or(0);
    samples.check_room(stated)?;
    let mut part = samples.start_part(&reader.codec)?;
    while let Some(packet) = reader.packets.next_packet()? {
        if packet.pts.get() != part.len() as i64 {
            let cause = format!("the FLAC frame at sample {} is broken or missing", part.len());
            return Err(DecodeError::Damaged(cause));
        }
        part.decode(packet.data)?;
    }
    if (part.len() as u64) < stated { Err(DecodeError::CutShort) } else { Ok(()) }
}
