//! Snuff, Carry and Lift, and the chests and stairs of every ordinary floor. Kindle is in `floor.rs`.

use Direction::East;

use super::*;
use crate::rules::components::HoldsKey;
use crate::rules::testing::{move_to, open_chest, open_stair};
use crate::rules::{Deed, Gait, Hunter, Kind, Objective, Relic, Setup, Tool, Way};

/// Every creature faces east. Each alarm calls a hound at the grate `g`, if the map has one.
fn quest(objective: Objective, map: &str) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.spawns.iter_mut().for_each(|(_, patrol)| patrol.facing = East);
    let level = &mut blueprint.level;
    level.way = Way { objective: Some(objective), loot: Item::all().collect(), ..Way::default() };
    level.keeper_alarm = drawn(map, "K").iter().next();
    for (alarm, grate) in
        drawn(map, "KOI$").iter().zip(drawn(map, "g").iter().next().into_iter().cycle())
    {
        level.hunters.push(Hunter { alarm, kind: Kind::new("hound"), grate, delay: 0 });
    }
    Scene::on(blueprint)
}

#[test]
fn two_great_lamps_put_out_leave_the_floor_dark_and_open_the_stairs() {
    let scene = quest(Objective::Snuff, "O@O...>").lights("ooooooo").play("w w e");
    assert!(!scene.is_stair_open());
    let scene = scene.play("e").lights("-");
    assert!(scene.is_stair_open());
    assert_eq!(scene.refusal("e"), Some(Refusal::Blocked));
}

#[test]
fn a_great_lamp_calls_hunters_and_recharges_tools_and_the_third_gives_the_prize() {
    let scene = quest(Objective::Snuff, "O@O#g #O###").play("flare:0,0 w w");
    assert_eq!((scene.bodies('h').len(), scene.refusal("flare:0,0")), (1, None));
    let shown = scene.dungeon().prize().unwrap();
    let scene = scene.play("e e s s");
    assert_eq!(
        (scene.dungeon().kit().offer.unwrap().items, scene.dungeon().prize()),
        (shown, None)
    );
    assert_eq!(scene.count(Deed::Prize), 1);
}

#[test]
fn the_shrine_s_flame_lights_its_bearer_and_cannot_be_shut() {
    let scene = quest(Objective::Carry, "I@.......>").play("open w w e e").lights(".ooooo....");
    assert_eq!(scene.refusal("open"), Some(Refusal::HandsFull));
    scene.play("close").lights(".ooooo....");
}

#[test]
fn the_flame_is_thrown_with_no_turn_and_taken_up_by_stepping_on_it() {
    let scene = quest(Objective::Carry, "I@.......>").play("w w cast:4,0").lights("...ooooo..");
    assert_eq!((scene.run.turn(), scene.refusal("open")), (2, None));
    assert_eq!(scene.refusal("cast:1,0"), Some(Refusal::NothingToThrow));
    let scene = scene.play("e e e e e");
    assert_eq!(scene.objects("flame"), Tiles::of(scene.thief()));
}

#[test]
fn the_flame_opens_the_stairs_from_beside_them_whether_carried_or_thrown() {
    let scene = quest(Objective::Carry, "I@...>").play("w w e e");
    assert!(!scene.is_stair_open());
    assert!(scene.clone().play("cast:1,0").is_stair_open());
    assert_eq!(scene.play("e e").run.floor(), 2);
}

#[test]
fn the_flame_cannot_be_lost_beyond_a_pit_or_under_a_troll() {
    let scene = quest(Objective::Carry, "I@_.>").play("w w");
    assert_eq!(scene.refusal("cast:2,0"), Some(Refusal::OutOfReach));
    let scene = quest(Objective::Carry, "I@t#>").play("w w cast:1,0 e");
    assert!(scene.dungeon().progress().is_carrying);
}

#[test]
fn a_blast_smashes_a_great_lamp_but_takes_no_flame() {
    let done =
        |objective, map| quest(objective, map).play("charge:e w w w").dungeon().progress().kindled;
    assert_eq!([done(Objective::Snuff, "...@.O"), done(Objective::Carry, "...@.I")], [1, 0]);
}

#[test]
fn the_key_is_lifted_from_behind_without_harm_or_alarm() {
    let scene = quest(Objective::Lift, "@K....#g").play("e");
    assert!(scene.is_stair_open() && !scene.is_alert('K') && scene.bodies('h').is_empty());
    assert_eq!((scene.healths('K'), scene.noises(), scene.count(Deed::Lift)), (vec![5], vec![], 1));
    assert_eq!(scene.play("e").healths('K'), [2], "the next strike is an ambush");
}

#[test]
fn an_alert_keeper_must_be_killed_which_raises_the_alarm() {
    let scene = quest(Objective::Lift, "@K#g").alerted().wounded('K', 3).play("open e");
    assert!(!scene.is_stair_open());
    let scene = scene.play("e");
    assert!(scene.is_stair_open());
    assert_eq!((scene.bodies('h').len(), scene.count(Deed::Lift)), (1, 0));
}

#[test]
fn the_keeper_is_always_shown_and_plods_so_that_he_can_be_caught() {
    let mut blueprint = drawn_floor("@#K......");
    blueprint.spawns[0].1.next = Tile { x: 8, y: 0 };
    let scene = Scene::on(blueprint).wait(4).stands("@#..K....");
    assert!(scene.dungeon().as_known().find::<HoldsKey>().is_some());
}

#[test]
fn a_chest_offers_what_it_shows_once() {
    let scene = quest(Objective::Kindle, "@$");
    let shown = scene.dungeon().loot().unwrap();
    assert_eq!(
        shown,
        [Item::Relic(Relic::Bullseye), Item::Tool(Tool::Smoke), Item::Healing].map(Some)
    );
    let scene = scene.play("e");
    assert_eq!((scene.dungeon().kit().offer.unwrap().items, scene.dungeon().loot()), (shown, None));
    assert_eq!(scene.play("take:1").refusal("e"), Some(Refusal::Blocked));
}

#[test]
fn a_chest_waits_for_the_first_tool_to_be_chosen() {
    let mut run = Run::new(content::builtin(), 1, 1, Setup::default());
    let chest = run.dungeon().objects().find(|it| it.actor.kind == Kind::CHEST).unwrap().actor;
    open_chest(run.world_mut(), chest);
    for _ in 0..2 {
        assert_eq!(run.play(Command::Wait), Err(Refusal::MustChoose));
        run.play(Command::Take(0)).unwrap();
    }
    assert_eq!(
        (run.dungeon().kit().ready_tools().count(), run.dungeon().kit().relics().count()),
        (2, 1)
    );
}

#[test]
fn each_stair_leads_to_the_floor_and_the_loot_that_it_shows() {
    for (seed, floor) in (0..33).zip((1..12).cycle()) {
        let start = Run::new(content::builtin(), seed, floor, Setup::default());
        let level = start.dungeon().level();
        assert_eq!(level.stair.len(), if level.is_arena { 1 } else { 2 });
        assert_eq!(level.ways_down.len(), level.stair.len());
        for (tile, way) in level.stair.iter().zip(&level.ways_down) {
            let (mut run, thief) = (start.clone(), start.dungeon().thief());
            move_to(run.world_mut(), thief, tile, Gait::Leap);
            open_stair(run.world_mut());
            run.play(Command::Wait).unwrap();
            let next = &run.dungeon().level().way;
            assert_eq!(
                (next.objective, &next.twist, next.boss),
                (way.objective, &way.twist, way.boss)
            );
            assert_eq!(
                run.dungeon().loot(),
                way.objective.map(|_| way.chest(start.dungeon().kit()))
            );
        }
        if let [first, second] = &level.ways_down[..] {
            assert_ne!((first.objective, first.boss), (second.objective, second.boss));
        }
    }
}
