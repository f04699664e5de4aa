//! Checks a picture against a stored one, for tests.

use std::path::Path;
use std::{env, fs, io};

use crate::error::Error;
use crate::image::Pixels;
use crate::math::Color;

const UPDATE: &str = "SPRIGHTLY_UPDATE";

impl Pixels {
    /// Succeeds if no channel of any pixel differs from the PNG at `path` by more than `tolerance`.
    /// Drivers differ by a level or two, and by more along turned edges, which
    /// [`check_most_against`](Self::check_most_against) allows for.
    ///
    /// If it fails, this picture is written beside that one as `NAME.new.png`, and the differing
    /// pixels, in red, as `NAME.diff.png`. With `SPRIGHTLY_UPDATE=1` in the environment it replaces
    /// the stored picture instead, which is also how to make the first.
    pub fn check_against(&self, path: impl AsRef<Path>, tolerance: u8) -> Result<(), Error> {
        self.check_most_against(path, tolerance, 0.0)
    }

    /// Like [`check_against`](Self::check_against), but `max_fraction` of the pixels may differ by
    /// any amount. With 0.01, a picture from one GPU usually passes on another.
    pub fn check_most_against(
        &self,
        path: impl AsRef<Path>,
        tolerance: u8,
        max_fraction: f32,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        let allowed = (max_fraction * self.size().element_product() as f32) as usize;
        let [new, diff] = ["new.png", "diff.png"].map(|ending| path.with_extension(ending));
        let stored = match Self::load(path) {
            Err(Error::Read { source, .. }) if source.kind() == io::ErrorKind::NotFound => None,
            stored => Some(stored?),
        };
        let differs = |(ours, theirs): (Color, Color)| {
            ours.to_array().iter().zip(theirs.to_array()).any(|(a, b)| a.abs_diff(b) > tolerance)
        };
        let comparable = stored.as_ref().filter(|stored| stored.size() == self.size());
        let count =
            comparable.map(|it| self.colors().zip(it.colors()).filter(|&it| differs(it)).count());
        // Remove files left by an earlier failure. Usually there are none, so ignore errors.
        for leftover in [&new, &diff] {
            fs::remove_file(leftover).unwrap_or_default();
        }
        if count.is_some_and(|count| count <= allowed) {
            return Ok(());
        }
        if let Some(folder) = path.parent() {
            let failed = |source| Error::Write { path: folder.to_owned(), source };
            fs::create_dir_all(folder).map_err(failed)?;
        }
        if env::var_os(UPDATE).is_some_and(|value| !value.is_empty() && value != "0") {
            return self.save(path);
        }
        self.save(&new)?;
        let how = match (stored, count) {
            (None, _) => "there is no such picture".to_owned(),
            (Some(stored), None) => format!("it is {} pixels, not {}", stored.size(), self.size()),
            (Some(stored), Some(count)) => {
                let mark = |x, y| match (self.get(x, y), stored.get(x, y)) {
                    pair if differs(pair) => Color::rgb(255, 0, 0),
                    (same, _) => Color::BLACK.mixed(same, 0.25),
                };
                Self::from_fn(self.size().x, self.size().y, mark).save(&diff)?;
                format!("{count} pixels differ, as {} shows", diff.display())
            }
        };
        let cause = format!("{how}; look at {}, and accept it with {UPDATE}=1", new.display());
        Err(Error::Mismatch { path: path.to_owned(), cause })
    }
}
