//! Loads the engine's files from memory, and uses them as a game would.

mod mutate;

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;

use sprightly::glam::ivec2;
use sprightly::prelude::*;

pub use self::mutate::mutate;

/// No such folder exists, so a relative path finds only what is embedded.
const FILE: &str = "no/such/folder/input";
const PAGE: &str = r#"{"frames": {"z": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
    "meta": {"image": "tiles.png", "related_multi_packs": ["input", "more.json"]}}"#;

static TILES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    Pixels::from_fn(16, 16, |x, y| Color::rgb(16 * x as u8, 16 * y as u8, 0)).save(&file).unwrap();
    std::fs::read(file).unwrap()
});

fn assets_with(file: &[u8]) -> Assets {
    let mut assets = Assets::new();
    assets.embed(FILE, file.to_vec());
    assets.embed("no/such/folder/tiles.png", TILES.as_slice());
    assets
}

fn loaded<T>(outcome: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| assert!(error.to_string().contains(FILE), "no name in: {error}");
    outcome.inspect_err(check).ok()
}

/// Loads a sheet in any format, and draws its frames, clips and slices.
pub fn sheet(bytes: &[u8]) {
    let (mut assets, mut list) = (assets_with(bytes), DrawList::new());
    assets.embed("no/such/folder/more.json", PAGE.as_bytes());
    let Some(sheet) = loaded(assets.sheet(FILE)) else { return };
    let area = Rect::new(0.0, 0.0, 40.0, 30.0);
    for (&frame, name) in sheet.frames().iter().zip(sheet.frame_names()).take(16) {
        list.draw(frame.at(0.0, 0.0));
        for name in sheet.slices(frame).map(|(name, _)| name).chain([name]) {
            sheet.nine_slice(name).into_iter().for_each(|it| list.draw(it.filling(area)));
        }
    }
    let clips = sheet.clip_names().map(|name| sheet.clip(name).unwrap());
    for clip in clips.chain([sheet.to_clip()]) {
        black_box(clip.duration());
        let mut animation = Animation::new(clip);
        for millis in [0, 150, 1 << 40] {
            animation.advance(Duration::from_millis(millis));
            list.draw(animation.at(0.0, 0.0));
        }
    }
    assets.free_sheet(&sheet);
}

/// Loads a font, and lays out some text in it.
pub fn font(bytes: &[u8]) {
    let mut assets = assets_with(bytes);
    let Some(font) = loaded(assets.font(FILE)) else { return };
    black_box(assets.measure(Text::new("AAé A\n?").font(font)));
}

/// Loads a map with its tileset, its template and its project, queries it and draws it.
pub fn map(bytes: &[u8]) {
    let mut files = bytes.split(|&byte| byte == 0);
    let (mut assets, mut list) = (assets_with(files.next().unwrap_or(bytes)), DrawList::new());
    for (name, file) in ["set", "thing", "game.tiled-project"].into_iter().zip(files) {
        assets.embed(format!("no/such/folder/{name}"), file.to_vec());
    }
    let Some(map) = loaded(assets.map(FILE)) else { return };
    black_box((map.cell_at(map.bounds().max), map.cell_bounds(ivec2(-3, 7))));
    for layer in map.layers() {
        for tile in layer.tiles().take(64) {
            black_box((tile.bounds(), tile.flips(), layer.tile(tile.cell()).is_some()));
            tile.colliders().for_each(|collider| _ = black_box(collider.bounds()));
        }
    }
    for object in map.objects() {
        black_box((object.bounds(), object.sprite(), object.colliders().count()));
    }
    list.set_viewport(Viewport::unscaled(64, 48));
    list.set_time(Duration::from_millis(250));
    list.draw(&map);
    assets.free_map(&map);
}
