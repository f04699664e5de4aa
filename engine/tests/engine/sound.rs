//! The real mixer, with no device.

use sprightly::Audio;
use sprightly::prelude::*;

use crate::files::Folder;
use crate::support::*;

fn steady(level: f32, milliseconds: usize) -> Sound {
    Sound::from_samples(48_000, vec![level; 48 * milliseconds])
}

/// The left channel, in hundredths, at the end of the next `milliseconds`.
fn after(audio: &mut Audio, milliseconds: u64) -> i32 {
    (audio.mix(ms(milliseconds)).last().unwrap()[0] * 100.0).round() as i32
}

#[test]
fn sounds_add_up_and_end() {
    let mut audio = Audio::offline();
    let short = audio.play(&steady(0.2, 20));
    audio.play(&steady(0.4, 60).volume(0.5));
    assert_eq!([10, 30, 30].map(|time| after(&mut audio, time)), [40, 20, 0]);
    assert!(!short.is_playing());
}

#[test]
fn pitch_shortens_and_pan_places() {
    let mut audio = Audio::offline();
    audio.play(&steady(0.2, 40).pitch(2.0).pan(1.0));
    let mix = audio.mix(ms(30));
    assert!(mix[480][0].abs() < 1e-4 && mix[480][1] > 0.2 && mix[1200] == [0.0; 2]);
}

#[test]
fn a_group_has_its_own_volume_under_the_master() {
    let (mut audio, voices) = (Audio::offline(), SoundGroup::new("voices"));
    audio.set_volume(voices, 0.5, ms(0));
    audio.play(&steady(0.4, 900).group(voices));
    audio.play(&steady(0.1, 900));
    assert_eq!(after(&mut audio, 20), 30);
    audio.set_volume(SoundGroup::MASTER, 0.5, ms(0));
    assert_eq!(after(&mut audio, 20), 15);
    audio.set_volume(voices, 0.0, ms(100));
    let fade = [60, 60].map(|time| after(&mut audio, time));
    assert!((6..15).contains(&fade[0]) && fade[1] == 5, "{fade:?}");
    assert_eq!([voices, SoundGroup::MUSIC].map(|group| audio.volume(group)), [0.0, 1.0]);
}

#[test]
fn music_loops_is_not_restarted_and_cross_fades_with_no_gap() {
    let mut audio = Audio::offline();
    let (first, second) = (steady(0.2, 10), steady(0.3, 10));
    for _ in 0..5 {
        audio.play_music(&first, ms(0));
        assert_eq!(after(&mut audio, 25), 20);
    }
    audio.play_music(&second, ms(100));
    let crossing = audio.mix(ms(120));
    assert!(crossing.iter().all(|[left, _]| (0.15..0.4).contains(left)));
    assert_eq!(after(&mut audio, 10), 30);
    audio.stop_music(ms(20));
    assert_eq!(after(&mut audio, 40), 0);
}

#[test]
fn muffling_takes_away_a_high_note() {
    let mut audio = Audio::offline();
    let mut note = audio.play(&Sound::from_samples(48_000, [0.0, 0.5, 0.0, -0.5]).looping());
    let mut peak = |muffle| {
        audio.set_muffle(SoundGroup::EFFECTS, muffle, ms(0));
        audio.mix(ms(40))[960..].iter().map(|[left, _]| (left * 100.0).round() as i32).max()
    };
    assert_eq!([0.0, 1.0, 0.0].map(&mut peak), [Some(50), Some(0), Some(50)]);
    note.stop(ms(0));
    audio.mix(ms(10));
    assert!(!note.is_playing());
}

#[test]
fn broken_numbers_and_crowds_of_sounds_do_no_harm() {
    let mut audio = Audio::offline();
    audio.play(&Sound::from_samples(0, []).looping());
    audio.play(&steady(f32::NAN, 10).pitch(f32::NAN).pan(f32::INFINITY));
    (0..500).for_each(|_| _ = audio.play(&steady(0.1, 10).volume(f32::NAN)));
    assert!(audio.mix(ms(20)).as_flattened().iter().all(|sample| *sample == 0.0));
    audio.play(&steady(0.1, 20));
    assert_eq!(after(&mut audio, 10), 10);
}

#[test]
fn a_wav_file_plays_and_a_broken_one_is_named() {
    let mut wav = b"RIFF\xa4\x0c\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x80\x0c\0\0".to_vec();
    wav.extend(8192_i16.to_le_bytes().repeat(1600));
    let (folder, mut assets, mut audio) = (Folder::new(), Assets::new(), Audio::offline());
    let sound = assets.sound(folder.write("hum.wav", &wav)).unwrap();
    audio.play(&sound);
    assert_eq!((sound.duration(), after(&mut audio, 100)), (ms(200), 25));
    let mut piped = wav.clone();
    [4, 40].into_iter().for_each(|at| piped[at..at + 4].fill(0xff));
    assert_eq!(Sound::decode("piped.wav", &piped).unwrap().duration(), ms(200));
    let mut no_rate = wav.clone();
    no_rate[24..28].fill(0);
    let mut wild_rate = wav.clone();
    wild_rate[27] = 0x70;
    let mut crowded = wav.clone();
    crowded[23] = 0xff;
    for bytes in
        [&[][..], &wav[..30], &wav[..44], &no_rate, &wild_rate, &crowded, b"OggS and nothing more"]
    {
        let message = assets.sound(folder.write("bad.wav", bytes)).unwrap_err().to_string();
        assert!(message.contains("bad.wav: "), "{message}");
    }
}

#[test]
fn an_ogg_file_keeps_its_length_and_its_channels() {
    let sound = Sound::decode("left-tone.ogg", include_bytes!("left-tone.ogg")).unwrap();
    let mut audio = Audio::offline();
    audio.play(&sound);
    let mix = audio.mix(ms(400));
    let peaks = [0, 1].map(|side| mix.iter().map(|frame| frame[side]).fold(0.0, f32::max));
    assert_eq!((sound.duration(), peaks.map(|peak| (peak * 10.0).round())), (ms(500), [5.0, 0.0]));
}

#[test]
fn a_file_of_broken_floats_does_not_silence_what_follows() {
    let mut wav = b"RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\x03\0\x01\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x20\0data\x40\x06\0\0".to_vec();
    let floats = [f32::NAN, f32::MAX, f32::MIN, f32::INFINITY].map(f32::to_le_bytes);
    wav.extend(floats.as_flattened().repeat(100));
    let mut audio = Audio::offline();
    audio.play(&Sound::decode("floats.wav", &wav).unwrap());
    audio.play(&steady(0.1, 200));
    assert_eq!(after(&mut audio, 150), 10);
}
