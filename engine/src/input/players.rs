use super::{Actions, Button, Event, Input, InputDevice, PadEvent};

/// Gives each of several players their own [`Actions`], on a gamepad or a part of the keyboard.
/// A player joins by pressing any of those buttons.
///
/// ```
/// # use sprightly::prelude::*;
/// # let mut input = Input::new();
/// let mut players = Players::new(4)
///     .keyboard(Actions::new().with("jump", [Key::W]))
///     .keyboard(Actions::new().with("jump", [Key::ArrowUp]))
///     .gamepads(Actions::new().with("jump", [PadButton::South]));
/// # input.receive(sprightly::Event::Pressed(Key::ArrowUp.into()));
/// for player in players.poll_joins(&input) { /* put a hero in the world */ }
/// for (player, actions) in players.iter() {
///     if actions.pressed(&input, "jump") { /* that hero jumps */ }
/// }
/// # assert_eq!(players.iter().count(), 1);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Players<A> {
    max: usize,
    keyboards: Vec<Actions<A>>,
    gamepads: Option<Actions<A>>,
    seats: Vec<Option<Seat<A>>>,
    /// Those who have left since the latest `poll_joins`. The press that left must not seat them again.
    left: Vec<Seat<A>>,
}

#[derive(Clone, Debug)]
struct Seat<A> {
    actions: Actions<A>,
    /// Which part of the keyboard it has. Otherwise its actions name a gamepad.
    keyboard: Option<usize>,
}

impl<A: Clone + PartialEq> Players<A> {
    /// Room for this many players, who are numbered from 0. None has joined.
    pub fn new(max: usize) -> Self {
        Self { max, keyboards: Vec::new(), gamepads: None, seats: Vec::new(), left: Vec::new() }
    }

    /// Adds the keys and mouse buttons that one player can take. Any pad buttons are left out.
    pub fn keyboard(mut self, actions: Actions<A>) -> Self {
        self.keyboards.push(actions.keeping(|button| button.device() != InputDevice::Gamepad));
        self
    }

    /// Sets the buttons for each player with a gamepad. Any keys and mouse buttons are left out.
    pub fn gamepads(self, actions: Actions<A>) -> Self {
        let actions = actions.keeping(|button| button.device() == InputDevice::Gamepad);
        Self { gamepads: Some(actions), ..self }
    }

    /// Seats whoever has just pressed a button that no player has, at the lowest free number, and
    /// returns those numbers. Call it in each frame or step in which players may join.
    ///
    /// If a player's gamepad is unplugged, the next gamepad to press a button is theirs instead.
    pub fn poll_joins(&mut self, input: &Input) -> Vec<usize> {
        let (mut joined, left) = (Vec::new(), std::mem::take(&mut self.left));
        for event in input.events() {
            let seat = match *event {
                Event::Pad(id, PadEvent::Pressed(button)) => {
                    self.pad_seat(input, id, button.into())
                }
                Event::Pressed(button) => self.keyboard_seat(button),
                _ => None,
            };
            let place = |seat: &Seat<A>| (seat.keyboard, seat.actions.gamepad());
            let seat = seat.filter(|seat| left.iter().all(|other| place(other) != place(seat)));
            let free = self.seats.iter().position(Option::is_none).unwrap_or(self.seats.len());
            if seat.is_some() && free < self.max {
                self.seats.resize(self.seats.len().max(free + 1), None);
                self.seats[free] = seat;
                joined.push(free);
            }
        }
        joined
    }

    /// Frees a player's number and buttons. The other players keep their numbers.
    pub fn leave(&mut self, player: usize) {
        if let Some(seat) = self.seats.get_mut(player).and_then(Option::take) {
            self.left.push(seat);
        }
    }

    /// Each player who has joined, with their actions.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Actions<A>)> {
        (0..self.seats.len()).filter_map(|player| Some((player, self.get(player)?)))
    }

    /// A player's actions, if they have joined.
    pub fn get(&self, player: usize) -> Option<&Actions<A>> {
        Some(&self.seats.get(player)?.as_ref()?.actions)
    }

    /// A player's actions, to rebind.
    pub fn get_mut(&mut self, player: usize) -> Option<&mut Actions<A>> {
        Some(&mut self.seats.get_mut(player)?.as_mut()?.actions)
    }

    /// Whether a player has joined with a gamepad that is now gone, so the game may want to pause.
    pub fn is_disconnected(&self, input: &Input, player: usize) -> bool {
        self.get(player).and_then(Actions::gamepad).is_some_and(|id| input.gamepad(id).is_none())
    }

    fn keyboard_seat(&self, button: Button) -> Option<Seat<A>> {
        if self.iter().any(|(_, actions)| actions.action(button).is_some()) {
            return None;
        }
        let is_free = |part| self.seats.iter().flatten().all(|seat| seat.keyboard != Some(part));
        let mut parts = self.keyboards.iter().enumerate();
        let (part, actions) =
            parts.find(|(part, it)| is_free(*part) && it.action(button).is_some())?;
        Some(Seat { actions: actions.clone(), keyboard: Some(part) })
    }

    fn pad_seat(&mut self, input: &Input, id: usize, button: Button) -> Option<Seat<A>> {
        if self.iter().any(|(_, actions)| actions.gamepad() == Some(id)) {
            return None;
        }
        if let Some(player) = (0..self.seats.len()).find(|&it| self.is_disconnected(input, it)) {
            let actions = self.get_mut(player)?;
            *actions = actions.clone().on_gamepad(id);
            return None;
        }
        let actions = self.gamepads.as_ref().filter(|actions| actions.action(button).is_some())?;
        Some(Seat { actions: actions.clone().on_gamepad(id), keyboard: None })
    }
}
