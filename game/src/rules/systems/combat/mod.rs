//! Attacks, damage and movement, which apply to the thief and to creatures alike.
//!
//! A creature marks an attack one turn before it lands. Start at `attacks.rs`, which lands it.

pub mod attacks;
pub mod damage;
pub mod movement;
pub mod threats;
