//! Checks that the structs of the light and shading stages have one layout in WGSL and Rust.

use naga::{Expression, Literal, Module, TypeInner};

use super::shading::Scene;
use crate::draw::light::plan::{LightMapUniform, Quadrant};
use crate::draw::shader::program::{Program, ShaderKind};
use crate::gpu::atlas_texture::TABLE_WIDTH;

/// The offsets of a Rust struct's fields, and then its size.
macro_rules! rust_offsets {
    ($ty:ty: $($field:ident)*) => { [$(std::mem::offset_of!($ty, $field),)* size_of::<$ty>()] };
}
pub(crate) use rust_offsets;

/// The same for a WGSL struct.
pub(crate) fn wgsl_offsets(module: &Module, name: &str) -> Vec<usize> {
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    members.iter().map(|member| member.offset as usize).chain([*span as usize]).collect()
}

pub(crate) fn constant<'a>(module: &'a Module, name: &str) -> &'a Expression {
    let mut constants = module.constants.iter();
    let (_, found) = constants.find(|(_, it)| it.name.as_deref() == Some(name)).expect(name);
    &module.global_expressions[found.init]
}

fn parse(wgsl: &str) -> Module {
    naga::front::wgsl::parse_str(wgsl).unwrap()
}

#[test]
fn the_light_shader_and_rust_agree() {
    let module = parse(sprightly_shaders::LIGHT);
    assert_eq!(
        wgsl_offsets(&module, "LightMapUniform"),
        rust_offsets!(LightMapUniform: corner extent mask_corner mask_cell mask_size texel bands ambient)
    );
    // Skip the total size: WGSL pads the end of a struct, but a vertex buffer does not.
    assert_eq!(
        wgsl_offsets(&module, "Quadrant")[..5],
        rust_offsets!(Quadrant: area circle cone color segments)[..5]
    );
    assert_eq!(*constant(&module, "TABLE_WIDTH"), Expression::Literal(Literal::U32(TABLE_WIDTH)));
}

#[test]
fn the_prelude_agrees_with_rust() {
    let module = parse(&Program::plain().wgsl(ShaderKind::Sprites));
    assert_eq!(
        wgsl_offsets(&module, "SprightlyScene"),
        rust_offsets!(Scene: logical_from_px texel_from_px screen_size seconds has_hard_light)
    );
}
