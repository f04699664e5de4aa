//! Moving and sliding.

use std::time::Duration;

use sprightly::CellShape;
use sprightly::prelude::*;

use crate::collision::{level, outline};
use crate::support::*;

const STEP: Duration = Duration::from_micros(8333);

fn standing(x: f32, floor: f32) -> Body {
    Body::platformer(Rect::new(x - 5.0, floor - 14.0, 10.0, 14.0))
}

fn step(body: &mut Body, solids: &Solids, speed: f32) -> sprightly::Contacts {
    body.velocity = vec2(speed, body.velocity.y + 900.0 * STEP.as_secs_f32());
    body.move_and_slide(solids, STEP)
}

#[test]
fn a_body_keeps_its_speed_and_its_footing_over_seams_and_slopes_either_way() {
    let map = level(&["..../\\..........", ".../##\\..abcd...", "################"]);
    let solids = Solids::new().layer(&map["ground"]);
    for speed in [7.0_f32, 60.0, 113.0, 240.0, 1500.0] {
        let mut body = standing(10.0, 32.0);
        for direction in [1.0, -1.0] {
            let mut highest = f32::MAX;
            for _ in 0..(230.0 / speed / STEP.as_secs_f32()) as u32 {
                let before = body.position.x;
                let contacts = step(&mut body, &solids, direction * speed);
                let moved = (body.position.x - before) / STEP.as_secs_f32() * direction;
                assert!((moved - speed).abs() < 0.7, "{speed}: {moved} at {body:?}");
                assert!(body.is_on_floor() && contacts.wall.is_none(), "{speed}: {body:?}");
                assert!(!solids.overlaps(body.bounds()), "{speed}: {body:?}");
                highest = highest.min(body.feet().y);
            }
            assert!(highest < 2.0 && body.feet().y == 32.0, "{speed}: {highest} {body:?}");
        }
    }
}

#[test]
fn a_body_rests_exactly_on_a_floor_and_does_not_creep_down_a_slope() {
    let map = level(&["....", "../#", "####"]);
    let solids = Solids::new().layer(&map["ground"]);
    for (x, floor) in [(10.3, 32.0), (35.0, 24.0)] {
        let mut body = standing(x, -200.0);
        (0..2000).for_each(|_| _ = step(&mut body, &solids, 0.0));
        assert!(
            (body.feet() - vec2(x, floor)).length() < 1e-4 && body.velocity == Vec2::ZERO,
            "{body:?}"
        );
    }
}

#[test]
fn walls_and_ceilings_stop_only_their_own_axis_and_name_their_cell() {
    let map = level(&["####", "...#", "...#", "...#", "####"]);
    let (solids, mut body) = (Solids::new().layer(&map["ground"]), standing(43.0, 64.0));
    body.velocity.y = -400.0;
    let contacts: Vec<_> = (0..11).map(|_| step(&mut body, &solids, 200.0)).collect();
    assert!(
        body.velocity.y < -300.0
            && contacts.iter().all(|it| it.wall.is_some() && it.ceiling.is_none())
    );
    let bump = (0..9).find_map(|_| step(&mut body, &solids, 200.0).ceiling).unwrap();
    assert_eq!(
        (bump.cell, body.bounds().min, body.velocity),
        (Some(ivec2(2, 0)), vec2(38.0, 16.0), Vec2::ZERO)
    );
}

#[test]
fn a_one_way_platform_holds_only_from_above_and_can_be_dropped_through() {
    let map = level(&["...", "===", "...", "###"]);
    let (solids, mut body) = (Solids::new().layer(&map["ground"]), standing(24.0, 48.0));
    body.velocity.y = -280.0;
    assert!((0..200).all(|_| step(&mut body, &solids, 0.0).ceiling.is_none()));
    assert_eq!(body.feet().y, 16.0);
    for expected in [48.0, 48.0] {
        body.drop_through();
        (0..200).for_each(|_| _ = step(&mut body, &solids, 0.0));
        assert_eq!(body.feet().y, expected);
    }
}

#[test]
fn a_fast_body_flies_off_a_ledge_and_cannot_climb_a_steep_slope() {
    let map = level(&["##......", "########"]);
    let mut body = standing(30.0, 0.0);
    step(&mut body, &Solids::new().layer(&map["ground"]), 0.0);
    step(&mut body, &Solids::new().layer(&map["ground"]), 3000.0);
    assert!(body.feet().y < 1.0 && !body.is_on_floor(), "{body:?}");

    let mut tall = TileMap::new(uvec2(4, 1), vec2(16.0, 32.0));
    tall.add_layer("ground").set_value(ivec2(2, 0), 1).unwrap();
    let solids =
        Solids::new().values(&tall["ground"], &[(1, CellShape::Slope { left: 0.0, right: 1.0 })]);
    let (solids, mut body) = (solids.rect(Rect::new(0.0, 32.0, 64.0, 9.0)), standing(36.0, 0.0));
    (0..600).for_each(|_| _ = step(&mut body, &solids, 150.0));
    assert!((body.feet() - vec2(27.0, 32.0)).length() < 0.02, "{body:?}");
}

#[test]
fn nothing_tunnels_or_sticks_at_any_speed_even_far_from_the_origin() {
    let rows =
        ["########", "#..=..##", "#./\\...#", "#.##.=.#", "#.....a#", "#/..#cd#", "########"];
    let source = level(&rows);
    let mut dice = Dice(9);
    for corner in [IVec2::ZERO, ivec2(-9000, 6000)] {
        let mut map = TileMap::infinite(vec2(16.0, 16.0));
        let mut layer = map.add_layer("ground");
        source["ground"]
            .tiles()
            .for_each(|it| layer.set_tile(it.cell() + corner, &it.tile()).unwrap());
        let room = Rect::new(16.0, 16.0, 96.0, 80.0).moved(corner.as_vec2() * 16.0);
        let solids = Solids::new().layer(&map["ground"]);
        for make in [Body::platformer, Body::top_down] {
            let mut body = make(Rect::from_corner(room.min + 1.0, vec2(7.3, 9.1)));
            let mut seen = std::collections::HashSet::new();
            for round in 0..20_000 {
                let speed =
                    10.0_f32.powf(dice.between(0.0, if round % 9 == 0 { 12.0 } else { 4.5 }));
                body.velocity =
                    Vec2::from_angle(dice.below(48) as f32 / 48.0 * std::f32::consts::TAU) * speed;
                let before = body;
                let contacts = body.move_and_slide(&solids, STEP);
                let is_inside =
                    room.contains(body.position) && !solids.overlaps(body.bounds().grown(-0.03));
                assert!(is_inside && !contacts.is_stuck, "{round}: {before:?} to {body:?}");
                seen.insert(map.cell_at(body.position));
            }
            assert!(seen.len() > 20, "{}", seen.len());
        }
    }
}

#[test]
fn a_top_down_body_slides_along_a_wall_and_stops_in_a_corner() {
    let map = level(&["....#", "....#", "#####"]);
    let (solids, mut body) =
        (Solids::new().layer(&map["ground"]), Body::top_down(Rect::new(0.0, 24.0, 8.0, 8.0)));
    for expected in [24.0, 44.0, 60.0, 60.0] {
        body.velocity = vec2(20.0, 50.0);
        assert!(body.move_and_slide(&solids, ms(1000)).wall.is_some());
        assert_eq!(body.position, vec2(expected, 28.0));
    }
}

#[test]
fn a_body_inside_something_is_pushed_out_or_reported_stuck() {
    let map = level(&[
        ".........",
        "#########",
        "#########",
        "#########",
        "#########",
        "#########",
        "#########",
        "#########",
        "#########",
    ]);
    let solids = Solids::new().layer(&map["ground"]);
    // Its side is nearer to a seam than its feet are to the surface.
    let mut body = standing(28.0, 25.0);
    step(&mut body, &solids, 0.0);
    assert!(body.feet() == vec2(28.0, 16.0) && body.is_on_floor());
    let mut buried = standing(72.0, 88.0);
    assert!(step(&mut buried, &solids, 50.0).is_stuck && buried.feet() == vec2(72.0, 88.0));
    // A rising lift carries it.
    for top in [15.0, 14.0, 13.0] {
        step(&mut body, &Solids::new().rect(Rect::new(0.0, top, 64.0, 4.0)), 0.0);
        assert_eq!(body.feet().y, top);
    }
}

#[test]
fn fixed_steps_give_the_same_path_at_any_frame_rate() {
    let map = level(&["#......#", "#../\\..#", "########"]);
    let paths = [7, 30, 60, 144, 1000].map(|rate| {
        let (mut body, mut path, mut speed) = (standing(30.0, 0.0), Vec::new(), 150.0);
        let game = |frame: &mut Frame| {
            while frame.next_step().is_some() {
                let contacts = step(&mut body, &Solids::new().layer(&map["ground"]), speed);
                speed *= if contacts.wall.is_some() { -1.0 } else { 1.0 };
                path.push(body.position);
            }
        };
        let mut run =
            App::new("").window_size(8, 8).fixed_step(STEP).headless(|_| Ok(game)).unwrap();
        (0..3 * rate).for_each(|_| run.skip_frame(ms(1000) / rate));
        drop(run);
        path[..350].to_vec()
    });
    assert!(paths.iter().all(|path| *path == paths[0]) && paths[0][349] != paths[0][348]);
}

#[test]
fn a_crushed_body_is_stuck_and_goes_through_nothing() {
    let floor = Rect::new(0.0, 100.0, 200.0, 2.0);
    for (crusher, wall) in [
        (floor.moved(Vec2::NEG_Y), Rect::new(0.0, 84.0, 200.0, 2.0)),
        (Rect::new(54.0, 84.0, 2.0, 16.0), Rect::new(43.0, 60.0, 2.0, 40.0)),
    ] {
        let mut body = standing(50.0, 100.0);
        let contacts = step(&mut body, &Solids::new().rect(floor).rect(crusher).rect(wall), 0.0);
        assert!(contacts.is_stuck && body.feet() == vec2(50.0, 100.0), "{body:?}");
    }
}

#[test]
fn a_door_pushes_a_body_up_a_slope_and_a_platform_carries_one_smoothly() {
    let map = level(&["../", "./#", "/##"]);
    let (solids, mut body) = (Solids::new().layer(&map["ground"]), standing(10.0, 33.0));
    for right in 5..20 {
        let door = Rect::new(right as f32 - 30.0, -50.0, 30.0, 100.0);
        assert!(!step(&mut body, &solids.clone().rect(door), 0.0).is_stuck, "{body:?}");
    }
    assert!((body.feet() - vec2(24.0, 19.0)).length() < 0.05, "{body:?}");

    let mut rider = standing(0.0, 0.0);
    rider.carry(vec2(4.0, 2.0));
    step(&mut rider, &Solids::new().one_way_rect(Rect::new(-9.0, 2.0, 30.0, 4.0)), 0.0);
    assert_eq!((rider.position_at(0.5), rider.is_on_floor()), (vec2(2.0, -6.0), true));
}

#[test]
fn a_body_falls_as_fast_down_a_steep_slope_whichever_way_it_runs() {
    for width in [60, 250, 700] {
        let map = outline("polygon", &format!("0,0 {width},1000 0,1000"), false);
        let solids = Solids::new().layer(&map["ground"]);
        for speed in [0.0, -110.0] {
            let mut body = standing(5.0, 0.0);
            (0..120).for_each(|_| _ = step(&mut body, &solids, speed));
            assert!((body.feet().y - 453.7).abs() < 1.0, "{width} {speed}: {body:?}");
            assert!(!solids.overlaps(body.bounds()) && !body.is_on_floor());
        }
    }
}

#[test]
fn a_body_that_is_wedged_between_steep_faces_stands_and_can_jump() {
    for points in ["0,0 100,200 200,0", "0,0 100,200 100,0"] {
        let map = outline("polyline", points, false);
        let (solids, mut body) = (Solids::new().layer(&map["ground"]), standing(80.0, 50.0));
        (0..200).for_each(|_| _ = step(&mut body, &solids, 0.0));
        let rest = body.position;
        for speed in [0.0, 110.0, -110.0].repeat(3) {
            step(&mut body, &solids, speed);
            assert!(body.is_on_floor() && body.position.distance(rest) < 0.02, "{body:?}");
        }
        body.velocity.y = -300.0;
        (0..30).for_each(|_| _ = step(&mut body, &solids, 0.0));
        assert!(body.position.y < rest.y - 40.0);
    }
}

#[test]
fn a_body_drops_through_a_one_way_slope_at_any_run() {
    let map = outline("polyline", "0,100 400,300", true);
    let solids = Solids::new().layer(&map["ground"]);
    for speed in [-110.0, 0.0, 110.0] {
        let mut body = standing(200.0, 150.0);
        (0..100).for_each(|_| _ = step(&mut body, &solids, 0.0));
        assert!(body.is_on_floor());
        body.drop_through();
        assert!((0..60).all(|_| step(&mut body, &solids, speed).floor.is_none()), "{speed}");
    }
}
