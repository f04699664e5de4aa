//! Lets what has read an input tell, with no call, that the input has since moved on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug, Default)]
pub(crate) struct FrameCounter(Arc<AtomicU64>);

/// One frame of a count.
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

/// A clone counts for itself.
impl Clone for FrameCounter {
    fn clone(&self) -> Self {
        Self(Arc::new(self.0.load(Ordering::Relaxed).into()))
    }
}

impl FrameStamp {
    pub fn frames_ago(&self) -> u64 {
        self.count.load(Ordering::Relaxed) - self.frame
    }

    /// Goes by the frames' numbers, so the marks may be of clones.
    pub fn frames_before(&self, later: &Self) -> u64 {
        later.frame.saturating_sub(self.frame)
    }
}
