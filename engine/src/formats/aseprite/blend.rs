//! Aseprite's blend modes, on straight alpha and with its rounding, so that pixels match exactly.

use std::array;

type Rgba = [i32; 4];
type Rgb = [f64; 3];

/// A blend function, from an opaque backdrop (`dst`) and an opaque source (`src`) to the result.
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
            3 => EachChannel(|dst, src| hard_light(src, dst)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            // Colour dodge and colour burn.
            6 => EachChannel(|dst, src| divide(dst, 255 - src)),
            7 => EachChannel(|dst, src| 255 - divide(255 - dst, src)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            // Difference and exclusion.
            10 => EachChannel(|dst, src| (dst - src).abs()),
            11 => EachChannel(|dst, src| dst + src - 2 * multiply(dst, src)),
            // Hue, saturation, colour and luminosity.
            12..=15 if is_greyscale => Normal,
            12 => WholeColor(|dst, src| with_luminosity(with_saturation(src, dst), dst)),
            13 => WholeColor(|dst, src| with_luminosity(with_saturation(dst, src), dst)),
            14 => WholeColor(|dst, src| with_luminosity(src, dst)),
            15 => WholeColor(with_luminosity),
            // Addition and subtraction.
            16 => EachChannel(|dst, src| (dst + src).min(255)),
            17 => EachChannel(|dst, src| (dst - src).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    #[inline]
    pub fn blend(self, dst: [u8; 4], src: [u8; 4], opacity: u8) -> [u8; 4] {
        if src[3] == 0 {
            return dst;
        }
        let (dst, src) = (dst.map(i32::from), src.map(i32::from));
        let alpha = multiply(src[3], opacity.into());
        let plain = composite(dst, [src[0], src[1], src[2]], alpha);
        let mixed = match self {
            Self::EachChannel(mix) if dst[3] > 0 => array::from_fn(|at| mix(dst[at], src[at])),
            Self::WholeColor(mix) if dst[3] > 0 => {
                let to_floats = |color: Rgba| array::from_fn(|at| f64::from(color[at]) / 255.0);
                mix(to_floats(dst), to_floats(src)).map(|fraction| (fraction * 255.0) as i32)
            }
            _ => return plain.map(|value| value as u8),
        };
        // Where the backdrop is translucent, the result fades towards normal blending.
        let mixed = composite(dst, mixed, alpha);
        let partly = lerp(plain, mixed, dst[3]);
        lerp(partly, mixed, multiply(dst[3], alpha)).map(|value| value as u8)
    }
}

/// `a * b / 255`, rounded.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn composite(dst: Rgba, [r, g, b]: [i32; 3], alpha: i32) -> Rgba {
    if dst[3] == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let total = screen(dst[3], alpha);
    let channel = |dst: i32, src: i32| dst + (src - dst) * alpha / total;
    [channel(dst[0], r), channel(dst[1], g), channel(dst[2], b), total]
}

fn lerp(from: Rgba, to: Rgba, fraction: i32) -> Rgba {
    array::from_fn(|at| from[at] + multiply(to[at] - from[at], fraction))
}

fn screen(dst: i32, src: i32) -> i32 {
    dst + src - multiply(dst, src)
}

fn divide(dst: i32, src: i32) -> i32 {
    match dst {
        0 => 0,
        _ if dst >= src => 255,
        _ => (dst * 255 + src / 2) / src,
    }
}

fn hard_light(dst: i32, src: i32) -> i32 {
    if src < 128 { multiply(dst, 2 * src) } else { screen(dst, 2 * src - 255) }
}

fn soft_light(dst: i32, src: i32) -> i32 {
    let (dst, src) = (f64::from(dst) / 255.0, f64::from(src) / 255.0);
    let bright = if dst <= 0.25 { ((16.0 * dst - 12.0) * dst + 4.0) * dst } else { dst.sqrt() };
    let reach = if src <= 0.5 { dst * (1.0 - dst) } else { bright - dst };
    ((dst + (2.0 * src - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_luminosity(color: Rgb, reference: Rgb) -> Rgb {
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

/// As in Aseprite since 1.3.15. Earlier versions mishandle a colour with two equal channels.
fn with_saturation(color: Rgb, reference: Rgb) -> Rgb {
    let ((min, max), (low, high)) = (range(color), range(reference));
    if max > min {
        color.map(|channel| (channel - min) * (high - low) / (max - min))
    } else {
        [0.0; 3]
    }
}
