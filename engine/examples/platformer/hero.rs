//! One player's lamplighter: running, jumping and swinging the pole.

use std::time::Duration;

use sprightly::Step;
use sprightly::prelude::*;

const SIZE: Vec2 = vec2(10.0, 14.0);
const RUN_SPEED: f32 = 110.0;
const JUMP_SPEED: f32 = 300.0;
const GRAVITY: f32 = 900.0;
/// A jump still works this long after leaving a ledge, and a press this long before landing.
const GRACE: Duration = Duration::from_millis(90);

pub type Controls = Actions<&'static str>;

pub fn players() -> Players<&'static str> {
    use {Key as K, PadButton as P};
    let keys = |keys: [Key; 5]| {
        let bound = ["left", "right", "down", "jump", "swing"].into_iter().zip(keys);
        bound.fold(Actions::new(), |actions, (name, key)| actions.with(name, [key]))
    };
    let pad = Actions::new()
        .with("left", [P::Left, P::LeftStickLeft])
        .with("right", [P::Right, P::LeftStickRight])
        .with("down", [P::Down, P::LeftStickDown])
        .with("jump", [P::South])
        .with("swing", [P::West, P::RightTrigger]);
    Players::new(2)
        .keyboard(keys([K::A, K::D, K::S, K::W, K::F]))
        .keyboard(keys([K::ArrowLeft, K::ArrowRight, K::ArrowDown, K::ArrowUp, K::ShiftRight]))
        .gamepads(pad)
}

pub struct Hero {
    pub body: Body,
    pub animation: Animation,
    pub follow: Follow,
    /// Where its feet go after a fall.
    pub checkpoint: Vec2,
    facing: f32,
    since_floor: Duration,
    since_jump_press: Duration,
}

impl Hero {
    pub fn new(sheet: &Sheet, feet: Vec2) -> Result<Self, Error> {
        let center = feet - vec2(0.0, SIZE.y / 2.0);
        Ok(Self {
            body: Body::platformer(Rect::from_center(center, SIZE)),
            animation: Animation::new(sheet.clip("idle")?),
            follow: Follow::new(center).dead_zone(16.0, 48.0).look_ahead(28.0, 0.0),
            checkpoint: feet,
            facing: 1.0,
            since_floor: GRACE,
            since_jump_press: GRACE,
        })
    }

    pub fn step(
        &mut self,
        step: Step,
        controls: &Controls,
        solids: &Solids,
        sheet: &Sheet,
    ) -> Result<(), Error> {
        let (body, input, seconds) = (&mut self.body, step.input, step.delta.as_secs_f32());
        let run = controls.axis(input, "left", "right");
        let grip = if body.is_on_floor() { 1100.0 } else { 700.0 } * seconds;
        body.velocity.x += (run * RUN_SPEED - body.velocity.x).clamp(-grip, grip);
        if run != 0.0 {
            self.facing = run.signum();
        }

        let since =
            |time: Duration, is_now| if is_now { Duration::ZERO } else { time + step.delta };
        self.since_floor = since(self.since_floor, body.is_on_floor());
        self.since_jump_press = since(self.since_jump_press, controls.pressed(input, "jump"));
        if self.since_floor < GRACE && self.since_jump_press < GRACE {
            (body.velocity.y, self.since_floor, self.since_jump_press) =
                (-JUMP_SPEED, GRACE, GRACE);
        }
        if controls.held(input, "down") {
            body.drop_through();
        }
        // Letting go early makes a low jump.
        let is_cut = body.velocity.y < 0.0 && !controls.held(input, "jump");
        body.velocity.y += GRAVITY * seconds * if is_cut { 2.5 } else { 1.0 };
        body.velocity.y = body.velocity.y.min(JUMP_SPEED);
        body.move_and_slide(solids, step.delta);

        let swing = sheet.clip("swing")?;
        let is_swinging = *self.animation.clip() == swing && !self.animation.is_finished();
        let name = match (body.is_on_floor(), body.velocity) {
            _ if is_swinging || controls.pressed(input, "swing") => "swing",
            (true, velocity) if velocity.x.abs() > 5.0 => "run",
            (true, _) => "idle",
            (false, velocity) if velocity.y < 0.0 => "jump",
            (false, _) => "fall",
        };
        self.animation.play(&sheet.clip(name)?);
        if name == "swing" && !is_swinging {
            self.animation.restart();
        }
        self.animation.advance(step.delta);
        Ok(())
    }

    /// What a swing of the pole hits.
    pub fn reach(&self) -> Rect {
        Rect::from_center(self.body.position + vec2(self.facing * 11.0, 0.0), vec2(14.0, 10.0))
    }

    pub fn sprite(&self, step_fraction: f32) -> Sprite {
        let feet = self.body.position_at(step_fraction) + vec2(0.0, SIZE.y / 2.0);
        self.animation.at(feet.x, feet.y).flip_x(self.facing < 0.0)
    }
}
