use sprightly::Pixels;

/// Two pictures count as the same scene if their correlation is at least this.
pub const MIN_SIMILARITY: f64 = 0.9;
/// The side of the blocks that are compared. Single pixels differ at edges and with font hinting.
const BLOCK_PX: u32 = 4;

/// The correlation of two pictures' colours: 1 for the same picture, near 0 for unrelated ones.
pub fn correlation(a: &Pixels, b: &Pixels) -> f64 {
    if a.size() != b.size() {
        return 0.0;
    }
    if a == b {
        return 1.0;
    }
    let (a, b) = (deviations(a), deviations(b));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt().max(f64::MIN_POSITIVE)
}

/// Returns each block's red, green and blue sums, minus that channel's mean over all blocks.
fn deviations(pixels: &Pixels) -> Vec<f64> {
    let blocks = pixels.size() / BLOCK_PX;
    let channel = |channel: usize| {
        let block = |index: u32| {
            let block = pixels.cropped(
                index % blocks.x * BLOCK_PX,
                index / blocks.x * BLOCK_PX,
                BLOCK_PX,
                BLOCK_PX,
            );
            block.colors().map(|color| f64::from(color.to_array()[channel])).sum()
        };
        let sums: Vec<f64> = (0..blocks.element_product()).map(block).collect();
        let mean = sums.iter().sum::<f64>() / sums.len() as f64;
        sums.into_iter().map(move |sum| sum - mean)
    };
    (0..3).flat_map(channel).collect()
}

#[cfg(test)]
mod tests {
    use sprightly::Color;

    use super::*;
    use crate::shared::scene::noise;

    #[test]
    fn only_the_same_picture_passes() {
        let picture = |color: fn(u32, u32) -> u32| {
            Pixels::from_fn(256, 256, |x, y| Color::hex(color(x / 8, y / 8)))
        };
        let reference = picture(noise);
        assert!(correlation(&reference, &picture(|x, y| noise(x, y) ^ 0x03_0303)) > MIN_SIMILARITY);
        for wrong in [
            picture(|x, y| noise(x, 31 - y)),
            picture(|_, _| 0),
            picture(|x, y| if y < 20 { noise(x, y) } else { 0 }),
        ] {
            assert!(correlation(&reference, &wrong) < MIN_SIMILARITY);
        }
    }
}
