//! Actions over keys and gamepads. Click one, and press what should do it.

use sprightly::InputDevice;
use sprightly::prelude::*;

const WAYS: [&str; 4] = ["Left", "Right", "Up", "Down"];

fn main() -> Result<(), Error> {
    App::new("Actions").logical_size(320, 180).run(|_| {
        use PadButton::{LeftStickDown, LeftStickLeft, LeftStickRight, LeftStickUp};
        let mut actions =
            Actions::new().with("Dash", [Key::Space]).with("Dash", [PadButton::South]);
        let pad = [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown];
        for ((way, key), stick) in WAYS.into_iter().zip([Key::A, Key::D, Key::W, Key::S]).zip(pad) {
            actions = actions.with(way, [key]).with(way, [stick]);
        }
        let (mut ui, mut waiting, mut place) = (Ui::new(), None, vec2(220.0, 90.0));
        Ok(move |frame: &mut Frame| {
            let input = frame.input();
            if let Some(button) =
                input.all_pressed().find(|button| button.device() != InputDevice::Mouse)
                && let Some(action) = waiting.take()
            {
                actions.rebind(action, button);
            }
            let speed = if actions.held(input, "Dash") { 240.0 } else { 90.0 };
            place += actions.vector(input, WAYS) * speed * frame.delta().as_secs_f32();
            place = place.clamp(Vec2::ZERO, frame.screen().max);
            let rows: Vec<_> =
                actions.iter().map(|(&it, _)| (it, actions.prompt(input, it))).collect();

            frame.set_background(Color::hex(0x1f3f45));
            frame.draw(Sprite::new(Image::WHITE, place).scaled(12.0).tint(Color::hex(0x9ad48a)));
            frame.ui(&mut ui, |ui| {
                ui.pane(
                    Pane::new("Controls").titled().anchor(0.05, 0.5).width(120.0).mouse_only(),
                    |ui| {
                        for (action, prompt) in rows {
                            let prompt = prompt.filter(|_| waiting != Some(action));
                            if ui.button(&format!("{action}: {}", prompt.as_deref().unwrap_or("…")))
                            {
                                waiting = Some(action);
                            }
                        }
                    },
                );
            });
        })
    })
}
