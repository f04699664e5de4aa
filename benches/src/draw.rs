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
struct SpriteRow {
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
    blend: BlendName,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum BlendName {
    Over,
    Add,
}

pub fn run(flags: &Flags) -> Result<(), Failure> {
    let name = flags.scene.display();
    let text =
        fs::read_to_string(&flags.scene).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let rows = parse(&text).map_err(|cause| format!("{name}: {cause}"))?;
    let mut assets = Assets::new();
    let atlas = assets.image(&flags.atlas)?;

    let mut list = DrawList::new();
    list.set_background(Color::rgb(32, 32, 48));
    list.set_camera(Camera::SCREEN.snapping(false));
    for (line, row) in rows {
        let part = assets.part(atlas, row.src_x, row.src_y, row.src_w, row.src_h);
        let sprite = part
            .map_err(|cause| format!("{name}: line {line}: {cause}"))?
            .at(row.x, row.y)
            .size(row.w, row.h);
        list.draw(
            sprite
                .flip_x(row.flip_x != 0)
                .flip_y(row.flip_y != 0)
                .rotated((row.degrees % 360.0).to_radians())
                .tint(Color::rgba(row.r, row.g, row.b, row.a))
                .blend(if row.blend == BlendName::Add { Blend::Add } else { Blend::Over }),
        );
    }
    let mut canvas = Canvas::with_assets(assets)?;
    canvas.render(&list, &Viewport::unscaled(640, 360))?;
    Ok(canvas.pixels()?.save(&flags.out)?)
}

/// Returns each row of the CSV with its line number.
fn parse(text: &str) -> Result<Vec<(u64, SpriteRow)>, Failure> {
    // With CRLF, the csv crate reports every row one line too early.
    let text = text.replace("\r\n", "\n");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers()?.clone();
    if let Some(missing) = COLUMNS.iter().find(|&&name| !header.iter().any(|it| it == name)) {
        return Err(format!("the header has no {missing} column").into());
    }
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record?;
        let line = record.position().map_or(0, csv::Position::line);
        match record.deserialize(Some(&header)) {
            Ok(row) => rows.push((line, row)),
            Err(error) => return Err(format!("line {line}: {}", describe(&error, &header)).into()),
        }
    }
    Ok(rows)
}

/// Describes a bad cell by its column's name, where the csv crate would give only an index.
fn describe(error: &csv::Error, header: &csv::StringRecord) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.to_string() };
    match err.field().and_then(|field| header.get(field as usize)) {
        Some(column) => format!("column {column}: {}", err.kind()),
        None => err.kind().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene() -> String {
        format!("{}\n1.5,2,3,4,0,0,1,1,-90,0,1,9,8,7,6,add\n", COLUMNS.join(","))
    }

    #[test]
    fn a_row_has_the_same_values_and_line_with_either_line_ending() {
        let rows = parse(&scene()).unwrap();
        let (line, row) = &rows[0];
        assert_eq!((*line, row.x, &row.blend), (2, 1.5, &BlendName::Add));
        assert_eq!(parse(&scene().replace('\n', "\r\n")).unwrap(), rows);
    }

    #[test]
    fn a_bad_cell_is_named_by_line_and_column() {
        let message = |from, to| parse(&scene().replace(from, to)).unwrap_err().to_string();
        assert!(message(",9,", ",900,").starts_with("line 2: column r:"));
        assert!(message("add", "glow").starts_with("line 2: unknown variant `glow`"));
        assert!(message("1.5", "1,5").contains("line: 2"));
        assert_eq!(message("degrees", "angle"), "the header has no degrees column");
        assert_eq!(message(",", ";"), "the header has no x column");
    }
}
