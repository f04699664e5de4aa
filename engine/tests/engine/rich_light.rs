//! Light that brightens, normal maps, and translucent walls.

use std::f32::consts::{FRAC_PI_2, PI};

use sprightly::prelude::*;

use crate::aseprite_file::*;
use crate::files::letters;
use crate::support::*;

const ALL: Rect = Rect::new(-500.0, -500.0, 1000.0, 1000.0);
const DARK: Lighting = Lighting::new(BLACK);
const GREY: Color = Color::rgb(100, 100, 100);
const FACING_RIGHT: Color = Color::rgb(218, 128, 218);
const FACING_UP: Color = Color::rgb(128, 218, 218);

fn lit(easel: &mut Easel, lighting: Lighting, drawable: impl Drawable) -> Pixels {
    easel.paint(|list| {
        list.set_lighting(lighting);
        list.draw(drawable);
    })
}

fn sloped(easel: &mut Easel, normal: Color) -> Image {
    let [image, normals] = [WHITE, normal].map(|color| easel.add(&solid(8, 8, color)));
    easel.assets().set_normal_map(image, normals).unwrap();
    image
}

/// Of the screen's right, bottom, left and top, the side from which light shows it brightest.
fn faces(easel: &mut Easel, camera: Camera, draw: impl Fn(&mut DrawList)) -> &'static str {
    let levels = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
        let position = easel.viewport.world_from_logical(camera, 4.0 + 30.0 * way);
        let picture = easel.paint(|list| {
            list.set_camera(camera);
            list.set_lighting(DARK.lights(&[Light::new(position, 100.0).intensity(0.4)]));
            draw(list);
        });
        picture.get(4, 4).r
    });
    let side = (0..4).find(|&it| (1..4).all(|other| levels[it] > levels[(it + other) % 4] + 15));
    side.map_or("flat", |it| ["right", "down", "left", "up"][it])
}

#[test]
fn light_brightens_art_only_up_to_the_multiple_that_is_asked_for() {
    let mut easel = Easel::new(4, 4);
    let lights = [Light::new(vec2(2.0, 2.0), 900.0).intensity(50.0)];
    for (most, want) in [(1.0, 100), (1.5, 150), (2.0, 200), (4.0, 255), (f32::NAN, 100)] {
        let picture = lit(&mut easel, DARK.lights(&lights).max_brightness(most), ALL.filled(GREY));
        assert_near(picture.get(2, 2), Color::rgb(want, want, want));
    }
    let bright = DARK.lights(&lights).max_brightness(2.0);
    assert_eq!(lit(&mut easel, bright, ALL.filled(GREY).self_lit(true)).get(2, 2), GREY);
}

#[test]
fn light_below_white_is_the_same_with_brightening_and_with_a_flat_normal_map() {
    let mut easel = Easel::new(8, 8);
    let lights = [Light::new(vec2(1.0, 2.0), 9.0).color(Color::hex(0xc08040))];
    let walls = Shadows::new().segment(vec2(4.0, 0.0), vec2(4.0, 3.0));
    let lighting = Lighting::new(Color::hex(0x202040)).lights(&lights).shadows(&walls);
    let want = lit(&mut easel, lighting, ALL.filled(WHITE));
    let got = lit(&mut easel, lighting.max_brightness(3.0), ALL.filled(WHITE));
    assert!(largest_difference(&got, &want) <= 1);
    for normal in [Color::hex(0x8080ff), Color::TRANSPARENT] {
        let flat = sloped(&mut easel, normal).at(4.0, 4.0);
        assert!(largest_difference(&lit(&mut easel, lighting, flat), &want) <= 1);
    }
}

#[test]
fn a_slope_faces_the_light_however_its_image_is_turned_flipped_cut_or_drawn() {
    let mut easel = Easel::new(8, 8);
    let [right, up] = [FACING_RIGHT, FACING_UP].map(|normal| sloped(&mut easel, normal));
    let part = easel.assets().part(up, 2, 2, 4, 4).unwrap();
    let sprite = right.at(4.0, 4.0);
    for (sprite, want) in [
        (sprite, "right"),
        (up.at(4.0, 4.0), "up"),
        (part.at(4.0, 4.0), "up"),
        (sprite.flip_x(true), "left"),
        (sprite.rotated(FRAC_PI_2), "down"),
        (up.at(4.0, 4.0).flip_y(true).rotated(FRAC_PI_2), "left"),
        (ALL.filled(WHITE), "flat"),
    ] {
        assert_eq!(faces(&mut easel, Camera::SCREEN, |list| list.draw(sprite)), want);
    }
    let (kept, mut swarm) = (Retained::from_iter([sprite]), Swarm::new());
    swarm.add(SwarmSprite::new(sprite));
    assert_eq!(faces(&mut easel, Camera::SCREEN, |list| list.draw(&kept)), "right");
    assert_eq!(faces(&mut easel, Camera::SCREEN, |list| list.draw(&swarm)), "right");
    assert_eq!(faces(&mut easel, Camera::SCREEN, |list| list.draw(up.tiling(ALL))), "up");
    let turned = Camera::centered_on(vec2(4.0, 4.0)).rotated(PI / 2.0);
    assert_eq!(faces(&mut easel, turned, |list| list.draw(sprite)), "up");
}

#[test]
fn a_thousand_lights_on_a_normal_map_take_as_few_calls_as_one() {
    let mut easel = Easel::new(8, 8);
    let sprite = sloped(&mut easel, FACING_RIGHT).at(4.0, 4.0);
    let light = Light::new(vec2(34.0, 4.0), 100.0);
    let one = lit(&mut easel, DARK.lights(&[light.intensity(0.4)]), sprite);
    let calls = easel.stats.draw_calls;
    let many = lit(&mut easel, DARK.lights(&[light.intensity(0.0004); 1000]), sprite);
    assert_eq!(easel.stats.draw_calls, calls);
    assert!(largest_difference(&one, &many) <= 6, "{:?} {:?}", one.get(4, 4), many.get(4, 4));
}

#[test]
fn a_normal_map_of_another_size_is_an_error() {
    let mut easel = Easel::new(1, 1);
    let [image, normals] = [8, 4].map(|side| easel.add(&solid(side, side, WHITE)));
    let error = easel.assets().set_normal_map(image, normals).unwrap_err().to_string();
    assert!(error.contains("8x8") && error.contains("4x4"), "{error}");
}

#[test]
fn an_aseprite_layer_becomes_each_frames_normal_map() {
    let mut file = AsepriteFile::new(8, 8, &[LAYER]);
    file.layer("Normals", LayerChunk { flags: 0, ..LAYER });
    let middle = CelChunk { corner: [3, 3], ..on(0) };
    file.picture(middle, &solid(3, 3, WHITE)).picture(on(1), &solid(8, 8, FACING_RIGHT));
    file.frame(100).picture(on(0), &solid(8, 8, WHITE));
    file.picture(CelChunk { layer: 1, ..middle }, &solid(3, 3, FACING_UP));
    let mut easel = Easel::clear(8, 8);
    easel.assets().embed("hero.ase", file.bytes());
    let frames =
        easel.assets().sheet_with_normals("hero.ase", "Normals").unwrap().frames().to_vec();
    assert_eq!(letters(&easel.picture_of(frames[0])).matches('W').count(), 9);
    for (frame, want) in frames.iter().zip(["right", "up"]) {
        assert_eq!(faces(&mut easel, Camera::SCREEN, |list| list.draw(frame.at(4.0, 4.0))), want);
    }
    let error = easel.assets().sheet_with_normals("hero.ase", "bumps").unwrap_err().to_string();
    assert!(["hero.ase", "bumps", "Normals"].iter().all(|it| error.contains(it)), "{error}");
}

#[test]
fn translucent_walls_colour_the_light_once_each_and_solid_ones_still_stop_it() {
    let mut easel = Easel::new(32, 8);
    let across = |walls: Shadows, x: f32| walls.segment(vec2(x, -20.0), vec2(x, 30.0));
    // The first pane is two that join on the row of the light.
    let walls = Shadows::new().translucent(Color::rgb(255, 128, 255));
    let walls =
        walls.segment(vec2(8.0, -20.0), vec2(8.0, 4.5)).segment(vec2(8.0, 4.5), vec2(8.0, 30.0));
    let walls = across(walls.translucent(Color::rgb(255, 255, 0)), 16.0);
    let walls = across(walls.translucent(BLACK), 24.0);
    let lights = [Light::new(vec2(1.0, 4.5), 9000.0)];
    let picture = lit(&mut easel, DARK.lights(&lights).shadows(&walls), ALL.filled(WHITE));
    let wanted = [WHITE, Color::rgb(255, 128, 255), Color::rgb(255, 128, 0), BLACK];
    for (x, want) in [4, 12, 20, 28].into_iter().zip(wanted) {
        (0..8).for_each(|y| assert_near(picture.get(x, y), want));
    }
}

#[test]
fn a_target_follows_a_new_normal_map_at_once() {
    let mut easel = Easel::new(8, 8);
    let [image, normals] = [WHITE, FACING_RIGHT].map(|color| easel.add(&solid(8, 8, color)));
    let (target, lights) =
        (easel.assets().target(8, 8).unwrap(), [Light::new(vec2(-30.0, 4.0), 100.0)]);
    easel.assets().paint(target, |list| {
        list.set_lighting(DARK.lights(&lights));
        list.draw(image.at(4.0, 4.0));
    });
    let before = easel.show(target.at(4.0, 4.0));
    easel.assets().set_normal_map(image, normals).unwrap();
    assert!(easel.show(target.at(4.0, 4.0)).get(4, 4).r < before.get(4, 4).r - 50);
}

#[test]
fn a_few_scattered_sprites_are_lit_as_they_are_among_many() {
    let mut easel = Easel::new(192, 120);
    easel.viewport = Viewport::letterboxed(uvec2(192, 120), uvec2(64, 40), Scaling::Fit);
    let image = sloped(&mut easel, FACING_RIGHT);
    let mut dice = Dice(3);
    for round in 0..24 {
        let mut point = || vec2(dice.between(-4.0, 68.0), dice.between(-4.0, 44.0));
        let lights = [point(), point()].map(|it| Light::new(it, 50.0));
        let sprites = [point(), point(), point()].map(|it| Sprite::new(image, it).rotated(it.x));
        let camera = Camera::with_top_left(point() / 9.0).zoom([1.0, 2.3, 0.6][round % 3]);
        let camera = camera.rotated([0.0, 0.4][round / 12]).art_resolution(round % 2 == 0);
        // The few come first, so that nothing is left in the light map for them.
        let [few, many] = [0, 2000].map(|unseen| {
            easel.paint(|list| {
                list.set_camera(camera);
                list.set_lighting(Lighting::new(GREY).lights(&lights).bands(round as u8 % 4 * 5));
                sprites.into_iter().for_each(|sprite| list.draw(sprite));
                (0..unseen).for_each(|_| list.draw(sprites[0].opacity(0.0)));
            })
        });
        assert!(largest_difference(&few, &many) <= 1, "round {round}");
    }
}
