//! Aseprite's blend modes, on straight alpha and with its rounding, so that pixels match exactly.

use std::array;

type Rgba = [i32; 4];
type Rgb = [f64; 3];

/// A blend function, from an opaque backdrop colour and an opaque source colour to the result.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub fn from_number(number: u16, is_greyscale: bool) -> Option<Self> {
        use Mode::{EachChannel, Normal, WholeColor};
        Some(match number {
            0 => Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            // Overlay, darken and lighten.
            3 => EachChannel(|backdrop, source| hard_light(source, backdrop)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            // Colour dodge and colour burn.
            6 => EachChannel(|backdrop, source| divide(backdrop, 255 - source)),
            7 => EachChannel(|backdrop, source| 255 - divide(255 - backdrop, source)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            // Difference and exclusion.
            10 => EachChannel(|backdrop, source| (backdrop - source).abs()),
            11 => {
                EachChannel(|backdrop, source| backdrop + source - 2 * multiply(backdrop, source))
            }
            // Hue, saturation, colour and luminosity.
            12..=15 if is_greyscale => Normal,
            12 => WholeColor(|backdrop, source| {
                set_luminosity(set_saturation(source, backdrop), backdrop)
            }),
            13 => WholeColor(|backdrop, source| {
                set_luminosity(set_saturation(backdrop, source), backdrop)
            }),
            14 => WholeColor(|backdrop, source| set_luminosity(source, backdrop)),
            15 => WholeColor(set_luminosity),
            // Addition and subtraction.
            16 => EachChannel(|backdrop, source| (backdrop + source).min(255)),
            17 => EachChannel(|backdrop, source| (backdrop - source).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    #[inline]
    pub fn blend(self, backdrop: [u8; 4], source: [u8; 4], opacity: u8) -> [u8; 4] {
        if source[3] == 0 {
            return backdrop;
        }
        let (backdrop, source) = (backdrop.map(i32::from), source.map(i32::from));
        let alpha = multiply(source[3], opacity.into());
        let plain = composite(backdrop, [source[0], source[1], source[2]], alpha);
        let mixed = match self {
            Self::EachChannel(mix) if backdrop[3] > 0 => {
                array::from_fn(|at| mix(backdrop[at], source[at]))
            }
            Self::WholeColor(mix) if backdrop[3] > 0 => {
                let to_floats = |color: Rgba| array::from_fn(|at| f64::from(color[at]) / 255.0);
                mix(to_floats(backdrop), to_floats(source))
                    .map(|fraction| (fraction * 255.0) as i32)
            }
            _ => return plain.map(|value| value as u8),
        };
        // Where the backdrop is translucent, the result fades towards normal blending.
        let mixed = composite(backdrop, mixed, alpha);
        let partly = lerp(plain, mixed, backdrop[3]);
        lerp(partly, mixed, multiply(backdrop[3], alpha)).map(|value| value as u8)
    }
}

/// `a * b / 255`, rounded.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn composite(backdrop: Rgba, [r, g, b]: [i32; 3], alpha: i32) -> Rgba {
    if backdrop[3] == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let total = screen(backdrop[3], alpha);
    let channel = |backdrop: i32, source: i32| backdrop + (source - backdrop) * alpha / total;
    [channel(backdrop[0], r), channel(backdrop[1], g), channel(backdrop[2], b), total]
}

fn lerp(from: Rgba, to: Rgba, fraction: i32) -> Rgba {
    array::from_fn(|at| from[at] + multiply(to[at] - from[at], fraction))
}

fn screen(backdrop: i32, source: i32) -> i32 {
    backdrop + source - multiply(backdrop, source)
}

fn divide(backdrop: i32, source: i32) -> i32 {
    match backdrop {
        0 => 0,
        _ if backdrop >= source => 255,
        _ => (backdrop * 255 + source / 2) / source,
    }
}

fn hard_light(backdrop: i32, source: i32) -> i32 {
    if source < 128 { multiply(backdrop, 2 * source) } else { screen(backdrop, 2 * source - 255) }
}

fn soft_light(backdrop: i32, source: i32) -> i32 {
    let (backdrop, source) = (f64::from(backdrop) / 255.0, f64::from(source) / 255.0);
    let bright = if backdrop <= 0.25 {
        ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop
    } else {
        backdrop.sqrt()
    };
    let reach = if source <= 0.5 { backdrop * (1.0 - backdrop) } else { bright - backdrop };
    ((backdrop + (2.0 * source - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn set_luminosity(color: Rgb, reference: Rgb) -> Rgb {
    let shift = luminosity(reference) - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (light, (min, max)) = (luminosity(color), range(color));
    if min < 0.0 {
        color = color.map(|channel| light + (channel - light) * light / (light - min));
    }
    if max > 1.0 {
        color = color.map(|channel| light + (channel - light) * (1.0 - light) / (max - light));
    }
    color
}

fn set_saturation(mut color: Rgb, reference: Rgb) -> Rgb {
    let (low, high) = range(reference);
    // When two channels are equal, Aseprite picks one of them twice and leaves another unchanged.
    // These comparisons copy that quirk, so that the result is what the artist sees.
    let [r, g, b] = color;
    let min = if r < g.min(b) {
        0
    } else if g < b {
        1
    } else {
        2
    };
    let max = if r > g.max(b) {
        0
    } else if g > b {
        1
    } else {
        2
    };
    let middle = match (r > g, g > b) {
        (true, true) | (false, false) => 1,
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        _ => 0,
    };
    if color[max] > color[min] {
        color[middle] = (color[middle] - color[min]) * (high - low) / (color[max] - color[min]);
        color[max] = high - low;
    } else {
        (color[middle], color[max]) = (0.0, 0.0);
    }
    color[min] = 0.0;
    color
}
