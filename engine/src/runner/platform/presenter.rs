//! Gets the window's next image, and recovers from an outdated surface or a lost device.

use std::time::Duration;

use glam::UVec2;

use crate::error::Error;

/// The time between frames that cannot be shown, and between checks for changed files while idle.
pub(crate) const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
/// Gives up after this many recoveries in a row: five seconds, longer than a driver takes to reset.
const MAX_FAILURES: u32 = 50;

/// Mirrors wgpu's `CurrentSurfaceTexture`, but is generic so that tests can make one.
pub(crate) enum Acquired<Image> {
    Success(Image),
    Suboptimal(Image),
    Timeout,
    Occluded,
    Outdated,
    Lost,
    Validation,
}

/// A surface and the device that draws on it. It is a trait so that tests can mock it.
pub(crate) trait SwapChain {
    type Image;

    fn configure(&mut self, size: UVec2, vsync: bool);
    fn acquire(&mut self) -> Acquired<Self::Image>;
    fn replace_surface(&mut self) -> Result<(), Error>;
    fn is_device_lost(&self) -> bool;
    fn replace_device(&mut self) -> Result<(), Error>;
    /// The device's first failure, if it has had one.
    fn check(&self) -> Result<(), Error>;
}

#[derive(Default)]
pub(crate) struct Presenter {
    /// The size and vsync that the surface has, or `None` if it needs configuring.
    configured: Option<(UVec2, bool)>,
    /// How many times the surface or device has been lost since a frame was last shown.
    failures: u32,
}

impl Presenter {
    /// Waits for an image to draw on. `None` means that this frame cannot be shown.
    pub fn acquire<C: SwapChain>(
        &mut self,
        swap_chain: &mut C,
        size: UVec2,
        vsync: bool,
    ) -> Result<Option<C::Image>, Error> {
        // wgpu panics if a surface is given no area, as a minimised window has on Windows.
        if size.min_element() == 0 {
            return Ok(None);
        }
        // Check explicitly, since acquiring from a lost device fails for ever with no error.
        if swap_chain.is_device_lost()
            && !self.recover("the device is lost", swap_chain.replace_device())?
        {
            return Ok(None);
        }
        for _try in 0..2 {
            if self.configured.replace((size, vsync)) != Some((size, vsync)) {
                swap_chain.configure(size, vsync);
            }
            // Acquiring from a surface that could not be configured would panic.
            match swap_chain.check() {
                Err(_) if swap_chain.is_device_lost() => break,
                outcome => outcome?,
            }
            match swap_chain.acquire() {
                Acquired::Success(image) => return Ok(Some(image)),
                Acquired::Suboptimal(image) => {
                    self.configured = None;
                    return Ok(Some(image));
                }
                Acquired::Outdated => self.configured = None,
                Acquired::Lost
                    if self.recover("the surface is lost", swap_chain.replace_surface())? => {}
                Acquired::Timeout | Acquired::Occluded | Acquired::Lost => break,
                Acquired::Validation if swap_chain.is_device_lost() => break,
                Acquired::Validation => {
                    swap_chain.check()?;
                    return Err(Error::Gpu {
                        cause: "the window gave no image to draw on".to_owned(),
                    });
                }
            }
        }
        Ok(None)
    }

    pub fn reset_failures(&mut self) {
        self.failures = 0;
    }

    /// Returns whether the replacement worked, or an error after too many failures in a row.
    fn recover(&mut self, problem: &str, replaced: Result<(), Error>) -> Result<bool, Error> {
        (self.configured, self.failures) = (None, self.failures + 1);
        if self.failures == 1 {
            log::warn!("{problem}, and is being replaced");
        }
        if self.failures >= MAX_FAILURES {
            replaced?;
            return Err(Error::Gpu { cause: format!("{problem} each time that it is replaced") });
        }
        Ok(replaced.is_ok())
    }
}

/// The minimum time between the starts of two frames. Vsync does not limit a hidden window.
pub(crate) fn pause_after(was_shown: bool, vsync: bool, display_interval: Duration) -> Duration {
    match (was_shown, vsync) {
        (false, _) => HIDDEN_INTERVAL,
        (true, true) => display_interval,
        (true, false) => Duration::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use super::Acquired::*;
    use super::*;

    const SIZE: UVec2 = UVec2::splat(8);

    /// A swap chain that returns `results` and then succeeds. It logs each call as a letter.
    #[derive(Default)]
    struct Mock {
        results: Vec<Acquired<()>>,
        calls: String,
        is_lost: bool,
        has_no_adapter: bool,
    }

    impl SwapChain for Mock {
        type Image = ();

        fn configure(&mut self, _: UVec2, _: bool) {
            self.calls.push('c');
        }

        fn acquire(&mut self) -> Acquired<()> {
            self.calls.push('a');
            self.results.pop().unwrap_or(Success(()))
        }

        fn replace_surface(&mut self) -> Result<(), Error> {
            self.calls.push('S');
            Ok(())
        }

        fn is_device_lost(&self) -> bool {
            self.is_lost
        }

        fn replace_device(&mut self) -> Result<(), Error> {
            self.calls.push('D');
            self.is_lost = self.has_no_adapter;
            if self.is_lost { Err(Error::NoAdapter { cause: "gone".to_owned() }) } else { Ok(()) }
        }

        fn check(&self) -> Result<(), Error> {
            Ok(())
        }
    }

    /// The calls of each frame, followed by `+` (shown), `-` (skipped) or `!` (error).
    fn frames(mock: &mut Mock, sizes: &[UVec2]) -> String {
        let mut presenter = Presenter::default();
        for &size in sizes {
            let outcome = presenter.acquire(mock, size, true);
            mock.calls.push(outcome.map_or('!', |image| image.map_or('-', |()| '+')));
            if mock.calls.ends_with('!') {
                break;
            }
        }
        mock.calls.clone()
    }

    #[test]
    fn each_result_of_acquiring_gets_its_remedy() {
        for (result, expected) in [
            (Success(()), "ca+a+"),
            (Suboptimal(()), "ca+ca+"),
            (Timeout, "ca-a+"),
            (Occluded, "ca-a+"),
            (Outdated, "caca+a+"),
            (Lost, "caSca+a+"),
            (Validation, "ca!"),
        ] {
            assert_eq!(
                frames(&mut Mock { results: vec![result], ..Mock::default() }, &[SIZE; 2]),
                expected
            );
        }
    }

    #[test]
    fn a_surface_is_configured_once_for_each_size_and_never_with_no_area() {
        let sizes = [(0, 0), (8, 8), (8, 8), (8, 0), (0, 8), (8, 8), (9, 8)].map(UVec2::from);
        assert_eq!(frames(&mut Mock::default(), &sizes), "-ca+a+--a+ca+");
    }

    #[test]
    fn a_lost_device_is_replaced_and_no_loss_is_retried_for_ever() {
        assert_eq!(frames(&mut Mock { is_lost: true, ..Mock::default() }, &[SIZE; 2]), "Dca+a+");
        let mut unplugged = Mock { is_lost: true, has_no_adapter: true, ..Mock::default() };
        assert_eq!(frames(&mut unplugged, &[SIZE; 999]), format!("{}D!", "D-".repeat(49)));
        let mut always_lost = Mock { results: (0..999).map(|_| Lost).collect(), ..Mock::default() };
        assert!(
            frames(&mut always_lost, &[SIZE; 999]).ends_with('!')
                && always_lost.results.len() == 949
        );
    }

    #[test]
    fn a_window_that_is_occluded_for_two_seconds_wakes_twenty_times_and_then_draws() {
        for vsync in [true, false] {
            let (mut mock, mut presenter) = (Mock::default(), Presenter::default());
            let (mut now, mut wakes) = (Duration::ZERO, 0);
            loop {
                if now < Duration::from_secs(2) {
                    mock.results.push(Occluded);
                }
                let was_shown = presenter.acquire(&mut mock, SIZE, vsync).unwrap().is_some();
                if was_shown || wakes > 130 {
                    break;
                }
                (now, wakes) =
                    (now + pause_after(was_shown, vsync, Duration::from_millis(15)), wakes + 1);
            }
            assert_eq!(wakes, 20);
        }
    }
}
