//! The floor generator: that every kind of floor can be made, and that runs differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::bots::{Bot, BotKind};
use crate::content;
use crate::rules::testing::{MAX_ATTEMPTS, attempts, generate_floor};
use crate::rules::{
    Blueprint, Command, Kind, LAST_FLOOR, MAX_DIFFICULTY, Objective, Random, Role, Run, Setup, Way,
};

const SEEDS: std::ops::Range<u64> = 1000..1040;
const ORDINARY: [u8; 9] = [1, 2, 3, 5, 6, 7, 9, 10, 11];

fn start(seed: u64, floor: u8) -> Run {
    Run::new(content::builtin(), seed, floor, Setup::default())
}

fn blueprint(seed: u64, floor: u8) -> Blueprint {
    generate_floor(content::builtin(), seed, floor, (seed % 2) as u8, Setup::default())
}

/// Yields every layout with every objective, and with each twist or none.
pub fn every_kind_of_floor() -> impl Iterator<Item = (&'static str, Way)> {
    let content = content::builtin();
    let twists = || content.twists.keys().cloned().map(Some).chain([None]);
    let ways = move || {
        Objective::ALL.into_iter().flat_map(move |objective| {
            twists().map(move |twist| Way { objective: Some(objective), twist, ..Way::default() })
        })
    };
    content.layouts.keys().flat_map(move |layout| ways().map(move |way| (layout.as_str(), way)))
}

#[test]
fn every_kind_of_floor_fits_each_biome_at_its_most_crowded_with_attempts_to_spare() {
    let setup = Setup { difficulty: MAX_DIFFICULTY, ..Setup::default() };
    for number in [3, 7, 11] {
        for ((layout, way), seed) in every_kind_of_floor().zip(0..) {
            let mut random = Random::new(seed, 0);
            let all = attempts(content::builtin(), seed, number, &way, layout, setup, &mut random);
            let made = all.take(MAX_ATTEMPTS / 50).flatten().take(2).count();
            assert_eq!(made, 2, "floor {number}, {layout}, {way:?}");
        }
    }
}

#[test]
fn each_ordinary_floor_after_the_first_has_fifteen_rosters_in_forty_seeds() {
    for floor in ORDINARY.into_iter().skip(1) {
        let roster = |seed| {
            let mut kinds =
                Vec::from_iter(start(seed, floor).dungeon().creatures().map(|it| it.0.kind));
            kinds.sort();
            kinds
        };
        assert!(BTreeSet::from_iter(SEEDS.map(roster)).len() >= 15, "floor {floor}");
    }
}

#[test]
fn each_boss_floor_has_two_bosses_and_twenty_five_starting_states_in_forty_seeds() {
    for floor in [4, 8, LAST_FLOOR] {
        let runs = Vec::from_iter(SEEDS.map(|seed| start(seed, floor)));
        let bosses = BTreeSet::from_iter(runs.iter().map(|run| run.dungeon().level().way.boss));
        // This leaves out the pillars, which differ too.
        let state = |run: &Run| {
            let dungeon = run.dungeon();
            let bodies = dungeon.acting_order().into_iter().chain(dungeon.objects());
            (dungeon.thief().tile, Vec::from_iter(bodies.map(|it| (it.actor.kind, it.actor.tile))))
        };
        assert_eq!(bosses.len(), 2);
        assert!(BTreeSet::from_iter(runs.iter().map(state)).len() >= 25, "floor {floor}");
    }
}

#[test]
fn no_script_that_beats_a_boss_wins_on_over_a_tenth_of_the_other_seeds() {
    for floor in [4, 8, LAST_FLOOR] {
        let runs = Vec::from_iter(SEEDS.map(|seed| start(seed, floor)));
        let mut scripts = 0;
        for first in &runs[..6] {
            let (mut run, mut bot) = (first.clone(), Bot::new(BotKind::Careful, 0));
            let mut script: Vec<Command> = Vec::new();
            while run.outcome().is_none() && !run.dungeon().progress().is_stair_open {
                script.push(bot.choose(&run));
                run.play(script[script.len() - 1]).unwrap();
            }
            let wins = |run: &&Run| {
                let mut dungeon = run.dungeon().clone();
                script.iter().for_each(|&command| _ = dungeon.play(command));
                dungeon.progress().is_stair_open
            };
            scripts += usize::from(wins(&first));
            assert!(
                runs.iter().filter(|it| it.seed() != first.seed()).filter(wins).count() * 10
                    < runs.len()
            );
        }
        assert!(scripts > 0, "floor {floor}");
    }
}

#[test]
fn no_kind_is_over_a_quarter_of_all_hunters() {
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    for (seed, floor) in SEEDS.flat_map(|seed| ORDINARY.map(|floor| (seed, floor))) {
        blueprint(seed, floor)
            .level
            .hunters
            .iter()
            .for_each(|it| *counts.entry(it.kind).or_default() += 1);
    }
    assert!(4 * counts.values().max().unwrap() <= counts.values().sum(), "{counts:?}");
}

#[test]
fn every_layout_objective_and_twist_comes_up() {
    let levels =
        Vec::from_iter(SEEDS.flat_map(|seed| [2, 6].map(|floor| blueprint(seed, floor).level)));
    let layouts = BTreeSet::from_iter(levels.iter().flat_map(|level| &level.layout));
    let objectives = BTreeSet::from_iter(levels.iter().flat_map(|level| level.way.objective));
    let twists = BTreeSet::from_iter(levels.iter().flat_map(|level| &level.way.twist));
    assert_eq!([layouts.len(), objectives.len(), twists.len()], [5, 4, 8]);
}

#[test]
fn a_kind_that_is_new_to_a_run_starts_alone_and_at_most_two_come_a_floor() {
    let content = content::builtin();
    for seed in SEEDS.take(10) {
        let mut met = BTreeSet::from_iter(content.floor(1).newcomers.iter().copied());
        for floor in ORDINARY.into_iter().skip(1) {
            let spawns = blueprint(seed, floor).spawns.into_iter().map(|(kind, _)| kind);
            let new = Vec::from_iter(
                spawns.filter(|it| content.costs.contains_key(it) && !met.contains(it)),
            );
            assert!(
                new.len() <= 2 && new.iter().all(|&kind| met.insert(kind)),
                "{new:?} on floor {floor}"
            );
        }
        assert_eq!(met.len(), content.costs.len());
    }
}

#[test]
fn from_the_second_floor_each_alarm_s_hunters_punish_both_light_and_dark_or_its_guards_do() {
    let templates = &content::builtin().templates;
    for (seed, floor) in SEEDS.zip(ORDINARY.into_iter().skip(1).cycle()) {
        let Blueprint { level, spawns, .. } = blueprint(seed, floor);
        for alarm in level.hunters.iter().map(|hunter| hunter.alarm) {
            let hunters = level.hunters.iter().filter(|it| it.alarm == alarm).map(|it| it.kind);
            let guards = spawns.iter().filter(|it| it.1.after.steps_to(alarm) <= 6).map(|it| it.0);
            let group = Vec::from_iter(hunters.chain(guards));
            for role in [Role::Darkness, Role::Light] {
                assert!(group.iter().any(|kind| role.fits(&templates[kind])), "{group:?}");
            }
        }
    }
}
