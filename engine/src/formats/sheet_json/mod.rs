//! Cuts the frames of a JSON sheet out of its pages, and reads its clips and slices.

mod polygon;
mod schema;
mod tags;
mod timeline;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::{UVec2, uvec2, vec2};

use self::schema::{Frame, Keyed, Page, Point, Scale, SheetFile};
use self::tags::add_tags_and_slices;
use super::ReadFile;
use super::json::parse_json;
use super::linked_image::{MAX_PAGES, PageBudget};
use super::sheet_data::{ClipData, FrameData, SheetData, check_stored_pixels};
use super::sheet_page::{PageSource, Region, extent};
use crate::animation::sheet::DEFAULT_FRAME_TIME;
use crate::files::paths::canonical_path;
use crate::files::text::decode_text;
use crate::image::Pixels;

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
        pages.add(&path.to_string_lossy(), file, |source| source.load(path, files))?;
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
    let file = decode_text(bytes).and_then(|text| parse_json(&text));
    file.map_err(|cause| format!("it is in no other known format, and as a JSON sheet: {cause}"))
}

/// Collects the pages of one sheet as they are read.
#[derive(Default)]
struct Pages {
    data: SheetData,
    stored_pixels: u64,
    budget: PageBudget,
    polygon_tests: u64,
    /// Clips given as lists of frame names. They are resolved last, since they can span pages.
    animations: Vec<Keyed<Vec<String>>>,
}

impl Pages {
    fn add(
        &mut self,
        file_name: &str,
        mut file: SheetFile,
        mut load: impl FnMut(&PageSource<'_>) -> Result<Pixels, String>,
    ) -> Result<(), String> {
        let pages = file.take_pages();
        let frames = || pages.iter().flat_map(|page| &page.frames).map(|(_, frame)| frame);
        let areas = frames().map(|frame| frame.region().stored_pixels());
        self.stored_pixels = areas.fold(self.stored_pixels, u64::saturating_add);
        check_stored_pixels(self.stored_pixels)?;
        let mut scales = pages.iter().filter_map(|page| page.scale);
        if let Some(Scale(scale)) = scales.find(|scale| scale.0 != 1.0) {
            log::warn!("{file_name}: its scale of {scale} is ignored, so frames are as stored");
        }
        let first = self.data.frames.len();
        for Page { image, size, frames, .. } in &pages {
            let source = PageSource {
                link: image.as_deref(),
                size: size.map(|size| uvec2(size.w, size.h)),
                extent: extent(frames.iter().map(|(_, frame)| frame.region())),
                is_alone: pages.len() == 1,
            };
            let page = load(&source)?;
            self.budget.spend(&page)?;
            source.warn_of_other_size(file_name, &page);
            for (index, (key, frame)) in frames.iter().enumerate() {
                let name = key.as_deref().or(frame.filename.as_deref()).unwrap_or_default();
                self.add_frame(name, frame, &page)
                    .map_err(|cause| format!("frame {index} {name:?}: {cause}"))?;
            }
        }
        self.animations.append(&mut file.animations);
        add_tags_and_slices(&mut self.data, file_name, &file.meta, first)
    }

    fn add_frame(&mut self, name: &str, frame: &Frame, page: &Pixels) -> Result<(), String> {
        let region = frame.region();
        let image = if frame.triangles.is_empty() || frame.page_vertices.is_empty() {
            region.cut(page)?
        } else {
            region.check_within(page)?;
            let (vertices, tests) = (&frame.page_vertices, &mut self.polygon_tests);
            let alone = polygon::isolate(page, region, vertices, &frame.triangles, tests)?;
            Region { position: UVec2::ZERO, ..region }.cut(&alone)?
        };
        let from_edges = frame.borders.map(|edges| {
            let inset = uvec2(edges.left.into(), edges.top.into());
            let both = inset + uvec2(edges.right.into(), edges.bottom.into());
            (inset.as_ivec2(), image.full_size.saturating_sub(both))
        });
        let duration =
            frame.duration_ms.map_or(DEFAULT_FRAME_TIME, |ms| Duration::from_millis(ms as u64));
        let pivot = frame.anchor.or(frame.pivot).map(|Point { x, y }| vec2(x, y));
        let middle = from_edges.or(frame.scale9_borders.map(|area| area.corner_and_size()));
        self.data.push_frame(FrameData { name: name.to_owned(), image, duration, pivot }, middle);
        Ok(())
    }

    fn finish(self, sheet: &str) -> Result<SheetData, String> {
        let Self { mut data, animations, .. } = self;
        let indices = data.frames.iter().enumerate().rev();
        let indices: HashMap<_, _> = indices.map(|(index, frame)| (&frame.name, index)).collect();
        for (name, frames) in animations {
            let name = name.unwrap_or_default();
            match frames.iter().map(|frame| indices.get(frame).copied().ok_or(frame)).collect() {
                Ok(frames) => data.clips.push(sheet, ClipData::looping(name, frames))?,
                Err(frame) => {
                    log::warn!("{sheet}: clip {name:?} is left out: there is no frame {frame:?}");
                }
            }
        }
        Ok(data)
    }
}
