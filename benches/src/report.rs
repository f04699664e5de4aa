//! `report`: times every scene that needs no peer, and prints a table to paste.

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, value_parser};
use indicatif::ProgressIterator;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::case::Case;
use crate::table::{milliseconds, software_warning};
use crate::{Failure, bare_wgpu};

/// The most frames that one scene times, which is enough for a 99th percentile.
const FRAMES: u32 = 300;

#[derive(Debug, Args)]
pub struct Flags {
    /// Stop timing a scene after this long, once it has three frames
    #[arg(long, value_name = "N", default_value_t = 4)]
    seconds: u32,

    /// Divide every scene's count by this, for a quick look
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    shrink: u32,
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let adapter = bare_wgpu::adapter()?.get_info();
    let mut rows = Vec::new();
    let mut cases = Case::all();
    cases.retain(Case::is_ours);
    for case in cases.into_iter().progress() {
        let case = Case { count: case.count.div_ceil(flags.shrink), ..case };
        let limits = [format!("--frames={FRAMES}"), format!("--seconds={}", flags.seconds)];
        rows.push(case.run(case.command(Path::new(""))?.args(limits))?);
    }

    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))?;
    let processor = system.cpus().first().map_or("unknown", |it| it.brand().trim());
    let os = System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.to_owned());
    let build = if cfg!(debug_assertions) { ", unoptimised" } else { "" };
    let mut out = io::stdout().lock();
    writeln!(out, "- Adapter: {}, {:?}", adapter.name, adapter.backend)?;
    writeln!(out, "- Driver: {}", format!("{} {}", adapter.driver, adapter.driver_info).trim())?;
    writeln!(out, "- CPU: {processor}, {} threads, on {os}", system.cpus().len())?;
    writeln!(out, "- Commit: {}{build}\n", env!("SPRIGHTLY_COMMIT"))?;
    writeln!(
        out,
        "| Scene | Count | Renderer | CPU ms | CPU p99 | GPU ms | Frame ms | Draw calls | Bytes uploaded |"
    )?;
    writeln!(out, "|---|--:|---|--:|--:|--:|--:|--:|--:|")?;
    for row in &rows {
        let times = [Some(row.cpu_ms), Some(row.cpu_p99_ms), row.gpu_ms, Some(row.frame_ms)];
        let times = times.map(|time| time.map_or("-".to_owned(), milliseconds)).join(" | ");
        let counts = [row.draw_calls, row.upload_bytes].map(|it| it.unwrap_or(0).to_string());
        writeln!(
            out,
            "| `{}` | {} | {} | {times} | {} |",
            row.scene,
            row.count,
            row.renderer,
            counts.join(" | ")
        )?;
    }
    if let Some(warning) = software_warning(&rows) {
        writeln!(out, "\n{warning}")?;
    }
    Ok(())
}
