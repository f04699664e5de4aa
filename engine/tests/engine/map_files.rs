//! The ways that a Tiled map can be saved, and broken.

use std::fs;
use std::io::Write;

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use sprightly::prelude::*;

use crate::aseprite_file::longs;
use crate::files::*;
use crate::maps::*;
use crate::support::*;

const GIDS: [u32; 4] = [1, 0, 4 | FLIP_X, 3];
const PICTURE: &str = "RR.. RR.. GRBB WBBB";

fn tmj(rest: &str) -> String {
    format!(r#"{{"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2, {rest}}}"#)
}

#[test]
fn every_encoding_gives_the_same_picture_in_xml_and_in_json() {
    let bytes = longs(&GIDS);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let elements = GIDS.map(|gid| format!(r#"<tile gid="{gid}"/>"#).replace(r#" gid="0""#, ""));
    let mut forms =
        vec![(format!("<data>{}</data>", elements.concat()), format!(r#""data": {GIDS:?}"#))];
    for (compression, packed) in [
        ("", bytes.clone()),
        ("zlib", zlib(&bytes)),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
    ] {
        let text = base64(&packed);
        forms.push((
            format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n</data>"),
            format!(r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#),
        ));
    }
    let mut easel = Easel::clear(4, 4);
    for (xml, json) in forms {
        let folder = Folder::new();
        let xml =
            tmx(&folder, SQUARE, &format!(r#"{TILESET}<layer width="2" height="2">{xml}</layer>"#));
        folder.write("set.tsj", r#"{"tilewidth": 2, "tileheight": 2, "image": "tiles.png"}"#);
        let json = tmj(&format!(
            r#""tilesets": [{{"firstgid": 1, "source": "set.tsj"}}],
            "layers": [{{"type": "tilelayer", "width": 2, "height": 2, {json}}}]"#
        ));
        for path in [xml, folder.write("map.json", json)] {
            assert_eq!(letters(&easel.show_map(&path)), PICTURE);
        }
    }
}

#[test]
fn an_infinite_map_has_chunks_on_both_sides_of_the_origin() {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET);
    let xml = r#"<tileset firstgid="1" source="set.tsx"/><layer><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="1" height="1">2</chunk>
        </data></layer><layer width="9" height="9"><data encoding="csv"/></layer>"#;
    let json = r#""infinite": true, "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "chunks": [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 1]},
        {"x": 0, "y": 0, "width": 1, "height": 1, "data": [2]}]}]}]"#;
    let mut easel = Easel::clear(4, 4);
    let head = format!(r#"{SQUARE} infinite="1""#);
    for path in [tmx(&folder, &head, xml), folder.write("map.tmj", tmj(json))] {
        let map = easel.assets().map(path).unwrap();
        assert_eq!(map.bounds(), Rect::new(-32.0, -32.0, 64.0, 64.0));
        let picture = easel.paint(|list| {
            list.set_camera(Camera::centered_on(Vec2::ZERO));
            list.draw(&map);
        });
        assert_eq!(letters(&picture), "RR.. RR.. ..GG ..GG");
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let clean = tmx(&folder, SQUARE, &(TILESET.to_owned() + &layer("", 2, &GIDS)));
    let clean = fs::read_to_string(clean).unwrap();
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    folder.save("für dich/tiles 1.PNG", &lettered(TILES));
    let inline =
        format!("><data encoding=\"base64\">{}</data></image>", base64(&png(&lettered(TILES))));
    let mut easel = Easel::clear(4, 4);
    for (saved, index) in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace("tiles.png", r".\für dich\tiles 1.PNG").into_bytes(),
        clean.replace("<map", "<!DOCTYPE map SYSTEM \"map.dtd\"><map").into_bytes(),
        clean.replace(r#" source="tiles.png"/>"#, &inline).into_bytes(),
    ]
    .into_iter()
    .zip(0..)
    {
        let path = folder.write(&format!("côte {index}.TMX"), saved);
        assert_eq!(letters(&easel.show_map(&path)), PICTURE, "{index}");
    }
}

#[test]
fn a_file_url_names_a_tileset_or_an_image() {
    let folder = Folder::new();
    folder.save("tiles.png", &lettered(TILES));
    let path = folder.path("").to_string_lossy().replace(' ', "%20").replace('é', "%C3%A9");
    let path = path.trim_start_matches('/');
    let mut easel = Easel::clear(4, 4);
    for start in ["file:///", "FILE://localhost/", "file:/"] {
        folder.write("100%.tsx", TILESET.replace("tiles.png", &format!("{start}{path}tiles.png")));
        let tileset = format!(r#"<tileset firstgid="1" source="{start}{path}100%.tsx"/>"#);
        let elsewhere = Folder::new();
        let map = tmx(&elsewhere, SQUARE, &(tileset + &layer("", 2, &GIDS)));
        assert_eq!(letters(&easel.show_map(&map)), PICTURE, "{start}");
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let load = |encoding: &str, name: &[u8]| {
        let head = format!("<?xml version='1.0' encoding = '{encoding}'?><map {SQUARE}>");
        let mut assets = Assets::new();
        assets
            .embed("a.tmx", [head.as_bytes(), b"<objectgroup name='", name, b"'/></map>"].concat());
        assets.map("a.tmx").map(|map| map.layers()[0].name().to_owned())
    };
    assert_eq!(load("ISO-8859-1", b"for\xeat").unwrap(), "forêt");
    assert_eq!(load("windows-1252", b"c\x9cur \x80").unwrap(), "cœur €");
    for label in ["latin-1", "ISO_8859_1", "Windows1252", "CP-1252"] {
        assert_eq!(load(label, b"for\xeat").unwrap(), "forêt");
    }
    assert_eq!(load("Shift_JIS", b"\x90\x58").unwrap(), "森");
    for label in ["utf-16", "US-ASCII", "unheard-of"] {
        assert_eq!(load(label, "forêt".as_bytes()).unwrap(), "forêt");
    }
    assert_refused(load("UTF-8", b"for\xeat"), &["a.tmx", "line 1 is not UTF-8"]);
}

#[test]
fn a_templates_lost_tile_and_tileds_own_tileset_are_left_out_with_a_warning() {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET);
    folder.write(
        "kit.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object name="chest" gid="99"/></template>"#,
    );
    let body = format!(
        r#"{TILESET}<tileset firstgid="5" source=":/automap-tiles.tsx"/>{}
        <objectgroup><object template="kit.tx" y="2"/></objectgroup>"#,
        layer("", 2, &[5, 2])
    );
    let mut easel = Easel::clear(4, 1);
    let heard = warnings(|| {
        let map = easel.assets().map(tmx(&folder, SQUARE, &body)).unwrap();
        assert_eq!(letters(&easel.show(&map)), "..GG");
        assert!(map.object("chest").unwrap().sprite().is_none());
    });
    assert!(heard.contains("kit.tx: tile 99") && heard.contains(":/automap-tiles.tsx"), "{heard}");
}

#[test]
fn maps_share_an_image_until_the_last_of_them_is_freed() {
    let folder = Folder::new();
    let first = tmx(&folder, SQUARE, &(TILESET.to_owned() + &layer("", 2, &GIDS)));
    let second = folder.write("other.tmx", fs::read(&first).unwrap());
    let mut easel = Easel::clear(4, 4);
    let maps = [first, second].map(|path| easel.assets().map(path).unwrap());
    let images = maps.each_ref().map(|map| map.layers()[0].tiles().next().unwrap().image());
    assert_eq!(images[0], images[1]);
    easel.assets().free_map(&maps[0]);
    easel.assets().free_map(&maps[0]);
    assert_eq!(letters(&easel.show(&maps[1])), PICTURE);
    easel.assets().free_map(&maps[1]);
    assert_eq!(letters(&easel.show(&maps[1])), ".... .... .... ....");
}

#[test]
fn a_missing_image_is_named_with_every_file_that_led_to_it() {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET.replace("tiles.png", "gone.png"));
    folder.write(
        "kit.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>"#,
    );
    let path = tmx(&folder, SQUARE, r#"<objectgroup><object template="kit.tx"/></objectgroup>"#);
    assert_refused(
        Assets::new().map(path),
        &["map.tmx", "kit.tx", "set.tsx", "cannot read", "gone.png"],
    );
}

#[test]
fn a_broken_or_vast_map_is_refused_by_name_before_any_large_allocation() {
    let folder = Folder::new();
    let good = tmx(&folder, SQUARE, &(TILESET.to_owned() + &layer(r#"name="floor""#, 2, &GIDS)));
    let good = fs::read_to_string(good).unwrap();
    let nested = "<group>".repeat(500) + &"</group>".repeat(500) + "</map>";
    let bomb = format!(r#""base64" compression="zlib">{}<!--"#, base64(&zlib(&vec![0; 8 << 20])));
    for (saved, cause) in [
        (good.replace("</map>", ""), "broken XML"),
        (good.replace("orthogonal", "oblique"), "the orientation \"oblique\" is not supported"),
        (good.replace("\"csv\"", "\"morse\""), "the encoding \"morse\" is not supported"),
        (good.replace("1, 0,", "1,"), "layer \"floor\": it has too few tiles"),
        (good.replace("1, 0,", "1, x,"), "\"x\" is not a tile number"),
        (good.replace("firstgid=\"1\"", "firstgid=\"2\""), "no tileset has tile 1"),
        (good.replace("firstgid=\"1\"", "firstgid=\"one\""), "line 3: firstgid is \"one\""),
        (good.replace("tilewidth=\"2\"", "tilewidth=\"0\""), "tile size"),
        (good.replace("tiles.png", "map.tmx"), "a Tiled file, not a PNG"),
        (good.replace(" width=\"2\"", " width=\"2000000000\""), "past the limit"),
        (good.replace("</map>", &nested), "nesting passes the limit"),
        (good.replace("\"csv\">", &bomb).replace("</data>", "--></data>"), "too many tiles"),
        (good.replace("<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map"), "DTD"),
        (tmj(&r#""layers": [{"#.repeat(500)), "recursion limit"),
        (TILESET.to_owned(), "it holds a <tileset>"),
        (String::new(), "it is empty"),
    ] {
        let (mut assets, path) = (Assets::new(), folder.write("map.tmx", saved));
        let load = || assert_refused(assets.map(path), &["map.tmx", cause]);
        assert!(peak_bytes(load) < 2 << 20, "{cause}");
    }
}

#[test]
fn what_a_map_cannot_show_is_named_in_a_warning() {
    for (body, warning) in [
        (layer(r#"mode="multiply""#, 1, &[1]), "the blend mode \"multiply\""),
        (layer("", 2, &[1, 99]), "tile 99 is not in its tileset"),
        ("<objectgroup><object><text>Hi</text></object></objectgroup>".into(), "text objects"),
    ] {
        let folder = Folder::new();
        let path = tmx(&folder, SQUARE, &(TILESET.to_owned() + &body));
        let heard = warnings(|| _ = Assets::new().map(path).unwrap());
        assert!(heard.contains("map.tmx") && heard.contains(warning), "{heard}");
    }
}

#[test]
fn no_extreme_number_makes_loading_drawing_or_reading_a_map_panic() {
    let body = r#"width="2" height="2" tilewidth="2" tileheight="2" hexsidelength="1" infinite="1">
        <tileset firstgid="1" tilewidth="2" tileheight="2" margin="0" spacing="0">
        <tileoffset x="1" y="1"/><image source="a.png"/><tile id="0">
        <animation><frame tileid="1" duration="1"/></animation>
        <objectgroup><object x="1" width="1"/></objectgroup></tile></tileset>
        <tileset firstgid="9"><tile id="0" x="1" width="2" height="2"><image source="a.png"/></tile></tileset>
        <layer x="0" offsetx="1" parallaxy="1" opacity="1"><data encoding="csv">
        <chunk x="0" y="0" width="2" height="1">1,9</chunk></data></layer>
        <objectgroup><object gid="1" x="1" y="1" width="2" rotation="5"/></objectgroup>
        <imagelayer repeatx="1" offsety="1"><image source="a.png"/></imagelayer></map>"#;
    let (mut assets, mut list) = (Assets::new(), DrawList::new());
    assets.embed("a.png", png(&lettered(TILES)));
    list.set_viewport(Viewport::unscaled(8, 8));
    for orientation in ["orthogonal", "isometric", "hexagonal"] {
        for text in with_extreme_numbers(&format!("<map orientation=\"{orientation}\" {body}")) {
            assets.embed("map.tmx", text.into_bytes());
            match assets.map("map.tmx") {
                Ok(map) => {
                    list.clear();
                    list.draw(&map);
                    map.cell_bounds(map.cell_at(map.picture_bounds().max));
                    assert!(map.layers()[0].tiles().flat_map(|tile| tile.colliders()).count() <= 2);
                    assets.free_map(&map);
                }
                refusal => assert_refused(refusal, &["map.tmx"]),
            }
        }
    }
}

#[test]
fn a_map_of_1024_by_1024_cells_with_eight_full_layers_loads_from_csv() {
    let csv = ("1001,1002,1003,1004,".repeat(256) + "\n").repeat(1024);
    let full =
        format!("<layer width='1024' height='1024'><data encoding='csv'>{csv}</data></layer>");
    let body = TILESET.replace("firstgid=\"1\"", "firstgid=\"1001\"") + &full.repeat(8);
    let map = Assets::new().map(tmx(&Folder::new(), SQUARE, &body)).unwrap();
    let last = map.layers().iter().map(|layer| layer.tile(ivec2(1023, 1023)).unwrap().id());
    assert_eq!(Vec::from_iter(last), [3; 8]);
}
