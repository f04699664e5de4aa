//! Bakes the text art in `art/` into `baked/sheet.png` and `baked/sheet.json`.

mod aseprite;
mod contact;
mod error;
mod options;
mod outline;
mod palette;
mod sheet;
mod source;
mod sprite;
mod swap;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use image::{ImageFormat, RgbaImage};

use error::Error;
use options::Options;
use sheet::Sheet;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Error> {
    let Some(options) = Options::parse(env::args_os().skip(1))? else {
        println!("{}", options::USAGE);
        return Ok(());
    };
    let sheet = bake(&options)?;
    let (frames, out) = (sheet.frames.len(), options.out.display());
    println!("baked {frames} frames into {out}");
    Ok(())
}

/// Reads every source before it writes anything, so a mistake leaves the last bake intact.
fn bake(options: &Options) -> Result<Sheet, Error> {
    let sprites = source::load(&options.art)?;
    let sheet = Sheet::pack(&sprites);
    let json = aseprite::to_text(&aseprite::describe(&sprites, &sheet));
    if let Some(path) = &options.contact {
        write_png(path, &contact::render(&sheet))?;
    }
    fs::create_dir_all(&options.out).map_err(Error::io(&options.out))?;
    write_png(&options.out.join(aseprite::IMAGE_NAME), &sheet.image)?;
    let path = options.out.join("sheet.json");
    fs::write(&path, json).map_err(Error::io(&path))?;
    Ok(sheet)
}

fn write_png(path: &Path, image: &RgbaImage) -> Result<(), Error> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .expect("a non-empty RGBA image encodes into memory");
    fs::write(path, bytes.into_inner()).map_err(Error::io(path))
}
