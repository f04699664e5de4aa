//! Lights the board, and animates the change of light from one command to the next.

use std::cell::RefCell;
use std::mem;
use std::time::Duration;

use sprightly::prelude::*;

use super::biome_light::BiomeLight;
use super::lamps;
use super::lamps::{Lamp, flicker};
use super::limits::LightLimits;
use crate::rules::{Dungeon, Tiles};
use crate::view::animation::actor_sprite::STEP;
use crate::view::animation::timeline::Timeline;
use crate::view::overlays::outline::{draw_circle, outline};
use crate::view::palette::{BLAZE, FLAME};
use crate::view::{DrawContext, TILE_PX, Visible};

const OPENING: Duration = Duration::from_millis(100);
const CLOSING: Duration = Duration::from_millis(70);
const AMBIENT: Color = Color::hex(0x202030);
/// Light is rounded to this many levels, of which four or five appear on lit ground.
const BANDS: u8 = 14;
const EDGE_OPACITY: f32 = 0.7;

/// The animation with which the old light becomes the new.
#[derive(Clone, Copy)]
enum Change {
    Fade,
    Opening(Lamp),
    Closing(Lamp),
}

pub struct BoardLighting {
    lamps: Vec<Lamp>,
    edge: Vec<Rect>,
    /// The tiles on which the circle of an opening or closing shutter is drawn.
    open_ground: Tiles,
    limits: LightLimits,
    /// The previous limits, which are kept until the change is over.
    limits_before: Option<LightLimits>,
    /// The limits part of the way through the change, and the same as a mask.
    shown: LightLimits,
    mask: LightMask,
    change: Change,
    /// The progress of the change, from 0 to 1.
    progress: f32,
    /// This buffer is refilled for each frame, to avoid allocating.
    lights: RefCell<Vec<Light>>,
}

impl BoardLighting {
    /// Starts from the mask of `before`, if there is one.
    pub fn new(before: Option<&Self>, dungeon: &Dungeon, visible: &Visible) -> Self {
        let map = dungeon.map();
        let limits = LightLimits::of(map, visible, BiomeLight::of(dungeon));
        let mut edge = Vec::new();
        outline(visible.lit, map.walls, |strip| edge.push(strip));
        let (shown, mask) = match before {
            Some(before) => (before.shown.clone(), before.mask.clone()),
            None => (limits.clone(), limits.mask()),
        };
        Self {
            lamps: lamps::lamps(dungeon, visible),
            edge,
            open_ground: visible.in_sight - map.walls,
            shown,
            mask,
            limits,
            limits_before: None,
            change: Change::Fade,
            progress: 1.0,
            lights: RefCell::default(),
        }
    }

    /// Starts the change to the light after a command.
    pub fn update(&mut self, dungeon: &Dungeon, visible: &Visible) {
        let before = mem::replace(self, Self::new(Some(self), dungeon, visible));
        let lantern = |lamps: &[Lamp]| {
            let thief = Some(visible.thief.actor.entity);
            lamps.iter().copied().find(|lamp| lamp.bearer.map(|it| it.entity) == thief)
        };
        self.change = match (lantern(&before.lamps), lantern(&self.lamps)) {
            (None, Some(lantern)) => Change::Opening(lantern),
            (Some(lantern), None) => Change::Closing(lantern),
            _ => Change::Fade,
        };
        (self.limits_before, self.progress) = (Some(before.limits), 0.0);
    }

    /// Rebuilds the mask while the light is changing, and does nothing afterwards.
    pub fn show(&mut self, since_turn: Duration) {
        let Some(before) = &self.limits_before else { return };
        let length = match self.change {
            Change::Fade => STEP,
            Change::Opening(_) => OPENING,
            Change::Closing(_) => CLOSING,
        };
        self.progress = since_turn.div_duration_f32(length).min(1.0);
        let front = self.front();
        self.shown = self.limits.blended_from(before, |position| match front {
            Some((lantern, radius)) => {
                let is_inside = lantern.position.distance(position) < radius;
                f32::from(is_inside == matches!(self.change, Change::Opening(_)))
            }
            None => self.progress,
        });
        self.mask = self.shown.mask();
        if self.progress == 1.0 {
            self.limits_before = None;
        }
    }

    /// While the shutter moves, returns the lantern and the radius that its light has reached.
    fn front(&self) -> Option<(Lamp, f32)> {
        let (lantern, fraction) = match self.change {
            Change::Fade => return None,
            Change::Opening(lantern) => (lantern, self.progress),
            Change::Closing(lantern) => (lantern, 1.0 - self.progress),
        };
        (self.progress < 1.0).then_some((lantern, (lantern.reach_px + TILE_PX / 2.0) * fraction))
    }

    /// Returns the light on a tile or a quarter of one, if it needs no light map.
    pub fn even_light(&self, area: Rect) -> Option<Color> {
        self.shown.even_light(area)
    }

    /// Returns the positions that embers rise from.
    pub fn flames(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.lamps.iter().filter(|lamp| lamp.is_flame).map(|lamp| lamp.position - vec2(0.0, 5.0))
    }

    /// Sets the lighting for whatever is drawn next.
    pub fn set(&self, list: &mut DrawList, timeline: &Timeline, context: DrawContext<'_>) {
        let mut lights = self.lights.borrow_mut();
        lights.clear();
        for (index, lamp) in self.lamps.iter().enumerate() {
            let strength = flicker(context.clock, index as f32 * 7.0, context.settings);
            lights.push(lamp.light(lamp_position(lamp, timeline), strength));
        }
        if let Change::Closing(lantern) = self.change {
            lights.push(lantern.light(lantern.position, 1.0 - self.progress));
        }
        let lighting = Lighting::new(AMBIENT).lights(&lights);
        list.set_lighting(lighting.mask(&self.mask).bands(BANDS));
    }

    /// Draws the amber line round lit ground, and a circle while the shutter moves.
    pub fn draw_edge(&self, list: &mut DrawList) {
        let fade = if self.front().is_some() { Ease::In.apply(self.progress) } else { 1.0 };
        for strip in &self.edge {
            list.draw(strip.filled(FLAME).opacity(EDGE_OPACITY * fade));
        }
        if let Some((lantern, radius)) = self.front() {
            draw_circle(list, lantern.position, radius, 1.0, self.open_ground, BLAZE);
        }
    }
}

fn lamp_position(lamp: &Lamp, timeline: &Timeline) -> Vec2 {
    lamp.bearer.and_then(|who| timeline.position_of(who)).unwrap_or(lamp.position)
}
