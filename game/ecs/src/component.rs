//! What an entity can have.

use std::fmt::Debug;

/// Data that an entity can have. Every type with these bounds is one, with no registration.
///
/// `Clone` lets a world be cloned, and `Debug` lets [`World::view`](crate::World::view) show
/// the value. A tuple is a [`Bundle`](crate::Bundle): using one as a single component panics.
pub trait Component: Clone + Debug + Send + Sync + 'static {}

impl<T: Clone + Debug + Send + Sync + 'static> Component for T {}
