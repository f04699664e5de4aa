//! Property tests of every floor and every turn. `SOAK=50` makes each fifty times as long.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fingerprint;
use crate::bots::{Bot, BotKind, any_command};
use crate::content;
use crate::rules::components::{Boss, Solid, Trait};
use crate::rules::testing::{Access, Blast, TOUR, generate_floor, receive, tour, validate, walk};
use crate::rules::{
    Actor, Body, Cause, Command, Dungeon, Event, Item, LAST_FLOOR, Offset, Random, Run, Tile,
    Tiles, Tool,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    let soak: u32 =
        std::env::var("SOAK").map_or(1, |times| times.parse().expect("SOAK is a number"));
    ProptestConfig {
        cases: cases * soak,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Plays until the run ends, with any tools and relics, and calls `check` before each command.
///
/// Half of the commands head for the goal, so that the play meets creatures and kindles beacons.
fn wander(seed: u64, floor: u8, mut check: impl FnMut(&Run, Command)) -> Run {
    let (mut run, mut random) = (Run::new(content::builtin(), seed, floor), Random::new(seed, 0));
    for item in Item::all().filter(|_| random.one_in(4)) {
        receive(run.world_mut(), item);
    }
    let mut bot = Bot::new(BotKind::Bump, seed);
    while run.outcome().is_none() {
        let command = if random.one_in(2) { bot.choose(&run) } else { any_command(&mut random) };
        check(&run, command);
        run.play(command).ok();
        assert!(run.dungeon().turn() < 600, "the tide ends every floor");
    }
    run
}

fn assert_is_fair(before: &Dungeon, command: Command, events: &[Event]) {
    let marked = |who: Actor| before.threats().any(|threat| threat.who.entity == who.entity);
    let is_own_doing =
        events.iter().any(|it| matches!(it, Event::Swung { who, .. } if *who == before.thief()));
    for event in events {
        let &Event::Hurt { who, cause, .. } = event else { continue };
        let is_warned = match cause {
            _ if who.entity != before.thief().entity => true,
            Cause::Attack(attacker) => marked(attacker),
            Cause::Fire => {
                before.fire().contains(who.tile)
                    || before.threats().any(|it| it.tiles.contains(who.tile))
                    || is_own_doing
                    || command == Command::Use(Tool::Plunger, Offset(0, 0))
            }
            // If the thief pushes a charge, its blast area moves with it.
            Cause::Blast => before.blasts().any(|Blast { area, .. }| {
                area.contains(who.tile) || is_own_doing || matches!(command, Command::Use(..))
            }),
            Cause::Tide => before.tide().contains(who.tile),
            Cause::Fall => false,
        };
        assert!(is_warned, "{event:?} after {command}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_floor_can_be_finished_without_a_tool(seed: u64, floor in 1..=LAST_FLOOR) {
        let blueprint = generate_floor(content::builtin(), seed, floor);
        let run = Run::from_blueprint(content::builtin(), seed, blueprint.clone());
        let (dungeon, map) = (run.dungeon(), &blueprint.map);
        let is_fixed = |body: &Body| body.has(Trait::Solid);
        let open = map.walkable() - dungeon.objects().filter(is_fixed).map(|it| it.actor.tile).collect();
        let reached = walk::within(map, open, Tiles::of(blueprint.start), usize::MAX);
        let beacons: Vec<Tile> = dungeon.beacons().map(|it| it.0).collect();
        let bosses = dungeon.creatures().map(|it| it.0).filter(|&it| dungeon.has::<Boss>(it));
        for goal in beacons.iter().copied().chain(bosses.map(|it| it.tile)) {
            prop_assert!(reached.iter().any(|tile| map.reach(tile, goal).is_some()));
        }
        let stair = blueprint.level.stair.iter().next().unwrap();
        prop_assert!(reached.contains(stair));

        if !blueprint.level.is_arena {
            let steps = tour(map, open, blueprint.start, beacons.try_into().unwrap(), stair);
            prop_assert!((*TOUR.start()..=TOUR.end() + 1).contains(&steps.unwrap()), "the sign may add a step");
            prop_assert!(dungeon.creatures().all(|(who, ..)| !dungeon.is_visible(who)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_damage_comes_without_a_warning_and_every_run_ends(seed: u64, floor in 1..=LAST_FLOOR) {
        wander(seed, floor, |run, command| {
            let mut after = run.clone();
            assert_is_fair(run.dungeon(), command, &after.play(command).unwrap_or_default());
            let world = after.dungeon().world();
            assert_eq!(validate::check(world), Ok(()), "its save would be refused");
            let bodies: Vec<Tile> = world.actors_with::<Solid>().map(|it| it.tile).collect();
            assert_eq!((bodies.len(), Tiles::from_iter(bodies)), (world.bodies().len(), *world.bodies()));
            assert!(world.map().ground.contains(world.thief().tile));
        });
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_preview_is_the_outcome_whenever_no_creature_is_hidden(seed: u64, floor in 1..=LAST_FLOOR) {
        wander(seed, floor, |run, command| {
            // A preview cannot predict hidden creatures, so the test removes them first.
            let mut real = run.clone();
            if run.dungeon().creatures().any(|(who, ..)| !run.dungeon().is_visible(who)) {
                *real.dungeon_mut() = run.dungeon().as_known();
            }
            if real.dungeon().creatures().all(|(who, ..)| real.dungeon().is_visible(who)) {
                let preview = real.preview(command).map(|(after, _)| fingerprint(&after));
                assert_eq!(preview, real.dungeon_mut().play(command).map(|()| fingerprint(real.dungeon())));
            }
        });
    }

    #[test]
    fn the_same_seed_and_commands_give_the_same_state(seed: u64, floor in 1..=LAST_FLOOR) {
        let [first, second] = [(); 2].map(|()| wander(seed, floor, |_, _| {}));
        prop_assert_eq!(fingerprint(first.dungeon()), fingerprint(second.dungeon()));
        prop_assert_eq!((first.turn(), first.dungeon().map()), (second.turn(), second.dungeon().map()));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn five_hundred_random_commands_take_a_turn_or_change_nothing(seed: u64, floor in 1..=LAST_FLOOR) {
        let (mut start, mut random) = (Run::new(content::builtin(), seed, floor), Random::new(seed, 0));
        for item in Item::all().filter(|_| random.one_in(4)) {
            receive(start.world_mut(), item);
        }
        let mut run = start.clone();
        for _ in 0..500 {
            let (command, turn, before) = (any_command(&mut random), run.turn(), fingerprint(run.dungeon()));
            match run.play(command) {
                Ok(_) => prop_assert_eq!(run.turn() > turn, command.takes_a_turn()),
                Err(_) => prop_assert_eq!(fingerprint(run.dungeon()), before),
            }
            if run.outcome().is_some() {
                run = start.clone();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_loaded_run_plays_on_as_the_original_does_on_every_floor(seed: u64) {
        let save = |run: &Run| serde_json::to_string(run).unwrap();
        let load = |json: String| {
            Run::load(content::builtin(), &mut serde_json::Deserializer::from_str(&json)).unwrap()
        };
        for floor in 1..=LAST_FLOOR {
            let (mut loaded, mut random) = (None::<Run>, Random::new(seed, 1));
            let end = wander(seed, floor, |run, command| {
                // The run is rarely reloaded, so that a small difference has many turns to grow.
                if loaded.is_none() || random.one_in(25) {
                    loaded = Some(load(save(run)));
                }
                let loaded = loaded.as_mut().unwrap();
                assert_eq!(fingerprint(loaded.dungeon()), fingerprint(run.dungeon()));
                assert_eq!(loaded.dungeon().map(), run.dungeon().map());
                assert_eq!(loaded.dungeon().kit(), run.dungeon().kit());
                assert_eq!(loaded.play(command), run.clone().play(command));
            });
            prop_assert_eq!(save(&loaded.unwrap()), save(&end));
            let ended = load(save(&end));
            prop_assert_eq!(ended.outcome(), end.outcome());
        }
    }
}
