//! The art, rooms and text of Lampthief, embedded so that the game is one file.
//!
//! They are a crate of their own so that they can be packaged, and are no stable interface.

/// An embedded text file.
#[derive(Clone, Copy, Debug)]
pub struct TextFile<'a> {
    /// Its path within the assets folder, for error messages.
    pub name: &'a str,
    /// What it holds.
    pub text: &'a str,
}

macro_rules! embed {
    ($name:literal) => {
        TextFile { name: $name, text: include_str!(concat!("../", $name)) }
    };
}

/// Every sprite, baked from the `art` folder.
pub const SHEET_PNG: &[u8] = include_bytes!("../baked/sheet.png");
/// The frames, clips and nine-slices of [`SHEET_PNG`].
pub const SHEET_JSON: TextFile<'_> = embed!("baked/sheet.json");
/// The open lantern's sprite, enlarged to 256 pixels a side.
pub const ICON_PNG: &[u8] = include_bytes!("../icon.png");
/// What each creature and object is made of.
pub const CREATURES: TextFile<'_> = embed!("creatures.toml");
/// The floors' budgets, and the objectives, twists and difficulties.
pub const FLOORS: TextFile<'_> = embed!("floors.toml");
/// The shapes of an ordinary floor.
pub const LAYOUTS: TextFile<'_> = embed!("layouts.toml");
/// The colours of each biome's dark and lamplight.
pub const LIGHTING: TextFile<'_> = embed!("lighting.toml");
/// What a player can achieve, and what that opens.
pub const FEATS: TextFile<'_> = embed!("feats.toml");
/// The rooms of each biome, from the top down.
pub const BIOMES: [TextFile<'_>; 3] =
    [embed!("rooms/gaol.toml"), embed!("rooms/sump.toml"), embed!("rooms/glassworks.toml")];
/// The floors that bosses hold.
pub const ARENAS: [TextFile<'_>; 6] = [
    embed!("arenas/warden.toml"),
    embed!("arenas/lamplighter.toml"),
    embed!("arenas/mother.toml"),
    embed!("arenas/widow.toml"),
    embed!("arenas/sun.toml"),
    embed!("arenas/glassblower.toml"),
];
/// The rooms of the tutorial.
pub const TUTORIAL: TextFile<'_> = embed!("tutorial.toml");
/// Every word that a player reads.
pub const ENGLISH: TextFile<'_> = embed!("locales/en.ftl");
/// The machine-made translations, each with its language's code.
pub const TRANSLATIONS: [(&str, TextFile<'_>); 2] =
    [("es", embed!("locales/es.ftl")), ("ja", embed!("locales/ja.ftl"))];
/// Noto Sans CJK JP, regular and bold, cut down to the characters of the translations.
pub const CJK_FONTS: [&[u8]; 2] = [
    include_bytes!("../fonts/NotoSansCJKjp-Regular-subset.otf"),
    include_bytes!("../fonts/NotoSansCJKjp-Bold-subset.otf"),
];
