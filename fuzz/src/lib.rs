//! Loads the engine's files from memory, and uses them as a game would.

mod mutate;

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;

use sprightly::glam::ivec2;
use sprightly::prelude::*;
use sprightly::{NewObject, Tileset};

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
    let mut assets = assets_with(files.next().unwrap_or(bytes));
    for (name, file) in ["set", "thing", "game.tiled-project"].into_iter().zip(files) {
        assets.embed(format!("no/such/folder/{name}"), file.to_vec());
    }
    let Some(map) = loaded(assets.map(FILE)) else { return };
    use_map(&map);
    assets.free_map(&map);
}

/// Loads an LDtk project or a Tiled world, with one other file, and uses its first maps.
pub fn world(bytes: &[u8]) {
    let mut files = bytes.split(|&byte| byte == 0);
    let mut assets = assets_with(files.next().unwrap_or(bytes));
    assets.embed("no/such/folder/part", files.next().unwrap_or_default().to_vec());
    let Some(world) = loaded(assets.world(FILE)) else { return };
    for map in world.maps().iter().take(4) {
        black_box(world.neighbors(map).count());
        use_map(map);
    }
    assets.free_world(&world);
}

fn editable_map() -> TileMap {
    let text = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="4" tileheight="4">
        <tileset firstgid="1" source="set"/><layer name="ground"/>
        <objectgroup name="things"><object id="1" gid="1"/><object id="2"/></objectgroup></map>"#;
    let mut assets = assets_with(text.as_bytes());
    assets.embed("no/such/folder/set", include_str!("../seeds/set.tsx").as_bytes());
    assets.embed("no/such/folder/thing", include_str!("../seeds/thing.tx").as_bytes());
    assets.map(FILE).unwrap()
}

/// The first input for [`edits`].
pub fn sample_edits() -> Vec<u8> {
    let mut map = editable_map();
    edit(&mut map);
    serde_json::to_vec(&map.edits()).unwrap()
}

/// Applies saved edits to a small map, and uses it.
pub fn edits(bytes: &[u8]) {
    let mut map = editable_map();
    if serde_json::from_slice(bytes).is_ok_and(|edits| map.apply_edits(&edits).is_ok()) {
        use_map(&map);
    }
}

/// Reads a recording. Playing it would need a graphics device.
pub fn recording(bytes: &[u8]) {
    black_box(loaded(sprightly::Recording::decode(FILE, bytes)).map(|it| it.frame_count()));
}

fn edit(map: &mut TileMap) {
    let terrains: Vec<_> = map.tilesets().iter().flat_map(Tileset::terrains).take(3).collect();
    let tile = map.tilesets().iter().find_map(|tileset| tileset.tile(1).ok());
    let names: Vec<_> = map.layers().iter().take(4).map(|it| it.name().to_owned()).collect();
    let ids: Vec<_> = map.objects().take(2).map(|object| object.id()).collect();
    for name in names {
        let mut layer = map.layer_mut(&name).unwrap();
        for (x, terrain) in (0..).zip(&terrains) {
            _ = layer.set_terrain(ivec2(x, 1), terrain);
        }
        _ = (layer.clear_terrain(ivec2(1, 1)), layer.set_value(IVec2::ZERO, 2));
        if let Some(tile) = &tile {
            _ = layer.set_tile(IVec2::ZERO, tile);
            layer.add_object(NewObject::tile(tile, Vec2::ONE).with_int("size", 1));
        }
    }
    if let [first, second] = ids[..] {
        _ = (map.move_object(first, Vec2::ONE), map.remove_object(second));
    }
}

/// Queries, draws, edits and collides with a map.
fn use_map(map: &TileMap) {
    let (mut map, mut list) = (map.clone(), DrawList::new());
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
    edit(&mut map);
    _ = map.apply_edits(&map.edits());
    list.draw(&map);
    list.set_layer(Layer::y_sorted(1));
    list.draw(&map);
    let solids = map.layers().iter().fold(Solids::new(), Solids::layer);
    let mut body = Body::platformer(Rect::from_corner(map.bounds().min, vec2(3.0, 3.0)));
    body.velocity = vec2(20.0, 30.0);
    black_box(body.move_and_slide(&solids, Duration::from_secs(1)));
    black_box(solids.sweep(Circle::new(body.position, 2.0), vec2(-99.0, -70.0)));
    black_box(&solids.shadows(body.bounds().grown(30.0)));
}
