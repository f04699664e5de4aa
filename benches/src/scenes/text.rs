//! The scenes with text: labels, damage numbers and panels.

use sprightly::prelude::*;

use super::{ART_SIZE, Content};
use crate::shared::scene::{self, LABEL_SIZE, Scene, fraction, noise};

const LABEL: Text<'_> = Text::new("").size(LABEL_SIZE);
const NUMBER: Text<'_> = Text::new("").bold().outline(Color::BLACK, 1.0).pivot(0.5, 0.5);
/// Each number lasts this long, and then another takes its place.
const NUMBER_FRAMES: u32 = 60;
/// A popping number eases between these sizes. The others have its mean size.
const POP_SIZES: [f32; 2] = [18.0, 9.0];
const MEAN_SIZE: f32 = 12.0;

pub struct Labels {
    pub scene: Scene,
    pub count: u32,
}

impl Content for Labels {
    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        for item in 0..self.count {
            let [x, y] = scene::label_corner(item);
            let label = scene::label(self.scene, self.count, item, frame);
            list.draw(Text::format(format_args!("{label}")).like(LABEL).at(x, y));
        }
    }
}

pub struct Numbers {
    pub scene: Scene,
    pub count: u32,
}

impl Content for Numbers {
    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        // Frames are uneven, as real ones are. Even ones would repeat the same few sizes.
        let time_of = |frame: u32| f64::from(frame) + 0.2 * f64::from(fraction(frame, 20));
        let screen = ART_SIZE.as_vec2();
        if self.scene == Scene::TextZooming {
            let zoom = (0.7 * (time_of(frame) / 40.0).sin()).exp2() as f32;
            list.set_camera(Camera::centered_on(screen / 2.0).zoom(zoom));
        }
        let now = frame + NUMBER_FRAMES;
        for item in 0..self.count {
            let born = now - (now + item) % NUMBER_FRAMES;
            let age = (time_of(now) - time_of(born)) as f32 / NUMBER_FRAMES as f32;
            let seed = noise(item, born);
            let size = match self.scene {
                Scene::TextPopping => {
                    POP_SIZES[0] + (POP_SIZES[1] - POP_SIZES[0]) * Ease::Out.apply(age)
                }
                _ => MEAN_SIZE,
            };
            let start = screen * vec2(fraction(seed, 0), fraction(seed, 1));
            let at = start + vec2(16.0 * (fraction(seed, 2) - 0.5), -24.0) * age;
            let style = NUMBER.size(size).opacity(1.0 - age * age).at(at.x, at.y);
            list.draw(Text::format(format_args!("{}", 1 + seed % 999)).like(style));
        }
    }
}

pub struct Panels {
    count: u32,
    images: Vec<Image>,
    panel: NineSlice,
}

impl Panels {
    pub fn new(count: u32, images: Vec<Image>, assets: &mut Assets) -> Result<Self, Error> {
        let shade = |x: u32, y: u32| {
            Color::hex(if x.min(y) == 0 || x.max(y) == 11 { 0xc9b08c } else { 0x1a1b2e })
        };
        let panel = assets.image_from_pixels("panel", &Pixels::from_fn(12, 12, shade))?;
        Ok(Self { count, images, panel: assets.nine_slice(panel, Borders::all(4))? })
    }
}

impl Content for Panels {
    /// 200 panels fill the screen.
    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        let seconds = frame as f32 / 60.0;
        for item in 0..self.count {
            let (x, y) = ((item % 20 * 64) as f32, (item / 20 % 10 * 72) as f32);
            list.draw(self.panel.filling(Rect::new(x + 1.0, y + 1.0, 62.0, 70.0)));
            let title = LABEL.bold().at(x + 6.0, y + 3.0);
            list.draw(Text::format(format_args!("Slot {item}")).like(title));
            for icon in 0..2 {
                let image = self.images[noise(item, icon) as usize % self.images.len()];
                let sprite = image.at(x + 18.0 + 28.0 * icon as f32, y + 33.0);
                list.draw(sprite.rotated(seconds + item as f32));
            }
            let label = scene::label(Scene::Mixed, self.count, item, 0);
            list.draw(Text::format(format_args!("{label}")).like(LABEL).at(x + 6.0, y + 47.0));
            let bar =
                Rect::new(x + 6.0, y + 64.0, 52.0 * (seconds + item as f32 / 7.0).fract(), 3.0);
            list.draw(bar.filled(Color::hex(0x9ad48a)));
        }
    }
}
