//! Teaches by play: each lesson shows when its situation arises, and goes once it is acted on.

use sprightly::InputDevice;

use crate::content::content;
use crate::rules::components::Mark;
use crate::rules::{Command, Dungeon, Run, Threat, Tile};
use crate::screens::input::route::objective;
use crate::view::Visible;

/// It ends on arriving here, whatever is left.
const END_FLOOR: u8 = 3;
const TIDE_WARNING_TURNS: u64 = 15;
/// A lesson that is neither acted on nor dismissed goes after this many turns.
const MAX_TURNS_SHOWN: u64 = 6;

/// The most pressing comes first.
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
}

pub struct Tutorial {
    left: Vec<Lesson>,
    /// With its tile, and the turn on which it appeared.
    showing: Option<(Lesson, Tile, u64)>,
}

impl Tutorial {
    pub fn new(run: &Run, visible: &Visible) -> Self {
        use Lesson::*;
        let left = vec![Blade, Shot, Mark, Step, Shutter, Kindle, Sneak, Tide, Stair, Goal, Tools];
        let mut tutorial = Self { left, showing: None };
        tutorial.refresh(run, visible);
        tutorial
    }

    /// Goes on in another run, with the lessons that are left.
    pub fn carried_to(mut self, run: &Run, visible: &Visible) -> Self {
        self.showing = None;
        self.refresh(run, visible);
        self
    }

    pub fn showing(&self) -> Option<(Lesson, Tile)> {
        self.showing.map(|(lesson, tile, _)| (lesson, tile))
    }

    pub fn is_over(&self) -> bool {
        self.left.is_empty()
    }

    pub fn dismiss(&mut self, run: &Run, visible: &Visible) {
        self.left.retain(|lesson| Some(*lesson) != self.showing.map(|it| it.0));
        self.refresh(run, visible);
    }

    /// To be called after each command.
    pub fn follow(&mut self, command: Command, run: &Run, visible: &Visible) {
        let is_done = |(lesson, _, since): (Lesson, Tile, u64)| match lesson {
            _ if run.turn() >= since + MAX_TURNS_SHOWN => true,
            Lesson::Step => run.turn() >= since + 2,
            Lesson::Shutter => matches!(command, Command::Shutter { .. }),
            Lesson::Tools => matches!(command, Command::Take(_) | Command::Use(..)),
            Lesson::Blade | Lesson::Shot | Lesson::Mark if command.takes_a_turn() => true,
            _ => lesson.subject(run.dungeon(), visible).is_none(),
        };
        if run.floor() >= END_FLOOR {
            self.left.clear();
        }
        if self.showing.is_some_and(is_done) {
            self.dismiss(run, visible);
        } else {
            self.refresh(run, visible);
        }
    }

    fn refresh(&mut self, run: &Run, visible: &Visible) {
        let due = self.left.iter().find_map(|&it| Some((it, it.subject(run.dungeon(), visible)?)));
        self.showing = due.map(|(lesson, tile)| {
            let same = self.showing.filter(|(other, ..)| *other == lesson);
            (lesson, tile, same.map_or(run.turn(), |(.., since)| since))
        });
    }
}

impl Lesson {
    pub fn words(self, device: InputDevice) -> &'static str {
        let words = &content().strings.lessons;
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
        }
    }

    /// The tile that it is about, if it is apt now.
    fn subject(self, dungeon: &Dungeon, visible: &Visible) -> Option<Tile> {
        let (thief, progress) = (dungeon.thief().tile, dungeon.progress());
        let attacker = |applies: &dyn Fn(&Threat) -> bool| {
            visible.threats.iter().find(|it| !it.is_dormant && applies(it)).map(|it| it.who.tile)
        };
        match self {
            Self::Blade => attacker(&|it| it.follows && matches!(it.mark, Mark::Blade(_))),
            Self::Shot => attacker(&|it| it.follows && matches!(it.mark, Mark::Shot(_))),
            Self::Mark => attacker(&|it| !it.follows && it.tiles.contains(thief)),
            _ if visible.hunter().is_some() => None,
            Self::Step | Self::Shutter => Some(thief),
            Self::Kindle => dungeon.cold_beacons().find(|tile| tile.steps_to(thief) == 1),
            Self::Sneak => visible.cones.first().map(|(who, _)| who.tile),
            Self::Tide => {
                let is_near = dungeon.turn() + TIDE_WARNING_TURNS >= dungeon.level().tide_turn;
                dungeon.level().entrance.iter().next().filter(|_| is_near)
            }
            Self::Stair => objective(dungeon, visible).filter(|_| progress.is_stair_open),
            Self::Goal => objective(dungeon, visible).filter(|_| progress.kindled == 0),
            Self::Tools => {
                Some(thief).filter(|_| progress.kindled == 0 && dungeon.kit().offer.is_some())
            }
        }
    }
}
