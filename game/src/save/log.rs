//! The message log of a run, and which events it keeps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Said;
use crate::rules::{Actor, Cause, Event, Run};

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

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub turn: u64,
    pub tone: Tone,
    #[serde(flatten)]
    pub said: Said,
}

/// A log is cheap to clone, because clones share their lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log(Vec<Arc<Line>>);

impl Log {
    /// Yields the oldest line first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> + ExactSizeIterator {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn push(&mut self, turn: u64, tone: Tone, said: Said) {
        self.0.push(Arc::new(Line { turn, tone, said }));
    }

    /// Logs a refusal. A repeat replaces the previous line, so that it does not fill the log.
    pub fn push_refusal(&mut self, turn: u64, said: Said) {
        self.0.pop_if(|last| last.said == said);
        self.push(turn, Tone::Quiet, said);
    }

    pub(super) fn truncate(&mut self, lines: usize) {
        self.0.truncate(lines);
    }

    /// Logs an event, if it is worth a line. Most events about a creature also need it to be seen.
    pub(super) fn record(&mut self, event: &Event, run: &Run, is_seen: impl Fn(Actor) -> bool) {
        use Tone::{Danger, Gain, Plain, Quiet, Triumph};
        let (said, tone) = match *event {
            Event::Hurt { who, damage, cause } => match cause {
                Cause::Attack(by) if who.kind.is_thief() => {
                    (Said::HitsYou(by.kind, damage), Danger)
                }
                _ if who.kind.is_thief() => (Said::HazardHurts(cause.id().into(), damage), Danger),
                Cause::Attack(by) if by.kind.is_thief() => (Said::YouHit(who.kind, damage), Plain),
                _ if !is_seen(who) => return,
                Cause::Attack(by) => {
                    (Said::HitBy { victim: who.kind, attacker: by.kind, damage }, Plain)
                }
                _ => (Said::IsHurt(who.kind, cause.id().into(), damage), Plain),
            },
            Event::Unharmed { who } if who.kind.is_thief() => (Said::Warded, Gain),
            Event::Dazed { who } if is_seen(who) => (Said::Dazed(who.kind), Plain),
            Event::Unharmed { who } if is_seen(who) => (Said::Unharmed(who.kind), Quiet),
            Event::MadeToGlow { who } if who.kind.is_thief() => (Said::Spattered, Danger),
            Event::Missed { who } => (Said::Misses(who.kind), Quiet),
            Event::Died { who, .. } if is_seen(who) => (Said::Dies(who.kind), Triumph),
            Event::Noticed { who } if is_seen(who) => (Said::Notices(who.kind), Plain),
            Event::Snuffed { what } if run.dungeon().is_in_sight(what.tile) => {
                (Said::Snuffed(what.kind), Plain)
            }
            Event::Entered { who } => (Said::Enters(who.kind), Plain),
            Event::Cried { who } => (Said::Cries(who.kind), Danger),
            Event::Used { tool } => (Said::Used(run.dungeon().kit().item_of(tool)), Plain),
            Event::Took { item } | Event::Pocketed { item } => (Said::Took(item), Gain),
            Event::Kindling { .. } => (Said::Kindling, Plain),
            Event::Kindled { .. } => (Said::Kindled, Triumph),
            Event::Doused { what } => (Said::Doused(what.kind), Triumph),
            Event::Lifted { .. } => (Said::Lifted, Triumph),
            Event::Alarm => (Said::Alarm, Danger),
            Event::Opened { .. } => (Said::Opened, Triumph),
            Event::StoleFlame { .. } => (Said::Stole, Plain),
            Event::StairOpened => (Said::StairOpened, Gain),
            Event::TideRose => (Said::TideRose, Danger),
            Event::Descended if run.outcome().is_none() => (Said::Descended(run.floor()), Gain),
            _ => return,
        };
        self.push(run.turn(), tone, said);
        if *event == Event::Descended {
            let way = &run.dungeon().level().way;
            let twist = way.twist.clone().map(Said::Twist);
            for said in way.objective.map(Said::Objective).into_iter().chain(twist) {
                self.push(run.turn(), Plain, said);
            }
        }
    }
}
