//! Aseprite's own files, flattened as its editor shows them.
//!
//! The chunks are read here because the crates that do it either panic and allocate without bound
//! on broken files, or refuse good ones, such as those with more than 256 palette colours.

mod blend;
mod cursor;
mod document;
mod flatten;
mod limits;

use foldhash::HashMap;

use self::blend::Mode;
use self::document::{Document, Layer};
use self::flatten::Flattener;
use super::sheet_data::{FrameData, SheetData, TrimmedImage};
use crate::image::Pixels;

/// Blending this many pixels can take a second, so a larger file is first checked for damage.
const SLOW_PIXELS: u64 = 1 << 25;
/// Linked cels can repeat one text thousands of times.
const MAX_EVENT_BYTES: usize = 16 << 20;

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
    data.events = events(&document)?;
    document.tags.into_iter().try_for_each(|tag| data.clips.push(name, tag))?;
    data.slices = document.slices;
    Ok(data)
}

/// The user data of each frame's cels, on any layer, from the bottom up. A cel that is only held
/// over from the frame before, by a link, has none.
fn events(document: &Document<'_>) -> Result<HashMap<usize, Vec<String>>, String> {
    let (mut events, mut bytes) = (HashMap::<_, Vec<_>>::default(), 0);
    for (index, frame) in document.frames.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &document.frames[before].cels);
        let mut cels: Vec<_> = frame.cels.iter().filter(|(_, cel)| cel.text.is_some()).collect();
        cels.retain(|(layer, cel)| {
            before.and_then(|it| it.get(layer)).is_none_or(|it| it.source != cel.source)
        });
        cels.sort_by_key(|(layer, _)| **layer);
        for text in cels.into_iter().filter_map(|(_, cel)| cel.text.as_deref()) {
            bytes += text.len();
            if bytes > MAX_EVENT_BYTES {
                return Err(format!(
                    "its user data passes the limit of {} MiB",
                    MAX_EVENT_BYTES >> 20
                ));
            }
            events.entry(index).or_default().push(text.to_owned());
        }
    }
    Ok(events)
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
