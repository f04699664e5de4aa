use std::sync::Arc;

use foldhash::HashMap;
use glyphon::cosmic_text::CacheKeyFlags;
use glyphon::cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use glyphon::fontdb::{Database, FaceInfo, ID, Language, Source, Style};
use glyphon::{Attrs, CacheKey, Family, FontSystem, LayoutGlyph, SwashCache, SwashContent, Weight};

use super::bitmap::Bitmap;
use super::bitmap_data::BitmapFontData;
use super::bitmap_font::BitmapFont;
use crate::error::Error;
use crate::math::Rect;

/// The font size at which a glyph is rasterised to measure its visible bounds.
const INK_PROBE_PX: f32 = 32.0;
/// The limit on faces in one font collection file.
const MAX_FACES: u32 = 1024;

/// A handle to a loaded font, from [`Assets::font`](crate::Assets::font).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(usize);

impl Font {
    /// The built-in font, regular and bold. It covers Latin, Greek and Cyrillic.
    pub const NOTO_SANS: Self = Self(0);
}

pub(crate) struct Fonts {
    pub system: FontSystem,
    pub rasterizer: SwashCache,
    faces: Vec<FaceInfo>,
    inks: HashMap<(ID, u16, Weight, CacheKeyFlags), Ink>,
    /// The pixel fonts, each with the font size that it was designed for.
    design_sizes: HashMap<ID, f32>,
    /// The glyphs of each bitmap font, by glyph id.
    bitmaps: HashMap<ID, Vec<Option<Bitmap>>>,
    /// The bold weight of each variable font that has one.
    bold_weights: HashMap<ID, Weight>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ink {
    /// The glyph's visible bounds in ems, relative to its origin.
    pub bounds: Rect,
    pub is_colored: bool,
    /// For a pixel font, the font size that it was designed for.
    pub design_size: Option<f32>,
}

impl Fonts {
    /// Opens no file, so start-up is quick and text looks the same everywhere.
    pub fn new() -> Self {
        let mut database = Database::new();
        for bytes in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            database.load_font_source(Source::Binary(Arc::new(bytes)));
        }
        let faces = database.faces().take(1).cloned().collect();
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            rasterizer: SwashCache::new(),
            faces,
            inks: HashMap::default(),
            design_sizes: HashMap::default(),
            bitmaps: HashMap::default(),
            bold_weights: HashMap::default(),
        }
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<Font, Error> {
        if let Some(index) = self.faces.iter().position(|face| self.has_file(face, &bytes)) {
            return Ok(Font(index));
        }
        if is_cut_short(&bytes) {
            return Err(Error::bad_asset(name, "the font file is cut short"));
        }
        // Check first, since the parser allocates for as many faces as a collection claims to have.
        let claimed = bytes.strip_prefix(b"ttcf").and_then(|rest| rest.get(4..)?.first_chunk());
        if claimed.is_some_and(|&count| u32::from_be_bytes(count) > MAX_FACES) {
            let cause = format!("it passes the limit of {MAX_FACES} fonts");
            return Err(Error::bad_asset(name, cause));
        }
        let ids = self.system.db_mut().load_font_source(Source::Binary(Arc::new(bytes)));
        let face = ids.first().and_then(|&id| self.system.db().face(id)).cloned();
        let Some(face) = face.filter(|face| self.system.get_font(face.id, face.weight).is_some())
        else {
            ids.into_iter().for_each(|id| self.system.db_mut().remove_face(id));
            return Err(Error::bad_asset(name, "not a TrueType or OpenType font"));
        };
        let weights = self.variable_weights(face.id);
        let mut face = self.rename_if_duplicate(face, weights.is_some());
        if let Some([regular, bold]) = weights {
            // The file's own weight is only where its axis starts, which is often the thinnest.
            face.weight = regular;
            if bold > regular {
                self.bold_weights.insert(face.id, bold);
            }
        }
        self.faces.push(face);
        Ok(Font(self.faces.len() - 1))
    }

    pub fn add_bitmap(&mut self, name: &str, data: &BitmapFontData) -> Result<Font, Error> {
        let BitmapFont { design_size, metrics, bitmaps } =
            BitmapFont::new(data).map_err(|cause| Error::bad_asset(name, cause))?;
        if let Some(index) = self.faces.iter().position(|face| {
            self.has_file(face, &metrics) && self.bitmaps.get(&face.id) == Some(&bitmaps)
        }) {
            return Ok(Font(index));
        }
        let family = format!("Bitmap font {}", self.faces.len());
        let mut face = FaceInfo {
            source: Source::Binary(Arc::new(metrics)),
            post_script_name: family.clone(),
            families: vec![(family, Language::English_UnitedStates)],
            ..self.faces[0].clone()
        };
        face.id = self.system.db_mut().push_face_info(face.clone());
        self.design_sizes.insert(face.id, design_size);
        self.bitmaps.insert(face.id, bitmaps);
        self.faces.push(face);
        Ok(Font(self.faces.len() - 1))
    }

    fn has_file(&self, face: &FaceInfo, bytes: &[u8]) -> bool {
        self.system.db().with_face_data(face.id, |data, _| data == bytes) == Some(true)
    }

    /// For a font with a weight axis, the nearest that it comes to regular and to bold.
    fn variable_weights(&self, face: ID) -> Option<[Weight; 2]> {
        self.system.db().with_face_data(face, |data, index| {
            let axis =
                FontRef::from_index(data, index).ok()?.axes().get_by_tag(Tag::new(b"wght"))?;
            let nearest = |weight: f32| weight.max(axis.min_value().ceil()).min(axis.max_value());
            Some([400.0, 700.0].map(|weight| Weight(nearest(weight) as u16)))
        })?
    }

    /// cosmic-text picks faces by family, weight and style, so one that matches another is renamed.
    /// A variable font matches at any weight.
    fn rename_if_duplicate(&mut self, mut face: FaceInfo, is_variable: bool) -> FaceInfo {
        let database = self.system.db_mut();
        let is_taken = |name: &str| {
            let variant =
                |it: &FaceInfo| ((!is_variable).then_some(it.weight), it.style, it.stretch);
            let mut others = database.faces().filter(|other| other.id != face.id);
            others.any(|other| family(other) == name && variant(other) == variant(&face))
        };
        if !is_taken(family(&face)) {
            return face;
        }
        let mut names = (2..).map(|number| format!("{} {number}", family(&face)));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        let renamed = vec![(name, Language::English_UnitedStates)];
        database.remove_face(face.id);
        face.id = database.push_face_info(FaceInfo { families: renamed.clone(), ..face.clone() });
        // Keep the original family name as well, so that its bold face is still found.
        face.families.splice(..0, renamed);
        face
    }

    /// A handle that is out of range, as one from another `Assets` may be, gets the built-in font.
    pub fn attributes(&self, font: Font, bold: bool, italic: bool) -> Attrs<'_> {
        let face = self.faces.get(font.0).unwrap_or(&self.faces[0]);
        // Asking for a weight that the family lacks would switch to another family.
        let has_bold = |name: &&str| {
            self.system.db().faces().any(|it| it.weight == Weight::BOLD && family(it) == *name)
        };
        let mut names = face.families.iter().map(|(name, _)| name.as_str());
        let bold_family = if bold { names.find(has_bold) } else { None };
        let (name, weight) = match (self.bold_weights.get(&face.id), bold_family) {
            (Some(&weight), _) if bold => (family(face), weight),
            (_, Some(name)) => (name, Weight::BOLD),
            _ => (family(face), face.weight),
        };
        let attributes = Attrs::new().family(Family::Name(name)).weight(weight);
        let attributes = attributes.style(face.style).stretch(face.stretch);
        if !italic || face.style != Style::Normal {
            return attributes;
        }
        let mut faces = self.system.db().faces();
        match faces
            .find(|it| it.style != Style::Normal && it.weight == weight && family(it) == name)
        {
            Some(slanted) => attributes.style(slanted.style),
            None => attributes.cache_key_flags(CacheKeyFlags::FAKE_ITALIC),
        }
    }

    /// A bitmap font keeps the size that its file gives.
    pub fn set_design_size(&mut self, font: Font, size: f32) {
        if let Some(face) = self.faces.get(font.0).filter(|it| !self.bitmaps.contains_key(&it.id)) {
            self.design_sizes.insert(face.id, size);
            self.inks.clear();
        }
    }

    /// `None` for a blank glyph. `is_hard` rounds each pixel of an outline to solid or clear.
    pub fn rasterize(&mut self, glyph: CacheKey, is_hard: bool) -> Option<Bitmap> {
        if let Some(bitmaps) = self.bitmaps.get(&glyph.font_id) {
            let bitmap = bitmaps.get(usize::from(glyph.glyph_id))?.as_ref()?;
            let is_italic = glyph.flags.contains(CacheKeyFlags::FAKE_ITALIC);
            return Some(if is_italic { bitmap.slanted() } else { bitmap.clone() });
        }
        Bitmap::from_swash(self.rasterizer.get_image_uncached(&mut self.system, glyph)?, is_hard)
    }

    /// For a pixel font, the bounds are exactly those of the glyph's bitmap.
    pub fn ink(&mut self, glyph: &LayoutGlyph) -> Ink {
        let key = (glyph.font_id, glyph.glyph_id, glyph.font_weight, glyph.cache_key_flags);
        if let Some(&ink) = self.inks.get(&key) {
            return ink;
        }
        let design_size = self.design_sizes.get(&glyph.font_id).copied();
        let size_px = design_size.unwrap_or(INK_PROBE_PX);
        let probe = unhinted_key(glyph, size_px);
        let (bitmap, is_colored) = if self.bitmaps.contains_key(&glyph.font_id) {
            (self.rasterize(probe, true), false)
        } else {
            let image = self.rasterizer.get_image_uncached(&mut self.system, probe);
            let is_colored = image.as_ref().is_some_and(|it| it.content == SwashContent::Color);
            (image.and_then(|image| Bitmap::from_swash(image, false)), is_colored)
        };
        let bounds = bitmap.map_or(Rect::NOTHING, |Bitmap { corner, size, .. }| {
            Rect::from_corner(corner.as_vec2(), size.as_vec2()).scaled(1.0 / size_px)
        });
        *self.inks.entry(key).or_insert(Ink { bounds, is_colored, design_size })
    }
}

/// Names a glyph's bitmap at `size_px`, with no hinting and no sub-pixel offset.
pub(super) fn unhinted_key(glyph: &LayoutGlyph, size_px: f32) -> CacheKey {
    let flags = glyph.cache_key_flags | CacheKeyFlags::DISABLE_HINTING;
    CacheKey::new(glyph.font_id, glyph.glyph_id, size_px, (0.0, 0.0), glyph.font_weight, flags).0
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

/// Whether the font's table directory points past the end of the file. The parsers skip such tables
/// silently, which would leave a font that loads but draws nothing.
fn is_cut_short(bytes: &[u8]) -> bool {
    let Some(([0, 1, 0, 0, high, low, ..] | [b'O', b'T', b'T', b'O', high, low, ..], directory)) =
        bytes.split_first_chunk::<12>()
    else {
        return false;
    };
    let records =
        directory.as_chunks::<16>().0.iter().take(u16::from_be_bytes([*high, *low]).into());
    records.map(|record| record.as_chunks::<4>().0).any(|fields| {
        let [offset, length] =
            [fields[2], fields[3]].map(|field| u64::from(u32::from_be_bytes(field)));
        offset + length > bytes.len() as u64
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_two_built_in_faces_are_loaded_at_the_start() {
        assert_eq!(super::Fonts::new().system.db().len(), 2);
    }
}
