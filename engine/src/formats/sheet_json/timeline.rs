//! Matches the frame numbers in Aseprite's tags and slices to the frames that it exported.
//!
//! They differ after "Ignore Empty", "Split Tags" or the export of one tag, which leave the numbers
//! as they were in the sprite. Only the frames' names still tell which frame is which.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::schema::{Meta, Tag};

/// How many words at the end of a tag's name are tried as not being part of a title.
const MAX_WORDS: usize = 16;

/// Each exported frame's index in its file, by its number in the sprite.
pub(super) type Timeline = BTreeMap<i64, usize>;

/// `None` if the names do not tell, and nothing suggests that a number is not an index.
pub(super) fn from_names(names: &[&str], meta: &Meta) -> Result<Option<Timeline>, String> {
    if names.is_empty() || (meta.frame_tags.is_empty() && meta.slices.is_empty()) {
        return Ok(None);
    }
    if let Some(sprites) = sprites(names, meta) {
        return Ok(sprites.into_iter().next().map(|(_, timeline)| timeline));
    }
    let app = meta.app.as_str().unwrap_or_default().to_lowercase();
    if !app.contains("aseprite") && !app.contains("libresprite") {
        return Ok(None);
    }
    let numbers: Option<Vec<_>> = names.iter().map(|name| last_number(name)).collect();
    let numbers = numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b));
    let has_gap = match numbers {
        Some(numbers) if numbers[0] == 0 => {
            return Ok(Some(numbers.into_iter().zip(0..).collect()));
        }
        // Names can count from 1, so these might or might not have lost their first frame.
        Some(numbers) => numbers.windows(2).any(|pair| pair[0] + 1 < pair[1]),
        None => false,
    };
    if has_gap || meta.frame_tags.iter().any(|tag| tag.to >= names.len() as i64) {
        return Err(
            "frames were left out of it, as by Aseprite's \"Ignore Empty\", and their names do \
                    not tell which: export it without that, or with the default item filename"
                .into(),
        );
    }
    Ok(None)
}

/// The title and the frames of each sprite, in the sheet's order. It reads the default names,
/// `{title} ({layer}) #{tag} {frame}.{extension}`, where only the title and the extension are always
/// present. Of split layers, the first one's frames are taken.
pub(super) fn sprites<'a>(names: &[&'a str], meta: &Meta) -> Option<Vec<(&'a str, Timeline)>> {
    let starts: HashMap<_, _> = meta.frame_tags.iter().map(|tag| (&*tag.name, tag.from)).collect();
    let (mut sprites, mut places) = (Vec::new(), HashMap::default());
    for (index, name) in names.iter().enumerate() {
        let stem = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase"))?;
        let (with_layer, number) = split_default_name(stem, &starts).unwrap_or((stem, 0));
        let split = with_layer.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let title = split.map_or(with_layer, |(title, _)| title);
        let (place, first_layer) = *places.entry(title).or_insert_with(|| {
            sprites.push((title, Timeline::new()));
            (sprites.len() - 1, with_layer)
        });
        if with_layer == first_layer {
            sprites[place].1.entry(number).or_insert(index);
        }
    }
    Some(sprites)
}

/// For each tag of a sheet of several sprites, the index of its sprite, where that can be told.
///
/// The file does not say. But a tag's name may start with its sprite's title, and Aseprite lists
/// one sprite's tags after another's, each in the order of their first frames.
pub(super) fn owners(sprites: &[(&str, Timeline)], tags: &[Tag]) -> Vec<Option<usize>> {
    let titles: HashMap<_, _> = sprites.iter().map(|(title, _)| *title).zip(0..).collect();
    let has_a_run_each = runs(tags).count() == sprites.len();
    let numbered =
        runs(tags).zip(0..).flat_map(|(run, number)| run.iter().map(move |it| (it, number)));
    let owner = |(tag, run): (&Tag, usize)| {
        let ends = tag.name.rmatch_indices(|letter: char| !letter.is_alphanumeric());
        let by_title = ends.take(MAX_WORDS).find_map(|(end, _)| titles.get(&tag.name[..end]));
        by_title.copied().or((has_a_run_each || run == 0).then_some(run))
    };
    numbered.map(owner).collect()
}

/// Splits tags wherever their frame numbers start over, as they do with each sprite.
fn runs(tags: &[Tag]) -> impl Iterator<Item = &[Tag]> {
    tags.chunk_by(|a, b| (a.from, b.to) < (b.from, a.to))
}

/// The frames that each name has once its number is taken off, as `{tag}_{tagframe}` gives them.
/// Empty if the tags may all be one sprite's, since their numbers then serve.
pub(super) fn by_stem<'a>(names: &[&'a str], tags: &[Tag]) -> HashMap<&'a str, Vec<usize>> {
    let mut frames = HashMap::<_, Vec<_>>::default();
    if runs(tags).count() < 2 {
        return frames;
    }
    for (index, name) in names.iter().enumerate() {
        let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let stem = unnumbered.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        frames.entry(stem).or_default().push(index);
    }
    frames
}

/// The title with any layer, and the frame's number. After a tag, frames count from its start.
fn split_default_name<'a>(stem: &'a str, starts: &HashMap<&str, i64>) -> Option<(&'a str, i64)> {
    let tagged = |text: &'a str| {
        let (title, tag) = text.rsplit_once(" #")?;
        Some((title, *starts.get(tag)?))
    };
    if let Some(only_frame) = tagged(stem) {
        return Some(only_frame);
    }
    let (rest, number) = stem.rsplit_once(' ')?;
    let (title, start) = tagged(rest).unwrap_or((rest, 0));
    Some((title, start.saturating_add(number.parse::<u16>().ok()?.into())))
}

fn last_number(name: &str) -> Option<i64> {
    let mut runs = name.rsplit(|letter: char| !letter.is_ascii_digit());
    runs.find(|run| !run.is_empty())?.parse::<u16>().ok().map(i64::from)
}
