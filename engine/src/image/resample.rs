//! Resizes premultiplied pixels on the CPU, as the sprite shader would draw them.

use glam::{UVec2, Vec4};

/// Gives each new pixel the mean of the area that it covers. So enlarging by a whole number is
/// exact, any other enlargement mixes one pixel at each edge, and shrinking loses no line.
pub(crate) fn resample(texels: &[[u8; 4]], from: UVec2, to: UVec2) -> Vec<[u8; 4]> {
    let columns: Vec<Vec<_>> = (0..to.x).map(|x| weights(x, from.x, to.x).collect()).collect();
    let mut resized = Vec::with_capacity(to.x as usize * to.y as usize);
    let mut row = vec![Vec4::ZERO; from.x as usize];
    for y in 0..to.y {
        row.fill(Vec4::ZERO);
        for (source, weight) in weights(y, from.y, to.y) {
            for (sum, texel) in row.iter_mut().zip(&texels[source * from.x as usize..]) {
                *sum += Vec4::from(texel.map(f32::from)) * weight;
            }
        }
        resized.extend(columns.iter().map(|weights| {
            let sum: Vec4 = weights.iter().map(|&(source, weight)| row[source] * weight).sum();
            (sum + 0.5).to_array().map(|channel| channel as u8)
        }));
    }
    resized
}

/// The old pixels that new pixel `index` covers along one axis, and the fraction of it that each is.
fn weights(index: u32, from: u32, to: u32) -> impl Iterator<Item = (usize, f32)> {
    // In these units a new pixel is `from` long, and an old one `to`.
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to)).map(move |old| {
        let overlap = end.min((old + 1) * to) - start.max(old * to);
        (old as usize, overlap as f32 / from as f32)
    })
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn each_new_pixel_is_the_mean_of_what_it_covers() {
        let resized = |width| {
            let texels = resample(&[[240; 4], [0; 4]], uvec2(2, 1), uvec2(width, 1));
            texels.iter().map(|texel| texel[0]).collect::<Vec<_>>()
        };
        assert_eq!([1, 3, 4].map(resized), [&[120][..], &[240, 120, 0], &[240, 240, 0, 0]]);
    }
}
