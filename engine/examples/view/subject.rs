use std::path::Path;
use std::{fs, slice};

use sprightly::prelude::*;

use crate::Failure;

/// Whatever the file turned out to hold.
pub enum Subject {
    Image(Image),
    Sheet(Sheet),
    /// A lone map is a world of one.
    World(MapWorld),
}

impl Subject {
    pub fn load(assets: &mut Assets, path: &Path) -> Result<Self, Error> {
        match Kind::of_content(path).unwrap_or_else(|| Kind::of_extension(path)) {
            Kind::Image => assets.image(path).map(Self::Image),
            Kind::Sheet => assets.sheet(path).map(Self::Sheet),
            Kind::Map => assets.world(path).map(Self::World),
        }
    }

    /// The frames that can be shown. A map has none.
    pub fn frames(&self) -> &[Image] {
        match self {
            Self::Image(image) => slice::from_ref(image),
            Self::Sheet(sheet) => sheet.frames(),
            Self::World(_) => &[],
        }
    }

    /// How many frames or levels it has.
    pub fn count(&self) -> usize {
        if let Self::World(world) = self { world.maps().len() } else { self.frames().len() }
    }

    pub fn check_frame(&self, path: &Path, frame: usize) -> Result<(), Failure> {
        let name = path.display();
        let last =
            self.count().checked_sub(1).ok_or_else(|| format!("{name}: it has no levels"))?;
        if frame > last {
            return Err(format!("{name}: there is no frame {frame}; the last is {last}").into());
        }
        Ok(())
    }

    /// What it covers, with a frame's top-left corner at the origin, or a level at its place.
    pub fn bounds(&self, frame: usize) -> Rect {
        match self {
            Self::World(world) => {
                world.maps().get(frame).map(TileMap::picture_bounds).unwrap_or_default()
            }
            _ => Rect::from_corner(Vec2::ZERO, self.frames()[frame].size()),
        }
    }
}

/// No JSON sheet has one of these keys.
const MAP_KEYS: [&str; 5] = ["tileheight", "jsonVersion", "layerInstances", "fileName", "regexp"];

enum Kind {
    Image,
    Sheet,
    Map,
}

impl Kind {
    fn of_content(path: &Path) -> Option<Self> {
        let bytes = read(path)?;
        match bytes[..] {
            [_, _, _, _, 0xe0, 0xa5, ..] | [b'G', b'I', b'F', b'8', ..] => {
                return Some(Self::Sheet);
            }
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] | [b'B', b'M', _, _, _, _, 0, ..] => {
                return Some(Self::Image);
            }
            _ => {}
        }
        let text = ascii(bytes);
        match text.trim_start().chars().next()? {
            '<' if text.contains("<TextureAtlas") => Some(Self::Sheet),
            '<' if text.contains("<map") => Some(Self::Map),
            '{' if MAP_KEYS.iter().any(|key| text.contains(&format!("\"{key}\""))) => {
                Some(Self::Map)
            }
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
            "ldtk" | "ldtkl" | "tmj" | "tmx" | "world" => Self::Map,
            _ => Self::Image,
        }
    }
}

pub fn is_ldtk(path: &Path) -> bool {
    read(path).is_some_and(|bytes| ascii(bytes).contains("\"jsonVersion\""))
}

fn read(path: &Path) -> Option<Vec<u8>> {
    const MAX_FILE_BYTES: u64 = 1 << 30;
    fs::metadata(path).ok().filter(|facts| facts.is_file() && facts.len() <= MAX_FILE_BYTES)?;
    fs::read(path).ok()
}

/// Dropping the byte-order mark and every zero byte makes UTF-16 read as ASCII.
fn ascii(bytes: Vec<u8>) -> String {
    bytes.into_iter().filter(|&byte| byte != 0 && byte.is_ascii()).map(char::from).collect()
}
