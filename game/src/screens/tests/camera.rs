//! The close view, and the window's shape.

use super::*;
use crate::bots::{Bot, BotKind};
use crate::rules::Tiles;
use crate::screens::layout::Layout;

const WINDOWS: [(u32, u32); 6] =
    [(1280, 720), (1216, 640), (1280, 800), (1824, 1000), (2560, 1080), (3840, 2160)];

impl Player {
    fn sized(saved_run: SavedRun, (width, height): (u32, u32)) -> Self {
        let mut player = Self::on(saved_run);
        player.0.resize(width, height);
        player.tick();
        player
    }

    fn has_in_view(&self, tile: Tile) -> bool {
        self.screen().camera.shown().contains(center(tile))
    }

    /// Returns the real pixels to an art pixel.
    fn art_scale(&self, (width, height): (u32, u32)) -> f32 {
        let zoom = self.screen().camera.place_of(self.screen().session.thief()).size().x / 16.0;
        zoom * (width as f32 / 640.0).min(height as f32 / 360.0)
    }
}

#[test]
fn whatever_can_hurt_is_always_in_view_and_the_art_rests_at_a_whole_scale() {
    let (mut wounds, mut close, mut wide) = (0, 0, 0);
    for (seed, window) in (0..24).zip(WINDOWS.into_iter().cycle()) {
        let mut player = Player::sized(SavedRun::new(seed, Some(1 + seed as u8 / 2)), window);
        let mut bot = Bot::new(BotKind::Bump, seed);
        for turn in 0..120 {
            let command = bot.choose(player.run());
            let events = player.run().preview(command).map_or(Vec::new(), |(_, events)| events);
            for event in events {
                if let crate::rules::Event::Hurt {
                    who, cause: crate::rules::Cause::Attack(by), ..
                } = event
                    && who.kind.is_thief()
                {
                    let attacker = player
                        .screen()
                        .session
                        .visible()
                        .bodies()
                        .find(|it| it.actor.entity == by.entity);
                    assert!(
                        player.has_in_view(attacker.unwrap().actor.tile),
                        "seed {seed}, turn {turn}"
                    );
                    wounds += 1;
                }
            }
            if player.0.game_mut().play_command(command).is_err()
                || player.run().outcome().is_some()
            {
                break;
            }
            // A quick player moves again in the middle of a glide.
            player.tick();
            assert!(
                player.has_in_view(player.screen().session.thief())
                    || player.screen().session.board.close_up().is_some()
            );
            if turn % 3 == 0 {
                player.settle();
                let mut active = player.screen().session.visible().creatures.iter().filter(|it| {
                    it.is_active() && it.actor.tile.range_to(player.screen().session.thief()) <= 8
                });
                assert!(
                    active.all(|it| player.has_in_view(it.actor.tile)),
                    "seed {seed}, turn {turn}"
                );
                let scale = player.art_scale(window);
                assert!((scale - scale.round()).abs() < 1e-3, "{scale} in {window:?}");
                *(if player.screen().camera.shown().size().x < 400.0 {
                    &mut close
                } else {
                    &mut wide
                }) += 1;
            }
        }
    }
    assert!(wounds > 50 && close > wide && wide > 10, "{wounds} {close} {wide}");
}

#[test]
fn one_key_or_button_shows_the_whole_floor_and_the_close_view_is_twice_its_scale() {
    for (window, scales) in
        WINDOWS.into_iter().zip([[4, 2], [3, 2], [4, 2], [5, 3], [6, 3], [12, 6]])
    {
        let mut player = Player::sized(SavedRun::new(SEED, None), window);
        player.settle();
        let close = player.art_scale(window).round() as u32;
        player.press("V");
        player.settle();
        assert_eq!([close, player.art_scale(window).round() as u32], scales, "{window:?}");
        assert!(
            (Tiles::BOARD - player.run().dungeon().map().walls)
                .iter()
                .all(|it| player.has_in_view(it))
        );
        player.click_topic(Topic::Button(Action::WholeFloor));
        assert!(!player.play().settings.file.settings.whole_floor);
    }
}

#[test]
fn the_camera_glides_out_for_the_cursor_and_back() {
    let mut player = Player::on(SavedRun::new(SEED, None));
    player.settle();
    let (close, mut was_out_of_view) = (player.screen().camera.shown().size(), false);
    for _ in 0..6 {
        player.press("Tab");
        let tile = player.screen().selection.examined.unwrap();
        was_out_of_view |= !player.has_in_view(tile) && player.screen().camera.is_gliding();
        player.settle();
        assert!(player.has_in_view(tile) && player.has_in_view(player.screen().session.thief()));
    }
    player.press("Esc");
    player.settle();
    assert!(was_out_of_view && player.screen().camera.shown().size().abs_diff_eq(close, 0.01));
}

#[test]
fn a_marker_stands_for_a_goal_that_is_out_of_view_and_a_click_on_it_sets_off() {
    let mut player = Player::on(SavedRun::new(SEED, None));
    player.settle();
    let far = player.run().dungeon().pending_beacons().find(|&it| !player.has_in_view(it)).unwrap();
    player.click_topic(Topic::Marker(far));
    assert_eq!((player.screen().travel.destination, player.run().turn()), (Some(far), 1));
}

#[test]
fn the_hud_reaches_every_edge_of_a_tall_or_a_wide_window() {
    for (width, height) in [(1280, 800), (1680, 720)] {
        let mut player = Player::sized(SavedRun::new(SEED, None), (width, height));
        let screen = Rect::new(0.0, 0.0, width as f32 / 2.0, height as f32 / 2.0);
        let used =
            player.screen().hotspots.iter().fold(Layout::of(screen).map, |all, it| all.union(it.0));
        assert!(screen.max.distance(used.max) < 4.0 && used.min.length() < 1.0, "{used:?}");
        player.settle();
        let shown = player.screen().camera.shown().size();
        assert!(shown.abs_diff_eq(Layout::of(screen).map.size() / 2.0, 0.01), "{shown}");
    }
}
