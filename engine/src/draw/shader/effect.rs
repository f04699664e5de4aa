use super::material::Material;
use crate::draw::DrawList;
use crate::draw::layer::Item;

/// A chain of shaders over the screen, for [`DrawList::apply_effect`].
///
/// Each pass reads the one before it, through `pixel.color` and `color_at`. The first reads the
/// screen, and so does `original_at` in any of them. What the last one returns is shown. Between
/// passes, colours are 16-bit floats.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut assets, mut list) = (Assets::new(), DrawList::new());
/// let haze = assets.shader_from_source("haze", "
///     fn shade(pixel: Pixel) -> vec4f { return mix(original_at(pixel.uv), pixel.color, 0.4); }
/// ")?;
/// list.apply_effect(&Effect::blur(6.0).pass(haze.material()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "an effect does nothing until it is applied"]
pub struct Effect {
    /// Each with its resolution, unless it has the window's.
    passes: Vec<(Material, Option<f32>)>,
}

impl Effect {
    /// No passes, so it changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pass at the window's resolution.
    pub fn pass(mut self, material: Material) -> Self {
        self.passes.push((material, None));
        self
    }

    /// Adds a pass with `resolution` pixels along each logical pixel, such as 0.5 for half the
    /// logical size. It never has more than the window. Its `pixel.color` is the mean of the area
    /// that each pixel covers.
    pub fn reduced_pass(mut self, material: Material, resolution: f32) -> Self {
        self.passes.push((material, Some(resolution)));
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredPass {
    /// An index into the list's materials.
    pub material: u32,
    pub resolution: Option<f32>,
}

impl DrawList {
    /// Runs a custom shader over the screen, on all that is below it in the drawing order, text
    /// included. What is above it is untouched. Each call costs a render pass.
    ///
    /// If the current camera has a [viewport](crate::Camera::viewport), that is the shader's screen.
    /// The result shows only through the current mask, but a clip does not limit it.
    pub fn shade_screen(&mut self, material: &Material) {
        self.push_passes([(material, None)].into_iter(), false);
    }

    /// Like [`shade_screen`](Self::shade_screen), for a chain of passes. The result shows only
    /// within the current clip and mask, as frosted glass behind a panel does.
    pub fn apply_effect(&mut self, effect: &Effect) {
        self.push_passes(
            effect.passes.iter().map(|(material, resolution)| (material, *resolution)),
            true,
        );
    }

    fn push_passes<'a>(
        &mut self,
        passes: impl ExactSizeIterator<Item = (&'a Material, Option<f32>)>,
        is_clipped: bool,
    ) {
        if passes.len() == 0 || self.is_making_mask() {
            return;
        }
        let start = self.passes.len();
        for (material, resolution) in passes {
            self.passes.push(StoredPass { material: self.materials.push(material), resolution });
        }
        self.push_item(Item::Effect { start, end: self.passes.len(), is_clipped }, f32::INFINITY);
    }
}
