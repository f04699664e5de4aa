//! The dialogs of a run: choosing an item, and confirming a lethal move.

use std::time::Duration;

use sprightly::{InputDevice, Panes};

use super::records::item_row;
use super::{Choice, Context, LETHAL_WIDTH, OFFER_WIDTH};
use crate::locale::strings;
use crate::rules::{Command, Item, Offer};
use crate::settings::Action;
use crate::view::palette::DIM_TEXT;

/// Confirming a lethal move needs this long with no input, or hurried play keys could confirm it.
const CONFIRM_DELAY: Duration = Duration::from_millis(400);
/// An offer that cannot wait ignores picks for this long, so that a stray click takes nothing.
const OFFER_DELAY: Duration = Duration::from_millis(400);

impl Context<'_> {
    pub fn offer(&self, ui: &mut Panes<'_>, offer: Offer, age: Duration) -> Option<Choice> {
        let (strings, theme) = (strings(), self.theme());
        ui.pane(self.pane(&strings.dialogs.offer, OFFER_WIDTH).modal().anchor(1.0, 0.5), |ui| {
            let mut choice = None;
            if offer.items.iter().any(|item| matches!(item, Some(Item::Tool(_)))) {
                ui.text(theme.small(&strings.dialogs.about_tools).color(DIM_TEXT));
            }
            for (item, index) in offer.items.into_iter().zip(0..) {
                let Some(item) = item else { continue };
                let slot = Action::Slot(usize::from(index));
                let is_pad = self.input.device() == InputDevice::Gamepad;
                let has_keys = self.input.device() == InputDevice::Keyboard;
                let key = theme.prompt(self.input, slot).filter(|_| has_keys);
                let name = &strings.item(item).name;
                let is_taken = ui.card(name, |ui| item_row(ui, theme, item, key.as_deref()))
                    || !is_pad && self.is_pressed(slot);
                if is_taken && (offer.can_wait || age >= OFFER_DELAY) {
                    choice = Some(Choice::Play(Command::Take(index)));
                }
            }
            if offer.can_wait && ui.button(&strings.dialogs.later) {
                Some(Choice::Back)
            } else {
                choice
            }
        })
    }

    pub fn lethal(&self, ui: &mut Panes<'_>, step: Command, idle: &mut Duration) -> Option<Choice> {
        let words = &strings().dialogs;
        let is_busy = self.input.all_held().chain(self.input.all_pressed()).next().is_some();
        *idle = if is_busy && *idle < CONFIRM_DELAY { Duration::ZERO } else { *idle + self.delta };
        // The dialog covers the side panel, so that the player can still study the board.
        ui.pane(self.pane(&words.lethal, LETHAL_WIDTH).modal().anchor(1.0, 0.5), |ui| {
            ui.label(&words.lethal_detail);
            let thinks = ui.button(&words.think).then_some(Choice::Back);
            let insists = ui.enabled(*idle >= CONFIRM_DELAY).button(&words.insist);
            if insists { Some(Choice::Play(step)) } else { thinks }
        })
    }
}
