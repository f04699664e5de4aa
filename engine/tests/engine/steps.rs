//! Which input reaches the fixed steps.

use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Event, Headless, PadEvent};

use crate::support::*;

const STEP: Duration = Duration::from_nanos(16_666_667);
const RATES: [u32; 6] = [24, 60, 75, 144, 240, 1000];

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Play,
    Pause,
    Hud,
    Chat,
}

/// Steps whatever is on screen, and keeps what each step saw.
struct World {
    ui: Ui,
    screen: Screen,
    is_ui_first: bool,
    is_stepping: bool,
    steps: Vec<Input>,
    uses: u32,
    text: String,
}

impl World {
    fn show(&mut self, frame: &mut Frame) {
        let pane = match self.screen {
            Screen::Play => return,
            Screen::Pause => Pane::new("Pause").modal(),
            Screen::Hud => Pane::new("HUD").mouse_only(),
            Screen::Chat => Pane::new("Chat"),
        };
        let is_used = frame.ui(&mut self.ui, |panes| {
            panes.pane(pane, |form| match self.screen {
                Screen::Chat => form.text_field("Say", &mut self.text).is_submitted,
                _ => form.button("Go"),
            })
        });
        self.uses += u32::from(is_used);
        if is_used && self.screen == Screen::Pause {
            self.screen = Screen::Play;
        }
    }

    /// What the steps saw, apart from the mouse's moves.
    fn events(&self) -> Vec<Event> {
        let events = self.steps.iter().flat_map(Input::events);
        events.filter(|event| !matches!(event, Event::MouseMoved(_))).cloned().collect()
    }
}

impl Game for World {
    fn frame(&mut self, frame: &mut Frame) {
        if self.is_ui_first {
            self.show(frame);
        }
        while self.is_stepping
            && let Some(step) = frame.next_step()
        {
            self.steps.push(step.input.clone());
        }
        if !self.is_ui_first {
            self.show(frame);
        }
    }
}

fn start(step: Duration) -> Headless<World> {
    let world = World {
        ui: Ui::new(),
        screen: Screen::Play,
        is_ui_first: false,
        is_stepping: true,
        steps: Vec::new(),
        uses: 0,
        text: String::new(),
    };
    App::new("Steps").logical_size(320, 180).fixed_step(step).headless(|_| Ok(world)).unwrap()
}

/// Runs `check` with the UI before and after the steps, at each rate, and at several phases of a
/// step. It is given a function that runs a few steps' worth of frames.
fn in_every_case(
    screen: Screen,
    check: impl Fn(&mut Headless<World>, &dyn Fn(&mut Headless<World>)),
) {
    let mut run = start(STEP);
    for (is_ui_first, rate) in [false, true].into_iter().flat_map(|it| RATES.map(|rate| (it, rate)))
    {
        let delta = Duration::from_secs(1) / rate;
        for phase in 1..6 {
            (run.game_mut().screen, run.game_mut().is_ui_first) = (screen, is_ui_first);
            (0..phase).for_each(|_| run.skip_frame(delta));
            run.game_mut().steps.clear();
            run.game_mut().uses = 0;
            check(&mut run, &|run| (0..3 + rate / 20).for_each(|_| run.skip_frame(delta)));
        }
    }
}

#[test]
fn no_part_of_a_press_that_closes_a_menu_reaches_a_step_and_the_next_press_does() {
    let pad = |event| Event::Pad(0, event);
    let presses = [
        [Event::Pressed(Key::Space.into()), Event::Released(Key::Space.into())],
        [pad(PadEvent::Pressed(PadButton::South)), pad(PadEvent::Released(PadButton::South))],
    ];
    let actions = Actions::new().with("jump", [Key::Space]).with("jump", [PadButton::South]);
    for [down, up] in presses {
        in_every_case(Screen::Pause, |run, wait| {
            for event in [&down, &Event::Repeated(Key::Space.into()), &up] {
                run.send(event.clone());
                wait(run);
            }
            assert_eq!((run.game().uses, run.game().events()), (1, vec![]));
            for step in &run.game().steps {
                assert!(!actions.held(step, "jump") && !actions.repeated(step, "jump"));
                assert!(step.gamepads().iter().all(|pad| !pad.held(PadButton::South)));
            }
            for event in [&down, &up] {
                run.send(event.clone());
                wait(run);
            }
            let count = |ask: fn(_, &Input, _) -> bool| {
                run.game().steps.iter().filter(|step| ask(&actions, step, "jump")).count()
            };
            assert_eq!([count(Actions::pressed), count(Actions::released)], [1, 1]);
        });
    }
}

#[test]
fn of_two_clicks_in_one_frame_a_step_sees_only_the_one_beside_the_hud() {
    in_every_case(Screen::Hud, |run, wait| {
        run.click("Go").unwrap();
        run.send(Event::Wheel(Vec2::Y));
        run.click_at(vec2(2.0, 2.0));
        wait(run);
        let left = Button::from(MouseButton::Left);
        assert_eq!(run.game().uses, 1);
        assert_eq!(run.game().events(), [Event::Pressed(left), Event::Released(left)]);
    });
}

#[test]
fn what_is_typed_in_a_field_reaches_no_step() {
    in_every_case(Screen::Chat, |run, wait| {
        run.game_mut().text.clear();
        run.press(Key::W);
        run.send(Event::LabelPressed('w'));
        run.type_text("w");
        wait(run);
        run.release(Key::W);
        run.type_text("二");
        wait(run);
        assert_eq!((run.game().text.as_str(), run.game().events()), ("w二", vec![]));
    });
}

#[test]
fn a_stick_that_moves_the_focus_moves_no_axis_in_a_step() {
    let actions = Actions::new().with("down", [PadButton::LeftStickDown]);
    in_every_case(Screen::Pause, |run, wait| {
        for way in [Vec2::Y, Vec2::ZERO] {
            run.send(Event::Pad(0, PadEvent::Moved(Stick::Left, way)));
            wait(run);
        }
        assert!(run.game().steps.iter().all(|step| actions.axis(step, "up", "down") == 0.0));
    });
}

#[test]
fn a_press_that_a_ui_has_no_use_for_is_not_delayed() {
    let mut run = start(STEP);
    for (screen, button) in [
        (Screen::Hud, Button::from(Key::Space)),
        (Screen::Hud, MouseButton::Left.into()),
        (Screen::Pause, Key::X.into()),
    ] {
        run.game_mut().screen = screen;
        run.skip_frame(STEP);
        run.move_mouse(vec2(2.0, 2.0));
        run.tap(button);
        run.skip_frame(STEP);
        assert!(run.game().steps.last().unwrap().pressed(button), "{button}");
    }
}

#[test]
fn a_press_made_while_the_game_takes_no_steps_reaches_none_at_any_rate() {
    in_every_case(Screen::Play, |run, wait| {
        run.game_mut().is_stepping = false;
        run.tap(Key::Space);
        run.skip_frame(ms(1));
        run.game_mut().is_stepping = true;
        wait(run);
        assert_eq!(run.game().events(), []);
    });
}

#[test]
fn a_slow_step_keeps_its_press_under_a_flood_of_mouse_moves() {
    let mut run = start(ms(1000));
    run.tap(Key::Space);
    for _ in 0..100 {
        (0..80).for_each(|x| run.move_mouse(vec2(x as f32, 0.0)));
        run.skip_frame(ms(10));
    }
    let [step] = &run.game().steps[..] else { panic!("one step is due") };
    assert!(step.pressed(Key::Space) && step.mouse_px().is_some());
}
