//! Turns gilrs's events into the engine's.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::vec2;

use crate::input::{Event, PadButton, PadEvent, Stick, Trigger};

/// Sends an event for each gamepad that is plugged in already. `send` returns false once the event
/// loop has gone.
pub(super) fn open(send: impl Fn(Event) -> bool) -> Option<Gilrs> {
    // No filters, as `Input` has a dead zone. No force feedback, as its thread never sleeps.
    let built = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build();
    let pads = built.inspect_err(|cause| log::warn!("gamepads will not work: {cause}")).ok()?;
    let has_listener =
        pads.gamepads().all(|(id, _)| send(Event::Pad(id.into(), PadEvent::Connected)));
    has_listener.then_some(pads)
}

/// Sends one of gilrs's events on. Returns false if `send` does.
pub(super) fn forward(
    event: Option<gilrs::Event>,
    pads: &mut Gilrs,
    send: impl Fn(Event) -> bool,
) -> bool {
    let Some(event) = event.filter_ev(&axis_dpad_to_button, pads) else { return true };
    pads.update(&event);
    let pad = pads.gamepad(event.id);
    let translated = translate(event.event, |axis| pad.value(axis));
    translated.is_none_or(|translated| send(Event::Pad(event.id.into(), translated)))
}

fn translate(event: EventType, value: impl Fn(Axis) -> f32) -> Option<PadEvent> {
    match event {
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        // gilrs reports a trigger's value even if it is only a button, and `Input` presses that.
        EventType::ButtonChanged(native, pull, _) => {
            trigger(native).map(|it| PadEvent::Pulled(it, pull))
        }
        EventType::ButtonPressed(native, _) => button(native).map(PadEvent::Pressed),
        EventType::ButtonReleased(native, _) => button(native).map(PadEvent::Released),
        EventType::AxisChanged(axis, ..) => moved(axis, value),
        _ => None,
    }
}

fn moved(axis: Axis, value: impl Fn(Axis) -> f32) -> Option<PadEvent> {
    let (stick, x, y) = match axis {
        Axis::LeftStickX | Axis::LeftStickY => (Stick::Left, Axis::LeftStickX, Axis::LeftStickY),
        Axis::RightStickX | Axis::RightStickY => {
            (Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        _ => return None,
    };
    Some(PadEvent::Moved(stick, vec2(value(x), -value(y))))
}

fn trigger(native: Button) -> Option<Trigger> {
    match native {
        Button::LeftTrigger2 => Some(Trigger::Left),
        Button::RightTrigger2 => Some(Trigger::Right),
        _ => None,
    }
}

fn button(native: Button) -> Option<PadButton> {
    Some(match native {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_pushed_up_points_up_the_screen() {
        let value = |axis| if axis == Axis::RightStickY { 1.0 } else { 0.25 };
        let expected = PadEvent::Moved(Stick::Right, vec2(0.25, -1.0));
        assert_eq!(moved(Axis::RightStickX, value), Some(expected));
    }

    #[test]
    fn what_gilrs_calls_the_first_trigger_is_the_bumper() {
        let mapped =
            [Button::LeftTrigger, Button::LeftTrigger2].map(|it| (button(it), trigger(it)));
        assert_eq!(mapped, [(Some(PadButton::LeftBumper), None), (None, Some(Trigger::Left))]);
    }
}
