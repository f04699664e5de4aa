//! The atlases of libGDX, Spine and Starling.

use sprightly::prelude::*;

use crate::files::*;
use crate::support::*;

/// "RGB W.." upright, and then turned anticlockwise by one, two and three quarters.
const PAGE: &str = "RGBB...WWR W..G.BGR.G ...RW....B";
const OLD_GDX: &str = "
page.png
size: 10,3
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: true
  xy: 3, 0
  size: 3, 2
  orig: 5, 3
  offset: 2, 0
  index: 10
panel
  rotate: false
  xy: 0, 0
  size: 3, 3
  split: 1, 1, 1, 1
  orig: 3, 3
  offset: 0, 0
  index: -1

more/page.png
format: RGBA8888
walk
  xy: 0, 0
  size: 1, 1
  index: 9
";
const NEW_GDX: &str = "page.png
size:10,3
scale:1
walk
index:10
bounds:3,0,3,2
offsets:2,0,5,3
rotate:90
panel
bounds:0,0,3,3
split:1,1,1,1
origin:a,b

more/page.png
walk
bounds:0,0,1,1
index:9";
const STARLING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Made with a <tool> -->
<TextureAtlas imagePath="page.png">
  <SubTexture name="run 10010" x="8" y="0" width="2" height="3" rotated="true"
    frameX="-2" frameY="-1" frameWidth="5" frameHeight="3" pivotX="5" pivotY="3"/>
  <SubTexture name="run 10009" x="0" y="0" width="3" height="2"
    frameX="1" frameY="0" frameWidth="5" frameHeight="3"/>
  <SubTexture name="coin_2.png" x="0.0" y="1" width="1" height="1"/>
  <SubTexture name="nothing" x="0" y="0" width="0" height="0"/>
</TextureAtlas>"#;

fn load(assets: &mut Assets, file: impl Into<Vec<u8>>) -> Result<Sheet, Error> {
    assets.embed("art/page.png", png(&lettered(PAGE)));
    assets.embed("art/more/page.png", png(&lettered("G")));
    assets.embed("art/sheet", file.into());
    assets.sheet("art/sheet")
}

fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}\n\n", text.replace('\n', " \n")).replace('\n', "\r\n");
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), text.replace('\n', "\r").into(), windows.into(), wide]
}

#[test]
fn both_styles_of_libgdx_atlas_give_frames_clips_and_nine_slices_from_several_pages() {
    let mut easel = Easel::clear(1, 1);
    for file in [OLD_GDX, NEW_GDX].map(saved_forms).concat() {
        let sheet = load(easel.assets(), file).unwrap();
        assert!(sheet.frame_names().eq(["walk_10", "panel", "walk_9"]));
        let frames = sheet.frames();
        let pictures = frames.iter().map(|&frame| letters(&easel.picture_of(frame)));
        assert_eq!(Vec::from_iter(pictures), ["..... ..RGB ..W..", "RGB W.. ...", "G"]);
        assert!(sheet.clip_names().eq(["walk"]));
        assert_eq!(sheet.clip("walk").unwrap(), Clip::even([frames[2], frames[0]], ms(100)));
        assert_eq!(sheet.frame("walk").unwrap(), frames[2]);
        let panel = sheet.nine_slice("panel").unwrap();
        easel.viewport = Viewport::unscaled(4, 1);
        assert_eq!(letters(&easel.show(panel.filling(Rect::new(0.0, 0.0, 4.0, 3.0)))), "RGGB");
        easel.assets().free_sheet(&sheet);
    }
}

#[test]
fn a_spine_region_stands_upright_from_any_quarter_turn() {
    for (x, degrees) in [(0, 0), (3, 90), (5, 180), (8, 270)] {
        let mut easel = Easel::clear(1, 1);
        let file = format!("page.png\nsize:10,3\na\nbounds:{x},0,3,2\nrotate:{degrees}");
        let sheet = load(easel.assets(), file).unwrap();
        assert_eq!(letters(&easel.picture_of(sheet.frames()[0])), "RGB W..", "{degrees}");
    }
}

#[test]
fn a_premultiplied_page_is_not_darkened_twice() {
    let mut easel = Easel::clear(1, 1);
    easel.assets().embed("art/glass.png", png(&solid(1, 1, Color::rgba(128, 0, 0, 128))));
    let sheet = load(easel.assets(), "glass.png\npma:true\na\nbounds:0,0,1,1").unwrap();
    assert_near(easel.picture_of(sheet.frames()[0]).get(0, 0), Color::rgba(255, 0, 0, 128));
}

#[test]
fn a_starling_atlas_gives_turned_and_trimmed_frames_with_clips_and_pivots() {
    let mut easel = Easel::clear(1, 1);
    for file in saved_forms(STARLING) {
        let sheet = load(easel.assets(), file).unwrap();
        let frames = sheet.frames();
        let pictures = frames.iter().map(|&frame| letters(&easel.picture_of(frame)));
        assert_eq!(Vec::from_iter(pictures), ["..... ..RGB ..W..", "GB... ..... .....", "W", "."]);
        assert!(sheet.clip_names().eq(["run 1", "coin"]));
        assert_eq!(sheet.clip("run 1").unwrap(), Clip::even([frames[1], frames[0]], ms(100)));
        assert_eq!(frames[..2], [0, 1].map(|index| frames[index].with_pivot(1.0, 1.0)));
        assert_eq!(sheet.frame("coin_2.png").unwrap(), frames[2].with_pivot(0.5, 0.5));
        easel.assets().free_sheet(&sheet);
    }
}

#[test]
fn an_atlas_that_was_renamed_with_its_image_still_finds_it() {
    for file in [
        "old.png\nsize:1,1\na\nbounds:0,0,1,1",
        r#"<TextureAtlas imagePath="old.png">
        <SubTexture x="0" y="0" width="1" height="1"/></TextureAtlas>"#,
    ] {
        let mut easel = Easel::clear(1, 1);
        easel.assets().embed("art/sheet.png", png(&lettered("B")));
        let sheet = load(easel.assets(), file).unwrap();
        assert_eq!(letters(&easel.picture_of(sheet.frames()[0])), "B");
    }
}

#[test]
fn a_broken_or_vast_atlas_is_refused_with_its_line_or_its_frame() {
    for (file, cause) in [
        (OLD_GDX.replace("xy: 3, 0", "xy: 3"), "line 9: xy cannot be \"3\""),
        (OLD_GDX.replace("  xy: 3, 0\n", ""), "line 7: region \"walk\" has no bounds"),
        (NEW_GDX.replace("rotate:90", "rotate:45"), "quarter turn"),
        (NEW_GDX.replace("0,0,3,3", "0,1,3,3"), "region \"panel\": it reaches outside"),
        (NEW_GDX.replace("0,0,3,3", "0,0,30000,30000"), "pass the limit"),
        (NEW_GDX.replace("more/page", "gone"), "gone.png"),
        (STARLING.replace("\"0.0\"", "\"left\""), "line 8: x is \"left\""),
        (STARLING.replace(" width=\"1\"", ""), "line 8: this SubTexture has no width"),
        (STARLING.replace("x=\"8\"", "x=\"9\""), "frame \"run 10010\": it reaches outside"),
        (STARLING.replace("</TextureAtlas>", ""), "broken XML"),
        ("<TextureAtlas imagePath='page.png'/>".into(), "no frames"),
    ] {
        assert_refused(load(&mut Assets::new(), file), &["art/sheet", cause]);
    }
}

#[test]
fn no_mutation_or_extreme_number_makes_loading_an_atlas_panic() {
    let mut assets = Assets::new();
    let sheet = load(&mut assets, STARLING).unwrap();
    assets.free_sheet(&sheet);
    for text in [OLD_GDX, NEW_GDX, STARLING] {
        let mut loaded = 0;
        for file in
            mutations(text.as_bytes(), 3000).chain(with_extreme_numbers(text).map(Vec::from))
        {
            assets.embed("art/sheet", file);
            match assets.sheet("art/sheet") {
                Ok(sheet) => {
                    assets.free_sheet(&sheet);
                    loaded += 1;
                }
                refusal => assert_refused(refusal, &["art/sheet"]),
            }
        }
        assert!(loaded > 100, "only {loaded} changed files got past the parser");
    }
}
