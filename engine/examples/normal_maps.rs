//! Lights on a surface with relief, and through stained glass. The mouse carries one.

use sprightly::prelude::*;

/// Makes a normal map from the height of each pixel.
fn normals_of(side: u32, height: impl Fn(Vec2) -> f32) -> Pixels {
    Pixels::from_fn(side, side, |x, y| {
        let at = uvec2(x, y).as_vec2() + 0.5;
        let slope = |axis: Vec2| height(at - axis / 2.0) - height(at + axis / 2.0);
        let normal = sprightly::glam::vec3(slope(Vec2::X), -slope(Vec2::Y), 1.0).normalize();
        let [r, g, b] = (normal * 127.0 + 128.0).to_array().map(|level| level as u8);
        Color::rgb(r, g, b)
    })
}

/// Rows of pillowed stones, each 16 by 8.
fn stone_height(at: Vec2) -> f32 {
    let within = vec2((at.x + 8.0 * (at.y / 8.0).floor()) % 16.0, at.y % 8.0);
    1.6 * within.min(vec2(16.0, 8.0) - within).min_element().clamp(0.0, 2.5).sqrt()
}

/// A round shield with a rim and eight ribs.
fn shield_height(at: Vec2) -> f32 {
    let from_middle = at - 24.0;
    let reach = from_middle.length();
    let dome = |radius: f32, distance: f32| (radius * radius - distance * distance).max(0.0).sqrt();
    let ribs = reach * 0.09 * (8.0 * from_middle.to_angle()).cos();
    (0.3 * dome(22.0, reach) + ribs).max(4.0 + dome(3.5, reach - 20.5)).max(3.0 + dome(9.0, reach))
}

fn main() -> Result<(), Error> {
    App::new("Normal maps").logical_size(320, 180).run(|assets| {
        let stones =
            Pixels::from_fn(16, 16, |_, y| Color::hex(if y < 8 { 0x8c8478 } else { 0x847e78 }));
        let stones = assets.image_from_pixels("stones", &stones)?;
        let disc = |x, y| {
            Color::hex(0xc89a50).faded(f32::from((uvec2(x, y).as_vec2() - 23.5).length() < 24.0))
        };
        let shield = assets.image_from_pixels("shield", &Pixels::from_fn(48, 48, disc))?;
        for (image, normals) in
            [(stones, normals_of(16, stone_height)), (shield, normals_of(48, shield_height))]
        {
            let normals = assets.image_from_pixels("normals", &normals)?;
            assets.set_normal_map(image, normals)?;
        }
        let panes = [(96.0, 0xff5040), (116.0, 0xffe060), (136.0, 0x50ff90)]
            .map(|(top, color)| (Rect::new(86.0, top, 3.0, 20.0), Color::hex(color)));
        let glass = panes.iter().fold(Shadows::new(), |walls, &(pane, color)| {
            walls.translucent(color).segment(pane.min, vec2(pane.min.x, pane.max.y))
        });

        Ok(move |frame: &mut Frame| {
            let time = frame.seconds();
            let torch =
                frame.mouse().unwrap_or(vec2(206.0, 84.0) + 56.0 * Vec2::from_angle(time - 1.7));
            let lights = [
                Light::new(torch, 150.0).color(Color::hex(0xffc080)).intensity(2.2),
                Light::new(vec2(40.0, 126.0), 230.0)
                    .color(Color::hex(0xd0e0ff))
                    .intensity(1.8)
                    .cone(0.0, 1.5),
            ];
            let lighting = Lighting::new(Color::hex(0x303448)).lights(&lights).shadows(&glass);
            frame.set_lighting(lighting.max_brightness(2.0));
            frame.draw(stones.tiling(frame.screen()));
            frame.draw(shield.at(206.0, 84.0).rotated(0.2 * time));
            frame.draw(
                Text::new("Lit text")
                    .size(16.0)
                    .bold()
                    .outline(Color::BLACK, 1.0)
                    .lit(true)
                    .at(236.0, 8.0),
            );
            frame.clear_lighting();
            for (pane, color) in panes {
                frame.draw(pane.filled(color));
            }
            frame.draw(Shape::circle(torch, 3.0));
            frame.draw(Shape::circle(vec2(40.0, 126.0), 3.0));
        })
    })
}
