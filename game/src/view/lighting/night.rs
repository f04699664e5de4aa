//! Shades each creature for the dark once, as the art is loaded. Running that shader in each frame
//! would take a sixth of the frame on a software driver.

use std::collections::HashMap;

use sprightly::prelude::*;

const COLUMNS: u32 = 32;

/// Returns each image as `material` draws it.
pub fn shade_each(
    assets: &mut Assets,
    mut images: Vec<Image>,
    material: &Material,
) -> Result<HashMap<Image, Image>, Error> {
    let mut shaded = HashMap::new();
    images.sort_by_key(|image| image.size().as_uvec2().to_array());
    for alike in images.chunk_by(|one, other| one.size() == other.size()) {
        let (size, count) = (alike[0].size().as_uvec2(), alike.len() as u32);
        let target =
            assets.target(size.x * count.min(COLUMNS), size.y * count.div_ceil(COLUMNS))?;
        assets.paint(target, |list| {
            list.set_material(material);
            for (&image, index) in alike.iter().zip(0..) {
                let corner = (size * uvec2(index % COLUMNS, index / COLUMNS)).as_vec2();
                list.draw(Sprite::new(image, corner).pivot(0.0, 0.0));
            }
        });
        let cells = assets.grid(target.image(), Grid::new(size.x, size.y))?;
        shaded.extend(alike.iter().copied().zip(cells.frames().iter().copied()));
    }
    Ok(shaded)
}
