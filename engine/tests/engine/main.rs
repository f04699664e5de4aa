//! The engine through its public API. Tests that draw need an adapter, and fail without one.
//! `WGPU_BACKEND` chooses which.

mod actions;
mod animation;
mod aseprite;
mod aseprite_file;
mod assets;
mod batching;
mod embedding;
mod files;
mod font_file;
mod glyphs;
mod images;
mod lights;
mod map_data;
mod map_files;
mod maps;
mod particles;
mod pixel_art;
mod reload;
mod retained;
mod runner;
mod shaders;
mod shapes;
mod sheets;
mod sound;
mod sprites;
mod support;
mod targets;
mod test_kit;
mod text;
mod text_box;
mod ui;
mod ui_look;
mod vast_files;
mod viewport;
