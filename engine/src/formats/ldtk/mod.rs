//! LDtk projects. Each level becomes a map, at its place in its world.

mod entity;
mod fields;
mod level;
mod schema;
mod tilesets;

use std::path::Path;

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use glam::{Vec2, vec2};
use serde::de::DeserializeOwned;

use self::schema::{EntityDef, LayerDef, Level, Project, Versioned, World};
use self::tilesets::Tilesets;
use super::json::parse_typed_json;
use super::map_budget::{Budget, MAX_MAPS};
use super::{ReadFile, StoreImage};
use crate::files::signature::Format;
use crate::files::text::decode_text_as;
use crate::tilemap::data::{MapData, Place, ValueNames};

/// The first and last releases whose files are read, by their major and minor numbers.
const VERSIONS: [(u32, u32); 2] = [(1, 0), (1, 5)];
/// The limit on the level files of one project, which are all in memory at once.
const MAX_LEVEL_BYTES: usize = 1 << 30;

/// What the levels of a project share while they are read.
struct Reader<'a> {
    path: &'a Path,
    files: &'a mut dyn ReadFile,
    images: &'a mut dyn StoreImage,
    budget: Budget,
    tilesets: Tilesets,
    layer_defs: HashMap<i64, (LayerDef, ValueNames)>,
    entity_defs: HashMap<i64, EntityDef>,
    /// Each entity's id, by its iid.
    ids: HashMap<String, u32>,
    default_grid_size: u32,
}

/// Reads the first `count` levels.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    count: usize,
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<Vec<MapData>, String> {
    let Project { defs, world_layout, levels, mut worlds, default_grid_size, .. } =
        parse_project(bytes)?;
    worlds.insert(0, World { identifier: String::new(), world_layout, levels });
    let mut levels: Vec<_> = worlds.into_iter().flat_map(placed_levels).take(count).collect();
    if levels.len() > MAX_MAPS {
        return Err(format!("it passes the limit of {MAX_MAPS} levels"));
    }
    let mut level_bytes = 0;
    for (level, ..) in &mut levels {
        read_own_file(level, path, files, &mut level_bytes)?;
    }
    let mut reader = Reader {
        path,
        files,
        images,
        budget: Budget::default(),
        tilesets: Tilesets::default(),
        layer_defs: defs.layers.into_iter().map(|def| (def.uid, with_value_names(def))).collect(),
        entity_defs: defs.entities.into_iter().map(|def| (def.uid, def)).collect(),
        ids: entity_ids(levels.iter().map(|(level, ..)| level)),
        default_grid_size: default_grid_size.unwrap_or(16).max(1),
    };
    reader.add_tilesets(defs.tilesets)?;
    let mut maps = Vec::new();
    for (level, place, origin) in levels {
        let name = place.name.clone();
        maps.push(
            reader.level(level, place, origin).map_err(|it| format!("level {name:?}: {it}"))?,
        );
    }
    let tilesets = reader.finish_tilesets();
    reader.budget.spend(maps.len() * size_of_val(&*tilesets))?;
    Ok(maps.into_iter().map(|map| MapData { tilesets: tilesets.clone(), ..map }).collect())
}

fn parse_project(bytes: &[u8]) -> Result<Project, String> {
    let project = parse::<Project>(bytes, "project").or_else(|cause| {
        match parse::<Versioned>(bytes, "project") {
            Ok(Versioned { json_version: Some(version), .. }) => check_version(&version)?,
            Ok(Versioned { px_wid: Some(_), .. }) => {
                return Err("it is one level of an LDtk project: load the .ldtk file".to_owned());
            }
            _ => {}
        }
        Err(cause)
    })?;
    check_version(&project.json_version)?;
    Ok(project)
}

fn parse<T: DeserializeOwned>(bytes: &[u8], kind: &str) -> Result<T, String> {
    match Format::of(bytes) {
        None | Some(Format::Ldtk) => {}
        Some(other) => return Err(other.refusal(&format!("an LDtk {kind}"))),
    }
    parse_typed_json(&decode_text_as(UTF_8, bytes)?)
        .map_err(|cause| format!("cannot read it as an LDtk {kind}: {cause}"))
}

fn check_version(version: &str) -> Result<(), String> {
    let mut numbers = version.split(['.', '-']).map(|number| number.parse().ok());
    let [(major, minor), (last_major, last_minor)] = VERSIONS;
    match numbers.next().flatten().zip(numbers.next().flatten()) {
        None => Err(format!("{version:?} is not a version of LDtk")),
        Some(own) if own < VERSIONS[0] => Err(format!(
            "it is from LDtk {version}: open it in LDtk {major}.{minor} or later, and save it again"
        )),
        Some(own) if own > VERSIONS[1] => Err(format!(
            "it is from LDtk {version}, and the newest that is supported is {last_major}.{last_minor}"
        )),
        Some(_) => Ok(()),
    }
}

/// The file gives no positions for a linear layout, so those levels are laid end to end.
fn placed_levels(world: World) -> impl Iterator<Item = (Level, Place, Vec2)> {
    let direction = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some(Vec2::X),
        Some("LinearVertical") => Some(Vec2::Y),
        _ => None,
    };
    let mut next = Vec2::ZERO;
    world.levels.into_iter().map(move |level| {
        let mut origin = vec2(level.world_x as f32, level.world_y as f32);
        if let Some(direction) = direction {
            origin = next;
            next += direction * vec2(level.px_wid as f32, level.px_hei as f32);
        }
        let (name, key) = (level.identifier.clone(), level.iid.clone());
        let place = Place { name, key, world: world.identifier.clone(), depth: level.world_depth };
        (level, place, origin)
    })
}

fn read_own_file(
    level: &mut Level,
    project: &Path,
    files: &mut dyn ReadFile,
    total_bytes: &mut usize,
) -> Result<(), String> {
    let Some(link) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none())
    else {
        return Ok(());
    };
    let path = files.locate(project, link)?;
    let bytes = files.read(&path).map_err(|cause| cause.to_string())?;
    *total_bytes += bytes.len();
    if *total_bytes > MAX_LEVEL_BYTES {
        return Err(format!("its level files pass the limit of {} MiB", MAX_LEVEL_BYTES >> 20));
    }
    *level = parse(&bytes, "level").map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(())
}

fn with_value_names(def: LayerDef) -> (LayerDef, ValueNames) {
    let named =
        def.int_grid_values.iter().filter_map(|it| Some((it.value, it.identifier.clone()?)));
    let names = named.collect();
    (def, names)
}

/// An id is a hash of the iid, so that it stays the same as other entities come and go.
fn entity_ids<'a>(levels: impl Iterator<Item = &'a Level>) -> HashMap<String, u32> {
    let layers = levels.flat_map(|level| level.layer_instances.iter().flatten());
    let (mut ids, mut taken) = (HashMap::default(), HashSet::default());
    for entity in layers.flat_map(|layer| &layer.entity_instances) {
        if !ids.contains_key(&entity.iid) {
            // After the first try the count is mixed in, so that colliding iids part at once.
            let tries = (0..)
                .map(|again: u32| hashed_id(&entity.iid, again.wrapping_mul(ids.len() as u32 + 1)));
            let id = tries.into_iter().find(|&id| id != 0 && taken.insert(id));
            ids.insert(entity.iid.clone(), id.unwrap_or(0));
        }
    }
    ids
}

/// Below 2<sup>31</sup>, where the ids of added objects start.
fn hashed_id(iid: &str, salt: u32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(salt);
    hasher.update(iid.as_bytes());
    hasher.finalize() >> 1
}
