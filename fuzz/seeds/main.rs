//! Writes each target's first inputs under `corpus/`.

#[allow(dead_code)]
#[path = "../../engine/tests/engine/aseprite_file.rs"]
mod aseprite_file;

use std::io::{self, Write};
use std::{fs, iter};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::write::GzEncoder;
// It has the hooks that instrumented code calls.
use libfuzzer_sys as _;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;

use self::aseprite_file::{AsepriteFile, CelChunk, GROUP, LAYER, LayerChunk, longs, on, words};
use self::files::{lettered, zlib};

/// What the tests' builder needs of the tests' helpers.
mod files {
    use std::io::Write;

    use flate2::write::ZlibEncoder;
    use sprightly::{Color, Pixels};

    pub fn lettered(rows: &str) -> Pixels {
        Pixels::from_art(rows, &[('R', Color::rgba(255, 0, 0, 200)), ('W', Color::WHITE)])
    }

    pub fn zlib(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::none());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }
}

const RECORDING: &str = r#"{"sprightly_recording":1}
{"seed":7}
{"window":{"size":[8,2],"scale_factor":1.0,"has_gpu":true,"is_fullscreen":false}}
{"event":{"Pressed":"W"}}
{"event":{"Pad":[0,{"Moved":["Left",[0.25,-1.0]]}]}}
{"frame":16000000}
"end"
"#;

fn main() -> io::Result<()> {
    let settings = include_str!("../../game/src/settings/format-1.toml");
    let wide = iter::once(0xfeff).chain(settings.encode_utf16()).flat_map(u16::to_le_bytes);
    let sheets = [
        include_str!("aseprite.json"),
        include_str!("ignore-empty.json"),
        include_str!("packer.json"),
    ];
    let atlases =
        [include_str!("new.atlas"), include_str!("old.atlas"), include_str!("starling.xml")];
    let fonts = [include_str!("text.fnt"), include_str!("xml.fnt")];
    for (target, seeds) in [
        ("saves", saves()?),
        ("settings", vec![settings.into(), wide.collect(), "shake = 5\r\n[later]\r\na = 1".into()]),
        ("sheets", sheets.map(Vec::from).into()),
        ("aseprite", aseprite()),
        ("atlases", atlases.map(Vec::from).into()),
        ("fonts", fonts.map(Vec::from).into()),
        ("maps", maps()?),
        ("worlds", worlds()?),
        ("edits", vec![sprightly_fuzz::sample_edits()]),
        ("recordings", vec![RECORDING.into()]),
    ] {
        fs::create_dir_all(format!("corpus/{target}"))?;
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(format!("corpus/{target}/seed-{index}"), seed)?;
        }
    }
    Ok(())
}

fn saves() -> io::Result<Vec<Vec<u8>>> {
    let mut seeds = lampthief::fuzzing::saved_runs();
    for fixture in fs::read_dir("../game/src/save/tests/format-1")? {
        let mut file: Value = serde_json::from_slice(&fs::read(fixture?.path())?)?;
        if let Some(Value::Array(lines)) = file["data"].get_mut("log") {
            lines.truncate(2);
        }
        seeds.push(serde_json::to_vec(&file["data"])?);
    }
    Ok(seeds)
}

fn aseprite() -> Vec<Vec<u8>> {
    let mut animated = AsepriteFile::of_frames(&["RW .R", "W. RR"]);
    animated.tags(&[("walk", [0, 2, 2, 3]), ("back", [1, 1, 1, 0])]);
    animated.slice("box", 3, &[&[0, 0, 0, 2, 2, 1, 1, 1, 1, 0, 0]]);
    animated.frame(5).cel(on(0), 1, &[words(&[0])]).chunk(0x2007, &[words(&[2, 0])]);

    let mut tiled = AsepriteFile::new(4, 4, &[LayerChunk { kind: 2, ..LAYER }]);
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let tiles = zlib(&longs(&[1, 1 << 31 | 1, 1 << 30 | 1, 1 << 29 | 1]));
    tiled.tileset(&lettered(".. .. RW W."));
    tiled.cel(on(0), 3, &[words(&[2, 2, 32]), masks, vec![0; 10], tiles]);

    let mut files = vec![animated, tiled];
    for (bits, mode) in [(8, 0), (16, 1), (32, 9), (32, 13)] {
        let inner = LayerChunk { depth: 1, mode, opacity: 128, ..LAYER };
        let mut file = AsepriteFile::new(3, 3, &[LAYER, GROUP, inner]);
        (file.bits, file.flags) = (bits, 3);
        file.chunk(0x0004, &[words(&[1]), vec![0, 2, 9, 9, 9, 200, 0, 0]]);
        file.chunk(0x2019, &[longs(&[2, 1, 1, 0, 0]), words(&[0]), vec![0, 200, 0, 255]]);
        for cel in [on(0), CelChunk { corner: [-1, 1], z_index: -1, ..on(2) }] {
            file.cel(cel, 0, &[words(&[2, 2]), [1, 200, 90, 255].repeat(4)]);
        }
        files.push(file);
    }
    files.iter().map(AsepriteFile::bytes).collect()
}

fn maps() -> io::Result<Vec<Vec<u8>>> {
    let gids = longs(&[1, 0, 1 << 31 | 2, 1 << 29 | 3]);
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&gids)?;
    let mut seeds = Vec::new();
    for (orientation, compression, data) in [
        ("orthogonal", "", gids.clone()),
        ("isometric", "zlib", zlib(&gids)),
        ("staggered", "gzip", gzip.finish()?),
        ("hexagonal", "zstd", compress_to_vec(&*gids, CompressionLevel::Fastest)),
    ] {
        let [set, thing] = [include_str!("set.tsx"), include_str!("thing.tx")];
        let xml =
            [include_str!("map.tmx"), set, thing, include_str!("game.tiled-project")].join("\0");
        for text in [&xml, include_str!("map.tmj")] {
            let text = text.replace("ORIENTATION", orientation).replace("COMPRESSION", compression);
            seeds.push(text.replace("DATA", &STANDARD.encode(&data)).into());
        }
    }
    Ok(seeds)
}

fn worlds() -> io::Result<Vec<Vec<u8>>> {
    let whole = include_str!("project.ldtk");
    let mut project: Value = serde_json::from_str(whole)?;
    let level = project["levels"][0].to_string();
    project["levels"][0]["layerInstances"] = Value::Null;
    project["levels"][0]["externalRelPath"] = "part".into();
    let tiled = r#"{"maps": [{"fileName": "part", "x": 4, "y": -8}],
        "patterns": [{"regexp": "part(\\d*)(.*)", "multiplierX": 8, "offsetY": 2}]}"#;
    let map = r#"<map orientation="isometric" width="1" height="1" tilewidth="4" tileheight="4">
        <imagelayer><image source="tiles.png"/></imagelayer></map>"#;
    Ok([whole.into(), format!("{project}\0{level}"), format!("{tiled}\0{map}")]
        .map(Vec::from)
        .into())
}
