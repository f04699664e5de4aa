//! The drawing that render targets are made of, kept so that their pixels can be made again.

use std::mem;

use foldhash::HashMap;
use glam::Vec2;

use crate::draw::DrawList;
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::math::{Color, Viewport};

/// What a target's older paintings may cost together, in sprites: 2 MiB of them.
const MAX_HISTORY: usize = 1 << 16;
/// What a painting costs apart from its sprites, so that a target keeps at most 256.
const PAINTING_COST: usize = 256;
/// Until they are rendered, paintings are the only copy, so this many times more are kept.
const UNRENDERED_FACTOR: usize = 16;
/// Lights and screen passes need textures of their own in a replay. This bounds them at 256 MiB.
const PIXELS_PER_COST: usize = 512;

/// How a target's next older painting can be seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visibility {
    Hidden,
    /// Through an older painting. There is no end to those, so they are counted.
    InHistory,
    InLatest,
    AsLatest,
}

/// One call of `paint`. Targets are known by their first slots in the atlas.
struct Painting {
    target: usize,
    list: DrawList,
    /// The targets that it draws, as they were before it.
    shows: Vec<usize>,
    /// The count of changes when it last needed rendering.
    revision: u64,
}

struct TargetState {
    image: Image,
    viewport: Viewport,
    max_scale: Option<f32>,
    /// The memory of a forgotten painting, for the next.
    spare: Option<(DrawList, Vec<usize>)>,
    /// While pruning: whether its next older painting shows, and what its newer ones cost.
    visibility: Visibility,
    history: usize,
    has_lost_paint: bool,
}

#[derive(Default)]
pub(crate) struct Targets {
    /// Oldest first: the latest of each target, and those that show through them.
    log: Vec<Painting>,
    targets: HashMap<usize, TargetState>,
    revision: u64,
    /// The revision that a renderer last painted.
    rendered: u64,
}

impl Targets {
    /// `max_scale` makes it a sharp target.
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
        // Its room may hold a freed image's pixels.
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
            if previous.replace(slot) == Some(slot) {
                continue;
            }
            let whole = atlas.slots().get(slot).map(|slot| slot.whole);
            if let Some(whole) = whole
                && self.targets.contains_key(&whole)
                && !shows.contains(&whole)
            {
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

    /// Grows whenever a target needs rendering.
    pub fn revision(&self) -> u64 {
        self.revision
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

    /// Gives each sharp target the pixels that it needs at `scale`.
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
        // Another target that has changed since it was shown must be taken back through its history.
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

    /// Has every target rendered again, as when an image that it may show has changed.
    pub fn refresh(&mut self) {
        self.revision += 1;
        self.log.iter_mut().for_each(|painting| painting.revision = self.revision);
    }

    /// Forgets the paintings that no longer show, working back from the latest.
    fn prune(&mut self) {
        self.targets
            .values_mut()
            .for_each(|it| (it.visibility, it.history) = (Visibility::AsLatest, 0));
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
                // It becomes the clearing that a replay starts from. Under the oldest's revision
                // that is not rendered anew, so the pixels that the GPU holds stay.
                reset(&mut painting.list, &mut painting.shows);
                let target = painting.target;
                let oldest = self.log.iter().find(|other| other.target == target);
                self.log[index].revision = oldest.map_or(0, |oldest| oldest.revision);
            }
            let through = if visibility == Visibility::AsLatest {
                Visibility::InLatest
            } else {
                Visibility::InHistory
            };
            for shown in &self.log[index].shows {
                self.targets
                    .entry(*shown)
                    .and_modify(|it| it.visibility = it.visibility.max(through));
            }
        }
    }
}

impl Painting {
    fn cost(&self, viewport: Viewport, is_rendered: bool) -> usize {
        let pixels = viewport.window_size().element_product() as usize;
        let textures = self.list.extra_texture_count() * pixels / PIXELS_PER_COST;
        let discount = if is_rendered { 1 } else { UNRENDERED_FACTOR };
        (PAINTING_COST + self.list.sprite_count()) / discount + textures
    }
}

impl TargetState {
    /// Returns whether it has moved to new pixels.
    fn follow_scale(&mut self, atlas: &mut Atlas, scale: f32) -> bool {
        // Past its limit it is enlarged by a whole number, which keeps its pixels even.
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
