use std::f32::consts::TAU;
use std::ops::Range;
use std::time::Duration;

use glam::Vec2;

use super::{Ease, Swarm, SwarmSprite};
use crate::draw::{DrawList, Drawable, Sprite};
use crate::math::Color;

/// An emitter holds at most this many, so that a stall or a huge rate cannot take all memory.
const MAX_PARTICLES: usize = 1 << 20;
/// Fewer particles than this cost less as ordinary sprites than a draw call of their own would.
const MIN_ON_GPU: usize = 4096;

/// A seeded source of particles. Draw it by reference: each particle is drawn as an ordinary sprite
/// is. From 4,096 particles on they move on the GPU, as a [`Swarm`] does, in one more draw call.
///
/// A particle's path is a function of its age, so the same seed gives the same picture at any frame
/// rate. Positions are in the world, so particles stay behind when their source moves on. All
/// particles share the emitter's gravity, drag, scale and colour. Their other values are chosen at
/// random as each is emitted.
///
/// Call [`advance`](Self::advance) once a frame. In a game that redraws on demand, also
/// [ask for frames](crate::Frame::request_redraw) while it streams or is not empty. It holds up to
/// 2<sup>20</sup> particles, and skips any more.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let (mut list, delta) = (DrawList::new(), Duration::from_millis(16));
/// let spark = Image::WHITE.at(0.0, 0.0).blend(Blend::Add);
/// let mut sparks = Emitter::new(spark, 7).speed(20.0..60.0).gravity(vec2(0.0, 90.0));
/// sparks.burst(vec2(160.0, 90.0), 30);
/// sparks.advance(delta);
/// list.draw(&sparks);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Emitter {
    sprite: Sprite,
    random: fastrand::Rng,
    life_seconds: Range<f32>,
    speed: Range<f32>,
    direction: Range<f32>,
    spin: Range<f32>,
    scatter: Vec2,
    gravity: Vec2,
    drag: f32,
    scales: [f32; 2],
    colors: [Color; 2],
    /// Where a steady stream comes from, and the time between its particles.
    stream: Option<(Vec2, Duration)>,
    last_streamed: Duration,
    now: Duration,
    particles: Swarm,
}

impl Emitter {
    /// Emits copies of `sprite`, whose own position is an offset. By default they fly in all
    /// directions at 20 to 40 units a second, and fade out over half a second to a second.
    pub fn new(sprite: Sprite, seed: u64) -> Self {
        Self {
            sprite,
            random: fastrand::Rng::with_seed(seed),
            life_seconds: 0.5..1.0,
            speed: 20.0..40.0,
            direction: 0.0..TAU,
            spin: 0.0..0.0,
            scatter: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            scales: [1.0; 2],
            colors: [sprite.tint, sprite.tint.faded(0.0)],
            stream: None,
            last_streamed: Duration::ZERO,
            now: Duration::ZERO,
            particles: Swarm::new(),
        }
    }

    /// Sets the range of the particles' lifetimes.
    pub fn life(self, life: Range<Duration>) -> Self {
        Self { life_seconds: life.start.as_secs_f32()..life.end.as_secs_f32(), ..self }
    }

    /// Sets the range of their initial speeds, in units a second.
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// [`set_cone`](Self::set_cone), as a builder.
    pub fn cone(mut self, direction: f32, spread: f32) -> Self {
        self.set_cone(direction, spread);
        self
    }

    /// Sets the range of their spins, in radians a second.
    pub fn spin(self, spin: Range<f32>) -> Self {
        Self { spin, ..self }
    }

    /// Spawns them anywhere in a rectangle of this size, centred on where they are emitted.
    pub fn scatter(self, size: Vec2) -> Self {
        Self { scatter: size, ..self }
    }

    /// Sets their acceleration, in units a second squared.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }.restyled()
    }

    /// Slows them down: each second, their speed is multiplied by `exp(-drag)`.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }.restyled()
    }

    /// Sets their scale at birth and at death.
    pub fn scale(self, first: f32, last: f32) -> Self {
        Self { scales: [first, last], ..self }.restyled()
    }

    /// Sets their tint at birth and at death.
    pub fn color(self, first: Color, last: Color) -> Self {
        Self { colors: [first, last], ..self }.restyled()
    }

    /// Sends later particles along `direction`, within a cone `spread` wide, both in radians.
    pub fn set_cone(&mut self, direction: f32, spread: f32) {
        self.direction = direction - spread / 2.0..direction + spread / 2.0;
    }

    /// Emits `count` particles at once.
    pub fn burst(&mut self, position: Vec2, count: usize) {
        (0..count.min(MAX_PARTICLES)).for_each(|_| self.emit(position, self.now));
    }

    /// Emits `rate` particles a second from now on. Call it again to move the source. Zero stops.
    pub fn stream(&mut self, position: Vec2, rate: f32) {
        if self.stream.is_none() {
            self.last_streamed = self.now;
        }
        let interval = Duration::try_from_secs_f64(f64::from(rate).recip()).ok();
        self.stream = interval.map(|it| (position, it.max(Duration::from_micros(1))));
        // When the rate rises, the time waited at the old rate must not come out as a burst.
        let longest = self.stream.map_or(Duration::ZERO, |(_, interval)| interval);
        self.last_streamed = self.last_streamed.max(self.now.saturating_sub(longest));
    }

    /// Ages the particles, removes the dead ones, and emits those that a stream is due.
    pub fn advance(&mut self, delta: Duration) {
        self.now = self.now.saturating_add(delta);
        if let Some((position, interval)) = self.stream {
            let max = interval.saturating_mul(MAX_PARTICLES as u32);
            self.last_streamed = self.last_streamed.max(self.now.saturating_sub(max));
            while self.now - self.last_streamed >= interval {
                self.last_streamed += interval;
                self.emit(position, self.last_streamed);
            }
        }
        self.particles.advance(delta);
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    /// Removes every particle. A stream keeps emitting.
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    fn emit(&mut self, position: Vec2, born: Duration) {
        let mut within =
            |range: &Range<f32>| range.start + (range.end - range.start) * self.random.f32();
        let seconds = f64::from(within(&self.life_seconds));
        let life = Duration::from_micros((seconds * 1e6).round() as u64);
        let offset = self.scatter * Vec2::new(within(&(-0.5..0.5)), within(&(-0.5..0.5)));
        let velocity = Vec2::from_angle(within(&self.direction)) * within(&self.speed);
        let spin = within(&self.spin);
        // After a stall, most of those that are due have died already.
        let is_dead = born < self.now && self.now - born >= life;
        if self.particles.len() < MAX_PARTICLES && !is_dead {
            let particle = SwarmSprite::new(self.sprite.moved(position + offset));
            let particle = particle.moving(velocity).spinning(spin).tween(life, Ease::Linear);
            self.particles.add_at(born, self.styled(particle.lasting(life)));
        }
    }

    /// Gives a particle what all of them share.
    fn styled(&self, particle: SwarmSprite) -> SwarmSprite {
        let Self { sprite, gravity, drag, scales: [first, last], colors, .. } = *self;
        let particle = particle.map_sprite(|it| it.tint(colors[0]).opacity(sprite.opacity));
        particle
            .gravity(gravity)
            .drag(drag)
            .scaling(first, last)
            .tinting_to(colors[1])
            .fading_to(sprite.opacity)
    }

    fn restyled(mut self) -> Self {
        let mut particles = std::mem::take(&mut self.particles);
        particles.rewrite(|particle| self.styled(particle));
        Self { particles, ..self }
    }
}

impl Drawable for &Emitter {
    fn draw_to(self, list: &mut DrawList) {
        if self.len() < MIN_ON_GPU {
            self.particles.draw_one_by_one(list);
        } else {
            list.draw(&self.particles);
        }
    }
}
