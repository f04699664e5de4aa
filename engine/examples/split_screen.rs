//! One world through three cameras: one that follows, one that turns, and a round minimap.

use std::f32::consts::FRAC_PI_2;

use sprightly::prelude::*;

const WORLD: Rect = Rect::new(0.0, 0.0, 384.0, 384.0);
const LEFT: Rect = Rect::new(0.0, 0.0, 159.0, 180.0);
const RIGHT: Rect = Rect::new(161.0, 0.0, 159.0, 180.0);
const MAP: Rect = Rect::new(130.0, 114.0, 60.0, 60.0);
const COLORS: [Color; 2] = [Color::hex(0xffc857), Color::hex(0x6fd8ff)];

fn is_hedge(column: u32, row: u32) -> bool {
    let from_middle = (vec2(column as f32, row as f32) - 11.5).length();
    !(5.5..9.5).contains(&from_middle) && (column * 7 + row * 13) % 5 < 2
}

/// Where a car is, and which way it faces.
fn car_at(seconds: f32, lane: f32) -> (Vec2, f32) {
    let angle = seconds * (0.7 - 0.1 * lane) - 0.5 * lane;
    (WORLD.center() + Vec2::from_angle(angle) * (108.0 + 24.0 * lane), angle + FRAC_PI_2)
}

fn main() -> Result<(), Error> {
    App::new("Split screen").logical_size(320, 180).run(|_| {
        let tile = |index: u32| {
            let (column, row) = (index % 24, index / 24);
            let grass = if (column + row) % 2 == 0 { 0x7fb069 } else { 0x76a560 };
            let area = Rect::new(column as f32 * 16.0, row as f32 * 16.0, 16.0, 16.0);
            area.filled(Color::hex(if is_hedge(column, row) { 0x2f6b45 } else { grass }))
        };
        let ground: Retained = (0..24 * 24).map(tile).collect();
        let hedges = Shadows::new().grid(WORLD, 24, 24, is_hedge);
        let mut follow =
            Follow::new(car_at(0.0, 0.0).0).dead_zone(16.0, 16.0).look_ahead(30.0, 30.0);

        Ok(move |frame: &mut Frame| {
            let cars = [0.0, 1.0].map(|lane| car_at(frame.seconds(), lane));
            let draw_world = |frame: &mut Frame, camera: Camera| {
                frame.set_camera(camera);
                frame.draw(&ground);
                frame.draw(
                    Shape::ring(WORLD.center(), 94.0, 146.0)
                        .filled(Color::hex(0xb8ac9c))
                        .hard_edges(true),
                );
                for ((position, heading), color) in cars.into_iter().zip(COLORS) {
                    frame.push_transform(Affine2::from_angle_translation(heading, position));
                    frame.draw(
                        Shape::rounded_rect(Rect::new(-9.0, -5.0, 18.0, 10.0), 3.0)
                            .filled(color)
                            .self_lit(true),
                    );
                    frame.draw(Rect::new(1.0, -4.0, 3.0, 8.0).filled(Color::hex(0x20283c)));
                    frame.pop_transform();
                }
            };

            frame.set_background(Color::hex(0x16302a));
            // The lights are set once, and each viewport places them for itself.
            let lights = cars.map(|(position, heading)| {
                Light::new(position, 170.0).cone(heading, 1.2).intensity(2.0)
            });
            frame
                .set_lighting(Lighting::new(Color::hex(0x6a70a0)).lights(&lights).shadows(&hedges));
            follow.advance(cars[0].0, frame.delta());
            draw_world(frame, follow.camera().viewport(LEFT).kept_within(WORLD, frame.screen()));
            draw_world(
                frame,
                Camera::centered_on(cars[1].0).rotated(cars[1].1 + FRAC_PI_2).viewport(RIGHT),
            );
            frame.clear_lighting();

            frame.set_camera(Camera::SCREEN);
            let dial = Shape::circle(MAP.center(), 29.0);
            frame.push_mask(dial);
            draw_world(frame, Camera::centered_on(WORLD.center()).zoom(0.17).viewport(MAP));
            frame.pop_mask();
            frame.set_camera(Camera::SCREEN);
            frame.draw(dial.outlined(Color::BLACK, 2.0));
            for ((name, area), color) in
                [("Follows", LEFT), ("Turns", RIGHT)].into_iter().zip(COLORS)
            {
                frame.set_camera(Camera::SCREEN.viewport(area));
                frame.draw(
                    Text::new(name).bold().color(color).outline(Color::BLACK, 1.0).at(6.0, 4.0),
                );
            }
        })
    })
}
