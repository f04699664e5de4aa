//! Slashes, sparks and numbers: things that play out once and are gone.

use std::time::Duration;

use sprightly::prelude::*;

use super::palette::INK;
use super::{Art, center, heading, scatter};
use crate::rules::{Direction, Tile};

const SLASH: Duration = Duration::from_millis(200);
const SPARK: Duration = Duration::from_millis(240);
const NUMBER: Duration = Duration::from_millis(600);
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
        self.0.push(Effect {
            delay,
            place: center(from),
            look: Look::Moving(Animation::new(clip.clone()), motion.into()),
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
            self.0.push(Effect {
                delay,
                place,
                look: Look::Moving(Animation::new(Clip::even([art.spark], SPARK)), motion.into()),
            });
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
                    let style = Text::new("")
                        .size(8.0)
                        .bold()
                        .color(*color)
                        .shadow(INK, Vec2::splat(0.5))
                        .opacity(3.0 - 3.0 * timer.progress());
                    list.draw(
                        Text::format(format_args!("\u{2212}{damage}"))
                            .like(style)
                            .at(place.x, place.y - rise)
                            .pivot(0.5, 0.5),
                    );
                }
            }
        }
    }
}
