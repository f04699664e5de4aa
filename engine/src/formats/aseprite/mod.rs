//! Aseprite's own files, flattened as its editor shows them.
//!
//! The chunks are read here because the crates that do it either panic and allocate without bound
//! on broken files, or refuse good ones, such as those with more than 256 palette colours.

mod blend;
mod cursor;
mod document;
mod flatten;
mod limits;

use self::blend::Mode;
use self::document::{Document, Layer};
use self::flatten::Flattener;
use super::sheet_data::{FrameData, SheetData, TrimmedImage};
use crate::image::Pixels;

/// Blending this many pixels can take a second, so a larger file is first checked for damage.
const SLOW_PIXELS: u64 = 1 << 25;

/// Frames are named by their index, from `"0"`. The layer or group `normal_layer` is left out of
/// them, and makes their normal maps.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    normal_layer: Option<&str>,
) -> Result<SheetData, String> {
    let mut document = Document::parse(name, bytes)?;
    let mut data = SheetData::default();
    if let Some(layer) = normal_layer {
        let mut normals = Document::parse(name, bytes)?;
        split_layers(&mut document.layers, &mut normals.layers, layer)?;
        data.normal_maps = flatten_all(&normals)?;
    }
    for (index, image) in flatten_all(&document)?.into_iter().enumerate() {
        let duration = document.frames[index].duration;
        data.frames.push(FrameData { name: index.to_string(), image, duration, pivot: None });
    }
    (data.clips, data.slices) = (document.tags, document.slices);
    Ok(data)
}

fn flatten_all(document: &Document<'_>) -> Result<Vec<TrimmedImage>, String> {
    let work = limits::check(document, &document.frames)?;
    let mut flattener = Flattener::new(document)?;
    if work > SLOW_PIXELS {
        flattener.check_cels()?;
    }
    let frame = |index| {
        let pixels = flattener.frame(index).map_err(|cause| format!("frame {index}: {cause}"))?;
        Ok(TrimmedImage::of(&pixels))
    };
    (0..document.frames.len()).map(frame).collect()
}

/// Hides the layers and groups called `name` in `art`, and shows only those in `normals`, even if
/// the artist has hidden them.
fn split_layers(art: &mut [Layer], normals: &mut [Layer], name: &str) -> Result<(), String> {
    if art.iter().all(|layer| layer.name != name) {
        let names: Vec<_> = art.iter().map(|layer| layer.name.as_str()).take(16).collect();
        return Err(format!("it has no layer named {name:?} among {names:?}"));
    }
    // For each group that holds the layer: whether it is normals, and whether that shows.
    let mut groups: Vec<(bool, bool)> = Vec::new();
    for (order, (color, normal)) in art.iter_mut().zip(normals).enumerate() {
        groups.truncate(color.depth.into());
        let (is_normal, is_shown) = match groups.last() {
            Some(&(true, is_group_shown)) => (true, is_group_shown && color.is_switched_on),
            _ => (color.name == name, color.name == name),
        };
        groups.push((is_normal, is_shown));
        color.is_visible &= !is_normal;
        // An artist may tint or fade the layer to see the art through it.
        (normal.is_visible, normal.is_isolated, normal.owner) = (is_shown, false, None);
        (normal.mode, normal.opacity, normal.order) = (Mode::Normal, 255, order);
    }
    Ok(())
}

pub(super) fn first_frame(name: &str, bytes: &[u8]) -> Result<Pixels, String> {
    let document = Document::parse(name, bytes)?;
    limits::check(&document, &document.frames[..1])?;
    Flattener::new(&document)?.frame(0)
}
