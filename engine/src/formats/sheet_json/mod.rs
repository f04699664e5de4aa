//! Cuts the frames of a JSON sheet out of its pages, and reads its clips and slices.

mod schema;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, ivec2, uvec2, vec2};

use self::schema::{Area, Direction, Frame, Keyed, Meta, Page, Point, Scale, SheetFile, Size, Tag};
use super::ReadFile;
use super::json::parse_json;
use super::linked_image::{MAX_PAGES, PageBudget, decode_linked_image};
use super::sheet_data::{
    ClipData, FrameData, SheetData, SliceData, SliceKey, TrimmedImage, check_stored_pixels,
    tag_frames,
};
use crate::animation::sheet::DEFAULT_FRAME_TIME;
use crate::files::paths::{canonical_path, resolve};
use crate::files::text::decode_text;
use crate::image::Pixels;
use crate::image::atlas::check_size;

/// Reads a sheet's own frames first, and then those of the other pages that it names.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<SheetData, String> {
    let mut pages = Pages::default();
    let mut add = |path: &Path, bytes: &[u8], files: &mut dyn ReadFile| {
        let file = parse(bytes)?;
        let related = file.meta.related_multi_packs.iter();
        if related.len() as u64 > MAX_PAGES {
            return Err(format!("it passes the limit of {MAX_PAGES} pages"));
        }
        let related: VecDeque<_> =
            related.map(|link| files.locate(path, link)).collect::<Result<_, _>>()?;
        pages.add(&path.to_string_lossy(), file, |link| {
            let link = find_image(path, link, files);
            decode_linked_image(files, path, &link)
        })?;
        Ok::<_, String>(related)
    };
    let mut pending = add(path, bytes, files)?;
    let mut seen = HashSet::from_iter([canonical_path(path)]);
    while let Some(page) = pending.pop_front() {
        if seen.insert(canonical_path(&page)) {
            let bytes = files.read(&page).map_err(|cause| cause.to_string())?;
            let more = add(&page, &bytes, files);
            pending.extend(more.map_err(|cause| format!("{}: {cause}", page.display()))?);
        }
    }
    pages.finish(&path.to_string_lossy())
}

pub(crate) fn read_one_page(name: &str, json: &[u8], page: &Pixels) -> Result<SheetData, String> {
    let (mut pages, file) = (Pages::default(), parse(json)?);
    if file.page_count() > 1 || !file.meta.related_multi_packs.is_empty() {
        return Err("it has several pages, so embed its files and load it by path".into());
    }
    pages.add(name, file, |_| Ok(page.clone()))?;
    pages.finish(name)
}

fn parse(bytes: &[u8]) -> Result<SheetFile, String> {
    let text = decode_text(bytes).map_err(|cause| format!("not an Aseprite file, and {cause}"))?;
    parse_json(&text)
        .map_err(|cause| format!("cannot read it as an Aseprite file or a JSON sheet: {cause}"))
}

/// Finds a sheet's image. Aseprite can record a path on the artist's machine, so the sheet's own
/// folder is tried too. If the sheet names no image, one with the sheet's own name is used.
fn find_image(sheet: &Path, link: Option<&str>, files: &mut dyn ReadFile) -> String {
    let choices = match link.filter(|link| !link.is_empty()) {
        Some(url) if url.starts_with("data:") => return url.to_owned(),
        Some(link) => {
            let path = resolve(sheet, link);
            vec![link.to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into()]
        }
        None => {
            let stem = sheet.file_stem().unwrap_or_default().to_string_lossy();
            // "hero.png.json" and "hero.aseprite.json" both go with "hero.png".
            let stems = [&*stem, stem.rsplit_once('.').map_or(&*stem, |(shorter, _)| shorter)];
            let extensions = ["png", "PNG", "jpg", "JPG", "jpeg", "JPEG"];
            stems.map(|stem| extensions.map(|extension| format!("{stem}.{extension}"))).concat()
        }
    };
    let found = choices.iter().find(|choice| matches!(files.find(sheet, choice), Ok(Some(_))));
    found.unwrap_or(&choices[0]).clone()
}

/// Collects the pages of one sheet as they are read.
#[derive(Default)]
struct Pages {
    data: SheetData,
    stored_pixels: u64,
    budget: PageBudget,
    /// Clips given as lists of frame names. They are resolved last, since they can span pages.
    animations: Vec<Keyed<Vec<String>>>,
}

impl Pages {
    fn add(
        &mut self,
        file_name: &str,
        mut file: SheetFile,
        mut load: impl FnMut(Option<&str>) -> Result<Pixels, String>,
    ) -> Result<(), String> {
        let pages = file.take_pages();
        let frames = || pages.iter().flat_map(|page| &page.frames).map(|(_, frame)| frame);
        // A frame is stored with a one-pixel margin, so even an empty one takes space.
        let padded = |side: u32| u64::from(side) + 2;
        let areas = frames().map(|it| padded(it.frame.w).saturating_mul(padded(it.frame.h)));
        self.stored_pixels = areas.fold(self.stored_pixels, u64::saturating_add);
        check_stored_pixels(self.stored_pixels)?;
        if frames().any(|frame| frame.triangles.is_some()) {
            log::warn!("{file_name}: polygon packing is not supported, so frames are rectangles");
        }
        let mut scales = pages.iter().filter_map(|page| page.scale);
        if let Some(Scale(scale)) = scales.find(|scale| scale.0 != 1.0) {
            log::warn!("{file_name}: its scale of {scale} is ignored, so frames are as stored");
        }
        let first = self.data.frames.len();
        for Page { image, size, frames, .. } in &pages {
            let page = load(image.as_deref())?;
            self.budget.spend(&page)?;
            if let Some(Size { w, h }) = size.filter(|size| uvec2(size.w, size.h) != page.size()) {
                let UVec2 { x, y } = page.size();
                log::warn!(
                    "{file_name}: it describes a {w}x{h} image, but its image is {x}x{y}, \
                     so frames may be cut from the wrong places"
                );
            }
            for (index, (key, frame)) in frames.iter().enumerate() {
                let name = key.as_deref().or(frame.filename.as_deref()).unwrap_or_default();
                add_frame(&mut self.data, name, frame, &page)
                    .map_err(|cause| format!("frame {index} {name:?}: {cause}"))?;
            }
        }
        self.animations.append(&mut file.animations);
        add_meta(&mut self.data, file_name, &file.meta, first)
    }

    fn finish(self, sheet: &str) -> Result<SheetData, String> {
        let Self { mut data, animations, .. } = self;
        let indices = data.frames.iter().enumerate().rev();
        let indices: HashMap<_, _> = indices.map(|(index, frame)| (&frame.name, index)).collect();
        for (name, frames) in animations {
            let name = name.unwrap_or_default();
            match frames.iter().map(|frame| indices.get(frame).copied().ok_or(frame)).collect() {
                Ok(frames) => {
                    let clip =
                        ClipData { name, frames, reversed: false, ping_pong: false, passes: 0 };
                    data.clips.push(sheet, clip)?;
                }
                Err(frame) => {
                    log::warn!("{sheet}: clip {name:?} is left out: there is no frame {frame:?}");
                }
            }
        }
        Ok(data)
    }
}

fn add_frame(data: &mut SheetData, name: &str, frame: &Frame, page: &Pixels) -> Result<(), String> {
    let Frame { frame: area, rotated, .. } = *frame;
    let size_in_page = if rotated { uvec2(area.h, area.w) } else { area.size() };
    if area.corner().saturating_add(size_in_page).cmpgt(page.size()).any() {
        return Err(format!("it reaches outside the {}x{} image", page.size().x, page.size().y));
    }
    let corner = frame.sprite_source_size.map_or(UVec2::ZERO, Area::corner);
    let size = frame.source_size.map_or(area.size(), |size| uvec2(size.w, size.h));
    let size = size.max(corner.saturating_add(area.size()));
    check_size(size).map_err(|cause| cause.to_string())?;
    let image = TrimmedImage::new(size, corner, area.size(), |at| {
        let at = area.corner() + if rotated { uvec2(area.h - 1 - at.y, at.x) } else { at };
        page.get(at.x, at.y)
    });
    let from_edges = frame.borders.map(|edges| {
        let inset = uvec2(edges.left.into(), edges.top.into());
        let both = inset + uvec2(edges.right.into(), edges.bottom.into());
        (inset.as_ivec2(), size.saturating_sub(both))
    });
    if let middle @ Some(_) = from_edges.or(frame.scale9_borders.map(corner_and_size)) {
        let frame = data.frames.len();
        let keys = vec![SliceKey { frame, corner: IVec2::ZERO, size, middle, pivot: None }];
        data.bordered_frames.push(SliceData { name: name.to_owned(), keys });
    }
    let duration =
        frame.duration_ms.map_or(DEFAULT_FRAME_TIME, |ms| Duration::from_millis(ms as u64));
    let pivot = frame.anchor.or(frame.pivot).map(|Point { x, y }| vec2(x, y));
    data.frames.push(FrameData { name: name.to_owned(), image, duration, pivot });
    Ok(())
}

/// Adds a file's tags and slices. Their frame numbers are relative to the sheet's frame `first`.
fn add_meta(
    data: &mut SheetData,
    file_name: &str,
    meta: &Meta,
    first: usize,
) -> Result<(), String> {
    let count = data.frames.len() - first;
    for tag @ Tag { name, from, to, .. } in &meta.frame_tags {
        let clip = ClipData {
            name: name.clone(),
            frames: tag_frames(file_name, name, *from, *to, count).map(|at| first + at).collect(),
            reversed: matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse),
            ping_pong: matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse),
            passes: tag.repeat,
        };
        data.clips.push(file_name, clip)?;
    }
    for slice in &meta.slices {
        let keys = slice.keys.iter().map(|key| {
            let (corner, size) = corner_and_size(key.bounds);
            SliceKey {
                frame: key.frame.saturating_add(first),
                corner,
                size,
                middle: key.center.map(corner_and_size),
                pivot: key.pivot.map(|Point { x, y }| vec2(x, y)),
            }
        });
        data.slices.push(SliceData { name: slice.name.clone(), keys: keys.collect() });
    }
    Ok(())
}

fn corner_and_size(area: Area<i32>) -> (IVec2, UVec2) {
    (ivec2(area.x, area.y), area.size())
}
