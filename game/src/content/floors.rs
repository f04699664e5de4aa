//! Parses `assets/floors.toml`, the biomes in `assets/rooms/` and the arenas in `assets/arenas/`.

use std::collections::BTreeMap;

use lampthief_assets::{ARENAS, TextFile};
use serde::Deserialize;

use super::creatures::check_creatures;
use super::maps::{parse_floor, parse_map};
use super::{check_known, parse_file};
use crate::rules::{
    ANCHOR, AsciiMap, Biome, Blueprint, Content, FloorPlan, FloorTemplate, Kind, LAST_FLOOR,
    ROOM_WIDTH, Roster, Templates,
};

const ROOM_HEIGHTS: [i32; 3] = [5, 8, 11];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BiomeFile {
    rooms: Vec<String>,
    window: char,
    door: char,
    has_torches: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaFile {
    legend: BTreeMap<char, Kind>,
    map: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FloorsFile {
    floors: Vec<FloorEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FloorEntry {
    biome: String,
    arena: Option<String>,
    #[serde(default)]
    guards: [Vec<Kind>; 3],
    #[serde(default)]
    hunters: [Vec<Kind>; 3],
    #[serde(default)]
    roamers: Vec<Kind>,
}

/// Returns the name of a file without its folder or extension. That is a biome's or an arena's id.
fn stem(file: TextFile<'_>) -> &str {
    file.name.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
}

pub fn parse_biome(file: TextFile<'_>) -> Result<Biome, String> {
    parse_file(file, |BiomeFile { rooms: texts, window, door, has_torches }| {
        let mut rooms = Vec::new();
        for (text, number) in texts.iter().zip(1..) {
            rooms.push(parse_room(text).map_err(|it| format!("rooms, number {number}: {it}"))?);
        }
        for height in ROOM_HEIGHTS {
            if rooms.iter().all(|room| room.size().1 != height) {
                return Err(format!("rooms: none is {height} high"));
            }
        }
        for (field, symbol) in [("window", window), ("door", door)] {
            if parse_map(&symbol.to_string(), "").is_err() {
                return Err(format!("{field}: {symbol:?} is no tile"));
            }
        }
        Ok(Biome { id: stem(file).to_owned(), rooms, window, door, has_torches })
    })
}

fn parse_room(text: &str) -> Result<AsciiMap, String> {
    let room = parse_map(text, "A*")?;
    let (width, height) = room.size();
    if width != ROOM_WIDTH || !ROOM_HEIGHTS.contains(&height) {
        return Err(format!("it is {width}x{height}, not 8 wide and 5, 8 or 11 high"));
    }
    match room.symbols().filter(|&(_, symbol)| symbol == ANCHOR).count() {
        1 => Ok(room),
        anchors => Err(format!("it has {anchors} of `{ANCHOR}`, not one")),
    }
}

pub fn parse_arena(file: TextFile<'_>, templates: &Templates) -> Result<Blueprint, String> {
    parse_file(file, |ArenaFile { legend, map }| {
        let kinds = Vec::from_iter(legend.values().copied());
        check_known(templates, &kinds).map_err(|cause| format!("legend: {cause}"))?;
        let mut arena = parse_floor(&map, &legend)?;
        if arena.level.stair.is_empty() {
            return Err("map: it has no stair".to_owned());
        }
        arena.level.is_arena = true;
        Ok(arena)
    })
}

/// The content's templates and biomes must already be there, since the floors name them.
pub fn parse_floors(file: TextFile<'_>, content: &Content) -> Result<Vec<FloorTemplate>, String> {
    parse_file(file, |FloorsFile { floors }| {
        if floors.len() != usize::from(LAST_FLOOR) {
            return Err(format!("floors: there must be {LAST_FLOOR}"));
        }
        let convert = |(entry, number): (FloorEntry, u8)| {
            floor_template(entry, content).map_err(|cause| format!("floor {number}, {cause}"))
        };
        floors.into_iter().zip(1..).map(convert).collect()
    })
}

fn floor_template(entry: FloorEntry, content: &Content) -> Result<FloorTemplate, String> {
    let Content { templates, biomes, .. } = content;
    let FloorEntry { biome, arena, guards, hunters, roamers } = entry;
    let plan = if let Some(id) = arena {
        let file = ARENAS.into_iter().find(|&file| stem(file) == id);
        let file = file.ok_or(format!("arena: there is no `{id}`"))?;
        FloorPlan::Arena(parse_arena(file, templates)?.into())
    } else {
        check_known(templates, &guards.concat()).map_err(|cause| format!("guards: {cause}"))?;
        check_creatures(templates, &hunters.concat()).map_err(|it| format!("hunters: {it}"))?;
        check_known(templates, &roamers).map_err(|cause| format!("roamers: {cause}"))?;
        FloorPlan::Rooms(Roster { guards, hunters, roamers })
    };
    let index = biomes.iter().position(|other| other.id == biome);
    Ok(FloorTemplate { biome: index.ok_or(format!("biome: there is no `{biome}`"))?, plan })
}
