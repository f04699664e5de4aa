//! Meshes, tilings and transforms.

use std::f32::consts::{FRAC_PI_2, PI};

use sprightly::prelude::*;

use crate::files::{lettered, letters};
use crate::support::*;

/// In the order of a strip, showing the image `repeats` times each way.
fn quad(area: Rect, repeats: f32) -> [Vertex; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|it| Vertex::new(area.min + it * area.size()).uv(it.x * repeats, it.y * repeats))
}

#[test]
fn every_topology_shows_an_image_exactly() {
    let mut easel = Easel::new(16, 16);
    let image = easel.add(&unique(16, 16));
    let strip @ [a, b, c, d] = quad(Rect::new(0.0, 0.0, 16.0, 16.0), 1.0);
    for mesh in [
        Mesh::strip(&strip),
        Mesh::fan(&[a, b, d, c]),
        Mesh::triangles(&[a, b, c, c, b, d]),
        Mesh::indexed(&strip, &[0, 1, 3, 3, 2, 0]),
    ] {
        assert_eq!(easel.show(mesh.image(image)), unique(16, 16));
    }
}

#[test]
fn vertex_colours_blend_across_a_triangle() {
    let [a, b, c, d] = quad(Rect::new(-0.5, 0.0, 5.0, 1.0), 1.0);
    let corners = [a.color(RED), b.color(BLUE.faded(0.0)), c.color(RED), d.color(BLUE.faded(0.0))];
    let picture = Easel::new(4, 1).show(Mesh::strip(&corners));
    assert_eq!(row(&picture, 0), [204, 153, 102, 51].map(|red| Color::rgb(red, 0, 0)));
}

#[test]
fn a_part_of_an_image_repeats_with_nothing_of_its_neighbours() {
    let mut easel = Easel::clear(6, 3);
    let strip = easel.add(&lettered("BRGB"));
    let middle = easel.assets().part(strip, 1, 0, 2, 1).unwrap();
    let corners = quad(Rect::new(0.0, 0.0, 6.0, 3.0), 3.0);
    assert_eq!(letters(&easel.show(Mesh::strip(&corners).image(middle))), "RGRGRG RGRGRG RGRGRG");
    let smooth = middle.at(0.3, 0.0).scaled(1.7).sampling(Sampling::Linear);
    assert!(easel.show(smooth.tiling(Rect::new(0.0, 0.0, 6.0, 3.0))).colors().all(|it| it.b == 0));
}

#[test]
fn an_image_in_several_pieces_or_trimmed_shows_whole_on_a_mesh() {
    let mut easel = Easel::new(3000, 2);
    let wide = Pixels::from_fn(3000, 2, |x, y| Color::rgb(x as u8, (x >> 8) as u8, 9 * y as u8));
    let image = easel.add(&wide);
    let corners = quad(Rect::new(0.0, 0.0, 3000.0, 2.0), 1.0);
    assert!(easel.show(Mesh::strip(&corners).image(image)) == wide);

    let mut easel = Easel::clear(12, 1);
    let file = crate::aseprite_file::AsepriteFile::of_frames(&["...RG."]);
    easel.assets().embed("thin.ase", file.bytes());
    let frame = easel.assets().image("thin.ase").unwrap();
    assert_eq!(letters(&easel.show(frame.tiling(Rect::new(0.0, 0.0, 12.0, 1.0)))), "...RG....RG.");
}

#[test]
fn a_bad_triangle_is_left_out_and_the_rest_are_drawn() {
    let mut easel = Easel::new(8, 8);
    let [a, b, c, d] = quad(Rect::new(0.0, 0.0, 8.0, 8.0), 1.0);
    let half = easel.show(Mesh::triangles(&[a, b, c]));
    assert_eq!(easel.show(Mesh::indexed(&[a, b, c, d], &[1, 2, 4, 0, 1, 2, 3])), half);
    assert_eq!(easel.show(Mesh::strip(&[a, b, c, Vertex::new(Vec2::NAN)])), half);
    assert_eq!(extent(&easel.show(&Retained::from(Mesh::fan(&[a])))), None);
}

#[test]
fn a_kept_mesh_uploads_nothing_however_it_is_moved() {
    let mut easel = Easel::new(32, 32);
    let image = easel.add(&unique(8, 8));
    let corners = quad(Rect::new(0.0, 0.0, 8.0, 8.0), 1.0).repeat(500);
    let mesh = Mesh::strip(&corners).image(image);
    let kept = Retained::from(mesh);
    easel.show(&kept);
    let place = Affine2::from_scale_angle_translation(vec2(2.0, 3.0), FRAC_PI_2, vec2(28.0, 4.0));
    let mut moved = |draw: &dyn Fn(&mut DrawList)| {
        let picture = easel.paint(|list| {
            list.push_transform(place);
            draw(list);
        });
        (picture, easel.stats.upload_bytes)
    };
    let (got, bytes) = moved(&|list| list.draw(&kept));
    assert_eq!((extent(&got), bytes < 1024), (Some([4, 4, 24, 16]), true));
    assert_eq!(got, moved(&|list| list.draw(mesh)).0);
}

#[test]
fn a_tiling_scrolls_scales_and_stays_exact_far_from_its_start() {
    let mut easel = Easel::clear(7, 1);
    let image = easel.add(&lettered("RGB"));
    let mut tiled = |it: Sprite| letters(&easel.show(it.tiling(Rect::new(1.0, 0.0, 5.0, 1.0))));
    assert_eq!(tiled(image.at(0.0, 0.0)), ".RGBRG.");
    assert_eq!(tiled(image.at(1.0, 0.0)), ".BRGBR.");
    assert_eq!(tiled(image.at(-3_000_001.0, 0.0)), ".GBRGB.");
    assert_eq!(tiled(image.at(0.0, 0.0).scaled(2.0)), ".RRGGB.");
    assert_eq!(tiled(image.at(0.0, 0.0).flip_x(true)), ".BGRBG.");
}

#[test]
fn transforms_nest_and_share_a_draw_call() {
    let mut easel = Easel::clear(6, 4);
    let image = easel.add(&lettered("RG")).at(0.0, 0.0).pivot(0.0, 0.0);
    let picture = easel.paint(|list| {
        list.push_transform(Affine2::from_translation(vec2(2.0, 0.0)));
        list.push_transform(Affine2::from_scale_angle_translation(
            vec2(2.0, 1.0),
            FRAC_PI_2,
            Vec2::ZERO,
        ));
        list.draw(image);
        list.pop_transform();
        list.draw(image);
        list.push_transform(Affine2::from_cols(Vec2::NEG_X, Vec2::Y, vec2(4.0, 3.0)));
        list.draw(image);
        (0..5).for_each(|_| list.pop_transform());
        list.draw(Shape::rect(Rect::new(0.0, 3.0, 1.0, 1.0)).filled(BLUE));
    });
    assert_eq!(letters(&picture), ".RRG.. .R.... .G.... BG..GR");
    assert_eq!(easel.stats.draw_calls, 1);
}

#[test]
fn a_skewed_sprite_leans() {
    let mut easel = Easel::clear(5, 3);
    let image = easel.add(&lettered("RG RG BW")).at(0.0, 0.0).pivot(0.0, 0.0);
    let picture = easel.paint(|list| {
        list.push_transform(Affine2::from_cols(Vec2::X, Vec2::ONE, vec2(-0.5, 0.0)));
        list.draw(image);
    });
    assert_eq!(letters(&picture), "RG... .RG.. ..BW.");
}

#[test]
fn tiles_show_no_crack_under_a_transform_that_turns_or_mirrors_them() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(150, 150), 3.125);
    easel.list.set_viewport(easel.viewport);
    for (scale, radians) in [(Vec2::ONE, 0.3), (Vec2::ONE, FRAC_PI_2), (vec2(-1.3, 1.0), 0.0)] {
        let picture = easel.paint(|list| {
            list.push_transform(Affine2::from_scale_angle_translation(
                scale,
                radians,
                vec2(24.3, 24.0),
            ));
            for index in 0..100 {
                let corner = ivec2(index % 10 - 5, index / 10 - 5).as_vec2() * 7.0;
                list.draw(Rect::from_corner(corner, Vec2::splat(7.0)).filled(WHITE.faded(0.4)));
            }
        });
        assert_eq!(count(&picture, Color::rgb(102, 102, 102)), 150 * 150, "{scale}, {radians}");
    }
}

#[test]
fn all_of_a_followed_hero_under_a_transform_is_steady() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(90, 90), 3.0);
    easel.list.set_viewport(easel.viewport);
    let art = easel.add(&unique(4, 4));
    for is_art in [false, true] {
        let pictures = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|frame| {
            let hero = frame * vec2(0.377, 0.213);
            easel.paint(|list| {
                list.push_transform(Affine2::from_translation(hero));
                list.set_camera(Camera::centered_on(hero).following(hero).art_resolution(is_art));
                list.draw(Shape::circle(Vec2::ZERO, 5.0));
                list.draw(art.at(0.0, -7.3));
                list.push_transform(Affine2::from_translation(vec2(6.4, 0.0)));
                list.draw(art.at(0.0, 0.0));
            })
        });
        assert!(pictures.iter().all(|it| largest_difference(it, &pictures[0]) <= 1), "{is_art}");
    }
}

type Drawing = Box<dyn Fn(&mut DrawList)>;

fn everything(easel: &mut Easel) -> Vec<Drawing> {
    let image = easel.add(&unique(8, 8));
    let panel = easel.assets().nine_slice(image, Borders::all(2)).unwrap();
    let sprite = image.at(12.0, 8.0);
    let (kept, mut swarm) = (Retained::from_iter([sprite]), Swarm::new());
    swarm.add(SwarmSprite::new(sprite));
    let area = Rect::new(3.0, 2.0, 20.0, 12.0);
    vec![
        Box::new(move |list| list.draw(sprite)),
        Box::new(move |list| list.draw(&kept)),
        Box::new(move |list| list.draw(&swarm)),
        Box::new(move |list| list.draw(panel.filling(area))),
        Box::new(move |list| list.draw(image.tiling(area))),
        Box::new(move |list| list.draw(Mesh::strip(&quad(area, 1.0)).image(image))),
        Box::new(move |list| list.draw(Shape::rounded_rect(area, 4.0).hard_edges(true))),
        Box::new(move |list| list.draw_parallel(&[sprite; 40_000], |it| *it)),
        Box::new(|list| list.draw(Text::new("Fig").at(3.0, 1.0))),
    ]
}

#[test]
fn everything_that_can_be_drawn_follows_a_transform_and_a_turned_camera() {
    let mut easel = Easel::new(32, 32);
    for (index, draw) in everything(&mut easel).iter().enumerate() {
        let upright = easel.paint(draw);
        let want = Pixels::from_fn(32, 32, |x, y| upright.get(31 - x, 31 - y));
        let transformed = easel.paint(|list| {
            list.push_transform(Affine2::from_angle_translation(PI, vec2(32.0, 32.0)));
            draw(list);
        });
        let turned = easel.paint(|list| {
            list.set_camera(Camera::centered_on(vec2(16.0, 16.0)).rotated(PI));
            draw(list);
        });
        // Turned text is neither hinted nor moved to whole pixels.
        let is_text = index == 8;
        for got in [transformed, turned] {
            let [got_box, want_box] = [&got, &want].map(|it| extent(it).unwrap());
            assert!(got_box.iter().zip(want_box).all(|(a, b)| a.abs_diff(b) <= 2), "{index}");
            assert!(is_text || got == want, "{index}");
        }
    }
}

#[test]
fn nothing_is_drawn_under_a_singular_or_broken_transform() {
    let mut easel = Easel::new(32, 32);
    let flat = Affine2::from_cols(Vec2::ONE, Vec2::ONE, Vec2::ZERO);
    for (index, draw) in everything(&mut easel).iter().enumerate() {
        for transform in [flat, Affine2::from_scale(vec2(1.0, 0.0)), Affine2::ZERO, Affine2::NAN] {
            let picture = easel.paint(|list| {
                list.push_transform(transform * Affine2::from_translation(Vec2::splat(0.25)));
                draw(list);
            });
            assert_eq!(extent(&picture), None, "{index} under {transform}");
        }
    }
}

#[test]
fn everything_that_can_be_drawn_makes_a_mask_and_shows_through_one() {
    let mut easel = Easel::clear(32, 32);
    let (all, left) = (Rect::new(0.0, 0.0, 32.0, 32.0), Rect::new(0.0, 0.0, 12.0, 32.0));
    for (index, draw) in everything(&mut easel).iter().enumerate() {
        let plain = easel.paint(draw);
        let through = easel.paint(|list| {
            list.push_mask(Shape::rect(left));
            draw(list);
        });
        let want = |x, y| if x < 12 { plain.get(x, y) } else { Color::TRANSPARENT };
        assert!(largest_difference(&through, &Pixels::from_fn(32, 32, want)) <= 2, "{index}");

        let stencil = easel.paint(|list| {
            list.push_mask(draw);
            list.draw(all.filled(WHITE));
        });
        assert!(
            stencil.colors().zip(plain.colors()).all(|(a, b)| a.a.abs_diff(b.a) <= 2),
            "{index}"
        );
    }
}

#[test]
fn a_target_keeps_all_of_a_freed_part_that_lies_on_two_pages() {
    let mut easel = Easel::new(100, 1);
    let (wide, target) = (easel.add(&solid(2100, 1, RED)), easel.assets().target(100, 1).unwrap());
    let part = easel.assets().part(wide, 2000, 0, 100, 1).unwrap();
    easel.assets().paint(target, |list| list.draw(part.tiling(Rect::new(0.0, 0.0, 100.0, 1.0))));
    easel.assets().free_image(wide);
    assert_eq!(count(&easel.show(target.at(50.0, 0.5)), RED), 100);
}
