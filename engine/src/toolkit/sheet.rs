use std::sync::Arc;

use foldhash::HashMap;

use crate::{Clip, Error, Image, NineSlice};

/// Named frames, clips and nine-slices from one file. Clones share everything.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(pub(super) Arc<Contents>);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Contents {
    pub name: String,
    pub frames: Vec<Image>,
    pub frames_by_name: HashMap<String, Image>,
    pub clips: HashMap<String, Clip>,
    pub nine_slices: HashMap<String, NineSlice>,
}

impl Sheet {
    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Image] {
        &self.0.frames
    }

    /// The frame with this name.
    pub fn frame(&self, name: &str) -> Result<Image, Error> {
        self.find("frame", &self.0.frames_by_name, name)
    }

    /// The clip that the tag with this name describes.
    pub fn clip(&self, name: &str) -> Result<Clip, Error> {
        self.find("tag", &self.0.clips, name)
    }

    /// The nine-slice that the slice with this name describes.
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice, Error> {
        self.find("nine-slice", &self.0.nine_slices, name)
    }

    fn find<T: Clone>(&self, kind: &str, all: &HashMap<String, T>, name: &str) -> Result<T, Error> {
        all.get(name).cloned().ok_or_else(|| {
            Error::bad_asset(&self.0.name, format!("it has no {kind} named {name:?}"))
        })
    }
}
