//! Plays from the title screen through the tutorial to victory, once with each input device, and each thief with each.

use std::sync::LazyLock;

use super::*;
use crate::bots::{Bot, BotKind};
use crate::content;
use crate::rules::{Command, Direction, Item, LightControl, Objective, Offset, Outcome, Thief};
use crate::save::RunResult;
use crate::screens::input::danger_check::is_needless_death;

/// The first seed that the careful bot wins, and the commands with which it wins.
static VICTORY: LazyLock<(u64, Vec<Command>)> = LazyLock::new(|| {
    let try_seed = |seed| {
        let (commands, run) = play(
            Run::new(content::builtin(), seed, 1, Setup::default()),
            BotKind::Careful,
            u8::MAX,
        );
        (run.outcome() == Some(Outcome::Won)).then_some((seed, commands))
    };
    (1..10).find_map(try_seed).unwrap()
});

/// Lets a bot play until the run ends or reaches a floor.
fn play(mut run: Run, kind: BotKind, floor: u8) -> (Vec<Command>, Run) {
    let (mut bot, mut commands) = (Bot::new(kind, run.seed()), Vec::new());
    while run.outcome().is_none() && run.floor() < floor {
        commands.push(bot.choose(&run));
        run.play(commands[commands.len() - 1]).unwrap();
    }
    (commands, run)
}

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
        self.click_topic(Topic::Button(action));
    }

    fn win(mut self, give: fn(&mut Self, Command)) -> Self {
        self.pass_tutorial(give);
        self.follow(&VICTORY.1, give);
        self.settle();
        assert!(self.shows("Morning") && self.shows("Now open: The Snuffer, The Glazier"));
        self
    }

    /// Gives each command through a device, and checks that it has just the command's effect.
    fn follow(&mut self, commands: &[Command], give: fn(&mut Self, Command)) {
        let mut expected = self.run().clone();
        for &command in commands {
            if self.screen().offer().is_some() {
                self.rest();
            }
            if is_needless_death(self.run(), command) {
                return;
            }
            give(self, command);
            expected.play(command).unwrap();
            let state = |run: &Run| {
                (
                    run.turn(),
                    *run.dungeon().kit(),
                    run.dungeon().thief(),
                    run.dungeon().acting_order(),
                    run.dungeon().lighting().lit,
                )
            };
            assert!(state(self.run()) == state(&expected), "{command} on turn {}", expected.turn());
        }
    }

    fn assert_won(&self) {
        let record = &self.play().store.profile().history[0];
        assert_eq!((record.outcome, record.seed, record.floor), (RunResult::Won, VICTORY.0, 12));
        assert!(self.shows("New run") && !self.shows("Continue"));
    }
}

/// Whether the light's button takes up a beam to aim, and does not work a lantern's shutter.
fn has_beam(player: &Player) -> bool {
    matches!(player.run().dungeon().light_control(), LightControl::Beam(_))
}

pub(super) fn by_keyboard(player: &mut Player, command: Command) {
    let step = |way: Direction| ["D", "C", "X", "Z", "A", "Q", "W", "E"][way as usize];
    let aim_and_use = |player: &mut Player, offset| {
        let keys = [(Vec2::X, "L"), (Vec2::NEG_X, "J"), (Vec2::Y, "K"), (Vec2::NEG_Y, "I")];
        player
            .aim(offset, |player, way| player.press(keys.iter().find(|it| it.0 == way).unwrap().1));
        player.press("Enter");
    };
    match command {
        Command::Go(way) => player.press(step(way)),
        Command::Wait => player.press("S"),
        Command::Shutter { .. } if has_beam(player) => player.press("Space S Space"),
        Command::Shutter { .. } => player.press("Space"),
        Command::Cast(offset) if has_beam(player) => {
            player.press(&format!("Space {} Space", step(direction(offset))))
        }
        Command::Cast(offset) => {
            player.press("Space");
            aim_and_use(player, offset);
        }
        Command::Charge(way) => player.press(&format!("F {} F", step(way))),
        Command::Take(index) => {
            if player.screen().offer().is_none() {
                player.press("Enter");
            }
            player.press(&(index + 1).to_string());
        }
        Command::Use(_, offset) => {
            player.press(&(player.slot_of(command) + 1).to_string());
            aim_and_use(player, offset);
        }
        Command::Kindle => unreachable!("the bots kindle by walking into a beacon"),
    }
}

pub(super) fn by_mouse(player: &mut Player, command: Command) {
    let from = player.screen().session.thief();
    match command {
        Command::Go(way) => player.click_tile(from + way),
        Command::Wait => player.click_button(Action::Wait),
        Command::Shutter { .. } if has_beam(player) => {
            player.press("MouseRight");
            player.click_tile(from);
        }
        Command::Shutter { .. } => player.press("MouseRight"),
        Command::Cast(offset) => {
            player.press("MouseRight");
            player.click_tile(from + offset);
        }
        Command::Charge(way) => {
            player.click_button(Action::Charge);
            player.click_tile(from + way);
        }
        Command::Take(index) => {
            if player.screen().offer().is_none() {
                let is_prize = player.screen().has_prize_waiting();
                player.click_topic(if is_prize {
                    Topic::Offer
                } else {
                    Topic::Button(Action::Slot(1))
                });
            }
            player.click(player.prize(index));
            player.rest();
        }
        Command::Use(_, offset) => {
            player.click_button(Action::Slot(player.slot_of(command)));
            player.click_tile(from + offset);
        }
        Command::Kindle => unreachable!("the bots kindle by walking into a beacon"),
    }
}

pub(super) fn by_gamepad(player: &mut Player, command: Command) {
    let point_and_confirm = |player: &mut Player, way: Direction| {
        let Offset(x, y) = way.offset();
        player.push(Stick::Left, vec2(x as f32, y as f32).normalize());
        player.press("PadSouth");
        player.push(Stick::Left, Vec2::ZERO);
    };
    let aim_and_use = |player: &mut Player, offset| {
        player.aim(offset, |player, way| {
            [way, Vec2::ZERO].into_iter().for_each(|it| player.push(Stick::Right, it))
        });
        player.press("PadSouth");
    };
    match command {
        Command::Go(way) => point_and_confirm(player, way),
        Command::Wait => player.press("PadNorth"),
        Command::Shutter { .. } if has_beam(player) => player.press("PadWest PadNorth PadWest"),
        Command::Shutter { .. } => player.press("PadWest"),
        Command::Cast(offset) if has_beam(player) => {
            player.press("PadWest");
            point_and_confirm(player, direction(offset));
        }
        Command::Cast(offset) => {
            player.press("PadWest");
            aim_and_use(player, offset);
        }
        Command::Charge(way) => {
            player.press("PadLeftTrigger");
            point_and_confirm(player, way);
        }
        Command::Take(index) => {
            if player.screen().offer().is_none() {
                player.press("PadSouth");
            }
            player.focus(player.prize(index), "PadDown");
            player.press("PadSouth");
        }
        Command::Use(_, offset) => {
            player.press(
                ["PadLeftBumper", "PadRightBumper", "PadRightTrigger"][player.slot_of(command)],
            );
            aim_and_use(player, offset);
        }
        Command::Kindle => unreachable!("the bots kindle by walking into a beacon"),
    }
}

fn direction(offset: Offset) -> Direction {
    Direction::ALL.into_iter().find(|it| it.offset() == offset).unwrap()
}

#[test]
fn the_keyboard_alone_plays_from_the_title_to_victory() {
    let mut player = Player::newcomer(Start::default());
    player.press("Down Enter Down");
    player.0.type_text(&VICTORY.0.to_string());
    player.press("Enter");
    let mut player = player.win(by_keyboard);
    assert!(player.play().store.profile().is_tutorial_done);
    player.focus("Back to the title", "Tab");
    player.press("Enter");
    player.assert_won();
}

#[test]
fn the_mouse_alone_plays_from_the_title_to_victory() {
    let mut player = Player::newcomer(Start::default());
    for label in ["Daily and chosen seeds", &VICTORY.0.to_string(), "Play this seed"] {
        player.click(label);
    }
    let mut player = player.win(by_mouse);
    player.click("Back to the title");
    player.assert_won();
}

#[test]
fn a_gamepad_alone_plays_from_the_title_to_victory() {
    let mut player = Player::newcomer(Start::default());
    for label in ["Daily and chosen seeds", &VICTORY.0.to_string(), "Play this seed"] {
        player.focus(label, "PadRightBumper");
        player.press("PadSouth");
    }
    let mut player = player.win(by_gamepad);
    player.focus("Back to the title", "PadDown");
    player.press("PadSouth");
    player.assert_won();
}

#[test]
fn each_device_alone_plays_each_thief_through_each_objective() {
    for thief in Thief::ALL {
        let mut casts = 0;
        for objective in Objective::ALL {
            let mut runs = (0..)
                .map(|seed| SavedRun::with_setup(seed, Some(3), Setup { thief, difficulty: 1 }));
            let start = runs
                .find(|it| it.run().dungeon().level().way.objective == Some(objective))
                .unwrap();
            let (commands, _) = play(start.run().clone(), BotKind::Careful, 4);
            casts += commands.iter().filter(|it| matches!(it, Command::Cast(_))).count();
            for device in [by_keyboard, by_mouse, by_gamepad] {
                Player::on(start.clone()).follow(&commands, device);
            }
        }
        assert!(casts > 0, "{thief:?}");
    }
}
