//! The tutorial. Each lesson appears when its situation arises, and goes once it is acted on.

use sprightly::InputDevice;

use crate::locale::strings;
use crate::rules::components::{Chest, Mark};
use crate::rules::{Command, Objective, Threat, Tile};
use crate::screens::Session;
use crate::screens::input::travel::objective;

/// The tutorial ends when the thief reaches this floor, even if lessons are left.
const END_FLOOR: u8 = 3;
const TIDE_WARNING_TURNS: u64 = 15;
/// A lesson that is neither acted on nor dismissed goes after this many turns.
const MAX_TURNS_SHOWN: u64 = 6;

/// When several lessons apply, the one that is listed first is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Blade,
    Shot,
    Mark,
    Step,
    Shutter,
    Kindle,
    Sneak,
    Tide,
    Stair,
    Goal,
    Tools,
    Chest,
}

pub struct Tutorial {
    left: Vec<Lesson>,
    /// The lesson on screen, the tile that it points at, and the turn on which it appeared.
    showing: Option<(Lesson, Tile, u64)>,
}

impl Tutorial {
    pub fn new(session: &Session) -> Self {
        use Lesson::*;
        let left =
            vec![Blade, Shot, Mark, Step, Shutter, Kindle, Sneak, Tide, Stair, Goal, Tools, Chest];
        let mut tutorial = Self { left, showing: None };
        tutorial.refresh(session);
        tutorial
    }

    /// Continues the tutorial in a new run, with the lessons that are left.
    pub fn carried_to(mut self, session: &Session) -> Self {
        self.showing = None;
        self.refresh(session);
        self
    }

    pub fn showing(&self) -> Option<(Lesson, Tile)> {
        self.showing.map(|(lesson, tile, _)| (lesson, tile))
    }

    pub fn is_over(&self) -> bool {
        self.left.is_empty()
    }

    pub fn dismiss(&mut self, session: &Session) {
        self.left.retain(|lesson| Some(*lesson) != self.showing.map(|it| it.0));
        self.refresh(session);
    }

    pub fn after_command(&mut self, command: Command, session: &Session) {
        let is_done = |(lesson, _, since): (Lesson, Tile, u64)| match lesson {
            _ if session.run().turn() >= since + MAX_TURNS_SHOWN => true,
            Lesson::Step => session.run().turn() >= since + 2,
            Lesson::Shutter => matches!(command, Command::Shutter { .. }),
            Lesson::Tools => matches!(command, Command::Take(_) | Command::Use(..)),
            Lesson::Blade | Lesson::Shot | Lesson::Mark if command.takes_a_turn() => true,
            _ => lesson.subject(session).is_none(),
        };
        if session.run().floor() >= END_FLOOR {
            self.left.clear();
        }
        if self.showing.is_some_and(is_done) {
            self.dismiss(session);
        } else {
            self.refresh(session);
        }
    }

    fn refresh(&mut self, session: &Session) {
        let due = self.left.iter().find_map(|&it| Some((it, it.subject(session)?)));
        self.showing = due.map(|(lesson, tile)| {
            let same = self.showing.filter(|(other, ..)| *other == lesson);
            (lesson, tile, same.map_or(session.run().turn(), |(.., since)| since))
        });
    }
}

impl Lesson {
    pub fn words(self, device: InputDevice) -> &'static str {
        let words = &strings().lessons;
        match self {
            Self::Blade => &words.blade,
            Self::Shot => &words.shot,
            Self::Mark => &words.mark,
            Self::Step if device == InputDevice::Mouse => &words.step_mouse,
            Self::Step if device == InputDevice::Gamepad => &words.step_pad,
            Self::Step => &words.step_keys,
            Self::Shutter => &words.shutter,
            Self::Kindle => &words.kindle,
            Self::Sneak => &words.sneak,
            Self::Tide => &words.tide,
            Self::Stair => &words.stair,
            Self::Goal => &words.goal,
            Self::Tools => &words.tools,
            Self::Chest => &words.chest,
        }
    }

    /// Returns the tile that the lesson points at, or `None` if the lesson does not apply now.
    fn subject(self, session: &Session) -> Option<Tile> {
        let (dungeon, visible) = (session.dungeon(), session.visible());
        let (thief, progress) = (dungeon.thief().tile, dungeon.progress());
        let has_beacons = dungeon.level().way.objective == Some(Objective::Kindle);
        let attacker = |applies: &dyn Fn(&Threat) -> bool| {
            visible.threats.iter().find(|it| !it.is_dormant && applies(it)).map(|it| it.who.tile)
        };
        match self {
            Self::Blade => attacker(&|it| it.follows && matches!(it.mark, Mark::Blade(_))),
            Self::Shot => attacker(&|it| it.follows && matches!(it.mark, Mark::Shot(_))),
            Self::Mark => attacker(&|it| !it.follows && it.tiles.contains(thief)),
            _ if visible.hunter().is_some() => None,
            Self::Step | Self::Shutter => Some(thief),
            Self::Kindle if has_beacons => {
                dungeon.pending_beacons().find(|tile| tile.steps_to(thief) == 1)
            }
            Self::Chest => {
                dungeon.find::<Chest>().map(|it| it.tile).filter(|&it| dungeon.is_in_sight(it))
            }
            Self::Sneak => visible.cones.first().map(|(who, _)| who.tile),
            Self::Tide if dungeon.turn() + TIDE_WARNING_TURNS >= dungeon.level().tide_turn => {
                dungeon.level().entrance.iter().next()
            }
            Self::Stair if has_beacons && progress.is_stair_open => objective(dungeon, visible),
            Self::Goal if has_beacons && progress.kindled == 0 => objective(dungeon, visible),
            Self::Tools if progress.kindled == 0 && dungeon.kit().offer.is_some() => Some(thief),
            Self::Kindle | Self::Tide | Self::Stair | Self::Goal | Self::Tools => None,
        }
    }
}
