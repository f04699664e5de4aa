//! Render targets keep their pixels, whatever happens to the atlas, the window or the device.

use std::mem;

use sprightly::Canvas;
use sprightly::prelude::*;

use crate::files::Folder;
use crate::reload::wait_until;
use crate::support::*;
use crate::targets::{at_origin, painted};

pub fn dot(x: f32, color: Color) -> Sprite {
    Rect::new(x, 0.0, 1.0, 1.0).filled(color)
}

pub fn add_to(easel: &mut Easel, target: Target, sprite: Sprite) {
    easel.assets().paint(target, |list| {
        list.draw(at_origin(target));
        list.draw(sprite);
    });
}

/// Only what is kept in main memory reaches the new canvas.
pub fn change_device(easel: &mut Easel) {
    easel.canvas = Canvas::with_assets(mem::take(easel.assets())).unwrap();
}

#[test]
fn every_addition_shows_however_few_frames_are_rendered_and_none_is_applied_twice() {
    let mut easel = Easel::new(4, 1);
    let old = painted(&mut easel, 4, 1, |list| list.set_background(MAGENTA));
    easel.show(at_origin(old));
    easel.assets().free_image(old.image());
    let target = easel.assets().sharp_target(4, 1).unwrap();
    for (x, color) in [(0.0, RED), (1.0, GREEN), (2.0, WHITE.faded(0.2))] {
        add_to(&mut easel, target, dot(x, color));
    }
    let expected = [RED, GREEN, Color::rgb(51, 51, 51), BLACK];
    assert_eq!(row(&easel.show(at_origin(target)), 0), expected);
    change_device(&mut easel);
    assert_eq!(row(&easel.show(at_origin(target)), 0), expected);
    easel.viewport = Viewport::filling(uvec2(8, 2), 2.0);
    assert_eq!(row(&easel.show(at_origin(target)), 1), expected.map(|it| [it; 2]).concat());
}

#[test]
fn a_target_made_again_shows_another_as_it_was_when_painted() {
    let mut easel = Easel::new(2, 1);
    let source = painted(&mut easel, 2, 1, |list| list.set_background(RED));
    let half = easel.assets().part(source.image(), 1, 0, 1, 1).unwrap();
    let copy = easel.assets().sharp_target(1, 1).unwrap();
    easel.assets().paint(copy, |list| list.draw(&Retained::from_iter([half.at(0.5, 0.5)])));
    easel.show(at_origin(copy));
    easel.assets().paint(source, |list| list.set_background(BLUE));
    let both = |easel: &mut Easel| {
        let picture = easel
            .paint(|list| [source, copy].map(at_origin).into_iter().for_each(|it| list.draw(it)));
        [picture.get(0, 0), picture.get(picture.size().x - 1, 0)]
    };
    assert_eq!(both(&mut easel), [RED, BLUE]);
    change_device(&mut easel);
    assert_eq!(both(&mut easel), [RED, BLUE]);
    easel.viewport = Viewport::filling(uvec2(4, 2), 2.0);
    assert_eq!(both(&mut easel), [RED, BLUE]);
}

#[test]
fn any_number_of_targets_can_be_painted_through_one_other() {
    let mut easel = Easel::new(300, 1);
    let scratch = easel.assets().target(1, 1).unwrap();
    let bake = |_| {
        easel.assets().paint(scratch, |list| list.draw(dot(0.0, RED)));
        painted(&mut easel, 1, 1, |list| list.draw(at_origin(scratch)))
    };
    let cards: Vec<_> = (0..300).map(bake).collect();
    let all: Retained =
        cards.iter().zip(0..).map(|(card, x)| card.at(x as f32 + 0.5, 0.5)).collect();
    easel.show(&all);
    easel.assets().paint(scratch, |_| {});
    change_device(&mut easel);
    assert_eq!(count(&easel.show(&all), RED), 300);
}

fn grow_atlas(easel: &mut Easel) {
    for _ in 0..=easel.assets().page_count().max(2) {
        easel.add(&solid(1100, 1100, BLUE));
    }
}

#[test]
fn any_number_of_additions_outlast_a_growing_atlas_a_resize_and_a_new_device() {
    let mut easel = Easel::new(700, 1);
    let target = easel.assets().sharp_target(700, 1).unwrap();
    for x in 0..700 {
        // Translucent, so that one applied twice would show.
        add_to(&mut easel, target, dot(x as f32, WHITE.faded(0.2)));
        if x % 7 == 0 {
            easel.show(at_origin(target));
        }
    }
    let marks = |easel: &mut Easel| count(&easel.show(at_origin(target)), Color::rgb(51, 51, 51));
    assert_eq!(marks(&mut easel), 700);
    grow_atlas(&mut easel);
    assert_eq!(marks(&mut easel), 700);
    assert!(easel.stats.draw_calls < 300, "only the latest additions are painted again");
    for scale in [3, 1] {
        easel.viewport = Viewport::filling(uvec2(700, 1) * scale, scale as f32);
        assert_eq!(marks(&mut easel), (700 * scale * scale) as usize);
    }
    change_device(&mut easel);
    assert_eq!(marks(&mut easel), 700);
}

#[test]
fn thousands_of_additions_in_one_frame_to_a_target_that_spans_pages_all_last() {
    let mut easel = Easel::new(2100, 1);
    let target = easel.assets().target(2100, 1).unwrap();
    (0..2100).for_each(|x| add_to(&mut easel, target, dot(x as f32, RED)));
    for _ in 0..2 {
        assert_eq!(count(&easel.show(at_origin(target)), RED), 2100);
    }
    change_device(&mut easel);
    assert_eq!((count(&easel.show(at_origin(target)), RED), easel.stats.draw_calls), (2100, 1));
}

#[test]
fn large_lit_additions_all_show() {
    let mut easel = Easel::new(12, 1);
    let target = easel.assets().target(1024, 1024).unwrap();
    for x in 0..12 {
        easel.assets().paint(target, |list| {
            list.draw(at_origin(target));
            list.set_lighting(Lighting::new(WHITE));
            list.draw(dot(x as f32, RED));
        });
    }
    assert_eq!(count(&easel.show(at_origin(target)), RED), 12);
}

#[test]
fn additions_in_frames_that_are_not_shown_all_last_and_do_not_pile_up() {
    let mut x = 0.0;
    let mut run = (App::new("").window_size(1500, 1).headless(|assets| {
        let target = assets.target(1500, 1)?;
        Ok(move |frame: &mut Frame| {
            frame.paint(target, |list| {
                list.draw(at_origin(target));
                list.draw(dot(x, RED));
            });
            frame.draw(at_origin(target));
            x += 1.0;
        })
    }))
    .unwrap();
    (1..1500).for_each(|_| run.skip_frame(ms(100)));
    assert!(run.frame(ms(100)).unwrap().draw_calls < 300);
    assert_eq!(count(&run.pixels().unwrap(), RED), 1500);
}

#[test]
fn a_freed_image_stays_in_the_paintings_before_that_and_is_in_none_after() {
    let mut easel = Easel::new(3, 1);
    let (whole, other) = (easel.add(&solid(2, 1, RED)), easel.add(&solid(1, 1, GREEN)));
    let part = easel.assets().part(whole, 1, 0, 1, 1).unwrap();
    let target = painted(&mut easel, 3, 1, |list| list.draw(part.at(0.5, 0.5)));
    easel.assets().free_image(whole);
    easel.assets().paint(target, |list| {
        list.draw(at_origin(target));
        list.draw(other.at(1.5, 0.5));
        list.draw(part.at(2.5, 0.5));
    });
    easel.assets().free_image(other);
    (0..4).for_each(|_| _ = easel.add(&solid(2, 1, BLUE)));
    for _ in 0..2 {
        assert_eq!(row(&easel.show(at_origin(target)), 0), [RED, GREEN, BLACK]);
        assert_eq!([part, other].map(|it| extent(&easel.show(it.at(0.5, 0.5)))), [None; 2]);
        change_device(&mut easel);
    }
}

#[test]
fn the_room_of_freed_images_and_targets_comes_back_while_their_pictures_stay() {
    let mut easel = Easel::new(8, 1);
    let mut thumbnails = Vec::new();
    for _ in 0..8 {
        let large = easel.add(&solid(1100, 1100, RED));
        let scratch = painted(&mut easel, 4, 4, |list| list.draw(large.at(0.0, 0.0)));
        thumbnails.push(painted(&mut easel, 1, 1, |list| list.draw(at_origin(scratch))));
        [large, scratch.image()].into_iter().for_each(|it| easel.assets().free_image(it));
        (0..2).for_each(|_| drop(easel.paint(|_| {})));
        assert_eq!(easel.assets().page_count(), 1);
    }
    let all: Retained =
        thumbnails.iter().zip(0..).map(|(it, x)| it.at(x as f32 + 0.5, 0.5)).collect();
    change_device(&mut easel);
    assert_eq!(count(&easel.show(&all), RED), 8);
}

#[test]
fn a_reload_redraws_a_target_painted_from_blank_and_leaves_one_that_was_added_to() {
    let (folder, mut easel) = (Folder::new(), Easel::new(2, 1));
    easel.assets().watch_files().unwrap();
    let stamp = easel.assets().image(folder.save("stamp.png", &solid(1, 1, RED))).unwrap();
    let [fresh, added] =
        [(); 2].map(|()| painted(&mut easel, 2, 1, |it| it.draw(stamp.at(0.5, 0.5))));
    add_to(&mut easel, added, stamp.at(1.5, 0.5));
    easel.paint(|_| {});
    folder.save("stamp.png", &solid(1, 1, GREEN));
    wait_until(|| easel.assets().reload_changed().is_empty() && easel.assets().reload_count() > 0);
    for _ in 0..2 {
        let rows = [fresh, added].map(|target| row(&easel.show(at_origin(target)), 0));
        assert_eq!(rows, [[GREEN, BLACK], [RED, RED]]);
        change_device(&mut easel);
    }
}

#[test]
fn glyphs_that_grow_the_atlas_while_targets_are_painted_lose_nothing() {
    let mut easel = Easel::new(2, 1);
    let first = painted(&mut easel, 2, 1, |list| list.draw(dot(0.0, RED)));
    add_to(&mut easel, first, dot(1.0, GREEN));
    let second = painted(&mut easel, 2, 1, |list| {
        for size in [1800.0, 1801.0, 1802.0, 1803.0, 1804.0] {
            list.draw(Text::new("H").size(size).color(BLUE).at(-260.0, -1200.0));
        }
    });
    assert_eq!(row(&easel.show(at_origin(first)), 0), [RED, GREEN]);
    assert!(easel.assets().page_count() > 2);
    assert_eq!(row(&easel.show(at_origin(second)), 0), [BLUE; 2]);
}

#[test]
fn repainting_a_target_costs_the_same_however_many_others_there_are() {
    let cost = |others: usize| {
        let mut easel = Easel::new(1, 1);
        let targets: Vec<_> = (0..=others).map(|_| painted(&mut easel, 2, 2, |_| {})).collect();
        for _ in 0..3 {
            easel.assets().paint(targets[0], |list| list.draw(dot(0.0, RED)));
            easel.show(at_origin(targets[0]));
        }
        (easel.stats.draw_calls, easel.stats.upload_bytes)
    };
    assert_eq!(cost(1), cost(300));
}

#[test]
fn adding_to_a_sharp_target_moves_and_blurs_nothing_at_any_scale() {
    let mut easel = Easel::new(1, 1);
    let (target, art) = (easel.assets().sharp_target(32, 18).unwrap(), easel.add(&unique(32, 18)));
    for height in 70..90 {
        easel.viewport = Viewport::letterboxed(uvec2(200, height), uvec2(32, 18), Scaling::Fit);
        easel.assets().paint(target, |list| list.draw(art.at(16.0, 9.0)));
        let first = easel.show(target.at(16.0, 9.0));
        (0..5).for_each(|_| easel.assets().paint(target, |list| list.draw(target.at(16.0, 9.0))));
        assert_eq!(easel.show(target.at(16.0, 9.0)), first, "at a height of {height}");
    }
}

#[test]
fn a_sharp_target_that_is_added_to_in_a_small_window_keeps_its_detail() {
    let mut easel = Easel::new(1, 1);
    let show_at = |easel: &mut Easel, target, scale: u32| {
        easel.viewport = Viewport::filling(uvec2(4, 4) * scale, scale as f32);
        easel.show(at_origin(target))
    };
    let (target, fine) = (easel.assets().sharp_target(4, 4).unwrap(), easel.add(&checker(16)));
    easel.assets().paint(target, |list| list.draw(fine.at(2.0, 2.0).scaled(0.25)));
    assert_eq!(show_at(&mut easel, target, 4), checker(16));
    show_at(&mut easel, target, 1);
    (0..300).for_each(|_| add_to(&mut easel, target, dot(9.0, RED)));
    for _ in 0..2 {
        assert_near(show_at(&mut easel, target, 1).get(1, 1), Color::rgb(128, 128, 0));
    }
    assert_eq!(show_at(&mut easel, target, 4), checker(16));
}

#[test]
fn few_additions_to_a_large_target_wait_for_the_next_frame_that_is_shown() {
    let mut run = (App::new("").window_size(8, 8).headless(|assets| {
        let target = assets.target(1600, 1600)?;
        Ok(move |frame: &mut Frame| frame.paint(target, |list| list.draw(target.at(-799.0, 0.0))))
    }))
    .unwrap();
    (0..20).for_each(|_| run.skip_frame(ms(100)));
    assert!(run.frame(ms(100)).unwrap().draw_calls <= 8);
}

/// Each image is a row of four pixels, beside a model of what it must show.
#[test]
fn random_paintings_frees_resizes_and_new_devices_never_change_a_picture() {
    type Model = (Image, Option<Target>, [Color; 4]);
    let corner = |image: Image, x: u32| image.at(x as f32, 0.0).pivot(0.0, 0.0);
    for seed in 0..3 {
        let (mut easel, mut dice) = (Easel::new(4, 1), Dice(seed));
        let mut models: Vec<Model> = Vec::new();
        for step in 0..1500 {
            while models.len() < 6 {
                models.push(match dice.below(3) {
                    0 => {
                        let colors = [(); 4].map(|()| dice.color());
                        (easel.add(&Pixels::from_fn(4, 1, |x, _| colors[x as usize])), None, colors)
                    }
                    kind => {
                        let make = if kind == 1 { Assets::target } else { Assets::sharp_target };
                        let target = make(easel.assets(), 4, 1).unwrap();
                        (target.image(), Some(target), [BLACK; 4])
                    }
                });
            }
            let (chosen, (other, _, its)) =
                (dice.below(6) as usize, models[dice.below(6) as usize]);
            match (dice.below(300), &mut models[chosen]) {
                (0, _) => change_device(&mut easel),
                (1, _) => {
                    let large = [(); 3].map(|()| easel.add(&solid(1025, 1025, BLUE)));
                    easel.paint(|_| {});
                    large.into_iter().for_each(|image| easel.assets().free_image(image));
                }
                (2..5, _) => {
                    let scale = 1 << dice.below(3);
                    easel.viewport = Viewport::filling(uvec2(4, 1) * scale, scale as f32);
                }
                (5..10, _) => easel.assets().free_image(models.swap_remove(chosen).0),
                (10..40, (image, _, colors)) => {
                    let picture = easel.show(corner(*image, 0));
                    let shown = [0, 1, 2, 3].map(|x| picture.get(x * picture.size().y, 0));
                    assert_eq!(shown, *colors, "seed {seed}, step {step}");
                }
                (kind, (image, Some(target), colors)) => {
                    let (adds, shift, mark, color) =
                        (kind > 50, dice.below(4), dice.below(4), dice.color());
                    easel.assets().paint(*target, |list| {
                        if adds {
                            list.draw(corner(*image, 0));
                        }
                        list.draw(corner(other, shift));
                        list.draw(dot(mark as f32, color));
                    });
                    *colors = if adds { *colors } else { [BLACK; 4] };
                    for (own, its) in colors[shift as usize..].iter_mut().zip(its) {
                        *own = if its == BLACK { *own } else { its };
                    }
                    colors[mark as usize] = color;
                }
                _ => {}
            }
        }
    }
}
