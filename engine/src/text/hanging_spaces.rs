//! Makes the spaces at a wrap take no room, so that they neither shift an aligned line nor indent
//! the next. cosmic-text does that for only one space, and only before a word that fits a line.
//!
//! It works through letter spacing, which leaves every glyph's byte offset as it is.

use glyphon::{AttrsOwned, Buffer, BufferLine, FontSystem};

/// `buffer` must be laid out already, and is laid out again if that is needed.
pub(super) fn hang_spaces(buffer: &mut Buffer, system: &mut FontSystem) {
    for find_edits in [merge_runs, hide_line_ends] {
        let mut is_changed = false;
        for line in &mut buffer.lines {
            let edits = find_edits(line);
            is_changed |= !edits.is_empty();
            widen_spaces(line, &edits);
        }
        if is_changed {
            buffer.shape_until_scroll(system, false);
        }
    }
}

/// The byte offset of a space, and the ems to add to its width.
type Edit = (usize, f32);

/// Moves the width of each run of spaces to its last one. An indent is left as it is.
fn merge_runs(line: &BufferLine) -> Vec<Edit> {
    let Some(shape) = line.shape_opt().filter(|_| line.text().trim_start().contains("  ")) else {
        return Vec::new();
    };
    let (text, indent) = (line.text(), line.text().len() - line.text().trim_start().len());
    let glyphs = shape.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs);
    let spaces = glyphs.filter(|it| it.start > indent && text.get(it.start..it.end) == Some(" "));
    let mut spaces: Vec<Edit> = spaces.map(|space| (space.start, space.x_advance)).collect();
    spaces.sort_by_key(|(start, _)| *start);
    let mut edits = Vec::new();
    for run in spaces.chunk_by(|a, b| a.0 + 1 == b.0) {
        if let [earlier @ .., (last, _)] = run
            && !earlier.is_empty()
        {
            edits.extend(earlier.iter().map(|&(start, width)| (start, -width)));
            edits.push((*last, earlier.iter().map(|(_, width)| width).sum()));
        }
    }
    edits
}

/// Takes the width from each space that still ends a wrapped line.
fn hide_line_ends(line: &BufferLine) -> Vec<Edit> {
    let Some([wrapped @ .., _]) = line.layout_opt().map(Vec::as_slice) else { return Vec::new() };
    let ends = wrapped.iter().filter_map(|it| it.glyphs.iter().max_by_key(|glyph| glyph.start));
    let spaces = ends.filter(|it| it.w > 0.0 && line.text().get(it.start..it.end) == Some(" "));
    spaces.map(|space| (space.start, -space.w / space.font_size)).collect()
}

fn widen_spaces(line: &mut BufferLine, edits: &[Edit]) {
    if edits.is_empty() {
        return;
    }
    let mut list = line.attrs_list().clone();
    for &(start, ems) in edits {
        let old = list.get_span(start);
        let spacing = old.letter_spacing_opt.map_or(0.0, |spacing| spacing.0) + ems;
        let widened = AttrsOwned::new(&old.letter_spacing(spacing));
        list.add_span(start..start + 1, &widened.as_attrs());
    }
    line.set_attrs_list(list);
}
