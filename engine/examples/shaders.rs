//! One custom shader on a sprite, and another on the whole screen.

use sprightly::prelude::*;

const DISSOLVE: &str = "
struct Uniforms { amount: f32, ember: vec4f }

fn shade(pixel: Pixel) -> vec4f {
    let noise = fract(sin(dot(floor(pixel.uv * pixel.size), vec2f(12.99, 78.23))) * 43758.5);
    let left = mix(noise, pixel.uv.y, 0.6) - uniforms.amount;
    return select(pixel.color, uniforms.ember * pixel.color.a, left < 0.08) * f32(left > 0.0);
}";

const REFLECTION: &str = "
const SHORE = 0.66;

fn shade(pixel: Pixel) -> vec4f {
    let depth = pixel.uv.y - SHORE;
    let ripple = sin(floor(pixel.position.y) * 0.8 + pixel.seconds * 3.0) * depth * 0.03;
    let mirrored = color_at(vec2f(pixel.uv.x + ripple, SHORE - depth * 1.6));
    return select(pixel.color, mirrored * vec4f(0.4, 0.6, 0.8, 1.0), depth > 0.0);
}";

fn main() -> Result<(), Error> {
    App::new("Shaders").logical_size(320, 180).run(|assets| {
        let disc = |x: u32, y: u32| match vec2(x as f32 - 15.5, y as f32 - 15.5).length() {
            ..16.0 => Color::hex(0xf4ecd8).mixed(Color::hex(0x8fa3d0), (x + y) as f32 / 50.0),
            _ => Color::TRANSPARENT,
        };
        let moon = assets.image_from_pixels("moon", &Pixels::from_fn(32, 32, disc))?;
        let dissolve = assets.shader_from_source("dissolve", DISSOLVE)?;
        let mut dissolve = dissolve.material().with("ember", Color::hex(0xf08a32));
        let reflection = assets.shader_from_source("reflection", REFLECTION)?.material();
        Ok(move |frame: &mut Frame| {
            frame.set_background(Color::hex(0x33305c));
            dissolve.set("amount", 0.3 + 0.5 * (frame.seconds() * 3.0).sin());
            frame.set_material(&dissolve);
            frame.draw(moon.at(230.0, 70.0).scaled(2.0));
            frame.clear_material();
            frame.draw(Text::new("WGSL").size(44.0).bold().at(30.0, 66.0));
            frame.shade_screen(&reflection);
        })
    })
}
