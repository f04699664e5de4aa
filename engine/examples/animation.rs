//! Frames in a clip, a y-sorted crowd, and a camera that glides after the leader.

use std::time::Duration;

use sprightly::prelude::*;

/// Two frames, side by side.
const SLIME: &str = "
    ....................  ...####.............  ..#o####.....####...  .#o######..##o####..
    .###k##k#.##o##k##k#  .########.##########  .########.##########  ..dddddd...dddddddd.";

fn main() -> Result<(), Error> {
    App::new("Animation").logical_size(320, 180).run(|assets| {
        let colors = [('#', 0xe0e0e0), ('o', 0xffffff), ('d', 0x909090), ('k', 0x12101c)];
        let art = Pixels::from_art(SLIME, &colors.map(|(key, rgb)| (key, Color::hex(rgb))));
        let sheet = assets.image_from_pixels("slime", &art)?;
        let frames = assets.grid(sheet, Grid::new(10, 8))?;
        let wobble = Clip::even(frames.frames().iter().copied(), Duration::from_millis(180));
        let mut camera = Camera::centered_on(Vec2::ZERO).zoom(2.0);
        Ok(move |frame: &mut Frame| {
            let place = |number: u8| {
                let time = frame.seconds() * 0.8 - f32::from(number) * 0.17;
                vec2(time.sin() * 56.0, (time * 2.0).sin() * 26.0)
            };
            let places: [Vec2; 32] = std::array::from_fn(|number| place(number as u8));
            camera.glide_to(places[0] * 0.2, Duration::from_millis(400), frame.delta());
            frame.set_background(Color::hex(0x1f3f45));
            frame.set_camera(camera);
            frame.set_layer(Layer::y_sorted(0));
            for (place, number) in places.into_iter().zip(0..) {
                let image = wobble.frame_at(frame.elapsed() + Duration::from_millis(50) * number);
                let tint = Color::hex(0x9ad48a).mixed(Color::hex(0xff7ab0), number as f32 / 31.0);
                frame.draw(Sprite::new(image, place).pivot(0.5, 1.0).tint(tint));
            }
        })
    })
}
