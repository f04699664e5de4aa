//! What one draw call draws, and the state that it is drawn in.

use std::ops::Range;

use super::art_grid::ArtGrid;
use super::instance::Instance;
use super::layer::{Shading, View};
use crate::math::viewport::Projection;
use crate::math::{Rect, Viewport};

/// How far snapping can move an edge.
const SNAP_SLACK_PX: f32 = 1.5;

/// A camera and clip converted to window pixels, with the shading that goes with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ResolvedView {
    pub projection: Projection,
    pub scissor_px: Rect,
    pub shading: Shading,
    /// The camera's zoom, if it draws at art resolution and that is less than the window's.
    pub art_zoom: Option<f32>,
}

impl ResolvedView {
    /// `None` if the view shows nothing.
    pub fn new(viewport: &Viewport, view: View) -> Option<Self> {
        let view = Self {
            projection: viewport.projection(view.camera),
            scissor_px: viewport.scissor_px(view.clip),
            shading: view.shading,
            art_zoom: (view.camera.is_art && viewport.scale() > 1.0).then_some(view.camera.zoom),
        };
        (view.projection.is_valid() && !view.scissor_px.is_empty()).then_some(view)
    }

    pub fn bounds_px(&self, instance: &Instance) -> Rect {
        let Projection { scale, offset_px, .. } = self.projection;
        instance.bounds().scaled(scale).moved(offset_px).grown(SNAP_SLACK_PX)
    }

    pub fn visible_world(&self) -> Rect {
        self.projection.world_from_window_rect(self.scissor_px.grown(SNAP_SLACK_PX))
    }
}

/// Which buffer a batch's instances are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// The buffer that is filled each frame.
    Stream,
    /// The buffer of the retained sprites at this index in the draw list.
    Retained(usize),
    /// The tables of the swarm at this index in the draw list.
    Swarm(usize),
}

/// The fragment shader that a batch needs. Each costs more than the last, and can do its work too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Filter {
    Nearest,
    /// Linear sampling and sharp filtering.
    Blended,
    /// Some sprite is drawn smaller than its image, so each pixel is the mean of the area it covers.
    Averaged,
}

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Batch {
    Sprites(SpriteBatch),
    /// A range of the texts that glyphon draws, numbered in the order that they were laid out.
    Texts(Range<usize>),
    /// A screen pass with this material.
    Screen(u32),
    Art(ArtBatch),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpriteBatch {
    pub source: Source,
    pub instances: Range<usize>,
    pub view: ResolvedView,
    pub filter: Filter,
}

/// Sprites that are drawn on a picture at art resolution, which one draw call then enlarges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArtBatch {
    pub grid: ArtGrid,
    /// A range of the plan's art batches, whose views are in texels of the picture.
    pub sprites: Range<usize>,
}
