//! An effect, looping music, and volume groups that fade.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

const FADE: Duration = Duration::from_millis(600);

/// Plucked notes, in semitones from the A below middle C, 0.3 seconds each.
fn tune(notes: &'static [i8]) -> Sound {
    let sample = |note: i8, time: f32| {
        let hertz = 220.0 * (f32::from(note) / 12.0).exp2();
        (time * hertz * TAU).sin() * (time * 300.0).min(1.0) * (1.0 - time / 0.3).powi(3) * 0.3
    };
    let note = move |&note: &i8| (0..14_400).map(move |at| sample(note, at as f32 / 48_000.0));
    Sound::from_samples(48_000, notes.iter().flat_map(note))
}

fn main() -> Result<(), Error> {
    // The engine's warnings, such as that there is no audio device, go to whatever logger you set.
    let filter = env_logger::Env::default().default_filter_or("sprightly=warn");
    env_logger::try_init_from_env(filter).ok();
    App::new("Sound").logical_size(320, 180).redraw_on_demand(true).run(|_| {
        let (ping, songs) = (tune(&[24]), [tune(&[0, 7, 12, 15, 12, 7]), tune(&[3, 10, 7, 14])]);
        let (mut ui, mut song, mut volumes) = (Ui::new(), 0, [0.8, 0.6]);
        Ok(move |frame: &mut Frame| {
            frame.set_background(Color::hex(0x3b2450));
            let is_pinged = frame.ui(&mut ui, |ui| {
                ui.pane(Pane::new("Sound").titled().width(190.0), |ui| {
                    ui.choice("Song", &mut song, &["Minor", "Major", "Silence"]);
                    ui.slider("Effects", &mut volumes[0], 0.0..=1.0, 0.1);
                    ui.slider("Music", &mut volumes[1], 0.0..=1.0, 0.1);
                    ui.button("Ping")
                })
            });
            let audio = frame.audio();
            audio.set_volume(SoundGroup::EFFECTS, volumes[0], FADE / 8);
            audio.set_volume(SoundGroup::MUSIC, volumes[1], FADE / 8);
            match songs.get(song) {
                Some(song) => audio.play_music(song, FADE),
                None => audio.stop_music(FADE),
            }
            if is_pinged {
                audio.play(&ping);
            }
        })
    })
}
