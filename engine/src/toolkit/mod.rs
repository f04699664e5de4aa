//! Loading, animation and text boxes, built on draw lists alone.

pub(crate) mod assets;
pub(crate) mod clip;
pub(crate) mod ease;
pub(crate) mod grid;
pub(crate) mod motion;
pub(crate) mod sheet;
mod sheet_json;
pub(crate) mod text_box;
pub(crate) mod timer;
pub(crate) mod track;
