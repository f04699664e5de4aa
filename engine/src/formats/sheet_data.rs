//! A sheet as any format describes it, and its packing into the atlas.

use std::ops::Range;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, Vec2, uvec2};

use crate::animation::Clip;
use crate::animation::sheet::{SheetContents, Slice};
use crate::draw::{Borders, NineSlice};
use crate::image::atlas::{Atlas, MAX_PIXELS};
use crate::image::{Image, Pixels};
use crate::math::{Color, Rect};

/// The frames of all of one sheet's clips together.
const MAX_CLIP_FRAMES: usize = 1 << 20;
/// Frames times the keys of slices, as each frame looks through those for its pivot.
const MAX_FRAME_KEYS: usize = 1 << 28;

#[derive(Default)]
pub(crate) struct SheetData {
    pub frames: Vec<FrameData>,
    pub clips: Clips,
    pub slices: Vec<SliceData>,
    /// Whole frames that are nine-slices.
    pub bordered_frames: Vec<SliceData>,
}

pub(crate) struct FrameData {
    pub name: String,
    pub image: TrimmedImage,
    pub duration: Duration,
    /// A share of the untrimmed size.
    pub pivot: Option<Vec2>,
}

/// A picture that is transparent outside `pixels`.
pub(crate) struct TrimmedImage {
    pixels: Pixels,
    corner: UVec2,
    full_size: UVec2,
}

/// Each has at least one frame and a name of its own.
#[derive(Default)]
pub(crate) struct Clips {
    list: Vec<ClipData>,
    names: HashSet<String>,
    frame_count: usize,
}

pub(crate) struct ClipData {
    pub name: String,
    /// Indices of frames in the plan.
    pub frames: Vec<usize>,
    pub reversed: bool,
    pub ping_pong: bool,
    /// Zero loops.
    pub passes: u32,
}

pub(crate) struct SliceData {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice from `frame` onwards. `middle` and `pivot` count from `corner`.
pub(crate) struct SliceKey {
    pub frame: usize,
    pub corner: IVec2,
    pub size: UVec2,
    pub middle: Option<(IVec2, UVec2)>,
    pub pivot: Option<Vec2>,
}

impl TrimmedImage {
    /// From the rectangle `corner..corner + size` of a frame. `color` counts from that corner.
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

impl SheetData {
    /// Frames take over the handles of `previous`'s, by name or else by place. With `may_share`,
    /// equal frames are stored once. A sheet that fails leaves the atlas as it was.
    pub fn pack(
        &self,
        name: &str,
        atlas: &mut Atlas,
        previous: Option<&SheetContents>,
        may_share: bool,
    ) -> Result<SheetContents, String> {
        if self.frames.is_empty() {
            return Err("it has no frames".into());
        }
        let keys: usize = self.slices.iter().map(|slice| slice.keys.len()).sum();
        if keys.saturating_mul(self.frames.len()) > MAX_FRAME_KEYS {
            return Err(format!(
                "its frames times its slices' keys pass the limit of {MAX_FRAME_KEYS}"
            ));
        }
        let mut sheet = SheetContents { name: name.to_owned(), ..SheetContents::default() };
        sheet.frames = self.add_frames(name, atlas, may_share)?;
        if let Some(previous) = previous {
            self.reuse_handles(&mut sheet, previous, atlas);
        }
        let has_pivot = |slice: &&SliceData| slice.keys.iter().any(|key| key.pivot.is_some());
        let pivots: Vec<_> = self.slices.iter().filter(has_pivot).collect();
        for (index, (frame, image)) in self.frames.iter().zip(&mut sheet.frames).enumerate() {
            let pivot =
                slice_pivot(&pivots, index).map(|pivot| pivot / image.size()).or(frame.pivot);
            *image = pivot.map_or(*image, |fraction| image.with_pivot(fraction.x, fraction.y));
            sheet.frames_by_name.entry(frame.name.clone()).or_insert(*image);
            sheet.frame_names.push(frame.name.clone());
            sheet.durations.push(frame.duration);
        }
        for plan in &self.clips.list {
            sheet.clips.insert(plan.name.clone(), plan.clip(&sheet));
            sheet.clip_names.push(plan.name.clone());
        }
        sheet.slices = self.slices.iter().map(SliceData::areas).collect();
        for slice in self.bordered_frames.iter().chain(&self.slices) {
            if let Some((key, middle)) = slice.keys.iter().find_map(|key| Some((key, key.middle?)))
            {
                let cut = key.nine_slice(middle, &sheet.frames, atlas);
                sheet.nine_slices.entry(slice.name.clone()).or_insert(cut);
            }
        }
        Ok(sheet)
    }

    fn add_frames(
        &self,
        name: &str,
        atlas: &mut Atlas,
        may_share: bool,
    ) -> Result<Vec<Image>, String> {
        let mut images = Vec::new();
        let mut stored = HashMap::default();
        let keys = self.slices.iter().flat_map(|slice| &slice.keys);
        let slice_changes: HashSet<_> = keys.map(|key| key.frame).collect();
        for (index, frame) in self.frames.iter().enumerate() {
            // Slices are found by a frame's handle, so frames whose slices differ cannot share one.
            if slice_changes.contains(&index) {
                stored.clear();
            }
            let TrimmedImage { pixels, corner, full_size } = &frame.image;
            let key = (pixels.as_bytes(), pixels.size(), corner, full_size);
            let image = match stored.get(&key) {
                Some(&image) if may_share => image,
                _ => atlas.add_trimmed(name, pixels, *corner, *full_size).map_err(|cause| {
                    images.iter().for_each(|&image| atlas.free(image));
                    format!("frame {index} {:?}: {cause}", frame.name)
                })?,
            };
            stored.insert(key, image);
            images.push(image);
        }
        Ok(images)
    }

    fn reuse_handles(
        &self,
        sheet: &mut SheetContents,
        previous: &SheetContents,
        atlas: &mut Atlas,
    ) {
        let mut taken = HashSet::default();
        let mut matches: Vec<_> = (self.frames.iter())
            .map(|frame| previous.frames_by_name.get(&frame.name))
            .map(|old| old.filter(|old| taken.insert(old.id)))
            .collect();
        for (found, old) in matches.iter_mut().zip(&previous.frames) {
            if found.is_none() && taken.insert(old.id) {
                *found = Some(old);
            }
        }
        for (image, old) in sheet.frames.iter_mut().zip(matches) {
            *image = old.map_or(*image, |&old| atlas.replace(old, *image));
        }
        let kept: HashSet<_> = sheet.frames.iter().map(|image| image.id).collect();
        let olds = previous.frames.iter().chain(&previous.retired);
        sheet.retired = olds.filter(|old| !kept.contains(&old.id)).copied().collect();
    }
}

/// The first slice that has a pivot on this frame gives the frame its pivot, in pixels.
fn slice_pivot(slices: &[&SliceData], frame: usize) -> Option<Vec2> {
    slices
        .iter()
        .filter_map(|slice| slice.keys.iter().rfind(|key| key.frame <= frame))
        // A key of no size hides the slice.
        .filter(|key| key.size != UVec2::ZERO)
        .find_map(|key| Some(key.corner.as_vec2() + key.pivot?))
}

/// Formats call this before they make any frames.
pub(crate) fn check_stored_pixels(count: u64) -> Result<(), String> {
    if count > MAX_PIXELS {
        return Err(format!("its frames pass the limit of {MAX_PIXELS} pixels"));
    }
    Ok(())
}

/// Those of the frames `from..=to` that are among the `count` that exist.
pub(crate) fn tag_frames(sheet: &str, tag: &str, from: i64, to: i64, count: usize) -> Range<usize> {
    let [start, end] = [from, to.saturating_add(1)].map(|at| at.clamp(0, count as i64) as usize);
    if start < end && (from < 0 || to >= count as i64) {
        log::warn!(
            "{sheet}: tag {tag:?} spans frames {from} to {to}, and is cut to the {count} that exist. \
             If frames were left out, as by \"Ignore Empty\", other tags may be shifted too"
        );
    }
    start..end
}

impl Clips {
    pub fn push(&mut self, sheet: &str, clip: ClipData) -> Result<(), String> {
        self.frame_count += clip.frames.len();
        if self.frame_count > MAX_CLIP_FRAMES {
            return Err(format!("its clips pass the limit of {MAX_CLIP_FRAMES} frames"));
        }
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

impl ClipData {
    fn clip(&self, sheet: &SheetContents) -> Clip {
        let clip = Clip::new(self.frames.iter().map(|&at| (sheet.frames[at], sheet.durations[at])));
        let clip = if self.reversed { clip.reversed() } else { clip };
        let clip = if self.ping_pong { clip.ping_pong() } else { clip };
        if self.passes == 0 { clip } else { clip.times(self.passes) }
    }
}

impl SliceData {
    fn areas(&self) -> Slice {
        let area = |key: &SliceKey| Rect::from_corner(key.corner.as_vec2(), key.size.as_vec2());
        let keys = self.keys.iter().map(|key| (key.frame, area(key))).collect();
        Slice { name: self.name.clone(), keys }
    }
}

impl SliceKey {
    fn nine_slice(
        &self,
        (inset, middle): (IVec2, UVec2),
        frames: &[Image],
        atlas: &mut Atlas,
    ) -> Result<NineSlice, String> {
        let frame = frames.get(self.frame).ok_or(format!("there is no frame {}", self.frame))?;
        let corner = UVec2::try_from(self.corner).map_err(|_| "it starts outside its frame")?;
        let borders = UVec2::try_from(inset).ok().and_then(|inset| {
            let rest = self.size.checked_sub(inset.saturating_add(middle))?;
            Some(Borders { left: inset.x, top: inset.y, right: rest.x, bottom: rest.y })
        });
        let borders = borders.ok_or("its centre reaches outside it")?;
        atlas
            .part(*frame, corner, self.size)
            .and_then(|part| NineSlice::cut(atlas, part, borders))
            .map_err(|cause| cause.to_string())
    }
}
