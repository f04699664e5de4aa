//! Loudness as frequency-weighted RMS, in dB relative to full scale.

use super::filter::Filter;
use super::sample_count;

const BLOCK_S: f32 = 0.005;

/// The window is 100 ms, because the ear averages loudness over about that long.
const WINDOW_BLOCKS: usize = 20;

/// Returns the level of the loudest 100 ms.
pub fn burst_db(samples: &[f32]) -> f32 {
    let mut powers = block_powers(samples);
    powers.resize(powers.len().max(WINDOW_BLOCKS), 0.0);
    powers.windows(WINDOW_BLOCKS).map(mean_db).fold(f32::NEG_INFINITY, f32::max)
}

/// Returns the level of the whole sound.
pub fn average_db(samples: &[f32]) -> f32 {
    mean_db(&block_powers(samples))
}

fn mean_db(powers: &[f32]) -> f32 {
    10.0 * (powers.iter().sum::<f32>() / powers.len() as f32).log10()
}

/// Returns each block's weighted power. Treble above 1.5 kHz counts 4 dB more, as in broadcast
/// meters. Bass under 200 Hz counts less, because small speakers lose it.
fn block_powers(samples: &[f32]) -> Vec<f32> {
    let (mut bass, mut treble) = (Filter::flat(200.0), Filter::flat(1500.0));
    let mut power = |&sample: &f32| {
        let body = bass.run(sample).high;
        body * body + 1.5 * treble.run(sample).high.powi(2)
    };
    let count = sample_count(BLOCK_S);
    let blocks = samples.chunks(count);
    blocks.map(|block| block.iter().map(&mut power).sum::<f32>() / count as f32).collect()
}
