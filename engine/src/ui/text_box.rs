use std::ops::Range;
use std::time::Duration;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use crate::assets::Assets;
use crate::draw::{Borders, DrawList, Drawable, NineSlice, Sprite};
use crate::image::Image;
use crate::math::{Color, Rect};
use crate::text::builder::TextStyle;
use crate::text::store::TextStore;
use crate::text::{EachGlyph, Glyph, ShapingInput, SpanStyle, Text};

/// How a [`TextBox`] looks and behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BoxStyle {
    frame: NineSlice,
    padding: Borders,
    tail: Option<(Image, f32)>,
    more: Option<Image>,
    lines_per_page: usize,
    time_per_character: Duration,
}

impl BoxStyle {
    /// One page, shown at once, padded by the frame's borders.
    pub fn new(frame: NineSlice) -> Self {
        Self {
            frame,
            padding: frame.borders(),
            tail: None,
            more: None,
            lines_per_page: usize::MAX,
            time_per_character: Duration::ZERO,
        }
    }

    /// Sets the space between the box's edge and its text.
    pub fn padding(self, padding: Borders) -> Self {
        Self { padding, ..self }
    }

    /// Gives it a speech tail: an image that points down, and overlaps the frame by `overlap`.
    pub fn tail(self, image: Image, overlap: f32) -> Self {
        Self { tail: Some((image, overlap)), ..self }
    }

    /// Sets an image to show in the bottom-right corner while another page is waiting.
    pub fn more(self, image: Image) -> Self {
        Self { more: Some(image), ..self }
    }

    /// Splits the text into pages of this many lines.
    pub fn lines_per_page(self, lines: usize) -> Self {
        Self { lines_per_page: lines.max(1), ..self }
    }

    /// Reveals each page one character at a time.
    pub fn typewriter(self, time_per_character: Duration) -> Self {
        Self { time_per_character, ..self }
    }
}

#[derive(Clone, Debug)]
struct Page {
    text: String,
    spans: Vec<SpanStyle>,
    /// How many of the whole text's spans come before those.
    first_span: usize,
    characters: usize,
}

impl Page {
    fn new(input: ShapingInput<'_>, bytes: Range<usize>) -> Self {
        let text = input.text[bytes.clone()].trim_end().to_owned();
        let end_in_page = |span: &SpanStyle| span.end.saturating_sub(bytes.start).min(text.len());
        let first = input.spans.partition_point(|span| span.end <= bytes.start);
        let last = input.spans.partition_point(|span| span.end < bytes.end);
        let spans = input.spans.iter().take(last + 1).skip(first);
        let spans = spans.map(|span| SpanStyle { end: end_in_page(span), ..*span }).collect();
        Self { characters: text.graphemes(true).count(), text, spans, first_span: first }
    }
}

/// Text in a frame that fits it, alone or pointing at something, with pages and a typewriter.
///
/// It is laid out once, and has one size for all its pages. Give the text a
/// [`wrap`](Text::wrap) width to limit the box's.
#[derive(Clone, Debug)]
pub struct TextBox {
    style: BoxStyle,
    text_style: TextStyle,
    /// Never empty.
    pages: Vec<Page>,
    size: Vec2,
    page: usize,
    time_on_page: Duration,
}

impl TextBox {
    /// Lays `text` out and opens its first page.
    pub fn new(assets: &mut Assets, style: BoxStyle, text: Text<'_>) -> Self {
        let mut store = TextStore::default();
        let index = store.push(text);
        let (input, text_style) = store.get(index);
        let mut starts = vec![0];
        if let Some(shaped) = assets.shaped(text) {
            starts.extend(shaped.line_starts().step_by(style.lines_per_page).skip(1));
        }
        starts.push(input.text.len());
        let mut pages: Vec<Page> =
            starts.windows(2).map(|pair| Page::new(input, pair[0]..pair[1])).collect();
        let last_with_text = pages.iter().rposition(|page| page.characters > 0);
        pages.truncate(last_with_text.unwrap_or(0) + 1);

        let sizes = pages
            .iter()
            .map(|page| assets.measure(Text::stored(&page.text, &page.spans, *text_style)));
        let text_size = sizes.fold(Vec2::ZERO, Vec2::max).ceil();
        // Wrap at the box's width and not the original, so that text is aligned within the box.
        let text_style = Text::stored("", &[], *text_style).wrap(text_size.x).pivot(0.0, 0.0).style;
        let more_width = style.more.filter(|_| pages.len() > 1).map_or(0.0, |more| more.size().x);
        let padding = style.padding.top_left() + style.padding.bottom_right();
        let size = text_size + padding + vec2(more_width, 0.0);
        Self { style, text_style, pages, size, page: 0, time_on_page: Duration::ZERO }
    }

    /// The frame's size, without the tail.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Which page is open, from 0.
    pub fn page(&self) -> usize {
        self.page
    }

    /// How many pages there are.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The text of the open page, whether or not it has all been revealed.
    pub fn page_text(&self) -> &str {
        &self.pages[self.page].text
    }

    /// Whether the typewriter has more of this page to show.
    pub fn is_typing(&self) -> bool {
        self.revealed() < self.pages[self.page].characters
    }

    /// Runs the typewriter. Returns true on the call that completes the page.
    pub fn advance(&mut self, delta: Duration) -> bool {
        let was_typing = self.is_typing();
        self.time_on_page = self.time_on_page.saturating_add(delta);
        was_typing && !self.is_typing()
    }

    /// What a press of "continue" does: completes the page, or else opens the next one.
    /// Returns false if there was nothing left to show.
    pub fn proceed(&mut self) -> bool {
        if self.is_typing() {
            self.time_on_page = Duration::MAX;
        } else if self.has_next_page() {
            (self.page, self.time_on_page) = (self.page + 1, Duration::ZERO);
        } else {
            return false;
        }
        true
    }

    /// Goes back to the start of the first page.
    pub fn restart(&mut self) {
        (self.page, self.time_on_page) = (0, Duration::ZERO);
    }

    /// Places it with its top-left corner on `(x, y)`, and with no tail.
    pub fn at(&self, x: f32, y: f32) -> PlacedBox<'_> {
        let area = Rect::from_corner(vec2(x, y), self.size);
        PlacedBox { text_box: self, area, tail: None, opacity: 1.0 }
    }

    /// Puts it above `target` with its tail pointing there, or below if it only fits there, and
    /// keeps it within `screen`. Both rectangles are in the current camera's coordinates.
    pub fn pointing_at(&self, target: Rect, screen: Rect) -> PlacedBox<'_> {
        let (tail_size, overlap) =
            self.style.tail.map_or((Vec2::ZERO, 0.0), |(image, overlap)| (image.size(), overlap));
        let gap = tail_size.y - overlap;
        let (room_above, room_below) = (target.min.y - screen.min.y, screen.max.y - target.max.y);
        let is_above = room_above >= self.size.y + gap || room_above >= room_below;
        let top = if is_above { target.min.y - gap - self.size.y } else { target.max.y + gap };
        let wanted = vec2(target.center().x - self.size.x / 2.0, top).round();
        let corner = wanted.min(screen.max - self.size).max(screen.min);
        let area = Rect::from_corner(corner, self.size);

        let tail = self.style.tail.map(|(image, _)| {
            let borders = self.style.frame.borders();
            // Keep the tail clear of the frame's corners.
            let left = (target.center().x - tail_size.x / 2.0)
                .floor()
                .min(area.max.x - borders.right as f32 - tail_size.x)
                .max(area.min.x + borders.left as f32);
            let top = if is_above { area.max.y - overlap } else { area.min.y - gap };
            image.at(left, top).pivot(0.0, 0.0).flip_y(!is_above)
        });
        PlacedBox { text_box: self, area, tail, opacity: 1.0 }
    }

    fn has_next_page(&self) -> bool {
        self.page + 1 < self.pages.len()
    }

    fn revealed(&self) -> usize {
        let typed =
            self.time_on_page.as_nanos().checked_div(self.style.time_per_character.as_nanos());
        typed.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
    }
}

/// A [`TextBox`] with a position, ready to draw.
#[derive(Clone, Copy, Debug)]
#[must_use = "a box does nothing until it is drawn"]
pub struct PlacedBox<'a> {
    text_box: &'a TextBox,
    area: Rect,
    tail: Option<Sprite>,
    opacity: f32,
}

impl PlacedBox<'_> {
    /// Where the frame is, without the tail.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Sets the opacity of each of its parts, from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// [`Text::each_glyph`], for its open page. A glyph's index counts from the start of the page,
    /// and its span from the start of the whole text.
    pub fn each_glyph<Change: FnMut(Glyph) -> Glyph>(
        self,
        change: Change,
    ) -> EachGlyph<Self, Change> {
        EachGlyph { drawn: self, change }
    }
}

impl<Change: FnMut(Glyph) -> Glyph> Drawable for EachGlyph<PlacedBox<'_>, Change> {
    fn draw_to(mut self, list: &mut DrawList) {
        let TextBox { pages, page, .. } = self.drawn.text_box;
        list.draw(self.drawn);
        list.texts.change_glyphs(list.texts.len() - 1, |mut glyph| {
            glyph.span += pages[*page].first_span;
            (self.change)(glyph)
        });
    }
}

impl Drawable for PlacedBox<'_> {
    fn draw_to(self, list: &mut DrawList) {
        let Self { text_box, area, tail, opacity } = self;
        let TextBox { style, text_style, .. } = text_box;
        let page = &text_box.pages[text_box.page];
        list.group(area.min.y, |list| {
            list.draw(style.frame.filling(area).tint(Color::WHITE.faded(opacity)));
            if let Some(tail) = tail {
                list.draw(tail.opacity(opacity));
            }
            if let Some(more) = style.more
                && text_box.has_next_page()
                && !text_box.is_typing()
            {
                let corner = area.max - style.frame.borders().bottom_right();
                list.draw(Sprite::new(more, corner).pivot(1.0, 1.0).opacity(opacity));
            }
            let corner = area.min + style.padding.top_left();
            let text = Text::stored(&page.text, &page.spans, *text_style)
                .at(corner.x, corner.y)
                .opacity(text_style.opacity * opacity);
            list.draw(if text_box.is_typing() { text.revealed(text_box.revealed()) } else { text });
        });
    }
}
