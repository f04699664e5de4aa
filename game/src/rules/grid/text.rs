//! Maps and sets of tiles as a save holds them: drawn as rows of text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::{Fixture, HEIGHT, Map, Prop, Slant, Terrain, Tile, Tiles, WIDTH};

const OPEN_DOOR: char = '\'';
const SCORCH: char = 'x';

/// Trailing spaces and trailing empty rows are left out.
fn draw(symbol: impl Fn(Tile) -> char) -> Vec<String> {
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
        draw(|tile| if self.contains(tile) { '#' } else { ' ' }).serialize(output)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let rows = Vec::deserialize(input)?;
        Ok(symbols(&rows).filter(|&(_, symbol)| symbol == '#').map(|(tile, _)| tile).collect())
    }
}

/// The rest of a map follows from its terrain.
#[derive(Serialize, Deserialize)]
struct SavedMap {
    terrain: Vec<String>,
    pitch: Tiles,
    gas: Tiles,
}

/// The symbols of `Map::draw`, and two for what only play brings about.
fn symbol(terrain: Terrain) -> char {
    match terrain {
        Terrain::Floor => '.',
        Terrain::Wall(None) => '#',
        Terrain::Wall(Some(Fixture::Torch)) => 'T',
        Terrain::Wall(Some(Fixture::Banner)) => 'B',
        Terrain::Wall(Some(Fixture::Grate)) => 'G',
        Terrain::Wall(Some(Fixture::Chains)) => 'H',
        Terrain::Cracked => '%',
        Terrain::Prop(Prop::Sign) => '?',
        Terrain::Prop(Prop::Crate) => 'c',
        Terrain::Prop(Prop::Barrel) => 'o',
        Terrain::Door => '+',
        Terrain::OpenDoor => OPEN_DOOR,
        Terrain::Bars => '=',
        Terrain::Straw => '"',
        Terrain::Scorch => SCORCH,
        Terrain::Shallows => '~',
        Terrain::Moss => ',',
        Terrain::Vent => 'v',
        Terrain::Pit => '_',
        Terrain::Glass => '|',
        Terrain::Shards => ';',
        Terrain::Mirror(Slant::Rising) => '/',
        Terrain::Mirror(Slant::Falling) => '\\',
        Terrain::Entrance => '<',
        Terrain::Stair => '>',
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let terrain = draw(|tile| symbol(self.terrain(tile)));
        SavedMap { terrain, pitch: self.pitch, gas: self.gas }.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (saved, mut map) = (SavedMap::deserialize(input)?, Self::solid());
        for (tile, symbol) in symbols(&saved.terrain) {
            match symbol {
                OPEN_DOOR => map.put(tile, Terrain::OpenDoor),
                SCORCH => map.put(tile, Terrain::Scorch),
                _ if map.draw(tile, symbol) => {}
                _ => return Err(de::Error::custom(format!("{symbol:?} is no terrain"))),
            }
        }
        (map.pitch, map.gas) = (saved.pitch, saved.gas);
        Ok(map)
    }
}
