//! `compare`: runs every renderer on the same scenes, interleaved, and checks their pictures.

mod chart;
mod similarity;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use sprightly::Pixels;

use crate::case::{Case, MILLION};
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

/// A scene of a million sprites times this many times fewer frames, as each can take seconds.
const MILLION_DIVISOR: u32 = 4;

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let cases: Vec<Case> = match flags.scene {
        Some(scene) => Case::of(scene, flags.count.unwrap_or(scene.default_count())).collect(),
        None => Case::all(),
    };
    if flags.list_peers {
        let names = cases.iter().filter(|case| !case.is_ours()).map(|case| case.renderer);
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
    let is_compared = |case: &&Case| Case::of(case.scene, 0).count() > 1;
    let mut sparse = Vec::new();
    for case in cases.iter().filter(is_compared) {
        let case = Case { count: case.scene.default_count() / SPARSE_DIVISOR, ..*case };
        if !sparse.contains(&case) {
            sparse.push(case);
            run_one(flags, case, 1)?;
            check_picture(flags, case, &progress)?;
        }
    }
    for round in 0..flags.rounds as usize {
        // Rotate the order in each round, so that no renderer always runs first.
        for index in (round..).take(cases.len()).map(|index| index % cases.len()) {
            let case = cases[index];
            progress.set_message(format!("{} on {}", case.scene, case.renderer));
            rounds[index].push(run_one(flags, case, flags.frames)?);
            if round == 0 {
                check_picture(flags, case, &progress)?;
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

fn screenshot_path(flags: &Flags, Case { scene, count, renderer }: Case) -> PathBuf {
    flags.out.join(format!("{scene}-{count}-{renderer}.png"))
}

fn run_one(flags: &Flags, case: Case, frames: u32) -> Result<Row, Failure> {
    let mut command = case.command(&flags.peers)?;
    let frames = if case.count < MILLION { frames } else { frames.div_ceil(MILLION_DIVISOR) };
    command.arg(format!("--frames={frames}")).arg("--screenshot").arg(screenshot_path(flags, case));
    case.run(&mut command)
}

fn check_picture(flags: &Flags, case: Case, progress: &ProgressBar) -> Result<(), Failure> {
    let Case { scene, count, renderer } = case;
    if renderer == "sprightly" {
        return Ok(());
    }
    let path = screenshot_path(flags, case);
    let expected = Pixels::load(screenshot_path(flags, Case { renderer: "sprightly", ..case }))?;
    let similarity = similarity::correlation(&expected, &Pixels::load(&path)?);
    if similarity < similarity::MIN_SIMILARITY {
        let cause = "is not the scene that sprightly drew: their likeness is";
        return Err(format!("{} {cause} {similarity:.3}", path.display()).into());
    }
    let report = format!("likeness to sprightly's picture {similarity:.3}");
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
