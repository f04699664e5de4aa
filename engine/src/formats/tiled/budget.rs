//! Limits how far a small file can expand by reusing templates, properties, tiles and images.

use crate::image::Image;
use crate::image::atlas::MAX_PIXELS;

const MAX_BYTES: usize = 256 << 20;

/// What one map has used so far.
#[derive(Default)]
pub(super) struct Budget {
    bytes: usize,
    pixels: u64,
}

impl Budget {
    /// Charges for `bytes` of copying or rereading, and fails once the map is over its limit.
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            let max = MAX_BYTES >> 20;
            return Err(format!("what the map repeats passes the limit of {max} MiB"));
        }
        Ok(())
    }

    pub fn spend_on_image(&mut self, image: Image) -> Result<(), String> {
        self.pixels += u64::from(image.size().as_uvec2().element_product());
        if self.pixels > MAX_PIXELS {
            return Err(format!("the map's images pass the limit of {MAX_PIXELS} pixels"));
        }
        Ok(())
    }
}
