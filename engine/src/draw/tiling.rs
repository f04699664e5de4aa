use glam::Mat2;

use super::shape::table::{Corner, flags};
use super::{DrawList, Drawable, Sprite};
use crate::image::Image;
use crate::math::{Color, Rect};

/// A sprite that repeats over a rectangle, from [`Sprite::tiling`]. It is one quad at any size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a tiling does nothing until it is drawn"]
pub struct Tiling {
    sprite: Sprite,
    area: Rect,
}

impl Sprite {
    /// Repeats it over `area`, with its size, rotation, flips and colours. Its position scrolls the
    /// pattern: at `(0, 0)`, a copy starts at the area's top-left corner.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, water, seconds) = (DrawList::new(), Image::WHITE, 1.0);
    /// list.draw(water.at(8.0 * seconds, 0.0).opacity(0.7).tiling(Rect::new(0.0, 120.0, 320.0, 60.0)));
    /// ```
    pub fn tiling(self, area: Rect) -> Tiling {
        Tiling { sprite: self, area }
    }
}

impl Image {
    /// This image repeated over `area`. To scroll, scale or tint it, use [`Sprite::tiling`].
    pub fn tiling(self, area: Rect) -> Tiling {
        self.at(0.0, 0.0).tiling(area)
    }
}

impl Drawable for Tiling {
    fn draw_to(self, list: &mut DrawList) {
        let Self { sprite, area } = self;
        if area.is_empty() {
            return;
        }
        let look = sprite.pivot(0.0, 0.0).instance();
        let uv_from_offset = look.world_from_uv().inverse();
        // Whole repeats are dropped, so that a long scroll loses no precision.
        let first_uv = uv_from_offset.translation.fract_gl();
        let transform = list.transform().unwrap_or_default();
        let [top_left, top_right, bottom_right, bottom_left] = area.corners();
        let corners = [top_left, top_right, bottom_left, bottom_right].map(|corner| Corner {
            position: transform.transform_point2(corner),
            uv: first_uv + uv_from_offset.transform_vector2(corner - area.min),
            color: Color::WHITE,
        });
        let is_upright = transform.matrix2 == Mat2::from_diagonal(transform.matrix2.diagonal());
        let own_flags =
            flags::REPEAT_X | flags::REPEAT_Y | if is_upright { flags::SNAPPED } else { 0 };
        if let Some(quad) = list.shapes.add_corners(corners, &look, own_flags) {
            list.kinds.note_image(&look);
            list.blended(sprite.call_blend, |list| list.push_shape(quad));
        }
    }
}
