use std::time::Duration;

use glam::{Vec2, vec2};

use super::view::View;
use super::{Button, Input, InputDevice};

/// A game's actions, each bound to any keys, mouse buttons and pad buttons.
///
/// An action is any value that can be compared: a variant of your own enum, or a string. With the
/// `serde` feature the bindings are saved as a map from each action to its buttons' names.
///
/// ```
/// # use sprightly::prelude::*;
/// # let input = Input::new();
/// let mut actions = Actions::new()
///     .with("jump", [Key::Space, Key::W])
///     .with("jump", [PadButton::South]);
/// if actions.pressed(&input, "jump") { /* leave the ground */ }
///
/// actions.rebind("jump", Key::J);
/// assert_eq!(actions.buttons("jump"), [PadButton::South.into(), Key::J.into()]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Actions<A> {
    bindings: Vec<(A, Vec<Button>)>,
    /// The delay before a held button first repeats, and then the interval between repeats.
    repeat: [Duration; 2],
    gamepad: Option<usize>,
}

impl<A> Default for Actions<A> {
    fn default() -> Self {
        Self { bindings: Vec::new(), repeat: [350, 80].map(Duration::from_millis), gamepad: None }
    }
}

impl<A: Clone + PartialEq> Actions<A> {
    /// An empty set of actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds buttons to an action.
    #[must_use]
    pub fn with(mut self, action: A, buttons: impl IntoIterator<Item: Into<Button>>) -> Self {
        let bound = self.entry(action);
        for button in buttons.into_iter().map(Into::into) {
            if !bound.contains(&button) {
                bound.push(button);
            }
        }
        self
    }

    /// Sets how long a button is held before it [repeats](Self::repeated), and then how often.
    /// They start at 350 ms and 80 ms.
    #[must_use]
    pub fn repeat(self, delay: Duration, interval: Duration) -> Self {
        Self { repeat: [delay, interval], ..self }
    }

    /// Reads pad buttons only from the gamepad with this [id](crate::Gamepad::id), and not from
    /// all as one. [`Players`](crate::Players) does this for each player who joins.
    #[must_use]
    pub fn on_gamepad(self, id: usize) -> Self {
        Self { gamepad: Some(id), ..self }
    }

    /// The gamepad that it is [bound to](Self::on_gamepad).
    pub fn gamepad(&self) -> Option<usize> {
        self.gamepad
    }

    /// Replaces all of an action's buttons.
    pub fn set(&mut self, action: A, buttons: impl IntoIterator<Item: Into<Button>>) {
        *self.entry(action) = buttons.into_iter().map(Into::into).collect();
    }

    /// Makes `button` the action's only button on that device, as a settings screen would.
    ///
    /// If another action had the button, that action loses it and is returned. If it then has no
    /// button on that device, it gets the ones that `action` had before.
    pub fn rebind(&mut self, action: A, button: impl Into<Button>) -> Option<A> {
        let button = button.into();
        let is_same_device = |other: &Button| other.device() == button.device();
        let bound = self.entry(action.clone());
        let removed: Vec<_> = bound.extract_if(.., |other| is_same_device(other)).collect();
        bound.push(button);
        let mut previous_owner = None;
        for (other, buttons) in &mut self.bindings {
            if *other != action && buttons.contains(&button) {
                buttons.retain(|bound| *bound != button);
                if !buttons.iter().any(is_same_device) {
                    buttons.extend(removed.iter().filter(|spare| **spare != button));
                }
                previous_owner = Some(other.clone());
            }
        }
        previous_owner
    }

    /// Copies the bindings of every action that `saved` has. The others are kept, so an action that
    /// was added since the player saved still works.
    pub fn update_from(&mut self, saved: &Self) {
        for (action, buttons) in saved.iter() {
            self.set(action.clone(), buttons.iter().copied());
        }
    }

    /// Each action with its buttons, in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&A, &[Button])> {
        self.bindings.iter().map(|(action, buttons)| (action, buttons.as_slice()))
    }

    /// The buttons of an action.
    pub fn buttons(&self, action: A) -> &[Button] {
        self.iter().find(|(other, _)| **other == action).map_or(&[], |(_, buttons)| buttons)
    }

    /// The first action that `button` is bound to. Use it to handle [`Input::events`] in order.
    pub fn action(&self, button: impl Into<Button>) -> Option<A> {
        let button = button.into();
        self.iter().find(|(_, buttons)| buttons.contains(&button)).map(|(action, _)| action.clone())
    }

    /// The [label](Input::label) of a button that is bound to `action`, preferring the device in
    /// use.
    pub fn prompt(&self, input: &Input, action: A) -> Option<String> {
        let is_pad = |device| device == InputDevice::Gamepad;
        let rank = |button: &&Button| {
            (button.device() != input.device(), is_pad(button.device()) != is_pad(input.device()))
        };
        self.buttons(action).iter().min_by_key(rank).map(|&button| input.label(button))
    }

    /// Whether any of its buttons is down.
    pub fn held(&self, input: &Input, action: A) -> bool {
        self.buttons(action).iter().any(|&button| self.view(input).held(button))
    }

    /// Whether any of its buttons has just gone down.
    pub fn pressed(&self, input: &Input, action: A) -> bool {
        self.buttons(action).iter().any(|&button| self.view(input).pressed(button))
    }

    /// Whether the last of its buttons has just come up.
    pub fn released(&self, input: &Input, action: A) -> bool {
        let buttons = self.buttons(action);
        buttons.iter().any(|&it| self.view(input).released(it))
            && !buttons.iter().any(|&it| self.view(input).held(it))
    }

    /// Like [`pressed`](Self::pressed), but also true at regular intervals while it is held.
    pub fn repeated(&self, input: &Input, action: A) -> bool {
        let mut buttons = self.buttons(action).iter();
        buttons.any(|&button| self.view(input).pressed(button) || self.is_repeating(input, button))
    }

    /// How far any of its buttons is pressed, from 0 to 1. A trigger or a stick gives values between.
    pub fn strength(&self, input: &Input, action: A) -> f32 {
        self.buttons(action).iter().map(|&it| self.view(input).strength(it)).fold(0.0, f32::max)
    }

    /// A value from -1 to 1. Keys give -1, 0 or 1, and a stick or a trigger gives anything between.
    pub fn axis(&self, input: &Input, negative: A, positive: A) -> f32 {
        self.strength(input, positive) - self.strength(input, negative)
    }

    /// Two [axes](Self::axis), given as left, right, up and down. Its length is at most 1.
    pub fn vector(&self, input: &Input, [left, right, up, down]: [A; 4]) -> Vec2 {
        vec2(self.axis(input, left, right), self.axis(input, up, down)).clamp_length_max(1.0)
    }

    pub(crate) fn is_repeating(&self, input: &Input, button: Button) -> bool {
        let [delay, interval] = self.repeat;
        let repeats = |time: Duration| {
            time.checked_sub(delay).map(|late| late.as_nanos() / interval.as_nanos().max(1))
        };
        let held = self.view(input).held_for(button).filter(|held| !held.is_zero());
        held.is_some_and(|held| repeats(held) != repeats(held.saturating_sub(input.delta)))
    }

    pub(super) fn keeping(mut self, is_kept: impl Fn(&Button) -> bool) -> Self {
        self.bindings.iter_mut().for_each(|(_, buttons)| buttons.retain(&is_kept));
        self
    }

    fn view<'a>(&self, input: &'a Input) -> View<'a> {
        View { input, gamepad: self.gamepad }
    }

    fn entry(&mut self, action: A) -> &mut Vec<Button> {
        let known = self.bindings.iter().position(|(other, _)| *other == action);
        let index = known.unwrap_or(self.bindings.len());
        if known.is_none() {
            self.bindings.push((action, Vec::new()));
        }
        &mut self.bindings[index].1
    }
}

#[cfg(feature = "serde")]
mod saved {
    use std::fmt;

    use serde::de::{MapAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Actions;

    impl<A: Serialize> Serialize for Actions<A> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.bindings.iter().map(|(action, buttons)| (action, buttons)))
        }
    }

    impl<'de, A: Deserialize<'de>> Deserialize<'de> for Actions<A> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_map(BindingsVisitor(Self::default()))
        }
    }

    struct BindingsVisitor<A>(Actions<A>);

    impl<'de, A: Deserialize<'de>> Visitor<'de> for BindingsVisitor<A> {
        type Value = Actions<A>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a map from actions to lists of buttons")
        }

        fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Actions<A>, M::Error> {
            while let Some(binding) = map.next_entry()? {
                self.0.bindings.push(binding);
            }
            Ok(self.0)
        }
    }
}
