//! Travel, the second chance before a lethal move, and rewinding.

use super::*;
use crate::bots::{Bot, BotKind};
use crate::content;
use crate::rules::{Command, Offset, Outcome};
use crate::screens::input::danger_check::is_needless_death;
use crate::screens::input::travel::objective;

#[test]
fn travel_never_costs_health_and_either_arrives_or_says_why() {
    let (mut arrivals, mut reasons) = (0, Vec::new());
    for (seed, floor) in (0..24).zip([1, 2, 3, 5, 6, 7, 9, 10].into_iter().cycle()) {
        let mut player = Player::on(SavedRun::new(seed, Some(floor)));
        for _ in 0..4 {
            let lines = player.screen().session.saved_run.log.lines().len();
            player.press("G");
            player.settle();
            let dungeon = player.run().dungeon();
            assert_eq!((dungeon.health(), dungeon.progress().kindling), (8, None), "seed {seed}");
            let goal = objective(dungeon, player.screen().session.visible()).unwrap();
            if dungeon.map().reach(dungeon.thief().tile, goal).is_some() {
                arrivals += 1;
                break;
            }
            assert!(player.screen().session.saved_run.log.lines().len() >= lines.max(1));
            reasons.push(player.last_line());
        }
    }
    assert!(arrivals > 2, "{arrivals}");
    assert!(
        reasons.iter().all(|it| it.starts_with("You stop") || it.starts_with("No travel")),
        "{reasons:?}"
    );
    for reason in ["comes into view", "would notice you"] {
        assert!(reasons.iter().any(|it| it.contains(reason)), "{reasons:?}");
    }
}

#[test]
fn a_click_walks_all_the_way_but_any_key_stops_it_and_a_hunter_allows_one_step() {
    let calm = || {
        let mut player = Player::on_floor(1);
        let goal = player.set_off();
        (player, goal)
    };
    let (mut player, goal) = calm();
    player.settle();
    assert_eq!(player.screen().session.thief(), goal);
    let (mut player, _) = calm();
    player.press("S");
    player.settle();
    assert_eq!(player.run().turn(), 1);

    let mut hunted = Player::on_floor(4);
    hunted.click_tile(hunted.screen().session.thief() + Offset(3, 0));
    hunted.settle();
    hunted.press("G");
    assert_eq!(
        (hunted.run().turn(), &*hunted.last_line()),
        (1, "The way on opens when the boss falls.")
    );
}

#[test]
fn a_lethal_move_asks_again_and_the_keys_of_play_cannot_answer_yes() {
    let mut player = Player::on_floor(4);
    player.wait_for_the_end();
    let turn = player.run().turn();
    assert!(player.shows("That would kill you"));
    assert_eq!(
        player.screen().selection.preview.as_ref().map(|it| it.command),
        Some(Command::Wait)
    );
    player.press("Space S Space Esc S Down Enter");
    assert_eq!(
        (player.run().turn(), player.run().outcome(), player.play().menus.pages.len()),
        (turn, None, 0)
    );
    player.press("S");
    player.rest();
    player.press("Down Enter");
    assert!(matches!(player.run().outcome(), Some(Outcome::Lost(_))));
}

#[test]
fn a_move_with_no_safe_alternative_does_not_ask() {
    let mut hopeless = 0;
    for seed in 0..40 {
        let (mut run, mut bot) = (
            Run::new(content::builtin(), seed, 1, Setup::default()),
            Bot::new(BotKind::Random, seed),
        );
        while run.outcome().is_none() {
            let command = bot.choose(&run);
            let asks = is_needless_death(&run, command);
            run.play(command).unwrap();
            assert!(!asks || run.outcome().is_some(), "only a lethal move asks");
            hopeless += usize::from(!asks && run.outcome().is_some());
        }
    }
    assert!((1..40).contains(&hopeless), "{hopeless}");
}

#[test]
fn death_shows_its_cause_and_last_turns_and_is_followed_by_a_fresh_run() {
    let mut player = Player::on_floor(4);
    player.wait_for_the_end();
    player.rest();
    player.press("Down Enter Enter Enter");
    assert!(player.run().outcome().is_some(), "the verdict has yet to show");
    player.settle();
    assert!(player.shows("The Warden struck you down on floor 4.") && player.shows("hits you"));
    assert!(!player.shows("Rewind"));
    player.click("Try this seed again");
    assert_eq!((player.run().turn(), player.run().seed(), player.run().floor()), (0, SEED, 4));
    assert_eq!(player.play().store.profile().history[0].cause.as_deref(), Some("warden"));
}

#[test]
fn only_assist_mode_rewinds_and_it_labels_the_run() {
    let mut player = Player::on_floor(4);
    player.press("D R");
    assert_eq!(
        (player.run().turn(), &*player.last_line()),
        (1, "Rewinding needs assist mode, in the settings.")
    );
    player.0.game_mut().settings.file.settings.assist = true;
    player.die();
    let turn = player.run().turn();
    player.click("Rewind a turn");
    player.press("R");
    let saved = player.play().store.saved().unwrap();
    assert_eq!(
        (saved.run().turn(), saved.run().outcome(), saved.is_assisted),
        (turn - 2, None, true)
    );
    assert_eq!(player.screen().session.board.visible.thief.health, saved.run().dungeon().health());
}
