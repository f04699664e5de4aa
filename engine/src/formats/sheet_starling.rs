//! The XML atlases of Starling and Sparrow, which Adobe Animate, TexturePacker and Kenney also use.

use std::path::Path;

use encoding_rs::UTF_8;
use foldhash::HashMap;
use glam::{IVec2, Vec2, Vec2Swizzles, vec2};
use roxmltree::Node;

use super::ReadFile;
use super::sheet_data::{FrameData, SheetData, check_stored_pixels};
use super::sheet_page::{PageSource, Region, extent};
use super::xml::{declared_encoding, error_at, named, parse_xml};
use crate::animation::sheet::DEFAULT_FRAME_TIME;
use crate::files::text::{check_text_size, decode_text_as};

struct Frame<'a> {
    name: &'a str,
    region: Region,
    /// In pixels of the untrimmed frame.
    pivot: Option<Vec2>,
    /// The clip that its name puts it in, and its number there.
    place: Option<(&'a str, u32)>,
}

/// Frames whose names differ only by a number at the end become a clip.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<SheetData, String> {
    check_text_size(bytes)?;
    let text = decode_text_as(declared_encoding(bytes).unwrap_or(UTF_8), bytes)?;
    let document = parse_xml(text.trim_start())?;
    let root = document.root_element();
    let frames = named(root, "SubTexture").map(|node| frame(node).map_err(|it| error_at(node, it)));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    let regions = frames.iter().map(|frame| frame.region);
    check_stored_pixels(regions.clone().map(Region::stored_pixels).fold(0, u64::saturating_add))?;

    let link = root.attribute("imagePath");
    let page = PageSource { link, size: None, extent: extent(regions), is_alone: true }
        .load(path, files)?;
    let mut data = SheetData::default();
    // Animate writes a pivot only on a clip's first frame, and where it changes.
    let mut clip_pivots = HashMap::default();
    for &Frame { name, region, mut pivot, place } in &frames {
        let image = region.cut(&page).map_err(|cause| format!("frame {name:?}: {cause}"))?;
        if let Some((clip, _)) = place {
            let latest = clip_pivots.entry(clip).or_insert(None);
            pivot = pivot.or(*latest);
            *latest = pivot;
        }
        let pivot = pivot.map(|pivot| pivot / image.full_size.as_vec2());
        data.frames.push(FrameData {
            name: name.into(),
            image,
            duration: DEFAULT_FRAME_TIME,
            pivot,
        });
    }
    data.add_sequences(&path.to_string_lossy(), frames.iter().map(|frame| frame.place))?;
    Ok(data)
}

fn frame<'a>(node: Node<'a, '_>) -> Result<Frame<'a>, String> {
    let required = |x, y| match pair(node, x, y)? {
        Some(pair) if pair.min_element() >= 0.0 => Ok(pair.round().as_uvec2()),
        _ => Err(format!("{x} and {y} cannot be negative")),
    };
    for key in ["x", "y", "width", "height"] {
        node.attribute(key).ok_or_else(|| format!("this SubTexture has no {key}"))?;
    }
    let is_rotated =
        node.attribute("rotated").is_some_and(|it| matches!(it, "true" | "True" | "1"));
    // Unlike in other sheets, the size is as it lies on the page.
    let stored_size = required("width", "height")?;
    let size = if is_rotated { stored_size.yx() } else { stored_size };
    let mut region = Region {
        position: required("x", "y")?,
        size,
        quarter_turns: is_rotated.into(),
        corner: IVec2::ZERO,
        full_size: size,
    };
    if let Some(full_size) = pair(node, "frameWidth", "frameHeight")?
        && full_size.min_element() > 0.0
    {
        region.full_size = full_size.round().as_uvec2();
        region.corner = (-pair(node, "frameX", "frameY")?.unwrap_or_default()).round().as_ivec2();
    }
    let name = node.attribute("name").unwrap_or_default();
    Ok(Frame { name, region, pivot: pair(node, "pivotX", "pivotY")?, place: place_in_clip(name) })
}

/// `None` if both attributes are absent. One alone counts as 0.
fn pair(node: Node<'_, '_>, x: &str, y: &str) -> Result<Option<Vec2>, String> {
    let number = |key| {
        let Some(text) = node.attribute(key) else { return Ok(0.0) };
        let number = text.trim().parse::<f32>().ok().filter(|number| number.is_finite());
        number.ok_or_else(|| format!("{key} is \"{text:.20}\", which is not a number"))
    };
    if !node.has_attribute(x) && !node.has_attribute(y) {
        return Ok(None);
    }
    Ok(Some(vec2(number(x)?, number(y)?)))
}

/// Splits "walk0003", "walk_3" or "walk 3.png" into "walk" and 3.
fn place_in_clip(name: &str) -> Option<(&str, u32)> {
    let is_extension = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |it| it.0);
    let mut start = stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    // Animate appends four digits to a symbol's name, which may itself end in a number.
    if stem.len() - start > 4 && !stem[start..].starts_with('0') {
        start = stem.len() - 4;
    }
    let clip = stem[..start].trim_end_matches([' ', '_', '-', '/', '.']);
    if clip.is_empty() { None } else { Some((clip, stem[start..].parse().ok()?)) }
}
