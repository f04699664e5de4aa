//! The cases that `report` and `compare` time, and running one in a process of its own.

use std::env;
use std::path::Path;
use std::process::Command;

use clap::ValueEnum;

use crate::Failure;
use crate::shared::report::Row;
use crate::shared::scene::Scene;

pub const MILLION: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Case {
    pub scene: Scene,
    pub count: u32,
    pub renderer: &'static str,
}

impl Case {
    /// Every scene at its usual count, and the sprite scenes at a million too, without the peers.
    /// The engine comes first in each scene and count.
    pub fn all() -> Vec<Self> {
        let mut cases = Vec::new();
        for &scene in Scene::value_variants() {
            let usual = Self::of(scene, scene.default_count());
            cases.extend(usual.clone());
            if matches!(scene, Scene::Sprites | Scene::SpritesThreaded | Scene::ManyImages) {
                cases.extend(usual.filter(Self::is_ours).map(|it| Self { count: MILLION, ..it }));
            }
        }
        cases
    }

    /// One case for each renderer that can draw `scene`.
    pub fn of(scene: Scene, count: u32) -> impl Iterator<Item = Self> + Clone {
        let renderers: &[&str] = match scene {
            Scene::Sprites => &["sprightly", "floor", "macroquad", "sdl3", "bevy"],
            Scene::ManyImages => &["sprightly", "macroquad", "sdl3", "bevy"],
            Scene::Shapes => &["sprightly", "macroquad"],
            Scene::TextStatic | Scene::TextChanging => &["sprightly", "bevy"],
            _ => &["sprightly"],
        };
        renderers.iter().map(move |&renderer| Self { scene, count, renderer })
    }

    /// Whether this binary draws it.
    pub fn is_ours(&self) -> bool {
        matches!(self.renderer, "sprightly" | "floor")
    }

    /// A new process, so that runs share neither peak memory nor warm caches. `peers` is the folder
    /// of the other renderers' programs.
    pub fn command(&self, peers: &Path) -> Result<Command, Failure> {
        let mut command = Command::new(if self.is_ours() {
            env::current_exe()?
        } else {
            peers.join(format!("peer-{}", self.renderer))
        });
        if self.is_ours() {
            command.args(["run", "--json", "--renderer", self.renderer]);
        }
        command.args([format!("--scene={}", self.scene), format!("--count={}", self.count)]);
        Ok(command)
    }

    pub fn run(&self, command: &mut Command) -> Result<Row, Failure> {
        let Self { scene, renderer, .. } = self;
        let output = command.output().map_err(|cause| {
            let program = command.get_program().display();
            format!("cannot run {program}: {cause} (./dev compare render builds the peers)")
        })?;
        if !output.status.success() {
            let (status, cause) = (output.status, String::from_utf8_lossy(&output.stderr));
            return Err(format!("{renderer} failed on {scene} ({status}): {cause}").into());
        }
        Ok(serde_json::from_slice(&output.stdout)
            .map_err(|cause| format!("{renderer} printed no row for {scene}: {cause}"))?)
    }
}
