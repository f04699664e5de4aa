//! Each effect's recipe and loudness class.

use super::clip::Clip;
use super::loudness::burst_db;
use super::reverb::reverberate;
use super::voice::{BELL, CHIME, GLASS, METAL, PAD, PLUCK, WOOD, glide, hiss, whoosh};

// These are the loudness classes, as `burst_db` measures them. Frequent sounds are quieter.
const FAINT_DB: f32 = -34.0;
const SOFT_DB: f32 = -28.0;
const PLAIN_DB: f32 = -24.0;
const LOUD_DB: f32 = -20.0;

/// Declares the enum and `ALL` from one list, so that they cannot disagree.
macro_rules! effects {
    ($($name:ident),* $(,)?) => {
        /// A sound that plays once.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Effect { $($name),* }

        impl Effect {
            /// Lists every effect, in an order such that `ALL[effect as usize] == effect`.
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];
        }
    };
}

effects! {
    Step, Slide, Leap, Noticed, Marked, Swing, Shot, Miss, Hit, PlayerHurt, Clang, Spatter, Death,
    Snuff, Enter, Cry, Noise, Fuse, Blast, Tool, Take, Kindling, Kindled, StairOpened, Tide,
    Descend, ShutterOpen, ShutterClose, Refused, MenuMove, MenuPick, Rewind, Defeat, Victory,
    Chest, Douse, Keys, Alarm, StealFlame, Throw, Daze, Feat,
}

impl Effect {
    /// Renders the effect at the loudness of its class. It starts and ends in silence.
    pub fn samples(self) -> Vec<f32> {
        let clip = self.recipe().without_rumble().faded(0.0, 0.02);
        let gain_db = self.loudness_db() - burst_db(&clip.0);
        clip.amplified(gain_db).0
    }

    pub(super) fn loudness_db(self) -> f32 {
        use Effect::*;
        match self {
            Step | MenuMove => FAINT_DB,
            Slide | Leap | Marked | Swing | Miss | Snuff | Fuse | ShutterOpen | ShutterClose
            | Refused | MenuPick | Rewind | StealFlame | Throw | Daze => SOFT_DB,
            Noticed | Shot | Hit | Clang | Spatter | Death | Enter | Noise | Tool | Take
            | Kindling | StairOpened | Descend | Chest | Keys | Feat => PLAIN_DB,
            PlayerHurt | Cry | Blast | Kindled | Tide | Defeat | Victory | Douse | Alarm => LOUD_DB,
        }
    }

    /// The gains here only balance an effect's layers, since `samples` sets its final level.
    fn recipe(self) -> Clip {
        match self {
            Self::Step => hiss(900.0, 500.0, 0.7, 0.025).mix(0.0, 0.6, glide(210.0, 140.0, 0.04)),
            Self::Slide => whoosh(800.0, 300.0, 0.8, 0.17),
            Self::Leap => whoosh(350.0, 1800.0, 2.0, 0.2).mix(0.15, 0.9, Self::Step.recipe()),
            Self::Noticed => PLUCK.play("A4", 0.15).mix(0.075, 1.2, PLUCK.play("E5", 0.35)),
            Self::Marked => whoosh(1800.0, 3200.0, 7.0, 0.1).mix(0.04, 0.8, METAL.play("A5", 0.14)),
            Self::Swing => whoosh(2000.0, 500.0, 1.6, 0.13),
            Self::Shot => {
                let twang = glide(420.0, 230.0, 0.11).saturated(3.0).mix(0.0, 1.0, click(2200.0));
                twang.mix(0.01, 0.4, whoosh(3600.0, 1700.0, 4.0, 0.15))
            }
            Self::Miss => whoosh(1300.0, 700.0, 5.0, 0.2),
            Self::Hit => glide(160.0, 60.0, 0.14)
                .mix(0.0, 1.2, click(2400.0))
                .mix(0.0, 1.1, hiss(1300.0, 450.0, 0.8, 0.09))
                .saturated(3.0),
            Self::PlayerHurt => glide(130.0, 45.0, 0.28)
                .mix(0.0, 0.7, glide(400.0, 190.0, 0.22))
                .mix(0.0, 0.9, hiss(900.0, 250.0, 0.8, 0.18))
                .saturated(4.0),
            Self::Clang => METAL.play("G5", 0.4).mix(0.0, 0.5, click(3000.0)),
            Self::Spatter => {
                hiss(1600.0, 600.0, 1.5, 0.14).mix(0.02, 0.8, bubbles(&[520.0, 380.0, 640.0], 0.04))
            }
            Self::Death => hiss(2400.0, 160.0, 1.4, 0.4).mix(0.0, 0.4, glide(260.0, 70.0, 0.35)),
            Self::Snuff => whoosh(600.0, 250.0, 0.7, 0.1).mix(0.03, 0.3, hiss(4e3, 3e3, 1.0, 0.28)),
            Self::Enter => room(METAL.phrase("A3 D3", 0.13, 0.4).mix(0.0, 0.4, scrape(0.3))),
            Self::Cry => room(BELL.phrase("A5 A5 A5", 0.15, 0.7)),
            Self::Noise => WOOD.phrase("G5 D5", 0.06, 0.09).mix(0.0, 0.4, hiss(2e3, 1e3, 0.8, 0.2)),
            Self::Fuse => {
                whoosh(3500.0, 4500.0, 1.5, 0.24).mix(0.0, 4.0, WOOD.phrase("D6 F6 A6", 0.06, 0.03))
            }
            Self::Blast => room(
                hiss(1100.0, 70.0, 0.5, 0.75)
                    .mix(0.0, 0.9, glide(75.0, 40.0, 0.6))
                    .mix(0.0, 0.5, hiss(3000.0, 800.0, 0.6, 0.15))
                    .saturated(4.0),
            ),
            Self::Tool => WOOD.play("D5", 0.1).mix(0.02, 0.6, whoosh(600.0, 1800.0, 2.0, 0.17)),
            Self::Take => room(CHIME.phrase("A5 C6 F6", 0.06, 0.4)),
            Self::Kindling => {
                let flint = click(3200.0).mix(0.07, 1.0, click(3800.0));
                flint.mix(0.06, 0.6, whoosh(300.0, 900.0, 0.9, 0.4))
            }
            Self::Kindled => {
                let notes = CHIME.phrase("D4 A4 D5 A5", 0.08, 1.2);
                room(whoosh(180.0, 1200.0, 0.7, 0.6).mix(0.1, 1.5, notes))
            }
            // This plays together with `Kindled`, so its notes start after that effect's.
            Self::StairOpened => {
                room(scrape(0.7).mix(0.55, 1.2, GLASS.phrase("C5 F5+A5", 0.18, 1.0)))
            }
            Self::Tide => {
                let wave = whoosh(160.0, 700.0, 0.7, 1.6);
                let gurgle = bubbles(&[240.0, 330.0, 200.0, 410.0, 290.0], 0.13);
                room(wave.mix(0.0, 1.5, BELL.play("A3+Bb3", 1.6)).mix(0.45, 0.9, gurgle))
            }
            Self::Descend => room(WOOD.phrase("D5 A4 F4 D4 A3", 0.11, 0.35)),
            Self::ShutterOpen => latch("D6", 0.07, "A6"),
            Self::ShutterClose => latch("A5", 0.045, "D5"),
            Self::Refused => PLUCK.phrase("E4 Bb3", 0.08, 0.18),
            Self::MenuMove => WOOD.play("A5", 0.06),
            Self::MenuPick => CHIME.phrase("A5 D6", 0.05, 0.2),
            Self::Rewind => {
                let mut notes = GLASS.phrase("D5 A5 D6", 0.06, 0.2);
                notes.0.reverse();
                notes.faded(0.0, 0.03)
            }
            Self::Chest => {
                let lid = scrape(0.25).mix(0.2, 1.5, WOOD.play("D4", 0.12));
                room(lid.mix(0.26, 0.9, GLASS.phrase("D5 F5 A5 D6", 0.05, 0.5)))
            }
            Self::Douse => {
                let notes = CHIME.phrase("A5 D5 A4 D4", 0.08, 1.0);
                room(hiss(2600.0, 300.0, 0.8, 0.6).mix(0.08, 1.5, notes))
            }
            Self::Keys => METAL.phrase("D6 A5 F6 C6 A6", 0.045, 0.16),
            Self::Alarm => room(BELL.phrase("D5 A4 D5 A4", 0.17, 0.8)),
            Self::StealFlame => {
                whoosh(500.0, 2400.0, 2.5, 0.14).mix(0.09, 0.8, PLUCK.play("D5", 0.16))
            }
            Self::Throw => whoosh(1500.0, 700.0, 3.0, 0.14).mix(0.1, 0.7, WOOD.play("F4", 0.07)),
            Self::Daze => GLASS.phrase("E5 Bb4 E5", 0.05, 0.15),
            Self::Feat => room(CHIME.phrase("D5 A5 D6+F6", 0.1, 0.8)),
            Self::Defeat => {
                let notes = PLUCK.phrase("A4 G4 E4 D4+D3", 0.32, 1.5);
                room(notes.mix(0.7, 0.3, PAD.play("D2+A2+F3", 2.0)))
            }
            Self::Victory => room(
                CHIME
                    .phrase("F4 Bb4 D5 G4 C5 E5", 0.14, 0.7)
                    .mix(0.9, 0.7, CHIME.play("F5+A5+C6", 2.0))
                    .mix(0.6, 0.3, PAD.play("F3+C4+A4", 2.2)),
            ),
        }
    }
}

fn click(hz: f32) -> Clip {
    hiss(hz, hz, 1.0, 0.015)
}

fn scrape(length_s: f32) -> Clip {
    whoosh(220.0, 380.0, 1.2, length_s).saturated(2.0)
}

fn latch(first: &str, gap_s: f32, second: &str) -> Clip {
    let tick = |note| METAL.play(note, 0.08).mix(0.0, 0.4, click(2800.0));
    tick(first).mix(gap_s, 1.2, tick(second))
}

fn bubbles(pitches_hz: &[f32], step_s: f32) -> Clip {
    pitches_hz.iter().enumerate().fold(Clip::default(), |clip, (step, &hz)| {
        clip.mix(step as f32 * step_s, 1.0, glide(hz, 2.0 * hz, 0.07))
    })
}

/// Adds reverb. Only rare sounds use it, because echoes of common ones would blur a turn.
fn room(clip: Clip) -> Clip {
    reverberate(clip, 0.7, 0.12)
}
