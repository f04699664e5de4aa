//! Comparing paths, and resolving those that are written inside other files.

use std::path::{self, Component, Path, PathBuf};

/// One spelling for all the paths to a file, even one that does not exist yet.
pub(crate) fn canonical_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let path = normalize(&path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
    })
}

/// The file that `link` means inside `referrer`, on whichever system that was saved.
pub(crate) fn resolve(referrer: &Path, link: &str) -> PathBuf {
    let link = link.replace('\\', "/");
    referrer.with_file_name(path_of_url(&link).unwrap_or(link))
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
