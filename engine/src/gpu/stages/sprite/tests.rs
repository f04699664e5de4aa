//! Checks that the sprite shader's constants and layouts match the Rust side's.

use naga::{Expression, Literal};

use super::*;
use crate::gpu::atlas_texture::TABLE_WIDTH;
use crate::gpu::stages::layout_tests::{constant, rust_offsets, wgsl_offsets};
use crate::image::atlas::PAGE_SIDE;
use crate::image::handle::Pivot;
use crate::math::viewport::SNAP_BIAS;

fn module() -> naga::Module {
    naga::front::wgsl::parse_str(sprightly_shaders::SPRITE).unwrap()
}

#[test]
fn the_shader_and_rust_agree_on_constants() {
    let module = module();
    for (name, value) in [
        ("SELF_LIT", Literal::U32(Instance::SELF_LIT)),
        ("FLIP_X", Literal::U32(Instance::FLIP_X)),
        ("FLIP_Y", Literal::U32(Instance::FLIP_Y)),
        ("ADDITIVE", Literal::U32(Instance::ADDITIVE)),
        ("LINEAR", Literal::U32(Instance::LINEAR)),
        ("ANGLE_SHIFT", Literal::U32(Instance::ANGLE_SHIFT)),
        ("TABLE_WIDTH", Literal::U32(TABLE_WIDTH)),
        ("PIVOT_UNITS", Literal::F32(Pivot::UNITS)),
        ("SPRIGHTLY_PAGE_SIDE", Literal::F32(PAGE_SIDE as f32)),
        ("SNAP_BIAS", Literal::F32(SNAP_BIAS)),
    ] {
        assert_eq!(*constant(&module, name), Expression::Literal(value), "{name}");
    }
}

#[test]
fn the_shader_and_rust_agree_on_layouts() {
    let module = module();
    let layout = |name| wgsl_offsets(&module, name);
    assert_eq!(
        layout("View"),
        rust_offsets!(ViewUniform: offset_px clip_from_px scale snapping sharp_filtering padding)
    );
    assert_eq!(layout("Instance"), rust_offsets!(Instance: position image));
    assert_eq!(
        rust_offsets!(Instance: position size image style pivot color),
        [0, 8, 16, 20, 24, 28, 32]
    );
}
