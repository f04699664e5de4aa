//! Measures the text of rows that are far down a list, without keeping it shaped.
//!
//! A text that plainly fits on one line is not shaped at all. Any other is shaped once, and only
//! its size is kept. Either way the size is exact, so rows do not move as they come into view.

use foldhash::HashMap;
use glam::{Vec2, vec2};

use super::pane::hash;
use crate::assets::Assets;
use crate::text::Text;
use crate::text::store::TextStore;

/// Kerning can make a line wider than its letters are alone, by less than this factor.
const KERNING_MARGIN: f32 = 1.1;
/// Unused sizes are dropped once they outnumber those in use by this many.
const MAX_UNUSED: usize = 1024;

#[derive(Clone, Copy, Debug)]
struct Known {
    size: Vec2,
    /// If not, only the height is right.
    is_measured: bool,
    last_used: u64,
}

#[derive(Debug, Default)]
pub(super) struct TextSizes {
    /// By a hash of all that shaping depends on.
    known: HashMap<u64, Known>,
    frame: u64,
    used_count: usize,
    /// Scratch space for the text that is being measured, and for one of its letters.
    text: TextStore,
    letter: TextStore,
}

impl TextSizes {
    pub fn size(&mut self, assets: &mut Assets, text: Text<'_>) -> Vec2 {
        let key = key(&mut self.letter, text);
        match self.find(key) {
            Some(known) if known.is_measured => known.size,
            _ => self.insert(key, assets.measure(text), true),
        }
    }

    pub fn height(&mut self, assets: &mut Assets, text: Text<'_>) -> f32 {
        let key = key(&mut self.text, text);
        if let Some(known) = self.find(key) {
            return known.size.y;
        }
        match self.one_line_height(assets, text) {
            Some(height) => self.insert(key, vec2(0.0, height), false).y,
            None => self.insert(key, assets.measure(text), true).y,
        }
    }

    /// Checks what is kept about a text that is being drawn, and so is shaped anyway. Returns false
    /// if that was wrong, as after a change of fonts. The next layout is then right.
    pub fn verify(&mut self, assets: &mut Assets, text: Text<'_>) -> bool {
        if self.known.is_empty() {
            return true;
        }
        for text in [text, text.wrap(f32::INFINITY)] {
            let key = key(&mut self.text, text);
            let Some(&known) = self.known.get(&key) else { continue };
            let size = assets.measure(text);
            if known.is_measured && known.size != size {
                self.known.clear();
                return false;
            }
            if known.size.y != size.y {
                self.insert(key, size, true);
                return false;
            }
        }
        true
    }

    pub fn end_frame(&mut self) {
        if self.known.len() > 2 * self.used_count + MAX_UNUSED {
            self.known.retain(|_, known| known.last_used == self.frame);
            self.known.shrink_to_fit();
        }
        (self.frame, self.used_count) = (self.frame + 1, 0);
    }

    /// The height of `text`, which is in `self.text`, if its letters side by side fit its width.
    fn one_line_height(&mut self, assets: &mut Assets, text: Text<'_>) -> Option<f32> {
        let store = std::mem::take(&mut self.text);
        let input = store.get(0).0;
        let is_bold = input.spans.iter().any(|span| span.bold);
        let style = if is_bold { text.bold() } else { text }.wrap(f32::INFINITY);
        let mut room = input.options.wrap.unwrap_or(f32::INFINITY) / KERNING_MARGIN;
        let mut height = None;
        for letter in input.text.chars() {
            // A space alone measures nothing, so a wider letter stands in for it.
            let letter = if letter == ' ' { 'n' } else { letter };
            if !keeps_its_width(letter) {
                height = None;
                break;
            }
            let size = self.size(assets, Text::new(letter.encode_utf8(&mut [0; 4])).like(style));
            room -= size.x;
            height = (room >= 0.0).then_some(size.y);
            if height.is_none() {
                break;
            }
        }
        self.text = store;
        height
    }

    fn find(&mut self, key: u64) -> Option<Known> {
        let known = self.known.get_mut(&key)?;
        self.used_count += usize::from(known.last_used != self.frame);
        known.last_used = self.frame;
        Some(*known)
    }

    fn insert(&mut self, key: u64, size: Vec2, is_measured: bool) -> Vec2 {
        self.used_count += 1;
        self.known.insert(key, Known { size, is_measured, last_used: self.frame });
        size
    }
}

fn key(scratch: &mut TextStore, text: Text<'_>) -> u64 {
    scratch.clear();
    let index = scratch.push(text);
    hash(scratch.get(index).0)
}

/// Whether a character is as wide among others as it is alone, and breaks no line. That holds for
/// Latin, Greek, Cyrillic and punctuation, but not for scripts whose letters join.
fn keeps_its_width(letter: char) -> bool {
    matches!(letter, '!'..='\u{52f}' | '\u{2010}'..='\u{2027}')
        && !letter.is_control()
        && !letter.is_whitespace()
}
