//! The message log of a run, and the wording of each event.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::locale::{fill, strings};
use crate::rules::{Actor, Cause, Event, Item, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Quiet,
    Danger,
    Triumph,
    Gain,
    /// The line is about saving, not about the dungeon.
    Warning,
}

/// A line stores its finished text, so that old saves survive changes to `strings.toml`.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub turn: u64,
    pub tone: Tone,
    pub text: String,
}

/// A log is cheap to clone, because clones share their lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log(Vec<Arc<Line>>);

impl Log {
    /// Yields the oldest line first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> + ExactSizeIterator {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn push(&mut self, turn: u64, tone: Tone, text: impl ToString) {
        self.0.push(Arc::new(Line { turn, tone, text: text.to_string() }));
    }

    /// Logs a refusal. A repeat replaces the previous line, so that it does not fill the log.
    pub fn push_refusal(&mut self, turn: u64, text: &str) {
        self.0.pop_if(|last| last.text == text);
        self.push(turn, Tone::Quiet, text);
    }

    pub(super) fn truncate(&mut self, lines: usize) {
        self.0.truncate(lines);
    }

    /// Logs an event, if it has a wording. Most events about a creature also need it to be seen.
    pub(super) fn record(&mut self, event: &Event, run: &Run, is_seen: impl Fn(Actor) -> bool) {
        use Tone::{Danger, Gain, Plain, Quiet, Triumph};
        let (strings, words) = (strings(), &strings().events);
        let is_over = run.outcome().is_some();
        let name = |who: Actor| strings.kind(who.kind).name.as_str();
        let (template, name, count, tone) = match *event {
            Event::Hurt { who, damage, ref cause } if who.kind.is_thief() => {
                let is_attack = matches!(cause, Cause::Attack(_));
                let template = if is_attack { &words.hits_you } else { &words.hazard_hurts };
                (template, strings.cause(cause.id()), damage, Danger)
            }
            Event::Hurt { who, damage, cause: Cause::Attack(by) } if by.kind.is_thief() => {
                (&words.you_hit, name(who), damage, Plain)
            }
            Event::Hurt { who, damage, .. } if is_seen(who) => {
                (&words.is_hurt, name(who), damage, Plain)
            }
            Event::Unharmed { who } if who.kind.is_thief() => (&words.warded, "", 0, Gain),
            Event::Dazed { who } if is_seen(who) => (&words.dazed, name(who), 0, Plain),
            Event::Unharmed { who } if is_seen(who) => (&words.unharmed, name(who), 0, Quiet),
            Event::MadeToGlow { who } if who.kind.is_thief() => (&words.spattered, "", 0, Danger),
            Event::Missed { who } => (&words.misses, name(who), 0, Quiet),
            Event::Died { who, .. } if is_seen(who) => (&words.dies, name(who), 0, Triumph),
            Event::Noticed { who } if is_seen(who) => (&words.notices, name(who), 0, Plain),
            Event::Snuffed { what } if run.dungeon().is_in_sight(what.tile) => {
                (&words.snuffed, name(what), 0, Plain)
            }
            Event::Entered { who } => (&words.enters, name(who), 0, Plain),
            Event::Cried { who } => (&words.cries, name(who), 0, Danger),
            Event::Used { tool } => {
                let item =
                    run.dungeon().kit().slot(tool).map_or(Item::Tool(tool), |slot| slot.item());
                (&words.used, &*strings.item(item).name, 0, Plain)
            }
            Event::Took { item } | Event::Pocketed { item } => {
                (&words.took, &*strings.item(item).name, 0, Gain)
            }
            Event::Kindling { .. } => (&words.kindling, "", 0, Plain),
            Event::Kindled { .. } => (&words.kindled, "", 0, Triumph),
            Event::Doused { what } => (&words.doused, name(what), 0, Triumph),
            Event::Lifted { .. } => (&words.lifted, "", 0, Triumph),
            Event::Alarm => (&words.alarm, "", 0, Danger),
            Event::Opened { .. } => (&words.opened, "", 0, Triumph),
            Event::StoleFlame { .. } => (&words.stole, "", 0, Plain),
            Event::StairOpened => (&words.stair, "", 0, Gain),
            Event::TideRose => (&words.tide, "", 0, Danger),
            Event::Descended if !is_over => (&words.descended, "", run.floor(), Gain),
            _ => return,
        };
        self.push(run.turn(), tone, fill(template, name, count));
        if *event == Event::Descended {
            let way = &run.dungeon().level().way;
            let twist = way.twist.as_ref().map(|id| strings.twist(id));
            for entry in way.objective.map(|it| strings.objective(it)).into_iter().chain(twist) {
                self.push(run.turn(), Plain, format!("{}: {}", entry.name, entry.about));
            }
        }
    }
}
