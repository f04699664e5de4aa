//! Variable fonts and bitmap fonts.

use sprightly::prelude::*;

use crate::files::*;
use crate::font_file::variable_font;
use crate::support::*;

#[test]
fn a_variable_font_is_drawn_at_its_regular_and_bold_weights() {
    let mut easel = Easel::new(100, 100);
    let font = easel.assets().font_from_bytes("variable", variable_font()).unwrap();
    let text = Text::new("L").font(font).size(64.0);
    // It is 24 pixels wide at weight 100, its default, and 56 at 900.
    let widths = [text, text.bold()].map(|text| extent(&easel.show(text)).unwrap()[2]);
    assert_eq!(widths, [36, 48]);
}

const FNT: &str = "info size=4
common lineHeight=5 base=4 pages=1
page id=0 file=\"page.png\"
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0
char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=2 xadvance=3 page=0
char id=66 x=2 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=4 page=0
kerning first=66 second=65 amount=-1
";

fn with_bitmap_font(easel: &mut Easel) -> Text<'static> {
    easel.assets().embed("page.png", png(&lettered("W.RG WWBW")));
    easel.assets().embed("tiny.fnt", FNT.as_bytes());
    let font = easel.assets().font("tiny.fnt").unwrap();
    assert_eq!(easel.assets().font_from_bytes("tiny.fnt", FNT).unwrap(), font);
    Text::new("").font(font).size(4.0).line_height(1.25)
}

#[test]
fn a_bitmap_font_is_placed_kerned_and_wrapped_by_its_metrics() {
    let mut easel = Easel::clear(9, 9);
    let text = Text::new("ABA A").like(with_bitmap_font(&mut easel)).wrap(9.0);
    assert_eq!(easel.assets().measure(text), vec2(9.0, 10.0));
    let rows =
        "......... ....RG... W...BWW.. WW....WW. ......... ......... ......... W........ WW.......";
    assert_eq!(letters(&easel.show(text)), rows);
}

#[test]
fn a_bitmap_font_is_tinted_enlarged_and_outlined_and_falls_back_to_other_fonts() {
    let mut easel = Easel::new(40, 40);
    let style = with_bitmap_font(&mut easel).size(12.0).at(9.0, 9.0);
    let picture = easel.show(Text::new("A").like(style).color(GREEN).outline(RED, 3.0));
    assert_eq!([GREEN, RED].map(|color| count(&picture, color)), [3 * 9, 12 * 9]);
    assert!(extent(&easel.show(Text::new("z").like(style))).is_some());
}

#[test]
fn glyphs_that_touch_do_so_at_every_scale() {
    let mut easel = Easel::new(1, 1);
    easel.assets().embed("page.png", png(&solid(4, 2, WHITE)));
    let font = easel.assets().font_from_bytes("tiny.fnt", FNT.replace("xadvance=3", "xadvance=2"));
    let text = Text::new("AAAAAA").font(font.unwrap()).size(4.0);
    for scale in [0.75, 1.5, 1.9, 2.6] {
        easel.viewport = Viewport::filling(uvec2(40, 20), scale);
        let picture = easel.show(text);
        let [.., width, height] = extent(&picture).unwrap();
        assert_eq!(count(&picture, WHITE) as u32, width * height, "{scale}");
        assert!((width as f32 - 12.0 * scale).abs() <= 0.5, "{scale}");
    }
}
