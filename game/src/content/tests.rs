use std::collections::BTreeMap;

use lampthief_assets::{ARENAS, BIOMES, CREATURES, FLOORS};

use super::maps::parse_floor;
use super::*;
use super::{builtin, creatures, floors, parse_file};
use crate::rules::components::Trait;
use crate::rules::{Blueprint, FloorPlan, Item, Kind, LAST_FLOOR, Roster, Run};

const LEGEND: &str = "w watchman a arbalest k cutter h hound r crier s sapper l lurker m moth \
    t troll p spitter n angler d shroud P pavise R ram e lens x shade W warden M mother 1 sun F focus";

/// The letter that stands for each creature in the maps of tests.
pub fn legend() -> BTreeMap<char, Kind> {
    let words: Vec<_> = LEGEND.split_whitespace().collect();
    words.chunks(2).map(|pair| (pair[0].parse().unwrap(), Kind::new(pair[1]))).collect()
}

/// Makes floor 1 from a map whose rows are separated by spaces.
pub fn drawn_floor(map: &str) -> Blueprint {
    let mut blueprint = parse_floor(map, &legend()).unwrap();
    blueprint.level.number = 1;
    blueprint.level.prizes = Item::all().collect();
    blueprint
}

/// Starts a run on a drawn floor. No creature is alert.
pub fn drawn_run(map: &str) -> Run {
    Run::from_blueprint(builtin(), 0, drawn_floor(map))
}

fn parse(file: TextFile<'_>) -> Option<String> {
    match file.name.split(['/', '.']).next().unwrap() {
        "creatures" => parse_file(file, creatures::check_templates).err(),
        "floors" => floors::parse_floors(file, builtin()).err(),
        "rooms" => floors::parse_biome(file).err(),
        _ => floors::parse_arena(file, &builtin().templates).err(),
    }
}

#[test]
fn a_mistake_names_its_file_and_its_field() {
    for (file, from, to, cause) in [
        (CREATURES, "pace = 2", "speed = 2", "unknown field `speed`"),
        (CREATURES, "health = 8", "health = 0", "line 6"),
        (CREATURES, "[thief]", "[burglar]", "no `thief`"),
        (CREATURES, "\"flying\"", "\"winged\"", "unknown variant `winged`"),
        (CREATURES, "radius = 2", "radius = 9", "brazier.light: it can reach no farther than 5"),
        (CREATURES, "fuse = 4", "fuse = 0", "charge: a lifetime or a fuse"),
        (CREATURES, "[\"moth\",", "[\"bat\",", "mother.summons: there is no `bat`"),
        (CREATURES, "[hound]", "[hound-of-the-baskervilles]", "longer than 16 bytes"),
        (CREATURES, "[\"moth\",", "[\"flare\",", "mother.summons: `flare` is not a creature"),
        (CREATURES, "shot = { range = 7, damage = 1 }", "", "warden: `alternates` needs"),
        (
            CREATURES,
            "[\"solid\", \"opaque\"]",
            "[\"spills\"]",
            "screen: `beacon` and `spills` need",
        ),
        (CREATURES, "[\"solid\", \"opaque\"]", "[\"boss\"]", "screen: a boss needs health"),
        (CREATURES, "pace = 2", "fuse = 2", "hound: a creature cannot have a fuse"),
        (
            FLOORS,
            "hunters = [[\"watchman\"]",
            "hunters = [[\"thief\"]",
            "floor 1, hunters: `thief` is not",
        ),
        (FLOORS, "\"crier\"]\n", "\"dragon\"]\n", "floor 2, roamers: there is no `dragon`"),
        (FLOORS, "\"sump\"", "\"moon\"", "floor 5, biome: there is no `moon`"),
        (FLOORS, "\"warden\"", "\"king\"", "floor 4, arena: there is no `king`"),
        (BIOMES[0], "c.......\n...A", "c.......\n....", "rooms, number 1: it has 0 of `A`"),
        (BIOMES[0], "c.......\n...A", "c.......\n..$A", "number 1: row 2, column 3: '$'"),
        (BIOMES[0], "c.......\n...A", "c.......\n..A", "number 1: row 2 is 7 tiles"),
        (BIOMES[0], "door = \"+\"", "door = \"D\"", "door: 'D' is no tile"),
        (ARENAS[0], "@", ".", "map: it has no start"),
        (ARENAS[0], ">", ".", "map: it has no stair"),
        (ARENAS[0], "\"warden\"", "\"king\"", "legend: there is no `king`"),
    ] {
        let text = file.text.replace("\r\n", "\n").replace(from, to);
        let message = parse(TextFile { text: &text, ..file }).expect(to);
        assert!(message.starts_with(file.name) && message.contains(cause), "{message}");
    }
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let text = BIOMES[0].text.replace("\r\n", "\n").replace(".\n", ".  \n").replace('\n', "\r\n");
    let file = TextFile { text: &format!("\u{feff}{text}"), ..BIOMES[0] };
    assert_eq!(floors::parse_biome(file).unwrap(), builtin().biomes[0]);
}

#[test]
fn new_kinds_come_at_most_two_a_floor_and_alone_until_all_sixteen_are_met() {
    let mut met = Vec::new();
    for number in 1..=LAST_FLOOR {
        let FloorPlan::Rooms(Roster { guards, hunters, roamers }) = &builtin().floor(number).plan
        else {
            continue;
        };
        let known = met.len();
        for &kind in guards.iter().chain(hunters).flatten().chain(roamers) {
            if !met.contains(&kind) {
                assert!(roamers.contains(&kind), "{kind:?} on floor {number}");
                met.push(kind);
            }
        }
        assert!(met.len() <= known + 2, "floor {number}");
    }
    assert_eq!(met.len(), 16);
}

#[test]
fn from_the_second_floor_each_beacon_punishes_both_light_and_dark() {
    for number in 2..=LAST_FLOOR {
        let FloorPlan::Rooms(Roster { guards, hunters, .. }) = &builtin().floor(number).plan else {
            continue;
        };
        for (guards, hunters) in guards.iter().zip(hunters) {
            let group = [guards.as_slice(), hunters].concat();
            let templates = || group.iter().map(|kind| &builtin().templates[kind]);
            let hates_light = templates().any(|it| it.shot.is_some() || it.has(Trait::SeeksLight));
            let has_blade = templates().any(|it| it.blade.is_some());
            assert!(has_blade && hates_light, "{group:?} on floor {number}");
        }
    }
}
