use sprightly::prelude::*;

use crate::support::*;

fn dots(seed: u64) -> Emitter {
    Emitter::new(Image::WHITE.at(0.0, 0.0).scaled(2.0), seed)
}

#[test]
fn a_seed_gives_one_picture_at_any_frame_rate_in_the_sprites_draw_call() {
    let mut easel = Easel::new(64, 64);
    let mut after = |seed, frames: u32| {
        let mut emitter =
            dots(seed).gravity(vec2(0.0, 30.0)).drag(1.0).spin(0.0..5.0).scatter(Vec2::splat(6.0));
        emitter.burst(vec2(32.0, 32.0), 20);
        emitter.stream(vec2(20.0, 20.0), 50.0);
        (0..frames).for_each(|_| emitter.advance(ms(600) / frames));
        let picture = easel.paint(|list| {
            list.draw(Image::WHITE.at(0.0, 0.0));
            list.draw(&emitter);
        });
        assert!(
            emitter.len() > 30
                && (easel.stats.sprites, easel.stats.draw_calls) == (emitter.len() + 1, 1)
        );
        picture
    };
    assert!(after(1, 1) == after(1, 60) && after(1, 1) != after(2, 1));
}

#[test]
fn a_particle_flies_falls_grows_changes_colour_and_dies() {
    let emitter = dots(0).cone(0.0, 0.0).speed(20.0..20.0).life(ms(2000)..ms(2000));
    let mut emitter = emitter.gravity(vec2(0.0, 16.0)).scale(1.0, 3.0).color(RED, BLUE);
    emitter.burst(vec2(4.0, 4.0), 1);
    emitter.advance(ms(1000));
    let picture = Easel::new(32, 32).show(&emitter);
    assert_eq!(extent(&picture), Some([22, 10, 4, 4]));
    assert_near(picture.get(23, 11), Color::rgb(127, 0, 128));
    emitter.advance(ms(1000));
    assert!(emitter.is_empty());
}

#[test]
fn a_stream_keeps_its_rate_while_it_is_moved_and_stops_at_zero() {
    let mut emitter = dots(0).life(ms(9000)..ms(9000));
    for (rate, total) in [(25.0, 25), (0.0, 25), (f32::NAN, 25), (100.0, 125)] {
        for frame in 0..100 {
            emitter.stream(Vec2::splat(frame as f32), rate);
            emitter.advance(ms(10));
        }
        assert_eq!(emitter.len(), total);
    }
}

#[test]
fn a_stream_that_quickens_does_not_make_up_for_its_slow_time() {
    let mut emitter = dots(0).life(ms(9000)..ms(9000));
    emitter.stream(Vec2::ZERO, 0.1);
    emitter.advance(ms(5000));
    emitter.stream(Vec2::ZERO, 1000.0);
    emitter.advance(ms(10));
    assert_eq!(emitter.len(), 11);
}

#[test]
fn a_shake_stays_within_its_reach_dies_away_and_is_not_cut_short_by_a_weaker_one() {
    let mut shake = Shake::new();
    shake.start(4.0, ms(200));
    shake.start(1.0, ms(20));
    let reaches = [0; 21].map(|_| {
        let reach = shake.offset().length();
        shake.advance(ms(10));
        reach
    });
    assert!(
        reaches.iter().zip(0..).all(|(reach, at)| *reach <= 4.001 - 0.2 * at as f32),
        "{reaches:?}"
    );
    assert!(reaches[0] > 3.9 && reaches[10] > 1.9 && reaches[20] == 0.0 && !shake.is_active());
}

#[test]
fn an_endless_shake_never_overflows() {
    let mut shake = Shake::new();
    shake.start(4.0, std::time::Duration::MAX);
    shake.advance(std::time::Duration::MAX / 2);
    assert!((shake.offset().length() - 2.0).abs() < 0.01);
}

#[test]
fn a_new_gravity_or_colour_applies_to_the_particles_that_are_alive() {
    let mut easel = Easel::new(64, 64);
    let style = |emitter: Emitter| {
        emitter.gravity(vec2(0.0, 50.0)).drag(1.0).scale(2.0, 1.0).color(RED, BLUE)
    };
    let mut emitters = [style(dots(1)), dots(1)];
    for emitter in &mut emitters {
        emitter.stream(vec2(32.0, 20.0), 90.0);
        emitter.advance(ms(400));
    }
    let [early, late] = emitters;
    assert!(
        easel.show(&late) != easel.show(&early) && easel.show(&style(late)) == easel.show(&early)
    );
}
