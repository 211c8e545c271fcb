//! Deciding, from the rest of its paragraph, whether a line that could be a row really is one.

use crate::board::notation::Notation;
use crate::files::page::line::{Line, LineKind};
use crate::parse::grid::{RowStyle, is_heading};
use crate::parse::line::is_table_rule;
use crate::parse::vacant::{GridStyle, has_blank_table_header};

/// Turns the `|-|-|-|` below the header of a Markdown table into a frame. It looks like a row of
/// empty cells, and so could stand in for a row that was lost.
pub fn settle_table_rules(lines: &mut [Line], notation: &Notation) {
    for at in 1..lines.len() {
        let (above, line) = (&lines[at - 1], &lines[at]);
        if matches!(above.kind, LineKind::Text | LineKind::Heading)
            && above.text.trim_start().starts_with('|')
            && line.is_row()
            && is_table_rule(line.text.as_bytes(), notation)
        {
            lines[at].kind = LineKind::Frame;
        }
    }
}

/// A paragraph is a run of lines without a blank one.
pub fn settle_doubtful_lines(paragraph: &mut [Line], notation: &Notation) {
    settle_headings(paragraph, notation);
    let texts = paragraph.iter().map(|line| line.bare(notation));
    if paragraph.first().is_some_and(|first| first.kind.has_no_content())
        && has_blank_table_header(texts, notation)
    {
        paragraph[0].kind = LineKind::Frame;
    }
    settle_vacant_rows(paragraph, notation);
}

/// Turns a row that only counts the columns, such as `1 2 3 4`, into a heading.
fn settle_headings(paragraph: &mut [Line], notation: &Notation) {
    let rows: Vec<_> = (0..paragraph.len()).filter(|&at| paragraph[at].is_row()).collect();
    let has_one_row_too_many = rows.len() % notation.shape.rows() == 1;
    for (number, pair) in rows.windows(2).enumerate() {
        let (line, below) = (paragraph[pair[0]].bare(notation), paragraph[pair[1]].bare(notation));
        if is_heading(line, below, number == 0 && has_one_row_too_many, notation) {
            paragraph[pair[0]].kind = LineKind::Heading;
        }
    }
}

/// Turns a vacant row, such as `---`, into a frame or a blank line, unless the paragraph would write
/// an empty row in just that way.
fn settle_vacant_rows(paragraph: &mut [Line], notation: &Notation) {
    if !paragraph.iter().filter_map(Line::row).any(RowStyle::is_vacant) {
        return;
    }
    let style =
        GridStyle::of(paragraph.iter().filter_map(|it| Some((it.bare(notation), it.row()?))));
    let written = paragraph.iter().filter(|line| line.kind.is_written_row()).count();
    let lacks_rows = written == 0 || !written.is_multiple_of(notation.shape.rows());
    // Tall cells are drawn with at least one line of bare bars for each row. Fewer are empty rows.
    let bare_bars = paragraph.iter().filter_map(Line::row).filter(|&row| is_bare_bars(row)).count();
    let has_tall_cells = bare_bars >= notation.shape.rows();
    for line in paragraph {
        let Some(vacant) = line.row().filter(|row| row.is_vacant()) else { continue };
        // If the other rows are all full, they do not show how an empty cell is written.
        let may_be_needed = lacks_rows || (is_bare_bars(vacant) && !has_tall_cells);
        let has_the_right_sign = style
            .empties_alike(vacant)
            .unwrap_or(may_be_needed && has_a_known_sign(vacant, notation));
        if !has_the_right_sign || !style.is_separated_alike(line.bare(notation), vacant) {
            line.kind = if line.text.trim().is_empty() { LineKind::Blank } else { LineKind::Frame };
        }
    }
}

/// Such as `  |   |  `.
fn is_bare_bars(row: RowStyle) -> bool {
    row.is_vacant() && row.empties == RowStyle::BLANK && row.separator == Some(b'|')
}

/// Whether a vacant row has blanks, or a sign that the game itself takes for an empty cell.
fn has_a_known_sign(vacant: RowStyle, notation: &Notation) -> bool {
    vacant.has_sign(b' ')
        || b"-_".iter().any(|&sign| vacant.has_sign(sign) && notation.character(sign).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::request::Reading;
    use crate::files::testing::*;

    fn kind_of_line(at: usize, text: &str, reading: Reading) -> LineKind {
        let mut paragraph = lines(text, reading);
        settle_doubtful_lines(&mut paragraph, reading.notation);
        paragraph[at].kind
    }

    #[test]
    fn counting_digits_are_a_heading_only_above_labelled_rows() {
        assert_eq!(kind_of_line(0, "  1 2 3 4\nA 1 2 . .", sudoku()), LineKind::Heading);
        assert!(kind_of_line(0, "1 2 3 4\n3 4 . .", sudoku()).is_written_row());
    }

    #[test]
    fn dashes_are_a_row_only_among_rows_that_have_dashes() {
        assert!(matches!(kind_of_line(1, "X-O\n---\n-X-", tic_tac_toe()), LineKind::Row(_)));
        assert_eq!(kind_of_line(1, "X.O\n---\n.X.", tic_tac_toe()), LineKind::Frame);
    }

    #[test]
    fn a_blank_header_in_markdown_is_not_a_row() {
        let text = "|   |   |   |\n|---|---|---|\n| X |   | O |";
        assert_eq!(kind_of_line(0, text, tic_tac_toe()), LineKind::Frame);
    }
}
