//! Exports and imports saves, and tells the player how that went.

use std::error::Error;

use sprightly::Input;

use super::Play;
use crate::locale::strings;
use crate::platform::{OfferedFile, ask_for_files, download, take_offered_files};
use crate::save::format::MAX_BYTES;
use crate::save::{Tone, export, import, today};

impl Play {
    pub(super) fn export_saves(&mut self) {
        let name = format!("lampthief-{}.json", today());
        let bytes = export(&self.store).map_err(Into::into);
        if let Err(cause) = bytes.and_then(|bytes| download(&name, &bytes)) {
            self.notices.push(strings().saves.not_exported(&cause.to_string()), Tone::Warning);
        }
    }

    pub(super) fn ask_for_saves(&mut self) {
        if let Err(cause) = ask_for_files(MAX_BYTES + 1) {
            self.notices.push(strings().saves.not_imported(&cause.to_string()), Tone::Warning);
        }
    }

    /// During a run, its next turn would only set the imported run aside again.
    pub(super) fn import_saves(&mut self, input: &Input) {
        let words = &strings().saves;
        for OfferedFile { name, bytes } in take_offered_files(input, MAX_BYTES + 1) {
            if self.screen.is_some() {
                self.notices.push(words.import_at_title.clone(), Tone::Warning);
                continue;
            }
            let imported: Result<(), Box<dyn Error>> =
                bytes.map_err(Into::into).and_then(|bytes| Ok(import(&mut self.store, &bytes)?));
            match imported {
                Ok(()) => self.notices.push(words.imported(&name), Tone::Gain),
                Err(cause) => {
                    self.notices
                        .push(words.not_imported(&format!("{name}: {cause}")), Tone::Warning);
                }
            }
        }
    }
}
