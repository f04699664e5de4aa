//! Input that was meant for one screen or dialog must not affect another.

use super::*;
use crate::bots::{Bot, BotKind};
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
    let goal = player.set_off();
    player.click_tile(goal);
    player.settle();
    assert_eq!(player.screen().session.thief(), goal);
}

#[test]
fn a_press_too_many_takes_no_prize() {
    let beat_the_warden = |seed| {
        let (mut saved_run, mut bot) =
            (SavedRun::new(seed, Some(4)), Bot::new(BotKind::Planner, seed));
        while saved_run.run().dungeon().kit().offer.is_none_or(|offer| offer.can_wait) {
            saved_run.play(bot.choose(saved_run.run())).unwrap();
            saved_run.run().outcome().is_none().then_some(())?;
        }
        Some(saved_run)
    };
    let mut player = Player::on((0..10).find_map(beat_the_warden).unwrap());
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
