//! One run, and all that is shown of it.

use std::time::Duration;

use super::tutorial::Tutorial;
use crate::audio::Effect;
use crate::rules::{Command, Offer, Prop, Refusal, Run, Terrain, Tile};
use crate::save::{SavedRun, Store};
use crate::screens::input::aiming::Aiming;
use crate::screens::input::danger_check::{StopReason, stop_reason};
use crate::screens::input::route::route;
use crate::view::{Art, Board, Preview};

/// A little over a step's animation.
const TRAVEL_PAUSE: Duration = Duration::from_millis(95);
/// A creature that comes into view further off than this cannot yet see the thief.
const NEAR: i32 = 9;
const REMARK_TIME: Duration = Duration::from_millis(2500);

pub struct RunScreen {
    pub saved_run: SavedRun,
    is_unsaved: bool,
    pub health_before: u8,
    pub board: Board,
    pub tutorial: Option<Tutorial>,
    /// The sign that is being read.
    pub sign: Option<Tile>,
    pub aiming: Option<Aiming>,
    pub preview: Option<Preview>,
    /// The tile that keys or a stick have picked out.
    pub examined: Option<Tile>,
    /// The tile last asked about, and the way there.
    route: (Option<Tile>, Vec<Tile>),
    pub destination: Option<Tile>,
    /// Whether an offer that can wait has been asked for.
    pub wants_offer: bool,
    /// Why something was not done, and how much longer that shows over the board.
    pub remark: Option<(String, Duration)>,
    /// Those that are not the board's own.
    pub sounds: Vec<Effect>,
}

impl RunScreen {
    pub fn new(saved_run: SavedRun, art: &Art) -> Self {
        Self {
            board: Board::new(saved_run.run().dungeon(), art),
            saved_run,
            is_unsaved: true,
            health_before: 0,
            tutorial: None,
            sign: None,
            aiming: None,
            preview: None,
            examined: None,
            route: (None, Vec::new()),
            destination: None,
            wants_offer: false,
            remark: None,
            sounds: Vec::new(),
        }
    }

    pub fn run(&self) -> &Run {
        self.saved_run.run()
    }

    pub fn thief(&self) -> Tile {
        self.run().dungeon().thief().tile
    }

    /// The offer that is on screen.
    pub fn offer(&self) -> Option<Offer> {
        let offer = self.run().dungeon().kit().offer.filter(|_| self.run().outcome().is_none());
        offer.filter(|offer| self.wants_offer || !offer.can_wait)
    }

    /// Resolves the whole turn now. Animation only follows, so no input rate can skip anything.
    pub fn play_command(&mut self, command: Command, art: &Art) {
        self.try_obey(command, art).ok();
    }

    /// The same, and also returns any refusal that the player has been told of.
    pub fn try_obey(&mut self, command: Command, art: &Art) -> Result<(), Refusal> {
        let (dungeon, floor) = (self.run().dungeon(), self.run().floor());
        let health = dungeon.health();
        if let Command::Go(way) = command
            && dungeon.map().terrain(self.thief() + way) == Terrain::Prop(Prop::Sign)
        {
            (self.sign, self.examined) = (Some(self.thief() + way), None);
            return Ok(());
        }
        let events = self.saved_run.play(command).inspect_err(|it| self.say(it.message()))?;
        let dungeon = self.saved_run.run().dungeon();
        if self.run().floor() == floor {
            self.board.replay(&events, dungeon, art);
        } else {
            self.board = Board::new(dungeon, art);
            self.sounds.push(Effect::Descend);
        }
        self.follow(health, command.takes_a_turn());
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.follow(command, self.saved_run.run(), &self.board.visible);
        }
        Ok(())
    }

    /// Undoes the latest turn, and returns whether there was one.
    pub fn rewind(&mut self, art: &Art) -> bool {
        let has_rewound = self.saved_run.rewind();
        if has_rewound {
            self.board = Board::new(self.run().dungeon(), art);
            self.sounds.push(Effect::Rewind);
            self.follow(0, true);
        }
        has_rewound
    }

    /// Saves the run if it has changed.
    pub fn save(&mut self, store: &mut Store) {
        if std::mem::take(&mut self.is_unsaved) {
            store.save(&self.saved_run);
        }
    }

    /// Says why something was not done, in the log and over the board.
    pub fn say(&mut self, why: &str) {
        self.saved_run.log.push_refusal(self.run().turn(), why);
        self.remark = Some((why.to_owned(), REMARK_TIME));
        self.sounds.push(Effect::Refused);
    }

    /// Backs out of whatever was begun, and returns whether there was anything.
    pub fn cancel(&mut self) -> bool {
        self.aiming.take().is_some() | self.examined.take().is_some() | self.sign.take().is_some()
    }

    /// Closes the sign or the lesson that is on show.
    pub fn dismiss_bubble(&mut self) {
        if let (None, Some(tutorial)) = (self.sign.take(), &mut self.tutorial) {
            tutorial.dismiss(self.saved_run.run(), &self.board.visible);
        }
    }

    /// The way to `goal`. It is worked out again only when the goal or the board changes.
    pub fn route_to(&mut self, goal: Option<Tile>) -> &[Tile] {
        if self.route.0 != goal {
            let way = goal.map(|goal| route(self.run().dungeon(), &self.board.visible, goal));
            self.route = (goal, way.unwrap_or_default());
        }
        &self.route.1
    }

    /// That of the latest [`route_to`](Self::route_to).
    pub fn route(&self) -> &[Tile] {
        &self.route.1
    }

    /// What a click on a tile does first: it uses what is aimed, or else takes a step that way.
    pub fn command_for(&mut self, tile: Tile) -> Option<Command> {
        let from = self.thief();
        match self.aiming {
            Some(aiming) => Some(aiming.command(from)),
            None if tile == from => Some(Command::Wait),
            None => from.toward(*self.route_to(Some(tile)).first()?).map(Command::Go),
        }
    }

    /// Shows what a command would do. It is worked out again only when the command changes.
    pub fn set_preview(&mut self, command: Option<Command>) {
        if self.preview.as_ref().map(|preview| preview.command) != command {
            self.preview =
                command.map(|command| Preview::new(self.run(), &self.board.visible, command));
        }
    }

    /// Takes a step that the player has not looked at, unless there is a reason not to.
    pub fn auto_step(&mut self, command: Command, art: &Art) -> Result<(), StopReason> {
        stop_reason(self.run(), &self.board.visible, command).map_or(Ok(()), Err)?;
        self.step_watchfully(command, art)
    }

    /// Takes a step, and gives a reason to take no more if it brings a creature into view.
    pub fn step_watchfully(&mut self, command: Command, art: &Art) -> Result<(), StopReason> {
        let known: Vec<_> = self.board.visible.creatures.iter().map(|it| it.actor.entity).collect();
        let floor = self.run().floor();
        self.play_command(command, art);
        let mut creatures =
            self.board.visible.creatures.iter().filter(|_| self.run().floor() == floor);
        let newcomer = creatures.find(|body| {
            !known.contains(&body.actor.entity) && body.actor.tile.range_to(self.thief()) <= NEAR
        });
        newcomer.map_or(Ok(()), |body| Err(StopReason::Sighted(body.actor.kind)))
    }

    /// `speed` is the animation's. Words take as long to read at any speed.
    pub fn advance(&mut self, delta: Duration, speed: f32, art: &Art) {
        self.board.advance(delta.mul_f32(speed));
        if let Some((_, left)) = &mut self.remark {
            *left = left.saturating_sub(delta);
        }
        self.remark.take_if(|(_, left)| left.is_zero());
        if self.board.since_turn() >= TRAVEL_PAUSE {
            self.travel(art);
        }
    }

    /// Takes the next step towards the destination. It ends beside a body, a sign or the stair,
    /// as what is done to those is for the player to say.
    pub fn travel(&mut self, art: &Art) {
        let Some(goal) = self.destination.take().filter(|goal| *goal != self.thief()) else {
            return;
        };
        let (command, dungeon) = (self.command_for(goal), self.saved_run.run().dungeon());
        let is_taken =
            !dungeon.map().walkable().contains(goal) || dungeon.occupied().contains(goal);
        if self.route() == [goal] && (is_taken || dungeon.level().stair.contains(goal)) {
            return;
        }
        match command.ok_or(StopReason::NoWay).and_then(|command| self.auto_step(command, art)) {
            Ok(()) => self.destination = Some(goal),
            Err(stop) => self.say(&stop.message()),
        }
    }

    /// Brings all but the board up to date with a changed run.
    fn follow(&mut self, health_before: u8, is_another_turn: bool) {
        (self.health_before, self.preview, self.wants_offer) = (health_before, None, false);
        (self.is_unsaved, self.route, self.remark) = (true, (None, Vec::new()), None);
        if is_another_turn {
            (self.aiming, self.examined, self.sign) = (None, None, None);
        }
    }
}
