//! The text styles, colours and button prompts of the HUD and menus, which follow the settings.

use sprightly::prelude::*;
use sprightly::{InputDevice, Skin, UiAction};

use crate::locale::strings;
use crate::rules::Direction;
use crate::save::Tone;
use crate::settings::{ACTIONS, Action, Settings, fraction};
use crate::view::Art;
use crate::view::palette::{DIM_TEXT, FLAME, INK, SignalColors, TEXT};

const BODY_SIZE: f32 = 8.0;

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

    /// Replaces each action's name in braces, such as `{shutter}`, with the name of its button.
    pub fn with_prompts(self, input: &Input, template: &str) -> String {
        let fill = |piece: &str| {
            let (before, id) = piece.strip_suffix('}')?.rsplit_once('{')?;
            let &(action, ..) = ACTIONS.iter().find(|(_, other, _)| *other == id)?;
            let unbound = || strings().options.unbound.clone();
            Some(before.to_owned() + &self.prompt(input, action).unwrap_or_else(unbound))
        };
        template.split_inclusive('}').map(|it| fill(it).unwrap_or_else(|| it.to_owned())).collect()
    }

    /// Rasterises the game's characters in the four text styles now, so that later frames need not.
    pub fn prime_glyphs(self, assets: &mut Assets) {
        let all = lampthief_assets::STRINGS.text.chars().chain("0123456789\u{2212}‹›".chars());
        let mut characters: Vec<char> = all.filter(|letter| !letter.is_whitespace()).collect();
        characters.sort_unstable();
        characters.dedup();
        let characters = String::from_iter(characters);
        for style in [Self::body, Self::small, Self::caption, Self::heading] {
            assets.prime_glyphs(style(self, &characters));
        }
    }

    /// Sets the UI's text size, and lets the player's movement keys work the menus too.
    pub fn configure_ui(self, ui: &mut Ui) {
        ui.skin_mut().text_size = BODY_SIZE * self.scale();
        let mut actions = Ui::new().actions_mut().clone();
        // Space is left out because it works the shutter, so it is often pressed by accident.
        actions.set(UiAction::Accept, [Button::from(Key::Enter), PadButton::South.into()]);
        for (ui_action, game_action) in [
            (UiAction::Up, Action::Go(Direction::North)),
            (UiAction::Down, Action::Go(Direction::South)),
            (UiAction::Down, Action::Wait),
            (UiAction::Left, Action::Go(Direction::West)),
            (UiAction::Right, Action::Go(Direction::East)),
            (UiAction::Accept, Action::Confirm),
            (UiAction::Cancel, Action::Cancel),
            (UiAction::Cancel, Action::Menu),
        ] {
            let is_wanted = |button: &&Button| match button.device() {
                InputDevice::Mouse => false,
                InputDevice::Gamepad if game_action == Action::Wait => false,
                _ => actions.action(**button).is_none(),
            };
            let buttons = self.settings.bindings.buttons(game_action);
            let free = Vec::from_iter(buttons.iter().filter(is_wanted).copied());
            actions = actions.with(ui_action, free);
        }
        *ui.actions_mut() = actions;
    }

    fn sized(self, words: &str, size: f32) -> Text<'_> {
        Text::new(words).size(size * self.scale()).color(TEXT)
    }
}

pub fn button_label(input: &Input, button: Button) -> String {
    let translated = strings().buttons.get(&button.to_string());
    translated.cloned().unwrap_or_else(|| input.label(button))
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
