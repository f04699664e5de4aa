use std::ops::Deref;

use bytemuck::Zeroable;

use super::instance::Instance;
use super::list::grow_by_an_eighth;

/// A layer's instances. Unlike a `Vec`, it keeps its spare room initialised, so that it can lend
/// some to other threads without first writing to all of it.
#[derive(Debug, Default)]
pub(crate) struct InstanceBuffer {
    slots: Vec<Instance>,
    len: usize,
}

impl InstanceBuffer {
    #[inline]
    pub fn push(&mut self, instance: Instance) {
        let len = self.len;
        if len >= self.slots.len() {
            self.grow(1);
        }
        self.slots[len] = instance;
        self.len = len + 1;
    }

    /// Adds `count` instances with stale values, which the caller must overwrite.
    pub fn extend_by(&mut self, count: usize) -> &mut [Instance] {
        if self.len + count > self.slots.len() {
            self.grow(count);
        }
        self.len += count;
        &mut self.slots[self.len - count..self.len]
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The memory that it takes, spare room included.
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Instance>()
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, additional: usize) {
        self.slots.truncate(self.len);
        grow_by_an_eighth(&mut self.slots, additional);
        self.slots.resize(self.slots.capacity(), Instance::zeroed());
    }
}

impl Deref for InstanceBuffer {
    type Target = [Instance];

    #[inline]
    fn deref(&self) -> &[Instance] {
        &self.slots[..self.len]
    }
}

impl Clone for InstanceBuffer {
    fn clone(&self) -> Self {
        Self { slots: self.to_vec(), len: self.len }
    }
}
