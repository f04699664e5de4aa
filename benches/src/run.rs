//! `run`: times one scene off screen.

use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::ProgressIterator;
use sprightly::{Canvas, DrawList, Scaling, Viewport};

use crate::bare_wgpu::BareWgpu;
use crate::scenes::{EngineScene, sizes};
use crate::shared::job::Job;
use crate::shared::report::{Row, Sample};
use crate::shared::scene::Scene;
use crate::{Failure, table, window};

/// How many frames are timed however long they take.
const MIN_FRAMES: u32 = 3;

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    job: Job,

    /// What draws it
    #[arg(long, default_value = "sprightly")]
    renderer: Renderer,

    /// Stop timing after this long, once there are three frames
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,

    /// Print a JSON object instead of a table
    #[arg(long)]
    json: bool,

    /// Show the scene live, with its figures, until the window is closed
    #[arg(long, conflicts_with_all = ["renderer", "json", "frames", "seconds", "screenshot"])]
    window: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Renderer {
    /// The engine
    Sprightly,
    /// Bare wgpu, which writes instances to mapped memory and draws once, for the sprites scene
    Floor,
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let job = &flags.job;
    let row = match flags.renderer {
        _ if flags.window => return Ok(window::show(job)?),
        Renderer::Sprightly => time_engine(flags)?,
        Renderer::Floor => time_bare_wgpu(flags)?,
    };
    table::print(&[row], flags.json)
}

fn time_engine(flags @ Flags { job, .. }: &Flags) -> Result<Row, Failure> {
    let mut canvas = Canvas::new()?;
    canvas.start_gpu_timing();
    let mut scene = EngineScene::new(job.scene, job.count(), canvas.assets())?;
    let [window, logical] = sizes(job.scene);
    let (mut list, viewport) =
        (DrawList::new(), Viewport::letterboxed(window, logical, Scaling::Whole));
    list.set_viewport(viewport);
    let samples = sample(flags, |number| {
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
            held_bytes: Some(stats.held_bytes + stats.swarm_bytes),
        })
    })?;
    let row = job.row("sprightly", &canvas.adapter_name(), &samples);
    if let Some(path) = &job.screenshot {
        canvas.pixels()?.save(path)?;
    }
    Ok(row)
}

fn time_bare_wgpu(flags @ Flags { job, .. }: &Flags) -> Result<Row, Failure> {
    if job.scene != Scene::Sprites {
        return Err(format!("the floor draws only the sprites scene, not {}", job.scene).into());
    }
    let mut renderer = BareWgpu::new(job.count())?;
    let samples = sample(flags, |number| renderer.frame(number))?;
    let row = job.row("floor", &renderer.adapter_name, &samples);
    if let Some(path) = &job.screenshot {
        renderer.pixels()?.save(path)?;
    }
    Ok(row)
}

/// Runs the frames of the job. The progress bar is drawn between frames, so it is not timed.
fn sample(
    Flags { job, seconds, .. }: &Flags,
    mut frame: impl FnMut(u32) -> Result<Sample, Failure>,
) -> Result<Vec<Sample>, Failure> {
    let limit = seconds.map_or(Duration::MAX, Duration::from_secs);
    let (mut samples, mut timed) = (Vec::new(), Duration::ZERO);
    for number in job.frame_numbers().progress() {
        let sample = frame(number)?;
        samples.push(sample);
        if number >= job.warm_up_frames() {
            timed += sample.frame;
        }
        if timed >= limit && number + 1 >= job.warm_up_frames() + MIN_FRAMES {
            break;
        }
    }
    Ok(samples)
}
