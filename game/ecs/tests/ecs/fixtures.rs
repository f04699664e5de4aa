//! Types and shorthands that the tests share.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sprightly_ecs::{Action, Entity, Schema, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Health(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Light(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hero;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit(pub u32);

/// A resource that records what ran.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log(pub Vec<String>);

/// An action that logs its name and number.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note(pub u32);

impl Action for Note {
    fn run(self, world: &mut World, name: &str) {
        log(world, format!("{name} {}", self.0));
    }
}

pub fn log(world: &mut World, line: impl Into<String>) {
    let mut log = world.remove_resource::<Log>().unwrap_or_default();
    log.0.push(line.into());
    world.insert_resource(log);
}

pub fn take_log(world: &mut World) -> Vec<String> {
    world.remove_resource::<Log>().unwrap_or_default().0
}

pub fn order(world: &World) -> Vec<Entity> {
    world.query::<Entity>().collect()
}

pub fn healths(world: &World) -> Vec<u32> {
    world.query::<&Health>().map(|health| health.0).collect()
}

pub fn schema() -> Schema {
    Schema::new()
        .component::<Health>("health")
        .component::<Light>("light")
        .component::<Hero>("hero")
        .resource::<Log>("log")
        .event::<Hit>("hit")
        .action::<Note>("note")
}

pub fn to_json(schema: &Schema, world: &World) -> Value {
    serde_json::to_value(schema.save(world).unwrap()).unwrap()
}

pub fn reload(schema: &Schema, world: &World) -> World {
    let text = serde_json::to_string(&schema.save(world).unwrap()).unwrap();
    schema.load(&mut serde_json::Deserializer::from_str(&text)).unwrap()
}
