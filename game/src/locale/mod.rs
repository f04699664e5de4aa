//! The words that a player reads, from `assets/strings.toml`. The rules know none of them.
//!
//! Start at `strings.rs`, which has a field for every key of that file.

mod strings;
#[cfg(test)]
pub mod tests;

use std::fmt::{self, Display};
use std::sync::LazyLock;

pub use self::strings::{Entry, Strings};

/// Parses the built-in file on first use. Panics if it is invalid, which the tests would catch.
pub fn strings() -> &'static Strings {
    static STRINGS: LazyLock<Strings> = LazyLock::new(|| {
        Strings::parse(lampthief_assets::STRINGS).unwrap_or_else(|error| panic!("{error}"))
    });
    #[cfg(test)]
    if let Some(strings) = tests::OVERRIDE.get() {
        return strings;
    }
    &STRINGS
}

/// Replaces `{name}` and `{count}` in `template`. It allocates nothing until it is printed.
pub fn fill<'a>(template: &'a str, name: &'a str, count: impl Display + 'a) -> impl Display + 'a {
    fmt::from_fn(move |formatter| {
        template.split_inclusive('}').try_for_each(|piece| match piece.rsplit_once('{') {
            Some((before, "name}")) => write!(formatter, "{before}{name}"),
            Some((before, "count}")) => write!(formatter, "{before}{count}"),
            _ => formatter.write_str(piece),
        })
    })
}
