use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// A shared value that a hot reload can replace. Every clone then reads the newest version.
///
/// The versions form a linked list, so reading takes no lock and can return references. An old
/// version is freed once every clone that was made before its replacement has been dropped.
#[derive(Debug)]
pub(crate) struct Reloadable<T>(Arc<Version<T>>);

#[derive(Debug)]
struct Version<T> {
    id: u64,
    value: T,
    next: OnceLock<Reloadable<T>>,
}

impl<T> Reloadable<T> {
    pub fn new(value: T) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self::with_id(NEXT_ID.fetch_add(1, Ordering::Relaxed), value)
    }

    /// Makes `value` the next version of `previous`, or a first version if there is none. Only the
    /// asset cache reloads, through `&mut Assets`, so two calls never race.
    pub fn next_version(previous: Option<&Self>, value: T) -> Self {
        let Some(previous) = previous else { return Self::new(value) };
        previous.newest().0.next.get_or_init(|| Self::with_id(previous.id(), value)).clone()
    }

    /// The same for every version and clone, and otherwise unique in the process.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    fn with_id(id: u64, value: T) -> Self {
        Self(Arc::new(Version { id, value, next: OnceLock::new() }))
    }

    fn newest(&self) -> &Self {
        let mut newest = self;
        while let Some(next) = newest.0.next.get() {
            newest = next;
        }
        newest
    }
}

impl<T> Clone for Reloadable<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.newest().0))
    }
}

impl<T> Deref for Reloadable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.newest().0.value
    }
}

impl<T: PartialEq> PartialEq for Reloadable<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
