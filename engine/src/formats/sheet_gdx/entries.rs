//! The syntax of an atlas: a line with a name, and then a `key: values` line for each field.

use std::iter;

use crate::files::text::numbered_lines;

/// Real entries have up to nine. Any more are the game's own.
const MAX_FIELDS: usize = 64;

/// A page or a region.
pub(super) struct Entry<'a> {
    pub line: usize,
    pub name: &'a str,
    /// Whether it is the first entry, or comes after a blank line.
    pub starts_block: bool,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    line: usize,
    key: &'a str,
    values: &'a str,
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    // Fields may come before the first page. A page's name has a colon too if it is a full path.
    let is_header = |line: &str| line.contains(':') && !line.contains(['/', '\\']);
    let mut lines = numbered_lines(text).skip_while(move |(_, line)| is_header(line)).peekable();
    let mut last_line = None;
    iter::from_fn(move || {
        let (line, name) = lines.next()?;
        let starts_block = last_line != Some(line - 1);
        last_line = Some(line);
        let mut fields = Vec::new();
        while let Some(&(line, text)) = lines.peek()
            && let Some((key, values)) = text.split_once(':')
            && !values.starts_with(['/', '\\'])
        {
            if fields.len() < MAX_FIELDS {
                fields.push(Field { line, key: key.trim_end(), values: values.trim_start() });
            }
            last_line = Some(line);
            lines.next();
        }
        Some(Entry { line, name, starts_block, fields })
    })
}

impl<'a> Entry<'a> {
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.field(key).map(|field| field.values)
    }

    /// Rounds, since a packer that scales its output writes fractions of a pixel.
    pub fn numbers<T: TryFrom<i64>, const N: usize>(
        &self,
        key: &str,
    ) -> Result<Option<[T; N]>, String> {
        let Some(&Field { line, values, .. }) = self.field(key) else { return Ok(None) };
        let number = |text: &str| {
            let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite())?;
            T::try_from(number.round() as i64).ok()
        };
        let numbers: Option<Vec<_>> = values.split(',').take(N + 1).map(number).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            Some(numbers) => Ok(Some(numbers)),
            None => Err(format!("line {line}: {key} cannot be \"{values:.40}\"")),
        }
    }

    fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.key == key)
    }
}
