//! What a game can read from a Tiled map.

use sprightly::glam::ivec2;
use sprightly::prelude::*;
use sprightly::{Flips, MapShape, Property};

use crate::files::*;
use crate::maps::*;
use crate::support::Easel;

#[test]
fn objects_give_their_shapes_in_world_units() {
    let body = r#"<objectgroup name="things" offsetx="100">
        <object id="1" name="door" type="exit" x="1" y="2" width="3" height="4"/>
        <object id="2" x="1" y="1" rotation="90"><polygon points="0,0 4,0 0,-2.5"/></object>
        <object id="3" class="spawn" x="5" y="6"><point/></object>
        <object id="4" width="2" height="2"><ellipse/></object>
        <object id="5"><polyline points="0,0 1,1"/></object>
        <object id="6"><text>Keep out</text></object></objectgroup>"#;
    let map = Assets::new().map(tmx(&Folder::new(), SQUARE, body)).unwrap();
    let objects = map.layer("things").unwrap().objects();
    use MapShape::{Ellipse, Point, Polygon, Polyline, Rectangle, Text};
    let shapes: Vec<_> = objects.iter().map(|object| object.shape()).collect();
    assert_eq!(shapes, [Rectangle, Polygon, Point, Ellipse, Polyline, Text]);
    let door = map.object("door").unwrap();
    assert_eq!(
        (door.id(), door.class(), door.bounds()),
        (1, "exit", Rect::new(101.0, 2.0, 3.0, 4.0))
    );
    assert!(objects[1].points()[2].abs_diff_eq(vec2(103.5, 1.0), 1e-4));
    assert_eq!((objects[2].class(), objects[2].position()), ("spawn", vec2(105.0, 6.0)));
    assert_eq!(objects[5].text(), Some("Keep out"));
    assert_refused(map.object("window"), &["map.tmx", "no object named \"window\""]);
}

#[test]
fn properties_keep_their_types_in_both_formats() {
    let folder = Folder::new();
    let xml = r##"<properties><property name="lives" type="int" value="-3"/>
        <property name="pull" type="float" value="2"/><property name="dark" type="bool" value="true"/>
        <property name="sign">one&#10;two</property><property name="fog" type="color" value="#80ff0000"/>
        <property name="next" type="file" value="b\c.tmx"/><property name="key" type="object" value="7"/>
        <property name="boss" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
        </properties>"##;
    let json = r##"{"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2, "properties": [
        {"name": "lives", "type": "int", "value": -3}, {"name": "pull", "type": "float", "value": 2},
        {"name": "dark", "type": "bool", "value": true}, {"name": "sign", "type": "string", "value": "one\ntwo"},
        {"name": "fog", "type": "color", "value": "#80ff0000"}, {"name": "next", "type": "file", "value": "b/c.tmx"},
        {"name": "key", "type": "object", "value": 7}, {"name": "boss", "type": "class", "value": {"hp": 9}}]}"##;
    for path in [tmx(&folder, SQUARE, xml), folder.write("map.tmj", json)] {
        let map = Assets::new().map(path).unwrap();
        let all = map.properties();
        assert_eq!((all.int("lives"), all.bool("dark")), (Some(-3), Some(true)));
        assert_eq!((all.text("sign"), all.int("sign")), (Some("one\ntwo"), None));
        assert_eq!(all.get("pull"), Some(&Property::Float(2.0)));
        assert_eq!(all.get("fog"), Some(&Property::Color(Color::rgba(255, 0, 0, 128))));
        assert_eq!(all.get("next"), Some(&Property::File(folder.path("b/c.tmx"))));
        assert_eq!(all.get("key"), Some(&Property::Object(7)));
        assert!(
            matches!(all.get("boss"), Some(Property::Class(boss)) if boss.int("hp") == Some(9))
        );
    }
}

#[test]
fn a_tile_gives_its_class_properties_and_colliders_flipped_as_it_is() {
    let details = r#"<tile id="2" type="ledge"><properties><property name="grip" type="float" value="0.5"/></properties>
        <objectgroup><object width="2" height="0.5"/></objectgroup></tile></tileset>"#;
    let cells = layer(r#"name="walls""#, 4, &[0, 3, 3 | FLIP_Y, 3 | DIAGONAL]);
    let body = TILESET.replace("</tileset>", details) + &cells;
    let map = Assets::new().map(tmx(&Folder::new(), SQUARE, &body)).unwrap();
    let walls = map.layer("walls").unwrap();
    assert!(walls.tile(ivec2(0, 0)).is_none());
    let tile = walls.tile(ivec2(1, 0)).unwrap();
    assert_eq!((tile.tileset(), tile.id(), tile.class()), ("ground", 2, "ledge"));
    assert_eq!(tile.properties().float("grip"), Some(0.5));
    let colliders = walls.tiles().flat_map(|tile| tile.colliders());
    assert_eq!(
        colliders.map(|collider| collider.bounds()).collect::<Vec<_>>(),
        [
            Rect::new(2.0, 0.0, 2.0, 0.5),
            Rect::new(4.0, 1.5, 2.0, 0.5),
            Rect::new(6.0, 0.0, 0.5, 2.0)
        ]
    );
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template_and_that_templates_tileset() {
    let folder = Folder::new();
    folder.write("sets/ground.tsx", TILESET.replace("tiles.png", "../tiles.png"));
    folder.write(
        "kits/chest.tx",
        r#"<template><tileset firstgid="11" source="../sets/ground.tsx"/>
        <object name="chest" type="loot" gid="12" width="3" height="1"><properties>
        <property name="gold" type="int" value="5"/><property name="lock" value="iron"/></properties></object></template>"#,
    );
    let body = r#"<objectgroup><object template="kits/chest.tx" x="1" y="1" width="2"><properties>
        <property name="gold" type="int" value="50"/></properties></object></objectgroup>"#;
    let mut easel = Easel::clear(4, 1);
    let map = easel.assets().map(tmx(&folder, SQUARE, body)).unwrap();
    assert_eq!(letters(&easel.show(&map)), ".GG.");
    let chest = map.object("chest").unwrap();
    assert_eq!((chest.class(), chest.shape()), ("loot", MapShape::Tile));
    assert_eq!(
        (chest.properties().int("gold"), chest.properties().text("lock")),
        (Some(50), Some("iron"))
    );
}

#[test]
fn the_json_of_early_versions_of_tiled_is_read() {
    let json = r#"{"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2, "properties": {"music": "cave"},
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png", "properties": {},
            "tiles": {"1": {"type": "grass"}}, "tileproperties": {"1": {"solid": true}}}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}]}"#;
    let mut assets = Assets::new();
    assets.embed("old.json", json.as_bytes());
    assets.embed("tiles.png", png(&lettered(TILES)));
    let map = assets.map("old.json").unwrap();
    let tile = map.layers()[0].tiles().next().unwrap();
    assert_eq!((tile.class(), tile.properties().bool("solid")), ("grass", Some(true)));
    assert_eq!(map.properties().text("music"), Some("cave"));
}

#[test]
fn an_object_is_found_by_its_id() {
    let body = r#"<objectgroup><object name="old"/><object id="3" name="lever"/></objectgroup>
        <group><objectgroup><object id="7" name="door"/></objectgroup></group>"#;
    let map = Assets::new().map(tmx(&Folder::new(), SQUARE, body)).unwrap();
    assert_eq!([3, 7].map(|id| map.object_by_id(id).unwrap().name()), ["lever", "door"]);
    assert_refused(map.object_by_id(0), &["map.tmx", "no object with the id 0"]);
}

#[test]
fn a_layer_is_found_by_its_path_and_gives_what_its_groups_pass_on() {
    let body = r##"<group name="town" offsetx="1" parallaxx="0.5" opacity="0.5" tintcolor="#80ffffff">
        <objectgroup name="walls" class="a"/><group name="in/out">
        <objectgroup name="walls" class="b" offsetx="2" offsety="3" parallaxx="0.5" opacity="0.5"/>
        <objectgroup name="roof" class="c"/></group></group><objectgroup name="walls" class="d"/>"##;
    let map = Assets::new().map(tmx(&Folder::new(), SQUARE, body)).unwrap();
    let paths = ["town/walls", "town/in/out/walls", "roof", "walls"];
    assert_eq!(paths.map(|path| map.layer(path).unwrap().class()), ["a", "b", "c", "d"]);
    assert_refused(map.layer("town/roof"), &["no layer named \"town/roof\""]);
    let inner = map.layer(paths[1]).unwrap();
    assert!(inner.groups().eq(["town", "in/out"]));
    assert_eq!(
        (inner.name(), inner.offset(), inner.parallax(), inner.opacity()),
        ("walls", vec2(3.0, 3.0), vec2(0.25, 1.0), 0.25)
    );
}

#[test]
fn tiles_and_tile_objects_give_their_flips() {
    let cells = layer("", 3, &[1, 1 | FLIP_X | DIAGONAL, 1 | FLIP_Y | 1 << 28]);
    let body =
        format!(r#"{TILESET}{cells}<objectgroup><object gid="{}"/></objectgroup>"#, 1 | FLIP_X);
    let parts = |flips: Flips| (flips.x, flips.y, flips.diagonal, flips.sixths);
    let upright = parts(Flips::default());
    for (orientation, expected) in [
        ("orthogonal", [upright, (true, false, true, 0), (false, true, false, 0)]),
        ("hexagonal", [upright, (true, false, false, 1), (false, true, false, 2)]),
    ] {
        let head = SQUARE.replace("orthogonal", orientation);
        let map = Assets::new().map(tmx(&Folder::new(), &head, &body)).unwrap();
        let flips = map.layers()[0].tiles().map(|tile| parts(tile.flips()));
        assert_eq!(Vec::from_iter(flips), expected);
        assert_eq!(parts(map.objects().next().unwrap().flips()), (true, false, false, 0));
    }
}

const PROJECT: &str = r##"{"folders": ["maps"], "propertyTypes": [
    {"type": "enum", "name": "Side", "values": ["left"]},
    {"type": "class", "name": "Stats", "members": [{"name": "hp", "type": "int", "value": 3},
        {"name": "glow", "type": "color", "value": ""}, {"name": "pace", "type": "float", "value": 1}]},
    {"type": "class", "name": "Chest", "members": [{"name": "gold", "type": "int", "value": 1},
        {"name": "icon", "type": "file", "value": "art/chest.png"},
        {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 8}}]},
    {"type": "class", "name": "Vault", "members": [{"name": "gold", "type": "int", "value": 2}]}]}"##;

#[test]
fn whatever_has_a_class_takes_its_defaults_from_the_project_above_the_map() {
    let folder = Folder::new();
    folder.write("another.tiled-project", r#"{"folders": ["elsewhere"]}"#);
    folder.write("game.tiled-project", PROJECT);
    folder.save("maps/deep/tiles.png", &lettered(TILES));
    let gold = |amount| {
        format!("<properties><property name='gold' type='int' value='{amount}'/></properties>")
    };
    let tiles = format!(
        "<tile id='0' type='Chest'><objectgroup><object type='Vault'/></objectgroup></tile>
        <tile id='1'>{}</tile></tileset>",
        gold(3)
    );
    let text = format!(
        "<map {SQUARE} class='Vault'>{}{}<objectgroup><object type='Chest'/><object gid='1'/>
        <object gid='1' type='Vault'/><object gid='2' type='Vault'/>
        <object type='Vault'>{}</object><object type='Unknown'/></objectgroup></map>",
        TILESET.replace("</tileset>", &tiles),
        layer("class='Vault'", 1, &[1]),
        gold(4)
    );
    let map = Assets::new().map(folder.write("maps/deep/a.tmx", text)).unwrap();
    let amounts = map.objects().map(|object| object.properties().int("gold"));
    assert_eq!(Vec::from_iter(amounts), [Some(1), Some(1), Some(2), Some(3), Some(4), None]);
    assert_eq!(map.objects().nth(2).unwrap().properties().iter().count(), 1);
    let tile = map.layers()[0].tiles().next().unwrap();
    let collider = tile.colliders().next().unwrap();
    let others = [map.properties(), map.layers()[0].properties(), collider.properties()];
    assert_eq!(others.map(|all| all.int("gold")), [Some(2); 3]);
    assert_eq!(tile.properties().get("icon"), Some(&Property::File(folder.path("art/chest.png"))));
    let Some(Property::Class(stats)) = tile.properties().get("stats") else { panic!() };
    assert_eq!((stats.int("hp"), stats.float("pace")), (Some(8), Some(1.0)));
}

#[test]
fn a_class_valued_property_has_its_members_types_and_defaults_in_both_formats() {
    let xml = format!(
        r##"<map {SQUARE}><properties><property name="boss" type="class" propertytype="Stats">
        <properties><property name="glow" type="color" value="#ffff0000"/>
        <property name="pace" type="float" value="2"/></properties></property></properties></map>"##
    );
    let json = r##"{"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2, "properties": [{"name": "boss",
        "type": "class", "propertytype": "Stats", "value": {"glow": "#ffff0000", "pace": 2}}]}"##;
    for text in [&xml, json] {
        let mut assets = Assets::new();
        assets.embed("game.tiled-project", PROJECT.as_bytes());
        assets.embed("maps/a", text.as_bytes().to_vec());
        let map = assets.map("maps/a").unwrap();
        let Some(Property::Class(boss)) = map.properties().get("boss") else { panic!() };
        let (red, three, two) =
            (Property::Color(Color::rgb(255, 0, 0)), Property::Int(3), Property::Float(2.0));
        assert_eq!(Vec::from_iter(boss.iter()), [("glow", &red), ("hp", &three), ("pace", &two)]);
    }
}

#[test]
fn a_broken_project_or_a_class_that_holds_itself_is_an_error_that_names_it() {
    let endless = PROJECT.replace(r#""propertyType": "Stats""#, r#""propertyType": "Chest""#);
    for (project, cause) in [(&PROJECT[..50], "Tiled project"), (&endless, "32 levels")] {
        let mut assets = Assets::new();
        assets.embed("game.tiled-project", project.as_bytes().to_vec());
        assets.embed("a.tmx", format!("<map {SQUARE} class='Chest'/>").into_bytes());
        assert_refused(assets.map("a.tmx"), &["a.tmx", "game.tiled-project", cause]);
    }
}
