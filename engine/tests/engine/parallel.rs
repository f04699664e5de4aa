use std::sync::Mutex;
use std::thread;

use sprightly::prelude::*;

use crate::support::*;

/// Translucent and overlapping, so that any change of order shows.
fn crowd(image: Image, count: usize) -> Vec<Sprite> {
    let mut dice = Dice(5);
    let mut sprite = || {
        let placed = image.at(dice.between(0.0, 256.0), dice.between(0.0, 256.0));
        placed.size(3.0, 3.0).tint(dice.color()).opacity(0.7)
    };
    (0..count).map(|_| sprite()).collect()
}

#[test]
fn threads_draw_the_picture_of_a_loop_in_plain_and_sorted_layers() {
    let mut easel = Easel::new(256, 256);
    let image = easel.add(&unique(8, 8));
    let large = easel.add(&Pixels::from_fn(2100, 2, |x, _| if x < 2048 { RED } else { GREEN }));
    let mut sprites = crowd(image, 40_000);
    let mut check = |sprites: &[Sprite], layer| {
        let [(looped, loop_stats), (threaded, stats)] = [false, true].map(|is_parallel| {
            let picture = easel.paint(|list| {
                list.set_layer(layer);
                list.draw(image.at(9.0, 9.0));
                if is_parallel {
                    list.draw_parallel(sprites, |sprite| *sprite);
                } else {
                    sprites.iter().for_each(|sprite| list.draw(*sprite));
                }
                list.draw(image.at(99.0, 99.0));
            });
            (picture, easel.stats)
        });
        assert!(looped == threaded);
        assert_eq!((stats.sprites, stats.draw_calls), (loop_stats.sprites, 1));
    };
    check(&[], Layer::new(0));
    check(&sprites, Layer::new(0));
    check(&sprites, Layer::y_sorted(0));
    sprites[39_000] = large.at(128.0, 60.0).size(256.0, 20.0);
    sprites[39_999] = image.at(128.0, 128.0).scaled(9.0).sampling(Sampling::Linear);
    check(&sprites, Layer::new(0));
}

#[test]
fn an_upload_of_many_chunks_keeps_every_sprite_in_its_place_frame_after_frame() {
    let mut easel = Easel::new(256, 200);
    easel.viewport = Viewport::letterboxed(uvec2(256, 200), uvec2(256, 196), Scaling::Whole);
    for frame in 0..3 {
        let color = |index: u32| Color::rgb(index as u8, (index >> 8) as u8, 50 + frame);
        let picture = easel.paint(|list| {
            list.set_background(BLUE);
            for index in (0..50_000).rev() {
                list.set_layer(
                    [Layer::new(0), Layer::y_sorted(1), Layer::new(2)][index as usize % 3],
                );
                list.draw(
                    Rect::new((index % 256) as f32, (index / 256) as f32, 1.0, 1.0)
                        .filled(color(index)),
                );
            }
        });
        assert!((0..50_000).all(|index| picture.get(index % 256, index / 256 + 2) == color(index)));
        assert_eq!(picture.get(255, 197), BLUE);
    }
}

#[test]
fn a_few_sprites_start_no_thread() {
    let (threads, mut list) = (Mutex::new(Vec::new()), DrawList::new());
    list.draw_parallel(&[(); 30_000], |()| {
        threads.lock().unwrap().push(thread::current().id());
        Image::WHITE.at(0.0, 0.0)
    });
    assert_eq!(threads.into_inner().unwrap(), [thread::current().id(); 30_000]);
}

#[test]
#[should_panic(expected = "no such bee")]
fn a_panic_on_any_thread_keeps_its_message() {
    let bees = Vec::from_iter(0..200_000);
    DrawList::new().draw_parallel(&bees, |&bee| {
        assert!(bee != 150_000, "no such bee");
        Image::WHITE.at(0.0, 0.0)
    });
}
