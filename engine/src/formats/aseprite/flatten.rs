//! Composites the cels of a frame into one image.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;
use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, ivec2, uvec2};

use super::document::{Cel, Document, Layer};
use crate::image::Pixels;
use crate::image::atlas::MAX_PIXELS;

type Rgba = [u8; 4];

const CLEAR: Rgba = [0; 4];

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    palette: [Rgba; 256],
    /// Each tileset's pixels, in the file's colour mode.
    tiles: HashMap<u32, Vec<u8>>,
    /// The layer index and owner of each visible isolated group.
    groups: Vec<(usize, Option<usize>)>,
}

impl<'a> Flattener<'a> {
    pub fn new(document: &'a Document<'a>) -> Result<Self, String> {
        let mut tiles = HashMap::default();
        for (&id, tileset) in &document.tilesets {
            if let Some(data) = tileset.data {
                let count =
                    u64::from(tileset.tile_size.element_product()) * u64::from(tileset.count);
                let pixels = unpack(data, true, count, document.pixel_bytes);
                tiles.insert(id, pixels.map_err(|cause| format!("tileset {id}: {cause}"))?.into());
            }
        }
        let layers = document.layers.iter().enumerate();
        let groups = layers.filter(|(_, layer)| layer.is_isolated && layer.is_visible);
        let groups = groups.map(|(index, layer)| (index, layer.owner)).collect();
        Ok(Self { document, palette: [CLEAR; 256], tiles, groups })
    }

    /// Decompresses each visible cel once without blending it, to find any damage quickly.
    pub fn check_cels(&self) -> Result<(), String> {
        let Document { layers, frames, size, .. } = self.document;
        let mut seen = HashSet::default();
        for (index, frame) in frames.iter().enumerate() {
            for (&layer_index, cel) in &frame.cels {
                let layer = &layers[layer_index];
                if layer.is_visible && seen.insert(cel.content.data.as_ptr()) {
                    let off_canvas = Cel { corner: size.as_ivec2(), text: None, ..*cel };
                    self.draw_cel(&mut [], layer, &off_canvas).map_err(|cause| {
                        format!("frame {index}: layer {:?}: {cause}", layer.name)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Frames must be asked for in order, since each can change the palette.
    pub fn frame(&mut self, index: usize) -> Result<Pixels, String> {
        for &(entry, color) in &self.document.frames[index].palette {
            self.palette[usize::from(entry)] = color;
        }
        Ok(Pixels::from_rgba(self.document.size, self.members(index, None)?))
    }

    /// Flattens the layers of the isolated group `owner`, or with `None` those in no such group.
    fn members(&self, frame: usize, owner: Option<usize>) -> Result<Vec<Rgba>, String> {
        let Document { layers, frames, size, .. } = self.document;
        let cels = frames[frame].cels.iter().map(|(&index, cel)| (index, Some(cel)));
        let cels =
            cels.filter(|&(index, _)| layers[index].is_visible && layers[index].owner == owner);
        let groups = self.groups.iter().filter(|group| group.1 == owner);
        let mut members: Vec<_> = cels.chain(groups.map(|group| (group.0, None))).collect();
        members.sort_by_key(|&(index, cel)| {
            let z_index = cel.map_or(0, |cel| cel.z_index);
            // No z-index moves a cel under the Background layer, or that layer over another.
            (!layers[index].is_background, layers[index].order as i64 + i64::from(z_index), z_index)
        });
        let mut canvas = vec![CLEAR; size.element_product() as usize];
        for (index, cel) in members {
            let layer = &layers[index];
            match cel {
                Some(cel) => self
                    .draw_cel(&mut canvas, layer, cel)
                    .map_err(|cause| format!("layer {:?}: {cause}", layer.name))?,
                None => {
                    for (dst, src) in canvas.iter_mut().zip(self.members(frame, Some(index))?) {
                        *dst = layer.mode.blend(*dst, src, layer.opacity);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&self, canvas: &mut [Rgba], layer: &Layer, cel: &Cel<'_>) -> Result<(), String> {
        let content = cel.content;
        let count = u64::from(content.size.element_product());
        let offset = |at: UVec2| (at.y * content.size.x + at.x) as usize;
        let Some([index_mask, flip_x, flip_y, flip_diagonal]) = content.tile_masks else {
            let data =
                unpack(content.data, content.is_compressed, count, self.document.pixel_bytes)?;
            self.paint(canvas, layer, cel, content.size, |at| self.color(&data, offset(at), layer));
            return Ok(());
        };
        let id = layer.tileset.ok_or("it has tiles, but is not a tilemap")?;
        let tileset = self.document.tilesets.get(&id).ok_or("its tileset is missing")?;
        let pixels = self.tiles.get(&id).ok_or("a tileset in another file is not supported")?;
        let map = unpack(content.data, true, count, 4)?;
        let size = tileset.tile_size;
        self.paint(canvas, layer, cel, content.size * size, |at| {
            let tile = u32::from_le_bytes(map.as_chunks().0[offset(at / size)]);
            let mut at = at % size;
            at.x = if tile & flip_x == 0 { at.x } else { size.x - 1 - at.x };
            at.y = if tile & flip_y == 0 { at.y } else { size.y - 1 - at.y };
            at = if tile & flip_diagonal == 0 { at } else { uvec2(at.y, at.x) };
            let index = tile & index_mask;
            if index >= tileset.count || at.cmpge(size).any() {
                return CLEAR;
            }
            self.color(pixels, ((index * size.y + at.y) * size.x + at.x) as usize, layer)
        });
        Ok(())
    }

    /// Blends the part of a cel that lies on the canvas. `color` takes positions within the cel.
    fn paint(
        &self,
        canvas: &mut [Rgba],
        layer: &Layer,
        cel: &Cel<'_>,
        size: UVec2,
        color: impl Fn(UVec2) -> Rgba,
    ) {
        let room = self.document.size.as_ivec2();
        let (min, end) =
            (cel.corner.max(IVec2::ZERO), cel.corner.saturating_add_unsigned(size).min(room));
        let opacity = super::blend::multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        for y in min.y..end.y {
            for x in min.x..end.x {
                let dst = &mut canvas[(y * room.x + x) as usize];
                let src = color((ivec2(x, y) - cel.corner).as_uvec2());
                *dst = layer.mode.blend(*dst, src, opacity);
            }
        }
    }

    fn color(&self, pixels: &[u8], index: usize, layer: &Layer) -> Rgba {
        let Document { pixel_bytes, transparent_index, .. } = *self.document;
        match pixels[index * pixel_bytes..][..pixel_bytes] {
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            [entry] if entry != transparent_index || layer.is_background => {
                self.palette[usize::from(entry)]
            }
            _ => CLEAR,
        }
    }
}

/// Decompresses `count` items of `each` bytes. It allocates only as real data arrives.
fn unpack(
    data: &[u8],
    is_compressed: bool,
    count: u64,
    each: usize,
) -> Result<Cow<'_, [u8]>, String> {
    if count > MAX_PIXELS {
        return Err(format!("it has {count} pixels, and the limit is {MAX_PIXELS}"));
    }
    let length = count as usize * each;
    let mut bytes = Cow::Borrowed(data);
    if is_compressed {
        let mut inflated = Vec::new();
        // Ask for one byte too many, so that the decoder reaches and verifies the checksum.
        let outcome = ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut inflated);
        outcome.map_err(|cause| format!("its pixels are broken: {cause}"))?;
        bytes = Cow::Owned(inflated);
    }
    if bytes.len() < length { Err("its pixels are cut short".into()) } else { Ok(bytes) }
}
