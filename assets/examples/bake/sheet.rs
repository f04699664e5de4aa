//! Packs frames into one image.

use image::{RgbaImage, imageops};

use crate::sprite::{MAX_SIDE_PX, Sprite};

const WIDTH_PX: u32 = 2 * MAX_SIDE_PX;
/// This gap between frames keeps a rotated sprite from sampling its neighbour.
const GAP_PX: u32 = 1;

pub struct Sheet {
    pub image: RgbaImage,
    /// The position of each frame, in source order.
    pub frames: Vec<Rect>,
}

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

impl Sheet {
    /// Fills shelves in source order, which keeps related frames together for a reader.
    pub fn pack(sprites: &[Sprite]) -> Self {
        let sources = || sprites.iter().flat_map(|sprite| &sprite.frames);
        let (mut x, mut y, mut bottom) = (GAP_PX, GAP_PX, GAP_PX);
        let mut frames = Vec::new();
        for source in sources() {
            let (w, h) = source.image.dimensions();
            if x + w + GAP_PX > WIDTH_PX {
                (x, y) = (GAP_PX, bottom);
            }
            frames.push(Rect { x, y, w, h });
            x += w + GAP_PX;
            bottom = bottom.max(y + h + GAP_PX);
        }
        let mut image = RgbaImage::new(WIDTH_PX, bottom);
        for (source, rect) in sources().zip(&frames) {
            imageops::replace(&mut image, &source.image, rect.x.into(), rect.y.into());
        }
        Self { image, frames }
    }
}
