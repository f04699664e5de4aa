//! Rooms and whole floors, drawn as rows of symbols.

use std::collections::BTreeMap;

use super::{Bestiary, Kind};
use crate::rules::components::Patrol;
use crate::rules::{Blueprint, Direction, HEIGHT, Level, Map, Terrain, Tile, Tiles, WIDTH};

const ARENA_TIDE_TURN: u64 = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AsciiMap(Vec<Vec<char>>);

impl AsciiMap {
    /// Rows are split at any white space. Each symbol must be terrain or one of `markers`.
    pub fn parse(text: &str, markers: &str) -> Result<Self, String> {
        let drawing = Self(text.split_whitespace().map(|row| row.chars().collect()).collect());
        let (width, height) = drawing.size();
        if !(1..=WIDTH).contains(&width) || height > HEIGHT {
            return Err(format!("it is {width}x{height}, and the board is {WIDTH}x{HEIGHT}"));
        }
        if let Some((row, y)) =
            drawing.0.iter().zip(1..).find(|(row, _)| row.len() != width as usize)
        {
            return Err(format!("row {y} is {} tiles long, and the first is {width}", row.len()));
        }
        let mut scratch = Map::solid();
        let unknown = drawing
            .symbols()
            .find(|&(tile, symbol)| !markers.contains(symbol) && !scratch.draw(tile, symbol));
        match unknown {
            Some((Tile { x, y }, symbol)) => {
                Err(format!("row {}, column {}: {symbol:?} is no tile", y + 1, x + 1))
            }
            None => Ok(drawing),
        }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.0.first().map_or(0, Vec::len) as i32, self.0.len() as i32)
    }

    pub fn symbols(&self) -> impl Iterator<Item = (Tile, char)> {
        let rows = self.0.iter().zip(0..);
        rows.flat_map(|(row, y)| {
            row.iter().zip(0..).map(move |(&symbol, x)| (Tile { x, y }, symbol))
        })
    }

    pub fn mirrored(&self, across: bool, down: bool) -> Self {
        let mut rows = self.0.clone();
        if down {
            rows.reverse();
        }
        for row in &mut rows {
            if across {
                row.reverse();
            }
            for symbol in row.iter_mut().filter(|_| across != down) {
                *symbol = match *symbol {
                    '/' => '\\',
                    '\\' => '/',
                    other => other,
                };
            }
        }
        Self(rows)
    }
}

/// A whole floor from one drawing, in which `legend` says what creature each letter is.
///
/// `@` is the start, `!` a beacon, `*` a brazier, `S` a screen, `g` a gate for a boss's helpers,
/// and digits are the False Sun's stations.
pub fn parse_floor(
    text: &str,
    legend: &BTreeMap<char, String>,
    bestiary: &Bestiary,
) -> Result<Blueprint, String> {
    let markers: String = legend.keys().copied().chain("@!*Sg123456789".chars()).collect();
    let drawing = AsciiMap::parse(text, &markers).map_err(|cause| format!("map: {cause}"))?;
    let with = |wanted: char| drawing.symbols().filter(move |it| it.1 == wanted).map(|it| it.0);
    let start = with('@').next().ok_or("map: it has no start")?;

    let (mut map, mut spawns) = (Map::solid(), Vec::new());
    for (tile, symbol) in drawing.symbols() {
        map.draw(tile, if markers.contains(symbol) { '.' } else { symbol });
        let kind: Kind = match (legend.get(&symbol), symbol) {
            (Some(id), _) => bestiary.find(id).map_err(|cause| format!("legend: {cause}"))?,
            (None, '!') => bestiary.named.beacon,
            (None, '*') => bestiary.named.brazier,
            (None, 'S') => bestiary.named.screen,
            (None, _) => continue,
        };
        spawns.push((kind, Patrol::post(tile, tile.toward(start).unwrap_or(Direction::West))));
    }
    map.put(start, Terrain::Entrance);
    let level = Level {
        entrance: Tiles::of(start),
        stair: with('>').collect(),
        tide_turn: ARENA_TIDE_TURN,
        gates: with('g').collect(),
        ring: ('1'..='9').flat_map(with).collect(),
        ..Level::default()
    };
    Ok(Blueprint { map, level, start, spawns })
}
