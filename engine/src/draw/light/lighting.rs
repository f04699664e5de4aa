use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::draw::Shadows;
use crate::math::{Camera, Color, Rect};

const MAX_BRIGHTNESS: f32 = 8.0;

/// A point or cone of light, in world units. It is brightest at its centre, and gone at its radius.
///
/// A light with a zero radius, or with a NaN or infinite value, gives no light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a light does nothing until it is part of a `Lighting`"]
pub struct Light {
    pub(crate) position: Vec2,
    pub(crate) radius: f32,
    pub(crate) color: Color,
    pub(crate) intensity: f32,
    pub(crate) direction: f32,
    pub(crate) spread: f32,
    pub(crate) softness: f32,
    pub(crate) height: f32,
    pub(crate) has_shadows: bool,
}

impl Light {
    /// A white light that shines in all directions.
    pub const fn new(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            radius,
            color: Color::WHITE,
            intensity: 1.0,
            direction: 0.0,
            spread: TAU,
            softness: 1.5,
            height: radius / 5.0,
            has_shadows: true,
        }
    }

    /// Narrows it to a cone that points along `direction` and is `spread` wide, both in radians.
    pub const fn cone(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    /// Sets its colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Multiplies its light. Above 1, more of its radius is fully lit.
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets the radius of its source, which blurs its shadows' edges. It starts at 1.5.
    pub const fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Sets how far above the art it is, which only [normal maps](crate::Assets::set_normal_map)
    /// show. A low light brings out more relief close to it. It starts at a fifth of the radius.
    pub const fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets whether [`Shadows`] block this light. By default they do.
    pub const fn casts_shadows(self, has_shadows: bool) -> Self {
        Self { has_shadows, ..self }
    }
}

/// A grid that clamps the light in each cell, so that a game's rules can override the lights.
/// Clones share their cells.
#[derive(Clone, Debug, PartialEq)]
pub struct LightMask {
    pub(crate) area: Rect,
    pub(crate) size: UVec2,
    pub(crate) cells: Arc<[[Color; 2]]>,
}

impl LightMask {
    /// Divides `area` of the world into cells, and asks `limits` for the minimum and maximum light
    /// in each `(column, row)`. Light outside the area is not clamped.
    pub fn from_fn(
        area: Rect,
        columns: u32,
        rows: u32,
        mut limits: impl FnMut(u32, u32) -> (Color, Color),
    ) -> Self {
        let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let cells = cells.map(|(x, y)| limits(x, y).into()).collect();
        Self { area, size: uvec2(columns, rows), cells }
    }
}

/// The light that falls on sprites, for [`DrawList::set_lighting`](crate::DrawList::set_lighting).
///
/// Lights add up in linear colour. Under white a sprite has its own colours, and by default that is
/// the most.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut list, hero) = (DrawList::new(), Image::WHITE);
/// let wall = Shadows::new().segment(vec2(60.0, 0.0), vec2(60.0, 90.0));
/// let lamps = [Light::new(vec2(40.0, 40.0), 80.0).color(Color::hex(0xffc857))];
/// list.set_lighting(Lighting::new(Color::hex(0x303850)).lights(&lamps).shadows(&wall));
/// list.draw(hero.at(40.0, 40.0));
/// list.clear_lighting();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "lighting does nothing until it is set"]
pub struct Lighting<'a> {
    ambient: Color,
    lights: &'a [Light],
    shadows: Option<&'a Shadows>,
    mask: Option<&'a LightMask>,
    bands: u8,
    max_brightness: f32,
    camera: Option<Camera>,
}

impl<'a> Lighting<'a> {
    /// Only `ambient` light, everywhere.
    pub const fn new(ambient: Color) -> Self {
        Self {
            ambient,
            lights: &[],
            shadows: None,
            mask: None,
            bands: 0,
            max_brightness: 1.0,
            camera: None,
        }
    }

    /// Sets the lights. Any number of them takes at most five draw calls.
    pub const fn lights(self, lights: &'a [Light]) -> Self {
        Self { lights, ..self }
    }

    /// Sets the walls that cast shadows.
    pub const fn shadows(self, shadows: &'a Shadows) -> Self {
        Self { shadows: Some(shadows), ..self }
    }

    /// Sets a mask that clamps the light in each of its cells.
    pub const fn mask(self, mask: &'a LightMask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Rounds the lights' brightness to this many steps, with edges on whole world units, as a
    /// pixel artist would draw them. Zero, the default, leaves it smooth.
    pub const fn bands(self, bands: u8) -> Self {
        Self { bands, ..self }
    }

    /// Lets strong or overlapping lights make art brighter than it was drawn, up to this multiple
    /// of its colours. It runs from 1, the default, to 8.
    pub const fn max_brightness(self, multiple: f32) -> Self {
        Self { max_brightness: multiple.max(1.0).min(MAX_BRIGHTNESS), ..self }
    }

    /// Places the lights by this camera, whichever cameras draw what they light.
    pub const fn camera(self, camera: Camera) -> Self {
        Self { camera: Some(camera), ..self }
    }

    pub(crate) fn store(self, camera: Camera, lights: &mut Vec<Light>) -> StoredLighting {
        let first = lights.len();
        lights.extend(self.lights);
        StoredLighting {
            camera: self.camera.unwrap_or(camera),
            has_own_camera: self.camera.is_some(),
            is_camera_unused: false,
            max_brightness: self.max_brightness,
            ambient: self.ambient,
            lights: first..lights.len(),
            shadows: self.shadows.cloned(),
            mask: self.mask.cloned(),
            bands: self.bands,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StoredLighting {
    pub camera: Camera,
    /// Whether the game named that camera.
    pub has_own_camera: bool,
    /// Whether the camera was replaced before it drew anything lit, and never came back.
    pub is_camera_unused: bool,
    pub max_brightness: f32,
    pub ambient: Color,
    pub lights: Range<usize>,
    pub shadows: Option<Shadows>,
    pub mask: Option<LightMask>,
    pub bands: u8,
}

impl Light {
    /// Spreads the same amount of light over `radius`, if its own is smaller.
    pub(crate) fn at_least(self, radius: f32) -> Self {
        if self.radius > 0.0 && self.radius < radius {
            Self { radius, intensity: self.intensity * (self.radius / radius).powi(2), ..self }
        } else {
            self
        }
    }

    /// The square that the light reaches. Empty if it gives no light.
    pub(crate) fn bounds(&self) -> Rect {
        let others = [self.intensity, self.direction, self.spread, self.softness, self.height];
        let extent = vec2(self.radius, self.radius);
        let bounds = Rect { min: self.position - extent, max: self.position + extent };
        let shines = others.iter().all(|it| it.is_finite())
            && self.radius.min(self.intensity).min(self.spread) > 0.0
            && bounds.is_finite();
        if shines { bounds } else { Rect::NOTHING }
    }
}
