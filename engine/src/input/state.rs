use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec2;

use super::frame_counter::FrameCounter;
use super::{Button, Gamepad, InputDevice, Key, PadButton, PadEvent, Stick, Trigger};

pub(crate) const DEFAULT_DEAD_ZONE: f32 = 0.2;

/// One thing that the player did.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// A key or button went down.
    Pressed(Button),
    /// The system repeated a held key.
    Repeated(Button),
    /// A key or button came up.
    Released(Button),
    /// A key that has this character printed on it, in the player's layout, went down.
    LabelPressed(char),
    /// Reports the character that is printed on a key in the player's layout.
    KeyLabel(Key, char),
    /// A character was typed.
    Typed(char),
    /// A key was pressed with Ctrl, or with Command on a Mac, and so typed nothing. This is its
    /// character in lower case, or the US layout's if that is not ASCII.
    Shortcut(char),
    /// An input method changed the text that it is composing. It is empty once that is over.
    Composing(String),
    /// An event from the gamepad with this number. It also causes presses and releases of
    /// [`Button::Pad`], which treat all gamepads as one.
    Pad(usize, PadEvent),
    /// The mouse moved to a window position, in real pixels.
    MouseMoved(#[cfg_attr(feature = "serde", serde(with = "super::saved_vector"))] Vec2),
    /// The mouse left the window.
    MouseLeft,
    /// The wheel turned by this many notches. Positive `y` is away from the player.
    Wheel(#[cfg_attr(feature = "serde", serde(with = "super::saved_vector"))] Vec2),
    /// A file or a folder was dropped on the window. Wayland does not report this.
    FileDropped(PathBuf),
    /// The window lost keyboard focus. Everything that is held is released.
    FocusLost,
}

/// What is held now, and what happened since the previous frame or step.
///
/// Presses and releases always alternate, and a tap shorter than a frame is still seen.
#[derive(Clone, Debug)]
pub struct Input {
    /// The buttons that are down, each with how long it has been down.
    pub(super) held: Vec<(Button, Duration)>,
    /// The buttons that are down but do not count, since a UI used their press.
    pub(super) hidden: Vec<Button>,
    pub(super) events: Vec<Event>,
    pub(super) mouse_px: Option<Vec2>,
    pub(super) gamepads: Vec<Gamepad>,
    /// Like `held`, for the buttons of each gamepad, by its id.
    pub(super) pad_held: Vec<((usize, PadButton), Duration)>,
    dead_zone: f32,
    pub(super) labels: Vec<(Key, char)>,
    pub(super) composing: String,
    pub(super) device: InputDevice,
    pub(crate) delta: Duration,
    pub(crate) frames: FrameCounter,
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

impl Input {
    /// An input with nothing held, for embedding and tests. Each frame, [`receive`](Self::receive)
    /// events, [`advance`](Self::advance), read it, and [`forget_events`](Self::forget_events).
    pub fn new() -> Self {
        Self {
            held: Vec::new(),
            hidden: Vec::new(),
            events: Vec::new(),
            mouse_px: None,
            gamepads: Vec::new(),
            pad_held: Vec::new(),
            dead_zone: DEFAULT_DEAD_ZONE,
            labels: Vec::new(),
            composing: String::new(),
            device: InputDevice::Keyboard,
            delta: Duration::ZERO,
            frames: FrameCounter::default(),
        }
    }

    /// Whether a key or button is down.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.held_for(button).is_some()
    }

    /// How long a key or button has been down, if it is.
    pub fn held_for(&self, button: impl Into<Button>) -> Option<Duration> {
        let button = button.into();
        self.held.iter().find(|(other, _)| *other == button).map(|(_, time)| *time)
    }

    /// Everything that is down.
    pub fn all_held(&self) -> impl Iterator<Item = Button> {
        self.held.iter().map(|(button, _)| *button)
    }

    /// Every button that has just gone down, in order. A rebinding screen can take the first.
    pub fn all_pressed(&self) -> impl Iterator<Item = Button> {
        self.events.iter().filter_map(|event| match event {
            Event::Pressed(button) => Some(*button),
            _ => None,
        })
    }

    /// Whether a key or button has just gone down.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&Event::Pressed(button.into()))
    }

    /// Whether a key or button has just come up.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&Event::Released(button.into()))
    }

    /// Whether the key printed with `label`, in either case, has just gone down. For shortcuts.
    pub fn label_pressed(&self, label: char) -> bool {
        self.events.iter().any(|event| matches!(event, Event::LabelPressed(other) if other.to_lowercase().eq(label.to_lowercase())))
    }

    /// The characters just typed, in order.
    pub fn typed(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|event| match event {
            Event::Typed(letter) => Some(*letter),
            _ => None,
        })
    }

    /// The files that have just been dropped on the window. Wayland reports none.
    pub fn dropped_files(&self) -> impl Iterator<Item = &Path> {
        self.events.iter().filter_map(|event| match event {
            Event::FileDropped(path) => Some(path.as_path()),
            _ => None,
        })
    }

    /// The notches that the wheel has just turned, in total.
    pub fn wheel(&self) -> Vec2 {
        let notches = |event: &Event| match event {
            Event::Wheel(notches) => *notches,
            _ => Vec2::ZERO,
        };
        self.events.iter().map(notches).sum()
    }

    /// The mouse's window position in real pixels. [`Frame::mouse`](crate::Frame::mouse) gives
    /// the logical one.
    pub fn mouse_px(&self) -> Option<Vec2> {
        self.mouse_px
    }

    /// Everything that has just happened, in order. A turn-based game reads this to miss no tap.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The text that an input method is composing, and has yet to type.
    pub fn composing(&self) -> &str {
        &self.composing
    }

    /// The connected gamepads.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.gamepads
    }

    /// The connected gamepad with this [id](Gamepad::id).
    pub fn gamepad(&self, id: usize) -> Option<&Gamepad> {
        self.gamepads.iter().find(|gamepad| gamepad.id() == id)
    }

    /// How far a trigger is pulled, from 0 to 1, on whichever gamepad pulls it furthest.
    pub fn trigger(&self, trigger: Trigger) -> f32 {
        self.gamepads.iter().map(|gamepad| gamepad.trigger(trigger)).fold(0.0, f32::max)
    }

    /// A stick's position on whichever gamepad is pushing it furthest. See [`Gamepad::stick`].
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let pushes = self.gamepads.iter().map(|gamepad| gamepad.stick(stick));
        pushes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }

    /// The device that the player last used.
    pub fn device(&self) -> InputDevice {
        self.device
    }

    /// A short name for a prompt: `Key::W` is "Z" on a French keyboard.
    ///
    /// With X11 or XWayland the layout is known from the start. Elsewhere a key has its US label
    /// until it is pressed. Other names are in English, and a gamepad's are those of an Xbox pad.
    pub fn label(&self, button: impl Into<Button>) -> String {
        let button = button.into();
        match self.labels.iter().find(|(key, _)| Button::Key(*key) == button) {
            // In upper case, "ß" would become "SS".
            Some((_, 'ß')) => "ß".to_owned(),
            Some((_, label)) if button.is_named_by_layout() => label.to_uppercase().collect(),
            _ => button.default_label(),
        }
    }

    /// Sets the fraction of a stick's travel that is ignored, up to 0.9. The default is 0.2.
    pub fn set_dead_zone(&mut self, dead_zone: f32) {
        self.dead_zone = if dead_zone > 0.0 { dead_zone.min(0.9) } else { 0.0 };
    }

    /// Applies an event. One that changes nothing, such as a second press, is dropped.
    pub fn receive(&mut self, event: Event) {
        match event {
            Event::Pressed(button) if self.held(button) => return,
            Event::Repeated(button) | Event::Released(button) if !self.held(button) => return,
            Event::Pressed(button) => {
                self.held.push((button, Duration::ZERO));
                self.device = button.device();
            }
            Event::Released(button) => self.held.retain(|(held, _)| *held != button),
            Event::MouseMoved(position) => {
                // The first position is not a move: a new window under the mouse reports one.
                if self.mouse_px.replace(position).is_some_and(|old| old != position) {
                    self.device = InputDevice::Mouse;
                }
            }
            Event::MouseLeft => self.mouse_px = None,
            // Release everything here, since only some platforms send the releases themselves.
            Event::FocusLost => {
                for pad in &mut self.gamepads {
                    let (id, old) = (pad.id(), std::mem::replace(pad, Gamepad::new(pad.id())));
                    self.events
                        .extend(old.held.iter().map(|&it| Event::Pad(id, PadEvent::Released(it))));
                }
                self.events.extend(self.held.drain(..).map(|(button, _)| Event::Released(button)));
            }
            Event::KeyLabel(_, label) if label.is_control() || label.is_whitespace() => return,
            Event::KeyLabel(key, label) => {
                self.labels.retain(|(other, _)| *other != key);
                return self.labels.push((key, label));
            }
            Event::Composing(ref text) if *text == self.composing => return,
            Event::Composing(ref text) => self.composing.clone_from(text),
            Event::Pad(id, event) => return self.receive_from_pad(id, event),
            Event::Repeated(_)
            | Event::LabelPressed(_)
            | Event::Typed(_)
            | Event::Shortcut(_)
            | Event::FileDropped(_)
            | Event::Wheel(_) => {}
        }
        self.events.push(event);
    }

    /// Adds `delta` to how long each button has been held, for key repeat.
    pub fn advance(&mut self, delta: Duration) {
        self.delta = delta;
        self.frames.advance();
        self.advance_pad_buttons(delta);
        for (button, time) in &mut self.held {
            if !self.events.contains(&Event::Pressed(*button)) {
                *time = time.saturating_add(delta);
            }
        }
    }

    /// Ends a frame, by clearing its events.
    pub fn forget_events(&mut self) {
        self.events.clear();
    }

    fn receive_from_pad(&mut self, id: usize, event: PadEvent) {
        let index = self.gamepads.iter().position(|it| it.id() == id).unwrap_or_else(|| {
            self.gamepads.push(Gamepad::new(id));
            self.gamepads.len() - 1
        });
        let before = self.gamepads[index].held.clone();
        if !self.gamepads[index].receive(event, self.dead_zone) {
            return;
        }
        if !matches!(event, PadEvent::Pressed(_) | PadEvent::Released(_)) {
            self.events.push(Event::Pad(id, event));
        }
        let after = if event == PadEvent::Disconnected {
            self.gamepads.remove(index);
            Vec::new()
        } else {
            self.gamepads[index].held.clone()
        };
        for &button in before.iter().filter(|button| !after.contains(button)) {
            self.events.push(Event::Pad(id, PadEvent::Released(button)));
            if !self.gamepads.iter().any(|gamepad| gamepad.held(button)) {
                self.receive(Event::Released(button.into()));
            }
        }
        for &button in after.iter().filter(|button| !before.contains(button)) {
            self.events.push(Event::Pad(id, PadEvent::Pressed(button)));
            self.receive(Event::Pressed(button.into()));
        }
    }

    fn advance_pad_buttons(&mut self, delta: Duration) {
        let Self { pad_held, gamepads, events, .. } = self;
        let all = || gamepads.iter().flat_map(|pad| pad.held.iter().map(|&it| (pad.id(), it)));
        pad_held.retain_mut(|(own, time)| {
            *time = time.saturating_add(delta);
            !events.contains(&Event::Pad(own.0, PadEvent::Pressed(own.1)))
                && all().any(|it| it == *own)
        });
        for own in all() {
            if pad_held.iter().all(|(other, _)| *other != own) {
                pad_held.push((own, Duration::ZERO));
            }
        }
    }
}
