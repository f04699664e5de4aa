use std::time::Duration;

use glam::{Vec2, vec2};

use super::Solids;
use super::nearby::Nearby;
use super::sweep::{MIN_FLOOR, Probe};
use crate::math::Rect;
use crate::math::collision::Hit;
use crate::math::collision::cast::{Mover, tolerance};

/// How many surfaces one move can turn along. Any motion that is left after them is dropped.
const MAX_SLIDES: usize = 8;
/// A little more than the steepest floor's rise for each unit across.
const MAX_STEEPNESS: f32 = 1.2;

/// A rectangle that moves and slides along [`Solids`], and never passes through them at any speed.
///
/// It has no mass, bounce or friction: the game sets its velocity, gravity included. Move it in
/// [fixed steps](crate::Frame::next_step), and it takes the same path at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its middle. Set it to teleport.
    pub position: Vec2,
    /// In world units a second. A move removes the part that runs into a surface.
    pub velocity: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// How far the latest move took it.
    moved: Vec2,
    /// How far it has been carried since then.
    carried: Vec2,
    walks: bool,
    /// The normal of the floor that it is on.
    floor: Option<Vec2>,
    drops: bool,
}

/// What a [`Body`] ran into in one move. For a top-down body, everything is a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contacts {
    /// What it stands on, at the end of the move.
    pub floor: Option<Hit>,
    /// The first wall.
    pub wall: Option<Hit>,
    /// The first ceiling.
    pub ceiling: Option<Hit>,
    /// Whether it is inside something with no free place near, and so has not moved.
    pub is_stuck: bool,
}

impl Body {
    /// A body that is seen from above, and slides along every surface alike.
    pub fn top_down(bounds: Rect) -> Self {
        let (position, size) = (bounds.center(), bounds.size());
        let (velocity, moved, carried, floor) = Default::default();
        Self { position, velocity, size, moved, carried, walks: false, floor, drops: false }
    }

    /// A body that is seen from the side. It stands still on slopes of up to 50 degrees, walks up
    /// and down them at its full speed across, and slides down steeper ones.
    pub fn platformer(bounds: Rect) -> Self {
        Self { walks: true, ..Self::top_down(bounds) }
    }

    /// The rectangle that it covers.
    pub fn bounds(&self) -> Rect {
        Rect::from_center(self.position, self.size)
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.position + vec2(0.0, self.size.y / 2.0)
    }

    /// Where to draw its middle, for smooth motion between steps. Pass
    /// [`Frame::step_fraction`](crate::Frame::step_fraction).
    pub fn position_at(&self, step_fraction: f32) -> Vec2 {
        self.position - self.moved * (1.0 - step_fraction)
    }

    /// Whether its latest move ended on a floor.
    pub fn is_on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Lets its next move fall through any one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        self.drops = self.is_on_floor();
    }

    /// Moves it with a platform that it rides, before its own move. Unlike setting its position,
    /// this is drawn smoothly by [`position_at`](Self::position_at).
    pub fn carry(&mut self, motion: Vec2) {
        self.position += motion;
        self.carried += motion;
    }

    /// Moves it at its velocity for `delta`, turning along whatever it meets. If it starts inside
    /// something, as when a tile is put on it, it is first pushed out by the shortest way.
    pub fn move_and_slide(&mut self, solids: &Solids<'_>, delta: Duration) -> Contacts {
        let start = self.position;
        let mover = Mover::Box(self.size.abs() / 2.0).thickened(tolerance(start));
        let (probe, half) = (Probe { mover, ignores_one_way: self.drops }, mover.reach());
        if let Some(normal) = self.floor.filter(|_| self.drops && self.velocity.y >= 0.0) {
            // Running down a slope, it must fall faster than that does, or it would land again.
            self.velocity.y += along_floor(self.velocity, normal).y.max(0.0);
        }
        let mut wanted = self.velocity * delta.as_secs_f32();
        if !wanted.is_finite() {
            (wanted, self.velocity) = (Vec2::ZERO, Vec2::ZERO);
        }
        if self.drops {
            // Deep enough that the platform is no longer below it.
            wanted.y = wanted.y.max(4.0 * tolerance(start));
        }
        // A slope can turn it up or down from its way.
        let turn = vec2(0.0, wanted.x.abs() * MAX_STEEPNESS) + 4.0 * tolerance(start);
        let (low, high) =
            (wanted.min(Vec2::ZERO) - half - turn, wanted.max(Vec2::ZERO) + half + turn);
        let mut nearby = Nearby::new(solids);
        nearby.gather(Rect { min: start + low, max: start + high });
        let mut contacts = Contacts::default();
        // On a floor it walks first, and falls only if that floor has gone, which saves a sweep.
        let floor = self.floor.filter(|_| wanted.y >= 0.0 && !self.drops);
        let walk = floor.map(|normal| along_floor(wanted, normal));
        self.slide(&nearby, probe, walk.unwrap_or(wanted), &mut contacts);
        if walk.is_some() && contacts.floor.is_none() && !contacts.is_stuck {
            self.floor = None;
            self.slide(&nearby, probe, wanted.with_x(0.0), &mut contacts);
        }
        self.floor = contacts.floor.map(|hit| hit.normal);
        self.moved = self.position - start + self.carried;
        (self.carried, self.drops) = (Vec2::ZERO, false);
        contacts
    }

    #[inline]
    fn slide(&mut self, nearby: &Nearby<'_>, probe: Probe, wanted: Vec2, contacts: &mut Contacts) {
        let (start, mut motion, mut climbed) = (self.position, wanted, 0.0);
        let mut latest_normal = Vec2::ZERO;
        for _ in 0..MAX_SLIDES {
            let before = self.position;
            let found = nearby.first_hit(probe, before, motion);
            if let Some((_, true)) = found {
                let free = nearby.solids.free_place(before, probe.mover.reach());
                (self.position, contacts.is_stuck) = (free.unwrap_or(before), free.is_none());
                if contacts.is_stuck {
                    self.velocity = Vec2::ZERO;
                    return;
                }
                continue;
            }
            self.position = found.map_or(before + motion, |(hit, _)| hit.position);
            climbed += (before.y - self.position.y).max(0.0);
            let Some((hit, _)) = found else { break };
            let normal = std::mem::replace(&mut latest_normal, hit.normal);
            if self.is_falling() && is_wedged([normal, hit.normal], before, hit.position) {
                (self.velocity, contacts.floor) =
                    (Vec2::ZERO, Some(Hit { normal: Vec2::NEG_Y, ..hit }));
                return;
            }
            motion = self.turn(motion * (1.0 - hit.fraction), hit, contacts);
            if motion == Vec2::ZERO || (!self.walks && motion.dot(wanted) <= 0.0) {
                break;
            }
        }
        let across = (self.position.x - start.x).abs();
        contacts.floor = self.settle(nearby, probe, contacts.floor, across, climbed);
    }

    /// Turns its velocity along a surface, and returns what is left of `motion`, turned likewise.
    #[inline]
    fn turn(&mut self, motion: Vec2, hit: Hit, contacts: &mut Contacts) -> Vec2 {
        let normal = hit.normal;
        if self.walks && normal.y <= -MIN_FLOOR {
            contacts.floor = Some(hit);
            self.velocity.y = self.velocity.y.min(0.0);
            return along_floor(motion, normal);
        }
        let is_ceiling = self.walks && normal.y >= MIN_FLOOR;
        (if is_ceiling { &mut contacts.ceiling } else { &mut contacts.wall }).get_or_insert(hit);
        let (walks, is_sliding_down) = (self.walks, self.is_falling() && normal.y < 0.0);
        let along = |vector: Vec2| {
            // A steep slope must not slow its fall, or running at one would cling to it.
            if is_sliding_down && normal.dot(vector) < 0.0 {
                return vec2(-vector.y * normal.y / normal.x, vector.y);
            }
            let slid = vector - normal * normal.dot(vector).min(0.0);
            // Running at a steep slope must not lift it.
            if walks && slid.y < vector.y.min(0.0) { vec2(0.0, vector.y) } else { slid }
        };
        self.velocity = along(self.velocity);
        along(motion)
    }

    #[inline]
    fn is_falling(&self) -> bool {
        self.walks && self.floor.is_none() && self.velocity.y > 0.0
    }

    /// Keeps it on a floor that falls away as it walks, and returns the floor that it is on.
    #[inline]
    fn settle(
        &mut self,
        nearby: &Nearby<'_>,
        probe: Probe,
        met: Option<Hit>,
        across: f32,
        climbed: f32,
    ) -> Option<Hit> {
        if self.velocity.y < 0.0 {
            return None;
        }
        if met.is_some() && across == 0.0 && climbed == 0.0 {
            return met;
        }
        let earlier = met
            .map(|hit| hit.normal)
            .into_iter()
            .chain(self.floor)
            .map(steepness)
            .reduce(f32::max)?;
        let slack = climbed + 2.0 * tolerance(self.position);
        let reach = slack + across * MAX_STEEPNESS;
        let (hit, is_inside) = nearby.first_hit(probe, self.position, vec2(0.0, reach))?;
        // It follows a slope down, but does not stick to the ground below a ledge.
        let is_near = hit.fraction * reach <= slack + across * earlier.max(steepness(hit.normal));
        if is_inside || hit.normal.y > -MIN_FLOOR || !is_near {
            return None;
        }
        (self.position.y, self.velocity.y) = (hit.position.y, 0.0);
        Some(hit)
    }
}

/// Whether it met two steep faces from either side at one place. It can stand there, and jump out.
#[inline]
fn is_wedged([first, second]: [Vec2; 2], from: Vec2, to: Vec2) -> bool {
    first.x * second.x < 0.0
        && first.y.min(second.y) > -MIN_FLOOR
        && from.distance(to) <= 2.0 * tolerance(from)
}

/// The motion along a floor that goes as far across.
#[inline]
fn along_floor(motion: Vec2, normal: Vec2) -> Vec2 {
    vec2(motion.x, -motion.x * normal.x / normal.y)
}

/// A floor's rise for each unit across.
#[inline]
fn steepness(normal: Vec2) -> f32 {
    (normal.x / normal.y).abs()
}
