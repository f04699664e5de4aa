//! Exports and imports saves, and tells the player how that went.

use sprightly::Input;

use crate::locale::strings;
use crate::platform::{OfferedFile, ask_for_files, download, take_offered_files};
use crate::save::format::MAX_BYTES;
use crate::save::{Store, Tone, export, import, today};
use crate::screens::hud::notices::Notices;

pub fn export_saves(store: &Store, notices: &mut Notices) {
    let name = format!("lampthief-{}.json", today());
    let bytes = export(store).map_err(Into::into);
    if let Err(cause) = bytes.and_then(|bytes| download(&name, &bytes)) {
        notices.push(strings().saves.not_exported(&cause.to_string()), Tone::Warning);
    }
}

pub fn ask_for_saves(notices: &mut Notices) {
    if let Err(cause) = ask_for_files(MAX_BYTES + 1) {
        notices.push(strings().saves.not_imported(&cause.to_string()), Tone::Warning);
    }
}

/// `store` is `None` during a run, whose next turn would only set the imported run aside again.
pub fn import_saves(input: &Input, mut store: Option<&mut Store>, notices: &mut Notices) {
    let words = &strings().saves;
    for OfferedFile { name, bytes } in take_offered_files(input, MAX_BYTES + 1) {
        let Some(store) = &mut store else {
            notices.push(words.import_at_title.clone(), Tone::Warning);
            continue;
        };
        let imported = match (store.problem(), bytes) {
            (Some(problem), _) => Err(problem.message()),
            (None, Err(cause)) => Err(cause.to_string()),
            (None, Ok(bytes)) => import(store, &bytes).map_err(|cause| cause.to_string()),
        };
        match imported {
            Ok(()) => notices.push(words.imported(&name), Tone::Gain),
            Err(cause) => {
                notices.push(words.not_imported(&format!("{name}: {cause}")), Tone::Warning)
            }
        }
    }
}
