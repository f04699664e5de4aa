//! What every renderer's benchmark has in common. The peers compile these same files, so nothing
//! here may name the engine.

pub mod job;
pub mod report;
pub mod scene;
