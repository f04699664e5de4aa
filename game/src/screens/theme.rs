//! The text styles, colours and button prompts of the HUD and menus, which follow the settings.

use sprightly::prelude::*;
use sprightly::{InputDevice, Skin, UiAction};

use crate::locale::{KEY_MARK, strings};
use crate::rules::Direction;
use crate::save::Tone;
use crate::settings::{ACTIONS, Action, Settings, fraction};
use crate::view::Art;
use crate::view::palette::{DIM_TEXT, FLAME, INK, SignalColors, TEXT};

const BODY_SIZE: f32 = 8.0;
/// The characters that the code adds to the words.
pub const SIGNS: &str = "\u{2212}‹›·";

#[derive(Clone, Copy)]
pub struct Theme<'a> {
    pub art: &'a Art,
    pub settings: &'a Settings,
}

impl Theme<'_> {
    pub fn scale(self) -> f32 {
        fraction(self.settings.text_size)
    }

    pub fn colors(self) -> SignalColors {
        SignalColors::new(self.settings.color_blind)
    }

    pub fn body(self, words: &str) -> Text<'_> {
        self.sized(words, BODY_SIZE)
    }

    pub fn small(self, words: &str) -> Text<'_> {
        self.sized(words, 7.0)
    }

    pub fn caption(self, words: &str) -> Text<'_> {
        self.body(words).bold().color(FLAME)
    }

    pub fn heading(self, words: &str) -> Text<'_> {
        self.sized(words, 11.0).bold().color(FLAME)
    }

    pub fn tone(self, tone: Tone) -> Color {
        match tone {
            Tone::Plain => TEXT,
            Tone::Quiet => DIM_TEXT,
            Tone::Danger | Tone::Warning => self.colors().attack,
            Tone::Triumph => FLAME,
            Tone::Gain => self.colors().safe,
        }
    }

    /// Names an action's button on the device in use, if any. Keyboard and mouse count as one.
    pub fn prompt(self, input: &Input, action: Action) -> Option<String> {
        let buttons = self.settings.bindings.buttons(action).iter();
        let is_pad = |device| device == InputDevice::Gamepad;
        let usable = buttons.filter(|button| is_pad(button.device()) == is_pad(input.device()));
        let best = usable.min_by_key(|button| button.device() != input.device())?;
        Some(button_label(input, *best))
    }

    /// Replaces each action that a message names with its button. With the mouse, one that has no
    /// button there is pointed to in the bottom bar.
    pub fn with_prompts(self, input: &Input, message: &str) -> String {
        let prompt = |id: &str| {
            let &(action, ..) = ACTIONS.iter().find(|(_, other, _)| *other == id)?;
            let is_mouse = |device| device == InputDevice::Mouse;
            let has_own =
                self.settings.bindings.buttons(action).iter().any(|it| is_mouse(it.device()));
            if is_mouse(input.device()) && !has_own {
                return Some(strings().prompts.bar_button.clone());
            }
            self.prompt(input, action)
        };
        let mut words = String::new();
        for (piece, is_action) in message.split(KEY_MARK).zip([false, true].into_iter().cycle()) {
            match is_action {
                true => {
                    words += &prompt(piece).unwrap_or_else(|| strings().options.unbound.clone())
                }
                false => words += piece,
            }
        }
        words
    }

    /// Rasterises the language's characters in the four text styles now, so that later frames need not.
    pub fn prime_glyphs(self, assets: &mut Assets) {
        // The engine primes 1,500 glyphs, and Japanese has about 800 characters.
        let styles = [Self::body, Self::small, Self::caption, Self::heading];
        for (style, count) in styles.into_iter().zip([480, 480, 320, 200]) {
            let common = strings().characters().iter().copied();
            let characters = String::from_iter(SIGNS.chars().chain(common).take(count));
            assets.prime_glyphs(style(self, &characters));
        }
    }

    /// Sets the UI's text size, and lets the player's own bindings work the menus.
    pub fn configure_ui(self, ui: &mut Ui) {
        use Direction::{East, North, South, West};
        ui.skin_mut().text_size = BODY_SIZE * self.scale();
        let (bindings, mut bound) = (&self.settings.bindings, Vec::new());
        let mut add = |ui_action: UiAction, button: Button| {
            if bound.iter().all(|&(_, other)| other != button)
                && button.device() != InputDevice::Mouse
            {
                bound.push((ui_action, button));
            }
        };
        for (ui_action, game_actions) in [
            (UiAction::Up, [Action::Go(North), Action::Point(North)]),
            (UiAction::Down, [Action::Go(South), Action::Point(South)]),
            (UiAction::Left, [Action::Go(West), Action::Point(West)]),
            (UiAction::Right, [Action::Go(East), Action::Point(East)]),
            (UiAction::Accept, [Action::Confirm; 2]),
            (UiAction::Cancel, [Action::Cancel, Action::Menu]),
        ] {
            game_actions
                .iter()
                .flat_map(|&it| bindings.buttons(it))
                .for_each(|&it| add(ui_action, it));
        }
        // S is below W, though on the board it waits.
        let waits =
            bindings.buttons(Action::Wait).iter().filter(|it| it.device() == InputDevice::Keyboard);
        waits.for_each(|&button| add(UiAction::Down, button));
        // The usual buttons still work where they are free, so that no binding can lock the menus.
        // Space is left out because it works the shutter, so it is often pressed by accident.
        for (&ui_action, buttons) in Ui::new().actions_mut().iter() {
            buttons
                .iter()
                .filter(|&&it| it != Key::Space.into())
                .for_each(|&it| add(ui_action, it));
        }
        for (&ui_action, _) in Ui::new().actions_mut().iter() {
            ui.actions_mut()
                .set(ui_action, bound.iter().filter(|it| it.0 == ui_action).map(|it| it.1));
        }
    }

    fn sized(self, words: &str, size: f32) -> Text<'_> {
        Text::new(words).size(size * self.scale()).color(TEXT)
    }
}

pub fn button_label(input: &Input, button: Button) -> String {
    strings().button(&button.to_string()).map_or_else(|| input.label(button), str::to_owned)
}

/// Loads the letters that the engine's own font lacks.
pub fn load_fonts(assets: &mut Assets) -> Result<(), Error> {
    for font in lampthief_assets::CJK_FONTS {
        assets.font_from_bytes("Noto Sans CJK JP", font)?;
    }
    Ok(())
}

pub fn skin(art: &Art) -> Result<Skin, Error> {
    let face = |name| art.sheet.nine_slice(name).map(Into::into);
    let mut skin = Skin::default();
    (skin.pane, skin.well, skin.focus) = (art.panel.into(), face("ui.well")?, face("ui.focus")?);
    (skin.button, skin.hovered) = (face("ui.button")?, face("ui.button.hover")?);
    skin.pressed = face("ui.button.down")?;
    skin.tick = Some(art.sheet.frame("ui.tick")?.at(0.0, 0.0));
    (skin.text, skin.accent, skin.muted, skin.veil) = (TEXT, FLAME, DIM_TEXT, INK.faded(0.2));
    skin.padding = 4.0;
    Ok(skin)
}
