//! Gets the window's next image, and recovers from an outdated surface or a lost device.

use std::time::Duration;

use glam::UVec2;

use crate::error::Error;

/// The time between frames that cannot be shown, and between checks for changed files while idle.
pub(crate) const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
/// Gives up after this many failed frames in a row: five seconds, which outlasts a driver's reset.
const MAX_FAILURES: u32 = 50;
/// After this many failed frames a new surface is not enough, and an adapter is chosen again.
const MAX_SURFACE_FAILURES: u32 = 3;

/// What a surface is configured with. The size has an area, or wgpu would panic.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mode {
    pub size: UVec2,
    pub vsync: bool,
}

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

    fn configure(&mut self, mode: Mode) -> Result<(), Error>;
    fn acquire(&mut self) -> Acquired<Self::Image>;
    fn replace_surface(&mut self) -> Result<(), Error>;
    fn is_device_lost(&self) -> bool;
    /// Opens the best adapter on which the surface can be configured with `mode`, if that is given.
    fn replace_device(&mut self, mode: Option<Mode>) -> Result<(), Error>;
    /// The device's first failure, if it has had one.
    fn check(&self) -> Result<(), Error>;
}

#[derive(Default)]
pub(crate) struct Presenter {
    /// `None` if the surface needs configuring.
    configured: Option<Mode>,
    /// How many frames have found the surface or the device lost since one was last shown.
    failures: u32,
}

enum Attempt<Image> {
    Ready(Image),
    NotNow,
    Outdated,
    SurfaceLost(Error),
}

impl Presenter {
    /// Opens a device, in place of any other. `mode` is `None` for a hidden window.
    pub fn open(
        &mut self,
        swap_chain: &mut impl SwapChain,
        mode: Option<Mode>,
    ) -> Result<(), Error> {
        self.configured = None;
        swap_chain.replace_device(mode)?;
        self.configured = mode;
        Ok(())
    }

    /// Waits for an image to draw on. `None` means that this frame cannot be shown, as is always
    /// so for a hidden window, whose `mode` is `None`.
    pub fn acquire<C: SwapChain>(
        &mut self,
        swap_chain: &mut C,
        mode: Option<Mode>,
    ) -> Result<Option<C::Image>, Error> {
        // Check explicitly, since acquiring from a lost device fails for ever with no error.
        let is_device_lost = swap_chain.is_device_lost();
        let Some(mode) = mode else {
            // Nobody is waiting for a picture, so this can be tried for as long as it takes.
            if is_device_lost {
                self.open(swap_chain, None).ok();
            }
            return Ok(None);
        };
        if is_device_lost {
            let opened = self.open(swap_chain, Some(mode));
            let has_device = opened.is_ok();
            self.count_failure("device", opened.err())?;
            if !has_device {
                return Ok(None);
            }
        }
        let attempt = match self.attempt(swap_chain, mode)? {
            Attempt::Outdated => self.attempt(swap_chain, mode)?,
            Attempt::SurfaceLost(cause) => {
                self.count_failure("surface", Some(cause))?;
                let replaced = if self.failures <= MAX_SURFACE_FAILURES {
                    swap_chain.replace_surface()
                } else {
                    self.open(swap_chain, Some(mode))
                };
                if replaced.is_ok() { self.attempt(swap_chain, mode)? } else { Attempt::NotNow }
            }
            attempt => attempt,
        };
        Ok(if let Attempt::Ready(image) = attempt { Some(image) } else { None })
    }

    pub fn reset_failures(&mut self) {
        self.failures = 0;
    }

    fn attempt<C: SwapChain>(
        &mut self,
        swap_chain: &mut C,
        mode: Mode,
    ) -> Result<Attempt<C::Image>, Error> {
        // Acquiring from a surface that could not be configured would panic.
        if self.configured.take() != Some(mode)
            && let Err(cause) = swap_chain.configure(mode)
        {
            let is_device_lost = swap_chain.is_device_lost();
            return Ok(if is_device_lost { Attempt::NotNow } else { Attempt::SurfaceLost(cause) });
        }
        let acquired = swap_chain.acquire();
        if matches!(acquired, Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded) {
            self.configured = Some(mode);
        }
        let no_image = || Error::Gpu { cause: "the window gave no image to draw on".to_owned() };
        Ok(match acquired {
            Acquired::Success(image) | Acquired::Suboptimal(image) => Attempt::Ready(image),
            Acquired::Timeout | Acquired::Occluded => Attempt::NotNow,
            Acquired::Outdated => Attempt::Outdated,
            Acquired::Lost => Attempt::SurfaceLost(no_image()),
            Acquired::Validation if swap_chain.is_device_lost() => Attempt::NotNow,
            Acquired::Validation => return Err(swap_chain.check().err().unwrap_or_else(no_image)),
        })
    }

    /// Returns an error after too many failures in a row.
    fn count_failure(&mut self, what: &str, cause: Option<Error>) -> Result<(), Error> {
        self.failures += 1;
        if self.failures == 1 {
            log::warn!("the {what} is lost, and is being replaced");
        }
        if self.failures < MAX_FAILURES {
            return Ok(());
        }
        let always_lost = format!("the {what} is lost each time that it is replaced");
        Err(cause.unwrap_or(Error::Gpu { cause: always_lost }))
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
    const HIDDEN: UVec2 = UVec2::ZERO;

    /// A swap chain that returns `results` and then succeeds. It logs each call as a letter.
    #[derive(Default)]
    struct Mock {
        results: Vec<Acquired<()>>,
        calls: String,
        is_lost: bool,
        has_no_adapter: bool,
        /// How many more times this device refuses to configure a surface.
        refusals: u32,
    }

    impl SwapChain for Mock {
        type Image = ();

        fn configure(&mut self, _: Mode) -> Result<(), Error> {
            self.calls.push('c');
            if self.refusals == 0 {
                return Ok(());
            }
            self.refusals -= 1;
            Err(Error::Gpu { cause: "refused".to_owned() })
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

        fn replace_device(&mut self, _: Option<Mode>) -> Result<(), Error> {
            self.calls.push('D');
            (self.is_lost, self.refusals) = (self.has_no_adapter, 0);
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
            let outcome =
                presenter.acquire(mock, (size != HIDDEN).then_some(Mode { size, vsync: true }));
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
    fn a_surface_is_configured_once_for_each_size_and_never_while_hidden() {
        let sizes = [HIDDEN, SIZE, SIZE, HIDDEN, SIZE, SIZE + 1];
        assert_eq!(frames(&mut Mock::default(), &sizes), "-ca+a+-a+ca+");
    }

    #[test]
    fn a_refused_surface_is_made_again_and_then_another_adapter_is_tried() {
        let after = |refusals| frames(&mut Mock { refusals, ..Mock::default() }, &[SIZE; 4]);
        assert_eq!(after(1), "cSca+a+a+a+");
        assert_eq!(after(999), "cSc-cSc-cSc-cDa+");
    }

    #[test]
    fn a_hidden_window_replaces_its_device_and_never_gives_up() {
        let mut lost = Mock { is_lost: true, ..Mock::default() };
        assert_eq!(frames(&mut lost, &[HIDDEN, HIDDEN, SIZE]), "D--ca+");
        let mut unplugged = Mock { is_lost: true, has_no_adapter: true, ..Mock::default() };
        assert_eq!(frames(&mut unplugged, &[HIDDEN; 99]), "D-".repeat(99));
    }

    #[test]
    fn a_lost_device_is_replaced_and_no_loss_is_retried_for_ever() {
        assert_eq!(frames(&mut Mock { is_lost: true, ..Mock::default() }, &[SIZE; 2]), "Da+a+");
        let mut unplugged = Mock { is_lost: true, has_no_adapter: true, ..Mock::default() };
        assert_eq!(frames(&mut unplugged, &[SIZE; 999]), format!("{}D!", "D-".repeat(49)));
        let mut always_lost = Mock { results: (0..999).map(|_| Lost).collect(), ..Mock::default() };
        let calls = frames(&mut always_lost, &[SIZE; 999]);
        assert_eq!((calls.matches('-').count(), calls.ends_with('!')), (49, true));
    }

    #[test]
    fn a_window_that_is_occluded_for_two_seconds_wakes_twenty_times_and_then_draws() {
        for vsync in [true, false] {
            let (mut mock, mut presenter) = (Mock::default(), Presenter::default());
            let mode = Some(Mode { size: SIZE, vsync });
            let (mut now, mut wakes) = (Duration::ZERO, 0);
            loop {
                if now < Duration::from_secs(2) {
                    mock.results.push(Occluded);
                }
                let was_shown = presenter.acquire(&mut mock, mode).unwrap().is_some();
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
