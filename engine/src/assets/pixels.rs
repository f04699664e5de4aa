//! Changing images and reading them back, and giving them normal maps.

use glam::uvec2;

use super::Assets;
use crate::error::Error;
use crate::image::{Image, PendingPixels, Pixels};

impl Assets {
    /// Replaces a rectangle of `image`, whose top-left corner is `(x, y)`, with `pixels`. Only that
    /// is uploaded. It is an error if the rectangle does not lie within the image, or if the image
    /// is a [`Target`](crate::Target).
    ///
    /// The whole of this frame shows the new pixels, through every handle and part. A target that
    /// was painted earlier keeps the old ones.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let mut assets = Assets::new();
    /// let ground = assets.image_from_pixels("ground", &Pixels::from_fn(64, 64, |_, _| Color::WHITE))?;
    /// let crater = Pixels::from_fn(8, 8, |_, _| Color::TRANSPARENT);
    /// assets.update_image(ground, 20, 12, &crater)?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn update_image(
        &mut self,
        image: Image,
        x: u32,
        y: u32,
        pixels: &Pixels,
    ) -> Result<(), Error> {
        let place = self.atlas.begin_edit(image, uvec2(x, y), pixels.size());
        let (whole, corner) = place.map_err(|cause| self.error_in(image, cause))?;
        self.targets.keep_pixels(&self.atlas, whole);
        self.atlas.write(whole, corner, pixels);
        Ok(())
    }

    /// Asks for a copy of an image as it is now, without waiting for the GPU. A target's arrives a
    /// frame or a few later, with a sharp one's real pixels. Any other image's is there at once.
    pub fn read_image(&mut self, image: Image) -> Result<PendingPixels, Error> {
        self.targets.read_image(&mut self.atlas, image).map_err(|cause| self.error_in(image, cause))
    }

    /// Asks for a copy of the next frame that is rendered: the logical screen in real pixels, with
    /// no bars. That frame costs two more passes.
    pub fn read_screen(&mut self) -> PendingPixels {
        self.targets.requests.read_screen()
    }

    /// Makes lights fall on `image` as on the surface that `normals` describes, which must have its
    /// size. Its parts, its grid's frames and its nine-slices follow, however they are turned.
    ///
    /// Red is the slope to the right, and green the slope up, as Godot and Laigter have it. Where
    /// the map is transparent, or `#8080ff`, the image is lit as if it had none.
    pub fn set_normal_map(&mut self, image: Image, normals: Image) -> Result<(), Error> {
        self.atlas.set_normals(image, normals).map_err(|cause| self.error_in(image, cause))?;
        // Targets that drew it follow now, as for a reload, and not at some later replay.
        let (whole, _) = self.atlas.owner(image).map_err(|cause| self.error_in(image, cause))?;
        self.targets.has_new_art |= self.atlas.slots()[whole.slot()].is_pinned();
        Ok(())
    }

    /// A copy of an image that is not a target.
    pub(crate) fn still_pixels(&mut self, image: Image) -> Result<Pixels, String> {
        self.atlas.pixels(image).map_err(|cause| cause.to_string())
    }

    /// Whether some pixels that were asked for have yet to arrive.
    pub(crate) fn is_reading(&self) -> bool {
        !self.targets.requests.is_empty()
    }
}
