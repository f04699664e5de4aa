//! Parses the rooms of `assets/tutorial.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lampthief_assets::{TUTORIAL, TextFile};
use serde::Deserialize;

use super::maps::parse_map;
use super::{builtin, check_known, parse_file};
use crate::rules::{AsciiMap, Blueprint, HEIGHT, Kind, Terrain, WIDTH, symbols};

/// A room with no tide has one that is this many turns away.
pub const NO_TIDE: u64 = 9999;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomFile {
    #[serde(default)]
    legend: BTreeMap<char, Kind>,
    #[serde(default)]
    charges: u8,
    tide_turn: Option<u64>,
    map: String,
}

pub struct Room {
    pub blueprint: Blueprint,
    pub charges: u8,
}

/// Panics if the built-in file is invalid or lacks the room, which the tests would catch.
pub fn tutorial_room(id: &str) -> &'static Room {
    static ROOMS: LazyLock<BTreeMap<String, Room>> =
        LazyLock::new(|| parse_rooms(TUTORIAL).unwrap_or_else(|error| panic!("{error}")));
    &ROOMS[id]
}

fn parse_rooms(file: TextFile<'_>) -> Result<BTreeMap<String, Room>, String> {
    parse_file(file, |rooms: BTreeMap<String, RoomFile>| {
        let parse = |(id, room): (String, RoomFile)| match parse_room(room) {
            Ok(room) => Ok((id, room)),
            Err(cause) => Err(format!("{id}: {cause}")),
        };
        rooms.into_iter().map(parse).collect()
    })
}

fn parse_room(RoomFile { legend, charges, tide_turn, map }: RoomFile) -> Result<Room, String> {
    check_known(&builtin().templates, &Vec::from_iter(legend.values().copied()))?;
    let markers = String::from_iter(legend.keys().copied().chain(symbols::IN_ARENAS.chars()));
    let drawing = centered(&parse_map(&map, &markers)?);
    let mut blueprint = drawing.to_blueprint(&legend).ok_or("it has no start")?;
    (blueprint.level.number, blueprint.level.tide_turn) = (1, tide_turn.unwrap_or(NO_TIDE));
    if tide_turn.is_none() {
        blueprint.map.put(blueprint.start, Terrain::Floor);
    }
    Ok(Room { blueprint, charges })
}

/// Puts a room in the middle of a board of walls.
fn centered(room: &AsciiMap) -> AsciiMap {
    let (width, height) = room.size();
    let mut rows = vec![vec!['#'; WIDTH as usize]; HEIGHT as usize];
    for (tile, symbol) in room.symbols() {
        rows[(tile.y + (HEIGHT - height) / 2) as usize][(tile.x + (WIDTH - width) / 2) as usize] =
            symbol;
    }
    AsciiMap(rows)
}
