//! A shared frame counter, so that a `Ui` can tell that its answers are from an earlier frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug, Default)]
pub(crate) struct FrameCounter(Arc<AtomicU64>);

/// Records one frame of a [`FrameCounter`], and can tell how long ago that was.
#[derive(Debug, Default)]
pub(crate) struct FrameStamp {
    count: Arc<AtomicU64>,
    frame: u64,
}

impl FrameCounter {
    pub fn advance(&mut self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn stamp(&self) -> FrameStamp {
        FrameStamp { count: Arc::clone(&self.0), frame: self.0.load(Ordering::Relaxed) }
    }
}

/// A clone is an independent counter, which starts at the same value.
impl Clone for FrameCounter {
    fn clone(&self) -> Self {
        Self(Arc::new(self.0.load(Ordering::Relaxed).into()))
    }
}

impl FrameStamp {
    pub fn frames_ago(&self) -> u64 {
        self.count.load(Ordering::Relaxed) - self.frame
    }

    /// Compares frame numbers only, so the two stamps may come from different clones of a counter.
    pub fn frames_before(&self, later: &Self) -> u64 {
        later.frame.saturating_sub(self.frame)
    }
}
