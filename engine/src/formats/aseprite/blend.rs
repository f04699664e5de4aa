//! Aseprite's blend modes, on straight alpha and with its rounding, so that pixels match exactly.

use std::array;

type Rgba = [i32; 4];
type Rgb = [f64; 3];

/// What colour comes of an opaque one under, and an opaque one over.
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
            1 => EachChannel(times),
            2 => EachChannel(screen),
            // Overlay, darken and lighten.
            3 => EachChannel(|under, over| hard_light(over, under)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            // Colour dodge and colour burn.
            6 => EachChannel(|under, over| divide(under, 255 - over)),
            7 => EachChannel(|under, over| 255 - divide(255 - under, over)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            // Difference and exclusion.
            10 => EachChannel(|under, over| (under - over).abs()),
            11 => EachChannel(|under, over| under + over - 2 * times(under, over)),
            // Hue, saturation, colour and luminosity.
            12..=15 if is_greyscale => Normal,
            12 => WholeColor(|under, over| lit_like(saturated_like(over, under), under)),
            13 => WholeColor(|under, over| lit_like(saturated_like(under, over), under)),
            14 => WholeColor(|under, over| lit_like(over, under)),
            15 => WholeColor(lit_like),
            // Addition and subtraction.
            16 => EachChannel(|under, over| (under + over).min(255)),
            17 => EachChannel(|under, over| (under - over).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    #[inline]
    pub fn blend(self, under: [u8; 4], over: [u8; 4], opacity: u8) -> [u8; 4] {
        if over[3] == 0 {
            return under;
        }
        let (under, over) = (under.map(i32::from), over.map(i32::from));
        let alpha = times(over[3], opacity.into());
        let plain = cover(under, [over[0], over[1], over[2]], alpha);
        let mixed = match self {
            Self::EachChannel(mix) if under[3] > 0 => array::from_fn(|at| mix(under[at], over[at])),
            Self::WholeColor(mix) if under[3] > 0 => {
                let shares = |color: Rgba| array::from_fn(|at| f64::from(color[at]) / 255.0);
                mix(shares(under), shares(over)).map(|share| (share * 255.0) as i32)
            }
            _ => return plain.map(|value| value as u8),
        };
        // The mode counts only as far as there is something under it.
        let mixed = cover(under, mixed, alpha);
        let partly = towards(plain, mixed, under[3]);
        towards(partly, mixed, times(under[3], alpha)).map(|value| value as u8)
    }
}

/// `a * b / 255`, rounded.
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn cover(under: Rgba, [r, g, b]: [i32; 3], alpha: i32) -> Rgba {
    if under[3] == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let total = screen(under[3], alpha);
    let channel = |under: i32, over: i32| under + (over - under) * alpha / total;
    [channel(under[0], r), channel(under[1], g), channel(under[2], b), total]
}

fn towards(from: Rgba, to: Rgba, share: i32) -> Rgba {
    array::from_fn(|at| from[at] + times(to[at] - from[at], share))
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - times(under, over)
}

fn divide(under: i32, over: i32) -> i32 {
    match under {
        0 => 0,
        _ if under >= over => 255,
        _ => (under * 255 + over / 2) / over,
    }
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { times(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let (under, over) = (f64::from(under) / 255.0, f64::from(over) / 255.0);
    let bright =
        if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let reach = if over <= 0.5 { under * (1.0 - under) } else { bright - under };
    ((under + (2.0 * over - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn lit_like(color: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (light, (least, most)) = (luminosity(color), range(color));
    if least < 0.0 {
        color = color.map(|channel| light + (channel - light) * light / (light - least));
    }
    if most > 1.0 {
        color = color.map(|channel| light + (channel - light) * (1.0 - light) / (most - light));
    }
    color
}

fn saturated_like(mut color: Rgb, model: Rgb) -> Rgb {
    let (low, high) = range(model);
    // Where channels tie, Aseprite can pick one of them twice and leave another untouched.
    // The artist sees the result of that, so these choices follow it.
    let [r, g, b] = color;
    let least = if r < g.min(b) {
        0
    } else if g < b {
        1
    } else {
        2
    };
    let most = if r > g.max(b) {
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
    if color[most] > color[least] {
        color[middle] =
            (color[middle] - color[least]) * (high - low) / (color[most] - color[least]);
        color[most] = high - low;
    } else {
        (color[middle], color[most]) = (0.0, 0.0);
    }
    color[least] = 0.0;
    color
}
