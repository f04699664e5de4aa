//! Triangles with colours and an image: a flag, water, and a comet's trail.

use sprightly::prelude::*;

const BANNER: &str = "
    rrrrrrrrrrrrrrrr ryyyyyyyyyyyyyyr ryrrrrrwwrrrrryr ryrrrrwwwwrrrryr ryrrrwwyywwrrryr
    ryrrrwwyywwrrryr ryrrrrwwwwrrrryr ryrrrrrwwrrrrryr ryyyyyyyyyyyyyyr rrrrrrrrrrrrrrrr";

/// A strip of 49 pairs of vertices. `pair` is given how far along each is, from 0 to 1.
fn ribbon(pair: impl Fn(f32) -> [Vertex; 2]) -> Vec<Vertex> {
    (0..=48).flat_map(|step| pair(step as f32 / 48.0)).collect()
}

fn main() -> Result<(), Error> {
    App::new("Mesh").logical_size(320, 180).run(|assets| {
        let colors = [('r', 0xc8374b), ('y', 0xffc857), ('w', 0xfff6e0)]
            .map(|(key, it)| (key, Color::hex(it)));
        let banner = assets.image_from_pixels("banner", &Pixels::from_art(BANNER, &colors))?;
        let ripple =
            |x, y| Color::hex(if (x + 5 * y) % 16 < 5 && y % 4 == 0 { 0xffffff } else { 0x9fc4e0 });
        let ripples = assets.image_from_pixels("ripples", &Pixels::from_fn(16, 16, ripple))?;

        // The sky never changes, so it is uploaded once.
        let corners = [
            (0.0, 0.0, 0x120f2e),
            (320.0, 0.0, 0x1f1747),
            (0.0, 180.0, 0x4b3a82),
            (320.0, 180.0, 0xc06a8a),
        ];
        let corners = corners.map(|(x, y, color)| Vertex::new(vec2(x, y)).color(Color::hex(color)));
        let sky = Retained::from(Mesh::strip(&corners));

        Ok(move |frame: &mut Frame| {
            let time = frame.seconds();
            frame.draw(&sky);

            let orbit = |time: f32| {
                vec2(230.0 + 62.0 * (1.3 * time).sin(), 62.0 - 36.0 * (2.6 * time).sin())
            };
            let trail = ribbon(|along| {
                let then = time - 2.4 * along;
                let side =
                    (orbit(then + 0.01) - orbit(then)).normalize().perp() * 5.0 * (1.0 - along);
                let color = Color::hex(0xfff0b0)
                    .mixed(Color::hex(0x30a0ff), 2.0 * along)
                    .faded(1.0 - along);
                [side, -side].map(|side| Vertex::new(orbit(then) + side).color(color))
            });
            frame.draw(Mesh::strip(&trail).blend(Blend::Add));
            frame.draw(Shape::circle(orbit(time), 5.5));

            frame.draw(Rect::new(28.0, 22.0, 3.0, 140.0).filled(Color::hex(0xd8cfc0)));
            let flag = ribbon(|along| {
                let phase = 9.0 * along - 5.0 * time;
                let top = vec2(31.0 + 104.0 * along, 26.0 + 9.0 * along * phase.sin());
                let shade = Color::WHITE.mixed(Color::hex(0x8a84b0), 0.5 + 0.5 * phase.cos());
                [0.0, 1.0].map(|v| Vertex::new(top + vec2(0.0, 64.0 * v)).uv(along, v).color(shade))
            });
            frame.draw(Mesh::strip(&flag).image(banner));

            // Past 1, the image repeats.
            let water = ribbon(|along| {
                let (x, u) = (320.0 * along, 20.0 * along + 0.4 * time);
                let crest = 138.0 + 4.0 * (14.0 * along + 2.0 * time).sin();
                [
                    Vertex::new(vec2(x, crest)).uv(u, 0.0).color(Color::hex(0x70d8f0).faded(0.85)),
                    Vertex::new(vec2(x, 180.0)).uv(u, 2.5).color(Color::hex(0x14286a)),
                ]
            });
            frame.draw(Mesh::strip(&water).image(ripples));
        })
    })
}
