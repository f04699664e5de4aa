//! A whole small game: break the bricks. Arrows, A and D, a stick or the mouse move the bat.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::InputDevice;
use sprightly::prelude::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 320.0, 180.0);
const COURT: Rect = Rect::new(6.0, 18.0, 308.0, 200.0);
const BAT_SIZE: Vec2 = vec2(38.0, 5.0);
const BAT_Y: f32 = 168.0;
const BALL_SIZE: Vec2 = vec2(4.0, 4.0);
const ROWS: [u32; 5] = [0xff5a6e, 0xf08a32, 0xffc857, 0x9ad48a, 0x5fc0e6];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Left,
    Right,
    Serve,
    Pause,
}

#[derive(Clone, Copy, PartialEq)]
enum Menu {
    Title,
    Paused,
    Over,
}

/// One attempt, from the first serve to the last ball.
struct Round {
    bat: f32,
    ball: Vec2,
    /// Zero while the ball waits on the bat.
    velocity: Vec2,
    /// The remaining bricks, each with its row.
    bricks: Vec<(Rect, usize)>,
    level: u32,
    score: u32,
    lives: u32,
}

enum Hit {
    Wall,
    Bat,
    Brick(usize),
    Lost,
}

impl Round {
    fn new() -> Self {
        let (ball, velocity) = (Vec2::ZERO, Vec2::ZERO);
        Self { bat: 160.0, ball, velocity, bricks: Vec::new(), level: 0, score: 0, lives: 3 }
    }

    fn bat(&self) -> Rect {
        Rect::from_center(vec2(self.bat, BAT_Y), BAT_SIZE)
    }

    /// The further from the bat's middle the ball lands, the flatter it leaves.
    fn launch(&mut self, from_middle: f32) {
        let speed = 115.0 + 20.0 * self.level as f32;
        self.velocity = Vec2::from_angle(-TAU / 4.0 + from_middle / BAT_SIZE.x * 2.0) * speed;
    }

    fn step(&mut self, seconds: f32) -> Option<Hit> {
        if self.bricks.is_empty() {
            let brick =
                |x, row| Rect::new(17.0 + 24.0 * x as f32, 36.0 + 10.0 * row as f32, 22.0, 8.0);
            self.bricks = (0..60).map(|at| (brick(at % 12, at / 12), at / 12)).collect();
            (self.level, self.velocity) = (self.level + 1, Vec2::ZERO);
        }
        self.bat = self.bat.clamp(COURT.min.x + BAT_SIZE.x / 2.0, COURT.max.x - BAT_SIZE.x / 2.0);
        if self.velocity == Vec2::ZERO {
            self.ball = vec2(self.bat, BAT_Y - 5.0);
            return None;
        }
        // One axis at a time, so that a hit says which way to bounce.
        for axis in [Vec2::X, Vec2::Y] {
            let next = self.ball + self.velocity * axis * seconds;
            let ball = Rect::from_center(next, BALL_SIZE);
            if next.y > SCREEN.max.y + 10.0 {
                (self.lives, self.velocity) = (self.lives - 1, Vec2::ZERO);
                return Some(Hit::Lost);
            }
            if self.velocity.y > 0.0 && ball.overlaps(self.bat()) {
                self.launch(next.x - self.bat);
                return Some(Hit::Bat);
            }
            let brick = self.bricks.iter().position(|(brick, _)| brick.overlaps(ball));
            if brick.is_some() || !COURT.grown(-2.0).contains(next) {
                self.velocity = self.velocity.reflect(axis);
                let row = brick.map(|index| self.bricks.swap_remove(index).1);
                self.score += row.map_or(0, |row| 10 * (5 - row as u32));
                return Some(row.map_or(Hit::Wall, Hit::Brick));
            }
            self.ball = next;
        }
        None
    }
}

struct Bricks {
    round: Round,
    menu: Option<Menu>,
    volume: f32,
    actions: Actions<Action>,
    ui: Ui,
    blip: Sound,
    chips: [Emitter; 5],
    shake: Shake,
}

impl Bricks {
    fn new() -> Self {
        use {Key as K, PadButton as P};
        let actions = Actions::new()
            .with(Action::Left, [K::ArrowLeft, K::A])
            .with(Action::Left, [P::Left, P::LeftStickLeft])
            .with(Action::Right, [K::ArrowRight, K::D])
            .with(Action::Right, [P::Right, P::LeftStickRight])
            .with(
                Action::Serve,
                [Button::from(K::Space), MouseButton::Left.into(), P::South.into()],
            )
            .with(
                Action::Pause,
                [Button::from(K::Escape), MouseButton::Right.into(), P::Start.into()],
            );
        let wave = |at: f32| (at * TAU * 440.0).sin() * (at * 500.0).min(1.0) * (-at * 40.0).exp();
        let chip = |color| Image::WHITE.at(0.0, 0.0).scaled(2.0).tint(Color::hex(color));
        Self {
            round: Round::new(),
            menu: Some(Menu::Title),
            volume: 0.5,
            actions,
            ui: Ui::new(),
            blip: Sound::from_samples(48_000, (0..9600).map(|at| wave(at as f32 / 48_000.0) * 0.5)),
            chips: ROWS.map(|it| Emitter::new(chip(it), it.into()).gravity(vec2(0.0, 160.0))),
            shake: Shake::new(),
        }
    }

    fn play(&mut self, frame: &mut Frame) {
        let round = &mut self.round;
        if let Some(mouse) = frame.mouse().filter(|_| frame.input().device() == InputDevice::Mouse)
        {
            round.bat = mouse.x;
        }
        if self.actions.pressed(frame.input(), Action::Serve) && round.velocity == Vec2::ZERO {
            round.launch(7.0);
        }
        let push = self.actions.axis(frame.input(), Action::Left, Action::Right);
        while let Some(seconds) = frame.next_step().map(|step| step.delta.as_secs_f32()) {
            round.bat += push * 220.0 * seconds;
            let pitch = match round.step(seconds) {
                None => continue,
                Some(Hit::Wall) => 0.75,
                Some(Hit::Bat) => 1.0,
                Some(Hit::Brick(row)) => {
                    self.chips[row].burst(round.ball, 14);
                    self.shake.start(1.0, Duration::from_millis(100));
                    2.0 - row as f32 / 6.0
                }
                Some(Hit::Lost) => {
                    self.shake.start(4.0, Duration::from_millis(350));
                    self.menu = (round.lives == 0).then_some(Menu::Over);
                    0.3
                }
            };
            frame.audio().play(&self.blip.pitch(pitch).pan(round.ball.x / 320.0 - 0.5));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let round = &self.round;
        frame.set_background(Color::hex(0x3a4266));
        frame.set_camera(Camera::SCREEN.moved(self.shake.offset()));
        let shadows = round.bricks.iter().fold(Shadows::new(), |all, (brick, _)| all.rect(*brick));
        let glow = [Light::new(round.ball, 130.0).color(Color::hex(0xffe0b0))];
        frame.set_lighting(Lighting::new(Color::hex(0x8888a8)).lights(&glow).shadows(&shadows));
        frame.draw(COURT.filled(Color::hex(0x2c2c48)));
        frame.clear_lighting();
        for &(brick, row) in &round.bricks {
            frame.draw(brick.filled(Color::hex(ROWS[row])));
            frame.draw(brick.outlined(Color::BLACK.faded(0.25), 1.0));
        }
        frame.draw(round.bat().filled(Color::hex(0xf4ecd8)));
        frame.draw(Rect::from_center(round.ball, BALL_SIZE).filled(Color::WHITE));
        self.chips.iter().for_each(|chips| frame.draw(chips));

        const HUD: Text = Text::new("").size(9.0).bold();
        frame.set_camera(Camera::SCREEN);
        frame.draw(Text::format(format_args!("{}", round.score)).like(HUD).at(8.0, 3.0));
        let status = format!("Level {}    Balls {}", round.level, round.lives);
        frame.draw(Text::new(&status).like(HUD).at(312.0, 3.0).pivot(1.0, 0.0));
        if self.menu.is_none() && round.velocity == Vec2::ZERO {
            let key = self.actions.prompt(frame.input(), Action::Serve).unwrap_or_default();
            let hint = format!("{key} serves");
            frame.draw(Text::new(&hint).size(8.0).at(160.0, 130.0).pivot(0.5, 0.5));
        }
    }

    fn show_menu(&mut self, frame: &mut Frame, menu: Menu) {
        let title = match menu {
            Menu::Title => "Bricks".to_owned(),
            Menu::Paused => "Paused".to_owned(),
            Menu::Over => format!("You scored {}", self.round.score),
        };
        let mut quits = false;
        frame.ui(&mut self.ui, |ui| {
            ui.pane(Pane::new(&title).titled().width(130.0).offset(0.0, 34.0), |ui| {
                if menu == Menu::Paused && ui.button("Resume") {
                    self.menu = None;
                }
                if ui.button("New game") {
                    (self.round, self.menu) = (Round::new(), None);
                }
                ui.slider("Volume", &mut self.volume, 0.0..=1.0, 0.1);
                quits = ui.button("Quit");
            });
        });
        frame.audio().set_volume(SoundGroup::MASTER, self.volume, Duration::ZERO);
        if quits {
            frame.quit();
        }
    }
}

impl Game for Bricks {
    fn frame(&mut self, frame: &mut Frame) {
        if self.actions.pressed(frame.input(), Action::Pause) {
            self.menu = match self.menu {
                None => Some(Menu::Paused),
                Some(Menu::Paused) => None,
                other => other,
            };
        }
        match self.menu {
            None => self.play(frame),
            Some(_) => _ = self.round.step(0.0),
        }
        self.shake.advance(frame.delta());
        self.chips.iter_mut().for_each(|chips| chips.advance(frame.delta()));
        self.draw(frame);
        if let Some(menu) = self.menu {
            self.show_menu(frame, menu);
        }
    }
}

fn app() -> App {
    App::new("Bricks").logical_size(320, 180).fixed_step(Duration::from_millis(4))
}

fn main() -> Result<(), Error> {
    app().run(|_| Ok(Bricks::new()))
}

#[test]
fn a_player_who_follows_the_ball_clears_a_level_and_one_who_stops_loses() -> Result<(), Error> {
    let mut run = app().window_size(320, 180).headless(|_| Ok(Bricks::new()))?;
    run.frame(Duration::ZERO)?;
    run.click("New game")?;
    for frame in 0..60_000 {
        let round = &run.game().round;
        let aim =
            if round.level < 2 { round.ball.x + (frame as f32 * 0.37).sin() * 12.0 } else { 0.0 };
        run.move_mouse(vec2(aim, 170.0));
        run.tap(Key::Space);
        // The bat follows the mouse only while the mouse is the device that was last used.
        run.tap(MouseButton::Middle);
        run.skip_frame(Duration::from_millis(16));
        if run.game().menu == Some(Menu::Over) {
            break;
        }
    }
    assert_eq!(run.game().round.level, 2);
    run.widget(&format!("You scored {}", run.game().round.score)).map(|_| ())
}
