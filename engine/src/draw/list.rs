use std::mem;
use std::time::Duration;

use foldhash::HashMap;
use glam::Affine2;

use super::instance::Instance;
use super::instance_buffer::InstanceBuffer;
use super::layer::{Item, LayerList, PlacedItem, Run, Shading, View};
use super::light::placing::Lightings;
use super::mask::StoredMask;
use super::retained::DrawnChunks;
use super::shader::effect::StoredPass;
use super::shader::material::MaterialStore;
use super::shape::table::ShapeTable;
use super::sprite_kinds::SpriteKinds;
use super::swarm_data::DrawnSwarm;
use super::{Layer, Material};
use crate::image::handle::ImageId;
use crate::math::{Blend, Camera, Color, Rect, Viewport};
use crate::text::store::TextStore;

/// Anything that can add itself to a [`DrawList`]. Implement it for your own composites.
pub trait Drawable {
    /// Adds `self` to the list.
    fn draw_to(self, list: &mut DrawList);
}

/// A closure draws several things as one, such as a [mask](DrawList::push_mask).
impl<F: FnOnce(&mut DrawList)> Drawable for F {
    fn draw_to(self, list: &mut DrawList) {
        self(list);
    }
}

/// A frame's drawing, as plain owned data.
///
/// Drawing only appends to memory, and a cleared list keeps that memory, so a steady frame
/// allocates nothing. Sprites, fills, lines and nine-slices from any images share one draw call
/// until the camera, clip, mask, lighting or material changes, or one of them has to cover earlier text.
#[derive(Clone, Debug)]
pub struct DrawList {
    /// The current layer. It is taken out of `layers` so that drawing a sprite needs no lookup.
    active: LayerList,
    active_index: usize,
    /// In no order. The one at `active_index` is a placeholder.
    layers: Vec<LayerList>,
    layer_indices: HashMap<Layer, usize>,
    pub(crate) camera: Camera,
    pub(super) clips: Vec<Rect>,
    pub(super) shading: Shading,
    /// Each includes those before it.
    pub(super) transforms: Vec<Affine2>,
    pub(super) snapped_transform: Option<Affine2>,
    /// All ones under a transform, so that one test finds every sprite that needs more work.
    pub(super) detour: u32,
    pub(super) sort_y: Option<f32>,
    pub(crate) kinds: SpriteKinds,
    pub(crate) texts: TextStore,
    pub(crate) shapes: ShapeTable,
    pub(crate) masks: Vec<StoredMask>,
    pub(crate) retained: Vec<DrawnChunks>,
    pub(crate) swarms: Vec<DrawnSwarm>,
    /// The most threads that have filled it. Its upload uses as many.
    pub(crate) threads: usize,
    pub(crate) materials: MaterialStore,
    pub(crate) passes: Vec<StoredPass>,
    pub(crate) lightings: Lightings,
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
            transforms: Vec::new(),
            snapped_transform: None,
            detour: 0,
            sort_y: None,
            kinds: SpriteKinds::default(),
            texts: TextStore::default(),
            shapes: ShapeTable::default(),
            masks: Vec::new(),
            retained: Vec::new(),
            swarms: Vec::new(),
            threads: 1,
            materials: MaterialStore::default(),
            passes: Vec::new(),
            lightings: Lightings::default(),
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
            list.has_shapes = false;
        }
        self.active_index = 0;
        mem::swap(&mut self.active, &mut self.layers[0]);
        self.camera = Camera::SCREEN;
        self.clips.clear();
        self.transforms.clear();
        self.note_transform();
        self.sort_y = None;
        self.kinds = SpriteKinds::default();
        self.texts.clear();
        self.shapes.texels.clear();
        self.masks.clear();
        self.retained.clear();
        self.swarms.clear();
        self.threads = 1;
        self.shading = Shading::PLAIN;
        self.materials.clear();
        self.lightings.clear();
        self.passes.clear();
        self.start_run();
    }

    /// Adds a sprite, text, panel or anything else that is [`Drawable`].
    #[inline]
    pub fn draw(&mut self, drawable: impl Drawable) {
        drawable.draw_to(self);
    }

    /// The camera for what is drawn next.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Sets the camera for what is drawn next.
    pub fn set_camera(&mut self, camera: Camera) {
        self.place_lighting(camera);
        self.swap_camera(camera);
    }

    /// Changes the camera with no effect on where the lights are.
    pub(crate) fn swap_camera(&mut self, camera: Camera) {
        self.camera = camera;
        self.note_transform();
        self.start_run();
    }

    /// Sets the layer for what is drawn next.
    pub fn set_layer(&mut self, layer: Layer) {
        if !self.is_making_mask() {
            self.switch_layer(layer);
        }
    }

    #[inline]
    pub(super) fn current_layer(&self) -> Layer {
        self.active.layer
    }

    pub(super) fn switch_layer(&mut self, layer: Layer) {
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

    /// Runs a custom shader on the sprites, shapes and meshes that are drawn next, and on
    /// [`shaded`](crate::Text::shaded) text.
    pub fn set_material(&mut self, material: &Material) {
        self.shading.material = Some(self.materials.push(material));
        self.start_run();
    }

    /// How far the current material reaches beyond a sprite's art, in texels.
    pub(crate) fn material_margin(&self) -> f32 {
        self.materials.margin(self.shading.material)
    }

    /// Draws what comes next with no custom shader.
    pub fn clear_material(&mut self) {
        self.shading.material = None;
        self.start_run();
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
    /// one, maps have no parallax, their repeating images cover just the map, and large shapes are
    /// not cut to what is in view.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = Some(viewport);
    }

    #[inline]
    pub(crate) fn push(&mut self, instance: Instance) {
        self.kinds.note_sampling(&instance);
        self.active.instances.push(instance);
        if ImageId(instance.image | self.detour).has_pieces() {
            self.redo_last();
        }
    }

    /// Transforms the last instance, and replaces it with its pieces. Passing the instance in would
    /// make the inlined `push` copy every sprite to the stack.
    #[cold]
    #[inline(never)]
    fn redo_last(&mut self) {
        if let Some((&whole, earlier)) = self.active.instances.split_last() {
            self.active.instances.truncate(earlier.len());
            match self.transform() {
                Some(transform) => self.push_transformed(whole, transform),
                None => self.push_pieces(whole),
            }
        }
    }

    pub(super) fn push_pieces(&mut self, whole: Instance) {
        self.kinds.note_image(&whole);
        whole.pieces().for_each(|piece| self.active.instances.push(piece));
    }

    #[inline]
    pub(crate) fn push_blended(&mut self, instance: Instance, call_blend: Blend) {
        if call_blend == Blend::Over {
            self.push(instance);
        } else {
            self.blended(call_blend, |list| list.push(instance));
        }
    }

    /// Runs `draw` in a draw call that has this blend mode.
    #[inline]
    pub(crate) fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        let is_own_call = blend.of_call() != Blend::Over;
        if is_own_call {
            self.shading.blend = blend;
            self.start_run();
        }
        draw(self);
        if is_own_call {
            self.shading.blend = Blend::Over;
            self.start_run();
        }
    }

    #[inline]
    pub(super) fn push_shape(&mut self, instance: Instance) {
        self.active.instances.push(instance);
        self.active.has_shapes = true;
    }

    /// The current layer's instances.
    pub(super) fn instances_mut(&mut self) -> &mut InstanceBuffer {
        &mut self.active.instances
    }

    /// `y` is in the world, and is its place in a layer that sorts by y.
    pub(crate) fn push_item(&mut self, item: Item, y: f32) {
        let placed = PlacedItem {
            before: self.active.instances.len(),
            view: self.view(),
            transform: self.transform(),
            sort_y: self.sort_y.unwrap_or(y),
            item,
        };
        self.active.items.push(placed);
    }

    /// Runs `draw` with no camera, transform, lighting or material, above what the layer holds so far.
    pub(crate) fn overlay(&mut self, draw: impl FnOnce(&mut Self)) {
        let shading = self.shading;
        self.shading = Shading { mask: shading.mask, ..Shading::PLAIN };
        self.on_screen(|list| list.group(f32::INFINITY, draw));
        self.shading = shading;
        self.start_run();
    }

    /// Runs `draw` with no camera or transform.
    pub(super) fn on_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        let (camera, transforms) = (self.camera, mem::take(&mut self.transforms));
        self.swap_camera(Camera::SCREEN);
        draw(self);
        self.transforms = transforms;
        self.swap_camera(camera);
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

    fn view(&self) -> View {
        View { camera: self.camera, clip: self.clip(), shading: self.shading }
    }

    pub(super) fn start_run(&mut self) {
        if self.active.runs.capacity() == 0 {
            // Most layers have one run, and a game can have thousands of layers.
            self.active.runs.reserve_exact(1);
        }
        let run =
            Run { start: self.active.instances.len(), view: self.view(), sort_y: self.sort_y };
        self.active.runs.pop_if(|last| last.start == run.start);
        if self.active.runs.last().is_none_or(|it| (it.sort_y, it.view) != (run.sort_y, run.view)) {
            self.active.runs.push(run);
        }
    }
}

/// Reserves space, growing by an eighth where `Vec` would double, so that little is wasted.
#[cold]
pub(super) fn grow_by_an_eighth<T>(items: &mut Vec<T>, additional: usize) {
    if items.len() + additional > items.capacity() {
        items.reserve_exact(additional + (items.len() + additional) / 8 + items.len().min(64));
    }
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new()
    }
}
