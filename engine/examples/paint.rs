//! Changing pictures while a game runs. Drag to paint the wall, and drag with the right button to
//! scrape it. The swatch reads the paint back, and the little screen is set pixel by pixel.

use sprightly::prelude::*;

const WALL: Rect = Rect::new(8.0, 8.0, 232.0, 164.0);
const BRICKS: &str = "aaaaaaa.bbbbbbb. aaaaaaa.bbbbbbb. aaaaaaa.bbbbbbb. ................
                      bbb.aaaaaaa.bbbb bbb.aaaaaaa.bbbb bbb.aaaaaaa.bbbb ................";

fn hue(turn: f32) -> Color {
    let [r, g, b] = [0.0, 2.1, 4.2].map(|phase: f32| (165.0 + 90.0 * (turn + phase).sin()) as u8);
    Color::rgb(r, g, b)
}

fn main() -> Result<(), Error> {
    App::new("Paint").logical_size(320, 180).run(|assets| {
        let colors = [('a', 0x5a4660), ('b', 0x514058), ('.', 0x33283f)]
            .map(|(key, it)| (key, Color::hex(it)));
        let bricks = assets.image_from_pixels("bricks", &Pixels::from_art(BRICKS, &colors))?;
        let graph =
            assets.image_from_pixels("graph", &Pixels::from_fn(64, 40, |_, _| Color::BLACK))?;
        let paint = assets.target(320, 180)?;
        let (mut brush, mut column) = (None, 0);
        let (mut reading, mut swatch) = (assets.read_image(paint.image())?, Color::BLACK);

        Ok(move |frame: &mut Frame| {
            let time = frame.seconds();
            let is_scraping = frame.input().held(MouseButton::Right);
            let is_dragging = is_scraping || frame.input().held(MouseButton::Left);
            // It paints by itself for the first two seconds.
            let doodle = vec2(124.0 + 96.0 * (9.5 * time).sin(), 90.0 + 62.0 * (12.6 * time).sin());
            let next = frame.mouse().filter(|_| is_dragging).or((time < 2.0).then_some(doodle));
            if let Some(to) = next {
                let stroke = Shape::line(brush.unwrap_or(to), to)
                    .outlined(hue(7.0 * time), 9.0)
                    .cap(Cap::Round);
                frame.paint(paint, |list| {
                    list.draw(paint.at(160.0, 90.0));
                    list.push_clip(WALL);
                    list.draw(stroke.hard_edges(true).blend(if is_scraping {
                        Blend::Erase
                    } else {
                        Blend::Over
                    }));
                });
            }
            brush = next;

            // No frame waits for the pixels. When they have come, ask again.
            if let Some(pixels) = reading.try_take() {
                let at = frame.mouse().unwrap_or(vec2(30.0, 90.0)).as_uvec2();
                swatch = pixels.get(at.x, at.y);
                reading =
                    frame.assets().read_image(paint.image()).expect("the target is never freed");
            }
            let top = (20.0 + 17.0 * (12.6 * time).sin()) as u32;
            let bar = Pixels::from_fn(
                1,
                40,
                |_, y| if y >= top { hue(7.0 * time) } else { Color::BLACK },
            );
            frame.assets().update_image(graph, column, 0, &bar).expect("the bar fits");
            column = (column + 1) % 64;

            frame.set_background(Color::hex(0x1c1628));
            frame.draw(bricks.tiling(WALL));
            frame.draw(paint.at(162.0, 92.0).tint(Color::hex(0x606080)).blend(Blend::Multiply));
            frame.draw(paint.at(160.0, 90.0));
            frame.draw(Text::new("Read back").size(10.0).at(248.0, 8.0));
            frame.draw(
                Shape::circle(vec2(280.0, 52.0), 22.0).filled(swatch).outlined(Color::WHITE, 2.0),
            );
            frame.draw(Text::new("Set in place").size(10.0).at(248.0, 104.0));
            frame.draw(graph.at(280.0, 142.0));
        })
    })
}
