//! Checks a custom shader and finds where its uniforms go, with no GPU.

use std::error::Error as _;
use std::iter;
use std::sync::{Mutex, PoisonError};

use naga::valid::{Capabilities, ValidationError, ValidationFlags, Validator};
use naga::{ArraySize, Handle, Module, ScalarKind, Span, Type, TypeInner};

use super::limits::{check_depth, check_limits};
use super::source::{RENAMED, ShaderKind, complete_source, renamed, without_comments};
use crate::error::{Error, one_line};

pub(crate) const MAX_UNIFORM_BYTES: usize = 1024;
const SIGNATURE: &str = "it must define `fn shade(pixel: Pixel) -> vec4f`";

/// The offset and type of one number among the uniforms.
type Slot = (usize, ScalarKind);

#[derive(Debug)]
pub(crate) struct Program {
    pub name: String,
    source: String,
    pub uniform_bytes: usize,
    fields: Vec<(String, Vec<Slot>)>,
    /// Where the handle of each `Image` among the uniforms is.
    pub image_offsets: Vec<usize>,
    /// The uniforms that have already been warned about, so that each is logged once.
    warned: Mutex<Vec<&'static str>>,
}

impl Program {
    /// A shader that leaves every colour as it is.
    pub fn plain() -> Self {
        Self::unchecked("plain", "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }")
    }

    pub fn new(name: &str, source: &str) -> Result<Self, Error> {
        let mut program = Self::unchecked(name, source);
        check_limits(source)
            .and_then(|()| check_depth(&without_comments(&program.source)))
            .map_err(|cause| program.error(None, cause))?;
        program.source = renamed(&program.source);
        program.check(ShaderKind::PLAIN_SPRITES)?;
        let module = program.check(ShaderKind::PLAIN_SCREEN)?;
        let uniforms = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Uniforms"));
        if let Some((handle, Type { inner: TypeInner::Struct { members, span }, .. })) = uniforms {
            program.uniform_bytes = *span as usize;
            if program.uniform_bytes > MAX_UNIFORM_BYTES {
                let cause =
                    format!("its uniforms take {span} bytes, and the most is {MAX_UNIFORM_BYTES}");
                return Err(program.error(None, cause));
            }
            program.fields.extend(members.iter().map(|member| {
                let mut slots = Vec::new();
                let found = &mut Found { slots: &mut slots, images: &mut program.image_offsets };
                find_slots(&module, member.ty, member.offset as usize, found);
                (member.name.as_deref().unwrap_or_default().replace(RENAMED, ""), slots)
            }));
            if !span.is_multiple_of(16) {
                program.pad_uniforms(module.types.get_span(handle));
            }
        }
        Ok(program)
    }

    /// WebGL2 needs a size that is a multiple of 16. Aligning the first member moves no member.
    fn pad_uniforms(&mut self, declaration: Span) {
        let prelude_bytes = self.wgsl(ShaderKind::PLAIN_SCREEN).len() - self.source.len();
        if let Some(start) =
            declaration.to_range().and_then(|it| it.start.checked_sub(prelude_bytes))
            && let Some((head, members)) = self.source[start..].split_once('{')
            && let Some((first, _)) = without_comments(members).split_once(':')
            && !first.contains("@align")
        {
            self.source.insert_str(start + head.len() + 1, "@align(16) ");
        }
    }

    /// The complete WGSL. The game's source comes last, so an unclosed brace is reported in it.
    pub fn wgsl(&self, kind: ShaderKind) -> String {
        complete_source(kind, &self.source)
    }

    pub fn write_uniform(&self, name: &'static str, numbers: &[f64], bytes: &mut [u8]) {
        let field = self.fields.iter().find(|(other, _)| other == name);
        let slots = field.map_or(&[][..], |(_, slots)| slots);
        // Setting a `vec3f` to a colour is allowed, and drops the alpha.
        if slots.len() < numbers.len() && (slots.len(), numbers.len()) != (3, 4) {
            let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
            if !warned.contains(&name) {
                warned.push(name);
                log::warn!("{} has no uniform {name:?} for {} numbers", self.name, numbers.len());
            }
        }
        for (&(offset, kind), &number) in slots.iter().zip(numbers) {
            bytes[offset..offset + 4].copy_from_slice(&match kind {
                ScalarKind::Sint => (number as i32).to_ne_bytes(),
                ScalarKind::Uint => (number as u32).to_ne_bytes(),
                _ => (number as f32).to_ne_bytes(),
            });
        }
    }

    pub fn error(&self, line: Option<u32>, cause: impl std::fmt::Display) -> Error {
        Error::Shader { name: self.name.clone(), line, cause: one_line(cause).replace(RENAMED, "") }
    }

    fn unchecked(name: &str, source: &str) -> Self {
        // Normalise line ends and invisible spaces, which shift line numbers or fail to parse.
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let source = source.replace(['\u{a0}', '\u{feff}', '\u{200b}'], " ");
        let (fields, image_offsets, warned) = Default::default();
        Self { name: name.to_owned(), source, uniform_bytes: 0, fields, image_offsets, warned }
    }

    fn check(&self, kind: ShaderKind) -> Result<Module, Error> {
        let wgsl = self.wgsl(kind);
        let line_of = |span: Span| {
            let offset = span.to_range()?.start.checked_sub(wgsl.len() - self.source.len())?;
            Some(self.source.get(..offset)?.matches('\n').count() as u32 + 1)
        };
        // An error outside the game's own source usually means `shade` is missing or mistyped.
        let error_at =
            |line: Option<u32>, cause: &str| self.error(line, line.map_or(SIGNATURE, |_| cause));
        let module = naga::front::wgsl::parse_str(&wgsl).map_err(|error| {
            error_at(error.labels().find_map(|(span, _)| line_of(span)), error.message())
        })?;
        let mut validator =
            Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32);
        validator.validate(&module).map_err(|error| {
            let causes = iter::successors(error.as_inner().source(), |&cause| cause.source());
            let cause = causes.last().map_or(error.to_string(), ToString::to_string);
            if let ValidationError::GlobalVariable { name, .. } = error.as_inner()
                && name == "uniforms"
            {
                return self.error(None, format!("its `Uniforms` cannot be a uniform: {cause}"));
            }
            error_at(error.spans().filter_map(|(span, _)| line_of(*span)).last(), &cause)
        })?;
        let globals = &module.global_variables;
        let bound = globals.iter().filter(|(_, global)| global.binding.is_some());
        let bindings = bound.map(|(handle, _)| globals.get_span(handle));
        let overrides = module.overrides.iter().map(|(it, _)| module.overrides.get_span(it));
        let forbidden_line = bindings.chain(overrides).find_map(line_of);
        match forbidden_line {
            None => Ok(module),
            line => Err(self.error(line, "values come in through `struct Uniforms` alone")),
        }
    }
}

struct Found<'a> {
    slots: &'a mut Vec<Slot>,
    images: &'a mut Vec<usize>,
}

fn find_slots(module: &Module, ty: Handle<Type>, offset: usize, found: &mut Found<'_>) {
    let slots = &mut *found.slots;
    let run = |start: usize, count: usize, kind| (0..count).map(move |at| (start + 4 * at, kind));
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) => slots.push((offset, scalar.kind)),
        TypeInner::Vector { size, scalar } => slots.extend(run(offset, size as usize, scalar.kind)),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = 4 * (rows as usize).next_power_of_two();
            let column = |index| run(offset + index * stride, rows as usize, scalar.kind);
            slots.extend((0..columns as usize).flat_map(column));
        }
        TypeInner::Array { base, size: ArraySize::Constant(count), stride } => {
            for index in 0..count.get() {
                find_slots(module, base, offset + (index * stride) as usize, found);
            }
        }
        TypeInner::Struct { ref members, .. } => {
            for member in members {
                let offset = offset + member.offset as usize;
                if member.name.as_deref() == Some("sprightly_handle") {
                    found.images.push(offset);
                }
                find_slots(module, member.ty, offset, found);
            }
        }
        _ => {}
    }
}
