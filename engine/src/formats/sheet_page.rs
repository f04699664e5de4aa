//! The pages of a packed sheet: finding their images, and cutting frames out of them.

use std::path::Path;

use glam::{IVec2, UVec2, uvec2};

use super::ReadFile;
use super::linked_image::decode_linked_image;
use super::sheet_data::TrimmedImage;
use crate::image::Pixels;
use crate::image::atlas::check_size;

/// Where a frame is on its page, and how the packer trimmed and turned it.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// Its top-left corner on the page.
    pub position: UVec2,
    /// Upright, so that a quarter turn swaps it on the page.
    pub size: UVec2,
    /// How far it was turned clockwise to be stored, from 0 to 3.
    pub quarter_turns: u8,
    /// Its top-left corner in the untrimmed frame.
    pub corner: IVec2,
    pub full_size: UVec2,
}

impl Region {
    /// Its bottom-right corner on the page.
    pub fn end(self) -> UVec2 {
        let UVec2 { x, y } = self.size;
        self.position.saturating_add(if self.quarter_turns % 2 == 1 {
            uvec2(y, x)
        } else {
            self.size
        })
    }

    /// A frame is stored with a one-pixel margin, so even an empty one takes space.
    pub fn stored_pixels(self) -> u64 {
        (u64::from(self.size.x) + 2).saturating_mul(u64::from(self.size.y) + 2)
    }

    pub fn check_within(self, page: &Pixels) -> Result<(), String> {
        if self.end().cmpgt(page.size()).any() {
            let UVec2 { x, y } = page.size();
            return Err(format!("it reaches outside the {x}x{y} image"));
        }
        Ok(())
    }

    /// The frame grows to hold what reaches past its right or bottom. Its other sides cut that off.
    pub fn cut(self, page: &Pixels) -> Result<TrimmedImage, String> {
        self.check_within(page)?;
        let corner = self.corner.max(IVec2::ZERO).as_uvec2();
        let skipped = IVec2::ZERO.saturating_sub(self.corner).max(IVec2::ZERO).as_uvec2();
        let size = self.size.saturating_sub(skipped);
        let full_size = self.full_size.max(corner.saturating_add(size)).max(UVec2::ONE);
        check_size(full_size).map_err(|cause| cause.to_string())?;
        Ok(TrimmedImage::new(full_size, corner, size, |at| {
            let at = at + skipped;
            let from_end = self.size - 1 - at;
            let stored = match self.quarter_turns {
                0 => at,
                1 => uvec2(from_end.y, at.x),
                2 => from_end,
                _ => uvec2(at.y, from_end.x),
            };
            page.get(self.position.x + stored.x, self.position.y + stored.y)
        }))
    }
}

/// What a sheet says of one of its pages.
pub(super) struct PageSource<'a> {
    pub link: Option<&'a str>,
    pub size: Option<UVec2>,
    /// How far its regions reach.
    pub extent: UVec2,
    /// Whether the sheet's file has no other page.
    pub is_alone: bool,
}

impl PageSource<'_> {
    /// A sheet and its image are often renamed together, which leaves the old name in the sheet. So
    /// an image that is named like the sheet stands in for a missing one, if its size fits.
    pub fn load(&self, sheet: &Path, files: &mut dyn ReadFile) -> Result<Pixels, String> {
        let Some(link) = self.link.filter(|link| !link.is_empty()) else {
            let links = namesakes(sheet);
            let link = first_found(sheet, &links, files)?.unwrap_or(&links[0]);
            return decode_linked_image(files, sheet, link);
        };
        let error = match decode_linked_image(files, sheet, link) {
            Ok(page) => return Ok(page),
            Err(error) => error,
        };
        if self.is_alone
            && !link.starts_with("data:")
            && files.find(sheet, link)?.is_none()
            && let Some(namesake) = first_found(sheet, &namesakes(sheet), files)?
        {
            let page = decode_linked_image(files, sheet, namesake)?;
            let size = page.size();
            if self.size.is_none_or(|stated| stated == size) && self.extent.cmple(size).all() {
                log::warn!("{}: {link:?} is missing, so {namesake:?} is used", sheet.display());
                return Ok(page);
            }
        }
        Err(error)
    }

    pub fn warn_of_other_size(&self, sheet: &str, page: &Pixels) {
        if let Some(stated) = self.size.filter(|&size| size != page.size()) {
            let (UVec2 { x: w, y: h }, UVec2 { x, y }) = (stated, page.size());
            log::warn!(
                "{sheet}: it describes a {w}x{h} image, but its image is {x}x{y}, \
                 so frames may be cut from the wrong places"
            );
        }
    }
}

/// The bottom-right corner of the box around `regions`.
pub(super) fn extent(regions: impl Iterator<Item = Region>) -> UVec2 {
    regions.map(Region::end).fold(UVec2::ZERO, UVec2::max)
}

/// "hero.json", "hero.png.json" and "hero.aseprite.json" all go with "hero.png".
fn namesakes(sheet: &Path) -> Vec<String> {
    let stem = sheet.file_stem().unwrap_or_default().to_string_lossy();
    let stems = [&*stem, stem.rsplit_once('.').map_or(&*stem, |(shorter, _)| shorter)];
    let extensions = ["png", "jpg", "jpeg", "gif", "bmp"];
    stems.map(|stem| extensions.map(|extension| format!("{stem}.{extension}"))).concat()
}

fn first_found<'a>(
    sheet: &Path,
    links: &'a [String],
    files: &mut dyn ReadFile,
) -> Result<Option<&'a String>, String> {
    for link in links {
        if files.find(sheet, link)?.is_some() {
            return Ok(Some(link));
        }
    }
    Ok(None)
}
