use sprightly_ecs::{App, Stage, World};

use crate::fixtures::*;

fn spawn_later(world: &mut World) {
    world.commands().spawn((Hero,));
}

fn count(world: &mut World) {
    log(world, world.len().to_string());
}

fn counting(app: &mut App) {
    app.add_system(Stage::Update, count);
}

fn spawning(app: &mut App) {
    app.add_system(Stage::Update, spawn_later).add_plugin(counting).add_plugin(spawning);
}

#[test]
fn stages_run_in_their_order_however_they_were_added() {
    use Stage::*;
    let stages = [Startup, PreUpdate, Update, PostUpdate, PreDraw, Draw, PostDraw, Shutdown];
    let mut app = App::new();
    for stage in stages.into_iter().rev() {
        app.add_system(stage, move |world| log(world, format!("{stage:?}")));
    }
    let mut world = World::new();
    app.run(Startup, &mut world);
    app.update(&mut world);
    app.draw(&mut world);
    app.run(Shutdown, &mut world);
    assert_eq!(take_log(&mut world), stages.map(|stage| format!("{stage:?}")));
}

#[test]
fn a_system_sees_the_commands_of_the_one_before() {
    let mut app = App::new();
    for system in [count, spawn_later, count] {
        app.add_system(Stage::Update, system);
    }
    let mut world = World::new();
    app.update(&mut world);
    assert_eq!(take_log(&mut world), ["0", "1"]);
}

#[test]
fn each_plugin_runs_once_and_the_order_prints() {
    let mut app = App::new();
    app.add_system(Stage::Draw, count).add_plugin(spawning).add_plugin(counting);
    let printed = "Update\n  ecs::app::spawn_later\n  ecs::app::count\nDraw\n  ecs::app::count\n";
    assert_eq!(app.to_string(), printed);
}

#[test]
fn plugins_in_a_list_of_pointers_all_run_whatever_their_addresses() {
    let mut app = App::new();
    let plugins: [fn(&mut App); 2] = [counting; 2];
    for plugin in plugins {
        app.add_plugin(plugin);
    }
    assert_eq!(app.systems().count(), 2);
}

#[test]
fn boxed_and_capturing_plugins_all_run() {
    fn adding(amount: u32) -> impl FnOnce(&mut App) {
        move |app| {
            app.add_system(Stage::Update, move |world| *world.resource_mut::<u32>() += amount);
        }
    }
    let mut app = App::new();
    app.add_plugin(adding(1)).add_plugin(adding(10));
    for amount in [100, 1000] {
        app.add_plugin(Box::new(adding(amount)) as Box<dyn FnOnce(&mut App)>);
    }
    let mut world = World::new();
    world.insert_resource(0_u32);
    app.update(&mut world);
    assert_eq!(*world.resource::<u32>(), 1111);
}
