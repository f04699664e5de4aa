//! Plays from the title screen to victory, once with each input device.

use std::sync::LazyLock;

use super::*;
use crate::bots::{Bot, BotKind};
use crate::content;
use crate::rules::{Command, Direction, Item, Offset, Outcome};
use crate::save::RunResult;

/// The first seed that the planner wins, and the commands with which it wins.
static VICTORY: LazyLock<(u64, Vec<Command>)> = LazyLock::new(|| {
    let try_seed = |seed| {
        let (mut run, mut bot, mut commands) =
            (Run::new(content::builtin(), seed, 1), Bot::new(BotKind::Planner, seed), Vec::new());
        while run.outcome().is_none() {
            commands.push(bot.choose(&run));
            run.play(commands[commands.len() - 1]).unwrap();
        }
        (run.outcome() == Some(Outcome::Won)).then_some((seed, commands))
    };
    (1..10).find_map(try_seed).unwrap()
});

impl Player {
    fn slot_of(&self, command: Command) -> usize {
        let holds = |tool| matches!(command, Command::Use(used, _) if used == tool);
        self.run()
            .dungeon()
            .kit()
            .slots
            .iter()
            .position(|slot| slot.is_some_and(|it| holds(it.tool)))
            .unwrap()
    }

    fn prize(&self, index: u8) -> &'static str {
        let item: Option<Item> =
            self.run().dungeon().kit().offer.unwrap().items[usize::from(index)];
        &strings().item(item.unwrap()).name
    }

    /// Moves the aim onto its target, a row or a column at a time.
    fn aim(&mut self, offset: Offset, mut nudge: impl FnMut(&mut Self, Vec2)) {
        let target = self.screen().session.thief() + offset;
        while let Offset(x, y) = target - self.screen().selection.aiming.unwrap().target
            && (x, y) != (0, 0)
        {
            nudge(
                self,
                if x != 0 { Vec2::X * x.signum() as f32 } else { Vec2::Y * y.signum() as f32 },
            );
        }
    }

    fn click_button(&mut self, action: Action) {
        self.0.click_at(self.place_of(action));
        self.tick();
        self.tick();
    }

    fn win(mut self, mut give: impl FnMut(&mut Self, Command)) -> Self {
        let (seed, commands) = &*VICTORY;
        let mut expected = Run::new(content::builtin(), *seed, 1);
        for &command in commands {
            if self.screen().offer().is_some() {
                self.rest();
            }
            give(&mut self, command);
            expected.play(command).unwrap();
            let state = |run: &Run| {
                (
                    run.turn(),
                    *run.dungeon().kit(),
                    run.dungeon().thief(),
                    run.dungeon().acting_order(),
                )
            };
            assert!(state(self.run()) == state(&expected), "{command} on turn {}", expected.turn());
        }
        self.settle();
        assert!(self.shows("Morning"));
        self
    }

    fn assert_won(&self) {
        let record = &self.play().store.profile().history[0];
        assert_eq!((record.outcome, record.seed, record.floor), (RunResult::Won, VICTORY.0, 12));
        assert!(self.shows("New run") && !self.shows("Continue"));
    }
}

#[test]
fn the_keyboard_alone_plays_from_the_title_to_victory() {
    let step = |way: Direction| ["D", "C", "X", "Z", "A", "Q", "W", "E"][way as usize];
    let mut player = Player::at_title();
    player.press("Down Enter Down");
    player.0.type_text(&VICTORY.0.to_string());
    player.press("Enter");
    let mut player = player.win(|player, command| match command {
        Command::Go(way) => player.press(step(way)),
        Command::Wait => player.press("S"),
        Command::Shutter { .. } => player.press("Space"),
        Command::Charge(way) => player.press(&format!("F {} F", step(way))),
        Command::Take(index) => {
            if player.screen().offer().is_none() {
                player.press("2");
            }
            player.press(&(index + 1).to_string());
        }
        Command::Use(_, offset) => {
            player.press(&(player.slot_of(command) + 1).to_string());
            let keys = [(Vec2::X, "L"), (Vec2::NEG_X, "J"), (Vec2::Y, "K"), (Vec2::NEG_Y, "I")];
            player.aim(offset, |player, way| {
                player.press(keys.iter().find(|it| it.0 == way).unwrap().1)
            });
            player.press("Enter");
        }
        Command::Kindle => unreachable!("the planner kindles by walking into a beacon"),
    });
    assert!(player.play().store.profile().is_tutorial_done);
    player.focus("Back to the title", "Down");
    player.press("Enter");
    player.assert_won();
}

#[test]
fn the_mouse_alone_plays_from_the_title_to_victory() {
    let mut player = Player::at_title();
    for label in
        ["Daily and chosen seeds", &VICTORY.0.to_string(), "Play this seed", "Skip the tutorial"]
    {
        player.click(label);
    }
    let mut player = player.win(|player, command| {
        let from = player.screen().session.thief();
        match command {
            Command::Go(way) => player.click_tile(from + way),
            Command::Wait => player.click_button(Action::Wait),
            Command::Shutter { .. } => player.press("MouseRight"),
            Command::Charge(way) => {
                player.click_button(Action::Charge);
                player.click_tile(from + way);
            }
            Command::Take(index) => {
                if player.screen().offer().is_none() {
                    player.click_button(Action::Slot(1));
                }
                player.click(player.prize(index));
            }
            Command::Use(_, offset) => {
                player.click_button(Action::Slot(player.slot_of(command)));
                player.click_tile(from + offset);
            }
            Command::Kindle => unreachable!("the planner kindles by walking into a beacon"),
        }
    });
    player.click("Back to the title");
    player.assert_won();
}

#[test]
fn a_gamepad_alone_plays_from_the_title_to_victory() {
    let point_and_confirm = |player: &mut Player, way: Direction| {
        let Offset(x, y) = way.offset();
        player.push(Stick::Left, vec2(x as f32, y as f32).normalize());
        player.press("PadSouth");
        player.push(Stick::Left, Vec2::ZERO);
    };
    let mut player = Player::at_title();
    for label in ["Daily and chosen seeds", &VICTORY.0.to_string(), "Play this seed"] {
        player.focus(label, "PadRightBumper");
        player.press("PadSouth");
    }
    let mut player = player.win(|player, command| match command {
        Command::Go(way) => point_and_confirm(player, way),
        Command::Wait => player.press("PadNorth"),
        Command::Shutter { .. } => player.press("PadWest"),
        Command::Charge(way) => {
            player.press("PadLeftTrigger");
            point_and_confirm(player, way);
        }
        Command::Take(index) => {
            if player.screen().offer().is_none() {
                player.press("PadRightBumper");
            }
            player.focus(player.prize(index), "PadDown");
            player.press("PadSouth");
        }
        Command::Use(_, offset) => {
            player.press(
                ["PadLeftBumper", "PadRightBumper", "PadRightTrigger"][player.slot_of(command)],
            );
            player.aim(offset, |player, way| {
                [way, Vec2::ZERO].into_iter().for_each(|it| player.push(Stick::Right, it))
            });
            player.press("PadSouth");
        }
        Command::Kindle => unreachable!("the planner kindles by walking into a beacon"),
    });
    player.focus("Back to the title", "PadDown");
    player.press("PadSouth");
    player.assert_won();
}
