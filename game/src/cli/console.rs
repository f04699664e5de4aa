//! Reaches the player with words. On Windows the game has no console of its own.

use std::io::{self, Write};

pub struct Console {
    #[cfg(windows)]
    is_attached: bool,
}

impl Console {
    /// Lets output reach the terminal that started the game, if one did.
    pub fn attach() -> Self {
        Self {
            #[cfg(windows)]
            is_attached: winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok(),
        }
    }

    /// Says why the game has ended. A windowed one with no terminal says it in a box too.
    pub fn report_error(&self, cause: &str, has_window: bool) {
        // There is nowhere left to report a closed stream.
        writeln!(io::stderr(), "lampthief: {cause}").ok();
        #[cfg(windows)]
        if has_window && !self.is_attached {
            <winsafe::HWND as winsafe::prelude::Handle>::NULL
                .MessageBox(cause, "Lampthief", winsafe::co::MB::ICONERROR)
                .ok();
        }
        #[cfg(not(windows))]
        let _ = has_window;
    }
}
