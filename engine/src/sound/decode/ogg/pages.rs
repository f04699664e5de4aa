//! Splits an Ogg file into its pages, and checks each.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::sound::decode::{DecodeError, bytes_at};

const HEADER_LEN: usize = 27;

pub(super) struct Page<'a> {
    /// Where it starts in the file.
    pub offset: usize,
    pub is_first: bool,
    pub is_last: bool,
    /// The granule position: the sample at which the last packet that ends on this page ends.
    pub position: i64,
    /// Which stream it belongs to.
    pub serial: u32,
    pub sequence: u32,
    /// The length of each piece of the body. One under 255 ends a packet.
    pub segments: &'a [u8],
    pub body: &'a [u8],
}

impl Page<'_> {
    pub fn end(&self) -> usize {
        self.offset + HEADER_LEN + self.segments.len() + self.body.len()
    }
}

/// The first page at or after `offset`. Other bytes, such as tags, are skipped: a page that is lost
/// among them shows as a gap in the sequence numbers.
pub(super) fn next_page(bytes: &[u8], offset: usize) -> Result<Option<Page<'_>>, DecodeError> {
    let Some(skipped) = bytes[offset..].windows(4).position(|it| it == b"OggS") else {
        return Ok(None);
    };
    let offset = offset + skipped;
    let page = read_page(bytes, offset).ok_or(DecodeError::CutShort)?;
    let whole = &bytes[offset..page.end()];
    let mut checksum = Crc32::new(0);
    for piece in [&whole[..22], &[0; 4], &whole[26..]] {
        checksum.process_buf_bytes(piece);
    }
    if checksum.crc().to_le_bytes() != whole[22..26] {
        let cause = format!("the Ogg page at byte {offset} has a wrong checksum");
        return Err(DecodeError::Damaged(cause));
    }
    Ok(Some(page))
}

fn read_page(bytes: &[u8], offset: usize) -> Option<Page<'_>> {
    let (header, rest) = bytes[offset..].split_first_chunk::<HEADER_LEN>()?;
    let (segments, rest) = rest.split_at_checked(usize::from(header[26]))?;
    Some(Page {
        offset,
        is_first: header[5] & 2 != 0,
        is_last: header[5] & 4 != 0,
        position: i64::from_le_bytes(bytes_at(header, 6)?),
        serial: u32::from_le_bytes(bytes_at(header, 14)?),
        sequence: u32::from_le_bytes(bytes_at(header, 18)?),
        segments,
        body: rest.get(..segments.iter().map(|len| usize::from(*len)).sum())?,
    })
}
