//! Lets the shaper lay out a bitmap font, by writing its metrics as a TrueType file with no
//! outlines. So it wraps, kerns and falls back to other fonts as any font does.

use glam::IVec2;

use super::bitmap::Bitmap;
use super::bitmap_data::BitmapFontData;

/// The largest font size, since an em has at most this many units.
const MAX_SIZE: f32 = 16_384.0;
/// Glyph ids are 16 bits, and the first is for missing letters.
const MAX_GLYPHS: usize = 65_534;

pub(super) struct BitmapFont {
    pub design_size: f32,
    /// The TrueType file.
    pub metrics: Vec<u8>,
    /// By glyph id.
    pub bitmaps: Vec<Option<Bitmap>>,
}

impl BitmapFont {
    pub fn new(data: &BitmapFontData) -> Result<Self, String> {
        let design_size = data.size.round();
        if design_size > MAX_SIZE || data.glyphs.len() > MAX_GLYPHS {
            return Err(format!("it passes the limit of size {MAX_SIZE} or {MAX_GLYPHS} glyphs"));
        }
        let id_of = |letter: char| {
            Some(data.glyphs.binary_search_by_key(&letter, |it| it.letter).ok()? as i32 + 1)
        };
        let missing = id_of(char::REPLACEMENT_CHARACTER).or(id_of('?'));
        let missing = missing.map(|id| &data.glyphs[id as usize - 1]);
        let glyphs = || [missing].into_iter().chain(data.glyphs.iter().map(Some));
        let bitmaps = glyphs().map(|glyph| {
            let corner = glyph?.offset - IVec2::Y * data.base.round() as i32;
            Some(Bitmap::from_pixels(corner, glyph?.pixels.as_ref()?))
        });

        // An em needs at least 16 units. The shaper also halves each kerning, so a pixel is even.
        let unit = if design_size > 1024.0 { 1 } else { 16 };
        let units = |pixels: i32| (pixels * unit).clamp(i16::MIN.into(), i16::MAX.into());
        let (em, count) = (design_size as i32 * unit, data.glyphs.len() as i32 + 1);
        let (ascent, descent) = (data.base.round(), (data.base - data.line_height).round());
        let advances = glyphs().flat_map(|it| [units(it.map_or(0, |it| it.advance.max(0))), 0]);
        let pair = |&(first, second, amount): &(char, char, i16)| {
            Some([id_of(first)?, id_of(second)?, units(amount.into())])
        };
        let mut pairs: Vec<_> = data.kernings.iter().filter_map(pair).collect();
        pairs.sort_unstable();
        pairs.truncate(u16::MAX.into());
        let ranges = data.glyphs.iter().zip(1..).flat_map(|(glyph, id)| {
            let (high, low) = (glyph.letter as i32 >> 16, glyph.letter as i32);
            [high, low, high, low, 0, id]
        });
        let cmap_bytes = 16 + 12 * (count - 1);
        let cmap = [0, 1, 3, 10, 0, 12, 12, 0, cmap_bytes >> 16, cmap_bytes, 0, 0, 0, count - 1];
        let head = [1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em];
        let hhea = [1, 0, units(ascent as i32), units(descent as i32)];
        let kern =
            [0, 1, 0, (14 + 6 * pairs.len() as i32).min(0xffff), 1, pairs.len() as i32, 0, 0, 0];
        let metrics = write_tables(&[
            (b"cmap", cmap.into_iter().chain(ranges).collect()),
            (b"head", [&head[..], &[0; 17]].concat()),
            (b"hhea", [&hhea[..], &[0; 13], &[count]].concat()),
            (b"hmtx", advances.collect()),
            (b"kern", [&kern, pairs.as_flattened()].concat()),
            (b"maxp", vec![0, 0x5000, count]),
        ]);
        Ok(Self { design_size, metrics, bitmaps: bitmaps.collect() })
    }
}

/// Each table is a list of 16-bit words. They must be sorted by tag.
fn write_tables(tables: &[(&[u8; 4], Vec<i32>)]) -> Vec<u8> {
    let bytes = |word: &i32| (*word as u16).to_be_bytes();
    let mut file: Vec<u8> = [1, 0, tables.len() as i32, 0, 0, 0].iter().flat_map(bytes).collect();
    let (body_start, mut body) = (file.len() + 16 * tables.len(), Vec::new());
    for (tag, words) in tables {
        file.extend(*tag);
        // No reader checks the first number, which is a checksum.
        for number in [0, body_start + body.len(), 2 * words.len()] {
            file.extend((number as u32).to_be_bytes());
        }
        body.extend(words.iter().flat_map(bytes));
        body.resize(body.len().next_multiple_of(4), 0);
    }
    file.extend(body);
    file
}
