//! Stable sorting by `y`. It allocates nothing once its buffers have grown.

use std::mem;

use super::layer::LayerList;
use super::list::grow_by_an_eighth;

const DIGIT_BITS: u32 = 11;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
/// Below this many keys, a comparison sort is faster than clearing the radix tables.
const RADIX_FROM: usize = 512;

/// The high half is `y`, encoded to sort as an integer, and the low half is the instance's index.
/// So keys are unique, and sprites with equal `y` keep the order in which they were drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey(u64);

impl SortKey {
    pub fn new(y: f32, index: usize) -> Self {
        // Adding zero turns -0.0 into 0.0. NaNs go to one end or the other.
        let bits = (y + 0.0).to_bits();
        let ordered = bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31);
        Self(u64::from(ordered) << 32 | index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn digit(self, place: usize) -> usize {
        (self.0 >> (32 + DIGIT_BITS * place as u32)) as usize % DIGIT_VALUES
    }
}

/// Appends the layer's keys to `keys`, sorted. Returns false if they were in order already.
pub(super) fn sort_layer(
    layer: &LayerList,
    keys: &mut Vec<SortKey>,
    scratch: &mut Vec<SortKey>,
) -> bool {
    let start = keys.len();
    grow_by_an_eighth(keys, layer.instances.len());
    for (run, span) in layer.spans() {
        let numbered = layer.instances[span.clone()].iter().zip(span);
        keys.extend(numbered.map(|(instance, index)| {
            SortKey::new(run.sort_y.unwrap_or(instance.position.y), index)
        }));
    }
    let count = keys.len() - start;
    if keys[start..].is_sorted() {
        return false;
    }
    if count < RADIX_FROM {
        keys[start..].sort_unstable();
        return true;
    }
    radix_sort(&mut keys[start..], scratch);
    if start == 0 {
        // No other layer's keys are in `keys`, so swapping the buffers saves a copy.
        mem::swap(keys, scratch);
        keys.truncate(count);
    } else {
        keys[start..].copy_from_slice(&scratch[..count]);
    }
    true
}

/// The result ends up at the start of `scratch`, since each of the three passes swaps buffers.
fn radix_sort(keys: &mut [SortKey], scratch: &mut Vec<SortKey>) {
    grow_by_an_eighth(scratch, keys.len().saturating_sub(scratch.len()));
    scratch.resize(scratch.len().max(keys.len()), SortKey::default());
    let mut counts = [[0_u32; DIGIT_VALUES]; 3];
    for key in keys.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[key.digit(place)] += 1;
        }
    }
    let length = keys.len();
    let (mut from, mut to) = (keys, &mut scratch[..length]);
    for (place, next) in counts.iter_mut().enumerate() {
        let mut total = 0;
        for count in next.iter_mut() {
            total += mem::replace(count, total);
        }
        for &key in from.iter() {
            let slot = &mut next[key.digit(place)];
            to[*slot as usize] = key;
            *slot += 1;
        }
        mem::swap(&mut from, &mut to);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::draw::DrawList;
    use crate::image::Image;

    proptest! {
        #[test]
        fn any_heights_sort_as_a_stable_comparison_would(
            ys in prop::collection::vec(prop_oneof![-3.0..3.0_f32, (-4..4).prop_map(|y| y as f32), Just(-0.0), any::<f32>()], 0..1500),
            earlier in 0..2_usize,
        ) {
            let mut list = DrawList::new();
            ys.iter().for_each(|&y| list.draw(Image::WHITE.at(0.0, y)));
            let mut keys = vec![SortKey::default(); earlier];
            sort_layer(list.layers().next().unwrap(), &mut keys, &mut Vec::new());

            let mut expected: Vec<usize> = (0..ys.len()).collect();
            expected.sort_by(|&a, &b| ys[a].partial_cmp(&ys[b]).unwrap());
            prop_assert_eq!(keys[earlier..].iter().map(|key| key.index()).collect::<Vec<_>>(), expected);
        }
    }
}
