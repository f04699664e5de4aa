//! Many layers, labels and lights keep their order and their few draw calls.

use sprightly::prelude::*;

use crate::support::*;

#[test]
fn thousands_of_layers_in_any_order_are_one_draw_call_and_allocate_nothing_once_steady() {
    let mut easel = Easel::new(1, 1);
    let draw = |list: &mut DrawList| {
        for level in (0..5000).map(|index| index * 7919 % 5000) {
            list.set_layer(Layer::new(level - 2500));
            list.draw(Image::WHITE.at(0.5, 0.5).tint(if level == 4999 { GREEN } else { RED }));
        }
    };
    assert_eq!((easel.paint(draw).get(0, 0), easel.stats.draw_calls), (GREEN, 1));
    let again = allocation_counter::measure(|| {
        easel.list.clear();
        draw(&mut easel.list);
    });
    assert_eq!(again.count_total, 0);
}

#[test]
fn thousands_of_labels_between_sprites_are_two_draw_calls_until_one_is_covered() {
    let mut easel = Easel::new(1500, 1000);
    let draw = |list: &mut DrawList| {
        for place in (0..2500).map(|at| vec2((at % 50 * 30) as f32, (at / 50 * 20) as f32)) {
            list.draw(Sprite::new(Image::WHITE, place + 3.0).tint(BLUE));
            list.draw(Text::new("ab").size(8.0).at(place.x + 12.0, place.y));
        }
    };
    let cover = Rect::new(610.0, 400.0, 16.0, 16.0);
    let under_cover = |picture: Pixels| count(&picture.cropped(610, 400, 16, 16), BLACK);
    assert!(under_cover(easel.paint(draw)) < 256);
    assert_eq!(easel.stats.draw_calls, 2);
    let covered = easel.paint(|list| {
        draw(list);
        list.draw(cover.filled(BLACK));
    });
    assert_eq!((under_cover(covered), easel.stats.draw_calls), (256, 3));
}

#[test]
fn however_many_labels_are_covered_they_look_the_same_and_take_few_draw_calls() {
    let mut easel = Easel::new(1000, 800);
    let picture = easel.paint(|list| {
        for place in (0..1000).map(|at| vec2((at % 25 * 40) as f32, (at / 25 * 20) as f32)) {
            list.draw(Text::new("Nq\u{301}\u{323}me").shadow(BLUE, Vec2::ONE).at(place.x, place.y));
            list.draw(Sprite::new(Image::WHITE, place + 8.0).scaled(6.0).tint(RED));
        }
    });
    let [first, last] = [(0, 0), (960, 780)].map(|(x, y)| picture.cropped(x, y, 40, 20));
    assert!(count(&first, RED) == 36 && largest_difference(&first, &last) <= 1);
    assert_eq!(easel.stats.draw_calls, 64);
}
