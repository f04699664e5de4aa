//! The ready-made effects, each in a viewport of its own.

use sprightly::prelude::*;

const GHOST: &str = "..wwww.. .wwwwww. wwkwwkww wwkwwkww wwwwwwww wwwppwww wwwwwwww w.ww.w.w";
const PINK: Color = Color::hex(0xff5fa8);
const CYAN: Color = Color::hex(0x5ff0ff);

fn draw_street(frame: &mut Frame) {
    let sky =
        Gradient::linear(Vec2::ZERO, vec2(0.0, 88.0), Color::hex(0x15123a), Color::hex(0x5c3070));
    frame.draw(Shape::rect(Rect::new(0.0, 0.0, 104.0, 88.0)).filled(&sky));
    frame.draw(Shape::circle(vec2(84.0, 26.0), 8.0).filled(Color::hex(0xfff3c0)).hard_edges(true));
    for (x, top) in [(0.0, 40.0), (22.0, 52.0), (44.0, 34.0), (66.0, 56.0), (88.0, 46.0)] {
        frame.draw(Rect::new(x, top, 20.0, 60.0).filled(Color::hex(0x191530)));
        frame.draw(Rect::new(x + 4.0, top + 5.0, 3.0, 4.0).filled(Color::hex(0xffd070)));
    }
    frame.draw(
        Shape::rounded_rect(Rect::new(54.5, 62.5, 41.0, 17.0), 5.0)
            .outlined(CYAN, 1.0)
            .hard_edges(true),
    );
    frame.draw(Text::new("OPEN").size(11.0).bold().color(PINK).pivot(0.5, 0.5).at(75.0, 71.0));
}

fn main() -> Result<(), Error> {
    App::new("Post effects").logical_size(320, 180).run(|assets| {
        let colors = [('w', Color::hex(0x8f96c4)), ('k', Color::hex(0x191530)), ('p', PINK)];
        let ghost = assets.image_from_pixels("ghost", &Pixels::from_art(GHOST, &colors))?;
        let inks = [0x14102a, 0x3a2458, 0x8a4a78, 0xe8b8b0].map(Color::hex);
        let greens = [0x0f2a18, 0x30623a, 0x7fa850, 0xd8f0a8].map(Color::hex);
        let palette = Pixels::from_fn(4, 2, |x, y| [inks, greens][y as usize][x as usize]);
        let palette = assets.image_from_pixels("palette", &palette)?;
        let outline = Material::outline(Color::hex(0xffd070), 1.0);
        let effects = [
            ("None", Effect::new()),
            ("Blur", Effect::blur(4.0)),
            ("Bloom", Effect::bloom(0.75, 2.0, 8.0)),
            ("Outline", Effect::new()),
            ("Palette", Effect::new().pass(Material::palette(palette, 1))),
            ("CRT", Effect::crt(0.6, 0.6)),
        ];

        Ok(move |frame: &mut Frame| {
            for ((name, effect), index) in effects.iter().zip(0..) {
                let corner =
                    vec2(2.0, 1.0) + vec2(106.0, 90.0) * ivec2(index % 3, index / 3).as_vec2();
                frame.set_camera(
                    Camera::SCREEN.viewport(Rect::from_corner(corner, vec2(104.0, 88.0))),
                );
                draw_street(frame);
                if *name == "Outline" {
                    frame.set_material(&outline);
                }
                frame.draw(ghost.at(26.0, 62.0 + 4.0 * (3.0 * frame.seconds()).sin()).scaled(3.0));
                frame.clear_material();
                frame.apply_effect(effect);
                frame.draw(Text::new(name).size(10.0).outline(Color::BLACK, 1.0).at(5.0, 3.0));
            }
        })
    })
}
