//! Parses rooms and arenas, which are written as rows of map symbols.

use std::collections::BTreeMap;

use crate::rules::components::Patrol;
use crate::rules::{
    AsciiMap, Blueprint, Direction, HEIGHT, Kind, Level, Map, Terrain, Tiles, WIDTH,
};

const ARENA_TIDE_TURN: u64 = 60;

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

/// Parses a whole floor. `legend` gives the creature or object that each extra symbol stands for.
///
/// `@` is the start, `!` a beacon, `*` a brazier, `S` a screen, `g` a grate for a boss's helpers,
/// and digits are the False Sun's stations.
pub fn parse_floor(text: &str, legend: &BTreeMap<char, Kind>) -> Result<Blueprint, String> {
    let markers: String = legend.keys().copied().chain("@!*Sg123456789".chars()).collect();
    let rows = parse_map(text, &markers).map_err(|cause| format!("map: {cause}"))?;
    let with = |wanted: char| rows.symbols().filter(move |it| it.1 == wanted).map(|it| it.0);
    let start = with('@').next().ok_or("map: it has no start")?;

    let (mut map, mut spawns) = (Map::solid(), Vec::new());
    for (tile, symbol) in rows.symbols() {
        map.put_symbol(tile, if markers.contains(symbol) { '.' } else { symbol });
        let kind = match (legend.get(&symbol), symbol) {
            (Some(&kind), _) => kind,
            (None, '!') => Kind::BEACON,
            (None, '*') => Kind::BRAZIER,
            (None, 'S') => Kind::SCREEN,
            (None, _) => continue,
        };
        spawns.push((kind, Patrol::post(tile, tile.toward(start).unwrap_or(Direction::West))));
    }
    map.put(start, Terrain::Entrance);
    let level = Level {
        entrance: Tiles::of(start),
        stair: with('>').collect(),
        tide_turn: ARENA_TIDE_TURN,
        helper_grates: with('g').collect(),
        stations: ('1'..='9').flat_map(with).collect(),
        ..Level::default()
    };
    Ok(Blueprint { map, level, start, spawns })
}
