//! Packs images into pages and tracks where each one is. The GPU's copy follows by revision.

use std::sync::atomic::{AtomicU64, Ordering};

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{UVec2, uvec2};

use super::image::ImageId;
use crate::{Color, Image, Pixels};

/// The largest texture that every backend supports.
pub(crate) const PAGE_SIDE: u32 = 2048;
/// As many array layers as every backend supports.
pub(crate) const MAX_PAGES: usize = 256;
/// As many regions as a table of 1024 by 2048 holds.
const MAX_SLOTS: usize = 1 << 21;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AtlasError {
    #[error("it is {}x{} pixels, and each side must be from 1 to {PAGE_SIDE}", .0.x, .0.y)]
    BadSize(UVec2),
    #[error("the atlas is full; free some images")]
    Full,
    #[error("the image has been freed")]
    Freed,
    #[error("{}x{} pixels at {},{} do not lie within its {}x{}", size.x, size.y, corner.x, corner.y, whole.x, whole.y)]
    OutOfBounds { corner: UVec2, size: UVec2, whole: UVec2 },
}

/// Where an image's pixels are. A trimmed image stores only a rectangle of its full size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page: u32,
    pub corner_in_page: UVec2,
    pub stored_size: UVec2,
    pub corner_in_image: UVec2,
    pub full_size: UVec2,
}

pub(crate) struct Entry {
    pub region: Region,
    /// Premultiplied, and kept so that a larger or a new texture can be filled. Empty for a part.
    pub texels: Vec<[u8; 4]>,
    allocation: Option<AllocId>,
    name: String,
    /// By corner and size.
    parts: HashMap<(UVec2, UVec2), Image>,
}

#[derive(Default)]
pub(crate) struct Slot {
    pub generation: u8,
    /// The atlas's revision when this slot last changed.
    pub revision: u64,
    pub entry: Option<Entry>,
}

pub(crate) struct Atlas {
    /// Unique in the process, so a renderer notices when it is handed another atlas.
    pub identity: u64,
    pages: Vec<AtlasAllocator>,
    slots: Vec<Slot>,
    free_slots: Vec<usize>,
    revision: u64,
}

impl Atlas {
    pub fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let mut atlas = Self {
            identity: MADE.fetch_add(1, Ordering::Relaxed),
            pages: Vec::new(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            revision: 0,
        };
        let white = atlas.add("white", &Pixels::from_fn(1, 1, |_, _| Color::WHITE));
        debug_assert_eq!(white.ok(), Some(Image::WHITE));
        atlas
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn revision(&self) -> u64 {
        self.revision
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

    /// Adds an image that is transparent but for `pixels`, which must lie within `full_size`.
    pub fn add_trimmed(
        &mut self,
        name: &str,
        pixels: &Pixels,
        corner_in_image: UVec2,
        full_size: UVec2,
    ) -> Result<Image, AtlasError> {
        let stored_size = pixels.size();
        check_size(full_size)?;
        check_size(stored_size)?;
        self.check_room()?;
        let (page, allocation) = self.allocate(stored_size)?;
        let corner = allocation.rectangle.min;
        let region = Region {
            page: page as u32,
            corner_in_page: uvec2(corner.x as u32, corner.y as u32),
            stored_size,
            corner_in_image,
            full_size,
        };
        Ok(self.insert(Entry {
            region,
            texels: pixels.premultiplied(),
            allocation: Some(allocation.id),
            name: name.to_owned(),
            parts: HashMap::default(),
        }))
    }

    /// A rectangle of `whole` that shares its pixels, and is freed with it.
    pub fn part(&mut self, whole: Image, corner: UVec2, size: UVec2) -> Result<Image, AtlasError> {
        let entry = self.entry(whole).ok_or(AtlasError::Freed)?;
        if let Some(&part) = entry.parts.get(&(corner, size))
            && self.contains(part)
        {
            return Ok(part);
        }
        let outer = entry.region;
        if size.min_element() == 0 || corner.saturating_add(size).cmpgt(outer.full_size).any() {
            return Err(AtlasError::OutOfBounds { corner, size, whole: outer.full_size });
        }
        self.check_room()?;
        let min = outer.corner_in_image.max(corner);
        let max = (outer.corner_in_image + outer.stored_size).min(corner + size);
        let region = Region {
            page: outer.page,
            corner_in_page: outer.corner_in_page + min - outer.corner_in_image,
            stored_size: max.saturating_sub(min),
            corner_in_image: min - corner,
            full_size: size,
        };
        let name = entry.name.clone();
        let part = self.insert(Entry {
            region,
            texels: Vec::new(),
            allocation: None,
            name,
            parts: HashMap::default(),
        });
        if let Some(entry) = &mut self.slots[whole.id.slot()].entry {
            entry.parts.insert((corner, size), part);
        }
        Ok(part)
    }

    pub fn free(&mut self, image: Image) {
        let mut doomed = vec![image];
        while let Some(image) = doomed.pop() {
            if image.id == Image::WHITE.id || !self.contains(image) {
                continue;
            }
            self.revision += 1;
            let slot = &mut self.slots[image.id.slot()];
            slot.revision = self.revision;
            // A slot retires instead of wrapping, so an old handle never shows a new image.
            if let Some(next) = slot.generation.checked_add(1) {
                slot.generation = next;
                self.free_slots.push(image.id.slot());
            }
            if let Some(entry) = slot.entry.take() {
                doomed.extend(entry.parts.into_values());
                if let Some(allocation) = entry.allocation {
                    self.pages[entry.region.page as usize].deallocate(allocation);
                }
            }
        }
    }

    fn entry(&self, image: Image) -> Option<&Entry> {
        let slot = self.slots.get(image.id.slot())?;
        slot.entry.as_ref().filter(|_| slot.generation == image.id.generation())
    }

    fn check_room(&self) -> Result<(), AtlasError> {
        let is_full = self.free_slots.is_empty() && self.slots.len() == MAX_SLOTS;
        if is_full { Err(AtlasError::Full) } else { Ok(()) }
    }

    /// Images need no gutter: the shader clamps each sample to its own rectangle.
    fn allocate(&mut self, size: UVec2) -> Result<(usize, etagere::Allocation), AtlasError> {
        for page in 0..MAX_PAGES {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
            }
            if let Some(allocation) = self.pages[page].allocate(size2(size.x as i32, size.y as i32))
            {
                return Ok((page, allocation));
            }
        }
        Err(AtlasError::Full)
    }

    fn insert(&mut self, entry: Entry) -> Image {
        let index = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        self.revision += 1;
        let slot = &mut self.slots[index];
        let image = Image::new(ImageId::new(index, slot.generation), entry.region.full_size);
        slot.revision = self.revision;
        slot.entry = Some(entry);
        image
    }
}

pub(crate) fn check_size(size: UVec2) -> Result<(), AtlasError> {
    let fits = size.min_element() > 0 && size.max_element() <= PAGE_SIDE;
    if fits { Ok(()) } else { Err(AtlasError::BadSize(size)) }
}
