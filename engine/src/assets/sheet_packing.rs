//! Packs a sheet's frames into the atlas, and makes its clips and slices from their handles.

use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, Vec2};

use crate::animation::Clip;
use crate::animation::sheet::{SheetContents, Slice};
use crate::draw::{Borders, NineSlice};
use crate::formats::sheet_data::{
    ClipData, ClipFrame, SheetData, SliceData, SliceKey, TrimmedImage,
};
use crate::image::atlas::Atlas;
use crate::image::{Image, Pixels};
use crate::math::{Color, Rect};

/// Limits frames times slice keys, because finding each frame's pivot scans every key.
const MAX_FRAME_KEYS: usize = 1 << 28;

/// In a reload, each frame reuses the handle of a frame in `previous`, matched by name or else by
/// index. With `may_share`, identical frames are stored once. A failure leaves the atlas as it was.
pub(super) fn pack_sheet(
    data: &SheetData,
    name: &str,
    atlas: &mut Atlas,
    previous: Option<&SheetContents>,
    may_share: bool,
) -> Result<SheetContents, String> {
    if data.frames.is_empty() {
        return Err("it has no frames".into());
    }
    let keys: usize = data.slices.iter().map(|slice| slice.keys.len()).sum();
    if keys.saturating_mul(data.frames.len()) > MAX_FRAME_KEYS {
        return Err(format!(
            "its frames times its slices' keys pass the limit of {MAX_FRAME_KEYS}"
        ));
    }
    let mut sheet = SheetContents { name: name.to_owned(), ..SheetContents::default() };
    // Frames that look alike may differ in their normals.
    sheet.frames = add_frames(data, name, atlas, may_share && data.normal_maps.is_empty())?;
    let added = add_normal_maps(data, name, atlas, &mut sheet.normal_maps);
    let blank = added.and_then(|()| add_blank(data, name, atlas)).inspect_err(|_| {
        sheet.frames.iter().chain(&sheet.normal_maps).for_each(|&image| atlas.free(image));
    })?;
    if let Some(previous) = previous {
        reuse_handles(data, &mut sheet, previous, atlas);
        previous.normal_maps.iter().for_each(|&image| atlas.free(image));
    }
    for (&frame, &normals) in sheet.frames.iter().zip(&sheet.normal_maps) {
        atlas.set_normals(frame, normals).expect("both were just added, at the file's size");
    }
    sheet.retired.extend(blank);
    let has_pivot = |slice: &&SliceData| slice.keys.iter().any(|key| key.pivot.is_some());
    let pivots: Vec<_> = data.slices.iter().filter(has_pivot).collect();
    for (index, (frame, image)) in data.frames.iter().zip(&mut sheet.frames).enumerate() {
        let pivot = slice_pivot(&pivots, index).map(|pivot| pivot / image.size()).or(frame.pivot);
        *image = pivot.map_or(*image, |fraction| image.with_pivot(fraction.x, fraction.y));
        sheet.frames_by_name.entry(frame.name.clone()).or_insert(*image);
        sheet.frame_names.push(frame.name.clone());
        sheet.durations.push(frame.duration);
        sheet.events.push(data.events.get(&index).map(|names| names.as_slice().into()));
    }
    for (alias, index) in &data.aliases {
        sheet.frames_by_name.entry(alias.clone()).or_insert(sheet.frames[*index]);
    }
    for clip in &data.clips.list {
        sheet.clips.insert(clip.name.clone(), make_clip(clip, &sheet, blank));
        sheet.clip_names.push(clip.name.clone());
    }
    sheet.slices = data.slices.iter().map(make_slice).collect();
    for slice in data.bordered_frames.iter().chain(&data.slices) {
        if let Some((key, middle)) = slice.keys.iter().find_map(|key| Some((key, key.middle?))) {
            let cut = cut_nine_slice(key, middle, &sheet.frames, atlas);
            sheet.nine_slices.entry(slice.name.clone()).or_insert(cut);
        }
    }
    Ok(sheet)
}

fn add_frames(
    data: &SheetData,
    name: &str,
    atlas: &mut Atlas,
    may_share: bool,
) -> Result<Vec<Image>, String> {
    let mut images = Vec::new();
    let mut stored = HashMap::default();
    let keys = data.slices.iter().flat_map(|slice| &slice.keys);
    let slice_changes: HashSet<_> = keys.map(|key| key.frame).collect();
    for (index, frame) in data.frames.iter().enumerate() {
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

fn add_normal_maps(
    data: &SheetData,
    name: &str,
    atlas: &mut Atlas,
    images: &mut Vec<Image>,
) -> Result<(), String> {
    for TrimmedImage { pixels, corner, full_size } in &data.normal_maps {
        images.push(
            atlas.add_trimmed(name, pixels, *corner, *full_size).map_err(|it| it.to_string())?,
        );
    }
    Ok(())
}

/// The image that clips show for the frames that a file left out, if there are any. It is not
/// among the sheet's frames, so that those keep the file's numbering.
fn add_blank(data: &SheetData, name: &str, atlas: &mut Atlas) -> Result<Option<Image>, String> {
    let mut frames = data.clips.list.iter().flat_map(|clip| &clip.frames);
    let Some(&ClipFrame::BlankLike(index)) =
        frames.find(|it| matches!(it, ClipFrame::BlankLike(_)))
    else {
        return Ok(None);
    };
    let pixel = Pixels::from_fn(1, 1, |_, _| Color::TRANSPARENT);
    let blank = atlas.add_trimmed(name, &pixel, UVec2::ZERO, data.frames[index].image.full_size);
    blank.map(Some).map_err(|cause| cause.to_string())
}

fn reuse_handles(
    data: &SheetData,
    sheet: &mut SheetContents,
    previous: &SheetContents,
    atlas: &mut Atlas,
) {
    let mut taken = HashSet::default();
    let mut matches: Vec<_> = (data.frames.iter())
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

/// A frame's pivot in pixels: that of the first slice which has a pivot on that frame.
fn slice_pivot(slices: &[&SliceData], frame: usize) -> Option<Vec2> {
    let keys = slices.iter().filter_map(|slice| slice.keys.iter().rfind(|key| key.frame <= frame));
    // A key of no size hides the slice.
    keys.filter(|key| key.size != UVec2::ZERO)
        .find_map(|key| Some(key.corner.as_vec2() + key.pivot?))
}

fn make_clip(data: &ClipData, sheet: &SheetContents, blank: Option<Image>) -> Clip {
    let clip = Clip::new(data.frames.iter().map(|&frame| match frame {
        ClipFrame::Shown(at) => (sheet.frames[at], sheet.durations[at]),
        ClipFrame::BlankLike(at) => (blank.expect("add_blank saw this frame"), sheet.durations[at]),
    }));
    let mut clip = clip.with_events(data.frames.iter().map(|&frame| match frame {
        ClipFrame::Shown(at) => sheet.events[at].clone(),
        ClipFrame::BlankLike(_) => None,
    }));
    if let Some(event) = &data.event {
        clip = clip.with_event(if data.reversed { data.frames.len() - 1 } else { 0 }, event);
    }
    let clip = if data.reversed { clip.reversed() } else { clip };
    let clip = if data.ping_pong { clip.ping_pong() } else { clip };
    if data.passes == 0 { clip } else { clip.times(data.passes) }
}

fn make_slice(slice: &SliceData) -> Slice {
    let area = |key: &SliceKey| Rect::from_corner(key.corner.as_vec2(), key.size.as_vec2());
    let keys = slice.keys.iter().map(|key| (key.frame, area(key))).collect();
    Slice { name: slice.name.clone(), keys }
}

fn cut_nine_slice(
    key: &SliceKey,
    (inset, middle): (IVec2, UVec2),
    frames: &[Image],
    atlas: &mut Atlas,
) -> Result<NineSlice, String> {
    let frame = frames.get(key.frame).ok_or(format!("there is no frame {}", key.frame))?;
    let corner = UVec2::try_from(key.corner).map_err(|_| "it starts outside its frame")?;
    let borders = UVec2::try_from(inset).ok().and_then(|inset| {
        let rest = key.size.checked_sub(inset.saturating_add(middle))?;
        Some(Borders { left: inset.x, top: inset.y, right: rest.x, bottom: rest.y })
    });
    let borders = borders.ok_or("its centre reaches outside it")?;
    let part = atlas.part(*frame, corner, key.size);
    part.and_then(|part| NineSlice::cut(atlas, part, borders)).map_err(|cause| cause.to_string())
}
