//! What a world can hold, and tuples of components.

use std::fmt::Debug;

use crate::storage::{ComponentId, Lender, Location, Source, Storage, TableRef};

/// Data that an entity can have. Every type with these bounds is one, with no registration.
///
/// `Clone` lets a world be cloned, and `Debug` lets [`World::view`](crate::World::view) show
/// the value. A tuple is a [`Bundle`]: storing one as a single component panics.
pub trait Component: Clone + Debug + Send + Sync + 'static {}

impl<T: Clone + Debug + Send + Sync + 'static> Component for T {}

/// A value that a world holds once. Every type with these bounds is one.
pub trait Resource: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Resource for T {}

/// A tuple of up to 12 components of different types. Sealed.
///
/// Using a tuple that repeats a type panics.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "write one component as `(component,)`, and derive `Clone` and `Debug` for each"
)]
pub trait Bundle: Parts {}

/// The workings of [`Bundle`], which other crates cannot name.
pub trait Parts: Clone + Send + Sync + 'static {
    /// A mutable reference to one column for each component.
    type Columns<'w>;

    fn register(storage: &mut Storage, found: impl FnMut(ComponentId));
    fn write(self, storage: &mut Storage, at: Location);
    fn columns<'w>(table: TableRef<'_>, lender: &mut Lender<'w>) -> Self::Columns<'w>;
    fn push(self, columns: &mut Self::Columns<'_>);
}

macro_rules! impl_bundle {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Component),*> Bundle for ($($name,)*) {}

        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses no argument")]
        impl<$($name: Component),*> Parts for ($($name,)*) {
            type Columns<'w> = ($(&'w mut Vec<$name>,)*);

            fn register(storage: &mut Storage, mut found: impl FnMut(ComponentId)) {
                $(found(storage.register::<$name>());)*
            }

            #[inline]
            fn write(self, storage: &mut Storage, at: Location) {
                $(storage.write(at, self.$index);)*
            }

            fn columns<'w>(table: TableRef<'_>, lender: &mut Lender<'w>) -> Self::Columns<'w> {
                ($({
                    let id = table.layout.id::<$name>();
                    &mut lender.write::<$name>(id)[table.known_column(id)]
                },)*)
            }

            #[inline]
            fn push(self, columns: &mut Self::Columns<'_>) {
                $(columns.$index.push(self.$index);)*
            }
        }
    };
}

for_each_tuple!(impl_bundle);
