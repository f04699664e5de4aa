//! What can go wrong in play. Snapshots have errors of their own.

use thiserror::Error;

use crate::Entity;

/// The entity was despawned, or is still waiting for its deferred spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("entity {0} does not exist")]
pub struct NoSuchEntity(pub Entity);

/// Why one component of one entity could not be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ComponentError {
    /// The entity does not exist.
    #[error("entity {entity} does not exist, so it has no `{component}`")]
    #[non_exhaustive]
    NoSuchEntity {
        /// The entity asked for.
        entity: Entity,
        /// The name of the component's type.
        component: &'static str,
    },
    /// The entity exists without the component.
    #[error("entity {entity} has no `{component}`")]
    #[non_exhaustive]
    Missing {
        /// The entity asked for.
        entity: Entity,
        /// The name of the component's type.
        component: &'static str,
    },
}

/// Why a query could not give the items asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The entity does not exist.
    #[error("entity {entity} does not exist, so it does not match `{query}`")]
    #[non_exhaustive]
    NoSuchEntity {
        /// The entity asked for.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// The entity exists, but the query skips it.
    #[error("entity {entity} does not match `{query}`")]
    #[non_exhaustive]
    Mismatch {
        /// The entity asked for.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// The same entity was asked for twice at once.
    #[error("entity {entity} is asked for twice from `{query}`")]
    #[non_exhaustive]
    Repeated {
        /// The entity asked for.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// One entity should match, and none does.
    #[error("no entity matches `{query}`")]
    #[non_exhaustive]
    NoMatch {
        /// The name of the query's type.
        query: &'static str,
    },
    /// One entity should match, and several do.
    #[error("{count} entities match `{query}`, where one should")]
    #[non_exhaustive]
    ManyMatches {
        /// How many match.
        count: usize,
        /// The name of the query's type.
        query: &'static str,
    },
}

/// A reader fell so far behind that events were dropped before it saw them.
///
/// The reader is told once, and goes on from the oldest event that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a reader missed {count} events of type `{event}`")]
#[non_exhaustive]
pub struct Missed {
    /// How many events it will never see.
    pub count: u64,
    /// The name of the events' type.
    pub event: &'static str,
}
