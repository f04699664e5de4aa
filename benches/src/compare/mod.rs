//! `compare`: runs every renderer on the same scenes, interleaved, and checks their pictures.

mod chart;
mod similarity;

use std::collections::BTreeSet;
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
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// How many frames to time in each run
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAMES, value_parser = value_parser!(u32).range(1..))]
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

    /// Print the peers that the comparison needs built, and stop
    #[arg(long)]
    list_peers: bool,
}

const DEFAULT_ROUNDS: u32 = 5;
const DEFAULT_FRAMES: u32 = 20;
/// Pictures are also compared at the default count divided by this. At the full count most sprites
/// are covered by later ones, so a renderer could skip them unnoticed.
const SPARSE_DIVISOR: u32 = 50;

/// A full run of every scene also writes its chart to this path, for the docs.
const DOCS_CHART: &str = "docs/images/render.svg";

fn renderers(scene: Scene) -> &'static [&'static str] {
    match scene {
        Scene::Sprites => &["sprightly", "floor", "macroquad", "sdl3", "bevy"],
        Scene::ManyImages => &["sprightly", "macroquad", "sdl3", "bevy"],
        Scene::TextStatic | Scene::TextChanging => &["sprightly", "bevy"],
        Scene::Tilemap | Scene::Mixed | Scene::Lights => &["sprightly"],
    }
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let scenes = Scene::value_variants()
        .iter()
        .filter(|scene| flags.scene.is_none_or(|only| only == **scene));
    let cases: Vec<(Scene, &str)> =
        scenes.flat_map(|&scene| renderers(scene).iter().map(move |&name| (scene, name))).collect();
    if flags.list_peers {
        let names = cases.iter().map(|(_, name)| *name).filter(|name| !is_ours(name));
        for name in BTreeSet::from_iter(names) {
            println!("{name}");
        }
        return Ok(());
    }
    fs::create_dir_all(&flags.out)
        .map_err(|cause| format!("cannot make {}: {cause}", flags.out.display()))?;
    let progress = ProgressBar::new(cases.len() as u64 * u64::from(flags.rounds))
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?);
    let mut rounds = vec![Vec::new(); cases.len()];
    for &(scene, renderer) in cases.iter().filter(|(scene, _)| renderers(*scene).len() > 1) {
        let count = scene.default_count() / SPARSE_DIVISOR;
        run_one(flags, scene, renderer, count, 1)?;
        check_picture(flags, scene, renderer, count, &progress)?;
    }
    for round in 0..flags.rounds as usize {
        // Rotate the order in each round, so that no renderer always runs first.
        for index in (round..).take(cases.len()).map(|index| index % cases.len()) {
            let (scene, renderer) = cases[index];
            let count = flags.count.unwrap_or(scene.default_count());
            progress.set_message(format!("{scene} on {renderer}"));
            rounds[index].push(run_one(flags, scene, renderer, count, flags.frames)?);
            if round == 0 {
                check_picture(flags, scene, renderer, count, &progress)?;
            }
            progress.inc(1);
        }
    }
    progress.finish_and_clear();

    let rows: Vec<Row> = rounds.iter().map(|rows| median_row(rows)).collect();
    table::print(&rows, flags.json)?;
    let is_full =
        flags.scene.is_none() && flags.rounds >= DEFAULT_ROUNDS && flags.frames >= DEFAULT_FRAMES;
    let mut paths = vec![flags.out.join("render.svg")];
    if is_full && Path::new(DOCS_CHART).parent().is_some_and(Path::is_dir) {
        paths.push(DOCS_CHART.into());
    }
    for path in paths {
        fs::write(&path, chart::svg(&rows))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
        eprintln!("wrote {}", path.display());
    }
    Ok(())
}

fn is_ours(renderer: &str) -> bool {
    matches!(renderer, "sprightly" | "floor")
}

fn screenshot_path(flags: &Flags, scene: Scene, renderer: &str) -> PathBuf {
    flags.out.join(format!("{scene}-{renderer}.png"))
}

/// Runs one renderer in a new process, so that runs share neither peak memory nor warm caches.
fn run_one(
    flags: &Flags,
    scene: Scene,
    renderer: &str,
    count: u32,
    frames: u32,
) -> Result<Row, Failure> {
    let is_ours = is_ours(renderer);
    let program =
        if is_ours { env::current_exe()? } else { flags.peers.join(format!("peer-{renderer}")) };
    let mut command = Command::new(&program);
    if is_ours {
        command.args(["run", "--json", "--renderer", renderer]);
    }
    command.args([
        format!("--scene={scene}"),
        format!("--count={count}"),
        format!("--frames={frames}"),
    ]);
    command.arg("--screenshot").arg(screenshot_path(flags, scene, renderer));
    let output = command.output().map_err(|cause| {
        format!("cannot run {}: {cause} (./dev compare render builds the peers)", program.display())
    })?;
    if !output.status.success() {
        let (status, cause) = (output.status, String::from_utf8_lossy(&output.stderr));
        return Err(format!("{renderer} failed on {scene} ({status}): {cause}").into());
    }
    Ok(serde_json::from_slice(&output.stdout)
        .map_err(|cause| format!("{renderer} printed no row for {scene}: {cause}"))?)
}

fn check_picture(
    flags: &Flags,
    scene: Scene,
    renderer: &str,
    count: u32,
    progress: &ProgressBar,
) -> Result<(), Failure> {
    let reference = renderers(scene)[0];
    if renderer == reference {
        return Ok(());
    }
    let path = screenshot_path(flags, scene, renderer);
    let expected = Pixels::load(screenshot_path(flags, scene, reference))?;
    let similarity = similarity::correlation(&expected, &Pixels::load(&path)?);
    if similarity < similarity::MIN_SIMILARITY {
        let cause = format!("is not the scene that {reference} drew: their likeness is");
        return Err(format!("{} {cause} {similarity:.3}", path.display()).into());
    }
    let report = format!("likeness to {reference}'s picture {similarity:.3}");
    progress.suspend(|| eprintln!("{scene}, {count}, on {renderer}: {report}"));
    Ok(())
}

fn median_row(rounds: &[Row]) -> Row {
    let median =
        |metric: fn(&Row) -> f64| percentile(rounds.iter().map(metric), 50).unwrap_or_default();
    let range = |metric: fn(&Row) -> f64| {
        let [lowest, highest] =
            [f64::min, f64::max].map(|end| rounds.iter().map(metric).reduce(end));
        lowest.zip(highest).map(Into::into)
    };
    Row {
        cpu_range_ms: range(|row| row.cpu_ms),
        frame_range_ms: range(|row| row.frame_ms),
        cpu_ms: median(|row| row.cpu_ms),
        cpu_p99_ms: median(|row| row.cpu_p99_ms),
        frame_ms: median(|row| row.frame_ms),
        frame_p99_ms: median(|row| row.frame_p99_ms),
        gpu_ms: percentile(rounds.iter().filter_map(|row| row.gpu_ms), 50),
        peak_memory_bytes: percentile(rounds.iter().filter_map(|row| row.peak_memory_bytes), 50),
        ..rounds[0].clone()
    }
}
