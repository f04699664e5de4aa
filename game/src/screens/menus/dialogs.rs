//! The dialogs of a run: choosing an item, confirming a lethal move, and the game-over page.

use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{InputDevice, Panes};

use super::records::{item_row, log_line};
use super::{Choice, Context, Page, buttons};
use crate::locale::{fill, strings};
use crate::rules::{Cause, Command, Offer, Outcome};
use crate::save::SavedRun;
use crate::settings::Action;
use crate::view::palette::DIM_TEXT;

/// Confirming a lethal move needs this long with no input, or hurried play keys could confirm it.
const CONFIRM_DELAY: Duration = Duration::from_millis(400);
/// An offer that cannot wait ignores picks for this long, so that a stray click takes nothing.
const OFFER_DELAY: Duration = Duration::from_millis(400);
const LAST_TURNS: u64 = 6;

impl Context<'_> {
    pub fn offer(&self, ui: &mut Panes<'_>, offer: Offer, age: Duration) -> Option<Choice> {
        let (strings, theme) = (strings(), self.theme());
        ui.pane(self.pane(&strings.dialogs.offer, 270.0).modal().anchor(0.3, 0.5), |ui| {
            let mut choice = None;
            for (item, index) in offer.items.into_iter().zip(0..) {
                let Some(item) = item else { continue };
                let slot = Action::Slot(usize::from(index));
                let is_pad = self.input.device() == InputDevice::Gamepad;
                let key = if is_pad { None } else { theme.prompt(self.input, slot) };
                let name = &strings.item(item).name;
                let is_taken = ui.card(name, |ui| item_row(ui, theme, item, key.as_deref()))
                    || key.is_some() && self.is_pressed(slot);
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
        ui.pane(self.pane(&words.lethal, 150.0).modal().anchor(1.0, 0.5), |ui| {
            ui.label(&words.lethal_detail);
            let thinks = ui.button(&words.think).then_some(Choice::Back);
            let insists = ui.enabled(*idle >= CONFIRM_DELAY).button(&words.insist);
            if insists { Some(Choice::Play(step)) } else { thinks }
        })
    }

    pub fn game_over(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (theme, saved_run) = (self.theme(), &self.screen?.session.saved_run);
        let (strings, run) = (strings(), saved_run.run());
        let (words, menus) = (&strings.dialogs, &strings.menus);
        let outcome = run.outcome()?;
        let (title, detail) = match &outcome {
            Outcome::Won => (&words.won, fill(&words.won_detail, "", run.turn())),
            Outcome::Lost(cause) => {
                let is_attack = matches!(cause, Cause::Attack(_));
                let detail = if is_attack { &words.lost_detail } else { &words.lost_to_hazard };
                (&words.lost, fill(detail, strings.cause(cause.id()), u64::from(run.floor())))
            }
        };
        let seed = fill(&strings.bars.seed, "", run.seed());
        let mut facts = format!("{seed} · {}", strings.turns(run.turn()));
        if saved_run.is_assisted {
            facts = format!("{facts} · {}", strings.bars.assisted);
        }
        // The page goes on the side away from the thief, so that the last position stays in view.
        let side = if self.screen?.session.thief().x < 18 { 0.96 } else { 0.04 };
        ui.pane(self.pane(title, 240.0).anchor(side, 0.5), |ui| {
            ui.text(theme.body(&detail.to_string()).align(Align::Center));
            ui.text(theme.small(&facts).color(DIM_TEXT).align(Align::Center));
            let is_lost = outcome != Outcome::Won;
            if is_lost {
                ui.text(theme.caption(&words.last_turns));
                let lines = saved_run.log.lines().rev();
                let recent = lines.take_while(|line| line.turn + LAST_TURNS > run.turn());
                let recent: Vec<_> = recent.take((8.0 / theme.scale().powi(2)) as usize).collect();
                recent.into_iter().rev().for_each(|line| log_line(ui, theme, line));
            }
            ui.space(4.0);
            let can_rewind = is_lost && theme.settings.assist && saved_run.can_rewind();
            let is_keyed = can_rewind && self.is_pressed(Action::Rewind);
            let rewinds = can_rewind && ui.button(&menus.rewind) || is_keyed;
            let new_run = buttons(ui, [(&menus.new_run, Choice::NewRun)]);
            let is_retried = ui.button(&menus.again);
            let rest = [(&menus.log, Choice::Open(Page::Log)), (&menus.to_title, Choice::Title)];
            let rest = buttons(ui, rest);
            if rewinds {
                Some(Choice::Rewind)
            } else if is_retried {
                Some(Choice::Start(SavedRun::new(run.seed(), saved_run.practice).into()))
            } else {
                new_run.or(rest)
            }
        })
    }
}
