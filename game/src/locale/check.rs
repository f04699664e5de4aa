//! Finds the mistakes in a translation, by comparing it with the English.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fluent_syntax::ast::{
    Attribute, CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement,
    VariantKey,
};
use fluent_syntax::parser::parse;

use super::syntax::{self, SyntaxMistake};
use crate::content::line_at;

/// The parser recurses for each bracket, so far deeper nesting would overflow its stack.
const MAX_NESTING: usize = 50;
const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// Something that a message refers to. Each name is a slice of the file, which gives its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reference<'a> {
    Variable(&'a str),
    Message(&'a str, Option<&'a str>),
    Term(&'a str, Option<&'a str>),
    /// A function's name, and its argument if that is one string.
    Call(&'a str, Option<&'a str>),
    /// A variant's key, and the variable that chooses it.
    Variant(&'a str, &'a str),
    /// Up to one line of plain words.
    Text(&'a str),
}

#[derive(Default)]
pub struct Findings {
    /// Each mistake's line and cause, in order.
    pub mistakes: Vec<(usize, String)>,
    /// The messages that parse, but must not be used.
    pub broken: BTreeSet<String>,
}

/// A message or a term.
pub struct Definition<'a> {
    pub id: &'a str,
    is_term: bool,
    pub attributes: Vec<&'a str>,
    pub references: Vec<Reference<'a>>,
}

pub fn english() -> &'static BTreeMap<&'static str, Definition<'static>> {
    static ENGLISH: LazyLock<BTreeMap<&str, Definition<'_>>> = LazyLock::new(|| {
        definitions(lampthief_assets::ENGLISH.text).0.into_iter().map(|it| (it.id, it)).collect()
    });
    &ENGLISH
}

/// The error is a mistake for which the whole file must be left unread.
pub fn check(text: &str) -> Result<Findings, (usize, String)> {
    let mut depth = 0_usize;
    for (offset, bracket) in text.match_indices(['{', '}', '(', ')']) {
        depth = if matches!(bracket, "{" | "(") { depth + 1 } else { depth.saturating_sub(1) };
        if depth > MAX_NESTING {
            return Err((line_at(text, offset), format!("over {MAX_NESTING} brackets are open")));
        }
    }
    if text.starts_with("{\\rtf") {
        return Err((1, "it is rich text, so save it as plain text".to_owned()));
    }
    if let Some(offset) = text.find('\r').filter(|_| !text.contains('\n')) {
        return Err((line_at(text, offset), "its lines must end in LF or CR LF".to_owned()));
    }
    let (all, unparsed) = definitions(text);
    if all.is_empty() && unparsed.is_empty() {
        return Err((1, "the file has no messages".to_owned()));
    }
    let starts = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let line_of = |offset: usize| starts.partition_point(|&start| start < offset) + 1;
    let by_id = BTreeMap::from_iter(all.iter().map(|it| ((it.is_term, it.id), it)));
    let (mut seen, mut broken, mut mistakes) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for SyntaxMistake { offset, cause, is_stray } in unparsed {
        mistakes.push((line_of(offset), cause));
        // The parser keeps the part of a message that comes before a stray line.
        let before = all.partition_point(|it| offset_of(it.id) < offset);
        let cut_short = all[..before].last().filter(|_| is_stray);
        broken.extend(cut_short.map(|it| it.id.to_owned()));
    }
    for definition in &all {
        let is_repeat = !seen.insert((definition.is_term, definition.id));
        let repeat = is_repeat.then_some((definition.id, "is given twice"));
        if let Some((part, cause)) = repeat.or_else(|| mistake_in(definition, &by_id)) {
            let shown = String::from_iter(part.chars().take(40));
            mistakes.push((line_of(offset_of(part)), format!("\"{shown}\" {cause}")));
            broken.insert(definition.id.to_owned());
        }
    }
    mistakes.sort();
    Ok(Findings { mistakes, broken })
}

/// Returns the first part that is wrong, and what is wrong with it.
fn mistake_in<'a>(
    definition: &Definition<'a>,
    by_id: &BTreeMap<(bool, &str), &Definition<'_>>,
) -> Option<(&'a str, &'static str)> {
    let original = english().get(definition.id).filter(|_| !definition.is_term);
    if !definition.is_term {
        let Some(original) = original else {
            return Some((definition.id, "is not one of the game's messages"));
        };
        let is_unknown = |name: &&&str| **name != "gender" && !original.attributes.contains(name);
        if let Some(name) = definition.attributes.iter().find(is_unknown) {
            return Some((name, "is not an attribute of this message"));
        }
    }
    let lacks = |is_term, id, attribute: Option<&str>| {
        let found = by_id.get(&(is_term, id));
        found.is_none_or(|it| attribute.is_some_and(|name| !it.attributes.contains(&name)))
    };
    definition.references.iter().find_map(|&reference| match reference {
        Reference::Variable(name) => {
            let value = Reference::Variable(name.strip_suffix("-gender").unwrap_or(name));
            let is_unknown = original.is_some_and(|it| !it.references.contains(&value));
            is_unknown.then_some((name, "is not a value that this message is given"))
        }
        Reference::Message(id, _) | Reference::Term(id, _) if id == definition.id => {
            Some((id, "refers to itself"))
        }
        Reference::Message(id, attribute) => lacks(false, id, attribute)
            .then_some((id, "is not in this file. A value starts with $")),
        Reference::Term(id, attribute) => {
            lacks(true, id, attribute).then_some((id, "is not in this file"))
        }
        Reference::Call("KEY", Some(action)) => {
            let is_unknown = !english().contains_key(&*format!("action-{action}"));
            is_unknown
                .then_some((action, "is not an action. Each has a message, such as action-wait"))
        }
        Reference::Call(name, _) => Some((name, "must be KEY, with an action in quotes")),
        Reference::Variant(key, variable) => {
            let is_unknown = matches!(variable, "count" | "damage") && !PLURALS.contains(&key);
            is_unknown.then_some((key, "is not zero, one, two, few, many, other or a number"))
        }
        Reference::Text(words) => mistake_in_text(words, original),
    })
}

/// Finds what is valid as plain words, but was meant as syntax.
fn mistake_in_text<'a>(
    words: &'a str,
    original: Option<&Definition<'_>>,
) -> Option<(&'a str, &'static str)> {
    let id = words.split_once('=').map(|(id, _)| id.trim());
    if let Some(id) = id.filter(|id| english().contains_key(id)) {
        return Some((id, "is a message, so it must not be indented"));
    }
    let mut names = words
        .split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next());
    let references = &original?.references;
    let name = names.find(|name| references.contains(&Reference::Variable(name)))?;
    Some((name, "is a value, so it needs braces round it and its $"))
}

/// Returns what parses, and the mistakes in the rest.
pub fn definitions(text: &str) -> (Vec<Definition<'_>>, Vec<SyntaxMistake>) {
    let (resource, errors) =
        parse(text).map_or_else(|partial| partial, |whole| (whole, Vec::new()));
    let mut all = Vec::new();
    for entry in &resource.body {
        let (id, value, attributes) = match entry {
            Entry::Message(it) => (it.id.name, it.value.as_ref(), &it.attributes),
            Entry::Term(it) => (it.id.name, Some(&it.value), &it.attributes),
            _ => continue,
        };
        let mut references = Vec::new();
        for pattern in value.into_iter().chain(attributes.iter().map(|it| &it.value)) {
            add_pattern(pattern, &mut references);
        }
        let attributes = attributes.iter().map(|Attribute { id, .. }| id.name).collect();
        all.push(Definition {
            id,
            is_term: matches!(entry, Entry::Term(_)),
            attributes,
            references,
        });
    }
    (all, syntax::mistakes(text, &errors))
}

fn add_pattern<'a>(pattern: &Pattern<&'a str>, found: &mut Vec<Reference<'a>>) {
    for element in &pattern.elements {
        match element {
            PatternElement::Placeable { expression } => add_expression(expression, found),
            PatternElement::TextElement { value } => found.push(Reference::Text(value)),
        }
    }
}

fn add_expression<'a>(expression: &Expression<&'a str>, found: &mut Vec<Reference<'a>>) {
    let inline = match expression {
        Expression::Inline(inline) => inline,
        Expression::Select { selector, variants } => {
            for variant in variants {
                if let InlineExpression::VariableReference { id } = selector
                    && let VariantKey::Identifier { name } = variant.key
                {
                    found.push(Reference::Variant(name, id.name));
                }
                add_pattern(&variant.value, found);
            }
            selector
        }
    };
    match inline {
        InlineExpression::VariableReference { id } => found.push(Reference::Variable(id.name)),
        InlineExpression::MessageReference { id, attribute } => {
            found.push(Reference::Message(id.name, attribute.as_ref().map(|it| it.name)));
        }
        InlineExpression::TermReference { id, attribute, .. } => {
            found.push(Reference::Term(id.name, attribute.as_ref().map(|it| it.name)));
        }
        InlineExpression::FunctionReference { id, arguments: CallArguments { positional, .. } } => {
            let argument = match positional[..] {
                [InlineExpression::StringLiteral { value }] => Some(value),
                _ => None,
            };
            found.push(Reference::Call(id.name, argument));
        }
        InlineExpression::Placeable { expression } => add_expression(expression, found),
        InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
    }
}
