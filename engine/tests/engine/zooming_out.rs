//! What is drawn smaller than its image is averaged, and what is under a pixel wide fades.

use sprightly::prelude::*;

use crate::support::*;

fn zoomed(easel: &mut Easel, camera: Camera, drawable: impl Drawable) -> Pixels {
    easel.paint(|list| {
        list.set_camera(camera);
        list.draw(drawable);
    })
}

fn mean_red(pixels: &Pixels) -> f32 {
    let total: u32 = pixels.colors().map(|color| u32::from(color.r)).sum();
    total as f32 / pixels.size().element_product() as f32
}

#[test]
fn every_thin_line_is_one_pixel_wide_and_as_bright_as_its_width() {
    let mut easel = Easel::new(400, 8);
    for (zoom, thickness, snapping) in
        [(0.5, 1.0, true), (0.2, 1.0, true), (0.37, 1.0, false), (1.0, 0.4, true), (0.1, 5.0, true)]
    {
        let picture = easel.paint(|list| {
            list.set_camera(Camera::SCREEN.zoom(zoom).snapping(snapping));
            for x in (0..20).map(|index| (5.0 + index as f32 * 17.3) / zoom) {
                list.draw(Sprite::line(vec2(x, 0.0), vec2(x, 900.0), RED, thickness));
                list.draw(Rect::new(x + 8.0 / zoom, 0.0, thickness, 900.0).filled(RED));
            }
        });
        let lit: Vec<_> = row(&picture, 4).into_iter().filter(|color| *color != BLACK).collect();
        assert_eq!(lit.len(), 40, "at zoom {zoom}");
        let level = (255.0 * zoom * thickness).round() as u8;
        lit.into_iter().for_each(|color| assert_near(color, Color::rgb(level, 0, 0)));
    }
}

#[test]
fn a_thin_slanting_line_has_no_gaps() {
    let line = Sprite::line(Vec2::ZERO, vec2(400.0, 130.0), RED, 1.0);
    let picture = zoomed(&mut Easel::new(64, 32), Camera::SCREEN.zoom(0.25), line);
    assert!((1..64).all(|x| extent(&picture.cropped(x, 0, 1, 32)).is_some()));
}

#[test]
fn each_pixel_of_a_shrunken_image_is_the_mean_of_what_it_covers() {
    let (mut easel, mut dice) = (Easel::new(8, 8), Dice(9));
    let noise = Pixels::from_fn(64, 64, |_, _| dice.color());
    let image = easel.add(&noise).filling(Rect::new(0.0, 0.0, 64.0, 64.0));
    let expected = Pixels::from_fn(8, 8, |x, y| {
        let block = noise.cropped(8 * x, 8 * y, 8, 8);
        Color::rgb(mean_red(&block).round() as u8, 0, 0)
    });
    let by_zoom = zoomed(&mut easel, Camera::SCREEN.zoom(0.125), image.tint(RED));
    let by_scale = easel.show(image.scaled(0.125).sampling(Sampling::Linear).tint(RED));
    let retained = Retained::from_iter([image.tint(RED)]);
    let lit = easel.paint(|list| {
        list.set_camera(Camera::SCREEN.zoom(0.125));
        list.set_lighting(Lighting::new(WHITE));
        list.draw(&retained);
    });
    for picture in [by_zoom, by_scale, lit] {
        assert!(largest_difference(&picture, &expected) <= 2);
    }
}

#[test]
fn fine_stripes_neither_vanish_nor_shimmer_at_any_zoom() {
    let mut easel = Easel::new(6, 6);
    let stripes = Pixels::from_fn(2000, 2000, |x, _| if x % 4 == 0 { WHITE } else { BLACK });
    let image = easel.add(&stripes).at(0.0, 0.0);
    for zoom in [0.25, 0.083_333, 0.025, 0.01, 0.005] {
        for step in 0..5 {
            let camera =
                Camera::centered_on(Vec2::X * step as f32 * 0.7).zoom(zoom).snapping(false);
            let picture = zoomed(&mut easel, camera, image);
            assert!(
                picture.colors().all(|it| it.r.abs_diff(64) <= 6),
                "{zoom}: {:?}",
                row(&picture, 3)
            );
        }
    }
}

#[test]
fn a_shrunken_map_is_solid_and_no_neighbour_in_the_atlas_bleeds_into_it() {
    let mut easel = Easel::new(12, 12);
    easel.list.set_background(MAGENTA);
    let is_tile = |x, y| (16..32).contains(&x) && (16..32).contains(&y);
    let sheet = easel.add(&Pixels::from_fn(48, 48, |x, y| if is_tile(x, y) { GREEN } else { RED }));
    let tile = easel.assets().part(sheet, 16, 16, 16, 16).unwrap();
    let map: Retained =
        (0..10_000).map(|at| tile.at((at % 100 * 16) as f32, (at / 100 * 16) as f32)).collect();
    for (zoom, snapping) in [(0.4, true), (0.11, true), (0.05, true), (0.013, true), (0.03, false)]
    {
        let camera = Camera::centered_on(vec2(800.3, 799.1)).zoom(zoom).snapping(snapping);
        assert_eq!(count(&zoomed(&mut easel, camera, &map), GREEN), 144, "at zoom {zoom}");
    }
}

#[test]
fn a_line_along_a_tiles_far_edge_shows_on_every_tile() {
    let mut easel = Easel::new(96, 1);
    let tile = easel.add(&Pixels::from_fn(16, 16, |x, _| if x == 15 { RED } else { BLACK }));
    let tiles: Retained = (0..20).map(|x| tile.at(x as f32 * 16.0, 0.0).pivot(0.0, 0.0)).collect();
    let picture = zoomed(&mut easel, Camera::SCREEN.zoom(0.3), &tiles);
    assert_eq!(row(&picture, 0).iter().filter(|color| color.r > 20).count(), 20);
}

#[test]
fn at_a_whole_scale_nearest_sampling_still_picks_single_pixels() {
    let mut easel = Easel::new(8, 4);
    let image = easel.add(&checker(16)).filling(Rect::new(0.0, 0.0, 4.0, 4.0));
    let picture = easel.paint(|list| {
        list.draw(image);
        list.draw(image.moved(vec2(4.0, 0.0)).sampling(Sampling::Linear));
    });
    assert_eq!(count(&picture, RED) + count(&picture, GREEN), 16);
    assert_near(picture.get(5, 1), Color::rgb(128, 128, 0));
    assert_eq!(easel.stats.draw_calls, 1);
}

#[test]
fn a_panels_thin_border_is_about_as_bright_wherever_it_falls() {
    let mut easel = Easel::new(300, 20);
    let frame = easel.add(&Pixels::from_fn(12, 12, |x, _| if x == 11 { RED } else { BLACK }));
    let panel = easel.assets().nine_slice(frame, Borders::all(4)).unwrap();
    let picture = easel.paint(|list| {
        list.set_camera(Camera::SCREEN.zoom(0.6));
        (0..8)
            .for_each(|at| list.draw(panel.filling(Rect::new(at as f32 * 51.0, 0.0, 40.0, 30.0))));
    });
    for at in 0..8 {
        let width = 30.0 * mean_red(&picture.cropped(at * 306 / 10, 9, 30, 1)) / 255.0;
        assert!((0.35..0.85).contains(&width), "panel {at} has a border of {width}");
    }
}

#[test]
fn small_lights_show_wherever_they_fall() {
    let lights =
        (0..10).map(|at| Light::new(vec2(50.0 + 101.0 * at as f32, 40.0 + at as f32), 6.0));
    let lights: Vec<_> = lights.collect();
    let picture = Easel::new(102, 10).paint(|list| {
        list.set_camera(Camera::SCREEN.zoom(0.1));
        list.set_lighting(Lighting::new(BLACK).lights(&lights));
        list.draw(Rect::new(0.0, 0.0, 2000.0, 100.0).filled(WHITE));
    });
    let glows = (0..10).map(|at| mean_red(&picture.cropped(at * 10, 0, 10, 10)));
    let [least, most] = [f32::min, f32::max].map(|pick| glows.clone().reduce(pick).unwrap());
    assert!(least > 0.6 * most && most > 1.0, "{least} to {most}");
}
