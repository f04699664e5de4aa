//! Makes normal maps, by taking a sprite's pale pixels to stand out and its dark ones to lie deep.

use image::{Pixel, Rgba, RgbaImage};

use crate::source::Line;
use crate::sprite::{Frame, Sprite};
use crate::swap::matches;

const PREFIX: &str = "normals.";
/// A step of this much in brightness, out of 255, across two pixels is a slope of 45 degrees.
const STEP: f32 = 200.0;

/// Returns the normal maps that one `@relief` line makes of the `drawn` sprites.
pub fn normal_maps(line: &Line, drawn: &[Sprite]) -> Result<Vec<Sprite>, String> {
    let patterns = Vec::from_iter(line.text.split_whitespace().skip(1));
    if patterns.is_empty() {
        return Err(line.error("expected `@relief SPRITE ...`"));
    }
    if let Some(word) = patterns.iter().find(|word| !drawn.iter().any(|it| matches(word, it))) {
        return Err(line.error(format!("`{word}` matches no drawn sprite")));
    }
    let frame = |frame: &Frame| Frame {
        name: format!("{PREFIX}{}", frame.name),
        image: normals(&frame.image),
        ..*frame
    };
    let map = |sprite: &Sprite| Sprite {
        name: format!("{PREFIX}{}", sprite.name),
        frames: sprite.frames.iter().map(frame).collect(),
        ..*sprite
    };
    Ok(drawn.iter().filter(|it| patterns.iter().any(|word| matches(word, it))).map(map).collect())
}

fn normals(image: &RgbaImage) -> RgbaImage {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    let height = |x: u32, y: u32| f32::from(image[(x.min(right), y.min(bottom))].to_luma()[0]);
    RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        let across = (height(x.saturating_sub(1), y) - height(x + 1, y)) / STEP;
        let up = (height(x, y + 1) - height(x, y.saturating_sub(1))) / STEP;
        let length = (across * across + up * up + 1.0).sqrt();
        let channel = |part: f32| (127.5 + 127.5 * part / length).round() as u8;
        Rgba([channel(across), channel(up), channel(1.0), 255])
    })
}
