//! Draws the map. Its sprites are chosen once after each command, not in every frame.

use std::time::Duration;

use sprightly::prelude::*;

use super::art::overlay_name;
use super::autotile::{WALL_SHADE, has_same_autotiles};
use super::ground::GroundSprite;
use crate::rules::{Direction, Dungeon, Fixture, Map, Terrain, Tile, Tiles};
use crate::view::overlays::outline::outline;
use crate::view::palette::{DARK_BODY, UNSEEN_BODY};
use crate::view::{Art, STANDING, Visible, center, tile_area, tile_hash};

/// Lit moss and straw are darkened by these, or the ground's gain would make them glare.
const MOSS_SHADE: Color = Color::hex(0xa8a8b8);
const STRAW_SHADE: Color = Color::hex(0xa8b0b0);
/// In a blue dark, water would otherwise be as bright as the floor.
const DARK_WATER: Color = Color::hex(0xc4c4cc);
/// Thicker smoke would hide a pale creature that stands in it.
const SMOKE_OPACITY: f32 = 0.45;
/// The tide is as dark as the floor, so its edge is drawn with a line of foam.
const TIDE_FOAM: Color = Color::hex(0xb57cc2);

/// An animated sprite on one tile.
struct Piece {
    clip: Clip,
    tile: Tile,
    /// This shifts the animation, so that neighbouring tiles do not move in unison.
    phase: Duration,
    tint: Color,
}

impl Piece {
    fn new(clip: &Clip, tile: Tile, tint: Color) -> Self {
        let phase = Duration::from_millis(tile_hash(tile) as u64 % 1000);
        Self { clip: clip.clone(), tile, phase, tint }
    }

    /// Removes the shift. Water needs this, as its tiles join up only if they show the same frame.
    fn synchronized(self) -> Self {
        Self { phase: Duration::ZERO, ..self }
    }

    fn sprite(&self, clock: Duration) -> Sprite {
        Sprite::new(self.clip.frame_at(clock + self.phase), center(self.tile)).tint(self.tint)
    }
}

pub struct Scenery {
    /// The floors and walls. They are kept until a wall falls or a floor tile changes.
    autotiles: Vec<GroundSprite>,
    biome: usize,
    map: Map,
    /// The pieces on the ground, which the light map falls on.
    flat: Vec<Piece>,
    /// The pieces that must stay clear in the dark, so they are tinted instead of lit.
    fixtures: Vec<Piece>,
    /// The pieces of gas, fire and smoke.
    drifting: Vec<Piece>,
    foam: Vec<Rect>,
}

impl Scenery {
    pub fn new(dungeon: &Dungeon, visible: &Visible, art: &Art) -> Self {
        let (autotiles, map) = (art.terrain.build(dungeon), dungeon.map().clone());
        let (flat, fixtures, drifting, foam) = Default::default();
        let mut scenery =
            Self { autotiles, biome: dungeon.biome(), map, flat, fixtures, drifting, foam };
        scenery.update(dungeon, visible, art);
        scenery
    }

    pub fn update(&mut self, dungeon: &Dungeon, visible: &Visible, art: &Art) {
        let map = dungeon.map();
        if self.map != *map {
            if !has_same_autotiles(&self.map, map) {
                self.autotiles = art.terrain.build(dungeon);
            }
            self.map = map.clone();
        }
        let dark = |tile| if visible.in_sight.contains(tile) { DARK_BODY } else { UNSEEN_BODY };
        let shade = |tile| if visible.lit.contains(tile) { Color::WHITE } else { dark(tile) };
        self.flat.clear();
        self.fixtures.clear();
        let pitch =
            map.pitch.iter().map(|tile| (art.terrain.overlay(dungeon.biome(), "pitch"), tile));
        self.fixtures.extend(pitch.map(|(clip, tile)| Piece::new(clip, tile, shade(tile))));
        // The tide is added before the fixtures, so that it hides no obstacle and no stair.
        let flood = |tile| Piece::new(&art.clips.tide, tile, Color::WHITE.faded(0.9));
        self.fixtures.extend(dungeon.tide().iter().map(|tile| flood(tile).synchronized()));
        self.foam.clear();
        outline(dungeon.tide(), map.walls, |strip| self.foam.push(strip));
        let is_stair_open = dungeon.progress().is_stair_open;
        for tile in Tiles::BOARD.iter() {
            let is_lit = visible.lit.contains(tile);
            if let Some(name) = overlay_name(map.terrain(tile), is_lit, is_stair_open) {
                self.add_overlay(name, art, tile, shade(tile), is_lit);
            }
        }
        let gas = map.gas.iter().map(|tile| (&art.clips.gas, tile, shade(tile).faded(0.9)));
        let fire = visible.fire.iter().map(|tile| (&art.clips.fire, tile, Color::WHITE));
        let smoke = dungeon.lighting().smoke.iter();
        let smoke = smoke.map(|tile| (&art.clips.smoke, tile, shade(tile).faded(SMOKE_OPACITY)));
        self.drifting.clear();
        let drifting = gas.chain(fire).chain(smoke);
        self.drifting.extend(drifting.map(|(clip, tile, tint)| Piece::new(clip, tile, tint)));
    }

    fn add_overlay(&mut self, name: &str, art: &Art, tile: Tile, shade: Color, is_lit: bool) {
        let biome = self.biome;
        let piece = |name, tint| Piece::new(art.terrain.overlay(biome, name), tile, tint);
        let terrain = self.map.terrain(tile);
        match terrain {
            Terrain::Stair | Terrain::Wall(Some(Fixture::Torch)) => {
                self.fixtures.push(piece(name, Color::WHITE));
            }
            Terrain::Door
            | Terrain::OpenDoor
            | Terrain::Bars
            | Terrain::Glass
            | Terrain::Mirror(_)
            | Terrain::Prop(_)
            | Terrain::Entrance
            | Terrain::Cracked => self.fixtures.push(piece(name, shade)),
            Terrain::Shallows | Terrain::Pit => {
                self.flat.push(
                    piece(name, if is_lit { Color::WHITE } else { DARK_WATER }).synchronized(),
                );
                if self.map.terrain(tile + Direction::North) != terrain {
                    let bank = if terrain == Terrain::Pit { "pit.edge" } else { "shallows.edge" };
                    self.flat.push(piece(bank, Color::WHITE));
                }
            }
            Terrain::Moss if is_lit => self.flat.push(piece(name, MOSS_SHADE)),
            Terrain::Straw if is_lit => self.flat.push(piece(name, STRAW_SHADE)),
            Terrain::Wall(_) => self.flat.push(piece(name, WALL_SHADE)),
            _ => self.flat.push(piece(name, Color::WHITE)),
        }
    }

    /// Calls `draw` with each sprite in `area` that light falls on, from the bottom up.
    pub fn for_each_on_ground(
        &self,
        area: Rect,
        clock: Duration,
        mut draw: impl FnMut(&GroundSprite),
    ) {
        self.autotiles.iter().filter(|it| it.area.overlaps(area)).for_each(&mut draw);
        for piece in self.flat.iter().filter(|it| tile_area(it.tile).overlaps(area)) {
            draw(&GroundSprite::new(piece.sprite(clock), piece.tile).shaded(piece.tint));
        }
    }

    pub fn draw_fixtures(&self, list: &mut DrawList, clock: Duration) {
        self.fixtures.iter().for_each(|piece| list.draw(piece.sprite(clock)));
        self.foam.iter().for_each(|strip| list.draw(strip.filled(TIDE_FOAM)));
    }

    pub fn draw_drifting(&self, list: &mut DrawList, clock: Duration) {
        list.set_layer(STANDING);
        for piece in &self.drifting {
            // The piece is sorted behind whoever stands in it, so that it hides nobody.
            list.draw_sorted_at(center(piece.tile).y - 2.0, piece.sprite(clock));
        }
    }
}
