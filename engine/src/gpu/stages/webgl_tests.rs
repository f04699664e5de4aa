//! Checks the shaders against rules that only WebGL2 has, with no GPU.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Expression, Handle, Module, ScalarKind, TypeInner};
use sprightly_shaders::{ART, COVER, LIGHT, SCATTER, SHAPE_VERTEX, SPRITE, SWARM};

use crate::draw::batch::Filter;
use crate::draw::shader::program::Program;
use crate::draw::shader::source::ShaderKind;

/// The engine's own, and games' shaders with uniforms of awkward sizes.
fn modules() -> Vec<Module> {
    let mut sources = vec![[SPRITE, SHAPE_VERTEX].concat(), [SPRITE, SWARM].concat()];
    sources.extend([ART, COVER, LIGHT, SCATTER].map(str::to_owned));
    let (has_shapes, has_mask, has_bright_light, has_normals) = (true, true, true, true);
    for filter in [Filter::Nearest, Filter::Averaged] {
        let kind =
            ShaderKind::Sprites { filter, has_shapes, has_mask, has_bright_light, has_normals };
        sources.push(Program::plain().wgsl(kind));
    }
    for members in ["a: f32", "\n// @align: no\na: vec2f, b: vec2f, c: u32,", "@size(20) a: f32"] {
        let shade = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }";
        let program = Program::new("", &format!("// é {{\nstruct Uniforms {{{members}}} {shade}"));
        sources.push(program.unwrap().wgsl(ShaderKind::PLAIN_SCREEN));
    }
    sources.iter().map(|wgsl| naga::front::wgsl::parse_str(wgsl).unwrap()).collect()
}

#[test]
fn every_uniform_is_a_multiple_of_16_bytes() {
    for module in modules() {
        let globals = module.global_variables.iter().map(|(_, global)| global);
        for global in globals.filter(|it| it.space == AddressSpace::Uniform) {
            let size = module.types[global.ty].inner.size(module.to_ctx());
            assert_eq!(size % 16, 0, "{:?} takes {size} bytes", global.name);
        }
    }
}

/// naga writes a `select` with a vector condition as `mix`, which WebGL2 has only for floats.
#[test]
fn only_vectors_of_floats_are_selected_part_by_part() {
    for module in modules() {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let facts = validator.validate(&module).unwrap();
        let functions = module.functions.iter().map(|(handle, it)| (it, &facts[handle]));
        let entries = module.entry_points.iter().enumerate();
        let entries = entries.map(|(index, it)| (&it.function, facts.get_entry_point(index)));
        for (function, facts) in functions.chain(entries) {
            let type_of = |handle: Handle<Expression>| facts[handle].ty.inner_with(&module.types);
            for (handle, expression) in function.expressions.iter() {
                if let Expression::Select { condition, .. } = *expression
                    && matches!(type_of(condition), TypeInner::Vector { .. })
                {
                    let kind = type_of(handle).scalar_kind();
                    assert_eq!(kind, Some(ScalarKind::Float), "in {:?}", function.name);
                }
            }
        }
    }
}
