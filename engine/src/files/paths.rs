//! Comparing paths, and resolving those that are written inside other files.

use std::ffi::OsStr;
use std::path::{self, Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

/// Gives the same result for every path to one file, even a file that does not exist yet.
pub(crate) fn canonical_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let path = normalize(&path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
    })
}

/// The path that `link` names, relative to the file `referrer`, whether or not it exists.
pub(crate) fn resolve(referrer: &Path, link: &str) -> PathBuf {
    referrer.with_file_name(link_path(link))
}

/// A link as a path. It may have Windows's backslashes, or be a `file:` URL.
pub(crate) fn link_path(link: &str) -> PathBuf {
    let link = link.replace('\\', "/");
    path_of_url(&link).unwrap_or(link).into()
}

/// The same for names that Windows or macOS takes for one, as they differ only in letter case or in
/// how their accents are encoded.
pub(crate) fn fold_name(name: &OsStr) -> String {
    name.to_string_lossy().nfd().flat_map(char::to_uppercase).collect()
}

/// The decoded path in a `file:` URL, or `None` for anything else.
fn path_of_url(url: &str) -> Option<String> {
    let (_, path) = url.split_once(':').filter(|parts| parts.0.eq_ignore_ascii_case("file"))?;
    let mut local = ["//localhost", "//"].into_iter().filter_map(|host| path.strip_prefix(host));
    let mut path = local.find(|path| path.starts_with('/')).unwrap_or(path);
    // In `file:///C:/art`, the slash before the drive letter is not part of the path.
    if let [b'/', _, b':', ..] = path.as_bytes() {
        path = &path[1..];
    }
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
}

/// Resolves `.` and `..` without touching the disk.
pub(crate) fn normalize(path: &Path) -> PathBuf {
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
