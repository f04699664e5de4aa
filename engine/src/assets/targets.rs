//! Making and painting render targets.

use glam::{UVec2, uvec2};

use super::Assets;
use crate::draw::{DrawList, Target};
use crate::error::Error;

/// The highest scale that a sharp target is rendered at: 4K, for a logical screen 240 wide.
const MAX_SCALE: u32 = 16;
/// A sharp target is not scaled up past this length of side, in real pixels.
const MAX_SHARP_SIDE: u32 = 4096;

impl Assets {
    /// A transparent target with one texel for each logical pixel, like pixel art.
    pub fn target(&mut self, width: u32, height: u32) -> Result<Target, Error> {
        self.add_target(uvec2(width, height), None)
    }

    /// A transparent target of this logical size that follows the window's resolution, so that
    /// text in it stays sharp. It cannot be cut into parts.
    pub fn sharp_target(&mut self, width: u32, height: u32) -> Result<Target, Error> {
        let scale = (MAX_SHARP_SIDE / width.max(height).max(1)).clamp(1, MAX_SCALE);
        self.add_target(uvec2(width, height), Some(scale))
    }

    /// Replaces what `target` shows with what `draw` draws on a transparent background.
    ///
    /// It is rendered once, before the next frame that is shown, and costs nothing after that. To
    /// add to a target, draw it into itself first.
    ///
    /// A target keeps its picture until it is painted again, whatever is loaded or freed and even
    /// if the device is lost. One that was last painted from blank is also drawn afresh when the
    /// scale changes or its art is reloaded.
    pub fn paint(&mut self, target: Target, draw: impl FnOnce(&mut DrawList)) {
        self.targets.paint(&mut self.atlas, target.0, draw);
    }

    fn add_target(&mut self, size: UVec2, max_scale: Option<u32>) -> Result<Target, Error> {
        let largest = size.saturating_mul(UVec2::splat(max_scale.unwrap_or(1)));
        let image = self.atlas.add_blank(size, largest);
        let image = image.map_err(|cause| Error::bad_asset("a render target", cause))?;
        self.targets.add(&mut self.atlas, image, max_scale.map(|scale| scale as f32));
        Ok(Target(image))
    }
}
