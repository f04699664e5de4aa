//! Prints errors for the player. On Windows the game has no console of its own.

use std::io::{self, Write};

pub struct Console {
    #[cfg(windows)]
    is_attached: bool,
}

impl Console {
    /// Sends output to the terminal that started the game, if there is one.
    pub fn attach() -> Self {
        Self {
            #[cfg(windows)]
            is_attached: winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok(),
        }
    }

    /// Prints why the game ended. A windowed game with no terminal shows a message box on Windows.
    pub fn report_error(&self, cause: &str, has_window: bool) {
        // If stderr is closed, there is nowhere else to report that.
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
