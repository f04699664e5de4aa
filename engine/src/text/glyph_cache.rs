//! Keeps the glyphs that are drawn as sprites in the atlas, for as long as they are in use.

use foldhash::HashMap;
use glam::{IVec2, UVec2};
use glyphon::CacheKey;

use super::bitmap::Bitmap;
use super::cache::ShapedId;
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::math::Color;

/// Past this, all that went unused in a frame is freed.
const MAX_UNUSED_BYTES: usize = 8 << 20;
/// Past this, text is left out. It is sixteen 4K screens.
const MAX_BYTES: usize = 512 << 20;
/// What has gone unused for this many frames is freed, within as many again.
pub(super) const IDLE_FRAMES: u64 = 600;
/// Charged for each entry on top of its pixels.
const ENTRY_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BitmapKey {
    Glyph {
        glyph: CacheKey,
        /// For a silhouette, how far it is widened, in quarters of the bitmap's pixels.
        radius: Option<u32>,
        /// For a pixel font, the size that the bitmap is then scaled to.
        size: Option<UVec2>,
        is_padded: bool,
    },
    /// One tile of a text whose shadow, outline and letters are merged.
    Tile(TileKey),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileKey {
    pub shaped: ShapedId,
    /// The bits of the scale, of the sub-pixel offset and of the outline's width.
    pub numbers: [u32; 3],
    pub colors: [Option<Color>; 3],
    pub shadow_offset_px: IVec2,
    pub hidden_from: usize,
    /// A hash of what the game does to each glyph.
    pub changes: u64,
    pub corners_px: [IVec2; 2],
}

/// A [`Bitmap`] in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub image: Image,
    pub corner: IVec2,
}

struct Entry {
    /// `None` for a blank bitmap.
    stored: Option<Stored>,
    bytes: usize,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct GlyphCache {
    entries: HashMap<BitmapKey, Entry>,
    frame: u64,
    bytes: usize,
    bytes_in_use: usize,
    /// Set when a bitmap could not be stored, for the caller to report and clear.
    pub is_full: bool,
}

impl GlyphCache {
    /// Finds a bitmap, or else stores the one that `make` returns. `None` if it is blank or does
    /// not fit. The image is valid until the next [`sweep`](Self::sweep).
    pub fn get(
        &mut self,
        atlas: &mut Atlas,
        key: BitmapKey,
        make: impl FnOnce(&mut Self, &mut Atlas) -> Option<Bitmap>,
    ) -> Option<Stored> {
        if let Some(entry) = self.entries.get_mut(&key) {
            if entry.last_used != self.frame {
                entry.last_used = self.frame;
                self.bytes_in_use += entry.bytes;
            }
            return entry.stored;
        }
        if self.bytes > MAX_BYTES {
            self.is_full = true;
            return None;
        }
        let mut entry = Entry { stored: None, bytes: ENTRY_BYTES, last_used: self.frame };
        if let Some(Bitmap { corner, size, texels }) = make(self, atlas) {
            entry.bytes += size_of_val(texels.as_slice());
            // A tile that was made while a glyph did not fit lacks that glyph, so is not kept.
            let image = if self.is_full { None } else { atlas.add_private(size, texels).ok() };
            self.is_full = image.is_none();
            entry.stored = Some(Stored { image: image?, corner });
        }
        self.bytes += entry.bytes;
        self.bytes_in_use += entry.bytes;
        self.entries.entry(key).or_insert(entry).stored
    }

    /// Ends a frame.
    pub fn sweep(&mut self, atlas: &mut Atlas) {
        if self.bytes - self.bytes_in_use > MAX_UNUSED_BYTES {
            self.free_unused_since(atlas, self.frame);
        } else if self.frame.is_multiple_of(IDLE_FRAMES) {
            self.free_unused_since(atlas, self.frame.saturating_sub(IDLE_FRAMES));
            self.entries.shrink_to(2 * self.entries.len());
        }
        self.frame += 1;
        self.bytes_in_use = 0;
    }

    fn free_unused_since(&mut self, atlas: &mut Atlas, frame: u64) {
        for (_, entry) in self.entries.extract_if(|_, entry| entry.last_used < frame) {
            self.bytes -= entry.bytes;
            if let Some(stored) = entry.stored {
                atlas.free_private(stored.image);
            }
        }
    }
}
