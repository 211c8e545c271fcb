//! Parses grids whose empty cells are spaces, so that cells can only be identified by their
//! positions in the line.

use super::characters::{is_bar, is_blank, is_space, split};
use crate::board::text::characters;

type RowOfCells<'a> = Vec<&'a [u8]>;

/// How cells are set out between two bars.
#[derive(Clone, Copy)]
struct Spacing {
    /// The number of spaces between a bar and the cell next to it.
    margin: usize,
    /// The distance from one cell to the next.
    pitch: usize,
}

/// The supported spacings: `|123|`, `| 123 |`, `|1 2 3|`, `| 1 2 3 |` and `| 1  2  3 |`.
const SPACINGS: [Spacing; 5] = [
    Spacing { margin: 0, pitch: 1 },
    Spacing { margin: 1, pitch: 1 },
    Spacing { margin: 0, pitch: 2 },
    Spacing { margin: 1, pitch: 2 },
    Spacing { margin: 1, pitch: 3 },
];

/// Returns the cells of each row, or `None` unless there is exactly one way to align them.
pub fn rows<'a>(lines: &[&'a [u8]], width: usize) -> Option<Vec<RowOfCells<'a>>> {
    if lines.iter().any(|line| characters(line).any(is_bar)) {
        framed(lines, width)
    } else {
        indented(lines, width)
    }
}

/// Returns the cells of a single line, if it could be a row of a grid whose empty cells are spaces.
pub fn row(line: &[u8], width: usize) -> Option<RowOfCells<'_>> {
    if characters(line).any(is_bar) {
        return framed(&[line], width)?.pop();
    }
    let mut indent: RowOfCells = characters(line).collect();
    let cells = indent.split_off(indent.len().checked_sub(width)?);
    indent.into_iter().all(is_space).then_some(cells)
}

/// Splits rows without bars, such as `XO `, in which every character after the indent is a cell.
fn indented<'a>(lines: &[&'a [u8]], width: usize) -> Option<Vec<RowOfCells<'a>>> {
    let indent = characters(lines.first()?).count().checked_sub(width)?;
    let row = |line: &&'a [u8]| {
        let row: RowOfCells = characters(line).collect();
        let is_indented = row.len() == indent + width && row[..indent].iter().all(|c| is_space(c));
        is_indented.then(|| row[indent..].to_vec())
    };
    let rows: Vec<RowOfCells> = lines.iter().map(row).collect::<Option<_>>()?;
    // An editor may have stripped a last column of spaces, which would make the indent look
    // shorter. A row that starts with a non-space or ends with a space rules that out.
    let is_anchored = |row: &RowOfCells| !is_space(row[0]) || is_space(row[width - 1]);
    // The indent is also ambiguous if the cells could be spaced out. `  X  ` could be three cells
    // with spaces between them, and `    O ` could be three cells with a space after each.
    let fits_spaced = |after: usize| {
        let has_gaps =
            |row: &RowOfCells| row.iter().rev().skip(1 - after).step_by(2).all(|it| is_space(it));
        rows.iter().all(has_gaps)
    };
    let is_in_doubt = |row: &RowOfCells| !row[..width - 1].iter().all(|cell| is_space(cell));
    let may_be_spaced = rows.iter().any(is_in_doubt)
        && ((indent + 1 >= width && fits_spaced(0))
            || (indent >= width && (indent - width).is_multiple_of(2) && fits_spaced(1)));
    (indent == 0 || (rows.iter().any(is_anchored) && !may_be_spaced)).then_some(rows)
}

/// Returns the cells of a row that are directly under the column names in `heading`. The rest of
/// the line must be spaces, apart from a label at either end. For example, under `  a b c`, the
/// line `2   X` has the cells space, X and space.
pub fn under<'a>(heading: &[u8], line: &'a [u8], width: usize) -> Option<RowOfCells<'a>> {
    let is_last =
        |&at: &usize| heading[at] != b' ' && heading.get(at + 1).is_none_or(|&next| next == b' ');
    let columns: Vec<_> = (0..heading.len()).filter(is_last).collect();
    let (&first, &last) = columns.first().zip(columns.last()).filter(|_| columns.len() == width)?;
    let text: RowOfCells = characters(line).collect();
    let is_cell_or_space =
        |at: usize| columns.contains(&at) || text.get(at).is_none_or(|c| is_space(c));
    let outside = text.iter().take(first).chain(text.iter().skip(last + 1));
    let label = outside.filter(|character| !is_space(character)).count();
    ((1..=4).contains(&label) && (first.saturating_sub(1)..=last + 1).all(is_cell_or_space))
        .then(|| columns.iter().map(|&at| text.get(at).copied().unwrap_or(b" ")).collect())
}

/// Splits rows such as `| 4   5 |   2   |`, in which the bars show where each cell is.
fn framed<'a>(lines: &[&'a [u8]], width: usize) -> Option<Vec<RowOfCells<'a>>> {
    let lines: Vec<RowOfCells> = lines.iter().map(|line| split(line, is_bar)).collect();
    let count = lines[0].len();
    if lines.iter().any(|line| line.len() != count) {
        return None;
    }
    let may_have_border =
        count > 2 && lines.iter().all(|line| is_blank(line[0]) && is_blank(line[count - 1]));
    let with_border = |has_border: bool| {
        let boxes = if has_border { count - 2 } else { count };
        // If bars separate all the cells, they are fields and need not line up. `cut` handles
        // those.
        if !width.is_multiple_of(boxes) || boxes == width {
            return None;
        }
        let indent = |line: &RowOfCells| characters(line[0]).count();
        if !has_border && lines.iter().any(|line| indent(line) != indent(&lines[0])) {
            return None;
        }
        let mut readings = SPACINGS.iter().filter_map(|spacing| {
            let rows = lines.iter().map(|line| spacing.row(line, has_border, width / boxes));
            rows.collect::<Option<Vec<_>>>()
        });
        let first = readings.next()?;
        readings.all(|other| other == first).then_some(first)
    };
    may_have_border.then(|| with_border(true)).flatten().or_else(|| with_border(false))
}

impl Spacing {
    /// Returns the cells of a line that has been split at its bars. Each piece, or box, has
    /// `per_box` cells.
    fn row<'a>(
        self,
        line: &[&'a [u8]],
        has_border: bool,
        per_box: usize,
    ) -> Option<RowOfCells<'a>> {
        let span = (per_box - 1) * self.pitch + 1;
        let boxes = if has_border { &line[1..line.len() - 1] } else { line };
        let mut row = Vec::new();
        for (at, text) in boxes.iter().enumerate() {
            let text: RowOfCells = characters(text).collect();
            let start = match at {
                0 if !has_border => text.len().checked_sub(span + self.margin)?,
                // Trailing spaces are often stripped, so the last box may have any length.
                _ if !has_border && at + 1 == boxes.len() => self.margin,
                _ => (text.len() == span + 2 * self.margin).then_some(self.margin)?,
            };
            let is_cell = |place: usize| {
                (start..start + span).contains(&place) && (place - start).is_multiple_of(self.pitch)
            };
            if text.iter().enumerate().any(|(place, c)| !is_cell(place) && !is_space(c)) {
                return None;
            }
            let places = (start..start + span).step_by(self.pitch);
            row.extend(places.map(|place| text.get(place).copied().unwrap_or(b" ")));
        }
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    fn read(lines: &[&str], width: usize) -> Option<String> {
        let lines: Vec<_> = lines.iter().map(|line| line.as_bytes()).collect();
        String::from_utf8(super::rows(&lines, width)?.concat().concat()).ok()
    }

    #[test]
    fn bars_show_where_the_cells_are() {
        for line in ["|1 | 4|", "| 1  |  4 |", "| 1   |   4 |", "1   |   4"] {
            assert_eq!(read(&[line], 4).as_deref(), Some("1  4"), "{line}");
        }
    }

    #[test]
    fn a_cell_out_of_line_is_not_moved_into_one() {
        assert_eq!(read(&["| 1   |   4 |", "|  2  | 3   |"], 4), None);
        assert_eq!(read(&["| 1   |   4 |", "|  2 | 3   |"], 4), None);
    }

    #[test]
    fn an_indent_needs_a_cell_that_shows_where_it_ends() {
        assert_eq!(read(&["  XO ", "   X "], 3).as_deref(), Some("XO  X "));
        assert_eq!(read(&["  XO", "  OX"], 3), None);
    }
}
