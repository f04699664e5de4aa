//! Outlines, pixel fonts, emoji, and the memory that glyphs take.

use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::font_file::{EMOJI, LETTER, font};
use crate::support::*;

fn with_squares(easel: &mut Easel) -> Font {
    easel.assets().font_from_bytes("squares", font()).unwrap()
}

#[test]
fn a_pixel_font_is_an_exact_enlargement_wherever_it_is() {
    let mut easel = Easel::new(64, 64);
    let font = with_squares(&mut easel);
    let soft = easel.paint(|list| {
        list.set_camera(UNSNAPPED);
        list.draw(Text::new("L").font(font).size(8.0).at(10.3, 5.0));
    });
    assert!(soft.colors().any(|color| color != BLACK && color != WHITE));
    easel.assets().make_pixel_font(font, 8);
    for (size, scale, zoom) in [(8.0, 1.0, 1), (24.0, 1.0, 3), (8.0, 3.0, 3), (12.0, 2.0, 3)] {
        easel.viewport = Viewport::filling(uvec2(64, 64), scale);
        let picture = easel.paint(|list| {
            list.set_camera(UNSNAPPED);
            list.draw(Text::new("L").font(font).size(size).at(10.3, 5.0));
        });
        let [x, y, width, height] = extent(&picture).unwrap();
        let is_ink =
            |x: u32, y: u32| LETTER[(y / zoom) as usize].as_bytes()[(x / zoom) as usize] == b'#';
        let expected =
            Pixels::from_fn(3 * zoom, 4 * zoom, |x, y| if is_ink(x, y) { WHITE } else { BLACK });
        assert_eq!(picture.cropped(x, y, width, height), expected, "{size} at {scale}");
    }
}

#[test]
fn a_pixel_fonts_outline_is_made_of_its_own_pixels() {
    let mut easel = Easel::new(64, 64);
    let font = with_squares(&mut easel);
    easel.assets().make_pixel_font(font, 8);
    let picture = easel.show(Text::new("L").font(font).size(16.0).outline(RED, 1.0).at(10.0, 5.0));
    assert_eq!([WHITE, RED].map(|color| count(&picture, color)), [7 * 4, (30 - 4 - 7) * 4]);
}

#[test]
fn an_outline_surrounds_the_letters_and_neither_moves_nor_shows_through_them() {
    let mut easel = Easel::new(120, 70);
    let text = Text::new("Ho").size(40.0).bold().color(GREEN).at(10.0, 5.0);
    let (plain, outlined) = (easel.show(text), easel.show(text.outline(RED, 3.0)));
    let [x, y, width, height] = extent(&plain).unwrap();
    assert_eq!(extent(&outlined), Some([x - 3, y - 3, width + 6, height + 6]));
    assert!(
        plain
            .colors()
            .zip(outlined.colors())
            .all(|(plain, outlined)| plain.g.abs_diff(outlined.g) <= 1)
    );
    let faded = easel.show(text.outline(RED, 3.0).opacity(0.5));
    for (_, faded) in plain.colors().zip(faded.colors()).filter(|(plain, _)| *plain == GREEN) {
        assert_near(faded, Color::rgb(0, 128, 0));
    }
}

#[test]
fn an_emoji_fades_with_its_text_and_keeps_its_own_colours() {
    let mut easel = Easel::new(64, 48);
    let (font, words) = (with_squares(&mut easel), format!("L{EMOJI}"));
    let spans = [Span::new("L").color(RED), Span::new(&words[1..])];
    for text in [Text::new(&words), Text::spans(&spans)] {
        let text = text.font(font).size(32.0).color(RED);
        assert_eq!(extent(&easel.show(text.opacity(0.0))), None);
        // The rasteriser loses a few levels as it stacks an emoji's layers.
        for (opacity, letter, level) in [(1.0, 255, 252), (0.5, 128, 126)] {
            let picture = easel.show(text.opacity(opacity));
            let [x, y, ..] = extent(&picture).unwrap();
            assert_near(picture.get(x + 1, y + 4), Color::rgb(letter, 0, 0));
            assert_near(picture.get(x + 28, y + 4), Color::rgb(0, level, 0));
            assert_near(picture.get(x + 28, y + 12), Color::rgb(0, 0, level));
        }
    }
}

#[test]
fn an_emoji_casts_a_plain_shadow() {
    let mut easel = Easel::new(64, 48);
    let (font, words) = (with_squares(&mut easel), EMOJI.to_string());
    let picture = easel.show(Text::new(&words).font(font).size(32.0).shadow(RED, vec2(20.0, 0.0)));
    let strong =
        |channel: usize| picture.colors().filter(|it| it.to_array()[channel] > 250).count();
    assert_eq!([0, 1, 2].map(strong), [256, 128, 128]);
}

#[test]
fn memory_levels_off_under_ever_changing_sizes_and_a_still_label_never_changes() {
    let mut easel = Easel::new(128, 64);
    let label = Text::new("Still").at(0.0, 48.0);
    let first = easel.show(label).cropped(0, 48, 128, 16);
    let mut held = vec![0];
    for stretch in 0..50 {
        let used = allocation_counter::measure(|| {
            for frame in (0..100).map(|frame| 100 * stretch + frame) {
                easel.list.clear();
                easel.list.draw(label);
                let text = Text::new("a b").size(20.0 + (frame as f32 * 0.618_034).fract() * 20.0);
                easel.list.draw(if frame % 2 == 0 { text } else { text.outline(RED, 1.0) });
                easel.canvas.render(&easel.list, &easel.viewport).unwrap();
            }
            assert_eq!(easel.canvas.pixels().unwrap().cropped(0, 48, 128, 16), first);
        });
        held.push(held[held.len() - 1] + used.bytes_current);
    }
    // Compared just after the glyphs were last dropped, since they pile up in between.
    let [earlier, later] = [&held[10..30], &held[30..]].map(|it| *it.iter().min().unwrap());
    assert!(later < earlier + 100_000, "{held:?}");
}

#[test]
fn a_reveal_keeps_the_outline_before_the_first_letter() {
    let mut easel = Easel::new(120, 70);
    let text = Text::new("Ho").size(20.0).line_height(0.7).outline(RED, 6.0).at(20.0, 20.0);
    let [whole, first] = [text, text.revealed(1)].map(|it| easel.show(it).cropped(0, 0, 26, 70));
    assert!(count(&whole, RED) > 0 && first == whole);
}

#[test]
fn two_fonts_of_one_name_are_told_apart() {
    let mut easel = Easel::new(64, 64);
    let soft = with_squares(&mut easel);
    let hard = easel.assets().font_from_bytes("copy", [font(), vec![0; 4]].concat()).unwrap();
    easel.assets().make_pixel_font(hard, 8);
    let has_grey = [soft, hard].map(|font| {
        let picture = easel.paint(|list| {
            list.set_camera(UNSNAPPED);
            list.draw(Text::new("L").font(font).size(8.0).at(10.3, 5.0));
        });
        picture.colors().any(|color| color != BLACK && color != WHITE)
    });
    assert_eq!(has_grey, [true, false]);
}

#[test]
fn another_copy_of_a_regular_face_keeps_its_familys_bold() {
    let mut assets = Assets::new();
    let copy = assets.font_from_bytes("copy", [notosans::REGULAR_TTF, &[0; 4]].concat()).unwrap();
    let text = Text::new("Heavy words");
    let [thin, bold, borrowed] =
        [text.font(copy), text.bold(), text.font(copy).bold()].map(|it| assets.measure(it).x);
    assert!(thin < bold && borrowed == bold);
}

/// How much red there is, in logical pixels.
fn red_area(easel: &mut Easel, scale: f32, text: Text) -> f32 {
    easel.viewport = Viewport::filling((vec2(160.0, 130.0) * scale).as_uvec2(), scale);
    let total: u64 = easel.show(text).colors().map(|color| u64::from(color.r)).sum();
    total as f32 / 255.0 / (scale * scale)
}

#[test]
fn large_text_wide_outlines_and_pixel_fonts_cover_the_same_at_every_scale() {
    let mut easel = Easel::new(1, 1);
    let font = with_squares(&mut easel);
    easel.assets().make_pixel_font(font, 8);
    for text in [
        Text::new("GO").size(96.0).color(RED),
        Text::new("I").size(40.0).color(BLACK).outline(RED, 6.0).at(20.0, 20.0),
        Text::new("I").size(40.0).color(BLACK).outline(RED, 1.0).opacity(0.5).at(20.0, 20.0),
        Text::new("LLLLLL").font(font).size(32.0).color(RED),
    ] {
        let usual = red_area(&mut easel, 3.0, text);
        for scale in [1.5, 2.3, 12.0] {
            let ratio = red_area(&mut easel, scale, text) / usual;
            assert!((ratio - 1.0).abs() < 0.06, "{ratio} at {scale}: {text:?}");
        }
    }
}

#[test]
fn text_of_any_size_is_drawn() {
    let mut easel = Easel::new(16, 20);
    for size in [300.0, 3000.0, 90_000.0] {
        // The stem covers the whole picture.
        let text = Text::new("I").size(size).color(GREEN).pivot(0.5, 0.5).at(8.0, 10.0);
        for text in [text, text.outline(RED, size / 10.0)] {
            assert_eq!(count(&easel.show(text), GREEN), 320, "{size}");
        }
    }
}

#[test]
fn outlined_and_shadowed_text_fades_as_one_picture() {
    let mut easel = Easel::new(700, 90);
    easel.list.set_background(Color::hex(0x808080));
    let spans = [Span::new("Victory ").color(GREEN), Span::new("WAVE after wave")];
    let plain = Text::spans(&spans).size(50.0).bold().at(10.0, 5.0);
    let shadowed = plain.shadow(BLUE, vec2(3.0, 3.0));
    for text in [shadowed, plain.outline(RED, 4.0), shadowed.outline(RED, 4.0).revealed(9)] {
        let (whole, faded) = (easel.show(text), easel.show(text.opacity(0.4)));
        let expected =
            Pixels::from_fn(700, 90, |x, y| Color::hex(0x808080).mixed(whole.get(x, y), 0.4));
        assert!(largest_difference(&faded, &expected) <= 3, "{text:?}");
        let again =
            allocation_counter::measure(|| drop(easel.show(text.opacity(0.2).at(30.0, 9.0))));
        assert!(easel.stats.upload_bytes < 512 && again.bytes_total < 1 << 20, "{again:?}");
    }
}

#[test]
fn a_translucent_outline_is_no_darker_where_letters_meet() {
    let text =
        Text::new("WAVE").size(30.0).color(BLACK).outline(RED.faded(0.5), 5.0).at(10.0, 10.0);
    let picture = Easel::new(120, 60).show(text);
    assert_eq!(picture.colors().map(|color| color.r).max(), Some(128));
}

#[test]
fn outlined_text_shares_a_draw_call_with_lit_sprites_and_is_not_lit() {
    let mut easel = Easel::new(60, 30);
    let text = Text::new("Hit").size(16.0).outline(RED, 1.0).at(5e4, 3.0);
    let camera = Camera::with_top_left(vec2(5e4 - 4.0, 0.0)).zoom(1.3);
    let [unlit, lit] = [WHITE, BLACK].map(|ambient| {
        easel.paint(|list| {
            list.set_camera(camera);
            list.set_lighting(Lighting::new(ambient));
            list.draw(Rect::new(5e4, 0.0, 9.0, 9.0).filled(BLACK));
            list.draw(text);
            list.draw(Rect::new(5e4, 0.0, 4.0, 9.0).filled(BLACK));
        })
    });
    assert!(count(&lit, WHITE) > 20 && lit == unlit);
    assert_eq!(easel.stats.draw_calls, 2, "one is the light map's");
}

#[test]
fn glyphs_under_a_zooming_camera_take_a_bounded_part_of_the_atlas() {
    let mut easel = Easel::new(400, 400);
    for frame in 0..60 {
        easel.show(Text::new("W").size(400.0 + frame as f32).outline(RED, 2.0).at(0.0, -100.0));
        assert!(easel.assets().page_count() <= 2, "in frame {frame}");
    }
}
