//! Lays out a text with no shaping, when it differs from earlier ones only in its digits.
//!
//! Most fonts give every digit one width, so "HP 41" is "HP 38" with two glyphs swapped. Nothing is
//! assumed of the font: a digit is swapped in only once the shaper has put it in that place, before
//! that next digit, and left the layout as it was.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use glyphon::{LayoutGlyph, LayoutRun};

use super::shaped::Shaped;
use super::{ShapingInput, ShapingOptions, SpanStyle};

const MAX_TEXT_BYTES: usize = 64;
/// Past this many wordings, all are forgotten. They take up to 8 kB each.
const MAX_TEMPLATES: usize = 1024;

#[derive(Default)]
pub(super) struct DigitTemplates {
    by_hash: HashMap<u64, Template>,
    hasher: RandomState,
    /// Scratch space: the latest text, with every digit a zero.
    masked: Vec<u8>,
}

struct Template {
    masked: Vec<u8>,
    spans: Vec<SpanStyle>,
    options: ShapingOptions,
    /// The first such text, with room in its ink for every digit that has been seen.
    shaped: Shaped,
    places: Vec<DigitPlace>,
}

struct DigitPlace {
    byte: usize,
    /// The index of its glyph in the line.
    glyph: usize,
    glyph_ids: [Option<u16>; 10],
    /// A bit for each [`context`] that the shaper has laid out here.
    seen: u128,
}

impl DigitTemplates {
    /// Fills in `shaped` and returns true, if `input` has only digits that have been seen.
    pub fn copy(&mut self, input: ShapingInput<'_>, shaped: &mut Shaped) -> bool {
        let Some(template) = self.hash(input).and_then(|hash| self.by_hash.get(&hash)) else {
            return false;
        };
        let text = input.text.as_bytes();
        if !template.is_for(&self.masked, input)
            || template.places.iter().any(|place| place.seen & context(text, place.byte) == 0)
        {
            return false;
        }
        let Some(line) = template.shaped.only_line() else { return false };
        let glyphs = shaped.copy(&template.shaped, &line);
        for place in &template.places {
            let id = place.glyph_ids[usize::from(text[place.byte] - b'0')];
            glyphs[place.glyph].glyph_id = id.expect("a digit that was seen has a glyph");
        }
        true
    }

    /// Learns from what the shaper made of `input`.
    pub fn learn(&mut self, input: ShapingInput<'_>, shaped: &Shaped) {
        let (Some(hash), Some(line)) = (self.hash(input), shaped.only_line()) else { return };
        let text = input.text.as_bytes();
        if !self.by_hash.contains_key(&hash) {
            let Some(places) = digit_places(text, line.glyphs) else { return };
            if self.by_hash.len() == MAX_TEMPLATES {
                self.by_hash.clear();
            }
            let (masked, spans) = (self.masked.clone(), input.spans.to_vec());
            let mut template =
                Template { masked, spans, options: input.options, shaped: Shaped::new(), places };
            template.shaped.copy(shaped, &line);
            self.by_hash.insert(hash, template);
        }
        let Some(template) = self.by_hash.get_mut(&hash) else { return };
        if template.is_for(&self.masked, input)
            && template.shaped.size == shaped.size
            && template.matches(text, &line)
        {
            template.shaped.ink = template.shaped.ink.union(shaped.ink);
            template.shaped.reach = template.shaped.reach.max(shaped.reach);
            for place in &mut template.places {
                let digit = usize::from(text[place.byte] - b'0');
                place.glyph_ids[digit] = Some(line.glyphs[place.glyph].glyph_id);
                place.seen |= context(text, place.byte);
            }
        }
    }

    /// Fills `masked`. `None` for a text that can have no template.
    fn hash(&mut self, input: ShapingInput<'_>) -> Option<u64> {
        let text = input.text.as_bytes();
        if text.len() > MAX_TEXT_BYTES || !text.iter().any(u8::is_ascii_digit) {
            return None;
        }
        self.masked.clear();
        self.masked.extend(text.iter().map(|&it| if it.is_ascii_digit() { b'0' } else { it }));
        Some(self.hasher.hash_one((&self.masked, input.spans, input.options)))
    }
}

impl Template {
    fn is_for(&self, masked: &[u8], input: ShapingInput<'_>) -> bool {
        self.masked == masked && self.spans == input.spans && self.options == input.options
    }

    /// Whether the line's glyphs are where its own are, and are the same apart from new digits.
    fn matches(&self, text: &[u8], line: &LayoutRun<'_>) -> bool {
        let Some(own) = self.shaped.only_line() else { return false };
        let placing = |it: &LayoutGlyph| {
            (it.start, it.end, it.font_id, it.level, [it.x, it.y, it.w, it.x_offset, it.y_offset])
        };
        let expected_id = |index: usize| match self.places.iter().find(|it| it.glyph == index) {
            Some(place) => place.glyph_ids[usize::from(text[place.byte] - b'0')],
            None => Some(own.glyphs[index].glyph_id),
        };
        (line.glyphs.len(), line.line_y) == (own.glyphs.len(), own.line_y)
            && line.glyphs.iter().zip(own.glyphs).enumerate().all(|(index, (new, own))| {
                placing(new) == placing(own)
                    && expected_id(index).is_none_or(|id| id == new.glyph_id)
            })
    }
}

/// `None` unless each digit is one glyph of its own.
fn digit_places(text: &[u8], glyphs: &[LayoutGlyph]) -> Option<Vec<DigitPlace>> {
    let place = |byte: usize| {
        let mut own =
            (0..glyphs.len()).filter(|&it| (glyphs[it].start..glyphs[it].end).contains(&byte));
        let glyph = own.next().filter(|&it| glyphs[it].end - glyphs[it].start == 1)?;
        own.next().is_none().then_some(DigitPlace { byte, glyph, glyph_ids: [None; 10], seen: 0 })
    };
    (0..text.len()).filter(|&byte| text[byte].is_ascii_digit()).map(place).collect()
}

/// One of 110 bits, for the digit at `byte` and the digit after it, if there is one.
fn context(text: &[u8], byte: usize) -> u128 {
    let next = text.get(byte + 1).filter(|it| it.is_ascii_digit()).map_or(10, |it| it - b'0');
    1 << (11 * (text[byte] - b'0') + next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::fonts::Fonts;

    /// Checks 3,000 seeded texts against the shaper, and returns how many were copied.
    fn copied_of(fonts: &mut Fonts, options: ShapingOptions, wording: &str) -> usize {
        let (mut templates, mut random) = (DigitTemplates::default(), fastrand::Rng::with_seed(1));
        let (mut real, mut copy, mut copied) = (Shaped::new(), Shaped::new(), 0);
        let describe = |it: &Shaped| {
            let lines = it.lines().map(|(it, at)| {
                (at, it.glyphs.to_vec(), it.line_y, it.line_top, it.line_w, it.rtl)
            });
            format!("{:?}", (lines.collect::<Vec<_>>(), it.size, it.glyph_count))
        };
        for _ in 0..3000 {
            let text: String =
                wording.chars().map(|it| if it == '#' { random.digit(10) } else { it }).collect();
            let input = ShapingInput { text: &text, spans: &[], options };
            real.reshape(fonts, input);
            if templates.copy(input, &mut copy) {
                assert_eq!(describe(&copy), describe(&real), "{text}");
                assert!(copy.ink.union(real.ink) == copy.ink && copy.reach >= real.reach);
                copied += 1;
            } else {
                templates.learn(input, &real);
            }
        }
        copied
    }

    #[test]
    fn a_copied_layout_is_the_shapers_own_in_any_script_and_alignment() {
        let mut fonts = Fonts::new();
        let dejavu = fonts.add("DejaVu", dejavu::sans::regular().to_vec()).unwrap();
        let plain = ShapingOptions::DEFAULT;
        let centred =
            ShapingOptions { wrap: Some(200.0), align: crate::text::Align::Center, ..plain };
        for (options, wording) in [
            (plain, "Office ###:##"),
            (centred, "\u{2212}## / #"),
            (ShapingOptions { font: dejavu, ..plain }, "\u{5e9}\u{5dc}\u{5d5}\u{5dd} ##"),
        ] {
            assert!(copied_of(&mut fonts, options, wording) > 2500, "{wording}");
        }
    }

    #[test]
    fn texts_of_several_lines_and_digits_with_marks_are_left_to_the_shaper() {
        for wording in ["##\n##", "#\u{301}#"] {
            assert_eq!(copied_of(&mut Fonts::new(), ShapingOptions::DEFAULT, wording), 0);
        }
    }

    #[test]
    fn a_digit_that_moved_its_neighbours_is_never_swapped_in() {
        let (mut fonts, mut templates) = (Fonts::new(), DigitTemplates::default());
        let input = |text, size| ShapingInput {
            text,
            spans: &[],
            options: ShapingOptions { size, ..ShapingOptions::DEFAULT },
        };
        let mut shaped = Shaped::new();
        // A smaller size stands in for a font whose 1 is narrow.
        for (text, size) in [("0 HP", 12.0), ("1 HP", 11.0), ("2 HP", 12.0)] {
            shaped.reshape(&mut fonts, input(text, size));
            templates.learn(input(text, 12.0), &shaped);
        }
        let copied = ["0 HP", "1 HP", "2 HP", "3 HP"]
            .map(|text| templates.copy(input(text, 12.0), &mut shaped));
        assert_eq!(copied, [true, false, true, false]);
    }
}
