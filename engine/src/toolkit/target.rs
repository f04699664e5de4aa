use glam::{UVec2, Vec2, uvec2};

use crate::basics::atlas::Atlas;
use crate::{Assets, Color, DrawList, Error, Image, Sprite, Viewport};

/// A sharp target follows the window's scale up to this, which is 4K for a screen 480 wide.
const MAX_SCALE: u32 = 8;
/// The longest side of a sharp target, in real pixels, unless it is longer to begin with.
const MAX_SHARP_SIDE: u32 = 4096;

/// An image that is [painted](Assets::paint) with draw calls. It is cheap to copy.
///
/// It lives in the atlas, so it turns, fades and batches as any other image does. Use one to turn
/// text, or to fade several things as one. [Free](Assets::free_image) it by its [`image`](Self::image).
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
pub struct Target(Image);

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

/// A target and its drawing, which is kept so that its pixels can be made again.
pub(crate) struct Painting {
    pub image: Image,
    pub list: DrawList,
    pub viewport: Viewport,
    max_scale: Option<f32>,
    /// The count of paintings when this one last changed.
    pub revision: u64,
}

/// In the order they were painted, so each can show those before it.
#[derive(Default)]
pub(crate) struct Paintings {
    pub all: Vec<Painting>,
    pub revision: u64,
}

impl Assets {
    /// A transparent target with one pixel for each logical one, as art has.
    pub fn target(&mut self, width: u32, height: u32) -> Result<Target, Error> {
        self.add_target(uvec2(width, height), None)
    }

    /// A transparent target of this logical size that follows the window's resolution, so that
    /// text in it stays sharp.
    pub fn sharp_target(&mut self, width: u32, height: u32) -> Result<Target, Error> {
        let scale = (MAX_SHARP_SIDE / width.max(height).max(1)).clamp(1, MAX_SCALE);
        self.add_target(uvec2(width, height), Some(scale))
    }

    /// Replaces what `target` shows with what `draw` draws on a transparent background.
    ///
    /// It is rendered once, before the next frame that is shown, and is then free. To add to a
    /// target, draw it into itself first. Only the latest painting is kept, so what was added
    /// before that is lost if the atlas grows or the scale changes.
    pub fn paint(&mut self, target: Target, draw: impl FnOnce(&mut DrawList)) {
        let Paintings { all, revision } = &mut self.paintings;
        let Some(index) = all.iter().position(|it| it.image == target.0) else { return };
        let mut painting = all.remove(index);
        *revision += 1;
        painting.revision = *revision;
        painting.list.clear();
        painting.list.set_background(Color::TRANSPARENT);
        painting.list.set_viewport(painting.viewport);
        draw(&mut painting.list);
        all.push(painting);
    }

    fn add_target(&mut self, size: UVec2, max_scale: Option<u32>) -> Result<Target, Error> {
        let largest = size.saturating_mul(UVec2::splat(max_scale.unwrap_or(1)));
        let image = self.atlas.add_blank(size, largest);
        let image = image.map_err(|cause| Error::bad_asset("a render target", cause))?;
        self.paintings.all.push(Painting {
            image,
            list: DrawList::new(),
            viewport: Viewport::unscaled(size.x, size.y),
            max_scale: max_scale.map(|scale| scale as f32),
            revision: 0,
        });
        self.paint(Target(image), |_| {});
        Ok(Target(image))
    }
}

impl Paintings {
    /// Gives each sharp target the pixels that it needs at `scale`.
    pub fn follow_scale(&mut self, atlas: &mut Atlas, scale: f32) {
        for painting in &mut self.all {
            let Some(scale) = painting.max_scale.map(|most| scale.min(most)) else { continue };
            if scale == painting.viewport.scale() {
                continue;
            }
            let size = (painting.image.size() * scale).round().max(Vec2::ONE).as_uvec2();
            match atlas.add_blank(size, size) {
                Ok(resized) => {
                    atlas.replace(painting.image, resized);
                    self.revision += 1;
                    painting.revision = self.revision;
                    painting.viewport = Viewport::filling(size, scale);
                }
                Err(cause) => {
                    log::warn!("a sharp target keeps its resolution: {cause}");
                    painting.max_scale = None;
                }
            }
        }
    }

    /// Has every target rendered again, as when an image that it may show has changed.
    pub fn refresh(&mut self) {
        self.revision += 1;
        self.all.iter_mut().for_each(|painting| painting.revision = self.revision);
    }
}
