//! Hands files to the player, and takes files from them.

use std::cell::RefCell;
use std::io;

use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use sprightly::Input;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::{document, failure};
use crate::platform::OfferedFile;

thread_local! {
    static OFFERED: RefCell<Vec<OfferedFile>> = const { RefCell::new(Vec::new()) };
    static DOWNLOADED: RefCell<String> = const { RefCell::new(String::new()) };
    /// Waits for the latest file dialog.
    static DIALOG: RefCell<Option<EventListener>> = const { RefCell::new(None) };
}

pub fn download(name: &str, bytes: &[u8]) -> io::Result<()> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
    let link: HtmlAnchorElement = document().create_element("a").map_err(failure)?.unchecked_into();
    link.set_href(&blob.and_then(|it| Url::create_object_url_with_blob(&it)).map_err(failure)?);
    link.set_download(name);
    link.click();
    // Safari reads an address some time after the click, so each is freed by the next download.
    Url::revoke_object_url(&DOWNLOADED.replace(link.href())).map_err(failure)
}

/// Opens the browser's file dialog. Its files come out of `take_offered_files`.
pub fn ask_for_files(max_bytes: usize) -> io::Result<()> {
    let input: HtmlInputElement =
        document().create_element("input").map_err(failure)?.unchecked_into();
    input.set_type("file");
    input.set_accept(".json");
    input.set_multiple(true);
    let chooser = input.clone();
    DIALOG.set(Some(EventListener::once(&input, "change", move |_| {
        let Some(files) = chooser.files() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            for file in (0..files.length()).filter_map(|index| files.get(index)) {
                let bytes = read(&file, max_bytes).await.map_err(failure);
                OFFERED.with_borrow_mut(|all| all.push(OfferedFile { name: file.name(), bytes }));
            }
        });
    })));
    input.click();
    Ok(())
}

pub fn take_offered_files(_: &Input, _max_bytes: usize) -> Vec<OfferedFile> {
    OFFERED.take()
}

async fn read(file: &File, max_bytes: usize) -> Result<Vec<u8>, JsValue> {
    let start = file.slice_with_f64_and_f64(0.0, max_bytes as f64)?;
    Ok(Uint8Array::new(&JsFuture::from(start.array_buffer()).await?).to_vec())
}
