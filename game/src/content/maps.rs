//! Parses the biomes in `assets/rooms/`, the arenas in `assets/arenas/` and `assets/layouts.toml`.

use std::collections::BTreeMap;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::{check_known, parse_file};
use crate::rules::{
    Arena, AsciiMap, Biome, HEIGHT, Kind, Layout, Map, ROOM_WIDTH, SET_PIECE_HEIGHT, Templates,
    WIDTH, symbols,
};

const ROOM_HEIGHTS: [i32; 3] = [5, 8, 11];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BiomeFile {
    rooms: Vec<String>,
    set_pieces: Vec<String>,
    window: char,
    door: char,
    moat: char,
    cover: char,
    has_torches: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaFile {
    legend: BTreeMap<char, Kind>,
    #[serde(default)]
    one_of: String,
    #[serde(default)]
    scatter: Vec<(u8, String)>,
    tide_turn: u64,
    map: String,
}

/// Any white space ends a row. Each symbol must be terrain or one of `markers`.
pub fn parse_map(text: &str, markers: &str) -> Result<AsciiMap, String> {
    let map = AsciiMap(text.split_whitespace().map(|row| row.chars().collect()).collect());
    let (width, height) = map.size();
    if !(1..=WIDTH).contains(&width) || height > HEIGHT {
        return Err(format!("it is {width}x{height}, and the board is {WIDTH}x{HEIGHT}"));
    }
    if let Some((row, y)) = map.0.iter().zip(1..).find(|(row, _)| row.len() != width as usize) {
        return Err(format!("row {y} is {} tiles long, and the first is {width}", row.len()));
    }
    let mut scratch = Map::solid();
    for (tile, symbol) in map.symbols() {
        if !markers.contains(symbol) && !scratch.put_symbol(tile, symbol) {
            let (row, column) = (tile.y + 1, tile.x + 1);
            return Err(format!("row {row}, column {column}: {symbol:?} is no tile"));
        }
    }
    Ok(map)
}

/// Returns the name of a file without its folder or extension. That is a biome's or an arena's id.
fn stem(file: TextFile<'_>) -> &str {
    file.name.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
}

/// Parses a list of maps that must not be empty. An error names the list and the map.
fn parse_list(
    name: &str,
    texts: &[String],
    parse: impl Fn(&str) -> Result<AsciiMap, String>,
) -> Result<Vec<AsciiMap>, String> {
    if texts.is_empty() {
        return Err(format!("{name}: there are none"));
    }
    let named = |(text, number): (&String, usize)| {
        parse(text).map_err(|cause| format!("{name}, number {number}: {cause}"))
    };
    texts.iter().zip(1..).map(named).collect()
}

/// Parses a room or a set piece, which must have exactly one of the first of its `markers`.
fn parse_room(text: &str, markers: &str, heights: &[i32]) -> Result<AsciiMap, String> {
    let room = parse_map(text, markers)?;
    let ((width, height), needed) = (room.size(), markers.chars().next().unwrap_or_default());
    if width != ROOM_WIDTH || !heights.contains(&height) {
        return Err(format!("it is {width}x{height}, not {ROOM_WIDTH} wide and {heights:?} high"));
    }
    match room.tiles_of(needed).len() {
        1 => Ok(room),
        count => Err(format!("it has {count} of `{needed}`, not one")),
    }
}

pub fn parse_biome(file: TextFile<'_>) -> Result<Biome, String> {
    parse_file(file, |BiomeFile { rooms, set_pieces, window, door, moat, cover, has_torches }| {
        let rooms =
            parse_list("rooms", &rooms, |it| parse_room(it, symbols::IN_ROOMS, &ROOM_HEIGHTS))?;
        let set_pieces = parse_list("set_pieces", &set_pieces, |text| {
            parse_room(text, symbols::IN_SET_PIECES, &[SET_PIECE_HEIGHT])
        })?;
        for height in ROOM_HEIGHTS {
            if rooms.iter().all(|room| room.size().1 != height) {
                return Err(format!("rooms: none is {height} high"));
            }
        }
        for (field, symbol) in
            [("window", window), ("door", door), ("moat", moat), ("cover", cover)]
        {
            if parse_map(&symbol.to_string(), "").is_err() {
                return Err(format!("{field}: {symbol:?} is no tile"));
            }
        }
        let id = stem(file).to_owned();
        Ok(Biome { id, rooms, set_pieces, window, door, moat, cover, has_torches })
    })
}

pub fn parse_layouts(file: TextFile<'_>) -> Result<BTreeMap<String, Layout>, String> {
    parse_file(file, |lists: BTreeMap<String, Vec<String>>| {
        if lists.is_empty() {
            return Err("it has no layout".to_owned());
        }
        let parse = |(id, texts): (String, Vec<String>)| {
            parse_list(&id, &texts, parse_layout).map(|maps| (id, Layout { maps }))
        };
        lists.into_iter().map(parse).collect()
    })
}

fn parse_layout(text: &str) -> Result<AsciiMap, String> {
    let map = parse_map(text, symbols::IN_LAYOUTS)?;
    let slots = map.blocks(symbols::SLOT);
    for &(corner, width, height) in &slots {
        if width != ROOM_WIDTH || !ROOM_HEIGHTS.contains(&height) {
            let (row, column) = (corner.y + 1, corner.x + 1);
            return Err(format!("row {row}, column {column}: no room is {width}x{height}"));
        }
    }
    if slots.iter().all(|&(.., height)| height != SET_PIECE_HEIGHT) {
        return Err(format!("no slot is {SET_PIECE_HEIGHT} high, for a set piece"));
    }
    Ok(map)
}

/// Returns the arena with its id, which is its boss's kind.
pub fn parse_arena(file: TextFile<'_>, templates: &Templates) -> Result<(Kind, Arena), String> {
    parse_file(file, |ArenaFile { legend, one_of, scatter, tide_turn, map }| {
        let kinds = Vec::from_iter(legend.values().copied());
        check_known(templates, &kinds).map_err(|cause| format!("legend: {cause}"))?;
        let id = kinds.into_iter().find(|kind| kind.id() == stem(file));
        let id =
            id.ok_or(format!("legend: it lacks `{}`, which the file is named for", stem(file)))?;
        let markers = String::from_iter(legend.keys().copied().chain(symbols::IN_ARENAS.chars()));
        let map = parse_map(&map, &markers).map_err(|cause| format!("map: {cause}"))?;
        for (symbol, name) in [(symbols::START, "start"), ('>', "stair")] {
            if map.tiles_of(symbol).is_empty() {
                return Err(format!("map: it has no {name}"));
            }
        }
        if let Some(symbol) = one_of.chars().find(|&symbol| map.tiles_of(symbol).is_empty()) {
            return Err(format!("one_of: the map has no {symbol:?}"));
        }
        for (_, choices) in &scatter {
            parse_map(choices, &markers).map_err(|cause| format!("scatter: {cause}"))?;
        }
        Ok((id, Arena { map, legend, one_of, scatter, tide_turn }))
    })
}
