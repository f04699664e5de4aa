//! Finds the solid objects of a layer that are near a place, without testing them all.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{IVec2, ivec2};

use super::Piece;
use crate::math::Rect;
use crate::tilemap::MapObject;

/// In world units.
const BUCKET_SIDE: f32 = 64.0;
/// An object that covers more buckets is tested by every query instead.
const MAX_BUCKETS: i64 = 256;

/// Built by the first query, and then kept up to date.
#[derive(Clone, Default)]
pub(crate) struct ObjectPieces(OnceLock<Buckets>);

#[derive(Clone, Default)]
pub(super) struct Buckets {
    /// One for each object of the layer.
    objects: Vec<Solid>,
    /// Indices into `objects`, by row and column. They are in order, so that ties fall the same way.
    buckets: BTreeMap<(i32, i32), Vec<usize>>,
    large: Vec<usize>,
    /// It holds every place that an object has been.
    pub bounds: Option<Rect>,
}

#[derive(Clone, Default)]
pub(super) struct Solid {
    pub pieces: Vec<Piece>,
    /// Whether it is only the box around a picture.
    pub is_unshaped: bool,
    bounds: Rect,
}

impl ObjectPieces {
    /// Adds the object at `index` in its layer, or takes note that it has changed.
    pub fn insert(&mut self, index: usize, object: &MapObject) {
        if let Some(buckets) = self.0.get_mut() {
            buckets.insert(index, object);
        }
    }

    /// Takes note that objects were removed. `new_indices` has one for each that there was.
    pub fn renumber(&mut self, new_indices: &[Option<usize>]) {
        let Some(Buckets { objects, buckets, large, .. }) = self.0.get_mut() else { return };
        let renumber = |list: &mut Vec<usize>| {
            list.retain_mut(|index| new_indices[*index].inspect(|new| *index = *new).is_some());
            !list.is_empty()
        };
        renumber(large);
        buckets.retain(|_, list| renumber(list));
        let mut is_kept = new_indices.iter().map(Option::is_some);
        objects.retain(|_| is_kept.next() == Some(true));
    }

    pub(super) fn get(&self, objects: &[MapObject]) -> &Buckets {
        self.0.get_or_init(|| {
            let mut buckets = Buckets::default();
            objects.iter().enumerate().for_each(|(index, object)| buckets.insert(index, object));
            buckets
        })
    }
}

impl Buckets {
    /// Visits each object that may touch `area`, once.
    pub fn for_each_near<'a>(&'a self, area: Rect, mut visit: impl FnMut(usize, &'a Solid)) {
        self.large.iter().for_each(|&index| visit(index, &self.objects[index]));
        let Some(bounds) = self.bounds.filter(|it| it.grown(1.0).overlaps(area)) else { return };
        let (first, last) = span(area.intersection(bounds));
        let mut from = (first.y, first.x);
        while let Some((&(row, column), members)) = self.buckets.range(from..).next()
            && row <= last.y
        {
            if (first.x..=last.x).contains(&column) {
                for &index in members {
                    let object = &self.objects[index];
                    if span(object.bounds).0.max(first) == ivec2(column, row) {
                        visit(index, object);
                    }
                }
            }
            from =
                if column < last.x { (row, first.x.max(column + 1)) } else { (row + 1, first.x) };
        }
    }

    fn insert(&mut self, index: usize, object: &MapObject) {
        if index == self.objects.len() {
            self.objects.push(Solid::default());
        }
        self.for_each_list(index, |list| list.retain(|&member| member != index));
        let shapes = Piece::of_tile_object(object);
        let is_unshaped = shapes.is_none() && object.art.is_some();
        let mut pieces = shapes.unwrap_or_else(|| Piece::of(object, false).into_iter().collect());
        pieces.retain(|_| object.is_visible());
        let bounds = pieces.iter().map(|piece| piece.bounds).fold(Rect::NOTHING, Rect::union);
        if !pieces.is_empty() {
            self.bounds = Some(bounds.union(self.bounds.unwrap_or(bounds)));
        }
        self.objects[index] = Solid { pieces, is_unshaped, bounds };
        self.for_each_list(index, |list| {
            list.insert(list.partition_point(|&it| it < index), index)
        });
    }

    /// Edits each list that the object belongs in.
    fn for_each_list(&mut self, index: usize, mut edit: impl FnMut(&mut Vec<usize>)) {
        let object = &self.objects[index];
        if object.pieces.is_empty() {
            return;
        }
        let (first, last) = span(object.bounds);
        if i64::from(last.x - first.x + 1) * i64::from(last.y - first.y + 1) > MAX_BUCKETS {
            return edit(&mut self.large);
        }
        for key in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (y, x))) {
            let members = self.buckets.entry(key).or_default();
            edit(members);
            if members.is_empty() {
                self.buckets.remove(&key);
            }
        }
    }
}

/// The first and last bucket under an area.
fn span(area: Rect) -> (IVec2, IVec2) {
    let limit = IVec2::splat(1 << 29);
    [area.min, area.max].map(|it| (it / BUCKET_SIDE).floor().as_ivec2().clamp(-limit, limit)).into()
}
