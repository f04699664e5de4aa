//! `compare`: runs every renderer on the same scenes, interleaved, and checks their pictures.

mod chart;
mod likeness;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use sprightly::Pixels;

use crate::shared::report::{Row, percentile};
use crate::shared::scene::Scene;
use crate::{Failure, table};

#[derive(Debug, Args)]
pub struct Flags {
    /// One scene instead of all
    #[arg(long)]
    scene: Option<Scene>,

    /// How many sprites, labels or panels, instead of the scene's usual number
    #[arg(long, value_name = "N", requires = "scene")]
    count: Option<u32>,

    /// How many times to run each renderer
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// How many frames to time in each run
    #[arg(long, value_name = "N", default_value_t = 20)]
    frames: u32,

    /// The folder that holds the built peers
    #[arg(long, value_name = "DIR", default_value = "benches/peers/target/release")]
    peers: PathBuf,

    /// Where to put the screenshots and the chart
    #[arg(long, value_name = "DIR", default_value = "target/compare")]
    out: PathBuf,

    /// Print a JSON object a line instead of a table
    #[arg(long)]
    json: bool,
}

/// The chart of a run of every scene goes here too.
const DOCS_CHART: &str = "docs/images/render.svg";

fn renderers(scene: Scene) -> &'static [&'static str] {
    match scene {
        Scene::Sprites => &["sprightly", "floor", "macroquad", "sdl3", "bevy"],
        Scene::ManyImages => &["sprightly", "macroquad", "sdl3", "bevy"],
        Scene::TextStatic | Scene::TextChanging => &["sprightly", "bevy"],
        Scene::Tilemap | Scene::Mixed => &["sprightly"],
    }
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    fs::create_dir_all(&flags.out)
        .map_err(|cause| format!("cannot make {}: {cause}", flags.out.display()))?;
    let scenes = Scene::value_variants()
        .iter()
        .filter(|scene| flags.scene.is_none_or(|only| only == **scene));
    let entrants: Vec<(Scene, &str)> =
        scenes.flat_map(|&scene| renderers(scene).iter().map(move |&name| (scene, name))).collect();
    let progress = ProgressBar::new(entrants.len() as u64 * u64::from(flags.rounds))
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?);
    let mut rounds = vec![Vec::new(); entrants.len()];
    for round in 0..flags.rounds {
        for (&(scene, renderer), rows) in entrants.iter().zip(&mut rounds) {
            progress.set_message(format!("{scene} on {renderer}"));
            rows.push(run_one(flags, scene, renderer)?);
            if round == 0 {
                check_picture(flags, scene, renderer, &progress)?;
            }
            progress.inc(1);
        }
    }
    progress.finish_and_clear();

    let rows: Vec<Row> = rounds.iter().map(|rows| median_row(rows)).collect();
    table::print(&rows, flags.json)?;
    let is_for_docs =
        flags.scene.is_none() && Path::new(DOCS_CHART).parent().is_some_and(Path::is_dir);
    for path in
        [flags.out.join("render.svg")].into_iter().chain(is_for_docs.then(|| DOCS_CHART.into()))
    {
        fs::write(&path, chart::svg(&rows))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}

fn screenshot_path(flags: &Flags, scene: Scene, renderer: &str) -> PathBuf {
    flags.out.join(format!("{scene}-{renderer}.png"))
}

/// Each run is a process of its own, so that peak memory and warm caches are its own too.
fn run_one(flags: &Flags, scene: Scene, renderer: &str) -> Result<Row, Failure> {
    let is_ours = matches!(renderer, "sprightly" | "floor");
    let program =
        if is_ours { env::current_exe()? } else { flags.peers.join(format!("peer-{renderer}")) };
    let mut command = Command::new(&program);
    if is_ours {
        command.args(["run", "--json", "--renderer", renderer]);
    }
    let count = flags.count.unwrap_or(scene.usual_count());
    command.args([
        format!("--scene={scene}"),
        format!("--count={count}"),
        format!("--frames={}", flags.frames),
    ]);
    command.arg("--screenshot").arg(screenshot_path(flags, scene, renderer));
    let output = command.output().map_err(|cause| {
        format!("cannot run {}: {cause} (./dev compare render builds the peers)", program.display())
    })?;
    if !output.status.success() {
        return Err(format!(
            "{renderer} failed on {scene} ({}): {}",
            output.status,
            String::from_utf8_lossy(&output.stderr).trim()
        )
        .into());
    }
    Ok(serde_json::from_slice(&output.stdout)
        .map_err(|cause| format!("{renderer} printed no row for {scene}: {cause}"))?)
}

fn check_picture(
    flags: &Flags,
    scene: Scene,
    renderer: &str,
    progress: &ProgressBar,
) -> Result<(), Failure> {
    let reference = renderers(scene)[0];
    if renderer == reference {
        return Ok(());
    }
    let path = screenshot_path(flags, scene, renderer);
    let likeness = likeness::likeness(
        &Pixels::load(screenshot_path(flags, scene, reference))?,
        &Pixels::load(&path)?,
    );
    if likeness < likeness::SAME_SCENE {
        return Err(format!(
            "{} is not the scene that {reference} drew: their likeness is {likeness:.3}",
            path.display()
        )
        .into());
    }
    progress.suspend(|| {
        eprintln!("{scene} on {renderer}: likeness to {reference}'s picture {likeness:.3}")
    });
    Ok(())
}

fn median_row(rounds: &[Row]) -> Row {
    let median =
        |figure: fn(&Row) -> f64| percentile(rounds.iter().map(figure), 50).unwrap_or_default();
    Row {
        cpu_ms: median(|row| row.cpu_ms),
        cpu_p99_ms: median(|row| row.cpu_p99_ms),
        frame_ms: median(|row| row.frame_ms),
        frame_p99_ms: median(|row| row.frame_p99_ms),
        gpu_ms: percentile(rounds.iter().filter_map(|row| row.gpu_ms), 50),
        peak_memory_bytes: percentile(rounds.iter().filter_map(|row| row.peak_memory_bytes), 50),
        ..rounds[0].clone()
    }
}
