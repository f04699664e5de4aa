//! Tuples of components, to spawn one entity, and tuples of `Vec`s, to spawn many.

use std::mem;

use crate::Component;
use crate::storage::{ComponentId, Location, Storage};

/// A tuple of up to 12 components of different types. Sealed.
///
/// Using a tuple that repeats a type panics.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "write one component as `(component,)`, and derive `Clone` and `Debug` for each"
)]
pub trait Bundle: BundleOps {}

/// A tuple of up to 12 `Vec`s of components, for [`spawn_columns`](crate::World::spawn_columns).
/// Sealed.
pub trait Columns: ColumnsOps {}

/// The methods behind [`Bundle`]. Other crates cannot name this trait, which seals `Bundle`.
pub trait BundleOps: Clone + Send + Sync + 'static {
    type Vecs: ColumnsOps + Default + Extend<Self>;

    fn register(storage: &mut Storage, visit: impl FnMut(ComponentId));
    fn write(self, storage: &mut Storage, at: Location);
}

/// The methods behind [`Columns`]. Other crates cannot name this trait, which seals `Columns`.
pub trait ColumnsOps {
    type Row: Bundle;

    fn lengths(&self) -> impl Iterator<Item = usize>;
    fn swap_with_table(&mut self, storage: &mut Storage, table: u32);
    fn append_to_table(self, storage: &mut Storage, table: u32);
}

/// Appends `values`. An empty column that is too small takes their buffer, which avoids a copy.
fn append<T>(column: &mut Vec<T>, mut values: Vec<T>) {
    if column.is_empty() && column.capacity() < values.len() {
        *column = values;
    } else {
        column.append(&mut values);
    }
}

macro_rules! impl_bundle {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Component),*> Bundle for ($($name,)*) {}

        impl<$($name: Component),*> Columns for ($(Vec<$name>,)*) {}

        #[allow(unused, reason = "the empty tuple uses no argument")]
        impl<$($name: Component),*> BundleOps for ($($name,)*) {
            type Vecs = ($(Vec<$name>,)*);

            fn register(storage: &mut Storage, mut visit: impl FnMut(ComponentId)) {
                $(visit(storage.register::<$name>());)*
            }

            #[inline]
            fn write(self, storage: &mut Storage, at: Location) {
                $(storage.write(at, self.$index);)*
            }
        }

        #[allow(unused, reason = "the empty tuple uses no argument")]
        impl<$($name: Component),*> ColumnsOps for ($(Vec<$name>,)*) {
            type Row = ($($name,)*);

            fn lengths(&self) -> impl Iterator<Item = usize> {
                [$(self.$index.len()),*].into_iter()
            }

            fn swap_with_table(&mut self, storage: &mut Storage, table: u32) {
                $(mem::swap(storage.column_mut(table), &mut self.$index);)*
            }

            fn append_to_table(self, storage: &mut Storage, table: u32) {
                $(append(storage.column_mut(table), self.$index);)*
            }
        }
    };
}

for_each_tuple!(impl_bundle);
