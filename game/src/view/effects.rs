//! Slashes, sparks and numbers: things that play out once and are gone.

use std::time::Duration;

use sprightly::prelude::*;

use super::{Art, FIGURE, center, heading, scatter};
use crate::rules::{Direction, Tile};

const SLASH: Duration = Duration::from_millis(200);
const SPARK: Duration = Duration::from_millis(240);
const NUMBER: Duration = Duration::from_millis(600);
const FLIGHT: Duration = Duration::from_millis(110);
const POP: Duration = Duration::from_millis(700);
const SPARK_COUNT: usize = 5;

enum Look {
    Moving(Animation, Box<Motion>),
    Number(u8, Color, Timer),
}

struct Effect {
    delay: Duration,
    place: Vec2,
    look: Look,
}

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    /// The art points east, and is turned to the blow's direction.
    pub fn slash(&mut self, clip: &Clip, from: Tile, direction: Direction, delay: Duration) {
        let along = heading(direction);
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

    /// Plays a clip once over a tile.
    pub fn burst(&mut self, clip: &Clip, tile: Tile, delay: Duration) {
        let clip = clip.clone().once();
        let length = clip.duration().unwrap_or_default();
        let motion = Motion::new().opacity(Track::new(1.0).to(0.3, length, Ease::In));
        self.add(clip, motion, center(tile), delay);
    }

    fn add(&mut self, clip: Clip, motion: Motion, place: Vec2, delay: Duration) {
        self.0.push(Effect {
            delay,
            place,
            look: Look::Moving(Animation::new(clip), motion.into()),
        });
    }

    pub fn wound(
        &mut self,
        art: &Art,
        tile: Tile,
        direction: Direction,
        damage: u8,
        color: Color,
        delay: Duration,
    ) {
        let place = center(tile);
        for spark in 0..SPARK_COUNT {
            let spread = (spark as f32 / (SPARK_COUNT - 1) as f32 - 0.5) * 2.0;
            let reach = 9.0 + (scatter(tile) >> (3 * spark) & 7) as f32;
            let flight = Vec2::from_angle(heading(direction).to_angle() + spread) * reach;
            let motion = Motion::new()
                .offset(Track::new(Vec2::ZERO).to(flight, SPARK, Ease::Out))
                .opacity(Track::new(1.0).to(0.0, SPARK, Ease::In));
            self.add(Clip::even([art.marks.spark], SPARK), motion, place, delay);
        }
        self.0.push(Effect { delay, place, look: Look::Number(damage, color, Timer::new(NUMBER)) });
    }

    /// Starts at once whatever is still waiting, as a new turn must.
    pub fn hurry(&mut self) {
        self.0.iter_mut().for_each(|effect| effect.delay = Duration::ZERO);
    }

    pub fn advance(&mut self, delta: Duration) {
        self.0.retain_mut(|effect| {
            let running = delta.saturating_sub(effect.delay);
            effect.delay = effect.delay.saturating_sub(delta);
            let has_finished = match &mut effect.look {
                Look::Moving(animation, motion) => {
                    animation.advance(running);
                    motion.advance(running)
                }
                Look::Number(.., timer) => timer.advance(running),
            };
            !has_finished
        });
    }

    pub fn draw(&self, list: &mut DrawList) {
        for Effect { place, look, .. } in self.0.iter().filter(|effect| effect.delay.is_zero()) {
            match look {
                Look::Moving(animation, motion) => {
                    list.draw(motion.apply(animation.at(place.x, place.y)))
                }
                Look::Number(damage, color, timer) => {
                    let rise = 8.0 + 8.0 * Ease::Out.apply(timer.progress());
                    let style = FIGURE.color(*color).opacity(3.0 - 3.0 * timer.progress());
                    list.draw(
                        Text::format(format_args!("\u{2212}{damage}"))
                            .like(style)
                            .at(place.x, place.y - rise),
                    );
                }
            }
        }
    }
}
