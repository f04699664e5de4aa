//! AngelCode's BMFont files, as text or XML, which Hiero, Glyph Designer and others also write.

mod page;
mod records;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use encoding_rs::Encoding;
use glam::{IVec2, UVec2, ivec2, uvec2};

use self::page::Page;
use self::records::Record;
use super::ReadFile;
use super::linked_image::{PageBudget, decode_linked_image};
use crate::text::bitmap_data::{BitmapFontData, BitmapGlyph};

/// The limit on the pixels of all glyphs, which may overlap on their pages. They take 256 MiB.
const MAX_GLYPH_PIXELS: u64 = 1 << 26;
/// The value of `alphaChnl` for a channel that holds both the glyph and its outline.
const GLYPH_AND_OUTLINE: u8 = 2;

/// What the file says, before any page is read.
#[derive(Default)]
struct Description {
    size: u16,
    line_height: u16,
    base: Option<i16>,
    has_outline: bool,
    alpha_content: u8,
    /// What the ids from 128 to 255 mean, if they are not Unicode.
    code_page: Option<&'static Encoding>,
    page_links: BTreeMap<u16, String>,
    glyphs: BTreeMap<char, Glyph>,
    kernings: Vec<(char, char, i16)>,
}

struct Glyph {
    page: u16,
    corner: UVec2,
    size: UVec2,
    channels: u8,
    offset: IVec2,
    advance: i16,
}

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<BitmapFontData, String> {
    let mut font = Description::default();
    records::for_each(bytes, |record| font.add(record))?;
    if font.line_height == 0 {
        return Err("it has no lineHeight".into());
    }
    if font.glyphs.is_empty() {
        return Err("it has no glyphs".into());
    }
    let areas = font.glyphs.values().map(|glyph| u64::from(glyph.size.element_product()));
    if areas.sum::<u64>() > MAX_GLYPH_PIXELS {
        return Err(format!("its glyphs pass the limit of {MAX_GLYPH_PIXELS} pixels"));
    }
    Ok(BitmapFontData {
        size: if font.size == 0 { font.line_height } else { font.size }.into(),
        line_height: font.line_height.into(),
        base: font.base.map_or(font.line_height.into(), f32::from),
        glyphs: cut_glyphs(path, &font, files)?,
        kernings: font.kernings,
    })
}

/// Holds one page in memory at a time.
fn cut_glyphs(
    path: &Path,
    font: &Description,
    files: &mut dyn ReadFile,
) -> Result<Vec<BitmapGlyph>, String> {
    let mut glyphs = Vec::new();
    let mut by_page = BTreeMap::<_, Vec<_>>::new();
    for (&letter, glyph) in &font.glyphs {
        if glyph.size.min_element() > 0 {
            by_page.entry(glyph.page).or_default().push((glyphs.len(), glyph));
        }
        let (offset, advance) = (glyph.offset, glyph.advance.into());
        glyphs.push(BitmapGlyph { letter, pixels: None, offset, advance });
    }
    let mut budget = PageBudget::default();
    for (id, members) in by_page {
        let link = font.page_links.get(&id).ok_or_else(|| format!("it has no page {id}"))?;
        let pixels = decode_linked_image(files, path, link)?;
        budget.spend(&pixels)?;
        let page = Page::new(pixels, font.has_outline && font.alpha_content == GLYPH_AND_OUTLINE);
        for (index, glyph) in members {
            let letter = glyphs[index].letter;
            glyphs[index].pixels = page
                .cut(glyph.corner, glyph.size, glyph.channels)
                .map_err(|cause| format!("glyph {letter:?}: {cause}"))?;
        }
    }
    Ok(glyphs)
}

impl Description {
    fn add(&mut self, record: &Record<'_>) -> Result<(), String> {
        match record.tag {
            "info" => {
                // A negative size only records how the tool was told to measure it.
                self.size = record.optional::<i16>("size")?.unwrap_or(0).unsigned_abs();
                self.has_outline = record.optional::<i32>("outline").is_ok_and(|it| it > Some(0));
                if record.text("unicode") == Some("0") {
                    self.code_page = record.text("charset").and_then(code_page);
                }
            }
            "common" => {
                self.line_height = record.required::<i16>("lineHeight")?.unsigned_abs();
                self.base = record.optional("base")?;
                self.alpha_content = record.optional("alphaChnl")?.unwrap_or(0);
            }
            "page" => {
                let link = record.text("file").ok_or("this page has no file")?;
                self.page_links.insert(record.optional("id")?.unwrap_or(0), link.to_owned());
            }
            "char" => {
                if let Some(letter) = self.letter(record.required("id")?) {
                    self.glyphs.insert(letter, Glyph::new(record)?);
                }
            }
            "kerning" => {
                let first = self.letter(record.required("first")?);
                let second = self.letter(record.required("second")?);
                if let Some((first, second)) = first.zip(second) {
                    self.kernings.push((first, second, record.required("amount")?));
                }
            }
            "distanceField" => return Err("distance field fonts are not supported".into()),
            _ => {}
        }
        Ok(())
    }

    /// `None` for an id that no text can hold, such as half of a surrogate pair.
    fn letter(&self, id: i64) -> Option<char> {
        match (id, self.code_page) {
            // BMFont's glyph for the letters that a font lacks.
            (-1 | 0xffff_ffff, _) => Some(char::REPLACEMENT_CHARACTER),
            (128..256, Some(code_page)) => {
                code_page.decode_without_bom_handling(&[id as u8]).0.chars().next()
            }
            _ => char::from_u32(id.try_into().ok()?),
        }
    }
}

impl Glyph {
    fn new(record: &Record<'_>) -> Result<Self, String> {
        let pair = |x, y| {
            Ok::<_, String>(uvec2(
                record.required::<u16>(x)?.into(),
                record.required::<u16>(y)?.into(),
            ))
        };
        let offset = |key| record.optional::<i16>(key).map(|it| i32::from(it.unwrap_or(0)));
        let size = pair("width", "height")?;
        Ok(Self {
            page: record.optional("page")?.unwrap_or(0),
            // A blank glyph has no place on a page, and may say so with a negative one.
            corner: if size.min_element() == 0 { UVec2::ZERO } else { pair("x", "y")? },
            size,
            channels: record.optional("chnl")?.unwrap_or(15),
            offset: ivec2(offset("xoffset")?, offset("yoffset")?),
            advance: record.required("xadvance")?,
        })
    }
}

/// The encoding of a Windows character set. Other tools leave `charset` empty, and mean Unicode.
fn code_page(charset: &str) -> Option<&'static Encoding> {
    Some(match charset {
        "EASTEUROPE" => encoding_rs::WINDOWS_1250,
        "RUSSIAN" => encoding_rs::WINDOWS_1251,
        "ANSI" => encoding_rs::WINDOWS_1252,
        "GREEK" => encoding_rs::WINDOWS_1253,
        "TURKISH" => encoding_rs::WINDOWS_1254,
        "HEBREW" => encoding_rs::WINDOWS_1255,
        "ARABIC" => encoding_rs::WINDOWS_1256,
        "BALTIC" => encoding_rs::WINDOWS_1257,
        "VIETNAMESE" => encoding_rs::WINDOWS_1258,
        "THAI" => encoding_rs::WINDOWS_874,
        _ => return None,
    })
}
