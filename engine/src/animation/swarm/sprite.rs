use std::time::Duration;

use glam::{Vec2, vec2};

use super::kinds::{Kind, Repeat};
use super::pose;
use crate::animation::{Clip, Ease};
use crate::draw::Sprite;
use crate::draw::instance::Instance;
use crate::draw::swarm_data::Record;
use crate::math::Color;

const DEFAULT_TWEEN: Duration = Duration::from_secs(1);
/// This stops a sprite within microseconds. An infinite drag would make its position NaN.
const MAX_DRAG: f32 = 1e6;

/// A sprite, and how it goes on by itself in a [`Swarm`](crate::Swarm).
///
/// It moves and spins from the moment that it is added or set. Its clip, its life and its *tween*,
/// which is the change of its opacity, tint and scale, go by its [age](Self::aged).
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let leaf = Image::WHITE;
/// let falling = SwarmSprite::new(leaf.at(160.0, 0.0))
///     .moving(vec2(4.0, 20.0))
///     .spinning(2.0)
///     .fading_to(0.0)
///     .lasting(Duration::from_secs(8));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "it does nothing until it is added to a swarm"]
pub struct SwarmSprite {
    sprite: Sprite,
    velocity: Vec2,
    gravity: Vec2,
    drag: f32,
    spin: f32,
    clip: Option<Clip>,
    end_tint: Option<Color>,
    end_opacity: Option<f32>,
    scales: [f32; 2],
    tween: Option<Duration>,
    ease: Ease,
    repeat: Repeat,
    pub(super) age: Duration,
    pub(super) life: Option<Duration>,
}

impl SwarmSprite {
    /// One that stays as `sprite` is, for ever.
    pub fn new(sprite: Sprite) -> Self {
        Self {
            sprite,
            velocity: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            spin: 0.0,
            clip: None,
            end_tint: None,
            end_opacity: None,
            scales: [1.0; 2],
            tween: None,
            ease: Ease::Linear,
            repeat: Repeat::Once,
            age: Duration::ZERO,
            life: None,
        }
    }

    /// Puts it at `(x, y)`.
    pub fn at(mut self, x: f32, y: f32) -> Self {
        self.sprite.position = vec2(x, y);
        self
    }

    /// Changes the sprite that it starts from, such as to flip it or to flash it.
    pub fn map_sprite(self, change: impl FnOnce(Sprite) -> Sprite) -> Self {
        Self { sprite: change(self.sprite), ..self }
    }

    /// Sets its velocity, in units a second.
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets its acceleration, in units a second squared.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Slows it down: each second, its speed is multiplied by `exp(-drag)`. Below zero counts as zero.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag: if drag > 0.0 { drag.min(MAX_DRAG) } else { 0.0 }, ..self }
    }

    /// Turns it clockwise, in radians a second, up to 760 either way.
    pub fn spinning(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Shows the frames of `clip` in place of its image. Its sprite's size and pivot are those of
    /// the clip's first frame, and other frames keep in proportion.
    pub fn playing(self, clip: &Clip) -> Self {
        Self { clip: Some(clip.clone()), ..self }
    }

    /// Tweens its opacity from its sprite's to this.
    pub fn fading_to(self, opacity: f32) -> Self {
        Self { end_opacity: Some(opacity), ..self }
    }

    /// Tweens its tint from its sprite's to this.
    pub fn tinting_to(self, tint: Color) -> Self {
        Self { end_tint: Some(tint), ..self }
    }

    /// Tweens its size between these multiples of its sprite's.
    pub fn scaling(self, first: f32, last: f32) -> Self {
        Self { scales: [first, last], ..self }
    }

    /// Sets the tween's length and curve. By default it is linear, and takes the whole
    /// [life](Self::lasting) or else a second.
    pub fn tween(self, duration: Duration, ease: Ease) -> Self {
        Self { tween: Some(duration), ease, ..self }
    }

    /// Starts the tween again whenever it ends. One pass takes at most eight minutes.
    pub fn looping(self) -> Self {
        Self { repeat: Repeat::Loop, ..self }
    }

    /// Plays the tween forwards and backwards in turn. One pass takes at most eight minutes.
    pub fn ping_pong(self) -> Self {
        Self { repeat: Repeat::PingPong, ..self }
    }

    /// Sets how far into its clip, its tween and its life it is. Different ages keep a crowd from
    /// moving in unison, and zero starts them again.
    pub fn aged(self, age: Duration) -> Self {
        Self { age, ..self }
    }

    /// Has the swarm remove it when its age reaches `life`. To count from now, start its age
    /// again: `.aged(Duration::ZERO).lasting(life)`.
    pub fn lasting(self, life: Duration) -> Self {
        Self { life: Some(life), ..self }
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.sprite.position
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// How far into its clip, its tween and its life it is.
    pub fn age(&self) -> Duration {
        self.age
    }

    /// The ordinary sprite that it looks like, with its tween and its clip applied.
    pub fn sprite(&self) -> Sprite {
        let (record, kind) = self.clone().pack(0);
        Sprite::from_instance(pose::instance(&record, &kind, 0), kind.call_blend)
    }

    /// The record of a sprite that is set at `now_us`. The caller fills in its kind's texel.
    pub(super) fn pack(self, now_us: u64) -> (Record, Kind) {
        let start = self.sprite.instance();
        let end_tint = self.end_tint.unwrap_or(self.sprite.tint);
        let end_color = end_tint.faded(self.end_opacity.unwrap_or(self.sprite.opacity));
        let born_us = now_us.wrapping_sub(self.age.as_micros() as u64);
        let record = Record {
            start,
            velocity: self.velocity,
            spin: (f64::from(self.spin) * pose::SPIN_UNITS).round() as i32,
            tween_us: self.tween.or(self.life).unwrap_or(DEFAULT_TWEEN).as_micros() as f32,
            set_us: now_us as u32,
            born_us: born_us as u32,
            high_us: [now_us, born_us].map(|time| (time >> 32) as u16),
            end_color: end_color.to_bits(),
        };
        let Self { gravity, drag, scales, ease, repeat, clip, .. } = self;
        let (image, is_linear, call_blend) =
            (start.image, start.is_linear(), self.sprite.call_blend);
        (record, Kind { image, is_linear, call_blend, clip, gravity, drag, scales, ease, repeat })
    }

    /// The reverse of [`pack`](Self::pack), moved on to `now_us`, and with no life.
    pub(super) fn unpack(record: &Record, kind: &Kind, now_us: u64) -> Self {
        let (instance, velocity) = pose::moved(record, kind, now_us);
        let sprite = Sprite::from_instance(instance, kind.call_blend);
        let end = Instance { color: record.end_color, ..instance };
        let end = Sprite::from_instance(end, kind.call_blend);
        Self {
            sprite,
            velocity,
            gravity: kind.gravity,
            drag: kind.drag,
            spin: (f64::from(record.spin) / pose::SPIN_UNITS) as f32,
            clip: kind.clip.clone(),
            end_tint: (end.tint != sprite.tint).then_some(end.tint),
            end_opacity: (end.opacity != sprite.opacity).then_some(end.opacity),
            scales: kind.scales,
            tween: Some(Duration::from_micros(record.tween_us as u64)),
            ease: kind.ease,
            repeat: kind.repeat,
            age: Duration::from_micros(pose::age_us(record, now_us)),
            life: None,
        }
    }
}

impl From<Sprite> for SwarmSprite {
    fn from(sprite: Sprite) -> Self {
        Self::new(sprite)
    }
}
