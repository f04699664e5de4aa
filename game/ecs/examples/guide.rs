//! The program that the ECS guide walks through. The two must hold the same code.

use std::error::Error;

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Action, App, Delay, Entity, EventReader, Schema, Stage, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Health(i32);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Burning;

fn populate(world: &mut World) {
    world.insert_resource(FireDamage(2));
    world.spawn_batch([(Health(9),), (Health(9),)]);
    let rat = world.spawn((Health(3),));
    world.schedule("spark", Delay::Turns(1), Ignite(rat));
}

#[derive(Clone, Serialize, Deserialize)]
struct FireDamage(i32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Died(Entity);

fn burn(world: &mut World) {
    let (query, mut rest) = world.split::<(Entity, &mut Health)>();
    for (entity, health) in query.with::<Burning>() {
        health.0 -= rest.resource::<FireDamage>().0;
        if health.0 <= 0 {
            rest.send(Died(entity));
            rest.commands().despawn(entity);
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Ignite(Entity);

impl Action for Ignite {
    fn run(self, world: &mut World, _name: &str) {
        world.commands().insert(self.0, Burning);
    }
}

fn fire(app: &mut App) {
    app.add_system(Stage::PreUpdate, World::advance_turn).add_system(Stage::Update, burn);
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App::new();
    app.add_system(Stage::Startup, populate).add_plugin(fire);
    let mut world = World::new();
    app.run(Stage::Startup, &mut world);
    app.update(&mut world);
    let rat = world.query::<Entity>().with::<Burning>().single()?;

    let mut preview = world.clone();
    let mut deaths = EventReader::<Died>::from_now(&preview);
    app.update(&mut preview);
    assert_eq!(deaths.read(&preview).next(), Some(Ok(&Died(rat))));

    let schema = Schema::new()
        .component::<Health>("health")
        .component::<Burning>("burning")
        .resource::<FireDamage>("fire damage")
        .event::<Died>("died")
        .action::<Ignite>("ignite");
    let json = serde_json::to_string(&schema.save(&world)?)?;
    let loaded = schema.load(&mut serde_json::Deserializer::from_str(&json))?;
    assert_eq!(loaded.get::<Health>(rat)?.0, 1);
    Ok(())
}
