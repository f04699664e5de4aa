//! The system's clipboard, or a private one for a headless run.

use std::fmt;

#[cfg(feature = "window")]
use super::host::SystemClipboard;

/// A paste is cut to this many characters, since a text field shapes all of its text.
const MAX_PASTE: usize = 1024;

pub(crate) struct Clipboard {
    /// Whether to try opening the system's clipboard on the next use.
    uses_system: bool,
    /// Opened on first use, since opening it starts a thread.
    #[cfg(feature = "window")]
    system: Option<SystemClipboard>,
    /// The last text copied. It stands in when there is no system clipboard.
    own: String,
}

impl Clipboard {
    pub fn new(uses_system: bool) -> Self {
        Self {
            uses_system,
            #[cfg(feature = "window")]
            system: None,
            own: String::new(),
        }
    }

    pub fn copy(&mut self, text: &str) {
        text.clone_into(&mut self.own);
        #[cfg(feature = "window")]
        if let Some(Err(cause)) = self.system().map(|system| system.set_text(text)) {
            log::warn!("cannot copy to the clipboard: {cause}");
        }
    }

    /// The clipboard's text, as one line.
    pub fn paste(&mut self) -> Vec<char> {
        #[cfg(feature = "window")]
        if let Some(system) = self.system() {
            // It is an error if the clipboard is empty or holds an image.
            self.own = system.get_text().unwrap_or_default();
        }
        let letters = self.own.trim_matches(char::is_control).chars();
        let spaced = letters.map(|it| if matches!(it, '\n' | '\t') { ' ' } else { it });
        spaced.filter(|it| !it.is_control()).take(MAX_PASTE).collect()
    }

    #[cfg(feature = "window")]
    fn system(&mut self) -> Option<&mut SystemClipboard> {
        if std::mem::take(&mut self.uses_system) {
            let warn =
                |cause: &_| log::warn!("the clipboard will not reach other programs: {cause}");
            self.system = SystemClipboard::new().inspect_err(warn).ok();
        }
        self.system.as_mut()
    }
}

impl fmt::Debug for Clipboard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Clipboard").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_one_line_of_bounded_length() {
        let mut clipboard = Clipboard::new(false);
        clipboard.copy("one\r\ntwo\tthree\r\n");
        assert_eq!(String::from_iter(clipboard.paste()), "one two three");
        clipboard.copy(&"é".repeat(5000));
        assert_eq!(clipboard.paste().len(), MAX_PASTE);
    }
}
