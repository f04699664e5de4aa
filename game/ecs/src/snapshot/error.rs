//! Why a world could not be saved or loaded.

use thiserror::Error;

use super::TypeKind;

/// Why [`Schema::save`](crate::Schema::save) refused a world.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The world holds a type that the schema does not declare.
    #[error("the world holds the {kind} `{type_name}`, which the schema does not declare")]
    #[non_exhaustive]
    Undeclared {
        /// What to declare it as.
        kind: TypeKind,
        /// The name of the type.
        type_name: String,
    },
    /// Deferred commands are still waiting.
    #[error("{count} deferred commands are waiting: flush the world before saving it")]
    #[non_exhaustive]
    PendingCommands {
        /// How many.
        count: usize,
    },
}

/// Why [`Schema::load`](crate::Schema::load) refused a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The format could not be read, or a value does not fit its type.
    #[error("the snapshot cannot be read: {message}")]
    #[non_exhaustive]
    Malformed {
        /// What the deserializer said.
        message: String,
    },
    /// The snapshot is laid out in a way that this release does not know.
    #[error("the snapshot has version {version}, which this release cannot read")]
    #[non_exhaustive]
    UnknownVersion {
        /// The snapshot's version.
        version: u32,
    },
    /// The schema does not declare a name that the snapshot uses.
    #[error("the snapshot holds the {kind} `{name}`, which the schema does not declare")]
    #[non_exhaustive]
    UnknownName {
        /// What to declare it as.
        kind: TypeKind,
        /// The name in the snapshot.
        name: String,
    },
    /// Two ids, living, free or retired, have the same index.
    #[error("the snapshot uses the entity index {index} twice")]
    #[non_exhaustive]
    DuplicateId {
        /// The [index](crate::Entity::index).
        index: u32,
    },
    /// A column does not have one value for each entity of its table.
    #[error("table {table} has {entities} entities but {values} values of `{component}`")]
    #[non_exhaustive]
    RaggedColumn {
        /// The table's position in the snapshot, from zero.
        table: usize,
        /// The component's declared name.
        component: String,
        /// How many entities the table has.
        entities: usize,
        /// How many values the column has.
        values: usize,
    },
    /// The parts of the snapshot contradict each other in some other way.
    #[error("the snapshot is inconsistent: {message}")]
    #[non_exhaustive]
    Inconsistent {
        /// Which parts, and how.
        message: String,
    },
}

impl LoadError {
    pub(super) fn inconsistent(message: String) -> Self {
        Self::Inconsistent { message }
    }
}
