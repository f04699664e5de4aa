//! The engine through its public API. Tests that draw need an adapter, and fail without one.
//! `WGPU_BACKEND` chooses which.

mod animation;
mod aseprite;
mod aseprite_file;
mod assets;
mod batching;
mod files;
mod images;
mod map_data;
mod map_files;
mod maps;
mod pixel_art;
mod reload;
mod retained;
mod runner;
mod shapes;
mod sheets;
mod sprites;
mod support;
mod text;
mod text_box;
mod viewport;
