//! Effects that play once and then vanish, such as slashes, damage numbers and ripples.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use crate::rules::{Direction, Kind, Tile, Tiles};
use crate::view::art::PIECES_PER_SIDE;
use crate::view::overlays::outline::draw_circle;
use crate::view::palette::{BLAZE, FLAME, TEXT};
use crate::view::{DrawContext, TILE_PX, center, direction_vector, draw_damage, tile_hash};

const SLASH: Duration = Duration::from_millis(200);

const FLIGHT: Duration = Duration::from_millis(110);
const POP: Duration = Duration::from_millis(700);

enum Visual {
    Moving(Animation, Box<Motion>),
    Timed(Shape, Timer),
}

/// An effect that code draws from its progress, from 0 to 1. A `Ripple` is the ring of a noise
/// that carries `reach` tiles, and `Pieces` is a dead body that breaks up in the direction `push`.
#[derive(Clone, Copy)]
pub enum Shape {
    Number { damage: u8, is_thief_hurt: bool },
    Glare,
    Ripple { reach: u8 },
    Pieces { kind: Kind, push: Vec2, faces_left: bool },
}

struct Effect {
    delay: Duration,
    position: Vec2,
    visual: Visual,
}

#[derive(Default)]
pub struct Effects(Vec<Effect>);

impl Effects {
    /// The clip's art points east, so it is rotated to `direction`.
    pub fn slash(&mut self, clip: &Clip, from: Tile, direction: Direction, delay: Duration) {
        let along = direction_vector(direction);
        let motion = Motion::new()
            .rotation(Track::new(along.to_angle()))
            .offset(Track::new(along * 9.0).to(along * 13.0, SLASH, Ease::Out))
            .opacity(Track::new(1.0).to(0.0, SLASH, Ease::In));
        self.add(clip.clone().once(), motion, center(from), delay);
    }

    /// Returns the time at which the missile arrives.
    pub fn missile(&mut self, image: Image, from: Tile, to: Tile, delay: Duration) -> Duration {
        let flight = center(to) - center(from);
        let motion = Motion::new()
            .rotation(Track::new(flight.to_angle()))
            .offset(Track::new(Vec2::ZERO).to(flight, FLIGHT, Ease::Linear));
        self.add(Clip::even([image], FLIGHT), motion, center(from), delay);
        delay + FLIGHT
    }

    /// Shows a badge that springs up over a tile and then fades.
    pub fn pop(&mut self, image: Image, tile: Tile, delay: Duration) {
        let motion = Motion::new()
            .scale(Track::new(Vec2::ZERO).to(Vec2::ONE, POP / 5, Ease::Overshoot))
            .opacity(Track::new(1.0).hold(POP / 2).to(0.0, POP / 2, Ease::In));
        self.add(Clip::even([image], POP), motion, center(tile) - vec2(-0.5, 13.5), delay);
    }

    /// Plays a clip once over a tile. Its position and start vary, so that neighbours differ.
    pub fn burst(&mut self, clip: &Clip, tile: Tile, delay: Duration) {
        let clip = clip.clone().once();
        let length = clip.duration().unwrap_or_default();
        let bits = tile_hash(tile);
        let motion = Motion::new()
            .rotation(Track::new((bits % 4) as f32 * FRAC_PI_2))
            .scale(Track::new(Vec2::ONE).to(Vec2::splat(1.5), length, Ease::Out))
            .opacity(Track::new(1.0).to(0.0, length, Ease::In));
        let nudge = vec2((bits / 4 % 5) as f32, (bits / 20 % 5) as f32) - 2.0;
        let lag = Duration::from_millis((bits / 100 % 60) as u64);
        self.add(clip, motion, center(tile) + nudge, delay + lag);
    }

    fn add(&mut self, clip: Clip, motion: Motion, position: Vec2, delay: Duration) {
        let visual = Visual::Moving(Animation::new(clip), motion.into());
        self.0.push(Effect { delay, position, visual });
    }

    pub fn shape(&mut self, shape: Shape, tile: Tile, delay: Duration) {
        let length = Duration::from_millis(match shape {
            Shape::Number { .. } => 600,
            Shape::Glare => 160,
            Shape::Ripple { .. } => 450,
            Shape::Pieces { .. } => 380,
        });
        let visual = Visual::Timed(shape, Timer::new(length));
        self.0.push(Effect { delay, position: center(tile), visual });
    }

    /// Starts every effect that is still waiting.
    pub fn skip_delays(&mut self) {
        self.0.iter_mut().for_each(|effect| effect.delay = Duration::ZERO);
    }

    pub fn advance(&mut self, delta: Duration) {
        self.0.retain_mut(|effect| {
            let running = delta.saturating_sub(effect.delay);
            effect.delay = effect.delay.saturating_sub(delta);
            let has_finished = match &mut effect.visual {
                Visual::Moving(animation, motion) => {
                    animation.advance(running);
                    motion.advance(running)
                }
                Visual::Timed(_, timer) => timer.advance(running),
            };
            !has_finished
        });
    }

    pub fn draw(&self, list: &mut DrawList, context: DrawContext<'_>) {
        for Effect { position, visual, .. } in self.0.iter().filter(|it| it.delay.is_zero()) {
            match visual {
                Visual::Moving(animation, motion) => {
                    let sprite = motion.apply(animation.at(position.x, position.y));
                    context.with_signal_colors(list, |list| list.draw(sprite));
                }
                Visual::Timed(it, timer) => it.draw(list, *position, timer.progress(), context),
            }
        }
    }
}

impl Shape {
    fn draw(self, list: &mut DrawList, position: Vec2, progress: f32, context: DrawContext<'_>) {
        let (spread, late_fade) = (Ease::Out.apply(progress), 3.0 - 3.0 * progress);
        match self {
            Self::Number { damage, is_thief_hurt } => {
                let color = if is_thief_hurt { context.colors().attack } else { BLAZE };
                let position = vec2(position.x, position.y - 9.0 - 8.0 * spread);
                draw_damage(list, damage, color, late_fade, position);
            }
            Self::Glare => {
                list.draw(context.art.materials.halo(position, FLAME).opacity(0.4 * (1.0 - spread)))
            }
            Self::Ripple { reach } => {
                let radius = f32::from(reach) * TILE_PX * spread;
                let color = TEXT.faded(0.5 * (1.0 - progress));
                draw_circle(list, position, radius, 2.0, Tiles::BOARD, color);
            }
            Self::Pieces { kind, push, faces_left } => {
                let mirror = vec2(if faces_left { -1.0 } else { 1.0 }, 1.0);
                for (index, &piece) in context.art.poses(kind).pieces.iter().enumerate() {
                    let (x, y) = (index % PIECES_PER_SIDE, index / PIECES_PER_SIDE);
                    let whole = piece.size() * PIECES_PER_SIDE as f32;
                    let from_corner = (vec2(x as f32, y as f32) + 0.5) * piece.size();
                    let home = (from_corner - whole / 2.0) * mirror;
                    let hash = tile_hash(Tile { x: x as i32, y: y as i32 });
                    let speed = 0.5 + (hash % 100) as f32 / 100.0;
                    let arc = 24.0 * progress * (1.0 - progress) - 4.0 * progress;
                    // A boss is taller than its tile, so its middle is above the tile's.
                    let lift = (whole.y - TILE_PX) / 2.0 + arc * speed;
                    let offset = home + (home * 1.2 + push * 7.0) * speed * spread - Vec2::Y * lift;
                    let sprite = Sprite::new(piece, (position + offset).round()).flip_x(faces_left);
                    list.draw(sprite.flash((1.0 - progress * 6.0).max(0.0)).opacity(late_fade));
                }
            }
        }
    }
}
