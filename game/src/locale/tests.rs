use std::cell::Cell;

use lampthief_assets::{STRINGS, TextFile};

use super::*;

thread_local! {
    /// `strings` returns these instead of the English, on the thread of the test that sets them.
    pub static OVERRIDE: Cell<Option<&'static Strings>> = const { Cell::new(None) };
}

/// Makes every string 35% longer for the rest of the calling test, as a translation might be.
pub fn use_longer_strings() {
    fn lengthen(value: &mut toml::Value) {
        match value {
            toml::Value::String(text) => {
                let extra = (text.chars().count() * 35).div_ceil(100);
                text.extend("en mehr ".chars().cycle().take(extra));
            }
            toml::Value::Array(items) => items.iter_mut().for_each(lengthen),
            toml::Value::Table(table) => table.iter_mut().for_each(|(_, it)| lengthen(it)),
            _ => {}
        }
    }
    let mut table = toml::Value::Table(STRINGS.text.parse().unwrap());
    lengthen(&mut table);
    let longer = parse(&toml::to_string(&table).unwrap()).unwrap();
    OVERRIDE.set(Some(Box::leak(longer.into())));
}

fn parse(text: &str) -> Result<Strings, String> {
    Strings::parse(TextFile { text, ..STRINGS })
}

#[test]
fn a_missing_name_is_reported_with_its_file_and_its_table() {
    for (from, to, message) in [
        ("hound = ", "dog = ", "strings.toml: kinds: `hound` has no name"),
        ("pole = ", "stick = ", "strings.toml: items: `pole` has no name"),
    ] {
        assert_eq!(parse(&STRINGS.text.replace(from, to)).err().as_deref(), Some(message));
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text = format!("\u{feff}{}", STRINGS.text.replace("\r\n", "\n").replace('\n', "\r\n"));
    assert_eq!(parse(&text).unwrap().sign, strings().sign);
}
