//! A window, a turning sprite and a line of text.

use sprightly::prelude::*;

fn main() -> Result<(), Error> {
    App::new("Hello").logical_size(320, 180).run(|assets| {
        let squares = |x, y| Color::hex(if (x / 4 + y / 4) % 2 == 0 { 0xffc857 } else { 0xc8552b });
        let tile = assets.image_from_pixels("tile", &Pixels::from_fn(32, 32, squares))?;
        Ok(move |frame: &mut Frame| {
            frame.draw(tile.at(160.0, 90.0).rotated(frame.seconds()));
            frame.draw(Text::new("Sharp at any size").at(8.0, 8.0));
        })
    })
}
