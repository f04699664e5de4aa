use std::iter;
use std::time::Duration;

use foldhash::HashMap;

use super::loading::Live;
use crate::{Clip, Error, Image, NineSlice};

/// For a frame whose file gives no duration.
pub(super) const USUAL_FRAME_TIME: Duration = Duration::from_millis(100);

/// Named frames, clips and nine-slices from one file. Clones share everything, and follow the
/// file when it is reloaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(pub(super) Live<Contents>);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Contents {
    pub name: String,
    pub frames: Vec<Image>,
    /// Empty for a grid.
    pub durations: Vec<Duration>,
    pub frames_by_name: HashMap<String, Image>,
    pub clips: HashMap<String, Clip>,
    pub clip_names: Vec<String>,
    /// A slice that cannot be cut fails only the game that asks for it.
    pub nine_slices: HashMap<String, Result<NineSlice, String>>,
    /// Frames that a reload dropped, which the game may still hold.
    pub retired: Vec<Image>,
}

impl Sheet {
    pub(super) fn new(contents: Contents) -> Self {
        Self(Live::new(contents))
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Image] {
        &self.0.frames
    }

    /// The frame with this name.
    pub fn frame(&self, name: &str) -> Result<Image, Error> {
        self.find("frame", &self.0.frames_by_name, name)
    }

    /// The clip that the tag or animation with this name describes.
    pub fn clip(&self, name: &str) -> Result<Clip, Error> {
        self.find("tag", &self.0.clips, name)
    }

    /// The names of its clips, in the file's order.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clip_names.iter().map(String::as_str)
    }

    /// Every frame in a loop, each for its own duration, or for 100 ms if it has none.
    pub fn to_clip(&self) -> Clip {
        let durations = self.0.durations.iter().copied().chain(iter::repeat(USUAL_FRAME_TIME));
        Clip::new(self.frames().iter().copied().zip(durations))
    }

    /// The nine-slice that the slice, or the frame with borders, of this name describes.
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice, Error> {
        self.find("nine-slice", &self.0.nine_slices, name)?
            .map_err(|cause| Error::bad_asset(&self.0.name, format!("slice {name:?}: {cause}")))
    }

    fn find<T: Clone>(&self, kind: &str, all: &HashMap<String, T>, name: &str) -> Result<T, Error> {
        all.get(name).cloned().ok_or_else(|| {
            Error::bad_asset(&self.0.name, format!("it has no {kind} named {name:?}"))
        })
    }
}
