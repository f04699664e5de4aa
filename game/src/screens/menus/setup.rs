//! The page on which a thief and a difficulty are chosen, and the list of feats that open them.

use sprightly::Panes;
use sprightly::prelude::*;

use super::records::LIST_HEIGHT;
use super::{Choice, Context, page_with_back};
use crate::content;
use crate::locale::strings;
use crate::rules::{Item, MAX_DIFFICULTY, Setup, Thief};
use crate::view::palette::{DIM_TEXT, NIGHT};

impl Context<'_> {
    pub fn setup(&self, ui: &mut Panes<'_>, setup: &mut Setup) -> Option<Choice> {
        let (strings, words, unlocks) = (strings(), &strings().setup, self.store.unlocks());
        let thieves = Thief::ALL.map(|thief| &strings.thief(thief).name);
        let step = |number: u8| words.step(number, strings.difficulty(number));
        let steps = Vec::from_iter((0..=MAX_DIFFICULTY).map(step));
        // The page hangs from its top, so that its choices stay put while its text changes.
        let pane = self
            .pane(&words.title, 330.0)
            .anchor(0.5, 0.0)
            .offset(0.0, 60.0 * (1.5 - self.theme().scale()));
        page_with_back(ui, pane, |ui| {
            // This comes first, so that it has the focus and one more press starts the run.
            let is_open = unlocks.lock_on(setup.thief).is_none()
                && setup.difficulty <= unlocks.max_difficulty();
            let begins = ui.enabled(is_open).button(&words.begin).then_some(Choice::NewRun(*setup));

            let mut thief = setup.thief as usize;
            ui.choice(&words.thief, &mut thief, &thieves);
            setup.thief = Thief::ALL[thief];
            let mut difficulty = usize::from(setup.difficulty);
            ui.choice(&words.difficulty, &mut difficulty, &steps);
            setup.difficulty = difficulty as u8;

            ui.list(&words.title, self.list_height(190.0), |ui| {
                self.describe_thief(ui, setup.thief);
                self.describe_difficulty(ui, setup.difficulty);
            });
            begins
        })
    }

    fn describe_thief(&self, ui: &mut Form<'_>, thief: Thief) {
        let (strings, theme, lock) = (strings(), self.theme(), self.store.unlocks().lock_on(thief));
        let template = &content::builtin().templates[&thief.kind()];
        let tint = if lock.is_some() { NIGHT } else { Color::WHITE };
        ui.row(|ui| {
            let portrait = self.art.poses(thief.kind()).portrait();
            ui.width(52.0).image(portrait.at(0.0, 0.0).scaled(3.0).tint(tint));
            ui.column(|ui| {
                ui.label(&theme.with_prompts(self.input, &strings.thief(thief).about));
                let mut facts = strings.bars.health(template.max_health());
                if let Some(tool) = template.tool {
                    facts = format!("{facts} · {}", strings.item(Item::Tool(tool)).name);
                }
                ui.text(theme.small(&facts).color(DIM_TEXT));
                if let Some(feat) = lock {
                    ui.text(
                        theme.caption(&strings.setup.locked_thief(&strings.feat(&feat.id).about)),
                    );
                }
            });
        });
    }

    fn describe_difficulty(&self, ui: &mut Form<'_>, number: u8) {
        let (strings, words, theme) = (strings(), &strings().setup, self.theme());
        let entry = strings.difficulty(number);
        ui.label(&format!("{}: {}", entry.name, entry.about));
        let below = Setup::default().difficulty + 1..number;
        let names = Vec::from_iter(below.map(|step| &*strings.difficulty(step).name));
        if !names.is_empty() {
            ui.text(
                theme.small(&words.and_before(&names.join(&strings.prompts.comma))).color(DIM_TEXT),
            );
        }
        if number > self.store.unlocks().max_difficulty() {
            ui.text(theme.caption(&words.locked_difficulty(number - 1)));
        }
    }

    pub fn feats(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (strings, theme, unlocks) = (strings(), self.theme(), self.store.unlocks());
        let earned = unlocks.feats().filter(|&(_, is_earned)| is_earned).count();
        page_with_back(ui, self.pane(&strings.menus.feats, 340.0), |ui| {
            ui.label(&strings.summary.feats_earned(earned, unlocks.feats().count()));
            ui.list(&strings.menus.feats, self.list_height(LIST_HEIGHT - 20.0), |ui| {
                for (feat, is_earned) in unlocks.feats() {
                    let entry = strings.feat(&feat.id);
                    let mut about = entry.about.clone();
                    if let Some(thief) = feat.opens {
                        about = format!("{about} {}", strings.summary.opens(strings.thief(thief)));
                    }
                    ui.row(|ui| {
                        let icon =
                            if is_earned { self.art.icons.feat } else { self.art.icons.lock };
                        ui.width(20.0).image(icon.at(0.0, 2.0).opacity(if is_earned {
                            1.0
                        } else {
                            0.5
                        }));
                        ui.column(|ui| {
                            let name = theme.caption(&entry.name);
                            ui.text(if is_earned { name } else { name.color(DIM_TEXT) });
                            ui.space(-ui.skin().gap);
                            ui.label(&about);
                        });
                    });
                }
            });
            None
        })
    }
}
