//! Lays a turn's events out in time.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use super::actor_sprite::{PUSH, Puppet};
use super::delay_queue::Agenda;
use super::effects::Effects;
use super::particles::Spray;
use super::sounds::{is_noticeable, sound_of};
use crate::audio::Effect;
use crate::rules::{Actor, Cause, Direction, Event, Gait, Tile};
use crate::view::{Art, Shown, center, heading};

const STAGGER: Duration = Duration::from_millis(60);
const WOUND_SHAKE: Beat = Beat::Shake(2.5, Duration::from_millis(140));
const BLAST_SHAKE: Beat = Beat::Shake(4.0, Duration::from_millis(220));
const UP: f32 = -FRAC_PI_2;

/// Something that the board sets off at one moment.
pub enum Beat {
    Spray(Spray, Tile),
    /// By this many pixels, for this long.
    Shake(f32, Duration),
    Stain(Tile),
}

/// All that a turn is laid out on.
pub struct Stage {
    /// The thief's comes first.
    pub puppets: Vec<Puppet>,
    pub effects: Effects,
    pub beats: Agenda<Beat>,
    pub sounds: Agenda<(Effect, Tile)>,
}

/// Moments in the turn being laid out.
#[derive(Default)]
struct Cues {
    /// When everyone who steps sets off, together.
    steps: Duration,
    next_attack: Duration,
    /// Of the latest attack.
    impact: Duration,
}

impl Stage {
    pub fn lay_out(&mut self, turn: &[Event], shown: &Shown, art: &Art) {
        let mut cues = Cues::default();
        for event in turn {
            let moment = self.cue(event, shown, art, &mut cues).unwrap_or(cues.impact);
            let is_seen = |who| self.puppets.iter().any(|puppet| puppet.is(who));
            if let Some(sound) = sound_of(event, turn, shown, is_seen) {
                self.sounds.add(moment, sound);
            }
        }
    }

    /// Returns the event's moment, unless it shows nothing.
    fn cue(
        &mut self,
        event: &Event,
        shown: &Shown,
        art: &Art,
        cues: &mut Cues,
    ) -> Option<Duration> {
        let is_thief = |actor: Actor| actor.entity == shown.thief.actor.entity;
        Some(match *event {
            Event::Moved { who, to, gait: Gait::Slide } => {
                self.puppet(who)?.slide(to, cues.impact, PUSH);
                self.spray(Spray::Dust, who.tile, cues.impact)
            }
            Event::Moved { who, to, .. } => {
                let puppet = self.puppet(who)?;
                let start = puppet.free_at().max(cues.steps);
                puppet.step(to, start);
                self.spray(Spray::Dust, who.tile, start)
            }
            Event::Marked { who } => {
                let puppet = self.puppet(who)?;
                puppet.marks_at = puppet.free_at().max(cues.steps);
                puppet.marks_at
            }
            Event::Swung { who, direction } => {
                self.swing(who, direction, is_thief(who), art, cues)?
            }
            Event::Shot { who, to } => {
                let is_bolt = who.kind.line_up().shot.is_none_or(|shot| shot.glow == 0);
                let missile = match who.kind.line_up().lob {
                    Some(_) => art.icons.charge,
                    None if is_bolt => art.marks.bolt,
                    None => art.marks.glob,
                };
                cues.next_attack += STAGGER;
                cues.impact = self.effects.missile(missile, who.tile, to, cues.next_attack);
                cues.next_attack
            }
            Event::Blasted { tile } => {
                cues.impact = cues.impact.max(cues.next_attack + STAGGER);
                self.effects.burst(&art.clips.blast, tile, cues.impact);
                self.effects.glare(tile, cues.impact);
                self.beats.add(cues.impact, BLAST_SHAKE);
                self.spray(Spray::Smoke, tile, cues.impact + STAGGER * 2);
                self.spray(Spray::Sparks(UP), tile, cues.impact)
            }
            Event::Hurt { who, damage, cause } => {
                self.puppet(who)?.hurt_at = Some(cues.impact);
                self.effects.number(who.tile, damage, is_thief(who), cues.impact);
                if is_thief(who) {
                    self.beats.add(cues.impact, WOUND_SHAKE);
                }
                self.spray(Spray::Sparks(thrown_by(cause, who)), who.tile, cues.impact)
            }
            Event::Unharmed { who } => {
                self.puppet(who)?;
                self.spray(Spray::Sparks(UP), who.tile, cues.impact)
            }
            Event::Died { who, cause } => self.kill(who, cause, cues.impact)?,
            Event::Snuffed { what } => self.spray(Spray::Smoke, what.tile, cues.impact),
            Event::Noticed { who } | Event::Cried { who } | Event::Entered { who } => {
                self.puppet(who)?;
                self.effects.pop(art.marks.alert, who.tile, cues.steps);
                cues.steps
            }
            Event::Noise { tile, reach } if is_noticeable(tile, reach, shown) => {
                self.effects.ripple(tile, reach, cues.impact);
                cues.impact
            }
            Event::Kindled { tile } => {
                self.effects.glare(tile, cues.impact);
                self.spray(Spray::Kindling, tile, cues.impact)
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
        cues: &mut Cues,
    ) -> Option<Duration> {
        cues.impact = self.puppet(who)?.lunge(direction, cues.next_attack);
        cues.next_attack += STAGGER;
        if is_thief {
            (cues.steps, cues.next_attack) = (cues.impact + STAGGER, cues.impact + STAGGER);
        }
        let slash = if is_thief { &art.clips.slash } else { &art.clips.enemy_slash };
        let start = cues.impact.saturating_sub(STAGGER / 2);
        self.effects.slash(slash, who.tile, direction, start);
        Some(start)
    }

    fn kill(&mut self, who: Actor, cause: Cause, impact: Duration) -> Option<Duration> {
        let puppet = self.puppet(who)?;
        // The pale flash of the blow shows before the body breaks.
        let moment = (impact + STAGGER).max(puppet.free_at());
        (puppet.dies_at, puppet.body.actor) = (Some(moment), who);
        let (bleeds, faces_left) = (puppet.body.health > 0, puppet.faces_left);
        let push = Vec2::from_angle(thrown_by(cause, who));
        self.effects.pieces(who.kind, center(who.tile), push, faces_left, moment);
        if bleeds && cause != Cause::Fall {
            self.beats.add(moment, Beat::Stain(who.tile));
        }
        Some(moment)
    }

    /// Returns `moment`.
    fn spray(&mut self, spray: Spray, tile: Tile, moment: Duration) -> Duration {
        self.beats.add(moment, Beat::Spray(spray, tile));
        moment
    }

    fn puppet(&mut self, actor: Actor) -> Option<&mut Puppet> {
        self.puppets.iter_mut().find(|puppet| puppet.is(actor))
    }
}

/// The way that a wound throws its sparks, in radians.
fn thrown_by(cause: Cause, victim: Actor) -> f32 {
    match cause {
        Cause::Attack(attacker) => {
            attacker.tile.toward(victim.tile).map_or(UP, |away| heading(away).to_angle())
        }
        _ => UP,
    }
}
