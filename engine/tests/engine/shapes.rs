//! Shapes against tiny-skia, which shares no code with the engine.

use std::f32::consts::TAU;

use sprightly::prelude::*;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use crate::support::*;

const SIDE: u32 = 64;
/// tiny-skia takes four rows of samples in a pixel, so it draws larger and is averaged.
const FINER: u32 = 8;
const ZIGZAG: [Vec2; 5] =
    [vec2(9.3, 50.0), vec2(20.0, 14.2), vec2(33.0, 44.0), vec2(52.0, 36.5), vec2(46.0, 10.0)];

/// White on black. `transform` leads to real pixels.
fn reference(path: &Path, transform: Affine2, side: u32) -> Pixels {
    let [a, b, c, d, x, y] = transform.to_cols_array().map(|it| it * FINER as f32);
    let mut mask = Mask::new(side * FINER, side * FINER).unwrap();
    mask.fill_path(path, FillRule::EvenOdd, true, Transform::from_row(a, b, c, d, x, y));
    averaged(&mask, side)
}

fn stroked(path: &Path, stroke: &Stroke, transform: Affine2, side: u32) -> Pixels {
    let [a, b, c, d, x, y] = transform.to_cols_array().map(|it| it * FINER as f32);
    let mut mask = Mask::new(side * FINER, side * FINER).unwrap();
    let outline = path.stroke(stroke, 64.0).unwrap();
    mask.fill_path(&outline, FillRule::Winding, true, Transform::from_row(a, b, c, d, x, y));
    averaged(&mask, side)
}

fn averaged(mask: &Mask, side: u32) -> Pixels {
    Pixels::from_fn(side, side, |x, y| {
        let at = |n: u32| (y * FINER + n / FINER) * side * FINER + x * FINER + n % FINER;
        let sum: u32 = (0..FINER * FINER).map(|n| u32::from(mask.data()[at(n) as usize])).sum();
        let level = ((sum + FINER * FINER / 2) / (FINER * FINER)) as u8;
        Color::rgb(level, level, level)
    })
}

fn path(runs: &[&[Vec2]], is_closed: bool) -> Path {
    let mut builder = PathBuilder::new();
    for run in runs {
        builder.move_to(run[0].x, run[0].y);
        run[1..].iter().for_each(|point| builder.line_to(point.x, point.y));
        if is_closed {
            builder.close();
        }
    }
    builder.finish().unwrap()
}

fn arc(center: Vec2, radii: Vec2, start: f32, sweep: f32) -> Vec<Vec2> {
    (0..=200).map(|n| center + radii * Vec2::from_angle(start + sweep * n as f32 / 200.0)).collect()
}

fn oval(center: Vec2, radii: Vec2) -> Path {
    let (corner, size) = (center - radii, 2.0 * radii);
    let area = tiny_skia::Rect::from_xywh(corner.x, corner.y, size.x, size.y).unwrap();
    PathBuilder::from_oval(area).unwrap()
}

fn rounded(area: Rect, radius: f32) -> Path {
    let Rect { min, max } = area.grown(-radius);
    let centers = [max, vec2(min.x, max.y), min, vec2(max.x, min.y)];
    let corner = |n: usize| arc(centers[n], Vec2::splat(radius), n as f32 * TAU / 4.0, TAU / 4.0);
    path(&[&(0..4).flat_map(corner).collect::<Vec<_>>()], true)
}

fn pen(width: f32) -> Stroke {
    Stroke { width, miter_limit: 4.0, ..Stroke::default() }
}

/// No pixel is more than `most` levels out, and along the edges the mean error is under 3%.
#[track_caller]
fn assert_alike(name: &str, got: &Pixels, want: &Pixels, most: u8) {
    let pairs: Vec<_> = got.colors().zip(want.colors()).map(|(a, b)| (a.r, b.r)).collect();
    let edges = pairs.iter().filter(|(_, want)| (1..255).contains(want)).count();
    let total: usize = pairs.iter().map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    let (largest, mean) = (largest_difference(got, want), total as f32 / edges as f32);
    assert!(edges > 20 && largest <= most && mean < 7.5, "{name}: {largest} at most, {mean} mean");
}

fn closed_shapes(check: &mut dyn FnMut(&str, Shape, Path)) {
    let (center, radii, area) =
        (vec2(31.3, 32.6), vec2(26.0, 13.5), Rect::new(8.3, 12.5, 47.0, 35.2));
    let round = Vec2::splat;
    check("circle", Shape::circle(center, 21.4), oval(center, round(21.4)));
    check("ellipse", Shape::ellipse(center, radii), oval(center, radii));
    check("rounded", Shape::rounded_rect(area, 9.0), rounded(area, 9.0));
    check("rectangle", Shape::rect(area), rounded(area, 0.0));
    let rims = [24.0, 11.0].map(|radius| arc(center, round(radius), 0.0, TAU));
    check("ring", Shape::ring(center, 11.0, 24.0), path(&[&rims[0], &rims[1]], true));
    let slice = [arc(center, round(24.0), 1.0, -4.0), vec![center]].concat();
    check("pie", Shape::circle(center, 24.0).sector(1.0, -4.0), path(&[&slice], true));
    let band = [arc(center, round(24.0), 0.5, 3.5), arc(center, round(11.0), 4.0, -3.5)].concat();
    check("sector", Shape::ring(center, 11.0, 24.0).sector(0.5, 3.5), path(&[&band], true));
    let [a, b, c] = [ZIGZAG[0], ZIGZAG[1], ZIGZAG[3]];
    check("triangle", Shape::triangle(a, b, c), path(&[&[a, b, c]], true));
    let five = [0.0, 1.0, 2.0, 3.0, 4.0].map(|n| center + 25.0 * Vec2::from_angle(n * TAU / 5.0));
    check("pentagon", Shape::regular_polygon(center, 25.0, 5, 0.0), path(&[&five], true));
    let arrow = [vec2(8.0, 9.5), vec2(56.0, 30.0), vec2(10.0, 56.0), vec2(22.5, 33.0)];
    check("concave", Shape::polygon(&arrow), path(&[&arrow], true));
    let hole = [vec2(24.0, 24.0), vec2(41.0, 29.0), vec2(27.0, 41.5)];
    check("holed", Shape::polygon_with_holes(&five, &[&hole]), path(&[&five, &hole], true));
}

#[test]
fn every_fill_matches_the_reference() {
    let mut easel = Easel::new(SIDE, SIDE);
    closed_shapes(&mut |name, shape, path| {
        assert_alike(name, &easel.show(shape), &reference(&path, Affine2::IDENTITY, SIDE), 28);
    });
}

/// At a sharp corner, coverage by distance differs from coverage by area.
#[test]
fn every_outline_matches_the_reference() {
    let mut easel = Easel::new(SIDE, SIDE);
    closed_shapes(&mut |name, shape, path| {
        for width in [1.5, 5.0] {
            let want = stroked(&path, &pen(width), Affine2::IDENTITY, SIDE);
            assert_alike(name, &easel.show(shape.outlined(WHITE, width)), &want, 96);
        }
    });
}

#[test]
fn every_join_and_cap_matches_the_reference() {
    let mut easel = Easel::new(SIDE, SIDE);
    let joins = [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel];
    let caps = [LineCap::Butt, LineCap::Round, LineCap::Square];
    for (join, line_join) in [Join::Miter, Join::Round, Join::Bevel].into_iter().zip(joins) {
        for (cap, line_cap) in [Cap::Butt, Cap::Round, Cap::Square].into_iter().zip(caps) {
            let got = easel.show(Shape::polyline(&ZIGZAG).outlined(WHITE, 7.0).join(join).cap(cap));
            let stroke = Stroke { line_join, line_cap, ..pen(7.0) };
            let want = stroked(&path(&[&ZIGZAG], false), &stroke, Affine2::IDENTITY, SIDE);
            assert_alike(&format!("{join:?} {cap:?}"), &got, &want, 96);
        }
    }
}

#[test]
fn curves_match_the_reference() {
    let mut easel = Easel::new(SIDE, SIDE);
    let [a, b, c, d, _] = ZIGZAG;
    let [mut quadratic, mut cubic] = [PathBuilder::new(), PathBuilder::new()];
    quadratic.move_to(a.x, a.y);
    quadratic.quad_to(b.x, b.y, d.x, d.y);
    cubic.move_to(a.x, a.y);
    cubic.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
    let rim = arc(vec2(32.0, 32.0), Vec2::splat(20.0), 1.0, 4.0);
    for (name, shape, path) in [
        ("quadratic", Shape::quadratic_bezier(a, b, d), quadratic.finish().unwrap()),
        ("cubic", Shape::cubic_bezier(a, b, c, d), cubic.clone().finish().unwrap()),
        ("chain", Shape::cubic_path(&ZIGZAG), cubic.finish().unwrap()),
        ("arc", Shape::arc(vec2(32.0, 32.0), 20.0, 1.0, 4.0), path(&[&rim], false)),
    ] {
        let want = stroked(&path, &pen(5.0), Affine2::IDENTITY, SIDE);
        assert_alike(name, &easel.show(shape.outlined(WHITE, 5.0)), &want, 64);
    }
    let spline = easel.show(Shape::spline(&ZIGZAG).outlined(WHITE, 4.0).cap(Cap::Round));
    assert!(ZIGZAG.iter().all(|it| spline.get(it.x as u32, it.y as u32) == WHITE));
}

#[test]
fn shapes_match_under_a_skew_a_turned_camera_and_a_window_scale() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(160, 160), 1.25);
    let skew = Affine2::from_cols(vec2(0.9, 0.2), vec2(-0.3, 0.6), vec2(12.0, 6.0));
    let camera = Camera::centered_on(vec2(32.0, 32.0)).zoom(2.0).rotated(0.5).snapping(false);
    let to_px = Affine2::from_scale_angle_translation(Vec2::splat(2.5), -0.5, Vec2::splat(80.0))
        * Affine2::from_translation(vec2(-32.0, -32.0))
        * skew;
    closed_shapes(&mut |name, shape, path| {
        let mut show = |shape: Shape| {
            easel.paint(|list| {
                list.set_camera(camera);
                list.push_transform(skew);
                list.draw(shape);
            })
        };
        assert_alike(name, &show(shape), &reference(&path, to_px, 160), 48);
        let want = stroked(&path, &pen(4.0), to_px, 160);
        assert_alike(name, &show(shape.outlined(WHITE, 4.0)), &want, 96);
    });
}

/// A wobbly ring of points, which is cut into many cells.
fn coast(points: u32) -> Vec<Vec2> {
    let point = |turn: f32| {
        let reach = 95.0 + 20.0 * (7.0 * turn).sin() + 6.0 * (31.0 * turn).sin();
        vec2(128.3, 127.6) + reach * Vec2::from_angle(turn)
    };
    (0..points).map(|n| point(TAU * n as f32 / points as f32)).collect()
}

#[test]
fn a_large_outline_is_cut_into_cells_that_show_no_seam() {
    let (mut easel, points) = (Easel::new(256, 256), coast(2000));
    let outline = path(&[&points], true);
    let want = reference(&outline, Affine2::IDENTITY, 256);
    assert_alike("fill", &easel.show(Shape::polygon(&points)), &want, 28);
    assert!(easel.stats.sprites > 50);
    let stroke = Stroke { line_join: LineJoin::Round, ..pen(3.0) };
    let got = easel.show(Shape::polygon(&points).outlined(WHITE, 3.0).join(Join::Round));
    assert_alike("outline", &got, &stroked(&outline, &stroke, Affine2::IDENTITY, 256), 96);
}

#[test]
fn cells_repeat_each_point_only_a_few_times_however_dense_the_outline() {
    let mut easel = Easel::new(256, 256);
    for points in [2_000, 20_000, 200_000] {
        easel.show(Shape::polygon(&coast(points)).filled(WHITE).outlined(RED, 1.0));
        let copies = easel.stats.upload_bytes as f32 / (2 * 16 * points) as f32;
        assert!(copies < 6.0, "{copies} for {points}");
    }
}

#[test]
fn a_polygon_that_crosses_itself_is_inside_and_outside_by_turns() {
    let star = [0.0, 2.0, 4.0, 1.0, 3.0].map(|n| 32.0 + 30.0 * Vec2::from_angle(n * TAU / 5.0));
    let got = Easel::new(SIDE, SIDE).show(Shape::polygon(&star));
    let want = reference(&path(&[&star], true), Affine2::IDENTITY, SIDE);
    // One signed area cannot tell both sides of a crossing apart, in the pixel that holds it.
    let wrong = got.colors().zip(want.colors()).filter(|(a, b)| a.r.abs_diff(b.r) > 28).count();
    assert!(wrong <= 5 && got.get(32, 32) == BLACK, "{wrong}");
}

#[test]
fn a_translucent_outline_never_overlaps_itself() {
    let (mut easel, mut dice) = (Easel::new(SIDE, SIDE), Dice(5));
    for join in [Join::Miter, Join::Round, Join::Bevel] {
        let mut point = |_| vec2(dice.between(4.0, 60.0), dice.between(4.0, 60.0));
        let scribble: Vec<_> = (0..40).map(&mut point).collect();
        let line = Shape::polyline(&scribble).outlined(WHITE.faded(0.4), 6.0).join(join);
        assert_eq!(easel.show(line).colors().map(|it| it.r).max(), Some(102));
    }
}
