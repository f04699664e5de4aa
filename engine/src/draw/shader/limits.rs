//! Refuses a shader that would overflow the stack. naga and its backends recurse over brackets,
//! chains of operators, `else if` and dependent declarations, but naga limits only brackets.

const MAX_BYTES: usize = 256 << 10;
const MAX_DEPTH: usize = 100;
const MAX_DECLARATIONS: usize = 500;

/// Estimates the depth of the syntax tree within one pair of brackets. Each chained operator adds a
/// level, so a sum's depth is its number of terms plus the depth of its deepest term.
#[derive(Default)]
struct Level {
    /// The length of the current `else` chain. The parser nests each branch in the one before.
    branches: usize,
    terms: usize,
    deepest_term: usize,
    factors: usize,
    deepest_factor: usize,
    /// The greatest depth among the finished statements and arguments at this level.
    deepest_item: usize,
}

impl Level {
    fn term(&self) -> usize {
        self.deepest_term.max(self.factors + self.deepest_factor)
    }

    fn depth(&self) -> usize {
        self.deepest_item.max(self.branches + self.terms + self.term())
    }

    fn next_term(&self) -> Self {
        let (terms, deepest_term) = (self.terms + 1, self.term());
        Self { terms, deepest_term, factors: 0, deepest_factor: 0, ..*self }
    }

    fn next_item(&self) -> Self {
        Self { deepest_item: self.depth(), ..Self::default() }
    }
}

pub(super) fn check_limits(source: &str) -> Result<(), String> {
    if source.len() > MAX_BYTES {
        return Err(format!("it passes the limit of {} KiB", MAX_BYTES >> 10));
    }
    Ok(())
}

/// `code` must have had its comments removed.
pub(super) fn check_depth(code: &str) -> Result<(), String> {
    let (mut level, mut outer, mut declarations) = (Level::default(), Vec::new(), 0);
    for (at, letter) in code.char_indices() {
        match letter {
            '(' | '[' | '{' => outer.push(std::mem::take(&mut level)),
            ')' | ']' | '}' => {
                let inner = level.depth() + 1;
                level = outer.pop().unwrap_or_default();
                level.deepest_factor = level.deepest_factor.max(inner);
                level.factors += usize::from(letter == ']');
                if letter == '}' {
                    let has_else = code[at + 1..].trim_start().starts_with("else");
                    let branches = if has_else { level.branches + 1 } else { 0 };
                    level = Level { branches, ..level.next_item() };
                }
            }
            '+' | '-' | '<' | '>' | '&' | '|' | '^' => level = level.next_term(),
            '*' | '/' | '%' | '.' | '!' | '~' => level.factors += 1,
            ',' | ';' => level = level.next_item(),
            _ => continue,
        }
        declarations += usize::from(outer.is_empty() && matches!(letter, ';' | '}'));
        if outer.len() + level.depth() > MAX_DEPTH {
            return Err(format!(
                "its nesting, or a chain of operators, passes the limit of {MAX_DEPTH}"
            ));
        }
        if declarations > MAX_DECLARATIONS {
            return Err(format!("it passes the limit of {MAX_DECLARATIONS} declarations"));
        }
    }
    Ok(())
}
