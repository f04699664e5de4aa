//! Text in spans, wrapped, outlined, shadowed and typed out. It is sharp at any window size.

use sprightly::prelude::*;

const GOLD: Color = Color::hex(0xffc857);
const INK: Color = Color::hex(0x12101c);
const TALE: &str = "Lines are broken before the first letter shows, so nothing jumps as the rest \
                    arrive. Ελληνικά and кириллица are built in.";

fn main() -> Result<(), Error> {
    App::new("Text").logical_size(320, 180).run(|_| {
        Ok(|frame: &mut Frame| {
            frame.set_background(Color::hex(0x3a4266));
            let title = Text::new("Outlined").size(30.0).bold().color(GOLD).outline(INK, 2.0);
            frame.draw(title.at(160.0, 30.0).pivot(0.5, 0.5));

            let found = [Span::new("You find "), Span::new("12 gold").color(GOLD).bold()];
            frame.draw(Text::spans(&found).shadow(INK, Vec2::ONE).at(160.0, 66.0).pivot(0.5, 0.5));

            let letters = (frame.seconds() % 4.0 * 110.0) as usize;
            frame.draw(Rect::new(30.0, 88.0, 260.0, 56.0).filled(INK));
            frame.draw(Text::new(TALE).size(10.0).wrap(244.0).revealed(letters).at(38.0, 96.0));

            let pulse = 0.6 + 0.4 * (frame.seconds() * 3.0).sin();
            frame.draw(
                Text::new("Fading is free")
                    .size(8.0)
                    .opacity(pulse)
                    .at(160.0, 160.0)
                    .pivot(0.5, 0.5),
            );
        })
    })
}
