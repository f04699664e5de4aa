//! WAV. A program that writes to a pipe cannot go back to fill in the lengths, so this finds the
//! samples itself, and gives them to symphonia under a true header.

use std::io::Read;

use super::samples::{Samples, check_channels, check_rate};
use super::{DecodeError, Reader, bytes_at, has_at};

/// A missing length is written as a huge one: 0x7FFFF000 rounded down to whole frames by sox,
/// 0xFFFFFFFF by ffmpeg, and a fraction of that by a converter further down the pipe. No file that
/// loads is this long.
const MIN_PLACEHOLDER: usize = 256 << 20;
const CHUNK_HEADER_LEN: usize = 8;

pub(super) fn decode(bytes: &[u8], samples: &mut Samples) -> Result<(), DecodeError> {
    let (format, _) = find_chunk(bytes, b"fmt ")?;
    let format = Format::read(&bytes[format..])?;
    let data = find_data(bytes, format.frame_len)?;
    samples.check_room((data.len() / format.frame_len) as u64)?;
    let header = format.header(data.len() as u32);
    let mut reader = Reader::open(header.as_slice().chain(data))?;
    let mut part = samples.start_part(&reader.codec)?;
    while let Some(packet) = reader.packets.next_packet()? {
        part.decode(packet.data)?;
    }
    Ok(())
}

struct Format {
    /// The first 16 bytes of the `fmt ` chunk, with the codec in place of "extensible".
    fields: [u8; 16],
    /// In bytes.
    frame_len: usize,
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, DecodeError> {
        let mut fields: [u8; 16] = bytes_at(chunk, 0).ok_or(DecodeError::CutShort)?;
        if fields.starts_with(&[0xfe, 0xff]) {
            let codec: [u8; 2] = bytes_at(chunk, 24).ok_or(DecodeError::CutShort)?;
            fields[..2].copy_from_slice(&codec);
        }
        let field = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        let (codec, channels, bits) = (field(0), usize::from(field(2)), usize::from(field(14)));
        let unsupported = |name| Err(DecodeError::Unsupported(name));
        match (codec, bits) {
            // Integers, floats, and A-law or mu-law.
            (1, 8 | 16 | 24 | 32) | (3, 32 | 64) | (6 | 7, 8) => {}
            (1 | 3 | 6 | 7, _) => return unsupported("WAV with an unusual sample size"),
            (0x02 | 0x11 | 0x45 | 0x64, _) => return unsupported("ADPCM WAV"),
            (0x31, _) => return unsupported("GSM WAV"),
            (0x50 | 0x55, _) => return unsupported("MP2 or MP3 inside a WAV"),
            (0x160..=0x163, _) => return unsupported("WMA inside a WAV"),
            _ => return unsupported("compressed WAV"),
        }
        // symphonia panics on some values of these.
        check_channels(channels)?;
        check_rate(u32::from(field(4)) | u32::from(field(6)) << 16)?;
        Ok(Self { fields, frame_len: channels * bits / 8 })
    }

    fn header(&self, data_len: u32) -> Vec<u8> {
        let start = b"RIFF\xff\xff\xff\xffWAVEfmt \x12\0\0\0";
        [start.as_slice(), &self.fields, b"\0\0data", &data_len.to_le_bytes()].concat()
    }
}

/// Returns the offset of a chunk's body, and its stated length.
fn find_chunk(bytes: &[u8], name: &[u8; 4]) -> Result<(usize, usize), DecodeError> {
    let mut at: usize = 12;
    loop {
        let len = length_at(bytes, at.saturating_add(4)).ok_or(DecodeError::CutShort)?;
        let body = at + CHUNK_HEADER_LEN;
        if has_at(bytes, at, name) {
            return Ok((body, len));
        }
        at = body.saturating_add(len).saturating_add(len % 2);
    }
}

/// The bytes of the samples, in whole frames.
fn find_data(bytes: &[u8], frame_len: usize) -> Result<&[u8], DecodeError> {
    let (start, stated) = find_chunk(bytes, b"data")?;
    let rest = &bytes[start..];
    // Some programs write 0 for a missing length. In an empty sound, the file's length is true.
    let is_file_len_true = length_at(bytes, 4) == Some(bytes.len() - CHUNK_HEADER_LEN);
    let data = match rest.get(..stated) {
        Some([]) if !is_file_len_true => piped_data(rest, frame_len),
        Some(data) => data,
        None if stated >= MIN_PLACEHOLDER => piped_data(rest, frame_len),
        None => return Err(DecodeError::CutShort),
    };
    Ok(&data[..data.len() - data.len() % frame_len])
}

/// The rest of the file, less what would play as a click: closing tags, and a pad byte.
fn piped_data(mut rest: &[u8], frame_len: usize) -> &[u8] {
    const MAX_TAGS_LEN: usize = 1 << 16;
    let is_last_chunk = |&at: &usize| {
        has_at(rest, at, b"LIST")
            && length_at(rest, at + 4) == rest.len().checked_sub(at + CHUNK_HEADER_LEN)
    };
    if let Some(at) = (rest.len().saturating_sub(MAX_TAGS_LEN)..rest.len()).find(is_last_chunk) {
        rest = &rest[..at];
    }
    // A zero pads the data to an even length. As a sample of one byte it would be full scale.
    match rest {
        [data @ .., 0] if frame_len == 1 && rest.len().is_multiple_of(2) => data,
        _ => rest,
    }
}

fn length_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(bytes_at(bytes, offset)?) as usize)
}
