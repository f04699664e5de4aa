//! Gives the Windows program its icon, with either the MSVC or the GNU toolchain.

fn main() {
    println!("cargo::rerun-if-changed=icon.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let icon = concat!(env!("CARGO_MANIFEST_DIR"), "/icon.ico");
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon(icon).set("FileDescription", "Lampthief");
        // A cross build may lack a resource compiler, and the game works without its icon.
        if let Err(cause) = resources.compile() {
            println!("cargo::warning=the program has no icon: the resource compiler: {cause}");
        }
    }
}
