use std::cell::RefCell;
use std::mem;
use std::time::Duration;

use sprightly::prelude::*;

use super::animation::particles::Particles;
use super::animation::timeline::{SETTLED, Timeline, Trigger};
use super::animation::transition::{TRANSITION, draw_transition};
use super::lighting::board_lighting::BoardLighting;
use super::overlays::telegraphs::Telegraph;
use super::overlays::{goals, hints};
use super::terrain::ground::{Ground, GroundSprite};
use super::terrain::scenery::Scenery;
use super::{ABOVE, Art, DrawContext, GROUND, ORDER, Visible, center, tile_hash};
use crate::audio::Effect;
use crate::rules::{Body, Dungeon, Event, Threat, Tile, Tiles};
use crate::settings::{Settings, fraction};

/// A fuse's tick is delayed by this, so that it follows the sound of the turn's steps.
const FUSE_TICK: Duration = Duration::from_millis(120);
/// A boss's entrance lasts this long, and the camera stays on it for the first part.
const ENTRANCE: Duration = Duration::from_millis(3000);
const CLOSE_UP: Duration = Duration::from_millis(1300);
const ORDER_OFFSET: Vec2 = vec2(-5.5, 5.0);
const ORDER_PX: f32 = 6.0;
const STAIN_OPACITY: f32 = 0.75;

/// The board as the player sees it. It lags behind the run by at most one turn's animation.
pub struct Board {
    pub visible: Visible,
    scenery: Scenery,
    ground: RefCell<Ground>,
    lighting: BoardLighting,
    timeline: Timeline,
    telegraphs: Vec<Telegraph>,
    particles: Particles,
    shake: Shake,
    stains: Tiles,
    /// The turn and the shutter after the latest command, to detect when they change.
    turn: u64,
    is_shutter_open: bool,
    since_arrival: Duration,
    /// How long the floor's transition, and any boss's entrance, last together.
    arrival: Duration,
}

impl Board {
    /// The new board starts with the transition that reveals the floor.
    pub fn new(dungeon: &Dungeon, art: &Art) -> Self {
        let visible = Visible::of(dungeon);
        let has_entrance = dungeon.turn() == 0 && visible.boss().is_some();
        Self {
            scenery: Scenery::new(dungeon, &visible, art),
            ground: RefCell::default(),
            lighting: BoardLighting::new(None, dungeon, &visible),
            timeline: Timeline::new(&visible),
            telegraphs: Telegraph::all(&visible.threats, &visible.threats),
            particles: Particles::new(art),
            shake: Shake::new(),
            stains: Tiles::NONE,
            turn: dungeon.turn(),
            is_shutter_open: dungeon.is_shutter_open(),
            since_arrival: Duration::ZERO,
            arrival: if has_entrance { ENTRANCE } else { TRANSITION },
            visible,
        }
    }

    /// Starts animating a command that has just been played, and cuts the previous one short.
    pub fn replay(&mut self, events: &[Event], dungeon: &Dungeon, art: &Art) {
        self.timeline.restart();
        self.skip_arrival();
        let before = mem::replace(&mut self.visible, Visible::of(dungeon));
        self.scenery.update(dungeon, &self.visible, art);
        self.lighting.update(dungeon, &self.visible);
        self.update_telegraphs(before.threats, events);
        self.timeline.schedule(events, &self.visible, art);
        self.queue_state_sounds(dungeon);
    }

    /// Shows a change to the terrain that came with no command.
    pub fn refresh_scenery(&mut self, dungeon: &Dungeon, art: &Art) {
        self.scenery.update(dungeon, &self.visible, art);
    }

    pub fn advance(&mut self, delta: Duration) {
        self.timeline.advance(delta);
        if self.since_arrival.is_zero()
            && !delta.is_zero()
            && let Some(boss) = self.close_up()
        {
            self.timeline.sounds.add(TRANSITION, (Effect::Enter, boss.actor.tile));
        }
        self.since_arrival = (self.since_arrival + delta).min(self.arrival);
        self.lighting.show(self.timeline.now);

        for trigger in self.timeline.triggers.take_due() {
            match trigger {
                Trigger::Spray(spray, tile) => self.particles.spray(spray, center(tile)),
                Trigger::Shake(reach_px, length) => self.shake.start(reach_px, length),
                Trigger::Stain(tile) => self.stains.insert(tile),
            }
        }
        self.shake.advance(delta);
        self.particles.advance(delta, self.lighting.flames());
    }

    pub fn skip_arrival(&mut self) {
        self.since_arrival = self.arrival;
    }

    /// Returns the progress of a boss's entrance, from 0 to 1, while it lasts.
    pub fn entrance(&self) -> Option<f32> {
        (self.arrival == ENTRANCE && self.since_arrival < ENTRANCE)
            .then(|| self.since_arrival.div_duration_f32(ENTRANCE))
    }

    /// Returns the boss while its entrance has the camera.
    pub fn close_up(&self) -> Option<&Body> {
        self.visible.boss().filter(|_| self.entrance().is_some() && self.since_arrival < CLOSE_UP)
    }

    pub fn since_turn(&self) -> Duration {
        self.timeline.now
    }

    /// Whether only looping animations, such as flames, are still playing.
    pub fn is_settled(&self) -> bool {
        self.timeline.now == SETTLED && self.since_arrival == self.arrival
    }

    /// Returns the offset of the screen shake, in pixels.
    pub fn shake(&self, settings: &Settings) -> Vec2 {
        self.shake.offset() * fraction(settings.shake)
    }

    /// Returns the sounds that are due. Of several copies of a sound only the nearest is kept,
    /// since they would add in phase and clip.
    pub fn take_sounds(&mut self) -> Vec<(Effect, Tile)> {
        let thief = self.visible.thief.actor.tile;
        let mut due: Vec<_> = self.timeline.sounds.take_due().collect();
        due.sort_by_key(|&(effect, tile)| (effect as usize, tile.squared_distance_to(thief)));
        due.dedup_by_key(|(effect, _)| *effect);
        due
    }

    /// The ground is most of the picture, and lies on whole art pixels, so it is drawn at that size.
    fn draw_ground(&self, list: &mut DrawList, dungeon: &Dungeon, context: DrawContext<'_>) {
        let (DrawContext { art, clock, .. }, camera) = (context, list.camera());
        list.set_layer(GROUND);
        list.set_camera(camera.art_resolution(true));
        let mut ground = self.ground.borrow_mut();
        self.scenery.for_each_on_ground(context.shown, clock, |piece| {
            ground.add(list, &self.lighting, piece)
        });
        for tile in (self.stains - dungeon.map().water - dungeon.map().pits).iter() {
            let stain = Sprite::new(art.marks.stain, center(tile)).opacity(STAIN_OPACITY);
            let stain = stain.flip_x(tile_hash(tile).is_multiple_of(2));
            ground.add(list, &self.lighting, &GroundSprite::new(stain, tile));
        }
        self.lighting.set(list, &self.timeline, context);
        ground.draw_lit(list, art);
        list.clear_lighting();
        self.scenery.draw_fixtures(list, clock);
        self.lighting.draw_edge(list);
        // A glow is left out if any of it would fall on dark ground.
        let dark = Tiles::BOARD - self.visible.lit - dungeon.map().walls;
        for sprite in &self.timeline.actors {
            if (Tiles::around(sprite.body.actor.tile) & dark).is_empty() {
                sprite.draw_glow(
                    list,
                    art.glow_of(dungeon.biome(), sprite.body.actor.kind),
                    self.timeline.now,
                );
            }
        }
        hints::draw_cones(list, art, dungeon, &self.visible, context.cursor);
        list.set_camera(camera);
    }

    /// Draws in the board's own pixels on layers 0 to 6, and leaves no lighting or material set.
    pub fn draw(&self, list: &mut DrawList, dungeon: &Dungeon, context: DrawContext<'_>) {
        let DrawContext { art, clock, cursor, .. } = context;
        let (now, visible, actors) = (self.timeline.now, &self.visible, &self.timeline.actors);
        self.draw_ground(list, dungeon, context);
        self.scenery.draw_drifting(list, clock);
        hints::draw_bearers(list, art, visible);
        hints::draw_throws(list, art, dungeon, visible);
        hints::draw_patrols(list, art, dungeon, visible, cursor);
        context.with_signal_colors(list, |list| {
            hints::draw_blasts(list, art, visible);
            goals::draw(list, dungeon, context);
            if dungeon.ending().is_none() {
                for telegraph in &self.telegraphs {
                    telegraph.draw(list, art, actors, &visible.blocked, now);
                }
            }
        });
        for sprite in actors {
            let is_lit = visible.lit.contains(sprite.body.actor.tile);
            sprite.draw(list, dungeon.biome(), is_lit, now, context);
        }
        list.set_layer(ORDER);
        for sprite in actors {
            if let Some(disc) = visible.disc_of(sprite.body.actor) {
                disc.draw(list, context.colors(), sprite.position(now) + ORDER_OFFSET, ORDER_PX);
            }
        }
        list.set_layer(ABOVE);
        self.particles.draw(list);
        self.timeline.effects.draw(list, context);
        list.set_layer(ORDER);
        draw_transition(list, visible.thief.actor.tile, self.since_arrival);
    }

    fn update_telegraphs(&mut self, mut before: Vec<Threat>, events: &[Event]) {
        // An attack that is marked again in the same place must still appear as a new one.
        for event in events {
            if let Event::Marked { who } = event {
                before.retain(|threat| threat.who.entity != who.entity);
            }
        }
        self.telegraphs = Telegraph::all(&self.visible.threats, &before);
    }

    /// Queues the sounds of the shutter and of fuses, for which the rules send no event.
    fn queue_state_sounds(&mut self, dungeon: &Dungeon) {
        let (sounds, is_open) = (&mut self.timeline.sounds, dungeon.is_shutter_open());
        if mem::replace(&mut self.is_shutter_open, is_open) != is_open {
            let click = if is_open { Effect::ShutterOpen } else { Effect::ShutterClose };
            sounds.add(Duration::ZERO, (click, self.visible.thief.actor.tile));
        }
        if mem::replace(&mut self.turn, dungeon.turn()) != dungeon.turn() {
            dungeon.blasts().for_each(|blast| sounds.add(FUSE_TICK, (Effect::Fuse, blast.tile)));
        }
    }
}
