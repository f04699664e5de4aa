//! `run`: times one scene off screen.

use std::time::Instant;

use clap::{Args, ValueEnum};
use indicatif::ProgressIterator;
use sprightly::{Canvas, DrawList, Pixels, Viewport};

use crate::bare_wgpu::Floor;
use crate::engine_scene::Stage;
use crate::shared::job::Job;
use crate::shared::report::{Row, Sample};
use crate::shared::scene::{HEIGHT, Scene, WIDTH};
use crate::{Failure, table, window};

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    job: Job,

    /// What draws it
    #[arg(long, default_value = "sprightly")]
    renderer: Renderer,

    /// Print a JSON object instead of a table
    #[arg(long)]
    json: bool,

    /// Show the scene live, with its figures, until the window is closed
    #[arg(long, conflicts_with_all = ["renderer", "json", "frames", "screenshot"])]
    window: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Renderer {
    /// The engine
    Sprightly,
    /// Bare wgpu, which fills instances, uploads them and draws once, for the sprites scene
    Floor,
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let job = &flags.job;
    let row = match flags.renderer {
        _ if flags.window => return Ok(window::show(job)?),
        Renderer::Sprightly => time_engine(job)?,
        Renderer::Floor => time_floor(job)?,
    };
    table::print(&[row], flags.json)
}

fn time_engine(job: &Job) -> Result<Row, Failure> {
    let mut canvas = Canvas::new()?;
    canvas.start_gpu_timing();
    let mut stage = Stage::new(job.scene, job.count(), canvas.assets())?;
    let (mut list, viewport) = (DrawList::new(), Viewport::unscaled(WIDTH, HEIGHT));
    let samples = sample(job, |number| {
        stage.simulate(number);
        let started = Instant::now();
        list.clear();
        stage.draw(&mut list);
        let drawing = started.elapsed();
        let stats = canvas.render(&list, &viewport)?;
        canvas.wait()?;
        let frame = started.elapsed();
        Ok(Sample {
            cpu: drawing + stats.encode_time,
            frame,
            gpu: canvas.gpu_time()?,
            draw_calls: Some(stats.draw_calls),
            upload_bytes: Some(stats.upload_bytes),
            held_bytes: Some(stats.held_bytes),
        })
    })?;
    let row = job.row("sprightly", &canvas.adapter_name(), &samples);
    save_screenshot(job, || Ok(canvas.pixels()?)).map(|()| row)
}

fn time_floor(job: &Job) -> Result<Row, Failure> {
    if job.scene != Scene::Sprites {
        return Err(format!("the floor draws only the sprites scene, not {}", job.scene).into());
    }
    let mut floor = Floor::new(job.count())?;
    let samples = sample(job, |number| floor.frame(number))?;
    let row = job.row("floor", &floor.adapter_name, &samples);
    save_screenshot(job, || floor.pixels()).map(|()| row)
}

/// The progress bar shows only on a terminal, and is drawn between frames.
fn sample(
    job: &Job,
    frame: impl FnMut(u32) -> Result<Sample, Failure>,
) -> Result<Vec<Sample>, Failure> {
    job.frame_numbers().progress().map(frame).collect()
}

fn save_screenshot(
    job: &Job,
    pixels: impl FnOnce() -> Result<Pixels, Failure>,
) -> Result<(), Failure> {
    job.screenshot.as_ref().map_or(Ok(()), |path| Ok(pixels()?.save(path)?))
}
