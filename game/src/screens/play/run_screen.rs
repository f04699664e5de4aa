//! The screen on which a run is played. It tells each of its parts when the run has changed.

use std::time::Duration;

use sprightly::prelude::{Rect, Vec2};

use super::tips::Tips;
use super::tutorial::Tutorial;
use crate::bots::{Bot, BotKind};
use crate::rules::components::HoldsKey;
use crate::rules::{Body, Command, Event, Item, Offer, Prop, Refusal, Terrain, Tile};
use crate::save::{SavedRun, StopReason};
use crate::screens::input::danger_check::stop_reason;
use crate::screens::input::travel::Travel;
use crate::screens::{Held, Selection, Session, Topic};
use crate::view::{Art, BoardCamera};

/// The time between steps of travel, which is slightly longer than a step's animation.
const TRAVEL_PAUSE: Duration = Duration::from_millis(95);
/// The time between the commands of a bot that is being watched.
const BOT_PAUSE: Duration = Duration::from_millis(220);
/// A creature that comes into view from farther away cannot see the thief, so travel goes on.
const SIGHTING_RANGE: i32 = 9;

pub struct RunScreen {
    pub session: Session,
    pub selection: Selection,
    pub travel: Travel,
    pub tutorial: Option<Tutorial>,
    pub tips: Tips,
    pub camera: BoardCamera,
    /// Whether it is drawn for a GIF, which stores a gliding camera badly and has no buttons.
    pub is_filmed: bool,
    /// What the latest frame drew that the mouse can point at.
    pub hotspots: Vec<(Rect, Topic)>,
    /// In a review, the line that names the next command.
    pub caption: Option<String>,
    /// The bot that plays instead of the player, with `--watch`.
    pub bot: Option<Bot>,
}

impl RunScreen {
    pub fn new(saved_run: SavedRun, bot: Option<BotKind>, art: &Art) -> Self {
        Self {
            bot: bot.map(|kind| Bot::new(kind, saved_run.run().seed())),
            session: Session::new(saved_run, art),
            selection: Selection::default(),
            travel: Travel::default(),
            tutorial: None,
            tips: Tips::default(),
            camera: BoardCamera::default(),
            is_filmed: false,
            hotspots: Vec::new(),
            caption: None,
        }
    }

    /// Whether anything but flames and other looping animations is under way.
    pub fn is_moving(&self) -> bool {
        !self.session.board.is_settled()
            || self.travel.destination.is_some()
            || self.camera.is_gliding()
            || self.tutorial.as_ref().is_some_and(Tutorial::is_waiting)
    }

    pub fn topic_at(&self, point: Vec2) -> Option<Topic> {
        self.hotspots.iter().rfind(|(area, _)| area.contains(point)).map(|&(_, topic)| topic)
    }

    /// Whether a boss's relic has yet to be chosen.
    pub fn has_prize_waiting(&self) -> bool {
        self.session
            .dungeon()
            .kit()
            .offer
            .is_some_and(|it| it.can_wait && matches!(it.items[0], Some(Item::Relic(_))))
    }

    /// Returns the offer whose dialog is open.
    pub fn offer(&self) -> Option<Offer> {
        if self.bot.is_some() || self.session.run().outcome().is_some() {
            return None;
        }
        self.session.dungeon().kit().offer.filter(|it| self.selection.wants_offer || !it.can_wait)
    }

    /// Plays a command, and tells the player of any refusal. A step into a sign only reads it.
    pub fn play_command(&mut self, command: Command, art: &Art) -> Result<(), Refusal> {
        if let Command::Go(direction) = command
            && let ahead = self.session.thief() + direction
            && self.session.dungeon().map().terrain(ahead) == Terrain::Prop(Prop::Sign)
        {
            self.selection.examined = Some(ahead);
            return Ok(());
        }
        let before = self.tutorial.is_some().then(|| self.session.dungeon().clone());
        let was_fighting = self.session.visible().hunter().is_some();
        let events = self.session.play(command, art)?;
        self.run_changed(command.takes_a_turn());
        // The dialog opens by itself only once it would hide no fight.
        self.selection.wants_offer =
            self.has_prize_waiting() && was_fighting && self.session.visible().hunter().is_none();
        if events.contains(&Event::Descended) && self.session.run().outcome().is_none() {
            self.camera = BoardCamera::default();
        }
        self.selection.aiming.take_if(|aiming| matches!(aiming.held, Held::Light(_)));
        if let (Some(tutorial), Some(before)) = (&mut self.tutorial, before) {
            tutorial.after_command(&before, &events, &mut self.session, art);
        }
        Ok(())
    }

    pub fn rewind(&mut self, art: &Art) {
        self.session.rewind(art);
        self.run_changed(true);
    }

    fn run_changed(&mut self, is_new_turn: bool) {
        (self.selection.preview, self.selection.wants_offer) = (None, false);
        self.travel.forget_route();
        if is_new_turn {
            self.selection.cancel();
        }
    }

    /// Returns what a click on a tile does first: use the aimed tool, wait, or step towards it.
    pub fn command_for(&mut self, tile: Tile) -> Option<Command> {
        let from = self.session.thief();
        match self.selection.aiming {
            Some(aiming) => Some(aiming.command(self.session.dungeon())),
            None if tile == from => Some(Command::Wait),
            // A click on a creature beside the thief means a strike, even if a corner forbids that.
            None if from.steps_to(tile) == 1
                && self.session.visible().creatures.iter().any(|it| it.actor.tile == tile) =>
            {
                from.toward(tile).map(Command::Go)
            }
            None => self.travel.first_step(&self.session, tile),
        }
    }

    /// Takes a step that the player has not previewed, unless it is dangerous.
    pub fn auto_step(&mut self, command: Command, art: &Art) -> Result<(), StopReason> {
        match stop_reason(self.session.run(), self.session.visible(), command) {
            Some(reason) => Err(reason),
            None => self.step_watchfully(command, art),
        }
    }

    /// Always takes the step. An error means that a creature then came into view nearby.
    pub fn step_watchfully(&mut self, command: Command, art: &Art) -> Result<(), StopReason> {
        let known =
            Vec::from_iter(self.session.visible().creatures.iter().map(|it| it.actor.entity));
        let floor = self.session.run().floor();
        self.play_command(command, art).ok();
        if self.session.run().floor() == floor {
            for Body { actor, .. } in &self.session.visible().creatures {
                let is_near = actor.tile.range_to(self.session.thief()) <= SIGHTING_RANGE;
                if is_near && !known.contains(&actor.entity) {
                    return Err(StopReason::Sighted(actor.kind));
                }
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, delta: Duration, speed: f32, art: &Art) {
        self.session.advance(delta, speed);
        if let Some(tutorial) = &mut self.tutorial {
            if tutorial.is_waiting() {
                self.travel.destination = None;
            }
            if tutorial.advance(delta, &mut self.session, art) {
                self.run_changed(true);
            }
        }
        if self.session.board.since_turn() >= TRAVEL_PAUSE {
            self.continue_travel(art);
        }
    }

    /// Takes the next step towards the destination, if there is one.
    pub fn continue_travel(&mut self, art: &Art) {
        let Some(goal) = self.travel.destination.take() else { return };
        // The Keeper walks on, so travel to where he was goes to where he is.
        let keeper = self.session.dungeon().find::<HoldsKey>().map(|keeper| keeper.tile);
        let goal = keeper.filter(|_| self.travel.keeper_was == Some(goal)).unwrap_or(goal);
        self.travel.keeper_was = keeper;
        if self.travel.has_arrived(&self.session, goal) {
            return;
        }
        let step = self.travel.first_step(&self.session, goal).ok_or(StopReason::NoWay);
        match step.and_then(|command| self.auto_step(command, art)) {
            Ok(()) => self.travel.destination = Some(goal),
            Err(reason) => self.session.refuse(reason),
        }
    }

    /// Plays the watched bot's next command, once the previous one has been on screen long enough.
    pub fn let_bot_play(&mut self, art: &Art) {
        if let Some(bot) = &mut self.bot
            && self.session.board.since_turn() >= BOT_PAUSE
        {
            let command = bot.choose(self.session.run());
            self.play_command(command, art).ok();
        }
    }
}
