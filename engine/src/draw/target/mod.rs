//! Render targets: the handle, and the paintings from which their pixels are made.

pub(crate) mod history;
pub(crate) mod reading;
mod resolution;

use super::Sprite;
use crate::image::Image;

/// An image that is [painted](crate::Assets::paint) with draw calls. It is cheap to copy.
///
/// It lives in the atlas, so it turns, fades and batches as any other image does. Use one as a
/// canvas, or to fade several things as one. [Free](crate::Assets::free_image) it by its
/// [`image`](Self::image).
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut assets, mut list) = (Assets::new(), DrawList::new());
/// let sign = assets.sharp_target(64, 16)?;
/// assets.paint(sign, |list| list.draw(Text::new("This way")));
/// list.draw(sign.at(100.0, 50.0).rotated(0.3).opacity(0.5));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub(crate) Image);

impl Target {
    /// The image that shows what was last painted.
    pub fn image(self) -> Image {
        self.0
    }

    /// [`Image::at`].
    pub fn at(self, x: f32, y: f32) -> Sprite {
        self.0.at(x, y)
    }
}
