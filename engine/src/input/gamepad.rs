use glam::Vec2;

use super::PadButton;

/// The part of a trigger's travel that is ignored. A worn one does not rest at zero.
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// A stick or a trigger presses its button past the first value, and releases it below the second.
const PUSH_THRESHOLDS: [f32; 2] = [0.5, 0.35];
/// The same for how far a stick points along a direction, as a dot product. They lie either side of
/// sin(22.5°), which divides the circle into eight equal directions.
const DIAGONAL_THRESHOLDS: [f32; 2] = [0.42, 0.34];

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stick {
    Left,
    Right,
}

/// One of a gamepad's two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Trigger {
    Left,
    Right,
}

/// What one gamepad did, in an [`Event::Pad`](crate::Event::Pad).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in, or was there at the start.
    Connected,
    /// It was unplugged. What it held is released.
    Disconnected,
    /// A button went down, or a stick or a trigger passed half way.
    Pressed(PadButton),
    /// A button came up.
    Released(PadButton),
    /// A stick moved to this raw position. Each axis is within ±1, and positive `y` is down.
    Moved(Stick, #[cfg_attr(feature = "serde", serde(with = "super::saved_vector"))] Vec2),
    /// A trigger was pulled this far, from 0 to 1.
    Pulled(Trigger, f32),
}

/// One connected gamepad, for games that tell players apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Gamepad {
    id: usize,
    pub(super) held: Vec<PadButton>,
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Gamepad {
    pub(super) fn new(id: usize) -> Self {
        Self { id, held: Vec::new(), sticks: [Vec2::ZERO; 2], triggers: [0.0; 2] }
    }

    /// The number that identifies it in events.
    pub fn id(&self) -> usize {
        self.id
    }

    /// Whether a button is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.held.contains(&button)
    }

    /// Where a stick points: zero within the dead zone, and growing from there to a length of 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// How far a trigger is pulled, from 0 to 1. One that is only a button gives 0 or 1.
    pub fn trigger(&self, trigger: Trigger) -> f32 {
        let pull = self.triggers[trigger as usize];
        if pull == 0.0 && self.held(trigger.button()) { 1.0 } else { pull }
    }

    /// How far a stick's direction or a trigger is pressed, unless that is at rest.
    pub(super) fn strength(&self, button: PadButton) -> Option<f32> {
        for stick in [Stick::Left, Stick::Right] {
            if let Some((_, direction)) = stick.buttons().into_iter().find(|it| it.0 == button) {
                let position = self.stick(stick);
                return (position != Vec2::ZERO).then(|| position.dot(direction).max(0.0));
            }
        }
        let trigger =
            [Trigger::Left, Trigger::Right].into_iter().find(|it| it.button() == button)?;
        Some(self.trigger(trigger)).filter(|&pull| pull > 0.0)
    }

    /// Returns whether its state changed. Movement within the dead zone is not a change.
    pub(super) fn receive(&mut self, event: PadEvent, dead_zone: f32) -> bool {
        match event {
            PadEvent::Pressed(button) => self.set(button, true),
            PadEvent::Released(button) => self.set(button, false),
            PadEvent::Moved(stick, raw) => {
                let (direction, length) = raw.normalize_and_length();
                let length = ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
                for (button, axis) in stick.buttons() {
                    let held = usize::from(self.held(button));
                    let is_aligned = direction.dot(axis) > DIAGONAL_THRESHOLDS[held];
                    self.set(button, is_aligned && length > PUSH_THRESHOLDS[held]);
                }
                let moved = direction * length;
                std::mem::replace(&mut self.sticks[stick as usize], moved) != moved
            }
            PadEvent::Pulled(trigger, raw) => {
                let pull = (raw - TRIGGER_DEAD_ZONE) / (1.0 - TRIGGER_DEAD_ZONE);
                let pull = if pull > 0.0 { pull.min(1.0) } else { 0.0 };
                let button = trigger.button();
                self.set(button, pull > PUSH_THRESHOLDS[usize::from(self.held(button))]);
                std::mem::replace(&mut self.triggers[trigger as usize], pull) != pull
            }
            PadEvent::Connected | PadEvent::Disconnected => true,
        }
    }

    fn set(&mut self, button: PadButton, is_down: bool) -> bool {
        let was_down = self.held(button);
        self.held.retain(|other| *other != button);
        if is_down {
            self.held.push(button);
        }
        was_down != is_down
    }
}

impl Trigger {
    fn button(self) -> PadButton {
        match self {
            Self::Left => PadButton::LeftTrigger,
            Self::Right => PadButton::RightTrigger,
        }
    }
}

impl Stick {
    pub(super) fn buttons(self) -> [(PadButton, Vec2); 4] {
        use PadButton as P;
        let [up, down, left, right] = match self {
            Self::Left => [P::LeftStickUp, P::LeftStickDown, P::LeftStickLeft, P::LeftStickRight],
            Self::Right => {
                [P::RightStickUp, P::RightStickDown, P::RightStickLeft, P::RightStickRight]
            }
        };
        [(up, Vec2::NEG_Y), (down, Vec2::Y), (left, Vec2::NEG_X), (right, Vec2::X)]
    }
}
