//! Tests of the rules. They are outside `rules/` because they also use the content and the bots.
//!
//! A scenario is a map whose rows are separated by spaces, with the creatures' letters from
//! `content/tests.rs`. Start at `fight` and `sneak` below.

mod bosses;
mod creatures;
mod difficulties;
mod fighting;
mod floor;
mod generation;
mod geometry;
mod objectives;
mod properties;
mod relics;
mod runtime_changes;
mod stealth;
mod tally;
mod terrain;
mod thieves;
mod tools;
mod twists;
mod upgrades;

use sprightly_ecs::Entity;

use crate::cli::script::ScriptCommand;
use crate::content;
use crate::content::maps::parse_map;
use crate::content::tests::{drawn_floor, legend};
use crate::rules::components::{Awareness, Health, Mind};
use crate::rules::testing::{Access, receive};
use crate::rules::{
    Blueprint, Body, Command, Deed, Direction, Dungeon, Event, Item, Refusal, Run, Terrain, Tile,
    Tiles,
};

/// Returns the tiles of a map that hold any of `symbols`.
fn drawn(map: &str, symbols: &str) -> Tiles {
    let drawing = parse_map(map, map).unwrap();
    drawing.symbols().filter(|it| symbols.contains(it.1)).map(|it| it.0).collect()
}

#[derive(Clone)]
struct Scene {
    run: Run,
    events: Vec<Event>,
}

/// Starts a scene in which every creature is alert, and the shutter is closed.
fn fight(map: &str) -> Scene {
    Scene::on(drawn_floor(map)).alerted()
}

/// Starts a scene in which no creature is alert, and all face one way.
fn sneak(map: &str, facing: Direction) -> Scene {
    let mut blueprint = drawn_floor(map);
    blueprint.spawns.iter_mut().for_each(|(_, patrol)| patrol.facing = facing);
    Scene::on(blueprint)
}

impl Scene {
    fn on(blueprint: Blueprint) -> Self {
        Self { run: Run::from_blueprint(content::builtin(), 0, blueprint), events: Vec::new() }
    }

    fn alerted(mut self) -> Self {
        let last_seen = self.thief();
        for mind in self.run.world_mut().query_mut::<&mut Mind>() {
            mind.awareness = Awareness::Alert { last_seen, perceives: true };
        }
        self
    }

    fn with(mut self, id: &str) -> Self {
        receive(self.run.world_mut(), Item::all().find(|it| it.id() == id).unwrap());
        self
    }

    /// Sets the health of the first creature of a kind, or of the thief for `@`.
    fn wounded(mut self, letter: char, health: u8) -> Self {
        let who = if letter == '@' { self.dungeon().thief() } else { self.body(letter).actor };
        self.run.world_mut().edit::<Health>(who).current = health;
        self
    }

    #[track_caller]
    fn play(mut self, commands: &str) -> Self {
        for word in commands.split_whitespace() {
            let events = self.run.play(self.command(word));
            self.events.extend(events.unwrap_or_else(|refusal| panic!("{word}: {refusal:?}")));
        }
        self
    }

    fn wait(self, turns: usize) -> Self {
        self.play(&"wait ".repeat(turns))
    }

    fn refusal(&self, command: &str) -> Option<Refusal> {
        self.dungeon().check(self.command(command)).err()
    }

    fn command(&self, word: &str) -> Command {
        word.parse::<ScriptCommand>().unwrap().resolve(self.dungeon())
    }

    fn dungeon(&self) -> &Dungeon {
        self.run.dungeon()
    }

    fn thief(&self) -> Tile {
        self.dungeon().thief().tile
    }

    fn health(&self) -> u8 {
        self.dungeon().health()
    }

    /// Returns the creatures of one kind, sorted row by row.
    fn bodies(&self, letter: char) -> Vec<Body> {
        let mut bodies = self.dungeon().acting_order();
        bodies.retain(|body| body.actor.kind == legend()[&letter]);
        bodies.sort_by_key(|body| (body.actor.tile.y, body.actor.tile.x));
        bodies
    }

    fn body(&self, letter: char) -> Body {
        self.bodies(letter)[0]
    }

    fn healths(&self, letter: char) -> Vec<u8> {
        self.bodies(letter).iter().map(|body| body.health).collect()
    }

    fn is_stair_open(&self) -> bool {
        self.dungeon().progress().is_stair_open
    }

    fn count(&self, deed: Deed) -> u32 {
        self.run.tally().count(deed)
    }

    fn is_alert(&self, letter: char) -> bool {
        self.body(letter).mind.is_alert()
    }

    fn terrain(&self, x: i32, y: i32) -> Terrain {
        self.dungeon().map().terrain(Tile { x, y })
    }

    fn objects(&self, id: &str) -> Tiles {
        let all = self.dungeon().objects().map(|body| body.actor);
        all.filter(|it| it.kind.id() == id).map(|it| it.tile).collect()
    }

    fn noises(&self) -> Vec<u8> {
        let reach = |event: &Event| {
            if let Event::Noise { reach, .. } = event { Some(*reach) } else { None }
        };
        self.events.iter().filter_map(reach).collect()
    }

    /// Checks where the thief and every creature stand.
    #[track_caller]
    fn stands(self, map: &str) -> Self {
        assert_eq!(Tiles::of(self.thief()), drawn(map, "@"), "the thief");
        for letter in legend().into_keys() {
            let bodies = self.bodies(letter);
            let tiles: Tiles = bodies.iter().map(|body| body.actor.tile).collect();
            assert_eq!(tiles, drawn(map, &letter.to_string()), "{letter}");
        }
        self
    }

    /// Checks that just the tiles drawn as `o` are lit.
    #[track_caller]
    fn lights(self, map: &str) -> Self {
        assert_eq!(self.dungeon().lighting().lit, drawn(map, "o"));
        self
    }

    /// Checks that just the tiles drawn as `x` are marked.
    #[track_caller]
    fn marks(self, map: &str) -> Self {
        let marked = self.dungeon().threats().fold(Tiles::NONE, |all, threat| all | threat.tiles);
        assert_eq!(marked, drawn(map, "x"));
        self
    }

    /// Checks that just the tiles drawn as `x` are on fire.
    #[track_caller]
    fn burns(self, map: &str) -> Self {
        assert_eq!(self.dungeon().fire(), drawn(map, "x"));
        self
    }
}

/// Describes everything on a floor that play can change, so that two floors can be compared.
fn fingerprint(dungeon: &Dungeon) -> String {
    let world = dungeon.world();
    let entities: Vec<_> =
        world.query::<Entity>().map(|entity| world.view(entity).unwrap()).collect();
    let mut kit = *dungeon.kit();
    kit.offer = None;
    let rest = (dungeon.progress(), dungeon.ending(), dungeon.tide(), dungeon.lighting().lit);
    format!("{entities:?} {kit:?} {rest:?}")
}
