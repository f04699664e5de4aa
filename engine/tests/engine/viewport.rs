use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::ms;

#[test]
fn a_window_smaller_than_the_logical_size_still_has_a_viewport() {
    for window in [uvec2(319, 179), uvec2(100, 700), uvec2(1, 1), uvec2(0, 0)] {
        for scaling in [Scaling::Whole, Scaling::Fit] {
            let viewport = Viewport::letterboxed(window, uvec2(320, 180), scaling);
            let area = viewport.area_px();
            assert!(viewport.scale() > 0.0 && viewport.scale() < 1.0);
            assert!(area.size().min_element() >= 1.0);
            assert!(
                area.min.min_element() >= 0.0
                    && area.max.cmple(viewport.window_size().as_vec2()).all()
            );
        }
    }
}

#[test]
fn the_mouse_reaches_every_logical_pixel_and_none_in_the_bars() {
    let viewport = Viewport::letterboxed(uvec2(1366, 768), uvec2(320, 180), Scaling::Whole);
    let logical = |x, y| viewport.logical_from_window(vec2(x, y)).map(Vec2::floor);
    assert_eq!(logical(43.0, 24.0), Some(Vec2::ZERO));
    assert_eq!(logical(1322.0, 743.0), Some(vec2(319.0, 179.0)));
    assert_eq!([logical(42.0, 24.0), logical(1323.0, 743.0), logical(f32::NAN, 30.0)], [None; 3]);
    assert_eq!(viewport.window_from_logical(vec2(10.0, 1.0)), vec2(83.0, 28.0));
}

#[test]
fn world_and_logical_positions_convert_both_ways() {
    let viewport = Viewport::letterboxed(uvec2(1366, 768), uvec2(320, 180), Scaling::Whole);
    let camera = Camera::centered_on(vec2(1000.0, -50.0)).zoom(2.0);
    assert_eq!(viewport.world_from_logical(camera, vec2(170.0, 80.0)), vec2(1005.0, -55.0));
    assert_eq!(viewport.logical_from_world(camera, vec2(1005.0, -55.0)), vec2(170.0, 80.0));
    assert_eq!(viewport.visible_world(camera), Rect::new(920.0, -95.0, 160.0, 90.0));
}

#[test]
fn a_camera_glides_as_far_at_any_frame_rate() {
    for frames in [1, 6, 50] {
        let mut camera = Camera::centered_on(Vec2::ZERO);
        (0..frames).for_each(|_| camera.glide_to(vec2(80.0, 0.0), ms(100), ms(300) / frames));
        assert!(camera.position().abs_diff_eq(vec2(70.0, 0.0), 1e-3));
    }
}
