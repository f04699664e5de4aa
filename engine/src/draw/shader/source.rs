//! Puts together the WGSL that goes before a custom shader.

use std::sync::LazyLock;

use foldhash::HashSet;
use sprightly_shaders as wgsl;

use crate::draw::batch::Filter;

/// What a shader is applied to. Each flag is a constant in the WGSL, since a software driver pays
/// for a branch that it never takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShaderKind {
    Sprites {
        filter: Filter,
        has_shapes: bool,
        has_mask: bool,
        /// Whether the light can pass white.
        has_bright_light: bool,
        has_normals: bool,
    },
    Screen {
        /// Whether it reads a picture whose pixels are not those that it draws on.
        resamples: bool,
        /// Whether it shades only part of what it draws on, and copies the rest.
        is_partial: bool,
        has_mask: bool,
    },
}

impl ShaderKind {
    pub const PLAIN_SPRITES: Self = Self::Sprites {
        filter: Filter::Blended,
        has_shapes: false,
        has_mask: false,
        has_bright_light: false,
        has_normals: false,
    };
    pub const PLAIN_SCREEN: Self =
        Self::Screen { resamples: false, is_partial: false, has_mask: false };
}

/// `source` comes last, so an unclosed brace is reported in it.
pub(super) fn complete_source(kind: ShaderKind, source: &str) -> String {
    let constant = |name: &str, value: bool| format!("const SPRIGHTLY_{name} = {value};\n");
    let mut all = wgsl::PRELUDE.to_owned();
    match kind {
        ShaderKind::Sprites { filter, has_shapes, has_mask, has_bright_light, has_normals } => {
            all += &constant("AVERAGES", filter == Filter::Averaged);
            all += &constant("HAS_MASK", has_mask);
            all += &constant("HAS_BRIGHT_LIGHT", has_bright_light);
            all += &constant("HAS_NORMALS", has_normals);
            all += match filter {
                Filter::Nearest => wgsl::NEAREST_SPRITE,
                Filter::Blended => wgsl::SHADED_SPRITE,
                Filter::Averaged => wgsl::AVERAGED_SPRITE,
            };
            all += if has_shapes { wgsl::SHAPE_FRAGMENT } else { "" };
        }
        ShaderKind::Screen { resamples, is_partial, has_mask } => {
            all += &constant("HAS_MASK", has_mask);
            all += &constant("RESAMPLES", resamples);
            all += &constant("IS_PARTIAL", is_partial);
            all += wgsl::SCREEN_PASS;
        }
    }
    let declared = declared_names(source);
    for (name, declaration) in wgsl::OPTIONAL_NAMES {
        if !declared.iter().any(|other| other == name) {
            all += declaration;
        }
    }
    all + source
}

/// Goes before each of a game's names that would hide one of WGSL's own from the engine's code.
pub(super) const RENAMED: &str = "sprightly_game_";

/// Renames what `source` declares under the name of a built-in function that the engine calls, such
/// as `saturate`. No line moves.
pub(super) fn renamed(source: &str) -> String {
    static CALLED: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let all = [wgsl::PRELUDE, wgsl::AVERAGED_SPRITE, wgsl::SHAPE_FRAGMENT, wgsl::SCREEN_PASS];
        let all = without_comments(&all.concat());
        let (calls, own) = (pieces(&all).filter(|it| it.1.ends_with('(')), declared_names(&all));
        let built_in = calls.map(|(word, _)| word.to_owned()).filter(|word| !own.contains(word));
        built_in.filter(|word| word != "shade").collect()
    });
    let mut clashes = declared_names(source);
    clashes.retain(|name| CALLED.contains(name));
    let prefix = |word: &str| if clashes.iter().any(|it| it == word) { RENAMED } else { "" };
    pieces(source).flat_map(|(word, piece)| [prefix(word), piece]).collect()
}

/// Cuts `code` after each character that is not in a name. Gives each piece's name, and all of it.
fn pieces(code: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    code.split_inclusive(ends_word).map(move |piece| (piece.trim_end_matches(ends_word), piece))
}

/// The names that `source` declares outside any function.
fn declared_names(source: &str) -> Vec<String> {
    let (mut names, mut depth, mut awaits_name) = (Vec::new(), 0, false);
    for (word, piece) in pieces(&without_comments(source)) {
        if depth == 0 && !word.is_empty() && word != "private" {
            if awaits_name {
                names.push(word.to_owned());
            }
            awaits_name = ["alias", "const", "fn", "struct", "var"].contains(&word);
        }
        depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
    }
    names
}

/// Replaces each comment with spaces. In WGSL, block comments can nest.
pub(super) fn without_comments(source: &str) -> String {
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
