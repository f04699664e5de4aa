//! Packs images into pages, and tracks where each is.

mod edit;
mod slots;

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{UVec2, uvec2};

use self::edit::Edit;
pub(crate) use self::slots::{SLOTS_PER_ROW, Sharpness, Slot, Slots};
use super::handle::ImageId;
use super::{Image, Pixels};
use crate::math::Color;

/// The side of a page: the largest texture size that every backend supports.
pub(crate) const PAGE_SIDE: u32 = 2048;
/// The number of texture array layers that every backend supports.
pub(crate) const MAX_PAGES: usize = 256;
/// With [`MAX_PIXELS`], this limits an image to the 128 pieces that a handle can count.
pub(crate) const MAX_SIDE: u32 = 32_768;
/// The limit for one image: 512 MiB once decoded.
pub(crate) const MAX_PIXELS: u64 = 1 << 27;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AtlasError {
    #[error("it is {}x{} pixels, and the limits are 1 to {MAX_SIDE} a side and {MAX_PIXELS} in all", .0.x, .0.y)]
    BadSize(UVec2),
    #[error("the atlas is full; free some images")]
    Full,
    #[error("the image has been freed")]
    Freed,
    #[error("its pixels cannot be set, since it is a render target or the built-in white")]
    ReadOnly,
    #[error("it is {}x{} pixels, but its normal map is {}x{}", own.x, own.y, normals.x, normals.y)]
    OtherSize { own: UVec2, normals: UVec2 },
    #[error("a sharp target cannot be cut into parts")]
    Indivisible,
    #[error("{}x{} pixels at {},{} do not lie within its {}x{}", size.x, size.y, corner.x, corner.y, whole.x, whole.y)]
    OutOfBounds { corner: UVec2, size: UVec2, whole: UVec2 },
}

/// Where an image's pixels are. A trimmed image stores only a rectangle of its full size.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    pub page: u32,
    pub corner_in_page: UVec2,
    pub stored_size: UVec2,
    pub corner_in_image: UVec2,
    pub full_size: UVec2,
}

#[derive(Default)]
pub(crate) struct Entry {
    pub region: Region,
    /// Premultiplied pixels, kept to fill a new GPU texture. Empty for a part or a render target.
    pub texels: Vec<[u8; 4]>,
    /// The revision at which these pixels were stored.
    pub revision: u64,
    /// The rectangles that have changed since.
    pub edits: Vec<Edit>,
    /// Whether the slots before and after this one hold other pieces of the same image.
    pub has_previous: bool,
    pub has_next: bool,
    allocation: Option<AllocId>,
    /// The corners of this piece's rectangle in the untrimmed image.
    covers: [UVec2; 2],
    name: String,
    /// The parts that were cut from the image, by corner and size. Only its first piece has them.
    parts: HashMap<(UVec2, UVec2), Image>,
}

pub(crate) struct Atlas {
    /// Unique in the process, so a renderer notices when it is handed another atlas.
    pub id: u64,
    pages: Vec<AtlasAllocator>,
    slots: Slots,
    /// Counts the pixels that have ever been freed while pinned. A piece counts as at least 256.
    pub pixels_kept: u64,
    /// False only if no image is [`Sharpness::Oversized`].
    pub has_oversized: bool,
    /// False only if no image has a normal map.
    pub has_normals: bool,
}

impl Atlas {
    pub fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut atlas = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            pages: Vec::new(),
            slots: Slots::default(),
            pixels_kept: 0,
            has_oversized: false,
            has_normals: false,
        };
        let white = atlas.add("white", &Pixels::from_fn(1, 1, |_, _| Color::WHITE));
        debug_assert_eq!(white.ok(), Some(Image::WHITE));
        atlas
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn slots(&self) -> &Slots {
        &self.slots
    }

    /// Where each piece of an image is, even one that is freed but still pinned.
    pub fn regions(&self, id: ImageId) -> impl Iterator<Item = Region> {
        self.slots[id.slots()].iter().filter_map(|slot| Some(slot.entry.as_ref()?.region))
    }

    /// The premultiplied pixels of an image of one piece.
    pub fn texels(&self, image: Image) -> &[[u8; 4]] {
        self.entry(image).map_or(&[], |entry| &entry.texels)
    }

    pub fn contains(&self, image: Image) -> bool {
        self.entry(image).is_some()
    }

    pub fn name(&self, image: Image) -> &str {
        self.entry(image).map_or("an image", |entry| &entry.name)
    }

    pub fn add(&mut self, name: &str, pixels: &Pixels) -> Result<Image, AtlasError> {
        self.add_trimmed(name, pixels, UVec2::ZERO, pixels.size())
    }

    /// Adds an image of `full_size` that is transparent except for `pixels`, which must fit in it.
    pub fn add_trimmed(
        &mut self,
        name: &str,
        pixels: &Pixels,
        corner_in_image: UVec2,
        full_size: UVec2,
    ) -> Result<Image, AtlasError> {
        let mut pieces = self.pack(name, [corner_in_image, pixels.size()], full_size, full_size)?;
        for Entry { region, texels, .. } in pieces.iter_mut().filter(|it| it.allocation.is_some()) {
            let corner = region.corner_in_image - corner_in_image;
            *texels = pixels.premultiplied(corner, region.stored_size);
        }
        Ok(self.slots.insert(pieces, 1))
    }

    /// Adds premultiplied pixels that fit on one page, for the engine's own use.
    pub fn add_private(&mut self, size: UVec2, texels: Vec<[u8; 4]>) -> Result<Image, AtlasError> {
        if size.max_element() > PAGE_SIDE {
            return Err(AtlasError::BadSize(size));
        }
        let mut pieces = self.pack("", [UVec2::ZERO, size], size, size)?;
        pieces[0].texels = texels;
        Ok(self.slots.insert(pieces, 1))
    }

    /// Frees an image from [`add_private`](Self::add_private). No handle outlives this, so it uses
    /// up none of the slot's generations.
    pub fn free_private(&mut self, image: Image) {
        if let Some(piece) = self.slots.recycle(image.id.slot()) {
            self.deallocate(&piece);
        }
    }

    /// Adds an image for the GPU to fill, reserving enough slots for it to grow to `largest`.
    pub fn add_blank(&mut self, size: UVec2, largest: UVec2) -> Result<Image, AtlasError> {
        let pieces = self.pack("a render target", [UVec2::ZERO, size], size, largest)?;
        Ok(self.slots.insert(pieces, pages_across(largest).element_product() as usize))
    }

    pub fn set_sharpness(&mut self, image: Image, sharpness: Sharpness) {
        self.has_oversized |= sharpness == Sharpness::Oversized;
        self.slots.set_sharpness(image.id, sharpness);
    }

    /// Allocates page space for an image's stored rectangle, split into pieces of at most a page.
    fn pack(
        &mut self,
        name: &str,
        [corner_in_image, size]: [UVec2; 2],
        full_size: UVec2,
        largest: UVec2,
    ) -> Result<Vec<Entry>, AtlasError> {
        check_size(full_size)?;
        self.check_room(pages_across(largest).element_product() as usize)?;
        // Split by the untrimmed size, so a reload with other trimming needs the same slots.
        let grid = pages_across(full_size);
        let mut pieces = Vec::new();
        for index in 0..grid.element_product() {
            let start = uvec2(index % grid.x, index / grid.x) * PAGE_SIDE;
            let covers = [start, (start + PAGE_SIDE).min(full_size)];
            let min = corner_in_image.max(start);
            let stored_size = (corner_in_image + size).min(covers[1]).saturating_sub(min);
            let region =
                Region { stored_size, corner_in_image: min, full_size, ..Region::default() };
            let mut piece = Entry::new(name, region, covers);
            if stored_size.min_element() > 0 {
                let Some((page, allocation)) = self.allocate(stored_size) else {
                    pieces.iter().for_each(|piece| self.deallocate(piece));
                    return Err(AtlasError::Full);
                };
                let corner = allocation.rectangle.min;
                piece.region.page = page as u32;
                piece.region.corner_in_page = uvec2(corner.x as u32, corner.y as u32);
                piece.allocation = Some(allocation.id);
            }
            pieces.push(piece);
        }
        Ok(pieces)
    }

    /// A rectangle of `whole` that shares its pixels, and is freed with it.
    pub fn part(&mut self, whole: Image, corner: UVec2, size: UVec2) -> Result<Image, AtlasError> {
        let entry = self.entry(whole).ok_or(AtlasError::Freed)?;
        if self.slots[whole.id.slot()].sharpness != Sharpness::Plain {
            return Err(AtlasError::Indivisible);
        }
        if let Some(&part) = entry.parts.get(&(corner, size))
            && self.contains(part)
        {
            return Ok(part);
        }
        let full_size = entry.region.full_size;
        if size.min_element() == 0 || corner.saturating_add(size).cmpgt(full_size).any() {
            return Err(AtlasError::OutOfBounds { corner, size, whole: full_size });
        }
        let pieces = self.cut(whole, corner, size);
        self.check_room(pieces.len())?;
        let part = self.slots.insert(pieces, 1);
        let Slot { whole: first, corner_in_whole, normals, .. } = self.slots[whole.id.slot()];
        for slot in &mut self.slots[part.id.slots()] {
            (slot.whole, slot.corner_in_whole) = (first, corner_in_whole + corner);
            slot.normals = normals.map(|(map, outer)| (map, outer + corner));
        }
        if let Some(entry) = &mut self.slots[whole.id.slot()].entry {
            entry.parts.insert((corner, size), part);
        }
        Ok(part)
    }

    /// Moves `new`'s pixels into `old`'s slots, so that existing handles and parts show them.
    /// Returns the handle to keep: `new` itself if `old` is freed or has too few slots.
    pub fn replace(&mut self, old: Image, new: Image) -> Image {
        if !self.contains(old) {
            return new;
        }
        if new.id.slots().len() > old.id.slots().len() {
            log::warn!("{} outgrew its atlas pages; load it again to see it", self.name(new));
            return new;
        }
        let pieces: Vec<_> = new.id.slots().filter_map(|slot| self.slots.release(slot)).collect();
        let mut pending = vec![(old, pieces)];
        while let Some((image, mut pieces)) = pending.pop() {
            let parts = self.slots[image.id.slot()].entry.as_mut().map(|e| mem::take(&mut e.parts));
            let parts = parts.unwrap_or_default();
            for slot in image.id.slots() {
                if let Some(piece) = self.slots[slot].entry.take() {
                    self.deallocate(&piece);
                }
            }
            pieces[0].parts = parts.clone();
            self.slots.fill(image.id, pieces);
            for ((corner, size), part) in parts {
                if self.slots.holds(part.id) {
                    pending.push((part, self.cut(image, corner, size)));
                }
            }
        }
        Image::new(old.id, new.size().as_uvec2())
    }

    pub fn free(&mut self, image: Image) {
        let mut pending = vec![image];
        while let Some(image) = pending.pop() {
            if image.id == Image::WHITE.id || !self.contains(image) {
                continue;
            }
            for slot in image.id.slots() {
                if let Some(piece) = &self.slots[slot].entry {
                    pending.extend(piece.parts.values());
                }
                self.free_slot(slot);
            }
        }
    }

    /// Keeps a slot's pixels, even if it is freed, until a matching [`unpin`](Self::unpin).
    pub fn pin(&mut self, slot: usize) {
        self.slots[slot].pins += 1;
    }

    pub fn unpin(&mut self, slot: usize) {
        self.slots[slot].pins -= 1;
        if self.slots[slot].pins == 0 && self.slots[slot].is_freed {
            self.free_slot(slot);
        }
    }

    fn free_slot(&mut self, slot: usize) {
        if self.slots[slot].pins > 0 {
            self.slots.hide(slot);
            let owner = self.slots[slot].entry.as_ref().filter(|it| it.allocation.is_some());
            let pixels = owner.map_or(0, |piece| piece.region.stored_size.element_product());
            self.pixels_kept += u64::from(pixels.max(256));
        } else if let Some(piece) = self.slots.release(slot) {
            self.deallocate(&piece);
        }
    }

    /// Makes a part's entries, one for each piece that it overlaps, or else one blank entry.
    fn cut(&self, whole: Image, corner: UVec2, size: UVec2) -> Vec<Entry> {
        let within = |point: UVec2| point.saturating_sub(corner).min(size);
        let pieces_of_whole =
            self.slots[whole.id.slots()].iter().filter_map(|slot| slot.entry.as_ref());
        let pieces = pieces_of_whole.map(|Entry { region: outer, covers, name, .. }| {
            let min = outer.corner_in_image.max(corner);
            let max = (outer.corner_in_image + outer.stored_size).min(corner + size);
            let region = Region {
                page: outer.page,
                corner_in_page: outer.corner_in_page + min - outer.corner_in_image,
                stored_size: max.saturating_sub(min),
                corner_in_image: min - corner,
                full_size: size,
            };
            Entry::new(name, region, covers.map(within))
        });
        let mut pieces: Vec<_> = pieces.filter(|p| p.covers[0].cmplt(p.covers[1]).all()).collect();
        if pieces.is_empty() {
            let region = Region { full_size: size, ..Region::default() };
            pieces.push(Entry::new(self.name(whole), region, [UVec2::ZERO, size]));
        }
        pieces
    }

    fn entry(&self, image: Image) -> Option<&Entry> {
        self.slots.live(image.id)?.entry.as_ref()
    }

    fn check_room(&self, pieces: usize) -> Result<(), AtlasError> {
        if self.slots.has_room(pieces) { Ok(()) } else { Err(AtlasError::Full) }
    }

    /// Images need no padding, since the shader clamps each sample to its own rectangle.
    fn allocate(&mut self, size: UVec2) -> Option<(usize, etagere::Allocation)> {
        (0..MAX_PAGES).find_map(|page| {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
            }
            Some((page, self.pages[page].allocate(size2(size.x as i32, size.y as i32))?))
        })
    }

    fn deallocate(&mut self, piece: &Entry) {
        if let Some(allocation) = piece.allocation {
            self.pages[piece.region.page as usize].deallocate(allocation);
            while self.pages.pop_if(|page| page.is_empty()).is_some() {}
        }
    }
}

impl Entry {
    fn new(name: &str, region: Region, covers: [UVec2; 2]) -> Self {
        Self { region, covers, name: name.to_owned(), ..Self::default() }
    }
}

fn pages_across(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(PAGE_SIDE))
}

pub(crate) fn check_size(size: UVec2) -> Result<(), AtlasError> {
    let fits = size.min_element() > 0
        && size.max_element() <= MAX_SIDE
        && u64::from(size.x) * u64::from(size.y) <= MAX_PIXELS;
    if fits { Ok(()) } else { Err(AtlasError::BadSize(size)) }
}
