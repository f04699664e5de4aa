//! Makes a web page of a Sprightly game.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Parser;
use serde_json::json;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = include_str!("page.html");

/// Writes a folder that any web server can serve, and that can be zipped for itch.io.
#[derive(Parser)]
#[command(version)]
struct Flags {
    /// The game, built with `cargo build --release --target wasm32-unknown-unknown`
    wasm: PathBuf,
    /// The files and folders that the game loads, by the relative paths that it uses for them
    assets: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// A PNG for the browser's tab
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Flags { wasm, assets, out, icon } = Flags::parse();
    let assets = list_assets(&assets, &out)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&wasm).out_name("game").web(true)?.typescript(false);
    bindgen.remove_name_section(true).remove_producers_section(true);
    bindgen.generate(&out).with_context(|| format!("cannot use {}", wasm.display()))?;

    // The version is in every address, so that no cache mixes two builds.
    let mut version = DefaultHasher::new();
    let program = read(&out.join("game_bg.wasm"))?;
    version.write(&program);
    let mut sizes = BTreeMap::new();
    for (name, path) in &assets {
        let bytes = read(path)?;
        write(&out.join("files").join(name), &bytes)?;
        version.write(&bytes);
        sizes.insert(name, bytes.len());
    }
    if let Some(icon) = &icon {
        write(&out.join("icon.png"), &read(icon)?)?;
    }
    let version = format!("{:016x}", version.finish());
    let manifest = json!({ "version": version, "program": program.len(), "files": sizes });
    let page = PAGE.replace("ICON", if icon.is_some() { "icon.png" } else { "data:," });
    // A file's name must not be able to end the script.
    let page = page.replace("MANIFEST", &manifest.to_string().replace('<', "\\u003c"));
    write(&out.join("index.html"), page.as_bytes())
}

/// Returns each file's name, with forward slashes, and its path. Hidden files are left out, and so
/// is the folder that is being written.
fn list_assets(roots: &[PathBuf], out: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let out = out.canonicalize().ok();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
        !is_hidden && (out.is_none() || entry.path().canonicalize().ok() != out)
    };
    let mut assets = BTreeMap::new();
    for root in roots {
        for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = entry.with_context(|| format!("cannot read {}", root.display()))?;
            if entry.file_type().is_file() {
                assets.insert(name_of(entry.path())?, entry.into_path());
            }
        }
    }
    Ok(assets)
}

fn name_of(path: &Path) -> Result<String> {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, part.as_os_str().to_str()) {
            (Component::CurDir, _) => {}
            (Component::Normal(_), Some(name)) => parts.push(name),
            (Component::Normal(_), None) => bail!("{}: its name is not Unicode", path.display()),
            _ => bail!("{}: give a relative path inside the current folder", path.display()),
        }
    }
    Ok(parts.join("/"))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
