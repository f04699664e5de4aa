use sprightly::prelude::*;

use crate::support::*;

/// A logical screen of 64x48.
fn enlarged(width: u32, height: u32) -> Easel {
    let viewport = Viewport::letterboxed(uvec2(width, height), uvec2(64, 48), Scaling::Fit);
    Easel { viewport, ..Easel::new(1, 1) }
}

fn tiles(list: &mut DrawList, tile: Image) {
    for index in (0..144).filter(|index| index % 5 != 0) {
        list.draw(tile.at((index % 12 * 8) as f32 - 4.0, (index / 12 * 8) as f32 - 4.0));
    }
}

#[test]
fn art_on_whole_pixels_looks_the_same_as_the_camera_glides_by_real_ones() {
    for (width, height) in [(192, 144), (200, 144)] {
        let mut easel = enlarged(width, height);
        let tile = easel.add(&unique(8, 8));
        let stripes = "fn shade(pixel: Pixel) -> vec4f { return pixel.color * f32(pixel.position.y < 30.0); }";
        let stripes = easel.assets().shader_from_source("cut", stripes).unwrap().material();
        let lamp = [Light::new(vec2(30.0, 20.0), 40.0)];
        let mut last = solid(1, 1, BLACK);
        for step in -4..5 {
            let [full, art] = [false, true].map(|is_art| {
                easel.paint(|list| {
                    list.set_background(Color::hex(0x203040));
                    let camera = Camera::with_top_left(vec2(step as f32 / 3.0, 2.0));
                    list.set_camera(camera.art_resolution(is_art));
                    list.set_lighting(Lighting::new(Color::hex(0x404040)).lights(&lamp).bands(6));
                    tiles(list, tile);
                    list.set_material(&stripes);
                    list.draw(tile.at(20.0, 32.0).scaled(2.0).blend(Blend::Add));
                    list.clear_material();
                    list.push_clip(Rect::new(30.4, 9.0, 20.0, 9.7));
                    list.draw(tile.at(40.0, 16.0).scaled(4.0).opacity(0.5));
                })
            });
            assert!(largest_difference(&full, &art) <= 1 && art != last, "{width}, {step}");
            last = art;
        }
    }
}

#[test]
fn a_turned_sprite_has_whole_art_pixels_and_its_label_has_real_ones() {
    let mut easel = enlarged(256, 192);
    let image = easel.add(&unique(16, 16));
    let label = Text::new("Sharp").size(9.0).outline(BLUE, 0.5).at(4.0, 34.0);
    let mut draw = |is_art, has_sprite: bool| {
        easel.paint(|list| {
            list.set_camera(Camera::SCREEN.art_resolution(is_art));
            list.draw(label);
            list.draw(image.at(30.0, 16.0).rotated(0.5).opacity(f32::from(has_sprite)));
        })
    };
    let is_blocky = |picture: Pixels| {
        (0..256 * 128)
            .map(|at| (at % 256, at / 256))
            .all(|(x, y)| picture.get(x, y) == picture.get(x / 4 * 4, y / 4 * 4))
    };
    assert!(is_blocky(draw(true, true)) && !is_blocky(draw(false, true)));
    assert!(draw(true, false) == draw(false, false) && count(&draw(true, false), WHITE) > 99);
}

#[test]
fn labels_among_sprites_share_one_picture_and_a_higher_layer_covers_them() {
    let mut easel = enlarged(192, 144);
    let mut draw = |has_cover| {
        let picture = easel.paint(|list| {
            list.set_camera(Camera::SCREEN.art_resolution(true));
            list.set_layer(Layer::y_sorted(0));
            for y in 0..40 {
                list.draw(Text::new("Name").at(0.0, y as f32));
                list.draw(Rect::new(0.0, y as f32, 64.0, 48.0).filled(RED));
            }
            list.set_layer(Layer::new(1));
            if has_cover {
                list.draw(Rect::new(0.0, 0.0, 64.0, 48.0).filled(GREEN));
            }
        });
        (count(&picture, WHITE) > 0, easel.stats.draw_calls)
    };
    assert_eq!([draw(false), draw(true)], [(true, 3), (false, 5)]);
}

#[test]
fn a_hero_is_steady_under_a_camera_that_follows_or_glides() {
    let mut easel = enlarged(192, 144);
    let mut gliding = Camera::centered_on(Vec2::ZERO).art_resolution(true);
    let mut places = [Vec::new(), Vec::new()];
    for frame in 0..90 {
        let hero = vec2(0.37, -0.21) * frame as f32;
        gliding.glide_to(hero, ms(40), ms(16));
        let following = Camera::centered_on(hero).art_resolution(true).following(hero);
        for (camera, places) in
            [following, gliding].into_iter().zip(&mut places).filter(|_| frame >= 70)
        {
            places.push(extent(&easel.paint(|list| {
                list.set_camera(camera);
                list.draw(Sprite::new(Image::WHITE, hero).size(4.0, 4.0));
            })));
        }
    }
    assert!(
        places.iter().all(|it| it[0].is_some() && it.iter().all(|place| *place == it[0])),
        "{places:?}"
    );
}

#[test]
fn a_fractional_scale_has_even_pixels_and_no_gap_at_any_edge() {
    let mut easel = enlarged(160, 120);
    let board = easel.add(&checker(80));
    for step in 0..5 {
        let picture = easel.paint(|list| {
            list.set_camera(
                Camera::with_top_left(Vec2::splat(1.0 + 0.2 * step as f32)).art_resolution(true),
            );
            list.draw(board.at(40.0, 40.0));
        });
        assert!(picture.colors().all(|it| (u32::from(it.r) + u32::from(it.g)).abs_diff(255) <= 2));
        // Each pair of art pixels takes five real ones, and half of that is red.
        for pair in row(&picture, 60).chunks(5) {
            assert!(
                pair.iter().map(|it| u32::from(it.r)).sum::<u32>().abs_diff(638) <= 130,
                "{pair:?}"
            );
        }
    }
}

#[test]
fn many_cameras_take_a_bounded_number_of_pictures() {
    let mut easel = enlarged(128, 96);
    let picture = easel.paint(|list| {
        for x in 0..60 {
            list.set_camera(Camera::with_top_left(vec2(-x as f32, 0.0)).art_resolution(true));
            list.draw(Rect::new(0.0, 0.0, 1.0, 1.0).filled(RED));
        }
    });
    assert_eq!((count(&picture, RED), easel.stats.draw_calls), (60 * 4, 60 + 16));
}

#[test]
fn art_keeps_even_pixels_under_a_zoom_that_is_whole_only_in_the_window() {
    let mut easel = enlarged(192, 144);
    let tile = easel.add(&unique(8, 8));
    for (scale, step) in [4.0, 5.0, 6.0].into_iter().flat_map(|scale| [(scale, 0.0), (scale, 3.0)])
    {
        let [full, art] = [false, true].map(|is_art| {
            easel.paint(|list| {
                let camera = Camera::with_top_left(vec2(step / scale, 2.0)).zoom(scale / 3.0);
                list.set_camera(camera.art_resolution(is_art));
                tiles(list, tile);
            })
        });
        assert!(full == art, "{scale}, {step}");
    }
}
