//! Point and cone lights, with shadows from tiles. The mouse carries one, and Space toggles bands.

use sprightly::prelude::*;

fn is_wall(column: u32, row: u32) -> bool {
    (column % 5 == 2 && row % 4 == 2) || (row == 8 && (8..12).contains(&column))
}

fn main() -> Result<(), Error> {
    App::new("Lights").logical_size(320, 180).run(|_| {
        let walls = Shadows::new().grid(Rect::new(0.0, 0.0, 320.0, 192.0), 20, 12, is_wall);
        let mut is_banded = false;
        Ok(move |frame: &mut Frame| {
            is_banded ^= frame.input().pressed(Key::Space);
            let torch = frame.mouse().unwrap_or(vec2(84.0, 76.0));
            let lights = [
                Light::new(torch, 130.0).color(Color::hex(0xffc878)).intensity(1.4),
                Light::new(vec2(232.0, 6.0), 260.0)
                    .cone(1.57 + 0.7 * (frame.seconds() - 1.3).sin(), 0.7)
                    .color(Color::hex(0x8fd8ff)),
                Light::new(vec2(160.0, 165.0), 70.0).color(Color::hex(0xff6ea0)),
            ];
            let lighting = Lighting::new(Color::hex(0x282c48)).lights(&lights).shadows(&walls);
            frame.set_lighting(lighting.bands(if is_banded { 5 } else { 0 }));
            for (column, row) in (0..240).map(|index| (index % 20, index / 20)) {
                let tile = Rect::new(column as f32 * 16.0, row as f32 * 16.0, 16.0, 16.0);
                let floor = if (column + row) % 2 == 0 { 0xb8b0a0 } else { 0xa8a090 };
                let color = if is_wall(column, row) { 0xffffff } else { floor };
                frame.draw(tile.filled(Color::hex(color)));
            }
            frame.draw(Sprite::new(Image::WHITE, torch).scaled(4.0).self_lit(true));
        })
    })
}
