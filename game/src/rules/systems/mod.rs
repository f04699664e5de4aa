//! What happens in a turn, grouped by subject. `dungeon.rs` lists the systems in order.

pub mod combat;
pub mod creatures;
pub mod environment;
pub mod player;
