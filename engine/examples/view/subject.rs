use std::path::Path;
use std::{fs, slice};

use sprightly::prelude::*;

use crate::Failure;

/// Whatever the file turned out to hold.
pub enum Subject {
    Image(Image),
    Sheet(Sheet),
    Map(TileMap),
}

impl Subject {
    pub fn load(assets: &mut Assets, path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "ase" | "aseprite" => assets.sheet(path).map(Self::Sheet),
            "json" if !is_json_map(path) => assets.sheet(path).map(Self::Sheet),
            "json" | "tmj" | "tmx" | "xml" | "tsx" | "tsj" => assets.map(path).map(Self::Map),
            _ => assets.image(path).map(Self::Image),
        }
    }

    /// A map has none.
    pub fn frames(&self) -> &[Image] {
        match self {
            Self::Image(image) => slice::from_ref(image),
            Self::Sheet(sheet) => sheet.frames(),
            Self::Map(_) => &[],
        }
    }

    pub fn check_frame(&self, path: &Path, frame: usize) -> Result<(), Failure> {
        let last = self.frames().len().saturating_sub(1);
        if frame > last {
            let name = path.display();
            return Err(format!("{name}: there is no frame {frame}; the last is {last}").into());
        }
        Ok(())
    }

    /// What it covers, with a frame's top-left corner at the origin.
    pub fn bounds(&self, frame: usize) -> Rect {
        match self {
            Self::Map(map) => map.picture_bounds(),
            _ => Rect::from_corner(Vec2::ZERO, self.frames()[frame].size()),
        }
    }
}

/// Sheets and maps share the extension, but only a map has this key.
fn is_json_map(path: &Path) -> bool {
    const KEY: &[u8] = b"\"tileheight\"";
    let mut bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
    // Without its zeros, UTF-16 spells the key the same way.
    bytes.retain(|&byte| byte != 0);
    bytes.windows(KEY.len()).any(|window| window == KEY)
}
