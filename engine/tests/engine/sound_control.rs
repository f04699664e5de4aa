//! Streaming, and changing a sound while it plays.

use sprightly::Audio;
use sprightly::prelude::*;

use crate::support::*;

/// Each sample is its own time, in seconds.
fn ramp() -> Sound {
    Sound::from_samples(48_000, (0..48_000).map(|index| index as f32 / 48_000.0))
}

/// Both channels, in hundredths, at the end of the next `milliseconds`.
fn after(audio: &mut Audio, milliseconds: u64) -> [i32; 2] {
    audio.mix(ms(milliseconds)).last().unwrap().map(|sample| (sample * 100.0).round() as i32)
}

#[test]
fn a_sound_pauses_resumes_and_seeks_alone_or_with_its_group() {
    let mut audio = Audio::offline();
    let mut playing = audio.play(&ramp().starting_at(ms(100)));
    assert_eq!((after(&mut audio, 100), playing.time()), ([20; 2], ms(200)));
    playing.pause(ms(0));
    assert!(after(&mut audio, 3000) == [0; 2] && playing.is_playing() && playing.is_paused());
    playing.resume(ms(0));
    assert!((30..=31).contains(&after(&mut audio, 100)[0]));
    playing.seek(ms(700));
    assert_eq!((playing.time(), after(&mut audio, 100)), (ms(700), [80; 2]));
    audio.set_paused(SoundGroup::MASTER, true);
    assert_eq!(after(&mut audio, 3000), [0; 2]);
    audio.set_paused(SoundGroup::MASTER, false);
    assert!((90..=91).contains(&after(&mut audio, 100)[0]));
    playing.pause(ms(0));
    playing.stop(ms(50));
    assert!(after(&mut audio, 100) == [0; 2] && !playing.is_playing());
}

#[test]
fn music_plays_its_introduction_once_and_then_loops_to_the_sample() {
    let mut audio = Audio::offline();
    audio.play_music(&ramp().looping_between(ms(200), ms(300)), ms(0));
    for (index, [left, _]) in audio.mix(ms(900)).into_iter().enumerate() {
        let expected = if index < 9600 { index } else { 9600 + index % 4800 };
        assert_eq!((left * 48_000.0).round() as usize, expected);
    }
    audio.music().unwrap().seek(ms(950));
    assert_eq!(after(&mut audio, 20), [27; 2]);
}

#[test]
fn volume_pitch_and_pan_glide_without_a_click() {
    let mut audio = Audio::offline();
    let mut playing = audio.play(&Sound::from_samples(48_000, [0.4; 48_000]).looping());
    let mut mix = audio.mix(ms(10));
    playing.set_volume(0.5, ms(0));
    playing.set_pan(1.0, ms(200));
    mix.extend(audio.mix(ms(300)));
    assert!(mix.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.002));
    assert_eq!(after(&mut audio, 10), [0, 28]);
    // Asking again in every frame must not hold a fade back.
    for _ in 0..10 {
        playing.set_pitch(3.0, ms(100));
        audio.mix(ms(10));
    }
    assert!(playing.time().abs_diff(ms(320 + 200)) < ms(2), "{:?}", playing.time());
}

#[test]
fn a_placed_sound_is_heard_by_the_nearest_listener_from_its_side() {
    let mut audio = Audio::offline();
    let hum = Sound::from_samples(48_000, [0.4; 480]).looping().max_distance(100.0);
    let mut playing = audio.play(&hum.at(vec2(1000.0, 0.0)));
    assert_eq!(after(&mut audio, 50), [40; 2]);
    for (listeners, place, expected) in [
        (vec![Vec2::ZERO], vec2(1000.0, 0.0), [0, 0]),
        (vec![Vec2::ZERO], vec2(0.0, 50.0), [20, 20]),
        (vec![Vec2::ZERO], vec2(-50.0, 0.0), [27, 9]),
        (vec![Vec2::ZERO, vec2(950.0, 0.0)], vec2(1000.0, 0.0), [9, 27]),
        (vec![Vec2::ZERO], Vec2::NAN, [0, 0]),
    ] {
        audio.set_listeners(listeners);
        playing.set_position(place);
        assert_eq!(after(&mut audio, 50), expected, "{place}");
    }
}

#[test]
fn a_minute_of_music_takes_about_its_files_size_and_plays_as_its_parts_do() {
    for part in [&include_bytes!("sounds/sweep.ogg")[..], include_bytes!("sounds/sweep.mp3")] {
        let short = Sound::decode("short", part).unwrap();
        let count = (60.0 / short.duration().as_secs_f32()).ceil() as u32;
        let (file, mut long) = (part.repeat(count as usize), None);
        let memory = allocation_counter::measure(|| long = Sound::decode("long", &file).ok());
        let long = long.unwrap();
        assert!(memory.bytes_current < 2 * file.len() as i64 && file.len() < 2 << 20, "{memory:?}");
        assert!(long.duration().abs_diff(short.duration() * count) < ms(1));
        let [streamed, kept] = [long.looping(), short.looping()].map(|sound| {
            let mut audio = Audio::offline();
            let mut playing = audio.play(&sound);
            let first = audio.mix(ms(1500));
            // It goes on from there over the end of the loop.
            playing.seek(long.duration() - ms(730));
            [first, audio.mix(ms(1500))]
        });
        assert!(streamed == kept && kept[1].iter().any(|it| it[0] > 0.05));
    }
}

#[test]
fn a_seek_does_not_click_and_a_fade_can_be_cut_short() {
    let mut audio = Audio::offline();
    let mut playing = audio.play(&ramp());
    let mut mix = audio.mix(ms(20));
    playing.seek(ms(800));
    playing.set_volume(0.0, ms(10_000));
    mix.extend(audio.mix(ms(20)));
    assert!(mix.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.01));
    assert_eq!(after(&mut audio, 10), [83; 2]);
    playing.set_volume(0.0, ms(0));
    assert_eq!(after(&mut audio, 20), [0; 2]);
}

#[test]
fn music_starts_again_after_a_stop_or_with_other_loop_points() {
    let (mut audio, sound) = (Audio::offline(), ramp());
    audio.play_music(&sound, ms(0));
    audio.music().unwrap().stop(ms(0));
    for (music, expected) in
        [(sound.clone(), 10), (sound.looping(), 20), (sound.looping_between(ms(0), ms(500)), 10)]
    {
        audio.play_music(&music, ms(0));
        assert_eq!(after(&mut audio, 100), [expected; 2]);
    }
}

#[test]
fn a_ceiling_holds_down_a_loud_mix_and_leaves_a_quiet_one_alone() {
    let peak = |ceiling, copies| {
        let mut audio = Audio::offline();
        audio.set_limiter(ceiling);
        (0..copies).for_each(|_| _ = audio.play(&ramp().volume(0.4)));
        let samples = audio.mix(ms(1000));
        (samples.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak)) * 100.0).round()
    };
    assert_eq!([peak(None, 2), peak(Some(0.5), 1), peak(Some(0.5), 9)], [80.0, 40.0, 50.0]);
}
