//! Editing maps: what is drawn and read afterwards, what it costs, and saving it.

use sprightly::prelude::*;
use sprightly::{MapEdits, NewObject, TerrainLayout, Tile, Tileset};

use crate::files::*;
use crate::maps::*;
use crate::reload::wait_until;
use crate::support::*;

const OBJECTS: &str = r#"<objectgroup name="things">
    <object id="7" name="lamp" gid="2" x="0" y="4" width="2" height="2"/>
    <object id="8" name="zone" x="2" y="2" width="2" height="2"/></objectgroup>"#;

/// Red, green and blue above an empty row, in which a green object stands.
fn write_map(folder: &Folder, gids: &[u32]) -> std::path::PathBuf {
    let body = TILESET.to_owned() + &layer(r#"name="ground""#, 3, gids) + OBJECTS;
    tmx(folder, &format!(r#"{SQUARE} width="3" height="2""#), &body)
}

fn loaded() -> (Folder, Easel, TileMap) {
    let (folder, mut easel) = (Folder::new(), Easel::clear(6, 4));
    let map = easel.assets().map(write_map(&folder, &[1, 2, 3, 0, 0, 0])).unwrap();
    (folder, easel, map)
}

fn tile(map: &TileMap, id: u32) -> Tile {
    map.tileset("ground").unwrap().tile(id).unwrap()
}

/// One letter for each cell.
fn cells(easel: &mut Easel, map: &TileMap) -> String {
    let picture = easel.show(map);
    letters(&Pixels::from_fn(3, 2, |x, y| picture.get(2 * x, 2 * y)))
}

#[test]
fn an_edit_changes_only_its_own_clone_and_loading_again_gives_the_file() -> Result<(), Error> {
    let (folder, mut easel, mut map) = loaded();
    assert_eq!(cells(&mut easel, &map), "RGB G..");
    // No cell of the file uses this tile.
    let (before, corners) = (map.clone(), tile(&map, 3));
    map.layer_mut("ground")?.clear_tile(ivec2(1, 0))?;
    let halfway = map.clone();
    map.layer_mut("ground")?.set_tile(ivec2(2, 1), &corners.rotated_quarters(1))?;
    assert_eq!(letters(&easel.show(&map)), "RR..BB RR..BB GG..BR GG..WG");
    assert_eq!([&halfway, &before].map(|it| cells(&mut easel, it)), ["R.B G..", "RGB G.."]);
    assert_eq!(easel.assets().map(folder.path("map.tmx"))?, before);
    assert_ne!(map, before);
    Ok(())
}

#[test]
fn flips_and_turns_apply_in_the_order_they_are_given() -> Result<(), Error> {
    let (_folder, mut easel, mut map) = loaded();
    let upright = tile(&map, 3);
    for (tile, expected) in [
        (upright.clone().flip_x(true), "GR WB"),
        (upright.clone().rotated_quarters(1).flip_x(true), "RB GW"),
        (upright.clone().flip_x(true).rotated_quarters(1), "WG BR"),
        (upright.clone().rotated_quarters(-1), "GW RB"),
        (upright.rotated_quarters(2).flip_y(true), "GR WB"),
    ] {
        map.layer_mut("ground")?.set_tile(IVec2::ZERO, &tile)?;
        assert_eq!(letters(&easel.show(&map).cropped(0, 0, 2, 2)), expected);
    }
    Ok(())
}

#[test]
fn an_edit_outside_the_map_or_of_something_missing_names_the_cause() {
    let (_folder, _easel, mut map) = loaded();
    let red = tile(&map, 0);
    let mut ground = map.layer_mut("ground").unwrap();
    for cell in [ivec2(3, 0), ivec2(0, -1), IVec2::MAX, IVec2::MIN] {
        let parts = ["map.tmx", "\"ground\"", &cell.to_string(), "outside its 3x2 cells"];
        assert_refused(ground.set_tile(cell, &red), &parts);
        assert_refused(ground.clear_tile(cell), &parts);
        assert_refused(ground.set_value(cell, 1), &parts);
        assert_refused(ground.clear_terrain(cell), &parts);
    }
    assert_refused(map.layer_mut("sky"), &["no layer named \"sky\""]);
    assert_refused(map.move_object(99, Vec2::ZERO), &["no object with the id 99"]);
    assert_refused(map.move_object(7, Vec2::NAN), &["cannot move to"]);
    assert_refused(map.tileset("ground").unwrap().tile(4), &["\"ground\"", "no tile 4"]);
    assert!(map.edits().is_empty());
}

#[test]
fn objects_are_added_moved_hidden_and_removed() -> Result<(), Error> {
    let (_folder, mut easel, mut map) = loaded();
    assert_eq!(cells(&mut easel, &map), "RGB G..");
    let blue = NewObject::tile(&tile(&map, 2), vec2(4.0, 4.0)).name("gem").with_int("worth", 5);
    let gem = map.layer_mut("things")?.add_object(blue);
    map.move_object(7, vec2(2.0, 4.0))?;
    assert_eq!(cells(&mut easel, &map), "RGB .GB");
    assert_eq!(map.object("lamp")?.bounds(), Rect::new(2.0, 2.0, 2.0, 2.0));
    map.set_object_visible(gem, false)?;
    assert_eq!(cells(&mut easel, &map), "RGB .G.");
    map.remove_object(7)?;
    map.set_object_visible(gem, true)?;
    assert_eq!(cells(&mut easel, &map), "RGB ..B");
    assert_eq!(map.object_by_id(gem)?.properties().int("worth"), Some(5));
    assert!(map.object_by_id(7).is_err() && map.object_by_id(8)?.name() == "zone");
    Ok(())
}

#[test]
fn a_layer_fades_and_takes_a_tint_with_no_upload_and_its_sprites_match() -> Result<(), Error> {
    let (_folder, mut easel, mut map) = loaded();
    easel.list.set_background(BLACK);
    let (_, _, still) = (easel.show(&map), easel.show(&map), easel.stats.upload_bytes);
    for name in ["ground", "things"] {
        map.layer_mut(name)?.set_opacity(0.5);
        map.layer_mut(name)?.set_tint(Color::rgb(255, 128, 0));
    }
    let picture = easel.show(&map);
    assert_eq!(easel.stats.upload_bytes, still);
    assert_near(picture.get(0, 0), Color::rgb(128, 0, 0));
    assert_near(picture.get(0, 2), Color::rgb(0, 64, 0));
    let by_hand = easel.paint(|list| {
        map["ground"].tiles().for_each(|tile| list.draw(tile.sprite()));
        map.objects().filter_map(|it| it.sprite()).for_each(|sprite| list.draw(sprite));
    });
    assert_eq!(by_hand, picture);
    map.layer_mut("ground")?.set_visible(false);
    assert_eq!(extent(&easel.show(&map)), Some([0, 2, 2, 2]));
    Ok(())
}

#[test]
fn a_map_made_in_code_animates_its_tiles_and_gives_their_sprites() -> Result<(), Error> {
    let mut easel = Easel::clear(2, 1);
    let frames = ["R", "G", "B"].map(|letter| easel.add(&lettered(letter)));
    let blink = Clip::even([frames[1], frames[2]], ms(100));
    let tiles = Tileset::new("lights", &frames).with_clip(0, blink)?.with_class(0, "lamp")?;
    let mut map = TileMap::infinite(Vec2::ONE);
    let mut layer = map.add_layer("lights");
    layer.set_tile(ivec2(-40, 7), &tiles.tile_by_class("lamp")?)?;
    layer.add_object(NewObject::tile(&tiles.tile(0)?, vec2(-39.0, 8.0)));
    assert_eq!(map.bounds(), Rect::new(-48.0, 0.0, 16.0, 16.0));
    for (time, expected) in [(ms(50), "GG"), (ms(150), "BB")] {
        easel.list.set_time(time);
        let sprites = [
            map["lights"].tile(ivec2(-40, 7)).unwrap().sprite_at(time),
            map.objects().next().unwrap().sprite_at(time).unwrap(),
        ];
        for is_by_hand in [false, true] {
            let picture = easel.paint(|list| {
                list.set_camera(Camera::with_top_left(vec2(-40.0, 7.0)));
                if is_by_hand {
                    sprites.into_iter().for_each(|it| list.draw(it))
                } else {
                    list.draw(&map)
                }
            });
            assert_eq!(letters(&picture), expected);
        }
    }
    Ok(())
}

#[test]
fn a_change_uploads_one_chunk_and_a_row_that_rests_is_joined_up_again() -> Result<(), Error> {
    let mut easel = Easel::clear(256, 32);
    easel.list.set_viewport(easel.viewport);
    let tiles = Tileset::new("dots", &["R", "G"].map(|letter| easel.add(&lettered(letter))));
    let mut map = TileMap::new(uvec2(256, 32), Vec2::ONE);
    let mut layer = map.add_layer("dots");
    for index in 0..256 * 32 {
        layer.set_tile(ivec2(index % 256, index / 256), &tiles.tile(0)?)?;
    }
    let (_, _, still) = (easel.show(&map), easel.show(&map), easel.stats);
    for chunk in 0..8 {
        map.layer_mut("dots")?.set_tile(ivec2(32 * chunk, 3), &tiles.tile(1)?)?;
        assert_eq!(count(&easel.show(&map), GREEN), chunk as usize + 1);
        assert_eq!(easel.stats.upload_bytes - still.upload_bytes, 16 * 16 * 32);
    }
    assert_eq!((still.draw_calls, easel.stats.draw_calls), (1, 16));
    (0..400).for_each(|_| easel.list.draw(&map));
    assert_eq!((count(&easel.show(&map), GREEN), easel.stats.draw_calls), (8, 2));
    Ok(())
}

#[test]
fn after_any_edits_a_map_is_drawn_as_a_file_with_the_same_cells_is() -> Result<(), Error> {
    const SIDE: usize = 40;
    let tall = r#"<tileset firstgid="5" name="tall" tilewidth="2" tileheight="4"><image source="big.png"/></tileset>
        <tileset firstgid="9" name="wide" tilewidth="4" tileheight="4"><image source="big.png"/>
        <tile id="1"><animation><frame tileid="0" duration="9"/></animation></tile></tileset>"#;
    let kinds =
        [("ground", 0, 1), ("ground", 3, 4), ("tall", 1, 6), ("wide", 0, 9), ("wide", 1, 10)];
    let mut dice = Dice(3);
    for (shape, kind_count) in [
        (r#"orientation="orthogonal""#, 2),
        (r#"orientation="orthogonal" renderorder="right-up""#, 3),
        (r#"orientation="orthogonal" renderorder="left-down""#, 5),
        (r#"orientation="isometric""#, 5),
        (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, 5),
    ] {
        let attributes =
            format!(r#"{shape} tilewidth="2" tileheight="2" width="{SIDE}" height="{SIDE}""#);
        let mut easel = Easel::clear(50, 40);
        let mut load = |gids: &[u32]| {
            let folder = Folder::new();
            folder.save("big.png", &unique(8, 4));
            let body = format!("{TILESET}{tall}{}", layer(r#"name="all""#, SIDE, gids));
            easel.assets().map(tmx(&folder, &attributes, &body))
        };
        let mut gids: Vec<_> = (0..SIDE * SIDE).map(|_| dice.below(2)).collect();
        let mut map = load(&gids)?;
        let mut pairs = Vec::new();
        for _ in 0..4 {
            DrawList::new().draw(&map);
            for _ in 0..300 {
                let index = dice.below((SIDE * SIDE) as u32) as usize;
                let cell = ivec2((index % SIDE) as i32, (index / SIDE) as i32);
                let kind = kinds[..kind_count].get(dice.below(kind_count as u32 + 1) as usize);
                gids[index] = kind.map_or(0, |it| it.2);
                match kind.map(|&(name, id, _)| map.tileset(name)?.tile(id)).transpose()? {
                    Some(tile) => map.layer_mut("all")?.set_tile(cell, &tile)?,
                    None => map.layer_mut("all")?.clear_tile(cell)?,
                }
            }
            pairs.push((map.clone(), load(&gids)?));
        }
        for (edited, file) in pairs {
            let camera = Camera::with_top_left(vec2(dice.below(30) as f32, dice.below(20) as f32));
            let expected = easel.paint(|list| {
                list.set_camera(camera);
                list.draw(&file);
            });
            // This list knows its viewport, so the map culls, and builds only what is in view.
            let mut list = DrawList::new();
            list.set_background(Color::TRANSPARENT);
            list.set_viewport(easel.viewport);
            list.set_camera(camera);
            list.draw(&edited);
            easel.canvas.render(&list, &easel.viewport)?;
            assert!(easel.canvas.pixels()? == expected && count(&expected, RED) > 9, "{shape}");
        }
    }
    Ok(())
}

fn edit_everything(map: &mut TileMap) -> Result<(), Error> {
    let (blue, corners) = (tile(map, 2), tile(map, 3));
    let mut ground = map.layer_mut("ground")?;
    ground.clear_tile(ivec2(0, 0))?;
    ground.set_tile(ivec2(2, 1), &corners.flip_x(true))?;
    ground.set_value(ivec2(1, 1), 9)?;
    map.move_object(7, vec2(2.0, 4.0))?;
    map.remove_object(8)?;
    let mut added = map.add_layer("added");
    added.set_tint(BLUE);
    added.add_object(
        NewObject::tile(&blue, vec2(0.0, 4.0)).name("gem").with_text("from", "a \"chest\""),
    );
    Ok(())
}

/// Games store this, so every later version must read it.
const FORMAT_1: &str = include_str!("map-edits-1.json");

#[test]
fn saved_edits_make_the_same_map_again_in_json_and_toml() -> Result<(), Error> {
    let (folder, mut easel, mut map) = loaded();
    edit_everything(&mut map)?;
    let from_json = serde_json::from_str(&serde_json::to_string(&map.edits()).unwrap()).unwrap();
    let from_toml = toml::from_str(&toml::to_string(&map.edits()).unwrap()).unwrap();
    for edits in [from_json, from_toml, serde_json::from_str(FORMAT_1).unwrap()] {
        let mut again = easel.assets().map(folder.path("map.tmx"))?;
        // A second time must not add the layer or the object twice.
        again.apply_edits(&edits)?;
        again.apply_edits(&edits)?;
        assert_eq!((again.edits(), easel.show(&again)), (map.edits(), easel.show(&map)));
        assert_eq!(
            (cells(&mut easel, &again), again["ground"].value(ivec2(1, 1))),
            (".GB BGG".into(), 9)
        );
        assert_eq!(again.object("gem")?.properties().text("from"), Some("a \"chest\""));
        again.apply_edits(&MapEdits::default())?;
        assert_eq!(cells(&mut easel, &again), "RGB G..");
    }
    Ok(())
}

#[test]
fn edits_that_do_not_fit_are_refused_and_change_nothing() {
    let (_folder, mut easel, mut map) = loaded();
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "format 2"),
        ("\"layer\":[\"ground\"", "\"layer\":[\"sky\"", "no layer named \"sky\""),
        ("\"tileset\":[\"ground\"", "\"tileset\":[\"sea\"", "tileset \"sea\""),
        ("[2,1,1]", "[2,5,1]", "outside its 3x2 cells"),
        ("[2,1,1]", "[2,1,4]", "damaged"),
    ] {
        let edits = serde_json::from_str(&FORMAT_1.replace(from, to)).unwrap();
        assert_refused(map.apply_edits(&edits), &["map.tmx", cause]);
        assert_eq!(cells(&mut easel, &map), "RGB G..");
    }
    for text in with_extreme_numbers(FORMAT_1) {
        if let Ok(edits) = serde_json::from_str(&text)
            && map.apply_edits(&edits).is_ok()
        {
            easel.list.draw(&map);
        }
    }
}

#[test]
fn an_edited_map_follows_its_file_and_keeps_its_edits() -> Result<(), Error> {
    let (folder, mut easel, mut map) = loaded();
    easel.assets().watch_files()?;
    edit_everything(&mut map)?;
    let foreign = Tileset::new("foreign", &[easel.add(&solid(2, 2, WHITE))]);
    map.layer_mut("ground")?.set_tile(ivec2(2, 0), &foreign.tile(0)?)?;
    for (middle, expected) in [(1, ".RW BGG"), (3, ".BW BGG")] {
        write_map(&folder, &[1, middle, 3, 0, 0, 0]);
        wait_until(|| {
            easel.assets().reload_changed();
            cells(&mut easel, &map) == expected
        });
    }
    map.layer_mut("ground")?.clear_tile(ivec2(2, 0))?;
    assert_eq!(cells(&mut easel, &map), ".B. BGG");
    Ok(())
}

#[test]
fn saved_edits_tell_a_changed_tileset_from_its_original_and_from_a_copy() -> Result<(), Error> {
    let (folder, mut easel, fresh) = loaded();
    let changed = fresh.tileset("ground")?.clone().with_class(1, "bush")?;
    let changed = changed.with_terrain("moss", TerrainLayout::Edges16, [2; 16])?;
    std::fs::copy(folder.path("map.tmx"), folder.path("next.tmx")).unwrap();
    let next = easel.assets().map(folder.path("next.tmx"))?;
    let mut map = fresh.clone();
    map.layer_mut("ground")?.set_tile(ivec2(2, 0), &tile(&next, 0))?;
    fresh.clone().apply_edits(&map.edits())?;

    let mut ground = map.layer_mut("ground")?;
    ground.set_tile(ivec2(1, 1), &changed.tile(1)?)?;
    ground.set_terrain(ivec2(2, 1), &changed.terrain("moss")?)?;
    ground.add_object(NewObject::point(Vec2::NAN).name("ghost").with_float("life", f64::INFINITY));
    let edits = serde_json::from_str(&serde_json::to_string(&map.edits()).unwrap()).unwrap();
    let mut again = fresh;
    assert_refused(again.apply_edits(&edits), &["map.tmx", "another tileset \"ground\""]);
    again.add_tileset(&changed);
    again.apply_edits(&edits)?;
    assert_eq!(cells(&mut easel, &again), "RGR GGB");
    assert_eq!(again["ground"].tile(ivec2(1, 1)).unwrap().class(), "bush");
    assert_eq!(again["ground"].terrain(ivec2(2, 1)), Some(&changed.terrain("moss")?));
    assert_eq!(again.object("ghost")?.properties().float("life"), Some(f64::INFINITY));
    Ok(())
}
