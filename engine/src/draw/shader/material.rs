use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::program::Program;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::image::handle::ImageId;
use crate::math::Color;

/// In pixels of the image.
const MAX_MARGIN: f32 = 1024.0;

/// A custom shader, from [`Assets::shader`](crate::Assets::shader). Clones are cheap.
///
/// It is WGSL that defines `fn shade(pixel: Pixel) -> vec4f`. The same one serves for sprites
/// ([`DrawList::set_material`](crate::DrawList::set_material)) and for the whole screen
/// ([`DrawList::shade_screen`](crate::DrawList::shade_screen)). It can use these names:
///
/// | Name | Is |
/// |---|---|
/// | `pixel.color` | What the image or the screen holds here |
/// | `pixel.uv` | From `(0, 0)` at the top left of the image or the screen to `(1, 1)` |
/// | `pixel.size` | The image's size in its pixels, or the screen's in logical ones |
/// | `pixel.position` | The place on the screen, in logical pixels |
/// | `pixel.seconds` | The game time |
/// | `color_at(uv)` | The colour at `uv`. Off an image: transparent. Off the screen: its edge's |
/// | `uniforms` | Its own `struct Uniforms`, if it declares one, of at most 1024 bytes |
/// | `Image` | The type of a uniform that is an [`Image`]. Its `size` is in pixels |
/// | `image_at(image, uv)` | The nearest pixel of such an image. Past its edge, the edge's |
/// | `smooth_image_at(image, uv)` | The same, mixed from the four nearest pixels |
/// | `original_at(uv)` | In an [`Effect`](crate::Effect), the screen before its first pass |
///
/// Colours are premultiplied sRGB values. A sprite's tint, opacity, light and flash apply to the
/// result. On a [`Shape`](crate::Shape), the image is its paint, and the size is that of its bounds.
/// Names that start with `sprightly`, in any case, are reserved.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut assets, mut list) = (Assets::new(), DrawList::new());
/// let drain = assets.shader_from_source("drain", "
///     struct Uniforms { amount: f32 }
///
///     fn shade(pixel: Pixel) -> vec4f {
///         let grey = dot(pixel.color.rgb, vec3f(0.3, 0.59, 0.11));
///         return vec4f(mix(pixel.color.rgb, vec3f(grey), uniforms.amount), pixel.color.a);
///     }
/// ")?;
/// list.shade_screen(&drain.material().with("amount", 0.8));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shader(pub(crate) Reloadable<Arc<Program>>);

impl Shader {
    /// This shader with every uniform at zero.
    pub fn material(&self) -> Material {
        Material { shader: self.clone(), uniforms: Uniforms::default(), margin: 0.0 }
    }
}

/// A [`Shader`] with its uniforms' values. Keep one and [`set`](Self::set) it to avoid allocating.
#[derive(Clone, Debug)]
#[must_use = "a material does nothing until something is drawn with it"]
pub struct Material {
    shader: Shader,
    uniforms: Uniforms,
    margin: f32,
}

impl Material {
    /// Runs the shader this many of a sprite's pixels beyond its art, up to 1,024, so that an
    /// outline or a glow is not cut off. There `pixel.color` is transparent.
    pub fn margin(self, pixels: f32) -> Self {
        Self { margin: if pixels > 0.0 { pixels.min(MAX_MARGIN) } else { 0.0 }, ..self }
    }

    /// [`set`](Self::set), as a builder.
    pub fn with(mut self, name: &'static str, value: impl Uniform) -> Self {
        self.set(name, value);
        self
    }

    /// Sets the field `name` of the shader's `Uniforms`. If there is no such field, or it is too
    /// small for the value, drawing only logs a warning, since a reload may add the field.
    pub fn set(&mut self, name: &'static str, value: impl Uniform) {
        let Uniforms { names, numbers } = &mut self.uniforms;
        if let Some(index) = names.iter().position(|(other, _)| *other == name) {
            let start: usize = names[..index].iter().map(|(_, count)| count).sum();
            numbers.drain(start..start + names.remove(index).1);
        }
        let start = numbers.len();
        value.append_to(&mut NumberSink(numbers));
        names.push((name, numbers.len() - start));
    }
}

/// A value for a shader's uniform: a number, a vector, a [`Color`], an [`Image`] or an array of
/// them. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a value for a uniform",
    note = "use a number, a `Vec2`, `Vec3`, `Vec4`, `Color` or `Image`, or an array or slice of them"
)]
pub trait Uniform: Numbers {}

/// The private half of [`Uniform`]. Other crates cannot name it, which seals that trait.
pub trait Numbers {
    /// Appends the value's numbers in WGSL's order, with no padding.
    fn append_to(&self, numbers: &mut NumberSink<'_>);
}

/// Wraps the output so that other crates, which cannot make one, cannot call `append_to`.
pub struct NumberSink<'a>(&'a mut Vec<f64>);

macro_rules! uniforms {
    ($($type:ty: $value:ident => $numbers:expr,)*) => {$(
        impl Uniform for $type {}

        impl Numbers for $type {
            fn append_to(&self, numbers: &mut NumberSink<'_>) {
                let $value = *self;
                numbers.0.extend($numbers.map(f64::from));
            }
        }
    )*};
}

uniforms! {
    f32: number => [number],
    f64: number => [number],
    i32: number => [number],
    u32: number => [number],
    Vec2: vector => vector.to_array(),
    Vec3: vector => vector.to_array(),
    Vec4: vector => vector.to_array(),
    Color: color => color.to_premultiplied_floats(),
    Image: image => [image.id.first_piece().0, 0, 0, 0, image.size().x as u32, image.size().y as u32],
}

impl<T: Uniform> Uniform for &[T] {}

impl<T: Uniform> Numbers for &[T] {
    fn append_to(&self, numbers: &mut NumberSink<'_>) {
        self.iter().for_each(|item| item.append_to(numbers));
    }
}

impl<T: Uniform, const N: usize> Uniform for [T; N] {}

impl<T: Uniform, const N: usize> Numbers for [T; N] {
    fn append_to(&self, numbers: &mut NumberSink<'_>) {
        self.as_slice().append_to(numbers);
    }
}

#[derive(Clone, Debug, Default)]
struct Uniforms {
    /// Each uniform's name and length. The values lie end to end in `numbers`.
    names: Vec<(&'static str, usize)>,
    numbers: Vec<f64>,
}

/// The materials of a draw list, with their uniforms packed as the GPU reads them.
#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialStore {
    materials: Vec<StoredMaterial>,
    bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
struct StoredMaterial {
    program: Arc<Program>,
    bytes: Range<usize>,
    margin: f32,
}

impl MaterialStore {
    pub fn clear(&mut self) {
        self.materials.clear();
        self.bytes.clear();
    }

    /// Returns the material's index. A repeat of the last one reuses it, so its sprites batch.
    pub fn push(&mut self, material: &Material) -> u32 {
        let program: &Arc<Program> = &material.shader.0;
        let start = self.bytes.len();
        self.bytes.resize(start + program.uniform_bytes, 0);
        let mut numbers = material.uniforms.numbers.as_slice();
        for &(name, count) in &material.uniforms.names {
            let value;
            (value, numbers) = numbers.split_at(count);
            program.write_uniform(name, value, &mut self.bytes[start..]);
        }
        let is_repeat = self.materials.last().is_some_and(|last| {
            Arc::ptr_eq(&last.program, program)
                && last.margin == material.margin
                && self.bytes[last.bytes.clone()] == self.bytes[start..]
        });
        if is_repeat {
            self.bytes.truncate(start);
        } else {
            let (bytes, margin) = (start..self.bytes.len(), material.margin);
            self.materials.push(StoredMaterial { program: program.clone(), bytes, margin });
        }
        self.materials.len() as u32 - 1
    }

    #[inline]
    pub fn margin(&self, index: Option<u32>) -> f32 {
        index.map_or(0.0, |index| self.materials[index as usize].margin)
    }

    /// The images among the uniforms.
    pub fn images(&self) -> impl Iterator<Item = ImageId> {
        self.materials.iter().flat_map(|StoredMaterial { program, bytes, .. }| {
            let word_at = |offset: &usize| &self.bytes[bytes.start + offset..][..4];
            program
                .image_offsets
                .iter()
                .map(word_at)
                .map(|it| ImageId(bytemuck::pod_read_unaligned(it)))
        })
    }

    pub fn get(&self, index: u32) -> (&Arc<Program>, &[u8]) {
        let material = &self.materials[index as usize];
        (&material.program, &self.bytes[material.bytes.clone()])
    }
}
