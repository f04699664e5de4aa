//! Animates a turn after the rules have resolved it. Start at `timeline.rs`.

pub mod actor_sprite;
pub mod delay_queue;
pub mod effects;
pub mod particles;
mod sounds;
pub mod timeline;
pub mod transition;
