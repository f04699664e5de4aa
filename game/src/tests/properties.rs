//! Property tests of every floor and every turn. `SOAK=50` makes each fifty times as long.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::fingerprint;
use super::generation::every_kind_of_floor;
use crate::bots::{Bot, BotKind, any_command};
use crate::content;
use crate::rules::components::{Boss, Chest, HoldsKey, Solid, Trait};
use crate::rules::testing::{Access, Blast, SAFE_RANGES, attempts, generate_floor, validate, walk};
use crate::rules::{
    Actor, Blueprint, Cause, Command, Dungeon, Event, Item, LAST_FLOOR, MAX_DIFFICULTY, Random,
    Run, Setup, Thief, Tile, Tiles, Tool, Way,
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

/// The floor that a property is checked on. Any layout may have any objective and twist.
#[derive(Clone, Debug)]
struct Case {
    seed: u64,
    floor: u8,
    setup: Setup,
    layout: &'static str,
    way: Way,
}

impl Case {
    fn blueprint(&self) -> Blueprint {
        let (content, Self { seed, floor, setup, layout, .. }) = (content::builtin(), self.clone());
        let usual = generate_floor(content, seed, floor, (seed % 2) as u8, setup);
        if usual.level.is_arena {
            return usual;
        }
        let (way, mut random) =
            (Way { loot: usual.level.way.loot, ..self.way.clone() }, Random::new(seed, 0));
        let mut chosen = attempts(content, seed, floor, &way, layout, setup, &mut random)
            .flatten()
            .next()
            .unwrap();
        (chosen.level.prizes, chosen.level.ways_down) = (usual.level.prizes, usual.level.ways_down);
        chosen
    }

    /// The thief has about a quarter of the items that she could be offered.
    fn run(&self, random: &mut Random) -> Run {
        let mut run = Run::from_blueprint(content::builtin(), self.seed, self.blueprint());
        let spurned = &content::builtin().templates[&self.setup.thief.kind()].spurns;
        for item in Item::all().filter(|item| random.one_in(4) && !spurned.contains(item)) {
            if !matches!(item, Item::Upgrade(_)) || run.dungeon().kit().can_take(item) {
                run.grant(item);
            }
        }
        run
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let (kinds, thieves) =
        (select(Vec::from_iter(every_kind_of_floor())), select(Thief::ALL.to_vec()));
    (any::<u64>(), 1..=LAST_FLOOR, thieves, 0..=MAX_DIFFICULTY, kinds).prop_map(
        |(seed, floor, thief, difficulty, (layout, way))| Case {
            seed,
            floor,
            setup: Setup { thief, difficulty },
            layout,
            way,
        },
    )
}

/// Plays until the run ends, and calls `check` before each command.
///
/// Half of the commands head for the goal, so that the play meets creatures and raises alarms.
fn wander(case: &Case, mut check: impl FnMut(&Run, Command)) -> Run {
    let (seed, mut random) = (case.seed, Random::new(case.seed, 0));
    let mut run = case.run(&mut random);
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
                    || matches!(command, Command::Use(Tool::Plunger | Tool::Pitch, _))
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

fn assert_can_be_finished(case: &Case) {
    let blueprint = case.blueprint();
    let run = Run::from_blueprint(content::builtin(), case.seed, blueprint.clone());
    let (dungeon, Blueprint { map, level, start, .. }) = (run.dungeon(), &blueprint);
    let solid = Tiles::from_iter(
        dungeon.objects().filter(|it| it.has(Trait::Solid)).map(|it| it.actor.tile),
    );
    let reached =
        walk::within(map, map.walkable() - solid - level.stair, Tiles::of(*start), usize::MAX);
    let creatures = || dungeon.creatures().map(|(who, ..)| who);
    let leaders =
        creatures().filter(|&who| dungeon.has::<Boss>(who) || dungeon.has::<HoldsKey>(who));
    let goals =
        leaders.chain(dungeon.find::<Chest>()).map(|it| it.tile).chain(dungeon.pending_beacons());
    for goal in goals.chain(level.stair.iter()) {
        assert!(reached.iter().any(|tile| map.reach(tile, goal).is_some()), "{goal:?}");
    }
    if !level.is_arena {
        let chest = dungeon.find::<Chest>().unwrap().tile;
        assert!(creatures().any(|who| who.tile.steps_to(chest) <= 7), "the chest is guarded");
        for who in creatures() {
            let is_in_sight = dungeon.is_in_sight(who.tile);
            assert!(who.tile.range_to(*start) > SAFE_RANGES[usize::from(is_in_sight)]);
        }
    }
}

#[test]
fn every_layout_objective_twist_and_thief_together_play_fairly_to_an_end() {
    let floors = [2, 3, 5, 6, 7, 9, 10].into_iter().cycle();
    let kinds =
        every_kind_of_floor().flat_map(|kind| Thief::ALL.map(|thief| (kind.clone(), thief)));
    for ((((layout, way), thief), floor), seed) in kinds.zip(floors).zip(0..) {
        let case =
            Case { seed, floor, setup: Setup { thief, difficulty: (seed % 9) as u8 }, layout, way };
        assert_can_be_finished(&case);
        wander(&case, assert_turn_is_sound);
    }
}

fn assert_turn_is_sound(run: &Run, command: Command) {
    let mut after = run.clone();
    assert_is_fair(run.dungeon(), command, &after.play(command).unwrap_or_default());
    let world = after.dungeon().world();
    assert_eq!(validate::check(world), Ok(()), "its save would be refused");
    let bodies: Vec<Tile> = world.actors_with::<Solid>().map(|it| it.tile).collect();
    assert_eq!((bodies.len(), Tiles::from_iter(bodies)), (world.bodies().len(), *world.bodies()));
    assert!(world.map().ground.contains(world.thief().tile));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_floor_can_be_finished_without_a_tool(case in cases()) {
        assert_can_be_finished(&case);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_damage_comes_without_a_warning_and_every_run_ends(case in cases()) {
        wander(&case, assert_turn_is_sound);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_preview_is_the_outcome_whenever_no_creature_is_hidden(case in cases()) {
        wander(&case, |run, command| {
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
    fn the_same_seed_and_commands_give_the_same_state(case in cases()) {
        let [first, second] = [(); 2].map(|()| wander(&case, |_, _| {}));
        prop_assert_eq!(fingerprint(first.dungeon()), fingerprint(second.dungeon()));
        prop_assert_eq!((first.turn(), first.dungeon().map()), (second.turn(), second.dungeon().map()));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn five_hundred_random_commands_take_a_turn_or_change_nothing(case in cases()) {
        let mut random = Random::new(case.seed, 0);
        let start = case.run(&mut random);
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
    #![proptest_config(seeded(12))]

    #[test]
    fn a_loaded_run_plays_on_as_the_original_does_on_every_floor(case in cases()) {
        let save = |run: &Run| serde_json::to_string(run).unwrap();
        let load = |json: String| {
            Run::load(content::builtin(), &mut serde_json::Deserializer::from_str(&json)).unwrap()
        };
        for floor in 1..=LAST_FLOOR {
            let (mut loaded, mut random) = (None::<Run>, Random::new(case.seed, 1));
            let end = wander(&Case { floor, ..case.clone() }, |run, command| {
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
