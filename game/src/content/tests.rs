use lampthief_assets::{ARENAS, BIOMES, CREATURES, FLOORS, STRINGS};

use super::*;
use crate::locale::Strings;
use crate::rules::LAST_FLOOR;
use crate::rules::components::Trait;

fn parse(file: TextFile<'_>) -> Option<ContentError> {
    let Content { bestiary, biomes, .. } = content();
    match file.name.split(['/', '.']).next().unwrap() {
        "creatures" => Bestiary::parse(file).err(),
        "strings" => Strings::parse(file, bestiary, biomes).err(),
        "floors" => floors::parse_floors(file, bestiary, biomes).err(),
        "rooms" => floors::parse_biome(file).err(),
        _ => floors::parse_arena(file, bestiary).err(),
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
        (STRINGS, "hound = ", "dog = ", "kinds: `hound` has no name"),
        (STRINGS, "pole = ", "stick = ", "items: `pole` has no name"),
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
        let message = parse(TextFile { text: &text, ..file }).expect(to).to_string();
        assert!(message.starts_with(file.name) && message.contains(cause), "{message}");
    }
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let windows = |file: TextFile<'_>| {
        format!("\u{feff}{}", file.text.replace("\r\n", "\n").replace('\n', "\r\n"))
    };
    let Content { bestiary, biomes, strings, .. } = content();
    let padded = windows(BIOMES[0]).replace(".\r\n", ".  \r\n");
    assert_eq!(floors::parse_biome(TextFile { text: &padded, ..BIOMES[0] }).unwrap(), biomes[0]);
    let words = Strings::parse(TextFile { text: &windows(STRINGS), ..STRINGS }, bestiary, biomes);
    assert_eq!(words.unwrap().sign, strings.sign);
}

#[test]
fn new_kinds_come_at_most_two_a_floor_and_alone_until_all_sixteen_are_met() {
    let mut met = Vec::new();
    for number in 1..=LAST_FLOOR {
        let FloorPlan::Rooms(Roster { guards, hunters, roamers }) = &content().floor(number).plan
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
        let FloorPlan::Rooms(Roster { guards, hunters, .. }) = &content().floor(number).plan else {
            continue;
        };
        for (guards, hunters) in guards.iter().zip(hunters) {
            let group = [guards.as_slice(), hunters].concat();
            let hates_light =
                |kind: &Kind| kind.template().shot.is_some() || kind.has(Trait::SeeksLight);
            let has_blade = group.iter().any(|kind| kind.template().blade.is_some());
            assert!(has_blade && group.iter().any(hates_light), "{group:?} on floor {number}");
        }
    }
}

/// A test sets this for a process of its own, in which every string is 35% longer.
pub const LONG_STRINGS: &str = "LAMPTHIEF_TEST_LONG_STRINGS";

pub fn strings_under_test() -> TextFile<'static> {
    fn lengthen(value: &mut toml::Value) {
        match value {
            toml::Value::String(text) => {
                let extra = (text.chars().count() * 35).div_ceil(100);
                text.extend("en mehr ".chars().cycle().take(extra));
            }
            toml::Value::Array(items) => items.iter_mut().for_each(lengthen),
            toml::Value::Table(table) => table.iter_mut().for_each(|(_, it)| lengthen(it)),
            _ => {}
        }
    }
    if std::env::var_os(LONG_STRINGS).is_none() {
        return STRINGS;
    }
    let mut strings = toml::Value::Table(STRINGS.text.parse().unwrap());
    lengthen(&mut strings);
    TextFile { text: toml::to_string(&strings).unwrap().leak(), ..STRINGS }
}
