//! A platformer for one or two, on two Tiled maps with an Aseprite hero.

mod hero;
mod level;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use sprightly::prelude::*;

use crate::hero::Hero;
use crate::level::{Cue, Level};

const GOLD: Color = Color::hex(0xffd36b);
const INK: Color = Color::hex(0x1c1730);
const TINTS: [Color; 2] = [Color::WHITE, Color::hex(0x8fd0ff)];
const HELP: &str = "Press a button to join\nW A S D and F, arrows and right Shift, or a gamepad";

struct Platformer {
    world: MapWorld,
    sheet: Sheet,
    speech_style: BoxStyle,
    effects: Vec<(Cue, Sound, Emitter, usize)>,
    players: Players<&'static str>,
    heroes: BTreeMap<usize, Hero>,
    level: Level,
    beacons: usize,
    coins: usize,
    ui: Ui,
}

/// A note that slides in pitch as it dies away, and a burst of this many specks.
fn effect(
    cue: Cue,
    [from, to]: [f32; 2],
    color: u32,
    count: usize,
) -> (Cue, Sound, Emitter, usize) {
    let length = 1200 * count.min(20);
    let note = (0..length).map(|index| {
        let (seconds, done) = (index as f32 / 48_000.0, index as f32 / length as f32);
        ((from + (to - from) * done / 2.0) * seconds).fract()
            * 0.2
            * (1.0 - done).powi(3)
            * (done * 50.0).min(1.0)
    });
    let speck = Image::WHITE.at(0.0, 0.0).scaled(2.0).tint(Color::hex(color));
    let specks =
        Emitter::new(speck, 1).speed(10.0..count as f32 * 4.0 + 12.0).gravity(vec2(0.0, 160.0));
    (cue, Sound::from_samples(48_000, note), specks, count)
}

impl Platformer {
    fn new(assets: &mut Assets) -> Result<Self, Error> {
        let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/platformer/art");
        let (world, frame) =
            (assets.world(art.join("levels.world"))?, assets.image(art.join("box.png"))?);
        let style = BoxStyle::new(assets.nine_slice(frame, Borders::all(4))?);
        let speech_style = style.padding(Borders::all(6)).typewriter(Duration::from_millis(18));
        Ok(Self {
            sheet: assets.sheet(art.join("hero.aseprite"))?,
            effects: vec![
                effect(Cue::Step, [90.0, 60.0], 0xc9b08c, 1),
                effect(Cue::Coin, [900.0, 1700.0], 0xffd36b, 7),
                effect(Cue::Break, [160.0, 40.0], 0xc4824e, 16),
                effect(Cue::Hurt, [420.0, 70.0], 0xff6a6a, 18),
                effect(Cue::Light, [260.0, 1040.0], 0xfff3c4, 40),
            ],
            players: hero::players(),
            heroes: BTreeMap::new(),
            level: Level::new(assets, &world.maps()[0], &speech_style),
            beacons: 0,
            coins: 0,
            ui: Ui::new(),
            world,
            speech_style,
        })
    }

    fn is_won(&self) -> bool {
        self.beacons == self.world.maps().len()
    }

    fn enter_level(&mut self, assets: &mut Assets) -> Result<(), Error> {
        self.level = Level::new(assets, &self.world.maps()[self.beacons], &self.speech_style);
        for hero in self.heroes.values_mut() {
            *hero = Hero::new(&self.sheet, self.level.map.object("start")?.position())?;
        }
        Ok(())
    }

    fn play(&mut self, frame: &mut Frame) -> Result<(), Error> {
        for player in self.players.poll_joins(frame.input()) {
            let start = self.level.map.object("start")?.position();
            let feet = self.heroes.values().next().map_or(start, |first| first.checkpoint);
            self.heroes.insert(player, Hero::new(&self.sheet, feet)?);
        }
        let mut cues = Vec::new();
        while let Some(step) = frame.next_step() {
            for (hero, (_, controls)) in self.heroes.values_mut().zip(self.players.iter()) {
                hero.step(step, controls, &self.level.solids(), &self.sheet)?;
                self.level.meet(hero, &mut cues)?;
            }
        }
        frame.audio().set_listeners(self.heroes.values().map(|hero| hero.body.position));
        for (cue, place) in cues {
            self.coins += usize::from(cue == Cue::Coin);
            for (_, sound, specks, count) in self.effects.iter_mut().filter(|it| it.0 == cue) {
                frame.audio().play(&sound.at(place));
                specks.burst(place, *count);
            }
        }
        if self.level.ending.as_mut().is_some_and(|timer| timer.advance(frame.delta())) {
            self.beacons += 1;
            if !self.is_won() {
                self.enter_level(frame.assets())?;
            }
        }
        Ok(())
    }

    /// Draws the world as one player sees it, in their part of the screen.
    fn draw_view(&self, frame: &mut Frame, camera: Camera, area: Rect) {
        let camera = camera.viewport(area).kept_within(self.level.map.bounds(), frame.screen());
        frame.set_camera(camera);
        for layer in self.level.map.layers() {
            frame.draw(layer);
            if layer.name() == "things" {
                for (&player, hero) in &self.heroes {
                    frame.draw(hero.sprite(frame.step_fraction()).tint(TINTS[player]));
                }
            }
        }
        self.effects.iter().for_each(|(_, _, specks, _)| frame.draw(specks));
        let visible = frame.viewport().visible_world(camera);
        for (keeper, speech) in &self.level.speeches {
            if self.is_anyone_near(*keeper) && visible.overlaps(*keeper) {
                frame.draw(speech.pointing_at(keeper.grown(10.0), visible.grown(-2.0)));
            }
        }
    }

    fn is_anyone_near(&self, area: Rect) -> bool {
        self.heroes.values().any(|hero| hero.body.bounds().overlaps(area.grown(36.0)))
    }

    fn draw(&self, frame: &mut Frame) {
        let screen = frame.screen();
        if self.heroes.is_empty() {
            self.draw_view(frame, Camera::centered_on(vec2(0.0, screen.max.y)), screen);
        }
        let width = screen.max.x / self.heroes.len() as f32;
        for (place, hero) in self.heroes.values().enumerate() {
            let area = Rect::new(place as f32 * width, 0.0, width, screen.max.y);
            self.draw_view(frame, hero.follow.camera(), area);
        }
        frame.set_camera(Camera::SCREEN);
        frame.draw(
            Rect::new(width - 1.0, 0.0, 2.0 * (screen.max.x - width).min(1.0), screen.max.y)
                .filled(INK),
        );
        let label = Text::new("").size(9.0).bold().color(GOLD).outline(INK, 1.0);
        let title = self.level.map.properties().text("title").unwrap_or_default();
        frame.draw(
            Text::format(format_args!("{title}    Coins: {}", self.coins)).like(label).at(6.0, 3.0),
        );
        if self.heroes.is_empty() {
            let middle = label.align(Align::Center).pivot(0.5, 0.5);
            frame.draw(Text::new("Lamplighter").like(middle).size(28.0).at(192.0, 58.0));
            frame.draw(Text::new(HELP).like(middle).color(Color::WHITE).at(192.0, 96.0));
        }
    }

    fn run_frame(&mut self, frame: &mut Frame) -> Result<(), Error> {
        if !self.is_won() {
            self.play(frame)?;
        }
        for hero in self.heroes.values_mut() {
            hero.follow.advance(hero.body.position_at(frame.step_fraction()), frame.delta());
        }
        self.effects.iter_mut().for_each(|(_, _, specks, _)| specks.advance(frame.delta()));
        for index in 0..self.level.speeches.len() {
            let is_heard = self.is_anyone_near(self.level.speeches[index].0);
            let speech = &mut self.level.speeches[index].1;
            if is_heard { _ = speech.advance(frame.delta()) } else { speech.restart() }
        }
        self.draw(frame);
        if self.is_won() {
            let (pane, coins) = (Pane::new("Both beacons burn").titled().width(130.0), self.coins);
            let form = |form: &mut Form| {
                form.label(&format!("You found {coins} coins."));
                form.button("Play again")
            };
            if frame.ui(&mut self.ui, |panes| panes.pane(pane, form)) {
                (self.beacons, self.coins) = (0, 0);
                self.enter_level(frame.assets())?;
            }
        }
        Ok(())
    }
}

impl Game for Platformer {
    fn frame(&mut self, frame: &mut Frame) {
        self.run_frame(frame).expect("the maps and the sheet have every name that the game uses");
    }
}

fn app() -> App {
    App::new("Lamplighter").logical_size(384, 216).fixed_step(Duration::from_secs(1) / 120)
}

fn main() -> Result<(), Error> {
    app().run(Platformer::new)
}
