//! `soak`: creates and frees images, text and targets for many frames, to detect memory leaks.

use std::collections::VecDeque;
use std::io::{self, Write};

use clap::{Args, value_parser};
use indicatif::ProgressIterator;
use sprightly::Canvas;
use sprightly::prelude::*;

use crate::Failure;
use crate::shared::report::peak_memory_bytes;
use crate::shared::scene::noise;

const READINGS: u32 = 10;
const MAX_IMAGES: usize = 200;
/// The fraction by which peak memory may grow during the second half of the run.
const MAX_GROWTH: f64 = 0.05;

#[derive(Debug, Args)]
pub struct Flags {
    /// How many frames to draw
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(10..))]
    frames: u32,
}

pub fn run(&Flags { frames }: &Flags) -> Result<(), Failure> {
    let (mut canvas, mut list, mut images) = (Canvas::new()?, DrawList::new(), VecDeque::new());
    let (trail, mut peaks) = (canvas.assets().target(32, 32)?, Vec::new());
    for frame in (0..frames).progress() {
        let between = |property, min: u32, max: u32| min + noise(frame, property) % (max - min);
        let assets = canvas.assets();
        let (width, height) = (between(0, 1, 96), between(1, 1, 96));
        let text = Text::new("Soak 0123").size(8.0 + between(2, 0, 32_000) as f32 / 1000.0);
        images.push_back(if frame % 16 == 0 {
            let target = assets.sharp_target(width, height)?;
            assets.paint(target, |list| list.draw(text));
            target.image()
        } else {
            let color = Color::hex(noise(frame, 3));
            assets.image_from_pixels("soak", &Pixels::from_fn(width, height, |_, _| color))?
        });
        assets.paint(trail, |list| {
            list.draw(trail.at(16.0, 16.0).opacity(0.9));
            if let Some(image) = images.back() {
                list.draw(image.at(0.0, 0.0));
            }
        });
        if images.len() > MAX_IMAGES {
            // Free a random image, not the oldest, so that the atlas becomes fragmented.
            if let Some(image) = images.remove(between(4, 0, MAX_IMAGES as u32) as usize) {
                assets.free_image(image);
            }
        }

        list.clear();
        list.set_lighting(Lighting::new(Color::BLACK).lights(&[Light::new(Vec2::ZERO, 60.0)]));
        for image in images.iter().rev().take(3) {
            list.draw(image.at(16.0, 16.0));
        }
        list.draw(if frame % 2 == 0 { text } else { text.outline(Color::BLACK, 1.0) });
        list.draw(Text::format(format_args!("{frame}")));
        let [width, height] = [5, 6].map(|property| 32 + noise(frame / 10, property) % 96);
        canvas.render(&list, &Viewport::unscaled(width, height))?;
        canvas.wait()?;
        if (frame + 1) % (frames / READINGS) == 0 {
            let peak = peak_memory_bytes().ok_or("this system does not report memory")?;
            peaks.push((frame + 1, peak as f64 / f64::from(1 << 20)));
        }
    }

    let mut out = io::stdout().lock();
    writeln!(out, "  frames  peak MiB")?;
    for (frame, peak) in &peaks {
        writeln!(out, "{frame:>8}  {peak:>8.1}")?;
    }
    let growth = peaks[peaks.len() - 1].1 / peaks[peaks.len() / 2 - 1].1 - 1.0;
    writeln!(out, "The peak grew by {:.1}% over the second half.", growth * 100.0)?;
    if growth > MAX_GROWTH { Err("memory has not levelled off".into()) } else { Ok(()) }
}
