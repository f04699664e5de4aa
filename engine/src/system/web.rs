use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

use js_sys::{Map, Math, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
pub(crate) use web_time::Instant;

use crate::files::limit::check_size;
use crate::files::paths::{fold_name, normalize};

/// The page fetches a game's files before it starts, into a global `Map` from path to bytes.
const FILES_GLOBAL: &str = "sprightlyFiles";

thread_local! {
    /// The bytes stay in JavaScript's memory, since a WebAssembly memory never shrinks.
    static FILES: BTreeMap<PathBuf, Uint8Array> = fetched_files();
    /// The same, by their [`fold_name`].
    static FOLDED: BTreeMap<String, Uint8Array> = FILES.with(|files| {
        files.iter().map(|(path, bytes)| (fold_name(path.as_os_str()), bytes.clone())).collect()
    });
}

fn fetched_files() -> BTreeMap<PathBuf, Uint8Array> {
    let mut files = BTreeMap::new();
    let global = Reflect::get(&js_sys::global(), &FILES_GLOBAL.into());
    if let Ok(map) = global.and_then(JsCast::dyn_into::<Map>) {
        map.for_each(&mut |bytes, path| {
            if let (Some(path), Ok(bytes)) = (path.as_string(), bytes.dyn_into()) {
                files.insert(normalize(Path::new(&path)), bytes);
            }
        });
    }
    files
}

/// The names that `path` may have been fetched under. An absolute one is from the machine that
/// built the game, as `CARGO_MANIFEST_DIR` is, so it is tried without each of its leading folders.
fn candidates(path: &Path) -> Vec<PathBuf> {
    let text = path.to_string_lossy().replace('\\', "/");
    let is_absolute = matches!(text.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]);
    let path = normalize(Path::new(&text));
    if !is_absolute {
        return vec![path];
    }
    (1..path.components().count())
        .map(|skipped| path.components().skip(skipped).collect())
        .collect()
}

fn find(path: &Path) -> Option<Uint8Array> {
    FILES.with(|files| candidates(path).iter().find_map(|name| files.get(name).cloned()))
}

/// A game that was made on Windows or macOS may spell a name in another case, or Unicode form.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let folded = |name: &PathBuf| FOLDED.with(|it| it.get(&fold_name(name.as_os_str())).cloned());
    let found = find(path).or_else(|| candidates(path).iter().find_map(folded));
    let missing = "it is not among the files that were packed with the page";
    let bytes = found.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, missing))?;
    check_size(bytes.length().into())?;
    Ok(bytes.to_vec())
}

pub(crate) fn is_file(path: &Path) -> bool {
    find(path).is_some()
}

pub(crate) fn names_in(folder: &Path) -> Vec<OsString> {
    let names = |folder: &PathBuf| {
        FILES.with(|files| {
            let from_folder =
                files.range::<PathBuf, _>((Bound::Included(folder), Bound::Unbounded));
            let inside = from_folder.map_while(|(path, _)| path.strip_prefix(folder).ok());
            let firsts =
                inside.filter_map(|rest| rest.components().next().map(Component::as_os_str));
            Vec::from_iter(firsts.map(OsString::from))
        })
    };
    candidates(folder).iter().map(names).find(|names| !names.is_empty()).unwrap_or_default()
}

/// The standard library's hashers have fixed keys in a browser.
pub(crate) fn random_seed() -> u64 {
    let half = || (Math::random() * 2f64.powi(32)) as u64;
    half() << 32 | half()
}

pub(crate) fn window() -> web_sys::Window {
    web_sys::window().expect("a game runs on a page, and not in a worker")
}

pub(crate) fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}

/// The message of an exception.
pub(crate) fn describe(exception: JsValue) -> String {
    match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => format!("{exception:?}"),
    }
}

/// Each file is an item of the site's local storage, under its path, with a character for each byte.
#[cfg(feature = "saves")]
pub(crate) mod saves {
    use std::io;
    use std::path::{Path, PathBuf};

    use super::{JsValue, describe, window};

    pub(crate) fn data_folder() -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }

    /// A frame from another site is often refused storage. It then has no saves, and still plays.
    pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
        let storage = storage().map_err(|_| io::ErrorKind::NotFound)?;
        let item = storage.get_item(&path.to_string_lossy()).map_err(failure)?;
        let bytes = item.as_ref().ok_or(io::ErrorKind::NotFound)?.chars().map(u8::try_from);
        bytes.collect::<Result<_, _>>().map_err(|_| io::Error::other("another program wrote it"))
    }

    /// The browser keeps the old item if the new one does not fit.
    pub(crate) fn write(folder: &Path, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let item = String::from_iter(bytes.iter().copied().map(char::from));
        storage()?.set_item(&folder.join(name).to_string_lossy(), &item).map_err(failure)
    }

    fn storage() -> io::Result<web_sys::Storage> {
        let storage = window().local_storage().map_err(failure)?;
        storage.ok_or_else(|| io::Error::other("the browser's storage is turned off"))
    }

    fn failure(exception: JsValue) -> io::Error {
        io::Error::other(describe(exception))
    }
}
