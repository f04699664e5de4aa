//! Keeps shaped texts, so that each is shaped once while it is in use.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use super::digits::DigitTemplates;
use super::fonts::Fonts;
use super::glyph_cache::IDLE_FRAMES;
use super::shaped::Shaped;
use super::{ShapingInput, ShapingOptions, SpanStyle};

/// Past this, the texts that have gone unused for longest are dropped, down to half of it.
const MAX_UNUSED_BYTES: usize = 16 << 20;
/// Past this in one frame, a text that is only measured is not kept.
const MAX_NEW_BYTES: usize = 128 << 20;
/// About what cosmic-text's buffers take for a text, and for each byte of it.
const TEXT_BYTES: usize = 2048;
const LETTER_BYTES: usize = 640;
/// The buffers of a dropped text are reused if it was at most this long, up to this many of them.
const MAX_SPARE_LENGTH: usize = 32;
const MAX_SPARES: usize = 2048;
/// A frame with this many new texts is busy. Copying layouts pays only while frames are, since a
/// copy is drawn as sprites, which are uploaded in every frame.
const BUSY_TEXTS: u64 = 32;
/// Each busy frame adds this much heat, up to the maximum, and any other takes one away. Layouts
/// are copied from the second busy frame on, and shaped after all once the heat has gone.
const BUSY_HEAT: u32 = 8;
const MAX_HEAT: u32 = 32;
/// How many copies one frame replaces with shaped texts.
const MAX_SETTLED: u32 = 64;

/// A handle to a shaped text, valid until the next sweep. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShapedId {
    hash: u64,
    serial: u64,
}

struct Entry {
    text: String,
    spans: Vec<SpanStyle>,
    options: ShapingOptions,
    shaped: Shaped,
    serial: u64,
    last_used: u64,
}

/// Shaped texts, found by their input.
#[derive(Default)]
pub(crate) struct ShapeCache {
    entries: HashMap<u64, Box<Entry>>,
    #[expect(clippy::vec_box, reason = "they move to and from `entries` with no allocation")]
    spares: Vec<Box<Entry>>,
    uncached: Option<Shaped>,
    hasher: RandomState,
    frame: u64,
    bytes: usize,
    bytes_in_use: usize,
    new_bytes: usize,
    /// How many new texts have ever been laid out, and how many before this frame.
    pub shapings: u64,
    earlier_shapings: u64,
    digits: DigitTemplates,
    heat: u32,
    settled: u32,
    /// Scratch space: when each unused text was last used, and its hash.
    unused: Vec<(u64, u64)>,
}

impl ShapeCache {
    /// `None` for a text whose size cannot be drawn.
    pub fn shape(&mut self, fonts: &mut Fonts, input: ShapingInput<'_>) -> Option<ShapedId> {
        if !input.options.is_drawable() {
            return None;
        }
        Some(self.find(fonts, input).unwrap_or_else(|hash| self.insert(fonts, hash, input)))
    }

    /// Like [`shape`](Self::shape), but memory stays bounded even if no frame ever ends.
    pub fn measure(&mut self, fonts: &mut Fonts, input: ShapingInput<'_>) -> Option<&Shaped> {
        if !input.options.is_drawable() {
            return None;
        }
        let id = match self.find(fonts, input) {
            Ok(id) => id,
            Err(hash) if self.new_bytes < MAX_NEW_BYTES => self.insert(fonts, hash, input),
            Err(_) => {
                self.shapings += 1;
                let shaped = self.uncached.get_or_insert_with(Shaped::new);
                shaped.reshape(fonts, input);
                return Some(shaped);
            }
        };
        Some(self.get(id))
    }

    pub fn get(&self, id: ShapedId) -> &Shaped {
        &self.entries[&id.hash].shaped
    }

    /// Ends a frame.
    pub fn sweep(&mut self) {
        if self.bytes - self.bytes_in_use > MAX_UNUSED_BYTES {
            self.drop_oldest(self.frame, self.bytes_in_use + MAX_UNUSED_BYTES / 2);
        } else if self.frame.is_multiple_of(IDLE_FRAMES) {
            self.drop_oldest(self.frame.saturating_sub(IDLE_FRAMES), 0);
            self.entries.shrink_to(2 * self.entries.len());
            (self.spares, self.unused) = Default::default();
        }
        if self.shapings - self.earlier_shapings >= BUSY_TEXTS {
            self.heat = (self.heat + BUSY_HEAT).min(MAX_HEAT);
        } else if self.heat > 1 {
            self.heat -= 1;
        } else if self.heat == 1 {
            (self.heat, self.digits) = (0, DigitTemplates::default());
        }
        (self.earlier_shapings, self.settled) = (self.shapings, 0);
        self.frame += 1;
        (self.bytes_in_use, self.new_bytes, self.uncached) = (0, 0, None);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.digits = DigitTemplates::default();
        (self.bytes, self.bytes_in_use, self.new_bytes) = (0, 0, 0);
    }

    /// Counts the text as used. If it is new, returns the hash to store it under.
    fn find(&mut self, fonts: &mut Fonts, input: ShapingInput<'_>) -> Result<ShapedId, u64> {
        let mut hash = self.hasher.hash_one(input);
        loop {
            let entry = self.entries.get_mut(&hash).ok_or(hash)?;
            if entry.input() == input {
                if entry.last_used != self.frame {
                    entry.last_used = self.frame;
                    self.bytes_in_use += entry.bytes();
                    if entry.shaped.is_copy && self.heat == 0 && self.settled < MAX_SETTLED {
                        entry.shaped.reshape(fonts, input);
                        self.settled += 1;
                    }
                }
                return Ok(ShapedId { hash, serial: entry.serial });
            }
            hash = hash.wrapping_add(1);
        }
    }

    fn insert(&mut self, fonts: &mut Fonts, hash: u64, input: ShapingInput<'_>) -> ShapedId {
        let mut entry = self.spares.pop().unwrap_or_else(|| {
            let (text, spans, serial, last_used) = Default::default();
            let (options, shaped) = (input.options, Shaped::new());
            Box::new(Entry { text, spans, options, shaped, serial, last_used })
        });
        self.shapings += 1;
        input.text.clone_into(&mut entry.text);
        input.spans.clone_into(&mut entry.spans);
        let is_hot = self.heat > BUSY_HEAT;
        if !(is_hot && self.digits.copy(input, &mut entry.shaped)) {
            entry.shaped.reshape(fonts, input);
            if is_hot {
                self.digits.learn(input, &entry.shaped);
            }
        }
        (entry.options, entry.serial, entry.last_used) = (input.options, self.shapings, self.frame);
        self.bytes += entry.bytes();
        self.bytes_in_use += entry.bytes();
        self.new_bytes += entry.bytes();
        self.entries.insert(hash, entry);
        ShapedId { hash, serial: self.shapings }
    }

    /// Drops texts that were last used before `frame`, until the cache takes only `bytes`.
    fn drop_oldest(&mut self, frame: u64, bytes: usize) {
        let unused = self.entries.iter().filter(|(_, entry)| entry.last_used < frame);
        self.unused.clear();
        self.unused.extend(unused.map(|(&hash, entry)| (entry.last_used, hash)));
        self.unused.sort_unstable();
        for (_, hash) in &self.unused {
            if self.bytes > bytes
                && let Some(entry) = self.entries.remove(hash)
            {
                self.bytes -= entry.bytes();
                if entry.text.len() <= MAX_SPARE_LENGTH && self.spares.len() < MAX_SPARES {
                    self.spares.push(entry);
                }
            }
        }
    }
}

impl Entry {
    fn input(&self) -> ShapingInput<'_> {
        ShapingInput { text: &self.text, spans: &self.spans, options: self.options }
    }

    fn bytes(&self) -> usize {
        TEXT_BYTES + LETTER_BYTES * self.text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(text: &str) -> ShapingInput<'_> {
        ShapingInput { text, spans: &[], options: ShapingOptions::DEFAULT }
    }

    #[test]
    fn ever_changing_text_takes_bounded_memory_gives_it_back_and_spares_what_is_in_use() {
        let (mut cache, mut fonts) = (ShapeCache::default(), Fonts::new());
        let still = cache.shape(&mut fonts, input("still"));
        let mut frame = |text: &str| {
            allocation_counter::measure(|| {
                assert_eq!(cache.shape(&mut fonts, input("still")), still);
                cache.shape(&mut fonts, input(text));
                cache.sweep();
            })
            .bytes_current
        };
        let mut held = 0;
        for turn in 0..60 {
            held += frame(&format!("Turn {turn}: the guard swings and misses.\n").repeat(100));
            assert!(held < MAX_UNUSED_BYTES as i64 * 3 / 2, "{held} bytes after {turn} turns");
        }
        held += (0..2 * IDLE_FRAMES).map(|_| frame("quiet")).sum::<i64>();
        assert!(held < 1 << 20, "{held}");
    }

    #[test]
    fn texts_that_are_measured_in_every_frame_are_shaped_once_however_many_there_are() {
        let (mut cache, mut fonts) = (ShapeCache::default(), Fonts::new());
        for _ in 0..3 {
            for number in 0..10_000 {
                cache.measure(&mut fonts, input(&number.to_string()));
            }
            cache.sweep();
        }
        assert_eq!(cache.shapings, 10_000);
    }
}
