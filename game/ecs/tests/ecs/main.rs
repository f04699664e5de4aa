//! Tests the crate through its public API.

mod allocation;
mod app;
mod bad_snapshots;
mod bursts;
mod commands;
mod entities;
mod events;
mod fixtures;
mod model;
mod queries;
mod random_play;
mod resources;
mod snapshots;
mod timers;
