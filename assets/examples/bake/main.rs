//! Bakes the text art in `art/` into `baked/sheet.png` and `baked/sheet.json`.

mod aseprite;
mod contact;
mod outline;
mod palette;
mod relief;
mod sheet;
mod source;
mod sprite;
mod swap;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use image::ImageFormat::Png;

use self::sheet::Sheet;

/// Bakes the game's text art into a sprite sheet.
#[derive(Parser)]
struct Options {
    /// The folder of `palette.txt` and the `.sprites` files
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/art"))]
    art: PathBuf,
    /// Where to write the sheet
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/baked"))]
    out: PathBuf,
    /// Also draw the sheet at 4x: lit and dark, in colour and in grey
    #[arg(long, value_name = "OUT.png")]
    contact: Option<PathBuf>,
}

fn main() -> ExitCode {
    if let Err(error) = bake(&Options::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Reads every source before it writes anything, so a mistake leaves the last bake intact.
fn bake(Options { art, out, contact }: &Options) -> Result<(), String> {
    let sprites = source::load(art)?;
    let sheet = Sheet::pack(&sprites);
    let description = aseprite::to_text(&aseprite::describe(&sprites, &sheet));
    if let Some(path) = contact {
        contact::render(&sheet).save_with_format(path, Png).map_err(in_file(path))?;
    }
    let (image, json) = (out.join(aseprite::IMAGE_NAME), out.join("sheet.json"));
    fs::create_dir_all(out).map_err(in_file(out))?;
    sheet.image.save_with_format(&image, Png).map_err(in_file(&image))?;
    fs::write(&json, description).map_err(in_file(&json))?;
    println!("baked {} frames into {}", sheet.frames.len(), out.display());
    Ok(())
}

/// Puts a file's path in front of an error.
fn in_file<E: Display>(path: &Path) -> impl FnOnce(E) -> String {
    move |cause| format!("{}: {cause}", path.display())
}
