use sprightly::prelude::*;

use crate::support::*;

fn tiles(image: Image, side: u32) -> Retained {
    (0..side * side)
        .map(|index| {
            image.at((index % side * 16) as f32, (index / side * 16) as f32).pivot(0.0, 0.0)
        })
        .collect()
}

#[test]
fn retained_sprites_give_the_picture_that_drawing_them_would() {
    let (mut easel, mut dice) = (Easel::new(300, 200), Dice(5));
    let image = easel.add(&unique(30, 20));
    let scatter = |_| {
        image
            .at(dice.between(-600.0, 600.0), dice.between(-600.0, 600.0))
            .scaled(dice.between(-3.0, 3.0))
            .rotated(dice.between(0.0, 7.0))
            .tint(dice.color())
    };
    let sprites: Vec<Sprite> = (0..3000).map(scatter).collect();
    let retained: Retained = sprites.iter().copied().collect();
    for _ in 0..12 {
        let camera =
            Camera::centered_on(vec2(dice.between(-600.0, 600.0), dice.between(-600.0, 600.0)))
                .zoom(dice.between(0.5, 2.0));
        let drawn = easel.paint(|list| {
            list.set_camera(camera);
            sprites.iter().for_each(|sprite| list.draw(*sprite));
        });
        let kept = easel.paint(|list| {
            list.set_camera(camera);
            list.draw(&retained);
        });
        assert_eq!(kept, drawn);
        assert!(easel.stats.sprites < sprites.len());
    }
}

#[test]
fn a_still_map_uploads_only_its_camera_and_costs_the_same_at_any_size() {
    let mut easel = Easel::new(320, 180);
    let image = easel.add(&unique(16, 16));
    let costs = [64, 512].map(|side| {
        let map = tiles(image, side);
        for x in [0.0, 200.0] {
            easel.paint(|list| {
                list.set_camera(Camera::with_top_left(vec2(x, 200.0)));
                list.draw(&map);
            });
        }
        (easel.stats.upload_bytes, easel.stats.draw_calls, easel.stats.sprites)
    });
    assert_eq!(costs, [(64, 2, 6 * 256); 2]);
}

#[test]
fn retained_sprites_keep_their_place_in_the_order() {
    let mut easel = Easel::new(3, 1);
    let bar = |width, color| Rect::new(0.0, 0.0, width, 1.0).filled(color);
    let (middle, empty): (Retained, Retained) =
        ([bar(2.0, GREEN)].into_iter().collect(), [].into_iter().collect());
    let picture = easel.paint(|list| {
        list.draw(bar(3.0, BLUE));
        list.draw(&middle);
        list.draw(&empty);
        list.draw(bar(1.0, RED));
    });
    assert_eq!(row(&picture, 0), [RED, GREEN, BLUE]);
}
