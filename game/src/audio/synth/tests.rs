use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::clip::Clip;
use super::loudness::{average_db, burst_db};
use super::voice::pitch_hz;
use super::{RATE_HZ, sample_count};
use crate::audio::{Effect, Tune};

static EFFECTS: LazyLock<[(Effect, Vec<f32>); Effect::ALL.len()]> =
    LazyLock::new(|| Effect::ALL.map(|effect| (effect, effect.samples())));
static TUNES: LazyLock<[(Tune, Vec<f32>); Tune::ALL.len()]> =
    LazyLock::new(|| Tune::ALL.map(|tune| (tune, tune.samples())));

fn sounds() -> impl Iterator<Item = (String, &'static Vec<f32>)> {
    let effects = EFFECTS.iter().map(|(effect, samples)| (format!("{effect:?}"), samples));
    effects.chain(TUNES.iter().map(|(tune, samples)| (format!("{tune:?}"), samples)))
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_sound_peaks_under_minus_3_dbfs_and_has_no_offset() {
    for (name, samples) in sounds() {
        let peak_db = 20.0 * peak(samples).log10();
        println!("{name}: peak {peak_db:.1} dBFS, loudest 100 ms {:.1} dB", burst_db(samples));
        assert!(peak_db < -3.0, "{name}");
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(mean.abs() < 1e-4, "{name} is offset by {mean}");
    }
}

#[test]
fn a_blast_and_two_blows_over_music_do_not_clip_however_they_align() {
    let stack = [Effect::Blast, Effect::PlayerHurt, Effect::Hit];
    let effects: f32 = stack.iter().map(|&effect| peak(&EFFECTS[effect as usize].1)).sum();
    for (tune, samples) in &*TUNES {
        assert!(effects + peak(samples) < 1.0, "{effects} over {tune:?} at {}", peak(samples));
    }
}

#[test]
fn effects_start_and_end_without_a_click() {
    for (effect, samples) in &*EFFECTS {
        assert_eq!(samples[0], 0.0, "{effect:?}");
        assert!(peak(&samples[..4]) < 0.02 * peak(samples), "{effect:?} starts abruptly");
        let end = &samples[samples.len() - sample_count(0.002)..];
        assert!(peak(end) < 1e-4, "{effect:?} ends abruptly");
    }
}

#[test]
fn a_loops_seam_is_as_smooth_as_the_music_before_it() {
    // The third difference of the samples is tiny for low tones, and large at a click.
    let roughness = |samples: &[f32]| {
        peak(&Vec::from_iter(samples.windows(4).map(|w| w[3] - w[0] + 3.0 * (w[1] - w[2]))))
    };
    for (tune, samples) in &*TUNES {
        assert!((30.0..=45.0).contains(&(samples.len() as f32 / RATE_HZ)), "{tune:?}");
        let end = &samples[samples.len() - sample_count(1.0)..];
        let seam = [&end[end.len() - 3..], &samples[..3]].concat();
        assert!(roughness(&seam) < 2.0 * roughness(end), "{tune:?} clicks");
    }
}

#[test]
fn effects_have_the_loudness_of_their_class() {
    for (effect, samples) in &*EFFECTS {
        assert!((burst_db(samples) - effect.loudness_db()).abs() < 0.1, "{effect:?}");
    }
}

#[test]
fn tunes_are_equally_loud_and_stay_under_a_blow() {
    let hit_db = Effect::Hit.loudness_db();
    for (tune, samples) in &*TUNES {
        assert!((average_db(samples) - average_db(&TUNES[0].1)).abs() < 0.5, "{tune:?}");
        assert!(average_db(samples) < hit_db - 9.0, "{tune:?}");
        assert!(burst_db(samples) < hit_db, "{tune:?} swells to {}", burst_db(samples));
    }
}

#[test]
fn the_meter_discounts_bass_and_brief_sounds_and_favours_treble() {
    for (hz, length_s, expected_db) in
        [(500.0, 0.2, -3.0), (500.0, 0.05, -6.0), (100.0, 0.2, -15.3), (6000.0, 0.2, 1.0)]
    {
        let sine = (0..sample_count(length_s)).map(|i| (TAU * hz * i as f32 / RATE_HZ).sin());
        let db = burst_db(&Vec::from_iter(sine));
        assert!((db - expected_db).abs() < 0.3, "{hz} Hz for {length_s} s reads {db}");
    }
}

#[test]
fn every_render_gives_the_same_samples() {
    for (index, (effect, samples)) in EFFECTS.iter().enumerate() {
        assert!(*effect as usize == index && effect.samples() == *samples, "{effect:?}");
    }
    for (index, (tune, samples)) in TUNES.iter().enumerate() {
        assert!(*tune as usize == index && tune.samples() == *samples, "{tune:?}");
    }
}

#[test]
fn a_tail_wraps_round_the_loop() {
    let clip = Clip(vec![1.0, 2.0, 3.0, 0.5, 0.25]).looped(3.0 / RATE_HZ);
    assert_eq!(clip.0, [1.5, 2.25, 3.0]);
}

#[test]
fn notes_are_at_concert_pitch() {
    assert_eq!(["A4", "Bb2", "C6"].map(|note| pitch_hz(note).round()), [440.0, 117.0, 1047.0]);
}
