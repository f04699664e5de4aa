//! Joins the pages of one link's sound into packets.

use std::collections::HashSet;

use super::pages::{Page, next_page};
use crate::sound::decode::DecodeError;

/// How each codec's first packet starts.
const VORBIS: &[u8] = b"\x01vorbis";
pub(super) const FLAC: &[u8] = b"\x7fFLAC";
const UNSUPPORTED: [(&[u8], &str); 3] =
    [(b"OpusHead", "Opus"), (b"Speex", "Speex"), (b"\x80theora", "Theora video")];

pub(super) struct Link<'a> {
    bytes: &'a [u8],
    /// Where the next page is looked for.
    offset: usize,
    serials: HashSet<u32>,
    /// The sound's current page, and how many of its segments and bytes have been read.
    page: Page<'a>,
    segments_read: usize,
    bytes_read: usize,
}

pub(super) struct Packet {
    pub bytes: Vec<u8>,
    /// The page's position, if this is the last packet that ends on it.
    pub position: Option<i64>,
}

impl<'a> Link<'a> {
    /// The link at or after `offset`, if there is one. Its first Vorbis or FLAC stream is read.
    pub fn open(bytes: &'a [u8], mut offset: usize) -> Result<Option<Self>, DecodeError> {
        let (mut serials, mut sound, mut other) = (HashSet::new(), None, None);
        // The first pages of all its streams come before any other.
        while let Some(page) = next_page(bytes, offset)? {
            if !page.is_first {
                if serials.is_empty() {
                    return Err(missing_page(&page));
                }
                break;
            }
            offset = page.end();
            serials.insert(page.serial);
            if let Some((_, name)) = UNSUPPORTED.iter().find(|it| page.body.starts_with(it.0)) {
                other = Some(*name);
            }
            if sound.is_none() && (page.body.starts_with(VORBIS) || page.body.starts_with(FLAC)) {
                sound = Some(page);
            }
        }
        if serials.is_empty() {
            return Ok(None);
        }
        let Some(page) = sound else {
            return Err(DecodeError::Unsupported(other.unwrap_or("Ogg with an unknown codec")));
        };
        Ok(Some(Self { bytes, offset, serials, page, segments_read: 0, bytes_read: 0 }))
    }

    /// Where the next link starts, once every packet has been read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the current page is marked as the last.
    pub fn has_ended(&self) -> bool {
        self.page.is_last
    }

    pub fn next_packet(&mut self) -> Result<Option<Packet>, DecodeError> {
        let mut bytes = Vec::new();
        loop {
            while let Some(&len) = self.page.segments.get(self.segments_read) {
                bytes.extend(&self.page.body[self.bytes_read..][..usize::from(len)]);
                self.segments_read += 1;
                self.bytes_read += usize::from(len);
                if len < 255 {
                    let is_last =
                        self.page.segments[self.segments_read..].iter().all(|it| *it == 255);
                    // A position of -1 means none.
                    let position = Some(self.page.position).filter(|it| is_last && *it != -1);
                    return Ok(Some(Packet { bytes, position }));
                }
            }
            if !self.turn_page()? {
                return Ok(None);
            }
        }
    }

    /// Moves to the sound's next page. Returns false at the end of the link.
    fn turn_page(&mut self) -> Result<bool, DecodeError> {
        while let Some(page) = next_page(self.bytes, self.offset)? {
            if page.is_first {
                break;
            }
            self.offset = page.end();
            if page.serial == self.page.serial {
                if page.sequence != self.page.sequence.wrapping_add(1) {
                    return Err(missing_page(&page));
                }
                (self.page, self.segments_read, self.bytes_read) = (page, 0, 0);
                return Ok(true);
            }
            if !self.serials.contains(&page.serial) {
                return Err(missing_page(&page));
            }
        }
        Ok(false)
    }
}

fn missing_page(next: &Page) -> DecodeError {
    DecodeError::Damaged(format!("an Ogg page is missing before byte {}", next.offset))
}
