//! LaTeX's `\boxed{}`, which usually holds a model's answer, but may only emphasise some cells.

use std::ops::Range;

use memchr::memmem;

use super::Context;
use super::labels::last_row_number;
use super::markup::without_markup;
use super::runs::cell_runs;

pub const OPENING: &[u8] = br"\boxed{";
/// How far before a box to look for the cells that it stands among. This is room for a line or two.
const REACH: usize = 200;

/// What is inside each box that is not inside another. If a box is never closed, the range goes on
/// to the end of the text.
pub fn insides(text: &[u8]) -> Vec<Range<usize>> {
    let (mut insides, mut end) = (Vec::new(), 0);
    while let Some(at) = memmem::find(&text[end..], OPENING) {
        let start = end + at + OPENING.len();
        end = start + len_up_to_the_closing_brace(&text[start..]);
        insides.push(start..end);
    }
    insides
}

fn len_up_to_the_closing_brace(text: &[u8]) -> usize {
    let mut depth = 0;
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return at,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// Whether a box has only cells, and they go on from those before it, as in `1 2 \boxed{3} 4`.
pub fn is_part_of_a_grid(text: &[u8], inside: Range<usize>, context: Context) -> bool {
    let start = inside.start - OPENING.len();
    let before = &text[start.saturating_sub(REACH)..start];
    has_only_cells(&text[inside], context) && ends_inside_a_grid(before, context)
}

fn has_only_cells(text: &[u8], context: Context) -> bool {
    let runs = cell_runs(&without_markup(text), context);
    matches!(&runs[..], [run] if !run.follows_words && !run.precedes_words)
}

/// Whether a text ends with cells or with a row's label. If a blank line comes after those cells,
/// they count only if they are in a box too.
fn ends_inside_a_grid(text: &[u8], context: Context) -> bool {
    let mut is_above_a_blank_line = false;
    for (lines_up, line) in text.rsplit(|&byte| byte == b'\n').enumerate() {
        let plain = without_markup(line);
        if cell_runs(&plain, context).last().is_some_and(|run| !run.precedes_words) {
            return !is_above_a_blank_line || memmem::find(line, OPENING).is_some();
        }
        if plain.iter().any(u8::is_ascii_alphanumeric) {
            return lines_up == 0 && last_row_number(&plain).is_some();
        }
        is_above_a_blank_line |= lines_up > 0 && line.trim_ascii().is_empty();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::context;

    fn is_the_last_in_a_grid(text: &str) -> bool {
        is_part_of_a_grid(text.as_bytes(), insides(text.as_bytes()).pop().unwrap(), context())
    }

    #[test]
    fn a_box_ends_at_its_own_brace() {
        let text = r"\boxed{\text{a} \boxed{1}} and \boxed{2";
        let found = insides(text.as_bytes()).into_iter().map(|inside| &text[inside]);
        assert!(found.eq([r"\text{a} \boxed{1}", "2"]));
    }

    #[test]
    fn a_box_among_cells_is_part_of_their_grid() {
        assert!(is_the_last_in_a_grid(r"1 & 2 & \boxed{3}"));
        assert!(is_the_last_in_a_grid(r"Row 2: \boxed{3 4 1 2}"));
        assert!(is_the_last_in_a_grid("\\boxed{1 2 3 4}\n\n\\boxed{3 4 1 2}"));
    }

    #[test]
    fn a_box_after_words_or_with_words_is_not() {
        assert!(!is_the_last_in_a_grid(r"It is \boxed{3}"));
        assert!(!is_the_last_in_a_grid("1 2 3 4\n\\boxed{none}"));
        assert!(!is_the_last_in_a_grid("1 2 3 4\n\n\\boxed{3 4 1 2}"));
    }
}
