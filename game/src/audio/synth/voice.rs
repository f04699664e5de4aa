//! The basic waveforms and instruments. Each starts and ends at zero and peaks near 1.

use std::array;
use std::f32::consts::TAU;

use super::clip::Clip;
use super::filter::Filter;
use super::{RATE_HZ, sample_count};

/// Makes a fading sine that slides in pitch. Falling sounds like a thud, and rising like a bubble.
pub fn glide(from_hz: f32, to_hz: f32, length_s: f32) -> Clip {
    let count = sample_count(length_s);
    let ratio = (to_hz / from_hz).powf(1.0 / count as f32);
    let (mut hz, mut turns) = (from_hz, 0.0);
    let samples = (0..count).map(|index| {
        hz *= ratio;
        turns += hz / RATE_HZ;
        (TAU * turns).sin() * decay_envelope(index, count)
    });
    Clip(samples.collect()).faded(0.002, 0.0)
}

/// Makes fading band-pass noise that slides in pitch. A higher `q` sounds more like a whistle.
pub fn hiss(from_hz: f32, to_hz: f32, q: f32, length_s: f32) -> Clip {
    const BLOCK: usize = 32;
    let count = sample_count(length_s);
    // The seed comes from the arguments, so layers differ but a sound is the same on every call.
    let mut seed = from_hz.to_bits() ^ count as u32;
    let mut filters = [Filter::new(from_hz, q); 2];
    let mut gain = 0.0;
    let samples = (0..count).map(|index| {
        if index % BLOCK == 0 {
            let hz = from_hz * (to_hz / from_hz).powf(index as f32 / count as f32);
            filters.iter_mut().for_each(|filter| filter.retune(hz));
            // This cancels the change in power that comes with the band's width and resonance.
            gain = 0.6 * (RATE_HZ / (hz * q.powi(3))).sqrt();
        }
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = seed as i32 as f32 / i32::MAX as f32;
        let noise = filters.iter_mut().fold(white, |input, filter| filter.run(input).band);
        noise * gain * decay_envelope(index, count)
    });
    Clip(samples.collect()).faded(0.001, 0.0)
}

/// Makes a [`hiss`] that fades in before it fades out.
pub fn whoosh(from_hz: f32, to_hz: f32, q: f32, length_s: f32) -> Clip {
    hiss(from_hz, to_hz, q, length_s).faded(0.6 * length_s, 0.0).amplified(12.0)
}

fn decay_envelope(index: usize, count: usize) -> f32 {
    let left = 1.0 - index as f32 / count as f32;
    left * left
}

/// An instrument's note is a sum of fading sine waves, called partials.
pub struct Instrument {
    /// The fraction of a note's length that it spends fading in.
    attack: f32,
    /// Each partial has a multiple of the pitch, a gain, and the dB that it loses over the note.
    partials: &'static [(f32, f32, f32)],
}

const fn struck(partials: &'static [(f32, f32, f32)]) -> Instrument {
    Instrument { attack: 0.0, partials }
}

pub const PLUCK: Instrument =
    struck(&[(1.0, 0.6, 40.0), (2.0, 0.35, 55.0), (3.0, 0.2, 80.0), (4.0, 0.1, 130.0)]);
pub const CHIME: Instrument = struck(&[(1.0, 0.8, 40.0), (2.0, 0.2, 70.0), (4.0, 0.08, 180.0)]);
pub const GLASS: Instrument = struck(&[(1.0, 0.6, 35.0), (1.003, 0.25, 35.0), (2.76, 0.1, 120.0)]);
pub const WOOD: Instrument = struck(&[(1.0, 0.8, 45.0), (2.0, 0.12, 90.0), (3.93, 0.2, 260.0)]);
pub const BELL: Instrument = struck(&[
    (0.5, 0.2, 30.0),
    (1.0, 0.5, 40.0),
    (1.19, 0.15, 70.0),
    (2.0, 0.3, 65.0),
    (3.01, 0.12, 110.0),
]);
pub const METAL: Instrument =
    struck(&[(1.0, 0.4, 40.0), (1.47, 0.3, 50.0), (2.09, 0.25, 60.0), (3.43, 0.15, 90.0)]);
pub const PAD: Instrument = Instrument {
    attack: 0.3,
    partials: &[(1.0, 0.6, 2.0), (1.004, 0.15, 2.0), (1.998, 0.25, 4.0), (3.003, 0.1, 8.0)],
};

impl Instrument {
    /// Sounds one pitch such as `Bb3`, or a chord such as `D3+F3+A3`.
    pub fn play(&self, chord: &str, length_s: f32) -> Clip {
        let mut samples = vec![0.0; sample_count(length_s)];
        for hz in chord.split('+').map(pitch_hz) {
            for &(multiple, gain, loss_db) in self.partials {
                add_partial(&mut samples, hz * multiple, gain, loss_db);
            }
        }
        let attack_s = (self.attack * length_s).max(0.003);
        Clip(samples).faded(attack_s, 0.4 * length_s)
    }

    /// Plays the words of `chords` in turn, `step_s` apart.
    pub fn phrase(&self, chords: &str, step_s: f32, length_s: f32) -> Clip {
        chords.split_whitespace().enumerate().fold(Clip::default(), |clip, (step, chord)| {
            clip.mix(step as f32 * step_s, 1.0, self.play(chord, length_s))
        })
    }
}

/// Adds one fading sine. This is most of a tune's cost, so it computes one block of the wave and
/// shifts that with the angle-sum identity: two multiplications a sample instead of a sine.
fn add_partial(samples: &mut [f32], hz: f32, gain: f32, loss_db: f32) {
    const BLOCK: usize = 128;
    const INAUDIBLE: f32 = 1e-5;
    assert!(hz < RATE_HZ / 2.0, "a partial at {hz} Hz is too high for the sample rate");
    let decay = -loss_db / 20.0 * 10f32.ln() / samples.len() as f32;
    let wave = |index: usize| {
        // This uses f64, because f32 would lose the phase within seconds.
        let turns = (index as f64 * f64::from(hz / RATE_HZ)).fract() as f32;
        let ((sin, cos), level) = ((TAU * turns).sin_cos(), (decay * index as f32).exp());
        (level * sin, level * cos)
    };
    let first: [_; BLOCK] = array::from_fn(wave);
    for (index, block) in samples.chunks_mut(BLOCK).enumerate() {
        let (start_sin, start_cos) = wave(index * BLOCK);
        if start_sin.abs() + start_cos.abs() < INAUDIBLE {
            break;
        }
        let (start_sin, start_cos) = (gain * start_sin, gain * start_cos);
        for (sample, (sin, cos)) in block.iter_mut().zip(&first) {
            *sample += start_sin * cos + start_cos * sin;
        }
    }
}

/// Uses equal temperament, with `A4` at 440 Hz. Panics on a note outside D minor.
pub fn pitch_hz(note: &str) -> f32 {
    const SCALE: [(&str, i8); 7] =
        [("C", -9), ("D", -7), ("E", -5), ("F", -4), ("G", -2), ("A", 0), ("Bb", 1)];
    let octaves = SCALE.iter().find_map(|&(name, semitones)| {
        let octave: u8 = note.strip_prefix(name)?.parse().ok()?;
        Some(f32::from(octave) - 4.0 + f32::from(semitones) / 12.0)
    });
    440.0 * octaves.unwrap_or_else(|| panic!("`{note}` is not a note of D minor")).exp2()
}
