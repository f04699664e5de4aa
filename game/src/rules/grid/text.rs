//! Converts maps and sets of tiles to and from rows of symbols, for content files and saves.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::{Fixture, HEIGHT, Map, Prop, Slant, Terrain, Tile, Tiles, WIDTH};

/// The symbols that rooms and arenas are written with.
const SYMBOLS: [(char, Terrain); 23] = [
    ('.', Terrain::Floor),
    ('#', Terrain::Wall(None)),
    ('T', Terrain::Wall(Some(Fixture::Torch))),
    ('B', Terrain::Wall(Some(Fixture::Banner))),
    ('G', Terrain::Wall(Some(Fixture::Grate))),
    ('H', Terrain::Wall(Some(Fixture::Chains))),
    ('%', Terrain::Cracked),
    ('?', Terrain::Prop(Prop::Sign)),
    ('c', Terrain::Prop(Prop::Crate)),
    ('o', Terrain::Prop(Prop::Barrel)),
    ('+', Terrain::Door),
    ('=', Terrain::Bars),
    ('"', Terrain::Straw),
    ('~', Terrain::Shallows),
    (',', Terrain::Moss),
    ('v', Terrain::Vent),
    ('_', Terrain::Pit),
    ('|', Terrain::Glass),
    (';', Terrain::Shards),
    ('/', Terrain::Mirror(Slant::Rising)),
    ('\\', Terrain::Mirror(Slant::Falling)),
    ('<', Terrain::Entrance),
    ('>', Terrain::Stair),
];
/// The symbols for terrain that only play creates, so that only saves hold them.
const SAVE_SYMBOLS: [(char, Terrain); 2] = [('\'', Terrain::OpenDoor), ('x', Terrain::Scorch)];

impl Terrain {
    pub fn all() -> impl Iterator<Item = Self> {
        SYMBOLS.into_iter().chain(SAVE_SYMBOLS).map(|(_, terrain)| terrain)
    }
}

impl Map {
    /// Sets a tile from a room's or an arena's symbol. Returns false if the symbol is not terrain.
    pub fn put_symbol(&mut self, tile: Tile, symbol: char) -> bool {
        // Gas and pitch lie on top of plain floor.
        let beneath = if matches!(symbol, ':' | '&') { '.' } else { symbol };
        let Some(&(_, terrain)) = SYMBOLS.iter().find(|it| it.0 == beneath) else { return false };
        self.put(tile, terrain);
        self.gas.set(tile, matches!(symbol, ':' | 'v'));
        self.pitch.set(tile, symbol == '&');
        true
    }
}

/// Trailing spaces and trailing empty rows are left out.
fn to_rows(symbol: impl Fn(Tile) -> char) -> Vec<String> {
    let row = |y| String::from_iter((0..WIDTH).map(|x| symbol(Tile { x, y }))).trim_end().into();
    let mut rows: Vec<String> = (0..HEIGHT).map(row).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}

fn symbols(rows: &[String]) -> impl Iterator<Item = (Tile, char)> {
    let rows = (0..HEIGHT).zip(rows);
    rows.flat_map(|(y, row)| (0..WIDTH).map(move |x| Tile { x, y }).zip(row.chars()))
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        to_rows(|tile| if self.contains(tile) { '#' } else { ' ' }).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let rows = Vec::deserialize(input)?;
        Ok(symbols(&rows).filter(|&(_, symbol)| symbol == '#').map(|(tile, _)| tile).collect())
    }
}

/// A map as it is saved. The other fields of `Map` are derived from the terrain on loading.
#[derive(Serialize, Deserialize)]
struct SavedMap {
    terrain: Vec<String>,
    pitch: Tiles,
    gas: Tiles,
}

fn symbol(terrain: Terrain) -> char {
    let found = SYMBOLS.iter().chain(&SAVE_SYMBOLS).find(|it| it.1 == terrain);
    found.unwrap_or_else(|| panic!("{terrain:?} has no map symbol")).0
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let terrain = to_rows(|tile| symbol(self.terrain(tile)));
        SavedMap { terrain, pitch: self.pitch, gas: self.gas }.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (saved, mut map) = (SavedMap::deserialize(input)?, Self::solid());
        for (tile, symbol) in symbols(&saved.terrain) {
            if let Some(&(_, terrain)) = SAVE_SYMBOLS.iter().find(|it| it.0 == symbol) {
                map.put(tile, terrain);
            } else if !map.put_symbol(tile, symbol) {
                return Err(de::Error::custom(format!("{symbol:?} is no terrain")));
            }
        }
        (map.pitch, map.gas) = (saved.pitch, saved.gas);
        Ok(map)
    }
}
