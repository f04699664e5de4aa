//! The shader materials that sprites are drawn with, and the halo round a flame.

use sprightly::prelude::*;

use super::palette::{BLAZE, FLAME, INK, NIGHT, SignalColors};

/// Under pure white light, the ground would be this many times as bright as its art.
pub const GROUND_GAIN: f32 = 1.5;
/// Walls gain less, or they would glare beside a lamp, whose light on them has no limit.
pub const WALL_GAIN: f32 = 1.2;
/// The rim is dimmer than the body that it outlines, or it would blur the body's shape.
const NIGHT_RIM: Color = Color::hex(0x6678b4);
/// A creature in the dark is shaded less than an object, since it matters more.
const NIGHT_SHADE: Color = Color::hex(0xd4dcff);
const HALO_PX: u32 = 40;
const HALO_BANDS: f32 = 4.0;

pub struct Materials {
    /// The material of everything that the light map falls on.
    pub ground: Material,
    /// The same for the fronts of walls.
    pub wall: Material,
    /// The material of a creature on a dark tile.
    pub night: Material,
    /// The material of the title screen's creatures, which show little but their eyes.
    pub silhouette: Material,
    pub color_blind: Material,
    halo: Image,
}

impl Materials {
    pub fn load(assets: &mut Assets) -> Result<Self, Error> {
        let mut material =
            |name, wgsl| assets.shader_from_source(name, wgsl).map(|it| it.material());
        let [drawn, shown] = [false, true].map(SignalColors::new);
        let night = material("night", include_str!("shaders/night.wgsl"))?
            .with("ink", INK)
            .with("glowing", [FLAME, BLAZE, drawn.safe]);
        let exposure = material("exposure", include_str!("shaders/exposure.wgsl"))?;
        Ok(Self {
            ground: exposure.clone().with("gain", GROUND_GAIN),
            wall: exposure.with("gain", WALL_GAIN),
            silhouette: night.clone().with("shade", Color::hex(0x3c4478)).with("rim", NIGHT),
            night: night.with("shade", NIGHT_SHADE).with("rim", NIGHT_RIM),
            color_blind: material("recolor", include_str!("shaders/recolor.wgsl"))?
                .with("drawn", [drawn.attack, drawn.following, drawn.safe])
                .with("shown", [shown.attack, shown.following, shown.safe]),
            halo: assets.image_from_pixels("halo", &Pixels::from_fn(HALO_PX, HALO_PX, halo_at))?,
        })
    }

    pub fn halo(&self, position: Vec2, color: Color) -> Sprite {
        Sprite::new(self.halo, position).tint(color).blend(Blend::Add)
    }
}

fn halo_at(x: u32, y: u32) -> Color {
    let radius = HALO_PX as f32 / 2.0;
    let nearness = 1.0 - (vec2(x as f32, y as f32) + 0.5 - radius).length() / radius;
    Color::WHITE.faded(((nearness.max(0.0) * HALO_BANDS).ceil() / HALO_BANDS).powi(2))
}
