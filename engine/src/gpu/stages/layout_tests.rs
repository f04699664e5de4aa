//! Checks that each stage's structs and constants are the same in WGSL and in Rust, with no GPU.

use naga::{Expression, Literal, Module, TypeInner};

use super::scene::Scene;
use super::sprite::ViewUniform;
use crate::animation::swarm::kinds::Repeat;
use crate::animation::swarm::pose::{MAX_PERIOD_US, SERIES_BELOW};
use crate::draw::batch::Filter;
use crate::draw::filter::ONE_TO_ONE_PX;
use crate::draw::instance::Instance;
use crate::draw::light::plan::{LightMapUniform, Quadrant};
use crate::draw::shader::program::Program;
use crate::draw::shader::source::ShaderKind;
use crate::draw::shape::place::MITER_LIMIT;
use crate::draw::shape::table::{self, Kind, flags};
use crate::draw::swarm_data::Record;
use crate::draw::{Cap, Join};
use crate::gpu::atlas_texture::{HAS_NEXT, HAS_PREVIOUS, OVERSIZED, SHARP_TARGET, TABLE_WIDTH};
use crate::gpu::table_copy;
use crate::image::atlas::PAGE_SIDE;
use crate::image::handle::ImageId;
use crate::image::handle::Pivot;
use crate::math::projection::SNAP_BIAS;

/// The offsets of a Rust struct's fields, and then its size.
macro_rules! rust_offsets {
    ($ty:ty: $($field:ident)*) => { [$(std::mem::offset_of!($ty, $field),)* size_of::<$ty>()] };
}

/// The same for a WGSL struct.
fn wgsl_offsets(module: &Module, name: &str) -> Vec<usize> {
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    members.iter().map(|member| member.offset as usize).chain([*span as usize]).collect()
}

fn constant<'a>(module: &'a Module, name: &str) -> &'a Expression {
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
        rust_offsets!(LightMapUniform: corner size mask_corner mask_cell mask_size texel bands ambient)
    );
    // Skip the total size: WGSL pads the end of a struct, but a vertex buffer does not.
    assert_eq!(
        wgsl_offsets(&module, "Quadrant")[..7],
        rust_offsets!(Quadrant: area circle cone color segments dither height)[..7]
    );
    assert_eq!(*constant(&module, "TABLE_WIDTH"), Expression::Literal(Literal::U32(TABLE_WIDTH)));
}

#[test]
fn the_prelude_agrees_with_rust() {
    let module = parse(&Program::plain().wgsl(ShaderKind::PLAIN_SPRITES));
    assert_eq!(
        wgsl_offsets(&module, "SprightlyScene"),
        rust_offsets!(Scene: logical_from_px mask_from_px light_from_px world_from_px area source_px
            original_px shown_px light_offset world_offset mask_size beyond_mask max_brightness px_per_unit
            seconds has_hard_light has_margin)
    );
}

#[test]
fn the_shape_shader_and_rust_agree() {
    let filter = Filter::Averaged;
    let kind = ShaderKind::Sprites {
        filter,
        has_shapes: true,
        has_mask: true,
        has_bright_light: true,
        has_normals: true,
    };
    let module = parse(&Program::plain().wgsl(kind));
    for (name, value) in [
        ("SHAPES_WIDTH", table::WIDTH as u32),
        ("KIND_SHIFT", ImageId::COUNT_SHIFT),
        ("CORNERS", Kind::Corners as u32),
        ("ROUNDED", Kind::Rounded as u32),
        ("FILL", Kind::Fill as u32),
        ("STROKE", Kind::Stroke as u32),
        ("SELF_LIT", Instance::SELF_LIT),
        ("IS_HARD", flags::HARD),
        ("IS_THIN", flags::THIN),
        ("IS_CELL", flags::CELL),
        ("HAS_GRADIENT", flags::GRADIENT),
        ("IS_TRIANGLE", flags::TRIANGLE),
        ("IS_SNAPPED", flags::SNAPPED),
        ("REPEAT_X", flags::REPEAT_X),
        ("REPEAT_Y", flags::REPEAT_Y),
        ("IS_WHOLE_IMAGE", flags::WHOLE_IMAGE),
        ("JOIN_SHIFT", flags::JOIN_SHIFT),
        ("CAP_SHIFT", flags::CAP_SHIFT),
        ("ROUND", Join::Round as u32),
        ("ROUND", Cap::Round as u32),
        ("BEVEL", Join::Bevel as u32),
        ("SQUARE", Cap::Square as u32),
    ] {
        let found = constant(&module, &format!("SPRIGHTLY_{name}"));
        assert_eq!(*found, Expression::Literal(Literal::U32(value)), "{name}");
    }
    let limit = constant(&module, "SPRIGHTLY_MITER_LIMIT");
    assert_eq!(*limit, Expression::Literal(Literal::F32(MITER_LIMIT)));
}

#[test]
fn the_sprite_shader_and_rust_agree_on_constants() {
    let module = parse(sprightly_shaders::SPRITE);
    for (name, value) in [
        ("SELF_LIT", Literal::U32(Instance::SELF_LIT)),
        ("FLIP_X", Literal::U32(Instance::FLIP_X)),
        ("FLIP_Y", Literal::U32(Instance::FLIP_Y)),
        ("ADDITIVE", Literal::U32(Instance::ADDITIVE)),
        ("LINEAR", Literal::U32(Instance::LINEAR)),
        ("ANGLE_SHIFT", Literal::U32(Instance::ANGLE_SHIFT)),
        ("SPRIGHTLY_TABLE_WIDTH", Literal::U32(TABLE_WIDTH)),
        ("SPRIGHTLY_HAS_PREVIOUS", Literal::U32(HAS_PREVIOUS)),
        ("SPRIGHTLY_HAS_NEXT", Literal::U32(HAS_NEXT)),
        ("SNAPPING", Literal::U32(ViewUniform::SNAPPING)),
        ("SHARP_FILTERING", Literal::U32(ViewUniform::SHARP_FILTERING)),
        ("PIVOT_UNITS", Literal::F32(Pivot::UNITS)),
        ("SPRIGHTLY_PAGE_SIDE", Literal::F32(PAGE_SIDE as f32)),
        ("ONE_TO_ONE_PX", Literal::F32(ONE_TO_ONE_PX)),
        ("SHARP_TARGET", Literal::U32(SHARP_TARGET)),
        ("OVERSIZED", Literal::U32(OVERSIZED)),
        ("SNAP_BIAS", Literal::F32(SNAP_BIAS)),
    ] {
        assert_eq!(*constant(&module, name), Expression::Literal(value), "{name}");
    }
}

#[test]
fn the_sprite_shader_and_rust_agree_on_layouts() {
    let module = parse(sprightly_shaders::SPRITE);
    let layout = |name| wgsl_offsets(&module, name);
    assert_eq!(
        layout("View"),
        rust_offsets!(ViewUniform: clip_from_px clip_offset offset_px scale flags now_us margin tint)
    );
    assert_eq!(layout("Instance"), rust_offsets!(Instance: position image));
    assert_eq!(
        rust_offsets!(Instance: position size image style pivot color),
        [0, 8, 16, 20, 24, 28, 32]
    );
}

#[test]
fn the_swarm_shader_and_rust_agree() {
    let module = parse(&[sprightly_shaders::SPRITE, sprightly_shaders::SWARM].concat());
    for (name, value) in [
        ("SWARM_TABLE_WIDTH", Literal::U32(table_copy::WIDTH)),
        ("SWARM_MAX_PERIOD_US", Literal::F32(MAX_PERIOD_US)),
        ("SWARM_SERIES_BELOW", Literal::F32(SERIES_BELOW)),
        ("SWARM_LOOP", Literal::U32(Repeat::Loop as u32)),
        ("SWARM_PING_PONG", Literal::U32(Repeat::PingPong as u32)),
    ] {
        assert_eq!(*constant(&module, name), Expression::Literal(value), "{name}");
    }
    assert_eq!(
        rust_offsets!(Record: start velocity spin tween_us set_us born_us high_us end_color),
        [0, 32, 40, 44, 48, 52, 56, 60, 64]
    );
}
