//! Keeps the window's title and cursor as the game last set them.

use std::mem;

use winit::error::ExternalError;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Window};

use super::host;
use crate::assets::Assets;
use crate::image::{Image, Pixels};
use crate::runner::Cursor;
use crate::runner::session::Session;
use crate::system::IS_WEB;

/// Larger cursors are cut or refused on some systems.
const MAX_CURSOR_SIDE: u32 = 256;

/// What the window has now.
#[derive(Default)]
pub(super) struct Decor {
    title: String,
    /// With how many times an image is enlarged.
    cursor: (Cursor, u32),
    is_confined: bool,
    has_warned: bool,
}

impl Decor {
    /// The cursor is free while the window has no focus, or the player could not leave it.
    pub fn update(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Window,
        (session, assets): (&Session, &mut Assets),
        has_focus: bool,
    ) {
        if self.title != session.settings.title {
            self.title.clone_from(&session.settings.title);
            host::set_title(window, &self.title);
        }
        // A browser enlarges a cursor by the screen's density itself.
        let density = if IS_WEB { session.scale_factor } else { 1.0 };
        let cursor =
            (session.cursor, (session.viewport().scale() / density).round().max(1.0) as u32);
        if mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_visible(cursor.0 != Cursor::Hidden);
            window.set_cursor(native(cursor, event_loop, assets));
        }
        let is_wanted = session.confines_cursor && has_focus;
        if self.is_confined != is_wanted {
            let mode = if is_wanted { CursorGrabMode::Confined } else { CursorGrabMode::None };
            // It fails while a window manager has the mouse, so it is tried again.
            match window.set_cursor_grab(mode) {
                Ok(()) => self.is_confined = is_wanted,
                Err(ExternalError::NotSupported(_))
                    if !mem::replace(&mut self.has_warned, true) =>
                {
                    log::warn!("this system cannot confine the cursor");
                }
                Err(_) => {}
            }
        }
    }
}

fn native(
    (cursor, scale): (Cursor, u32),
    event_loop: &ActiveEventLoop,
    assets: &mut Assets,
) -> winit::window::Cursor {
    match cursor {
        Cursor::Arrow | Cursor::Hidden => CursorIcon::Default.into(),
        Cursor::Hand => CursorIcon::Pointer.into(),
        Cursor::Text => CursorIcon::Text.into(),
        Cursor::Crosshair => CursorIcon::Crosshair.into(),
        Cursor::Grab => CursorIcon::Grab.into(),
        Cursor::Forbidden => CursorIcon::NotAllowed.into(),
        Cursor::Image(image) => match enlarged(image, scale, assets) {
            Ok(source) => event_loop.create_custom_cursor(source).into(),
            Err(cause) => {
                log::warn!("an image cannot be the cursor: {cause}");
                CursorIcon::Default.into()
            }
        },
    }
}

fn enlarged(
    image: Image,
    scale: u32,
    assets: &mut Assets,
) -> Result<winit::window::CustomCursorSource, String> {
    let art = assets.still_pixels(image)?;
    let scale = scale.min(MAX_CURSOR_SIDE / art.size().max_element());
    if scale == 0 {
        return Err(format!("it is over {MAX_CURSOR_SIDE} pixels a side"));
    }
    let size = art.size() * scale;
    let pixels = Pixels::from_fn(size.x, size.y, |x, y| art.get(x / scale, y / scale));
    let point = (image.pivot.to_vec2() * size.as_vec2()).as_uvec2().min(size - 1);
    let [width, height, x, y] = [size.x, size.y, point.x, point.y].map(|it| it as u16);
    CustomCursor::from_rgba(pixels.as_bytes(), width, height, x, y).map_err(|it| it.to_string())
}
