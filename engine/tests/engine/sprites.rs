use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use sprightly::prelude::*;

use crate::support::*;

#[test]
fn neighbours_in_the_atlas_never_bleed_in() {
    let mut easel = Easel::new(8 * 72, 72);
    let loose: Vec<_> =
        [RED, RED, GREEN, RED, RED].iter().map(|&color| easel.add(&solid(16, 16, color))).collect();
    let tight = easel
        .add(&Pixels::from_fn(48, 48, |x, y| if (x / 16, y / 16) == (1, 1) { GREEN } else { RED }));
    let cell = easel.assets().grid(tight, Grid::new(16, 16)).unwrap().frames()[4];
    for image in [loose[2], cell] {
        for (sampling, zoom) in
            [(Sampling::Nearest, 1.0), (Sampling::Linear, 1.0), (Sampling::Nearest, 0.99)]
        {
            for (scale, degrees) in [0.5, 1.0, 1.37, 3.0]
                .into_iter()
                .flat_map(|scale| [(scale, 0.0), (scale, 30.0_f32)])
            {
                let picture = easel.paint(|list| {
                    list.set_camera(UNSNAPPED.zoom(zoom));
                    for step in (0..8).map(|step| step as f32) {
                        let sprite = image.at(36.0 + step * 72.125, 36.0 + step / 8.0);
                        list.draw(
                            sprite.scaled(scale).rotated(degrees.to_radians()).sampling(sampling),
                        );
                    }
                });
                assert!(count(&picture, GREEN) > 400);
                assert!(
                    picture.colors().all(|color| color.r == 0),
                    "{sampling:?} {scale} {degrees}"
                );
            }
        }
    }
}

#[test]
fn enlarged_texels_are_all_the_same_size() {
    let mut easel = Easel::new(64, 64);
    let source = checker(16);
    let image = easel.add(&source);
    let expected = Pixels::from_fn(64, 64, |x, y| source.get(x / 4, y / 4));
    assert_eq!(easel.show(image.at(32.0, 32.0).scaled(4.0)), expected);
    let beside_a_smooth_sprite = easel.paint(|list| {
        list.draw(image.at(0.0, 0.0).sampling(Sampling::Linear));
        list.draw(image.at(32.0, 32.0).scaled(4.0));
    });
    assert_eq!(beside_a_smooth_sprite, expected);
}

#[test]
fn linear_sampling_mixes_texels() {
    let mut easel = Easel::new(4, 1);
    let image = easel.add(&Pixels::from_fn(2, 1, |x, _| [BLACK, WHITE][x as usize]));
    let picture =
        easel.show(image.filling(Rect::new(0.0, 0.0, 4.0, 1.0)).sampling(Sampling::Linear));
    for (got, level) in row(&picture, 0).into_iter().zip([0, 64, 191, 255]) {
        assert_near(got, Color::rgb(level, level, level));
    }
}

#[test]
fn hidden_colours_leave_no_fringe() {
    let mut easel = Easel::new(80, 80);
    let mut on = |background, surround| {
        let disc = Pixels::from_fn(16, 16, |x, y| {
            if vec2(x as f32 - 7.5, y as f32 - 7.5).length() < 6.0 { WHITE } else { surround }
        });
        let image = easel.add(&disc);
        easel.list.set_background(background);
        easel.show(
            image
                .at(40.0, 40.0)
                .scaled(3.3)
                .rotated(30.0_f32.to_radians())
                .sampling(Sampling::Linear),
        )
    };
    assert!(on(WHITE, Color::TRANSPARENT).as_bytes().iter().all(|level| *level >= 254));
    let on_black = on(BLACK, Color::TRANSPARENT);
    assert!(count(&on_black, WHITE) > 500);
    assert_eq!(on_black, on(BLACK, Color::rgba(255, 0, 255, 0)));
}

#[test]
fn everything_blends_on_srgb_values() {
    let mut easel = Easel::new(100, 100);
    let half = Color::rgba(255, 255, 255, 128);
    let (solid_image, half_image) = (easel.add(&solid(8, 8, WHITE)), easel.add(&solid(8, 8, half)));
    let tiles: Retained = [half_image.at(4.0, 4.0)].into_iter().collect();
    for picture in [
        easel.show(Rect::new(0.0, 0.0, 8.0, 8.0).filled(half)),
        easel.show(solid_image.at(4.0, 4.0).opacity(0.5)),
        easel.show(half_image.at(4.0, 4.0)),
        easel.show(&tiles),
        easel.show(Text::new("I").size(80.0).opacity(0.5)),
    ] {
        assert_near(
            picture.colors().max_by_key(|color| color.r).unwrap(),
            Color::rgb(128, 128, 128),
        );
    }
}

#[test]
fn every_grey_comes_back_unchanged() {
    let mut easel = Easel::new(256, 1);
    let greys = Pixels::from_fn(256, 1, |x, _| Color::rgb(x as u8, x as u8, x as u8));
    let image = easel.add(&greys);
    assert_eq!(easel.show(image.at(128.0, 0.5)), greys);
}

#[test]
fn translucent_drawing_leaves_an_opaque_target_opaque() {
    let mut easel = Easel::new(40, 40);
    easel.list.set_background(WHITE);
    let shaded = easel.paint(|list| {
        list.draw(Rect::new(0.0, 0.0, 40.0, 40.0).filled(BLACK.faded(0.2)));
        list.draw(Text::new("x").at(10.0, 10.0).opacity(0.5));
    });
    assert!(shaded.colors().all(|color| color.a == 255));
    let image = easel.add(&shaded);
    easel.list.set_background(MAGENTA);
    assert_eq!(easel.show(image.at(20.0, 20.0)).get(0, 0), Color::rgb(204, 204, 204));
}

#[test]
fn a_transparent_target_reads_back_with_straight_alpha() {
    let mut easel = Easel::new(2, 1);
    easel.list.set_background(Color::TRANSPARENT);
    let picture = easel.show(Rect::new(0.0, 0.0, 1.0, 1.0).filled(RED.faded(0.2)));
    assert_eq!(row(&picture, 0), [Color::rgba(255, 0, 0, 51), Color::TRANSPARENT]);
}

#[test]
fn tint_flash_and_additive_blending_share_a_draw_call() {
    let mut easel = Easel::new(5, 1);
    easel.list.set_background(Color::rgb(20, 20, 20));
    let (orange, clear) = (
        easel.add(&solid(1, 1, Color::rgb(200, 100, 0))),
        easel.add(&solid(1, 1, Color::TRANSPARENT)),
    );
    let picture = easel.paint(|list| {
        list.draw(orange.at(0.5, 0.5).tint(Color::rgb(128, 255, 255)));
        list.draw(orange.at(1.5, 0.5).tint(BLUE).flash(1.0));
        list.draw(orange.at(2.5, 0.5).flash(0.5));
        list.draw(orange.at(3.5, 0.5).blend(Blend::Add).opacity(0.5));
        list.draw(clear.at(4.5, 0.5).flash(1.0));
    });
    for (got, want) in
        row(&picture, 0).into_iter().zip([0x646400, 0xffffff, 0xe4b280, 0x784614, 0x141414])
    {
        assert_near(got, Color::hex(want));
    }
    assert_eq!(easel.stats.draw_calls, 1);
}

#[test]
fn a_sprite_is_flipped_and_then_turned_clockwise() {
    let mut easel = Easel::new(2, 2);
    let image =
        easel.add(&Pixels::from_fn(2, 2, |x, y| [RED, GREEN, BLUE, WHITE][(y * 2 + x) as usize]));
    let sprite = image.at(1.0, 1.0);
    for (sprite, corners) in [
        (sprite, [RED, GREEN, BLUE, WHITE]),
        (sprite.flip_x(true), [GREEN, RED, WHITE, BLUE]),
        (sprite.flip_y(true), [BLUE, WHITE, RED, GREEN]),
        (sprite.size(-2.0, 2.0), [GREEN, RED, WHITE, BLUE]),
        (sprite.rotated(FRAC_PI_2), [BLUE, RED, WHITE, GREEN]),
        (sprite.rotated(FRAC_PI_2 * 2.0), [WHITE, BLUE, GREEN, RED]),
        (sprite.rotated(-FRAC_PI_2), [GREEN, WHITE, RED, BLUE]),
        (sprite.rotated(FRAC_PI_2).flip_x(true), [WHITE, GREEN, BLUE, RED]),
        (sprite.rotated(1000.0 * TAU + FRAC_PI_2), [BLUE, RED, WHITE, GREEN]),
    ] {
        for nudge in [0.0, 0.01] {
            assert_eq!(
                easel.show(sprite.rotated(nudge)).colors().collect::<Vec<_>>(),
                corners,
                "{sprite:?}"
            );
        }
    }
}

#[test]
fn a_sprite_turns_and_scales_about_its_pivot() {
    let mut easel = Easel::new(60, 60);
    let sprite = easel.add(&solid(10, 4, WHITE)).with_pivot(0.0, 1.0).at(30.0, 30.0);
    for (sprite, area) in [
        (sprite, [30, 26, 10, 4]),
        (sprite.flip_x(true), [30, 26, 10, 4]),
        (sprite.scaled(2.0), [30, 22, 20, 8]),
        (sprite.scaled(-1.0), [20, 30, 10, 4]),
        (sprite.rotated(FRAC_PI_2), [30, 30, 4, 10]),
        (sprite.rotated(-FRAC_PI_2), [26, 20, 4, 10]),
        (sprite.pivot(-1.0, 0.5), [40, 28, 10, 4]),
    ] {
        for nudge in [0.0, 0.001] {
            assert_eq!(extent(&easel.show(sprite.rotated(nudge))), Some(area), "{sprite:?}");
        }
    }
}

#[test]
fn nothing_vanishes_at_the_edge_of_the_screen() {
    let (mut small, mut large) = (Easel::new(64, 64), Easel::new(1024, 1024));
    let bar = |at: Vec2| {
        Sprite::new(Image::WHITE, at)
            .size(200.0, 10.0)
            .pivot(0.0, 0.0)
            .rotated(FRAC_PI_4)
            .scaled(-2.0)
    };
    let mut partly_seen = 0;
    for step in -8..=8 {
        let across = step as f32 * 11.0;
        for at in
            [vec2(170.0 + across, 170.0), vec2(32.0, 32.0 + across), vec2(310.0, 310.0 + across)]
        {
            let uncut = large.show(bar(at + 480.0)).cropped(480, 480, 64, 64);
            let retained: Retained = [bar(at)].into_iter().collect();
            for seen in [small.show(bar(at)), small.show(&retained)] {
                // Clipping a triangle can move its edge across a few pixel centres.
                assert!(
                    seen.colors().zip(uncut.colors()).filter(|(a, b)| a != b).count() <= 2,
                    "{at}"
                );
            }
            partly_seen += usize::from(count(&uncut, WHITE) > 10);
        }
    }
    assert!(partly_seen > 20);
}

#[test]
fn numbers_that_are_not_finite_draw_nothing() {
    let mut easel = Easel::new(32, 32);
    let image = easel.add(&solid(8, 8, WHITE));
    let slice = easel.assets().nine_slice(image, Borders::all(2)).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let picture = easel.paint(|list| {
            for layer in [Layer::new(0), Layer::y_sorted(0)] {
                list.set_layer(layer);
                list.draw(Text::new("no").at(bad, 4.0));
                list.draw(Text::new("no").size(bad));
                list.draw(Text::new("no").line_height(bad));
                list.draw(Text::new("no").pivot(bad, 0.0));
                list.draw(image.at(bad, 4.0));
                list.draw(image.at(4.0, bad).rotated(bad));
                list.draw(image.at(4.0, 4.0).scaled(bad));
                list.draw(&[image.at(bad, bad)].into_iter().collect::<Retained>());
                list.draw(Sprite::line(Vec2::ZERO, Vec2::splat(bad), WHITE, 1.0));
                list.draw(Rect::new(bad, 0.0, 8.0, 8.0).outlined(WHITE, 1.0));
                list.draw(slice.filling(Rect::new(0.0, bad, 8.0, 8.0)));
            }
            list.push_clip(Rect::new(bad, bad, 8.0, 8.0));
            list.draw(image.at(4.0, 4.0));
            list.pop_clip();
            for camera in [Camera::SCREEN.zoom(bad), Camera::centered_on(Vec2::splat(bad))] {
                list.set_camera(camera);
                list.draw(image.at(4.0, 4.0));
                list.draw(Text::new("no"));
            }
            list.set_camera(Camera::SCREEN);
            list.draw(image.at(20.0, 20.0).tint(RED));
        });
        assert_eq!(extent(&picture), Some([16, 16, 8, 8]), "{bad}");
    }
}

#[test]
fn screenshots_of_any_width_are_straight() {
    let mut easel = Easel::new(1, 1);
    for width in [1, 63, 64, 65, 321] {
        easel.viewport = Viewport::unscaled(width, 7);
        let picture = easel.show(Rect::new(0.0, 0.0, 1.0, 7.0).filled(RED));
        assert_eq!(picture.as_bytes().len(), width as usize * 7 * 4);
        assert_eq!(picture, Pixels::from_fn(width, 7, |x, _| if x == 0 { RED } else { BLACK }));
    }
}

#[test]
fn a_picture_of_several_bands_is_read_whole() {
    let mut easel = Easel::new(2047, 2100);
    let picture = easel.show(Rect::new(5.0, 2000.0, 9.0, 99.0).filled(RED));
    assert_eq!((extent(&picture), count(&picture, RED)), (Some([5, 2000, 9, 99]), 9 * 99));
}
