use sprightly::Color;

use crate::settings::{Settings, fraction};

/// The player's settings that change how the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accessibility {
    /// The strength of screen shake, from 0 to 1.
    pub shake: f32,
    pub has_flicker: bool,
    pub is_color_blind: bool,
}

/// The colours that have a meaning. A shape or a word always shows the same meaning too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SignalColors {
    pub attack: Color,
    pub following: Color,
    pub safe: Color,
}

impl Accessibility {
    pub fn of(settings: &Settings) -> Self {
        let Settings { shake, flicker, color_blind, .. } = *settings;
        Self { shake: fraction(shake), has_flicker: flicker, is_color_blind: color_blind }
    }
}

impl SignalColors {
    pub fn new(is_color_blind: bool) -> Self {
        let [attack, following, safe] = match is_color_blind {
            false => [0xff5a6e, 0xff9de6, 0x5fe0e6].map(Color::hex),
            true => [0xff7a1a, 0xffffff, 0x56b4ff].map(Color::hex),
        };
        Self { attack, following, safe }
    }
}
