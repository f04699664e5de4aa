//! Code shared by every renderer's benchmark. The other libraries' benchmarks in `peers` compile
//! these same files, so nothing here may use the engine.

pub mod figures;
pub mod job;
pub mod report;
pub mod scene;
