//! The settings page, and the pages for rebinding controls.

use std::ops::RangeInclusive;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{InputDevice, Panes};

use super::{Choice, Context, Page, buttons, page_with_back};
use crate::locale::{fill, strings};
use crate::screens::theme::button_label;
use crate::settings::{ACTIONS, Action, SPEEDS, TEXT_SIZES, default_bindings, rebind};
use crate::view::palette::DIM_TEXT;

/// Waiting for a button times out, because any key, even Escape, could be the one to bind.
const BIND_WAIT: Duration = Duration::from_secs(5);

impl Context<'_> {
    pub fn options(&mut self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (words, menus) = (&strings().options, &strings().menus);
        let mut has_tutorial = !self.store.profile().is_tutorial_done;
        page_with_back(ui, self.pane(&menus.settings, 260.0), |ui| {
            let settings = &mut *self.settings;
            let mut scaling = usize::from(settings.scales_to_fit);
            ui.checkbox(&words.fullscreen, &mut settings.fullscreen);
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
            let is_toggled = ui.checkbox(&words.tutorial, &mut has_tutorial);
            let controls = buttons(ui, [(&menus.controls, Choice::Open(Page::Controls))]);
            controls.or(is_toggled.then_some(Choice::Tutorial(has_tutorial)))
        })
    }

    pub fn controls(&mut self, ui: &mut Panes<'_>) -> Option<Choice> {
        let strings = strings();
        page_with_back(ui, self.pane(&strings.menus.controls, 400.0), |ui| {
            let theme = self.theme();
            let mut chosen = None;
            ui.list(&strings.menus.controls, self.list_height(240.0), |ui| {
                for (action, id, _) in ACTIONS {
                    let name = &strings.actions[id];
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
        ui.pane(self.pane(&strings.actions[action.id()], 240.0).mouse_only(), |ui| {
            ui.label(&strings.options.bind);
            ui.text(theme.caption(&self.labels(action, |_| true)).align(Align::Center));
            let wait = fill(&strings.options.bind_wait, "", left.as_secs() + 1).to_string();
            ui.text(theme.small(&wait).color(DIM_TEXT));
        });
        let (pressed, bindings) = (self.input.all_pressed().next(), &mut self.settings.bindings);
        match pressed {
            None if !left.is_zero() => return None,
            Some(_) if self.is_click_stray => return None,
            None | Some(Button::Mouse(MouseButton::Left)) => {}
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
        if labels.is_empty() { strings().options.unbound.clone() } else { labels.join(", ") }
    }
}

fn percent(ui: &mut Form<'_>, label: &str, value: &mut u16, range: RangeInclusive<u16>, step: u16) {
    let mut number = f32::from(*value);
    ui.slider(label, &mut number, f32::from(*range.start())..=f32::from(*range.end()), step.into());
    *value = number.round() as u16;
}
