use std::time::Duration;

use sprightly::prelude::*;

use crate::support::*;

fn frames<const COUNT: usize>() -> [Image; COUNT] {
    let mut assets = Assets::new();
    [(); COUNT].map(|()| assets.image_from_pixels("frame", &solid(1, 1, RED)).unwrap())
}

/// The frame shown at each tenth of a second, as digits.
fn played(clip: &Clip, frames: &[Image], tenths: u64) -> String {
    let shown = |tenth| {
        frames
            .iter()
            .position(|frame| *frame == clip.frame_at(ms(tenth * 100)))
            .unwrap()
            .to_string()
    };
    (0..tenths).map(shown).collect()
}

#[test]
fn clips_play_in_each_direction_with_each_frames_duration() {
    let frames = frames::<3>();
    let clip = || Clip::new(frames.into_iter().zip([ms(100), ms(200), ms(300)]));
    for (clip, expected, duration) in [
        (clip(), "0112220112220112", None),
        (clip().once(), "0112222222222222", Some(600)),
        (clip().times(2), "0112220112222222", Some(1200)),
        (clip().reversed().once(), "2221100000000000", Some(600)),
        (clip().ping_pong(), "0112221101122211", None),
        (clip().ping_pong().once(), "0112222222222222", Some(600)),
        (clip().ping_pong().times(2), "0112221100000000", Some(900)),
        (clip().ping_pong().times(3), "0112221101122222", Some(1400)),
        (clip().reversed().ping_pong(), "2221101122211011", None),
    ] {
        assert_eq!(played(&clip, &frames, 16), expected);
        assert_eq!(clip.duration(), duration.map(ms), "{expected}");
    }
}

#[test]
fn clips_of_one_frame_or_of_no_length_do_not_hang() {
    let frames = frames::<2>();
    assert_eq!(played(&Clip::even([frames[0]], ms(10)).ping_pong(), &frames, 3), "000");
    assert_eq!(played(&Clip::even(frames, Duration::ZERO), &frames, 3), "111");
}

#[test]
fn a_finish_is_reported_exactly_once_at_any_frame_rate() {
    let frames = frames::<3>();
    for delta in [1, 7, 100, 300, 5000].map(ms) {
        let mut animation = Animation::new(Clip::even(frames, ms(100)).once());
        let mut motion = Motion::new()
            .opacity(Track::new(1.0).to(0.0, ms(300), Ease::In))
            .rotation(Track::new(0.0).hold(ms(50)));
        let mut timer = Timer::new(ms(300));
        for frame in 1..400 {
            let is_due = delta * frame >= ms(300) && delta * (frame - 1) < ms(300);
            assert_eq!(
                [animation.advance(delta), motion.advance(delta), timer.advance(delta)],
                [is_due; 3]
            );
        }
        assert_eq!(animation.frame(), frames[2]);
    }
    let mut instant = Timer::new(Duration::ZERO);
    assert_eq!([(); 2].map(|()| instant.advance(Duration::ZERO)), [true, false]);
}

#[test]
fn the_same_moment_looks_the_same_at_any_frame_rate() {
    let frames = frames::<5>();
    let after = |count: u32| {
        let mut animation = Animation::new(Clip::even(frames, ms(70)).ping_pong());
        let mut motion = Motion::new()
            .offset(Track::new(Vec2::ZERO).to(Vec2::ONE, ms(333), Ease::InOut).looping());
        for _ in 0..count {
            assert!(!animation.advance(ms(9000) / count) && !motion.advance(ms(9000) / count));
        }
        motion.apply(animation.at(0.0, 0.0))
    };
    assert_eq!([after(225), after(1000), after(9000)], [after(1); 3]);
}

#[test]
fn playing_the_current_clip_again_does_not_restart_it() {
    let frames = frames::<2>();
    let (walk, back) = (Clip::even(frames, ms(100)), Clip::even(frames, ms(100)).reversed());
    let mut animation = Animation::new(walk.clone());
    animation.advance(ms(100));
    animation.play(&walk);
    assert_eq!(animation.frame(), frames[1]);
    animation.play(&back);
    assert_eq!(animation.frame(), frames[1], "the new clip starts from its own beginning");
}

#[test]
fn a_motion_adds_its_tracks_to_a_sprite() {
    let to = |value| Track::new(1.0).to(value, ms(100), Ease::Linear);
    let grow = Track::new(Vec2::ONE).to(vec2(3.0, 5.0), ms(100), Ease::Linear);
    let mut motion =
        Motion::new().opacity(to(0.0)).rotation(to(3.0)).offset(grow.clone()).scale(grow);
    motion.advance(ms(50));
    let sprite = Image::WHITE.at(10.0, 10.0).opacity(0.5).rotated(1.0).scaled(2.0);
    assert_eq!(
        motion.apply(sprite),
        Image::WHITE.at(12.0, 13.0).opacity(0.25).rotated(3.0).size(4.0, 6.0)
    );
}

#[test]
fn every_ease_runs_from_zero_to_one() {
    let eases = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Step, Ease::Overshoot];
    assert!(
        eases
            .iter()
            .all(|ease| [-1.0, 0.0, 1.0, 2.0].map(|at| ease.apply(at)) == [0.0, 0.0, 1.0, 1.0])
    );
    assert_eq!(eases.map(|ease| ease.apply(0.25))[..5], [0.25, 0.0625, 0.4375, 0.15625, 0.0]);
    assert!((Ease::Overshoot.apply(0.58) - 1.1).abs() < 0.01);
}

#[test]
fn intervals_and_cooldowns_keep_their_rate_at_any_frame_rate() {
    for frames in [200, 625, 10_000] {
        let (mut interval, mut cooldown) = (Interval::new(ms(130)), Cooldown::new(ms(130)));
        let (mut beats, mut shots) = (0, u32::from(cooldown.trigger()));
        for _ in 0..frames {
            beats += interval.advance(ms(10_000) / frames);
            cooldown.advance(ms(10_000) / frames);
            shots += u32::from(cooldown.trigger());
        }
        assert_eq!((beats, shots), (76, 77));
    }
}

#[test]
fn an_idle_cooldown_saves_nothing_up() {
    let mut cooldown = Cooldown::new(ms(100));
    cooldown.advance(ms(5000));
    assert_eq!([cooldown.trigger(), cooldown.trigger()], [true, false]);
    assert_eq!(cooldown.remaining(), ms(100));
}

#[test]
fn a_long_clip_or_track_finds_each_moment_in_every_direction() {
    let frames = frames::<200>();
    let lengths: Vec<u64> = (0..200).map(|index| index * 7 % 5).collect();
    let clip = Clip::new(frames.into_iter().zip(lengths.iter().copied().map(Duration::from_nanos)));
    let (out, back) = (0..200, (1..199).rev());
    for (clip, order) in [
        (clip.clone(), Vec::from_iter(out.clone())),
        (clip.clone().reversed(), out.clone().rev().collect()),
        (clip.clone().ping_pong(), out.clone().chain(back.clone()).collect()),
        (clip.ping_pong().reversed(), out.rev().chain(back.rev()).collect()),
    ] {
        let shown = order.iter().flat_map(|&index| vec![frames[index]; lengths[index] as usize]);
        for (frame, time) in shown.cycle().zip(0..2000) {
            assert_eq!(clip.frame_at(Duration::from_nanos(time)), frame, "at {time} ns");
        }
    }
    let ramp = (1..=50_000).fold(Track::new(0.0), |it, to| it.to(to as f32, ms(2), Ease::Linear));
    let ramp = ramp.looping();
    assert!((0..100_000).all(|time| ramp.value_at(ms(100_000 + time)) == time as f32 / 2.0));
}
