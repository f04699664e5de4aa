//! Holds the values of queued commands, in one slab for each type. This avoids allocating a `Box`
//! for every value.

use crate::Resource;
use crate::type_map::TypeMap;

/// The index of a value in the slab for its type.
pub type SlabKey = usize;

#[derive(Default)]
pub struct DeferredValues {
    slabs: TypeMap,
    len: usize,
}

struct Slab<T> {
    slots: Vec<Option<T>>,
    free: Vec<SlabKey>,
    /// The sum of what `reserve` has been asked for.
    reserved: usize,
}

clone_by_field!(Slab<T> { slots, free } spare { reserved });

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), reserved: 0 }
    }
}

impl DeferredValues {
    fn slab<T: Resource>(&mut self) -> &mut Slab<T> {
        self.slabs.or_default::<Slab<T>, T>()
    }

    pub fn insert<T: Resource>(&mut self, value: T) -> SlabKey {
        self.len += 1;
        let slab = self.slab();
        let key = slab.free.pop().unwrap_or_else(|| {
            slab.slots.push(None);
            slab.slots.len() - 1
        });
        slab.slots[key] = Some(value);
        key
    }

    pub fn take<T: Resource>(&mut self, key: SlabKey) -> T {
        self.len -= 1;
        let slab = self.slab();
        slab.free.push(key);
        slab.slots[key].take().expect("a key is used once")
    }

    pub fn reserve<T: Resource>(&mut self, additional: usize) {
        let slab = self.slab::<T>();
        slab.reserved = slab.reserved.max(slab.slots.len() - slab.free.len()) + additional;
        slab.slots.reserve(slab.reserved.saturating_sub(slab.slots.len()));
        slab.free.reserve(slab.slots.capacity() - slab.free.len());
    }
}

/// Cloning skips the slabs when neither side holds a value, since they are only spare capacity.
impl Clone for DeferredValues {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if self.len + source.len > 0 {
            self.slabs.clone_from(&source.slabs);
            self.len = source.len;
        }
    }
}
