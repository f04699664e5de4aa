//! A world drawn at art resolution, under a gliding camera and sharp text. Space switches it off.

use sprightly::prelude::*;

fn main() -> Result<(), Error> {
    App::new("Art resolution").logical_size(160, 90).run(|assets| {
        let plank = |x: u32, y: u32| {
            let is_edge = x.min(y) == 0 || x.max(y) == 23 || x == y;
            Color::hex(if is_edge { 0xf4d8a0 } else { [0xb07840, 0x905830][y as usize / 4 % 2] })
        };
        let crate_image = assets.image_from_pixels("crate", &Pixels::from_fn(24, 24, plank))?;
        let tile = |index: u32| {
            let (column, row) = (index % 16, index / 16);
            let color = Color::hex([0x386048, 0x305440][(column + row) as usize % 2]);
            Rect::new(column as f32 * 12.0, row as f32 * 12.0, 12.0, 12.0).filled(color)
        };
        let ground: Retained = (0..16 * 10).map(tile).collect();
        let mut is_art = true;
        Ok(move |frame: &mut Frame| {
            is_art ^= frame.input().pressed(Key::Space);
            let seconds = frame.seconds();
            let camera =
                Camera::centered_on(vec2(96.0, 60.0) + Vec2::from_angle(seconds / 3.0) * 9.0);
            frame.set_camera(camera.art_resolution(is_art));
            frame.draw(&ground);
            for (x, speed) in [(56.0, 0.4), (100.0, -0.7), (144.0, 1.0)] {
                frame.draw(crate_image.at(x, 68.0).rotated(seconds * speed));
            }
            let words = if is_art { "Art resolution" } else { "The window's resolution" };
            frame.draw(
                Text::new(words)
                    .size(9.0)
                    .outline(Color::BLACK, 0.7)
                    .pivot(0.5, 0.5)
                    .at(100.0, 38.0),
            );
        })
    })
}
