//! Shapes' exact pixels: hard edges, gradients, order, and input that makes no sense.

use std::f32::consts::{FRAC_PI_2, PI};

use sprightly::prelude::*;

use crate::files::{lettered, letters};
use crate::support::*;

fn hard(width: u32, height: u32, shape: Shape) -> String {
    letters(&Easel::clear(width, height).show(shape.hard_edges(true)))
}

#[test]
fn a_hard_fill_takes_the_pixels_whose_centres_it_covers() {
    let disc = Shape::circle(vec2(3.5, 3.5), 3.3).filled(RED);
    assert_eq!(hard(7, 7, disc), "..RRR.. .RRRRR. RRRRRRR RRRRRRR RRRRRRR .RRRRR. ..RRR..");
    let panel = Shape::rounded_rect(Rect::new(0.0, 0.0, 6.0, 4.0), 2.0);
    assert_eq!(hard(6, 4, panel), ".WWWW. WWWWWW WWWWWW .WWWW.");
    let quarter = Shape::circle(Vec2::ZERO, 4.0).sector(0.0, FRAC_PI_2);
    assert_eq!(hard(5, 4, quarter), "WWWW. WWWW. WWW.. WW...");
    let frame = Shape::rect(Rect::new(1.0, 1.0, 5.0, 3.0)).outlined(BLUE, 2.0);
    assert_eq!(hard(7, 5, frame), "BBBBBBB BBBBBBB BB...BB BBBBBBB BBBBBBB");
}

#[test]
fn random_hard_polygons_agree_with_a_crossing_count_at_every_scale() {
    let (mut easel, mut dice) = (Easel::new(1, 1), Dice(3));
    for (corners, scale) in [(3, 1), (7, 3), (12, 2), (200, 1), (200, 4)] {
        easel.viewport = Viewport::filling(UVec2::splat(48 * scale), scale as f32);
        let mut point = |_| vec2(dice.between(-4.0, 52.0), dice.between(-4.0, 52.0));
        let points: Vec<_> = (0..corners).map(&mut point).collect();
        let got = easel.show(Shape::polygon(&points).hard_edges(true));
        for (color, index) in got.colors().zip(0..) {
            let at = (uvec2(index % (48 * scale), index / (48 * scale)) / scale).as_vec2() + 0.5;
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossed = edges.clone().filter(|(a, b)| {
                (a.y < at.y) != (b.y < at.y) && a.lerp(**b, (at.y - a.y) / (b.y - a.y)).x > at.x
            });
            let want = if crossed.count() % 2 == 1 { WHITE } else { BLACK };
            let mut gaps = edges.map(|(a, b)| (*b - *a).normalize().perp_dot(at - *a).abs());
            assert!(color == want || gaps.any(|gap| gap < 0.003), "{corners} corners, at {at}");
        }
    }
}

#[test]
fn hard_triangles_that_share_an_edge_leave_no_gap_and_no_overlap() {
    let [a, b, c, d] = [vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(8.0, 8.0), vec2(0.0, 8.0)];
    let picture = Easel::new(8, 8).paint(|list| {
        for half in [Shape::triangle(a, b, c), Shape::triangle(a, c, d)] {
            list.draw(half.filled(WHITE.faded(0.4)).hard_edges(true));
        }
    });
    assert_eq!(count(&picture, Color::rgb(102, 102, 102)), 64);
}

#[test]
fn a_thin_hard_line_has_one_pixel_for_each_step_along_it() {
    let line = Shape::line(vec2(0.5, 0.5), vec2(6.5, 2.5)).cap(Cap::Square);
    assert_eq!(hard(7, 3, line), "WW..... ..WWW.. .....WW");
    let (mut easel, mut dice) = (Easel::new(40, 40), Dice(9));
    for _ in 0..40 {
        let [from, to] = [0, 1].map(|_| uvec2(dice.below(40), dice.below(40)));
        let line = Shape::line(from.as_vec2() + 0.5, to.as_vec2() + 0.5).cap(Cap::Square);
        let picture = easel.show(line.hard_edges(true));
        let steps = (from.max(to) - from.min(to)).max_element() as usize;
        assert_eq!(count(&picture, WHITE), steps + 1, "{from} to {to}");
        assert_eq!([picture.get(from.x, from.y), picture.get(to.x, to.y)], [WHITE; 2]);
    }
    let ring = Shape::circle(vec2(3.5, 3.5), 3.0).outlined(WHITE, 1.0);
    assert_eq!(hard(7, 7, ring), "..WWW.. .W...W. W.....W W.....W W.....W .W...W. ..WWW..");
}

#[test]
fn hard_pixels_lie_on_the_same_grid_as_a_sprite_under_any_camera() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(60, 60), 3.0);
    let art = easel.add(&lettered(".WWWW. WWWWWW WWWWWW .WWWW.")).at(3.0, 2.0);
    let shape = Shape::rounded_rect(Rect::new(0.0, 0.0, 6.0, 4.0), 2.0).hard_edges(true);
    for camera in [Camera::centered_on(vec2(1.37, 0.6)), Camera::centered_on(Vec2::ONE).zoom(2.0)] {
        let mut under = |draw: &dyn Fn(&mut DrawList)| {
            easel.paint(|list| {
                list.set_camera(camera);
                draw(list);
            })
        };
        assert_eq!(under(&|list| list.draw(shape)), under(&|list| list.draw(art)));
    }
}

#[test]
fn gradients_run_between_their_stops_and_fade_with_no_fringe() {
    let mut easel = Easel::new(8, 1);
    let mut reds = |gradient: &Gradient| -> Vec<u8> {
        let picture = easel.show(Shape::rect(Rect::new(0.0, 0.0, 8.0, 1.0)).filled(gradient));
        picture.colors().map(|it| it.r).collect()
    };
    let red = |level| Color::rgb(level, 0, 0);
    let ramp = Gradient::linear(vec2(1.5, 0.0), vec2(5.5, 0.0), BLACK, red(200));
    assert_eq!(reds(&ramp), [0, 0, 50, 100, 150, 200, 200, 200]);
    assert_eq!(reds(&ramp.stop(0.5, red(20))), [0, 0, 10, 20, 110, 200, 200, 200]);
    let glow = Gradient::radial(vec2(2.5, 0.5), 5.0, red(250), RED.faded(0.0));
    assert_eq!(reds(&glow), [150, 200, 250, 200, 150, 100, 50, 0]);
    assert_eq!(reds(&Gradient::radial(Vec2::ZERO, 0.0, BLACK, red(9))), [9; 8]);
}

#[test]
fn a_gradient_moves_with_its_shape() {
    let split = Gradient::linear(Vec2::ZERO, vec2(2.0, 0.0), RED, BLUE);
    let split = split.stop(0.5, RED).stop(0.5, BLUE);
    let picture = Easel::clear(5, 1).paint(|list| {
        list.push_transform(Affine2::from_scale_angle_translation(
            vec2(2.0, 1.0),
            PI,
            vec2(5.0, 1.0),
        ));
        list.draw(Shape::rect(Rect::new(0.0, 0.0, 2.0, 1.0)).filled(&split));
    });
    assert_eq!(letters(&picture), ".BBRR");
}

#[test]
fn shapes_and_the_sprites_between_them_keep_their_order_in_one_draw_call() {
    let mut easel = Easel::new(400, 2);
    let picture = easel.paint(|list| {
        for x in (0..400).step_by(2).map(|x| x as f32) {
            list.draw(Shape::rect(Rect::new(x, 0.0, 9.0, 2.0)).filled(RED));
            list.draw(Rect::new(x + 1.0, 0.0, 9.0, 2.0).filled(BLUE));
        }
        list.draw(Shape::circle(vec2(500.0, 0.0), 1.0));
    });
    assert_eq!((row(&picture, 0), easel.stats.draw_calls), ([RED, BLUE].repeat(200), 1));
}

#[test]
fn a_sprite_among_shapes_looks_as_it_does_alone() {
    let mut easel = Easel::new(40, 40);
    let art = easel.add(&unique(8, 8)).at(20.0, 20.0).tint(Color::rgb(255, 200, 90)).flash(0.2);
    let unseen = Shape::circle(vec2(-9.0, -9.0), 1.0);
    for sprite in [art.scaled(3.0).flip_x(true), art.scaled(2.3).rotated(0.4), art.scaled(0.4)] {
        let sprite = sprite.sampling(Sampling::Linear).opacity(0.8);
        let among = easel.paint(|list| {
            list.draw(unseen);
            list.draw(sprite);
            list.draw(unseen);
        });
        assert!(largest_difference(&among, &easel.show(sprite)) <= 1);
    }
}

#[test]
fn a_shape_sorts_by_its_middle_with_its_outline() {
    let picture = Easel::new(8, 8).paint(|list| {
        list.set_layer(Layer::y_sorted(0));
        list.draw(Image::WHITE.at(2.0, 5.0).size(4.0, 20.0).tint(GREEN));
        list.draw(Shape::rect(Rect::new(0.0, 0.0, 8.0, 8.0)).filled(RED).outlined(BLUE, 2.0));
        list.draw(Image::WHITE.at(6.0, 3.0).size(4.0, 20.0));
    });
    assert_eq!(row(&picture, 4), [GREEN, GREEN, GREEN, GREEN, RED, RED, RED, BLUE]);
}

#[test]
fn a_shape_is_lit_shaded_clipped_and_painted_as_a_sprite_is() {
    let mut easel = Easel::new(8, 4);
    let wgsl = "fn shade(pixel: Pixel) -> vec4f { return vec4f(pixel.uv, 1.0, 1.0); }";
    let material = easel.assets().shader_from_source("uv", wgsl).unwrap().material();
    let target = easel.assets().target(8, 4).unwrap();
    let area = Rect::new(1.0, 0.0, 6.0, 4.0);
    let mut show = |draw: &dyn Fn(&mut DrawList)| {
        easel.assets().paint(target, |list| {
            list.set_lighting(Lighting::new(Color::rgb(255, 128, 64)));
            list.set_material(&material);
            list.push_clip(Rect::new(0.0, 1.0, 5.0, 2.0));
            draw(list);
        });
        easel.show(target.at(4.0, 2.0))
    };
    let shape = show(&|list| list.draw(Shape::rect(area)));
    assert_eq!(extent(&shape), Some([1, 1, 4, 2]));
    assert!(largest_difference(&shape, &show(&|list| list.draw(area.filled(WHITE)))) <= 1);
}

#[test]
fn a_shader_sees_a_shapes_paint_and_size_and_stays_within_its_edge() {
    let mut easel = Easel::new(240, 200);
    let wgsl = "fn shade(pixel: Pixel) -> vec4f {
        return vec4f(pixel.size / 255.0, (pixel.color.r + color_at(pixel.uv).g) / 2.0, 1.0);
    }";
    let material = easel.assets().shader_from_source("seen", wgsl).unwrap().material();
    let (paint, center) = (Color::rgb(100, 60, 0), vec2(120.0, 100.0));
    let flat = Gradient::radial(center, 9.0, paint, paint);
    for (shape, size) in [
        (Shape::ellipse(center, vec2(20.0, 10.0)).filled(paint), [40, 20]),
        (Shape::regular_polygon(center, 90.0, 400, 0.0).filled(&flat), [180, 180]),
    ] {
        let picture = easel.paint(|list| {
            list.set_material(&material);
            list.draw(shape);
        });
        assert_near(picture.get(120, 100), Color::rgb(size[0], size[1], 80));
        assert_eq!(extent(&picture), extent(&easel.show(shape)));
    }
}

#[test]
fn a_shape_with_no_area_or_a_bad_number_draws_nothing() {
    let (mut easel, at) = (Easel::new(16, 16), vec2(8.0, 8.0));
    let broken = [Vec2::ZERO, vec2(16.0, 0.0), Vec2::NAN, vec2(0.0, 16.0)];
    for shape in [
        Shape::circle(at, 0.0),
        Shape::circle(at, -4.0),
        Shape::circle(at, f32::NAN),
        Shape::circle(Vec2::INFINITY, 4.0),
        Shape::ring(at, 6.0, 3.0),
        Shape::circle(at, 6.0).sector(f32::NAN, 1.0),
        Shape::circle(at, 6.0).sector(1.0, 0.0),
        Shape::arc(at, 6.0, 1.0, f32::INFINITY),
        Shape::rounded_rect(Rect::new(12.0, 12.0, -8.0, -8.0), 2.0),
        Shape::regular_polygon(at, 6.0, 2, 0.0),
        Shape::polygon(&[]),
        Shape::polygon(&broken),
        Shape::polygon(&[Vec2::ZERO, at]),
        Shape::polyline(&broken),
        Shape::polyline(&[at]),
        Shape::spline(&[]),
        Shape::cubic_path(&broken),
        Shape::line(Vec2::ZERO, at).outlined(WHITE, -2.0),
        Shape::line(Vec2::ZERO, at).outlined(WHITE, f32::NAN),
    ] {
        assert_eq!(extent(&easel.show(shape)), None, "{shape:?}");
    }
}

#[test]
fn any_numbers_at_all_are_survived_and_leave_later_drawing_right() {
    let (mut easel, mut dice) = (Easel::new(24, 24), Dice(1));
    easel.list.set_viewport(easel.viewport);
    let odd = [0.0, -0.0, 1e-30, -1.0, 1e9, -1e20, f32::MAX, f32::INFINITY, f32::NAN];
    for round in 0..400 {
        let mut number = || match dice.below(40) as usize {
            index @ 0..9 => odd[index],
            _ => dice.between(-8.0, 32.0),
        };
        let points = [0; 7].map(|_| vec2(number(), number()));
        let [a, b, c, d, ..] = points;
        let vertices = points.map(|it| Vertex::new(it).uv(number(), number()));
        let gradient = Gradient::linear(a, d, RED, BLUE).stop(number(), GREEN);
        let picture = easel.paint(|list| {
            let camera = Camera::centered_on(d).zoom(number()).rotated(number());
            list.set_camera(
                [Camera::SCREEN, camera, camera.viewport(Rect { min: a, max: b })][round % 3],
            );
            list.push_transform([Affine2::IDENTITY, Affine2::from_cols(a, b, c)][round / 3 % 2]);
            list.push_mask(Shape::circle(a, number()));
            list.draw(
                Image::WHITE
                    .at(number(), number())
                    .scaled(number())
                    .tiling(Rect { min: c, max: d }),
            );
            list.pop_mask();
            for shape in [
                Shape::ellipse(a, b).sector(number(), number()),
                Shape::ring(a, number(), number()),
                Shape::arc(a, number(), number(), number()),
                Shape::rounded_rect(Rect { min: a, max: b }, number()),
                Shape::polygon_with_holes(&points, &[&[], &[a, b, c]]),
                Shape::spline(&points),
            ] {
                list.draw(
                    shape.filled(&gradient).outlined(RED, number()).hard_edges(round % 5 == 0),
                );
            }
            list.draw(Mesh::fan(&vertices));
            list.draw(Text::new("a").rotated(number()).scaled(number()).at(number(), number()));
            list.apply_effect(&Effect::blur(number()));
            list.pop_transform();
            list.set_camera(Camera::SCREEN);
            list.draw(Shape::rect(Rect::new(0.0, 0.0, 24.0, 24.0)).filled(GREEN));
        });
        assert_eq!(count(&picture, GREEN), 24 * 24, "round {round}");
    }
}
