//! Tiled's `.world` files, which place maps by name, or by patterns in the names of their files.

use std::path::{Path, PathBuf};

use glam::{Vec2, vec2};
use regex_lite::Regex;
use serde::Deserialize;

use crate::files::text::decode_text;
use crate::formats::ReadFile;
use crate::formats::json::parse_json;
use crate::formats::map_budget::MAX_MAPS;

const MAX_PATTERNS: usize = 64;
const MAX_PATTERN_BYTES: usize = 1024;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Placed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Placed {
    file_name: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

/// Each map's file, and where its origin is.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<Vec<(PathBuf, Vec2)>, String> {
    let world: World = parse_json(&decode_text(bytes)?)
        .map_err(|cause| format!("cannot read it as a Tiled world: {cause}"))?;
    let too_many = || format!("it passes the limit of {MAX_MAPS} maps");
    if world.maps.len() > MAX_MAPS {
        return Err(too_many());
    }
    if world.patterns.len() > MAX_PATTERNS {
        return Err(format!("it passes the limit of {MAX_PATTERNS} patterns"));
    }
    let mut maps = Vec::new();
    for Placed { file_name, x, y } in world.maps {
        maps.push((files.locate(path, &file_name)?, vec2(x as f32, y as f32)));
    }
    for pattern in world.patterns {
        maps.extend(pattern.find_maps(path.parent().unwrap_or(path), files)?);
        if maps.len() > MAX_MAPS {
            return Err(too_many());
        }
    }
    Ok(maps)
}

impl Pattern {
    fn find_maps(
        &self,
        folder: &Path,
        files: &dyn ReadFile,
    ) -> Result<Vec<(PathBuf, Vec2)>, String> {
        if self.regexp.len() > MAX_PATTERN_BYTES {
            return Err(format!("a pattern passes the limit of {MAX_PATTERN_BYTES} bytes"));
        }
        let wrong =
            |cause: &dyn std::fmt::Display| format!("the pattern {:?}: {cause}", self.regexp);
        let regex = Regex::new(&self.regexp).map_err(|cause| wrong(&cause))?;
        if regex.captures_len() != 3 {
            return Err(wrong(&"it must capture two numbers"));
        }
        let multiplier = [self.multiplier_x, self.multiplier_y].map(|it| it.unwrap_or(1) as f32);
        let offset = vec2(self.offset_x as f32, self.offset_y as f32);
        let found = files.list(folder).into_iter().filter_map(|name| {
            let text = name.to_str()?;
            // An editor's backup, such as `0_0.tmx~`, holds the pattern too.
            let captures = regex.captures(text).filter(|it| is_whole_name(text, it.get(0)))?;
            let [x, y] = [1, 2].map(|group| captures.get(group)?.as_str().parse::<i32>().ok());
            Some((folder.join(&name), vec2(x? as f32, y? as f32) * Vec2::from(multiplier) + offset))
        });
        Ok(found.collect())
    }
}

/// Whether the name ends where the match does, or goes on only with a map's extension.
fn is_whole_name(name: &str, found: Option<regex_lite::Match<'_>>) -> bool {
    let is_twin = name.starts_with("._");
    let has_extension =
        [".tmx", ".tmj", ".json"].iter().any(|it| name.to_lowercase().ends_with(it));
    !is_twin && (has_extension || found.is_some_and(|it| it.end() == name.len()))
}
