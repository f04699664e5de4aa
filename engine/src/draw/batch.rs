//! What one draw call draws, and the state that it is drawn in.

use std::ops::Range;

use glam::Affine2;

use super::art_grid::ArtGrid;
use super::instance::Instance;
use super::layer::{Shading, View};
use crate::math::projection::Projection;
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
            scissor_px: viewport
                .scissor_px(view.clip)
                .intersection(viewport.scissor_px(view.camera.area)),
            shading: view.shading,
            art_zoom: (view.camera.is_art && viewport.scale() > 1.0).then_some(view.camera.zoom),
        };
        (view.projection.is_valid() && !view.scissor_px.is_empty()).then_some(view)
    }

    /// The view of what `transform` takes to the world. `None` if that shows nothing.
    pub fn transformed(self, transform: Option<Affine2>) -> Option<Self> {
        let projection = transform.map_or(self.projection, |it| self.projection.transformed(it));
        projection.is_valid().then_some(Self { projection, ..self })
    }

    pub fn bounds_px(&self, instance: &Instance) -> Rect {
        let Projection { scale, offset_px, .. } = self.projection;
        // A shape with hard edges can fill the rest of a world unit.
        let slack_px = SNAP_SLACK_PX + if instance.is_shape() { scale } else { 0.0 };
        self.projection
            .warped(instance.listed_bounds().scaled(scale).moved(offset_px).grown(slack_px))
    }

    pub fn visible_world(&self) -> Rect {
        self.projection.world_from_window_rect(self.scissor_px.grown(SNAP_SLACK_PX))
    }
}

/// The latest view that was resolved for one viewport. Labels mostly come in long runs under one.
#[derive(Default)]
pub(super) struct ViewCache(Option<(View, Option<ResolvedView>)>);

impl ViewCache {
    #[inline]
    pub fn resolve(&mut self, viewport: &Viewport, view: &View) -> Option<ResolvedView> {
        match &self.0 {
            Some((last, resolved)) if last == view => *resolved,
            _ => self.0.insert((*view, ResolvedView::new(viewport, *view))).1,
        }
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
    Effect(EffectBatch),
    Art(ArtBatch),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EffectBatch {
    /// A range of the list's passes.
    pub passes: Range<usize>,
    /// The part of the logical screen that is their screen, if not all of it.
    pub area: Option<Rect>,
    /// The part of that in which the result is shown.
    pub shown_px: Rect,
    pub mask: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpriteBatch {
    pub source: Source,
    pub instances: Range<usize>,
    pub view: ResolvedView,
    pub filter: Filter,
    /// Whether it needs the shader that reads a table of shapes.
    pub has_shapes: bool,
    /// Whether it is lit, and needs the shader that reads normal maps.
    pub has_normals: bool,
    /// The window pixels that its sprites cover, if that could decide whether they join shapes.
    pub area_px: f32,
}

impl SpriteBatch {
    /// A batch that needs only the cheapest shader.
    pub fn plain(source: Source, instances: Range<usize>, view: ResolvedView) -> Self {
        let (filter, area_px) = (Filter::Nearest, 0.0);
        Self { source, instances, view, filter, has_shapes: false, has_normals: false, area_px }
    }

    /// Whether `next` carries on from it, in the same state.
    pub fn leads_into(&self, next: &Self) -> bool {
        (self.source, self.instances.end) == (next.source, next.instances.start)
            && self.view == next.view
    }

    /// Takes in the batch that leads into it.
    pub fn absorb(&mut self, earlier: &Self) {
        self.instances.start = earlier.instances.start;
        self.filter = self.filter.max(earlier.filter);
        self.area_px += earlier.area_px;
        self.has_normals |= earlier.has_normals;
    }
}

/// Sprites that are drawn on a picture at art resolution, which one draw call then enlarges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArtBatch {
    pub grid: ArtGrid,
    /// A range of the plan's picture batches, whose views are in texels of the picture.
    pub sprites: Range<usize>,
    /// The first thing drawn brings the background with it, and then needs no blending.
    pub is_first: bool,
}

/// The picture that one mask is drawn on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MaskPicture {
    /// In the window, in whole pixels.
    pub area_px: Rect,
    /// Whether it lets everything through outside that area, rather than nothing.
    pub is_open_beyond: bool,
    /// A range of the plan's picture batches, whose views start at the area's corner.
    pub sprites: Range<usize>,
}
