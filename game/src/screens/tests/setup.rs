//! Choosing a thief and a difficulty, what opens them, and the cards that show what lies ahead.

use super::*;
use crate::rules::components::Chest;
use crate::rules::testing::{move_to, open_stair};
use crate::rules::{Command, Gait, Item, Thief, Tiles};
use crate::save::{Record, daily_setup, today};
use crate::screens::menus::summary::shared_text;

fn after_a_released_win(folder: &tempfile::TempDir) -> Player {
    std::fs::write(
        folder.path().join("profile.json"),
        include_str!("../../save/tests/format-1/won-profile.json"),
    )
    .unwrap();
    Player::in_folder(folder)
}

#[test]
fn a_new_player_can_begin_only_as_the_linkboy_at_the_first_two_difficulties() {
    let begins = |keys: &str| {
        let mut player = Player::at_title();
        player.press(keys);
        let locked = player.shows("Locked");
        player.0.click("Begin").ok();
        player.rest();
        assert_eq!(locked, player.play().screen.is_none(), "{keys}");
        player.play().run().map(|run| run.setup().difficulty)
    };
    let tries = ["Enter", "Enter Down Down Left", "Enter Down Down Right", "Enter Down Right"];
    assert_eq!(tries.map(begins), [Some(1), Some(0), None, None]);
}

#[test]
fn a_win_opens_thieves_and_the_next_difficulty_and_the_choice_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = after_a_released_win(&folder);
    player.press("PadSouth PadDown PadRight PadDown PadRight");
    player.focus("Begin", "PadUp");
    player.press("PadSouth");
    let chosen = Setup { thief: Thief::Snuffer, difficulty: 2 };
    assert_eq!(player.run().setup(), chosen);
    drop(player);
    let mut player = Player::in_folder(&folder);
    player.click("Feats");
    assert!(player.shows("Earned 8 of 30"));
    assert_eq!(player.play().store.profile().setup, chosen);
}

#[test]
fn the_daily_run_has_its_own_thief_and_its_result_can_be_copied_then_and_later() {
    let date = today();
    let mut player = Player::on(SavedRun::daily(date));
    assert_eq!(player.run().setup(), daily_setup(date));
    let week = (1..=4).map(|day| daily_setup(jiff::civil::date(2027, 1, day)).thief);
    assert_eq!(std::collections::BTreeSet::from_iter(week).len(), 4);
    while player.run().outcome().is_none() {
        player.0.game_mut().play_command(Command::Wait).unwrap();
    }
    player.settle();
    player.click("Copy the result");
    let text = shared_text(&Record::of(&player.screen().session.saved_run));
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[0], format!("Lampthief · Daily {date}"));
    assert!(
        lines[1].ends_with("difficulty 1")
            && lines[2].starts_with("Floor 1: ")
            && lines[2].ends_with("Score 0"),
        "{text}"
    );
    assert!(lines.len() == 4 && lines[3].starts_with("Hearts lost on each floor: "), "{text}");
    player.0.game_mut().notices = Default::default();
    ["Back to the title", "Daily and chosen seeds", "Copy today's result"]
        .into_iter()
        .for_each(|it| player.click(it));
    assert!(
        player.play().notices.lines(None).contains(&"The result is on the clipboard.".to_owned())
    );
}

#[test]
fn every_device_can_read_what_the_chest_holds_and_where_each_stair_leads() {
    for next in ["Tab", "PadRightStick", "mouse"] {
        let mut player = Player::on_floor(1);
        player.0.game_mut().settings.file.settings.whole_floor = next == "mouse";
        player.settle();
        let dungeon = player.run().dungeon().clone();
        let (level, kit) = (dungeon.level(), dungeon.kit());
        let chest = dungeon.find::<Chest>().unwrap().tile;
        let stairs = level.stair.iter().zip(level.ways_down.iter().map(|way| way.chest(kit)));
        let beacon = dungeon.pending_beacons().next().unwrap();
        for (tile, items) in
            stairs.chain([(chest, dungeon.loot().unwrap()), (beacon, dungeon.prize().unwrap())])
        {
            for _ in 0..60 {
                match next {
                    _ if player.screen().selection.cursor == Some(tile) => break,
                    "mouse" => [Vec2::ZERO, player.place_of_tile(tile)]
                        .into_iter()
                        .for_each(|it| player.0.move_mouse(it)),
                    button => player.press(button),
                }
                player.tick();
            }
            let texts = layout::hud_texts(&mut player);
            for item in items.into_iter().flatten().filter(|&item| item != Item::Healing) {
                assert!(
                    texts.iter().any(|text| text.words.contains(&strings().item(item).name)),
                    "{item:?}"
                );
            }
        }
    }
}

#[test]
fn travel_leaves_the_choice_of_stair_to_the_player() {
    let mut player = Player::on_floor(1);
    let (stairs, thief) = (player.run().dungeon().level().stair, player.run().dungeon().thief());
    let beside = (stairs.grown() - stairs)
        & (player.run().dungeon().map().ground - player.run().dungeon().occupied());
    let beside =
        beside.iter().find(|tile| stairs.iter().all(|stair| stair.steps_to(*tile) == 1)).unwrap();
    move_to(player.world_mut(), thief, beside, Gait::Leap);
    open_stair(player.world_mut());
    let examined = ["Space G", "G"].map(|keys| {
        player.press(keys);
        player.screen().selection.examined.unwrap()
    });
    assert_eq!((examined.into_iter().collect::<Tiles>(), player.run().turn()), (stairs, 0));
    let way = player.run().dungeon().level().ways_down[1].objective;
    player.press("Enter");
    assert_eq!((player.run().floor(), player.run().dungeon().level().way.objective), (2, way));
}
