//! The settings page, and the pages for rebinding controls.

use std::ops::RangeInclusive;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{InputDevice, Panes};

use super::{Choice, Context, Page, page_with_back};
use crate::locale::strings;
use crate::screens::theme::button_label;
use crate::settings::{ACTIONS, Action, SPEEDS, TEXT_SIZES, default_bindings, rebind};
use crate::view::palette::DIM_TEXT;

/// Waiting for a button times out, because any key, even Escape, could be the one to bind.
const BIND_WAIT: Duration = Duration::from_secs(5);

impl Context<'_> {
    pub fn options(&mut self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (words, menus) = (&strings().options, &strings().menus);
        ui.pane(self.pane(&menus.settings, 260.0), |ui| {
            self.choose_language(ui);
            let settings = &mut *self.settings;
            let mut scaling = usize::from(settings.scales_to_fit);
            ui.checkbox(&words.fullscreen, &mut settings.fullscreen);
            ui.checkbox(&words.whole_floor, &mut settings.whole_floor);
            ui.choice(&words.scaling, &mut scaling, &[&words.whole, &words.fit]);
            settings.scales_to_fit = scaling == 1;
            percent(ui, &words.text_size, &mut settings.text_size, TEXT_SIZES, 10);
            percent(ui, &words.effects, &mut settings.effects_volume, 0..=100, 10);
            percent(ui, &words.music, &mut settings.music_volume, 0..=100, 10);
            percent(ui, &words.speed, &mut settings.animation_speed, SPEEDS, 25);
            percent(ui, &words.shake, &mut settings.shake, 0..=100, 25);
            ui.checkbox(&words.flicker, &mut settings.flicker);
            ui.checkbox(&words.color_blind, &mut settings.color_blind);
            ui.checkbox(&words.assist, &mut settings.assist);
            ui.tooltip(&words.assist_about);
            // These share a row, so that the page fits at the largest text size.
            let mut choice = None;
            ui.columns(2, |ui, column| match column {
                0 if ui.button(&menus.controls) => choice = Some(Choice::Open(Page::Controls)),
                1 if ui.button(&menus.back) => choice = Some(Choice::Back),
                _ => {}
            });
            choice
        })
    }

    fn choose_language(&mut self, ui: &mut Form<'_>) {
        let (words, all) = (&strings().options, self.languages.all());
        let names = Vec::from_iter(
            [&words.system_language].into_iter().chain(all.iter().map(|it| &it.name)),
        );
        let chosen = self.settings.language.as_deref().and_then(|code| self.languages.get(code));
        let mut index = all
            .iter()
            .position(|it| chosen.is_some_and(|chosen| chosen.code == it.code))
            .map_or(0, |it| it + 1);
        if ui.choice(&words.language, &mut index, &names) {
            self.settings.language = index.checked_sub(1).map(|index| all[index].code.clone());
        }
        ui.tooltip(&words.machine_made);
    }

    pub fn controls(&mut self, ui: &mut Panes<'_>) -> Option<Choice> {
        let strings = strings();
        page_with_back(ui, self.pane(&strings.menus.controls, 400.0), |ui| {
            let theme = self.theme();
            let mut chosen = None;
            ui.list(&strings.menus.controls, self.list_height(240.0), |ui| {
                for (action, id, _) in ACTIONS {
                    let name = strings.action(id);
                    let keys = self.labels(action, |device| device != InputDevice::Gamepad);
                    let pad = self.labels(action, |device| device == InputDevice::Gamepad);
                    let cells =
                        [theme.body(name), theme.body(&keys), theme.body(&pad).color(DIM_TEXT)];
                    if ui.card(name, |ui| ui.columns(3, |ui, column| ui.text(cells[column]))) {
                        chosen = Some(Choice::Open(Page::Bind(action, Duration::ZERO)));
                    }
                }
            });
            if ui.button(&strings.options.reset) {
                self.settings.bindings = default_bindings();
            }
            chosen
        })
    }

    pub fn bind(
        &mut self,
        ui: &mut Panes<'_>,
        action: Action,
        waited: &mut Duration,
    ) -> Option<Choice> {
        let (strings, theme) = (strings(), self.theme());
        *waited += self.delta;
        let left = BIND_WAIT.saturating_sub(*waited);
        // The left button can be bound once it no longer clicks on the board.
        let click_cancels = self.settings.bindings.action(MouseButton::Left) == Some(Action::Click);
        ui.pane(self.pane(strings.action(action.id()), 240.0).mouse_only(), |ui| {
            ui.label(&strings.options.bind);
            ui.text(theme.caption(&self.labels(action, |_| true)).align(Align::Center));
            let (words, seconds) = (&strings.options, left.as_secs() + 1);
            let wait = if click_cancels {
                words.bind_wait_or_click(seconds)
            } else {
                words.bind_wait(seconds)
            };
            ui.text(theme.small(&wait).color(DIM_TEXT));
        });
        let (pressed, bindings) = (self.input.all_pressed().next(), &mut self.settings.bindings);
        match pressed {
            None if !left.is_zero() => return None,
            Some(_) if self.is_click_stray => return None,
            Some(Button::Mouse(MouseButton::Left)) if click_cancels => {}
            None => {}
            Some(button) if bindings.buttons(action).contains(&button) => {
                let kept = bindings.buttons(action).iter().copied().filter(|it| *it != button);
                bindings.set(action, kept.collect::<Vec<_>>());
            }
            Some(button) => rebind(bindings, action, button),
        }
        Some(Choice::Back)
    }

    fn labels(&self, action: Action, is_wanted: impl Fn(InputDevice) -> bool) -> String {
        let buttons = self.settings.bindings.buttons(action).iter();
        let shown = buttons.filter(|button| is_wanted(button.device()));
        let labels: Vec<_> = shown.map(|&button| button_label(self.input, button)).collect();
        if labels.is_empty() {
            strings().options.unbound.clone()
        } else {
            labels.join(&strings().prompts.comma)
        }
    }
}

fn percent(ui: &mut Form<'_>, label: &str, value: &mut u16, range: RangeInclusive<u16>, step: u16) {
    let mut number = f32::from(*value);
    ui.slider(label, &mut number, f32::from(*range.start())..=f32::from(*range.end()), step.into());
    *value = number.round() as u16;
}
