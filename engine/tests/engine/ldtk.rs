//! LDtk projects.

use std::path::PathBuf;

use serde_json::{Value, json};
use sprightly::Property;
use sprightly::prelude::*;

use crate::aseprite_file::AsepriteFile;
use crate::files::*;
use crate::maps::TILES;
use crate::reload::wait_until;
use crate::support::*;

/// Adds the members of `extra` to `base`.
pub fn with(mut base: Value, extra: Value) -> Value {
    base.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    base
}

/// Tile `id` of [`TILES`], at a position in pixels.
pub fn at(x: i32, y: i32, id: u32) -> Value {
    json!({"px": [x, y], "src": [2 * id, 0], "f": 0, "t": id, "d": [0], "a": 1})
}

pub fn layer(kind: &str, extra: Value) -> Value {
    let base = json!({"__identifier": kind, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 2,
        "__opacity": 1, "__tilesetDefUid": 1, "layerDefUid": 5, "visible": true});
    with(base, extra)
}

fn level(name: &str, layers: Value, extra: Value) -> Value {
    let base = json!({"identifier": name, "iid": name, "worldX": 0, "worldY": 0, "pxWid": 6, "pxHei": 4,
        "__bgColor": "#102030", "layerInstances": layers});
    with(base, extra)
}

fn project(levels: Value, extra: Value) -> Value {
    let tileset = json!({"uid": 1, "identifier": "Ground", "relPath": "tiles.png", "tileGridSize": 2,
        "customData": [{"tileId": 1, "data": "soft"}], "enumTags": [{"enumValueId": "Grass", "tileIds": [1]}]});
    let icons = json!({"uid": 2, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16});
    let layers = json!([{"uid": 5, "intGridValues": [{"value": 2, "identifier": "water"}]},
        {"uid": 6, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": false},
        {"uid": 7, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true}]);
    let modes = [
        "FitInside",
        "Stretch",
        "Repeat",
        "Cover",
        "FullSizeCropped",
        "FullSizeUncropped",
        "NineSlice",
    ];
    let entities: Vec<_> = (0..).zip(modes).map(|(uid, mode)| json!({"uid": uid, "tileRenderMode": mode, "nineSliceBorders": [1, 0, 0, 1]})).collect();
    let defs = json!({"layers": layers, "entities": entities, "tilesets": [tileset, icons]});
    with(
        json!({"jsonVersion": "1.5.3", "defaultGridSize": 2, "worldLayout": "Free", "defs": defs, "levels": levels}),
        extra,
    )
}

fn entity(iid: &str, extra: Value) -> Value {
    with(
        json!({"__identifier": "Door", "__pivot": [0, 0], "iid": iid, "px": [0, 0], "width": 2, "height": 2}),
        extra,
    )
}

fn write(folder: &Folder, project: &Value) -> PathBuf {
    folder.save("tiles.png", &lettered(TILES));
    folder.write("game.ldtk", project.to_string())
}

pub fn one_level(layers: Value, extra: Value) -> (Easel, TileMap) {
    let (folder, mut easel) = (Folder::new(), Easel::clear(6, 4));
    let path = write(&folder, &project(json!([level("One", layers, extra)]), json!({})));
    let map = easel.assets().map(path).unwrap();
    (easel, map)
}

#[test]
fn layers_are_drawn_from_the_last_up_with_their_offsets_flips_and_grids() {
    let flipped = |x, flips| with(at(x, 2, 3), json!({"f": flips}));
    let (mut easel, map) = one_level(
        json!([
            layer("Tiles", json!({"visible": false, "gridTiles": [at(4, 0, 0)]})),
            layer(
                "Tiles",
                json!({"__gridSize": 1, "__cWid": 6, "__cHei": 4, "__pxTotalOffsetX": 1, "gridTiles": [at(0, 0, 2)]})
            ),
            layer(
                "AutoLayer",
                json!({"autoLayerTiles": [at(0, 0, 0), flipped(0, 1), flipped(2, 2), flipped(4, 3)]})
            ),
        ]),
        json!({}),
    );
    assert_eq!(letters(&easel.show(&map)), "RBB... RBB... GRBWWB WBRGGR");
    assert_eq!(
        (map.name(), map.background(), map.tile_size()),
        ("One", Some(Color::hex(0x102030)), Vec2::splat(2.0))
    );
    assert_eq!(map.layers()[1].cell_at(vec2(3.5, 3.5)), ivec2(2, 3));
}

#[test]
fn stacked_and_shifted_tiles_keep_the_files_order_until_an_edit_replaces_a_cell()
-> Result<(), Error> {
    let faint = with(at(4, 0, 2), json!({"a": 0.5}));
    for (tiles, expected, edited) in [
        (json!([at(0, 0, 0), at(0, 0, 1), at(2, 0, 2), at(4, 0, 0), faint]), "GGBB??", "..BBGG"),
        (
            json!([at(0, 0, 0), at(2, 0, 2), at(1, 0, 0), at(0, 0, 1), at(4, 0, 0), faint]),
            "GGRB??",
            ".RRBGG",
        ),
    ] {
        let (mut easel, mut map) =
            one_level(json!([layer("AutoLayer", json!({"autoLayerTiles": tiles}))]), json!({}));
        let picture = easel.show(&map);
        assert_eq!(letters(&picture.cropped(0, 0, 6, 1)), expected);
        assert_near(picture.get(4, 0), Color::rgb(127, 0, 128));
        assert!(map["AutoLayer"].stack(IVec2::ZERO).map(|tile| tile.id()).eq([0, 1]));
        let top = map["AutoLayer"].tile(IVec2::ZERO).unwrap();
        assert_eq!((top.class(), top.properties().text("data")), ("Grass", Some("soft")));
        let green = top.tile();
        map.layer_mut("AutoLayer")?.clear_tile(IVec2::ZERO)?;
        map.layer_mut("AutoLayer")?.set_tile(ivec2(2, 0), &green)?;
        map.apply_edits(&map.edits())?;
        assert_eq!(letters(&easel.show(&map).cropped(0, 0, 6, 1)), edited);
    }
    Ok(())
}

#[test]
fn an_int_grid_gives_values_names_and_solids() {
    let grid = json!({"intGridCsv": [0, 1, 0, 2, 0, 0], "autoLayerTiles": [at(4, 0, 0)]});
    let (_, map) = one_level(json!([layer("IntGrid", grid)]), json!({"worldX": 100}));
    let layer = &map["IntGrid"];
    assert!(layer.values().eq([(ivec2(1, 0), 1), (ivec2(0, 1), 2)]));
    assert_eq!([1, 2].map(|value| layer.value_name(value)), [None, Some("water")]);
    let solids = Solids::new().layer(layer);
    assert_eq!([103.0, 105.0].map(|x| solids.overlaps(vec2(x, 1.0))), [true, false]);
}

#[test]
fn entities_have_typed_fields_and_refer_to_each_other_across_level_files() -> Result<(), Error> {
    let field =
        |kind: &str, value: Value| json!({"__identifier": kind, "__type": kind, "__value": value});
    let fields = json!([
        field("Int", json!(-3)),
        field("Float", json!(2)),
        field("Bool", json!(true)),
        field("Multilines", json!("a\nb")),
        field("Color", json!("#FF8000")),
        field("LocalEnum.Item", json!("Key")),
        field("FilePath", json!("notes/a.txt")),
        field("Point", json!({"cx": 2, "cy": 1})),
        field("EntityRef", json!({"entityIid": "far"})),
        field("String", json!(null)),
        field("Array<Int>", json!([1, null, 2])),
        field("Tile", json!({"tilesetUid": 1, "x": 2, "y": 0, "w": 4, "h": 2})),
    ]);
    let icon = json!({"tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 16});
    let door = entity(
        "near",
        json!({"px": [3, 4], "__pivot": [0.5, 1], "__tags": ["exit"], "__tile": icon, "fieldInstances": fields}),
    );
    let entities = |one: Value| json!([layer("Entities", json!({"entityInstances": [one]}))]);
    let folder = Folder::new();
    let far = level(
        "Far",
        entities(entity("far", json!({}))),
        json!({"worldX": 6, "fieldInstances": [field("Int", json!(7))]}),
    );
    folder.write("game/Far.ldtkl", far.to_string());
    let stub = with(far, json!({"layerInstances": null, "externalRelPath": "game/Far.ldtkl"}));
    let path = write(
        &folder,
        &project(json!([level("Near", entities(door), json!({"worldY": 10})), stub]), json!({})),
    );
    let mut assets = Assets::new();
    let world = assets.world(&path)?;

    let door = world.map("Near")?.object("Door")?;
    assert_eq!((door.position(), door.bounds()), (vec2(3.0, 14.0), Rect::new(2.0, 12.0, 2.0, 2.0)));
    assert!(door.tags().eq(["exit"]) && door.sprite().is_none());
    let own = door.properties();
    assert_eq!(
        (own.int("Int"), own.float("Float"), own.bool("Bool")),
        (Some(-3), Some(2.0), Some(true))
    );
    assert_eq!(
        ["Multilines", "LocalEnum.Item", "String"].map(|it| own.text(it)),
        [Some("a\nb"), Some("Key"), None]
    );
    assert_eq!(own.get("Color"), Some(&Property::Color(Color::hex(0xff8000))));
    assert_eq!(own.get("FilePath"), Some(&Property::File(folder.path("notes/a.txt"))));
    assert_eq!(
        (own.point("Point"), own.list("Array<Int>").unwrap()),
        (Some(vec2(5.0, 13.0)), &[Property::Int(1), Property::Unset, Property::Int(2)][..])
    );
    assert!(
        matches!(own.get("Tile"), Some(Property::Image(image)) if image.size() == vec2(4.0, 2.0))
    );
    let (there, target) = world.object_by_id(own.object("EntityRef").unwrap())?;
    assert_eq!(
        (there.name(), there.properties().int("Int"), target.position()),
        ("Far", Some(7), vec2(6.0, 0.0))
    );
    // Games store ids, so they must never change.
    assert_eq!((door.id(), assets.map(&path)?.object("Door")?.id()), (992349704, 992349704));
    Ok(())
}

#[test]
fn an_entity_fits_its_tile_as_its_definition_says() {
    for (uid, size, expected) in [
        (0, [4, 2], "RG.. BW.. ...."),
        (1, [4, 2], "RRGG BBWW ...."),
        (2, [3, 3], "RGR. BWB. RGR."),
        (3, [4, 2], "RRGG RRGG ...."),
        (4, [1, 3], "R... B... ...."),
        (5, [1, 1], "RG.. BW.. ...."),
        (6, [4, 3], "RGGG BWWW BWWW"),
    ] {
        let tile = json!({"tilesetUid": 1, "x": 6, "y": 0, "w": 2, "h": 2});
        let one = entity(
            "a",
            json!({"defUid": uid, "width": size[0], "height": size[1], "__tile": tile}),
        );
        let (mut easel, map) =
            one_level(json!([layer("Entities", json!({"entityInstances": [one]}))]), json!({}));
        assert_eq!(letters(&easel.show(&map).cropped(0, 0, 4, 3)), expected, "{uid}");
    }
}

#[test]
fn a_background_is_cropped_scaled_or_repeated_within_its_level() {
    let place = json!({"cropRect": [5, 0, 2, 1], "scale": [2, 2], "topLeftPx": [1, 1]});
    for (mode, expected) in [
        ("Cover", "....... .BBRR.. .BBRR.. ......."),
        ("Repeat", "GGBBRG. GGBBBW. GGBBRG. GGBBBW."),
    ] {
        let extra =
            json!({"bgRelPath": "tiles.png", "bgPos": mode, "__bgPos": place, "bgPivotX": 1});
        let (mut easel, map) = one_level(json!([]), extra);
        easel.viewport = Viewport::unscaled(7, 4);
        assert_eq!(letters(&easel.show(&map)), expected);
    }
}

#[test]
fn parallax_lines_up_at_the_middle_or_shrinks_towards_the_corner() {
    for (uid, expected) in [(6, [6, 3, 2, 2]), (7, [7, 4, 1, 1])] {
        let far = layer("Tiles", json!({"layerDefUid": uid, "gridTiles": [at(2, 0, 0)]}));
        let (mut easel, map) = one_level(json!([far]), json!({"worldX": 100}));
        easel.viewport = Viewport::unscaled(16, 8);
        easel.list.set_viewport(easel.viewport);
        let picture = easel.paint(|list| {
            list.set_camera(Camera::centered_on(vec2(if uid == 6 { 105.0 } else { 104.0 }, 0.0)));
            list.draw(&map);
        });
        assert_eq!(extent_of(&picture, |color| color == RED), Some(expected), "{uid}");
    }
}

#[test]
fn levels_have_places_and_neighbours_within_their_own_world() -> Result<(), Error> {
    let placed = |name, x: i32, y: i32, depth: i32| {
        level(name, json!([]), json!({"worldX": x, "worldY": y, "worldDepth": depth}))
    };
    let free = [
        placed("A", 0, 0, 0),
        placed("Side", 6, 1, 0),
        placed("Corner", -6, -4, 0),
        placed("Apart", 0, 5, 0),
        placed("Above", 2, 2, 1),
        placed("High", 0, 0, 2),
    ];
    let row = [placed("First", -1, -1, 0), with(placed("A", -1, -1, 0), json!({"iid": "other"}))];
    let worlds = json!([{"identifier": "Land", "worldLayout": "Free", "levels": free}, {"identifier": "Sea", "worldLayout": "LinearHorizontal", "levels": row}]);
    let world = Assets::new()
        .world(write(&Folder::new(), &project(json!([]), json!({"worlds": worlds}))))?;
    assert!(world.neighbors(world.map("A")?).map(TileMap::name).eq(["Side", "Corner", "Above"]));
    assert!(world.neighbors(world.map("Sea/A")?).map(TileMap::name).eq(["First"]));
    assert_eq!(world.map("Sea/A")?.bounds(), Rect::new(6.0, 0.0, 6.0, 4.0));
    assert!(world.maps_at(vec2(7.0, 2.5)).map(TileMap::name).eq(["Side", "Above", "A"]));
    assert_refused(world.map("B"), &["game.ldtk", "no map named \"B\""]);
    Ok(())
}

#[test]
fn a_level_follows_its_project_and_its_aseprite_tileset_as_they_are_saved() -> Result<(), Error> {
    let (folder, mut easel) = (Folder::new(), Easel::clear(2, 1));
    let save = |names: &[&str], id| {
        let levels: Vec<_> = names
            .iter()
            .map(|name| {
                level(
                    name,
                    json!([layer("Tiles", json!({"gridTiles": [at(0, 0, id)]}))]),
                    json!({}),
                )
            })
            .collect();
        folder.write(
            "game.ldtk",
            project(json!(levels), json!({})).to_string().replace("tiles.png", "tiles.aseprite"),
        )
    };
    folder.write("tiles.aseprite", AsepriteFile::of_frames(&["RRGG RRGG"]).bytes());
    easel.assets().watch_files()?;
    let world = easel.assets().world(save(&["One"], 0))?;
    let one = world.map("One")?.clone();
    let mut wait_for = |expected: &str| {
        wait_until(|| {
            easel.assets().reload_changed();
            letters(&easel.show(&one)) == expected
        });
    };
    wait_for("RR");
    save(&["New", "One"], 1);
    wait_for("GG");
    folder.write("tiles.aseprite", AsepriteFile::of_frames(&["RRBW RRBW"]).bytes());
    wait_for("BW");
    assert_eq!((world.maps().len(), one.name()), (2, "One"));
    easel.assets().free_world(&world);
    assert_eq!(letters(&easel.show(&one)), "..");
    Ok(())
}

fn sample() -> String {
    let tile = json!({"tilesetUid": 1, "x": 6, "y": 0, "w": 2, "h": 2});
    let point = json!([{"__identifier": "To", "__type": "Point", "__value": {"cx": 1, "cy": 1}}]);
    let one =
        entity("a", json!({"defUid": 6, "width": 5, "__tile": tile, "fieldInstances": point}));
    let grid =
        json!({"intGridCsv": [0, 1, 0, 2, 0, 0], "autoLayerTiles": [at(4, 0, 0), at(3, 1, 1)]});
    let layers =
        json!([layer("Entities", json!({"entityInstances": [one]})), layer("IntGrid", grid)]);
    serde_json::to_string_pretty(&project(json!([level("One", layers, json!({}))]), json!({})))
        .unwrap()
}

#[test]
fn a_broken_old_or_newer_project_is_refused_with_its_cause() {
    let (folder, good) = (Folder::new(), sample());
    folder.save("tiles.png", &lettered(TILES));
    let newer = good.replace("1.5.3", "1.6.0");
    for (text, cause) in [
        (newer.clone(), "from LDtk 1.6.0, and the newest that is supported is 1.5"),
        (newer.replace("\"pxWid\"", "\"width\""), "from LDtk 1.6.0"),
        (good.replace("1.5.3", "0.9.3"), "open it in LDtk 1.0 or later"),
        (good[..good.len() - 40].to_owned(), "EOF while parsing"),
        (good.replace("\"pxWid\"", "\"width\""), "missing field `pxWid` at line"),
        (good.replace("tiles.png", "gone.png"), "level \"One\": layer \"IntGrid\": cannot read"),
        (good.replace("\"__cHei\": 2", "\"__cHei\": 3"), "6 values for 3x3 cells"),
        (good.replace("\"Point\"", "\"Int\""), "entity \"Door\": field \"To\""),
        (good.replace("\"width\": 5", "\"width\": 5e8"), "passes the limit"),
        (level("One", json!([]), json!({})).to_string(), "load the .ldtk file"),
    ] {
        assert_refused(Assets::new().world(folder.write("game.ldtk", text)), &["game.ldtk", cause]);
    }
}

#[test]
fn no_number_or_damage_makes_loading_or_using_a_project_panic() {
    let (good, mut assets, mut loaded) = (sample(), Assets::new(), 0);
    assets.embed("tiles.png", png(&lettered(TILES)));
    let files =
        with_extreme_numbers(&good).map(String::into_bytes).chain(mutations(good.as_bytes(), 1000));
    for file in files {
        assets.embed("game", file);
        let Ok(map) = assets.map("game") else { continue };
        let mut list = DrawList::new();
        list.set_viewport(Viewport::unscaled(8, 8));
        list.draw(&map);
        let solids = map.layers().iter().fold(Solids::new(), Solids::layer);
        let mut body = Body::platformer(Rect::new(0.0, 0.0, 1.0, 1.0));
        body.velocity = vec2(9.0, 9.0);
        body.move_and_slide(&solids, ms(1000));
        let _shadows = solids.shadows(map.bounds());
        assets.free_map(&map);
        loaded += 1;
    }
    assert!(loaded > 100, "{loaded}");
}
