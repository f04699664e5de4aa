use std::time::Duration;

use sprightly::prelude::*;

use super::actors::{PUSH, Puppet};
use super::effects::Effects;
use super::palette::{ATTACK, FLAME};
use super::{ABOVE, Art, GROUND, center, heading};
use crate::rules::{Actor, Event, Run, Tile};

const STAGGER: Duration = Duration::from_millis(60);
const SHAKE: Duration = Duration::from_millis(140);
const MARK_POP: Duration = Duration::from_millis(90);
/// By this long after a turn, nothing of it still moves.
const SETTLED: Duration = Duration::from_millis(1500);

/// The board as it is shown, which trails the run by at most one turn's animation.
pub struct Board {
    ground: Retained,
    /// The player's comes first.
    puppets: Vec<Puppet>,
    effects: Effects,
    stains: Vec<Tile>,
    since_turn: Duration,
}

impl Board {
    pub fn new(run: &Run, art: &Art) -> Self {
        let player = run.player();
        let bodies = [player].into_iter().chain(run.creatures());
        Self {
            ground: art.terrain.lay(run.map()),
            puppets: bodies
                .map(|body| Puppet::new(body, body.actor.tile.x > player.actor.tile.x))
                .collect(),
            effects: Effects::default(),
            stains: Vec::new(),
            since_turn: SETTLED,
        }
    }

    /// Starts replaying a turn that `run` has just played, cutting the previous one short.
    pub fn replay(&mut self, events: &[Event], run: &Run, art: &Art) {
        self.stains.extend(
            self.puppets
                .extract_if(.., |puppet| puppet.dies_at.is_some())
                .map(|puppet| puppet.body.actor.tile),
        );
        self.puppets.iter_mut().for_each(Puppet::settle);
        self.effects.hurry();
        self.since_turn = Duration::ZERO;

        let mut cues = Cues::default();
        for event in events {
            self.cue(event, run, art, &mut cues);
        }
        for body in run.creatures().into_iter().chain([run.player()]) {
            if let Some(puppet) = self.puppet(body.actor) {
                puppet.body = body;
            }
        }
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
        run: &Run,
        art: &Art,
        clock: Duration,
        cursor: Option<Tile>,
    ) {
        let now = self.since_turn;
        list.set_layer(GROUND);
        list.draw(&self.ground);
        let dying =
            self.puppets.iter().filter(|puppet| puppet.dies_at.is_some_and(|moment| now >= moment));
        for tile in self.stains.iter().copied().chain(dying.map(|puppet| puppet.body.actor.tile)) {
            list.draw(Sprite::new(art.stain, center(tile)));
        }
        for puppet in self.puppets.iter().filter(|puppet| puppet.dies_at.is_none()) {
            if let Some(tile) = run.marked_tile(&puppet.body) {
                let shown = now.saturating_sub(puppet.marks_at).div_duration_f32(MARK_POP);
                list.draw(Sprite::new(art.mark, center(tile)).scaled(Ease::Overshoot.apply(shown)));
            }
        }
        for (index, puppet) in self.puppets.iter().enumerate() {
            puppet.draw(list, art, now, clock, index > 0);
        }
        art.terrain.draw_furniture(list, run.map(), clock);
        list.set_layer(ABOVE);
        if let Some(tile) = cursor {
            list.draw(Sprite::new(art.cursor, center(tile)));
        }
        self.effects.draw(list);
    }

    fn cue(&mut self, event: &Event, run: &Run, art: &Art, cues: &mut Cues) -> Option<()> {
        let is_player = |actor: Actor| actor.entity == run.player().actor.entity;
        match *event {
            Event::Stepped { who, to } => self.puppet(who)?.step(to, cues.steps),
            Event::Pushed { who, to } => self.puppet(who)?.slide(to, cues.impact, PUSH),
            Event::Marked { who, direction } => {
                let puppet = self.puppet(who)?;
                puppet.face(heading(direction));
                puppet.marks_at = puppet.free_at().max(cues.steps);
            }
            Event::Attacked { who, direction, hit } => {
                cues.impact = self.puppet(who)?.lunge(direction, cues.next_attack);
                cues.next_attack += STAGGER;
                if is_player(who) {
                    (cues.steps, cues.next_attack) = (cues.impact + STAGGER, cues.impact + STAGGER);
                }
                let slash = if is_player(who) { &art.player_slash } else { &art.enemy_slash };
                self.effects.slash(
                    slash,
                    who.tile,
                    direction,
                    cues.impact.saturating_sub(STAGGER / 2),
                );
                let (victim, damage) = hit?;
                let color = if is_player(victim) { ATTACK } else { FLAME };
                self.effects.wound(art, victim.tile, direction, damage, color, cues.impact);
                self.puppet(victim)?.hurt_at = Some(cues.impact);
            }
            Event::Died { who } => {
                let puppet = self.puppet(who)?;
                (puppet.dies_at, puppet.body.actor) = (Some(cues.impact), who);
            }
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
