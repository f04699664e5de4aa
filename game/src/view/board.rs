use std::mem;
use std::time::Duration;

use sprightly::prelude::*;

use super::animation::actor_sprite::Puppet;
use super::animation::delay_queue::Agenda;
use super::animation::effects::Effects;
use super::animation::particles::Particles;
use super::animation::timeline::{Beat, Stage};
use super::animation::transition::{ARRIVAL, draw_arrival};
use super::lighting::board_lighting::Illumination;
use super::overlays::hints;
use super::overlays::telegraphs::Warning;
use super::terrain::scenery::Scenery;
use super::{ABOVE, Art, Comfort, GROUND, Shown, center, heading, scatter};
use crate::audio::Effect;
use crate::rules::{Dungeon, Event, Threat, Tile, Tiles};

/// By this long after a turn, nothing of it still moves.
const SETTLED: Duration = Duration::from_millis(1500);
/// A fuse ticks once the turn's steps have been heard.
const FUSE_TICK: Duration = Duration::from_millis(120);
const STAIN_OPACITY: f32 = 0.75;

/// The board as it is shown, which trails the run by at most one turn's animation.
pub struct Board {
    pub shown: Shown,
    scenery: Scenery,
    illumination: Illumination,
    stage: Stage,
    warnings: Vec<Warning>,
    particles: Particles,
    shake: Shake,
    stains: Tiles,
    /// These two are as the latest command left them.
    turn: u64,
    is_shutter_open: bool,
    since_turn: Duration,
    since_arrival: Duration,
}

impl Board {
    /// Starts the transition into a floor.
    pub fn new(dungeon: &Dungeon, art: &Art) -> Self {
        let shown = Shown::of(dungeon);
        Self {
            scenery: Scenery::new(dungeon, &shown, art),
            illumination: Illumination::new(dungeon, &shown),
            stage: Stage {
                puppets: shown.bodies().map(|&body| Puppet::new(body, body.actor.tile)).collect(),
                effects: Effects::default(),
                beats: Agenda::new(),
                sounds: Agenda::new(),
            },
            warnings: Warning::all(&shown.threats, &shown.threats),
            particles: Particles::new(art),
            shake: Shake::new(),
            stains: Tiles::NONE,
            turn: dungeon.turn(),
            is_shutter_open: dungeon.is_shutter_open(),
            since_turn: SETTLED,
            since_arrival: Duration::ZERO,
            shown,
        }
    }

    /// Starts replaying a command that has just been played, cutting the previous one short.
    pub fn replay(&mut self, events: &[Event], dungeon: &Dungeon, art: &Art) {
        self.cut_short();
        let before = mem::replace(&mut self.shown, Shown::of(dungeon));
        self.scenery.follow(dungeon, &self.shown, art);
        self.illumination.follow(dungeon, &self.shown);
        self.warn(before.threats, events);
        self.add_puppets(events);
        self.stage.lay_out(events, &self.shown, art);
        self.cue_silent_changes(dungeon);
        for puppet in self.stage.puppets.iter_mut().filter(|puppet| puppet.dies_at.is_none()) {
            match self.shown.bodies().find(|body| puppet.is(body.actor)) {
                Some(&body) => {
                    puppet.body = body;
                    puppet.face(heading(body.facing));
                }
                None => puppet.leaves_at = Some(Duration::ZERO),
            }
        }
    }

    pub fn advance(&mut self, delta: Duration) {
        self.since_turn = (self.since_turn + delta).min(SETTLED);
        self.since_arrival = (self.since_arrival + delta).min(ARRIVAL);
        self.illumination.show(self.since_turn);
        self.stage.effects.advance(delta);
        self.stage.sounds.advance(delta);
        self.stage.beats.advance(delta);
        for beat in self.stage.beats.take_due() {
            match beat {
                Beat::Spray(spray, tile) => self.particles.spray(spray, center(tile)),
                Beat::Shake(reach_px, length) => self.shake.start(reach_px, length),
                Beat::Stain(tile) => self.stains.insert(tile),
            }
        }
        self.shake.advance(delta);
        self.particles.advance(delta, self.illumination.flames());
    }

    pub fn since_turn(&self) -> Duration {
        self.since_turn
    }

    /// Whether only flames, embers and breathing still move.
    pub fn is_settled(&self) -> bool {
        self.since_turn == SETTLED && self.since_arrival == ARRIVAL
    }

    /// How far the picture is thrown by a wound or a blast.
    pub fn shake(&self, comfort: Comfort) -> Vec2 {
        self.shake.offset() * comfort.shake
    }

    /// The sounds whose moment has come. Copies of one would add up in phase and clip, so only
    /// the nearest is given.
    pub fn take_sounds(&mut self) -> Vec<(Effect, Tile)> {
        let thief = self.shown.thief.actor.tile;
        let mut due: Vec<_> = self.stage.sounds.take_due().collect();
        due.sort_by_key(|&(effect, tile)| (effect as usize, tile.squared_distance_to(thief)));
        due.dedup_by_key(|(effect, _)| *effect);
        due
    }

    /// Draws in the board's own pixels on layers 0 to 2, and leaves no lighting or material set.
    pub fn draw(
        &self,
        list: &mut DrawList,
        dungeon: &Dungeon,
        art: &Art,
        clock: Duration,
        cursor: Option<Tile>,
        comfort: Comfort,
    ) {
        let (now, shown, puppets) = (self.since_turn, &self.shown, &self.stage.puppets);
        list.set_layer(GROUND);
        self.illumination.set(list, puppets, now, clock, comfort);
        list.set_material(&art.finishes.ground);
        self.scenery.draw_ground(list, clock);
        for tile in (self.stains - dungeon.map().water - dungeon.map().pits).iter() {
            let stain = Sprite::new(art.marks.stain, center(tile)).opacity(STAIN_OPACITY);
            list.draw(stain.flip_x(scatter(tile).is_multiple_of(2)));
        }
        list.clear_material();
        list.clear_lighting();
        self.scenery.draw_fixtures(list, art, clock);

        list.set_layer(GROUND);
        self.illumination.draw_edge(list);
        self.illumination.draw_halos(list, art, puppets, now);
        hints::draw_cones(list, dungeon, shown, cursor);
        art.finishes.with_signals(list, comfort, |list| {
            hints::draw_blasts(list, art, shown);
            hints::draw_goals(list, art, dungeon, clock, cursor, comfort);
            self.warnings.iter().for_each(|warning| warning.draw(list, art, puppets, now));
        });
        for puppet in puppets {
            puppet.draw(list, art, shown, now, clock);
        }
        list.set_layer(ABOVE);
        self.particles.draw(list);
        self.stage.effects.draw(list, art, comfort);
        draw_arrival(list, shown.thief.actor.tile, self.since_arrival);
    }

    fn cut_short(&mut self) {
        let Stage { puppets, effects, beats, sounds } = &mut self.stage;
        puppets.retain(|puppet| puppet.dies_at.or(puppet.leaves_at).is_none());
        puppets.iter_mut().for_each(Puppet::settle);
        effects.hurry();
        beats.hurry();
        sounds.hurry();
        (self.since_turn, self.since_arrival) = (Duration::ZERO, ARRIVAL);
    }

    fn warn(&mut self, mut before: Vec<Threat>, events: &[Event]) {
        before.retain(|threat| {
            let is_renewal =
                |event: &Event| matches!(event, Event::Marked { who } if who.entity == threat.who.entity);
            !events.iter().any(is_renewal)
        });
        self.warnings = Warning::all(&self.shown.threats, &before);
    }

    /// For those who have come into sight.
    fn add_puppets(&mut self, events: &[Event]) {
        for &body in self.shown.bodies() {
            if !self.stage.puppets.iter().any(|puppet| puppet.is(body.actor)) {
                let first_move = events.iter().find_map(|event| match event {
                    Event::Moved { who, .. } if who.entity == body.actor.entity => Some(who.tile),
                    _ => None,
                });
                self.stage.puppets.push(Puppet::new(body, first_move.unwrap_or(body.actor.tile)));
            }
        }
    }

    /// The shutter and the fuses, for which the rules send no event.
    fn cue_silent_changes(&mut self, dungeon: &Dungeon) {
        let (sounds, is_open) = (&mut self.stage.sounds, dungeon.is_shutter_open());
        if mem::replace(&mut self.is_shutter_open, is_open) != is_open {
            let click = if is_open { Effect::ShutterOpen } else { Effect::ShutterClose };
            sounds.add(Duration::ZERO, (click, self.shown.thief.actor.tile));
        }
        if mem::replace(&mut self.turn, dungeon.turn()) != dungeon.turn() {
            dungeon.blasts().for_each(|(tile, ..)| sounds.add(FUSE_TICK, (Effect::Fuse, tile)));
        }
    }
}
