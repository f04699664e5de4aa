//! Files in a format that the engine does not read, or that another call reads.

use sprightly::prelude::*;

use crate::files::*;
use crate::maps::SQUARE;

#[test]
fn an_unsupported_format_is_refused_by_its_name_whatever_it_is_loaded_as() {
    let files: [(&[u8], &str); 19] = [
        (b"RIFF\x24\0\0\0WEBPVP8 ", "a WebP image"),
        (b"\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x20\x08\0\0\0\0", "a TGA image"),
        (b"II*\0\x08\0\0\0", "a TIFF image"),
        (b"8BPS\0\x01", "Photoshop"),
        (b"DDS \x7c\0\0\0", "a DDS texture"),
        (b"\xabKTX 20\xbb\r\n\x1a\n", "a KTX texture"),
        (b"qoif\0\0\0\x01", "a QOI image"),
        (b"\0\0\0\x1cftypavif", "an AVIF image"),
        (b"FORM\0\0\0\x04AIFF", "AIFF"),
        (b"wOFF\0\x01\0\0", "a WOFF font"),
        (b"BMF\x03\x01", "a binary BMFont file"),
        (b"PK\x03\x04", "a ZIP archive"),
        (b"<?xml version='1.0'?>\n<!-- <map> -->\n<svg width='1'/>", "an SVG image"),
        (b"\xef\xbb\xbf<!DOCTYPE plist PUBLIC 'a' 'b'><plist/>", "a property list"),
        (b"bplist00", "a property list"),
        (b"<TextureAtlas><sprite n='a'/></TextureAtlas>", "generic XML"),
        (b"{\n\t\"ogmoVersion\": \"3.4.0\"}", "an Ogmo Editor file"),
        (b"{\"skeleton\": {\"spine\": \"4.1\"}}", "a Spine skeleton"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS"),
    ];
    let mut assets = Assets::new();
    for (name, inside) in [
        ("layer", "<imagelayer><image source='a.png'/></imagelayer>"),
        ("set", "<tileset source='a.png'/>"),
    ] {
        assets.embed(name, format!("<map {SQUARE}>{inside}</map>").into_bytes());
    }
    for (bytes, format) in files {
        assets.embed("a.png", bytes);
        let parts = ["a.png", format];
        assert_refused(Pixels::decode("a.png", bytes), &parts);
        assert_refused(assets.image("a.png"), &parts);
        assert_refused(assets.sheet("a.png"), &parts);
        for map in ["a.png", "layer", "set"] {
            assert_refused(assets.map(map), &parts);
        }
    }
}

#[test]
fn a_file_for_another_call_is_refused_as_what_it_is() {
    let mut assets = Assets::new();
    assets.embed("image", png(&lettered("R")));
    assets.embed("sheet", &b"{\"frames\": []}"[..]);
    assets.embed("font", &b"info face=\"a\" size=8"[..]);
    assert_refused(assets.sheet("image"), &["it is a PNG image, not a sheet"]);
    assert_refused(assets.map("sheet"), &["it is a JSON sheet, not a Tiled map"]);
    assert_refused(assets.image("font"), &["it is a BMFont file, not a PNG"]);
}

#[test]
fn an_atlas_is_not_mistaken_for_the_format_that_its_pages_name_spells() {
    for name in ["OTTO.png", "DDS sheet.png", "MZ.png", "info.png"] {
        let mut assets = Assets::new();
        assets.embed(name, png(&lettered("R")));
        assets.embed("a", format!("{name}\nsize:1,1\na\nbounds:0,0,1,1").into_bytes());
        assert_refused(assets.sheet("a").unwrap().clip("run"), &["no clip named \"run\""]);
    }
}
