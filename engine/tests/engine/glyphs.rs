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
    for (size, scale, zoom) in [(8.0, 1.0, 1), (24.0, 1.0, 3), (8.0, 3.0, 3), (8.0, 2.5, 2)] {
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
                let text = Text::new("a b").size(20.0 + frame as f32 / 250.0);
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
        let picture = easel.show(Text::new("L").font(font).size(11.0).at(10.0, 5.0));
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
