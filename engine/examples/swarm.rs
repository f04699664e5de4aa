//! Twenty thousand moths that flap, drift and fade on the GPU. The mouse scatters some of them.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

const MOTHS: usize = 20_000;

fn main() -> Result<(), Error> {
    App::new("Swarm").logical_size(640, 360).run(|assets| {
        let mut wings = |span: u32| {
            let is_wing = |x: u32, y: u32| x.abs_diff(2) <= span && (y == 1) == (x == 2) && y < 2;
            let color = |x, y| if is_wing(x, y) { Color::WHITE } else { Color::TRANSPARENT };
            assets.image_from_pixels("moth", &Pixels::from_fn(5, 3, color))
        };
        let frames = [wings(2)?, wings(1)?];
        let flap = Clip::even(frames, Duration::from_millis(120));
        let (mut moths, mut random) = (Swarm::new(), fastrand::Rng::with_seed(1));
        let mut ids = Vec::new();
        for number in 0..MOTHS {
            let arm = Vec2::from_angle(
                (number % 3) as f32 * TAU / 3.0 + 5.0 * number as f32 / MOTHS as f32,
            );
            let scatter = Vec2::from_angle(random.f32() * TAU) * random.f32() * 36.0;
            let place = vec2(320.0, 180.0)
                + arm * vec2(330.0, 200.0) * number as f32 / MOTHS as f32
                + scatter;
            let tint =
                Color::hex(0xffc857).mixed(Color::hex(0x6a8cff), number as f32 / MOTHS as f32);
            let moth = SwarmSprite::new(Sprite::new(frames[0], place).tint(tint))
                .playing(&flap)
                .moving(arm.perp() * 14.0)
                .drag(0.2)
                .fading_to(0.0)
                .ping_pong()
                .aged(Duration::from_millis(random.u64(..2000)));
            ids.push(moths.add(moth));
        }
        Ok(move |frame: &mut Frame| {
            moths.advance(frame.delta());
            if let Some(mouse) = frame.mouse() {
                // A tenth of them look out in each frame. Only those that flee are uploaded.
                for &id in ids.iter().skip(random.usize(..10)).step_by(10) {
                    if let Some(moth) =
                        moths.get(id).filter(|it| it.position().distance(mouse) < 30.0)
                    {
                        let away = (moth.position() - mouse).normalize_or(Vec2::X);
                        moths.set(id, moth.moving(away * 120.0).drag(2.0));
                    }
                }
            }
            frame.set_background(Color::hex(0x12101c));
            frame.draw(&moths);
            let words = format!("{} moths. Scatter them with the mouse.", moths.len());
            frame.draw(Text::new(&words).shadow(Color::BLACK, Vec2::ONE).at(6.0, 4.0));
        })
    })
}
