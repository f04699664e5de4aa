//! Tracks a redraw that the window itself needs, as after a resize, even if the game is idle.

/// Try more than once, since a window can still claim to be minimised just after it is restored.
const TRIES_WHILE_HIDDEN: u8 = 3;

pub(super) struct PendingRedraw {
    tries_left: u8,
}

impl PendingRedraw {
    pub const REQUESTED: Self = Self { tries_left: TRIES_WHILE_HIDDEN };

    pub fn is_pending(&self) -> bool {
        self.tries_left > 0
    }

    /// A visible window is retried until a frame is shown. A hidden one gives up after a few tries.
    pub fn on_frame(&mut self, was_shown: bool, is_hidden: bool) {
        self.tries_left = match (was_shown, is_hidden) {
            (true, _) => 0,
            (false, true) => self.tries_left.saturating_sub(1),
            (false, false) => TRIES_WHILE_HIDDEN,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_window_is_soon_left_alone_and_one_in_view_never_is() {
        let frames = |was_shown, is_hidden| {
            let mut pending_redraw = PendingRedraw::REQUESTED;
            let mut frame = || {
                pending_redraw.is_pending().then(|| pending_redraw.on_frame(was_shown, is_hidden))
            };
            (0..99).map_while(|_| frame()).count()
        };
        assert_eq!([frames(true, false), frames(false, true), frames(false, false)], [1, 3, 99]);
    }
}
