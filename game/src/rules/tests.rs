//! Scenarios are drawn as maps: `@` is the player, `w` a watchman and `h` a hound.

use proptest::prelude::*;

use super::*;
use crate::content::{Kind, content};

fn parse(drawing: &str) -> (Map, Tile, Vec<(Kind, Tile)>) {
    let (map, mut markers) = Map::parse(drawing, "@wh").unwrap();
    let start = markers.remove(markers.iter().position(|(_, symbol)| *symbol == '@').unwrap()).0;
    let kind =
        |symbol| content().bestiary.find(if symbol == 'w' { "watchman" } else { "hound" }).unwrap();
    (map, start, markers.into_iter().map(|(tile, symbol)| (kind(symbol), tile)).collect())
}

fn after(drawing: &str, commands: &str) -> Run {
    let (map, start, creatures) = parse(drawing);
    let mut run = Run::arranged(map, start, &creatures);
    for word in commands.split_whitespace() {
        run.play(word.parse().unwrap()).unwrap();
    }
    run
}

#[track_caller]
fn assert_stands(run: &Run, drawing: &str) {
    let (_, player, mut expected) = parse(drawing);
    let mut creatures: Vec<_> =
        run.creatures().iter().map(|body| (body.actor.kind, body.actor.tile)).collect();
    creatures.sort_by_key(|(_, tile)| *tile);
    expected.sort_by_key(|(_, tile)| *tile);
    assert_eq!((run.player().actor.tile, creatures), (player, expected));
}

/// The player's first, then in acting order.
fn healths(run: &Run) -> Vec<u8> {
    [run.player()].iter().chain(&run.creatures()).map(|body| body.health).collect()
}

#[test]
fn the_player_steps_and_strikes_in_eight_directions() {
    for direction in Direction::ALL {
        let word = direction.abbreviation();
        let middle = Tile { x: 1, y: 1 };
        assert_eq!(after("...#w .@.## ...##", word).player().actor.tile, middle + direction);

        let mut run = after("www w@w www", "");
        let events = run.play(Command::Go(direction)).unwrap();
        assert!(
            matches!(events[0], Event::Attacked { hit: Some((victim, 2)), .. } if victim.tile == middle + direction)
        );
    }
}

#[test]
fn a_refused_command_costs_no_turn() {
    let mut run = after("#...w .@c.. .#...", "");
    for (word, refusal) in
        [("nw", Refusal::Blocked), ("e", Refusal::Blocked), ("se", Refusal::Corner)]
    {
        assert_eq!(run.play(word.parse().unwrap()), Err(refusal));
    }
    assert_eq!(run.turn(), 0);
    assert_stands(&run, "#...w .@c.. .#...");
}

#[test]
fn a_creature_marks_an_attack_and_lands_it_a_turn_later() {
    let run = after("@.w", "wait");
    assert_eq!(run.marked_tile(&run.creatures()[0]), Some(run.player().actor.tile));
    assert_eq!(healths(&run), [8, 3]);
    assert_eq!(healths(&after("@.w", "wait wait")), [7, 3]);
}

#[test]
fn a_sidestep_dodges_a_marked_attack() {
    assert_eq!(healths(&after("@.w ...", "wait s")), [8, 3]);
}

#[test]
fn a_strike_pushes_its_victim_and_their_mark() {
    let run = after("@w.", "wait e");
    assert_stands(&run, "@.w");
    assert_eq!(healths(&run), [8, 2]);
}

#[test]
fn a_blocked_push_hurts_twice_as_much_and_the_blow_still_lands() {
    assert_eq!(healths(&after("@w#", "wait e")), [7, 1]);
    assert_eq!(healths(&after("@ww", "e")), [8, 1, 3]);
}

#[test]
fn a_blade_hits_whoever_has_stepped_into_its_mark() {
    // The push drags one watchman's mark onto the tile that the other, who acts first, steps to.
    let run = after("...w @w.#", "wait e");
    assert_stands(&run, ".... @ww#");
    assert_eq!(healths(&run), [8, 2, 2]);
}

#[test]
fn nobody_reaches_across_a_corner() {
    let run = after("@# .w", "wait");
    assert_stands(&run, "@# w.");
}

#[test]
fn creatures_go_round_walls_and_take_diagonals() {
    assert_stands(&after("@.... ..... ..... ....w", "wait wait"), "@.... ..w.. ..... .....");
    assert_stands(&after("@#w .#. ...", "wait wait wait"), "@#. .#. .w.");
}

#[test]
fn creatures_go_round_each_other() {
    assert_stands(&after("@ww ...", "wait"), "@w. .w.");
}

#[test]
fn a_hound_covers_two_tiles_a_turn() {
    assert_stands(&after("@....h", "wait"), "@..h..");
}

#[test]
fn a_queue_in_a_corridor_advances_together_whatever_its_spawn_order() {
    for (before, expected) in [
        ("@...wwww", "@..wwww."),
        ("wwww...@", ".wwww..@"),
        ("@..ww ####w ####w", "@.www ####w ####."),
    ] {
        let (map, start, creatures) = parse(before);
        for order in (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| digits >> shift & 3)) {
            if (0..4).all(|index| order.contains(&index)) {
                let mut run =
                    Run::arranged(map.clone(), start, &order.map(|index| creatures[index]));
                run.play(Command::Wait).unwrap();
                assert_stands(&run, expected);
            }
        }
    }
}

#[test]
fn the_last_kill_wins_and_ends_the_run() {
    let mut run = after("@h#", "e");
    assert_eq!((run.outcome(), healths(&run)), (Some(Outcome::Won), vec![8]));
    assert_eq!(run.play(Command::Wait), Err(Refusal::Over));
}

#[test]
fn the_last_wound_loses_the_run_and_names_the_killer() {
    let run = after("@h", &"wait ".repeat(16));
    assert_eq!(
        (run.outcome(), healths(&run)),
        (Some(Outcome::Lost { to: run.creatures()[0].actor.kind }), vec![0, 2])
    );
}

#[test]
fn seeds_differ_and_fill_the_room() {
    let starts: Vec<_> = (0..50).map(|seed| Run::new(seed).creatures()).collect();
    assert!(starts.iter().all(|creatures| creatures.len() == content().room.creatures.len()));
    assert!(starts.windows(2).all(|pair| pair[0] != pair[1]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn play_is_repeatable_and_fair(seed: u64, choices in prop::collection::vec(0..9_usize, 60)) {
        let (mut run, mut twin) = (Run::new(seed), Run::new(seed));
        for choice in choices {
            let command = Direction::ALL.get(choice).map_or(Command::Wait, |&direction| Command::Go(direction));
            let (thief, before) = (run.player().actor.entity, run.creatures());
            let events = run.play(command);
            prop_assert_eq!(&events, &twin.play(command));
            for event in events.unwrap_or_default() {
                if let Event::Attacked { who, direction, .. } = event && who.entity != thief {
                    prop_assert!(before.iter().any(|body| body.actor.entity == who.entity && body.mark == Some(direction)));
                }
            }
            let mut tiles: Vec<_> = run.creatures().iter().chain([&run.player()]).map(|body| body.actor.tile).collect();
            prop_assert!(tiles.iter().all(|&tile| run.map().terrain(tile) == Terrain::Floor));
            tiles.sort();
            prop_assert!(tiles.windows(2).all(|pair| pair[0] != pair[1]) || run.outcome().is_some());
        }
    }
}
