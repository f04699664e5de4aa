//! The draw stages. Each owns the pipelines for one kind of drawing, and uploads what they read.
//!
//! "A draw stage" in `docs/extending.md` lists the steps for adding one.

pub(super) mod art;
#[cfg(test)]
mod layout_tests;
pub(super) mod light;
pub(super) mod scene;
pub(super) mod shading;
pub(super) mod shape;
pub(super) mod sprite;
pub(super) mod swarm;
pub(super) mod text;
#[cfg(test)]
mod webgl_tests;

use self::art::ArtStage;
use self::light::LightStage;
use self::shading::ShadingStage;
use self::sprite::SpriteStage;

/// The stages that all lists share. Those that many games never need are made on first use.
pub(super) struct Stages {
    pub sprites: SpriteStage,
    pub shading: Option<ShadingStage>,
    pub lights: Option<LightStage>,
    pub art: Option<ArtStage>,
}

impl Stages {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { sprites: SpriteStage::new(device), shading: None, lights: None, art: None }
    }
}
