use std::mem;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;

use super::instance::Instance;
use super::instance_buffer::InstanceBuffer;
use super::layer::{Item, LayerList, PlacedItem, Run, Shading, View};
use super::light::lighting::StoredLighting;
use super::shader::material::MaterialStore;
use super::sprite_kinds::SpriteKinds;
use super::swarm_data::DrawnSwarm;
use super::{Layer, Light, Lighting, Material, Retained};
use crate::image::handle::ImageId;
use crate::math::{Camera, Color, Rect, Viewport};
use crate::text::Text;
use crate::text::store::TextStore;

/// Anything that can add itself to a [`DrawList`]. Implement it for your own composites.
pub trait Drawable {
    /// Adds `self` to the list.
    fn draw_to(self, list: &mut DrawList);
}

/// A frame's drawing, as plain owned data.
///
/// Drawing only appends to memory, and a cleared list keeps that memory, so a steady frame
/// allocates nothing. Sprites, fills, lines and nine-slices from any images share one draw call
/// until the camera, clip, lighting or material changes, or one of them has to cover earlier text.
#[derive(Clone, Debug)]
pub struct DrawList {
    /// The current layer. It is taken out of `layers` so that drawing a sprite needs no lookup.
    active: LayerList,
    active_index: usize,
    /// In no order. The one at `active_index` is a placeholder.
    layers: Vec<LayerList>,
    layer_indices: HashMap<Layer, usize>,
    pub(crate) camera: Camera,
    clips: Vec<Rect>,
    shading: Shading,
    sort_y: Option<f32>,
    pub(crate) kinds: SpriteKinds,
    pub(crate) texts: TextStore,
    pub(crate) retained: Vec<Retained>,
    pub(crate) swarms: Vec<DrawnSwarm>,
    /// The most threads that have filled it. Its upload uses as many.
    pub(crate) threads: usize,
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
            active_index: 0,
            layers: vec![LayerList::default()],
            layer_indices: HashMap::from_iter([(Layer::default(), 0)]),
            camera: Camera::SCREEN,
            clips: Vec::new(),
            shading: Shading::PLAIN,
            sort_y: None,
            kinds: SpriteKinds::default(),
            texts: TextStore::default(),
            retained: Vec::new(),
            swarms: Vec::new(),
            threads: 1,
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
        mem::swap(&mut self.active, &mut self.layers[self.active_index]);
        // Drop layers that went unused for a frame, or a game with changing levels would leak them.
        // The default layer has a run in every frame, so it stays first.
        self.layers.retain(|list| !list.runs.is_empty());
        if self.layers.len() < self.layer_indices.len() {
            self.layer_indices.clear();
            self.layer_indices.extend(self.layers.iter().map(|list| list.layer).zip(0..));
        }
        for list in &mut self.layers {
            list.instances.truncate(0);
            list.runs.clear();
            list.items.clear();
        }
        self.active_index = 0;
        mem::swap(&mut self.active, &mut self.layers[0]);
        self.camera = Camera::SCREEN;
        self.clips.clear();
        self.sort_y = None;
        self.kinds = SpriteKinds::default();
        self.texts.clear();
        self.retained.clear();
        self.swarms.clear();
        self.threads = 1;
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
        let index = *self.layer_indices.entry(layer).or_insert(self.layers.len());
        if index == self.layers.len() {
            self.layers.push(LayerList { layer, ..LayerList::default() });
        }
        mem::swap(&mut self.active, &mut self.layers[self.active_index]);
        mem::swap(&mut self.active, &mut self.layers[index]);
        self.active_index = index;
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
        self.kinds.note_sampling(&instance);
        self.active.instances.push(instance);
        if ImageId(instance.image).has_pieces() {
            self.split_last();
        }
    }

    /// Replaces the last instance with its pieces. Passing the instance in would make the inlined
    /// `push` copy every sprite to the stack.
    #[cold]
    #[inline(never)]
    fn split_last(&mut self) {
        self.kinds.has_pieces = true;
        if let Some((&whole, earlier)) = self.active.instances.split_last() {
            self.active.instances.truncate(earlier.len());
            whole.pieces().for_each(|piece| self.push(piece));
        }
    }

    /// The current layer's instances.
    pub(super) fn instances_mut(&mut self) -> &mut InstanceBuffer {
        &mut self.active.instances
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
        if !self.sorts_each_by_y() {
            return draw(self);
        }
        self.sort_next_at(Some(y));
        draw(self);
        self.sort_next_at(None);
    }

    /// Whether the layer sorts by y, and no group is open.
    pub(crate) fn sorts_each_by_y(&self) -> bool {
        self.active.layer.y_sorted && self.sort_y.is_none()
    }

    /// Sets the `y` that the next things sort by. With `None`, each sorts by its own.
    pub(crate) fn sort_next_at(&mut self, y: Option<f32>) {
        if y != self.sort_y {
            self.sort_y = y;
            self.start_run();
        }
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

    /// `index` is the layer's place in [`layers`](Self::layers).
    pub(crate) fn layer(&self, index: usize) -> &LayerList {
        if index == self.active_index { &self.active } else { &self.layers[index] }
    }

    /// Every layer, in no order.
    pub(crate) fn layers(&self) -> impl ExactSizeIterator<Item = &LayerList> {
        (0..self.layers.len()).map(|index| self.layer(index))
    }

    /// The images that it draws, piece by piece, with repeats.
    pub(crate) fn images(&self) -> impl Iterator<Item = ImageId> {
        let loose = self.layers().flat_map(|layer| layer.instances.iter());
        let retained = self.retained.iter().flat_map(|retained| retained.0.smallest_of_each());
        let swarms = self.swarms.iter().flat_map(|swarm| &swarm.data.smallest_of_each);
        loose.chain(retained).chain(swarms).map(|instance| ImageId(instance.image))
    }

    /// About how much memory it keeps alive.
    pub(crate) fn bytes(&self) -> usize {
        let unshared = self.retained.iter().filter(|it| Arc::strong_count(&it.0) == 1);
        let retained: usize = unshared.map(|it| it.0.instances.len()).sum();
        // A swarm that changes leaves its old records to whichever list still holds them.
        let swarms: usize = self.swarms.iter().map(|it| size_of_val(it.data.records.rows())).sum();
        self.instance_bytes()
            + retained * size_of::<Instance>()
            + swarms
            + size_of_val(self.lights.as_slice())
            + self.texts.bytes()
    }

    /// The memory that its ordinary sprites take, spare room included.
    pub(crate) fn instance_bytes(&self) -> usize {
        self.layers().map(|layer| layer.instances.bytes()).sum()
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
        if self.active.runs.capacity() == 0 {
            // Most layers have one run, and a game can have thousands of layers.
            self.active.runs.reserve_exact(1);
        }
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
        items.reserve_exact(additional + (items.len() + additional) / 8 + items.len().min(64));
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
