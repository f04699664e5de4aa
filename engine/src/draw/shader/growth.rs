//! Refuses a shader that would swell without bound. naga copies a constant to each place that names
//! it, and drivers do the same with a function, so forty that double each other exhaust memory.

use std::ops::Range;

use foldhash::HashMap;

use super::limits::check_declarations;

const MAX_TOKENS: usize = 1 << 20;

/// A constant or a function.
struct Declaration {
    /// What follows its name.
    tokens: Range<usize>,
    is_function: bool,
    /// Written out in full. `Some(0)` while that is being counted, which ends a cycle.
    length: Option<usize>,
}

#[derive(Default)]
struct Shader<'a> {
    tokens: Vec<&'a str>,
    declarations: Vec<Declaration>,
    /// These can be named from anywhere.
    globals: HashMap<&'a str, usize>,
    /// The longest constant so far of each name. Ignoring scopes can only overestimate.
    longest: HashMap<&'a str, usize>,
    /// The constants that functions name. Those are copied once, however often a function is.
    copied: usize,
}

/// `code` has no comments.
pub(super) fn check_growth(code: &str) -> Result<(), String> {
    let mut shader = Shader::new(code);
    // Counting recurses through these.
    check_declarations(shader.globals.len())?;
    for index in 0..shader.declarations.len() {
        if shader.length(index).max(shader.copied) > MAX_TOKENS {
            return Err(format!(
                "with its constants and functions written out in full, it passes the limit of \
                 {MAX_TOKENS} words"
            ));
        }
    }
    Ok(())
}

impl<'a> Shader<'a> {
    fn new(code: &'a str) -> Self {
        let mut shader = Self { tokens: tokens(code).collect(), ..Self::default() };
        let (mut depth, mut constant, mut function) = (0_usize, None, None);
        for (at, &token) in shader.tokens.iter().enumerate() {
            let mut ended = None;
            match token {
                "const" => constant = Some(at + 1),
                "fn" => function = Some(at + 1),
                ";" => ended = constant.take(),
                "{" => depth += 1,
                "}" => {
                    depth = depth.saturating_sub(1);
                    ended = function.take_if(|_| depth == 0);
                }
                _ => {}
            }
            if let Some(name) = ended.filter(|name| *name < at) {
                if depth == 0 {
                    shader.globals.insert(shader.tokens[name], shader.declarations.len());
                }
                let (tokens, is_function) = (name + 1..at, token == "}");
                shader.declarations.push(Declaration { tokens, is_function, length: None });
            }
        }
        shader
    }

    fn length(&mut self, index: usize) -> usize {
        let Declaration { ref tokens, is_function, length } = self.declarations[index];
        if let Some(length) = length {
            return length;
        }
        let (tokens, mut total) = (tokens.clone(), 0_usize);
        self.declarations[index].length = Some(0);
        for at in tokens.clone() {
            let word = self.tokens[at];
            let (mut called, mut named) = (1, self.longest.get(word).map_or(0, |it| *it));
            match self.globals.get(word).copied() {
                Some(other) if self.declarations[other].is_function => called = self.length(other),
                Some(other) => named = named.max(self.length(other)),
                None => {}
            }
            if is_function {
                self.copied = self.copied.saturating_add(named);
            }
            total = total.saturating_add(if is_function { called } else { named.max(1) });
        }
        self.declarations[index].length = Some(total);
        if !is_function {
            let longest = self.longest.entry(self.tokens[tokens.start - 1]).or_default();
            *longest = total.max(*longest);
        }
        total
    }
}

/// The words, and the marks that end a declaration.
fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let is_mark = |letter: char| letter.is_ascii() && !letter.is_alphanumeric() && letter != '_';
    let ends_word = move |letter: char| is_mark(letter) || letter.is_whitespace();
    code.split_inclusive(ends_word)
        .flat_map(move |piece| {
            let (word, mark) = piece.split_at(piece.trim_end_matches(ends_word).len());
            [word, if [";", "{", "}"].contains(&mark) { mark } else { "" }]
        })
        .filter(|token| !token.is_empty())
}
