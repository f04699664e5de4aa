//! Turns winit's input events into the engine's.

use glam::vec2;
use winit::event::{ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};

use super::host::key_without_modifiers;
use crate::input::{Button, Event, Key, MouseButton};
use crate::system::IS_WEB;

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PX: f32 = 40.0;
/// The modifiers that make a shortcut. A page may be on any system.
const COMMAND: ModifiersState = if IS_WEB {
    ModifiersState::SUPER.union(ModifiersState::CONTROL)
} else if cfg!(target_os = "macos") {
    ModifiersState::SUPER
} else {
    ModifiersState::CONTROL
};

pub(super) fn translate(
    event: &WindowEvent,
    modifiers: ModifiersState,
    mut send: impl FnMut(Event),
) {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            let label = match key_without_modifiers(event, !modifiers.is_empty()) {
                Some(keyboard::Key::Character(label)) => label.chars().next(),
                Some(keyboard::Key::Dead(accent)) => accent,
                _ => None,
            };
            if let Some((key, label)) = key(event.physical_key).zip(label) {
                send(Event::KeyLabel(key, label));
            }
            translate_key(&Keystroke::new(event, modifiers, *is_synthetic), send);
        }
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some(button) = mouse_button(*button).map(Button::Mouse) {
                let is_down = state.is_pressed();
                send(if is_down { Event::Pressed(button) } else { Event::Released(button) });
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            send(Event::MouseMoved(vec2(position.x as f32, position.y as f32)))
        }
        WindowEvent::CursorLeft { .. } => send(Event::MouseLeft),
        WindowEvent::MouseWheel { delta, .. } => send(Event::Wheel(match *delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(by) => vec2(by.x as f32, by.y as f32) / NOTCH_PX,
        })),
        WindowEvent::Ime(Ime::Preedit(text, _)) => send(Event::Composing(text.clone())),
        WindowEvent::Ime(ime) => {
            send(Event::Composing(String::new()));
            if let Ime::Commit(text) = ime {
                typed(text).for_each(send);
            }
        }
        WindowEvent::DroppedFile(path) => send(Event::FileDropped(path.clone())),
        WindowEvent::Focused(false) => send(Event::FocusLost),
        _ => {}
    }
}

/// The parts of winit's `KeyEvent` that matter. It exists because tests cannot make a `KeyEvent`.
#[derive(Clone, Copy)]
struct Keystroke<'a> {
    physical_key: PhysicalKey,
    label: Option<&'a str>,
    text: Option<&'a str>,
    modifiers: ModifiersState,
    state: ElementState,
    repeat: bool,
    synthetic: bool,
}

impl<'a> Keystroke<'a> {
    fn new(event: &'a KeyEvent, modifiers: ModifiersState, synthetic: bool) -> Self {
        let label = match &event.logical_key {
            keyboard::Key::Character(label) => Some(label.as_str()),
            _ => None,
        };
        let text = event.text.as_deref();
        Self {
            physical_key: event.physical_key,
            label,
            text,
            modifiers,
            state: event.state,
            repeat: event.repeat,
            synthetic,
        }
    }
}

fn translate_key(stroke: &Keystroke<'_>, mut send: impl FnMut(Event)) {
    let button = key(stroke.physical_key).map(Button::Key);
    if !stroke.state.is_pressed() {
        if let Some(button) = button {
            send(Event::Released(button));
        }
        return;
    }
    // Ignore a key that was already down when focus arrived, such as the Tab of Alt-Tab.
    if stroke.synthetic {
        return;
    }
    if let Some(button) = button {
        send(if stroke.repeat { Event::Repeated(button) } else { Event::Pressed(button) });
        // A Mac's browsers never report the release of a key while Cmd is down.
        let is_cmd = matches!(button, Button::Key(Key::SuperLeft | Key::SuperRight));
        if IS_WEB && stroke.modifiers.super_key() && !is_cmd {
            send(Event::Released(button));
        }
    }
    if let Some(label) = stroke.label.and_then(|label| label.chars().next())
        && !stroke.repeat
    {
        send(Event::LabelPressed(label));
    }
    // Windows reports AltGr as Ctrl with Alt, so that pair types text and is no shortcut.
    if !stroke.modifiers.intersects(COMMAND) || stroke.modifiers.alt_key() {
        typed(stroke.text.unwrap_or_default()).for_each(send);
    } else if !stroke.repeat
        && let Some(letter) = shortcut(stroke)
    {
        send(Event::Shortcut(letter));
    }
}

/// On a non-Latin layout, a shortcut's letter is the one that a US keyboard has on that key.
fn shortcut(stroke: &Keystroke<'_>) -> Option<char> {
    let label = stroke.label?.chars().next()?;
    let default = || Button::Key(key(stroke.physical_key)?).default_label().parse().ok();
    Some(if label.is_ascii() { label } else { default()? }.to_ascii_lowercase())
}

fn typed(text: &str) -> impl Iterator<Item = Event> {
    text.chars().filter(|letter| !letter.is_control()).map(Event::Typed)
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as Native;
    Some(match button {
        Native::Left => MouseButton::Left,
        Native::Right => MouseButton::Right,
        Native::Middle => MouseButton::Middle,
        Native::Back => MouseButton::Back,
        Native::Forward => MouseButton::Forward,
        Native::Other(_) => return None,
    })
}

pub(super) fn key(physical_key: PhysicalKey) -> Option<Key> {
    macro_rules! table {
        ($($native:ident => $mapped:ident,)* ; $($same:ident)*) => {
            match physical_key {
                $(PhysicalKey::Code(KeyCode::$native) => Some(Key::$mapped),)*
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    table! {
        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
        KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
        KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
        KeyY => Y, KeyZ => Z,
        ;
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7
        F8 F9 F10 F11 F12 Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8
        Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
        ArrowUp ArrowDown ArrowLeft ArrowRight Escape Enter Space Tab Backspace Insert Delete Home
        End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
        SuperLeft SuperRight CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu Backquote
        Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period
        Slash IntlRo IntlYen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input;

    const AZERTY_Z: Keystroke<'_> = Keystroke {
        physical_key: PhysicalKey::Code(KeyCode::KeyW),
        label: Some("z"),
        text: Some("z"),
        modifiers: ModifiersState::empty(),
        state: ElementState::Pressed,
        repeat: false,
        synthetic: false,
    };

    fn input_after(stroke: Keystroke<'_>) -> Input {
        let mut input = Input::default();
        translate_key(&stroke, |event| input.receive(event));
        input
    }

    #[test]
    fn a_key_has_both_a_place_and_a_label() {
        let input = input_after(AZERTY_Z);
        assert!(input.pressed(Key::W));
        assert_eq!(input.typed().collect::<String>(), "z");
        assert!(input.label_pressed('Z'));
        assert!(!input.label_pressed('w'));
    }

    #[test]
    fn a_key_held_while_focus_arrives_is_not_a_press() {
        let tab = Keystroke {
            physical_key: PhysicalKey::Code(KeyCode::Tab),
            synthetic: true,
            ..AZERTY_Z
        };
        assert_eq!(input_after(tab).events(), []);
    }

    #[test]
    fn an_input_method_composes_and_then_types() {
        let mut input = Input::default();
        let mut after = |ime| {
            translate(&WindowEvent::Ime(ime), ModifiersState::empty(), |event| {
                input.receive(event)
            });
            (input.composing().to_owned(), input.typed().collect::<String>())
        };
        after(Ime::Preedit("n".into(), None));
        assert_eq!(after(Ime::Preedit("に".into(), None)), ("に".into(), String::new()));
        assert_eq!(after(Ime::Commit("二".into())), (String::new(), "二".into()));
    }

    #[test]
    fn a_dropped_file_is_reported() {
        let (mut input, path) = (Input::default(), std::path::Path::new("héros.png"));
        let event = WindowEvent::DroppedFile(path.to_owned());
        translate(&event, ModifiersState::empty(), |event| input.receive(event));
        assert_eq!(Vec::from_iter(input.dropped_files()), [path]);
    }

    #[test]
    fn a_shortcut_types_nothing_and_has_a_latin_letter() {
        let last = |label, modifiers| {
            let stroke = Keystroke { label: Some(label), text: Some(label), modifiers, ..AZERTY_Z };
            input_after(stroke).events().last().unwrap().clone()
        };
        assert_eq!(last("Z", COMMAND), Event::Shortcut('z'));
        assert_eq!(last("ц", COMMAND), Event::Shortcut('w'));
        assert_eq!(last("@", COMMAND | ModifiersState::ALT), Event::Typed('@'));
    }

    #[test]
    fn a_repeat_types_but_does_not_press() {
        let input = input_after(Keystroke { repeat: true, ..AZERTY_Z });
        assert_eq!(input.events(), [Event::Typed('z')]);
    }
}
