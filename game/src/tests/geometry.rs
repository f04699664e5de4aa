use proptest::prelude::*;

use super::properties::seeded;
use crate::rules::testing::{sight, walk};
use crate::rules::{
    Command, Direction, HEIGHT, MAX_RADIUS, Map, Random, Terrain, Tile, Tiles, WIDTH,
};

fn tile() -> impl Strategy<Value = Tile> {
    (0..WIDTH, 0..HEIGHT).prop_map(|(x, y)| Tile { x, y })
}

fn walls() -> impl Strategy<Value = Tiles> {
    prop::collection::vec(tile(), 0..160).prop_map(Tiles::from_iter)
}

#[test]
fn range_is_the_longer_axis_plus_half_the_shorter() {
    let origin = Tile { x: 0, y: 0 };
    let ranges =
        [(1, 1), (2, 2), (3, 1), (-3, 2), (0, -7)].map(|(x, y)| origin.range_to(Tile { x, y }));
    assert_eq!(ranges, [1, 3, 3, 4, 7]);
}

#[test]
fn commands_read_back_as_they_are_written() {
    for word in "ne wait kindle open close charge:sw take:3 flare:3,-2 hook:0,1 flash".split(' ') {
        assert_eq!(word.parse::<Command>().unwrap().to_string(), word);
    }
    for (typed, plain) in
        [("FLARE:+3,\u{2212}2", "flare:3,-2"), ("shut", "close"), ("charge:-1,1", "charge:sw")]
    {
        assert_eq!(typed.parse::<Command>(), plain.parse());
    }
    for word in ["up", "flare", "flare:1", "flare:999,0", "take:0", "charge:2,0", "wait:2", ":"] {
        assert!(
            word.parse::<Command>().unwrap_err().contains(&format!("{word:?} is not a command"))
        );
    }
}

#[test]
fn the_random_stream_never_changes() {
    let mut random = Random::new(1, 1);
    assert_eq!([(); 4].map(|()| random.below(1000)), [588, 548, 872, 153]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn sight_is_symmetric_and_light_follows_it(walls in walls(), origin in tile(), radius in 0..=MAX_RADIUS) {
        let sees = |from, to| sight::find_clear_line(&walls, from, to).is_some();
        prop_assert!(Tiles::BOARD.iter().all(|other| sees(origin, other) == sees(other, origin)));
        let expected = Tiles::BOARD.iter().filter(|&it| origin.range_to(it) <= radius.into() && sees(origin, it));
        prop_assert_eq!(sight::field(&walls, origin, radius, None), expected.collect());
    }

    #[test]
    fn a_flood_takes_the_same_steps_as_a_walker(walls in walls(), origin in tile()) {
        let mut map = Map::solid();
        ((Tiles::BOARD - walls) | Tiles::of(origin)).iter().for_each(|tile| map.put(tile, Terrain::Floor));
        let ways = Direction::ALL.into_iter().filter(|&way| !map.cuts_corner(origin, way));
        let expected = ways.map(|way| origin + way).chain([origin]).collect::<Tiles>() & map.ground;
        prop_assert_eq!(walk::within(&map, map.ground, Tiles::of(origin), 1), expected);
    }
}
