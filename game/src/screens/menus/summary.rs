//! The page at the end of a run, and the few lines of text that a player can copy from it.

use sprightly::Panes;
use sprightly::prelude::*;

use super::history::{item_icons, labels, origin, result};
use super::records::log_line;
use super::{Choice, Context, Page};
use crate::locale::{fill, strings};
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
        // The page goes on the side away from the thief, so that the last position stays in view.
        let side = if self.screen?.session.thief().x < 18 { 0.96 } else { 0.04 };
        ui.pane(self.pane(title, 270.0).anchor(side, 0.5), |ui| {
            let can_rewind = !is_won && theme.settings.assist && saved_run.can_rewind();
            let mut choices = vec![
                (&menus.new_run, Choice::Open(Page::Setup(self.store.profile().setup))),
                (&menus.again, Choice::Retry),
                (&strings().summary.copy, Choice::Copy(shared_text(&record))),
                (&menus.log, Choice::Open(Page::Log)),
                (&menus.to_title, Choice::Title),
            ];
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
        let score = fill(if is_best { &words.best } else { &words.score }, "", run.score());
        ui.text(theme.body(&ending(run)).align(Align::Center));
        ui.text(theme.heading(&score.to_string()).align(Align::Center));

        let count = |deed| run.tally().count(deed);
        let lit = (100 * u64::from(count(Deed::LitTurn)) / run.turn().max(1)).to_string();
        let mut facts =
            vec![strings.setup_line(run.setup()), origin(record), strings.turns(run.turn())];
        facts.extend(labels(record));
        facts.push(
            fill(&words.deeds, &count(Deed::Kill).to_string(), count(Deed::Chest)).to_string(),
        );
        facts.push(fill(&words.light, &lit, count(Deed::Wound)).to_string());
        ui.text(theme.small(&facts.join(" · ")).color(DIM_TEXT).align(Align::Center));
        ui.row(|ui| item_icons(ui, theme, record));

        let mut news = Vec::new();
        let feats = Vec::from_iter(after.feats_since(before).map(|it| &*strings.feat(&it.id).name));
        match feats.len() {
            0 => {}
            1..=4 => news.push(fill(&words.new_feats, &feats.join(", "), "").to_string()),
            many => news.push(fill(&words.more_feats, "", many).to_string()),
        }
        let thieves = after.feats_since(before).filter_map(|feat| feat.opens);
        let mut opened = Vec::from_iter(thieves.map(|thief| strings.thief(thief).name.clone()));
        if after.max_difficulty() > before.max_difficulty() {
            opened.push(format!("{} {}", strings.setup.difficulty, after.max_difficulty()));
        }
        if !opened.is_empty() {
            news.push(fill(&words.opened, &opened.join(", "), "").to_string());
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
    let Some(Outcome::Lost(cause)) = run.outcome() else {
        let boss = run.dungeon().level().way.boss.map_or("", |boss| &strings.kind(boss).name);
        return fill(&words.won_detail, boss, run.turn()).to_string();
    };
    let detail =
        if matches!(cause, Cause::Attack(_)) { &words.lost_detail } else { &words.lost_to_hazard };
    fill(detail, strings.cause(cause.id()), run.floor()).to_string()
}

/// Describes a run in a few lines, and gives away nothing of its floors.
pub fn shared_text(record: &Record) -> String {
    let (strings, words) = (strings(), &strings().summary);
    let mut heading = vec![strings.title.clone(), origin(record)];
    heading.extend(labels(record));
    let mut outcome = vec![result(record), strings.turns(record.turns)];
    let mut wounds = None;
    if let Some(details) = &record.details {
        outcome.push(fill(&words.score, "", details.score).to_string());
        let counts = Vec::from_iter(details.wounds.iter().map(u32::to_string));
        wounds = Some(fill(&words.wounds, &counts.join(" "), "").to_string());
    }
    let lines = [heading.join(" · "), strings.setup_line(record.setup()), outcome.join(" · ")];
    Vec::from_iter(lines.into_iter().chain(wounds)).join("\n")
}
