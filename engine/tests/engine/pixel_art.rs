use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::*;

#[test]
fn tiles_never_show_a_seam() {
    let (mut easel, mut dice) = (Easel::new(96, 64), Dice(4));
    easel.list.set_background(MAGENTA);
    let tile = easel.add(&solid(16, 16, GREEN));
    easel.add(&solid(16, 16, RED));
    let map: Retained = (0..10_000)
        .map(|index| {
            tile.at((index % 100 * 16) as f32, (index / 100 * 16) as f32)
                .rotated((index % 4) as f32 * std::f32::consts::FRAC_PI_2)
        })
        .collect();
    let reported = [(vec2(300.0, 230.12491), 1.0), (vec2(300.0, 230.12491), 1.939_262_6)];
    let random = (0..498).map(|_| {
        (vec2(dice.between(200.0, 1400.0), dice.between(200.0, 1400.0)), dice.between(0.3, 5.0))
    });
    for (index, (position, zoom)) in reported.into_iter().chain(random).enumerate() {
        let picture = easel.paint(|list| {
            list.set_camera(Camera::centered_on(position).zoom(zoom).snapping(index % 5 != 4));
            list.draw(&map);
        });
        assert_eq!(count(&picture, GREEN), 96 * 64, "at {position}, zoom {zoom}");
    }
}

#[test]
fn a_gliding_camera_shakes_nothing() {
    let mut easel = Easel::new(1, 1);
    let image = easel.add(&solid(3, 3, WHITE));
    for scale in [1.0, 3.0, 2.4] {
        easel.viewport = Viewport::filling(uvec2(300, 60), scale);
        let mut seen = Vec::new();
        for step in -100..100 {
            let followed = vec2(step as f32 * 0.1, 0.0);
            let picture = easel.paint(|list| {
                list.set_camera(Camera::with_top_left(followed - vec2(8.0, 8.0)));
                list.draw(image.at(10.0, 5.0).tint(RED));
                list.draw(image.at(40.5, 5.0).tint(GREEN));
                list.set_camera(Camera::centered_on(followed));
                list.draw(Sprite::new(image, followed).tint(BLUE).moved(vec2(0.0, -4.0)));
            });
            seen.push(
                [RED, GREEN, BLUE]
                    .map(|wanted| extent_of(&picture, |color| color == wanted).unwrap()[0]),
            );
        }
        assert!(
            seen.iter().all(|[red, green, _]| green - red == seen[0][1] - seen[0][0]),
            "{scale}"
        );
        assert!(seen.iter().all(|[.., blue]| *blue == seen[0][2]), "{scale}");
        assert!(
            seen.windows(2).all(|pair| pair[0][0] - pair[1][0] <= 1),
            "it moves by single screen pixels"
        );
        assert!(seen[0][0] - seen[199][0] >= (19.0 * scale) as u32);
    }
}

#[test]
fn an_odd_sized_sprite_is_always_an_exact_copy() {
    let mut easel = Easel::new(48, 48);
    let source = checker(31);
    let image = easel.add(&source);
    for step in 0..16 {
        let picture = easel.show(image.at(20.0 + step as f32 * 0.25, 24.0 - step as f32 * 0.25));
        let [x, y, width, height] = extent(&picture).unwrap();
        assert_eq!(picture.cropped(x, y, width, height), source);
    }
}

fn stripes_in_1366_by_768(scaling: Scaling) -> Pixels {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(1366, 768), uvec2(320, 180), scaling);
    let image = easel.add(&Pixels::from_fn(320, 180, |x, _| if x % 2 == 0 { RED } else { GREEN }));
    easel.show(image.at(160.0, 90.0))
}

#[test]
fn whole_scaling_gives_equal_pixels_between_bars() {
    let picture = stripes_in_1366_by_768(Scaling::Whole);
    assert_eq!(extent(&picture), Some([43, 24, 1280, 720]));
    assert!(row(&picture, 400)[43..1323].chunk_by(|a, b| a == b).all(|stripe| stripe.len() == 4));
}

#[test]
fn fitted_scaling_mixes_at_most_one_pixel_an_edge_and_keeps_stripes_even() {
    let picture = stripes_in_1366_by_768(Scaling::Fit);
    assert_eq!(extent(&picture), Some([0, 0, 1365, 768]));
    let row = &row(&picture, 400)[..1365];
    let is_mixed = |color: &Color| *color != RED && *color != GREEN;
    assert!(!row.windows(2).any(|pair| pair.iter().all(is_mixed)));
    for stripe in row.split(|color| color.r == 0).filter(|stripe| !stripe.is_empty()) {
        let width = stripe.iter().map(|color| f32::from(color.r) / 255.0).sum::<f32>();
        assert!((width - 768.0 / 180.0).abs() < 0.05, "{width}");
    }
}

#[test]
fn bars_hide_what_lies_off_screen_and_cost_no_draw_call() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(50, 50), uvec2(20, 10), Scaling::Whole);
    easel.list.set_background(BLUE);
    easel.list.set_bar_color(RED);
    assert_eq!(count(&easel.paint(|_| {}), BLUE), 800);
    let picture = easel.paint(|list| {
        list.set_camera(Camera::centered_on(vec2(500.0, 0.0)).zoom(3.0));
        list.draw(Rect::new(0.0, -50.0, 500.0, 100.0).filled(GREEN));
    });
    assert_eq!([RED, GREEN, BLUE].map(|color| count(&picture, color)), [1700, 400, 400]);
    assert_eq!((easel.stats.sprites, easel.stats.draw_calls), (1, 1));
    assert_eq!(count(&easel.show(Text::new("MMMM").size(30.0).at(-9.0, -15.0)), RED), 1700);
}

#[test]
fn a_hero_is_steady_under_a_camera_that_glides_after_it_or_looks_ahead() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(300, 12), 3.0);
    let cameras: [fn(&mut Camera, Vec2) -> Camera; 3] = [
        |camera, hero| {
            camera.glide_to(hero, ms(100), ms(16));
            *camera
        },
        |_, hero| Camera::centered_on(hero).moved(vec2(7.3, 0.0)),
        |camera, hero| {
            camera.glide_to(hero + vec2(7.3, 0.0), ms(100), ms(16));
            camera.following(hero)
        },
    ];
    for (kind, follow) in cameras.into_iter().enumerate() {
        let (mut camera, mut seen) = (Camera::centered_on(Vec2::ZERO), Vec::new());
        for frame in 0..220 {
            let hero = vec2(frame as f32 * 0.77, 0.0);
            let camera = follow(&mut camera, hero);
            if frame >= 200 {
                seen.push(extent(&easel.paint(|list| {
                    list.set_camera(camera);
                    list.draw(Sprite::new(Image::WHITE, hero));
                })));
            }
        }
        assert!(seen.iter().all(|it| it.is_some() && *it == seen[0]), "{kind}: {seen:?}");
    }
}

#[test]
fn the_world_never_shakes_under_a_camera_that_is_slow_or_held_at_an_edge() {
    let viewport = Viewport::filling(uvec2(300, 12), 2.4);
    const EDGE: Vec2 = vec2(80.0, 0.0);
    let cameras: [fn(&mut Camera, Vec2) -> Camera; 4] = [
        |_, hero| Camera::centered_on(vec2(80.1, 0.0)).following(hero),
        |camera, hero| {
            camera.glide_to(EDGE + 0.1, ms(100), ms(16));
            camera.following(hero)
        },
        |camera, hero| {
            camera.glide_to(hero, ms(100), ms(16));
            camera.moved(EDGE - camera.position())
        },
        |camera, hero| {
            camera.glide_to(hero, ms(1000), ms(16));
            *camera
        },
    ];
    for (kind, follow) in cameras.into_iter().enumerate() {
        let mut camera = Camera::centered_on(EDGE);
        let origins = (0..200).map(|frame| {
            let shown = follow(&mut camera, EDGE + vec2(frame as f32 * 0.31, 0.0));
            viewport.logical_from_world(shown, Vec2::ZERO).x
        });
        assert!(origins.is_sorted_by(|before, after| before >= after), "{kind}");
    }
}
