//! Parses `.sprites` files into images.

use std::collections::HashSet;
use std::path::PathBuf;

use image::RgbaImage;

use crate::outline::outlined;
use crate::palette::Palette;
use crate::source::{self, Line};
use crate::{relief, swap};

pub const MAX_SIDE_PX: u32 = 128;
const HEADER: &str = "expected `@sprite NAME WIDTHxHEIGHT`";
const DIRECTIVES: &str = "@sprite, @frame, @outline, @slice, @pivot, @swap or @relief";
/// Aseprite gives every frame a duration, and this is its default.
const STILL_MS: u32 = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub animated: bool,
    pub outline: bool,
    /// Nine-slice borders: left, top, right, bottom.
    pub borders: Option<[u32; 4]>,
    pub pivot: Option<[u32; 2]>,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub name: String,
    pub duration_ms: u32,
    pub image: RgbaImage,
}

/// Parses each file's path and contents. What `@swap` and `@relief` make follows every drawn sprite.
pub fn parse(files: &[(PathBuf, Vec<u8>)], palette: &Palette) -> Result<Vec<Sprite>, String> {
    let (mut sprites, mut derived, mut names) = (Vec::new(), Vec::new(), HashSet::new());
    for (path, bytes) in files {
        let mut lines = source::lines(path, bytes)?;
        derived.extend(lines.extract_if(.., |line| matches!(words(line)[0], "@swap" | "@relief")));
        for block in lines.chunk_by(|_, next| words(next)[0] != "@sprite") {
            let sprite = parse_sprite(block, palette)?;
            claim_names(&sprite, &block[0], &mut names)?;
            sprites.push(sprite);
        }
    }
    let drawn = sprites.len();
    for line in &derived {
        let copies = match words(line)[0] {
            "@swap" => swap::copies(line, &sprites[..drawn], palette)?,
            _ => relief::normal_maps(line, &sprites[..drawn])?,
        };
        for copy in copies {
            claim_names(&copy, line, &mut names)?;
            sprites.push(copy);
        }
    }
    Ok(sprites)
}

/// Sprite and frame names must be unique across files.
fn claim_names(sprite: &Sprite, line: &Line, names: &mut HashSet<String>) -> Result<(), String> {
    let numbered = sprite.frames.iter().filter(|_| sprite.animated);
    for name in numbered.map(|frame| &frame.name).chain([&sprite.name]) {
        if !names.insert(name.clone()) {
            return Err(line.error(format!("`{name}` is already defined")));
        }
    }
    Ok(())
}

fn parse_sprite(block: &[Line], palette: &Palette) -> Result<Sprite, String> {
    let mut sprite = header(&block[0])?;
    // Each grid keeps its first line, so that an error about its row count can name it.
    let mut grids = vec![(block[0], STILL_MS, Vec::new())];
    for line in &block[1..] {
        let rows = &mut grids.last_mut().expect("starts with one grid").2;
        if words(line)[0] == "@frame" {
            let [duration_ms @ 1..=u32::MAX] = numbers(line, "@frame MILLISECONDS")? else {
                return Err(line.error("expected `@frame MILLISECONDS, at least 1`"));
            };
            if !sprite.animated {
                if !rows.is_empty() {
                    let hint = "give every frame of an animation its own @frame";
                    return Err(line.error(format!("rows come before the first @frame; {hint}")));
                }
                grids.clear();
                sprite.animated = true;
            }
            grids.push((*line, duration_ms, Vec::new()));
        } else if line.text.starts_with('@') {
            apply_directive(&mut sprite, line)?;
        } else {
            rows.push(*line);
        }
    }
    for (index, (opening, duration_ms, rows)) in grids.into_iter().enumerate() {
        let name =
            if sprite.animated { format!("{}.{index}", sprite.name) } else { sprite.name.clone() };
        let image = paint(&sprite, &opening, &rows, palette)?;
        sprite.frames.push(Frame { name, duration_ms, image });
    }
    Ok(sprite)
}

fn header(line: &Line) -> Result<Sprite, String> {
    let ["@sprite", name, size] = words(line)[..] else {
        return Err(line.error(HEADER));
    };
    let (width, height) = size.split_once('x').ok_or_else(|| line.error(HEADER))?;
    let side = |text: &str| match text.parse() {
        Ok(side @ 1..=MAX_SIDE_PX) => Ok(side),
        _ => Err(line.error("expected `WIDTHxHEIGHT, each from 1 to 128`")),
    };
    Ok(Sprite {
        name: name.to_owned(),
        width: side(width)?,
        height: side(height)?,
        ..Sprite::default()
    })
}

fn apply_directive(sprite: &mut Sprite, line: &Line) -> Result<(), String> {
    let directive = words(line)[0];
    let repeated = match directive {
        "@outline" => {
            let [] = numbers(line, "@outline")?;
            std::mem::replace(&mut sprite.outline, true)
        }
        "@slice" => {
            let borders = numbers(line, "@slice LEFT TOP RIGHT BOTTOM")?;
            let [left, top, right, bottom] = borders;
            if left.saturating_add(right) >= sprite.width
                || top.saturating_add(bottom) >= sprite.height
            {
                return Err(line.error("the slice's borders leave no centre"));
            }
            sprite.borders.replace(borders).is_some()
        }
        "@pivot" => {
            let [x, y] = numbers(line, "@pivot X Y")?;
            if x > sprite.width || y > sprite.height {
                return Err(line.error("the pivot is outside the sprite"));
            }
            sprite.pivot.replace([x, y]).is_some()
        }
        _ => return Err(line.error(format!("unknown directive `{directive}`; use {DIRECTIVES}"))),
    };
    if repeated {
        return Err(line.error(format!("`{directive}` is already defined")));
    }
    Ok(())
}

fn paint(
    sprite: &Sprite,
    opening: &Line,
    rows: &[Line],
    palette: &Palette,
) -> Result<RgbaImage, String> {
    let (width, height) = (sprite.width, sprite.height);
    let mut pixels = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let found = row.text.chars().count();
        if found != width as usize {
            let cause = format!("the row is {found} pixels wide, but the sprite is {width}");
            return Err(row.error(cause));
        }
        for (key, column) in row.text.chars().zip(1..) {
            let unknown = || format!("{key:?} at pixel {column} of the row is not in the palette");
            let colour = palette.get(key).ok_or_else(|| row.error(unknown()))?;
            let on_edge = column == 1 || column == found || y == 0 || y == height - 1;
            if sprite.outline && on_edge && colour[3] > 0 {
                let cause = "touches the frame's edge and leaves no room for the outline";
                return Err(row.error(format!("pixel {column} of the row {cause}")));
            }
            pixels.extend(colour.0);
        }
    }
    if rows.len() != height as usize {
        let cause = format!("the frame has {} rows, but the sprite is {height} high", rows.len());
        return Err(opening.error(cause));
    }
    let image = RgbaImage::from_raw(width, height, pixels).expect("the grid's size is checked");
    Ok(if sprite.outline { outlined(&image, palette.ink) } else { image })
}

/// The result is never empty, because blank lines are dropped on reading.
fn words<'a>(line: &Line<'a>) -> Vec<&'a str> {
    line.text.split_whitespace().collect()
}

fn numbers<const N: usize>(line: &Line, form: &'static str) -> Result<[u32; N], String> {
    let parsed: Option<Vec<u32>> = words(line)[1..].iter().map(|w| w.parse().ok()).collect();
    parsed
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| line.error(format!("expected `{form}`")))
}
