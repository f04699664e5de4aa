//! One run, all that is shown of it, and what the controls do to it.

use sprightly::Assets;

use super::aiming::Aiming;
use super::controls::Control;
use super::sign::Sign;
use crate::journey::{Journey, Tone};
use crate::rules::{Command, Direction, Distances, Offer, Refusal, Run, Tile, Tiles};
use crate::store::Store;
use crate::view::{Art, Board, Preview, Shown};

/// A held key stops repeating when a creature is this near.
const DANGER_STEPS: i32 = 4;

pub(super) struct Attempt {
    pub journey: Journey,
    is_unsaved: bool,
    pub health_before: u8,
    pub board: Board,
    pub sign: Sign,
    pub aiming: Option<Aiming>,
    pub preview: Option<Preview>,
    /// The tile that the keyboard has picked out.
    pub examined: Option<Tile>,
    /// Whether an offer that can wait has been asked for.
    pub wants_offer: bool,
}

impl Attempt {
    pub fn new(journey: Journey, assets: &mut Assets, art: &Art) -> Self {
        let run = journey.run();
        let (board, mut sign) = (Board::new(run.dungeon(), art), Sign::new(assets, art));
        sign.follow(run.dungeon(), &board.shown);
        Self {
            journey,
            is_unsaved: true,
            health_before: 0,
            board,
            sign,
            aiming: None,
            preview: None,
            examined: None,
            wants_offer: false,
        }
    }

    pub fn run(&self) -> &Run {
        self.journey.run()
    }

    pub fn thief(&self) -> Tile {
        self.run().dungeon().thief().tile
    }

    /// The offer that is on screen.
    pub fn offer(&self) -> Option<Offer> {
        let is_playing = self.run().outcome().is_none();
        self.run()
            .dungeon()
            .kit()
            .offer
            .filter(|offer| is_playing && (self.wants_offer || !offer.can_wait))
    }

    /// Resolves the whole turn now. Animation only follows, so no input rate can skip anything.
    pub fn obey(&mut self, command: Command, art: &Art) {
        let (health, floor) = (self.run().dungeon().health(), self.run().floor());
        let Ok(events) = self.journey.play(command) else { return };
        let dungeon = self.journey.run().dungeon();
        if self.run().floor() == floor {
            self.board.replay(&events, dungeon, art);
        } else {
            self.board = Board::new(dungeon, art);
        }
        self.follow(health, command.takes_a_turn());
    }

    /// Undoes the latest turn, and returns whether there was one. See [`Journey::rewind`].
    pub fn rewind(&mut self, art: &Art) -> bool {
        let has_rewound = self.journey.rewind();
        if has_rewound {
            self.board = Board::new(self.run().dungeon(), art);
            self.follow(0, true);
        }
        has_rewound
    }

    /// Brings all but the board up to date with a changed run.
    fn follow(&mut self, health_before: u8, is_another_turn: bool) {
        self.sign.follow(self.journey.run().dungeon(), &self.board.shown);
        (self.health_before, self.preview, self.wants_offer) = (health_before, None, false);
        self.is_unsaved = true;
        if is_another_turn {
            (self.aiming, self.examined) = (None, None);
        }
    }

    /// Saves the run if it has changed, and logs what the store has to say. Call it every frame.
    pub fn save(&mut self, store: &mut Store) {
        if std::mem::take(&mut self.is_unsaved) {
            store.save(&self.journey);
        }
        for notice in store.take_notices() {
            log::warn!("{notice}");
            self.journey.log.push(self.run().turn(), Tone::Warning, notice.message());
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.journey.log.record_refusal(refusal, self.run().turn());
    }

    pub fn control(&mut self, control: Control, art: &Art) {
        let (from, dungeon) = (self.thief(), self.journey.run().dungeon());
        if self.offer().is_some() {
            if let Control::Slot(index) = control {
                self.obey(Command::Take(index as u8), art);
            }
            return;
        }
        match (control, &mut self.aiming) {
            (Control::Shutter, _) => {
                self.obey(Command::Shutter { is_open: !dungeon.is_shutter_open() }, art)
            }
            (Control::Go(direction), Some(aiming)) => aiming.nudge(direction, from),
            (_, Some(aiming)) if control == Control::Confirm || control == aiming.control => {
                let command = aiming.command(from);
                self.obey(command, art);
            }
            (Control::Go(direction), None) => self.obey(Command::Go(direction), art),
            (Control::Wait, None) => self.obey(Command::Wait, art),
            (Control::Wait, Some(aiming)) => aiming.point_at(from, from),
            (Control::Confirm, _) => self.sign.read_on(),
            (Control::Examine, _) => self.examine_next(),
            (Control::Charge, _) if dungeon.kit().charges == 0 => self.refuse(Refusal::NoCharges),
            (Control::Charge, _) => {
                self.aiming = Some(Aiming::new(control, None, &self.board.shown))
            }
            (Control::Slot(index), _) => match dungeon.kit().slots[index] {
                Some(slot) if slot.is_ready => {
                    self.aiming = Some(Aiming::new(control, Some(slot.tool), &self.board.shown));
                }
                Some(_) => self.refuse(Refusal::Spent),
                None => self.wants_offer = dungeon.kit().offer.is_some(),
            },
        }
    }

    fn examine_next(&mut self) {
        let from = self.thief();
        let Shown { creatures, objects, .. } = &self.board.shown;
        let stair = self.journey.run().dungeon().level().stair.iter();
        let mut tiles = creatures.iter().chain(objects).map(|body| body.actor.tile).chain(stair);
        if self.examined.is_some() {
            tiles.find(|&tile| Some(tile) == self.examined);
        }
        self.examined = tiles.next();
        if let Some((aiming, tile)) = self.aiming.as_mut().zip(self.examined) {
            aiming.point_at(tile, from);
        }
    }

    /// Backs out of whatever was begun, and returns whether there was anything.
    pub fn cancel(&mut self) -> bool {
        let was_offering = std::mem::take(&mut self.wants_offer);
        self.aiming.take().is_some() | self.examined.take().is_some() | was_offering
    }

    /// What a click on a tile does: it uses what is aimed, or else takes one step that way.
    pub fn command_for(&self, tile: Tile) -> Option<Command> {
        let (from, dungeon) = (self.thief(), self.run().dungeon());
        if let Some(aiming) = self.aiming {
            return Some(aiming.command(from));
        }
        let Some(toward) = from.toward(tile) else { return Some(Command::Wait) };
        if from.steps_to(tile) == 1 && dungeon.check(Command::Go(toward)) != Err(Refusal::Corner) {
            return Some(Command::Go(toward));
        }
        let bodies: Tiles = self.board.shown.bodies().map(|body| body.actor.tile).collect();
        let (map, goal) = (dungeon.map(), Tiles::of(tile));
        let open = map.walkable()
            - (bodies & dungeon.occupied())
            - self.board.shown.fire
            - dungeon.level().stair;
        let gas = if dungeon.is_shutter_open() { map.gas } else { Tiles::NONE };
        let perils = dungeon.tide() | gas | dungeon.doomed();
        // It goes round what would hurt, unless there is no other way.
        let mut routes = [open - perils, open]
            .into_iter()
            .map(|tiles| Distances::to(map, tiles | Tiles::of(from), goal));
        let distances = routes.find(|route| route.from(from).is_some())?;
        let ways =
            Direction::ALL.into_iter().filter(|&way| dungeon.check(Command::Go(way)).is_ok());
        let costs = ways.filter_map(|way| {
            Some((distances.from(from + way)?, (from + way).squared_distance_to(tile), way))
        });
        costs
            .min_by_key(|&(steps, nearness, _)| (steps, nearness))
            .map(|(.., way)| Command::Go(way))
    }

    /// Shows what a command would do. It is worked out again only when the command changes.
    pub fn consider(&mut self, command: Option<Command>) {
        if self.preview.as_ref().map(|preview| preview.command) != command {
            self.preview =
                command.map(|command| Preview::new(self.run(), &self.board.shown, command));
        }
    }

    /// Whether a held key may take this step without the player looking.
    pub fn is_safe(&self, command: Command) -> bool {
        let (shown, from) = (&self.board.shown, self.thief());
        let is_quiet = shown
            .creatures
            .iter()
            .all(|body| !body.mind.is_alert() && body.actor.tile.steps_to(from) > DANGER_STEPS);
        let is_a_step = match command {
            Command::Go(direction) => self.run().dungeon().body_at(from + direction).is_none(),
            _ => true,
        };
        if !(is_quiet && is_a_step) {
            return false;
        }
        let preview = Preview::new(self.run(), shown, command);
        preview.health_lost == 0 && preview.newly_doomed.is_empty()
    }
}
