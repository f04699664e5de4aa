//! A buffer of samples, with methods to mix and shape it.

use super::filter::Filter;
use super::sample_count;

#[derive(Default)]
pub struct Clip(pub Vec<f32>);

impl Clip {
    /// Mixes in `layer` from `at_s` seconds on, and grows the clip if it is too short.
    pub fn add(&mut self, at_s: f32, gain: f32, layer: &Self) {
        let start = sample_count(at_s);
        self.0.resize(self.0.len().max(start + layer.0.len()), 0.0);
        for (sum, sample) in self.0[start..].iter_mut().zip(&layer.0) {
            *sum += gain * sample;
        }
    }

    pub fn mix(mut self, at_s: f32, gain: f32, layer: Self) -> Self {
        self.add(at_s, gain, &layer);
        self
    }

    /// Eases both ends to zero, since a jump there is heard as a click.
    pub fn faded(mut self, in_s: f32, out_s: f32) -> Self {
        fn ease<'a>(samples: impl Iterator<Item = &'a mut f32>, count: usize) {
            for (index, sample) in samples.take(count).enumerate() {
                let t = index as f32 / count as f32;
                *sample *= t * t * (3.0 - 2.0 * t);
            }
        }
        ease(self.0.iter_mut(), sample_count(in_s));
        ease(self.0.iter_mut().rev(), sample_count(out_s));
        self
    }

    /// Rounds off the peaks, which saves headroom and gives bass overtones for small speakers.
    pub fn saturated(mut self, drive: f32) -> Self {
        for sample in &mut self.0 {
            let x = *sample * drive;
            *sample = x / (1.0 + x * x).sqrt();
        }
        self
    }

    /// Removes DC offset and anything under 30 Hz. The clip grows by the filter's 30 ms tail.
    pub fn without_rumble(mut self) -> Self {
        self.0.resize(self.0.len() + sample_count(0.03), 0.0);
        let mut filter = Filter::flat(30.0);
        self.0.iter_mut().for_each(|sample| *sample = filter.run(*sample).high);
        self
    }

    /// Cuts the clip to `length_s` and mixes the rest into its start, so that it loops smoothly.
    pub fn looped(mut self, length_s: f32) -> Self {
        let length = sample_count(length_s);
        self.0.resize(self.0.len().max(length), 0.0);
        let tail = Self(self.0.split_off(length));
        self.mix(0.0, 1.0, tail)
    }

    pub fn amplified(mut self, gain_db: f32) -> Self {
        let gain = 10f32.powf(gain_db / 20.0);
        self.0.iter_mut().for_each(|sample| *sample *= gain);
        self
    }
}
