//! Reads the image that a sheet, a map or a font links to: a file, or a `data:` URL.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use foldhash::quality::FixedState;

use super::{Bytes, ReadFile, decode_image};
use crate::image::Pixels;
use crate::image::atlas::MAX_PIXELS;

pub(super) const MAX_PAGES: u64 = 2048;
/// The minimum charge for a page, since even a tiny one is a file to find and read.
const MIN_PAGE_PIXELS: u64 = MAX_PIXELS / MAX_PAGES;

/// Counts the pixels in the pages of one sheet or font.
#[derive(Default)]
pub(super) struct PageBudget(u64);

impl PageBudget {
    pub fn spend(&mut self, page: &Pixels) -> Result<(), String> {
        self.0 += u64::from(page.size().element_product()).max(MIN_PAGE_PIXELS);
        if self.0 > MAX_PIXELS {
            return Err(format!("its pages pass the limit of {MAX_PIXELS} pixels"));
        }
        Ok(())
    }
}

pub(super) fn decode_linked_image(
    files: &mut dyn ReadFile,
    referrer: &Path,
    link: &str,
) -> Result<Pixels, String> {
    let (path, bytes) = read_linked_image(files, referrer, link)?;
    decode_image(&path.to_string_lossy(), &bytes).map_err(|cause| cause.to_string())
}

/// The path and bytes of the image that the file `referrer` names with `link`. A `data:` URL has
/// no path, so it gets a made-up one from a hash of its bytes.
pub(super) fn read_linked_image(
    files: &mut dyn ReadFile,
    referrer: &Path,
    link: &str,
) -> Result<(PathBuf, Bytes), String> {
    let Some((_, text)) = link.strip_prefix("data:").and_then(|url| url.split_once(',')) else {
        let path = files.locate(referrer, link)?;
        let bytes = files.read(&path).map_err(|cause| cause.to_string())?;
        return Ok((path, bytes));
    };
    let bytes = decode_base64(text).map_err(|cause| format!("its embedded image: {cause}"))?;
    let name = format!("embedded image {:x}", FixedState::default().hash_one(&bytes));
    Ok((name.into(), Arc::new(bytes.into())))
}

pub(super) fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    let text: String = text.split_whitespace().collect();
    STANDARD.decode(text).map_err(|cause| format!("broken base64: {cause}"))
}
