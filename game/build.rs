//! Gives the Windows program its icon. Microsoft's linker takes a resource file as it is, so
//! writing that small format here needs no resource compiler, on any host.

use std::path::PathBuf;
use std::{env, fs, io};

const ICON: u16 = 3;
const ICON_GROUP: u16 = 14;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A header with the data's size, its own size, the type and the name, and then the padded data.
fn resource(kind: u16, name: u16, data: &[u8]) -> Vec<u8> {
    let mut bytes = (data.len() as u32).to_le_bytes().to_vec();
    bytes.extend(words(&[32, 0, 0xffff, kind, 0xffff, name, 0, 0, 0, 0, 0, 0, 0, 0]));
    bytes.extend(data);
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        let png = lampthief_assets::ICON_PNG;
        // One image of 256 pixels a side (written as 0), in one plane of 32 bits.
        let size = (png.len() as u32).to_le_bytes().to_vec();
        let group = [words(&[0, 1, 1, 0, 0, 1, 32]), size, words(&[1])].concat();
        let file = [resource(0, 0, &[]), resource(ICON, 1, png), resource(ICON_GROUP, 1, &group)];
        let path = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("icon.res");
        fs::write(&path, file.concat())?;
        println!("cargo::rustc-link-arg-bins={}", path.display());
    }
    Ok(())
}
