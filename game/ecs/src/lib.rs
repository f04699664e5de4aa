//! A small archetype ECS in safe Rust.
//!
//! Its goals, in order:
//!
//! 1. **Determinism.** The same calls give the same ids and the same order, in a clone and
//!    after a save too.
//! 2. **No silent mistakes.** A stale id, a missed event or an unsaved type is an error.
//! 3. **Speed**, for large worlds that are iterated and small ones that are cloned.
//! 4. **Size.** It has no unsafe code and no macros to learn, and can be read in an evening.
//!
//! It has no parallel scheduler, change detection, hierarchy or reflection.
//!
//! ```
//! use sprightly_ecs::{App, Entity, EventReader, Stage, World};
//!
//! // Components derive `Clone` and `Debug`. Resources and events need only `Clone`.
//! #[derive(Clone, Debug)]
//! struct Health(i32);
//! #[derive(Clone, Debug)]
//! struct Burning;
//! #[derive(Clone)]
//! struct FireDamage(i32);
//! #[derive(Clone, Debug, PartialEq)]
//! struct Died(Entity);
//!
//! // A system is a plain function. `split` gives a query and the rest of the world.
//! fn burn(world: &mut World) {
//!     let (query, mut rest) = world.split::<(Entity, &mut Health)>();
//!     for (entity, health) in query.with::<Burning>() {
//!         health.0 -= rest.resource::<FireDamage>().0;
//!         if health.0 <= 0 {
//!             rest.send(Died(entity));
//!             rest.commands().despawn(entity);
//!         }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_system(Stage::Update, burn);
//!
//! let mut world = World::new();
//! world.insert_resource(FireDamage(2));
//! let rat = world.spawn((Health(2), Burning));
//!
//! // The same app runs on a clone, to see what would happen.
//! let mut preview = world.clone();
//! app.update(&mut preview);
//! let mut deaths = EventReader::<Died>::new();
//! assert_eq!(deaths.read(&preview).next(), Some(Ok(&Died(rat))));
//! assert_eq!(world.get::<Health>(rat)?.0, 2);
//! # Ok::<(), sprightly_ecs::ComponentError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make and change entities | [`World::spawn`], [`World::insert`], [`World::get_mut`] |
//! | Iterate over entities | [`World::query`], [`World::query_mut`], [`Query`], [`QueryIter`] |
//! | Use the world inside a query | [`World::split`], [`Rest`], [`Commands`] |
//! | Hide a component for a while | [`World::set_enabled`] |
//! | Store a global value | [`World::insert_resource`], [`World::resource_scope`] |
//! | Tell other code what happened | [`World::send`], [`World::receive`], [`EventReader`] |
//! | Do something later | [`World::start_timer`], [`World::schedule`], [`Action`] |
//! | Run systems in order | [`App`], [`Stage`] |
//! | Save and load | [`Schema`] |
//! | See what an entity has | [`World::view`] |

#![forbid(unsafe_code)]

#[macro_use]
mod macros;

mod app;
mod bundle;
mod commands;
mod component;
mod deferred_values;
mod entity;
mod error;
mod events;
#[cfg(test)]
mod growth_tests;
mod lookup;
mod name;
mod query;
mod resources;
mod snapshot;
mod split;
mod storage;
mod timers;
mod type_map;
mod view;
mod world;

pub use app::{App, Stage};
pub use bundle::{Bundle, Columns};
pub use commands::Commands;
pub use component::Component;
pub use entity::Entity;
pub use error::{ComponentError, Missed, NoSuchEntity, QueryError};
pub use events::{Event, EventReader};
pub use lookup::Lookup;
pub use query::{Query, QueryIter, ReadOnlyQuery, Runs, With, Without};
pub use resources::Resource;
pub use snapshot::{LoadError, SaveError, Schema, Snapshot, TypeKind};
pub use split::Rest;
pub use timers::{Action, Delay, TimerFired};
pub use view::{ComponentView, EntityView};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
