//! What a line of the log says. It is kept as an event, and worded each time that it is shown.

use serde::{Deserialize, Serialize};

use super::NoticeKind;
use crate::content;
use crate::locale::{Entry, strings};
use crate::rules::{Item, Kind, Objective, Refusal};

/// This limits layout time, since a line of the log is laid out whole even if little of it shows.
const MAX_TEXT_BYTES: usize = 4096;

/// A `u8` is damage, and a `String` beside one is a hazard's `Cause::id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Said {
    // Formats 1 and 2 kept only the English.
    Text(String),
    YouHit(Kind, u8),
    HitsYou(Kind, u8),
    HitBy { victim: Kind, attacker: Kind, damage: u8 },
    IsHurt(Kind, String, u8),
    HazardHurts(String, u8),
    Warded,
    Spattered,
    Dazed(Kind),
    Unharmed(Kind),
    Misses(Kind),
    Dies(Kind),
    Notices(Kind),
    Snuffed(Kind),
    Enters(Kind),
    Cries(Kind),
    Doused(Kind),
    Used(Item),
    Took(Item),
    Kindling,
    KindlingLost,
    Kindled,
    Lifted,
    Alarm,
    Opened,
    Stole,
    StairOpened,
    TideRose,
    Descended(u8),
    Objective(Objective),
    Twist(String),
    Refused(Refusal),
    Stopped(StopReason),
    Notice(NoticeKind),
}

/// The reason that the thief stops travelling, that a held key stops repeating, or that a turn
/// cannot be rewound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopReason {
    Hurt,
    Fuse,
    Seen(Kind),
    Sighted(Kind),
    Hunted(Kind),
    Blocked(Kind),
    NoWay,
    NoGoal,
    NoAssist,
    NoPast,
}

impl Said {
    /// Words it in the current language.
    pub fn text(&self) -> String {
        let (strings, words) = (strings(), &strings().events);
        let name = |kind: &Kind| strings.kind(*kind);
        let described = |entry: &Entry| words.entry(entry, &entry.about);
        match self {
            Self::Text(text) => text.clone(),
            Self::YouHit(kind, damage) => words.you_hit(name(kind), *damage),
            Self::HitsYou(kind, damage) => words.hits_you(name(kind), *damage),
            Self::HitBy { victim, attacker, damage } => {
                words.hit_by(name(victim), *damage, name(attacker))
            }
            Self::IsHurt(kind, hazard, damage) => {
                words.is_hurt(strings.cause(hazard), name(kind), *damage)
            }
            Self::HazardHurts(hazard, damage) => words.hazard_hurts(strings.cause(hazard), *damage),
            Self::Warded => words.warded.clone(),
            Self::Spattered => words.spattered.clone(),
            Self::Dazed(kind) => words.dazed(name(kind)),
            Self::Unharmed(kind) => words.unharmed(name(kind)),
            Self::Misses(kind) => words.misses(name(kind)),
            Self::Dies(kind) => words.dies(name(kind)),
            Self::Notices(kind) => words.notices(name(kind)),
            Self::Snuffed(kind) => words.snuffed(name(kind)),
            Self::Enters(kind) => words.enters(name(kind)),
            Self::Cries(kind) => words.cries(name(kind)),
            Self::Doused(kind) => words.doused(name(kind)),
            Self::Used(item) => words.used(strings.item(*item)),
            Self::Took(item) => words.took(strings.item(*item)),
            Self::Kindling => words.kindling.clone(),
            Self::KindlingLost => words.kindling_lost.clone(),
            Self::Kindled => words.kindled.clone(),
            Self::Lifted => words.lifted.clone(),
            Self::Alarm => words.alarm.clone(),
            Self::Opened => words.opened.clone(),
            Self::Stole => words.stole.clone(),
            Self::StairOpened => words.stair.clone(),
            Self::TideRose => words.tide.clone(),
            Self::Descended(floor) => words.descended(*floor),
            Self::Objective(objective) => described(strings.objective(*objective)),
            Self::Twist(id) => described(strings.twist(id)),
            Self::Refused(refusal) => strings.refusal(*refusal).to_owned(),
            Self::Stopped(reason) => reason.text(),
            Self::Notice(kind) => kind.message(),
        }
    }

    /// Whether it can be worded, which a line from a forged file may not be.
    pub(super) fn is_valid(&self) -> bool {
        use StopReason::{Blocked, Hunted, Seen, Sighted};
        let content = content::builtin();
        let is_known = |kind| content.templates.contains_key(kind);
        match self {
            Self::Text(text) | Self::HazardHurts(text, _) => text.len() <= MAX_TEXT_BYTES,
            Self::IsHurt(kind, hazard, _) => is_known(kind) && hazard.len() <= MAX_TEXT_BYTES,
            Self::HitBy { victim, attacker, .. } => is_known(victim) && is_known(attacker),
            Self::YouHit(kind, _)
            | Self::HitsYou(kind, _)
            | Self::Dazed(kind)
            | Self::Unharmed(kind)
            | Self::Misses(kind)
            | Self::Dies(kind)
            | Self::Notices(kind)
            | Self::Snuffed(kind)
            | Self::Enters(kind)
            | Self::Cries(kind)
            | Self::Doused(kind)
            | Self::Stopped(Seen(kind) | Sighted(kind) | Hunted(kind) | Blocked(kind)) => {
                is_known(kind)
            }
            Self::Twist(id) => content.twists.contains_key(id),
            _ => true,
        }
    }
}

impl StopReason {
    fn text(self) -> String {
        let (strings, words) = (strings(), &strings().stops);
        match self {
            Self::Hurt => words.hurt.clone(),
            Self::Fuse => words.fuse.clone(),
            Self::Seen(kind) => words.seen(strings.kind(kind)),
            Self::Sighted(kind) => words.sighted(strings.kind(kind)),
            Self::Hunted(kind) => words.hunted(strings.kind(kind)),
            Self::Blocked(kind) => words.blocked(strings.kind(kind)),
            Self::NoWay => words.no_way.clone(),
            Self::NoGoal => words.no_goal.clone(),
            Self::NoAssist => words.no_assist.clone(),
            Self::NoPast => words.no_past.clone(),
        }
    }
}

impl From<Refusal> for Said {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StopReason> for Said {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}
