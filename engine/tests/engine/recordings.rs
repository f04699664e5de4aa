//! Recording a run and playing it back, and a game's saves.

use std::{fs, panic};

use sprightly::prelude::*;
use sprightly::{Cursor, Event, Headless, PadEvent, Recording, Trigger};

use crate::files::*;
use crate::support::*;

/// It writes down all that it sees, and draws a dot that the right arrow moves.
#[derive(Default)]
struct Witness {
    seen: Vec<String>,
    x: f32,
}

impl Game for Witness {
    fn frame(&mut self, frame: &mut Frame) {
        let (delta, seed, screen) = (frame.delta(), frame.seed(), frame.viewport());
        self.seen.push(format!("{delta:?} {seed} {screen:?} {:?}", frame.input().events()));
        assert!(!frame.input().pressed(Key::F9), "the bug");
        while let Some(step) = frame.next_step() {
            self.x += f32::from(step.input.held(Key::ArrowRight));
        }
        frame.accept_text_at(frame.screen());
        frame.copy_text(&format!("é\"{}", self.seen.len()));
        frame.draw(Rect::new(self.x, 0.0, 1.0, 1.0).filled(RED));
    }
}

fn start(app: App) -> Headless<Witness> {
    app.logical_size(8, 2).fixed_step(ms(100)).headless(|_| Ok(Witness::default())).unwrap()
}

/// Players send these in with their bug reports, so every later version must read it.
const FORMAT_1: &str = r#"{"sprightly_recording":1}
{"seed":77}
{"window":{"size":[8,2],"scale_factor":1.0,"has_gpu":true,"is_fullscreen":false}}
{"frame":0}
{"event":{"Pressed":"ArrowRight"}}
{"event":{"MouseMoved":[1.5,2.0]}}
{"event":{"Pad":[0,{"Moved":["Left",[0.25,-1.0]]}]}}
{"frame":120000000}
{"frame":200000000}
{"event":{"Released":"ArrowRight"}}
{"frame":40000000}
{"frame":5000000000}
"end"
"#;

#[test]
fn a_playback_gives_the_game_all_that_the_run_did() -> Result<(), Error> {
    let folder = Folder::new();
    let mut run = start(App::new("").window_size(16, 4).record_to(folder.path("run")));
    let events = [
        Event::Pressed(Key::ArrowRight.into()),
        Event::MouseMoved(vec2(0.1, 1e-7)),
        Event::Typed('\n'),
        Event::Shortcut('v'),
        Event::KeyLabel(Key::W, 'ц'),
        Event::Composing("に\u{2028}".into()),
        Event::Pad(2, PadEvent::Pulled(Trigger::Right, 0.7)),
        Event::Pad(2, PadEvent::Pressed(PadButton::North)),
        Event::Wheel(Vec2::Y),
        Event::FileDropped("a b/c.png".into()),
        Event::FocusLost,
    ];
    for (index, event) in (0..).zip(events) {
        run.send(event);
        run.resize(16 + index as u32 / 4 * 8, 8);
        run.frame(ms(if index == 5 { 9000 } else { 7 * index }))?;
    }
    let (seen, picture) = (run.game().seen.clone(), run.pixels()?);
    drop(run);

    let recording = Recording::load(folder.path("run"))?;
    let (mut again, mut frames) = (start(App::new("")), 0);
    again.play_with(&recording, |_| frames += 1)?;
    assert_eq!(
        (&again.game().seen, again.pixels()?, frames),
        (&seen, picture, recording.frame_count())
    );
    assert!(seen[3].contains("Typed('é')") && again.game().x > 2.0);
    Ok(())
}

#[test]
fn a_run_that_panics_leaves_a_recording_that_panics_again() {
    let path = Folder::new();
    let path = path.path("crash");
    let crash = || {
        let mut run = start(App::new("").record_to(&path));
        run.skip_frame(ms(5));
        run.tap(Key::F9);
        run.skip_frame(ms(5));
    };
    assert!(panic::catch_unwind(crash).is_err());
    let recording = Recording::load(&path).unwrap();
    let again = panic::catch_unwind(|| start(App::new("")).play(&recording));
    assert_eq!(again.unwrap_err().downcast_ref(), Some(&"the bug"));
}

#[test]
fn format_1_plays_as_people_save_it_and_a_damaged_one_names_the_cause() -> Result<(), Error> {
    for text in [FORMAT_1.to_owned(), format!("\u{feff}{}\r\n", FORMAT_1.replace('\n', " \r\n"))] {
        let mut run = start(App::new(""));
        run.play(&Recording::decode("bug", text.as_bytes())?)?;
        assert_eq!(letters(&run.pixels()?), "???R???? ????????");
        assert!(run.game().seen[4].starts_with("5s 77 "));
    }
    for end in 26..FORMAT_1.len() - 1 {
        assert_refused(
            Recording::decode("bug", &FORMAT_1.as_bytes()[..end]),
            &["bug", "cut short"],
        );
    }
    for (from, to, cause) in [
        ("recording\":1", "recording\":2", "it has format 2, and this engine reads format 1"),
        ("sprightly_", "", "not that of a recording"),
        ("ArrowRight", "Sideways", "line 5: there is no key or button named \"Sideways\""),
        ("5000000000", "5000000000000000000", "line 12: it passes the limit of 48 hours"),
        ("\"end\"", "\"end\"\n{}", "line 14 is after its end"),
    ] {
        assert_refused(
            Recording::decode("bug", FORMAT_1.replace(from, to).as_bytes()),
            &["bug", cause],
        );
    }
    assert_refused(
        App::new("").record_to("no/such/folder/run").headless(|_| Ok(Witness::default())),
        &["cannot write no/such"],
    );
    Ok(())
}

#[test]
fn a_playback_is_written_as_a_gif_with_its_own_timing() -> Result<(), Error> {
    let folder = Folder::new();
    start(App::new(""))
        .play_to_gif(&Recording::decode("", FORMAT_1.as_bytes())?, folder.path("out.gif"))?;
    let mut easel = Easel::new(1, 1);
    let clip = easel.assets().sheet(folder.path("out.gif"))?.to_clip().once();
    assert_eq!((clip.frames().len(), clip.duration()), (3, Some(ms(6360))));
    for (time, x) in [(110, 0), (130, 1), (310, 1), (330, 3), (6000, 3)] {
        let expected = Pixels::from_fn(
            8,
            2,
            |across, down| if (across, down) == (x, 0) { RED } else { BLACK },
        );
        assert_eq!(easel.picture_of(clip.frame_at(ms(time))), expected, "{time}");
    }
    Ok(())
}

#[test]
fn a_run_is_written_as_a_gif_until_it_is_done() -> Result<(), Error> {
    struct Dot(f32);
    impl Game for Dot {
        fn frame(&mut self, frame: &mut Frame<'_>) {
            self.0 = (frame.elapsed().as_millis() / 80) as f32;
            frame.draw(Rect::new(self.0, 0.0, 1.0, 1.0).filled(RED));
        }
    }
    let (folder, mut easel) = (Folder::new(), Easel::new(1, 1));
    let mut run = App::new("").window_size(8, 1).headless(|_| Ok(Dot(0.0)))?;
    run.run_to_gif(folder.path("out.gif"), |dot| dot.0 == 2.0)?;
    let clip = easel.assets().sheet(folder.path("out.gif"))?.to_clip().once();
    assert_eq!((clip.frames().len(), clip.duration()), (3, Some(ms(1160))));
    assert_eq!(easel.picture_of(clip.frame_at(ms(100))).get(1, 0), RED);
    Ok(())
}

#[test]
fn a_game_sets_its_title_and_cursor() -> Result<(), Error> {
    let game = |frame: &mut Frame| {
        frame.set_title("Floor 2");
        frame.set_cursor(Cursor::Hidden);
        frame.set_cursor_confined(true);
    };
    let mut run = App::new("First").window_size(8, 8).headless(|_| Ok(game))?;
    assert_eq!(
        (run.title(), run.cursor(), run.is_cursor_confined()),
        ("First", Cursor::Arrow, false)
    );
    run.skip_frame(ms(1));
    assert_eq!(
        (run.title(), run.cursor(), run.is_cursor_confined()),
        ("Floor 2", Cursor::Hidden, true)
    );
    Ok(())
}

#[test]
fn saves_last_in_a_chosen_folder_and_a_test_otherwise_gets_an_empty_one() -> Result<(), Error> {
    let saves_of = |app: App| {
        let mut saves = None;
        let setup = |assets: &mut Assets| {
            saves = Some(assets.save_folder("Moth")?);
            Ok(|_: &mut Frame| {})
        };
        app.headless(setup).unwrap();
        saves.unwrap()
    };
    let folder = Folder::new();
    for (app, expected) in [
        (App::new("").saves_in(folder.path("new/place")), Some(b"two".to_vec())),
        (App::new(""), None),
    ] {
        let saves = saves_of(app.clone());
        assert_eq!(saves.read("best")?, None);
        saves.write("best", "one")?;
        saves.write("best", "two")?;
        assert_eq!(
            (saves_of(app).read("best")?, fs::read_dir(saves.path()).unwrap().count()),
            (expected, 1)
        );
        for name in ["../best", "..", "", "a:b"] {
            assert_refused(saves.write(name, "x"), &["cannot write", "a name cannot"]);
        }
    }
    Ok(())
}
