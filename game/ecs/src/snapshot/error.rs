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
        /// Whether it is a component, a resource, an event or an action.
        kind: TypeKind,
        /// The name of the type.
        type_name: String,
    },
    /// The world has queued commands that have not been flushed.
    #[error("{count} deferred commands are waiting: flush the world before saving it")]
    #[non_exhaustive]
    PendingCommands {
        /// How many commands are queued.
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
        /// The deserializer's error message.
        message: String,
    },
    /// The snapshot has a format version that this release cannot read.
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
        /// Whether it is a component, a resource, an event or an action.
        kind: TypeKind,
        /// The name in the snapshot.
        name: String,
    },
    /// Two entity ids have the same index. The ids of living and despawned entities both count.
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
        /// A description of the contradiction.
        message: String,
    },
}

impl LoadError {
    pub(super) fn inconsistent(message: String) -> Self {
        Self::Inconsistent { message }
    }
}
