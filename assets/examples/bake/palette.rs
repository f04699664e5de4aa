//! Parses the palette: named ramps, one character a colour.

use std::collections::HashMap;
use std::path::Path;

use image::Rgba;

use crate::source;

pub struct Palette {
    colours: HashMap<char, Rgba<u8>>,
    ramps: HashMap<String, Vec<Rgba<u8>>>,
    /// The colour of generated outlines.
    pub ink: Rgba<u8>,
}

impl Palette {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let mut colours = HashMap::from([('.', Rgba([0; 4]))]);
        let mut ramps = HashMap::<String, Vec<_>>::new();
        for line in source::lines(path, bytes)? {
            let (ramp, entries) = line
                .text
                .split_once(char::is_whitespace)
                .filter(|(ramp, _)| !ramp.contains('='))
                .ok_or_else(|| line.error("expected `RAMP C=RRGGBB ...`"))?;
            for word in entries.split_whitespace() {
                let hint = "is not a colour; write a letter or digit, `=` and six hex digits";
                let (key, colour) =
                    entry(word).ok_or_else(|| line.error(format!("`{word}` {hint}")))?;
                if colours.insert(key, colour).is_some() {
                    return Err(line.error(format!("`{key}` is already defined")));
                }
                ramps.entry(ramp.into()).or_default().push(colour);
            }
        }
        let cause = "the palette has no `ink` ramp, whose first colour draws outlines";
        let ink = ramps.get("ink").ok_or_else(|| format!("{}:1: {cause}", path.display()))?[0];
        Ok(Self { colours, ramps, ink })
    }

    pub fn get(&self, key: char) -> Option<Rgba<u8>> {
        self.colours.get(&key).copied()
    }

    pub fn ramp(&self, name: &str) -> Option<&[Rgba<u8>]> {
        self.ramps.get(name).map(Vec::as_slice)
    }
}

fn entry(word: &str) -> Option<(char, Rgba<u8>)> {
    let (key, hex) = word.split_once('=')?;
    let key = key.parse().ok().filter(char::is_ascii_alphanumeric)?;
    if hex.len() != 6 || !hex.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let [_, r, g, b] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    Some((key, Rgba([r, g, b, 255])))
}
