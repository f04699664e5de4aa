use std::fmt::Write;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::builder::{Content, Text, TextStyle};
use super::{Glyph, ShapingInput, Span, SpanStyle};
use crate::image::handle::ImageId;

#[derive(Clone, Debug)]
struct StoredText {
    string: Range<usize>,
    spans: Range<usize>,
    glyphs: Range<usize>,
    style: TextStyle,
}

/// Owned copies of texts, in four allocations however many there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextStore {
    string: String,
    spans: Vec<SpanStyle>,
    glyphs: Vec<Glyph>,
    texts: Vec<StoredText>,
}

impl TextStore {
    pub fn clear(&mut self) {
        self.string.clear();
        self.spans.clear();
        self.glyphs.clear();
        self.texts.clear();
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn bytes(&self) -> usize {
        self.string.len()
            + size_of_val(self.spans.as_slice())
            + size_of_val(self.glyphs.as_slice())
            + size_of_val(self.texts.as_slice())
    }

    pub fn push(&mut self, text: Text<'_>) -> usize {
        let (first_byte, first_span) = (self.string.len(), self.spans.len());
        match text.content {
            Content::Plain(string) => self.string.push_str(string),
            // If a `Display` impl fails, keep whatever it had written.
            Content::Formatted(arguments) => self.string.write_fmt(arguments).unwrap_or_default(),
            Content::Spans(spans) => {
                for &Span { text, color, bold, italic, image } in spans {
                    self.string.push_str(text);
                    let end = self.string.len() - first_byte;
                    self.spans.push(SpanStyle { end, color, bold, italic, image });
                }
            }
            Content::Stored(string, spans) => {
                self.string.push_str(string);
                self.spans.extend(spans);
            }
        }
        let (string, spans) = (first_byte..self.string.len(), first_span..self.spans.len());
        self.texts.push(StoredText { string, spans, glyphs: 0..0, style: text.style });
        self.texts.len() - 1
    }

    /// Stores what `change` makes of each character of the text at `index`.
    pub fn change_glyphs(&mut self, index: usize, mut change: impl FnMut(Glyph) -> Glyph) {
        let StoredText { string, spans, glyphs, .. } = &mut self.texts[index];
        let (spans, first) = (&self.spans[spans.clone()], self.glyphs.len());
        for (index, (byte, cluster)) in
            self.string[string.clone()].grapheme_indices(true).enumerate()
        {
            let span = spans.partition_point(|span| span.end <= byte);
            let letter = cluster.chars().next().unwrap_or_default();
            let mut changed = change(Glyph::new(index, span, letter, byte));
            // The game may have returned a glyph that it kept from before.
            changed.byte = byte;
            self.glyphs.push(changed);
        }
        *glyphs = first..self.glyphs.len();
    }

    /// One for each character, or none.
    pub fn glyphs(&self, index: usize) -> &[Glyph] {
        &self.glyphs[self.texts[index].glyphs.clone()]
    }

    pub fn images(&self) -> impl Iterator<Item = ImageId> {
        self.spans.iter().filter_map(|span| Some(span.image?.image.id.first_piece()))
    }

    pub fn get(&self, index: usize) -> (ShapingInput<'_>, &TextStyle) {
        let StoredText { string, spans, style, .. } = &self.texts[index];
        let (text, spans) = (&self.string[string.clone()], &self.spans[spans.clone()]);
        (ShapingInput { text, spans, options: style.options }, style)
    }
}
