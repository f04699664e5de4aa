//! Chooses what part of the board is shown, and glides there.

use std::time::Duration;

use sprightly::prelude::*;

use super::{BOARD_AREA, TILE_PX, Visible, center, tile_area, tile_under};
use crate::rules::components::Trait;
use crate::rules::{Body, Tile, Tiles};

const MAX_ZOOM: f32 = 2.0;
/// The whole floor is the board without most of its outer wall, on which nothing ever stands.
const OUTER_WALL_PX: f32 = 18.0;
/// The room round the thief's tile, and round any other that is framed, in art pixels.
const THIEF_MARGIN_PX: f32 = 2.0 * TILE_PX;
const MARGIN_PX: f32 = 8.0;
/// Zooming in needs this much room to spare, so that the view does not pump with each step.
const SLACK_PX: f32 = 8.0;
/// Outside a fight, the thief may be this far from the middle before the camera follows.
const DEAD_ZONE_PX: Vec2 = vec2(16.0, 8.0);
const HALF_LIFE: Duration = Duration::from_millis(50);
/// A creature that is unaware is framed within this range, or if it would notice a thief two steps away.
const NEAR_RANGE: i32 = 4;
/// Nothing that has yet to mark an attack can do so from farther than this, a boss aside.
const ATTACK_RANGE: i32 = 8;

/// The part of the screen that shows the board.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Rect,
    /// The part of `area` that nothing is drawn over.
    pub clear: Rect,
    /// Real pixels to a logical one.
    pub screen_scale: f32,
    /// Whether the widest and the closest zoom may give art pixels of uneven size.
    pub scales_to_fit: bool,
}

/// What must be in view, in the board's pixels.
#[derive(Clone, Copy)]
pub struct Framing {
    /// This is never out of view, even in a glide.
    needed: Rect,
    wanted: Rect,
    /// The point to keep near the middle. In a fight there is none, so the board keeps still.
    followed: Option<Vec2>,
}

impl Framing {
    /// Frames the thief, and all that could hurt or notice him soon.
    pub fn of(visible: &Visible) -> Self {
        let thief = visible.thief.actor.tile;
        let two_steps = Tiles::around(thief).grown();
        let is_near = |area: Tiles| !(area & two_steps).is_empty();
        let is_threat = |body: &&Body| {
            let range = body.actor.tile.range_to(thief);
            let is_mindless = body.has(Trait::SeeksLight) || body.has(Trait::Revolves);
            body.mind.has_marked()
                || Some(*body) == visible.boss()
                || range <= if is_mindless || body.is_active() { ATTACK_RANGE } else { NEAR_RANGE }
                || visible.cones.iter().any(|cone| cone.who == body.actor && is_near(cone.exposed))
        };
        let attackers = visible.threats.iter().map(|threat| tile_area(threat.who.tile));
        let needed = attackers.fold(tile_area(thief), Rect::union);
        let blasts = visible.blasts.iter().filter(|it| is_near(it.1)).flat_map(|it| it.1.iter());
        let bodies = visible.creatures.iter().filter(is_threat).map(body_area);
        let others = blasts.map(tile_area).chain(bodies).fold(needed, Rect::union);
        let wanted = others.grown(MARGIN_PX).union(tile_area(thief).grown(THIEF_MARGIN_PX));
        Self { needed, wanted, followed: visible.hunter().is_none().then(|| center(thief)) }
    }

    /// Frames a body alone.
    pub fn close_up(body: &Body) -> Self {
        let area = body_area(body);
        Self { needed: area, wanted: area, followed: Some(area.center()) }
    }

    /// Frames all of a small floor, and keeps still.
    pub fn room(floor: Tiles) -> Option<Self> {
        let area = floor.iter().map(tile_area).reduce(Rect::union)?;
        Some(Self { needed: area, wanted: area.grown(MARGIN_PX), followed: Some(area.center()) })
    }

    pub fn with(self, tiles: Tiles) -> Self {
        let areas = tiles.iter().map(|tile| tile_area(tile).grown(MARGIN_PX));
        Self { wanted: areas.fold(self.wanted, Rect::union), ..self }
    }
}

/// A boss is a tile taller than its own.
fn body_area(body: &Body) -> Rect {
    let area = tile_area(body.actor.tile);
    if body.has(Trait::Boss) { area.union(area.moved(-Vec2::Y * TILE_PX)) } else { area }
}

/// The point of the board at the middle of the view, and the logical pixels to an art pixel.
#[derive(Clone, Copy, PartialEq)]
struct Pose {
    middle: Vec2,
    zoom: f32,
}

impl Pose {
    fn world_from(self, logical: Rect, area: Rect) -> Rect {
        let convert = |point: Vec2| self.middle + (point - area.center()) / self.zoom;
        Rect { min: convert(logical.min), max: convert(logical.max) }
    }
}

pub struct BoardCamera {
    now: Pose,
    target: Pose,
    /// This is `None` until the first frame, which starts with no glide.
    view: Option<View>,
}

impl Default for BoardCamera {
    fn default() -> Self {
        let pose = Pose { middle: BOARD_AREA.center(), zoom: 1.0 };
        Self { now: pose, target: pose, view: None }
    }
}

impl BoardCamera {
    /// With no framing, it shows the whole floor.
    pub fn advance(&mut self, delta: Duration, view: View, framing: Option<Framing>) {
        let is_new = self.view.replace(view).is_none_or(|old| old.area != view.area);
        let widest = Pose { middle: BOARD_AREA.center(), zoom: widest_zoom(view) };
        self.target = framing.and_then(|it| self.close_pose(view, it, is_new)).unwrap_or(widest);

        // The edges of the view move evenly, so what both ends show is shown all the way.
        let step = 1.0 - 0.5_f32.powf(delta.div_duration_f32(HALF_LIFE));
        let span =
            self.now.zoom.recip() + (self.target.zoom.recip() - self.now.zoom.recip()) * step;
        self.now =
            Pose { middle: self.now.middle.lerp(self.target.middle, step), zoom: span.recip() };
        let (shown, goal) = (self.shown(), self.target.world_from(view.area, view.area));
        let has_arrived =
            (shown.min - goal.min).abs().max((shown.max - goal.max).abs()).max_element() < 0.3;
        let hides_attack =
            framing.is_some_and(|it| !holds(shown.grown(MARGIN_PX / 2.0), it.needed));
        if is_new || has_arrived || hides_attack {
            self.now = self.target;
        }
    }

    /// Returns `None` if only the whole floor holds all that is wanted.
    fn close_pose(&self, view: View, framing: Framing, is_new: bool) -> Option<Pose> {
        let wanted = framing.wanted.intersection(BOARD_AREA);
        let fits = |&zoom: &f32| {
            let slack = if zoom > self.target.zoom && !is_new { 2.0 * SLACK_PX } else { 0.0 };
            (wanted.size() + slack).cmple(view.clear.size() / zoom).all()
        };
        let zoom = close_zooms(view).find(fits)?;
        let around = Pose { middle: Vec2::ZERO, zoom }.world_from(view.clear, view.area);
        let mut middle =
            if is_new { wanted.center() - around.center() } else { self.target.middle };
        if let Some(point) = framing.followed {
            let centered = point - around.center();
            middle = middle.clamp(centered - DEAD_ZONE_PX, centered + DEAD_ZONE_PX);
        }
        // Where the board is smaller than the view, the two limits cross and it is centred.
        let (min, max) = (BOARD_AREA.min - around.min, BOARD_AREA.max - around.max);
        middle = Vec2::select(min.cmple(max), middle.max(min).min(max), min.midpoint(max));
        middle = middle.max(wanted.max - around.max).min(wanted.min - around.min);
        Some(Pose { middle, zoom })
    }

    pub fn is_gliding(&self) -> bool {
        self.now != self.target
    }

    fn area(&self) -> Rect {
        self.view.map_or(BOARD_AREA, |view| view.area)
    }

    /// Returns the part of the board's plane that is in view.
    pub fn shown(&self) -> Rect {
        self.now.world_from(self.area(), self.area())
    }

    pub fn camera(&self, shake: Vec2) -> Camera {
        let corner = self.now.middle - self.area().center() / self.now.zoom;
        Camera::with_top_left(corner + shake).zoom(self.now.zoom)
    }

    /// Returns where a tile is on the logical screen, in view or not.
    pub fn place_of(&self, tile: Tile) -> Rect {
        let Pose { middle, zoom } = self.now;
        Rect::from_center(
            self.area().center() + (center(tile) - middle) * zoom,
            Vec2::splat(TILE_PX * zoom),
        )
    }

    pub fn tile_at(&self, point: Vec2) -> Option<Tile> {
        let tile =
            tile_under(self.now.world_from(Rect { min: point, max: point }, self.area()).min);
        (self.area().contains(point) && Tiles::BOARD.contains(tile)).then_some(tile)
    }
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}

fn widest_zoom(View { area, screen_scale, scales_to_fit, .. }: View) -> f32 {
    let fit = |floor: Rect| (area.size() / floor.size()).min_element().min(MAX_ZOOM);
    let whole = (fit(BOARD_AREA.grown(-OUTER_WALL_PX)) * screen_scale).floor();
    if scales_to_fit || whole == 0.0 { fit(BOARD_AREA) } else { whole / screen_scale }
}

/// Yields each zoom that gives art pixels a whole size and shows less than the floor, closest first.
fn close_zooms(view: View) -> impl Iterator<Item = f32> {
    let whole = (1..=(MAX_ZOOM * view.screen_scale) as u32).rev();
    let zooms = whole.map(move |scale| scale as f32 / view.screen_scale);
    let widest = widest_zoom(view);
    view.scales_to_fit
        .then_some(MAX_ZOOM)
        .into_iter()
        .chain(zooms)
        .filter(move |&zoom| zoom > widest)
}
