use std::collections::BTreeMap;

use lampthief_assets::{ARENAS, BIOMES, CREATURES, FEATS, FLOORS};

use super::maps::parse_map;
use super::*;
use super::{builtin, creatures, floors, parse_file};
use crate::rules::{Blueprint, Item, Kind, Relic, Run, Thief, symbols};

const LEGEND: &str = "w watchman a arbalest k cutter h hound r crier s sapper l lurker m moth \
    t troll p spitter n angler d shroud P pavise R ram e lens x shade W warden M mother 1 sun F focus \
    K keeper i slinger y wisp L lamplighter V widow B glassblower $ chest O great-lamp I shrine q keg";

/// The letter that stands for each creature or object in the maps of tests.
pub fn legend() -> BTreeMap<char, Kind> {
    let words: Vec<_> = LEGEND.split_whitespace().collect();
    words.chunks(2).map(|pair| (pair[0].parse().unwrap(), Kind::new(pair[1]))).collect()
}

/// Makes floor 1 from a map whose rows are separated by spaces.
pub fn drawn_floor(map: &str) -> Blueprint {
    let markers = String::from_iter(legend().into_keys().chain(symbols::IN_ARENAS.chars()));
    let mut blueprint = parse_map(map, &markers).unwrap().to_blueprint(&legend()).unwrap();
    (blueprint.level.number, blueprint.level.tide_turn) = (1, 60);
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
        "floors" => floors::parse_floors(file, load_parts().unwrap()).err(),
        "layouts" => maps::parse_layouts(file).err(),
        "feats" => feats::parse_feats(file).err(),
        "rooms" => maps::parse_biome(file).err(),
        _ => maps::parse_arena(file, &builtin().templates).err(),
    }
}

#[test]
fn a_mistake_names_its_file_and_its_field() {
    for (file, from, to, cause) in [
        (CREATURES, "pace = 2", "speed = 2", "unknown field `speed`"),
        (CREATURES, "health = 8", "health = 0", "line 8"),
        (CREATURES, "[thief]", "[burglar]", "no `thief`"),
        (CREATURES, "\"flying\"", "\"winged\"", "unknown variant `winged`"),
        (CREATURES, "radius = 2", "radius = 9", "brazier.light: it can reach no farther than 5"),
        (CREATURES, "fuse = 4", "fuse = 0", "charge: a lifetime or a fuse"),
        (CREATURES, "[[\"moth\",", "[[\"bat\",", "mother.summons: there is no `bat`"),
        (CREATURES, "[hound]", "[hound-of-the-baskervilles]", "longer than 16 bytes"),
        (CREATURES, "[[\"moth\",", "[[\"flare\",", "mother.summons: `flare` is not a creature"),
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
            CREATURES,
            "kind = \"ember\"",
            "kind = \"hound\"",
            "thief-snuffer: `hound` is not an object",
        ),
        (CREATURES, "light = { beam = 3 }\naimed", "aimed", "a thief needs `light` or `throws`"),
        (CREATURES, "\"heel\"", "\"toe\"", "there is no item `toe`"),
        (FLOORS, "[\"watchman\"", "[\"thief\"", "floor 1, newcomers: `thief` is not"),
        (FLOORS, "\"crier\"]", "\"dragon\"]", "floor 2, newcomers: there is no `dragon`"),
        (FLOORS, "crier = 2", "", "floor 2, newcomers: `crier` has no cost"),
        (FLOORS, "crier = 2", "crier = 0", "nonzero"),
        (FLOORS, "sites = 1", "sites = 2", "objectives.carry: sites: there must be 1"),
        (FLOORS, "\"keg\"", "\"cask\"", "twists.powder-store: there is no `cask`"),
        (FLOORS, "    {},\n", "", "difficulties: there must be one for each of 0 to 8"),
        (LAYOUTS, "#RRRRRRRR", "#RRRRRRR.", "cells, number 1: row 2, column 2: no room is 7x5"),
        (FEATS, "kill = \"sun\"", "kill = \"moon\"", "sun: there is no `moon`"),
        (BIOMES[0], "$", ".", "set_pieces, number 1: it has 0 of `$`"),
        (ARENAS[0], "one_of = \"W\"", "one_of = \"Y\"", "one_of: the map has no 'Y'"),
        (FLOORS, "\"sump\"", "\"moon\"", "floor 5, biome: there is no `moon`"),
        (FLOORS, "\"warden\"", "\"king\"", "floor 4, bosses: there is no arena `king`"),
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
    assert_eq!(maps::parse_biome(file).unwrap(), builtin().biomes[0]);
}

#[test]
fn there_is_as_much_as_the_guide_says() {
    let Content { biomes, layouts, twists, arenas, .. } = builtin();
    assert!(biomes.iter().all(|biome| biome.set_pieces.len() >= 8));
    assert_eq!(
        [layouts.len(), twists.len(), arenas.len(), feats().len(), Relic::ALL.len()],
        [5, 8, 6, 30, 24]
    );
    let opened = Vec::from_iter(feats().iter().filter_map(|feat| feat.opens));
    assert_eq!(opened, Thief::ALL[1..]);
}
