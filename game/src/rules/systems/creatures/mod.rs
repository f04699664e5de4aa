//! How creatures behave. Start at `act` in `behaviour.rs`, which decides one creature's turn.
//!
//! To add a behaviour, declare a component in `rules/world/components.rs`, and check for it in the
//! file here that it affects. `docs/modding.md` has a worked example.

pub mod awareness;
pub mod behaviour;
pub mod bosses;
pub mod hunters;
pub mod pathing;
pub mod targeting;
