//! A card painted once on a render target, which then turns and fades as one thing.

use sprightly::prelude::*;

fn main() -> Result<(), Error> {
    App::new("Targets").logical_size(320, 180).run(|assets| {
        let card = assets.sharp_target(64, 88)?;
        assets.paint(card, |list| {
            let (face, red) = (Rect::new(0.0, 0.0, 64.0, 88.0), Color::hex(0xc8352b));
            list.draw(face.filled(Color::hex(0xf4ecd8)));
            list.draw(face.grown(-3.0).outlined(red, 1.0));
            list.draw(Image::WHITE.at(32.0, 42.0).scaled(22.0).rotated(0.785).tint(red));
            list.draw(Text::new("A").size(14.0).bold().color(red).at(7.0, 3.0));
            list.draw(
                Text::new("Ace of tiles").size(8.0).color(red).at(32.0, 73.0).pivot(0.5, 0.5),
            );
        });
        Ok(move |frame: &mut Frame| {
            frame.set_background(Color::hex(0x1f5f5b));
            let spread = 0.32 + 0.1 * frame.seconds().sin();
            for place in -2..=2_i8 {
                let turned =
                    card.at(160.0, 210.0).pivot(0.5, 2.0).rotated(spread * f32::from(place));
                frame.draw(
                    turned.sampling(Sampling::Linear).opacity(0.64 + 0.18 * f32::from(place)),
                );
            }
        })
    })
}
