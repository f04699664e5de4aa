//! Lays a turn's events out in time.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use super::actor_sprite::{ActorSprite, PUSH};
use super::delay_queue::DelayQueue;
use super::effects::Effects;
use super::particles::Spray;
use super::sounds::{is_noticeable, sound_of};
use crate::audio::Effect;
use crate::rules::{Actor, Cause, Direction, Event, Gait, Tile};
use crate::view::{Art, Visible, center, direction_vector};

const STAGGER: Duration = Duration::from_millis(60);
const WOUND_SHAKE: Trigger = Trigger::Shake(2.5, Duration::from_millis(140));
const BLAST_SHAKE: Trigger = Trigger::Shake(4.0, Duration::from_millis(220));
const UP: f32 = -FRAC_PI_2;

/// Something that the board sets off at one moment.
pub enum Trigger {
    Spray(Spray, Tile),
    /// By this many pixels, for this long.
    Shake(f32, Duration),
    Stain(Tile),
}

/// All that a turn is laid out on.
pub struct Timeline {
    /// The thief's comes first.
    pub actors: Vec<ActorSprite>,
    pub effects: Effects,
    pub triggers: DelayQueue<Trigger>,
    pub sounds: DelayQueue<(Effect, Tile)>,
}

/// Moments in the turn being laid out.
#[derive(Default)]
struct Times {
    /// When everyone who steps sets off, together.
    steps: Duration,
    next_attack: Duration,
    /// Of the latest attack.
    impact: Duration,
}

impl Timeline {
    pub fn schedule(&mut self, turn: &[Event], visible: &Visible, art: &Art) {
        let mut times = Times::default();
        for event in turn {
            let moment =
                self.schedule_event(event, visible, art, &mut times).unwrap_or(times.impact);
            let is_seen = |who| self.actors.iter().any(|sprite| sprite.is(who));
            if let Some(sound) = sound_of(event, turn, visible, is_seen) {
                self.sounds.add(moment, sound);
            }
        }
    }

    /// Returns the event's moment, unless it shows nothing.
    fn schedule_event(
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
                self.swing(who, direction, is_thief(who), art, times)?
            }
            Event::Shot { who, to } => {
                let is_bolt = who.kind.template().shot.is_none_or(|shot| shot.glow == 0);
                let missile = match who.kind.template().lob {
                    Some(_) => art.icons.charge,
                    None if is_bolt => art.marks.bolt,
                    None => art.marks.glob,
                };
                times.next_attack += STAGGER;
                times.impact = self.effects.missile(missile, who.tile, to, times.next_attack);
                times.next_attack
            }
            Event::Blasted { tile } => {
                times.impact = times.impact.max(times.next_attack + STAGGER);
                self.effects.burst(&art.clips.blast, tile, times.impact);
                self.effects.glare(tile, times.impact);
                self.triggers.add(times.impact, BLAST_SHAKE);
                self.spray(Spray::Smoke, tile, times.impact + STAGGER * 2);
                self.spray(Spray::Sparks(UP), tile, times.impact)
            }
            Event::Hurt { who, damage, cause } => {
                self.sprite(who)?.hurt_at = Some(times.impact);
                self.effects.number(who.tile, damage, is_thief(who), times.impact);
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
                self.effects.ripple(tile, reach, times.impact);
                times.impact
            }
            Event::Kindled { tile } => {
                self.effects.glare(tile, times.impact);
                self.spray(Spray::Kindling, tile, times.impact)
            }
            _ => return None,
        })
    }

    fn swing(
        &mut self,
        who: Actor,
        direction: Direction,
        is_thief: bool,
        art: &Art,
        times: &mut Times,
    ) -> Option<Duration> {
        times.impact = self.sprite(who)?.lunge(direction, times.next_attack);
        times.next_attack += STAGGER;
        if is_thief {
            (times.steps, times.next_attack) = (times.impact + STAGGER, times.impact + STAGGER);
        }
        let slash = if is_thief { &art.clips.slash } else { &art.clips.enemy_slash };
        let start = times.impact.saturating_sub(STAGGER / 2);
        self.effects.slash(slash, who.tile, direction, start);
        Some(start)
    }

    fn kill(&mut self, who: Actor, cause: Cause, impact: Duration) -> Option<Duration> {
        let sprite = self.sprite(who)?;
        // The pale flash of the blow shows before the body breaks.
        let moment = (impact + STAGGER).max(sprite.free_at());
        (sprite.dies_at, sprite.body.actor) = (Some(moment), who);
        let (bleeds, faces_left) = (sprite.body.health > 0, sprite.faces_left);
        let push = Vec2::from_angle(spark_angle(cause, who));
        self.effects.pieces(who.kind, center(who.tile), push, faces_left, moment);
        if bleeds && cause != Cause::Fall {
            self.triggers.add(moment, Trigger::Stain(who.tile));
        }
        Some(moment)
    }

    /// Returns `moment`.
    fn spray(&mut self, spray: Spray, tile: Tile, moment: Duration) -> Duration {
        self.triggers.add(moment, Trigger::Spray(spray, tile));
        moment
    }

    fn sprite(&mut self, actor: Actor) -> Option<&mut ActorSprite> {
        self.actors.iter_mut().find(|sprite| sprite.is(actor))
    }
}

/// The way that a wound throws its sparks, in radians.
fn spark_angle(cause: Cause, victim: Actor) -> f32 {
    match cause {
        Cause::Attack(attacker) => {
            attacker.tile.toward(victim.tile).map_or(UP, |away| direction_vector(away).to_angle())
        }
        _ => UP,
    }
}
