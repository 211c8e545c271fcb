//! Collecting the rows that have no blank line between them.

use std::iter::Peekable;

use super::line::ReplyLine;
use super::row::ReplyRow;

/// Takes the next paragraph from lines that come from the bottom up, and returns its rows in that
/// order. `side` is the number of rows in a grid.
pub fn take<'a>(
    lines: &mut Peekable<impl Iterator<Item = ReplyLine<'a>>>,
    side: usize,
) -> Vec<ReplyRow<'a>> {
    let mut paragraph = Paragraph::default();
    while let Some(line) = lines.next_if(|line| paragraph.goes_on_with(line)) {
        paragraph.add(line, side);
    }
    paragraph.remove_the_header_of_a_table(side);
    paragraph.remove_dividers(side);
    // A number above a grid, or alone, is a title.
    while paragraph.rows.pop_if(|row| row.is_short).is_some() {}
    paragraph.rows
}

#[derive(Default)]
struct Paragraph<'a> {
    /// From the bottom up.
    rows: Vec<ReplyRow<'a>>,
    /// For each line such as `|---|---|`, how many rows stand below it.
    table_rules: Vec<usize>,
    /// Whether some other line has come since the last row.
    has_a_gap: bool,
    /// Whether one of those lines was three dots.
    has_an_ellipsis: bool,
}

impl<'a> Paragraph<'a> {
    fn goes_on_with(&self, line: &ReplyLine) -> bool {
        match (line, self.rows.last()) {
            (ReplyLine::Row(row), Some(below)) => !below.follows_words && !row.is_unlike(below),
            (ReplyLine::Row(_), None) => true,
            (ReplyLine::Frame | ReplyLine::TableRule | ReplyLine::Ellipsis, _) => true,
            _ => false,
        }
    }

    fn add(&mut self, line: ReplyLine<'a>, side: usize) {
        match line {
            ReplyLine::Row(row) => return self.add_row(row, side),
            ReplyLine::TableRule => self.table_rules.push(self.rows.len()),
            ReplyLine::Ellipsis => self.has_an_ellipsis = true,
            _ => {}
        }
        self.has_a_gap = true;
    }

    fn add_row(&mut self, row: ReplyRow<'a>, side: usize) {
        match self.rows.last_mut() {
            Some(below) if !self.has_a_gap && below.continues(&row, side) => {
                below.prepend(&row, side);
            }
            _ => self.rows.push(ReplyRow { precedes_ellipsis: self.has_an_ellipsis, ..row }),
        }
        (self.has_a_gap, self.has_an_ellipsis) = (false, false);
    }

    /// A Markdown table has one rule, and the line above that is its header. A table must have a
    /// header, so if the grid needs one more row, the header is that row.
    fn remove_the_header_of_a_table(&mut self, side: usize) {
        let count = self.rows.len();
        if count > 1 && count != side && self.table_rules == [count - 1] {
            self.rows.pop();
        }
    }

    /// `----` and `* * * *` only draw a line, unless the other rows are too few without them. If
    /// there are no other rows, a spaced one may still be the last band of a grid.
    fn remove_dividers(&mut self, side: usize) {
        let others = self.rows.iter().filter(|row| !row.may_be_a_divider).count();
        if others.is_multiple_of(side) {
            self.rows
                .retain(|row| !row.may_be_a_divider || (others == 0 && row.cells.contains(&b' ')));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::*;

    /// The rows of the last paragraph, from the top.
    fn rows(text: &str) -> Vec<String> {
        let rows = take(&mut lines(text).peekable(), 4);
        rows.iter().rev().map(|row| as_text(&row.cells).replace(' ', "")).collect()
    }

    #[test]
    fn a_paragraph_starts_below_a_blank_line_or_with_words() {
        assert_eq!(rows("1234\n\n3412\n+--+\n2143"), ["3412", "2143"]);
        assert_eq!(rows("1234\nSo: 3412\n2143"), ["3412", "2143"]);
    }

    #[test]
    fn cells_on_lines_of_their_own_make_a_row() {
        assert_eq!(rows("1,\n2,\n3,\n4"), ["1,2,3,4"]);
    }

    #[test]
    fn titles_headers_and_dividers_are_not_rows() {
        assert_eq!(rows(&format!("7\n{GRID}")).concat(), FLAT);
        assert_eq!(rows(&format!("{GRID}\n----")).concat(), FLAT);
        assert_eq!(rows("|1|2|3|4|\n|-|-|-|-|\n|3|4|1|2|"), ["|3|4|1|2|"]);
    }
}
