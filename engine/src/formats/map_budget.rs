//! The limits on a map, or on all the maps of a world. They also bound how far a small file can
//! expand by reusing templates, properties, tiles and images.

use foldhash::HashSet;
use glam::{IVec2, UVec2};

use crate::image::Image;
use crate::image::atlas::MAX_PIXELS;
use crate::tilemap::cell_grid::chunk_of;

const MAX_BYTES: usize = 256 << 20;
/// The limit on cells in all layers, empty ones included.
const MAX_CELLS: u64 = 1 << 26;
/// The limit on non-empty cells. Each takes about 36 bytes once it has been drawn.
const MAX_TILES: usize = 1 << 24;
/// The limit on one layer's non-empty cells.
const MAX_LAYER_TILES: usize = 1 << 23;
/// The limit on chunks, which take 1 KiB each even for a single tile.
const MAX_CHUNKS: usize = 1 << 19;
/// Tiles that no cell uses are cut too, so that a game can place them, up to this many.
const MAX_SPARE_TILES: usize = 1 << 18;
pub(super) const MAX_MAPS: usize = 1 << 14;

/// The charge for a tile or an animation frame: roughly its memory, atlas slot included.
pub(super) const TILE_BYTES: usize = 512;
/// The charge for a layer.
pub(super) const LAYER_BYTES: usize = 2048;

/// What has been used so far.
#[derive(Default)]
pub(super) struct Budget {
    bytes: usize,
    pixels: u64,
    cells: u64,
    tiles: usize,
    chunks: usize,
    spare_tiles: usize,
}

impl Budget {
    /// Charges for `bytes` of copying or rereading, and fails once the map is over its limit.
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            let max = MAX_BYTES >> 20;
            return Err(format!("what the map repeats passes the limit of {max} MiB"));
        }
        Ok(())
    }

    pub fn spend_on_image(&mut self, image: Image) -> Result<(), String> {
        self.pixels += u64::from(image.size().as_uvec2().element_product());
        if self.pixels > MAX_PIXELS {
            return Err(format!("the map's images pass the limit of {MAX_PIXELS} pixels"));
        }
        Ok(())
    }

    pub fn spend_on_cells(&mut self, size: UVec2) -> Result<(), String> {
        self.cells = self.cells.saturating_add(u64::from(size.x) * u64::from(size.y));
        if self.cells > MAX_CELLS {
            let (x, y) = size.into();
            return Err(format!("its {x}x{y} cells take the map past the limit of {MAX_CELLS}"));
        }
        Ok(())
    }

    /// `earlier` is how many tiles their layer has already.
    pub fn spend_on_tiles(&mut self, count: usize, earlier: usize) -> Result<(), String> {
        if earlier + count > MAX_LAYER_TILES {
            return Err(format!("it passes the limit of {MAX_LAYER_TILES} tiles in one layer"));
        }
        self.tiles += count;
        if self.tiles > MAX_TILES {
            return Err(format!("it takes the map past the limit of {MAX_TILES} tiles"));
        }
        Ok(())
    }

    /// Charges for the chunks that hold the cells of one layer.
    pub fn spend_on_chunks(&mut self, cells: impl Iterator<Item = IVec2>) -> Result<(), String> {
        let (mut seen, mut last) = (HashSet::default(), None);
        for chunk in cells.map(chunk_of) {
            if last.replace(chunk) != Some(chunk) && seen.insert(chunk) {
                self.chunks += 1;
                if self.chunks > MAX_CHUNKS {
                    return Err(format!("it takes the map past the limit of {MAX_CHUNKS} chunks"));
                }
            }
        }
        Ok(())
    }

    /// Whether there is room to cut all `count` tiles of a tileset.
    pub fn take_spare_tiles(&mut self, count: u64) -> bool {
        let has_room = count <= (MAX_SPARE_TILES - self.spare_tiles) as u64;
        if has_room {
            self.spare_tiles += count as usize;
        }
        has_room
    }
}
