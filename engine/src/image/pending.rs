use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Pixels;

/// A picture that is on its way from the GPU, from
/// [`Assets::read_image`](crate::Assets::read_image) or [`Frame::read_screen`](crate::Frame::read_screen).
///
/// It arrives a frame or a few later, and no frame waits for it. A game that redraws on demand is
/// given frames until then.
#[derive(Clone, Debug)]
#[must_use = "the pixels can be had only from this"]
pub struct PendingPixels(Arc<Mutex<Option<Arc<Pixels>>>>);

impl PendingPixels {
    /// The picture, once it has arrived. Later calls give `None` again.
    pub fn try_take(&self) -> Option<Pixels> {
        self.lock().take().map(Arc::unwrap_or_clone)
    }

    pub(crate) fn new(pixels: Option<Pixels>) -> Self {
        Self(Arc::new(Mutex::new(pixels.map(Arc::new))))
    }

    pub(crate) fn deliver(&self, pixels: Arc<Pixels>) {
        *self.lock() = Some(pixels);
    }

    fn lock(&self) -> MutexGuard<'_, Option<Arc<Pixels>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
