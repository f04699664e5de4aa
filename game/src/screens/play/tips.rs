//! Gives each new thing one line, when the player first meets it.

use std::time::Duration;

use crate::locale::{Entry, strings};
use crate::rules::components::Trait;
use crate::rules::{Body, Thief, Tile, Tiles};
use crate::save::Store;
use crate::screens::Session;
use crate::screens::hud::examine::{ground_id, quoted_damage};

/// A tip stays for both this many turns and this long.
const MIN_TURNS: u64 = 3;
const MIN_TIME: Duration = Duration::from_secs(5);
/// A tip that is in view for less than this is given again.
const TOLD_TIME: Duration = Duration::from_secs(1);
/// Each kind of thing is met once it is in sight and within its range.
const CREATURE_RANGE: i32 = 8;
const OBJECT_RANGE: i32 = 4;
const TIDE_WARNING_TURNS: u64 = 15;
/// These need no words.
const OBVIOUS: [&str; 5] = ["floor", "wall", "prop", "sign", "stair"];

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Thief(Thief),
    Body(Body),
    Ground(&'static str, Tile),
}

impl Subject {
    /// The profile keeps this, so it must not change.
    fn id(self) -> String {
        match self {
            Self::Thief(thief) => format!("thief-{}", thief.id()),
            Self::Body(body) => format!("kind-{}", body.actor.kind.id()),
            Self::Ground(id, _) => format!("ground-{id}"),
        }
    }

    fn is_creature(self) -> bool {
        matches!(self, Self::Body(body) if body.is_creature)
    }
}

pub struct Tip {
    subject: Subject,
    /// What its attack deals when it follows.
    damage: u8,
    floor: u8,
    since_turn: u64,
    /// How long it has been in view.
    age: Duration,
}

impl Tip {
    /// The words may name an action's button.
    pub fn words(&self) -> String {
        let strings = strings();
        let of = |entry: &Entry| strings.bars.first_met(entry, &entry.about);
        match self.subject {
            Subject::Thief(thief) => of(strings.thief(thief)),
            Subject::Ground(id, _) => of(strings.ground(id)),
            Subject::Body(Body { actor, .. }) => strings
                .bars
                .first_met(strings.kind(actor.kind), &strings.about_kind(actor.kind, self.damage)),
        }
    }

    /// Returns where its subject is now, if that is still in sight.
    pub fn tile(&self, session: &Session) -> Option<Tile> {
        match self.subject {
            Subject::Thief(_) => None,
            Subject::Ground(_, tile) => Some(tile),
            Subject::Body(body) => {
                let now =
                    session.visible().bodies().find(|it| it.actor.entity == body.actor.entity);
                now.map(|it| it.actor.tile)
            }
        }
    }
}

#[derive(Default)]
pub struct Tips {
    pub showing: Option<Tip>,
    /// Whether the latest frame drew it, and not some more urgent line.
    pub is_in_view: bool,
    /// The turn on which the floor was last searched, which is too slow for every frame.
    searched_on: Option<u64>,
}

impl Tips {
    pub fn advance(&mut self, delta: Duration, session: &Session, store: &mut Store) {
        let (turn, floor) = (session.run().turn(), session.run().floor());
        if let Some(tip) = &mut self.showing {
            let was_told = tip.age >= TOLD_TIME;
            tip.age += delta * u32::from(self.is_in_view);
            if tip.age >= TOLD_TIME && !was_told {
                store.note_told(tip.subject.id());
            }
            if tip.floor != floor
                || tip.age >= MIN_TIME && turn.abs_diff(tip.since_turn) >= MIN_TURNS
            {
                (self.showing, self.searched_on) = (None, None);
            }
        }
        if self.searched_on.replace(turn) == Some(turn) {
            return;
        }
        // Only a creature is urgent enough to cut another tip short.
        let may_show = |subject: &Subject| {
            self.showing
                .as_ref()
                .is_none_or(|tip| subject.is_creature() && !tip.subject.is_creature())
        };
        let is_new = |subject: &Subject| !store.profile().told.contains(&subject.id());
        let Some(subject) = subjects(session).filter(may_show).find(is_new) else { return };
        let damage = match subject {
            Subject::Body(Body { actor, .. }) => quoted_damage(session.dungeon(), actor),
            _ => 0,
        };
        self.is_in_view = false;
        self.showing = Some(Tip { subject, damage, floor, since_turn: turn, age: Duration::ZERO });
    }
}

/// Yields what the thief is meeting now, the most urgent first.
fn subjects(session: &Session) -> impl Iterator<Item = Subject> {
    let (dungeon, visible, here) = (session.dungeon(), session.visible(), session.thief());
    let within = move |range: i32| {
        move |body: &&Body| {
            visible.in_sight.contains(body.actor.tile) && here.range_to(body.actor.tile) <= range
        }
    };
    let creatures = visible.creatures.iter().filter(within(CREATURE_RANGE));
    let objects = visible.objects.iter().filter(within(OBJECT_RANGE));
    let objects = objects.filter(|it| !strings().kind(it.actor.kind).about.is_empty());
    let objects = objects.map(|&body| {
        if body.has(Trait::Beacon) && dungeon.level().is_arena {
            return Subject::Ground("arena-beacon", body.actor.tile);
        }
        Subject::Body(body)
    });
    let thief = Some(session.run().setup().thief).filter(|&thief| thief != Thief::Linkboy);
    let drain =
        dungeon.level().entrance.iter().filter(move |_| dungeon.tide_in() <= TIDE_WARNING_TURNS);
    let near = (Tiles::around(here).grown() & visible.in_sight) - dungeon.level().entrance;
    let ground = near.iter().map(|tile| (ground_id(session, tile), tile));
    let ground =
        drain.map(|tile| ("tide", tile)).chain(ground).filter(|(id, _)| !OBVIOUS.contains(id));
    (creatures.map(|&body| Subject::Body(body)))
        .chain(thief.map(Subject::Thief))
        .chain(objects)
        .chain(ground.map(|(id, tile)| Subject::Ground(id, tile)))
}
