//! Every screen at the largest text size, with longer strings too.

use std::env;
use std::process::Command as Process;

use super::*;
use crate::bots::{Bot, BotKind};
use crate::content::tests::LONG_STRINGS;
use crate::rules::Command;
use crate::screens::SCREEN;
use crate::screens::hud::SMALLEST;
use crate::screens::menus::Page;

/// In logical pixels, which is 10 real ones at 720p.
const MIN_SIZE: f32 = 5.0;

impl Player {
    /// With `LAMPTHIEF_PICTURES` set to a folder, it also leaves a picture there.
    fn assert_fits(&mut self, name: &str) {
        self.settle();
        for widget in self.0.widgets() {
            assert!(
                widget.area.min.x >= 0.0 && widget.area.max.x <= SCREEN.max.x,
                "{name}: {widget:?}"
            );
            assert!(
                widget.visible.is_empty() || SCREEN.intersection(widget.visible) == widget.visible,
                "{name}: {widget:?}"
            );
        }
        let bubble = self.play().bubble.as_ref().map_or(MAP, |bubble| bubble.area());
        assert_eq!(MAP.intersection(bubble), bubble, "{name}");
        if let Some(folder) = env::var_os("LAMPTHIEF_PICTURES") {
            self.0.frame(FRAME).unwrap();
            self.0
                .pixels()
                .unwrap()
                .save(std::path::Path::new(&folder).join(format!("{name}.png")))
                .unwrap();
        }
    }

    fn assert_page_fits(&mut self, name: &str, page: Page) {
        self.0.game_mut().pages.push(page);
        self.assert_fits(name);
        assert!(self.0.widgets().len() > 2, "{name}");
        self.0.game_mut().pages.pop();
    }
}

fn visit_every_screen(text_size: u16) {
    let mut player = Player::at_title();
    let settings = &mut player.0.game_mut().file.settings;
    (settings.text_size, settings.assist) = (text_size, true);
    let name = |screen: &str| format!("{screen}-{text_size}");
    player.assert_fits(&name("title"));
    player.press("Down Enter Down");
    player.0.type_text("1");
    player.assert_fits(&name("seeds"));
    player.press("Enter");
    player.assert_fits(&name("lesson"));
    player.press("2");
    player.assert_fits(&name("offer"));
    let mut bot = Bot::new(BotKind::Bump, 1);
    while player.run().outcome().is_none() {
        let command = bot.choose(player.run());
        player.0.game_mut().play_command(command);
        player.press("Tab");
        if player.screen().board.visible.threats.len() > 1 {
            player.assert_fits(&name("fight"));
        }
    }
    player.assert_fits(&name("verdict"));
    player.0.game_mut().store.finish();
    for (screen, page) in [
        ("pause", Page::Pause),
        ("settings", Page::Settings),
        ("controls", Page::Controls),
        ("bind", Page::Bind(Action::Shutter, Duration::ZERO)),
        ("history", Page::History),
        ("bestiary", Page::Bestiary(0)),
        ("help", Page::Help),
        ("log", Page::Log),
        ("kit", Page::Kit),
        ("lethal", Page::Lethal(Command::Wait, Duration::ZERO)),
        ("replace", Page::Replace(SavedRun::new(1, None).into())),
    ] {
        player.assert_page_fits(&name(screen), page);
    }
    for floor in [8, 12] {
        let mut player = Player::on_floor(floor);
        player.0.game_mut().file.settings.text_size = text_size;
        player.press("Tab Tab Tab Tab Tab Tab Esc PadRightStick");
        player.assert_fits(&name("boss"));
    }
    SMALLEST.with_borrow(|(size, text)| assert!(*size >= MIN_SIZE, "{text}"));
}

#[test]
fn every_screen_fits_at_the_smallest_and_largest_text() {
    [100, 150].into_iter().for_each(visit_every_screen);
}

#[test]
fn every_screen_fits_with_strings_35_percent_longer() {
    let other = "screens::tests::layout::every_screen_fits_at_the_smallest_and_largest_text";
    let mut tests = Process::new(env::current_exe().unwrap());
    let output = tests
        .args(["--exact", other])
        .env(LONG_STRINGS, "1")
        .env_remove("LAMPTHIEF_PICTURES")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}
