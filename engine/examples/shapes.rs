//! Circles, polygons, lines and gradients. Space switches between smooth edges and hard pixels.

use std::f32::consts::{PI, TAU};

use sprightly::prelude::*;

const INK: Color = Color::hex(0x1b1430);
const CREAM: Color = Color::hex(0xfff1c9);
const CORAL: Color = Color::hex(0xff6f61);
const TEAL: Color = Color::hex(0x3fc1b0);

fn star(center: Vec2, radius: f32, turn: f32) -> [Vec2; 10] {
    std::array::from_fn(|corner| {
        let reach = if corner % 2 == 0 { radius } else { radius * 0.45 };
        center + reach * Vec2::from_angle(turn + corner as f32 * TAU / 10.0)
    })
}

fn main() -> Result<(), Error> {
    App::new("Shapes").logical_size(320, 180).run(|_| {
        let sky = Gradient::linear(
            Vec2::ZERO,
            vec2(0.0, 130.0),
            Color::hex(0x221a4a),
            Color::hex(0xffa45c),
        );
        let sky = sky.stop(0.6, Color::hex(0x9b4a7d));
        let sun = vec2(212.0, 92.0);
        let halo = Gradient::radial(sun, 64.0, CREAM.faded(0.7), CREAM.faded(0.0));
        let mut is_hard = false;
        Ok(move |frame: &mut Frame| {
            is_hard ^= frame.input().pressed(Key::Space);
            let (time, screen) = (frame.seconds(), frame.screen());
            let mut draw = |shape: Shape| frame.draw(shape.hard_edges(is_hard));

            draw(Shape::rect(screen).filled(&sky));
            draw(Shape::circle(sun, 64.0).filled(&halo));
            draw(Shape::circle(sun, 22.0).filled(CREAM));
            draw(
                Shape::arc(sun, 30.0, time, 0.7 * TAU)
                    .outlined(CREAM.faded(0.5), 3.0)
                    .cap(Cap::Round),
            );

            // A filled line is closed between its ends, so a ridge needs only two more points.
            for (row, color) in [(0.0, 0x6b3566), (1.0, 0x3d2352), (2.0, 0x1b1430)] {
                let height = |x: f32| 112.0 + 18.0 * row + 11.0 * (x * 0.045 + row * 2.3).sin();
                let mut ridge =
                    Vec::from_iter((-1..10).map(|it| it as f32 * 40.0).map(|x| vec2(x, height(x))));
                ridge.extend([vec2(360.0, 220.0), vec2(-40.0, 220.0)]);
                draw(Shape::spline(&ridge).filled(Color::hex(color)));
            }

            let kite = vec2(112.0, 44.0) + 4.0 * vec2(time.sin(), (1.7 * time).cos());
            let string = Shape::cubic_bezier(
                kite,
                kite + vec2(-10.0, 60.0),
                vec2(70.0, 90.0),
                vec2(48.0, 146.0),
            );
            draw(string.outlined(CREAM, 1.0));
            let (edge, hole) = (star(kite, 24.0, 0.3 * time.sin()), star(kite, 8.0, PI));
            draw(Shape::polygon_with_holes(&edge, &[&hole]).filled(CORAL).outlined(CREAM, 2.0));
            draw(Shape::ellipse(vec2(48.0, 147.0), vec2(9.0, 3.0)).filled(TEAL));

            let panel = Rect::new(196.0, 10.0, 114.0, 36.0);
            draw(Shape::rounded_rect(panel, 8.0).filled(INK.faded(0.7)).outlined(TEAL, 1.0));
            let sweep = TAU * (0.65 + 0.3 * (time - 1.0).sin());
            draw(Shape::circle(vec2(214.0, 28.0), 11.0).sector(-PI / 2.0, sweep).filled(CORAL));
            draw(Shape::ring(vec2(242.0, 28.0), 6.0, 11.0).sector(time, sweep).filled(TEAL));
            let pulse = [(260, 30), (268, 30), (273, 16), (282, 40), (288, 26), (303, 26)];
            let pulse = pulse.map(|point| IVec2::from(point).as_vec2());
            draw(Shape::polyline(&pulse).outlined(CREAM.faded(0.7), 3.0).join(Join::Round));
        })
    })
}
