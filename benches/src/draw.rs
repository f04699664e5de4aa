//! `draw`: renders a table of sprites, for comparing with other renderers' pictures.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;
use sprightly::Canvas;
use sprightly::prelude::*;

use crate::Failure;

#[derive(Debug, Args)]
pub struct Flags {
    /// A row for each sprite, with the columns x, y (its centre), w, h, src_x, src_y, src_w,
    /// src_h, degrees, flip_x, flip_y (0 or 1), r, g, b, a (0 to 255) and blend (over or add)
    #[arg(value_name = "SCENE.csv")]
    scene: PathBuf,

    /// The image that the src columns refer to
    #[arg(long, value_name = "ATLAS.png")]
    atlas: PathBuf,

    /// Where to write the 640x360 picture
    #[arg(long, value_name = "OUT.png")]
    out: PathBuf,
}

const COLUMNS: [&str; 16] = [
    "x", "y", "w", "h", "src_x", "src_y", "src_w", "src_h", "degrees", "flip_x", "flip_y", "r",
    "g", "b", "a", "blend",
];

#[derive(Debug, PartialEq, Deserialize)]
struct Entry {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    src_x: u32,
    src_y: u32,
    src_w: u32,
    src_h: u32,
    degrees: f32,
    flip_x: u8,
    flip_y: u8,
    r: u8,
    g: u8,
    b: u8,
    a: u8,
    blend: Mixing,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mixing {
    Over,
    Add,
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let name = flags.scene.display();
    let bytes = fs::read(&flags.scene).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let entries = parse(&bytes).map_err(|cause| format!("{name}: {cause}"))?;
    let mut assets = Assets::new();
    let atlas = assets.image(&flags.atlas)?;

    let mut list = DrawList::new();
    list.set_background(Color::rgb(32, 32, 48));
    list.set_camera(Camera::SCREEN.snapping(false));
    for (line, entry) in entries {
        let part = assets.part(atlas, entry.src_x, entry.src_y, entry.src_w, entry.src_h);
        let sprite = part
            .map_err(|cause| format!("{name}: line {line}: {cause}"))?
            .at(entry.x, entry.y)
            .size(entry.w, entry.h);
        list.draw(
            sprite
                .flip_x(entry.flip_x != 0)
                .flip_y(entry.flip_y != 0)
                .rotated((entry.degrees % 360.0).to_radians())
                .tint(Color::rgba(entry.r, entry.g, entry.b, entry.a))
                .blend(if entry.blend == Mixing::Add { Blend::Add } else { Blend::Over }),
        );
    }
    let mut canvas = Canvas::with_assets(assets)?;
    canvas.render(&list, &Viewport::unscaled(640, 360))?;
    Ok(canvas.pixels()?.save(&flags.out)?)
}

/// Each entry with its line number, from a file as a program or a spreadsheet saves it.
fn parse(bytes: &[u8]) -> Result<Vec<(usize, Entry)>, String> {
    let text = decode(bytes).to_lowercase().replace("\r\n", "\n").replace('\r', "\n");
    // Anything above the header, such as a title, is passed over.
    let (before, header_line) = text
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains("src_x"))
        .ok_or("there is no header with a src_x column")?;
    let delimiter =
        *b",;\t|".iter().find(|&&byte| header_line.as_bytes().contains(&byte)).unwrap_or(&b',');
    let table: String = text.split_inclusive('\n').skip(before).collect();
    // A comma that does not part the columns is a decimal one.
    let table = if delimiter == b',' { table } else { table.replace(',', ".") };

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(table.as_bytes());
    let header = reader.headers().map_err(|cause| cause.to_string())?.clone();
    if let Some(missing) = COLUMNS.iter().find(|name| !header.iter().any(|column| column == **name))
    {
        return Err(format!("the header has no {missing} column"));
    }
    let mut entries = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|cause| cause.to_string())?;
        let line = before + record.position().map_or(0, |position| position.line() as usize);
        if record.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line}: it has more cells than the header"));
        }
        // Data frames write whole numbers with a point.
        let record: csv::StringRecord =
            record.iter().map(|cell| cell.strip_suffix(".0").unwrap_or(cell)).collect();
        if record.iter().any(|cell| !cell.is_empty()) {
            entries.push((
                line,
                record
                    .deserialize(Some(&header))
                    .map_err(|cause| format!("line {line}: {}", explain(&cause, &header)))?,
            ));
        }
    }
    Ok(entries)
}

fn explain(error: &csv::Error, header: &csv::StringRecord) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.to_string() };
    let column = err.field().and_then(|field| header.get(field as usize));
    column.map_or(err.kind().to_string(), |column| format!("column {column}: {}", err.kind()))
}

/// Every cell that matters is ASCII, so UTF-16 needs only its zero bytes dropped.
fn decode(bytes: &[u8]) -> String {
    let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let rest = marks.iter().find_map(|mark| bytes.strip_prefix(*mark)).unwrap_or(bytes);
    String::from_utf8_lossy(rest).replace('\0', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clean() -> String {
        format!("{}\n1.5,2,3,4,0,0,1,1,-90,0,1,9,8,7,6,add\n", COLUMNS.join(","))
    }

    #[test]
    fn a_spreadsheets_file_reads_the_same_as_a_clean_one() {
        let expected = parse(clean().as_bytes()).unwrap().remove(0).1;
        assert_eq!((expected.x, &expected.blend), (1.5, &Mixing::Add));
        let european = format!(
            "\u{feff}My scene\n\n{};;;\n",
            clean().replace(",9,", ",9.0,").replace(',', ";").replace('.', ",")
        )
        .replace('\n', "\r\n")
        .to_uppercase();
        for saved in [
            european.clone().into_bytes(),
            european.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(
                parse(&saved).unwrap().iter().map(|(_, entry)| entry).collect::<Vec<_>>(),
                [&expected]
            );
        }
    }

    #[test]
    fn a_bad_cell_is_named_by_line_and_column() {
        let message = |from, to| parse(clean().replace(from, to).as_bytes()).unwrap_err();
        assert!(message(",9,", ",900,").starts_with("line 2: column r:"));
        assert!(message("1.5", "1,5").starts_with("line 2: it has more cells"));
        assert_eq!(message("degrees", "angle"), "the header has no degrees column");
    }
}
