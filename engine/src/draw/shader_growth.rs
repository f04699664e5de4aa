//! Refuses a shader that would swell without bound. naga copies a constant to each place that names
//! it, and drivers do the same with a function, so forty that double each other exhaust memory.

use std::ops::Range;

use foldhash::HashMap;

const MAX_TOKENS: usize = 1 << 20;

/// A constant or a function.
struct Declaration {
    /// What follows its name.
    tokens: Range<usize>,
    /// Written out in full. `Some(0)` while that is being counted, which ends a cycle.
    length: Option<usize>,
}

#[derive(Default)]
struct Shader<'a> {
    tokens: Vec<&'a str>,
    declarations: Vec<Declaration>,
    /// These can be named from anywhere.
    globals: HashMap<&'a str, usize>,
    /// The longest so far of each name. Ignoring scopes can only overestimate.
    longest: HashMap<&'a str, usize>,
}

/// `code` has no comments, and few enough declarations at its top level to recurse over.
pub(super) fn check_growth(code: &str) -> Result<(), String> {
    let mut shader = Shader::new(code);
    for index in 0..shader.declarations.len() {
        if shader.length(index) > MAX_TOKENS {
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
                shader.declarations.push(Declaration { tokens: name + 1..at, length: None });
            }
        }
        shader
    }

    fn length(&mut self, index: usize) -> usize {
        let Declaration { tokens, length } = &mut self.declarations[index];
        if let Some(length) = *length {
            return length;
        }
        *length = Some(0);
        let (name, mut total) = (self.tokens[tokens.start - 1], 0_usize);
        for at in tokens.clone() {
            let word = self.tokens[at];
            let global = self.globals.get(word).copied().map_or(1, |other| self.length(other));
            total = total.saturating_add(global.max(self.longest.get(word).map_or(0, |it| *it)));
        }
        self.declarations[index].length = Some(total);
        let longest = self.longest.entry(name).or_default();
        *longest = total.max(*longest);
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
