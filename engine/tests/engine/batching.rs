use sprightly::prelude::*;

use crate::support::*;

fn square(color: Color, y: f32) -> Sprite {
    Image::WHITE.at(8.0, y).scaled(64.0).tint(color)
}

#[test]
fn higher_layers_cover_lower_ones_in_one_draw_call() {
    let mut easel = Easel::new(3, 1);
    let picture = easel.paint(|list| {
        for (level, width, color) in
            [(5, 1.0, RED), (-2, 3.0, BLUE), (0, 2.0, WHITE), (-2, 3.0, MAGENTA), (0, 2.0, GREEN)]
        {
            list.set_layer(Layer::new(level));
            list.draw(Rect::new(0.0, 0.0, width, 1.0).filled(color));
        }
    });
    assert_eq!(row(&picture, 0), [RED, GREEN, MAGENTA]);
    assert_eq!((easel.stats.sprites, easel.stats.draw_calls), (5, 1));
}

#[test]
fn a_sorted_layer_orders_sprites_groups_and_text_by_height() {
    let mut easel = Easel::new(16, 16);
    let mut sorted = |draw: &dyn Fn(&mut DrawList)| {
        easel.paint(|list| {
            list.set_layer(Layer::y_sorted(0));
            list.draw(square(RED, 9.0));
            draw(list);
        })
    };
    assert_eq!(count(&sorted(&|list| list.draw(square(GREEN, 8.0))), RED), 256);
    assert_eq!(count(&sorted(&|list| list.draw_sorted_at(10.0, square(GREEN, 8.0))), GREEN), 256);
    assert_eq!(count(&sorted(&|list| list.draw(Text::new("M").at(0.0, 0.0))), RED), 256);
    assert!(
        count(&sorted(&|list| list.draw(Text::new("M").at(0.0, 9.0).pivot(0.0, 0.5))), RED) < 256
    );
    let clipped = sorted(&|list| {
        list.push_clip(Rect::new(0.0, 0.0, 4.0, 4.0));
        list.draw(square(GREEN, 11.0));
        list.draw(square(BLUE, 1.0));
        list.pop_clip();
        list.draw(square(WHITE, 10.0));
    });
    assert_eq!((count(&clipped, GREEN), count(&clipped, WHITE)), (16, 240));
}

#[test]
fn at_equal_heights_the_later_sprite_stays_on_top() {
    let (mut easel, mut dice) = (Easel::new(16, 16), Dice(1));
    for _ in 0..100 {
        let picture = easel.paint(|list| {
            list.set_layer(Layer::y_sorted(0));
            list.draw(square(BLUE, f32::NAN));
            for index in 0..100 {
                list.draw(
                    Image::WHITE
                        .at(0.0, 8.0)
                        .size(200.0 - 2.0 * index as f32, 16.0)
                        .moved(vec2(-84.0, 0.0))
                        .tint(Color::rgb(index, 0, 0)),
                );
                for _ in 0..dice.below(10) {
                    list.draw(Image::WHITE.at(99.0, dice.between(0.0, 16.0)));
                }
            }
        });
        assert_eq!(
            row(&picture, 8),
            (0..16).rev().map(|level| Color::rgb(level, 0, 0)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn merging_draws_does_not_change_the_picture() {
    let mut easel = Easel::new(400, 300);
    let images = [unique(16, 16), checker(9), solid(5, 20, BLUE.faded(0.5))]
        .map(|pixels| easel.add(&pixels));
    let nothing: Retained =
        [Image::WHITE.at(0.0, 0.0).scaled(9000.0).opacity(0.0)].into_iter().collect();
    let mut paint = |apart: bool| {
        let mut dice = Dice(2);
        let picture = easel.paint(|list| {
            for index in 0..1000 {
                let (x, y, color) =
                    (dice.between(0.0, 400.0), dice.between(0.0, 300.0), dice.color());
                match dice.below(5) {
                    0 => list.draw(Text::format(format_args!("Åjf{index}")).at(x, y).color(color)),
                    1 => list.draw(Rect::new(x, y, 20.0, 9.0).filled(color)),
                    kind => list
                        .draw(images[kind as usize - 2].at(x, y).rotated(dice.between(0.0, 7.0))),
                }
                if apart {
                    // Nothing merges across retained sprites.
                    list.push_clip(Rect::new(0.0, 0.0, 1.0, 1.0));
                    list.draw(&nothing);
                    list.pop_clip();
                }
            }
        });
        (picture, easel.stats.draw_calls)
    };
    let ((merged, few_calls), (apart, many_calls)) = (paint(false), paint(true));
    // Later labels become sprites, which round a soft edge one step differently.
    assert!(largest_difference(&merged, &apart) <= 2);
    assert_eq!(many_calls, 2000);
    assert!(few_calls < 200, "{few_calls}");
}

#[test]
fn loose_images_panels_and_fills_are_one_draw_call_of_32_bytes_each() {
    let (mut easel, mut dice) = (Easel::new(320, 180), Dice(3));
    let images: Vec<_> = (0..100).map(|_| easel.add(&solid(32, 32, dice.color()))).collect();
    let slice = easel.assets().nine_slice(images[0], Borders::all(4)).unwrap();
    easel.paint(|_| {});
    easel.paint(|list| {
        list.set_layer(Layer::y_sorted(0));
        for index in 0..10_000 {
            let area = Rect::new(dice.between(0.0, 320.0), dice.between(0.0, 180.0), 20.0, 20.0);
            list.draw(images[index % 100].filling(area));
            if index % 100 == 0 {
                list.draw(slice.filling(area));
                list.draw(area.filled(RED));
            }
        }
    });
    let camera_bytes = 64;
    assert_eq!((easel.stats.sprites, easel.stats.draw_calls), (11_000, 1));
    assert_eq!(easel.stats.upload_bytes, 11_000 * 32 + camera_bytes);
}

#[test]
fn panels_with_their_own_text_take_two_draw_calls_however_many() {
    let mut easel = Easel::new(400, 400);
    for panels in [1, 10, 100] {
        easel.paint(|list| {
            for index in 0..panels {
                let (x, y) = ((index % 10 * 40) as f32, (index / 10 * 40) as f32);
                list.draw(Rect::new(x, y, 38.0, 38.0).filled(BLUE));
                list.draw(Text::new("Item").at(x + 4.0, y + 2.0));
                list.draw(Rect::new(x + 4.0, y + 24.0, 20.0, 8.0).filled(RED));
            }
        });
        assert_eq!(easel.stats.draw_calls, 2);
    }
}

#[test]
fn there_is_no_limit_at_which_sprites_go_missing() {
    let mut easel = Easel::new(500, 400);
    for sprites in [0, 1, 8_193, 16_385, 65_537, 200_000, 1] {
        let picture = easel.paint(|list| {
            (0..sprites).for_each(|index| {
                list.draw(
                    Image::WHITE.at((index % 500) as f32, (index / 500) as f32).pivot(0.0, 0.0),
                )
            });
        });
        assert_eq!(count(&picture, WHITE), sprites);
        assert_eq!(easel.stats.draw_calls, sprites.min(1));
    }
}

#[test]
fn a_sorted_sprite_holds_under_a_hundred_bytes() {
    for sprites in [100_000, 131_073, 1_000_000, 1_048_577] {
        let mut easel = Easel::new(1, 1);
        easel.paint(|list| {
            list.set_layer(Layer::y_sorted(0));
            (0..sprites).for_each(|index| list.draw(Image::WHITE.at(9.0, (index % 700) as f32)));
        });
        assert!((80..100).contains(&(easel.stats.held_bytes / sprites)), "{:?}", easel.stats);
    }
}

#[test]
fn each_camera_in_a_frame_keeps_its_own_view() {
    let mut easel = Easel::new(40, 1);
    let picture = easel.paint(|list| {
        for x in 0..40 {
            list.set_camera(Camera::with_top_left(vec2(-x as f32, 0.0)));
            list.draw(Rect::new(0.0, 0.0, 1.0, 1.0).filled(Color::rgb(x as u8, 9, 9)));
        }
    });
    assert_eq!(row(&picture, 0), (0..40).map(|x| Color::rgb(x, 9, 9)).collect::<Vec<_>>());
}

/// wgpu allocates a little for each command, so a rendered frame is compared with a tiny one.
#[test]
fn a_steady_frame_allocates_nothing_of_its_own() {
    let allocations = |items: usize| {
        let mut easel = Easel::new(64, 64);
        let image = easel.add(&unique(9, 9));
        let slice = easel.assets().nine_slice(image, Borders::all(3)).unwrap();
        let Easel { canvas, list, viewport, .. } = &mut easel;
        let frames = (0..12).map(|_| {
            let drawing = allocation_counter::measure(|| {
                list.clear();
                for index in (0..items).rev() {
                    list.set_layer(Layer::y_sorted(0));
                    list.draw(image.at(4.0, index as f32).rotated(1.0));
                    list.draw(slice.filling(Rect::new(0.0, 0.0, 12.0, 12.0)));
                    list.set_layer(Layer::new(1));
                    list.draw(Text::format(format_args!("{}", index % 50)).shadow(RED, Vec2::ONE));
                }
            });
            let rendering = allocation_counter::measure(|| {
                assert_eq!(canvas.render(list, viewport).unwrap().draw_calls, 2)
            });
            canvas.wait().unwrap();
            (drawing.count_total, rendering.count_total)
        });
        let (drawing, mut rendering): (Vec<_>, Vec<_>) = frames.skip(4).unzip();
        assert_eq!(drawing, [0; 8]);
        rendering.sort();
        rendering[4]
    };
    assert_eq!(allocations(2), allocations(1600));
    // Past 16,384 sprites, there is a command to copy each 16,384.
    assert_eq!(allocations(1700), allocations(3200));
}

#[test]
fn a_large_sprite_between_shapes_keeps_its_own_shader_but_calls_stay_few() {
    let mut easel = Easel::new(100, 100);
    let mut calls = |side: f32, count: usize| {
        easel.paint(|list| {
            for _ in 0..count {
                list.draw(Shape::circle(vec2(9.0, 9.0), 4.0).filled(WHITE));
                list.draw(Rect::new(0.0, 0.0, side, side).filled(RED));
            }
            list.draw(Shape::circle(vec2(9.0, 9.0), 4.0).filled(WHITE));
        });
        easel.stats.draw_calls
    };
    assert_eq!([calls(60.0, 3), calls(70.0, 3)], [1, 7]);
    assert!(calls(70.0, 500) <= 66);
}
