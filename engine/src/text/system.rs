use super::Text;
use super::cache::ShapeCache;
use super::fonts::Fonts;
use super::glyph_cache::GlyphCache;
use super::resizing::SizeHistory;
use super::shaped::Shaped;
use super::store::TextStore;
use crate::image::atlas::Atlas;

/// The loaded fonts, and the texts and glyphs that have been made from them.
pub(crate) struct TextSystem {
    pub fonts: Fonts,
    pub cache: ShapeCache,
    pub glyphs: GlyphCache,
    pub sizes: SizeHistory,
    /// Texts whose glyphs the renderer should rasterise before they are first drawn.
    pub to_prime: TextStore,
    /// Scratch space for the text that is being measured.
    measured: TextStore,
    shapings_reported: u64,
}

impl TextSystem {
    pub fn new() -> Self {
        let (cache, glyphs, sizes, to_prime, measured) = Default::default();
        Self { fonts: Fonts::new(), cache, glyphs, sizes, to_prime, measured, shapings_reported: 0 }
    }

    /// Also empties the cache, since a change to any font can change which fallback a text uses.
    pub fn edit_fonts(&mut self) -> &mut Fonts {
        self.cache.clear();
        &mut self.fonts
    }

    /// `None` if the text's size cannot be drawn.
    pub fn shape(&mut self, text: Text<'_>) -> Option<&Shaped> {
        self.measured.clear();
        let index = self.measured.push(text);
        self.cache.measure(&mut self.fonts, self.measured.get(index).0)
    }

    /// Lets the caches drop what has gone unused. Call it once a frame, shown or not.
    pub fn sweep(&mut self, atlas: &mut Atlas) {
        self.cache.sweep();
        self.glyphs.sweep(atlas);
    }

    /// Ends a frame that is shown. Returns how many texts were shaped since the previous one.
    pub fn end_frame(&mut self, atlas: &mut Atlas) -> usize {
        self.sweep(atlas);
        let earlier = std::mem::replace(&mut self.shapings_reported, self.cache.shapings);
        (self.cache.shapings - earlier) as usize
    }
}
