//! Which of the sprites that need a slower shader are among those of a list or a retained set.

use super::instance::Instance;
use crate::image::Image;
use crate::image::handle::ImageId;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpriteKinds {
    pub has_linear: bool,
    /// Whether a fill or a line is under one unit wide.
    pub has_thin_fill: bool,
    /// Whether some image is larger than a page.
    pub has_pieces: bool,
}

impl SpriteKinds {
    #[inline]
    pub fn note_sampling(&mut self, instance: &Instance) {
        if instance.is_linear() {
            // One white pixel is the same with any sampling, so there the flag marks a thin fill.
            if instance.image == Image::WHITE.id.0 {
                self.has_thin_fill = true;
            } else {
                self.has_linear = true;
            }
        }
    }

    /// For a sprite whose image is still whole.
    #[inline]
    pub fn note_image(&mut self, whole: &Instance) {
        self.note_sampling(whole);
        self.has_pieces |= ImageId(whole.image).has_pieces();
    }

    pub fn include(&mut self, other: Self) {
        self.has_linear |= other.has_linear;
        self.has_thin_fill |= other.has_thin_fill;
        self.has_pieces |= other.has_pieces;
    }
}
