//! Lists the sources of light that the player knows of.

use std::time::Duration;

use sprightly::prelude::*;

use super::biome_light::BiomeLight;
use crate::rules::components::Reflects;
use crate::rules::{Actor, Body, Direction, Dungeon, Terrain, Tiles};
use crate::settings::Settings;
use crate::view::palette::MOSS;
use crate::view::{TILE_PX, Visible, center, direction_vector};

/// A light's radius is this times its reach in the rules, so it is still bright at that edge.
const OVERREACH: f32 = 1.8;
/// A lamp hangs this far above the ground, in pixels. A lower one gives the walls more relief.
const HEIGHT_PX: f32 = 40.0;
const FLICKER: f32 = 0.04;
const SUN_REACH_TILES: f32 = 11.0;

#[derive(Clone, Copy)]
pub struct Lamp {
    /// The actor that carries the lamp, and that it moves with.
    pub bearer: Option<Actor>,
    pub position: Vec2,
    pub reach_px: f32,
    pub color: Color,
    /// A beam is a round light this far ahead, as a cone's edge would look like a shadow's.
    ahead: Vec2,
    intensity: f32,
    /// An open flame sheds embers.
    pub is_flame: bool,
}

impl Lamp {
    fn new(position: Vec2, reach_tiles: f32, color: Color) -> Self {
        let reach_px = (reach_tiles + 0.5) * TILE_PX;
        let ahead = Vec2::ZERO;
        Self { bearer: None, position, reach_px, color, ahead, intensity: 1.0, is_flame: false }
    }

    /// `strength` is 1 for a steady flame.
    pub fn light(&self, position: Vec2, strength: f32) -> Light {
        Light::new(position + self.ahead, self.reach_px * OVERREACH)
            .color(self.color)
            .intensity(self.intensity * strength)
            .height(HEIGHT_PX)
    }
}

/// Returns a flame's strength, which wavers just under 1. `phase` puts flames out of step.
pub fn flicker(clock: Duration, phase: f32, settings: &Settings) -> f32 {
    // The strength changes in steps, like the frames of a flame's animation.
    let beat = (clock.as_millis() / 110 % 4096) as f32 + phase;
    let dip = 0.5 + 0.25 * ((beat * 1.7).sin() + (beat * 0.61).sin());
    1.0 - FLICKER * dip * f32::from(settings.flicker)
}

/// Returns the moss that has been trodden on and still glows.
fn glowing_moss(dungeon: &Dungeon, visible: &Visible) -> Tiles {
    let moss = visible.lit.iter().filter(|&tile| dungeon.map().terrain(tile) == Terrain::Moss);
    moss.filter(|&tile| dungeon.glows().any(|glow| glow == Tiles::around(tile))).collect()
}

/// A creature that is out of sight gets no lamp, because its gradient would reveal where it is.
pub fn lamps(dungeon: &Dungeon, visible: &Visible) -> Vec<Lamp> {
    use crate::rules::components::Light::{Beam, Radius, Ray, Sun};
    let (light, mut lamps) = (BiomeLight::of(dungeon), Vec::new());
    let lantern = |position, reach_tiles| Lamp::new(position, reach_tiles, light.lamp.0);
    let flame = |position, reach_tiles| Lamp {
        is_flame: true,
        ..Lamp::new(position, reach_tiles, light.flame.0)
    };
    for &Body { actor, health, .. } in visible.bodies() {
        let (position, facing) = (center(actor.tile), dungeon.beam_direction(actor));
        let ahead = direction_vector(facing).normalize() * TILE_PX;
        let is_in_beam = dungeon.lighting().lantern.contains(actor.tile);
        if let Some(Reflects(reach)) = dungeon.enabled(actor).filter(|_| is_in_beam) {
            lamps.push(lantern(position, reach.into()));
        }
        let lamp = match dungeon.enabled(actor) {
            None => continue,
            Some(Radius(reach)) if health == 0 => flame(position, reach.into()),
            Some(Radius(reach)) => lantern(position, reach.into()),
            Some(Beam(reach)) => Lamp { ahead, ..lantern(position, reach.into()) },
            Some(Ray(_)) => {
                let ray = dungeon.ray_of(actor) & visible.lit;
                lamps.extend(ray.iter().map(|tile| lantern(center(tile), 0.3)));
                continue;
            }
            Some(Sun) => lantern(position, SUN_REACH_TILES),
        };
        lamps.push(Lamp { bearer: Some(actor), ..lamp });
    }

    let under = |tile| center(tile).lerp(center(tile + Direction::South), 0.62);
    lamps.extend(dungeon.map().torches().map(|tile| flame(under(tile), 1.6)));
    let fire = visible.fire.iter().map(|tile| flame(center(tile), 1.0));
    lamps.extend(fire.map(|lamp| Lamp { intensity: 0.7, ..lamp }));
    lamps.extend(dungeon.bare_lights().map(|(tile, reach)| flame(center(tile), reach.into())));
    let moss = glowing_moss(dungeon, visible);
    lamps.extend(moss.iter().map(|tile| Lamp::new(center(tile), 1.0, MOSS)));
    lamps
}
