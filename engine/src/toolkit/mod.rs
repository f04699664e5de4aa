//! Loading, file formats, animation, particles, text boxes and UI, built on draw lists alone.

#[cfg(feature = "aseprite")]
mod aseprite;
pub(crate) mod assets;
pub(crate) mod clip;
pub(crate) mod ease;
pub(crate) mod grid;
mod loading;
pub(crate) mod motion;
pub(crate) mod paintings;
pub(crate) mod particles;
pub(crate) mod shake;
pub(crate) mod sheet;
#[cfg(feature = "sheet-json")]
mod sheet_json;
mod sheet_plan;
pub(crate) mod target;
pub(crate) mod text_box;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
pub(crate) mod timer;
pub(crate) mod track;
pub(crate) mod ui;
