//! Hold out until dawn against 20,000 creatures, on the ECS. Run it with `--release`.

mod moor;
mod night;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{TerrainLayout, Tileset};
use sprightly_ecs::{App as Systems, World};

use crate::night::{
    DAWN, Enemy, Gem, MAX_HEALTH, Night, Number, Place, Random, STEP, Spark, Until,
};

const GOLD: Color = Color::hex(0xffd98a);
const INK: Color = Color::hex(0x141226);
const POWERS: [&str; 3] = ["Another spark", "Another lamp", "A wider flare"];
const CLIPS: [&str; 8] =
    ["bat", "ghost", "skull", "spark", "gem", "lamp", "hero-idle", "hero-walk"];

struct Survivors {
    systems: Systems,
    world: World,
    tiles: Tileset,
    clips: Vec<Clip>,
    controls: Actions<&'static str>,
    ui: Ui,
    nights: u64,
}

impl Survivors {
    fn new(assets: &mut Assets) -> Result<Self, Error> {
        use {Key as K, PadButton as P};
        let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/survivors/art");
        let (ground, actors) =
            (assets.image(art.join("ground.png"))?, assets.sheet(art.join("actors.aseprite"))?);
        let tiles = Tileset::new("ground", assets.grid(ground, Grid::new(16, 16))?.frames());
        let mut systems = Systems::new();
        systems.add_plugin(night::rules);
        let mut controls = Actions::new();
        for (name, keys, stick) in [
            ("left", [K::A, K::ArrowLeft], P::LeftStickLeft),
            ("right", [K::D, K::ArrowRight], P::LeftStickRight),
            ("up", [K::W, K::ArrowUp], P::LeftStickUp),
            ("down", [K::S, K::ArrowDown], P::LeftStickDown),
        ] {
            controls = controls.with(name, keys).with(name, [stick]);
        }
        let tiles = tiles.with_terrain("paving", TerrainLayout::Corners16, 0..16)?;
        let clips = CLIPS.map(|name| actors.clip(name)).into_iter().collect::<Result<_, _>>()?;
        Ok(Self { systems, world: World::new(), tiles, clips, controls, ui: Ui::new(), nights: 0 })
    }

    fn start_night(&mut self, seed: u64) {
        let mut random = Random::with_seed(seed.wrapping_add(self.nights));
        let map = moor::generate(&self.tiles, &mut random).expect("the sheet has 40 tiles");
        let hero = Body::top_down(Rect::from_center(map.bounds().center(), vec2(7.0, 7.0)));
        let (seconds, gems, kills, hurt_at, flared_at) = (0.0, 0, 0, -1.0, -1.0);
        let (health, powers) = (MAX_HEALTH, [1; 3]);
        let night =
            Night { map, hero, health, seconds, hurt_at, flared_at, powers, gems, kills, random };
        (self.world, self.nights) = (World::new(), self.nights + 1);
        self.world.insert_resource(night);
    }

    fn night(&self) -> &Night {
        self.world.resource()
    }

    /// The title of the menu that has stopped the night, if one has.
    fn menu(&self) -> Option<&'static str> {
        match self.night() {
            night if night.health <= 0 => Some("The lantern is out"),
            night if night.seconds >= DAWN => Some("Dawn breaks"),
            night if night.gems >= night.gems_needed() => Some("The flame grows"),
            _ => None,
        }
    }

    fn draw_world(&self, frame: &mut Frame, fraction: f32) {
        let (night, ahead) = (self.night(), (fraction - 1.0) * STEP.as_secs_f32());
        let (hero, seconds) = (night.hero.position_at(fraction), night.seconds + ahead);
        let camera = Camera::centered_on(hero).kept_within(night.map.bounds(), frame.screen());
        let view = frame.viewport().visible_world(camera).grown(12.0);
        let at = |place: &Place| {
            Some(place.position + place.velocity * ahead).filter(|it| view.contains(*it))
        };
        let sprite = |clip: usize, position: Vec2, phase: u8| {
            let time = Duration::from_secs_f32(seconds + 1.0 + f32::from(phase) / 256.0);
            Sprite::new(self.clips[clip].frame_at(time), position)
        };
        let sparks = self.world.query::<&Place>().with::<Spark>().filter_map(at);
        let lamps = night.lamps(seconds).map(|lamp| (5, hero + lamp));
        let flames: Vec<_> = sparks.map(|spark| (3, spark)).chain(lamps).collect();
        let glow =
            |&(_, flame): &(usize, Vec2)| Light::new(flame, 34.0).color(Color::hex(0xff9a4a));
        let mut lights: Vec<_> = flames.iter().map(glow).collect();
        lights.push(Light::new(hero, 150.0 + 3.0 * (seconds * 9.0).sin()).color(GOLD));
        let sky = Color::hex(0x454c86).mixed(Color::hex(0xffd9c4), (seconds / DAWN).powi(8));

        frame.set_camera(camera);
        frame.set_lighting(Lighting::new(sky).lights(&lights));
        frame.draw(&night.map["grass"]);
        frame.draw(&night.map["paths"]);
        for gem in self.world.query::<&Place>().with::<Gem>().filter_map(at) {
            frame.draw(sprite(4, gem, 0).self_lit(true));
        }
        frame.set_layer(Layer::y_sorted(1));
        frame.draw(&night.map["graves"]);
        for (place, enemy) in self.world.query::<(&Place, &Enemy)>() {
            if let Some(position) = at(place) {
                let flash = 1.0 - (seconds - enemy.hurt_at) * 6.0;
                frame.draw(
                    sprite(enemy.kind, position, enemy.phase)
                        .flip_x(position.x > hero.x)
                        .flash(flash),
                );
            }
        }
        frame.set_layer(Layer::new(2));
        frame.clear_lighting();
        let (velocity, flash) = (night.hero.velocity, 1.0 - (seconds - night.hurt_at) * 3.0);
        frame.draw(
            sprite(6 + usize::from(velocity != Vec2::ZERO), hero, 0)
                .flip_x(velocity.x < 0.0)
                .flash(flash),
        );
        flames.iter().for_each(|&(clip, flame)| frame.draw(sprite(clip, flame, 0)));
        if let Some(radius) = night.flare(seconds) {
            let color = GOLD.faded(1.0 - (seconds - night.flared_at) / 0.4);
            frame.draw(Shape::circle(hero, radius).filled(color.faded(0.3)).outlined(color, 2.0));
        }
        let digits = Text::new("").size(7.0).bold().outline(INK, 1.0).pivot(0.5, 0.5);
        for (place, Number(damage), until) in self.world.query::<(&Place, &Number, &Until)>() {
            let (Vec2 { x, y }, color) = (
                place.position + place.velocity * ahead,
                if *damage > 8 { GOLD } else { Color::WHITE },
            );
            let style = digits.color(color).opacity((until.0 - seconds) * 8.0);
            frame.draw(Text::format(format_args!("{damage}")).like(style).at(x, y));
        }
    }

    fn draw_status(&self, frame: &mut Frame) {
        let (night, horde) = (self.night(), self.world.query::<&Enemy>().count());
        frame.set_camera(Camera::SCREEN);
        frame.draw(Rect::new(0.0, 0.0, 480.0, 17.0).filled(INK.faded(0.8)));
        let width = 480.0 * night.gems as f32 / night.gems_needed() as f32;
        frame.draw(Rect::new(0.0, 15.0, width, 2.0).filled(Color::hex(0x5fe0e6)));
        for heart in 0..MAX_HEALTH {
            let color = Color::hex(if heart < night.health { 0xff5a6e } else { 0x3a3050 });
            frame.draw(Rect::new(6.0 + 8.0 * heart as f32, 5.0, 6.0, 6.0).filled(color));
        }
        let (left, kills) = ((DAWN - night.seconds).max(0.0), night.kills);
        let status = format!("Dawn in {left:.0}     Horde {horde}     Banished {kills}");
        frame.draw(Text::new(&status).size(9.0).bold().color(GOLD).pivot(1.0, 0.5).at(474.0, 8.0));
    }
}

impl Game for Survivors {
    fn frame(&mut self, frame: &mut Frame) {
        if self.nights == 0 {
            self.start_night(frame.seed());
        }
        while self.menu().is_none()
            && let Some(step) = frame.next_step()
        {
            let Night { hero, map, .. } = self.world.resource_mut();
            hero.velocity =
                self.controls.vector(step.input, ["left", "right", "up", "down"]) * 62.0;
            hero.move_and_slide(&Solids::new().layer(&map["graves"]), step.delta);
            self.systems.update(&mut self.world);
        }
        self.draw_world(frame, if self.menu().is_some() { 1.0 } else { frame.step_fraction() });
        self.draw_status(frame);
        let Some(title) = self.menu() else { return };
        let is_over = self.night().health <= 0 || self.night().seconds >= DAWN;
        let choices: &[&str] = if is_over { &["Another night"] } else { &POWERS };
        let buttons =
            |form: &mut Form| (0..choices.len()).filter(|&it| form.button(choices[it])).max();
        let pane = Pane::new(title).titled().width(130.0);
        match frame.ui(&mut self.ui, |panes| panes.pane(pane, buttons)) {
            Some(_) if is_over => self.start_night(frame.seed()),
            Some(power) => {
                let night = self.world.resource_mut::<Night>();
                night.gems -= night.gems_needed();
                night.health = MAX_HEALTH.min(night.health + 1);
                night.powers[power] += 1;
            }
            None => {}
        }
    }
}

fn app() -> App {
    App::new("Until Dawn").logical_size(480, 270).fixed_step(STEP)
}

fn main() -> Result<(), Error> {
    app().run(Survivors::new)
}
