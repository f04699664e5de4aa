//! The page at the end of a run, and the few lines of text that a player can copy from it.

use sprightly::Panes;
use sprightly::prelude::*;

use super::history::{item_icons, labels, origin, result};
use super::records::log_line;
use super::{Choice, Context, GAME_OVER_WIDTH, Page};
use crate::locale::strings;
use crate::rules::{Cause, Deed, Outcome, Run};
use crate::save::{Record, SavedRun};
use crate::settings::Action;
use crate::view::palette::DIM_TEXT;

const LAST_TURNS: u64 = 6;
const MAX_LOG_LINES: usize = 6;

impl Context<'_> {
    pub fn game_over(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (theme, saved_run) = (self.theme(), &self.screen?.session.saved_run);
        let (words, menus, run) = (&strings().dialogs, &strings().menus, saved_run.run());
        let (is_won, record) = (run.outcome()? == Outcome::Won, Record::of(saved_run));
        let title = if is_won { &words.won } else { &words.lost };
        // Banners keep to its left, so that its buttons never move under the mouse.
        let screen = Rect { min: Vec2::ZERO, max: self.layout.bottom_bar.max };
        ui.pane(self.pane(title, GAME_OVER_WIDTH).within(screen).anchor(1.0, 0.5), |ui| {
            let can_rewind = !is_won && theme.settings.assist && saved_run.can_rewind();
            let mut choices = vec![
                (&menus.new_run, Choice::Open(Page::Setup(self.store.profile().setup))),
                (&menus.again, Choice::Retry),
                (&strings().summary.copy, Choice::Copy(shared_text(&record))),
                (&menus.log, Choice::Open(Page::Log)),
                (&menus.to_title, Choice::Title),
            ];
            if !is_won && saved_run.can_rewind() {
                choices.insert(2, (&strings().review.open, Choice::OpenReview));
            }
            if can_rewind {
                choices.insert(0, (&menus.rewind, Choice::Rewind));
            }
            self.summarize(ui, saved_run, &record);
            ui.space(2.0);
            let mut chosen = None;
            for (row, pair) in choices.chunks(2).enumerate() {
                ui.columns(pair.len(), |ui, column| {
                    if ui.button(pair[column].0) {
                        chosen = Some(2 * row + column);
                    }
                });
            }
            if can_rewind && self.is_pressed(Action::Rewind) {
                return Some(Choice::Rewind);
            }
            chosen.map(|index| choices.swap_remove(index).1)
        })
    }

    fn summarize(&self, ui: &mut Form<'_>, saved_run: &SavedRun, record: &Record) {
        let (strings, words, theme, run) =
            (strings(), &strings().summary, self.theme(), saved_run.run());
        let (before, after) = (self.store.past_unlocks(), self.store.unlocks());
        let is_best =
            record.practice.is_none() && before.best_score > 0 && run.score() > before.best_score;
        let score = if is_best { words.best(run.score()) } else { words.score(run.score()) };
        ui.text(theme.body(&ending(run)).align(Align::Center));
        ui.text(theme.heading(&score).align(Align::Center));

        let count = |deed| run.tally().count(deed);
        let lit = 100 * u64::from(count(Deed::LitTurn)) / run.turn().max(1);
        let mut facts = vec![
            strings.setup_line(run.setup()),
            origin(record),
            strings.records.turns(run.turn()),
        ];
        facts.extend(labels(record));
        facts.push(words.deeds(count(Deed::Kill), count(Deed::Chest)));
        facts.push(words.light(lit, count(Deed::Wound)));
        ui.text(theme.small(&facts.join(" · ")).color(DIM_TEXT).align(Align::Center));
        ui.row(|ui| item_icons(ui, theme, record));

        let mut news = Vec::new();
        let feats = Vec::from_iter(after.feats_since(before).map(|it| &*strings.feat(&it.id).name));
        match feats.len() {
            0 => {}
            1..=4 => news.push(words.new_feats(&feats.join(&strings.prompts.comma))),
            many => news.push(words.more_feats(many)),
        }
        let thieves = after.feats_since(before).filter_map(|feat| feat.opens);
        let mut opened = Vec::from_iter(thieves.map(|thief| strings.thief(thief).name.clone()));
        if after.max_difficulty() > before.max_difficulty() {
            opened.push(format!("{} {}", strings.setup.difficulty, after.max_difficulty()));
        }
        if !opened.is_empty() {
            news.push(words.opened(&opened.join(&strings.prompts.comma)));
        }
        if !news.is_empty() {
            ui.text(theme.small(&news.join("\n")).color(theme.colors().safe));
        }
        if run.outcome() != Some(Outcome::Won) {
            ui.text(theme.caption(&strings.dialogs.last_turns));
            let recent =
                saved_run.log.lines().rev().take_while(|line| line.turn + LAST_TURNS > run.turn());
            let room = (MAX_LOG_LINES as f32 / theme.scale().powi(2)) as usize;
            let recent = Vec::from_iter(recent.take(room));
            recent.into_iter().rev().for_each(|line| log_line(ui, theme, line));
        }
    }
}

fn ending(run: &Run) -> String {
    let (strings, words) = (strings(), &strings().dialogs);
    match run.outcome() {
        Some(Outcome::Lost(Cause::Attack(by))) => {
            words.lost_detail(strings.kind(by.kind), run.floor())
        }
        Some(Outcome::Lost(cause)) => words.lost_to_hazard(strings.cause(cause.id()), run.floor()),
        _ => match run.dungeon().level().way.boss {
            Some(boss) => words.won_detail(run.turn(), strings.kind(boss)),
            None => strings.records.won.clone(),
        },
    }
}

/// Describes a run in a few lines, and gives away nothing of its floors.
pub fn shared_text(record: &Record) -> String {
    let (strings, words) = (strings(), &strings().summary);
    let mut heading = vec![strings.title.clone(), origin(record)];
    heading.extend(labels(record));
    let mut outcome = vec![result(record), strings.records.turns(record.turns)];
    let mut wounds = None;
    if let Some(details) = &record.details {
        outcome.push(words.score(details.score));
        let counts = Vec::from_iter(details.wounds.iter().map(u32::to_string));
        wounds = Some(words.wounds(&counts.join(" ")));
    }
    let lines = [heading.join(" · "), strings.setup_line(record.setup()), outcome.join(" · ")];
    Vec::from_iter(lines.into_iter().chain(wounds)).join("\n")
}
