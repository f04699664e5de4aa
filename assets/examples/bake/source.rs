//! Finds the source files and splits them into numbered lines.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use crate::in_file;
use crate::palette::Palette;
use crate::sprite::{self, Sprite};

/// A trimmed line that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub path: &'a Path,
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> String {
        format!("{}:{}: {cause}", self.path.display(), self.number)
    }
}

/// Splits a file into lines, ignoring a byte-order mark, CRLF and stray spaces.
pub fn lines<'a>(path: &'a Path, bytes: &'a [u8]) -> Result<Vec<Line<'a>>, String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut lines = Vec::new();
    for (raw, number) in bytes.split(|&byte| byte == ending).zip(1..) {
        let mut line = Line { path, number, text: "" };
        let text = str::from_utf8(raw)
            .map_err(|_| line.error("this is not UTF-8 text; save the file as UTF-8"))?;
        line.text = text.split_once('#').map_or(text, |(code, _)| code).trim();
        if !line.text.is_empty() {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Reads `palette.txt`, then every `.sprites` file in order of name.
pub fn load(dir: &Path) -> Result<Vec<Sprite>, String> {
    let read = |path: &Path| fs::read(path).map_err(in_file(path));
    let path = dir.join("palette.txt");
    let palette = Palette::parse(&path, &read(&path)?)?;

    let mut files = Vec::new();
    for entry in fs::read_dir(dir).map_err(in_file(dir))? {
        let path = entry.map_err(in_file(dir))?.path();
        // Editors keep lock and backup files under a leading dot.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".sprites") && !name.starts_with('.') {
            files.push((path.clone(), read(&path)?));
        }
    }
    files.sort();
    let sprites = sprite::parse(&files, &palette)?;
    if sprites.is_empty() {
        return Err(in_file(dir)("no .sprites file here defines a sprite"));
    }
    Ok(sprites)
}
