//! Deserializes a snapshot's fields, using the schema to find the type for each name.

use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::load::PartialWorld;
use super::schema::Declaration;
use super::{FIELDS, LoadError, Schema, TypeKind, VERSION};

struct Parser<'a> {
    schema: &'a Schema,
    partial: PartialWorld,
    /// Why parsing stopped. It is kept here because a serde error can carry only a message.
    error: Option<LoadError>,
}

pub(super) fn parse<'de>(
    schema: &Schema,
    input: impl Deserializer<'de>,
) -> Result<PartialWorld, LoadError> {
    let mut parser = Parser { schema, partial: PartialWorld::default(), error: None };
    match input.deserialize_struct("Snapshot", FIELDS, &mut parser) {
        Ok(()) => Ok(parser.partial),
        Err(error) => {
            Err(parser.error.unwrap_or(LoadError::Malformed { message: error.to_string() }))
        }
    }
}

impl Parser<'_> {
    fn fail<E: Error>(&mut self, reason: LoadError) -> E {
        E::custom(self.error.insert(reason))
    }
}

impl<'de> Visitor<'de> for &mut Parser<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a world")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        for (index, name) in FIELDS.iter().enumerate() {
            fields
                .next_element_seed(Field(self, index))?
                .ok_or_else(|| Error::missing_field(name))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(name) = fields.next_key::<FieldName>()? {
            let index = name as usize;
            if std::mem::replace(&mut seen[index], true) {
                return Err(Error::duplicate_field(FIELDS[index]));
            }
            fields.next_value_seed(Field(self, index))?;
        }
        match seen.iter().position(|seen| !seen) {
            Some(index) => Err(Error::missing_field(FIELDS[index])),
            None => Ok(()),
        }
    }
}

/// The variants are in the order of `FIELDS`, so that `as usize` gives an index into it.
#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum FieldName {
    Version,
    Outline,
    Components,
    Resources,
    Events,
    Actions,
}

/// Deserializes the field at this index of `FIELDS`.
struct Field<'p, 'a>(&'p mut Parser<'a>, usize);

impl<'de> DeserializeSeed<'de> for Field<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(parser, index) = self;
        match index {
            0 => match u32::deserialize(input)? {
                VERSION => Ok(()),
                version => Err(parser.fail(LoadError::UnknownVersion { version })),
            },
            1 => Deserialize::deserialize(input).map(|outline| parser.partial.outline = outline),
            _ => input.deserialize_map(Section(parser, TypeKind::ALL[index - 2])),
        }
    }
}

/// Deserializes the map from declared names to values, for one `TypeKind`.
struct Section<'p, 'a>(&'p mut Parser<'a>, TypeKind);

impl<'de> Visitor<'de> for Section<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map from {} names to values", self.1)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self(parser, kind) = self;
        let mut seen = HashSet::new();
        while let Some(name) = entries.next_key::<String>()? {
            let declaration =
                parser.schema.by_name(kind, &name).map_err(|error| parser.fail(error))?;
            if !seen.insert(declaration.name) {
                let message = format!("the {kind} `{name}` appears twice");
                return Err(parser.fail(LoadError::inconsistent(message)));
            }
            entries.next_value_seed(Entry(parser, declaration))?;
        }
        Ok(())
    }
}

/// Deserializes the value that is stored under one declared name.
struct Entry<'p, 'a>(&'p mut Parser<'a>, &'a Declaration);

impl<'de> DeserializeSeed<'de> for Entry<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(parser, Declaration { kind, name, load, .. }) = self;
        load(&mut parser.partial, &mut <dyn erased_serde::Deserializer>::erase(input))
            .map_err(|error| Error::custom(format_args!("in the {kind} `{name}`: {error}")))?
            .map_err(|error| parser.fail(error))
    }
}
