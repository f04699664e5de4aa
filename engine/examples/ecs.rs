//! The `sprightly-ecs` app, with its stages and plugins, driven from the window runner.

use std::mem;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly_ecs::{App as Systems, Stage, World};

const STEP: Duration = Duration::from_millis(10);
const SCREEN: Vec2 = vec2(320.0, 180.0);

#[derive(Clone, Debug)]
struct Position(Vec2);

#[derive(Clone, Debug)]
struct Velocity(Vec2);

#[derive(Clone, Debug)]
struct Look(Sprite);

fn spawn_swarm(world: &mut World) {
    world.spawn_batch((0..400_u16).map(f32::from).map(|number| {
        let tint = Color::hex(0x5fe0e6).mixed(Color::hex(0xff9de6), number / 400.0);
        let velocity = Vec2::from_angle(number * 2.4) * number.sqrt() * 4.2;
        (
            Position(SCREEN / 2.0),
            Velocity(velocity),
            Look(Image::WHITE.at(0.0, 0.0).scaled(3.0).tint(tint)),
        )
    }));
}

fn bounce(world: &mut World) {
    for (position, velocity) in world.query_mut::<(&mut Position, &mut Velocity)>() {
        position.0 += velocity.0 * STEP.as_secs_f32();
        let is_outside = position.0.cmplt(Vec2::ZERO) | position.0.cmpgt(SCREEN);
        velocity.0 = Vec2::select(is_outside, -velocity.0, velocity.0);
    }
}

fn draw_sprites(world: &mut World) {
    let (query, mut rest) = world.split::<(&Position, &Look)>();
    let list = rest.resource_mut::<DrawList>();
    for (position, look) in query {
        list.draw(look.0.moved(position.0));
    }
}

fn physics(systems: &mut Systems) {
    systems.add_system(Stage::Startup, spawn_swarm).add_system(Stage::Update, bounce);
}

fn drawing(systems: &mut Systems) {
    systems
        .add_system(Stage::Startup, |world: &mut World| _ = world.insert_resource(DrawList::new()))
        .add_system(Stage::Draw, draw_sprites);
}

fn main() -> Result<(), Error> {
    let (mut systems, mut world) = (Systems::new(), World::new());
    systems.add_plugin(physics).add_plugin(drawing);
    systems.run(Stage::Startup, &mut world);
    App::new("ECS").logical_size(320, 180).fixed_step(STEP).run(|_| {
        Ok(move |frame: &mut Frame| {
            while frame.next_step().is_some() {
                systems.update(&mut world);
            }
            frame.set_background(Color::hex(0x1a1b2e));
            // The frame lends its list to the world for the draw stages.
            mem::swap(frame.draw_list(), world.resource_mut());
            systems.draw(&mut world);
            mem::swap(frame.draw_list(), world.resource_mut());
        })
    })
}
