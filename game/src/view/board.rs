use std::time::Duration;

use sprightly::prelude::*;

use super::actors::{PUSH, Puppet};
use super::effects::Effects;
use super::palette::{ATTACK, FLAME};
use super::terrain::draw_terrain;
use super::{ABOVE, Art, GROUND, Shown, center, heading, marks};
use crate::rules::{Actor, Cause, Direction, Dungeon, Event, Gait, Tile};

const STAGGER: Duration = Duration::from_millis(60);
const SHAKE: Duration = Duration::from_millis(140);
/// By this long after a turn, nothing of it still moves.
const SETTLED: Duration = Duration::from_millis(1500);

/// The board as it is shown, which trails the run by at most one turn's animation.
pub struct Board {
    pub shown: Shown,
    ground: Retained,
    /// The thief's comes first.
    puppets: Vec<Puppet>,
    effects: Effects,
    stains: Vec<Tile>,
    since_turn: Duration,
}

impl Board {
    pub fn new(dungeon: &Dungeon, art: &Art) -> Self {
        let shown = Shown::of(dungeon);
        Self {
            ground: art.terrain.lay(dungeon, &shown),
            puppets: shown.bodies().map(|&body| Puppet::new(body, body.actor.tile)).collect(),
            effects: Effects::default(),
            stains: Vec::new(),
            since_turn: SETTLED,
            shown,
        }
    }

    /// Starts replaying a command that has just been played, cutting the previous one short.
    pub fn replay(&mut self, events: &[Event], dungeon: &Dungeon, art: &Art) {
        let dead = self.puppets.iter().filter(|it| it.dies_at.is_some() && it.body.health > 0);
        self.stains.extend(dead.map(|puppet| puppet.body.actor.tile));
        self.puppets.retain(|puppet| puppet.dies_at.or(puppet.leaves_at).is_none());
        self.puppets.iter_mut().for_each(Puppet::settle);
        self.effects.hurry();
        self.since_turn = Duration::ZERO;
        self.shown = Shown::of(dungeon);
        self.ground = art.terrain.lay(dungeon, &self.shown);

        for &body in self.shown.bodies() {
            if !self.puppets.iter().any(|puppet| puppet.is(body.actor)) {
                let first_move = events.iter().find_map(|event| match event {
                    Event::Moved { who, .. } if who.entity == body.actor.entity => Some(who.tile),
                    _ => None,
                });
                self.puppets.push(Puppet::new(body, first_move.unwrap_or(body.actor.tile)));
            }
        }
        let mut cues = Cues::default();
        for event in events {
            self.cue(event, art, &mut cues);
        }
        for puppet in self.puppets.iter_mut().filter(|puppet| puppet.dies_at.is_none()) {
            match self.shown.bodies().find(|body| puppet.is(body.actor)) {
                Some(&body) => {
                    puppet.body = body;
                    puppet.face(heading(body.facing));
                }
                None => puppet.leaves_at = Some(Duration::ZERO),
            }
        }
    }

    /// Whether the player saw someone at the start of the latest turn, or at its end.
    pub fn shows(&self, actor: Actor) -> bool {
        self.puppets.iter().any(|puppet| puppet.is(actor))
    }

    pub fn advance(&mut self, delta: Duration) {
        self.since_turn = (self.since_turn + delta).min(SETTLED);
        self.effects.advance(delta);
    }

    pub fn since_turn(&self) -> Duration {
        self.since_turn
    }

    pub fn is_settled(&self) -> bool {
        self.since_turn == SETTLED
    }

    /// How far the picture is thrown by the player's latest wound.
    pub fn shake(&self) -> Vec2 {
        let since_wound =
            self.puppets[0].hurt_at.and_then(|moment| self.since_turn.checked_sub(moment));
        let progress = since_wound.map_or(1.0, |time| time.div_duration_f32(SHAKE).min(1.0));
        Vec2::from_angle(progress * 17.0) * 2.0 * (1.0 - progress)
    }

    pub fn draw(
        &self,
        list: &mut DrawList,
        dungeon: &Dungeon,
        art: &Art,
        clock: Duration,
        cursor: Option<Tile>,
    ) {
        let (now, shown) = (self.since_turn, &self.shown);
        list.set_layer(GROUND);
        list.draw(&self.ground);
        for &tile in &self.stains {
            list.draw(Sprite::new(art.marks.stain, center(tile)).tint(shown.shade(tile)));
        }
        draw_terrain(list, art, dungeon, shown, clock);
        marks::draw_cones(list, dungeon, shown, cursor);
        marks::draw_blasts(list, art, dungeon);
        marks::draw_goals(list, art, dungeon, clock, cursor);
        marks::draw_threats(list, art, shown, &self.puppets, now);
        for puppet in &self.puppets {
            puppet.draw(list, art, shown, now, clock);
        }
        list.set_layer(ABOVE);
        self.effects.draw(list);
    }

    fn cue(&mut self, event: &Event, art: &Art, cues: &mut Cues) -> Option<()> {
        let thief = self.shown.thief.actor;
        let is_thief = |actor: Actor| actor.entity == thief.entity;
        match *event {
            Event::Moved { who, to, gait: Gait::Slide } => {
                self.puppet(who)?.slide(to, cues.impact, PUSH)
            }
            Event::Moved { who, to, .. } => self.puppet(who)?.step(to, cues.steps),
            Event::Marked { who } => {
                let puppet = self.puppet(who)?;
                puppet.marks_at = puppet.free_at().max(cues.steps);
            }
            Event::Swung { who, direction } => {
                cues.impact = self.puppet(who)?.lunge(direction, cues.next_attack);
                cues.next_attack += STAGGER;
                if is_thief(who) {
                    (cues.steps, cues.next_attack) = (cues.impact + STAGGER, cues.impact + STAGGER);
                }
                let slash = if is_thief(who) { &art.clips.slash } else { &art.clips.enemy_slash };
                let start = cues.impact.saturating_sub(STAGGER / 2);
                self.effects.slash(slash, who.tile, direction, start);
            }
            Event::Shot { who, to } => {
                let is_bolt = who.kind.line_up().shot.is_none_or(|shot| shot.glow == 0);
                let missile = match who.kind.line_up().lob {
                    Some(_) => art.icons.charge,
                    None if is_bolt => art.marks.bolt,
                    None => art.marks.glob,
                };
                cues.impact =
                    self.effects.missile(missile, who.tile, to, cues.next_attack + STAGGER);
                cues.next_attack += STAGGER;
            }
            Event::Blasted { tile } => {
                cues.impact = cues.impact.max(cues.next_attack + STAGGER);
                self.effects.burst(&art.clips.blast, tile, cues.impact);
            }
            Event::Hurt { who, damage, cause } => {
                self.puppet(who)?.hurt_at = Some(cues.impact);
                let away = match cause {
                    Cause::Attack(attacker) => attacker.tile.toward(who.tile),
                    _ => None,
                };
                let color = if is_thief(who) { ATTACK } else { FLAME };
                let away = away.unwrap_or(Direction::North);
                self.effects.wound(art, who.tile, away, damage, color, cues.impact);
            }
            Event::Died { who, .. } => {
                let puppet = self.puppet(who)?;
                (puppet.dies_at, puppet.body.actor) =
                    (Some(cues.impact.max(puppet.free_at())), who);
            }
            Event::Noticed { who } | Event::Cried { who } | Event::Entered { who } => {
                self.puppet(who)?;
                self.effects.pop(art.marks.alert, who.tile, cues.steps);
            }
            _ => {}
        }
        Some(())
    }

    fn puppet(&mut self, actor: Actor) -> Option<&mut Puppet> {
        self.puppets.iter_mut().find(|puppet| puppet.is(actor))
    }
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
