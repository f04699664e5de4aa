//! A JSON collection that tools write as an array or as an object.

use std::marker::PhantomData;
use std::{fmt, iter};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The items in the file's order. Those of an object come with their keys.
pub(crate) fn list_or_object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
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
