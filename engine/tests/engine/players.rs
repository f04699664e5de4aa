//! Several players, and analogue triggers.

use sprightly::prelude::*;
use sprightly::{Event, PadEvent, Trigger};

use crate::support::*;

fn pad_actions() -> Actions<&'static str> {
    Actions::new()
        .with("jump", [PadButton::South])
        .with("left", [PadButton::LeftStickLeft, PadButton::LeftTrigger])
        .with("right", [PadButton::LeftStickRight, PadButton::RightTrigger])
}

/// Starts a frame of 100 ms with these events.
fn frame(input: &mut Input, events: impl IntoIterator<Item = Event>) -> &Input {
    input.forget_events();
    events.into_iter().for_each(|event| input.receive(event));
    input.advance(ms(100));
    input
}

fn south(id: usize) -> Event {
    Event::Pad(id, PadEvent::Pressed(PadButton::South))
}

#[test]
fn actions_on_one_gamepad_see_only_that_one() {
    let (both, mut input) = ([0, 1].map(|id| pad_actions().on_gamepad(id)), Input::new());
    let mut check = |events: Vec<Event>,
                     test: fn(&Actions<&'static str>, &Input, &'static str) -> bool,
                     action| {
        let input = frame(&mut input, events);
        both.each_ref().map(|actions| test(actions, input, action))
    };
    assert_eq!(check(vec![south(0)], Actions::pressed, "jump"), [true, false]);
    assert_eq!(check(vec![], Actions::held, "jump"), [true, false]);
    // The first is still holding the same button.
    assert_eq!(check(vec![south(1)], Actions::pressed, "jump"), [false, true]);
    let repeats: Vec<_> = (0..4).map(|_| check(vec![], Actions::repeated, "jump")).collect();
    assert_eq!(repeats, [[false, false], [true, false], [true, false], [true, true]]);
    let push = Event::Pad(1, PadEvent::Moved(Stick::Left, Vec2::NEG_X));
    assert_eq!(check(vec![push], Actions::pressed, "left"), [false, true]);
    assert_eq!(
        check(vec![Event::Pad(0, PadEvent::Disconnected)], Actions::released, "jump"),
        [true, false]
    );
    assert_eq!(check(vec![Event::FocusLost], Actions::released, "left"), [false, true]);
}

#[test]
fn a_trigger_is_analogue_and_a_button_past_half_way() {
    let (actions, mut input) = (pad_actions().on_gamepad(4), Input::new());
    for (pull, strength, is_held) in [
        (0.03, 0.0, false),
        (0.43, 0.4, false),
        (1.0, 1.0, true),
        (0.43, 0.4, true),
        (f32::NAN, 0.0, false),
    ] {
        let input = frame(&mut input, [Event::Pad(4, PadEvent::Pulled(Trigger::Left, pull))]);
        assert!((actions.axis(input, "left", "right") + strength).abs() < 1e-6, "{pull}");
        assert_eq!(
            (input.trigger(Trigger::Left), actions.held(input, "left")),
            (actions.strength(input, "left"), is_held)
        );
        assert_eq!(pad_actions().on_gamepad(0).strength(input, "left"), 0.0);
    }
}

#[test]
fn players_join_by_a_press_keep_their_numbers_and_get_a_gamepad_back() {
    let keys = |key| Actions::new().with("jump", [key]).with("jump", [PadButton::South]);
    let mut players =
        Players::new(3).keyboard(keys(Key::W)).keyboard(keys(Key::ArrowUp)).gamepads(pad_actions());
    let (mut input, key) = (Input::new(), |key: Key| Event::Pressed(key.into()));
    assert!(
        players
            .poll_joins(frame(&mut input, [key(Key::Q), Event::Pad(7, PadEvent::Connected)]))
            .is_empty()
    );
    assert_eq!(players.poll_joins(frame(&mut input, [south(7), key(Key::ArrowUp)])), [0, 1]);
    assert_eq!(players.poll_joins(frame(&mut input, [south(2), key(Key::W)])), [2]);
    let jumping = |players: &Players<&'static str>, input: &Input| {
        players
            .iter()
            .filter(|(_, actions)| actions.pressed(input, "jump"))
            .map(|it| it.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(jumping(&players, &input), [2]);

    assert!(players.is_disconnected(frame(&mut input, [Event::Pad(7, PadEvent::Disconnected)]), 0));
    assert!(players.poll_joins(frame(&mut input, [south(8)])).is_empty());
    assert!(jumping(&players, &input) == [0] && !players.is_disconnected(&input, 0));
    frame(&mut input, [Event::Released(Key::ArrowUp.into()), key(Key::ArrowUp)]);
    players.leave(1);
    assert!(players.poll_joins(&input).is_empty(), "the press that left must not join again");
    assert_eq!(
        players.poll_joins(frame(&mut input, [Event::Released(Key::W.into()), key(Key::W)])),
        [1]
    );
}

#[test]
fn exactly_one_fixed_step_sees_each_players_press() -> Result<(), Error> {
    let (both, mut presses) = ([0, 1].map(|id| pad_actions().on_gamepad(id)), [0; 2]);
    let game = |frame: &mut Frame| {
        while let Some(step) = frame.next_step() {
            for (count, actions) in presses.iter_mut().zip(&both) {
                *count += u32::from(actions.pressed(step.input, "right"));
            }
        }
    };
    let mut run = App::new("").window_size(8, 8).fixed_step(ms(10)).headless(|_| Ok(game))?;
    for (id, push, delta) in [(0, 1.0, 1), (1, 1.0, 1), (1, 0.0, 50), (1, 1.0, 50)] {
        run.send(Event::Pad(id, PadEvent::Moved(Stick::Left, Vec2::X * push)));
        run.skip_frame(ms(delta));
    }
    drop(run);
    assert_eq!(presses, [1, 2]);
    Ok(())
}
