use sprightly::prelude::*;

use crate::support::*;

fn style(assets: &mut Assets) -> BoxStyle {
    let [frame, tail, more] = [solid(9, 9, BLUE), solid(6, 5, RED), solid(3, 3, GREEN)]
        .map(|pixels| assets.image_from_pixels("box", &pixels).unwrap());
    BoxStyle::new(assets.nine_slice(frame, Borders::all(3)).unwrap()).tail(tail, 1.0).more(more)
}

#[test]
fn a_box_fits_its_text() {
    let mut easel = Easel::new(200, 100);
    let style = style(easel.assets());
    let text = Text::new("Keep to the shadows").wrap(100.0).align(Align::Right);
    let text_box = TextBox::new(easel.assets(), style, text);
    let size = easel.assets().measure(text).ceil() + 6.0;
    assert_eq!(text_box.size(), size);
    assert_eq!(
        extent(&easel.show(text_box.at(10.0, 20.0))),
        Some([10, 20, size.x as u32, size.y as u32])
    );
}

#[test]
fn an_attached_box_stays_on_screen_and_points_at_its_tile() {
    let mut easel = Easel::new(160, 128);
    let style = style(easel.assets());
    let text_box = TextBox::new(easel.assets(), style, Text::new("Read me"));
    let screen = easel.viewport.screen();
    for (x, y) in [0.0, 64.0, 144.0].into_iter().flat_map(|x| [(x, 0.0), (x, 64.0), (x, 112.0)]) {
        let tile = Rect::new(x, y, 16.0, 16.0);
        let placed = text_box.pointing_at(tile, screen);
        assert_eq!(placed.area().intersection(screen), placed.area());
        assert!(!placed.area().overlaps(tile));
        let tail_top = if y == 0.0 { 16 } else { y as u32 - 5 };
        assert_eq!(
            extent_of(&easel.show(placed), |color| color == RED),
            Some([x as u32 + 5, tail_top, 6, 5])
        );
    }
}

#[test]
fn pages_hold_whole_lines_and_lose_no_word() {
    let mut assets = Assets::new();
    let style = style(&mut assets).lines_per_page(2);
    let words = "One two three four\r\nfive six séven eight nine ten eleven twelve\n\n\n\n";
    let text = Text::new(words).wrap(60.0);
    let mut text_box = TextBox::new(&mut assets, style, text);
    let mut pages = vec![text_box.page_text().to_owned()];
    while text_box.proceed() {
        pages.push(text_box.page_text().to_owned());
    }
    assert_eq!(pages.len(), text_box.page_count());
    assert_eq!(pages.len(), assets.line_count(Text::new(words.trim()).like(text)).div_ceil(2));
    assert!(pages.join(" ").split_whitespace().eq(words.split_whitespace()));
    assert!(!TextBox::new(&mut assets, style, Text::new("")).proceed());
}

#[test]
fn a_press_completes_the_page_and_the_next_one_turns_it() {
    let mut easel = Easel::new(100, 40);
    let style = style(easel.assets()).lines_per_page(1).typewriter(ms(10));
    let spans = [Span::new("First\nIn "), Span::new("III").color(MAGENTA).bold()];
    let mut text_box = TextBox::new(easel.assets(), style, Text::spans(&spans).size(20.0));
    let mut shows =
        |text_box: &TextBox, color| count(&easel.show(text_box.at(0.0, 0.0)), color) > 0;

    assert!(!shows(&text_box, WHITE));
    assert!(!text_box.advance(ms(20)));
    assert!(shows(&text_box, WHITE) && !shows(&text_box, GREEN));
    assert!(text_box.proceed() && text_box.page() == 0 && shows(&text_box, GREEN));
    assert!(text_box.proceed() && text_box.page() == 1);
    assert_eq!([30, 30, 30].map(|delta| text_box.advance(ms(delta))), [false, true, false]);
    assert!(shows(&text_box, MAGENTA) && !shows(&text_box, GREEN));
    assert!(!text_box.proceed());
}

#[test]
fn a_page_keeps_its_own_spans_and_no_others() {
    let mut easel = Easel::new(60, 40);
    let style = style(easel.assets()).lines_per_page(1);
    let spans = [RED, MAGENTA].map(|color| Span::new("■■\n").color(color)).repeat(200);
    easel.assets().font_from_bytes("DejaVu Sans", dejavu::sans::regular()).unwrap();
    let mut text_box = TextBox::new(easel.assets(), style, Text::spans(&spans));
    assert!(allocation_counter::measure(|| drop(text_box.clone())).bytes_total < 100_000);
    for expected in [[true, false], [false, true], [true, false]] {
        let picture = easel.show(text_box.at(0.0, 0.0));
        assert_eq!([RED, MAGENTA].map(|color| count(&picture, color) > 0), expected);
        text_box.proceed();
    }
}

#[test]
fn a_hook_changes_the_open_pages_glyphs_and_knows_their_spans_in_the_whole_text() {
    let mut easel = Easel::new(200, 100);
    let style = style(easel.assets()).lines_per_page(1);
    let spans = [Span::new("Shh\n"), Span::new("H"), Span::new("I")];
    let mut text_box = TextBox::new(easel.assets(), style, Text::spans(&spans).size(30.0));
    text_box.proceed();
    let mut seen = Vec::new();
    let picture = easel.show(text_box.at(0.0, 0.0).each_glyph(|glyph| {
        seen.push((glyph.index(), glyph.span_index(), glyph.character()));
        glyph.color(RED)
    }));
    assert_eq!(seen, [(0, 1, 'H'), (1, 2, 'I')]);
    assert!(count(&picture, RED) > 50 && count(&picture, BLUE) > 50 && count(&picture, WHITE) == 0);
}
