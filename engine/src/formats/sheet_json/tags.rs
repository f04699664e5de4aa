//! Turns Aseprite's tags and slices into a sheet's clips and slices.

use glam::vec2;

use super::schema::{Direction, Meta, Point, Tag};
use super::timeline::{self, Timeline};
use crate::formats::sheet_data::{ClipData, ClipFrame, SheetData, SliceData, SliceKey, tag_frames};

/// Adds a file's tags and slices. Its frames are those of `data` from `first` on.
pub(super) fn add_tags_and_slices(
    data: &mut SheetData,
    file_name: &str,
    meta: &Meta,
    first: usize,
) -> Result<(), String> {
    let names: Vec<_> = data.frames[first..].iter().map(|frame| &*frame.name).collect();
    let (count, timeline) = (names.len(), timeline::from_names(&names, meta)?);
    // With no sign of a missing frame, a tag that reaches past the end is stale, and is cut.
    let timeline =
        timeline.filter(|all| all.iter().any(|(&number, &index)| number != index as i64));
    let sprites = timeline::sprites(&names, meta).unwrap_or_default();
    let (owners, by_stem) =
        (timeline::owners(&sprites, &meta.frame_tags), timeline::by_stem(&names, &meta.frame_tags));
    for (tag @ Tag { name, from, to, .. }, owner) in meta.frame_tags.iter().zip(owners) {
        let length = to.saturating_sub(*from).saturating_add(1);
        let named = by_stem.get(name.as_str()).filter(|frames| frames.len() as i64 == length);
        let frames = match (owner, named, &timeline) {
            (Some(owner), ..) if sprites.len() > 1 => {
                frames_of(file_name, tag, &sprites[owner].1, first)
            }
            (None, ..) if sprites.len() > 1 => {
                log::warn!(
                    "{file_name}: tag {name:?} is left out, since nothing tells which sprite it is \
                     from: export with --tagname-format {{title}}_{{tag}}"
                );
                continue;
            }
            (_, Some(named), _) => {
                named.iter().map(|index| ClipFrame::Shown(first + index)).collect()
            }
            (.., Some(timeline)) => frames_of(file_name, tag, timeline, first),
            (.., None) => tag_frames(file_name, name, *from, *to, count)
                .map(|index| ClipFrame::Shown(first + index))
                .collect(),
        };
        let clip = ClipData {
            name: name.clone(),
            frames,
            reversed: matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse),
            ping_pong: matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse),
            passes: tag.repeat,
            event: user_data(&tag.data),
        };
        data.clips.push(file_name, clip)?;
    }
    let layers = meta.layers.as_array().into_iter().flatten();
    for cel in layers.filter_map(|layer| layer["cels"].as_array()).flatten() {
        let index = cel["frame"].as_i64().and_then(|number| match &timeline {
            Some(timeline) => timeline.get(&number).copied(),
            None => usize::try_from(number).ok().filter(|&index| index < count),
        });
        if let Some((index, text)) = index.zip(user_data(&cel["data"])) {
            data.events.entry(first + index).or_default().push(text);
        }
    }
    for slice in &meta.slices {
        let keys = slice.keys.iter().map(|key| {
            // A key on a frame that was left out starts at the next one.
            let index = match &timeline {
                Some(timeline) => {
                    let mut later = timeline.range(key.frame as i64..);
                    later.next().map_or(count, |(_, &index)| index)
                }
                None => key.frame,
            };
            let (corner, size) = key.bounds.corner_and_size();
            SliceKey {
                frame: index.saturating_add(first),
                corner,
                size,
                middle: key.center.map(|center| center.corner_and_size()),
                pivot: key.pivot.map(|Point { x, y }| vec2(x, y)),
            }
        });
        data.slices.push(SliceData { name: slice.name.clone(), keys: keys.collect() });
    }
    Ok(())
}

fn user_data(value: &serde_json::Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// A frame that was left out is blank. The file has lost its duration, so it takes a neighbour's.
fn frames_of(file_name: &str, tag: &Tag, timeline: &Timeline, first: usize) -> Vec<ClipFrame> {
    // Aseprite numbers its frames in 16 bits.
    let numbers = tag.from.max(0)..=tag.to.min(u16::MAX.into());
    if numbers.is_empty() {
        return Vec::new();
    }
    let Some((_, &(mut neighbour))) = timeline.range(numbers.clone()).next() else {
        return Vec::new();
    };
    let mut frames = Vec::new();
    for number in numbers {
        if let Some(&index) = timeline.get(&number) {
            neighbour = index;
            frames.push(ClipFrame::Shown(first + index));
        } else {
            frames.push(ClipFrame::BlankLike(first + neighbour));
        }
    }
    if frames.iter().any(|frame| matches!(frame, ClipFrame::BlankLike(_))) {
        log::warn!(
            "{file_name}: tag {:?} has frames that were not exported, as with \"Ignore Empty\". \
             They are blank, and last as long as their neighbours",
            tag.name
        );
    }
    frames
}
