//! A sprite sheet as plain data, which every sheet format reads into.

use std::ops::Range;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, Vec2, uvec2};

use crate::image::Pixels;
use crate::image::atlas::MAX_PIXELS;
use crate::math::Color;

/// The limit on the total length of one sheet's clips, in frames.
const MAX_CLIP_FRAMES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct SheetData {
    pub frames: Vec<FrameData>,
    /// One for each frame, or none.
    pub normal_maps: Vec<TrimmedImage>,
    /// The user data of cels, by the index of their frame.
    pub events: HashMap<usize, Vec<String>>,
    pub clips: Clips,
    pub slices: Vec<SliceData>,
    /// Nine-slices that cover a whole frame, as TexturePacker exports them.
    pub bordered_frames: Vec<SliceData>,
    /// More names for frames, each with an index. A frame's own name wins over one of these.
    pub aliases: Vec<(String, usize)>,
}

pub(crate) struct FrameData {
    pub name: String,
    pub image: TrimmedImage,
    pub duration: Duration,
    /// As a fraction of the untrimmed size.
    pub pivot: Option<Vec2>,
}

/// An image of `full_size` that is transparent except for `pixels`, which start at `corner`.
pub(crate) struct TrimmedImage {
    pub pixels: Pixels,
    pub corner: UVec2,
    pub full_size: UVec2,
}

/// A sheet's clips. `push` ensures that each has at least one frame and a unique name.
#[derive(Default)]
pub(crate) struct Clips {
    pub list: Vec<ClipData>,
    names: HashSet<String>,
    frame_count: usize,
}

pub(crate) struct ClipData {
    pub name: String,
    pub frames: Vec<ClipFrame>,
    pub reversed: bool,
    pub ping_pong: bool,
    /// How many times it plays. Zero means that it loops.
    pub passes: u32,
    /// Its tag's user data.
    pub event: Option<String>,
}

/// Each holds an index into the sheet's frames.
#[derive(Clone, Copy)]
pub(crate) enum ClipFrame {
    Shown(usize),
    /// Nothing, for as long as that frame lasts.
    BlankLike(usize),
}

pub(crate) struct SliceData {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice's shape from `frame` onwards. `middle` and `pivot` are relative to `corner`.
pub(crate) struct SliceKey {
    pub frame: usize,
    pub corner: IVec2,
    pub size: UVec2,
    pub middle: Option<(IVec2, UVec2)>,
    pub pivot: Option<Vec2>,
}

impl SheetData {
    /// `middle` is the corner and size of the part that stretches, if the frame is a nine-slice.
    pub fn push_frame(&mut self, data: FrameData, middle: Option<(IVec2, UVec2)>) {
        if middle.is_some() {
            let (frame, size) = (self.frames.len(), data.image.full_size);
            let keys = vec![SliceKey { frame, corner: IVec2::ZERO, size, middle, pivot: None }];
            self.bordered_frames.push(SliceData { name: data.name.clone(), keys });
        }
        self.frames.push(data);
    }

    /// Makes looping clips of numbered frames. `places` has an item for each frame: the name of its
    /// clip and its number there, if it has one. That name also finds the clip's first frame.
    pub fn add_sequences<'a>(
        &mut self,
        sheet: &str,
        places: impl Iterator<Item = Option<(&'a str, u32)>>,
    ) -> Result<(), String> {
        let (mut names, mut members) = (Vec::new(), HashMap::<_, Vec<_>>::default());
        for (index, place) in places.enumerate() {
            let Some((name, number)) = place else { continue };
            let frames = members.entry(name).or_default();
            if frames.is_empty() {
                names.push(name);
            }
            frames.push((number, index));
        }
        for name in names {
            let mut frames = members.remove(name).unwrap_or_default();
            frames.sort_unstable();
            let frames: Vec<_> = frames.into_iter().map(|(_, index)| index).collect();
            self.aliases.push((name.to_owned(), frames[0]));
            self.clips.push(sheet, ClipData::looping(name.to_owned(), frames))?;
        }
        Ok(())
    }
}

impl ClipData {
    pub fn looping(name: String, frames: Vec<usize>) -> Self {
        let frames = frames.into_iter().map(ClipFrame::Shown).collect();
        Self { name, frames, reversed: false, ping_pong: false, passes: 0, event: None }
    }
}

impl TrimmedImage {
    /// Trims the transparent margins of a whole frame.
    pub fn of(pixels: &Pixels) -> Self {
        let (mut min, mut end) = (pixels.size(), UVec2::ZERO);
        let rows = pixels.as_bytes().as_chunks::<4>().0.chunks(pixels.size().x as usize);
        for (row, y) in rows.zip(0..) {
            let shows = |pixel: &[u8; 4]| pixel[3] > 0;
            if let Some((first, last)) = row.iter().position(shows).zip(row.iter().rposition(shows))
            {
                min = min.min(uvec2(first as u32, y));
                end = end.max(uvec2(last as u32, y) + 1);
            }
        }
        let min = min.min(end);
        Self::new(pixels.size(), min, end - min, |at| pixels.get(min.x + at.x, min.y + at.y))
    }

    /// Keeps the rectangle at `corner` of a frame. `color` takes positions within that rectangle.
    pub fn new(
        full_size: UVec2,
        corner: UVec2,
        size: UVec2,
        color: impl Fn(UVec2) -> Color,
    ) -> Self {
        // One transparent pixel is kept on each trimmed side, so that filtering fades out as it
        // would on the untrimmed frame.
        let min = corner.saturating_sub(UVec2::ONE);
        let stored = (corner + size + 1).min(full_size) - min;
        let pixels = Pixels::from_fn(stored.x, stored.y, |x, y| {
            let at = (min + uvec2(x, y)).checked_sub(corner).filter(|at| at.cmplt(size).all());
            at.map_or(Color::TRANSPARENT, &color)
        });
        Self { pixels, corner: min, full_size }
    }
}

/// Formats call this with the total size of their frames, before they allocate any.
pub(crate) fn check_stored_pixels(count: u64) -> Result<(), String> {
    if count > MAX_PIXELS {
        return Err(format!("its frames pass the limit of {MAX_PIXELS} pixels"));
    }
    Ok(())
}

pub(crate) fn check_clip_frames(count: usize) -> Result<(), String> {
    if count > MAX_CLIP_FRAMES {
        return Err(format!("its clips pass the limit of {MAX_CLIP_FRAMES} frames"));
    }
    Ok(())
}

/// The frames `from..=to` of a tag, cut to the `count` frames that exist.
pub(crate) fn tag_frames(sheet: &str, tag: &str, from: i64, to: i64, count: usize) -> Range<usize> {
    let [start, end] = [from, to.saturating_add(1)].map(|at| at.clamp(0, count as i64) as usize);
    if start < end && (from < 0 || to >= count as i64) {
        log::warn!(
            "{sheet}: tag {tag:?} spans frames {from} to {to}, and is cut to the {count} that exist"
        );
    }
    start..end
}

impl Clips {
    pub fn push(&mut self, sheet: &str, clip: ClipData) -> Result<(), String> {
        self.frame_count += clip.frames.len();
        check_clip_frames(self.frame_count)?;
        if clip.frames.is_empty() {
            log::warn!("{sheet}: clip {:?} is left out, since it has no frames", clip.name);
        } else if self.names.insert(clip.name.clone()) {
            self.list.push(clip);
        } else {
            log::warn!("{sheet}: a second clip named {:?} is left out", clip.name);
        }
        Ok(())
    }
}
