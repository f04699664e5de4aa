use std::f32::consts::FRAC_PI_2;

use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::*;
use crate::target_history::{add_to, dot};

pub fn painted(
    easel: &mut Easel,
    width: u32,
    height: u32,
    draw: impl FnOnce(&mut DrawList),
) -> Target {
    let target = easel.assets().target(width, height).unwrap();
    easel.assets().paint(target, draw);
    target
}

pub fn at_origin(target: Target) -> Sprite {
    target.at(0.0, 0.0).pivot(0.0, 0.0)
}

#[test]
fn a_target_shows_its_painting_the_right_way_up_and_is_rendered_once() {
    let mut easel = Easel::new(16, 8);
    let art = easel.add(&unique(16, 8));
    let target = painted(&mut easel, 16, 8, |list| list.draw(art.at(8.0, 4.0)));
    for draw_calls in [2, 1] {
        let picture = easel.paint(|list| {
            list.draw(art.at(0.0, 0.0));
            list.draw(at_origin(target));
        });
        assert_eq!((picture, easel.stats.draw_calls), (unique(16, 8), draw_calls));
    }
}

#[test]
fn a_faded_group_does_not_show_through_itself() {
    let mut easel = Easel::new(6, 1);
    let group = painted(&mut easel, 6, 1, |list| {
        list.draw(Rect::new(0.0, 0.0, 4.0, 1.0).filled(WHITE));
        list.draw(Rect::new(2.0, 0.0, 4.0, 1.0).filled(WHITE));
    });
    let picture = easel.show(at_origin(group).opacity(0.5));
    assert!(picture.colors().all(|color| [127, 128].contains(&color.r)), "{:?}", row(&picture, 0));
}

#[test]
fn translucent_drawing_leaves_an_opaque_target_opaque() {
    let mut easel = Easel::new(1, 1);
    let target = painted(&mut easel, 1, 1, |list| {
        list.set_background(WHITE);
        list.draw(Rect::new(0.0, 0.0, 1.0, 1.0).filled(BLACK.faded(0.2)));
    });
    easel.list.set_background(MAGENTA);
    assert_near(easel.show(at_origin(target)).get(0, 0), Color::rgb(204, 204, 204));
}

#[test]
fn turned_text_is_the_upright_text_turned_at_every_scale() {
    let label = Text::new("Fjord").at(2.0, 2.0);
    let mut easel = Easel::new(1, 1);
    let sign = easel.assets().sharp_target(40, 20).unwrap();
    easel.assets().paint(sign, |list| list.draw(label));
    for scale in [1, 3, 2] {
        let side = 40 * scale;
        easel.viewport = Viewport::filling(uvec2(side, side), scale as f32);
        let upright = easel.show(label);
        let turned = easel.show(sign.at(40.0, 0.0).pivot(0.0, 0.0).rotated(FRAC_PI_2));
        let expected = Pixels::from_fn(side, side, |x, y| upright.get(y, side - 1 - x));
        assert!(
            extent(&upright).is_some() && largest_difference(&turned, &expected) <= 1,
            "{scale}"
        );
    }
}

#[test]
fn targets_show_earlier_targets_and_themselves() {
    let mut easel = Easel::new(3, 1);
    let inner = painted(&mut easel, 3, 1, |list| list.draw(dot(0.0, RED)));
    let outer = painted(&mut easel, 3, 1, |list| list.draw(at_origin(inner)));
    easel.show(at_origin(outer));
    for (x, color) in [(1.0, GREEN), (2.0, BLUE)] {
        add_to(&mut easel, outer, dot(x, color));
        easel.show(at_origin(outer));
    }
    assert_eq!(row(&easel.show(at_origin(outer)), 0), [RED, GREEN, BLUE]);
}

#[test]
fn several_targets_with_text_in_one_frame_keep_their_own_words() {
    let mut easel = Easel::new(60, 120);
    let words = ["one", "two", "three", "four", "five", "six"];
    let signs = words.map(|word| {
        painted(&mut easel, 30 + 5 * word.len() as u32, 20, |list| list.draw(Text::new(word)))
    });
    let ys = || (0..).map(|index| index as f32 * 20.0);
    let indirect = easel.paint(|list| {
        signs.iter().zip(ys()).for_each(|(it, y)| list.draw(at_origin(*it).moved(Vec2::Y * y)))
    });
    let direct = easel.paint(|list| {
        words.iter().zip(ys()).for_each(|(it, y)| list.draw(Text::new(it).at(0.0, y)))
    });
    assert!(largest_difference(&indirect, &direct) <= 1);
}

#[test]
fn a_target_survives_a_growing_atlas_and_may_span_its_pages() {
    let mut easel = Easel::new(4, 1);
    let wide = painted(&mut easel, 2050, 2, |list| {
        list.set_background(RED);
        list.draw(Rect::new(2047.0, 0.0, 2.0, 2.0).filled(GREEN));
    });
    let seam = at_origin(wide).moved(vec2(-2046.0, 0.0));
    assert_eq!(row(&easel.show(seam), 0), [RED, GREEN, GREEN, RED]);
    let last =
        (0..3).map(|_| painted(&mut easel, 2048, 1100, |list| list.set_background(BLUE))).last();
    assert_eq!(row(&easel.show(seam), 0), [RED, GREEN, GREEN, RED]);
    assert_eq!(row(&easel.show(at_origin(last.unwrap())), 0), [BLUE; 4]);
}

#[test]
fn a_new_target_is_clear_a_freed_one_draws_nothing_and_a_bad_size_is_an_error() {
    let mut easel = Easel::new(4, 4);
    let old = painted(&mut easel, 4, 4, |list| list.set_background(RED));
    easel.show(at_origin(old));
    easel.assets().free_image(old.image());
    easel.assets().paint(old, |list| list.set_background(RED));
    let new = easel.assets().target(4, 4).unwrap();
    assert_eq!([old, new].map(|target| extent(&easel.show(at_origin(target)))), [None; 2]);
    for side in [0, u32::MAX] {
        assert!(
            easel
                .assets()
                .sharp_target(side, 4)
                .unwrap_err()
                .to_string()
                .starts_with("a render target: it is")
        );
    }
}

#[test]
fn past_its_scale_a_sharp_target_keeps_even_pixels() {
    let mut easel = Easel::new(1, 1);
    let wide = easel.assets().sharp_target(1024, 1).unwrap();
    let stripes = easel.add(&checker(16));
    easel.assets().paint(wide, |list| list.draw(stripes.filling(Rect::new(0.0, 0.0, 4.0, 4.0))));
    easel.viewport = Viewport::filling(uvec2(24, 6), 6.0);
    let colors = row(&easel.show(at_origin(wide)), 0);
    assert!(colors.contains(&RED) && colors.chunks(2).all(|pair| pair[0] == pair[1]), "{colors:?}");
}

#[test]
fn a_sharp_target_cannot_be_cut() {
    let mut assets = Assets::new();
    let image = assets.sharp_target(8, 8).unwrap().image();
    assert!(assets.part(image, 0, 0, 4, 4).unwrap_err().to_string().contains("cannot be cut"));
}

#[test]
fn a_sharp_target_is_drawn_one_to_one_at_a_fractional_scale() {
    let label = Text::new("Fjord vex").at(2.0, 2.0);
    let mut easel = Easel::new(1, 1);
    let sign = easel.assets().sharp_target(61, 21).unwrap();
    easel.assets().paint(sign, |list| list.draw(label));
    for scale in [2.4, 2.6, 0.7] {
        easel.viewport = Viewport::filling(uvec2(170, 60), scale);
        assert!(
            largest_difference(&easel.show(label), &easel.show(at_origin(sign))) <= 1,
            "{scale}"
        );
    }
}
