//! Matches the frame numbers in Aseprite's tags and slices to the frames that it exported.
//!
//! They differ after "Ignore Empty", "Split Tags" or the export of one tag, which leave the numbers
//! as they were in the sprite. Only the frames' names still tell which frame is which.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::schema::Meta;

/// Each exported frame's index in its file, by its number in the sprite.
pub(super) type Timeline = BTreeMap<i64, usize>;

/// `None` if the names do not tell, and nothing suggests that a number is not an index.
pub(super) fn from_names(names: &[&str], meta: &Meta) -> Result<Option<Timeline>, String> {
    if names.is_empty() || (meta.frame_tags.is_empty() && meta.slices.is_empty()) {
        return Ok(None);
    }
    if let Some(timeline) = from_default_names(names, meta) {
        return Ok(Some(timeline));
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

/// Reads `{title} ({layer}) #{tag} {frame}.{extension}`, where only the title and the extension are
/// always present. With several sprites or layers, the first one's frames are taken.
fn from_default_names(names: &[&str], meta: &Meta) -> Option<Timeline> {
    let starts: HashMap<_, _> = meta.frame_tags.iter().map(|tag| (&*tag.name, tag.from)).collect();
    let mut timeline = Timeline::new();
    let mut first_title = None;
    for (index, name) in names.iter().enumerate() {
        let stem = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase"))?;
        let (title, number) = split_default_name(stem, &starts)?;
        if *first_title.get_or_insert(title) == title {
            timeline.entry(number).or_insert(index);
        }
    }
    Some(timeline)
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
