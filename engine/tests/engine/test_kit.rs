//! Stored pictures, and redrawing on demand.

use std::time::Duration;

use sprightly::prelude::*;

use crate::files::Folder;
use crate::support::*;

#[test]
fn a_mismatch_says_how_and_leaves_pictures_that_a_match_removes() {
    let folder = Folder::new();
    let path = folder.save("menu.png", &solid(2, 1, Color::rgb(9, 9, 9)));
    let [new, diff] = ["new.png", "diff.png"].map(|ending| path.with_extension(ending));
    let changed = Pixels::from_fn(2, 1, |x, _| Color::rgb(9, 9 + 3 * x as u8, 9));
    let message = |pixels: &Pixels, path| pixels.check_against(path, 2).unwrap_err().to_string();
    assert!(message(&changed, &path).contains("menu.png: 1 pixels differ"));
    assert_eq!(
        (Pixels::load(&new).unwrap(), Pixels::load(&diff).unwrap().get(1, 0)),
        (changed.clone(), RED)
    );
    assert!(changed.check_most_against(&path, 2, 0.49).is_err());
    changed.check_most_against(&path, 2, 0.5).unwrap();
    changed.check_against(&path, 3).unwrap();
    assert!(!new.exists() && !diff.exists());
    assert!(message(&checker(3), &path).contains("it is [2, 1] pixels, not [3, 3]"));
    assert!(message(&changed, &path.with_file_name("other.png")).contains("no such picture"));
}

#[test]
fn on_demand_a_still_game_wants_no_frame_until_input_comes() {
    let app = App::new("Still").window_size(8, 8).redraw_on_demand(true);
    let mut run = app.headless(|_| Ok(|_: &mut Frame| {})).unwrap();
    let frames_wanted = |run: &mut sprightly::Headless<_>| {
        (0..9)
            .take_while(|_| run.next_frame_in().inspect(|_| run.skip_frame(ms(16))).is_some())
            .count()
    };
    assert_eq!(frames_wanted(&mut run), 1);
    run.tap(Key::A);
    assert_eq!(frames_wanted(&mut run), 2);
    run.press(Key::A);
    assert_eq!(frames_wanted(&mut run), 9);
    run.release(Key::A);
    assert_eq!(frames_wanted(&mut run), 2);
}

#[test]
fn a_wait_that_was_asked_for_counts_in_full_and_an_idle_one_does_not() {
    struct Alarm(Vec<Duration>);
    impl Game for Alarm {
        fn frame(&mut self, frame: &mut Frame) {
            if self.0.is_empty() {
                frame.request_redraw_after(ms(9000));
                frame.request_redraw_after(ms(5000));
            }
            self.0.push(frame.delta());
        }
    }
    let app = App::new("Alarm").window_size(8, 8).redraw_on_demand(true);
    let mut run = app.headless(|_| Ok(Alarm(Vec::new()))).unwrap();
    run.skip_frame(ms(0));
    assert_eq!(run.next_frame_in(), Some(ms(5000)));
    run.skip_frame(ms(5000));
    run.skip_frame(ms(60_000));
    assert_eq!(run.game().0.iter().map(Duration::as_millis).collect::<Vec<_>>(), [0, 5000, 16]);
}

#[test]
fn a_stretch_of_time_has_only_the_frames_that_a_window_would_run() {
    struct Ticker(Option<Duration>, Vec<u128>);
    impl Game for Ticker {
        fn frame(&mut self, frame: &mut Frame) {
            self.1.push(frame.elapsed().as_millis());
            self.0.into_iter().for_each(|delay| frame.request_redraw_after(delay));
        }
    }
    let times = |delay| {
        let app = App::new("Ticker").window_size(8, 8).redraw_on_demand(true);
        let mut run = app.headless(|_| Ok(Ticker(delay, Vec::new()))).unwrap();
        run.run_for(ms(1000)).unwrap();
        run.game().1.clone()
    };
    assert_eq!(times(None), [16, 33]);
    assert_eq!(times(Some(ms(390))), [16, 416, 816, 1000]);
    assert_eq!(times(Some(ms(0))).len(), 60);
}
