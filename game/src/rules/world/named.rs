//! Declares enums whose variants have ids, for commands, content files, sprites and saves.

macro_rules! named {
    ($(#[$meaning:meta])* $set:ident { $($(#[$about:meta])* $name:ident $id:literal,)* }) => {
        $(#[$meaning])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $set { $($(#[$about])* #[serde(rename = $id)] $name,)* }

        impl $set {
            pub const ALL: [Self; [$($id,)*].len()] = [$(Self::$name,)*];

            pub fn id(self) -> &'static str {
                [$($id,)*][self as usize]
            }
        }
    };
}

pub(in crate::rules) use named;
