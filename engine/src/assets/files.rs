//! Bytes by path, from the program itself or from the disk.

use std::borrow::Cow;
use std::path::{self, Component, Path, PathBuf};

use foldhash::HashMap;

use crate::error::Error;
use crate::files::disk::read_file;

/// Parsed text takes many times its size.
const MAX_TEXT_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Files {
    embedded: HashMap<PathBuf, Cow<'static, [u8]>>,
}

impl Files {
    pub fn embed(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.embedded.insert(normalize(path), bytes);
    }

    /// Lets these files on disk, given by [`canonical_path`], win over their embedded copies.
    pub fn prefer_disk(&mut self, changed: &[PathBuf]) {
        self.embedded
            .retain(|path, _| !(path.is_file() && changed.contains(&canonical_path(path))));
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { files: self, sources: Vec::new() }
    }
}

/// Reads the files of one asset, and notes which they are.
pub(crate) struct Reader<'a> {
    files: &'a Files,
    /// The [`canonical_path`] of every file that was asked for, found or not.
    pub sources: Vec<PathBuf>,
}

impl<'a> Reader<'a> {
    pub fn read(&mut self, path: &Path) -> Result<Cow<'a, [u8]>, Error> {
        self.sources.push(canonical_path(path));
        match self.files.embedded.get(&normalize(path)) {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => read_file(path).map(Cow::Owned).map_err(Error::reading(path)),
        }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.files.embedded.contains_key(&normalize(path)) || path.exists()
    }
}

/// One spelling for all the paths to a file, even one that does not exist yet.
pub(crate) fn canonical_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let path = normalize(&path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
    })
}

/// The file that `written` means inside `referrer`, on whichever system that was saved.
pub(crate) fn resolve(referrer: &Path, written: &str) -> PathBuf {
    let written = written.replace('\\', "/");
    referrer.with_file_name(path_of_url(&written).unwrap_or(written))
}

/// `None` unless it is a `file:` URL.
fn path_of_url(url: &str) -> Option<String> {
    let (_, path) = url.split_once(':').filter(|parts| parts.0.eq_ignore_ascii_case("file"))?;
    let mut local = ["//localhost", "//"].into_iter().filter_map(|host| path.strip_prefix(host));
    let mut rest = local.find(|path| path.starts_with('/')).unwrap_or(path).as_bytes();
    // The slash before a drive letter belongs to the URL.
    if let [b'/', _, b':', ..] = rest {
        rest = &rest[1..];
    }
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        let digit = |at: usize| char::from(*rest.get(at)?).to_digit(16);
        match (byte, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => {
                bytes.push((16 * high + low) as u8);
                rest = &rest[2..];
            }
            _ => bytes.push(byte),
        }
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Drops `.` and `..` without asking the disk.
fn normalize(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normalized.file_name().is_some() => _ = normalized.pop(),
            _ => normalized.push(part),
        }
    }
    normalized
}

pub(crate) fn check_text_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(format!("it passes the limit of {} MiB for text", MAX_TEXT_BYTES >> 20));
    }
    Ok(())
}

/// UTF-8 with or without a byte-order mark, or UTF-16 with one, as Windows editors save it.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    check_text_size(bytes)?;
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units)
            .collect::<Result<String, _>>()
            .map(Cow::Owned)
            .map_err(|cause| format!("broken UTF-16: {cause}"))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest)
            .map(Cow::Borrowed)
            .map_err(|cause| format!("not UTF-8 text: {cause}")),
    }
}
