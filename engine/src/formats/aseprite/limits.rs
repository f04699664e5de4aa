//! Refuses a file that would take too much time or memory, before any pixels are unpacked.

use glam::{IVec2, UVec2};

use super::document::{Cel, Document, Frame};
use crate::formats::sheet_data::check_stored_pixels;
use crate::image::atlas::MAX_PIXELS;

/// Limits the work of flattening. File size does not: a linked cel of any size takes a few bytes.
const MAX_BLENDED_PIXELS: u64 = 1 << 30;
/// The minimum charge for a canvas or a cel, since even a tiny one must be allocated or unpacked.
const MIN_PIXELS: u64 = 1 << 10;
/// Limits what is in memory at once to 768 MiB, which is enough for one frame of 8192 by 8192.
const MAX_HELD_PIXELS: u64 = 3 << 26;

/// `frames` are those that will be flattened. Returns how many pixels that touches.
pub(super) fn check(document: &Document<'_>, frames: &[Frame<'_>]) -> Result<u64, String> {
    let tilesets = document.tilesets.values();
    let tiles = tilesets.map(|tileset| area(tileset.tile_size) * u64::from(tileset.count));
    let tiles = tiles.fold(0, u64::saturating_add);
    if tiles > MAX_PIXELS {
        return Err(format!("its tilesets pass the limit of {MAX_PIXELS} pixels"));
    }
    let groups = document.layers.iter().filter(|layer| layer.is_isolated && layer.is_visible);
    // Each level of nested isolated groups holds a canvas while its members are flattened.
    let levels = groups.clone().map(|group| u64::from(group.depth) + 1).max().unwrap_or(0);
    let groups = groups.count() as u64;
    // Each group also scans the other groups and the frame's cels to find its members.
    let canvas = area(document.size).max(MIN_PIXELS) + groups;
    let (mut blended, mut stored, mut largest_cel) = (0_u64, 0, 0);
    for frame in frames {
        let (mut min, mut end) = (IVec2::MAX, IVec2::ZERO);
        for (&layer, cel) in frame.cels.iter().filter(|cel| document.layers[*cel.0].is_visible) {
            let (from, to) = on_canvas(document, layer, cel);
            (min, end) = (min.min(from), end.max(to));
            blended += area(cel.content.size).max(area((to - from).as_uvec2())).max(MIN_PIXELS);
            // Charge for the compressed bytes too, since a stream can be padded with empty blocks.
            blended += cel.content.data.len() as u64 / 4;
            largest_cel = largest_cel.max(area(cel.content.size));
        }
        stored += area((end - min.min(end)).as_uvec2());
        check_stored_pixels(stored)?;
        blended += (1 + groups) * (canvas + frame.cels.len() as u64);
        if blended > MAX_BLENDED_PIXELS {
            return Err(format!("its layers pass the limit of {MAX_BLENDED_PIXELS} pixels"));
        }
    }
    if tiles + stored + largest_cel + (1 + levels) * area(document.size) > MAX_HELD_PIXELS {
        return Err(format!("flattening it would pass the limit of {MAX_HELD_PIXELS} pixels"));
    }
    Ok(blended)
}

fn on_canvas(document: &Document<'_>, layer: usize, cel: &Cel<'_>) -> (IVec2, IVec2) {
    let tileset = document.layers[layer].tileset.and_then(|id| document.tilesets.get(&id));
    let size = cel.content.size * tileset.map_or(UVec2::ONE, |tileset| tileset.tile_size);
    let within = |point: IVec2| point.clamp(IVec2::ZERO, document.size.as_ivec2());
    (within(cel.corner), within(cel.corner.saturating_add_unsigned(size)))
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}
