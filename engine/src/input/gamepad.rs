use glam::Vec2;

use super::PadButton;

/// A stick presses its direction's button past the first value, and releases it below the second.
const PUSH_THRESHOLDS: [f32; 2] = [0.5, 0.35];
/// The same for how far a stick points along a direction, as a dot product. They lie either side of
/// sin(22.5°), which divides the circle into eight equal directions.
const DIAGONAL_THRESHOLDS: [f32; 2] = [0.42, 0.34];

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stick {
    Left,
    Right,
}

/// What one gamepad did, in an [`Event::Pad`](crate::Event::Pad).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in, or was there at the start.
    Connected,
    /// It was unplugged. What it held is released.
    Disconnected,
    /// A button went down.
    Pressed(PadButton),
    /// A button came up.
    Released(PadButton),
    /// A stick moved to this raw position. Each axis is within ±1, and positive `y` is down.
    Moved(Stick, Vec2),
}

/// One connected gamepad, for games that tell players apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Gamepad {
    id: usize,
    pub(super) held: Vec<PadButton>,
    sticks: [Vec2; 2],
}

impl Gamepad {
    pub(super) fn new(id: usize) -> Self {
        Self { id, held: Vec::new(), sticks: [Vec2::ZERO; 2] }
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
