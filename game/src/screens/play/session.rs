//! A run together with the board that shows it, kept in step with each other.

use std::mem;
use std::time::Duration;

use super::outlook::Outlook;
use crate::audio::{Effect, Speaker};
use crate::content::Feat;
use crate::rules::{Command, Dungeon, Event, Refusal, Run, Tile, Tiles, WIDTH};
use crate::save::{Said, SavedRun, Store};
use crate::view::{Art, Board, Preview, Visible};

const MESSAGE_TIME: Duration = Duration::from_millis(2500);
/// The outlook is slow to work out, so it waits for a later frame than the turn's own.
const OUTLOOK_DELAY: Duration = Duration::from_millis(60);
/// A sound at the board's left or right edge is panned this far, where 1 is fully to one side.
const STEREO_WIDTH: f32 = 0.5;

pub struct Session {
    pub saved_run: SavedRun,
    pub board: Board,
    /// What would happen if the thief waited.
    pub if_waiting: Preview,
    /// This is empty unless waiting would hurt, and `None` until it has been worked out.
    pub outlook: Option<Outlook>,
    /// The thief's health before the latest command, so that lost hearts can fade out.
    pub health_before: u8,
    /// The reason that something was refused, and the time for which it will still be shown.
    pub message: Option<(Said, Duration)>,
    /// Sounds that belong to no tile, waiting for the end of the frame.
    sounds: Vec<Effect>,
    is_unsaved: bool,
}

impl Session {
    pub fn new(saved_run: SavedRun, art: &Art) -> Self {
        let mut board = Board::new(saved_run.run().dungeon(), art);
        let if_waiting = Preview::of_waiting(saved_run.run(), &board.visible);
        board.visible.note_blocked(saved_run.run().dungeon(), &if_waiting);
        Self {
            saved_run,
            board,
            if_waiting,
            outlook: None,
            health_before: 0,
            message: None,
            sounds: vec![],
            is_unsaved: true,
        }
    }

    /// Shows another run, and keeps the sounds that are waiting.
    pub fn replace(&mut self, saved_run: SavedRun, art: &Art) {
        *self = Self { sounds: mem::take(&mut self.sounds), ..Self::new(saved_run, art) };
    }

    pub fn run(&self) -> &Run {
        self.saved_run.run()
    }

    pub fn dungeon(&self) -> &Dungeon {
        self.run().dungeon()
    }

    pub fn visible(&self) -> &Visible {
        &self.board.visible
    }

    pub fn safe_steps(&self) -> Tiles {
        self.outlook.as_ref().map_or(Tiles::NONE, |outlook| outlook.safe_steps)
    }

    pub fn thief(&self) -> Tile {
        self.dungeon().thief().tile
    }

    /// Resolves the whole turn at once and then starts its animation, so fast input skips no rule.
    pub fn play(&mut self, command: Command, art: &Art) -> Result<Vec<Event>, Refusal> {
        let (health, floor) = (self.dungeon().health(), self.run().floor());
        let lines = self.saved_run.log.lines().len();
        let played = self.saved_run.play(command);
        let events = played.inspect_err(|&refusal| self.refuse(refusal))?;
        if self.run().floor() == floor {
            self.board.replay(&events, self.saved_run.run().dungeon(), art);
        } else {
            self.board = Board::new(self.dungeon(), art);
            self.sounds.push(Effect::Descend);
        }
        self.if_waiting = Preview::of_waiting(self.run(), self.visible());
        self.board.visible.note_blocked(self.saved_run.run().dungeon(), &self.if_waiting);
        self.outlook = None;
        // A beacon's progress is easily missed in the log.
        let mut news = self.saved_run.log.lines().skip(lines).map(|line| &line.said);
        let urgent = news.rfind(|said| matches!(said, Said::Kindling | Said::KindlingLost));
        self.message = urgent.map(|said| (said.clone(), MESSAGE_TIME));
        (self.health_before, self.is_unsaved) = (health, true);
        Ok(events)
    }

    /// Opens the stair of one of the tutorial's rooms, without cutting the turn's animation short.
    pub fn open_stair(&mut self, art: &Art) {
        self.saved_run.open_stair();
        self.board.refresh_scenery(self.saved_run.run().dungeon(), art);
        self.sounds.push(Effect::StairOpened);
    }

    /// Undoes the latest turn, if there is one.
    pub fn rewind(&mut self, art: &Art) {
        if self.saved_run.rewind() {
            self.replace(self.saved_run.clone(), art);
            self.board.skip_arrival();
            self.sounds.push(Effect::Rewind);
        }
    }

    /// Tells the player why something was not done, in the log and over the board.
    pub fn refuse(&mut self, reason: impl Into<Said>) {
        let said = reason.into();
        self.saved_run.log.push_refusal(self.run().turn(), said.clone());
        self.message = Some((said, MESSAGE_TIME));
        self.sounds.push(Effect::Refused);
    }

    /// `speed` scales only the animation, since a message takes as long to read at any speed.
    pub fn advance(&mut self, delta: Duration, speed: f32) {
        self.board.advance(delta.mul_f32(speed));
        if self.outlook.is_none() && self.board.since_turn() >= OUTLOOK_DELAY {
            let is_at_risk = self.if_waiting.health_lost > 0;
            self.outlook =
                Some(if is_at_risk { Outlook::of(self.dungeon()) } else { Outlook::default() });
        }
        if let Some((_, time_left)) = &mut self.message {
            *time_left = time_left.saturating_sub(delta);
        }
        self.message.take_if(|(_, time_left)| time_left.is_zero());
    }

    /// Returns the feats that the change has earned.
    pub fn save_if_changed(&mut self, store: &mut Store) -> Vec<&'static Feat> {
        if !mem::take(&mut self.is_unsaved) {
            return Vec::new();
        }
        let before = store.unlocks();
        store.save(&self.saved_run);
        store.unlocks().feats_since(before).collect()
    }

    pub fn play_sounds(&mut self, speaker: &mut Speaker) {
        self.sounds.drain(..).for_each(|effect| speaker.play(effect, 0.0));
        for (effect, tile) in self.board.take_sounds() {
            speaker.play(effect, (2.0 * tile.x as f32 / WIDTH as f32 - 1.0) * STEREO_WIDTH);
        }
    }
}
