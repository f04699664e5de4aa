use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// Declares an enum of buttons, with a constant that lists its variants.
macro_rules! buttons {
    ($(#[$doc:meta])* $set:ident in $kind:ident: $($name:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum $set { $($name,)* }

        impl $set {
            const ALL: &[Self] = &[$(Self::$name,)*];
        }

        /// It is saved as its [`Button`]'s name, so the order of the variants is no part of a file.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Button::$kind(*self).serialize(serializer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                match Button::deserialize(from)? {
                    Button::$kind(button) => Ok(button),
                    other => Err(serde::de::Error::custom(format!(
                        "{other} is not a {}",
                        stringify!($set)
                    ))),
                }
            }
        }
    };
}

buttons! {
    /// A key's place on the keyboard, named after what a US keyboard has there.
    ///
    /// `Key::W` is the key above `Key::S` on every layout. For what is printed on a key, see
    /// [`Input::label`](crate::Input::label).
    Key in Key:
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit0 Digit1 Digit2 Digit3 Digit4 Digit5
    Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Numpad0 Numpad1 Numpad2
    Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply
    NumpadDivide NumpadDecimal NumpadEnter ArrowUp ArrowDown ArrowLeft ArrowRight Escape Enter Space
    Tab Backspace Insert Delete Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft
    ControlRight AltLeft AltRight SuperLeft SuperRight CapsLock NumLock ScrollLock PrintScreen Pause
    ContextMenu Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon
    Quote Comma Period Slash IntlRo IntlYen
}

buttons! {
    /// A button of the mouse.
    MouseButton in Mouse: Left Right Middle Back Forward
}

buttons! {
    /// A button of a gamepad, by its place: `South` is an Xbox pad's A and a PlayStation pad's
    /// cross. A stick pushed one way counts as a button too, and pushed diagonally as two.
    PadButton in Pad:
    South East West North Up Down Left Right LeftBumper RightBumper LeftTrigger RightTrigger Select
    Start LeftStick RightStick LeftStickUp LeftStickDown LeftStickLeft LeftStickRight RightStickUp
    RightStickDown RightStickLeft RightStickRight
}

/// Anything that can be pressed. Keys, mouse buttons and pad buttons convert to it.
///
/// It prints as a name that never changes, such as `W`, `MouseLeft` or `PadSouth`. Parsing one
/// ignores case, spaces, hyphens and underscores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any gamepad.
    Pad(PadButton),
}

/// What a player is using, so that prompts can match it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum InputDevice {
    #[default]
    Keyboard,
    Mouse,
    Gamepad,
}

impl Button {
    /// The device that this button is on.
    pub fn device(self) -> InputDevice {
        match self {
            Self::Key(_) => InputDevice::Keyboard,
            Self::Mouse(_) => InputDevice::Mouse,
            Self::Pad(_) => InputDevice::Gamepad,
        }
    }

    /// Whether it is a key that types a character.
    pub(crate) fn is_printable(self) -> bool {
        let label = self.default_label();
        let is_numeric = label.starts_with("Num ") && !["Num Enter", "Num Lock"].contains(&&*label);
        let is_digit = label.parse::<u8>().is_ok();
        self.is_named_by_layout() || is_digit || is_numeric || label == "Space"
    }

    /// Whether a prompt shows what the player's layout prints on it. A digit key keeps its digit,
    /// even on layouts where typing that needs Shift.
    pub(crate) fn is_named_by_layout(self) -> bool {
        let label = self.default_label();
        let is_character = label.len() == 1 && label.parse::<u8>().is_err();
        matches!(self, Self::Key(Key::IntlBackslash | Key::IntlRo | Key::IntlYen))
            || self.device() == InputDevice::Keyboard && is_character
    }

    /// A short English name, for a US keyboard and an Xbox pad.
    pub(crate) fn default_label(self) -> String {
        use {Key as K, PadButton as P};
        const SHORT: [(Button, &str); 24] = [
            (Button::Key(K::Escape), "Esc"),
            (Button::Key(K::Backquote), "`"),
            (Button::Key(K::Minus), "-"),
            (Button::Key(K::Equal), "="),
            (Button::Key(K::BracketLeft), "["),
            (Button::Key(K::BracketRight), "]"),
            (Button::Key(K::Backslash), "\\"),
            (Button::Key(K::Semicolon), ";"),
            (Button::Key(K::Quote), "'"),
            (Button::Key(K::Comma), ","),
            (Button::Key(K::Period), "."),
            (Button::Key(K::Slash), "/"),
            (Button::Key(K::ShiftLeft), "Shift"),
            (Button::Key(K::ControlLeft), "Ctrl"),
            (Button::Pad(P::South), "A"),
            (Button::Pad(P::East), "B"),
            (Button::Pad(P::West), "X"),
            (Button::Pad(P::North), "Y"),
            (Button::Pad(P::LeftBumper), "LB"),
            (Button::Pad(P::RightBumper), "RB"),
            (Button::Pad(P::LeftTrigger), "LT"),
            (Button::Pad(P::RightTrigger), "RT"),
            (Button::Pad(P::Select), "Select"),
            (Button::Pad(P::Start), "Start"),
        ];
        if let Some((_, short)) = SHORT.iter().find(|(button, _)| *button == self) {
            return (*short).to_owned();
        }
        let name = self.to_string().replace("Digit", "").replace("Arrow", "");
        let name = name.replace("PadLeftStick", "LeftStick").replace("PadRightStick", "RightStick");
        let mut label = String::new();
        for letter in name.replace("Numpad", "Num").chars() {
            if label.ends_with(char::is_lowercase) && !letter.is_lowercase() {
                label.push(' ');
            }
            label.push(letter);
        }
        label
    }
}

impl fmt::Display for Button {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(formatter, "{key:?}"),
            Self::Mouse(button) => write!(formatter, "Mouse{button:?}"),
            Self::Pad(button) => write!(formatter, "Pad{button:?}"),
        }
    }
}

impl FromStr for Button {
    type Err = Error;

    /// Also accepts a key's short label, such as `1`, `Up` or `Esc`.
    fn from_str(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| match name.trim() {
            "-" => "-".to_owned(),
            name => name.replace(|it: char| it.is_whitespace() || "-_".contains(it), ""),
        };
        let wanted = plain(name);
        let mut keys = Key::ALL.iter().copied().map(Self::Key);
        let mouse = MouseButton::ALL.iter().copied().map(Self::Mouse);
        let mut all =
            keys.clone().chain(mouse).chain(PadButton::ALL.iter().copied().map(Self::Pad));
        all.find(|button| button.to_string().eq_ignore_ascii_case(&wanted))
            .or_else(|| keys.find(|key| plain(&key.default_label()).eq_ignore_ascii_case(&wanted)))
            .ok_or_else(|| Error::NoSuch { what: format!("key or button named {name:?}") })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Button {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Button {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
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

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_parses_from_its_name() {
        let keys = Key::ALL.iter().map(|&key| Button::from(key));
        let others = MouseButton::ALL.iter().map(|&button| Button::from(button));
        for button in keys.chain(others).chain(PadButton::ALL.iter().map(|&it| it.into())) {
            assert_eq!(button.to_string().to_uppercase().parse::<Button>().unwrap(), button);
        }
    }
}
