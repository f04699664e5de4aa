//! Reads settings from TOML one value at a time, so that one mistake costs only one setting.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sprightly::Button;
use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Value};

use super::repeats::Repeats;
use super::{ACTIONS, Action, Settings, rebind};
use crate::content::{describe_toml_error, line_at};
use crate::locale::{is_language_code, strings};

pub const TEXT_SIZES: RangeInclusive<u16> = 100..=150;
pub const SPEEDS: RangeInclusive<u16> = 50..=300;
const HEADER: &str = "# Lampthief's settings. Numbers are percentages.\n";
/// A file with more broken lines than this is taken for some other file, and is ignored.
const MAX_ERRORS: usize = 20;
/// A longer key is cut short in a message, so that its banner fits the screen.
const MAX_KEY_SHOWN: usize = 40;
const SYSTEM_LANGUAGE: &str = "auto";
const BIND: &str = "bind_";

/// A field of `Settings`, with the type that it has in the file.
enum Field<'a> {
    Language(&'a mut Option<String>),
    Switch(&'a mut bool),
    Scaling(&'a mut bool),
    Percent(&'a mut u16, RangeInclusive<u16>),
}

fn fields(settings: &mut Settings) -> [(&'static str, Field<'_>); 12] {
    [
        ("language", Field::Language(&mut settings.language)),
        ("fullscreen", Field::Switch(&mut settings.fullscreen)),
        ("whole_floor", Field::Switch(&mut settings.whole_floor)),
        ("scaling", Field::Scaling(&mut settings.scales_to_fit)),
        ("text_size", Field::Percent(&mut settings.text_size, TEXT_SIZES)),
        ("effects_volume", Field::Percent(&mut settings.effects_volume, 0..=100)),
        ("music_volume", Field::Percent(&mut settings.music_volume, 0..=100)),
        ("animation_speed", Field::Percent(&mut settings.animation_speed, SPEEDS)),
        ("shake", Field::Percent(&mut settings.shake, 0..=100)),
        ("flicker", Field::Switch(&mut settings.flicker)),
        ("color_blind", Field::Switch(&mut settings.color_blind)),
        ("assist", Field::Switch(&mut settings.assist)),
    ]
}

impl Field<'_> {
    /// The error tells the player which values the field accepts.
    fn read(self, value: &DeValue<'_>) -> Result<(), String> {
        let words = &strings().options;
        match self {
            Self::Language(field) => {
                let code = value.as_str().map(str::trim).filter(|it| is_language_code(it));
                let code = code.ok_or(&*words.wants_language)?;
                *field = (code != SYSTEM_LANGUAGE).then(|| code.to_owned());
            }
            Self::Switch(field) => *field = value.as_bool().ok_or(&*words.wants_switch)?,
            Self::Scaling(field) => {
                let name = value.as_str().map(str::trim).filter(|it| ["whole", "fit"].contains(it));
                *field = name.ok_or(&*words.wants_scaling)? == "fit";
            }
            Self::Percent(field, range) => {
                let digits = match value {
                    DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
                    DeValue::Float(it) => it.as_str().trim_end_matches('0').trim_end_matches('.'),
                    _ => "",
                };
                let Some(number) = digits.parse().ok().filter(|it| range.contains(it)) else {
                    return Err(words.wants_number(*range.start(), *range.end()));
                };
                *field = number;
            }
        }
        Ok(())
    }

    fn to_toml(&self) -> Value {
        match self {
            Self::Language(code) => code.as_deref().unwrap_or(SYSTEM_LANGUAGE).into(),
            Self::Switch(is_on) => (**is_on).into(),
            Self::Scaling(scales_to_fit) => if **scales_to_fit { "fit" } else { "whole" }.into(),
            Self::Percent(percent, _) => i64::from(**percent).into(),
        }
    }
}

/// Decodes UTF-8 or UTF-16, and replaces the curly quotes and odd spaces that editors insert.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // A stray byte at the end of a UTF-16 file must not spoil its last line.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    let text = text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ");
    text.replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}

fn normalize_key(key: &str) -> String {
    key.to_ascii_lowercase().replace('-', "_").replace("colour", "color")
}

fn key_of(action: Action) -> String {
    normalize_key(&format!("{BIND}{}", action.id()))
}

/// Returns the settings, and a message for each line that was ignored. Case does not matter.
pub fn read(text: &str) -> (Settings, Vec<String>) {
    let (text, mut errors, _) = without_broken_lines(text.to_ascii_lowercase());
    let mut settings = Settings::default();
    let table = DeTable::parse(&text).map(|table| table.into_inner()).unwrap_or_default();
    for (key, value) in &table {
        let (name, line) = (normalize_key(key.get_ref()), line_at(&text, key.span().start));
        if let Err(wanted) = read_value(&mut settings, &name, value.get_ref()) {
            errors.push((line, strings().options.bad_value(line, &name, &wanted)));
        }
    }
    errors.sort_by_key(|(line, _)| *line);
    errors.dedup_by_key(|(line, _)| *line);
    (settings, errors.into_iter().map(|(_, error)| error).collect())
}

/// Returns a message for each key or table that `read` passes over or meets twice. These are not
/// errors, which would stop the file being saved, since a later version may have written them.
pub fn doubtful_lines(text: &str) -> Vec<String> {
    let words = &strings().options;
    let (text, _, repeats) = without_broken_lines(text.to_ascii_lowercase());
    let table = DeTable::parse(&text).map(|table| table.into_inner()).unwrap_or_default();
    let mut keys = Vec::from_iter(table.keys());
    keys.sort_by_key(|key| key.span().start);
    let restored = repeats.restore(text.clone());
    let known = entries(&Settings::default());
    let (mut seen, mut messages) = (BTreeSet::new(), Vec::new());
    for key in keys {
        let line = line_at(&text, key.span().start);
        let written = repeats.original_name(key.get_ref());
        let name = normalize_key(written);
        let cut = |text: &str| String::from_iter(text.chars().take(MAX_KEY_SHOWN));
        messages.push(if known.iter().any(|(other, _)| *other == name) {
            if seen.insert(name) {
                continue;
            }
            words.set_twice(line, &cut(written))
        } else if let Some(heading) = heading_at(&restored, line) {
            words.heading(line, &cut(heading))
        } else {
            words.unknown_key(line, &cut(written))
        });
        if messages.len() == MAX_ERRORS {
            break;
        }
    }
    messages
}

/// The heading on a line, with its brackets. Lines count from 1.
fn heading_at(text: &str, line: usize) -> Option<&str> {
    let heading = text.lines().nth(line - 1)?.split('#').next()?.trim();
    heading.starts_with('[').then_some(heading)
}

/// An unknown key is left to `doubtful_lines`.
fn read_value(settings: &mut Settings, key: &str, value: &DeValue<'_>) -> Result<(), String> {
    if let Some(&(action, ..)) = ACTIONS.iter().find(|(action, ..)| key_of(*action) == key) {
        let buttons = read_buttons(value)?;
        settings.bindings.set(action, [] as [Button; 0]);
        buttons.into_iter().for_each(|button| rebind(&mut settings.bindings, action, button));
    } else if let Some((_, field)) = fields(settings).into_iter().find(|it| it.0 == key) {
        field.read(value)?;
    }
    Ok(())
}

/// Empties each line that is not valid TOML, and renames each repeated key. Also returns the broken
/// lines' numbers and errors.
fn without_broken_lines(mut text: String) -> (String, Vec<(usize, String)>, Repeats) {
    let (mut errors, mut repeats) = (Vec::new(), Repeats::default());
    while errors.len() < MAX_ERRORS
        && let Some(error) = DeTable::parse(&text).err()
    {
        if repeats.rename(&mut text, error.message(), error.span()) {
            continue;
        }
        let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let line = line_at(&text, offset);
        errors.push((line, describe_toml_error(line, error.message())));
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
        text.replace_range(start..end, "");
    }
    (text, errors, repeats)
}

fn read_buttons(value: &DeValue<'_>) -> Result<Vec<Button>, String> {
    let words = &strings().options;
    let button = |value: &DeValue<'_>| {
        let name = value.as_str().ok_or(&*words.wants_names)?;
        name.parse().map_err(|_| words.wants_button(name))
    };
    match value.as_array() {
        Some(names) => names.iter().map(|name| button(name.get_ref())).collect(),
        None => button(value).map(|button| vec![button]),
    }
}

fn entries(settings: &Settings) -> Vec<(String, Value)> {
    let bindings = settings.bindings.iter().map(|(&action, buttons)| {
        (key_of(action), buttons.iter().map(Button::to_string).collect())
    });
    let values = fields(&mut settings.clone()).map(|(key, it)| (key.to_owned(), it.to_toml()));
    values.into_iter().chain(bindings).collect()
}

/// Writes into `text` the values that differ between `old` and `new`, and keeps its comments.
/// If `text` has any error, this returns the first one instead.
pub fn rewrite(text: &str, old: &Settings, new: &Settings) -> Result<String, String> {
    if let Some(error) = read(text).1.into_iter().next() {
        return Err(error);
    }
    // A new file lists every value, to show the player what there is. It leaves out unchanged
    // bindings, so that a later version can improve their defaults.
    let is_new = text.trim().is_empty();
    let mut repeats = Repeats::default();
    let mut document = parse_for_editing(if is_new { "" } else { text }, &mut repeats)?;
    let all = entries(new).into_iter().zip(entries(old)).zip(entries(&Settings::default()));
    for (((key, value), (_, before)), (_, default)) in all {
        if value.to_string() != before.to_string() {
            set(&mut document, &key, value);
        } else if is_new && !key.starts_with(BIND) {
            // A value that a flag has set for now is not the player's choice.
            let is_flag = matches!(&*key, "language" | "whole_floor");
            set(&mut document, &key, if is_flag { default } else { value });
        }
    }
    let edited = repeats.restore(format!("{}{document}", if is_new { HEADER } else { "" }));
    // `toml_edit` writes plain line feeds, whatever it read.
    Ok(if text.contains("\r\n") { edited.replace('\n', "\r\n") } else { edited })
}

/// `read` accepts values such as `TRUE`, but `toml_edit` does not, so they are put in lower case.
fn parse_for_editing(text: &str, repeats: &mut Repeats) -> Result<DocumentMut, String> {
    let mut text = text.replace("\r\n", "\n");
    loop {
        let error: toml_edit::TomlError = match text.parse() {
            Ok(document) => return Ok(document),
            Err(error) => error,
        };
        if repeats.rename(&mut text, error.message(), error.span()) {
            continue;
        }
        let span = error.span().unwrap_or_default();
        match text.get_mut(span.clone()).filter(|it| it.contains(|c: char| c.is_ascii_uppercase()))
        {
            Some(word) => word.make_ascii_lowercase(),
            None => return Err(describe_toml_error(line_at(&text, span.start), error.message())),
        }
    }
}

/// Keeps the player's own spelling of the key, and any comment after its value.
fn set(document: &mut DocumentMut, key: &str, mut value: Value) {
    let mut is_present = false;
    for (_, item) in document.iter_mut().filter(|(other, _)| normalize_key(other) == key) {
        if let Some(old) = item.as_value_mut() {
            *value.decor_mut() = old.decor().clone();
            (*old, is_present) = (value.clone(), true);
        }
    }
    if !is_present {
        document[key] = value.into();
    }
}
