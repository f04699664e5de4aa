use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Button, Event, Headless, Input};

use crate::support::*;

const STEP: Duration = Duration::from_nanos(16_666_667);

/// Keeps what its latest frame saw.
#[derive(Default)]
struct Witness {
    input: Input,
    steps: Vec<Input>,
    mouse: Option<Vec2>,
    elapsed: Duration,
    is_paused: bool,
}

impl Game for Witness {
    fn frame(&mut self, frame: &mut Frame) {
        self.steps.clear();
        while !self.is_paused
            && let Some(step) = frame.next_step()
        {
            self.steps.push(step.input.clone());
        }
        (self.input, self.mouse, self.elapsed) =
            (frame.input().clone(), frame.mouse(), frame.elapsed());
        frame.set_background(BLUE);
        frame.draw(Rect::new(10.0, 10.0, 30.0, 30.0).filled(RED));
        frame.draw(Text::new("Same again"));
        if frame.input().pressed(Key::Escape) {
            frame.quit();
        }
    }
}

fn start() -> Headless<Witness> {
    App::new("Test")
        .logical_size(320, 180)
        .fixed_step(STEP)
        .headless(|_| Ok(Witness::default()))
        .unwrap()
}

#[test]
fn any_window_size_is_survived() {
    let mut run = start();
    let mut at = |width, height| {
        run.resize(width, height);
        run.frame(STEP).unwrap();
        run.pixels().unwrap()
    };
    let first = at(800, 600);
    assert_eq!(extent_of(&first, |color| color == RED), Some([100, 140, 60, 60]));
    assert_eq!(at(0, 0).size().to_array(), [1, 1]);
    assert_eq!(at(800, 0).size().to_array(), [800, 1]);
    assert!(at(u32::MAX, 8).size().x >= 2048);
    assert_eq!(at(800, 600), first);
}

#[test]
fn a_canvas_refuses_a_picture_larger_than_the_device_allows() {
    let mut easel = Easel::new(1, 1);
    let too_wide = Viewport::unscaled(easel.canvas.max_side() + 1, 1);
    assert!(
        easel
            .canvas
            .render(&easel.list, &too_wide)
            .unwrap_err()
            .to_string()
            .contains("the most is")
    );
    assert_eq!(easel.show(Image::WHITE.at(0.5, 0.5)).get(0, 0), WHITE);
}

#[test]
fn a_stall_is_capped_and_leaves_no_backlog() {
    let mut run = start();
    run.skip_frame(Duration::from_secs(10));
    assert_eq!((run.game().steps.len(), run.game().elapsed), (14, ms(250)));
    run.skip_frame(STEP);
    assert_eq!(run.game().steps.len(), 1);
}

#[test]
fn exactly_one_step_sees_a_tap_however_frames_fall() {
    let mut run = start();
    run.tap(Key::Space);
    (0..3).for_each(|_| run.send(Event::Wheel(Vec2::Y)));
    run.skip_frame(ms(1));
    let Witness { input, steps, .. } = run.game();
    assert!(input.pressed(Key::Space) && input.released(Key::Space) && !input.held(Key::Space));
    assert_eq!((input.wheel().y, steps.len()), (3.0, 0));

    run.skip_frame(STEP * 3);
    let seen: Vec<_> =
        run.game().steps.iter().map(|step| (step.pressed(Key::Space), step.wheel().y)).collect();
    assert_eq!(seen, [(true, 3.0), (false, 0.0), (false, 0.0)]);
    assert!(!run.game().input.pressed(Key::Space));

    run.tap(Key::Space);
    let presses = [(); 2].map(|()| {
        run.skip_frame(STEP);
        run.game().steps[0].pressed(Key::Space)
    });
    assert_eq!(presses, [true, false]);
}

#[test]
fn a_paused_game_owes_no_steps_and_no_presses() {
    let mut run = start();
    run.game_mut().is_paused = true;
    run.tap(Key::Space);
    (0..50).for_each(|_| run.skip_frame(STEP));
    run.game_mut().is_paused = false;
    run.skip_frame(STEP);
    assert_eq!(run.game().steps.len(), 1);
    assert_eq!(run.game().steps[0].events(), []);
}

#[test]
fn losing_focus_releases_everything_exactly_once() {
    let mut run = start();
    let held = [Button::from(Key::W), MouseButton::Left.into()];
    held.iter().for_each(|&button| run.send(Event::Pressed(button)));
    run.skip_frame(STEP);
    run.send(Event::FocusLost);
    run.send(Event::Released(held[0]));
    run.skip_frame(STEP);
    assert_eq!(
        run.game().input.events(),
        [Event::Released(held[0]), Event::Released(held[1]), Event::FocusLost]
    );
    assert!(!run.game().input.held(Key::W));
}

#[test]
fn the_mouse_follows_a_resize_without_moving() {
    let mut run = start();
    run.send(Event::MouseMoved(vec2(83.0, 64.0)));
    for (width, height, expected) in
        [(1366, 768, Some(vec2(10.0, 10.0))), (320, 180, Some(vec2(83.0, 64.0))), (1000, 180, None)]
    {
        run.resize(width, height);
        run.skip_frame(STEP);
        assert_eq!(run.game().mouse, expected);
    }
}

#[test]
fn without_a_logical_size_the_screen_follows_the_scale_factor() {
    let game = |frame: &mut Frame| frame.draw(frame.screen().grown(-10.0).filled(RED));
    let mut run = App::new("Test").window_size(90, 60).headless(|_| Ok(game)).unwrap();
    run.set_scale_factor(1.5);
    run.frame(STEP).unwrap();
    assert_eq!(extent(&run.pixels().unwrap()), Some([15, 15, 60, 30]));
}

#[test]
fn a_game_can_quit() {
    let mut run = start();
    run.skip_frame(STEP);
    assert!(!run.has_quit());
    run.tap(Key::Escape);
    run.skip_frame(STEP);
    assert!(run.has_quit());
}

#[test]
fn on_demand_a_tap_wakes_the_game_for_the_step_that_takes_it() {
    let app = App::new("Test").window_size(8, 8).fixed_step(ms(100)).redraw_on_demand(true);
    let mut run = app.headless(|_| Ok(Witness::default())).unwrap();
    run.tap(Key::Space);
    (0..2).for_each(|_| run.skip_frame(ms(10)));
    assert_eq!(run.next_frame_in(), Some(ms(80)));
    run.skip_frame(ms(80));
    assert!(run.game().steps[0].pressed(Key::Space) && run.next_frame_in().is_none());
}
