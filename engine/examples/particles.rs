//! A stream of flame. Click for a burst that shakes the screen.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

const UP: f32 = -TAU / 4.0;

fn main() -> Result<(), Error> {
    App::new("Particles").logical_size(320, 180).run(|_| {
        let dot = Image::WHITE.at(0.0, 0.0);
        let mut flame = Emitter::new(dot.blend(Blend::Add), 1)
            .cone(UP, 0.6)
            .speed(30.0..80.0)
            .scatter(vec2(26.0, 4.0))
            .scale(7.0, 1.0)
            .spin(-3.0..3.0)
            .color(Color::hex(0xd07020), Color::hex(0x601008));
        flame.stream(vec2(90.0, 150.0), 260.0);
        let mut sparks = Emitter::new(dot.scaled(2.0), 2)
            .speed(10.0..150.0)
            .drag(2.0)
            .gravity(vec2(0.0, 50.0))
            .life(Duration::from_millis(900)..Duration::from_millis(2400))
            .color(Color::WHITE, Color::hex(0x3090ff).faded(0.3));
        sparks.burst(vec2(225.0, 70.0), 300);
        let mut shake = Shake::new();
        Ok(move |frame: &mut Frame| {
            if let Some(mouse) = frame.mouse().filter(|_| frame.input().pressed(MouseButton::Left))
            {
                sparks.burst(mouse, 300);
                shake.start(3.0, Duration::from_millis(250));
            }
            shake.advance(frame.delta());
            frame.set_background(Color::hex(0x12101c));
            frame.set_camera(Camera::SCREEN.moved(shake.offset()));
            for emitter in [&mut flame, &mut sparks] {
                emitter.advance(frame.delta());
                frame.draw(&*emitter);
            }
        })
    })
}
