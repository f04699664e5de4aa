//! The biomes' rooms, the arenas, and who is on each floor.

use std::collections::BTreeMap;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::{AsciiMap, Bestiary, ContentError, Kind, parse_floor, parse_toml};
use crate::rules::{Blueprint, LAST_FLOOR};

pub const ROOM_WIDTH: i32 = 8;
pub const ROOM_HEIGHTS: [i32; 3] = [5, 8, 11];
/// Where a beacon, the stair or the entrance goes.
pub const ANCHOR: char = 'A';

#[derive(Debug, PartialEq, Eq)]
pub struct Biome {
    pub id: String,
    pub rooms: Vec<AsciiMap>,
    pub window: char,
    pub door: char,
    pub has_torches: bool,
}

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
    legend: BTreeMap<char, String>,
    map: String,
}

pub struct Floor {
    /// Its place in [`Content::biomes`](super::Content::biomes).
    pub biome: usize,
    pub plan: FloorPlan,
}

pub enum FloorPlan {
    Rooms(Roster),
    Arena(Box<Blueprint>),
}

pub struct Roster {
    /// For each beacon, those who stand round it and those whom it calls.
    pub guards: [Vec<Kind>; 3],
    pub hunters: [Vec<Kind>; 3],
    pub roamers: Vec<Kind>,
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
    guards: [Vec<String>; 3],
    #[serde(default)]
    hunters: [Vec<String>; 3],
    #[serde(default)]
    roamers: Vec<String>,
}

/// The name of a file, without its folder or its extension.
fn stem(file: TextFile<'_>) -> &str {
    file.name.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
}

pub fn parse_biome(file: TextFile<'_>) -> Result<Biome, ContentError> {
    let BiomeFile { rooms, window, door, has_torches } = parse_toml(file)?;
    let fail = |cause: String| ContentError::new(file, cause);
    let room = |text: &String| {
        let room = AsciiMap::parse(text, "A*")?;
        let (width, height) = room.size();
        if width != ROOM_WIDTH || !ROOM_HEIGHTS.contains(&height) {
            return Err(format!("it is {width}x{height}, not 8 wide and 5, 8 or 11 high"));
        }
        let anchors = room.symbols().filter(|it| it.1 == ANCHOR).count();
        if anchors == 1 {
            Ok(room)
        } else {
            Err(format!("it has {anchors} of `{ANCHOR}`, not one"))
        }
    };
    let numbered = rooms.iter().zip(1..);
    let rooms: Vec<AsciiMap> = numbered
        .map(|(text, number)| {
            room(text).map_err(|cause| fail(format!("rooms, number {number}: {cause}")))
        })
        .collect::<Result<_, _>>()?;
    if let Some(height) = ROOM_HEIGHTS.iter().find(|&&h| rooms.iter().all(|it| it.size().1 != h)) {
        return Err(fail(format!("rooms: none is {height} high")));
    }
    for (field, symbol) in [("window", window), ("door", door)] {
        AsciiMap::parse(&symbol.to_string(), "")
            .map_err(|_| fail(format!("{field}: {symbol:?} is no tile")))?;
    }
    Ok(Biome { id: stem(file).to_owned(), rooms, window, door, has_torches })
}

pub fn parse_arena(file: TextFile<'_>, bestiary: &Bestiary) -> Result<Blueprint, ContentError> {
    let ArenaFile { legend, map } = parse_toml(file)?;
    let mut arena =
        parse_floor(&map, &legend, bestiary).map_err(|cause| ContentError::new(file, cause))?;
    if arena.level.stair.is_empty() {
        return Err(ContentError::new(file, "map: it has no stair"));
    }
    arena.level.is_arena = true;
    Ok(arena)
}

pub fn parse_floors(
    file: TextFile<'_>,
    bestiary: &Bestiary,
    biomes: &[Biome],
) -> Result<Vec<Floor>, ContentError> {
    let FloorsFile { floors } = parse_toml(file)?;
    if floors.len() != usize::from(LAST_FLOOR) {
        return Err(ContentError::new(file, format!("floors: there must be {LAST_FLOOR}")));
    }
    let floor = |(entry, number): (FloorEntry, u8)| {
        let fail = |field: &str, cause: String| {
            ContentError::new(file, format!("floor {number}, {field}: {cause}"))
        };
        let missing = |field, id: &str| fail(field, format!("there is no `{id}`"));
        let kinds = |field, ids: &[String]| {
            let found = ids.iter().map(|id| bestiary.find(id).map_err(|cause| fail(field, cause)));
            found.collect::<Result<Vec<_>, _>>()
        };
        let groups = |field, [first, second, third]: &[Vec<String>; 3]| {
            Ok([kinds(field, first)?, kinds(field, second)?, kinds(field, third)?])
        };
        let plan = match &entry.arena {
            Some(id) => {
                let arena = lampthief_assets::ARENAS.into_iter().find(|&arena| stem(arena) == id);
                FloorPlan::Arena(
                    parse_arena(arena.ok_or_else(|| missing("arena", id))?, bestiary)?.into(),
                )
            }
            None => FloorPlan::Rooms(Roster {
                guards: groups("guards", &entry.guards)?,
                hunters: groups("hunters", &entry.hunters)?,
                roamers: kinds("roamers", &entry.roamers)?,
            }),
        };
        let biome = biomes.iter().position(|biome| biome.id == entry.biome);
        Ok(Floor { biome: biome.ok_or_else(|| missing("biome", &entry.biome))?, plan })
    };
    floors.into_iter().zip(1..).map(floor).collect()
}
