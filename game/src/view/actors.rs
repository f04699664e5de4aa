//! How one body moves and poses while a turn is replayed. Times count from the turn's start.

use std::time::Duration;

use sprightly::prelude::*;

use super::{ABOVE, Art, GROUND, STANDING, center, heading, scatter};
use crate::rules::{Actor, Body, Direction, Tile};

pub(super) const STEP: Duration = Duration::from_millis(90);
pub(super) const PUSH: Duration = Duration::from_millis(100);
const DRAW_BACK: Duration = Duration::from_millis(30);
const LUNGE: Duration = Duration::from_millis(40);
const FREEZE: Duration = Duration::from_millis(50);
const RETURN: Duration = Duration::from_millis(80);
const FLASH: Duration = Duration::from_millis(60);
const FADE: Duration = Duration::from_millis(250);
const LUNGE_PX: f32 = 5.0;

pub(super) struct Puppet {
    /// As the turn left it, or as it last was if it died.
    pub body: Body,
    faces_left: bool,
    /// Out of step with the others, so that a crowd does not breathe as one.
    idle_offset: Duration,
    path: Track<Vec2>,
    /// Where and when `path` ends.
    path_end: (Vec2, Duration),
    hops: Track<f32>,
    strikes_at: Option<Duration>,
    pub hurt_at: Option<Duration>,
    pub marks_at: Duration,
    pub dies_at: Option<Duration>,
}

impl Puppet {
    pub fn new(body: Body, faces_left: bool) -> Self {
        let place = center(body.actor.tile);
        Self {
            body,
            faces_left,
            idle_offset: Duration::from_millis(scatter(body.actor.tile) as u64 % 1000),
            path: Track::new(place),
            path_end: (place, Duration::ZERO),
            hops: Track::new(0.0),
            strikes_at: None,
            hurt_at: None,
            marks_at: Duration::ZERO,
            dies_at: None,
        }
    }

    /// Drops what is left of the previous turn's animation.
    pub fn settle(&mut self) {
        *self = Self { idle_offset: self.idle_offset, ..Self::new(self.body, self.faces_left) };
    }

    pub fn is(&self, actor: Actor) -> bool {
        self.body.actor.entity == actor.entity
    }

    pub fn face(&mut self, along: Vec2) {
        if along.x != 0.0 {
            self.faces_left = along.x < 0.0;
        }
    }

    /// When its movements so far end.
    pub fn free_at(&self) -> Duration {
        self.path_end.1
    }

    pub fn step(&mut self, to: Tile, start: Duration) {
        self.face(center(to) - self.path_end.0);
        self.slide(to, start, STEP);
        let pause =
            (self.free_at() - STEP).saturating_sub(self.hops.duration().unwrap_or_default());
        self.hops =
            self.hops.clone().hold(pause).to(2.0, STEP / 2, Ease::Out).to(0.0, STEP / 2, Ease::In);
    }

    pub fn slide(&mut self, to: Tile, start: Duration, duration: Duration) {
        self.wait_until(start);
        self.extend(center(to), duration, Ease::Out);
    }

    /// Returns the moment of impact.
    pub fn lunge(&mut self, direction: Direction, start: Duration) -> Duration {
        let (home, along) = (self.path_end.0, heading(direction).normalize());
        self.face(along);
        self.wait_until(start);
        self.extend(home - along, DRAW_BACK, Ease::Out);
        self.strikes_at = Some(self.free_at());
        self.extend(home + along * LUNGE_PX, LUNGE, Ease::In);
        let impact = self.free_at();
        self.wait_until(impact + FREEZE);
        self.extend(home, RETURN, Ease::InOut);
        impact
    }

    pub fn draw(
        &self,
        list: &mut DrawList,
        art: &Art,
        now: Duration,
        clock: Duration,
        shows_health: bool,
    ) {
        let since = |moment: Option<Duration>| moment.and_then(|moment| now.checked_sub(moment));
        let opacity = since(self.dies_at)
            .map_or(1.0, |dead| 1.0 - Ease::In.apply(dead.div_duration_f32(FADE)));
        if opacity <= 0.0 {
            return;
        }
        let poses = art.creature(self.body.actor.kind);
        let image = match since(self.strikes_at) {
            Some(striking) if striking < LUNGE + FREEZE + RETURN / 2 => poses.strike,
            None if self.strikes_at.is_some() => poses.windup,
            _ if self.body.mark.is_some() && now >= self.marks_at => poses.windup,
            _ => poses.idle.frame_at(clock + self.idle_offset),
        };
        let is_pale =
            since(self.hurt_at).is_some_and(|hurt| hurt < FLASH || self.dies_at.is_some());
        let place = self.path.value_at(now);

        list.set_layer(GROUND);
        list.draw(
            art.shadow.at(place.x - 5.0, place.y + 6.0).pivot(0.0, 0.0).opacity(0.4 * opacity),
        );
        list.set_layer(STANDING);
        let sprite = image.at(place.x, place.y - self.hops.value_at(now)).flip_x(self.faces_left);
        list.draw_sorted_at(place.y, sprite.flash(f32::from(is_pale)).opacity(opacity));
        if shows_health && self.dies_at.is_none() && self.body.health < self.body.max_health() {
            list.set_layer(ABOVE);
            art.draw_pips(list, place - vec2(0.0, 9.0), self.body.health, self.body.max_health());
        }
    }

    fn wait_until(&mut self, moment: Duration) {
        self.extend(self.path_end.0, moment.saturating_sub(self.free_at()), Ease::Step);
    }

    fn extend(&mut self, to: Vec2, duration: Duration, ease: Ease) {
        self.path = self.path.clone().to(to, duration, ease);
        self.path_end = (to, self.free_at() + duration);
    }
}
