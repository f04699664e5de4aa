/// A key's place on the keyboard, named after what a US keyboard has there.
///
/// `Key::W` is the key above `Key::S` on every layout. For what is printed on a key, see
/// [`Input::label_pressed`](crate::Input::label_pressed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5,
    F6, F7, F8, F9, F10, F11, F12, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5,
    Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide,
    NumpadDecimal, NumpadEnter, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Escape, Enter, Space,
    Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight,
    ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight, CapsLock, NumLock,
    ScrollLock, PrintScreen, Pause, ContextMenu, Backquote, Minus, Equal, BracketLeft,
    BracketRight, Backslash, IntlBackslash, Semicolon, Quote, Comma, Period, Slash,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// Anything that can be pressed. Keys and mouse buttons convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
