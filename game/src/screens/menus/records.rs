//! The read-only pages: bestiary, help, log and kit.

use sprightly::Panes;
use sprightly::prelude::*;

use super::{Choice, Context, page_with_back};
use crate::content;
use crate::locale::strings;
use crate::rules::{Item, Kind, is_creature_kind};
use crate::save::Line;
use crate::screens::Theme;
use crate::settings::Action;
use crate::view::palette::{DIM_TEXT, INK};

/// A list of this height fits between a page's heading and its button at any text size.
pub const LIST_HEIGHT: f32 = 250.0;

impl Context<'_> {
    pub fn bestiary(&self, ui: &mut Panes<'_>, chosen: &mut usize) -> Option<Choice> {
        let (strings, templates) = (strings(), &content::builtin().templates);
        let mut kinds = Vec::from_iter(templates.keys().copied());
        kinds.retain(|&kind| is_creature_kind(templates, kind));
        kinds.sort_by_key(|&kind| !self.has_met(kind));
        page_with_back(ui, self.pane(&strings.menus.bestiary, 320.0), |ui| {
            let met = kinds.iter().filter(|&&kind| self.has_met(kind)).count();
            ui.label(&strings.records.met(met, kinds.len()));
            ui.row(|ui| {
                ui.width(110.0 * self.theme().scale());
                ui.list(&strings.menus.bestiary, self.list_height(LIST_HEIGHT - 20.0), |ui| {
                    for (index, &kind) in kinds.iter().enumerate() {
                        if ui.button(self.name_if_met(kind)) || ui.is_focused() {
                            *chosen = index;
                        }
                    }
                });
                ui.space(4.0);
                ui.column(|ui| self.describe_kind(ui, kinds[*chosen]));
            });
            None
        })
    }

    fn has_met(&self, kind: Kind) -> bool {
        self.store.profile().met.contains(&kind)
    }

    fn name_if_met(&self, kind: Kind) -> &'static str {
        if self.has_met(kind) { &strings().kind(kind).name } else { &strings().records.unknown }
    }

    fn describe_kind(&self, ui: &mut Form<'_>, kind: Kind) {
        let poses = self.art.poses(kind);
        let images = [poses.portrait(), poses.windup, poses.strike];
        let tint = if self.has_met(kind) { Color::WHITE } else { INK };
        ui.columns(3, |ui, it| ui.image(images[it].at(0.0, 0.0).size(64.0, 64.0).tint(tint)));
        ui.heading(self.name_if_met(kind));
        if self.has_met(kind) {
            let setup = self.screen.map(|screen| screen.session.run().setup());
            ui.label(&strings().describe(kind, setup.unwrap_or_default().difficulty));
            let max_health = content::builtin().templates[&kind].max_health();
            let health = strings().bars.health(max_health);
            let fallen = strings().records.fallen(self.store.kills(kind));
            ui.text(self.theme().body(&format!("{health} · {fallen}")).color(DIM_TEXT));
        }
    }

    pub fn help(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let strings = strings();
        page_with_back(ui, self.pane(&strings.menus.help, 340.0), |ui| {
            ui.list(&strings.menus.help, self.list_height(LIST_HEIGHT), |ui| {
                for topic in strings.help() {
                    ui.text(self.theme().caption(&topic.name));
                    ui.label(&topic.about);
                    ui.space(3.0);
                }
            });
            None
        })
    }

    pub fn log(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (strings, log) = (strings(), &self.screen?.session.saved_run.log);
        page_with_back(ui, self.pane(&strings.menus.log, 280.0), |ui| {
            ui.log(&strings.menus.log, self.list_height(LIST_HEIGHT), |ui| {
                if log.lines().len() == 0 {
                    ui.label(&strings.records.empty_log);
                }
                log.lines().for_each(|line| log_line(ui, self.theme(), line));
            });
            self.is_pressed(Action::Log).then_some(Choice::Back)
        })
    }

    pub fn kit(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (strings, kit) = (strings(), self.screen?.session.run().dungeon().kit());
        let setup = self.screen?.session.run().setup();
        page_with_back(ui, self.pane(&strings.menus.kit, 290.0), |ui| {
            ui.list(&strings.menus.kit, self.list_height(LIST_HEIGHT), |ui| {
                let (theme, thief) = (self.theme(), strings.thief(setup.thief));
                ui.text(theme.caption(&strings.setup_line(setup)));
                ui.label(&theme.with_prompts(self.input, &thief.about));
                for step in setup.difficulty.min(2)..=setup.difficulty {
                    let rule = strings.difficulty(step);
                    ui.text(theme.small(&format!("{}: {}", rule.name, rule.about)).color(DIM_TEXT));
                }
                for slot in kit.slots.iter().flatten() {
                    let note = (!slot.is_ready).then_some(&*strings.bars.spent);
                    item_row(ui, self.theme(), slot.item(), note);
                }
                kit.relics().for_each(|relic| item_row(ui, self.theme(), Item::Relic(relic), None));
            });
            None
        })
    }
}

pub fn item_row(ui: &mut Form<'_>, theme: Theme<'_>, item: Item, note: Option<&str>) {
    let words = strings().item(item);
    ui.row(|ui| {
        ui.width(36.0).image(theme.art.item(item).at(-2.0, 0.0).scaled(2.0));
        ui.column(|ui| {
            let note = note.map(|note| format!("  [{note}]")).unwrap_or_default();
            let title = [Span::new(&words.name), Span::new(&note).color(DIM_TEXT)];
            ui.text(Text::spans(&title).like(theme.caption("")));
            ui.label(&words.about);
        });
    });
}

pub fn log_line(ui: &mut Form<'_>, theme: Theme<'_>, line: &Line) {
    let (turn, words) = (format!("{}   ", line.turn), line.said.text());
    let spans = [Span::new(&turn).color(DIM_TEXT), Span::new(&words)];
    ui.text(Text::spans(&spans).like(theme.body("").color(theme.tone(line.tone))));
    ui.space(-ui.skin().gap);
}
