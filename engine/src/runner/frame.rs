use std::time::Duration;

use glam::{Affine2, Vec2};

use super::Cursor;
use super::session::Session;
use crate::assets::Assets;
use crate::draw::{DrawList, Drawable, Effect, Layer, Lighting, Material, Target};
use crate::gpu::Stats;
use crate::image::PendingPixels;
use crate::input::Input;
use crate::math::{Camera, Color, Rect, Scaling, Viewport};
use crate::ui::{Panes, Ui};

/// One frame of a game: its time, its input, and what it draws.
#[derive(Debug)]
pub struct Frame<'a> {
    session: &'a mut Session,
    assets: &'a mut Assets,
    viewport: Viewport,
}

/// One fixed step, from [`Frame::next_step`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// Its length, which never varies.
    pub delta: Duration,
    /// The input since the previous step. Exactly one step sees each press, unless a [`Ui`] has
    /// used it. Then none sees the press, the button being held, or its release.
    pub input: &'a Input,
}

impl<'a> Frame<'a> {
    pub(super) fn new(
        session: &'a mut Session,
        assets: &'a mut Assets,
        viewport: Viewport,
    ) -> Self {
        Self { session, assets, viewport }
    }

    /// Adds a sprite, text, panel or anything else that is [`Drawable`].
    #[inline]
    pub fn draw(&mut self, drawable: impl Drawable) {
        self.session.list.draw(drawable);
    }

    /// See [`DrawList::draw_parallel`].
    #[cfg(feature = "parallel")]
    pub fn draw_parallel<T: Sync>(
        &mut self,
        items: &[T],
        sprite: impl Fn(&T) -> crate::draw::Sprite + Sync,
    ) {
        self.session.list.draw_parallel(items, sprite);
    }

    /// See [`DrawList::draw_sorted_at`].
    pub fn draw_sorted_at(&mut self, y: f32, drawable: impl Drawable) {
        self.session.list.draw_sorted_at(y, drawable);
    }

    /// Sets the camera for what is drawn next.
    pub fn set_camera(&mut self, camera: Camera) {
        self.session.list.set_camera(camera);
    }

    /// The camera for what is drawn next.
    pub fn camera(&self) -> Camera {
        self.session.list.camera()
    }

    /// Sets the layer for what is drawn next.
    pub fn set_layer(&mut self, layer: Layer) {
        self.session.list.set_layer(layer);
    }

    /// See [`DrawList::push_clip`].
    pub fn push_clip(&mut self, area: Rect) {
        self.session.list.push_clip(area);
    }

    /// Ends the latest clip, if there is one.
    pub fn pop_clip(&mut self) {
        self.session.list.pop_clip();
    }

    /// See [`DrawList::push_transform`].
    pub fn push_transform(&mut self, transform: Affine2) {
        self.session.list.push_transform(transform);
    }

    /// Ends the latest transform, if there is one.
    pub fn pop_transform(&mut self) {
        self.session.list.pop_transform();
    }

    /// See [`DrawList::push_mask`].
    pub fn push_mask(&mut self, mask: impl Drawable) {
        self.session.list.push_mask(mask);
    }

    /// See [`DrawList::push_inverted_mask`].
    pub fn push_inverted_mask(&mut self, mask: impl Drawable) {
        self.session.list.push_inverted_mask(mask);
    }

    /// Ends the latest mask, if there is one.
    pub fn pop_mask(&mut self) {
        self.session.list.pop_mask();
    }

    /// See [`DrawList::set_lighting`].
    pub fn set_lighting(&mut self, lighting: Lighting<'_>) {
        self.session.list.set_lighting(lighting);
    }

    /// Leaves what is drawn next unlit, in its own colours.
    pub fn clear_lighting(&mut self) {
        self.session.list.clear_lighting();
    }

    /// See [`DrawList::set_material`].
    pub fn set_material(&mut self, material: &Material) {
        self.session.list.set_material(material);
    }

    /// Draws what comes next with no custom shader.
    pub fn clear_material(&mut self) {
        self.session.list.clear_material();
    }

    /// See [`DrawList::shade_screen`].
    pub fn shade_screen(&mut self, material: &Material) {
        self.session.list.shade_screen(material);
    }

    /// See [`DrawList::apply_effect`].
    pub fn apply_effect(&mut self, effect: &Effect) {
        self.session.list.apply_effect(effect);
    }

    /// Asks for a copy of this frame once it is finished. See [`Assets::read_screen`].
    pub fn read_screen(&mut self) -> PendingPixels {
        self.assets.read_screen()
    }

    /// [`Assets::paint`], at this frame's time.
    pub fn paint(&mut self, target: Target, draw: impl FnOnce(&mut DrawList)) {
        self.assets.paint(target, |list| {
            list.set_time(self.session.clock.elapsed);
            draw(list);
        });
    }

    /// Gives `ui` this frame's input, lets `build` add its panes, and draws them over all else on
    /// the current layer. Returns what `build` does.
    pub fn ui<R>(&mut self, ui: &mut Ui, build: impl FnOnce(&mut Panes<'_>) -> R) -> R {
        let session = &mut *self.session;
        let was_shown_last_frame = ui.was_shown_last_frame();
        let result = ui.show(&mut session.list, self.assets, &session.input, &self.viewport, build);
        session.step_input.note_ui(ui, was_shown_last_frame);
        session.caret_area = ui.caret_area().or(session.caret_area);
        if let Some(text) = ui.copied() {
            session.clipboard.copy(text);
        }
        if let Some(widgets) = &mut session.widgets {
            widgets.add(ui);
        }
        if let Some(delay) = ui.wake_in() {
            session.schedule.request(delay);
        }
        result
    }

    /// Enables text entry for this frame: an input method appears beside `caret`, in logical
    /// pixels, and Ctrl+V types the clipboard's text. A UI's text field does this itself.
    pub fn accept_text_at(&mut self, caret: Rect) {
        self.session.caret_area = Some(caret);
    }

    /// Puts `text` on the clipboard. A headless run has a clipboard of its own.
    pub fn copy_text(&mut self, text: &str) {
        self.session.clipboard.copy(text);
    }

    /// Plays sounds and music.
    #[cfg(feature = "sound")]
    pub fn audio(&mut self) -> &mut crate::sound::Audio {
        &mut self.session.audio
    }

    /// Asks for another frame at once. Call it while anything moves, if the app
    /// [redraws on demand](crate::App::redraw_on_demand).
    pub fn request_redraw(&mut self) {
        self.request_redraw_after(Duration::ZERO);
    }

    /// Asks for another frame within `delay`. Any frame cancels the request, so ask in each one.
    pub fn request_redraw_after(&mut self, delay: Duration) {
        self.session.schedule.request(delay);
    }

    /// Sets the colour behind everything, for this frame and later ones.
    pub fn set_background(&mut self, color: Color) {
        self.session.list.set_background(color);
    }

    /// The list that this frame draws into, to hand to other code or to swap for your own.
    pub fn draw_list(&mut self) -> &mut DrawList {
        &mut self.session.list
    }

    /// The images and fonts, to load, free or measure with.
    pub fn assets(&mut self) -> &mut Assets {
        self.assets
    }

    /// The game time since the previous frame. Advance all animation by this.
    pub fn delta(&self) -> Duration {
        self.session.clock.delta
    }

    /// The game time since the start: the sum of every delta.
    pub fn elapsed(&self) -> Duration {
        self.session.clock.elapsed
    }

    /// [`elapsed`](Self::elapsed) in seconds.
    pub fn seconds(&self) -> f32 {
        self.elapsed().as_secs_f32()
    }

    /// A number to seed the game's random choices with. It differs for each run in a window, and
    /// is 0 off screen. A recording keeps it, so its playback makes the same choices.
    pub fn seed(&self) -> u64 {
        self.session.seed
    }

    /// Takes the next [fixed step](crate::App::fixed_step) that is due. Steps that a frame does
    /// not take are dropped. A frame that asks for none, as in a pause, also drops its input.
    ///
    /// ```
    /// # fn frame(frame: &mut sprightly::Frame, y: &mut f32) {
    /// while let Some(step) = frame.next_step() {
    ///     *y += 30.0 * step.delta.as_secs_f32();
    /// }
    /// # }
    /// ```
    pub fn next_step(&mut self) -> Option<Step<'_>> {
        let Session { clock, input, step_input, .. } = &mut *self.session;
        let delta = clock.take_step();
        let input = step_input.next(input, delta)?;
        Some(Step { delta: delta?, input })
    }

    /// How far time has run into the next fixed step, from 0 to 1, for drawing between steps.
    pub fn step_fraction(&self) -> f32 {
        self.session.clock.step_fraction()
    }

    /// The state and events of the keyboard, mouse and gamepads since the previous frame.
    pub fn input(&self) -> &Input {
        &self.session.input
    }

    /// The mouse's logical position, or `None` while it is off the logical screen.
    pub fn mouse(&self) -> Option<Vec2> {
        self.viewport.logical_from_window(self.input().mouse_px()?)
    }

    /// The world position that `camera` shows under the mouse, or `None` while that is off the
    /// camera's [viewport](Camera::viewport).
    pub fn mouse_in_world(&self, camera: Camera) -> Option<Vec2> {
        let mouse = self.mouse().filter(|&at| camera.area.is_none_or(|area| area.contains(at)))?;
        Some(self.viewport.world_from_logical(camera, mouse))
    }

    /// The logical screen.
    pub fn screen(&self) -> Rect {
        self.viewport.screen()
    }

    /// Where the logical screen sits in the window.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// What the latest rendered frame cost, or zeros if there has been none. A screenshot and
    /// [`Headless::run_for`](crate::Headless::run_for) skip rendering until their last frame.
    pub fn stats(&self) -> Stats {
        self.session.stats
    }

    /// False if a software driver is drawing, so that every frame keeps the processor busy. A game
    /// may then want to ask for fewer.
    pub fn has_gpu(&self) -> bool {
        self.session.has_gpu
    }

    /// Whether the window is fullscreen, or has been asked to be.
    pub fn is_fullscreen(&self) -> bool {
        self.session.settings.fullscreen
    }

    /// Enters or leaves borderless fullscreen.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.session.settings.fullscreen = fullscreen;
    }

    /// Changes the window's title. It can be called every frame.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.session.settings.title);
    }

    /// Changes or hides the cursor while it is over the window. It can be called every frame.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.session.cursor = cursor;
    }

    /// Keeps the cursor within the window while that has the focus, or frees it. macOS cannot.
    pub fn set_cursor_confined(&mut self, is_confined: bool) {
        self.session.confines_cursor = is_confined;
    }

    /// Turns vsync on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.session.settings.vsync = vsync;
    }

    /// Changes how the logical size is enlarged, from the next frame.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.session.settings.scaling = scaling;
    }

    /// Ends the run after this frame.
    pub fn quit(&mut self) {
        self.session.wants_to_quit = true;
    }
}
