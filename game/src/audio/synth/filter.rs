//! A two-pole state-variable filter, which stays stable while its frequency moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::RATE_HZ;

#[derive(Clone, Copy)]
pub struct Filter {
    step: f32,
    damping: f32,
    scale: f32,
    state: [f32; 2],
}

pub struct Bands {
    pub band: f32,
    pub high: f32,
}

impl Filter {
    /// `q` is the centre frequency divided by the bandwidth.
    pub fn new(hz: f32, q: f32) -> Self {
        let mut filter = Self { step: 0.0, damping: 1.0 / q, scale: 0.0, state: [0.0; 2] };
        filter.retune(hz);
        filter
    }

    /// Makes a filter whose high-pass output has no resonant peak.
    pub fn flat(hz: f32) -> Self {
        Self::new(hz, FRAC_1_SQRT_2)
    }

    /// This computes a tangent, so a sweep should call it once per block, not once per sample.
    pub fn retune(&mut self, hz: f32) {
        self.step = (PI * hz / RATE_HZ).tan();
        self.scale = 1.0 / (1.0 + self.step * (self.step + self.damping));
    }

    #[inline]
    pub fn run(&mut self, input: f32) -> Bands {
        let [first, second] = self.state;
        let high = (input - second - (self.damping + self.step) * first) * self.scale;
        let band = first + self.step * high;
        self.state = [band + self.step * high, second + 2.0 * self.step * band];
        Bands { band, high }
    }
}
