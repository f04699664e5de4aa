//! Makes a module of each example, from a copy whose `main` is public.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const EXAMPLES: &str = "../../engine/examples";
/// These take a path on the command line.
const DESKTOP_ONLY: &str = include_str!("desktop-only.txt");

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={EXAMPLES}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let (mut modules, mut table) = (String::new(), String::new());
    for entry in fs::read_dir(EXAMPLES)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if DESKTOP_ONLY.lines().any(|line| line == name) {
            continue;
        }
        let folder = out.join(&*name);
        fs::create_dir_all(&folder)?;
        if path.is_dir() {
            for entry in fs::read_dir(&path)? {
                let entry = entry?;
                copy_source(&entry.path(), &folder.join(entry.file_name()), &name)?;
            }
        } else {
            copy_source(&path, &folder.join("main.rs"), &name)?;
        }
        modules += &format!("#[path = {:?}]\nmod {name};\n", folder.join("main.rs"));
        table += &format!("({name:?}, {name}::main), ");
    }
    let code = format!("{modules}const EXAMPLES: &[(&str, Main)] = &[{table}];\n");
    fs::write(out.join("examples.rs"), code)
}

fn copy_source(from: &Path, to: &Path, module: &str) -> io::Result<()> {
    if from.extension().is_none_or(|ending| ending != "rs") {
        return Ok(());
    }
    let source = fs::read_to_string(from)?.replace("\nfn main(", "\npub fn main(");
    fs::write(to, source.replace("crate::", &format!("crate::{module}::")))
}
