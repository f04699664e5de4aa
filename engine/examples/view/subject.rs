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
        match Kind::of_content(path).unwrap_or_else(|| Kind::of_extension(path)) {
            Kind::Image => assets.image(path).map(Self::Image),
            Kind::Sheet => assets.sheet(path).map(Self::Sheet),
            Kind::Map => assets.map(path).map(Self::Map),
        }
    }

    /// The frames that can be shown. A map has none.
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

enum Kind {
    Image,
    Sheet,
    Map,
}

impl Kind {
    fn of_content(path: &Path) -> Option<Self> {
        const MAX_FILE_BYTES: u64 = 1 << 30;
        fs::metadata(path).ok().filter(|facts| facts.is_file() && facts.len() <= MAX_FILE_BYTES)?;
        let mut bytes = fs::read(path).ok()?;
        match bytes[..] {
            [_, _, _, _, 0xe0, 0xa5, ..] | [b'G', b'I', b'F', b'8', ..] => {
                return Some(Self::Sheet);
            }
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] | [b'B', b'M', _, _, _, _, 0, ..] => {
                return Some(Self::Image);
            }
            _ => {}
        }
        // Dropping the byte-order mark and every zero byte makes UTF-16 read as ASCII.
        bytes.retain(|&byte| byte != 0 && byte.is_ascii());
        let text = String::from_utf8(bytes).ok()?;
        match text.trim_start().chars().next()? {
            '<' if text.contains("<TextureAtlas") => Some(Self::Sheet),
            '<' if text.contains("<map") => Some(Self::Map),
            // Of the two kinds of JSON, only a map has this key.
            '{' if text.contains("\"tileheight\"") => Some(Self::Map),
            '{' => Some(Self::Sheet),
            // A libGDX atlas has one of these in each region.
            _ if text.contains("xy:") || text.contains("bounds:") => Some(Self::Sheet),
            _ => None,
        }
    }

    /// For a file that cannot load, this picks the loader whose error will make most sense.
    fn of_extension(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "ase" | "aseprite" | "atlas" | "json" | "xml" => Self::Sheet,
            "tmj" | "tmx" => Self::Map,
            _ => Self::Image,
        }
    }
}
