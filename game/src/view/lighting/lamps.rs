//! Lists the sources of light that the player knows of.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use sprightly::prelude::*;

use crate::rules::components::Reflects;
use crate::rules::{Actor, Body, Direction, Dungeon, Terrain, Tiles};
use crate::settings::Settings;
use crate::view::palette::MOSS;
use crate::view::{TILE_PX, Visible, center, direction_vector};

pub const LANTERN: Color = Color::hex(0xffd49a);
const FIRE: Color = Color::hex(0xffc484);
const BEAM: Color = Color::hex(0xfff0c8);
/// A light's radius is this times its reach in the rules, so it is still bright at that edge.
const OVERREACH: f32 = 1.8;
const FLICKER: f32 = 0.04;
const SUN_REACH_TILES: f32 = 11.0;

#[derive(Clone, Copy)]
pub struct Lamp {
    /// The actor that carries the lamp, and that it moves with.
    pub bearer: Option<Actor>,
    pub position: Vec2,
    pub reach_px: f32,
    pub color: Color,
    /// The direction of a beam, in radians.
    aim: Option<f32>,
    intensity: f32,
    /// An open flame has a halo, and sheds embers.
    pub is_flame: bool,
}

impl Lamp {
    fn new(position: Vec2, reach_tiles: f32, color: Color) -> Self {
        let reach_px = (reach_tiles + 0.5) * TILE_PX;
        Self { bearer: None, position, reach_px, color, aim: None, intensity: 1.0, is_flame: false }
    }

    fn flame(position: Vec2, reach_tiles: f32) -> Self {
        Self { is_flame: true, ..Self::new(position, reach_tiles, FIRE) }
    }

    /// `strength` is 1 for a steady flame.
    pub fn light(&self, position: Vec2, strength: f32) -> Light {
        let light = Light::new(position, self.reach_px * OVERREACH)
            .color(self.color)
            .intensity(self.intensity * strength);
        self.aim.map_or(light, |aim| light.cone(aim, FRAC_PI_2 * 1.25))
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
pub fn glowing_moss(dungeon: &Dungeon, visible: &Visible) -> Tiles {
    let moss = visible.lit.iter().filter(|&tile| dungeon.map().terrain(tile) == Terrain::Moss);
    moss.filter(|&tile| dungeon.glows().any(|glow| glow == Tiles::around(tile))).collect()
}

/// An unseen creature gets no lamp, because its light's gradient would reveal where it is.
pub fn lamps(dungeon: &Dungeon, visible: &Visible, moss: Tiles) -> Vec<Lamp> {
    use crate::rules::components::Light::{Beam, Radius, Ray, Sun};
    let mut lamps = Vec::new();
    for &Body { actor, health, .. } in visible.bodies() {
        let facing = dungeon.beam_direction(actor);
        let (position, aim) = (center(actor.tile), Some(direction_vector(facing).to_angle()));

        let is_in_beam = dungeon.lighting().lantern.contains(actor.tile);
        if let Some(Reflects(reach)) = dungeon.enabled(actor).filter(|_| is_in_beam) {
            lamps.push(Lamp::new(position, reach.into(), BEAM));
        }
        let lamp = match dungeon.enabled(actor) {
            None => continue,
            Some(Radius(reach)) if health == 0 => Lamp::flame(position, reach.into()),
            Some(Radius(reach)) => Lamp::new(position, reach.into(), LANTERN),
            Some(Beam(reach)) => Lamp { aim, ..Lamp::new(position, reach.into(), BEAM) },
            Some(Ray(_)) => {
                let ray = dungeon.ray_of(actor) & visible.lit;
                lamps.extend(ray.iter().map(|tile| Lamp::new(center(tile), 0.3, BEAM)));
                continue;
            }
            Some(Sun) => Lamp::new(position, SUN_REACH_TILES, LANTERN),
        };
        lamps.push(Lamp { bearer: Some(actor), ..lamp });
    }

    // A torch's lamp is just in front of its wall, or the wall would block the light.
    let under = |tile| center(tile).lerp(center(tile + Direction::South), 0.62);
    lamps.extend(dungeon.map().torches().map(|tile| Lamp::flame(under(tile), 1.6)));
    let fire = visible.fire.iter().map(|tile| Lamp::flame(center(tile), 1.0));
    lamps.extend(fire.map(|lamp| Lamp { intensity: 0.7, ..lamp }));
    lamps
        .extend(dungeon.bare_lights().map(|(tile, reach)| Lamp::flame(center(tile), reach.into())));
    lamps.extend(moss.iter().map(|tile| Lamp::new(center(tile), 1.0, MOSS)));
    lamps
}
