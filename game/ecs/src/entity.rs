//! Entity ids, and the allocator that never hands one out twice.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The id of one entity in one world, and in that world's clones and snapshots.
///
/// An id is 8 bytes, and so is `Option<Entity>`. A despawned entity's id is never valid again: its
/// index is reused with a higher generation, until the generations run out.
///
/// It prints as `3v1` (index 3, generation 1), sorts by index, and serializes as one `u64`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// The id with this index and generation 1.
    #[inline]
    pub(crate) fn first(index: u32) -> Self {
        Self { index, generation: NonZeroU32::MIN }
    }

    /// A small number that no other living entity has. A later entity may reuse it.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Packs the id into one non-zero number, which [`from_bits`](Self::from_bits) unpacks.
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// Unpacks the result of [`to_bits`](Self::to_bits). Returns `None` if no id has these bits.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU32::new((bits >> 32) as u32) {
            Some(generation) => Some(Self { index: bits as u32, generation }),
            None => None,
        }
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u64::deserialize(deserializer)?;
        Self::from_bits(bits).ok_or_else(|| {
            de::Error::invalid_value(de::Unexpected::Unsigned(bits), &"an entity id")
        })
    }
}

/// Allocates entity ids. It is separate from the tables so that it can be used during a query.
#[derive(Default)]
pub(crate) struct Allocator {
    /// A stack of ids to reuse. Their generations have already been incremented.
    pub free: Vec<Entity>,
    /// Indices that reached the highest generation, and are never reused.
    pub retired: Vec<u32>,
    /// The lowest index that has never been used.
    pub next_index: u32,
}

clone_by_field!(Allocator { free, retired, next_index });

impl Allocator {
    #[inline]
    pub fn allocate(&mut self) -> Entity {
        self.free.pop().unwrap_or_else(|| Entity::first(self.allocate_fresh(1).start))
    }

    /// Takes `count` indices that have never been used.
    #[inline]
    pub fn allocate_fresh(&mut self, count: usize) -> Range<u32> {
        let end = u32::try_from(count).ok().and_then(|count| self.next_index.checked_add(count));
        let end = end.expect("the world is out of entity ids");
        std::mem::replace(&mut self.next_index, end)..end
    }

    #[inline]
    pub fn release(&mut self, entity: Entity) {
        match entity.generation.checked_add(1) {
            Some(generation) => self.free.push(Entity { generation, ..entity }),
            None => self.retired.push(entity.index),
        }
    }
}
