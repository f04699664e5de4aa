//! The routes that travel takes, and which creatures count as hunting, on drawn maps.

use crate::content::tests::drawn_run;
use crate::rules::{Command, Kind, Run, Terrain, Tile};
use crate::save::StopReason;
use crate::screens::input::danger_check::stop_reason;
use crate::screens::input::travel::find_route;
use crate::view::Visible;

/// Walks to the top right corner, finding the way afresh at each step as travel does. Returns the
/// steps taken, and how many of them were not on plain floor.
fn walk(map: &str) -> (u64, usize) {
    let goal = Tile { x: map.find(' ').unwrap() as i32 - 1, y: 0 };
    let (mut run, mut revealing) = (drawn_run(map), 0);
    while let Some(&next) = find_route(run.dungeon(), &Visible::of(run.dungeon()), goal).first() {
        revealing += usize::from(run.dungeon().map().terrain(next) != Terrain::Floor);
        run.play(Command::Go(run.dungeon().thief().tile.toward(next).unwrap())).unwrap();
    }
    (run.turn(), revealing)
}

#[test]
fn travel_goes_round_shallows_shards_and_moss() {
    for ground in ["~", ";", ","] {
        assert_eq!(
            walk(&"@.x.. .###. .....".replace('x', ground)),
            (4, 1),
            "a tie, so straight on"
        );
        assert_eq!(walk(&"@xx.. .###. .....".replace('x', ground)), (8, 0));
        assert_eq!(walk(&"@.x.. ..x.. .....".replace('x', ground)), (4, 0));
    }
}

#[test]
fn travel_fords_where_the_water_is_narrowest() {
    assert_eq!(walk("@~~~. .~~~. ..~.."), (6, 1));
}

#[test]
fn travel_takes_no_long_way_round_and_none_that_is_not_there() {
    let round = |depth| walk(&format!("@~~~~~. {}.......", ".#####. ".repeat(depth)));
    assert_eq!([round(4), round(5)], [(16, 0), (6, 5)]);
    assert_eq!(walk("@.#.. ..#.."), (0, 0));
}

#[test]
fn a_moth_about_to_burst_hunts_though_it_is_never_alert() {
    let hunter = |run: &Run| Visible::of(run.dungeon()).hunter().map(|it| it.actor.kind);
    let mut run = drawn_run("@.m");
    assert_eq!(hunter(&run), None);
    run.play(Command::Shutter { is_open: true }).unwrap();
    run.play(Command::Wait).unwrap();
    assert_eq!(hunter(&run), Some(Kind::MOTH));
    let stop = stop_reason(&run, &Visible::of(run.dungeon()), Command::Wait);
    assert_eq!(stop, hunter(&run).map(StopReason::Hunted));
}
