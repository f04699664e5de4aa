//! The seeded scenes, as plain data.

use std::f32::consts::TAU;
use std::fmt::{self, Display};

use clap::ValueEnum;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const BACKGROUND: [u8; 3] = [32, 32, 48];
pub const SPRITE_SIDE: u32 = 16;
/// The sheet is this many sprites across and down.
pub const SHEET_CELLS: u32 = 4;
pub const LOOSE_IMAGES: u32 = 100;
pub const LABEL_SIZE: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Scene {
    /// Moving, turning, fading 16x16 sprites from one sheet
    Sprites,
    /// The same, drawn from several threads
    SpritesThreaded,
    /// The same, y-sorted, from 100 loose images
    ManyImages,
    /// Lit sprites from 100 loose images that move, turn, fade and play clips on the GPU
    Swarm,
    /// The same, with a scattered hundredth of them steered in each frame
    SwarmEdited,
    /// Circles, rounded rectangles, polylines and polygons, with a sprite after every four
    Shapes,
    /// A still map, COUNT tiles a side, under a moving camera
    Tilemap,
    /// The same, with 100 scattered tiles changed in each frame
    TilemapEdited,
    /// The same, with the whole map in view
    TilemapEditedWhole,
    /// Bodies that move and slide among walls, slopes and one-way platforms
    Bodies,
    /// Labels that never change
    TextStatic,
    /// Labels that all change every frame
    TextChanging,
    /// Labels of which a different one changes in each frame
    TextOneChanging,
    /// Outlined numbers that drift and fade
    TextDrifting,
    /// The same, easing from size 18 to 9
    TextPopping,
    /// Drifting numbers under a zooming camera
    TextZooming,
    /// Panels, each with sprites and text
    Mixed,
    /// Moving lights, each casting shadows from a map of pillars
    Lights,
    /// A lit 640x360 tile world with sprites and text, at 1920x1080
    WorldFull,
    /// The same, drawn at art resolution
    WorldArt,
}

impl Scene {
    pub fn default_count(self) -> u32 {
        match self {
            Self::Sprites | Self::SpritesThreaded | Self::ManyImages => 100_000,
            Self::Swarm | Self::SwarmEdited => 1_000_000,
            Self::Shapes => 20_000,
            Self::Tilemap | Self::TilemapEdited | Self::TilemapEditedWhole => 1024,
            Self::Bodies => 10_000,
            Self::TextStatic | Self::TextChanging | Self::TextOneChanging => 1000,
            Self::TextDrifting | Self::TextPopping | Self::TextZooming => 300,
            Self::Mixed => 200,
            Self::Lights => 256,
            Self::WorldFull | Self::WorldArt => 5000,
        }
    }
}

impl Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| formatter.write_str(value.get_name()))
    }
}

/// Hashes an item and a property number. All randomness comes from this, so scenes need no state.
pub fn noise(item: u32, property: u32) -> u32 {
    let mut bits =
        (u64::from(item) << 32 | u64::from(property)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((bits ^ bits >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
}

/// [`noise`], from 0 up to 1.
pub fn fraction(item: u32, property: u32) -> f32 {
    (noise(item, property) >> 8) as f32 / (1 << 24) as f32
}

/// One sprite in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The position of the sprite's centre, in pixels from the screen's top left.
    pub x: f32,
    pub y: f32,
    /// The clockwise rotation.
    pub radians: f32,
    pub opacity: f32,
    /// The index of a cell of the sheet or, in `many-images`, of a separate image.
    pub image: u32,
}

/// Fills `poses` for a frame. This stands for game logic, so no benchmark times it.
pub fn pose_sprites(scene: Scene, count: u32, frame: u32, poses: &mut Vec<Pose>) {
    let images = if scene == Scene::ManyImages { LOOSE_IMAGES } else { SHEET_CELLS * SHEET_CELLS };
    let seconds = frame as f32 / 60.0;
    poses.clear();
    poses.extend((0..count).map(|item| {
        let fraction = |property| fraction(item, property);
        // Bounces between 0 and 1, so that sprites stay on screen and no renderer can cull them.
        let bounce = |property, speed: f32| {
            ((fraction(property) * 2.0 + seconds * speed * fraction(property + 1)) % 2.0 - 1.0)
                .abs()
        };
        Pose {
            x: bounce(0, 0.15) * WIDTH as f32,
            y: bounce(2, 0.25) * HEIGHT as f32,
            radians: (fraction(4) + seconds * (fraction(5) - 0.5)) * TAU,
            opacity: 0.2 + 0.8 * bounce(6, 2.0),
            image: noise(item, 8) % images,
        }
    }));
}

/// Returns one pixel of a sprite. Each is a gem with one bright corner, so a wrong rotation shows.
pub fn sprite_pixel(image: u32, x: u32, y: u32) -> [u8; 4] {
    let [red, green, blue, _] = noise(image, 9).to_le_bytes().map(|level| level | 0x30);
    let from_edge = |at: u32| at.min(SPRITE_SIDE - 1 - at);
    match from_edge(x) + from_edge(y) {
        0..3 => [0; 4],
        3..5 => [red / 3, green / 3, blue / 3, 255],
        _ if x < 7 && y < 6 => [255, 243, 196, 255],
        _ => [red, green, blue, 255],
    }
}

/// The side in pixels, and the RGBA bytes, of each image that a sprite scene loads.
pub fn images(scene: Scene) -> Vec<(u32, Vec<u8>)> {
    let picture = |cells: u32, first: u32| {
        let side = cells * SPRITE_SIDE;
        let pixel = |(x, y): (u32, u32)| {
            sprite_pixel(
                first + y / SPRITE_SIDE * cells + x / SPRITE_SIDE,
                x % SPRITE_SIDE,
                y % SPRITE_SIDE,
            )
        };
        (side, (0..side * side).map(|index| (index % side, index / side)).flat_map(pixel).collect())
    };
    match scene {
        Scene::ManyImages | Scene::Swarm | Scene::SwarmEdited => {
            (0..LOOSE_IMAGES).map(|image| picture(1, image)).collect()
        }
        _ => vec![picture(SHEET_CELLS, 0)],
    }
}

/// Returns the top-left corner of a label. 1,000 labels fill the screen.
pub fn label_corner(item: u32) -> [f32; 2] {
    [(item % 20 * 64 + 4) as f32, (item / 20 % 50 * 14 + 8) as f32]
}

/// Returns a label's text. A changing label never repeats, so a cache of shaped text cannot help.
pub fn label(scene: Scene, count: u32, item: u32, frame: u32) -> impl Display {
    let value = match scene {
        Scene::TextChanging => frame,
        // The labels take turns.
        Scene::TextOneChanging => (frame + item) / count,
        _ => 0,
    };
    let word = ["HP", "Oil", "Gold", "Wax"][noise(item, 10) as usize % 4];
    fmt::from_fn(move |formatter| write!(formatter, "{word} {item}:{value}"))
}
