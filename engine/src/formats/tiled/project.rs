//! Finds a map's `.tiled-project` file, which holds the default values of its classes.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;
use serde::Deserialize;

use super::schema::{self, Property};
use crate::files::paths::{canonical_path, normalize, resolve};
use crate::formats::ReadFile;

pub(super) type Classes = HashMap<String, Rc<Class>>;

pub(super) struct Class {
    /// The project file, which paths among the defaults are relative to.
    pub file: PathBuf,
    pub members: BTreeMap<String, Property>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    property_types: Vec<PropertyType>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PropertyType {
    name: String,
    /// "class" or "enum".
    #[serde(rename = "type")]
    kind: String,
    members: Vec<Property>,
}

/// A map does not name its project, so this takes the nearest in its folder or above.
pub(super) fn read_classes(map: &Path, files: &mut dyn ReadFile) -> Result<Classes, String> {
    let mut classes = Classes::default();
    let Some((file, project)) = choose(map, nearest_projects(map, files), files)? else {
        return Ok(classes);
    };
    for PropertyType { name, kind, members } in project.property_types {
        if kind == "class" {
            let members = members.into_iter().map(|it| (it.name.clone(), it)).collect();
            classes.insert(name, Rc::new(Class { file: file.clone(), members }));
        }
    }
    Ok(classes)
}

fn nearest_projects(map: &Path, files: &dyn ReadFile) -> Vec<PathBuf> {
    // Embedded files are known only by relative paths, so those are tried as far as they go.
    let given = normalize(map);
    let absolute = normalize(&path::absolute(map).unwrap_or_default());
    let named = given.ancestors().take_while(|path| path.file_name().is_some());
    let near: Vec<_> = named.filter_map(Path::parent).collect();
    for folder in near.iter().copied().chain(absolute.ancestors().skip(1 + near.len())) {
        let mut paths: Vec<_> = files.list(folder).iter().map(|name| folder.join(name)).collect();
        paths.retain(|path| is_project(path));
        if !paths.is_empty() {
            return paths;
        }
    }
    Vec::new()
}

fn is_project(path: &Path) -> bool {
    // On some disks, macOS keeps a file's attributes in a twin whose name starts with "._".
    let is_twin = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    !is_twin && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"))
}

/// The first project whose folders hold the map, or else the first of all.
fn choose(
    map: &Path,
    paths: Vec<PathBuf>,
    files: &mut dyn ReadFile,
) -> Result<Option<(PathBuf, Project)>, String> {
    let (map, mut first) = (canonical_path(map), None);
    for path in paths {
        let bytes = files.read(&path).map_err(|cause| cause.to_string())?;
        let project: Project = schema::parse(&bytes, "project")
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        let holds_map = |link: &String| map.starts_with(canonical_path(&resolve(&path, link)));
        if project.folders.iter().any(holds_map) {
            return Ok(Some((path, project)));
        }
        first.get_or_insert((path, project));
    }
    Ok(first)
}
