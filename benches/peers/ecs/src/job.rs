//! The jobs, and the data that every library gets for them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_ecs::component::Component;

pub const ENTITIES: usize = 100_000;
pub const FRAGMENTS: usize = 26;

/// How many passes are timed together. One takes tens of microseconds, too short to time alone.
const PASSES: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Spawn,
    Iterate,
    IterateFragmented,
    AddRemove,
    RandomGet,
    Despawn,
}

impl Job {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Spawn, "spawn"),
        (Self::Iterate, "iterate"),
        (Self::IterateFragmented, "iterate-fragmented"),
        (Self::AddRemove, "add-remove"),
        (Self::RandomGet, "random-get"),
        (Self::Despawn, "despawn"),
    ];
}

/// One way for a library to do a job. `run` builds its own world and times only the job.
pub struct Way {
    pub job: Job,
    pub api: &'static str,
    pub run: fn() -> Sample,
}

pub struct Sample {
    /// The time to do the job once, for all the entities.
    pub time: Duration,
    /// A checksum of the result, which must be the same for every way of doing the job.
    pub outcome: u64,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Position(pub f32, pub f32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Velocity(pub f32, pub f32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Health(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Sprite(pub [u32; 4]);

/// The component that the `add-remove` job adds and removes.
#[derive(Component, Clone, Copy, Debug)]
pub struct Burning(pub u32);

/// A marker component. Each `N` is a different type, so it puts its entities in another archetype.
#[derive(Component, Clone, Copy, Debug)]
pub struct Fragment<const N: usize>;

pub type Body = (Position, Velocity, Health, Sprite);

pub fn body(index: usize) -> Body {
    let n = index as u32;
    (Position(n as f32, 1.0), Velocity(1.0, (n % 8) as f32), Health(n), Sprite([n, 1, 2, 3]))
}

pub fn bodies() -> impl ExactSizeIterator<Item = Body> {
    (0..black_box(ENTITIES)).map(body)
}

/// Returns the entities of archetype `N`. The 26 archetypes together hold all of `bodies`.
pub fn fragment<const N: usize>()
-> impl ExactSizeIterator<Item = (Position, Velocity, Health, Sprite, Fragment<N>)> {
    (N..ENTITIES).step_by(FRAGMENTS).map(body).map(|(p, v, h, s)| (p, v, h, s, Fragment))
}

/// Calls `$world.spawn_batch` with each fragment.
macro_rules! spawn_fragments {
    ($world:ident) => {
        spawn_fragments!($world 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25)
    };
    ($world:ident $($n:literal)+) => {
        $($world.spawn_batch($crate::job::fragment::<$n>());)+
    };
}
pub(crate) use spawn_fragments;

#[inline]
pub fn advance(position: &mut Position, velocity: &Velocity) {
    position.0 += velocity.0;
    position.1 += velocity.1;
}

#[inline]
pub fn advance_all(positions: &mut [Position], velocities: &[Velocity]) {
    positions.iter_mut().zip(velocities).for_each(|(p, v)| advance(p, v));
}

/// Shuffles with a fixed seed, so that every library gets the same order.
pub fn shuffled<T>(mut ids: Vec<T>) -> Vec<T> {
    let mut state = 1_u64;
    for last in (1..ids.len()).rev() {
        state = scramble(state, last as u64);
        ids.swap(last, (state % (last as u64 + 1)) as usize);
    }
    ids
}

fn scramble(state: u64, value: u64) -> u64 {
    let mixed = (state ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

/// A hash of every entity's values that does not depend on their order.
pub fn digest<'a>(
    rows: impl IntoIterator<Item = (&'a Position, &'a Velocity, &'a Health, &'a Sprite)>,
) -> u64 {
    rows.into_iter().fold(0, |sum: u64, (p, v, health, sprite)| {
        let floats = [p.0, p.1, v.0, v.1].map(f32::to_bits);
        let words = floats.into_iter().chain([health.0]).chain(sprite.0);
        sum.wrapping_add(words.map(u64::from).fold(1, scramble))
    })
}

/// Hashes a library's world, so that the libraries' results can be compared.
pub trait Digest {
    fn digest(&mut self) -> u64;
}

/// Times `job` once. The outcome combines its return value with a hash of the world afterwards.
pub fn once<W: Digest>(mut world: W, job: impl FnOnce(&mut W) -> u64) -> Sample {
    let start = Instant::now();
    let result = black_box(job(black_box(&mut world)));
    let time = start.elapsed();
    Sample { time, outcome: world.digest().wrapping_add(result) }
}

/// Times the mean of several passes, after one that warms the caches.
pub fn passes<W: Digest>(mut world: W, mut pass: impl FnMut(&mut W)) -> Sample {
    pass(&mut world);
    let all = once(world, |world| {
        for _ in 0..PASSES {
            pass(black_box(world));
        }
        0
    });
    Sample { time: all.time / PASSES, ..all }
}
