//! Writes Aseprite files, chunk by chunk.

use sprightly::Pixels;

use crate::files::{lettered, zlib};

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub struct AsepriteFile {
    size: [u16; 2],
    pub bits: u16,
    pub flags: u32,
    pub transparent_index: u8,
    /// Each one's duration and chunks.
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

#[derive(Clone, Copy)]
pub struct LayerChunk {
    pub flags: u16,
    /// 0 for pixels, 1 for a group and 2 for a tilemap.
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: LayerChunk =
    LayerChunk { flags: VISIBLE, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub const GROUP: LayerChunk = LayerChunk { kind: 1, ..LAYER };

#[derive(Clone, Copy)]
pub struct CelChunk {
    pub layer: u16,
    pub corner: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub const fn on(layer: u16) -> CelChunk {
    CelChunk { layer, corner: [0, 0], opacity: 255, z_index: 0 }
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn block(body: &[u8]) -> Vec<u8> {
    [&longs(&[body.len() as u32 + 4]), body].concat()
}

impl AsepriteFile {
    /// RGBA, with a first frame of 100 ms.
    pub fn new(width: u16, height: u16, layers: &[LayerChunk]) -> Self {
        let frames = vec![(100, Vec::new())];
        let mut file =
            Self { size: [width, height], bits: 32, flags: 1, transparent_index: 0, frames };
        for &layer in layers {
            file.layer("ink", layer);
        }
        file
    }

    pub fn layer(&mut self, name: &str, layer: LayerChunk) -> &mut Self {
        let LayerChunk { flags, kind, depth, mode, opacity } = layer;
        let head = words(&[flags, kind, depth, 0, 0, mode, opacity.into(), 0]);
        self.chunk(0x2004, &[head, string(name), longs(&[0])])
    }

    /// One layer, with a frame for each of these [`lettered`] pictures.
    pub fn of_frames(pictures: &[&str]) -> Self {
        let size = lettered(pictures[0]).size();
        let mut file = Self::new(size.x as u16, size.y as u16, &[LAYER]);
        file.picture(on(0), &lettered(pictures[0]));
        for picture in &pictures[1..] {
            file.frame(100).picture(on(0), &lettered(picture));
        }
        file
    }

    pub fn frame(&mut self, duration_ms: u16) -> &mut Self {
        self.frames.push((duration_ms, Vec::new()));
        self
    }

    pub fn chunk(&mut self, kind: u16, parts: &[Vec<u8>]) -> &mut Self {
        self.frames.last_mut().unwrap().1.push(block(&[words(&[kind]), parts.concat()].concat()));
        self
    }

    /// `kind` is 0 for raw pixels, 1 for a link, 2 for compressed pixels and 3 for tiles.
    pub fn cel(&mut self, cel: CelChunk, kind: u16, rest: &[Vec<u8>]) -> &mut Self {
        let place = words(&[cel.layer, cel.corner[0] as u16, cel.corner[1] as u16]);
        let order = words(&[kind, cel.z_index as u16]);
        self.chunk(0x2005, &[place, vec![cel.opacity], order, vec![0; 5], rest.concat()])
    }

    pub fn picture(&mut self, cel: CelChunk, pixels: &Pixels) -> &mut Self {
        let size = words(&[pixels.size().x as u16, pixels.size().y as u16]);
        self.cel(cel, 2, &[size, zlib(pixels.as_bytes())])
    }

    /// Each is a name, then the first and last frames, the direction and the repeat count.
    pub fn tags(&mut self, tags: &[(&str, [u16; 4])]) -> &mut Self {
        let mut parts = vec![words(&[tags.len() as u16]), vec![0; 8]];
        for &(name, [from, to, direction, repeat]) in tags {
            parts.extend([words(&[from, to]), vec![direction as u8], words(&[repeat])]);
            parts.extend([vec![0; 10], string(name)]);
        }
        self.chunk(0x2018, &parts)
    }

    /// `flags` is 1 for a centre and 2 for a pivot.
    pub fn slice(&mut self, name: &str, flags: u32, keys: &[&[u32]]) -> &mut Self {
        let head = longs(&[keys.len() as u32, flags, 0]);
        self.chunk(0x2022, &[head, string(name), longs(&keys.concat())])
    }

    /// Square tiles, one under another.
    pub fn tileset(&mut self, tiles: &Pixels) -> &mut Self {
        let (side, data) = (tiles.size().x, zlib(tiles.as_bytes()));
        let (head, size) = (longs(&[0, 6, tiles.size().y / side]), words(&[side as u16; 2]));
        self.chunk(
            0x2023,
            &[head, size, vec![0; 16], string(""), longs(&[data.len() as u32]), data],
        )
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut body = words(&[0xa5e0, self.frames.len() as u16, width, height, self.bits]);
        body.extend([longs(&[self.flags]), vec![0; 10], vec![self.transparent_index]].concat());
        body.resize(124, 0);
        for (duration, chunks) in &self.frames {
            let head = words(&[0xf1fa, chunks.len() as u16, *duration, 0, 0, 0]);
            body.extend(block(&[head, chunks.concat()].concat()));
        }
        block(&body)
    }
}
