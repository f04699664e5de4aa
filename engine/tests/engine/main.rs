//! The engine through its public API. Tests that draw need an adapter, and fail without one.
//! `WGPU_BACKEND` chooses which.

mod animation;
mod assets;
mod batching;
mod pixel_art;
mod retained;
mod runner;
mod shapes;
mod sheets;
mod sprites;
mod support;
mod text;
mod text_box;
mod viewport;
