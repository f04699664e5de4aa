//! Points the camera, and draws the board with what the player is pointing at or about to do.

use std::time::Duration;

use sprightly::InputDevice;
use sprightly::prelude::*;

use crate::rules::Tiles;
use crate::screens::layout::{HINT_HEIGHT, Layout};
use crate::screens::{RunScreen, Theme, Topic};
use crate::view::{ABOVE, DrawContext, Framing, View, center, draw_dotted};

const OVER_BOARD: Layer = Layer::new(9);

/// `covered` is the width that a dialog takes at the right of the screen.
pub fn move_camera(
    frame: &Frame<'_>,
    theme: Theme<'_>,
    screen: &mut RunScreen,
    layout: Layout,
    covered: f32,
) {
    let right = layout.map.max.x.min(frame.screen().max.x - covered);
    let view = View {
        area: layout.map,
        clear: Rect { max: vec2(right, layout.map.max.y - HINT_HEIGHT), ..layout.map },
        screen_scale: frame.viewport().scale(),
        scales_to_fit: theme.settings.scales_to_fit,
    };
    let is_mouse = frame.input().device() == InputDevice::Mouse;
    let framing = (!theme.settings.whole_floor).then(|| framing(screen, is_mouse));
    let delta = if screen.is_filmed { Duration::MAX } else { frame.delta() };
    screen.camera.advance(delta, view, framing);
}

fn framing(screen: &RunScreen, is_mouse: bool) -> Framing {
    let RunScreen { session, selection, tutorial, .. } = screen;
    if let Some(boss) = session.board.close_up() {
        return Framing::close_up(boss);
    }
    if tutorial.is_some()
        && let Some(room) = Framing::room(Tiles::BOARD - session.dungeon().map().walls)
    {
        return room;
    }
    let mut tiles = Tiles::from_iter(selection.examined);
    // A marker is there because its tile is out of view, so framing that would take it away.
    if let Some(topic) = selection.pointed.filter(|it| !matches!(it, Topic::Marker(_))) {
        tiles |= Tiles::from_iter(topic.tile());
    }
    if let Some(aiming) = selection.aiming {
        // The view must not run from under a mouse, so it has room for every target from the start.
        tiles |= aiming.legal | if is_mouse { Tiles::NONE } else { Tiles::of(aiming.target) };
    }
    Framing::of(session.visible()).with(tiles)
}

pub fn draw(frame: &mut Frame<'_>, theme: Theme<'_>, screen: &RunScreen, layout: Layout) {
    let RunScreen { session, selection, travel, camera, .. } = screen;
    let (Theme { art, settings }, board) = (theme, &session.board);
    let shake = board.shake(settings) / camera.camera(Vec2::ZERO).zoom_factor();
    // The margin allows for snapping.
    let (shown, cursor) = (camera.shown().moved(shake).grown(2.0), selection.cursor);
    let context = DrawContext { art, settings, clock: frame.elapsed(), cursor, shown };

    let list = frame.draw_list();
    list.push_clip(layout.map);
    list.set_camera(camera.camera(shake));
    draw_cursor(list, screen, context);
    board.draw(list, session.dungeon(), context);
    match selection.preview.as_ref().filter(|preview| preview.refusal.is_none()) {
        Some(preview) => preview.draw(list, session.visible(), context),
        None => session.if_waiting.draw_briefly(list, session.visible(), context),
    }
    list.set_layer(OVER_BOARD);
    if selection.aiming.is_none() {
        context.with_signal_colors(list, |list| {
            for tile in session.safe_steps().iter() {
                list.draw(Sprite::new(art.marks.safe, center(tile)));
            }
        });
    }
    // The preview shows the route's first step, and the cursor shows its last.
    if let [_, between @ .., _] = travel.route.as_slice() {
        between
            .iter()
            .for_each(|&it| list.draw(Sprite::new(art.marks.path, center(it)).opacity(0.7)));
    }
    list.pop_clip();
}

/// This comes before the board, so that it lies over the bodies but under their numbers.
fn draw_cursor(list: &mut DrawList, screen: &RunScreen, context: DrawContext<'_>) {
    let (RunScreen { session, selection, tips, .. }, marks) = (screen, &context.art.marks);
    list.set_layer(ABOVE);
    if let Some(aiming) = selection.aiming {
        draw_dotted(list, context.art, aiming.legal, Tiles::NONE, context.colors().safe);
    }
    let aim = selection.aiming.map(|aiming| (marks.aim, aiming.target));
    let tip = tips.showing.as_ref().filter(|_| tips.is_in_view);
    let cursor = selection.cursor.or_else(|| tip?.tile(session));
    if let Some((image, tile)) = aim.or(cursor.map(|tile| (marks.cursor, tile))) {
        context.with_signal_colors(list, |list| list.draw(Sprite::new(image, center(tile))));
    }
}
