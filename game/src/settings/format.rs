//! Reads settings from text a value at a time, and changes values in place.

use std::ops::{Range, RangeInclusive};

use sprightly::Button;
use toml::de::{DeTable, DeValue};

use super::{ACTIONS, Action, Settings, rebind};
use crate::content::{content, describe_toml_error};
use crate::locale::fill;

pub const TEXT_SIZES: RangeInclusive<u16> = 100..=150;
pub const SPEEDS: RangeInclusive<u16> = 50..=300;
const HEADER: &str = "# Lampthief's settings. Numbers are percentages.\n";
/// A file with more broken lines than this is no settings file, and none of it is used.
const MAX_ERRORS: usize = 20;
const BIND: &str = "bind_";

enum Slot<'a> {
    Switch(&'a mut bool),
    Scaling(&'a mut bool),
    Percent(&'a mut u16, RangeInclusive<u16>),
}

fn slots(settings: &mut Settings) -> [(&'static str, Slot<'_>); 10] {
    [
        ("fullscreen", Slot::Switch(&mut settings.fullscreen)),
        ("scaling", Slot::Scaling(&mut settings.scales_to_fit)),
        ("text_size", Slot::Percent(&mut settings.text_size, TEXT_SIZES)),
        ("effects_volume", Slot::Percent(&mut settings.effects_volume, 0..=100)),
        ("music_volume", Slot::Percent(&mut settings.music_volume, 0..=100)),
        ("animation_speed", Slot::Percent(&mut settings.animation_speed, SPEEDS)),
        ("shake", Slot::Percent(&mut settings.shake, 0..=100)),
        ("flicker", Slot::Switch(&mut settings.flicker)),
        ("color_blind", Slot::Switch(&mut settings.color_blind)),
        ("assist", Slot::Switch(&mut settings.assist)),
    ]
}

impl Slot<'_> {
    /// The error says what it takes.
    fn read(self, value: &DeValue<'_>) -> Result<(), String> {
        let words = &content().strings.options;
        match self {
            Self::Switch(slot) => *slot = value.as_bool().ok_or(&*words.wants_switch)?,
            Self::Scaling(slot) => {
                let name = value.as_str().map(str::trim).filter(|it| ["whole", "fit"].contains(it));
                *slot = name.ok_or(&*words.wants_scaling)? == "fit";
            }
            Self::Percent(slot, range) => {
                let digits = match value {
                    DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
                    DeValue::Float(number) => {
                        number.as_str().trim_end_matches('0').trim_end_matches('.')
                    }
                    _ => "",
                };
                let number = digits.parse().ok().filter(|number| range.contains(number));
                let wanted = || {
                    fill(&words.wants_number, &range.start().to_string(), range.end()).to_string()
                };
                *slot = number.ok_or_else(wanted)?;
            }
        }
        Ok(())
    }

    fn written(&self) -> String {
        match self {
            Self::Switch(value) => value.to_string(),
            Self::Scaling(scales_to_fit) => {
                if **scales_to_fit { "\"fit\"" } else { "\"whole\"" }.to_owned()
            }
            Self::Percent(value, _) => value.to_string(),
        }
    }
}

/// UTF-8 or UTF-16 as editors save it, with what they slip in made plain.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ");
    text.replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}

fn plain_key(key: &str) -> String {
    key.replace('-', "_").replace("colour", "color")
}

fn key_of(action: Action) -> String {
    plain_key(&format!("{BIND}{}", action.id()))
}

/// The settings, and a line of explanation for each value that had to stay at its default.
pub fn read(text: &str) -> (Settings, Vec<String>) {
    let (text, mut errors) = without_broken_lines(text.to_ascii_lowercase());
    let mut settings = Settings::default();
    for (key, value) in DeTable::parse(&text).iter().flat_map(|table| table.get_ref()) {
        let (name, line) = (plain_key(key.get_ref()), line_of(&text, key.span().start));
        let outcome = match ACTIONS.iter().find(|(action, ..)| key_of(*action) == name) {
            Some(&(action, ..)) => read_buttons(value.get_ref()).map(|buttons| {
                settings.bindings.set(action, [] as [Button; 0]);
                buttons
                    .into_iter()
                    .for_each(|button| rebind(&mut settings.bindings, action, button));
            }),
            None => {
                let slot = slots(&mut settings).into_iter().find(|(other, _)| *other == name);
                slot.map_or(Ok(()), |(_, slot)| slot.read(value.get_ref()))
            }
        };
        errors.extend(outcome.err().map(|wanted| {
            (line, format!("{} {wanted}", fill(&content().strings.options.bad_value, &name, line)))
        }));
    }
    errors.sort_by_key(|(line, _)| *line);
    errors.dedup_by_key(|(line, _)| *line);
    (settings, errors.into_iter().map(|(_, fault)| fault).collect())
}

fn line_of(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].matches('\n').count() + 1
}

/// Blanks each line that is not TOML, and says what was wrong with it.
fn without_broken_lines(mut text: String) -> (String, Vec<(usize, String)>) {
    let mut errors = Vec::new();
    while let Some(error) = DeTable::parse(&text).err().filter(|_| errors.len() < MAX_ERRORS) {
        let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        errors.push((line_of(&text, offset), describe_toml_error(&text, &error)));
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
        text.replace_range(start..end, "");
    }
    (text, errors)
}

fn read_buttons(value: &DeValue<'_>) -> Result<Vec<Button>, String> {
    let words = &content().strings.options;
    let button = |value: &DeValue<'_>| {
        let name = value.as_str().ok_or(&*words.wants_names)?;
        name.parse().map_err(|_| fill(&words.wants_button, name, "").to_string())
    };
    match value.as_array() {
        Some(names) => names.iter().map(|name| button(name.get_ref())).collect(),
        None => button(value).map(|button| vec![button]),
    }
}

fn entries(settings: &Settings) -> Vec<(String, String)> {
    let bindings = settings.bindings.iter().map(|(&action, buttons)| {
        let names: Vec<_> = buttons.iter().map(|button| format!("\"{button}\"")).collect();
        (key_of(action), format!("[{}]", names.join(", ")))
    });
    let mut copy = settings.clone();
    let values = slots(&mut copy).map(|(key, slot)| (key.to_owned(), slot.written()));
    values.into_iter().chain(bindings).collect()
}

/// `text` with the values that differ between `old` and `new`. The error is the text's first fault.
pub fn rewrite(mut text: String, old: &Settings, new: &Settings) -> Result<String, String> {
    if let Some(fault) = read(&text).1.into_iter().next() {
        return Err(fault);
    }
    // A new file lists every value, to show what there is. Bindings are left free to improve.
    let is_new = text.trim().is_empty();
    if is_new {
        HEADER.clone_into(&mut text);
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    for ((key, value), (_, before)) in entries(new).into_iter().zip(entries(old)) {
        if value != before || is_new && !key.starts_with(BIND) {
            match span_of(&text, &key) {
                Some(span) => text.replace_range(span, &value),
                // Under a table's heading it would belong to that table.
                None if text.lines().any(|line| line.trim_start().starts_with('[')) => {
                    text.insert_str(0, &format!("{key} = {value}{ending}"));
                }
                None => {
                    let gap = if text.ends_with('\n') { "" } else { ending };
                    text.push_str(&format!("{gap}{key} = {value}{ending}"));
                }
            }
        }
    }
    Ok(text)
}

fn span_of(text: &str, wanted: &str) -> Option<Range<usize>> {
    let text = text.to_ascii_lowercase();
    let table = DeTable::parse(&text).ok()?;
    let found = table.get_ref().iter().rfind(|(key, _)| plain_key(key.get_ref()) == wanted);
    found.map(|(_, value)| value.span())
}
