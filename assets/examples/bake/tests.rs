//! Tests of the baker, from source text to files.

use std::path::Path;
use std::{env, fs, process};

use clap::Parser;
use serde_json::{Value, json};

use crate::palette::Palette;
use crate::sheet::Sheet;
use crate::sprite::{self, Sprite};
use crate::{Options, aseprite, bake, source};

const PALETTE: &str = "ink 0=12101c 1=1a1b2e\nflame y=ffc857\nsea u=1f5f5b g=3f9070\n";
const SAMPLE: &str = "# A sample.\n@sprite dot 3x3\n@outline\n...\n.y.\n...\n\n\
    @sprite blink 2x1\n@frame 40\ny.\n@frame 60\n.y\n\n\
    @sprite box 4x3\n@slice 1 0 2 1\n@pivot 2 3\n1111\n1111\n1111\n";

fn parse(palette: &str, sprites: impl AsRef<[u8]>) -> Result<Vec<Sprite>, String> {
    let palette = Palette::parse(Path::new("palette.txt"), palette.as_bytes())?;
    sprite::parse(&[("a.sprites".into(), sprites.as_ref().to_vec())], &palette)
}

#[test]
fn the_baked_files_match_their_sources() {
    const STALE: &str = "is stale; run `cargo run -p lampthief-assets --example bake`";
    let Options { art, out, .. } = Options::parse_from(["bake"]);
    let sprites = source::load(&art).unwrap();
    let sheet = Sheet::pack(&sprites);
    let image = image::open(out.join("sheet.png")).unwrap().into_rgba8();
    assert!(image == sheet.image, "sheet.png {STALE}");
    let json: Value = serde_json::from_slice(&fs::read(out.join("sheet.json")).unwrap()).unwrap();
    let fresh = aseprite::describe(&sprites, &sheet);
    assert!(json == fresh, "sheet.json {STALE}");
}

#[test]
fn every_frame_lies_intact_where_the_sheet_says() {
    let sprites = source::load(&Options::parse_from(["bake"]).art).unwrap();
    let sheet = Sheet::pack(&sprites);
    for (frame, at) in sprites.iter().flat_map(|s| &s.frames).zip(&sheet.frames) {
        let cut = image::imageops::crop_imm(&sheet.image, at.x, at.y, at.w, at.h);
        assert!(cut.to_image() == frame.image, "{}", frame.name);
    }
}

#[test]
fn an_outline_inks_sides_but_not_corners() {
    let drawn = parse(PALETTE, "@sprite dot 3x3\n.0.\n0y0\n.0.").unwrap();
    assert_eq!(parse(PALETTE, SAMPLE).unwrap()[0].frames, drawn[0].frames);
}

#[test]
fn animations_become_tags_and_borders_become_slices() {
    let sprites = parse(PALETTE, SAMPLE).unwrap();
    let json = aseprite::describe(&sprites, &Sheet::pack(&sprites));
    let frames = json["frames"].as_array().unwrap();
    let column = |key: &str| Value::from_iter(frames.iter().map(|frame| frame[key].clone()));
    assert_eq!(column("filename"), json!(["dot", "blink.0", "blink.1", "box"]));
    assert_eq!(column("duration"), json!([100, 40, 60, 100]));
    assert_eq!(
        json["meta"]["frameTags"],
        json!([{ "name": "blink", "from": 1, "to": 2, "direction": "forward" }])
    );
    assert_eq!(
        json["meta"]["slices"],
        json!([{ "name": "box", "keys": [{
            "frame": 3,
            "bounds": { "x": 0, "y": 0, "w": 4, "h": 3 },
            "center": { "x": 1, "y": 0, "w": 1, "h": 2 },
            "pivot": { "x": 2, "y": 3 },
        }] }])
    );
}

#[test]
fn a_swap_copies_the_matching_sprites_in_another_ramp() {
    let originals = "@sprite a.x 4x1\n@pivot 1 1\n01y.\n@sprite b 1x1\n@frame 9\n1\n\
        @sprite bb 1x1\n1\n";
    let copies = "@sprite wet.a.x 4x1\n@pivot 1 1\nugy.\n@sprite wet.b 1x1\n@frame 9\ng\n";
    assert_eq!(
        parse(PALETTE, format!("@swap wet. ink=sea a.* b\n{originals}")).unwrap(),
        parse(PALETTE, format!("{originals}{copies}")).unwrap()
    );
}

#[test]
fn a_swap_mistake_names_its_file_line_and_cause() {
    for (swap, start) in [
        ("@swap", "expected `@swap PREFIX"),
        ("@swap ink=sea a", "expected `@swap PREFIX"),
        ("@swap wet. a", "expected `@swap PREFIX"),
        ("@swap wet. ink=sea", "expected `@swap PREFIX"),
        ("@swap wet. ink=sky a", "the palette has no `sky` ramp"),
        ("@swap wet. ink=flame a", "the ramps `ink` and `flame` differ"),
        ("@swap wet. ink=sea a b*", "`b*` matches no drawn sprite"),
        ("@swap a ink=sea a", "`aa` is already defined"),
    ] {
        let text = format!("@sprite a 1x1\n1\n@sprite aa 1x1\n1\n{swap}");
        let message = parse(PALETTE, text).unwrap_err();
        assert!(message.starts_with(&format!("a.sprites:5: {start}")), "{message}");
    }
}

#[test]
fn an_editors_habits_read_the_same_as_a_clean_file() {
    let habits: [fn(&str) -> String; 5] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \t\n"),
        |text| text.trim_end().to_owned(),
    ];
    let clean = parse(PALETTE, SAMPLE).unwrap();
    for habit in habits {
        assert_eq!(parse(&habit(PALETTE), habit(SAMPLE)).unwrap(), clean);
    }
}

#[test]
fn a_sprite_mistake_names_its_file_line_and_cause() {
    let cases: [(&[u8], &str); 14] = [
        (b"yy", "1: expected `@sprite NAME"),
        (b"@sprite a 0x1", "1: expected `WIDTHxHEIGHT"),
        (b"@sprite a 2x1\n\ny", "3: the row is 1 pixels wide"),
        (b"@sprite a 1x2\ny", "1: the frame has 1 rows"),
        (b"@sprite a 2x1\nyq", "2: 'q' at pixel 2"),
        (b"@sprite a 1x1\n\xff", "2: this is not UTF-8"),
        (b"@sprite a 1x1\n@glow", "2: unknown directive `@glow`"),
        (b"@sprite a 1x1\n@frame 0", "2: expected `@frame"),
        (b"@sprite a 1x1\ny\n@frame 9", "3: rows come before"),
        (b"@sprite a 2x2\n@slice 1 0 1 0", "2: the slice's borders"),
        (b"@sprite a 1x1\n@pivot 2 0", "2: the pivot is outside"),
        (b"@sprite a 1x1\n@outline\n@outline", "3: `@outline` is"),
        (b"@sprite a 1x1\n@outline\ny", "3: pixel 1 of the row"),
        (b"@sprite a.0 1x1\ny\n@sprite a 1x1\n@frame 9\ny", "3: `a.0`"),
    ];
    for (text, start) in cases {
        let message = parse(PALETTE, text).unwrap_err();
        let start = format!("a.sprites:{start}");
        assert!(message.starts_with(&start), "{message}");
    }
}

#[test]
fn a_palette_mistake_names_its_file_line_and_cause() {
    for (text, start) in [
        ("ink 0=12101", "1: `0=12101` is not a colour"),
        ("ink 0=12101c\nsky 0=ffffff", "2: `0` is already defined"),
        ("0=12101c 1=ffffff", "1: expected `RAMP"),
        ("sky 0=ffffff", "1: the palette has no `ink` ramp"),
    ] {
        let message = parse(text, "").unwrap_err();
        let start = format!("palette.txt:{start}");
        assert!(message.starts_with(&start), "{message}");
    }
}

#[test]
fn a_mistake_leaves_the_last_bake_untouched() {
    let dir = env::temp_dir().join(format!("lampthief-bake-{}", process::id()));
    fs::create_dir_all(&dir).unwrap();
    fs::write(dir.join("palette.txt"), PALETTE).unwrap();
    fs::write(dir.join("a.sprites"), SAMPLE).unwrap();
    let options = Options { art: dir.clone(), out: dir.clone(), contact: None };
    let baked = || ["sheet.png", "sheet.json"].map(|name| fs::read(dir.join(name)).unwrap());
    bake(&options).unwrap();
    let before = baked();

    fs::write(dir.join("b.sprites"), "@sprite new 1x1\ny\n@sprite dot 1x1\ny").unwrap();
    assert!(bake(&options).unwrap_err().contains("b.sprites:3: "));
    assert_eq!(baked(), before);
    fs::remove_dir_all(&dir).unwrap();
}

#[test]
fn relief_slopes_down_from_a_pale_pixel_on_every_side() {
    let sprites = parse(PALETTE, "@relief stud\n@sprite stud 3x3\n111\n1y1\n111").unwrap();
    let (name, image) = (&sprites[1].frames[0].name, &sprites[1].frames[0].image);
    let leaning = |x, y| [0, 1].map(|channel| (i32::from(image[(x, y)][channel]) - 128).signum());
    assert_eq!(name, "normals.stud");
    assert_eq!(
        [leaning(0, 1), leaning(2, 1), leaning(1, 0), leaning(1, 2), leaning(1, 1)],
        [[-1, 0], [1, 0], [0, 1], [0, -1], [0, 0]]
    );
    assert!(parse(PALETTE, "@relief wall").unwrap_err().ends_with("matches no drawn sprite"));
}
