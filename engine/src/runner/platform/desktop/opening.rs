//! Describes the window to open, and sizes it for its monitor.

use glam::{UVec2, uvec2};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use crate::runner::App;

/// The window starts hidden. The second value is `Some` on Wayland.
pub(super) fn attributes(
    event_loop: &ActiveEventLoop,
    settings: &App,
) -> (WindowAttributes, Option<WaylandSizing>) {
    // Wayland has no primary monitor. A window that lands on a higher scale than this is told so.
    let monitor = event_loop.primary_monitor().or_else(|| {
        event_loop.available_monitors().min_by(|a, b| a.scale_factor().total_cmp(&b.scale_factor()))
    });
    let scale_factor = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
    let desktop = monitor.and_then(desktop_size);
    let size = settings.first_window_size(desktop, scale_factor as f32);
    let physical = |size: UVec2| PhysicalSize::new(size.x, size.y);
    let icon = settings.icon.as_ref().and_then(|icon| {
        Icon::from_rgba(icon.as_bytes().to_vec(), icon.size().x, icon.size().y).ok()
    });
    let attributes = Window::default_attributes()
        .with_title(&settings.title)
        .with_inner_size(physical(size))
        .with_min_inner_size(physical(min_size(settings)))
        .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)))
        .with_window_icon(icon.clone())
        .with_visible(false);
    // That icon is only the title bar's there.
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon);
    // Wayland finds a window's desktop entry, and so its icon, by this name.
    #[cfg(target_os = "linux")]
    let attributes = {
        let program = std::env::current_exe().unwrap_or_default();
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*name, &*name)
    };
    if !is_wayland(event_loop) {
        return (attributes, None);
    }
    let size = logical(size, scale_factor);
    let attributes = attributes
        .with_inner_size(size)
        .with_min_inner_size(logical(min_size(settings), scale_factor));
    (attributes, Some(WaylandSizing { guess: Some(size), desktop }))
}

/// Wayland sizes windows in logical pixels, and tells one its scale only after it has opened. Until
/// then winit takes the scale for 1, and a monitor's own is rounded up to a whole number.
pub(super) struct WaylandSizing {
    /// The size that the window opened at, until its scale is known.
    guess: Option<LogicalSize<u32>>,
    desktop: Option<UVec2>,
}

impl WaylandSizing {
    pub fn on_new_scale(&mut self, window: &Window, settings: &App) {
        let scale_factor = window.scale_factor();
        window.set_min_inner_size(Some(logical(min_size(settings), scale_factor)));
        // Leave alone a size that the player or the compositor has chosen.
        if self.guess.take() == Some(window.inner_size().to_logical(scale_factor)) {
            let desktop = window.current_monitor().and_then(desktop_size).or(self.desktop);
            let size = settings.first_window_size(desktop, scale_factor as f32);
            let _applied = window.request_inner_size(logical(size, scale_factor));
        }
    }
}

#[cfg(target_os = "linux")]
fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
}

#[cfg(not(target_os = "linux"))]
fn is_wayland(_: &ActiveEventLoop) -> bool {
    false
}

fn desktop_size(monitor: MonitorHandle) -> Option<UVec2> {
    let size = uvec2(monitor.size().width, monitor.size().height);
    (size.min_element() > 0).then_some(size)
}

fn min_size(settings: &App) -> UVec2 {
    settings.min_window_size.or(settings.logical_size).unwrap_or(UVec2::ONE)
}

/// Rounds up, since a window one pixel short of a whole multiple shows the multiple below.
fn logical(size_px: UVec2, scale_factor: f64) -> LogicalSize<u32> {
    size_px.to_array().map(|side| (f64::from(side) / scale_factor).ceil() as u32).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logical_size_never_falls_short_of_the_real_one() {
        let real = |scale| logical(uvec2(1280, 720), scale).to_physical::<u32>(scale).into();
        let sizes: [[u32; 2]; 4] = [1.0, 1.5, 1.75, 2.0].map(real);
        assert_eq!(sizes, [[1280, 720], [1281, 720], [1281, 721], [1280, 720]]);
    }
}
