//! Text that turns, scales, leans, is lit or shaded, holds images, or changes glyph by glyph.

use std::f32::consts::FRAC_PI_2;

use sprightly::prelude::*;
use sprightly::{Glyph, GridFont};

use crate::files::{lettered, letters};
use crate::support::*;

/// Cells of 3x2: `a` has one column, `b` two and `c` three.
fn blocks(easel: &mut Easel, change: fn(GridFont) -> GridFont) -> Font {
    let image = easel.add(&lettered(".W.WW.WWW .W.W..W.."));
    easel.assets().grid_font(image, change(GridFont::new(Grid::new(3, 2), "abc"))).unwrap()
}

fn in_font(text: Text, font: Font) -> Text {
    text.font(font).size(2.0).line_height(1.0)
}

fn ink(picture: &Pixels) -> f32 {
    picture.colors().map(|it| f32::from(it.r) / 255.0).sum()
}

#[test]
fn a_grid_font_is_monospaced_or_proportional() {
    let mut easel = Easel::clear(12, 2);
    let font = blocks(&mut easel, |it| it);
    let picture = easel.show(in_font(Text::new("ca b"), font));
    assert_eq!(letters(&picture), "WWW.W....WW. W...W....W..");
    let font = blocks(&mut easel, |it| it.proportional(1));
    let picture = easel.show(in_font(Text::new("ca b"), font).color(RED));
    assert_eq!(letters(&picture), "RRR.R...RR.. R...R...R...");
}

#[test]
fn a_grid_font_with_too_few_cells_or_no_ink_is_an_error() {
    let mut assets = Assets::new();
    for (art, letters, cause) in
        [("WW", "abc", "3 letters were given for 2 cells"), ("..", "a", "pixels")]
    {
        let image = assets.image_from_pixels("font", &lettered(art)).unwrap();
        let error = assets.grid_font(image, GridFont::new(Grid::new(1, 1), letters)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn text_turns_and_scales_about_its_pivot() {
    let mut easel = Easel::clear(4, 6);
    let text = in_font(Text::new("c"), blocks(&mut easel, |it| it));
    let picture = easel.show(text.at(4.0, 0.0).rotated(FRAC_PI_2).scaled(2.0));
    assert_eq!(letters(&picture), "WWWW WWWW ..WW ..WW ..WW ..WW");
}

#[test]
fn scaled_text_is_as_sharp_as_text_of_that_size_and_turning_keeps_its_ink() {
    let mut easel = Easel::new(160, 160);
    let text = Text::new("Hill").pivot(0.5, 0.5).at(80.0, 80.0);
    let large = easel.show(text.size(60.0));
    let scaled = easel.show(text.size(12.0).scaled(5.0));
    let solid = count(&scaled, WHITE) as f32 / count(&large, WHITE) as f32;
    assert!((0.9..1.1).contains(&solid), "{solid}");
    let turned = easel.show(text.size(60.0).rotated(0.8));
    assert!((0.95..1.05).contains(&(ink(&turned) / ink(&large))));
    assert!(extent(&turned).unwrap()[3] > extent(&large).unwrap()[3] + 20);
}

#[test]
fn italics_lean_to_the_right_in_a_text_or_a_span() {
    let mut easel = Easel::new(60, 60);
    let mut lean = |text: Text| {
        let picture = easel.show(text.size(40.0).at(10.0, 0.0));
        let [_, top, _, height] = extent(&picture).unwrap();
        let left = |y| row(&picture, y).iter().position(|it| it.r > 128).unwrap() as i32;
        left(top + 2) - left(top + height - 3)
    };
    assert_eq!(lean(Text::new("l")), 0);
    assert!(lean(Text::new("l").italic()) >= 4);
    assert!(lean(Text::spans(&[Span::new("l").italic()])) >= 4);
}

#[test]
fn text_takes_light_and_a_material_only_when_asked() {
    let mut easel = Easel::new(40, 40);
    let wgsl =
        "fn shade(pixel: Pixel) -> vec4f { return pixel.color * vec4f(0.0, 1.0, 1.0, 1.0); }";
    let cyan = easel.assets().shader_from_source("cyan", wgsl).unwrap().material();
    let text = Text::new("H").size(30.0).bold();
    for (is_lit, is_shaded, want) in [
        (false, false, WHITE),
        (true, false, Color::rgb(255, 255, 0)),
        (false, true, Color::rgb(0, 255, 255)),
        (true, true, GREEN),
    ] {
        let picture = easel.paint(|list| {
            list.set_lighting(Lighting::new(Color::rgb(255, 255, 0)));
            list.set_material(&cyan);
            list.draw(text.lit(is_lit).shaded(is_shaded));
        });
        assert!(count(&picture, want) > 100, "lit {is_lit}, shaded {is_shaded}");
    }
}

#[test]
fn an_inline_image_takes_its_room_wraps_and_is_revealed_as_one_character() {
    let mut easel = Easel::new(90, 90);
    let heart = easel.add(&solid(20, 30, RED));
    let spans = [Span::new("Buy "), Span::image(heart), Span::new(" now")];
    let text = Text::spans(&spans).size(12.0);
    let plain = easel.assets().measure(Text::new("Buy  now").size(12.0));
    let size = easel.assets().measure(text);
    assert!((size.x - plain.x - 20.0).abs() < 0.5 && size.y >= 30.0, "{size} and {plain}");

    let mut place = |text: Text| extent_of(&easel.show(text), |it| it == RED);
    let [x, y, width, height] = place(text).unwrap();
    assert!(x > 20 && y < 3 && [width, height] == [20, 30]);
    let [x, y, ..] = place(text.wrap(30.0)).unwrap();
    assert!(x == 0 && y > 10, "{x}, {y}");
    assert_eq!([4, 5].map(|shown| place(text.revealed(shown)).is_some()), [false, true]);
}

#[test]
fn a_hook_moves_colours_and_hides_single_glyphs_without_shaping_again() {
    let mut easel = Easel::clear(9, 3);
    let spans = [Span::new("a"), Span::new("bc")];
    let text = in_font(Text::spans(&spans), blocks(&mut easel, |it| it));
    easel.show(text);
    let mut seen = Vec::new();
    let picture = easel.show(text.each_glyph(|glyph| {
        seen.push((glyph.index(), glyph.span_index(), glyph.character()));
        [glyph.moved(Vec2::Y), glyph.opacity(0.0), glyph.color(RED)][glyph.index()]
    }));
    assert_eq!(seen, [(0, 0, 'a'), (1, 1, 'b'), (2, 1, 'c')]);
    assert_eq!(letters(&picture), "......RRR .W....R.. .W.......");
    assert_eq!(easel.stats.texts_shaped, 0);
}

#[test]
fn a_hook_that_changes_nothing_leaves_outlined_text_as_it_is() {
    let mut easel = Easel::new(90, 30);
    let text =
        Text::new("Café é").size(18.0).outline(RED, 1.0).shadow(BLUE, Vec2::ONE).at(3.0, 2.0);
    assert_eq!(easel.show(text.each_glyph(|glyph| glyph)), easel.show(text));
}

#[test]
fn letter_spacing_is_drawn_and_measured_and_parts_ligatures() {
    let mut easel = Easel::clear(9, 2);
    let text = in_font(Text::new("aa"), blocks(&mut easel, |it| it));
    assert_eq!(letters(&easel.show(text.letter_spacing(2.0))), ".W....W.. .W....W..");
    let mut width = |spacing| easel.assets().measure(Text::new("fill").letter_spacing(spacing)).x;
    assert!((width(10.0) - width(0.0) - 40.0).abs() < 0.5);
    assert!(width(f32::NAN) == width(0.0) && width(-99.0) > 0.0);
}

#[test]
fn changed_glyphs_still_fade_as_one_picture_with_their_outline_and_shadow() {
    let mut easel = Easel::new(150, 90);
    let text = Text::new("Wave").size(36.0).outline(RED, 2.0).shadow(BLUE, vec2(2.0, 2.0));
    let text = text.at(20.0, 16.0);
    let hooks: [fn(Glyph) -> Glyph; 3] = [
        |it| it,
        |it| it.moved(vec2(-9.0, 12.0 * it.index() as f32 - 20.0)).color(GREEN),
        |it| it.rotated(0.5).scaled(1.2),
    ];
    for (hook, most) in hooks.into_iter().zip([2, 2, 12]) {
        let opaque = easel.show(text.each_glyph(hook));
        let want = Pixels::from_fn(150, 90, |x, y| opaque.get(x, y).mixed(BLACK, 0.5));
        let whole = easel.show(text.opacity(0.5).each_glyph(hook));
        let each = easel.show(text.each_glyph(|it| hook(it).opacity(0.5)));
        let differences = [whole, each].map(|got| largest_difference(&got, &want));
        assert!(differences.iter().all(|it| *it <= most), "{differences:?}");
    }
    for scale in [0.0, f32::NAN, 1e30] {
        easel.show(text.opacity(0.5).each_glyph(|it| it.scaled(scale).moved(vec2(scale, 0.0))));
    }
}

#[test]
fn scaled_text_measures_as_it_is_drawn() {
    let (mut assets, text) = (Assets::new(), Text::new("Two lines").wrap(30.0));
    assert_eq!(assets.measure(text.scaled(-2.0)), 2.0 * assets.measure(text));
}

#[test]
fn a_turned_glyph_leaves_the_lines_out_of_view_undrawn() {
    let (mut easel, log) = (Easel::new(64, 64), "A line\n".repeat(2000));
    easel.show(Text::new(&log).each_glyph(|it| it.rotated(0.3)));
    assert!((20..60).contains(&easel.stats.sprites), "{}", easel.stats.sprites);
}

#[test]
fn text_blends_as_a_picture_of_it_would() {
    let mut easel = Easel::new(70, 40);
    let plain = Text::new("Hit").size(24.0).color(Color::rgb(90, 160, 30)).at(4.0, 2.0);
    for text in [plain, plain.outline(BLUE, 2.0).shadow(RED, vec2(2.0, 2.0))] {
        let picture = easel.assets().target(70, 40).unwrap();
        easel.assets().paint(picture, |list| list.draw(text));
        for blend in [Blend::Add, Blend::Multiply, Blend::Screen] {
            let mut over_grey = |draw: &dyn Fn(&mut DrawList)| {
                easel.paint(|list| {
                    list.set_background(Color::rgb(120, 70, 140));
                    draw(list);
                })
            };
            let got = over_grey(&|list| list.draw(text.blend(blend)));
            let want = over_grey(&|list| list.draw(picture.at(35.0, 20.0).blend(blend)));
            assert!(largest_difference(&got, &want) <= 2, "{blend:?}");
        }
    }
}
