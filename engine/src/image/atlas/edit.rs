//! Reading and changing the images that are in the atlas.

use glam::UVec2;

use super::{Atlas, AtlasError, Entry};
use crate::image::handle::ImageId;
use crate::image::{Image, Pixels};

/// A piece remembers an edit for each this many of its pixels. Past that, the older half become one.
const PIXELS_PER_EDIT: usize = 256;

/// A rectangle of a piece's stored pixels, and the revision at which it changed.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub revision: u64,
    pub min: UVec2,
    pub max: UVec2,
}

impl Atlas {
    /// The image that owns the pixels of `image`, and the corner of `image` in it.
    pub fn owner(&self, image: Image) -> Result<(ImageId, UVec2), AtlasError> {
        let slot = self.slots.live(image.id).ok_or(AtlasError::Freed)?;
        Ok((slot.whole, slot.corner_in_whole))
    }

    /// A copy of an image that is no render target.
    pub fn pixels(&self, image: Image) -> Result<Pixels, AtlasError> {
        let (whole, corner) = self.owner(image)?;
        let size = self.full_size(image.id);
        Ok(Pixels::from_premultiplied(size, self.read(whole, corner, size).into_iter()))
    }

    /// Checks a change to `size` pixels at `corner`, and makes room for it. Returns what
    /// [`write`](Self::write) needs: the image that owns those pixels, and their corner in it.
    pub fn begin_edit(
        &mut self,
        image: Image,
        corner: UVec2,
        size: UVec2,
    ) -> Result<(ImageId, UVec2), AtlasError> {
        let (whole, offset) = self.owner(image)?;
        let is_target = |piece: &Entry| piece.allocation.is_some() && piece.texels.is_empty();
        if whole == Image::WHITE.id || self.pieces(whole).any(is_target) {
            return Err(AtlasError::ReadOnly);
        }
        let own_size = self.full_size(image.id);
        if corner.saturating_add(size).cmpgt(own_size).any() {
            return Err(AtlasError::OutOfBounds { corner, size, whole: own_size });
        }
        if self.pieces(whole).any(|it| it.region.stored_size != it.covers[1] - it.covers[0]) {
            self.untrim(whole)?;
        }
        Ok((whole, offset + corner))
    }

    pub fn write(&mut self, whole: ImageId, corner: UVec2, pixels: &Pixels) {
        for slot in whole.slots() {
            let Some([start, end]) = self.slots[slot].entry.as_ref().map(|it| it.covers) else {
                continue;
            };
            let (min, max) = (corner.max(start), (corner + pixels.size()).min(end));
            if min.cmpge(max).any() {
                continue;
            }
            let revision = self.slots.touch(slot);
            let Some(Entry { texels, edits, .. }) = &mut self.slots[slot].entry else { continue };
            let new = pixels.premultiplied(min - corner, max - min);
            copy(
                (&new, UVec2::ZERO, max.x - min.x),
                (texels, min - start, end.x - start.x),
                max - min,
            );
            let edit = Edit { revision, min: min - start, max: max - start };
            note_edit(edits, edit, 8 + texels.len() / PIXELS_PER_EDIT);
        }
    }

    /// Gives an image and its parts a normal map, which must have its size.
    pub fn set_normals(&mut self, image: Image, normals: Image) -> Result<(), AtlasError> {
        if !self.contains(image) || !self.contains(normals) {
            return Err(AtlasError::Freed);
        }
        if image.size() != normals.size() {
            let [own, normals] = [image, normals].map(|it| it.size().as_uvec2());
            return Err(AtlasError::OtherSize { own, normals });
        }
        self.has_normals = true;
        let mut pending = vec![(image, UVec2::ZERO)];
        while let Some((image, corner)) = pending.pop() {
            let Some(entry) = self.entry(image) else { continue };
            pending.extend(entry.parts.iter().map(|(&(within, _), &part)| (part, corner + within)));
            for slot in image.id.slots() {
                self.slots.touch(slot);
                self.slots[slot].normals = Some((normals.id, corner));
            }
        }
        Ok(())
    }

    fn pieces(&self, id: ImageId) -> impl Iterator<Item = &Entry> {
        self.slots[id.slots()].iter().filter_map(|slot| slot.entry.as_ref())
    }

    /// A reload can leave a handle with another size than this.
    fn full_size(&self, id: ImageId) -> UVec2 {
        self.regions(id).next().map_or(UVec2::ZERO, |region| region.full_size)
    }

    /// The premultiplied pixels of one rectangle.
    fn read(&self, whole: ImageId, corner: UVec2, size: UVec2) -> Vec<[u8; 4]> {
        let mut all = vec![[0; 4]; size.x as usize * size.y as usize];
        for Entry { region, texels, .. } in self.pieces(whole).filter(|it| !it.texels.is_empty()) {
            let start = region.corner_in_image;
            let (min, max) = (corner.max(start), (corner + size).min(start + region.stored_size));
            if min.cmplt(max).all() {
                copy(
                    (texels, min - start, region.stored_size.x),
                    (&mut all, min - corner, size.x),
                    max - min,
                );
            }
        }
        all
    }

    /// Stores the transparent margins of a trimmed frame too.
    fn untrim(&mut self, whole: ImageId) -> Result<(), AtlasError> {
        let old = Image::new(whole, self.full_size(whole));
        let (name, size) = (self.name(old).to_owned(), self.full_size(whole));
        let mut pieces = self.pack(&name, [UVec2::ZERO, size], size, size)?;
        for Entry { region, texels, .. } in &mut pieces {
            *texels = self.read(whole, region.corner_in_image, region.stored_size);
        }
        let new = self.slots.insert(pieces, 1);
        self.replace(old, new);
        Ok(())
    }
}

/// Copies a rectangle. Each picture comes with the rectangle's corner in it, and its own width.
fn copy(
    (from, from_corner, from_width): (&[[u8; 4]], UVec2, u32),
    (to, to_corner, to_width): (&mut [[u8; 4]], UVec2, u32),
    size: UVec2,
) {
    let start = |corner: UVec2, width: u32, row: u32| {
        (corner.y + row) as usize * width as usize + corner.x as usize
    };
    for row in 0..size.y {
        let line = &from[start(from_corner, from_width, row)..][..size.x as usize];
        to[start(to_corner, to_width, row)..][..line.len()].copy_from_slice(line);
    }
}

fn note_edit(edits: &mut Vec<Edit>, new: Edit, max_count: usize) {
    if edits.len() >= max_count {
        let merge = |older: Edit, newer: Edit| Edit {
            min: older.min.min(newer.min),
            max: older.max.max(newer.max),
            ..newer
        };
        let merged = edits.drain(..max_count / 2).reduce(merge);
        edits.splice(..0, merged);
    }
    edits.push(new);
}
