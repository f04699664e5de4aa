//! The `Component` trait.

use std::fmt::Debug;

/// Data attached to an entity. Any type with these bounds is a component, with no registration.
///
/// `Clone` lets a world be cloned, and `Debug` lets [`World::view`](crate::World::view) show
/// the value. A tuple is a [`Bundle`](crate::Bundle): using one as a single component panics.
pub trait Component: Clone + Debug + Send + Sync + 'static {}

impl<T: Clone + Debug + Send + Sync + 'static> Component for T {}
