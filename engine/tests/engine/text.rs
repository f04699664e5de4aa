use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::*;

const PROSE: &str = "Quick zephyrs blow, vexing daft Jim as the lamp gutters out.";

fn with_dejavu(easel: &mut Easel) -> Font {
    easel.assets().font_from_bytes("DejaVu Sans", dejavu::sans::regular()).unwrap()
}

#[test]
fn text_is_rasterised_at_the_real_resolution_from_the_next_frame() {
    let mut easel = Easel::new(400, 200);
    for scale in [1.25, 1.5, 2.0] {
        easel.viewport = Viewport::filling(uvec2(400, 200), scale);
        let scaled = easel.show(Text::new(PROSE).size(16.0).wrap(180.0));
        easel.viewport = Viewport::unscaled(400, 200);
        let larger = easel.show(Text::new(PROSE).size(16.0 * scale).wrap(180.0 * scale));
        assert!(count(&larger, WHITE) > 100);
        assert_eq!(scaled, larger, "{scale}");
    }
}

#[test]
fn text_and_sprites_cover_only_what_came_before() {
    let mut easel = Easel::new(200, 40);
    let texts = [("Alpha", RED, 0.0), ("Bravo is longer", GREEN, 30.0), ("Charlie", BLUE, 100.0)]
        .map(|(words, color, x)| Text::new(words).size(22.0).color(color).at(x, 0.0));
    let alone = texts.map(|text| easel.show(text));
    let picture = easel.paint(|list| {
        list.draw(texts[0]);
        list.draw(Rect::new(30.0, 0.0, 170.0, 40.0).filled(BLACK));
        list.draw(texts[1]);
        list.draw(Rect::new(100.0, 0.0, 100.0, 40.0).filled(BLACK));
        list.draw(texts[2]);
    });
    assert_eq!(
        picture,
        Pixels::from_fn(200, 40, |x, y| alone[usize::from(x >= 30) + usize::from(x >= 100)]
            .get(x, y))
    );
    assert_eq!(easel.stats.draw_calls, 5);
}

#[test]
fn text_fits_its_own_measure() {
    let (mut assets, mut dice) = (Assets::new(), Dice(6));
    let words: Vec<&str> = PROSE.split(' ').collect();
    for _ in 0..200 {
        let string = (0..=dice.below(9))
            .map(|_| words[dice.below(11) as usize])
            .collect::<Vec<_>>()
            .join(" ");
        let text = Text::new(&string).size(dice.between(6.0, 30.0));
        for text in [text, text.wrap(dice.between(30.0, 200.0))] {
            let width = assets.measure(text).x;
            assert_eq!(assets.line_count(text.wrap(width)), assets.line_count(text), "{text:?}");
        }
    }
}

#[test]
fn a_long_word_stays_inside_its_box() {
    let mut easel = Easel::new(200, 200);
    let word = "m".repeat(60);
    let [x, _, width, height] = extent(&easel.show(Text::new(&word).wrap(50.0))).unwrap();
    assert!(x + width <= 50 && height > 150);
}

#[test]
fn every_kind_of_line_ending_starts_one_new_line() {
    let mut assets = Assets::new();
    for ending in ["\n", "\r\n", "\r", "\u{85}", "\u{1c}", "\u{2028}", "\u{2029}"] {
        let text = format!("é{ending}שלום");
        assert_eq!(assets.line_count(Text::new(&text)), 2, "{ending:?}");
    }
    assert_eq!(assets.measure(Text::new("a\n\nb").size(10.0).line_height(2.0)).y, 60.0);
    assert_eq!(assets.measure(Text::new("a").size(0.0)), Vec2::ZERO);
}

#[test]
fn alignment_and_pivot_place_the_lines() {
    let mut easel = Easel::new(200, 60);
    let mut span = |text: Text, top| {
        let [x, _, width, _] = extent(&easel.show(text).cropped(0, top, 200, 15)).unwrap();
        (x, x + width)
    };
    let text = Text::new("HH");
    let (left, right) = span(text, 0);
    let width = right + left;
    assert!(span(text.wrap(200.0).align(Align::Right), 0).1.abs_diff(200 - left) <= 1);
    assert!(span(text.wrap(200.0).align(Align::Center), 0).0.abs_diff(100 - width / 2 + left) <= 1);
    assert!(span(text.at(100.0, 0.0).pivot(1.0, 0.0), 0).1.abs_diff(100 - left) <= 1);
    let two_lines = Text::new("HHHHHHHH\nHH").align(Align::Right);
    assert!(span(two_lines, 16).1.abs_diff(span(two_lines, 0).1) <= 1);
}

#[test]
fn spans_have_their_own_colour_and_weight() {
    let mut easel = Easel::new(200, 60);
    let spans = [Span::new("I").color(RED), Span::new(" I "), Span::new("I").color(GREEN).bold()];
    let picture = easel.show(Text::spans(&spans).size(40.0).color(BLUE));
    let [red, blue, green] =
        [RED, BLUE, GREEN].map(|wanted| extent_of(&picture, |color| color == wanted).unwrap());
    assert!(red[0] < blue[0] && blue[0] < green[0]);
    assert!(count(&picture, GREEN) > count(&picture, RED) * 13 / 10);
}

#[test]
fn spans_fade_and_cast_plain_shadows_without_being_shaped_again() {
    let mut easel = Easel::new(100, 120);
    let spans = [Span::new("I").color(RED), Span::new(" I "), Span::new("I").color(GREEN)];
    let text = Text::spans(&spans).size(40.0).color(BLUE).shadow(WHITE, vec2(0.0, 60.0));
    let full = easel.show(text);
    assert_eq!(
        full.cropped(0, 60, 100, 60),
        easel.show(Text::new("I I I").size(40.0)).cropped(0, 0, 100, 60)
    );
    easel.show(text.opacity(0.9));
    let half = easel.show(text.opacity(0.5));
    assert_eq!(easel.stats.texts_shaped, 0);
    let halved = Pixels::from_fn(100, 120, |x, y| {
        let Color { r, g, b, .. } = full.get(x, y);
        Color::rgb(r / 2, g / 2, b / 2)
    });
    assert!(largest_difference(&half, &halved) <= 1);
    assert_eq!(extent(&easel.show(text.opacity(0.0))), None);
}

#[test]
fn unchanged_text_is_neither_shaped_nor_uploaded_again() {
    let mut easel = Easel::new(400, 60);
    let first = easel.show(Text::new(PROSE));
    assert_eq!(easel.stats.texts_shaped, 1);
    assert_eq!(easel.show(Text::new(PROSE)), first);
    assert_eq!((easel.stats.texts_shaped, easel.stats.upload_bytes), (0, 0));
    easel.show(Text::new(PROSE).at(3.0, 9.0).color(RED).revealed(7));
    assert_eq!(easel.stats.texts_shaped, 0);
}

#[test]
fn a_still_label_survives_a_churning_glyph_cache() {
    let mut easel = Easel::new(400, 80);
    let label = Text::new("Still here");
    let expected = easel.show(label).cropped(0, 0, 400, 20);
    for frame in 0..200 {
        let picture = easel.paint(|list| {
            list.draw(label);
            // Covering the label puts the churning text in a batch of its own.
            list.draw(Rect::new(0.0, 0.0, 9.0, 9.0).filled(Color::TRANSPARENT));
            list.draw(Text::new(PROSE).at(0.0, 24.0).size(20.0 + frame as f32 / 10.0));
        });
        assert_eq!(picture.cropped(0, 0, 400, 20), expected);
    }
}

#[test]
fn spaces_at_a_wrap_neither_shift_a_line_nor_indent_the_next() {
    let mut easel = Easel::new(60, 80);
    for align in [Align::Left, Align::Center, Align::Right] {
        for last in ["lamp", "unpronounceable"] {
            let mut show = |gap: &str| {
                easel.show(Text::new(&format!("a  thief{gap}{last}")).wrap(50.0).align(align))
            };
            let broken = show("\n");
            for count in [1, 2, 3, 40] {
                assert_eq!(show(&" ".repeat(count)), broken, "{count} before {last}, {align:?}");
            }
        }
    }
    let text = Text::new("  a   b");
    assert_eq!(easel.show(text.wrap(50.0)), easel.show(text));
}

/// A system font with Hebrew in it, which most machines have, must make no difference.
#[test]
fn only_loaded_fonts_serve_as_fallbacks() {
    let mut easel = Easel::new(120, 40);
    let (hebrew, other_hebrew) = (Text::new("שלום").size(24.0), Text::new("אבגד").size(24.0));
    assert_eq!(easel.show(hebrew), easel.show(other_hebrew), "both are empty boxes");
    let font = with_dejavu(&mut easel);
    assert_ne!(easel.show(hebrew), easel.show(other_hebrew));
    assert_eq!(easel.show(hebrew), easel.show(hebrew.font(font)));
    assert_eq!(easel.show(hebrew.bold()), easel.show(hebrew));
}

#[test]
fn another_font_is_loaded_once_and_keeps_its_look_when_it_has_no_bold() {
    let mut easel = Easel::new(120, 40);
    let font = with_dejavu(&mut easel);
    assert_eq!(with_dejavu(&mut easel), font);
    let text = Text::new("Lamp");
    assert_ne!(easel.show(text.font(font)), easel.show(text));
    assert_eq!(easel.show(text.font(font).bold()), easel.show(text.font(font)));
}

#[test]
fn right_to_left_text_starts_on_the_right_and_arabic_joins() {
    let mut easel = Easel::new(200, 40);
    with_dejavu(&mut easel);
    let text = Text::new("שלום").size(24.0).wrap(200.0);
    let ([all_x, ..], [first_x, ..]) =
        (extent(&easel.show(text)).unwrap(), extent(&easel.show(text.revealed(1))).unwrap());
    assert!(all_x > 100 && first_x > all_x + 20);
    let [joined, apart] =
        ["ببب", "ب\u{200c}ب\u{200c}ب"].map(|words| easel.assets().measure(Text::new(words)).x);
    assert!(joined < apart * 0.7);
}

#[test]
fn a_reveal_shows_whole_characters_in_their_final_places() {
    let mut easel = Easel::new(120, 120);
    with_dejavu(&mut easel);
    let text =
        Text::new("De\u{301}ja\u{300} vu ☺\u{fe0f} once more\nand on").size(20.0).wrap(110.0);
    let whole = easel.show(text);
    let mut inked = Vec::new();
    for characters in 0..=26 {
        let picture = easel.show(text.revealed(characters));
        assert!(
            picture
                .colors()
                .zip(whole.colors())
                .all(|(now, at_last)| now == BLACK || now == at_last)
        );
        inked.push(120 * 120 - count(&picture, BLACK));
    }
    assert_eq!((inked[0], inked[26]), (0, 120 * 120 - count(&whole, BLACK)));
    assert!(inked.is_sorted());
    let visible_characters = inked.windows(2).filter(|pair| pair[1] > pair[0] + 10).count();
    assert_eq!(visible_characters, 20);
}

/// Rasterising allocates, so the count shows whether it happened.
#[test]
fn primed_glyphs_are_not_rasterised_when_first_shown() {
    let allocations = |prime: bool| {
        let mut easel = Easel::new(400, 60);
        if prime {
            easel.assets().prime_glyphs(Text::new("abcdefghijklmnopqrstuvwxyz\nJQ,."));
        }
        easel.viewport = Viewport::filling(uvec2(800, 60), 1.5);
        // Enough changing text for the atlas to be trimmed and filled again.
        for frame in 0..140 {
            easel.show(Text::new("0123456789").size(9.0 + frame as f32 / 8.0));
        }
        easel.assets().measure(Text::new(PROSE));
        allocation_counter::measure(|| drop(easel.show(Text::new(PROSE)))).count_total
    };
    let (primed, cold) = (allocations(true), allocations(false));
    assert!(primed + 100 < cold, "{primed} against {cold}");
}
