//! The errors of entities, queries and events. Saving and loading have theirs in `snapshot`.

use thiserror::Error;

use crate::Entity;

/// The entity was despawned, or its queued spawn has not been flushed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("entity {0} does not exist")]
pub struct NoSuchEntity(pub Entity);

/// Why an entity's component could not be accessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ComponentError {
    /// The entity does not exist.
    #[error("entity {entity} does not exist, so it has no `{component}`")]
    #[non_exhaustive]
    NoSuchEntity {
        /// The entity that was requested.
        entity: Entity,
        /// The name of the component's type.
        component: &'static str,
    },
    /// The entity exists, but does not have the component.
    #[error("entity {entity} has no `{component}`")]
    #[non_exhaustive]
    Missing {
        /// The entity that was requested.
        entity: Entity,
        /// The name of the component's type.
        component: &'static str,
    },
}

/// Why a query could not return the requested items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The entity does not exist.
    #[error("entity {entity} does not exist, so it does not match `{query}`")]
    #[non_exhaustive]
    NoSuchEntity {
        /// The entity that was requested.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// The entity exists, but does not match the query.
    #[error("entity {entity} does not match `{query}`")]
    #[non_exhaustive]
    Mismatch {
        /// The entity that was requested.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// [`get_disjoint`](crate::QueryIter::get_disjoint) was given the same entity twice.
    #[error("entity {entity} is asked for twice from `{query}`")]
    #[non_exhaustive]
    Repeated {
        /// The entity that was requested.
        entity: Entity,
        /// The name of the query's type.
        query: &'static str,
    },
    /// [`single`](crate::QueryIter::single) found no matching entity.
    #[error("no entity matches `{query}`")]
    #[non_exhaustive]
    NoMatch {
        /// The name of the query's type.
        query: &'static str,
    },
    /// [`single`](crate::QueryIter::single) found more than one matching entity.
    #[error("{count} entities match `{query}`, where one should")]
    #[non_exhaustive]
    ManyMatches {
        /// How many entities match.
        count: usize,
        /// The name of the query's type.
        query: &'static str,
    },
}

/// A reader fell so far behind that events were dropped before it saw them.
///
/// The reader gets this error once, and then continues from the oldest remaining event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a reader missed {count} events of type `{event}`")]
#[non_exhaustive]
pub struct Missed {
    /// How many events the reader missed.
    pub count: u64,
    /// The name of the events' type.
    pub event: &'static str,
}
