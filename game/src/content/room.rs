use lampthief_assets::TextFile;
use serde::Deserialize;

use super::{Bestiary, ContentError, Kind, parse_toml};
use crate::rules::{Map, Tile};

#[derive(Debug, PartialEq)]
pub struct Room {
    pub map: Map,
    pub start: Tile,
    /// For each creature, the kinds that it may be.
    pub creatures: Vec<Vec<Kind>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomFile {
    creatures: Vec<Vec<String>>,
    map: String,
}

impl Room {
    pub(super) fn parse(file: TextFile<'_>, bestiary: &Bestiary) -> Result<Self, ContentError> {
        Self::check(parse_toml(file)?, bestiary).map_err(|cause| ContentError::new(file, cause))
    }

    fn check(room: RoomFile, bestiary: &Bestiary) -> Result<Self, String> {
        let (map, markers) = Map::parse(&room.map, "@").map_err(|cause| format!("map: {cause}"))?;
        let &(start, _) = markers.first().ok_or("map: it has no start")?;
        let kinds = |ids: &Vec<String>| {
            if ids.is_empty() {
                return Err("creatures: one of the lists is empty".to_owned());
            }
            ids.iter()
                .map(|id| bestiary.find(id).ok_or(format!("creatures: there is no `{id}`")))
                .collect()
        };
        Ok(Self {
            map,
            start,
            creatures: room.creatures.iter().map(kinds).collect::<Result<_, _>>()?,
        })
    }
}
