//! Blend modes and masks.

use sprightly::prelude::*;

use crate::files::{lettered, letters};
use crate::support::*;

const BEHIND: Color = Color::rgb(200, 100, 40);
const FRONT: Color = Color::rgb(128, 51, 255);
const ALL: Rect = Rect::new(0.0, 0.0, 8.0, 8.0);

fn columns(first: f32, count: f32) -> Shape<'static> {
    Shape::rect(Rect::new(first, 0.0, count, 8.0))
}

#[test]
fn each_blend_mode_follows_its_formula_however_a_sprite_is_drawn() {
    let mut easel = Easel::new(8, 8);
    for (blend, opacity, want) in [
        (Blend::Multiply, 1.0, Color::rgb(100, 20, 40)),
        (Blend::Multiply, 0.5, Color::rgb(150, 60, 40)),
        (Blend::Screen, 1.0, Color::rgb(228, 131, 255)),
        (Blend::Screen, 0.5, Color::rgb(214, 116, 148)),
        (Blend::Add, 0.2, Color::rgb(226, 110, 91)),
        (Blend::Erase, 1.0, Color::TRANSPARENT),
    ] {
        let sprite = ALL.filled(FRONT).opacity(opacity).blend(blend);
        let (kept, mut swarm) = (Retained::from_iter([sprite]), Swarm::new());
        swarm.add(SwarmSprite::new(sprite));
        let corners = [vec2(0.0, 0.0), vec2(20.0, 0.0), vec2(0.0, 20.0)].map(Vertex::new);
        let mesh = Mesh::triangles(&corners).tint(FRONT).opacity(opacity).blend(blend);
        let crowd: Vec<_> = (0..40_000).map(|it| sprite.scaled(f32::from(it == 777))).collect();
        let ways: [&dyn Fn(&mut DrawList); 8] = [
            &|list| list.draw(sprite),
            &|list| list.draw(&kept),
            &|list| list.draw(&swarm),
            &|list| list.draw(sprite.tiling(ALL)),
            &|list| list.draw(mesh),
            &|list| list.draw(&Retained::from(mesh)),
            &|list| list.draw(Shape::rect(ALL).filled(FRONT).opacity(opacity).blend(blend)),
            &|list| list.draw_parallel(&crowd, |it| *it),
        ];
        for way in ways {
            for (layer, is_art) in [(Layer::new(0), false), (Layer::y_sorted(0), true)] {
                easel.viewport = Viewport::filling(uvec2(16, 16), 2.0);
                let picture = easel.paint(|list| {
                    list.set_camera(Camera::SCREEN.art_resolution(is_art));
                    list.set_layer(layer);
                    list.draw_sorted_at(-9.0, ALL.filled(BEHIND));
                    way(list);
                    list.draw_sorted_at(99.0, Rect::new(0.0, 0.0, 1.0, 1.0).filled(GREEN));
                });
                assert_near(picture.get(8, 8), want);
                assert_eq!(picture.get(0, 0), GREEN);
            }
        }
    }
}

#[test]
fn multiplying_under_lights_darkens_only_once() {
    let picture = Easel::new(8, 8).paint(|list| {
        list.set_lighting(Lighting::new(Color::rgb(128, 128, 128)));
        list.draw(ALL.filled(WHITE));
        list.draw(ALL.filled(Color::rgb(255, 128, 0)).blend(Blend::Multiply));
    });
    assert_near(picture.get(4, 4), Color::rgb(128, 64, 0));
}

#[test]
fn sprites_that_share_a_blend_mode_share_a_draw_call() {
    let mut easel = Easel::new(8, 8);
    easel.paint(|list| (0..500).for_each(|_| list.draw(ALL.filled(FRONT).blend(Blend::Multiply))));
    assert_eq!(easel.stats.draw_calls, 1);
}

#[test]
fn erasing_cuts_a_hole_in_a_target_and_not_in_what_is_behind_it() {
    let mut easel = Easel::new(4, 1);
    let fog = easel.assets().target(4, 1).unwrap();
    easel.assets().paint(fog, |list| {
        list.set_background(BLUE);
        list.draw(columns(1.0, 2.0).blend(Blend::Erase));
    });
    let picture = easel.paint(|list| {
        list.draw(ALL.filled(RED));
        list.draw(fog.at(2.0, 0.5));
    });
    assert_eq!(row(&picture, 0), [BLUE, RED, RED, BLUE]);
}

#[test]
fn masks_nest_in_every_mix_of_inside_and_outside() {
    let mut easel = Easel::clear(8, 1);
    for (inverted, want) in [
        ([false, false], "...RR..."),
        ([false, true], ".RR....."),
        ([true, false], ".....RR."),
        ([true, true], "R......R"),
    ] {
        let picture = easel.paint(|list| {
            for (mask, is_inverted) in
                [columns(1.0, 4.0), columns(3.0, 4.0)].into_iter().zip(inverted)
            {
                if is_inverted { list.push_inverted_mask(mask) } else { list.push_mask(mask) }
            }
            list.draw(ALL.filled(RED));
        });
        assert_eq!(letters(&picture), want);
    }
}

#[test]
fn popping_a_mask_brings_back_the_one_before_on_any_layer() {
    let picture = Easel::clear(8, 1).paint(|list| {
        list.push_mask(columns(1.0, 4.0));
        list.push_mask(columns(3.0, 4.0));
        list.set_layer(Layer::new(2));
        list.draw(ALL.filled(RED));
        list.pop_mask();
        list.set_layer(Layer::new(-1));
        list.draw(ALL.filled(GREEN));
        (0..3).for_each(|_| list.pop_mask());
        list.set_layer(Layer::new(-2));
        list.draw(ALL.filled(BLUE));
    });
    assert_eq!(letters(&picture), "BGGRRBBB");
}

#[test]
fn an_image_masks_by_its_alpha_where_the_camera_puts_it() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(14, 2), uvec2(5, 1), Scaling::Whole);
    let alphas = Pixels::from_fn(3, 1, |x, _| Color::rgba(0, 9, 0, [255, 0, 51][x as usize]));
    let mask = easel.add(&alphas).at(101.0, 0.0).pivot(0.0, 0.0);
    for is_art in [false, true] {
        let picture = easel.paint(|list| {
            list.set_camera(Camera::with_top_left(vec2(100.0, 0.0)).art_resolution(is_art));
            list.push_mask(mask);
            list.draw(ALL.moved(vec2(100.0, 0.0)).filled(WHITE));
        });
        let levels: Vec<_> = row(&picture, 1).iter().map(|it| it.r).collect();
        assert_eq!(levels, [0, 0, 0, 0, 255, 255, 0, 0, 51, 51, 0, 0, 0, 0]);
    }
}

#[test]
fn an_empty_mask_hides_everything_and_its_inverse_nothing() {
    let mut easel = Easel::clear(2, 1);
    for nothing in [Shape::polygon(&[]), columns(50.0, 4.0)] {
        let picture = easel.paint(|list| {
            list.push_inverted_mask(nothing);
            list.draw(ALL.filled(GREEN));
            list.push_mask(nothing);
            list.draw(ALL.filled(RED));
        });
        assert_eq!(picture, lettered("GG"));
    }
}

#[test]
fn a_mask_holds_in_a_painting_and_hundreds_can_share_a_frame() {
    let mut easel = Easel::new(600, 1);
    let target = easel.assets().target(600, 1).unwrap();
    easel.assets().paint(target, |list| {
        for x in (0..600).step_by(2) {
            list.push_mask(columns(x as f32, 1.0));
            list.draw(Rect::new(0.0, 0.0, 600.0, 1.0).filled(RED));
            list.pop_mask();
        }
    });
    assert_eq!(row(&easel.show(target.at(300.0, 0.5)), 0), [RED, BLACK].repeat(300));
}

#[test]
fn an_additive_sprite_or_shape_masks_as_any_other_does() {
    let picture = Easel::clear(4, 1).paint(|list| {
        list.push_mask(columns(0.0, 3.0).blend(Blend::Add));
        list.push_inverted_mask(Rect::new(1.0, 0.0, 1.0, 1.0).filled(WHITE).blend(Blend::Add));
        list.draw(ALL.filled(RED));
    });
    assert_eq!(letters(&picture), "R.R.");
}

#[test]
fn masks_out_of_view_count_for_nothing_and_too_many_in_view_are_an_error() {
    let mut easel = Easel::new(8, 8);
    let masked = |list: &mut DrawList, x: f32| {
        for _ in 0..40_000 {
            list.push_mask(columns(x, 1.0));
            list.draw(ALL.filled(RED));
            list.pop_mask();
        }
    };
    assert_eq!(extent(&easel.paint(|list| masked(list, 99.0))), None);
    masked(&mut easel.list, 0.0);
    let error = easel.canvas.render(&easel.list, &easel.viewport).unwrap_err();
    assert!(error.to_string().contains("masks"), "{error}");
}

#[test]
fn erasing_within_a_mask_cuts_into_it_however_it_is_drawn() {
    let mut easel = Easel::clear(8, 1);
    let hole = Rect::new(3.0, 0.0, 2.0, 1.0).filled(WHITE).blend(Blend::Erase);
    let kept = Retained::from_iter([hole]);
    let ways: [&dyn Fn(&mut DrawList); 3] =
        [&|list| list.draw(hole), &|list| list.draw(&kept), &|list| {
            list.draw(columns(3.0, 2.0).blend(Blend::Erase))
        }];
    for way in ways {
        let mask = |list: &mut DrawList| {
            list.draw(columns(1.0, 6.0).blend(Blend::Multiply));
            way(list);
        };
        let picture = easel.paint(|list| {
            list.push_mask(mask);
            list.draw(ALL.filled(RED));
            list.pop_mask();
            list.push_inverted_mask(mask);
            list.draw(ALL.filled(GREEN));
        });
        assert_eq!(letters(&picture), "GRRGGRRG");
    }
}

#[test]
fn parts_of_a_mask_that_overlap_get_through_a_soft_outer_mask_only_once() {
    let picture = Easel::new(4, 1).paint(|list| {
        list.push_mask(ALL.filled(WHITE).opacity(0.4));
        list.push_mask(|list: &mut DrawList| {
            list.draw(columns(0.0, 2.0));
            list.draw(columns(1.0, 2.0));
        });
        list.draw(ALL.filled(RED));
    });
    assert_eq!(row(&picture, 0).iter().map(|it| it.r).collect::<Vec<_>>(), [102, 102, 102, 0]);
}

#[test]
fn a_clip_cuts_the_shape_of_an_inverted_mask_and_not_what_lies_outside_it() {
    let picture = Easel::clear(8, 1).paint(|list| {
        list.push_inverted_mask(columns(6.0, 1.0));
        list.push_clip(Rect::new(0.0, 0.0, 3.0, 1.0));
        list.push_inverted_mask(columns(1.0, 4.0));
        list.pop_clip();
        list.draw(ALL.filled(RED));
    });
    assert_eq!(letters(&picture), "R..RRR.R");
}

#[test]
fn a_mask_reaches_the_edges_of_a_view_that_cuts_through_art_pixels() {
    let mut easel = Easel::new(1, 1);
    let all = Rect::new(-200.0, -200.0, 400.0, 400.0).filled(RED);
    for (scale, fraction) in [(4.0, 0.3), (4.0, 0.7), (2.5, 0.3), (2.5, 0.7)] {
        easel.viewport = Viewport::filling(uvec2(80, 60), scale);
        let whole = Camera::centered_on(Vec2::splat(fraction)).art_resolution(true);
        for camera in [whole, whole.viewport(Rect::new(4.0, 2.0, 10.0, 8.0))] {
            let [plain, inside, outside] = [None, Some(false), Some(true)].map(|is_inverted| {
                let picture = easel.paint(|list| {
                    list.set_camera(camera);
                    match is_inverted {
                        Some(true) => list.push_inverted_mask(all),
                        Some(false) => list.push_mask(all),
                        None => {}
                    }
                    list.draw(all);
                });
                (count(&picture, RED), extent(&picture))
            });
            assert_eq!((inside, outside), (plain, (0, None)), "{scale}, {camera:?}");
        }
    }
}

#[test]
fn a_soft_mask_fades_a_text_and_its_outline_as_one_picture() {
    let mut easel = Easel::new(40, 50);
    let text = Text::new("H").size(36.0).bold().outline(RED, 2.0).at(4.0, 0.0);
    let masked = easel.paint(|list| {
        list.push_mask(Rect::new(0.0, 0.0, 40.0, 50.0).filled(WHITE).opacity(0.5));
        list.draw(text);
    });
    assert!(largest_difference(&masked, &easel.show(text.opacity(0.5))) <= 1);
}
