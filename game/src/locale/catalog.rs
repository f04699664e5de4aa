//! One language's messages, and the English that stands in for any that it lacks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// `KEY("wait")` gives the action's id between two of these, for the screen to replace with a button.
pub const KEY_MARK: char = '\u{e000}';

pub struct Catalog {
    bundle: FluentBundle<FluentResource>,
    /// The messages that have a mistake in them.
    broken: BTreeSet<String>,
    /// ASCII's characters, and then the file's others from the commonest down.
    characters: Vec<char>,
}

/// A thing with a name. A creature's `about` needs its damage, so `Strings::about_kind` gives that.
pub struct Entry {
    pub name: String,
    pub about: String,
    pub(super) gender: String,
}

/// A value for a message's variable.
pub enum Value<'a> {
    Number(u64),
    Words { text: &'a str, gender: &'a str },
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl From<$type> for Value<'_> {
            fn from(number: $type) -> Self {
                Self::Number(number as u64)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 usize);

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Words { text, gender: "" }
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl<'a> From<&'a Entry> for Value<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self::Words { text: &entry.name, gender: &entry.gender }
    }
}

impl Catalog {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Catalog> =
            LazyLock::new(|| Catalog::new("en", lampthief_assets::ENGLISH.text, BTreeSet::new()));
        &ENGLISH
    }

    /// `code` chooses the rules for plurals. Whatever does not parse is left out.
    pub fn new(code: &str, text: &str, broken: BTreeSet<String>) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        // The fonts have no glyphs for the marks that would isolate each value's direction.
        bundle.set_use_isolating(false);
        let key = bundle.add_function("KEY", |arguments, _| match arguments {
            [FluentValue::String(action)] => format!("{KEY_MARK}{action}{KEY_MARK}").into(),
            _ => FluentValue::Error,
        });
        key.expect("the bundle is empty");
        let resource = FluentResource::try_new(text.to_owned()).unwrap_or_else(|(rest, _)| rest);
        bundle.add_resource_overriding(resource);
        let mut counts = BTreeMap::<char, usize>::new();
        for letter in text.chars().filter(|it| !it.is_ascii() && !it.is_whitespace()) {
            *counts.entry(letter).or_default() += 1;
        }
        let mut others = Vec::from_iter(counts.keys().copied());
        others.sort_by_key(|letter| Reverse(counts[letter]));
        Self { bundle, broken, characters: ('!'..='~').chain(others).collect() }
    }

    pub fn characters(&self) -> &[char] {
        &self.characters
    }

    /// Panics if even the English lacks the message, which the tests would catch.
    pub fn message(&self, id: &str, values: &[(&str, Value<'_>)]) -> String {
        self.or_english(id, None, values).unwrap_or_else(|| panic!("en.ftl has no `{id}`"))
    }

    /// Is empty for a thing that has no description.
    pub fn about(&self, id: &str, damage: u8) -> String {
        self.or_english(id, Some("about"), &[("damage", damage.into())]).unwrap_or_default()
    }

    pub fn entry(&self, id: &str) -> Entry {
        let gender = self.format(id, Some("gender"), &[]).unwrap_or_default();
        Entry { name: self.message(id, &[]), about: self.about(id, 0), gender }
    }

    fn or_english(
        &self,
        id: &str,
        attribute: Option<&str>,
        values: &[(&str, Value<'_>)],
    ) -> Option<String> {
        self.format(id, attribute, values).or_else(|| Self::english().format(id, attribute, values))
    }

    pub fn format(
        &self,
        id: &str,
        attribute: Option<&str>,
        values: &[(&str, Value<'_>)],
    ) -> Option<String> {
        let message = self.bundle.get_message(id).filter(|_| !self.broken.contains(id))?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let (mut arguments, mut errors) = (FluentArgs::new(), Vec::new());
        for (name, value) in values {
            match *value {
                Value::Number(number) => arguments.set(*name, number),
                Value::Words { text, gender } => {
                    arguments.set(*name, text);
                    arguments.set(format!("{name}-gender"), gender);
                }
            }
        }
        let text = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}
