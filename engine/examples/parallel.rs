//! A hundred thousand stars, placed in every frame by all of the processor's cores.

use sprightly::prelude::*;

struct Star {
    radius: f32,
    angle: f32,
    color: Color,
}

fn main() -> Result<(), Error> {
    App::new("Parallel").logical_size(640, 360).run(|_| {
        let mut random = fastrand::Rng::with_seed(1);
        let star = |number: u32| {
            let distance = random.f32().powi(2);
            let arm = (number % 2) as f32 * std::f32::consts::PI;
            Star {
                radius: 4.0 + 300.0 * distance,
                angle: arm + 7.0 * distance + 1.4 * (random.f32() - random.f32()),
                color: Color::hex(0xffc890).mixed(Color::hex(0x5078ff), 2.0 * distance),
            }
        };
        let stars: Vec<Star> = (0..100_000).map(star).collect();
        Ok(move |frame: &mut Frame| {
            let (center, seconds) = (frame.screen().center(), frame.seconds());
            frame.draw_parallel(&stars, |star| {
                let direction = Vec2::from_angle(star.angle - 0.2 * seconds);
                let position = center + direction * star.radius * vec2(1.0, 0.55);
                Sprite::new(Image::WHITE, position).tint(star.color).opacity(0.25).blend(Blend::Add)
            });
        })
    })
}
