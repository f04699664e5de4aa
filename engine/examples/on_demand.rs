//! A clock that draws once a second, and otherwise only when you touch it.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

fn main() -> Result<(), Error> {
    App::new("On demand").logical_size(320, 180).redraw_on_demand(true).run(|_| {
        let mut frames = 0_u64;
        Ok(move |frame: &mut Frame| {
            frames += 1;
            let (middle, seconds) = (vec2(160.0, 80.0), frame.elapsed().as_secs());
            let toward =
                |second: u64| Vec2::from_angle((second % 60) as f32 * TAU / 60.0 - TAU / 4.0);
            frame.set_background(Color::hex(0x232640));
            for way in (0..12).map(|hour| toward(hour * 5)) {
                frame.draw(Sprite::line(
                    middle + way * 52.0,
                    middle + way * 60.0,
                    Color::WHITE,
                    2.0,
                ));
            }
            frame.draw(Sprite::line(
                middle,
                middle + toward(seconds) * 48.0,
                Color::hex(0xffc857),
                2.0,
            ));
            let count = format!("{frames} frames in {seconds} s");
            frame.draw(Text::new(&count).size(10.0).at(160.0, 160.0).pivot(0.5, 0.5));
            frame.request_redraw_after(Duration::from_secs(seconds + 1) - frame.elapsed());
        })
    })
}
