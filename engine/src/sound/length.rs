//! How long a sound file says that it is. The decoder has no limit, and silence packs very well.

/// In pairs of samples: 512 MiB, or 23 minutes at 48 kHz.
const MAX_FRAMES: u64 = 1 << 26;

pub(super) fn check(bytes: &[u8]) -> Result<(), String> {
    let frames = if bytes.starts_with(b"RIFF") { wav_frames(bytes) } else { ogg_frames(bytes) };
    if frames.is_some_and(|frames| frames > MAX_FRAMES) {
        return Err(format!("it passes the limit of {MAX_FRAMES} samples a channel"));
    }
    Ok(())
}

fn wav_frames(bytes: &[u8]) -> Option<u64> {
    let format = bytes.array_windows().position(|name| name == b"fmt ")?;
    let frame_bytes = u16::from_le_bytes(*bytes.get(format + 20..)?.first_chunk()?);
    (bytes.len() as u64).checked_div(frame_bytes.into())
}

/// Each page counts the samples up to its end, and is shorter than 64 KiB.
fn ogg_frames(bytes: &[u8]) -> Option<u64> {
    let tail = &bytes[bytes.len().saturating_sub(1 << 17)..];
    let page = tail.array_windows().rposition(|start| start == b"OggS\0")?;
    i64::from_le_bytes(*tail.get(page + 6..)?.first_chunk()?).try_into().ok()
}
