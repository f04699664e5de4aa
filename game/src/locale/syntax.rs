//! Finds the place and the cause of a Fluent syntax error, which the parser often reports only
//! by its effect on an earlier or a later line.

use fluent_syntax::parser::{ErrorKind, ParserError};

pub struct SyntaxMistake {
    /// In bytes from the start of the file.
    pub offset: usize,
    pub cause: String,
    /// Whether it is in lines that were meant to continue the message above.
    pub is_stray: bool,
}

pub fn mistakes(text: &str, errors: &[ParserError]) -> Vec<SyntaxMistake> {
    errors.iter().map(|error| explain(text, error)).collect()
}

fn explain(text: &str, error: &ParserError) -> SyntaxMistake {
    let range = error.slice.as_ref().unwrap_or(&error.pos);
    let (start, rest) = (range.start, text.get(range.start..).unwrap_or_default());
    let is_stray = !starts_entry(rest);
    let mut offset = start;
    for line in rest.split_inclusive('\n') {
        if offset > start && offset >= range.end {
            break;
        }
        if let Some(cause) = cause_in(line) {
            return SyntaxMistake { offset, cause: cause.to_owned(), is_stray };
        }
        offset += line.len();
    }
    // An unclosed brace is noticed only in the next message, so the place is kept within its own.
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let indented = lines.take_while(|line| line.starts_with(' ')).map(str::len);
    let end = start + (first.len() + indented.sum::<usize>()).saturating_sub(1);
    let cause = match error.kind {
        ErrorKind::ForbiddenCallee => "the only function is KEY, in capitals".to_owned(),
        _ => error.to_string().replace(char::is_control, " "),
    };
    SyntaxMistake { offset: error.pos.start.min(end), cause, is_stray }
}

/// Whether text starts with a comment, a term, or what may be a message's name.
fn starts_entry(text: &str) -> bool {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let (name, after) = text.split_at(text.find(|it| !is_in_name(it)).unwrap_or(text.len()));
    let is_name = name.contains('-') || after.trim_start_matches(' ').starts_with('=');
    text.starts_with('#') || (!name.is_empty() && is_name)
}

fn cause_in(line: &str) -> Option<&'static str> {
    let indent = &line[..line.len() - line.trim_start().len()];
    let argument = line.split_once("KEY(").map(|(_, rest)| rest.trim_start());
    if line.trim().is_empty() {
        None
    } else if indent.contains(|letter| letter != ' ') {
        Some("indent with ordinary spaces, not tabs")
    } else if indent.is_empty()
        && !starts_entry(line)
        && !line.starts_with(['}', '[', '*', '.', '{'])
    {
        Some("indent a line that continues a message")
    } else if argument.is_some_and(|rest| !rest.starts_with('"')) {
        Some("put KEY's action in straight double quotes")
    } else {
        None
    }
}
