//! What is drawn over the board to inform the player. Start at `telegraphs.rs`, for marked attacks.

pub mod goals;
pub mod hints;
pub mod order;
pub mod outline;
pub mod preview;
pub mod telegraphs;
