//! The history of past runs, and the page that brings back one that was set aside.

use sprightly::Panes;
use sprightly::prelude::*;

use super::records::LIST_HEIGHT;
use super::{Choice, Context, Page, page_with_back};
use crate::locale::strings;
use crate::save::{Record, RunResult};
use crate::screens::Theme;
use crate::view::palette::DIM_TEXT;

/// The history page shows this many of the latest runs. The file keeps them all.
const MAX_RUNS: usize = 200;
/// The runs that are set aside are shown this many at a time, so that every one can be reached.
const RUNS_A_PAGE: usize = 50;
/// The height of a button and its gap at the smallest text size.
const BUTTON_HEIGHT: f32 = 20.0;
const ICON_WIDTH: f32 = 16.0;

impl Context<'_> {
    pub fn history(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (strings, history) = (strings(), &self.store.profile().history);
        page_with_back(ui, self.pane(&strings.menus.history, 340.0), |ui| {
            if history.is_empty() {
                ui.label(&strings.records.none);
                return None;
            }
            let wins = history.iter().filter(|record| record.outcome == RunResult::Won).count();
            ui.label(&strings.records.summary(wins, history.len()));
            let has_set_aside = self.store.set_aside().next().is_some();
            // The button comes first, or a list that scrolls would take the focus and the arrows.
            let is_chosen = has_set_aside && ui.button(&strings.records.bring_back);
            let height = self.runs_height(usize::from(has_set_aside));
            ui.list(&strings.menus.history, height, |ui| {
                for record in history.iter().rev().take(MAX_RUNS) {
                    record_row(ui, self.theme(), record, false);
                }
            });
            is_chosen.then_some(Choice::Open(Page::SetAside(0)))
        })
    }

    pub fn set_aside(&self, ui: &mut Panes<'_>, page: &mut usize) -> Option<Choice> {
        let words = &strings().records;
        let pages = self.store.set_aside().count().div_ceil(RUNS_A_PAGE);
        page_with_back(ui, self.pane(&words.set_aside, 340.0), |ui| {
            match self.store.saved() {
                Some(saved) => ui.label(&format!("{} {}", words.choose, self.fate_of(saved))),
                None => ui.label(&words.choose),
            }
            if pages > 1 {
                let name = |number: usize| words.page_of(number, pages);
                ui.choice(&words.page, page, &Vec::from_iter((1..=pages).map(name)));
            }
            let mut choice = None;
            ui.list(&words.set_aside, self.runs_height(1 + usize::from(pages > 1)), |ui| {
                for record in self.store.set_aside().skip(*page * RUNS_A_PAGE).take(RUNS_A_PAGE) {
                    if ui.card(&origin(record), |ui| record_row(ui, self.theme(), record, true)) {
                        choice = Some(Choice::BringBack(record.id));
                    }
                }
            });
            choice
        })
    }

    /// The height of a list that leaves room for some more buttons or lines of text.
    fn runs_height(&self, extra_rows: usize) -> f32 {
        self.list_height(LIST_HEIGHT - extra_rows as f32 * BUTTON_HEIGHT * self.theme().scale())
    }
}

pub fn origin(record: &Record) -> String {
    match record.daily {
        Some(date) => strings().bars.daily(&date.to_string()),
        None => strings().bars.seed(&record.seed.to_string()),
    }
}

/// Says whether a run was practice, and whether it was assisted.
pub fn labels(record: &Record) -> Vec<String> {
    let mut labels = Vec::new();
    if record.practice.is_some() {
        labels.push(strings().records.practice.clone());
    }
    if record.is_assisted {
        labels.push(strings().bars.assisted.clone());
    }
    labels
}

/// Says how a run ended.
pub fn result(record: &Record) -> String {
    let (words, cause) =
        (&strings().records, strings().cause(record.cause.as_deref().unwrap_or("")));
    match record.outcome {
        RunResult::Won => words.won.clone(),
        RunResult::Lost => words.lost(record.floor, cause),
        RunResult::Abandoned => words.abandoned(record.floor),
    }
}

fn record_row(ui: &mut Form<'_>, theme: Theme<'_>, record: &Record, is_button: bool) {
    let strings = strings();
    let color = match record.outcome {
        RunResult::Won => theme.colors().safe,
        RunResult::Abandoned if !is_button => DIM_TEXT,
        RunResult::Lost | RunResult::Abandoned => ui.skin().text,
    };
    let mut facts =
        vec![record.ended.to_string(), origin(record), strings.records.turns(record.turns)];
    if let Some(details) = &record.details {
        facts.push(strings.setup_line(details.setup));
        facts.push(strings.summary.score(details.score));
    }
    facts.extend(labels(record));
    ui.row(|ui| {
        ui.width(ui.room() * 0.55).column(|ui| {
            ui.text(theme.caption(&result(record)).color(color));
            ui.space(-ui.skin().gap);
            ui.text(theme.small(&facts.join(" · ")).color(DIM_TEXT));
        });
        item_icons(ui, theme, record);
    });
}

/// Fills the rest of a row. The icons overlap if there are many.
pub fn item_icons(ui: &mut Form<'_>, theme: Theme<'_>, record: &Record) {
    let pitch =
        ((ui.room() - ICON_WIDTH) / record.items().count().max(1) as f32).min(ICON_WIDTH).floor();
    for item in record.items() {
        ui.width(pitch).image(theme.art.item(item).at(0.0, 2.0));
        ui.tooltip(&strings().item(item).name);
        ui.space(-ui.skin().gap);
    }
}
