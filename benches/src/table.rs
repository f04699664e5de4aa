//! Prints benchmark results, as a text table or as one JSON object a line.

use std::io::{self, Write};

use crate::Failure;
use crate::shared::report::Row;

const HEADINGS: [&str; 13] = [
    "scene",
    "count",
    "renderer",
    "CPU ms",
    "range",
    "p99",
    "frame ms",
    "range",
    "p99",
    "GPU ms",
    "draw calls",
    "upload bytes",
    "peak MiB",
];

pub fn print(rows: &[Row], as_json: bool) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if as_json {
        for row in rows {
            writeln!(out, "{}", serde_json::to_string(row)?)?;
        }
        return Ok(());
    }
    let lines: Vec<_> =
        [HEADINGS.map(str::to_owned)].into_iter().chain(rows.iter().map(cells)).collect();
    for line in &lines {
        for (column, cell) in line.iter().enumerate() {
            let width = lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
            write!(out, "{cell:>width$}  ")?;
        }
        writeln!(out)?;
    }
    writeln!(out)?;
    for (index, row) in rows.iter().enumerate() {
        if rows[..index].iter().all(|earlier| earlier.renderer != row.renderer) {
            let Row { renderer, adapter, .. } = row;
            writeln!(out, "{renderer}: {adapter}\n  CPU is {}", cpu_time_scope(renderer))?;
        }
    }
    if let Some(warning) = software_warning(rows) {
        writeln!(out, "{warning}")?;
    }
    Ok(())
}

/// Describes which work a renderer's `cpu_ms` includes.
fn cpu_time_scope(renderer: &str) -> &'static str {
    match renderer {
        "bevy" => "the whole process on wgpu's noop backend, with its culling and sorting",
        "sdl3" => {
            "the calling thread, for the draw calls, the flush and any sort that the scene needs"
        }
        "macroquad" => "the draw calls without the flush, and any sort that the scene needs",
        _ => "the time from the first draw call to a finished command buffer",
    }
}

/// Returns a warning to print if any row was measured on a software driver.
pub fn software_warning(rows: &[Row]) -> Option<&'static str> {
    let is_software = |row: &Row| {
        ["llvmpipe", "SwiftShader", "Basic Render"].iter().any(|name| row.adapter.contains(name))
    };
    rows.iter().any(is_software).then_some(
        "On a software driver the whole frame mostly measures the driver, and gaps under 30% can be noise.",
    )
}

/// Formats a time to three significant digits. Further digits would be only noise.
pub fn milliseconds(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

fn cells(row: &Row) -> [String; HEADINGS.len()] {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
    let range =
        |range: Option<[f64; 2]>| or_dash(range.map(|ends| ends.map(milliseconds).join("-")));
    let integer = |value: Option<usize>| or_dash(value.map(|value| value.to_string()));
    [
        row.scene.clone(),
        row.count.to_string(),
        row.renderer.clone(),
        milliseconds(row.cpu_ms),
        range(row.cpu_range_ms),
        milliseconds(row.cpu_p99_ms),
        milliseconds(row.frame_ms),
        range(row.frame_range_ms),
        milliseconds(row.frame_p99_ms),
        or_dash(row.gpu_ms.map(milliseconds)),
        integer(row.draw_calls),
        integer(row.upload_bytes),
        integer(row.peak_memory_bytes.map(|bytes| bytes >> 20)),
    ]
}
