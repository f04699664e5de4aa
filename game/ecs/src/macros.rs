//! Macros for repeated trait implementations, and for counting work in tests.

/// Implements `Clone` so that `clone_from` reuses each field's memory. A derived `Clone` does not.
///
/// A `spare` field describes spare capacity, which belongs to the memory and is not copied.
macro_rules! clone_by_field {
    ($type:ident $(<$element:ident>)? { $($field:ident),* $(,)? } $(spare { $spare:ident })?) => {
        impl$(<$element: Clone>)? Clone for $type$(<$element>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($spare: Default::default())? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

/// Calls a macro for tuples of 0 to 12 elements, with a type name and an index for each element.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($apply:ident [$($done:tt)*]) => {
        $apply!($($done)*);
    };
    ($apply:ident [$($done:tt)*] $name:ident $index:tt $($left:tt)*) => {
        $apply!($($done)*);
        for_each_tuple!($apply [$($done)* $name $index] $($left)*);
    };
}

/// Implements a `Debug` that prints only the type's name, for types that borrow the world.
macro_rules! debug_by_name {
    ($type:ident $(<$query:ident>)?) => {
        impl$(<$query: $crate::Query>)? std::fmt::Debug for $type<'_ $(, $query)?> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    };
}

/// Counts steps of work for `growth_tests`. It is nothing outside this crate's unit tests.
macro_rules! count_steps {
    ($steps:expr) => {
        #[cfg(test)]
        $crate::growth_tests::STEPS.with(|total| total.set(total.get() + $steps));
    };
}
