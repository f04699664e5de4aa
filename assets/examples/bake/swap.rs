//! Copies sprites in other colours.

use image::Rgba;

use crate::palette::Palette;
use crate::source::Line;
use crate::sprite::Sprite;

const FORM: &str = "expected `@swap PREFIX RAMP=RAMP ... SPRITE ...`";

/// Returns the recoloured copies that one `@swap` line makes of the `drawn` sprites.
pub fn copies(line: &Line, drawn: &[Sprite], palette: &Palette) -> Result<Vec<Sprite>, String> {
    let mut words = line.text.split_whitespace().skip(1);
    let prefix = words.next().filter(|word| !word.contains('=')).ok_or_else(|| line.error(FORM))?;
    let (mut colours, mut patterns) = (Vec::new(), Vec::new());
    for word in words {
        if let Some((from, to)) = word.split_once('=') {
            colours.extend(pair_ramps(from, to, palette).map_err(|cause| line.error(cause))?);
        } else if drawn.iter().any(|sprite| matches(word, sprite)) {
            patterns.push(word);
        } else {
            return Err(line.error(format!("`{word}` matches no drawn sprite")));
        }
    }
    if colours.is_empty() || patterns.is_empty() {
        return Err(line.error(FORM));
    }
    let chosen = drawn.iter().filter(|sprite| patterns.iter().any(|p| matches(p, sprite)));
    Ok(chosen.map(|sprite| recoloured(sprite, prefix, &colours)).collect())
}

fn pair_ramps(from: &str, to: &str, palette: &Palette) -> Result<Vec<[Rgba<u8>; 2]>, String> {
    let ramp = |name: &str| palette.ramp(name).ok_or(format!("the palette has no `{name}` ramp"));
    let (old, new) = (ramp(from)?, ramp(to)?);
    if old.len() != new.len() {
        return Err(format!("the ramps `{from}` and `{to}` differ in length"));
    }
    Ok(old.iter().zip(new).map(|(&old, &new)| [old, new]).collect())
}

pub fn matches(pattern: &str, sprite: &Sprite) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => sprite.name.starts_with(start),
        None => sprite.name == pattern,
    }
}

fn recoloured(sprite: &Sprite, prefix: &str, colours: &[[Rgba<u8>; 2]]) -> Sprite {
    let mut copy = sprite.clone();
    copy.name.insert_str(0, prefix);
    for frame in &mut copy.frames {
        frame.name.insert_str(0, prefix);
        for pixel in frame.image.pixels_mut() {
            if let Some([_, new]) = colours.iter().find(|[old, _]| old == pixel) {
                *pixel = *new;
            }
        }
    }
    copy
}
