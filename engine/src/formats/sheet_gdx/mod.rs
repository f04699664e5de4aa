//! The `.atlas` files of libGDX and Spine, in the old style (`xy`, `size`) and the new (`bounds`).

mod entries;

use std::path::Path;

use glam::{IVec2, UVec2, ivec2, uvec2};

use self::entries::{Entry, entries};
use super::ReadFile;
use super::linked_image::PageBudget;
use super::sheet_data::{FrameData, SheetData, check_stored_pixels};
use super::sheet_page::{PageSource, Region, extent};
use crate::animation::sheet::DEFAULT_FRAME_TIME;
use crate::files::text::decode_text;
use crate::image::Pixels;

struct Page<'a> {
    link: &'a str,
    size: Option<UVec2>,
    is_premultiplied: bool,
    frames: Vec<Frame<'a>>,
}

struct Frame<'a> {
    name: &'a str,
    /// Its place among the frames of that name.
    index: Option<u32>,
    region: Region,
    /// A nine-patch's left, right, top and bottom borders.
    split: Option<[u16; 4]>,
}

/// A frame with an index is named `NAME_INDEX`, as its file was, and is part of the clip `NAME`.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<SheetData, String> {
    let (sheet, text) = (path.to_string_lossy(), decode_text(bytes)?);
    let pages = parse(&text)?;
    let frames = || pages.iter().flat_map(|page| &page.frames);
    check_stored_pixels(frames().map(|it| it.region.stored_pixels()).fold(0, u64::saturating_add))?;
    let (mut data, mut budget) = (SheetData::default(), PageBudget::default());
    for page in &pages {
        let source = PageSource {
            link: Some(page.link),
            size: page.size,
            extent: extent(page.frames.iter().map(|frame| frame.region)),
            is_alone: pages.len() == 1,
        };
        let mut pixels = source.load(path, files)?;
        budget.spend(&pixels)?;
        source.warn_of_other_size(&sheet, &pixels);
        if page.is_premultiplied {
            let rgba = pixels.colors().map(|color| color.to_array());
            pixels = Pixels::from_premultiplied(pixels.size(), rgba);
        }
        for frame in &page.frames {
            add_frame(&mut data, frame, &pixels)
                .map_err(|cause| format!("region {:?}: {cause}", frame.name))?;
        }
    }
    let places = frames().map(|frame| Some((frame.name, frame.index?)));
    data.add_sequences(&sheet, places)?;
    Ok(data)
}

fn add_frame(data: &mut SheetData, frame: &Frame<'_>, page: &Pixels) -> Result<(), String> {
    let image = frame.region.cut(page)?;
    let middle = frame.split.map(|borders| {
        let [left, right, top, bottom] = borders.map(u32::from);
        let both = uvec2(left + right, top + bottom);
        (uvec2(left, top).as_ivec2(), image.full_size.saturating_sub(both))
    });
    let name = match frame.index {
        Some(index) => format!("{}_{index}", frame.name),
        None => frame.name.to_owned(),
    };
    data.push_frame(FrameData { name, image, duration: DEFAULT_FRAME_TIME, pivot: None }, middle);
    Ok(())
}

fn parse(text: &str) -> Result<Vec<Page<'_>>, String> {
    let mut pages = Vec::<Page<'_>>::new();
    for entry in entries(text) {
        // A blank line comes before each page, but an editor may leave one before a region too.
        let has_position = entry.text("xy").or(entry.text("bounds")).is_some();
        if entry.starts_block && !has_position {
            pages.push(Page {
                link: entry.name,
                size: entry.numbers("size")?.map(UVec2::from).filter(|&size| size != UVec2::ZERO),
                is_premultiplied: entry.text("pma") == Some("true"),
                frames: Vec::new(),
            });
            continue;
        }
        let Some(page) = pages.last_mut() else {
            return Err(format!("line {}: a region comes before any page", entry.line));
        };
        let index = entry.numbers::<i32, 1>("index")?.and_then(|[index]| index.try_into().ok());
        let (region, split) = (region(&entry)?, entry.numbers("split")?);
        page.frames.push(Frame { name: entry.name, index, region, split });
    }
    Ok(pages)
}

fn region(entry: &Entry<'_>) -> Result<Region, String> {
    let problem = |cause| format!("line {}: region {:?} {cause}", entry.line, entry.name);
    let old_bounds = entry.numbers("xy")?.zip(entry.numbers("size")?);
    let bounds = entry.numbers("bounds")?.or(old_bounds.map(|([x, y], [w, h])| [x, y, w, h]));
    let [x, y, width, height]: [u16; 4] = bounds.ok_or_else(|| problem("has no bounds"))?;
    let size = uvec2(width.into(), height.into());
    let (offset, full_size) = match entry.numbers::<i16, 4>("offsets")? {
        Some([x, y, width, height]) => ([x, y], [width, height]),
        None => {
            (entry.numbers("offset")?.unwrap_or([0; 2]), entry.numbers("orig")?.unwrap_or([0; 2]))
        }
    };
    let [offset, mut full_size] = [offset, full_size].map(|pair| IVec2::from(pair.map(i32::from)));
    if full_size.min_element() <= 0 {
        full_size = size.as_ivec2();
    }
    // The file counts degrees anticlockwise, and offsets from the bottom.
    let quarter_turns = match entry.text("rotate").unwrap_or("false") {
        "false" | "0" => 0,
        "270" => 1,
        "180" => 2,
        "true" | "90" => 3,
        _ => return Err(problem("is rotated by something other than a quarter turn")),
    };
    Ok(Region {
        position: uvec2(x.into(), y.into()),
        size,
        quarter_turns,
        corner: ivec2(offset.x, full_size.y - i32::from(height) - offset.y),
        full_size: full_size.as_uvec2(),
    })
}
