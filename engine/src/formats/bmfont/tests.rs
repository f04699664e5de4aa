use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use glam::ivec2;

use crate::error::Error;
use crate::formats::{Bytes, ReadFile, read_bitmap_font};
use crate::image::Pixels;
use crate::math::Color;
use crate::text::bitmap_data::{BitmapFontData, BitmapGlyph};

const TEXT: &str = r#"info face="A "b" c=d" size=-6 charset="" unicode=0 outline=0
common lineHeight=8 base=5 pages=2 packed=0 alphaChnl=1
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=3
char id=34 letter=""" x=1 y=0 width=1 height=1 xoffset=-1 yoffset=2 xadvance=3 page=1 chnl=15
char id=32   x=-1 y=-1 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter=" "
char id=233 x=0 y=0 width=2 height=1 xoffset=0 yoffset=1 xadvance=3.6 page=0 chnl=15
kerning first=34 second=233 amount=-1
"#;
const XML: &str = r#"<?xml version="1.0"?><!-- <made> by a tool -->
<font><info face="A" size="6"/><common lineHeight="8" base="5"/>
<pages><page id="0" file="page 0.png"/><page id="1" file="page 1.png"/></pages><chars>
<char id="32" x="0" y="0" width="0" height="0" xadvance="2"/>
<char id="34" x="1" y="0" width="1" height="1" xoffset="-1" yoffset="2" xadvance="3" page="1"/>
<char id="233" x="0" y="0" width="2" height="1" xoffset="0" yoffset="1" xadvance="4"/>
</chars><kernings><kerning first="34" second="233" amount="-1"/></kernings></font>"#;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 100];

/// The files `page 0.png`, `page 1.png` and so on.
struct Pages(Vec<Bytes>);

impl Pages {
    fn new(rows: &[&[[u8; 4]]]) -> Self {
        let encode = |pixels: &&[[u8; 4]]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            row(pixels).save(&file).unwrap();
            Arc::new(fs::read(file).unwrap().into())
        };
        Self(rows.iter().map(encode).collect())
    }

    fn colored() -> Self {
        Self::new(&[&[RED, BLUE], &[BLUE, RED]])
    }

    fn load(&mut self, file: impl AsRef<[u8]>) -> Result<BitmapFontData, Error> {
        read_bitmap_font(Path::new("a.fnt"), file.as_ref(), self)?
            .ok_or_else(|| Error::bad_asset("a.fnt", "it is not a bitmap font"))
    }
}

impl ReadFile for Pages {
    fn read(&mut self, path: &Path) -> Result<Bytes, Error> {
        let index = (0..self.0.len()).find(|at| path == Path::new(&format!("page {at}.png")));
        let missing = || Error::reading(path)(io::ErrorKind::NotFound.into());
        Ok(Arc::clone(&self.0[index.ok_or_else(missing)?]))
    }

    fn find(&mut self, _: &Path, _: &str) -> Result<Option<PathBuf>, String> {
        Ok(None)
    }

    fn list(&self, _: &Path) -> BTreeSet<OsString> {
        BTreeSet::new()
    }
}

fn row(pixels: &[[u8; 4]]) -> Pixels {
    Pixels::from_fn(pixels.len() as u32, 1, |x, _| {
        let [r, g, b, a] = pixels[x as usize];
        Color { r, g, b, a }
    })
}

#[test]
fn text_and_xml_give_the_same_font_however_they_were_saved() {
    let glyph = |letter, pixels, x, y, advance| BitmapGlyph {
        letter,
        pixels,
        offset: ivec2(x, y),
        advance,
    };
    let expected = BitmapFontData {
        size: 6.0,
        line_height: 8.0,
        base: 5.0,
        glyphs: vec![
            glyph(' ', None, 0, 0, 2),
            glyph('"', Some(row(&[RED])), -1, 2, 3),
            glyph('é', Some(row(&[RED, BLUE])), 0, 1, 4),
        ],
        kernings: vec![('"', 'é', -1)],
    };
    let mut pages = Pages::colored();
    for text in [TEXT, XML] {
        let marked = format!("\u{feff}\n{text}").replace('\n', "\r\n");
        let (before, after) = text.split_once('A').unwrap();
        for saved in [
            text.into(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
            [before.as_bytes(), b"\xcb\xce\xcc\xe5", after.as_bytes()].concat(),
        ] {
            assert_eq!(pages.load(saved).unwrap(), expected);
        }
    }
}

#[test]
fn coverage_becomes_white_with_alpha_wherever_the_page_keeps_it() {
    let white = |alpha| [255, 255, 255, alpha];
    let packed = [[10, 20, 30, 40], [0, 255, 0, 255]];
    for (page, channels, expected) in [
        (packed, 1, [white(30), white(0)]),
        (packed, 2, [white(20), white(255)]),
        (packed, 4, [white(10), white(0)]),
        (packed, 8, [white(40), white(255)]),
        (packed, 15, packed),
        (packed, 0, packed),
        ([[0, 0, 0, 255], [90, 90, 90, 255]], 15, [white(0), white(90)]),
        ([[0; 4], [90; 4]], 15, [white(0), white(90)]),
        ([[0, 0, 0, 200], white(255)], 15, [[0, 0, 0, 200], white(255)]),
    ] {
        let text = TEXT.replace("chnl=15", &format!("chnl={channels}"));
        let font = Pages::new(&[&page, &page]).load(text).unwrap();
        assert_eq!(font.glyphs[2].pixels, Some(row(&expected)), "{page:?} {channels}");
    }
}

#[test]
fn an_outline_that_shares_a_channel_with_its_glyph_is_black() {
    let text = TEXT.replace("outline=0", "outline=1").replace("alphaChnl=1", "alphaChnl=2");
    let page = [[50; 4], [255; 4]];
    let font = Pages::new(&[&page, &page]).load(text).unwrap();
    assert_eq!(font.glyphs[2].pixels, Some(row(&[[0, 0, 0, 100], [255; 4]])));
}

#[test]
fn ids_follow_a_windows_character_set_and_minus_one_is_the_missing_letter() {
    let text = TEXT.replace("charset=\"\"", "charset=\"RUSSIAN\"").replace("id=34", "id=-1");
    let font = Pages::colored().load(text).unwrap();
    assert!(font.glyphs.iter().map(|glyph| glyph.letter).eq([' ', 'й', '\u{fffd}']));
}

#[test]
fn a_broken_vast_or_binary_font_is_refused_with_its_cause() {
    let mut pages = Pages::colored();
    for (file, cause) in [
        (TEXT.replace("x=1 ", "x=2 "), "glyph '\"': it reaches outside its 2x1 page"),
        (TEXT.replace("x=1 ", "x=one "), "line 6: x is \"one\""),
        (XML.replace("x=\"1\"", "x=\"-1\""), "line 5: x is -1, which is out of range"),
        (TEXT.replace(" xadvance=3 ", " "), "line 6: this char has no xadvance"),
        (TEXT.replace("page=1", "page=7"), "it has no page 7"),
        (TEXT.replace("page 1.png", "gone.png"), "gone.png"),
        (TEXT.replace("char id", "other id"), "it has no glyphs"),
        (TEXT.replace("lineHeight=8", "lineHeight=0"), "it has no lineHeight"),
        (TEXT.replace("width=2 height=1", "width=9000 height=9000"), "pass the limit"),
        (format!("{TEXT}distanceField fieldType=msdf"), "distance field"),
        (XML.replace("</font>", ""), "broken XML"),
        ("BMF\x03\x01".into(), "a binary BMFont file"),
        ("wOF2\0\x01".into(), "a WOFF2 font"),
    ] {
        let message = pages.load(file).unwrap_err().to_string();
        assert!(message.starts_with("a.fnt: ") && message.contains(cause), "{message}");
    }
    let outlines = read_bitmap_font(Path::new("a.ttf"), notosans::REGULAR_TTF, &mut pages);
    assert_eq!(outlines.unwrap(), None);
}

#[test]
fn no_mutation_makes_reading_a_font_panic() {
    const PIECES: [&str; 10] = ["", "\"", "=", " ", "\n", "-", "é", "65535", "1e30", "4294967296"];
    let (mut pages, mut random) = (Pages::colored(), fastrand::Rng::with_seed(1));
    for text in [TEXT, XML] {
        let mut loaded = 0;
        for _ in 0..4000 {
            let mut bytes = text.as_bytes().to_vec();
            for _ in 0..random.u8(1..4) {
                let at = random.usize(..bytes.len() - 2);
                bytes.splice(at..at + random.usize(..3), PIECES[random.usize(..10)].bytes());
            }
            match pages.load(bytes) {
                Ok(font) => {
                    assert!(font.size >= 1.0 && font.line_height >= 1.0);
                    loaded += 1;
                }
                Err(error) => assert!(error.to_string().starts_with("a.fnt: "), "{error}"),
            }
        }
        assert!(loaded > 100, "only {loaded} changed files got past the parser");
    }
}
