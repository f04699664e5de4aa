use std::fmt::Write;
use std::ops::Range;

use super::builder::{Content, Text, TextStyle};
use super::{ShapingInput, SpanStyle};

#[derive(Clone, Debug)]
struct StoredText {
    string: Range<usize>,
    spans: Range<usize>,
    style: TextStyle,
}

/// Owned copies of texts, in three allocations however many there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextStore {
    string: String,
    spans: Vec<SpanStyle>,
    texts: Vec<StoredText>,
}

impl TextStore {
    pub fn clear(&mut self) {
        self.string.clear();
        self.spans.clear();
        self.texts.clear();
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn bytes(&self) -> usize {
        self.string.len() + size_of_val(self.spans.as_slice()) + size_of_val(self.texts.as_slice())
    }

    pub fn push(&mut self, text: Text<'_>) -> usize {
        let (first_byte, first_span) = (self.string.len(), self.spans.len());
        match text.content {
            Content::Plain(string) => self.string.push_str(string),
            // If a `Display` impl fails, keep whatever it had written.
            Content::Formatted(arguments) => self.string.write_fmt(arguments).unwrap_or_default(),
            Content::Spans(spans) => {
                for span in spans {
                    self.string.push_str(span.text);
                    let end = self.string.len() - first_byte;
                    self.spans.push(SpanStyle { end, color: span.color, bold: span.bold });
                }
            }
            Content::Stored(string, spans) => {
                self.string.push_str(string);
                self.spans.extend(spans);
            }
        }
        let (string, spans) = (first_byte..self.string.len(), first_span..self.spans.len());
        self.texts.push(StoredText { string, spans, style: text.style });
        self.texts.len() - 1
    }

    pub fn get(&self, index: usize) -> (ShapingInput<'_>, &TextStyle) {
        let StoredText { string, spans, style } = &self.texts[index];
        let (text, spans) = (&self.string[string.clone()], &self.spans[spans.clone()]);
        (ShapingInput { text, spans, options: style.options }, style)
    }
}
