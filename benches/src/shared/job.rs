//! The flags that every renderer's benchmark takes, and how its samples become a row.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};

use super::report::{Row, Sample, peak_memory_bytes, percentile};
use super::scene::Scene;

#[derive(Clone, Debug, Parser)]
pub struct Job {
    /// What to draw
    #[arg(long, default_value = "sprites")]
    pub scene: Scene,

    /// How many sprites, shapes, labels, panels or lights, or a map's side in tiles [default: the scene's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=8_000_000))]
    pub count: Option<u32>,

    /// How many frames to time, after a few to warm up
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,

    /// Write the last frame to a PNG file
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
}

impl Job {
    pub fn count(&self) -> u32 {
        self.count.unwrap_or(self.scene.default_count())
    }

    /// Untimed frames at the start, which let pipelines compile and buffers grow to their full size.
    /// A very large scene has fewer, since a software driver takes seconds over each.
    pub fn warm_up_frames(&self) -> u32 {
        if self.count() > 200_000 { 3 } else { 10 }
    }

    /// The numbers of all the frames to draw, including the warm-up frames.
    pub fn frame_numbers(&self) -> Range<u32> {
        0..self.warm_up_frames() + self.frames
    }

    /// Summarises a run. `samples` must start with the warm-up frames.
    pub fn row(&self, renderer: &str, adapter: &str, samples: &[Sample]) -> Row {
        let timed = &samples[self.warm_up_frames() as usize..];
        let ms = |time: fn(&Sample) -> Option<Duration>, percent| {
            percentile(timed.iter().filter_map(time), percent)
                .map(|time| time.as_nanos() as f64 / 1e6)
        };
        let [cpu_ms, cpu_p99_ms] =
            [50, 99].map(|percent| ms(|sample| Some(sample.cpu), percent).unwrap_or_default());
        let [frame_ms, frame_p99_ms] =
            [50, 99].map(|percent| ms(|sample| Some(sample.frame), percent).unwrap_or_default());
        Row {
            renderer: renderer.to_owned(),
            scene: self.scene.to_string(),
            count: self.count(),
            adapter: adapter.to_owned(),
            cpu_ms,
            cpu_p99_ms,
            frame_ms,
            frame_p99_ms,
            cpu_range_ms: None,
            frame_range_ms: None,
            gpu_ms: ms(|sample| sample.gpu, 50),
            draw_calls: percentile(timed.iter().filter_map(|sample| sample.draw_calls), 50),
            upload_bytes: percentile(timed.iter().filter_map(|sample| sample.upload_bytes), 50),
            held_bytes: timed.iter().filter_map(|sample| sample.held_bytes).max(),
            peak_memory_bytes: peak_memory_bytes(),
        }
    }
}
