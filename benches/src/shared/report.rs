//! What a benchmark measures, and the row that it prints.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The measurements of one frame. A field is `None` if the library does not report it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// The CPU time of the library's own work, without the driver's rasterising.
    pub cpu: Duration,
    /// The time from the first draw call until the GPU has finished.
    pub frame: Duration,
    pub gpu: Option<Duration>,
    pub draw_calls: Option<usize>,
    pub upload_bytes: Option<usize>,
    pub held_bytes: Option<usize>,
}

/// The result of one renderer on one scene. Times and counts are medians unless named otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub renderer: String,
    pub scene: String,
    pub count: u32,
    pub adapter: String,
    pub cpu_ms: f64,
    pub cpu_p99_ms: f64,
    pub frame_ms: f64,
    pub frame_p99_ms: f64,
    /// The lowest and highest median among the rounds. Only `compare` sets the ranges.
    pub cpu_range_ms: Option<[f64; 2]>,
    pub frame_range_ms: Option<[f64; 2]>,
    pub gpu_ms: Option<f64>,
    pub draw_calls: Option<usize>,
    pub upload_bytes: Option<usize>,
    /// The most memory kept for sprites between frames, on the CPU and the GPU together.
    pub held_bytes: Option<usize>,
    /// The peak memory of the whole process. On a software driver this includes GPU memory.
    pub peak_memory_bytes: Option<usize>,
}

/// Returns a percentile by the nearest-rank method, so the result is always one of the values.
pub fn percentile<T: Copy + PartialOrd>(
    values: impl IntoIterator<Item = T>,
    percent: usize,
) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.get((values.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

/// Returns the process's peak resident memory on Linux, and `None` on other systems.
pub fn peak_memory_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<usize>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        assert_eq!(
            [50, 99].map(|percent| percentile((1..=200).rev(), percent)),
            [Some(100), Some(198)]
        );
        assert_eq!([50, 99].map(|percent| percentile([3, 1, 2], percent)), [Some(2), Some(3)]);
        assert_eq!(percentile::<u8>([], 50), None);
    }
}
