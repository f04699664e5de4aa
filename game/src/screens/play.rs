use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Button, Event};

use super::attempt::Attempt;
use super::controls::{Control, control_for};
use super::dialog::{Dialog, Topic};
use super::examine::Card;
use super::statistics::Statistics;
use super::{BODY, MAP, PANELS, bottom_bar, offer, prime_glyphs, side_panel, top_bar};
use crate::bots::{Bot, Style};
use crate::content::{content, fill};
use crate::journey::Journey;
use crate::rules::{Command, Item, Tile, Tiles};
use crate::settings::SettingsFile;
use crate::store::Store;
use crate::view::palette::{ATTACK, INK, SAFE};
use crate::view::{Art, center, tile_under};

/// How long each of a watched bot's commands is on show.
const BOT_PAUSE: Duration = Duration::from_millis(220);

/// How the first run begins.
pub struct Start {
    pub journey: Journey,
    pub commands: Vec<Command>,
    pub with_welcome: bool,
    pub bot: Option<Style>,
}

impl Start {
    /// Short enough to read out or retype.
    pub fn random_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000
    }
}

/// The game as the engine runs it.
pub struct Play {
    art: Art,
    attempt: Attempt,
    bot: Option<(Style, Bot)>,
    /// The action last asked for with Shift, which is previewed while Shift stays down.
    pondered: Option<Command>,
    /// The pointer is ignored from a key press until it next moves.
    heeds_mouse: bool,
    dialog: Option<Dialog>,
    statistics: Option<Statistics>,
    settings: SettingsFile,
    store: Store,
}

impl Play {
    pub fn new(
        assets: &mut Assets,
        start: &Start,
        settings: SettingsFile,
        store: Store,
    ) -> Result<Self, Error> {
        let art = Art::load(assets)?;
        prime_glyphs(assets);
        let mut attempt = Attempt::new(start.journey.clone(), assets, &art);
        start.commands.iter().for_each(|&command| attempt.obey(command, &art));
        attempt.wants_offer = start.with_welcome;
        let mut play = Self {
            dialog: start.with_welcome.then(|| Dialog::welcome(assets, &art)),
            art,
            attempt,
            bot: start.bot.map(|style| (style, Bot::new(style, start.journey.run().seed()))),
            pondered: None,
            heeds_mouse: false,
            statistics: None,
            settings,
            store,
        };
        play.give_verdict(assets);
        Ok(play)
    }

    #[cfg(test)]
    pub(super) fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// Whether nothing but idle animation is left to play.
    pub fn is_settled(&self) -> bool {
        self.attempt.board.is_settled()
            && self.dialog.as_ref().map_or(!self.attempt.sign.is_typing(), Dialog::is_shown)
    }

    fn restart(&mut self, assets: &mut Assets) {
        let seed = Start::random_seed();
        self.attempt.save(&mut self.store);
        let journey = Journey::new(seed, self.attempt.journey.practice);
        self.attempt = Attempt::new(journey, assets, &self.art);
        self.attempt.wants_offer = true;
        self.bot = self.bot.as_ref().map(|&(style, _)| (style, Bot::new(style, seed)));
        self.dialog = None;
    }

    fn give_verdict(&mut self, assets: &mut Assets) {
        if let (None, Some(outcome)) = (&self.dialog, self.attempt.run().outcome()) {
            self.dialog = Some(Dialog::verdict(assets, &self.art, outcome, self.attempt.run()));
        }
    }

    fn handle(&mut self, event: Event, frame: &mut Frame<'_>) {
        let topic = self.dialog.as_ref().map(|dialog| dialog.topic);
        let is_confirmed = event == Event::Pressed(MouseButton::Left.into())
            || matches!(event, Event::Pressed(Button::Key(key)) if control_for(key) == Some(Control::Confirm));
        match (event, topic) {
            (Event::Pressed(Button::Key(Key::F2)), _) => {
                frame.set_scaling(self.settings.toggle_scaling().into())
            }
            (Event::Pressed(Button::Key(Key::F3)), _) => {
                self.statistics = self.statistics.is_none().then(Statistics::default)
            }
            (Event::Pressed(Button::Key(Key::F11)), _) => {
                frame.set_fullscreen(self.settings.set_fullscreen(!frame.is_fullscreen()))
            }
            (Event::Pressed(Button::Key(Key::Escape)), Some(Topic::Pause)) => self.dialog = None,
            (Event::Pressed(Button::Key(Key::Escape)), _) => {
                let was_used = topic.is_none() && self.attempt.cancel();
                if !was_used {
                    self.dialog = Some(Dialog::pause(frame.assets(), &self.art));
                }
            }
            (Event::LabelPressed('r' | 'R'), Some(Topic::Pause | Topic::Verdict)) => {
                self.restart(frame.assets())
            }
            (Event::LabelPressed('q' | 'Q'), Some(Topic::Pause)) => frame.quit(),
            // A click meant for the last foe must not dismiss a verdict that has yet to appear.
            (_, Some(Topic::Verdict))
                if is_confirmed && self.dialog.as_ref().is_some_and(Dialog::is_shown) =>
            {
                self.restart(frame.assets())
            }
            (_, Some(Topic::Welcome | Topic::Pause)) if is_confirmed => self.dialog = None,
            (_, None) if self.bot.is_none() => self.steer(event, frame),
            _ => {}
        }
        self.give_verdict(frame.assets());
    }

    fn steer(&mut self, event: Event, frame: &Frame<'_>) {
        match event {
            Event::Pressed(Button::Key(key)) => self.press(key, false, frame),
            Event::Repeated(Button::Key(key)) => self.press(key, true, frame),
            Event::MouseMoved(_) => {
                (self.heeds_mouse, self.attempt.examined) = (true, None);
                let (from, hovered) = (self.attempt.thief(), self.hovered(frame));
                if let Some((aiming, tile)) = self.attempt.aiming.as_mut().zip(hovered) {
                    aiming.point_at(tile, from);
                }
            }
            Event::Pressed(Button::Mouse(MouseButton::Left)) => self.click(frame),
            Event::Pressed(Button::Mouse(MouseButton::Right)) if !self.attempt.cancel() => {
                self.attempt.control(Control::Shutter, &self.art);
            }
            _ => {}
        }
    }

    fn press(&mut self, key: Key, is_repeat: bool, frame: &Frame<'_>) {
        let Some(control) = control_for(key) else { return };
        self.heeds_mouse = false;
        let action = match control {
            _ if self.attempt.aiming.is_some() => None,
            Control::Go(direction) => Some(Command::Go(direction)),
            Control::Wait => Some(Command::Wait),
            _ => None,
        };
        let may_repeat = || match action {
            Some(action) => self.attempt.is_safe(action),
            None => matches!(control, Control::Go(_)),
        };
        if action.is_some() && is_shifted(frame) {
            self.pondered = action;
        } else if !is_repeat || may_repeat() {
            self.attempt.control(control, &self.art);
        }
    }

    fn click(&mut self, frame: &Frame<'_>) {
        let Some(point) = frame.mouse() else { return };
        self.heeds_mouse = true;
        let command = match (self.attempt.offer(), bottom_bar::button_at(point)) {
            (Some(offer), _) => offer::choice_at(offer, point).map(Command::Take),
            (None, Some(control)) => return self.attempt.control(control, &self.art),
            (None, None) if self.attempt.sign.is_under(point) => {
                return self.attempt.sign.read_on();
            }
            (None, None) => self.hovered(frame).and_then(|tile| self.attempt.command_for(tile)),
        };
        command.into_iter().for_each(|command| self.attempt.obey(command, &self.art));
    }

    /// The tile under the mouse, while the board is in use.
    fn hovered(&self, frame: &Frame<'_>) -> Option<Tile> {
        let tile = tile_under(frame.mouse()? - MAP.min);
        let is_free = self.heeds_mouse && self.dialog.is_none() && self.attempt.offer().is_none();
        (is_free && Tiles::BOARD.contains(tile)).then_some(tile)
    }

    fn update_preview(&mut self, frame: &Frame<'_>) {
        self.pondered = self.pondered.filter(|_| is_shifted(frame));
        let from = self.attempt.thief();
        let aimed = self.attempt.aiming.map(|aiming| aiming.command(from));
        let command =
            aimed.or(self.pondered).or_else(|| self.attempt.command_for(self.hovered(frame)?));
        self.attempt.consider(command);
    }

    fn card(&self, frame: &Frame<'_>, cursor: Option<Tile>) -> Option<Card> {
        let (kit, point) =
            (self.attempt.run().dungeon().kit(), frame.mouse().filter(|_| self.heeds_mouse));
        let item = |item| Card(content().strings.item(item));
        let control =
            self.attempt.aiming.map(|it| it.control).or_else(|| bottom_bar::button_at(point?));
        match control {
            Some(Control::Slot(index)) => kit.slots[index].map(|slot| item(Item::Tool(slot.tool))),
            Some(Control::Charge) => Some(Card(content().bestiary.named.charge.words())),
            _ => match point.and_then(|point| side_panel::relic_at(kit, point)) {
                Some(relic) => Some(item(Item::Relic(relic))),
                None => Card::of_tile(&self.attempt, cursor?),
            },
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let (art, attempt, clock) = (&self.art, &self.attempt, frame.elapsed());
        let cursor = attempt.examined.or(self.hovered(frame));
        let card = self.card(frame, cursor);
        let list = frame.draw_list();
        list.set_background(INK);
        list.set_bar_color(INK);
        list.set_camera(Camera::with_top_left(attempt.board.shake() - MAP.min));
        attempt.board.draw(list, attempt.run().dungeon(), art, clock, cursor);
        attempt.preview.iter().for_each(|preview| preview.draw(list, art, &attempt.board.shown));
        match (attempt.aiming, cursor) {
            (Some(aiming), _) => list.draw(Sprite::new(art.marks.aim, center(aiming.target))),
            (None, Some(tile)) => list.draw(Sprite::new(art.marks.cursor, center(tile))),
            (None, None) => {}
        }

        list.set_camera(Camera::SCREEN);
        list.set_layer(PANELS);
        top_bar::draw(list, art, attempt);
        side_panel::draw(list, art, attempt, cursor, card);
        self.draw_hint(list);
        bottom_bar::draw(frame, art, attempt);
        match (&self.dialog, attempt.offer()) {
            (Some(dialog), _) => dialog.draw(frame.draw_list()),
            (None, Some(choice)) => offer::draw(frame, art, choice),
            (None, None) if attempt.aiming.is_none() => attempt.sign.draw(frame.draw_list()),
            (None, None) => {}
        }
        if let Some(statistics) = &mut self.statistics {
            statistics.draw(frame, art);
        }
    }

    /// One line along the board's bottom wall.
    fn draw_hint(&self, list: &mut DrawList) {
        let (strings, attempt) = (&content().strings, &self.attempt);
        let refusal = attempt.preview.as_ref().and_then(|preview| preview.refusal);
        let (template, name, color) = match (&self.bot, attempt.aiming, refusal) {
            (Some((style, _)), ..) => (&*strings.bars.watching, style.name(), SAFE),
            (None, Some(_), Some(refusal)) => (refusal.message(), "", ATTACK),
            (None, Some(aiming), None) => {
                let charge = content().bestiary.named.charge.words();
                let words = aiming.tool.map_or(charge, |tool| strings.item(Item::Tool(tool)));
                (&*strings.prompts.aim, &*words.name, SAFE)
            }
            (None, None, _)
                if attempt.sign.is_open() && self.dialog.is_none() && attempt.offer().is_none() =>
            {
                (&*strings.prompts.read, "", SAFE)
            }
            (None, None, _) => return,
        };
        let style = BODY.color(color).at(MAP.center().x, MAP.max.y - 4.0).pivot(0.5, 0.5);
        list.draw(Text::format(format_args!("{}", fill(template, name, ""))).like(style));
    }
}

fn is_shifted(frame: &Frame<'_>) -> bool {
    frame.input().held(Key::ShiftLeft) || frame.input().held(Key::ShiftRight)
}

impl Game for Play {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        let delta = frame.delta();
        self.attempt.board.advance(delta);
        match (&mut self.dialog, &mut self.bot) {
            (Some(dialog), _) => dialog.advance(delta),
            (None, Some((_, bot))) if self.attempt.board.since_turn() >= BOT_PAUSE => {
                self.attempt.obey(bot.choose(self.attempt.run()), &self.art);
                self.give_verdict(frame.assets());
            }
            (None, _) => self.attempt.sign.advance(delta),
        }
        for index in 0..frame.input().events().len() {
            self.handle(frame.input().events()[index], frame);
        }
        self.attempt.save(&mut self.store);
        self.store.finish();
        self.update_preview(frame);
        self.draw(frame);
    }
}
