//! Sparks, embers, smoke and dust.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use sprightly::prelude::*;

use crate::view::Art;
use crate::view::palette::{BLAZE, EMBER, FLAME, RIM};

/// Each flame sheds one ember in this time.
const EMBER_INTERVAL: Duration = Duration::from_millis(260);

#[derive(Clone, Copy)]
pub enum Spray {
    /// The sparks fly at this angle, in radians.
    Sparks(f32),
    Smoke,
    Dust,
    Kindling,
}

pub struct Particles {
    sparks: Emitter,
    smoke: Emitter,
    dust: Emitter,
    kindling: Emitter,
    embers: Emitter,
    /// Embers are emitted whole, so this carries the remaining fraction to the next frame.
    embers_owed: f32,
    embers_shed: usize,
}

fn lasting(min_ms: u64, max_ms: u64) -> std::ops::Range<Duration> {
    Duration::from_millis(min_ms)..Duration::from_millis(max_ms)
}

/// Makes an emitter of single pixels that rise and fade.
pub fn embers(seed: u64) -> Emitter {
    Emitter::new(Image::WHITE.at(0.0, 0.0), seed)
        .life(lasting(600, 1300))
        .cone(-FRAC_PI_2, 1.4)
        .speed(6.0..16.0)
        .gravity(vec2(2.0, -10.0))
        .scatter(vec2(6.0, 3.0))
        .color(BLAZE, EMBER.faded(0.3))
}

impl Particles {
    pub fn new(art: &Art) -> Self {
        let spark = art.marks.spark.at(0.0, 0.0);
        let puff = art.clips.puff.frame_at(Duration::from_millis(60));
        Self {
            sparks: Emitter::new(spark, 1)
                .life(lasting(160, 320))
                .speed(60.0..150.0)
                .drag(7.0)
                .gravity(vec2(0.0, 120.0))
                .scale(1.0, 0.4)
                .color(Color::WHITE, EMBER),
            smoke: Emitter::new(puff.at(0.0, 0.0), 2)
                .life(lasting(450, 700))
                .speed(8.0..30.0)
                .drag(3.0)
                .gravity(vec2(0.0, -40.0))
                .scatter(Vec2::splat(10.0))
                .scale(0.8, 1.5)
                .color(Color::hex(0x685e6c), Color::hex(0x938aa3).faded(0.0)),
            dust: Emitter::new(puff.at(0.0, 0.0), 3)
                .life(lasting(180, 320))
                .speed(8.0..22.0)
                .drag(5.0)
                .scatter(vec2(6.0, 1.0))
                .scale(0.3, 0.6)
                .color(Color::WHITE.faded(0.45), RIM.faded(0.0)),
            kindling: Emitter::new(spark, 4)
                .life(lasting(400, 900))
                .cone(-FRAC_PI_2, TAU)
                .speed(30.0..130.0)
                .drag(4.0)
                .gravity(vec2(0.0, -50.0))
                .scale(1.2, 0.3)
                .color(Color::WHITE, FLAME),
            embers: embers(5),
            embers_owed: 0.0,
            embers_shed: 0,
        }
    }

    pub fn spray(&mut self, spray: Spray, position: Vec2) {
        match spray {
            Spray::Sparks(direction) => {
                self.sparks.set_cone(direction, 2.0);
                self.sparks.burst(position, 6);
            }
            Spray::Smoke => self.smoke.burst(position, 3),
            Spray::Dust => self.dust.burst(position + vec2(0.0, 6.0), 2),
            Spray::Kindling => self.kindling.burst(position, 36),
        }
    }

    /// `flames` are the positions that shed embers, each in turn.
    pub fn advance(&mut self, delta: Duration, flames: impl Iterator<Item = Vec2> + Clone) {
        let Self { sparks, smoke, dust, kindling, embers, .. } = self;
        for emitter in [sparks, smoke, dust, kindling, embers] {
            emitter.advance(delta);
        }
        let count = flames.clone().count();
        self.embers_owed += delta.div_duration_f32(EMBER_INTERVAL).min(1.0) * count as f32;
        let in_turn = flames.cycle().skip(self.embers_shed % count.max(1));
        for position in in_turn.take(self.embers_owed as usize) {
            self.embers.burst(position, 1);
            self.embers_shed += 1;
        }
        self.embers_owed = self.embers_owed.fract();
    }

    pub fn draw(&self, list: &mut DrawList) {
        for emitter in [&self.dust, &self.smoke, &self.embers, &self.kindling, &self.sparks] {
            list.draw(emitter);
        }
    }
}
