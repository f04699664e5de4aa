use std::mem;
use std::time::Duration;

use super::instance::Instance;
use super::light::lighting::StoredLighting;
use super::shader::material::MaterialStore;
use super::{Light, Lighting, Material, Retained};
use crate::image::handle::ImageId;
use crate::math::{Camera, Color, Rect, Viewport};
use crate::text::Text;
use crate::text::store::TextStore;

/// Anything that can add itself to a [`DrawList`]. Implement it for your own composites.
pub trait Drawable {
    /// Adds `self` to the list.
    fn draw_to(self, list: &mut DrawList);
}

/// A level in the drawing order. Higher layers cover lower ones, whichever was drawn first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    level: i32,
    pub(crate) y_sorted: bool,
}

impl Layer {
    /// A layer in which later things cover earlier ones. Every frame starts on `Layer::new(0)`.
    pub const fn new(level: i32) -> Self {
        Self { level, y_sorted: false }
    }

    /// A layer in which things placed further down cover those further up, and at the same `y`
    /// later things cover earlier ones. It lies just above the plain layer of its level.
    pub const fn y_sorted(level: i32) -> Self {
        Self { level, y_sorted: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct View {
    pub camera: Camera,
    /// In logical pixels.
    pub clip: Option<Rect>,
    pub shading: Shading,
}

/// The material and lighting of some sprites, as indices into the draw list's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shading {
    pub material: Option<u32>,
    pub lighting: Option<u32>,
}

impl Shading {
    pub const PLAIN: Self = Self { material: None, lighting: None };
}

/// The state shared by a layer's instances from index `start` until the next run starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: usize,
    pub view: View,
    pub sort_y: Option<f32>,
}

/// Text, retained sprites or a screen pass, added just before the instance at index `before`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedItem {
    pub before: usize,
    pub view: View,
    pub sort_y: f32,
    pub item: Item,
}

/// An index into the list's texts, its retained sprites or its materials.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Text(usize),
    Retained(usize),
    ScreenPass(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerList {
    pub layer: Layer,
    pub instances: Vec<Instance>,
    /// The changes of state, in order. The first run starts at instance 0.
    pub runs: Vec<Run>,
    pub items: Vec<PlacedItem>,
}

/// A frame's drawing, as plain owned data.
///
/// Drawing only appends to memory, and a cleared list keeps that memory, so a steady frame
/// allocates nothing. Sprites, fills, lines and nine-slices from any images share one draw call
/// until the camera, clip, lighting or material changes, or one of them has to cover earlier text.
#[derive(Clone, Debug)]
pub struct DrawList {
    /// The current layer. It is kept out of `others` so that drawing a sprite needs no lookup.
    active: LayerList,
    /// The other layers, from the bottom up.
    others: Vec<LayerList>,
    pub(crate) camera: Camera,
    clips: Vec<Rect>,
    shading: Shading,
    sort_y: Option<f32>,
    pub(crate) has_linear_sprite: bool,
    pub(crate) texts: TextStore,
    pub(crate) retained: Vec<Retained>,
    pub(crate) materials: MaterialStore,
    pub(crate) lightings: Vec<StoredLighting>,
    pub(crate) lights: Vec<Light>,
    pub(crate) background: Color,
    pub(crate) bars: Color,
    pub(crate) time: Duration,
    pub(crate) viewport: Option<Viewport>,
}

impl DrawList {
    /// An empty list with a black background.
    pub fn new() -> Self {
        let mut list = Self {
            active: LayerList::default(),
            others: Vec::new(),
            camera: Camera::SCREEN,
            clips: Vec::new(),
            shading: Shading::PLAIN,
            sort_y: None,
            has_linear_sprite: false,
            texts: TextStore::default(),
            retained: Vec::new(),
            materials: MaterialStore::default(),
            lightings: Vec::new(),
            lights: Vec::new(),
            background: Color::BLACK,
            bars: Color::BLACK,
            time: Duration::ZERO,
            viewport: None,
        };
        list.start_run();
        list
    }

    /// Resets all drawing and state, except the background, bar colour, time and viewport.
    pub fn clear(&mut self) {
        // Drop layers that went unused for a frame, or a game with changing levels would leak them.
        self.others.retain(|list| !list.runs.is_empty());
        self.set_layer(Layer::default());
        for list in self.others.iter_mut().chain([&mut self.active]) {
            list.instances.clear();
            list.runs.clear();
            list.items.clear();
        }
        self.camera = Camera::SCREEN;
        self.clips.clear();
        self.sort_y = None;
        self.has_linear_sprite = false;
        self.texts.clear();
        self.retained.clear();
        self.shading = Shading::PLAIN;
        self.materials.clear();
        self.lightings.clear();
        self.lights.clear();
        self.start_run();
    }

    /// Adds a sprite, text, panel or anything else that is [`Drawable`].
    #[inline]
    pub fn draw(&mut self, drawable: impl Drawable) {
        drawable.draw_to(self);
    }

    /// Like [`draw`](Self::draw), but a y-sorted layer sorts all of it as if placed at `y`.
    /// Use it for something that jumps, or for a body and what it carries.
    pub fn draw_sorted_at(&mut self, y: f32, drawable: impl Drawable) {
        self.group(y, |list| list.draw(drawable));
    }

    /// The camera for what is drawn next.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Sets the camera for what is drawn next.
    pub fn set_camera(&mut self, camera: Camera) {
        self.camera = camera;
        self.start_run();
    }

    /// Sets the layer for what is drawn next.
    pub fn set_layer(&mut self, layer: Layer) {
        if layer == self.active.layer {
            return;
        }
        let next = match self.others.binary_search_by_key(&layer, |list| list.layer) {
            Ok(index) => self.others.remove(index),
            Err(_) => LayerList { layer, ..LayerList::default() },
        };
        let previous = mem::replace(&mut self.active, next);
        let index = self.others.partition_point(|list| list.layer < previous.layer);
        self.others.insert(index, previous);
        self.start_run();
    }

    /// Hides whatever is drawn next outside `area`, until [`pop_clip`](Self::pop_clip).
    ///
    /// The area is in logical pixels under any camera, and is intersected with the current clip.
    pub fn push_clip(&mut self, area: Rect) {
        let area = if area.is_empty() { Rect::default() } else { area };
        self.clips.push(self.clips.last().map_or(area, |outer| outer.intersection(area)));
        self.start_run();
    }

    /// Ends the latest clip, if there is one.
    pub fn pop_clip(&mut self) {
        self.clips.pop();
        self.start_run();
    }

    /// Lights the sprites that are drawn next, on any layer. The lights are placed by the current
    /// camera. Text and the background are never lit. Each call costs a light map.
    pub fn set_lighting(&mut self, lighting: Lighting<'_>) {
        self.shading.lighting = Some(self.lightings.len() as u32);
        self.lightings.push(lighting.store(self.camera, &mut self.lights));
        self.start_run();
    }

    /// Leaves what is drawn next unlit, in its own colours.
    pub fn clear_lighting(&mut self) {
        self.shading.lighting = None;
        self.start_run();
    }

    /// Runs a custom shader on the sprites that are drawn next. It does not affect text.
    pub fn set_material(&mut self, material: &Material) {
        self.shading.material = Some(self.materials.push(material));
        self.start_run();
    }

    /// Draws what comes next with no custom shader.
    pub fn clear_material(&mut self) {
        self.shading.material = None;
        self.start_run();
    }

    /// Runs a custom shader over the whole logical screen, on all that is below it in the drawing
    /// order, text included. What is above it is untouched. Each call costs a render pass.
    pub fn shade_screen(&mut self, material: &Material) {
        let item = Item::ScreenPass(self.materials.push(material));
        self.push_item(item, f32::INFINITY);
    }

    /// Sets the colour behind everything.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Sets the colour of the letterbox bars.
    pub fn set_bar_color(&mut self, color: Color) {
        self.bars = color;
    }

    /// Sets the time for animated tiles and shaders. Runners set the game time before each frame.
    pub fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    /// Sets the viewport that the list will be shown in, as runners do before each frame. Without
    /// one, maps have no parallax, and their repeating images cover just the map.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = Some(viewport);
    }

    #[inline]
    pub(crate) fn push(&mut self, instance: Instance) {
        if instance.style & Instance::LINEAR != 0 {
            self.has_linear_sprite = true;
        }
        let instances = &mut self.active.instances;
        if instances.len() == instances.capacity() {
            grow_by_an_eighth(instances, 1);
        }
        instances.push(instance);
        if ImageId(instance.image).has_pieces() {
            self.split_last();
        }
    }

    /// Replaces the last instance with its pieces. Passing the instance in would make the inlined
    /// `push` copy every sprite to the stack.
    #[cold]
    #[inline(never)]
    fn split_last(&mut self) {
        if let Some(whole) = self.active.instances.pop() {
            whole.pieces().for_each(|piece| self.push(piece));
        }
    }

    /// `y` is its place in a layer that sorts by y.
    pub(crate) fn push_item(&mut self, item: Item, y: f32) {
        let placed = PlacedItem {
            before: self.active.instances.len(),
            view: self.view(),
            sort_y: self.sort_y.unwrap_or(y),
            item,
        };
        self.active.items.push(placed);
    }

    /// Makes all that `draw` adds sort as one thing at `y`. In nested groups the outer `y` wins.
    pub(crate) fn group(&mut self, y: f32, draw: impl FnOnce(&mut Self)) {
        if self.sort_y.is_some() || !self.active.layer.y_sorted {
            return draw(self);
        }
        self.sort_y = Some(y);
        self.start_run();
        draw(self);
        self.sort_y = None;
        self.start_run();
    }

    /// Runs `draw` with no camera, lighting or material, above what the layer holds so far.
    pub(crate) fn overlay(&mut self, draw: impl FnOnce(&mut Self)) {
        let (camera, shading) = (self.camera, mem::take(&mut self.shading));
        self.set_camera(Camera::SCREEN);
        self.group(f32::INFINITY, draw);
        self.shading = shading;
        self.set_camera(camera);
    }

    pub(crate) fn clip(&self) -> Option<Rect> {
        self.clips.last().copied()
    }

    /// Every layer, from the bottom up.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &LayerList> {
        let below = self.others.partition_point(|list| list.layer < self.active.layer);
        let (below, above) = self.others.split_at(below);
        below.iter().chain([&self.active]).chain(above)
    }

    /// The atlas slots that it draws from, with repeats.
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        let loose = self.layers().flat_map(|layer| &layer.instances).map(Instance::slot);
        loose.chain(self.retained.iter().flat_map(|retained| retained.0.slots().iter().copied()))
    }

    /// How many sprites it has, not counting retained ones.
    pub(crate) fn sprite_count(&self) -> usize {
        self.layers().map(|layer| layer.instances.len()).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.layers().all(|layer| layer.instances.is_empty() && layer.items.is_empty())
    }

    /// How many pairs of extra textures it needs: one for each lighting, one for all screen passes.
    pub(crate) fn extra_texture_pairs(&self) -> usize {
        let mut items = self.layers().flat_map(|layer| &layer.items);
        self.lightings.len() + usize::from(items.any(|it| matches!(it.item, Item::ScreenPass(_))))
    }

    fn view(&self) -> View {
        View { camera: self.camera, clip: self.clip(), shading: self.shading }
    }

    fn start_run(&mut self) {
        let run =
            Run { start: self.active.instances.len(), view: self.view(), sort_y: self.sort_y };
        self.active.runs.pop_if(|last| last.start == run.start);
        self.active.runs.push(run);
    }
}

/// Reserves space, growing by an eighth where `Vec` would double, so that little is wasted.
#[cold]
pub(super) fn grow_by_an_eighth<T>(items: &mut Vec<T>, additional: usize) {
    if items.len() + additional > items.capacity() {
        items.reserve_exact(additional + (items.len() + additional) / 8 + 64);
    }
}

impl Drawable for Text<'_> {
    fn draw_to(self, list: &mut DrawList) {
        let index = list.texts.push(self);
        list.push_item(Item::Text(index), self.style.position.y);
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}

impl LayerList {
    /// Each run, with the range of instances that it covers.
    pub fn spans(&self) -> impl Iterator<Item = (&Run, std::ops::Range<usize>)> {
        let ends = self.runs.iter().skip(1).map(|next| next.start).chain([self.instances.len()]);
        self.runs.iter().zip(ends).map(|(run, end)| (run, run.start..end))
    }
}
