//! Animates and draws one body during a turn. Times are measured from the start of the turn.

use std::time::Duration;

use sprightly::prelude::*;

use crate::rules::components::{Awareness, Mark, Trait};
use crate::rules::{Actor, Body, Direction, Tile};
use crate::view::palette::{DARK_BODY, FLAME, RIM, TEXT};
use crate::view::{
    ABOVE, Art, CREATURES, DrawContext, GROUND, STANDING, THIEF, TILE_PX, center, direction_vector,
    draw_count, tile_hash,
};

pub const STEP: Duration = Duration::from_millis(90);
pub const PUSH: Duration = Duration::from_millis(100);
const DRAW_BACK: Duration = Duration::from_millis(30);
const LUNGE: Duration = Duration::from_millis(40);
const FREEZE: Duration = Duration::from_millis(50);
const RETURN: Duration = Duration::from_millis(80);
const FLASH: Duration = Duration::from_millis(60);
const FADE: Duration = Duration::from_millis(250);
const FAINT_OPACITY: f32 = 0.5;
const GLOW_OPACITY: f32 = 0.6;
const LUNGE_PX: f32 = 5.0;
/// The thief holds the shrine's flame this high.
const CARRIED_PX: f32 = 11.0;

pub struct ActorSprite {
    /// The body after the turn, or as it was last seen if it died or left sight.
    pub body: Body,
    pub faces_left: bool,
    /// Whether it is a boss with someone on the tile behind it, who must not look like part of it.
    pub is_faint: bool,
    /// This shifts the idle animation, so that the creatures in a crowd do not move in unison.
    idle_offset: Duration,
    path: Track<Vec2>,
    /// The position and the time at which `path` ends.
    path_end: (Vec2, Duration),
    hops: Track<f32>,
    strikes_at: Option<Duration>,
    pub hurt_at: Option<Duration>,
    pub marks_at: Duration,
    pub dies_at: Option<Duration>,
    /// The time at which the body starts to fade, because it left sight or was used up.
    pub leaves_at: Option<Duration>,
}

impl ActorSprite {
    pub fn new(body: Body, start: Tile) -> Self {
        let position = center(start);
        Self {
            body,
            faces_left: direction_vector(body.facing).x < 0.0,
            is_faint: false,
            idle_offset: Duration::from_millis(tile_hash(body.actor.tile) as u64 % 1000),
            path: Track::new(position),
            path_end: (position, Duration::ZERO),
            hops: Track::new(0.0),
            strikes_at: None,
            hurt_at: None,
            marks_at: Duration::ZERO,
            dies_at: None,
            leaves_at: None,
        }
    }

    /// Discards the rest of the previous turn's animation.
    pub fn settle(&mut self) {
        let Self { idle_offset, faces_left, body, .. } = *self;
        *self = Self { idle_offset, faces_left, ..Self::new(body, body.actor.tile) };
    }

    pub fn is(&self, actor: Actor) -> bool {
        self.body.actor.entity == actor.entity
    }

    pub fn face(&mut self, along: Vec2) {
        if along.x != 0.0 && self.body.health > 0 {
            self.faces_left = along.x < 0.0;
        }
    }

    /// Returns the time at which the movements scheduled so far end.
    pub fn free_at(&self) -> Duration {
        self.path_end.1
    }

    pub fn step(&mut self, to: Tile, start: Duration) {
        self.face(center(to) - self.path_end.0);
        self.slide(to, start, STEP);
        let hops_end = self.hops.duration().unwrap_or_default();
        let hops = self.hops.clone().hold((self.free_at() - STEP).saturating_sub(hops_end));
        self.hops = hops.to(2.0, STEP / 2, Ease::Out).to(0.0, STEP / 2, Ease::In);
    }

    pub fn slide(&mut self, to: Tile, start: Duration, duration: Duration) {
        self.wait_until(start);
        self.extend(center(to), duration, Ease::Out);
    }

    /// Schedules a melee attack, and returns the time of its impact.
    pub fn lunge(&mut self, direction: Direction, start: Duration) -> Duration {
        let (home, along) = (self.path_end.0, direction_vector(direction).normalize());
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

    pub fn position(&self, now: Duration) -> Vec2 {
        self.path.value_at(now)
    }

    pub fn draw(
        &self,
        list: &mut DrawList,
        biome: usize,
        is_lit: bool,
        now: Duration,
        context: DrawContext<'_>,
    ) {
        let DrawContext { art, clock, .. } = context;
        let since = |moment: Option<Duration>| moment.and_then(|moment| now.checked_sub(moment));
        let opacity = since(self.leaves_at)
            .map_or(1.0, |gone| 1.0 - Ease::In.apply(gone.div_duration_f32(FADE)));
        // After a body's death, an effect draws its pieces instead.
        if opacity <= 0.0 || since(self.dies_at).is_some() {
            return;
        }
        let Body { actor, mind, .. } = self.body;
        let poses = art.poses_in(biome, actor.kind);
        let image = match (since(self.strikes_at), poses.dormant) {
            (Some(striking), _) if striking < LUNGE + FREEZE + RETURN / 2 => poses.strike,
            (None, _) if self.strikes_at.is_some() => poses.windup,
            (_, Some(dormant)) if self.body.is_stone || self.body.is_cold => dormant,
            _ if mind.has_marked() && now >= self.marks_at => poses.windup,
            _ => poses.idle.frame_at(clock + self.idle_offset),
        };
        let is_pale = since(self.hurt_at).is_some_and(|it| it < FLASH || self.dies_at.is_some());
        let position = self.position(now);

        list.set_layer(GROUND);
        if self.body.health > 0 {
            let shadow = art.marks.shadow.at(position.x - 5.0, position.y + 6.0).pivot(0.0, 0.0);
            list.draw(shadow.opacity(0.4 * opacity));
        }
        // This picks the thief out from a crowd.
        if actor.kind.is_thief() {
            let ring = Sprite::new(art.marks.thief, position + vec2(0.0, 5.5));
            list.draw(ring.tint(context.colors().safe));
        }
        let is_small = self.body.health > 0 && image.size().y <= TILE_PX;
        list.set_layer(match is_small {
            true if actor.kind.is_thief() => THIEF,
            true => CREATURES,
            false => STANDING,
        });
        // A boss is taller than its tile, so its sprite is raised to keep its feet on the ground.
        let extra_height = image.size().y - TILE_PX;
        let lift = extra_height / 2.0
            + CARRIED_PX * f32::from(self.body.is_carried)
            + self.hops.value_at(now);
        let image = if is_lit { image } else { art.in_dark(image) };
        let sprite = image.at(position.x, position.y - lift).flip_x(self.faces_left);
        // An object is drawn behind whoever stands on it, and a boss behind all that it overlaps.
        let depth = position.y - f32::from(self.body.health == 0) - extra_height * 1.5;
        let sprite = sprite
            .opacity(opacity * if self.is_faint { FAINT_OPACITY } else { 1.0 })
            .flash(f32::from(is_pale));
        let is_dim = self.body.health == 0 && (!is_lit || self.body.is_cold);
        list.draw_sorted_at(depth, if is_dim { sprite.tint(DARK_BODY) } else { sprite });
        if self.dies_at.or(self.leaves_at).is_none() {
            list.set_layer(ABOVE);
            self.draw_badges(list, art, position, position.y - image.size().y + 8.0);
        }
    }

    /// Draws the glow round a flame, while it is burning and at rest.
    pub fn draw_glow(&self, list: &mut DrawList, glow: Option<Image>, now: Duration) {
        let Body { actor, is_cold, is_carried, .. } = self.body;
        let is_at_rest = now >= self.free_at() && self.dies_at.or(self.leaves_at).is_none();
        if let Some(glow) = glow.filter(|_| !is_cold && !is_carried && is_at_rest) {
            list.draw(
                Sprite::new(glow, center(actor.tile))
                    .flip_x(self.faces_left)
                    .blend(Blend::Add)
                    .opacity(GLOW_OPACITY),
            );
        }
    }

    /// Draws any countdown, and a creature's health, awareness and facing.
    fn draw_badges(&self, list: &mut DrawList, art: &Art, position: Vec2, top: f32) {
        let Body { health, max_health, mind, facing, .. } = self.body;
        let cry = mind.marks.into_iter().find_map(|mark| match mark {
            Some(Mark::Cry(turns)) => Some(turns),
            _ => None,
        });
        if let Some(count) = self.body.countdown.or(cry) {
            let color = if self.body.has_lifetime { TEXT } else { FLAME };
            draw_count(list, count, color, position + vec2(6.0, -6.0));
        }
        if !self.body.is_creature {
            return;
        }
        if health < max_health {
            // They stay within its own tile, or they would seem to belong to whoever is behind.
            art.draw_pips(list, vec2(position.x, top + 2.0), 0.5, health, max_health);
        }
        let badge = match mind.awareness {
            _ if self.body.is_stone => None,
            Awareness::Calm if self.body.has(Trait::Asleep) => Some(art.marks.asleep),
            Awareness::Alert { perceives: false, .. } | Awareness::Searching { .. } => {
                (!self.body.has(Trait::Boss)).then_some(art.marks.search)
            }
            Awareness::Alert { .. } if mind.is_dazed || mind.is_reeling => Some(art.marks.dazed),
            Awareness::Alert { .. } | Awareness::Calm => None,
        };
        if let Some(badge) = badge
            && !mind.has_marked()
        {
            list.draw(badge.at(position.x + 3.0, top - 7.0).pivot(0.0, 0.0));
        }
        if self.body.has(Trait::HoldsKey) {
            list.draw(art.marks.key.at(position.x - 4.0, top - 5.0));
        }
        if !mind.is_alert() || self.body.has(Trait::Shielded) {
            let along = direction_vector(facing).normalize();
            let notch = Sprite::new(art.marks.notch, (position + along * 9.0).round());
            list.draw(notch.rotated(along.to_angle()).tint(RIM));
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
