use std::iter;
use std::sync::OnceLock;
use std::time::Duration;

use foldhash::HashMap;

use super::Clip;
use super::clip::Events;
use crate::draw::NineSlice;
use crate::error::Error;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::image::handle::ImageId;
use crate::math::Rect;

/// For a frame whose file gives no duration.
pub(crate) const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);

/// Named frames, clips, slices and nine-slices from one file. Clones share everything, and follow
/// the file when it is reloaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet(pub(crate) Reloadable<SheetContents>);

#[derive(Debug, Default, PartialEq)]
pub(crate) struct SheetContents {
    pub name: String,
    pub frames: Vec<Image>,
    /// How long each frame is shown. Empty for a sheet that was cut from a grid.
    pub durations: Vec<Duration>,
    /// For each frame, or none.
    pub events: Vec<Events>,
    pub frame_names: Vec<String>,
    pub frames_by_name: HashMap<String, Image>,
    pub clips: HashMap<String, Clip>,
    pub clip_names: Vec<String>,
    pub slices: Vec<Slice>,
    /// An error is stored and not raised, so a bad slice fails only a game that asks for it.
    pub nine_slices: HashMap<String, Result<NineSlice, String>>,
    /// Frames that a reload removed, and the blank that clips show for frames that the file left
    /// out. The game may hold them, so they stay until the sheet is freed.
    pub retired: Vec<Image>,
    /// One for each frame, or none.
    pub normal_maps: Vec<Image>,
    pub frame_indexes: FrameIndexes,
}

/// The first index of each image among a sheet's frames. It is built when a slice is first needed.
#[derive(Debug, Default)]
pub(crate) struct FrameIndexes(OnceLock<HashMap<ImageId, usize>>);

/// It follows from the frames, so it never makes two sheets differ.
impl PartialEq for FrameIndexes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Slice {
    pub name: String,
    /// Each key is a frame index, and the slice's area from then on. An empty area hides it.
    pub keys: Vec<(usize, Rect)>,
}

impl Sheet {
    pub(crate) fn new(contents: SheetContents) -> Self {
        Self(Reloadable::new(contents))
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Image] {
        &self.0.frames
    }

    /// The names of its [`frames`](Self::frames), in the same order. A frame that its file does
    /// not name has an empty one, and a grid has only the names that it was given.
    pub fn frame_names(&self) -> impl Iterator<Item = &str> {
        self.0.frame_names.iter().map(String::as_str)
    }

    /// The frame with this name.
    pub fn frame(&self, name: &str) -> Result<Image, Error> {
        self.find("frame", &self.0.frames_by_name, name)
    }

    /// The clip that the tag or animation with this name describes.
    pub fn clip(&self, name: &str) -> Result<Clip, Error> {
        self.find("clip", &self.0.clips, name)
    }

    /// The names of its clips, in the file's order.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clip_names.iter().map(String::as_str)
    }

    /// Every frame in a loop, each for its own duration, or for 100 ms if it has none.
    pub fn to_clip(&self) -> Clip {
        let durations = self.0.durations.iter().copied().chain(iter::repeat(DEFAULT_FRAME_TIME));
        Clip::new(self.frames().iter().copied().zip(durations))
            .with_events(self.0.events.iter().cloned())
    }

    /// The name and area of each slice on one of its frames, in the file's order. Areas are in
    /// pixels from the untrimmed frame's top-left corner. Any other image has no slices.
    pub fn slices(&self, frame: Image) -> impl Iterator<Item = (&str, Rect)> {
        let indexes = self.0.frame_indexes.0.get_or_init(|| {
            self.frames().iter().enumerate().rev().map(|(index, own)| (own.id, index)).collect()
        });
        let index = indexes.get(&frame.id).copied();
        self.0.slices.iter().filter_map(move |slice| {
            let index = index?;
            let &(_, area) = slice.keys.iter().rfind(|&&(first, _)| first <= index)?;
            (!area.is_empty()).then_some((slice.name.as_str(), area))
        })
    }

    /// The area of the first of a frame's [`slices`](Self::slices) with this name, or `None` if
    /// that slice is only on other frames.
    ///
    /// ```no_run
    /// # use sprightly::prelude::*;
    /// # let mut assets = Assets::new();
    /// let hero = assets.sheet("hero.aseprite")?;
    /// let attack = Animation::new(hero.clip("attack")?);
    /// let hitbox = hero.slice("blade", attack.frame())?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn slice(&self, name: &str, frame: Image) -> Result<Option<Rect>, Error> {
        if !self.0.slices.iter().any(|slice| slice.name == name) {
            return Err(self.not_found("slice", name));
        }
        Ok(self.slices(frame).find(|slice| slice.0 == name).map(|(_, area)| area))
    }

    /// The nine-slice made from the slice with this name, or from a frame that has borders.
    pub fn nine_slice(&self, name: &str) -> Result<NineSlice, Error> {
        self.find("nine-slice", &self.0.nine_slices, name)?
            .map_err(|cause| Error::bad_asset(&self.0.name, format!("slice {name:?}: {cause}")))
    }

    fn find<T: Clone>(&self, kind: &str, all: &HashMap<String, T>, name: &str) -> Result<T, Error> {
        all.get(name).cloned().ok_or_else(|| self.not_found(kind, name))
    }

    fn not_found(&self, kind: &str, name: &str) -> Error {
        Error::bad_asset(&self.0.name, format!("it has no {kind} named {name:?}"))
    }
}
