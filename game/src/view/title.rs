//! The title screen's picture. It is laid out in art pixels, 320 by 180, and shown at twice that
//! in the middle of the screen.

use std::ops::Range;
use std::time::Duration;

use sprightly::prelude::*;

use super::animation::particles::embers;
use super::lighting::lamps::flicker;
use super::palette::{EMBER, INK};
use super::{ABOVE, Art, DrawContext, GROUND, STANDING, TILE_PX, tile_hash};
use crate::rules::Tile;

const ZOOM: f32 = 2.0;
const SIZE: Vec2 = vec2(320.0, 180.0);
/// The hall runs on past the picture, for screens from 32:9 to square. These are in tiles.
const COLUMNS: Range<i32> = -10..30;
const FLOOR_ROWS: i32 = 9;
/// The y of the top of the wall.
const CEILING: f32 = -72.0;
/// The y at which the back wall meets the floor.
const HORIZON: f32 = 116.0;
/// The height of one row of bricks. Each row's sprite hides the top of the one below.
const COURSE_PX: f32 = 8.0;
const LOGO_TOP: Vec2 = vec2(160.0, 8.0);
const THIEF_CORNER: Vec2 = vec2(52.0, 104.0);
const LANTERN_AT: Vec2 = vec2(THIEF_CORNER.x + 54.0, THIEF_CORNER.y + 34.0);
const TORCHES: [Vec2; 2] = [vec2(24.0, 34.0), vec2(296.0, 34.0)];
const LANTERN: Color = Color::hex(0xffd49a);
const AMBIENT: Color = Color::hex(0x242c68);
const BANDS: u8 = 16;

/// The left x and the width of each arch in the wall.
const ARCHES: [(f32, f32); 2] = [(10.0, 40.0), (142.0, 44.0)];
const ARCH_HEIGHT: f32 = 52.0;
/// Each prop's sprite, and the position of its base.
const PROPS: [(&str, Vec2); 4] = [
    ("barrel", vec2(132.0, 128.0)),
    ("crate", vec2(150.0, 160.0)),
    ("barrel", vec2(165.0, 168.0)),
    ("crate", vec2(26.0, 150.0)),
];
const WATCHERS: [(&str, Vec2); 5] = [
    ("warden.idle", vec2(164.0, 116.0)),
    ("cutter.idle", vec2(21.0, 116.0)),
    ("watchman.idle", vec2(38.0, 116.0)),
    ("cutter.idle", vec2(309.0, 128.0)),
    ("shade.idle", vec2(14.0, 174.0)),
];

pub struct TitleScene {
    hall: Retained,
    shadows: Shadows,
    watchers: Vec<(Clip, Vec2)>,
    thief: Clip,
    torch: Clip,
    logo: [Image; 2],
    /// One emitter is at the lantern, and the other scatters embers through the hall.
    embers: [Emitter; 2],
}

impl TitleScene {
    pub fn new(art: &Art) -> Result<Self, Error> {
        let sheet = &art.sheet;
        let mut hall = build_hall(sheet)?;
        // This rectangle stands in for the thief's body, to cast its shadow.
        let mut shadows = Shadows::new().rect(Rect::new(72.0, 140.0, 16.0, 26.0));
        for (name, feet) in PROPS {
            hall.push(Sprite::new(sheet.frame(name)?, feet).pivot(0.5, 1.0));
            shadows = shadows.rect(Rect::from_center(feet - vec2(0.0, 7.0), vec2(12.0, 12.0)));
        }
        let watchers = WATCHERS.iter().map(|&(name, feet)| Ok((sheet.clip(name)?, feet)));
        let long_life = Duration::from_secs(3)..Duration::from_secs(6);
        let mut embers = [
            embers(1),
            embers(2).scatter(vec2(170.0, 70.0)).gravity(vec2(0.0, -1.5)).life(long_life),
        ];
        embers[0].stream(LANTERN_AT - vec2(0.0, 4.0), 5.0);
        embers[1].stream(vec2(100.0, 150.0), 6.0);
        let mut scene = Self {
            hall: hall.into_iter().collect(),
            shadows,
            watchers: watchers.collect::<Result<_, Error>>()?,
            thief: sheet.clip("title.thief")?,
            torch: sheet.clip("wall.torch")?,
            logo: [sheet.frame("title.logo.left")?, sheet.frame("title.logo.right")?],
            embers,
        };
        // Time is advanced now, so that the first frame already has embers in the air.
        scene.advance(Duration::from_secs(6));
        Ok(scene)
    }

    pub fn advance(&mut self, delta: Duration) {
        self.embers.iter_mut().for_each(|embers| embers.advance(delta));
    }

    /// Fills the screen on layers 0 to 4. It restores the camera, and clears lighting and material.
    pub fn draw(&self, list: &mut DrawList, screen: Rect, context: DrawContext<'_>) {
        let DrawContext { art, clock, settings, .. } = context;
        let camera = list.camera();
        let centered =
            Camera::with_top_left(((SIZE - screen.size() / ZOOM) / 2.0).round()).zoom(ZOOM);
        list.set_camera(centered.art_resolution(true));
        let glow = flicker(clock, 0.0, settings);
        let torch = |index: usize| {
            let strength = flicker(clock, 9.0 + index as f32 * 7.0, settings);
            Light::new(TORCHES[index], 38.0).color(LANTERN).intensity(0.4 * strength)
        };
        let warm_glow = Light::new(LANTERN_AT, 150.0).color(EMBER).intensity(0.2 * glow);
        let lights = [
            Light::new(LANTERN_AT, 118.0).color(LANTERN).intensity(0.9 * glow),
            warm_glow.casts_shadows(false),
            torch(0),
            torch(1),
        ];
        list.set_layer(GROUND);
        let lighting = Lighting::new(AMBIENT).lights(&lights).shadows(&self.shadows);
        list.set_lighting(lighting.bands(BANDS));
        list.set_material(&art.materials.ground);
        list.draw(&self.hall);
        list.clear_lighting();
        list.set_camera(centered);

        list.set_layer(STANDING);
        list.set_material(&art.materials.silhouette);
        for (index, (clip, feet)) in self.watchers.iter().enumerate() {
            let image = clip.frame_at(clock + Duration::from_millis(370) * index as u32);
            list.draw(Sprite::new(image, *feet).pivot(0.5, 1.0).flip_x(feet.x > LANTERN_AT.x));
        }
        list.clear_material();

        list.set_layer(ABOVE);
        TORCHES.iter().for_each(|&at| list.draw(Sprite::new(self.torch.frame_at(clock), at)));
        let shadow = Sprite::new(art.marks.shadow, THIEF_CORNER + vec2(27.0, 62.0));
        list.draw(shadow.size(40.0, 6.0).opacity(0.5));
        list.draw(Sprite::new(self.thief.frame_at(clock), THIEF_CORNER).pivot(0.0, 0.0));
        list.draw(art.materials.halo(LANTERN_AT, LANTERN).opacity(0.2 * glow));
        self.embers.iter().for_each(|embers| list.draw(embers));
        for (half, pivot) in self.logo.into_iter().zip([1.0, 0.0]) {
            let half = Sprite::new(half, LOGO_TOP).pivot(pivot, 0.0);
            list.draw(half.moved(vec2(0.0, 2.0)).tint(INK).opacity(0.7));
            list.draw(half);
        }
        list.set_camera(camera);
    }
}

/// Builds the sprites of the floor, and of the back wall with its arches.
fn build_hall(sheet: &Sheet) -> Result<Vec<Sprite>, Error> {
    let mut sprites = Vec::new();
    let mut lay = |name: &str, x: f32, y: f32| {
        sheet.frame(name).map(|image| sprites.push(image.at(x, y).pivot(0.0, 0.0)))
    };
    for (x, y) in (0..FLOOR_ROWS).flat_map(|y| COLUMNS.map(move |x| (x, y))) {
        let floors = ["floor.0", "floor.1", "floor.2", "floor.3", "floor.crack.0", "floor.crack.1"];
        let floor = floors[tile_hash(Tile { x, y }) % floors.len()];
        lay(floor, x as f32 * TILE_PX, HORIZON + y as f32 * TILE_PX)?;
    }
    lay("decor.1", 118.0, 160.0)?;
    lay("decor.0", 108.0, 120.0)?;
    let courses = ((HORIZON - CEILING) / COURSE_PX).ceil() as i32;
    for (x, y) in (0..courses).flat_map(|y| COLUMNS.map(move |x| (x, y))) {
        let is_worn = tile_hash(Tile { x, y }).is_multiple_of(6);
        let face = if is_worn { "wall.face.worn" } else { "wall.face.middle" };
        lay(face, x as f32 * TILE_PX, HORIZON - TILE_PX - y as f32 * COURSE_PX)?;
    }
    for x in [62.0, 88.0, 114.0] {
        lay("wall.banner", x, 76.0)?;
    }
    sprites.push(
        Rect::new(COLUMNS.start as f32 * TILE_PX, HORIZON, COLUMNS.len() as f32 * TILE_PX, 3.0)
            .filled(INK)
            .opacity(0.4),
    );
    for (left, width) in ARCHES {
        sprites.extend(arch(left - 3.0, width + 6.0, ARCH_HEIGHT + 3.0, Color::hex(0x7a6551)));
        sprites.extend(arch(left, width, ARCH_HEIGHT, INK));
    }
    Ok(sprites)
}

/// Builds a round-topped opening that stands on the horizon, from strips two pixels high.
fn arch(left: f32, width: f32, height: f32, color: Color) -> impl Iterator<Item = Sprite> {
    let radius = width / 2.0;
    (0..height as usize).step_by(2).map(move |depth| {
        let rise = (radius - depth as f32 - 1.0).max(0.0);
        let half = (radius * radius - rise * rise).sqrt().round();
        Rect::new(left + radius - half, HORIZON - height + depth as f32, half * 2.0, 2.0)
            .filled(color)
    })
}
