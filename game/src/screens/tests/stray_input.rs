//! Input that was meant for one screen or dialog must not affect another.

use super::*;
use crate::content::tests::drawn_run;
use crate::screens::menus::Page;

impl Player {
    /// Clicks a tile three steps away, and returns it.
    pub(super) fn set_off(&mut self) -> Tile {
        let (from, dungeon) = (self.screen().session.thief(), self.run().dungeon());
        let applies = |&it: &Tile| from.steps_to(it) == 3 && dungeon.map().ground.contains(it);
        let goal = dungeon.sight().iter().find(applies).unwrap();
        self.click_tile(goal);
        goal
    }
}

#[test]
fn a_key_held_in_a_menu_takes_no_turn_once_it_closes() {
    let mut player = Player::on_floor(1);
    player.press("Esc");
    player.0.press(Key::S);
    player.rest();
    player.press("Esc");
    player.rest();
    assert_eq!((player.play().menus.pages.len(), player.run().turn()), (0, 0));
}

#[test]
fn travel_ends_under_a_menu_but_survives_a_double_click() {
    let mut player = Player::on_floor(1);
    player.set_off();
    player.0.game_mut().menus.pages.push(Page::Pause);
    player.settle();
    assert_eq!(player.run().turn(), 1);

    let mut player = Player::on_floor(1);
    let start = player.screen().camera.shown();
    let goal = player.set_off();
    player.0.click_at((center(goal) - start.min) * 2.0 + vec2(0.0, 20.0));
    player.settle();
    assert_eq!(player.screen().session.thief(), goal);
}

#[test]
fn a_press_too_many_takes_no_prize() {
    let mut player = Player::on(SavedRun::of(drawn_run("@$"), None));
    player.press("D");
    player.press("PadSouth PadSouth 1");
    assert!(player.screen().offer().is_some());
    player.rest();
    player.press("PadSouth");
    assert!(player.screen().offer().is_none());
}

#[test]
fn a_mouse_at_rest_moves_neither_the_focus_nor_the_cursor() {
    let mut player = Player::on_floor(1);
    player.press("Esc");
    let quit = player.0.widget("Quit").unwrap().area.center();
    player.press("Esc");
    player.0.move_mouse(quit);
    player.tick();
    player.press("Esc Enter L");
    player.0.move_mouse(quit);
    player.tick();
    assert!(!player.0.has_quit() && player.screen().selection.examined.is_some());
}

#[test]
fn a_double_click_on_any_choice_does_what_one_click_does() {
    let routes: [&[&str]; 3] = [&[], &["Settings"], &["Settings", "Controls"]];
    let open = |route: &[&str]| {
        let mut player = Player::on_floor(1);
        player.press("Esc");
        for label in route {
            player.click(label);
            player.rest();
        }
        player
    };
    let choices: [&[&str]; 3] = [
        &["Continue", "How to play", "Bestiary", "Settings", "Back to the title"],
        &["Controls", "Back"],
        &["North", "Back"],
    ];
    for (route, labels) in routes.into_iter().zip(choices) {
        for label in labels {
            let [mut once, mut twice] = [open(route), open(route)];
            once.click(label);
            twice.double_click(twice.place_of_widget(label));
            let [once, twice] = [once, twice].map(|player| {
                let Play { menus, screen, settings, .. } = player.play();
                let session = screen.as_ref().map(|it| &it.session);
                let board = session.map(|it| (it.run().turn(), it.message.is_some()));
                (menus.pages.len(), board, settings.file.settings.clone())
            });
            assert!(once == twice, "{label}");
        }
    }
}

#[test]
fn quick_clicks_within_a_page_all_count_and_so_does_a_later_one_on_the_next() {
    let mut player = Player::at_title();
    player.click("Daily and chosen seeds");
    player.double_click(player.place_of_widget("7"));
    assert_eq!(player.0.widget("Seed").unwrap().value, "77");

    let mut player = Player::on_floor(1);
    player.press("Esc");
    let point = player.place_of_widget("Continue");
    player.double_click(point);
    player.rest();
    player.0.click_at(point);
    player.tick();
    assert!(player.run().turn() > 0 || player.screen().session.message.is_some());
}
