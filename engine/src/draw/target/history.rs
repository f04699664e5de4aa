//! Keeps the draw lists that were painted on render targets, to replay if their pixels are lost.

use std::mem;

use foldhash::HashMap;
use glam::Vec2;

use crate::draw::DrawList;
use crate::image::Image;
use crate::image::atlas::{Atlas, Slot};
use crate::math::{Color, Viewport};

/// The budget for one target's older paintings, in units of one sprite. It comes to 2 MiB.
const MAX_HISTORY: usize = 1 << 16;
/// Charged for each painting on top of its sprites, so a target keeps about 256 rendered ones.
const PAINTING_COST: usize = 256;
/// Divides an unrendered painting's cost, textures aside, since dropping one loses its pixels.
const UNRENDERED_FACTOR: usize = 16;
/// Pixels of a texture pair (for lights or screen passes) per unit of the budget: 256 MiB in all.
const PIXELS_PER_COST: usize = 512;

/// Whether an old painting still affects the picture, through a later one that drew its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visibility {
    Hidden,
    /// Only another old painting draws it. Such chains can grow without end, so they have a budget.
    InHistory,
    /// Some target's latest painting draws it.
    InLatest,
    /// It is its own target's latest painting.
    AsLatest,
}

/// One call of `paint`. A target is identified by its first slot in the atlas.
struct Painting {
    target: usize,
    list: DrawList,
    /// The targets that this painting draws. It shows them as they were before it was painted.
    shows: Vec<usize>,
    /// The value of [`Targets::revision`] when this painting last came to need rendering.
    revision: u64,
}

struct TargetState {
    image: Image,
    viewport: Viewport,
    max_scale: Option<f32>,
    /// The allocations of a dropped painting, for the next one to reuse.
    spare: Option<(DrawList, Vec<usize>)>,
    /// Used by `prune`: how the next older painting is seen, and what the history has cost so far.
    visibility: Visibility,
    history: usize,
    has_lost_paint: bool,
}

#[derive(Default)]
pub(crate) struct Targets {
    /// Oldest first: each target's latest painting, and the earlier ones that those still show.
    log: Vec<Painting>,
    targets: HashMap<usize, TargetState>,
    /// Grows whenever a target needs rendering.
    pub revision: u64,
    /// The latest revision that was handed to a renderer.
    rendered: u64,
}

impl Targets {
    /// With a `max_scale` it is a sharp target, which follows the window's scale up to that.
    pub fn add(&mut self, atlas: &Atlas, image: Image, max_scale: Option<f32>) {
        let viewport = Viewport::filling(image.size().as_uvec2(), 1.0);
        let state = TargetState {
            image,
            viewport,
            max_scale,
            spare: None,
            visibility: Visibility::Hidden,
            history: 0,
            has_lost_paint: false,
        };
        self.targets.insert(image.id.slot(), state);
        // Clear it, since its space in the atlas may hold the pixels of a freed image.
        self.paint(atlas, image, |_| {});
    }

    pub fn paint(&mut self, atlas: &Atlas, image: Image, draw: impl FnOnce(&mut DrawList)) {
        let target = image.id.slot();
        let Some(state) = self.targets.get_mut(&target).filter(|it| it.image == image) else {
            return;
        };
        let (mut list, mut shows) = state.spare.take().unwrap_or_default();
        reset(&mut list, &mut shows);
        list.set_viewport(state.viewport);
        draw(&mut list);
        let mut previous = None;
        for slot in list.slots() {
            // Neighbouring sprites often share an image, so skip the lookups for those.
            if previous == Some(slot) {
                continue;
            }
            previous = Some(slot);
            let Some(&Slot { whole, .. }) = atlas.slots().get(slot) else { continue };
            if self.targets.contains_key(&whole) && !shows.contains(&whole) {
                shows.push(whole);
            }
        }
        self.revision += 1;
        self.log.push(Painting { target, list, shows, revision: self.revision });
        self.prune();
    }

    /// The paintings that a renderer must draw, oldest first, to catch up from `revision`.
    /// `None` asks for all of them.
    pub fn paintings_since(
        &self,
        revision: Option<u64>,
    ) -> impl Iterator<Item = (&DrawList, Image, &Viewport)> {
        let changed = self.log.iter().filter(move |it| Some(it.revision) > revision);
        changed.map(|painting| {
            let state = &self.targets[&painting.target];
            (&painting.list, state.image, &state.viewport)
        })
    }

    pub fn mark_rendered(&mut self) {
        self.rendered = self.revision;
    }

    pub fn forget_freed(&mut self, atlas: &Atlas) {
        let count = self.targets.len();
        self.targets.retain(|_, state| atlas.contains(state.image));
        if self.targets.len() < count {
            self.log.retain_mut(|painting| {
                painting.shows.retain(|shown| self.targets.contains_key(shown));
                self.targets.contains_key(&painting.target)
            });
            self.prune();
        }
    }

    /// Resizes each sharp target for the window's `scale`, and marks it for rendering.
    pub fn follow_scale(&mut self, atlas: &mut Atlas, scale: f32) {
        let mut stale = Vec::new();
        for (&target, state) in &mut self.targets {
            if state.follow_scale(atlas, scale) {
                stale.push(target);
            }
        }
        if stale.is_empty() {
            return;
        }
        // A resized target may show an older state of another target. If so, replay everything.
        let mut changed_later = Vec::new();
        for Painting { target, shows, .. } in self.log.iter().rev() {
            if !stale.contains(target) {
                changed_later.push(*target);
            } else if shows.iter().any(|shown| changed_later.contains(shown)) {
                return self.refresh();
            }
        }
        self.revision += 1;
        let repainted = self.log.iter_mut().filter(|painting| stale.contains(&painting.target));
        repainted.for_each(|painting| painting.revision = self.revision);
    }

    /// Marks every target for rendering, as is needed when an image has been reloaded.
    pub fn refresh(&mut self) {
        self.revision += 1;
        self.log.iter_mut().for_each(|painting| painting.revision = self.revision);
    }

    /// Drops the paintings that no longer affect any target, working back from the latest.
    fn prune(&mut self) {
        for state in self.targets.values_mut() {
            (state.visibility, state.history) = (Visibility::AsLatest, 0);
        }
        for index in (0..self.log.len()).rev() {
            let painting = &mut self.log[index];
            let Some(state) = self.targets.get_mut(&painting.target) else { continue };
            let visibility = mem::replace(&mut state.visibility, Visibility::Hidden);
            if visibility == Visibility::Hidden {
                let Painting { list, shows, .. } = self.log.remove(index);
                state.spare = Some((list, shows));
                continue;
            }
            let is_rendered = painting.revision <= self.rendered;
            if visibility == Visibility::InHistory {
                state.history += painting.cost(state.viewport, is_rendered);
            }
            if visibility == Visibility::InHistory && state.history > MAX_HISTORY {
                let is_lost = !is_rendered && !painting.list.is_empty();
                if is_lost && !mem::replace(&mut state.has_lost_paint, true) {
                    log::warn!("a target was added to too often between frames, and loses paint");
                }
                // Over budget: this painting becomes the blank that a replay starts from. It takes
                // the oldest revision so that it is not rendered now, which would erase the target.
                reset(&mut painting.list, &mut painting.shows);
                let target = painting.target;
                let oldest = self.log.iter().find(|other| other.target == target);
                self.log[index].revision = oldest.map_or(0, |oldest| oldest.revision);
            }
            let is_latest = visibility == Visibility::AsLatest;
            let through = if is_latest { Visibility::InLatest } else { Visibility::InHistory };
            for shown in &self.log[index].shows {
                if let Some(state) = self.targets.get_mut(shown) {
                    state.visibility = state.visibility.max(through);
                }
            }
        }
    }
}

impl Painting {
    fn cost(&self, viewport: Viewport, is_rendered: bool) -> usize {
        let pixels = viewport.window_size().element_product() as usize;
        let textures = self.list.extra_texture_pairs() * pixels / PIXELS_PER_COST;
        let discount = if is_rendered { 1 } else { UNRENDERED_FACTOR };
        (PAINTING_COST + self.list.sprite_count()) / discount + textures
    }
}

impl TargetState {
    /// Returns whether the target was resized.
    fn follow_scale(&mut self, atlas: &mut Atlas, scale: f32) -> bool {
        // Past the maximum, use the scale divided by a whole number, so that texels stay even.
        let scale = self.max_scale.map(|max| scale / (scale / max).ceil());
        let Some(scale) = scale.filter(|scale| *scale != self.viewport.scale()) else {
            return false;
        };
        let size = (self.image.size() * scale).round().max(Vec2::ONE).as_uvec2();
        match atlas.add_blank(size, size) {
            Ok(resized) => {
                atlas.replace(self.image, resized);
                self.viewport = Viewport::filling(size, scale);
                true
            }
            Err(cause) => {
                log::warn!("a sharp target keeps its resolution: {cause}");
                self.max_scale = None;
                false
            }
        }
    }
}

fn reset(list: &mut DrawList, shows: &mut Vec<usize>) {
    list.clear();
    list.set_background(Color::TRANSPARENT);
    shows.clear();
}
