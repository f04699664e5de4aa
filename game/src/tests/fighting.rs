//! Movement, turn order, light, strikes, marks and following.

use super::*;
use crate::rules::{Cause, Outcome};

#[test]
fn the_thief_steps_and_strikes_in_eight_directions() {
    for direction in Direction::ALL {
        let (word, middle) = (direction.abbreviation(), Tile { x: 1, y: 1 });
        assert_eq!(fight("... .@. ...").play(word).thief(), middle + direction);
        let scene = fight("kkk k@k kkk").play(word);
        let struck = scene.dungeon().body(scene.dungeon().body_at(middle + direction).unwrap());
        assert_eq!(struck.health, 1);
    }
}

#[test]
fn a_refused_command_says_why_and_costs_no_turn() {
    let mut scene = fight("#...k .@c.. .#...");
    for (word, refusal) in [
        ("nw", Refusal::Blocked),
        ("e", Refusal::Blocked),
        ("se", Refusal::Corner),
        ("kindle", Refusal::NoBeacon),
        ("charge:s", Refusal::Blocked),
        ("flash", Refusal::NotCarried),
        ("flare:9,0", Refusal::OutOfReach),
        ("take:1", Refusal::NotOffered),
    ] {
        assert_eq!(scene.run.play(word.parse().unwrap()), Err(refusal));
    }
    assert_eq!(scene.stands("#...k .@c.. .#...").run.turn(), 0);
}

#[test]
fn the_shutter_is_free_and_counts_only_when_the_thief_acts() {
    let scene = sneak("@..k", Direction::East).play("open close open close");
    assert_eq!(scene.run.turn(), 0);
    assert!(!scene.wait(1).is_alert('k'));
}

#[test]
fn the_lantern_lights_radius_three_and_walls_cast_shadows() {
    let open = "......... ......... ......... @........ ......... ......... .........";
    fight(open)
        .lights("-")
        .play("open")
        .lights("oo....... ooo...... oooo..... oooo..... oooo..... ooo...... oo.......");
    fight("..... @#... .....").play("open").lights("ooo.. o#... ooo..");
}

#[test]
fn braziers_and_torches_give_light() {
    fight("@..*...").lights(".ooooo.");
    fight("##T## @.... ..... .....").lights("##T## .ooo. .ooo. .....");
}

#[test]
fn a_blade_steps_and_marks_in_one_turn_and_lands_in_the_next() {
    let scene = fight("@.k").play("open wait").stands("@k.").marks("x..");
    assert_eq!(scene.health(), 8);
    assert_eq!(scene.wait(1).health(), 7);
}

#[test]
fn an_unlit_blade_moves_two_and_a_lit_one_moves_one() {
    fight("@..k").play("open wait").stands("@.k.");
    fight("@..k").wait(1).stands("@k..");
}

#[test]
fn an_unlit_blade_follows_for_two_and_a_lit_one_hits_its_mark() {
    let marked = fight(".@k. ....").wait(1);
    assert_eq!(marked.clone().play("w").stands("@k.. ....").health(), 6);
    assert_eq!(marked.play("open w").stands("@.k. ....").health(), 8);
}

#[test]
fn a_shot_follows_a_lit_thief_and_not_a_dark_one() {
    let marked = fight("@..a ....").wait(1).marks("xxx. ....");
    assert_eq!(marked.clone().play("s").health(), 8);
    assert_eq!(marked.play("open s").health(), 7);
}

#[test]
fn the_shutter_turns_one_kind_of_mark_into_the_other() {
    let following = |scene: &Scene| {
        let threats = scene.dungeon().threats().filter(|threat| threat.follows);
        threats.map(|threat| String::from(threat.who.kind)).collect::<Vec<_>>()
    };
    let scene = fight("k@..a").wait(1);
    assert_eq!(following(&scene), ["cutter"]);
    assert_eq!(following(&scene.play("open")), ["arbalest"]);
}

#[test]
fn a_shot_stops_at_the_first_body() {
    let scene = fight("@..a ....").wait(1).play("charge:e");
    assert_eq!(scene.health(), 8);
    assert!(!fight("@k.a").wait(1).body('a').mind.has_marked(), "nobody aims through a friend");
}

#[test]
fn a_strike_pushes_its_victim_and_their_mark() {
    let scene = fight("@k.").play("open wait e").stands("@.k");
    assert_eq!((scene.health(), scene.healths('k')), (8, vec![2]));
}

#[test]
fn a_blocked_push_hurts_twice_as_much_and_the_blow_still_lands() {
    let scene = fight("@k#").play("open wait e");
    assert_eq!((scene.health(), scene.healths('k')), (7, vec![1]));
    assert_eq!(fight("@kk").play("e").healths('k'), [1, 3]);
}

#[test]
fn a_blade_hits_whoever_has_stepped_into_its_mark() {
    let scene = fight("#h## .@w#").play("open wait w");
    let hurt = |event: &Event| matches!(event, Event::Hurt { .. });
    assert!(!scene.events.iter().any(hurt), "both swing at the empty tile");
    let scene = fight("...k @k.#").play("open wait e").stands(".... @kk#");
    assert_eq!(scene.healths('k'), [2, 2]);
}

#[test]
fn nobody_reaches_across_a_corner() {
    fight("@# .k").wait(1).stands("@# k.");
}

#[test]
fn creatures_go_round_walls_and_each_other() {
    fight("@.... ..... ..... ....k").wait(1).stands("@.... ..k.. ..... .....");
    fight("@#k .#. ...").wait(2).stands("@#. .#. k..");
    fight("@kk ...").play("open wait").stands("@k. .k.");
}

#[test]
fn a_queue_in_a_corridor_advances_together_whatever_its_spawn_order() {
    for (before, after) in [
        ("@....kkkk", "@..kkkk.."),
        ("kkkk....@", "..kkkk..@"),
        // The last creature in this queue is the nearest in a straight line.
        ("@...k ####k ##.kk", "@.kkk ####k ##..."),
    ] {
        for order in (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| digits >> shift & 3)) {
            if (0..4).all(|index| order.contains(&index)) {
                let mut blueprint = drawn_floor(before);
                blueprint.spawns = order.map(|index| blueprint.spawns[index]).into();
                Scene::on(blueprint).alerted().wait(1).stands(after);
            }
        }
    }
}

#[test]
fn the_last_wound_loses_the_run_and_names_the_killer() {
    let scene = fight("@h").wait(8);
    assert_eq!(scene.run.outcome(), Some(Outcome::Lost(Cause::Attack(scene.body('h').actor))));
    assert_eq!(scene.refusal("wait"), Some(Refusal::Over));
}
