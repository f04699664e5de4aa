//! A reverb like a stone room's, made of eight delay lines that feed each other.

use super::clip::Clip;
use super::{RATE_HZ, sample_count};

/// The delays are in samples. They are prime, so that their echoes seldom coincide.
const DELAYS: [usize; 8] = [743, 941, 1171, 1423, 1693, 1997, 2311, 2671];

/// A block is shorter than any delay, so it never feeds itself and its loops can be vectorised.
const BLOCK: usize = 512;

/// Adds reverberation that falls 60 dB in `decay_s`. The clip grows by half of that, which is
/// enough for a sound that has already died away.
pub fn reverberate(mut clip: Clip, decay_s: f32, wet: f32) -> Clip {
    let tail_s = decay_s / 2.0;
    clip.0.resize(clip.0.len() + sample_count(tail_s), 0.0);
    let gains = DELAYS.map(|delay| 0.001f32.powf(delay as f32 / (RATE_HZ * decay_s)));
    let mut lines = DELAYS.map(|delay| vec![0.0; delay]);
    for block in clip.0.chunks_mut(BLOCK) {
        let mut echoes = [[0.0; BLOCK]; DELAYS.len()];
        let mut sums = [0.0; BLOCK];
        for ((line, gain), echo) in lines.iter().zip(gains).zip(&mut echoes) {
            let line = &line[..=BLOCK];
            for i in 0..BLOCK {
                // Averaging neighbouring samples makes the treble fade first.
                echo[i] = 0.5 * gain * (line[i] + line[i + 1]);
                sums[i] += echo[i];
            }
        }
        // A Householder reflection mixes the lines without loss, so it adds nothing to the decay.
        let reflection = 2.0 / DELAYS.len() as f32;
        for (index, line) in lines.iter_mut().enumerate() {
            let inputs = block.iter().zip(&echoes[(index + 1) % DELAYS.len()]).zip(&sums);
            line.drain(..block.len());
            line.extend(inputs.map(|((dry, echo), sum)| dry + echo - reflection * sum));
        }
        block.iter_mut().zip(&sums).for_each(|(sample, sum)| *sample += wet * sum);
    }
    clip.faded(0.0, tail_s)
}
