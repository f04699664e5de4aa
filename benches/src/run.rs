//! `run`: times one scene off screen.

use std::time::Instant;

use clap::{Args, ValueEnum};
use indicatif::ProgressIterator;
use sprightly::{Canvas, DrawList, Viewport};

use crate::bare_wgpu::BareWgpu;
use crate::engine_scene::EngineScene;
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
        Renderer::Floor => time_bare_wgpu(job)?,
    };
    table::print(&[row], flags.json)
}

fn time_engine(job: &Job) -> Result<Row, Failure> {
    let mut canvas = Canvas::new()?;
    canvas.start_gpu_timing();
    let mut scene = EngineScene::new(job.scene, job.count(), canvas.assets())?;
    let (mut list, viewport) = (DrawList::new(), Viewport::unscaled(WIDTH, HEIGHT));
    let samples = sample(job, |number| {
        scene.simulate(number);
        let started = Instant::now();
        list.clear();
        scene.draw(&mut list);
        let draw_time = started.elapsed();
        let stats = canvas.render(&list, &viewport)?;
        canvas.wait()?;
        let frame = started.elapsed();
        Ok(Sample {
            cpu: draw_time + stats.encode_time,
            frame,
            gpu: canvas.gpu_time()?,
            draw_calls: Some(stats.draw_calls),
            upload_bytes: Some(stats.upload_bytes),
            held_bytes: Some(stats.held_bytes),
        })
    })?;
    let row = job.row("sprightly", &canvas.adapter_name(), &samples);
    if let Some(path) = &job.screenshot {
        canvas.pixels()?.save(path)?;
    }
    Ok(row)
}

fn time_bare_wgpu(job: &Job) -> Result<Row, Failure> {
    if job.scene != Scene::Sprites {
        return Err(format!("the floor draws only the sprites scene, not {}", job.scene).into());
    }
    let mut renderer = BareWgpu::new(job.count())?;
    let samples = sample(job, |number| renderer.frame(number))?;
    let row = job.row("floor", &renderer.adapter_name, &samples);
    if let Some(path) = &job.screenshot {
        renderer.pixels()?.save(path)?;
    }
    Ok(row)
}

/// Runs every frame of the job. The progress bar is drawn between frames, so it is not timed.
fn sample(
    job: &Job,
    frame: impl FnMut(u32) -> Result<Sample, Failure>,
) -> Result<Vec<Sample>, Failure> {
    job.frame_numbers().progress().map(frame).collect()
}
