use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Canvas, Stats};

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const MAGENTA: Color = Color::rgb(255, 0, 255);
pub const BLACK: Color = Color::BLACK;
pub const WHITE: Color = Color::WHITE;
pub const UNSNAPPED: Camera = Camera::SCREEN.snapping(false);

pub const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn solid(width: u32, height: u32, color: Color) -> Pixels {
    Pixels::from_fn(width, height, |_, _| color)
}

pub fn checker(side: u32) -> Pixels {
    Pixels::from_fn(side, side, |x, y| if (x + y) % 2 == 0 { RED } else { GREEN })
}

/// Opaque, and no two pixels alike.
pub fn unique(width: u32, height: u32) -> Pixels {
    Pixels::from_fn(width, height, |x, y| Color::rgb(10 + 7 * x as u8, 10 + 7 * y as u8, 90))
}

/// A canvas with a list and a viewport, for drawing one picture after another.
pub struct Easel {
    pub canvas: Canvas,
    pub list: DrawList,
    pub viewport: Viewport,
    pub stats: Stats,
}

impl Easel {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            canvas: Canvas::new().unwrap(),
            list: DrawList::new(),
            viewport: Viewport::unscaled(width, height),
            stats: Stats::default(),
        }
    }

    pub fn assets(&mut self) -> &mut Assets {
        self.canvas.assets()
    }

    pub fn add(&mut self, pixels: &Pixels) -> Image {
        self.assets().image_from_pixels("test", pixels).unwrap()
    }

    pub fn paint(&mut self, draw: impl FnOnce(&mut DrawList)) -> Pixels {
        self.list.clear();
        draw(&mut self.list);
        self.stats = self.canvas.render(&self.list, &self.viewport).unwrap();
        self.canvas.pixels().unwrap()
    }

    pub fn show(&mut self, drawable: impl Drawable) -> Pixels {
        self.paint(|list| list.draw(drawable))
    }
}

pub fn count(pixels: &Pixels, color: Color) -> usize {
    pixels.colors().filter(|other| *other == color).count()
}

pub fn row(pixels: &Pixels, y: u32) -> Vec<Color> {
    (0..pixels.size().x).map(|x| pixels.get(x, y)).collect()
}

/// The x, y, width and height that hold every pixel passing `test`.
pub fn extent_of(pixels: &Pixels, test: impl Fn(Color) -> bool) -> Option<[u32; 4]> {
    let width = pixels.size().x;
    let places = pixels
        .colors()
        .zip(0..)
        .filter(|(color, _)| test(*color))
        .map(|(_, index)| (index % width, index / width));
    let (xs, ys): (Vec<u32>, Vec<u32>) = places.unzip();
    let (left, top) = (*xs.iter().min()?, *ys.iter().min()?);
    Some([left, top, xs.iter().max()? + 1 - left, ys.iter().max()? + 1 - top])
}

pub fn extent(pixels: &Pixels) -> Option<[u32; 4]> {
    extent_of(pixels, |color| color != BLACK)
}

pub fn largest_difference(a: &Pixels, b: &Pixels) -> u8 {
    assert_eq!(a.size(), b.size());
    a.as_bytes().iter().zip(b.as_bytes()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[track_caller]
pub fn assert_near(got: Color, want: Color) {
    let is_near = got.to_array().iter().zip(want.to_array()).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_near, "{got:?} is not within one level of {want:?}");
}

/// A seeded stream of numbers.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % limit
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub fn color(&mut self) -> Color {
        Color::hex(self.below(1 << 24) | 0x20_2020)
    }
}
