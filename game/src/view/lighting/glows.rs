//! Blooms each flame once, as the art is loaded. Blooming the screen would take five passes a frame.

use sprightly::prelude::*;

/// A glow reaches no farther than the tiles round its flame.
const CELL_PX: u32 = 40;

/// Returns each image with the bloom of its brightest pixels round it.
pub fn bloom_each(assets: &mut Assets, images: &[Image]) -> Result<Vec<Image>, Error> {
    let target = assets.target(CELL_PX * images.len() as u32, CELL_PX)?;
    assets.paint(target, |list| {
        for (&image, index) in images.iter().zip(0_u8..) {
            list.draw(Sprite::new(image, vec2(f32::from(index) + 0.5, 0.5) * CELL_PX as f32));
        }
        list.apply_effect(&Effect::bloom(0.8, 2.0, 9.0));
    });
    Ok(assets.grid(target.image(), Grid::new(CELL_PX, CELL_PX))?.frames().to_vec())
}
