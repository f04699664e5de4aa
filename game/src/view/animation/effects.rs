//! Slashes, numbers, ripples and broken bodies: things that play out once and are gone.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use crate::content::Kind;
use crate::rules::{Direction, Tile, Tiles};
use crate::view::art::PIECES_PER_SIDE;
use crate::view::overlays::outline::draw_circle;
use crate::view::palette::{BLAZE, FLAME, TEXT};
use crate::view::{Accessibility, Art, NUMBER_STYLE, TILE_PX, center, direction_vector, tile_hash};

const SLASH: Duration = Duration::from_millis(200);
const NUMBER: Duration = Duration::from_millis(600);
const FLIGHT: Duration = Duration::from_millis(110);
const POP: Duration = Duration::from_millis(700);
const GLARE: Duration = Duration::from_millis(160);
const RIPPLE: Duration = Duration::from_millis(450);
const BREAKING: Duration = Duration::from_millis(380);

enum Visual {
    Moving(Animation, Box<Motion>),
    Timed(Shape, Timer),
}

/// What is drawn from its progress alone.
#[derive(Clone, Copy)]
enum Shape {
    Number { damage: u8, is_thief_hurt: bool },
    Glare,
    Ripple { reach_px: f32 },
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
    /// The art points east, and is turned to the blow's direction.
    pub fn slash(&mut self, clip: &Clip, from: Tile, direction: Direction, delay: Duration) {
        let along = direction_vector(direction);
        let motion = Motion::new()
            .rotation(Track::new(along.to_angle()))
            .offset(Track::new(along * 9.0).to(along * 13.0, SLASH, Ease::Out))
            .opacity(Track::new(1.0).to(0.0, SLASH, Ease::In));
        self.add(clip.clone().once(), motion, center(from), delay);
    }

    /// Returns the moment that it arrives.
    pub fn missile(&mut self, image: Image, from: Tile, to: Tile, delay: Duration) -> Duration {
        let flight = center(to) - center(from);
        let motion = Motion::new()
            .rotation(Track::new(flight.to_angle()))
            .offset(Track::new(Vec2::ZERO).to(flight, FLIGHT, Ease::Linear));
        self.add(Clip::even([image], FLIGHT), motion, center(from), delay);
        delay + FLIGHT
    }

    /// A badge that springs up over a tile, and fades.
    pub fn pop(&mut self, image: Image, tile: Tile, delay: Duration) {
        let motion = Motion::new()
            .scale(Track::new(Vec2::ZERO).to(Vec2::ONE, POP / 5, Ease::Overshoot))
            .opacity(Track::new(1.0).hold(POP / 2).to(0.0, POP / 2, Ease::In));
        self.add(Clip::even([image], POP), motion, center(tile) - vec2(-0.5, 13.5), delay);
    }

    /// Plays a clip once over a tile, a little out of line and out of step with its neighbours'.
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
        self.0.push(Effect {
            delay,
            position,
            visual: Visual::Moving(Animation::new(clip), motion.into()),
        });
    }

    pub fn number(&mut self, tile: Tile, damage: u8, is_thief_hurt: bool, delay: Duration) {
        self.add_timed(Shape::Number { damage, is_thief_hurt }, NUMBER, center(tile), delay);
    }

    /// A flash that reaches little beyond its tile.
    pub fn glare(&mut self, tile: Tile, delay: Duration) {
        self.add_timed(Shape::Glare, GLARE, center(tile), delay);
    }

    /// The ring of a noise that carries for `reach` tiles.
    pub fn ripple(&mut self, tile: Tile, reach: u8, delay: Duration) {
        let reach_px = f32::from(reach) * TILE_PX;
        self.add_timed(Shape::Ripple { reach_px }, RIPPLE, center(tile), delay);
    }

    /// A body breaks up, and its pieces fly along `push`.
    pub fn pieces(
        &mut self,
        kind: Kind,
        position: Vec2,
        push: Vec2,
        faces_left: bool,
        delay: Duration,
    ) {
        self.add_timed(Shape::Pieces { kind, push, faces_left }, BREAKING, position, delay);
    }

    fn add_timed(&mut self, shape: Shape, length: Duration, position: Vec2, delay: Duration) {
        self.0.push(Effect { delay, position, visual: Visual::Timed(shape, Timer::new(length)) });
    }

    /// Starts at once whatever is still waiting, as a new turn must.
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

    pub fn draw(&self, list: &mut DrawList, art: &Art, accessibility: Accessibility) {
        for Effect { position, visual, .. } in self.0.iter().filter(|effect| effect.delay.is_zero())
        {
            match visual {
                Visual::Moving(animation, motion) => {
                    let sprite = motion.apply(animation.at(position.x, position.y));
                    art.materials.with_signal_colors(list, accessibility, |list| list.draw(sprite));
                }
                Visual::Timed(shape, timer) => {
                    shape.draw(list, art, *position, timer.progress(), accessibility)
                }
            }
        }
    }
}

impl Shape {
    fn draw(
        self,
        list: &mut DrawList,
        art: &Art,
        position: Vec2,
        progress: f32,
        accessibility: Accessibility,
    ) {
        let (spread, late_fade) = (Ease::Out.apply(progress), 3.0 - 3.0 * progress);
        match self {
            Self::Number { damage, is_thief_hurt } => {
                let color =
                    if is_thief_hurt { accessibility.signal_colors().attack } else { BLAZE };
                let style = NUMBER_STYLE.size(9.0).color(color).opacity(late_fade);
                list.draw(
                    Text::format(format_args!("\u{2212}{damage}"))
                        .like(style)
                        .at(position.x, position.y - 9.0 - 8.0 * spread),
                );
            }
            Self::Glare => {
                list.draw(art.materials.halo(position, FLAME).opacity(0.4 * (1.0 - spread)))
            }
            Self::Ripple { reach_px } => {
                draw_circle(
                    list,
                    position,
                    reach_px * spread,
                    2.0,
                    Tiles::BOARD,
                    TEXT.faded(0.5 * (1.0 - progress)),
                );
            }
            Self::Pieces { kind, push, faces_left } => {
                let mirror = vec2(if faces_left { -1.0 } else { 1.0 }, 1.0);
                for (index, &piece) in art.poses(kind).pieces.iter().enumerate() {
                    let cell = Tile {
                        x: (index % PIECES_PER_SIDE) as i32,
                        y: (index / PIECES_PER_SIDE) as i32,
                    };
                    let whole = piece.size() * PIECES_PER_SIDE as f32;
                    let home = ((vec2(cell.x as f32, cell.y as f32) + 0.5) * piece.size()
                        - whole / 2.0)
                        * mirror;
                    let speed = 0.5 + (tile_hash(cell) % 100) as f32 / 100.0;
                    let arc = 24.0 * progress * (1.0 - progress) - 4.0 * progress;
                    // A boss rises from its tile.
                    let lift = (whole.y - TILE_PX) / 2.0 + arc * speed;
                    let offset = home + (home * 1.2 + push * 7.0) * speed * spread - Vec2::Y * lift;
                    let sprite = Sprite::new(piece, (position + offset).round()).flip_x(faces_left);
                    list.draw(sprite.flash((1.0 - progress * 6.0).max(0.0)).opacity(late_fade));
                }
            }
        }
    }
}
