//! The tutorial's lessons: how each begins, what it asks for, and what opens its stair.

use crate::content;
use crate::content::tutorial_room;
use crate::locale::{Entry, strings};
use crate::rules::components::Mark;
use crate::rules::{Cause, Command, Dungeon, Event, Run, Terrain, Threat, Tiles};
use crate::settings::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Ambush,
    Blade,
    Shot,
    Both,
    Push,
    Charge,
    Beacon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    WasSeen,
    WasHurt,
    WentAstray,
    NoCharges,
}

impl Lesson {
    pub const ALL: [Self; 7] =
        [Self::Ambush, Self::Blade, Self::Shot, Self::Both, Self::Push, Self::Charge, Self::Beacon];

    fn id(self) -> &'static str {
        ["ambush", "blade", "shot", "both", "push", "charge", "beacon"][self as usize]
    }

    pub fn entry(self) -> &'static Entry {
        strings().lesson(self.id())
    }

    /// A room with a fight begins two turns in, when its attacks have been marked.
    pub fn start(self) -> Run {
        const OPEN: Command = Command::Shutter { is_open: true };
        const SHUT: Command = Command::Shutter { is_open: false };
        let room = tutorial_room(self.id());
        let mut run = Run::lesson(content::builtin(), room.blueprint.clone(), room.charges);
        let opening: &[Command] = match self {
            Self::Ambush | Self::Charge | Self::Beacon => &[OPEN],
            Self::Blade | Self::Push => &[Command::Wait, Command::Wait],
            Self::Shot => &[OPEN, Command::Wait, Command::Wait],
            Self::Both => &[OPEN, Command::Wait, Command::Wait, SHUT],
        };
        for &command in opening {
            run.play(command).expect("a lesson's opening can be played");
        }
        // The wall is what keeps the thief in.
        if self == Self::Charge {
            run.open_stair();
        }
        run
    }

    /// Judges a command by the floor before and after it. `Ok(true)` opens the stair.
    pub fn judge(
        self,
        before: &Dungeon,
        after: &Dungeon,
        events: &[Event],
    ) -> Result<bool, Mistake> {
        if after.ending().is_some() {
            return Err(Mistake::WasHurt);
        }
        if self == Self::Charge && is_walled_in(after) && after.kit().charges == 0 {
            return if after.blasts().next().is_some() {
                Ok(false)
            } else {
                Err(Mistake::NoCharges)
            };
        }
        if after.progress().is_stair_open || self == Self::Beacon {
            return Ok(false);
        }
        let any = |is_wanted: &dyn Fn(&Event) -> bool| events.iter().any(is_wanted);
        let dodged = |is_kind: fn(Mark) -> bool| {
            let is_aimed = |it: &Threat| is_kind(it.mark) && it.tiles.contains(before.thief().tile);
            before
                .threats()
                .filter(is_aimed)
                .any(|it| events.contains(&Event::Missed { who: it.who }))
        };
        let dodged_blade = dodged(|mark| matches!(mark, Mark::Blade(_)));
        let dodged_shot = dodged(|mark| matches!(mark, Mark::Shot(_)));
        let is_learnt = match self {
            _ if after.health() < before.health() => return Err(Mistake::WasHurt),
            Self::Ambush
                if any(&|it| matches!(it, Event::Noticed { .. }))
                    && after.creatures().count() > 0 =>
            {
                return Err(Mistake::WasSeen);
            }
            Self::Ambush => any(&|it| matches!(it, Event::Ambushed { .. })),
            Self::Blade => dodged_blade && before.threats().all(|it| !it.follows),
            Self::Shot => dodged_shot && !after.is_shutter_open(),
            Self::Both => dodged_blade && dodged_shot,
            Self::Push => any(&|it| matches!(it, Event::Died { cause: Cause::Fall, .. })),
            Self::Charge | Self::Beacon => false,
        };
        // A fight is set up for one move, so after any other it begins again.
        let is_spoilt = self != Self::Ambush && after.turn() > before.turn();
        if !is_learnt && is_spoilt { Err(Mistake::WentAstray) } else { Ok(is_learnt) }
    }

    /// Returns what to do now, and the action in the bottom bar that does it.
    pub fn task(self, dungeon: &Dungeon) -> (&'static str, Option<Action>) {
        let (words, is_open) = (&strings().tutorial, dungeon.is_shutter_open());
        match self {
            Self::Charge if dungeon.blasts().next().is_some() => {
                (&words.stand_clear, Some(Action::Wait))
            }
            Self::Charge if is_walled_in(dungeon) => (&words.charge, Some(Action::Charge)),
            _ if dungeon.progress().is_stair_open => (&words.leave, None),
            Self::Ambush | Self::Shot if is_open => (&words.shut, Some(Action::Shutter)),
            Self::Blade | Self::Both if !is_open => (&words.light, Some(Action::Shutter)),
            Self::Ambush => (&words.creep, None),
            Self::Blade | Self::Shot => (&words.sidestep, None),
            Self::Both => (&words.cover, None),
            Self::Push => (&words.push, None),
            Self::Charge | Self::Beacon => (&words.kindle, None),
        }
    }
}

fn is_walled_in(dungeon: &Dungeon) -> bool {
    Tiles::BOARD.iter().any(|tile| dungeon.map().terrain(tile) == Terrain::Cracked)
}

impl Mistake {
    pub fn words(self) -> &'static str {
        let words = &strings().tutorial;
        match self {
            Self::WasSeen => &words.was_seen,
            Self::WasHurt => &words.was_hurt,
            Self::WentAstray => &words.went_astray,
            Self::NoCharges => &words.no_charges,
        }
    }
}
