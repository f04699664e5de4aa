use std::time::Duration;

use glam::{Vec2, vec2};

use super::Solids;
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
    walks: bool,
    /// If it is on a floor, that floor's rise for each unit across.
    floor_steepness: Option<f32>,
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
        let (velocity, moved, floor_steepness) = Default::default();
        Self { position, velocity, size, moved, walks: false, floor_steepness, drops: false }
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
        self.floor_steepness.is_some()
    }

    /// Lets its next move fall through any one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        self.drops = self.is_on_floor();
    }

    /// Moves it at its velocity for `delta`, turning along whatever it meets. If it starts inside
    /// something, as when a tile is put on it, it is first pushed out by the shortest way.
    pub fn move_and_slide(&mut self, solids: &Solids<'_>, delta: Duration) -> Contacts {
        let (start, half) = (self.position, self.size.abs() / 2.0);
        let probe = Probe { mover: Mover::Box(half), ignores_one_way: self.drops };
        let mut wanted = self.velocity * delta.as_secs_f32();
        if !wanted.is_finite() {
            (wanted, self.velocity) = (Vec2::ZERO, Vec2::ZERO);
        }
        if self.drops {
            // Deep enough that the platform is no longer below it.
            wanted.y = wanted.y.max(4.0 * tolerance(start));
        }
        let (mut contacts, mut motion, mut climbed) = (Contacts::default(), wanted, 0.0);
        for _ in 0..MAX_SLIDES {
            let before = self.position;
            let found = solids.first_hit(probe, before, motion);
            if let Some((_, true)) = found {
                let free = solids.free_place(before, half);
                (self.position, contacts.is_stuck) = (free.unwrap_or(before), free.is_none());
                if contacts.is_stuck {
                    self.velocity = Vec2::ZERO;
                    break;
                }
                continue;
            }
            self.position = found.map_or(before + motion, |(hit, _)| hit.position);
            climbed += (before.y - self.position.y).max(0.0);
            let Some((hit, _)) = found else { break };
            motion = self.turn(motion * (1.0 - hit.fraction), hit, &mut contacts);
            if motion == Vec2::ZERO || (!self.walks && motion.dot(wanted) <= 0.0) {
                break;
            }
        }
        if self.walks {
            let across = (self.position.x - start.x).abs();
            contacts.floor = self.settle(solids, probe, contacts.floor, across, climbed);
            self.floor_steepness = contacts.floor.map(steepness);
        }
        (self.moved, self.drops) = (self.position - start, false);
        contacts
    }

    /// Turns its velocity along a surface, and returns what is left of `motion`, turned likewise.
    #[inline]
    fn turn(&mut self, motion: Vec2, hit: Hit, contacts: &mut Contacts) -> Vec2 {
        let normal = hit.normal;
        if self.walks && normal.y <= -MIN_FLOOR {
            contacts.floor = Some(hit);
            self.velocity.y = self.velocity.y.min(0.0);
            return vec2(motion.x, -motion.x * normal.x / normal.y);
        }
        let is_ceiling = self.walks && normal.y >= MIN_FLOOR;
        (if is_ceiling { &mut contacts.ceiling } else { &mut contacts.wall }).get_or_insert(hit);
        let walks = self.walks;
        let along = |vector: Vec2| {
            let slid = vector - normal * normal.dot(vector).min(0.0);
            // Running at a steep slope must not lift it.
            if walks && slid.y < vector.y.min(0.0) { vec2(0.0, vector.y) } else { slid }
        };
        self.velocity = along(self.velocity);
        along(motion)
    }

    /// Keeps it on a floor that falls away as it walks, and returns the floor that it is on.
    #[inline]
    fn settle(
        &mut self,
        solids: &Solids<'_>,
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
        let earlier =
            met.map(steepness).into_iter().chain(self.floor_steepness).reduce(f32::max)?;
        let slack = climbed + 2.0 * tolerance(self.position);
        let reach = slack + across * MAX_STEEPNESS;
        let (hit, is_inside) = solids.first_hit(probe, self.position, vec2(0.0, reach))?;
        // It follows a slope down, but does not stick to the ground below a ledge.
        let is_near = hit.fraction * reach <= slack + across * earlier.max(steepness(hit));
        if is_inside || hit.normal.y > -MIN_FLOOR || !is_near {
            return None;
        }
        (self.position.y, self.velocity.y) = (hit.position.y, 0.0);
        Some(hit)
    }
}

#[inline]
fn steepness(floor: Hit) -> f32 {
    (floor.normal.x / floor.normal.y).abs()
}
