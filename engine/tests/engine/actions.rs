//! Actions and gamepads, with no device.

use sprightly::prelude::*;
use sprightly::{Button, Event, InputDevice, PadEvent, Stick};

use crate::support::*;

const WAYS: [&str; 4] = ["left", "right", "up", "down"];

fn walking() -> Actions<&'static str> {
    use PadButton::{LeftStickDown, LeftStickLeft, LeftStickRight, LeftStickUp};
    let keys = [Key::A, Key::D, Key::W, Key::S].into_iter();
    let buttons = keys.zip([LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown]);
    WAYS.into_iter()
        .zip(buttons)
        .fold(Actions::new(), |all, (way, (key, stick))| all.with(way, [key]).with(way, [stick]))
}

fn frame(input: &mut Input, events: &[Event]) {
    input.forget_events();
    events.iter().cloned().for_each(|event| input.receive(event));
    input.advance(ms(10));
}

fn push(pad: usize, x: f32, y: f32) -> Event {
    Event::Pad(pad, PadEvent::Moved(Stick::Left, vec2(x, y)))
}

#[test]
fn an_action_is_released_with_the_last_of_its_buttons() {
    let (actions, mut input) = (walking(), Input::new());
    let steps = [
        Event::Pressed(Key::D.into()),
        push(0, 1.0, 0.0),
        Event::Released(Key::D.into()),
        push(0, 0.0, 0.0),
    ];
    let seen = steps.map(|event| {
        frame(&mut input, &[event]);
        [Actions::pressed, Actions::held, Actions::released]
            .map(|ask| ask(&actions, &input, "right"))
    });
    assert_eq!(
        seen,
        [[true, true, false], [true, true, false], [false, true, false], [false, false, true]]
    );
}

#[test]
fn a_held_button_repeats_after_its_delay_at_its_interval() {
    let (actions, mut input) = (walking().repeat(ms(100), ms(30)), Input::new());
    let beats = (0..18).filter(|&number| {
        frame(&mut input, &[push(0, 0.0, 1.0), Event::Repeated(Key::S.into())]);
        assert_eq!(actions.pressed(&input, "down"), number == 0);
        actions.repeated(&input, "down")
    });
    assert_eq!(beats.collect::<Vec<_>>(), [0, 10, 13, 16]);
}

#[test]
fn a_stick_rests_in_a_round_dead_zone_and_grows_smoothly_from_it() {
    let (actions, mut input) = (walking(), Input::new());
    for (raw, expected) in [
        ((0.14, -0.14), (0.0, 0.0)),
        ((0.6, 0.0), (0.5, 0.0)),
        ((-3.0, 4.0), (-0.6, 0.8)),
        ((f32::NAN, 0.0), (0.0, 0.0)),
    ] {
        frame(&mut input, &[push(0, raw.0, raw.1)]);
        assert!(actions.vector(&input, WAYS).abs_diff_eq(expected.into(), 1e-5), "{raw:?}");
    }
    frame(&mut input, &[push(0, 0.1, 0.0)]);
    assert_eq!(input.events(), [], "drift wakes nothing");
    frame(&mut input, &[Event::Pressed(Key::A.into()), Event::Pressed(Key::W.into())]);
    assert!(actions.vector(&input, WAYS).abs_diff_eq(Vec2::NEG_ONE.normalize(), 1e-5));
}

#[test]
fn a_stick_that_trembles_at_its_threshold_presses_once() {
    let mut input = Input::new();
    frame(&mut input, &[0.59, 0.61, 0.58, 0.62, 0.57, 0.63].map(|x| push(0, x, 0.1)));
    assert_eq!(input.all_pressed().collect::<Vec<_>>(), [PadButton::LeftStickRight.into()]);
}

#[test]
fn unplugging_a_pad_releases_only_what_no_other_pad_holds() {
    let mut input = Input::new();
    let press = |pad, button| Event::Pad(pad, PadEvent::Pressed(button));
    frame(
        &mut input,
        &[
            press(4, PadButton::South),
            press(7, PadButton::South),
            press(7, PadButton::East),
            push(7, 1.0, 0.0),
        ],
    );
    assert_eq!(
        (input.gamepads().len(), input.device(), input.all_pressed().count()),
        (2, InputDevice::Gamepad, 3)
    );
    frame(&mut input, &[Event::Pad(7, PadEvent::Disconnected)]);
    assert_eq!(input.all_held().collect::<Vec<_>>(), [PadButton::South.into()]);
    assert!(input.released(PadButton::East) && input.stick(Stick::Left) == Vec2::ZERO);
    frame(&mut input, &[Event::Pad(7, PadEvent::Connected), Event::FocusLost]);
    assert_eq!(input.gamepads().iter().map(|pad| pad.id()).collect::<Vec<_>>(), [4, 7]);
    assert!(!input.gamepads()[0].held(PadButton::South) && !input.held(PadButton::South));
}

#[test]
fn rebinding_to_a_button_in_use_swaps_and_spares_other_devices() {
    let mut actions = walking();
    assert_eq!(actions.rebind("left", Key::D), Some("right"));
    assert_eq!(actions.buttons("left"), [PadButton::LeftStickLeft.into(), Key::D.into()]);
    assert_eq!(actions.buttons("right"), [PadButton::LeftStickRight.into(), Key::A.into()]);
    assert_eq!((actions.rebind("left", Key::J), actions.action(Key::D)), (None, None));
}

#[test]
fn bindings_are_saved_by_name_and_read_as_people_type_them() {
    let mut actions =
        Actions::new().with("jump".to_owned(), [Button::from(Key::Space), PadButton::South.into()]);
    assert_eq!(toml::to_string(&actions).unwrap(), "jump = [\"Space\", \"PadSouth\"]\n");
    actions = actions.with("new".to_owned(), [Key::N]);
    actions.update_from(
        &toml::from_str("jump = ['mouse left', 'ARROW_UP', 'esc', '1', '-']").unwrap(),
    );
    let names = actions.iter().flat_map(|(_, buttons)| buttons).map(Button::to_string);
    assert_eq!(
        names.collect::<Vec<_>>(),
        ["MouseLeft", "ArrowUp", "Escape", "Digit1", "Minus", "N"]
    );
    let error = toml::from_str::<Actions<String>>("\njump = ['Spade']").unwrap_err().to_string();
    assert!(
        error.contains("line 2") && error.contains("no key or button named \"Spade\""),
        "{error}"
    );
}

#[test]
fn a_prompt_follows_the_layout_and_the_device_in_use() {
    let (actions, mut input) = (walking(), Input::new());
    let mut after = |event| {
        frame(&mut input, &[event]);
        actions.prompt(&input, "up").unwrap()
    };
    assert_eq!(after(Event::Pressed(MouseButton::Left.into())), "W");
    assert_eq!(after(Event::KeyLabel(Key::W, 'z')), "Z");
    assert_eq!(after(push(0, 1.0, 0.0)), "Left Stick Up");
    input.receive(Event::KeyLabel(Key::Digit1, '&'));
    assert_eq!(
        [Key::Digit1, Key::Numpad1, Key::F11, Key::PageUp].map(|key| input.label(key)),
        ["1", "Num 1", "F11", "Page Up"]
    );
}

#[test]
fn the_extra_key_of_an_iso_keyboard_is_named_by_its_layout() {
    let mut input = Input::new();
    assert_eq!(input.label(Key::IntlBackslash), "Intl Backslash");
    input.receive(Event::KeyLabel(Key::IntlBackslash, '<'));
    assert_eq!(input.label(Key::IntlBackslash), "<");
}
