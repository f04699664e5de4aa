//! Parses the palette: named ramps, one character a colour.

use std::collections::HashMap;
use std::path::Path;

use image::Rgba;

use crate::error::{Cause, Error};
use crate::source;

pub struct Palette {
    colours: HashMap<char, Rgba<u8>>,
    ramps: HashMap<String, Vec<Rgba<u8>>>,
    /// The colour of generated outlines.
    pub ink: Rgba<u8>,
}

impl Palette {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut colours = HashMap::from([('.', Rgba([0; 4]))]);
        let mut ramps = HashMap::<String, Vec<_>>::new();
        for line in source::lines(path, bytes)? {
            let (ramp, entries) = line
                .text
                .split_once(char::is_whitespace)
                .filter(|(ramp, _)| !ramp.contains('='))
                .ok_or_else(|| line.error(Cause::Expected("RAMP C=RRGGBB ...")))?;
            for word in entries.split_whitespace() {
                let (key, colour) =
                    entry(word).ok_or_else(|| line.error(Cause::BadColour(word.into())))?;
                if colours.insert(key, colour).is_some() {
                    return Err(line.error(Cause::Duplicate(key.into())));
                }
                ramps.entry(ramp.into()).or_default().push(colour);
            }
        }
        let ink = ramps.get("ink").map(|ramp| ramp[0]).ok_or_else(|| Error::Source {
            path: path.to_owned(),
            line: 1,
            cause: Cause::NoInk,
        })?;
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
