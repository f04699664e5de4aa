//! The game's binary, run as a player or a script would run it.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod drivers;
mod flags;
mod languages;
mod saves;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

fn lampthief() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lampthief"));
    // Mesa complains on stderr when there is no runtime folder.
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("RUST_LOG")
        .env("LANGUAGE", "en")
        .env("XDG_RUNTIME_DIR", std::env::temp_dir());
    command
}
