//! The file formats of sheets and maps.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
#[cfg(any(feature = "sheet-json", feature = "tiled"))]
pub(crate) mod json;
#[cfg(any(feature = "sheet-json", feature = "tiled"))]
pub(crate) mod linked_image;
pub(crate) mod sheet_data;
#[cfg(feature = "sheet-json")]
pub(crate) mod sheet_json;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
