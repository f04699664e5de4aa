//! Saving and loading a world with serde.
//!
//! A snapshot is a struct of six fields: `version`, an [`Outline`], and one map for each
//! [`TypeKind`], from declared names to values. A name always comes just before its value, so any
//! format can be read in one pass and in any field order.
//!
//! `version` is written first, so that a later release can choose its reader by version, even in a
//! format without field names. The serialized forms of `TimerFired`, `Delay`, `Entity` and
//! `Channel` are part of the format too.

mod error;
mod load;
mod parse;
mod save;
mod schema;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use error::{LoadError, SaveError};
pub use save::Snapshot;
pub use schema::Schema;

use crate::name::Name;
use crate::{Delay, Entity};

const VERSION: u32 = 1;
const FIELDS: &[&str] = &["version", "outline", "components", "resources", "events", "actions"];

/// Each placeholder type costs memory in every table, so a small file must not declare many.
const MAX_PLACEHOLDERS: usize = 1024;

/// The role in which a [`Schema`] declares a type. It prints as a noun, such as `component`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// A [`Component`](crate::Component).
    Component,
    /// A [`Resource`](crate::Resource).
    Resource,
    /// An [`Event`](crate::Event).
    Event,
    /// An [`Action`](crate::Action).
    Action,
}

impl TypeKind {
    /// Every kind, in the order of their maps in `FIELDS`.
    const ALL: [Self; 4] = [Self::Component, Self::Resource, Self::Event, Self::Action];
}

impl fmt::Display for TypeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Component => "component",
            Self::Resource => "resource",
            Self::Event => "event",
            Self::Action => "action",
        })
    }
}

/// The part of a snapshot that holds no user types: tables, entity ids, clocks and timers.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outline {
    /// Includes empty tables, because they decide the iteration order of entities added later.
    tables: Vec<TableOutline>,
    free: Vec<Entity>,
    retired: Vec<u32>,
    turn: u64,
    elapsed: Duration,
    timers: Vec<TimerOutline>,
}

/// One saved table. On loading, it takes the next unclaimed column of each of its components.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TableOutline {
    components: Vec<Name>,
    /// The Rust names of its undeclared components. Only an empty table can have any.
    placeholders: Vec<Name>,
    entities: Vec<Entity>,
    /// Each component that is disabled in any row, with the rows in which it is.
    off: Vec<(Name, Vec<u32>)>,
}

/// One saved timer. On loading, it takes the next unclaimed value of its action's type, if any.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimerOutline {
    name: Name,
    remaining: Delay,
    action: Option<Name>,
}
