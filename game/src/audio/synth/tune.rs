//! Each tune's score, and how a score becomes a loop.

use super::clip::Clip;
use super::loudness::average_db;
use super::reverb::reverberate;
use super::voice::{BELL, CHIME, GLASS, Instrument, PAD, PLUCK, WOOD};

/// Every tune is scaled to this level, as `average_db` measures it.
const LOUDNESS_DB: f32 = -35.0;

const BARS: usize = 8;
const ECHOES: i32 = 3;

/// A piece of music that loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Title,
    Gaol,
    Sump,
    Glassworks,
}

impl Tune {
    /// Lists every tune, in an order such that `ALL[tune as usize] == tune`.
    pub const ALL: [Self; 4] = [Self::Title, Self::Gaol, Self::Sump, Self::Glassworks];

    /// `biome` is an index from 0. If there are more biomes than tunes, the tunes repeat.
    pub fn of_biome(biome: usize) -> Self {
        Self::ALL[1 + biome % (Self::ALL.len() - 1)]
    }

    #[cfg(test)]
    pub fn samples(self) -> Vec<f32> {
        self.render().flatten().next().unwrap()
    }

    /// Renders one loop, about 5 MB, a bar of one part at a time. Only the last step yields the
    /// samples. The loop opens with the last bar's echo, so fade it in.
    pub fn render(self) -> impl Iterator<Item = Option<Vec<f32>>> {
        let score = match self {
            Self::Title => TITLE,
            Self::Gaol => GAOL,
            Self::Sump => SUMP,
            Self::Glassworks => GLASSWORKS,
        };
        let mut dry = Clip::default();
        (0..=score.parts.len() * BARS).map(move |step| {
            if let Some(part) = score.parts.get(step / BARS) {
                part.play(step % BARS, score.bar_s, &mut dry);
                return None;
            }
            let clip = reverberate(std::mem::take(&mut dry), score.reverb_s, 0.09);
            let clip = clip.looped(BARS as f32 * score.bar_s);
            let gain_db = LOUDNESS_DB - average_db(&clip.0);
            Some(clip.amplified(gain_db).0)
        })
    }
}

struct Score {
    bar_s: f32,
    reverb_s: f32,
    parts: &'static [Part],
}

struct Part {
    instrument: Instrument,
    gain: f32,
    note_s: f32,
    /// An echo has a delay in bars, and a gain that is applied at each repeat.
    echo: Option<(f32, f32)>,
    /// The notes. `|` ends a bar, the words in a bar get equal time, and `.` is a rest.
    bars: &'static str,
}

const fn part(instrument: Instrument, gain: f32, note_s: f32, bars: &'static str) -> Part {
    Part { instrument, gain, note_s, echo: None, bars }
}

impl Part {
    const fn echoed(self, delay_bars: f32, gain: f32) -> Self {
        Self { echo: Some((delay_bars, gain)), ..self }
    }

    fn play(&self, bar: usize, bar_s: f32, clip: &mut Clip) {
        assert_eq!(self.bars.split('|').count(), BARS, "wrong number of bars in `{}`", self.bars);
        let words = self.bars.split('|').nth(bar).unwrap_or_default();
        let steps = words.split_whitespace().count() as f32;
        for (step, chord) in words.split_whitespace().enumerate().filter(|&(_, w)| w != ".") {
            let into_bar = step as f32 / steps;
            let at_s = (bar as f32 + into_bar) * bar_s;
            // Notes get softer towards the end of a bar, as a musician would play them.
            let gain = self.gain * (1.0 - 0.3 * into_bar);
            let note = self.instrument.play(chord, self.note_s);
            clip.add(at_s, gain, &note);
            let Some((delay_bars, echo_gain)) = self.echo else { continue };
            for repeat in 1..=ECHOES {
                let delay_s = repeat as f32 * delay_bars * bar_s;
                clip.add(at_s + delay_s, gain * echo_gain.powi(repeat), &note);
            }
        }
    }
}

/// The title tune is in D minor, for a music box and a harp.
#[rustfmt::skip]
const TITLE: Score = Score { bar_s: 4.4, reverb_s: 3.0, parts: &[
    part(PAD, 0.2, 5.7,
        "D3+A3+F4 | Bb2+F3+D4 | F3+A3+C4 | C3+G3+E4 | G2+Bb3+D4 | D3+A3+F4 | Bb2+F3+D4 | A2+E3+C4"),
    part(PLUCK, 0.55, 2.6,
        "D3 A3 D4 . F4 . . . | Bb2 F3 Bb3 . D4 . F4 . | F3 C4 F4 . A4 . . . |
         C3 G3 C4 . . . E4 . | G3 D4 G4 . Bb3 . . .   | D3 A3 D4 . F4 . . . |
         Bb2 F3 D4 . . . . . | . E3 A3 . C4 . E4 ."),
    part(CHIME, 0.9, 3.2,
        "A4 . . D5 . E5 F5 .  | D5                  | C5 . . F5 . G5 A5 . | G5 . . E5 . . . . |
         Bb5 . . A5 . G5 D5 . | F5 . . E5 . D5 A4 . | D5 . F5 D5          | E5"),
]};

/// The Gaol's tune is in G Dorian, for a soft bass, a lute and a bell.
#[rustfmt::skip]
const GAOL: Score = Score { bar_s: 5.0, reverb_s: 2.2, parts: &[
    part(PAD, 0.18, 6.8,
        "G3+Bb3+D4 | G3+Bb3+D4 | G3+C4+E4 | G3+Bb3+D4 |
         F3+Bb3+D4 | F3+A3+C4  | E3+G3+C4 | F3+A3+D4"),
    part(PLUCK, 0.8, 1.3,
        "G2 . . D3 G3 . . .  | G2 . . D3 F3 . D3 . | C3 . . G3 E3 . . . | G2 . . D3 G3 . . A2 |
         Bb2 . . F3 D3 . . . | F2 . . C3 F3 . . .  | C3 . . G3 E3 . . . | D3 . . A2 D3 . F2 ."),
    part(PLUCK, 0.7, 2.4,
        ".            | . . D4 . G4 A4 Bb4 . | G4 . E4 .    | . |
         . D5 C5 Bb4  | A4 . . F4 . . C5 .   | G4 . . E4    | A4").echoed(0.375, 0.22),
    part(BELL, 0.55, 5.0, "G4 | . | . | . G4 | . | . | . | . D4"),
]};

/// The Sump's tune is in A Phrygian, for a drone and distant drips of water.
#[rustfmt::skip]
const SUMP: Score = Score { bar_s: 5.5, reverb_s: 5.0, parts: &[
    part(PAD, 0.25, 7.8,
        "A2+E3+C4 | A2+E3+A3 | Bb2+F3+D4 | A2+E3+C4 | D3+A3+F4 | C3+G3+E4 | G2+D3+Bb3 | Bb2+F3+D4"),
    part(WOOD, 0.75, 3.0,
        ". E4 .  | . . A4 . G4 . | F4 . D4 | E4 |
         . A4 F4 | G4 . . E4 . . | . D4 .  | F4 . . . Bb3 ."),
    part(WOOD, 0.5, 0.3,
        ". . . . . E6 . | . | . . D6 . . . . | . . . A5 . C6 . |
         .              | . . . . G5 . . | . . . . . . D6 | . . F5 . . . .").echoed(0.07, 0.4),
]};

/// The Glassworks' tune is in B flat Lydian with five beats to a bar, for echoing glass.
#[rustfmt::skip]
const GLASSWORKS: Score = Score { bar_s: 4.8, reverb_s: 4.0, parts: &[
    part(PAD, 0.16, 6.8,
        "Bb2+F3+D4+A4 | Bb2+G3+E4+C5 | Bb2+F3+D4+A4 | Bb2+G3+E4+C5 |
         G3+D4+Bb4    | A3+E4+C5     | D3+F4+A4     | C3+E4+G4"),
    part(GLASS, 0.7, 2.8,
        "F5 A5 . D6 . | E6 . C6 . . | D6 A5 . F5 . | G5 . E5 . . |
         D5 G5 . Bb5 . | C6 . E6 . A5 | F6 . D6 A5 . | G5").echoed(0.3, 0.35),
    part(WOOD, 0.4, 1.0,
        "Bb3 . F4 . . | Bb3 . G4 . C4 | Bb3 . F4 . . | Bb3 . G4 . C4 |
         G3 . D4 . .  | A3 . E4 . .   | D4 . A4 . .  | C4 . G4 . E4"),
]};
