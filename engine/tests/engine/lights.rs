use std::f32::consts::FRAC_PI_2;

use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::*;

const ALL: Rect = Rect::new(-500.0, -500.0, 1000.0, 1000.0);
const DARK: Lighting = Lighting::new(BLACK);

fn lit(easel: &mut Easel, lighting: Lighting) -> Pixels {
    easel.paint(|list| {
        list.set_lighting(lighting);
        list.draw(ALL.filled(WHITE));
    })
}

/// So bright and so wide that it is white wherever it reaches.
fn sun(x: f32, y: f32) -> Light {
    Light::new(vec2(x, y), 900.0).intensity(9.0).softness(0.0)
}

#[test]
fn white_light_changes_nothing_and_ambient_light_multiplies() {
    let mut easel = Easel::new(16, 16);
    let art = easel.add(&unique(16, 16)).at(8.0, 8.0);
    let mut under = |ambient| {
        easel.paint(|list| {
            list.set_lighting(Lighting::new(ambient));
            list.draw(art);
        })
    };
    assert_eq!(under(WHITE), unique(16, 16));
    assert_near(under(Color::rgb(255, 128, 0)).get(10, 10), Color::rgb(80, 40, 0));
}

#[test]
fn a_point_light_has_its_colour_and_falls_to_nothing_at_its_radius() {
    let light = Light::new(vec2(32.5, 32.5), 20.0).color(Color::rgb(255, 128, 0));
    let picture = lit(&mut Easel::new(64, 64), DARK.lights(&[light]));
    assert_near(picture.get(32, 32), Color::rgb(255, 128, 0));
    let reds: Vec<u8> = (32..=52).map(|x| picture.get(x, 32).r).collect();
    assert!(reds.windows(2).skip(1).all(|pair| pair[0] > pair[1]) && reds[20] == 0, "{reds:?}");
    for (x, y) in [(22, 32), (32, 22), (32, 42), (38, 40), (26, 24)] {
        assert_near(picture.get(x, y), picture.get(42, 32));
    }
}

#[test]
fn lights_add_in_linear_colour() {
    let half = Light::new(vec2(4.0, 4.0), 900.0).color(Color::rgb(128, 128, 128));
    let mut easel = Easel::new(8, 8);
    assert_near(lit(&mut easel, DARK.lights(&[half, half])).get(4, 4), Color::rgb(176, 176, 176));
    assert_eq!(lit(&mut easel, DARK.lights(&[half; 9])).get(4, 4), WHITE);
}

#[test]
fn a_cone_lights_only_its_spread() {
    let mut easel = Easel::new(64, 64);
    for (spread, is_lit) in [(0.5, [true, false, false, false]), (5.5, [true, true, true, false])] {
        let picture = lit(&mut easel, DARK.lights(&[sun(32.0, 32.0).cone(FRAC_PI_2, spread)]));
        let seen = [(32, 60), (50, 50), (10, 20), (32, 4)].map(|(x, y)| picture.get(x, y));
        assert_eq!(seen, is_lit.map(|is_lit| if is_lit { WHITE } else { BLACK }));
    }
}

#[test]
fn a_segment_casts_exactly_its_shadow_from_either_side() {
    let wall = Shadows::new().segment(vec2(32.0, 24.0), vec2(32.0, 40.0));
    let mut easel = Easel::new(64, 64);
    for light_x in [16.0, 48.0] {
        let picture = lit(&mut easel, DARK.lights(&[sun(light_x, 32.0)]).shadows(&wall));
        let expected = Pixels::from_fn(64, 64, |x, y| {
            let along = (x as f32 + 0.5 - light_x) / (32.0 - light_x);
            if along > 1.0 && (y as f32 + 0.5 - 32.0).abs() < 8.0 * along { BLACK } else { WHITE }
        });
        assert_eq!(largest_difference(&picture, &expected), 0);
    }
    let unstopped = [sun(16.0, 32.0).casts_shadows(false)];
    assert_eq!(count(&lit(&mut easel, DARK.lights(&unstopped).shadows(&wall)), WHITE), 64 * 64);
}

#[test]
fn no_light_leaks_from_a_room_whose_walls_meet_only_at_corners() {
    let distance = |x: u32, y: u32| x.abs_diff(4) + y.abs_diff(4);
    let walls =
        Shadows::new().grid(Rect::new(0.0, 0.0, 72.0, 72.0), 9, 9, |x, y| distance(x, y) == 3);
    let mut easel = Easel::new(72, 72);
    for (x, y, softness) in
        [(36.0, 36.0, 0.0), (36.0, 36.0, 1.5), (32.5, 40.5, 1.5), (29.3, 37.1, 0.0)]
    {
        let lamp = Light::new(vec2(x, y), 200.0).softness(softness);
        let picture = lit(&mut easel, DARK.lights(&[lamp]).shadows(&walls));
        let outside =
            (0..72 * 72).map(|at| (at % 72, at / 72)).filter(|(x, y)| distance(x / 8, y / 8) > 3);
        assert_eq!(outside.map(|(x, y)| picture.get(x, y).r).max(), Some(0), "{x} {y} {softness}");
        assert!(picture.get(36, 12).r > 200, "the wall itself is lit");
    }
}

#[test]
fn self_lit_sprites_keep_their_colour_their_order_and_the_one_draw_call() {
    let mut easel = Easel::new(3, 1);
    let picture = easel.paint(|list| {
        list.set_lighting(DARK);
        list.draw(Rect::new(0.0, 0.0, 2.0, 1.0).filled(RED).self_lit(true));
        list.draw(Rect::new(1.0, 0.0, 1.0, 1.0).filled(GREEN));
        list.clear_lighting();
        list.draw(Rect::new(2.0, 0.0, 1.0, 1.0).filled(BLUE));
    });
    assert_eq!(row(&picture, 0), [RED, BLACK, BLUE]);
    assert_eq!(easel.stats.draw_calls, 1 + 2, "one is the light map's");
}

#[test]
fn bands_are_few_and_end_on_art_pixels_under_any_camera() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(256, 256), uvec2(64, 64), Scaling::Whole);
    let picture = easel.paint(|list| {
        list.set_camera(Camera::with_top_left(vec2(0.25, -0.5)));
        list.set_lighting(DARK.lights(&[Light::new(vec2(32.0, 32.0), 30.0)]).bands(4));
        list.draw(ALL.filled(WHITE));
    });
    let mut levels: Vec<u8> = picture.colors().map(|color| color.r.div_ceil(8)).collect();
    levels.sort_unstable();
    levels.dedup();
    assert_eq!(levels, [0, 8, 16, 24, 32]);
    let edges = (1..256).filter(|&x| picture.get(x, 100).r.abs_diff(picture.get(x - 1, 100).r) > 2);
    assert_eq!(edges.map(|x| x % 4).collect::<Vec<_>>(), [3; 8]);
}

#[test]
fn a_mask_has_the_last_word_both_ways() {
    let grey = Color::rgb(90, 90, 90);
    let limits = |x, _| [(BLACK, grey), (grey, WHITE)][x as usize % 2];
    let mask = LightMask::from_fn(Rect::new(-4000.0, 0.0, 4002.0, 1.0), 4002, 1, limits);
    let mut easel = Easel::new(3, 1);
    assert_eq!(row(&lit(&mut easel, DARK.mask(&mask)), 0), [BLACK, grey, BLACK]);
    assert_eq!(row(&lit(&mut easel, Lighting::new(WHITE).mask(&mask)), 0), [grey, WHITE, WHITE]);
}

#[test]
fn light_follows_a_zoomed_camera_and_spares_the_bars_and_the_background() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(100, 64), uvec2(32, 32), Scaling::Whole);
    let picture = easel.paint(|list| {
        list.set_background(BLUE);
        list.set_camera(Camera::centered_on(vec2(300.0, -200.0)).zoom(8.0));
        list.set_lighting(DARK.lights(&[Light::new(vec2(301.0, -200.0), 0.5)]));
        list.draw(Rect::new(300.0, -300.0, 9.0, 200.0).filled(WHITE));
    });
    let [x, y, width, height] = extent_of(&picture, |color| color.r > 128).unwrap();
    assert_eq!((2 * x + width, 2 * y + height), (2 * 66, 2 * 32));
    assert_eq!([picture.get(5, 5), picture.get(20, 5)], [BLACK, BLUE]);
}

#[test]
fn each_of_256_lights_casts_its_own_shadow_in_four_draw_calls() {
    let cells = || (0..256).map(|at| vec2((at % 16 * 16) as f32, (at / 16 * 16) as f32));
    let lights: Vec<_> = cells().map(|cell| Light::new(cell + 8.0, 8.0).intensity(99.0)).collect();
    let screen =
        |walls: Shadows, cell: Vec2| walls.segment(cell + vec2(10.0, 4.0), cell + vec2(10.0, 12.0));
    let walls = cells().fold(Shadows::new(), screen);
    let mut easel = Easel::new(256, 256);
    let picture = lit(&mut easel, DARK.lights(&lights).shadows(&walls));
    for cell in cells().map(Vec2::as_uvec2) {
        assert_eq!([4, 11].map(|x| picture.get(cell.x + x, cell.y + 8)), [WHITE, BLACK], "{cell}");
    }
    assert_eq!(
        easel.stats.draw_calls, 4,
        "quadrants with a wall, those without, the map, the sprite"
    );
}

#[test]
fn lights_and_walls_with_broken_numbers_are_left_out() {
    let good = Light::new(vec2(8.0, 8.0), 8.0);
    let mut easel = Easel::new(16, 16);
    let expected = lit(&mut easel, DARK.lights(&[good]));
    for bad in [f32::NAN, f32::INFINITY] {
        let lights = [
            good,
            sun(bad, 0.0),
            Light::new(Vec2::ZERO, bad),
            good.intensity(bad),
            good.cone(bad, 1.0),
        ];
        let area = Rect::new(0.0, 0.0, bad, 9.0);
        let walls = Shadows::new().segment(vec2(bad, 0.0), Vec2::ONE).rect(area);
        let mask = LightMask::from_fn(area, 0, 3, |_, _| (WHITE, WHITE));
        assert_eq!(lit(&mut easel, DARK.lights(&lights).shadows(&walls).mask(&mask)), expected);
    }
}

#[test]
fn many_faint_lights_add_up_to_one_of_their_total() {
    let mut easel = Easel::new(16, 16);
    let mut shared_by = |count: usize| {
        let light = Light::new(vec2(8.0, 8.0), 12.0).intensity(0.5 / count as f32);
        lit(&mut easel, DARK.lights(&vec![light; count]))
    };
    let one = shared_by(1);
    for count in [30, 500, 20_000] {
        assert!(largest_difference(&shared_by(count), &one) <= 3, "{count}");
    }
}
