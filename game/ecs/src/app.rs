//! Systems in stages, and the plugins that add them.

use std::any::{TypeId, type_name_of_val};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::World;

/// When a system runs. The program that owns the [`App`] decides when to run each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Runs once for each new world, to create its first entities and resources.
    Startup,
    /// Runs first in [`App::update`].
    PreUpdate,
    /// Runs second in [`App::update`].
    Update,
    /// Runs last in [`App::update`].
    PostUpdate,
    /// Runs first in [`App::draw`].
    PreDraw,
    /// Runs second in [`App::draw`].
    Draw,
    /// Runs last in [`App::draw`].
    PostDraw,
    /// Runs once, when the program has finished with a world.
    Shutdown,
}

struct System {
    name: &'static str,
    run: Box<dyn Fn(&mut World) + Send + Sync>,
}

/// An ordered list of systems, which can run on any world.
///
/// An app holds no world and does not change as it runs. So one app can run the real world and its
/// clones, even on other threads. Printing an app lists its systems in order.
///
/// ```
/// use sprightly_ecs::{App, Stage, World};
///
/// fn set_score(world: &mut World) {
///     world.insert_resource(0_u32);
/// }
/// fn add_point(world: &mut World) {
///     *world.resource_mut::<u32>() += 1;
/// }
/// fn scoring(app: &mut App) {
///     app.add_system(Stage::Startup, set_score).add_system(Stage::Update, add_point);
/// }
///
/// let mut app = App::new();
/// app.add_plugin(scoring);
/// println!("{app}");
///
/// let mut world = World::new();
/// app.run(Stage::Startup, &mut world);
/// for _frame in 0..3 {
///     app.update(&mut world);
///     app.draw(&mut world);
/// }
/// app.run(Stage::Shutdown, &mut world);
/// assert_eq!(*world.resource::<u32>(), 3);
/// ```
#[derive(Default)]
pub struct App {
    /// Each stage's systems, in the order that they were added.
    stages: BTreeMap<Stage, Vec<System>>,
    /// The types of the zero-sized plugins that have run, so that none of them runs twice.
    plugins: BTreeSet<TypeId>,
}

impl App {
    /// An app with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a system to the end of a stage. Keep its state in the world, so that clones include it.
    pub fn add_system(
        &mut self,
        stage: Stage,
        system: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> &mut Self {
        let name = type_name_of_val(&system);
        self.stages.entry(stage).or_default().push(System { name, run: Box::new(system) });
        self
    }

    /// Calls a plugin, unless this app already has. A plugin may add systems and other plugins.
    ///
    /// The plugin runs immediately, so its systems follow those added so far. Repeats are detected
    /// by type, which works for functions and for closures that capture nothing. A function
    /// pointer, a box or a capturing closure runs every time that it is added.
    pub fn add_plugin<P: FnOnce(&mut App) + 'static>(&mut self, plugin: P) -> &mut Self {
        // Addresses cannot identify plugins: the optimiser merges and duplicates functions.
        if size_of::<P>() == 0 && !self.plugins.insert(TypeId::of::<P>()) {
            return self;
        }
        plugin(self);
        self
    }

    /// Returns each system's stage and name, in the order that they run.
    pub fn systems(&self) -> impl Iterator<Item = (Stage, &str)> {
        let stages = self.stages.iter();
        stages.flat_map(|(&stage, systems)| systems.iter().map(move |system| (stage, system.name)))
    }

    /// Runs one stage's systems in order, with a [flush](World::flush) after each.
    pub fn run(&self, stage: Stage, world: &mut World) {
        self.run_between(stage, stage, world);
    }

    /// Runs `PreUpdate`, `Update` and `PostUpdate`. It does not advance the world's clocks.
    pub fn update(&self, world: &mut World) {
        self.run_between(Stage::PreUpdate, Stage::PostUpdate, world);
    }

    /// Runs `PreDraw`, `Draw` and `PostDraw`.
    pub fn draw(&self, world: &mut World) {
        self.run_between(Stage::PreDraw, Stage::PostDraw, world);
    }

    fn run_between(&self, first: Stage, last: Stage, world: &mut World) {
        for system in self.stages.range(first..=last).flat_map(|(_, systems)| systems) {
            (system.run)(world);
            world.flush();
        }
        world.channels.trim_bursts();
    }
}

impl fmt::Display for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (stage, systems) in &self.stages {
            writeln!(f, "{stage:?}")?;
            for system in systems {
                writeln!(f, "  {}", system.name)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("App ")?;
        f.debug_list().entries(self.systems()).finish()
    }
}
