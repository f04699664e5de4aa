//! Packs the frames of a JSON sheet into the atlas, and builds its clips and nine-slices.

mod format;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use glam::{UVec2, ivec2, uvec2, vec2};

pub(super) use self::format::SheetFile;
use self::format::{Area, Direction, Frame, SliceKey, Tag};
use super::sheet::{Contents, Sheet};
use crate::basics::atlas::{Atlas, check_size};
use crate::{Borders, Clip, Color, Error, Image, NineSlice, Pixels};

const DEFAULT_FRAME_MS: u32 = 100;

impl SheetFile {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let text = format::decode_text(bytes).map_err(|cause| Error::bad_asset(name, cause))?;
        serde_json::from_str(&text).map_err(|cause| Error::bad_asset(name, cause))
    }

    /// Aseprite can record a path on the artist's machine, so the sheet's own folder is tried too.
    pub fn image_path(&self, sheet_path: &Path) -> PathBuf {
        let Some(written) = &self.meta.image else { return sheet_path.with_extension("png") };
        let written = written.replace('\\', "/");
        let as_written = sheet_path.with_file_name(&written);
        let beside = Path::new(&written).file_name().map(|name| sheet_path.with_file_name(name));
        beside.filter(|beside| !as_written.exists() && beside.exists()).unwrap_or(as_written)
    }

    /// A sheet that fails leaves nothing in the atlas.
    pub fn pack(&self, name: &str, pixels: &Pixels, atlas: &mut Atlas) -> Result<Sheet, Error> {
        let mut contents = Contents { name: name.to_owned(), ..Contents::default() };
        match self.fill(&mut contents, pixels, atlas) {
            Ok(()) => Ok(Sheet(Arc::new(contents))),
            Err(cause) => {
                contents.frames.iter().for_each(|&frame| atlas.free(frame));
                Err(Error::bad_asset(name, cause))
            }
        }
    }

    fn fill(&self, sheet: &mut Contents, pixels: &Pixels, atlas: &mut Atlas) -> Result<(), String> {
        let mut packed = HashMap::default();
        for (index, frame) in self.frames.iter().enumerate() {
            let cut = Cut::of(frame);
            let image = match packed.get(&cut) {
                Some(&image) => image,
                None => cut
                    .pack(&sheet.name, pixels, atlas)
                    .map_err(|cause| format!("frame {index} {:?}: {cause}", frame.filename))?,
            };
            packed.insert(cut, image);
            let image = self.with_pivot(index, image);
            sheet.frames.push(image);
            sheet.frames_by_name.entry(frame.filename.clone()).or_insert(image);
        }
        for tag in &self.meta.frame_tags {
            let clip = self.clip(tag, &sheet.frames).ok_or_else(|| {
                format!(
                    "tag {:?} spans frames {} to {}, of {} counted from 0",
                    tag.name,
                    tag.from,
                    tag.to,
                    sheet.frames.len()
                )
            })?;
            sheet.clips.entry(tag.name.clone()).or_insert(clip);
        }
        for slice in &self.meta.slices {
            if let Some(key) = slice.keys.first()
                && let Some(center) = key.center
            {
                let cut = nine_slice(key, center, &sheet.frames, atlas)
                    .map_err(|cause| format!("slice {:?}: {cause}", slice.name))?;
                sheet.nine_slices.entry(slice.name.clone()).or_insert(cut);
            }
        }
        Ok(())
    }

    /// The first slice that has a pivot on this frame gives the frame its pivot.
    fn with_pivot(&self, index: usize, image: Image) -> Image {
        let mut keys = self
            .meta
            .slices
            .iter()
            .filter_map(|slice| slice.keys.iter().rfind(|key| key.frame <= index));
        let pivot = keys.find_map(|key| {
            key.pivot
                .map(|pivot| ivec2(key.bounds.x, key.bounds.y).as_vec2() + vec2(pivot.x, pivot.y))
        });
        pivot
            .map(|pivot| pivot / image.size())
            .map_or(image, |share| image.with_pivot(share.x, share.y))
    }

    fn clip(&self, tag: &Tag, images: &[Image]) -> Option<Clip> {
        let images = images.get(tag.from..=tag.to).filter(|images| !images.is_empty())?;
        let durations = self.frames[tag.from..].iter().map(|frame| {
            Duration::from_millis(frame.duration_ms.unwrap_or(DEFAULT_FRAME_MS).into())
        });
        let clip = Clip::new(images.iter().copied().zip(durations));
        let clip = match tag.direction {
            Direction::Forward => clip,
            Direction::Reverse => clip.reversed(),
            Direction::Pingpong => clip.ping_pong(),
            Direction::PingpongReverse => clip.reversed().ping_pong(),
        };
        Some(if tag.repeat == 0 { clip } else { clip.times(tag.repeat) })
    }
}

fn nine_slice(
    key: &SliceKey,
    center: Area,
    frames: &[Image],
    atlas: &mut Atlas,
) -> Result<NineSlice, String> {
    let frame = frames.get(key.frame).ok_or_else(|| format!("there is no frame {}", key.frame))?;
    let corner = UVec2::try_from(ivec2(key.bounds.x, key.bounds.y))
        .map_err(|_| "it starts outside its frame")?;
    let rest = key
        .bounds
        .size()
        .checked_sub(center.corner().saturating_add(center.size()))
        .ok_or("its centre reaches outside it")?;
    let borders = Borders { left: center.x, top: center.y, right: rest.x, bottom: rest.y };
    atlas
        .part(*frame, corner, key.bounds.size())
        .and_then(|part| NineSlice::cut(atlas, part, borders))
        .map_err(|cause| cause.to_string())
}

/// Which of the sheet's pixels a frame is, and where they sit in its untrimmed size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cut {
    area: Area,
    rotated: bool,
    corner_in_frame: UVec2,
    full_size: UVec2,
}

impl Cut {
    fn of(frame: &Frame) -> Self {
        Self {
            area: frame.frame,
            rotated: frame.rotated,
            corner_in_frame: frame.sprite_source_size.map_or(UVec2::ZERO, Area::corner),
            full_size: frame.source_size.map_or(frame.frame.size(), |size| uvec2(size.w, size.h)),
        }
    }

    fn pack(self, name: &str, sheet: &Pixels, atlas: &mut Atlas) -> Result<Image, String> {
        let Self { area, rotated, corner_in_frame, full_size } = self;
        let size_in_sheet = if rotated { uvec2(area.h, area.w) } else { area.size() };
        if area.corner().saturating_add(size_in_sheet).cmpgt(sheet.size()).any() {
            return Err(format!(
                "it reaches outside the {}x{} image",
                sheet.size().x,
                sheet.size().y
            ));
        }
        let end_in_frame = corner_in_frame.saturating_add(area.size());
        let full_size = full_size.max(end_in_frame);
        check_size(full_size).map_err(|cause| cause.to_string())?;
        // One transparent pixel is kept on each trimmed side, so that filtering fades out as it
        // would on the untrimmed frame.
        let min = corner_in_frame.saturating_sub(UVec2::ONE);
        let size = (end_in_frame + 1).min(full_size) - min;
        let stored = Pixels::from_fn(size.x, size.y, |x, y| {
            match (min + uvec2(x, y)).checked_sub(corner_in_frame) {
                Some(at) if at.cmplt(area.size()).all() => {
                    let at =
                        area.corner() + if rotated { uvec2(area.h - 1 - at.y, at.x) } else { at };
                    sheet.get(at.x, at.y)
                }
                _ => Color::TRANSPARENT,
            }
        });
        atlas.add_trimmed(name, &stored, min, full_size).map_err(|cause| cause.to_string())
    }
}
