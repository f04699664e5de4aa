//! Parses the chunks of an Aseprite file. Pixels stay compressed, and borrowed from its bytes.

use std::rc::Rc;
use std::time::Duration;

use foldhash::HashMap;
use glam::{IVec2, UVec2, ivec2};

use super::blend::Mode;
use super::cursor::Cursor;
use crate::formats::sheet_data::{
    ClipData, ClipFrame, SliceData, SliceKey, check_clip_frames, tag_frames,
};
use crate::image::atlas::check_size;

const MAX_GROUP_DEPTH: u16 = 64;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_ISOLATED: u32 = 2;

#[derive(Default)]
pub(super) struct Document<'a> {
    pub size: UVec2,
    /// Bytes in a pixel: 4 for RGBA, 2 for greyscale and 1 for indexed colour.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// From the bottom up, each group just before its members.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<ClipData>,
    pub slices: Vec<SliceData>,
    flags: u32,
    /// While parsing: the index of the latest group at each depth.
    open_groups: Vec<usize>,
    /// While parsing: how many layers each [`Layer::owner`] has so far.
    member_counts: HashMap<Option<usize>, usize>,
    has_new_palette: bool,
    tag_frame_count: usize,
}

/// What a chunk of user data would belong to.
#[derive(Clone, Copy)]
enum Owner {
    Other,
    /// The latest cel, by its layer.
    Cel(usize),
    /// One follows for each tag, in order.
    Tag(usize),
}

pub(super) struct Layer {
    pub name: String,
    /// Also false for a layer in a hidden group, and for a reference layer.
    pub is_visible: bool,
    /// Whether it would show if its groups did.
    pub is_switched_on: bool,
    pub is_background: bool,
    /// How many groups hold it.
    pub depth: u16,
    /// Whether it is a group whose members are flattened together before it is blended as one.
    pub is_isolated: bool,
    /// The nearest isolated group that holds it.
    pub owner: Option<usize>,
    /// Its position among the layers with the same `owner`. A cel's z-index is added to this.
    pub order: usize,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub duration: Duration,
    /// The frame's cels, by layer index.
    pub cels: HashMap<usize, Cel<'a>>,
    /// The palette entries that change on this frame: each one's index and new colour.
    pub palette: Vec<(u8, [u8; 4])>,
}

pub(super) struct Cel<'a> {
    pub corner: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
    /// The frame of the cel that it is linked to, or its own.
    pub source: usize,
    /// Its user data. A linked cel has its source's.
    pub text: Option<Rc<str>>,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// In pixels, or in tiles for a tilemap.
    pub size: UVec2,
    pub data: &'a [u8],
    pub is_compressed: bool,
    /// For a tilemap, the bits of a tile that hold its index and its x, y and diagonal flips.
    pub tile_masks: Option<[u32; 4]>,
}

pub(super) struct Tileset<'a> {
    pub tile_size: UVec2,
    pub count: u32,
    /// The tiles' pixels, stacked vertically and compressed. `None` if another file holds them.
    pub data: Option<&'a [u8]>,
}

impl<'a> Document<'a> {
    pub fn parse(name: &str, bytes: &'a [u8]) -> Result<Self, String> {
        let mut file = Cursor(bytes);
        let mut header = Cursor(file.take(128)?);
        header.take(6)?;
        let (frame_count, size) = (header.u16()?, header.short_size()?);
        let pixel_bytes = match header.u16()? {
            bits @ (8 | 16 | 32) => usize::from(bits / 8),
            bits => return Err(format!("{bits} bits a pixel are not supported")),
        };
        let flags = header.u32()?;
        let old_duration = header.u16()?;
        header.take(8)?;
        let [transparent_index, .., pixel_width, pixel_height] = header.array::<8>()?;
        check_size(size).map_err(|cause| cause.to_string())?;
        if frame_count == 0 {
            return Err("it has no frames".into());
        }
        if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
            log::warn!("{name}: its pixel ratio of {pixel_width}:{pixel_height} is drawn as 1:1");
        }
        let mut document = Self { size, pixel_bytes, transparent_index, flags, ..Self::default() };
        for index in 0..frame_count {
            let frame = document.frame(name, &mut file, old_duration, frame_count.into());
            document.frames.push(frame.map_err(|cause| format!("frame {index}: {cause}"))?);
        }
        Ok(document)
    }

    fn frame(
        &mut self,
        name: &str,
        file: &mut Cursor<'a>,
        old_duration: u16,
        frame_count: usize,
    ) -> Result<Frame<'a>, String> {
        let mut block = file.block()?;
        if block.u16()? != 0xf1fa {
            return Err("it does not start as a frame does".into());
        }
        let (old_count, duration, _, count) =
            (block.u16()?, block.u16()?, block.u16()?, block.u32()?);
        let duration = if duration == 0 { old_duration } else { duration };
        let mut frame =
            Frame { duration: Duration::from_millis(duration.into()), ..Frame::default() };
        let mut owner = Owner::Other;
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let chunk = &mut block.block()?;
            let kind = chunk.u16()?;
            // A cel's precise bounds come between it and its user data.
            if !matches!(kind, 0x2006 | 0x2020) {
                owner = Owner::Other;
            }
            match kind {
                0x0004 if !self.has_new_palette => old_palette(chunk, 255, &mut frame)?,
                0x0011 if !self.has_new_palette => old_palette(chunk, 63, &mut frame)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => owner = Owner::Cel(self.cel(chunk, &mut frame)?),
                0x2007 => color_profile(name, chunk)?,
                0x2018 => {
                    owner = Owner::Tag(self.tags.len());
                    self.tags(name, chunk, frame_count)?;
                }
                0x2020 => owner = self.user_data(chunk, owner, &mut frame),
                0x2019 => {
                    self.has_new_palette = true;
                    palette(chunk, &mut frame)?;
                }
                0x2022 => self.slices.push(slice(chunk)?),
                0x2023 => self.tileset(chunk)?,
                // These chunks do not affect the picture: masks, paths and the like.
                0x0004 | 0x0011 | 0x2006 | 0x2008 | 0x2016 | 0x2017 => {}
                kind => log::warn!("{name}: a chunk of the unknown kind {kind:#06x} is ignored"),
            }
        }
        Ok(frame)
    }

    fn layer(&mut self, chunk: &mut Cursor<'_>) -> Result<(), String> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.take(4)?;
        let (mode, [opacity, ..], name) = (chunk.u16()?, chunk.array::<4>()?, chunk.string()?);
        let unsupported = |what: String| format!("layer {name:?}: {what} is not supported");
        if kind > 2 {
            return Err(unsupported(format!("the layer kind {kind}")));
        }
        if depth > MAX_GROUP_DEPTH {
            return Err(unsupported(format!("nesting more than {MAX_GROUP_DEPTH} deep")));
        }
        let mode = Mode::from_number(mode, self.pixel_bytes == 2)
            .ok_or_else(|| unsupported(format!("the blend mode {mode}")))?;
        self.open_groups.truncate(depth.into());
        let parent = self.open_groups.last().map(|&index| (index, &self.layers[index]));
        let is_background = flags & BACKGROUND != 0;
        let has_opacity = self.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        let owner = parent.filter(|(_, group)| group.is_isolated).map(|(index, _)| index);
        let order = self.member_counts.get(&owner).copied().unwrap_or(0);
        self.member_counts.insert(owner, order + 1);
        let is_switched_on = flags & (VISIBLE | REFERENCE) == VISIBLE;
        let layer = Layer {
            is_visible: is_switched_on && parent.is_none_or(|(_, group)| group.is_visible),
            is_switched_on,
            is_background,
            depth: self.open_groups.len() as u16,
            is_isolated: kind == 1 && self.flags & GROUPS_ARE_ISOLATED != 0,
            owner,
            order,
            mode,
            opacity: if has_opacity { opacity } else { 255 },
            tileset: (kind == 2).then(|| chunk.u32()).transpose()?,
            name,
        };
        if kind == 1 {
            self.open_groups.push(self.layers.len());
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Returns the owner of the next chunk of user data.
    fn user_data(&mut self, chunk: &mut Cursor<'_>, owner: Owner, frame: &mut Frame<'_>) -> Owner {
        const HAS_TEXT: u32 = 1;
        let text = chunk.u32().ok().filter(|flags| flags & HAS_TEXT != 0);
        let text = text.and_then(|_| chunk.string().ok()).filter(|text| !text.is_empty());
        match owner {
            Owner::Cel(layer) => {
                _ = frame.cels.entry(layer).and_modify(|it| it.text = text.map(Rc::from))
            }
            Owner::Tag(index) if index < self.tags.len() => {
                self.tags[index].event = text;
                return Owner::Tag(index + 1);
            }
            _ => {}
        }
        Owner::Other
    }

    /// Returns its layer.
    fn cel(&self, chunk: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Result<usize, String> {
        let layer = usize::from(chunk.u16()?);
        if layer >= self.layers.len() {
            return Err(format!("a cel is on layer {layer}, which does not exist"));
        }
        let corner = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let (content, source, text) = match kind {
            1 => {
                let source = chunk.u16()?;
                let cel = self.frames.get(usize::from(source)).and_then(|f| f.cels.get(&layer));
                let cel =
                    cel.ok_or(format!("a cel is linked to frame {source}, which has none"))?;
                (cel.content, cel.source, cel.text.clone())
            }
            0 | 2 | 3 => {
                let size = chunk.short_size()?;
                let tile_masks = (kind == 3).then(|| tile_masks(chunk)).transpose()?;
                (
                    Content { size, data: chunk.0, is_compressed: kind != 0, tile_masks },
                    self.frames.len(),
                    None,
                )
            }
            _ => return Err(format!("the cel kind {kind} is not supported")),
        };
        frame.cels.insert(layer, Cel { corner, opacity, z_index, content, source, text });
        Ok(layer)
    }

    fn tags(&mut self, file: &str, chunk: &mut Cursor<'_>, frames: usize) -> Result<(), String> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.u16()?.into(), chunk.u16()?.into());
            let (direction, passes) = (chunk.u8()?, chunk.u16()?.into());
            chunk.take(10)?;
            let name = chunk.string()?;
            if direction > 3 {
                return Err(format!("tag {name:?}: the direction {direction} is not supported"));
            }
            // Deleting frames can leave a tag that reaches past the end.
            let frames = tag_frames(file, &name, from, to, frames);
            self.tag_frame_count += frames.len();
            check_clip_frames(self.tag_frame_count)?;
            let frames = frames.map(ClipFrame::Shown).collect();
            let (reversed, ping_pong) = (direction % 2 == 1, direction >= 2);
            self.tags.push(ClipData { name, frames, reversed, ping_pong, passes, event: None });
        }
        Ok(())
    }

    fn tileset(&mut self, chunk: &mut Cursor<'a>) -> Result<(), String> {
        const LINKS_TO_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = chunk.short_size()?;
        check_size(tile_size).map_err(|cause| format!("a tile: {cause}"))?;
        chunk.take(16)?;
        chunk.string()?;
        chunk.take(if flags & LINKS_TO_FILE == 0 { 0 } else { 8 })?;
        let data = (flags & HOLDS_TILES != 0).then(|| chunk.u32().map(|_| chunk.0)).transpose()?;
        self.tilesets.insert(id, Tileset { tile_size, count, data });
        Ok(())
    }
}

fn color_profile(file: &str, chunk: &mut Cursor<'_>) -> Result<(), &'static str> {
    const ICC: u16 = 2;
    const HAS_GAMMA: u16 = 1;
    let (kind, flags) = (chunk.u16()?, chunk.u16()?);
    if kind == ICC || flags & HAS_GAMMA != 0 {
        log::warn!("{file}: its colour profile is ignored, and sRGB is assumed");
    }
    Ok(())
}

fn tile_masks(chunk: &mut Cursor<'_>) -> Result<[u32; 4], String> {
    let bits = chunk.u16()?;
    if bits != 32 {
        return Err(format!("tilemaps of {bits} bits a tile are not supported"));
    }
    let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
    chunk.take(10)?;
    Ok(masks)
}

/// An indexed pixel is one byte, so colours past the first 256 are skipped.
fn palette(chunk: &mut Cursor<'_>, frame: &mut Frame<'_>) -> Result<(), &'static str> {
    let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.take(8)?;
    for index in first..=last.min(255) {
        let has_name = chunk.u16()? & 1 != 0;
        frame.palette.push((index as u8, chunk.array()?));
        if has_name {
            chunk.string()?;
        }
    }
    Ok(())
}

/// `full` is the value of a channel at full strength.
fn old_palette(
    chunk: &mut Cursor<'_>,
    full: u16,
    frame: &mut Frame<'_>,
) -> Result<(), &'static str> {
    let mut index = 0_u8;
    for _ in 0..chunk.u16()? {
        index = index.wrapping_add(chunk.u8()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|value| (u16::from(value) * 255 / full) as u8);
            frame.palette.push((index, [r, g, b, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

fn slice(chunk: &mut Cursor<'_>) -> Result<SliceData, &'static str> {
    const HAS_MIDDLE: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let (count, flags, _, name) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.string()?);
    let mut keys = Vec::new();
    for _ in 0..count {
        let (frame, (corner, size)) = (chunk.u32()? as usize, chunk.rectangle()?);
        let middle = (flags & HAS_MIDDLE != 0).then(|| chunk.rectangle()).transpose()?;
        let pivot = (flags & HAS_PIVOT != 0).then(|| chunk.point()).transpose()?;
        keys.push(SliceKey { frame, corner, size, middle, pivot: pivot.map(|at| at.as_vec2()) });
    }
    Ok(SliceData { name, keys })
}
