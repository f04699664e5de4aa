use super::Text;
use super::cache::ShapeCache;
use super::fonts::Fonts;
use super::shaped::Shaped;
use super::store::TextStore;

/// Measuring this many new texts with no frame in between drops the older ones from the cache.
const MAX_SHAPINGS_BETWEEN_FRAMES: usize = 4096;

/// The loaded fonts, and the texts that have been shaped with them.
pub(crate) struct TextSystem {
    pub fonts: Fonts,
    pub cache: ShapeCache,
    /// Texts whose glyphs the renderer should rasterise before they are first drawn.
    pub to_prime: TextStore,
    /// Scratch space for the text that is being measured.
    measured: TextStore,
}

impl TextSystem {
    pub fn new() -> Self {
        let (to_prime, measured) = Default::default();
        Self { fonts: Fonts::new(), cache: ShapeCache::default(), to_prime, measured }
    }

    /// Also empties the cache, since a change to any font can change which fallback a text uses.
    pub fn edit_fonts(&mut self) -> &mut Fonts {
        self.cache.clear();
        &mut self.fonts
    }

    /// `None` if the text's size cannot be drawn.
    pub fn shape(&mut self, text: Text<'_>) -> Option<&Shaped> {
        if self.cache.shapings_since_sweep() >= MAX_SHAPINGS_BETWEEN_FRAMES {
            self.cache.sweep();
        }
        self.measured.clear();
        let index = self.measured.push(text);
        let id = self.cache.shape(&mut self.fonts, self.measured.get(index).0)?;
        Some(self.cache.get(id))
    }

    /// Lets the cache drop unused texts. Returns how many texts were shaped for the frame.
    pub fn end_frame(&mut self) -> usize {
        let shaped = self.cache.shapings_since_sweep();
        self.cache.sweep();
        shaped
    }
}
