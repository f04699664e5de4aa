//! Frames that were packed as polygons, whose rectangles hold parts of their neighbours.

use glam::{UVec2, Vec2, uvec2};

use crate::formats::sheet_page::Region;
use crate::image::Pixels;

/// The limit on pixels tested against triangles, for one sheet. It is a few seconds' work.
const MAX_TESTS: u64 = 1 << 28;

/// Copies the region's rectangle of `page`, leaving transparent what is in none of the triangles.
/// `vertices` are in pixels of the page. `tests` counts the work done for the sheet so far.
pub(super) fn isolate(
    page: &Pixels,
    region: Region,
    vertices: &[[f32; 2]],
    triangles: &[[usize; 3]],
    tests: &mut u64,
) -> Result<Pixels, String> {
    let size = region.end() - region.position;
    let mut rgba = vec![[0; 4]; size.element_product() as usize];
    for indices in triangles {
        let [Some(a), Some(b), Some(c)] = indices.map(|index| vertices.get(index)) else {
            return Err("a triangle has a vertex that does not exist".into());
        };
        let [a, b, c] = [a, b, c].map(|&vertex| Vec2::from(vertex) - region.position.as_vec2());
        let min = a.min(b).min(c).floor().as_uvec2();
        let end = a.max(b).max(c).ceil().as_uvec2().min(size);
        let span = end.saturating_sub(min);
        *tests += u64::from(span.max(UVec2::ONE).element_product());
        if *tests > MAX_TESTS {
            return Err(format!("the sheet's triangles pass the limit of {MAX_TESTS} pixels"));
        }
        for y in min.y..end.y {
            for x in min.x..end.x {
                let center = uvec2(x, y).as_vec2() + 0.5;
                let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).perp_dot(center - p));
                if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                    let color = page.get(region.position.x + x, region.position.y + y);
                    rgba[(y * size.x + x) as usize] = color.to_array();
                }
            }
        }
    }
    Ok(Pixels::from_rgba(size, rgba))
}
