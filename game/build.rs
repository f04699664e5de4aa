//! Gives the Windows program its icon, with either the MSVC or the GNU toolchain.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let icon = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("icon.ico");
        fs::write(&icon, lampthief_assets::ICON_ICO)?;
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon(&icon.to_string_lossy()).set("FileDescription", "Lampthief");
        // A cross build may lack a resource compiler, and the game works without its icon.
        if let Err(cause) = resources.compile() {
            println!("cargo::warning=the program has no icon: the resource compiler: {cause}");
        }
    }
    Ok(())
}
