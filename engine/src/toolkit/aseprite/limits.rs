//! Refuses a file that would take too much time or memory, before any pixels are unpacked.

use glam::{IVec2, UVec2};

use super::document::{Cel, Document, Frame};
use crate::basics::atlas::MAX_PIXELS;
use crate::toolkit::sheet_plan::check_stored_pixels;

/// Every canvas and cel that flattening touches. A linked cel is a few bytes of any size.
const MAX_BLENDED_PIXELS: u64 = 1 << 32;

/// `frames` are those that will be flattened.
pub(super) fn check(document: &Document<'_>, frames: &[Frame<'_>]) -> Result<(), String> {
    let tilesets = document.tilesets.values();
    let tiles = tilesets.map(|tileset| area(tileset.tile_size) * u64::from(tileset.count));
    if tiles.fold(0, u64::saturating_add) > MAX_PIXELS {
        return Err(format!("its tilesets pass the limit of {MAX_PIXELS} pixels"));
    }
    let groups = document.layers.iter().filter(|layer| layer.blends_apart && layer.is_shown);
    // Each level of such groups holds a canvas while its members are flattened.
    let levels = groups.clone().map(|group| u64::from(group.depth) + 1).max().unwrap_or(0);
    if levels * area(document.size) > 2 * MAX_PIXELS {
        return Err(format!("its nested groups pass the limit of {} pixels", 2 * MAX_PIXELS));
    }
    let canvases = (1 + groups.count() as u64) * area(document.size);
    let (mut blended, mut stored) = (0_u64, 0);
    for frame in frames {
        let (mut min, mut end) = (IVec2::MAX, IVec2::ZERO);
        for (&layer, cel) in frame.cels.iter().filter(|cel| document.layers[*cel.0].is_shown) {
            let (from, to) = on_canvas(document, layer, cel);
            (min, end) = (min.min(from), end.max(to));
            blended += area(cel.content.size).max(area((to - from).as_uvec2()));
        }
        stored += area((end - min.min(end)).as_uvec2());
        blended += canvases;
        if blended > MAX_BLENDED_PIXELS {
            return Err(format!("its layers pass the limit of {MAX_BLENDED_PIXELS} pixels"));
        }
    }
    check_stored_pixels(stored)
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
