//! Checks a custom shader and finds where its uniforms go, with no GPU.

use std::error::Error as _;
use std::iter;
use std::sync::{Mutex, PoisonError};

use naga::valid::{Capabilities, ValidationError, ValidationFlags, Validator};
use naga::{ArraySize, Handle, Module, ScalarKind, Span, Type, TypeInner};
use sprightly_shaders::{AVERAGED_SPRITE, NEAREST_SPRITE, PRELUDE, SCREEN_PASS, SHADED_SPRITE};

use super::limits::{check_depth, check_limits};
use crate::draw::batch::Filter;
use crate::error::{Error, one_line};

pub(crate) const MAX_UNIFORM_BYTES: usize = 1024;
const SIGNATURE: &str = "it must define `fn shade(pixel: Pixel) -> vec4f`";

/// Whether a shader is applied to sprites or to the whole screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShaderKind {
    Sprites(Filter),
    Screen,
}

/// The offset and type of one number among the uniforms.
type Slot = (usize, ScalarKind);

#[derive(Debug)]
pub(crate) struct Program {
    pub name: String,
    source: String,
    pub uniform_bytes: usize,
    fields: Vec<(String, Vec<Slot>)>,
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
        program.check(ShaderKind::Sprites(Filter::Blended))?;
        let module = program.check(ShaderKind::Screen)?;
        let uniforms = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Uniforms"));
        if let Some((_, Type { inner: TypeInner::Struct { members, span }, .. })) = uniforms {
            program.uniform_bytes = *span as usize;
            if program.uniform_bytes > MAX_UNIFORM_BYTES {
                let cause =
                    format!("its uniforms take {span} bytes, and the most is {MAX_UNIFORM_BYTES}");
                return Err(program.error(None, cause));
            }
            program.fields.extend(members.iter().map(|member| {
                let mut slots = Vec::new();
                find_slots(&module, member.ty, member.offset as usize, &mut slots);
                (member.name.clone().unwrap_or_default(), slots)
            }));
        }
        Ok(program)
    }

    /// The complete WGSL. The game's source comes last, so an unclosed brace is reported in it.
    pub fn wgsl(&self, kind: ShaderKind) -> String {
        let stage = match kind {
            ShaderKind::Sprites(Filter::Nearest) => NEAREST_SPRITE,
            ShaderKind::Sprites(Filter::Blended) => SHADED_SPRITE,
            ShaderKind::Sprites(Filter::Averaged) => AVERAGED_SPRITE,
            ShaderKind::Screen => SCREEN_PASS,
        };
        let no_uniforms = "struct Uniforms { sprightly_unused: vec4f }\n";
        let uniforms = if declares_uniforms(&self.source) { "" } else { no_uniforms };
        [PRELUDE, stage, uniforms, &self.source].concat()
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
        Error::Shader { name: self.name.clone(), line, cause: one_line(cause) }
    }

    fn unchecked(name: &str, source: &str) -> Self {
        // Normalise line ends and invisible spaces, which shift line numbers or fail to parse.
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let source = source.replace(['\u{a0}', '\u{feff}', '\u{200b}'], " ");
        let warned = Mutex::default();
        Self { name: name.to_owned(), source, uniform_bytes: 0, fields: Vec::new(), warned }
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

fn declares_uniforms(source: &str) -> bool {
    let code = without_comments(source);
    let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words = words.filter(|word| !word.is_empty());
    words.clone().zip(words.skip(1)).any(|pair| pair == ("struct", "Uniforms"))
}

/// Replaces each comment with spaces. In WGSL, block comments can nest.
fn without_comments(source: &str) -> String {
    let (mut code, mut depth, mut rest) = (String::new(), 0_usize, source);
    while let Some(letter) = rest.chars().next() {
        let (length, kept) = match rest.as_bytes() {
            [b'/', b'/', ..] if depth == 0 => (rest.find('\n').unwrap_or(rest.len()), ' '),
            [b'/', b'*', ..] => {
                depth += 1;
                (2, ' ')
            }
            [b'*', b'/', ..] if depth > 0 => {
                depth -= 1;
                (2, ' ')
            }
            _ => (letter.len_utf8(), if depth == 0 { letter } else { ' ' }),
        };
        code.push(kept);
        rest = &rest[length..];
    }
    code
}

fn find_slots(module: &Module, ty: Handle<Type>, offset: usize, slots: &mut Vec<Slot>) {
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
                find_slots(module, base, offset + (index * stride) as usize, slots);
            }
        }
        TypeInner::Struct { ref members, .. } => {
            for member in members {
                find_slots(module, member.ty, offset + member.offset as usize, slots);
            }
        }
        _ => {}
    }
}
