//! Helpers for JSON: parsing with a limit, and reading a list that may be written as an object.

use std::marker::PhantomData;
use std::{fmt, iter};

use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Limits objects and arrays: two bytes of JSON can take several hundred bytes of memory.
const MAX_BRACKETS: usize = 1 << 19;
/// Limits values, which take up to 32 bytes each. It allows for the tiles of the largest map.
const MAX_COMMAS: usize = 1 << 25;

pub(super) fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.matches('{').count() + text.matches('[').count() > MAX_BRACKETS {
        return Err(format!("it passes the limit of {MAX_BRACKETS} objects and arrays"));
    }
    parse_typed_json(text)
}

/// For a type that holds no arbitrary JSON, and so takes memory in step with its values.
pub(super) fn parse_typed_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.matches(',').count() > MAX_COMMAS {
        return Err(format!("it passes the limit of {MAX_COMMAS} values"));
    }
    serde_json::from_str(text).map_err(|cause| cause.to_string())
}

/// Reads an array or an object as a list, in the file's order. An object's items have keys.
pub(super) fn list_or_object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<(Option<String>, T)>, D::Error> {
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<(Option<String>, T)>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an array or an object")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(Vec::new())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let items = iter::from_fn(|| items.next_element().transpose());
            items.map(|item| Ok((None, item?))).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let entries = iter::from_fn(|| entries.next_entry().transpose());
            entries.map(|entry| entry.map(|(key, item)| (Some(key), item))).collect()
        }
    }

    deserializer.deserialize_any(Items(PhantomData))
}
