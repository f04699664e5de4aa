//! What the screen says will happen, and what pointing at a thing picks out.

use super::*;
use crate::bots::{Bot, BotKind};
use crate::content;
use crate::content::tests::drawn_run;
use crate::rules::components::Boss;
use crate::rules::{Command, Direction, Item, Kind, Offset, Tiles, Tool};
use crate::view::{Preview, Stake, Visible};

impl Player {
    fn on_map(map: &str) -> Self {
        Self::on(SavedRun::of(drawn_run(map), None))
    }

    fn hud_says(&mut self, words: &str) -> bool {
        layout::hud_texts(self).iter().any(|text| text.words.contains(words))
    }
}

#[test]
fn the_damage_of_waiting_and_of_a_previewed_move_is_always_on_show() {
    let mut player = Player::on_map("........ .k@...=a ........");
    assert!(player.hud_says("Noticed if you wait"));
    player.press("Space S S Space");
    assert!(player.hud_says("−3 if you wait"));
    assert!(
        player.hud_says("Unlit, so it follows you: −2")
            && player.hud_says("Will hit your tile: −1")
    );
    player.rest();
    assert_eq!(player.screen().session.safe_steps(), Tiles::NONE);
    assert!(player.hud_says("No step is safe"));
    player.0.press(Key::ShiftLeft);
    player.press("W");
    assert!(player.hud_says("−2 after this move"));
    player.0.release(Key::ShiftLeft);
    player.press("S");
    assert_eq!(player.run().dungeon().health(), 5);
}

#[test]
fn the_numbers_on_creatures_are_the_order_in_which_their_attacks_land() {
    let mut run = drawn_run(".a=.@.=a. ...k.....");
    for command in [Command::Shutter { is_open: true }, Command::Wait, Command::Wait] {
        run.play(command).unwrap();
    }
    let visible = Visible::of(run.dungeon());
    let attackers = run.play(Command::Wait).unwrap().into_iter().filter_map(|event| match event {
        crate::rules::Event::Swung { who, .. } | crate::rules::Event::Shot { who, .. } => {
            visible.order_of(who)
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(attackers), [1, 2, 3]);
}

#[test]
fn a_dot_marks_just_the_steps_that_cost_nothing() {
    let mut player = Player::on_map("..#.. .k@.. .....");
    player.press("Space S S");
    player.rest();
    let dots = Vec::from_iter(player.screen().session.safe_steps().iter().map(|it| (it.x, it.y)));
    assert_eq!(dots, [(3, 1), (1, 2), (2, 2), (3, 2)]);
    assert!(!player.hud_says("No step is safe"));
}

#[test]
fn a_tip_that_a_more_urgent_line_hides_is_not_counted_as_told() {
    let mut player = Player::on_map("........ .k@...=a ........");
    player.press("Space S S");
    (0..40).for_each(|_| player.0.skip_frame(Duration::from_millis(50)));
    assert!(player.screen().tips.showing.is_some() && !player.hud_says("New: "));
    assert!(player.play().store.profile().told.is_empty());
}

#[test]
fn no_tip_says_that_an_arenas_beacons_open_its_stairs() {
    let mut player = Player::on(SavedRun::new(1, Some(4)));
    player.0.game_mut().play_command(Command::Take(0)).unwrap();
    player.rest();
    let tip = player.screen().tips.showing.as_ref().unwrap().words();
    assert!(tip.contains("Beacon") && !tip.contains("stairs"), "{tip}");
}

#[test]
fn a_creature_about_to_notice_the_thief_says_so() {
    let mut player = Player::on_map("@.....a");
    assert!(player.hud_says("Unaware"));
    player.press("Space");
    assert!(player.hud_says("Will notice you if you wait"));
}

#[test]
fn an_aim_starts_on_a_legal_tile_and_the_view_keeps_still_when_the_mouse_takes_over() {
    let mut saved_run = SavedRun::new(SEED, None);
    saved_run.run_mut().grant(Item::Tool(Tool::Pole));
    for key in ["1", "2"] {
        let mut player = Player::on(saved_run.clone());
        player.press(key);
        player.settle();
        let (aiming, shown) =
            (player.screen().selection.aiming.unwrap(), player.screen().camera.shown());
        assert!(aiming.legal.contains(aiming.target));
        assert!(aiming.legal.iter().all(|tile| shown.contains(center(tile))));
        [vec2(100.0, 100.0), vec2(20.0, 290.0)].into_iter().for_each(|it| player.0.move_mouse(it));
        player.settle();
        assert_eq!(player.screen().camera.shown(), shown);
    }
}

#[test]
fn the_hint_says_what_the_shutter_would_change() {
    let mut player = Player::on_map("........ .k@...=a ........");
    player.press("Space S S");
    player.rest();
    assert!(player.hud_says("If you shut the lantern (Space): Cutter follows · Arbalest stops following · −3 if you wait"));
    let mut player = Player::on_map(".t@");
    player.press("S S");
    player.rest();
    assert!(
        player.hud_says("If you open the lantern (Space): Troll turns to stone · Safe if you wait")
    );
}

#[test]
fn the_damage_to_come_is_right_under_a_chests_dialog() {
    let mut player = Player::on_map(".k@$");
    player.press("S D");
    assert!(player.screen().offer().is_some() && player.hud_says("−2 if you wait"));
}

#[test]
fn a_click_on_a_creature_across_a_corner_is_refused_and_takes_no_turn() {
    let mut player = Player::on_map("@# .a");
    player.click_tile(Tile { x: 1, y: 1 });
    assert_eq!(
        (player.run().turn(), &*player.last_line()),
        (0, "You cannot step or strike across a corner.")
    );
}

#[test]
fn an_attack_that_will_be_stopped_is_not_said_to_hit() {
    let mut player = Player::on_map("k@....a");
    player
        .0
        .game_mut()
        .screen
        .as_mut()
        .unwrap()
        .session
        .saved_run
        .run_mut()
        .grant(Item::Relic(crate::rules::Relic::Mail));
    player.press("Space S S");
    assert!(player.hud_says("−1 if you wait") && player.hud_says("Will not hurt you if you wait"));
    assert!(
        player.hud_says("You are lit, so it follows: −1") && !player.hud_says("Will hit your tile")
    );
    let visible = player.screen().session.visible();
    let stakes = visible.creatures.iter().map(|it| (it.actor.tile.x, visible.disc_of(it.actor)));
    for (x, disc) in stakes {
        assert_eq!(disc.unwrap().stake, if x == 0 { Stake::Nothing } else { Stake::Follows });
    }
}

#[test]
fn a_boss_that_strikes_and_shoots_at_once_gives_the_sum() {
    let (mut saved_run, mut bot) = (SavedRun::new(4150, Some(4)), Bot::new(BotKind::Novice, 4150));
    let by_warden = |run: &Run| {
        let events = run.clone().play(Command::Wait).unwrap_or_default().into_iter();
        Vec::from_iter(events.filter_map(|event| match event {
            crate::rules::Event::Hurt { who, damage, cause } if who.kind.is_thief() => {
                (cause.id() == "warden").then_some(damage)
            }
            _ => None,
        }))
    };
    while by_warden(saved_run.run()).len() < 2 {
        saved_run.play(bot.choose(saved_run.run())).unwrap();
    }
    let sum: u8 = by_warden(saved_run.run()).iter().sum();
    assert!(Player::on(saved_run).hud_says(&format!("Strikes and shoots you: −{sum}")));
}

#[test]
fn a_push_is_previewed_as_an_arrow() {
    let run = drawn_run("@*..");
    let preview = Preview::new(&run, &Visible::of(run.dungeon()), Command::Go(Direction::East));
    assert_eq!(preview.slides, [(Tile { x: 1, y: 0 }, Tile { x: 2, y: 0 })]);
}

#[test]
fn an_eye_marks_just_the_tiles_on_which_a_step_would_be_noticed() {
    let (mut eyes, mut safe) = (0, 0);
    for map in
        ["....... .@.k... .......", "...*... .@...a. .......", "......... .@.....h. ........."]
    {
        let run = drawn_run(map);
        let (thief, exposed) =
            (run.dungeon().thief().tile, Visible::of(run.dungeon()).cones[0].exposed);
        for direction in Direction::ALL {
            let (_, events) = run.preview(Command::Go(direction)).unwrap();
            let is_noticed =
                events.iter().any(|it| matches!(it, crate::rules::Event::Noticed { .. }));
            assert_eq!(exposed.contains(thief + direction), is_noticed, "{map}, {direction:?}");
            *(if is_noticed { &mut eyes } else { &mut safe }) += 1;
        }
    }
    assert!(eyes > 5 && safe > 5, "{eyes} {safe}");
}

#[test]
fn a_light_in_sight_shows_where_its_unseen_bearer_is() {
    let bearers = |map| Vec::from_iter(Visible::of(drawn_run(map).dungeon()).bearers.iter());
    assert_eq!(bearers("@..... ####.# ####y#"), [] as [Tile; 0]);
    assert_eq!(bearers("@..... ####y#"), [Tile { x: 4, y: 1 }]);
    assert_eq!(bearers("@..... ####k#"), [] as [Tile; 0]);
}

#[test]
fn a_row_a_counter_and_an_icon_each_pick_out_their_twin_and_describe_it() {
    let mut player = Player::on_map("!.......... ..@......a. ...........");
    let (archer, beacon, drain) = (Tile { x: 9, y: 1 }, Tile { x: 0, y: 0 }, Tile { x: 2, y: 1 });
    for (topic, twin, words) in [
        (Topic::Tile(archer), archer, "Dark · 7 away"),
        (Topic::Tile(beacon), beacon, "twice in a row"),
        (Topic::Tide(drain), drain, "It floods in 60 turns."),
    ] {
        player.0.move_mouse(player.place_of_topic(topic));
        player.0.move_mouse(player.place_of_topic(topic) + 1.0);
        player.tick();
        assert_eq!(
            (player.screen().selection.cursor, player.screen().selection.preview.is_none()),
            (Some(twin), true)
        );
        assert!(player.hud_says(words), "{words}");
    }
}

#[test]
fn stepping_away_from_a_beacon_says_that_the_progress_is_lost() {
    let mut player = Player::on_map("..@!");
    player.press("D");
    assert!(player.hud_says("two turns in a row"));
    player.press("Space A");
    assert!(
        player.last_line().starts_with("You broke off")
            && player.screen().session.message.is_some()
    );
    player.press("D D D");
    assert_eq!(player.last_line(), "The beacon catches.");
}

#[test]
fn every_boss_makes_an_entrance_and_shows_its_whole_health_and_its_next_moves() {
    for (&boss, next) in content::builtin().arenas.keys().zip([
        "Furnace dies in 5",
        "Has a flare ready",
        "Stone while lit",
        "Moves in 4",
        "then shoots",
        "only blasts hurt",
    ]) {
        let mut runs =
            (0..).flat_map(|seed| [4, 8, 12].map(|floor| SavedRun::new(seed, Some(floor))));
        let saved_run = runs.find(|it| it.run().dungeon().level().way.boss == Some(boss));
        let mut player = Player::newcomer(Start { saved_run, ..Start::default() });
        let tile = player.screen().session.visible().boss().unwrap().actor.tile;
        assert!(player.screen().session.board.entrance().is_some());
        assert!(
            player.screen().camera.shown().contains(center(tile))
                && player.screen().camera.shown().size().x == 240.0
        );
        let health = if boss == Kind::new("sun") {
            9
        } else {
            content::builtin().templates[&boss].max_health()
        };
        assert!(
            player.hud_says(&format!("{health}/{health}")) && player.hud_says(next),
            "{boss:?}"
        );
        player.press("Space");
        assert!(player.screen().session.board.entrance().is_none(), "any key ends it");
    }
}

#[test]
fn a_bosss_relic_waits_while_its_helpers_fight_on() {
    let beat = |seed| {
        let (mut player, mut bot) =
            (Player::on(SavedRun::new(seed, Some(4))), Bot::new(BotKind::Careful, seed));
        while player.run().dungeon().find::<Boss>().is_some() {
            let command = bot.choose(player.run());
            player.0.game_mut().play_command(command).ok()?;
        }
        player.screen().session.visible().hunter().is_some().then_some(player)
    };
    let mut player = (0..20).find_map(beat).unwrap();
    assert!(player.screen().offer().is_none() && player.hud_says("Your prize can wait"));
    let turn = player.run().turn();
    player.press("S Enter");
    assert!(player.run().turn() == turn + 1 && player.screen().offer().is_some());
    player.press("Esc");
    player.click_topic(Topic::Offer);
    player.press("1");
    assert_eq!(player.run().dungeon().kit().relics().count(), 1);
}

#[test]
fn shift_and_a_direction_within_one_frame_are_a_preview() {
    let mut player = Player::on_map("... .@. ...");
    let from = player.screen().session.thief();
    player.0.press(Key::ShiftLeft);
    player.0.tap(Key::D);
    player.0.release(Key::ShiftLeft);
    player.rest();
    let previewed = player.screen().selection.preview.as_ref().map(|it| it.command);
    assert_eq!((player.run().turn(), previewed), (0, Some(Command::Go(Direction::East))));
    player.0.tap(Key::ShiftLeft);
    player.press("X");
    assert_eq!(
        (player.screen().session.thief(), player.screen().selection.preview.is_none()),
        (from + Offset(0, 1), true)
    );
}

#[test]
fn the_mouse_buttons_can_be_swapped_and_the_menus_follow_the_players_keys() {
    let mut player = Player::on_map("... .@. ...");
    let bindings = &mut player.0.game_mut().settings.file.settings.bindings;
    for (action, button) in [
        (Action::Click, Button::from(MouseButton::Right)),
        (Action::Shutter, MouseButton::Left.into()),
        (Action::Cancel, Key::Enter.into()),
        (Action::Confirm, Key::Escape.into()),
    ] {
        crate::settings::rebind(bindings, action, button);
    }
    let goal = player.screen().session.thief() + Offset(1, 1);
    player.click_tile(goal);
    player.press("MouseRight");
    assert!(player.screen().session.thief() == goal && player.run().dungeon().is_shutter_open());
    player.press("Enter Down Esc");
    assert!(player.shows("Nothing has happened yet."));
}
