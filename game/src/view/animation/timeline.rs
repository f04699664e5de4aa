//! Decides when each of a turn's events is animated.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use super::actor_sprite::{ActorSprite, PUSH};
use super::delay_queue::DelayQueue;
use super::effects::{Effects, Shape};
use super::particles::Spray;
use super::sounds::{is_noticeable, sound_of};
use crate::audio::Effect;
use crate::rules::components::Trait;
use crate::rules::{Actor, Cause, Direction, Event, Gait, Missile, Tile};
use crate::view::{Art, Visible, direction_vector};

/// All of a turn's animation has ended by this time.
pub const SETTLED: Duration = Duration::from_millis(1500);
const STAGGER: Duration = Duration::from_millis(60);
const WOUND_SHAKE: Trigger = Trigger::Shake(2.5, Duration::from_millis(140));
const BLAST_SHAKE: Trigger = Trigger::Shake(4.0, Duration::from_millis(220));
const UP: f32 = -FRAC_PI_2;

/// Something that the board does once, at a scheduled time.
pub enum Trigger {
    Spray(Spray, Tile),
    /// Shakes the screen by this many pixels, for this long.
    Shake(f32, Duration),
    Stain(Tile),
}

/// The sprites, effects and sounds of the latest turn.
pub struct Timeline {
    /// The time since the turn began. It stops at `SETTLED`.
    pub now: Duration,
    /// The thief's sprite is the first.
    pub actors: Vec<ActorSprite>,
    pub effects: Effects,
    pub triggers: DelayQueue<Trigger>,
    pub sounds: DelayQueue<(Effect, Tile)>,
}

/// The times that later events of the turn are scheduled from.
#[derive(Default)]
struct Times {
    /// The time at which all creatures start their steps, together.
    steps: Duration,
    next_attack: Duration,
    /// The time at which the latest attack hits.
    impact: Duration,
}

impl Timeline {
    pub fn new(visible: &Visible) -> Self {
        let actors = visible.bodies().map(|&it| ActorSprite::new(it, it.actor.tile)).collect();
        let (triggers, sounds) = (DelayQueue::new(), DelayQueue::new());
        Self { now: SETTLED, actors, effects: Effects::default(), triggers, sounds }
    }

    pub fn advance(&mut self, delta: Duration) {
        self.now = (self.now + delta).min(SETTLED);
        self.effects.advance(delta);
        self.triggers.advance(delta);
        self.sounds.advance(delta);
    }

    /// Returns where an actor is drawn at this moment, if it is on the board.
    pub fn position_of(&self, who: Actor) -> Option<Vec2> {
        self.actors.iter().find(|sprite| sprite.is(who)).map(|sprite| sprite.position(self.now))
    }

    /// Snaps sprites to their tiles and starts whatever is delayed, so a quick player never waits.
    pub fn restart(&mut self) {
        self.actors.retain(|sprite| sprite.dies_at.or(sprite.leaves_at).is_none());
        self.actors.iter_mut().for_each(ActorSprite::settle);
        self.effects.skip_delays();
        self.triggers.skip_delays();
        self.sounds.skip_delays();
        self.now = Duration::ZERO;
    }

    /// Schedules the animation of a turn's events. `visible` is the state after the turn.
    pub fn schedule(&mut self, turn: &[Event], visible: &Visible, art: &Art) {
        self.add_new_actors(turn, visible);
        let mut times = Times::default();
        for event in turn {
            let moment = self.animate(event, visible, art, &mut times).unwrap_or(times.impact);
            let is_seen = |who| self.actors.iter().any(|sprite| sprite.is(who));
            if let Some(sound) = sound_of(event, turn, visible, is_seen) {
                self.sounds.add(moment, sound);
            }
        }
        for sprite in self.actors.iter_mut().filter(|sprite| sprite.dies_at.is_none()) {
            match visible.bodies().find(|body| sprite.is(body.actor)) {
                Some(&body) => {
                    let behind = body.actor.tile + Direction::North;
                    sprite.is_faint = body.has(Trait::Boss)
                        && visible.bodies().any(|it| it.is_creature && it.actor.tile == behind);
                    sprite.body = body;
                    sprite.face(direction_vector(body.facing));
                }
                None => sprite.leaves_at = Some(Duration::ZERO),
            }
        }
    }

    /// Adds a sprite for each body that has come into sight, on the tile where it began the turn.
    fn add_new_actors(&mut self, turn: &[Event], visible: &Visible) {
        for &body in visible.bodies() {
            if self.sprite(body.actor).is_none() {
                let first_move = turn.iter().find_map(|event| match event {
                    Event::Moved { who, .. } if who.entity == body.actor.entity => Some(who.tile),
                    _ => None,
                });
                self.actors.push(ActorSprite::new(body, first_move.unwrap_or(body.actor.tile)));
            }
        }
    }

    /// Schedules an event's animation. Returns its sound's time, or `None` if nothing is animated.
    fn animate(
        &mut self,
        event: &Event,
        visible: &Visible,
        art: &Art,
        times: &mut Times,
    ) -> Option<Duration> {
        let is_thief = |actor: Actor| actor.entity == visible.thief.actor.entity;
        Some(match *event {
            Event::Moved { who, to, gait: Gait::Slide } => {
                self.sprite(who)?.slide(to, times.impact, PUSH);
                self.spray(Spray::Dust, who.tile, times.impact)
            }
            Event::Moved { who, to, .. } => {
                let sprite = self.sprite(who)?;
                let start = sprite.free_at().max(times.steps);
                sprite.step(to, start);
                self.spray(Spray::Dust, who.tile, start)
            }
            Event::Marked { who } => {
                let sprite = self.sprite(who)?;
                sprite.marks_at = sprite.free_at().max(times.steps);
                sprite.marks_at
            }
            Event::Swung { who, direction } => {
                times.impact = self.sprite(who)?.lunge(direction, times.next_attack);
                times.next_attack += STAGGER;
                // Creatures wait until the thief's strike has landed.
                if is_thief(who) {
                    times.steps = times.impact + STAGGER;
                    times.next_attack = times.steps;
                }
                let slash = if is_thief(who) { &art.clips.slash } else { &art.clips.enemy_slash };
                let start = times.impact.saturating_sub(STAGGER / 2);
                self.effects.slash(slash, who.tile, direction, start);
                start
            }
            Event::Shot { who, to, missile } => {
                let missile = match missile {
                    Missile::Bolt => art.marks.bolt,
                    Missile::Glob => art.marks.glob,
                    Missile::Thrown(kind) => art.poses(kind).portrait(),
                };
                times.next_attack += STAGGER;
                times.impact = self.effects.missile(missile, who.tile, to, times.next_attack);
                times.next_attack
            }
            Event::Blasted { tile } => {
                times.impact = times.impact.max(times.next_attack + STAGGER);
                self.effects.burst(&art.clips.blast, tile, times.impact);
                self.effects.shape(Shape::Glare, tile, times.impact);
                self.triggers.add(times.impact, BLAST_SHAKE);
                self.spray(Spray::Smoke, tile, times.impact + STAGGER * 2);
                self.spray(Spray::Sparks(UP), tile, times.impact)
            }
            Event::Hurt { who, damage, cause } => {
                self.sprite(who)?.hurt_at = Some(times.impact);
                let number = Shape::Number { damage, is_thief_hurt: is_thief(who) };
                self.effects.shape(number, who.tile, times.impact);
                if is_thief(who) {
                    self.triggers.add(times.impact, WOUND_SHAKE);
                }
                self.spray(Spray::Sparks(spark_angle(cause, who)), who.tile, times.impact)
            }
            Event::Unharmed { who } => {
                self.sprite(who)?;
                self.spray(Spray::Sparks(UP), who.tile, times.impact)
            }
            Event::Died { who, cause } => self.kill(who, cause, times.impact)?,
            Event::Snuffed { what } => self.spray(Spray::Smoke, what.tile, times.impact),
            Event::Noticed { who } | Event::Cried { who } | Event::Entered { who } => {
                self.sprite(who)?;
                self.effects.pop(art.marks.alert, who.tile, times.steps);
                times.steps
            }
            Event::Noise { tile, reach } if is_noticeable(tile, reach, visible) => {
                self.effects.shape(Shape::Ripple { reach }, tile, times.impact);
                times.impact
            }
            Event::Doused { what } => self.spray(Spray::Smoke, what.tile, times.impact),
            Event::Dazed { who } => {
                self.sprite(who)?;
                self.effects.pop(art.marks.dazed, who.tile, times.impact);
                times.impact
            }
            Event::Lifted { who } => {
                self.effects.missile(
                    art.marks.key,
                    who.tile,
                    visible.thief.actor.tile,
                    times.impact,
                );
                self.effects.pop(art.icons.key, visible.thief.actor.tile, times.impact + STAGGER);
                times.impact
            }
            Event::StoleFlame { tile } => {
                self.effects.missile(art.icons.ember, tile, visible.thief.actor.tile, times.impact);
                self.spray(Spray::Smoke, tile, times.impact)
            }
            Event::Kindled { tile } | Event::Opened { tile } => {
                self.effects.shape(Shape::Glare, tile, times.impact);
                self.spray(Spray::Kindling, tile, times.impact)
            }
            _ => return None,
        })
    }

    fn kill(&mut self, who: Actor, cause: Cause, impact: Duration) -> Option<Duration> {
        let sprite = self.sprite(who)?;
        // The body breaks up only after the flash of the blow has been shown.
        let moment = (impact + STAGGER).max(sprite.free_at());
        (sprite.dies_at, sprite.body.actor) = (Some(moment), who);
        let (bleeds, faces_left) = (sprite.body.health > 0, sprite.faces_left);
        let push = Vec2::from_angle(spark_angle(cause, who));
        self.effects.shape(Shape::Pieces { kind: who.kind, push, faces_left }, who.tile, moment);
        if bleeds && cause != Cause::Fall {
            self.triggers.add(moment, Trigger::Stain(who.tile));
        }
        Some(moment)
    }

    /// Schedules particles. It returns `moment`, so that `animate` can end with it.
    fn spray(&mut self, spray: Spray, tile: Tile, moment: Duration) -> Duration {
        self.triggers.add(moment, Trigger::Spray(spray, tile));
        moment
    }

    fn sprite(&mut self, actor: Actor) -> Option<&mut ActorSprite> {
        self.actors.iter_mut().find(|sprite| sprite.is(actor))
    }
}

/// Returns the angle at which a wound's sparks fly, in radians.
fn spark_angle(cause: Cause, victim: Actor) -> f32 {
    let Cause::Attack(attacker) = cause else { return UP };
    attacker.tile.toward(victim.tile).map_or(UP, |away| direction_vector(away).to_angle())
}
