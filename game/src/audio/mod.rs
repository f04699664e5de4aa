//! Sound. `synth/` computes every effect and tune, and `speaker.rs` plays them.

mod speaker;
mod synth;

pub use self::speaker::Speaker;
pub use self::synth::{Effect, Tune};
