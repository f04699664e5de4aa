//! Describes a sheet in Aseprite's array export format.

use serde_json::{Value, json};

use crate::sheet::{Rect, Sheet};
use crate::sprite::Sprite;

pub const IMAGE_NAME: &str = "sheet.png";

pub fn describe(sprites: &[Sprite], sheet: &Sheet) -> Value {
    let (mut frames, mut tags, mut slices) = (Vec::new(), Vec::new(), Vec::new());
    for sprite in sprites {
        let from = frames.len();
        for (frame, &Rect { x, y, w, h }) in sprite.frames.iter().zip(&sheet.frames[from..]) {
            frames.push(json!({
                "filename": frame.name,
                "frame": rect(x, y, w, h),
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": rect(0, 0, w, h),
                "sourceSize": { "w": w, "h": h },
                "duration": frame.duration_ms,
            }));
        }
        if sprite.animated {
            let to = frames.len() - 1;
            tags.push(
                json!({ "name": sprite.name, "from": from, "to": to, "direction": "forward" }),
            );
        }
        if sprite.borders.is_some() || sprite.pivot.is_some() {
            slices.push(slice(sprite, from));
        }
    }
    json!({
        "frames": frames,
        "meta": {
            "image": IMAGE_NAME,
            "size": { "w": sheet.image.width(), "h": sheet.image.height() },
            "frameTags": tags,
            "slices": slices,
        },
    })
}

/// Puts each frame on one line, so that a diff shows which frames changed.
pub fn to_text(description: &Value) -> String {
    let frames = description["frames"].as_array().into_iter().flatten();
    let frames: Vec<_> = frames.map(Value::to_string).collect();
    let (frames, meta) = (frames.join(",\n"), &description["meta"]);
    format!("{{\"frames\": [\n{frames}\n],\n\"meta\": {meta:#}}}\n")
}

fn slice(sprite: &Sprite, frame: usize) -> Value {
    let (w, h) = (sprite.width, sprite.height);
    let mut key = json!({ "frame": frame, "bounds": rect(0, 0, w, h) });
    if let Some([left, top, right, bottom]) = sprite.borders {
        key["center"] = rect(left, top, w - left - right, h - top - bottom);
    }
    if let Some([x, y]) = sprite.pivot {
        key["pivot"] = json!({ "x": x, "y": y });
    }
    json!({ "name": sprite.name, "keys": [key] })
}

fn rect(x: u32, y: u32, w: u32, h: u32) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}
