//! Making files for a test, and hearing what loading them says.

use std::cell::RefCell;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::write::ZlibEncoder;
use sprightly::prelude::*;

use crate::support::{Dice, Easel};

/// A temporary folder, with a name that needs care.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("mes cartes é ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn save(&self, name: &str, pixels: &Pixels) -> PathBuf {
        self.write(name, png(pixels))
    }
}

pub fn png(pixels: &Pixels) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    pixels.save(&file).unwrap();
    fs::read(file).unwrap()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}

impl Easel {
    /// One with a transparent background.
    pub fn clear(width: u32, height: u32) -> Self {
        let mut easel = Self::new(width, height);
        easel.list.set_background(Color::TRANSPARENT);
        easel
    }

    /// Exactly `image`, at 1:1.
    pub fn picture_of(&mut self, image: Image) -> Pixels {
        self.viewport = Viewport::unscaled(image.size().x as u32, image.size().y as u32);
        self.show(image.at(0.0, 0.0).pivot(0.0, 0.0))
    }

    pub fn show_map(&mut self, path: &Path) -> Pixels {
        let map = self.assets().map(path).unwrap();
        self.show(&map)
    }
}

/// Rows of letters with spaces between them. Each is a colour's initial, or `.` for transparent.
pub fn letters(pixels: &Pixels) -> String {
    let letter = |color: Color| match color.to_array() {
        [_, _, _, 0] => '.',
        [255, 0, 0, 255] => 'R',
        [0, 255, 0, 255] => 'G',
        [0, 0, 255, 255] => 'B',
        [255, 255, 255, 255] => 'W',
        _ => '?',
    };
    let row = |y| (0..pixels.size().x).map(|x| letter(pixels.get(x, y))).collect::<String>();
    (0..pixels.size().y).map(row).collect::<Vec<_>>().join(" ")
}

/// The reverse of [`letters`].
pub fn lettered(rows: &str) -> Pixels {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    Pixels::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize][x as usize] {
            b'R' => Color::rgb(255, 0, 0),
            b'G' => Color::rgb(0, 255, 0),
            b'B' => Color::rgb(0, 0, 255),
            b'W' => Color::WHITE,
            _ => Color::TRANSPARENT,
        }
    })
}

#[track_caller]
pub fn assert_refused<T>(outcome: Result<T, Error>, parts: &[&str]) {
    let Err(error) = outcome else { panic!("it loaded, instead of failing with {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message} lacks one of {parts:?}");
    assert!(!message.contains('\n'), "{message}");
}

/// The warnings that the engine logs on this thread during `work`, a line each.
pub fn warnings(work: impl FnOnce()) -> String {
    thread_local!(static HEARD: RefCell<String> = RefCell::default());
    struct Listener;

    impl log::Log for Listener {
        fn enabled(&self, about: &log::Metadata<'_>) -> bool {
            about.target().starts_with("sprightly")
        }

        fn log(&self, record: &log::Record<'_>) {
            if self.enabled(record.metadata()) {
                HEARD.with_borrow_mut(|heard| *heard += &format!("{}\n", record.args()));
            }
        }

        fn flush(&self) {}
    }

    // Only the first call in the process can set it.
    _ = log::set_logger(&Listener);
    log::set_max_level(log::LevelFilter::Warn);
    HEARD.take();
    work();
    HEARD.take()
}

/// The most memory that `work` holds at once.
pub fn peak_bytes(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}

/// Copies of `text`, each with one of its numbers changed to an extreme.
pub fn with_extreme_numbers(text: &str) -> impl Iterator<Item = String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let starts = text.match_indices(is_digit).map(|(start, _)| start);
    starts.filter(move |&start| !text[..start].ends_with(is_digit)).flat_map(move |start| {
        let (before, after) = (&text[..start], text[start..].trim_start_matches(is_digit));
        ["0", "-1", "0.5", "32768", "16777216", "2147483647", "4294967295", "1e38", "1e300"]
            .map(|extreme| format!("{before}{extreme}{after}"))
    })
}

/// Seeded copies of `file`, each with up to three runs of bytes changed, removed or repeated.
pub fn mutations(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut dice = Dice(file.len() as u64);
    (0..count).map(move |_| {
        let mut bytes = file.to_vec();
        for _ in 0..=dice.below(3) {
            let [at, from] =
                [bytes.len() + 1, file.len()].map(|end| dice.below(end as u32) as usize);
            let end = bytes.len().min(at + dice.below(12) as usize);
            match dice.below(4) {
                0 => _ = bytes.drain(at..end),
                1 => _ = bytes.splice(at..at, file[from..].iter().copied().take(end - at)),
                2 => _ = bytes.splice(at..end.min(at + 1), [file[from]]),
                _ => _ = bytes.splice(at..end.min(at + 1), [dice.below(256) as u8]),
            }
        }
        bytes
    })
}
