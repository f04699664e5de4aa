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
const LOADER: &str = include_str!("start.js");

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
    /// A picture for the browser's tab
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Flags { wasm, assets, out, icon } = Flags::parse();
    check_program(&wasm)?;
    let assets = list_assets(&assets, &out)?;
    fs::create_dir_all(&out).with_context(|| format!("cannot write {}", out.display()))?;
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
    let mut icon_name = None;
    if let Some(icon) = &icon {
        let name = Path::new("icon").with_extension(icon.extension().unwrap_or_default());
        write(&out.join(&name), &read(icon)?)?;
        icon_name = Some(name);
    }
    let version = format!("{:016x}", version.finish());
    let manifest =
        json!({ "version": version, "program": program.len(), "files": sizes, "icon": icon_name });
    write(&out.join("files.json"), manifest.to_string().as_bytes())?;
    write(&out.join("start.js"), LOADER.as_bytes())?;
    println!("wrote {}, with {} files for the game to load", out.display(), assets.len());
    let page = out.join("index.html");
    if page.exists() {
        println!("kept {}, which must load start.js", page.display());
        return Ok(());
    }
    write(&page, PAGE.as_bytes())
}

fn check_program(path: &Path) -> Result<()> {
    // The compiler's output imports from this module, and wasm-bindgen removes that.
    const MARK: &[u8] = b"__wbindgen_placeholder__";
    let wanted = "the first argument must be the game's .wasm file, as cargo built it";
    let bytes = read(path).context(wanted)?;
    if !bytes.windows(MARK.len()).any(|part| part == MARK) {
        bail!("cannot use {}: {wanted}", path.display());
    }
    Ok(())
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
