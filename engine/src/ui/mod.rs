//! Immediate-mode UI.
//!
//! A frame has three steps. Input is resolved against the previous frame's widgets, which are the
//! ones that the player saw. The game's calls then lay out this frame's. Only then is anything
//! drawn, so a pane is in its final place on its first frame.

mod claims;
mod form;
mod identity;
mod interaction;
mod layout;
mod navigation;
mod paint;
mod pane;
mod skin;
mod snapshot;
mod text_box;
mod text_sizes;
mod widgets;

use std::mem;
use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

pub(crate) use self::claims::Claims;
pub use self::form::Form;
use self::identity::Identities;
use self::interaction::Interaction;
pub use self::interaction::UiAction;
use self::layout::{Id, Layout};
pub use self::pane::{Pane, Panes};
pub use self::skin::{Face, Skin};
pub(crate) use self::snapshot::Snapshot;
pub use self::text_box::{BoxStyle, PlacedBox, TextBox};
use self::text_sizes::TextSizes;
use self::widgets::scroll::Scroll;
pub use self::widgets::text_field::Edit;
use self::widgets::virtual_list::LongScroll;
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::input::frame_counter::FrameStamp;
use crate::input::{Actions, Button, Input};
use crate::math::{Rect, Viewport};

/// What an immediate-mode UI remembers between frames: focus, scrolling and windows' places.
///
/// Keep one, and [show](crate::Frame::ui) it once in each frame that has any UI. Every widget can
/// be used with the mouse, the keyboard or a gamepad alone. While not shown, it claims no input.
///
/// ```
/// # use sprightly::prelude::*;
/// # fn frame(frame: &mut Frame, ui: &mut Ui, volume: &mut f32) {
/// frame.ui(ui, |ui| {
///     ui.pane(Pane::new("Options").titled(), |ui| {
///         ui.slider("Volume", volume, 0.0..=1.0, 0.1);
///         if ui.button("Mute") {
///             *volume = 0.0;
///         }
///     });
/// });
/// if frame.input().pressed(MouseButton::Left) && !ui.consumed(MouseButton::Left) {
///     // The click was on the game's world.
/// }
/// # }
/// ```
#[derive(Debug, Default)]
pub struct Ui {
    skin: Skin,
    interaction: Interaction,
    /// The layout that is on screen. `next` is the one being built.
    shown: Layout,
    next: Layout,
    last_shown: FrameStamp,
    identities: Identities,
    text_sizes: TextSizes,
    /// Lists read their state by the ids of `shown`, and write it by those of `next`.
    scrolls: HashMap<Id, Scroll>,
    next_scrolls: HashMap<Id, Scroll>,
    long_scrolls: HashMap<Id, LongScroll>,
    next_long_scrolls: HashMap<Id, LongScroll>,
    /// The top-left corner of each window that the player has moved.
    windows: HashMap<Id, Vec2>,
    caret: widgets::text_field::Caret,
    next_caret: Option<widgets::text_field::Caret>,
    copied: Option<String>,
    caret_area: Option<Rect>,
    wake_in: Option<Duration>,
}

/// A widget on screen, from [`Ui::widget`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Widget {
    /// Its label.
    pub label: String,
    /// What a checkbox ("on" or "off"), slider, choice or text field shows. Otherwise it is empty.
    pub value: String,
    /// Its whole area in logical pixels, including any part that is scrolled out of view.
    pub area: Rect,
    /// The part that is not scrolled out of view, which may be empty. Another pane can cover it.
    pub visible: Rect,
    /// Whether it has the keyboard and gamepad focus.
    pub has_focus: bool,
}

impl Ui {
    /// A UI with the built-in flat skin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Mutable access to its colours, font and spacing.
    pub fn skin_mut(&mut self) -> &mut Skin {
        &mut self.skin
    }

    /// Mutable access to the keys and pad buttons that control it.
    pub fn actions_mut(&mut self) -> &mut Actions<UiAction> {
        &mut self.interaction.bindings.0
    }

    /// Puts the focus on a pane's first widget when it is next shown. Call it as a menu opens
    /// afresh, since a pane that comes back otherwise has the focus where the player left it.
    pub fn reset_focus(&mut self) {
        self.interaction.resets_focus = true;
    }

    /// Keeps presses of the left mouse button from its widgets when it is next shown. Call it for
    /// the second half of a double click whose first half opened a menu.
    pub fn ignore_click(&mut self) {
        self.interaction.ignores_click = true;
    }

    /// Whether it has used this frame's press of `button`, so that the game should not. Fixed
    /// steps need not ask, since they never see such a press.
    pub fn consumed(&self, button: impl Into<Button>) -> bool {
        self.is_current() && self.interaction.consumed.contains(&button.into())
    }

    /// Whether the mouse is over it or dragging in it, so the game should ignore hover and wheel.
    pub fn has_mouse(&self) -> bool {
        self.is_on_screen() && self.interaction.has_mouse
    }

    /// Whether a click at this logical position would hit it. Unlike [`Self::has_mouse`], this is
    /// right for a game that reads its input before it shows its UI.
    pub fn covers(&self, point: Vec2) -> bool {
        self.is_on_screen() && self.shown.under(point).is_some()
    }

    /// Whether a text field is taking what is typed.
    pub fn is_typing(&self) -> bool {
        self.caret_area().is_some()
    }

    /// The focused text field's caret in logical pixels, where an input method should appear.
    pub fn caret_area(&self) -> Option<Rect> {
        self.caret_area.filter(|_| self.is_on_screen())
    }

    /// What the player has just cut or copied from a text field. A runner puts it on the clipboard
    /// itself, so this is for embedding.
    pub fn copied(&self) -> Option<&str> {
        self.copied.as_deref().filter(|_| self.is_current())
    }

    /// Whether the player has just asked to go back from a pane that has the focus.
    pub fn cancelled(&self) -> bool {
        self.is_current() && self.interaction.is_cancelled
    }

    /// Every widget that it last showed, from the bottom pane up.
    pub fn widgets(&self) -> impl Iterator<Item = Widget> {
        self.shown.widgets_bottom_up().map(|widget| Widget {
            label: self.shown.label(widget).to_owned(),
            value: self.shown.strings[widget.value.clone()].to_owned(),
            area: widget.area,
            visible: widget.visible(),
            has_focus: self.interaction.focus == Some(widget.id),
        })
    }

    /// The topmost widget with this label.
    pub fn widget(&self, label: &str) -> Option<Widget> {
        self.widgets().filter(|widget| widget.label == label).last()
    }

    /// [`Frame::ui`](crate::Frame::ui), for embedding.
    pub fn show<R>(
        &mut self,
        list: &mut DrawList,
        assets: &mut Assets,
        input: &Input,
        viewport: &Viewport,
        build: impl FnOnce(&mut Panes<'_>) -> R,
    ) -> R {
        // If the UI was hidden last frame, its old widgets must not get the press that reopened it.
        if mem::replace(&mut self.last_shown, input.frames.stamp()).frames_before(&self.last_shown)
            > 1
        {
            self.shown.clear();
            self.interaction.drop_waiting_input();
        }
        self.interaction.read(input, viewport, &self.shown);
        self.next.clear();
        self.identities.begin_frame();
        (self.caret_area, self.wake_in, self.copied) = (None, None, None);
        let screen = viewport.screen();
        let result = build(&mut Panes { ui: self, assets, input, screen });
        self.finish_layout();
        list.overlay(|list| self.paint(list, assets, input, screen));
        self.text_sizes.end_frame();
        result
    }

    /// Makes `next` the layout on screen, and carries the state over to it.
    fn finish_layout(&mut self) {
        self.next.finish(&self.interaction.raised);
        self.interaction.follow_layout(&self.shown, &self.next, &self.identities);
        mem::swap(&mut self.shown, &mut self.next);
        mem::swap(&mut self.scrolls, &mut self.next_scrolls);
        self.next_scrolls.clear();
        // A long list keeps its place while its pane is away, or the focus could not return to it.
        self.long_scrolls.retain(|_, scroll| self.shown.pane(scroll.pane).is_none());
        self.long_scrolls.extend(self.next_long_scrolls.drain());
        self.caret = self.next_caret.take().unwrap_or(self.caret);
    }

    fn is_current(&self) -> bool {
        self.last_shown.frames_ago() == 0
    }

    /// Whether it was shown in this frame or in the previous one, which the player is still seeing.
    fn is_on_screen(&self) -> bool {
        self.last_shown.frames_ago() <= 1
    }

    pub(crate) fn was_shown_last_frame(&self) -> bool {
        self.last_shown.frames_ago() == 1
    }

    /// The indexes of the input's events that it used when it was last shown.
    pub(crate) fn used_events(&self) -> &[usize] {
        &self.interaction.used_events
    }

    /// How soon it needs another frame without any input, as when a tooltip is due.
    pub(crate) fn wake_in(&self) -> Option<Duration> {
        if self.interaction.has_waiting_input() { Some(Duration::ZERO) } else { self.wake_in }
    }
}
