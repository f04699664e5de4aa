//! Saving and loading a world with serde.
//!
//! A snapshot is a struct of six fields: `version`, an [`Outline`] of everything that has no
//! user type in it, and for each [`TypeKind`] a map from declared names to values. A name always
//! comes just before its value, so any format can be read in one pass and in any field order.
//!
//! `version` is written first, so that a change of layout can raise it and choose a reader by it,
//! even in a format without field names. `TimerFired`, `Delay`, `Entity` and `Channel` are part
//! of the layout too.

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

/// Each placeholder widens every table, so a small file must not be able to ask for many.
const MAX_PLACEHOLDERS: usize = 1024;

/// What a [`Schema`] declares a type as. It prints as a noun, such as `component`.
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
    /// In the order of their maps in `FIELDS`.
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

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outline {
    /// Empty tables too, because they set the order of entities that arrive later.
    tables: Vec<TableOutline>,
    free: Vec<Entity>,
    retired: Vec<u32>,
    turn: u64,
    elapsed: Duration,
    timers: Vec<TimerOutline>,
}

/// A table owns the next unclaimed column of each of its components.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TableOutline {
    components: Vec<Name>,
    /// The Rust names of undeclared types that the table had before it emptied.
    placeholders: Vec<Name>,
    entities: Vec<Entity>,
    /// Each component that is switched off anywhere here, and in which rows.
    off: Vec<(Name, Vec<u32>)>,
}

/// A timer with an action owns the next unclaimed value of that action.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimerOutline {
    name: Name,
    remaining: Delay,
    action: Option<Name>,
}
