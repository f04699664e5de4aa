//! Cameras that turn, follow, keep within bounds, and draw on part of the screen.

use std::f32::consts::FRAC_PI_2;

use sprightly::prelude::*;

use crate::files::*;
use crate::maps::{SQUARE, tmx};
use crate::support::*;

const AREA: Rect = Rect::new(30.0, 10.0, 40.0, 24.0);
const WORLD: Rect = Rect::new(-500.0, -500.0, 1000.0, 1000.0);

#[test]
fn points_convert_to_where_a_turned_camera_in_a_viewport_draws_them() {
    let mut easel = Easel::new(80, 40);
    let camera = Camera::centered_on(vec2(100.0, 100.0)).zoom(2.0).rotated(FRAC_PI_2);
    let (camera, point) = (camera.viewport(AREA), vec2(104.0, 100.0));
    let picture = easel.paint(|list| {
        list.set_camera(camera);
        list.draw(Sprite::new(Image::WHITE, point));
    });
    assert_eq!(extent(&picture), Some([49, 13, 2, 2]));
    assert!(easel.viewport.logical_from_world(camera, point).abs_diff_eq(vec2(50.0, 14.0), 1e-3));
    assert!(easel.viewport.world_from_logical(camera, vec2(50.0, 14.0)).abs_diff_eq(point, 1e-3));
    assert!(easel.viewport.visible_world(camera).size().abs_diff_eq(vec2(12.0, 20.0), 1e-3));
}

#[test]
fn a_viewport_shows_what_a_screen_of_its_size_would_and_nothing_beside_it() {
    let folder = Folder::new();
    folder.save("sky.png", &unique(7, 5));
    let body = r#"<imagelayer repeatx="1" repeaty="1" parallaxx="0.5"><image source="sky.png"/></imagelayer>"#;
    let wgsl = "fn shade(pixel: Pixel) -> vec4f {
        let seen = color_at(pixel.uv + vec2f(3.0, 0.0) / pixel.size);
        return vec4f(seen.rg, pixel.uv.x, 1.0);
    }";
    let mut easel = Easel::new(1, 1);
    let map = easel.assets().map(tmx(&folder, SQUARE, body)).unwrap();
    let shift = easel.assets().shader_from_source("shift", wgsl).unwrap().material();
    let walls = Shadows::new().segment(vec2(96.0, 46.0), vec2(96.0, 54.0));
    let mut show = |size: UVec2, camera: Camera| {
        easel.viewport = Viewport::filling(size * 2, 2.0);
        easel.list.set_viewport(easel.viewport);
        easel.paint(|list| {
            list.set_camera(camera);
            let lights = [Light::new(vec2(102.0, 50.0), 20.0)];
            list.set_lighting(Lighting::new(Color::hex(0x404040)).lights(&lights).shadows(&walls));
            list.draw(&map);
            list.draw(Shape::circle(vec2(118.0, 50.0), 6.0).filled(RED));
            list.draw(Text::new("Overflowing").at(70.0, 34.0));
            list.shade_screen(&shift);
            list.apply_effect(&Effect::blur(2.0));
        })
    };
    let upright = Camera::centered_on(vec2(100.0, 50.0));
    for camera in [upright, upright.rotated(0.7), upright.art_resolution(true)] {
        let whole = show(uvec2(40, 24), camera);
        let part = show(uvec2(80, 40), camera.viewport(AREA));
        assert_eq!(extent(&part), Some([60, 20, 80, 48]));
        assert!(largest_difference(&part.cropped(60, 20, 80, 48), &whole) <= 2, "{camera:?}");
    }
}

#[test]
fn the_mouse_is_in_the_world_of_only_the_viewport_that_it_is_over() {
    struct Seen(Option<Vec2>);
    impl Game for Seen {
        fn frame(&mut self, frame: &mut Frame) {
            self.0 = frame.mouse_in_world(Camera::centered_on(vec2(500.0, 0.0)).viewport(AREA));
        }
    }
    let mut run = App::new("Test").logical_size(80, 40).headless(|_| Ok(Seen(None))).unwrap();
    for (mouse, want) in [(vec2(53.0, 22.0), Some(vec2(503.0, 0.0))), (vec2(20.0, 22.0), None)] {
        run.move_mouse(mouse);
        run.skip_frame(ms(16));
        assert_eq!(run.game().0.map(Vec2::round), want);
    }
}

#[test]
fn lights_fall_in_the_same_place_whichever_is_set_first_and_in_every_viewport() {
    let mut easel = Easel::new(80, 40);
    let lights = [Light::new(vec2(200.0, 100.0), 10.0)];
    let (lighting, camera) =
        (Lighting::new(BLACK).lights(&lights), Camera::centered_on(vec2(200.0, 100.0)));
    let camera_first = easel.paint(|list| {
        list.set_camera(camera);
        list.set_lighting(lighting);
        list.draw(WORLD.filled(WHITE));
    });
    let lights_first = easel.paint(|list| {
        list.set_lighting(lighting);
        list.set_camera(camera);
        list.draw(WORLD.filled(WHITE));
    });
    let named = easel.paint(|list| {
        list.set_lighting(lighting.camera(camera));
        list.draw(WORLD.filled(WHITE));
    });
    assert_eq!(extent(&camera_first), Some([30, 10, 20, 20]));
    assert!(lights_first == camera_first && named == camera_first);

    let split = easel.paint(|list| {
        list.set_lighting(lighting);
        for left in [0.0, 40.0] {
            list.set_camera(camera.viewport(Rect::new(left, 0.0, 40.0, 40.0)));
            list.draw(WORLD.filled(WHITE));
        }
    });
    for left in [0, 40] {
        assert_eq!(split.cropped(left, 0, 40, 40), camera_first.cropped(20, 0, 40, 40));
    }
}

#[test]
fn lights_wait_for_the_world_camera_after_a_backdrop_under_another() {
    let mut easel = Easel::new(80, 40);
    let lights = [Light::new(vec2(200.0, 100.0), 10.0)];
    let picture = easel.paint(|list| {
        list.draw(WORLD.filled(BLACK));
        list.set_lighting(Lighting::new(BLACK).lights(&lights));
        list.set_camera(Camera::centered_on(vec2(200.0, 100.0)));
        list.draw(WORLD.filled(WHITE));
    });
    assert_eq!(extent(&picture), Some([30, 10, 20, 20]));
}

#[test]
fn a_bounded_camera_shows_nothing_outside_and_centres_what_is_too_small() {
    let (viewport, level) = (Viewport::unscaled(80, 40), Rect::new(0.0, 0.0, 200.0, 100.0));
    let shown =
        |camera: Camera| viewport.visible_world(camera.kept_within(level, viewport.screen()));
    assert_eq!(shown(Camera::centered_on(vec2(-9.0, 99.0))), Rect::new(0.0, 60.0, 80.0, 40.0));
    assert_eq!(shown(Camera::centered_on(vec2(90.0, 50.0))), Rect::new(50.0, 30.0, 80.0, 40.0));
    let corner = Camera::with_top_left(vec2(900.0, -9.0));
    assert_eq!(shown(corner.zoom(2.0).viewport(AREA)), Rect::new(180.0, 0.0, 20.0, 12.0));
    assert_eq!(shown(corner.zoom(0.25).snapping(false)), Rect::new(-60.0, -30.0, 320.0, 160.0));
    let turned = shown(Camera::centered_on(Vec2::ZERO).rotated(0.6).snapping(false));
    assert!(turned.min.abs_diff_eq(Vec2::ZERO, 1e-3), "{turned:?}");
}

#[test]
fn not_one_pixel_beyond_the_bounds_shows_at_any_scale() {
    let (mut easel, mut dice) = (Easel::new(1, 1), Dice(2));
    for round in 0..200 {
        let size = uvec2(40 + dice.below(40), 40 + dice.below(40));
        easel.viewport = Viewport::letterboxed(size, uvec2(21, 16), Scaling::Fit);
        easel.list.set_bar_color(WHITE);
        let level = Rect::new(dice.below(9) as f32, 3.0, 90.0 + dice.below(9) as f32, 80.0);
        let camera = Camera::centered_on(Vec2::splat([-99.0, 999.0][round % 2]));
        let camera = camera.zoom([1.0, 1.5, 2.0][round % 3]).art_resolution(round % 5 == 0);
        let camera = camera.kept_within(level, easel.viewport.screen());
        let picture = easel.paint(|list| {
            list.set_camera(camera);
            list.draw(level.filled(WHITE));
        });
        assert_eq!(count(&picture, WHITE), size.element_product() as usize, "round {round}");
    }
}

#[test]
fn a_follower_rests_in_its_dead_zone_and_then_looks_ahead_at_any_frame_rate() {
    let after = |frames: u32, distance: f32| {
        let mut follow = Follow::new(Vec2::ZERO).dead_zone(20.0, 20.0).look_ahead(30.0, 0.0);
        for frame in 1..=4 * frames {
            let hero = vec2(distance * (frame as f32 / frames as f32).min(1.0), 5.0);
            follow.advance(hero, ms(1000) / frames);
        }
        follow.camera().position()
    };
    assert_eq!(after(60, 9.0), Vec2::ZERO);
    for frames in [30, 240] {
        assert!(after(frames, 100.0).abs_diff_eq(vec2(120.0, 0.0), 0.05));
        assert!(after(frames, -100.0).abs_diff_eq(vec2(-120.0, 0.0), 0.05));
    }
}

#[test]
fn a_followed_hero_stays_on_one_pixel_while_running() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(240, 60), 3.0);
    for is_art in [false, true] {
        let mut follow = Follow::new(Vec2::ZERO).dead_zone(9.0, 9.0).look_ahead(13.0, 0.0);
        let mut places = Vec::new();
        for frame in 0..330 {
            let hero = vec2(frame as f32 * 0.73, 0.0);
            follow.advance(hero, ms(16));
            if frame >= 300 {
                places.push(extent(&easel.paint(|list| {
                    list.set_camera(follow.camera().art_resolution(is_art));
                    list.draw(Sprite::new(Image::WHITE, hero).scaled(2.0));
                })));
            }
        }
        assert!(places[0].is_some() && places.iter().all(|it| *it == places[0]), "{places:?}");
    }
}

#[test]
fn tiles_leave_no_gap_and_do_not_overlap_however_they_are_turned() {
    let mut easel = Easel::new(1, 1);
    let tile = easel.add(&solid(8, 8, Color::rgba(255, 0, 0, 128)));
    let tiles: Vec<_> = (0..48 * 48)
        .map(|it| tile.at((it % 48 - 24) as f32 * 8.0, (it / 48 - 24) as f32 * 8.0))
        .collect();
    let (kept, mut random) = (Retained::from_iter(tiles.clone()), Dice(7));
    let mut wrong = Vec::new();
    for round in 0..240 {
        easel.viewport = Viewport::filling(uvec2(300, 300), [2.0, 2.6, 3.0][round % 3]);
        easel.list.set_viewport(easel.viewport);
        let (radians, zoom) = (random.between(0.0, 6.3), random.between(1.0, 2.0));
        let center = vec2(random.between(-20.0, 20.0), random.between(-20.0, 20.0));
        let camera = Camera::centered_on(center).zoom(zoom).snapping(round % 5 == 0);
        let picture = easel.paint(|list| {
            if round % 2 == 0 {
                list.set_camera(camera.rotated(radians));
            } else {
                list.set_camera(camera);
                list.push_transform(Affine2::from_angle(radians));
            }
            if round % 4 < 2 {
                list.draw(&kept)
            } else {
                tiles.iter().for_each(|it| list.draw(*it))
            }
        });
        if picture.colors().any(|it| it.r.abs_diff(128) > 1) {
            wrong.push(round);
        }
    }
    assert_eq!(wrong, [0; 0]);
}
