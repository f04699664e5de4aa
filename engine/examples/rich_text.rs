//! Text with images in it, and text that waves, shakes, turns and takes a material.

use sprightly::GridFont;
use sprightly::prelude::*;

const GOLD: Color = Color::hex(0xffc857);
const RED: Color = Color::hex(0xf0506e);
const HEART: &str = ".rr.rr. rwrrrrr rrrrrrr .rrrrr. ..rrr.. ...r...";
const KEY: &str =
    ".wwwwwww. wwkkkkkww wwkwwwwww wwkkkkwww wwkwwwwww wwkkkkkww wwwwwwwww ggggggggg .ggggggg.";
const DIGITS: &str =
    "www..w..www.www. w.w.ww....w...w. w.w..w..www..ww. w.w..w..w.....w. www.www.www.www.";

const SHINE: &str = "
fn shade(pixel: Pixel) -> vec4f {
    let metal = mix(vec3f(1.0, 0.95, 0.6), vec3f(0.9, 0.35, 0.15), pixel.uv.y);
    let glint = saturate(1.0 - 16.0 * abs(pixel.uv.x + 0.1 * pixel.uv.y - fract(pixel.seconds * 0.4)));
    return vec4f(pixel.color.rgb * mix(metal, vec3f(1.0), glint), pixel.color.a);
}";

fn main() -> Result<(), Error> {
    App::new("Rich text").logical_size(320, 180).run(|assets| {
        let colors = [
            ('r', RED),
            ('w', Color::WHITE),
            ('k', Color::hex(0x282040)),
            ('g', Color::hex(0x9890b0)),
        ];
        let mut load = |art| assets.image_from_pixels("art", &Pixels::from_art(art, &colors));
        let (heart, key, digits) = (load(HEART)?, load(KEY)?, load(DIGITS)?);
        let digits = assets.grid_font(digits, GridFont::new(Grid::new(4, 5), "0123"))?;
        let shine = assets.shader_from_source("shine", SHINE)?.material();

        Ok(move |frame: &mut Frame| {
            let time = frame.seconds();
            frame.set_background(Color::hex(0x1e1a36));
            frame.set_material(&shine);
            frame.draw(Text::new("The Night Market").size(26.0).bold().shaded(true).at(16.0, 10.0));
            frame.clear_material();

            frame.draw(
                Shape::rounded_rect(Rect::new(14.0, 56.0, 208.0, 108.0), 6.0)
                    .filled(Color::hex(0x322b55)),
            );
            let speech = [
                Span::new("A lamp for "),
                Span::image(heart),
                Span::image(heart),
                Span::new(", stranger. It was fished from the "),
                Span::new("whispering deep").color(Color::hex(0x7fd8ff)),
                Span::new(", and it is "),
                Span::new("hardly").italic(),
                Span::new(" "),
                Span::new("cursed").bold().color(RED),
                Span::new(" at all.\nPress "),
                Span::image(key),
                Span::new(" to buy it."),
            ];
            frame.draw(
                Text::spans(&speech).wrap(188.0).line_height(1.45).at(24.0, 66.0).each_glyph(
                    |glyph| {
                        let index = glyph.index() as f32;
                        match glyph.span_index() {
                            4 => glyph.moved(vec2(0.0, 2.0 * (5.0 * time - 0.6 * index).sin())),
                            8 => glyph.rotated(0.25 * (40.0 * time + 2.0 * index).sin()),
                            _ => glyph,
                        }
                    },
                ),
            );

            let stamp =
                Text::new("SALE").size(22.0).bold().color(GOLD).outline(RED, 2.0).pivot(0.5, 0.5);
            frame.draw(stamp.at(270.0, 86.0).rotated(0.35 + 0.1 * (3.0 * time).sin()).scaled(1.1));
            frame.draw(Text::new("0123").font(digits).size(15.0).color(GOLD).at(247.0, 134.0));
        })
    })
}
