//! A draw list's lightings, and which camera places the lights of each.

use super::lighting::{Light, Lighting, StoredLighting};
use crate::draw::DrawList;
use crate::math::Camera;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lightings {
    /// One for each light map.
    pub all: Vec<StoredLighting>,
    pub lights: Vec<Light>,
    /// Where the latest lighting's maps start. It has one for each viewport that it is seen through.
    first_of_latest: usize,
    /// How much had been drawn when the latest was set, until the next camera is.
    drawn_before: Option<usize>,
    /// Whether this frame has set a camera.
    has_camera: bool,
}

impl Lightings {
    pub fn clear(&mut self) {
        self.all.clear();
        self.lights.clear();
        (self.drawn_before, self.has_camera) = (None, false);
    }
}

impl DrawList {
    /// Lights the sprites, shapes and meshes that are drawn next, on any layer, and
    /// [`lit`](crate::Text::lit) text. The background is never lit. Each call costs a light map.
    ///
    /// The lights are placed by the current camera. If the frame has set none yet, they wait for one
    /// until something is drawn. A later camera with another [viewport](Camera::viewport) places them
    /// afresh there, at the cost of another light map.
    pub fn set_lighting(&mut self, lighting: Lighting<'_>) {
        let drawn = self.drawn_count();
        let Lightings { all, lights, first_of_latest, drawn_before, .. } = &mut self.lightings;
        (*first_of_latest, *drawn_before) = (all.len(), Some(drawn));
        self.shading.lighting = Some(all.len() as u32);
        all.push(lighting.store(self.camera, lights));
        self.start_run();
    }

    /// Leaves what is drawn next unlit, in its own colours.
    pub fn clear_lighting(&mut self) {
        self.shading.lighting = None;
        self.start_run();
    }

    /// Picks the light map for what `camera` draws.
    pub(in crate::draw) fn place_lighting(&mut self, camera: Camera) {
        let had_camera = std::mem::replace(&mut self.lightings.has_camera, true);
        if self.shading.lighting.is_none() {
            return;
        }
        let is_unused =
            self.lightings.drawn_before.take().is_some_and(|it| it == self.drawn_count());
        let Lightings { all, first_of_latest, .. } = &mut self.lightings;
        let first = &mut all[*first_of_latest];
        if first.has_own_camera {
            return;
        }
        if is_unused && !had_camera {
            first.camera = camera;
        }
        first.is_camera_unused = (first.is_camera_unused || is_unused) && camera != first.camera;
        let found = all[*first_of_latest..].iter().position(|it| it.camera.area == camera.area);
        let index = found.map_or(all.len(), |offset| *first_of_latest + offset);
        if index == all.len() {
            all.push(StoredLighting {
                camera,
                is_camera_unused: false,
                ..all[*first_of_latest].clone()
            });
        }
        self.shading.lighting = Some(index as u32);
    }
}
