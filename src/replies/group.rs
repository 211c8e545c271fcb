//! Rows that stand together in a reply, and the grid that they end with.

use super::reading;
use super::row::ReplyRow;
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::parse::loose;

#[derive(Default)]
pub struct RowGroup<'a> {
    /// From the bottom up.
    pub rows: Vec<ReplyRow<'a>>,
    /// Whether no words come after the rows.
    pub ends_the_text: bool,
}

impl RowGroup<'_> {
    pub fn is_nearly_a_board(&self, height: usize) -> bool {
        let count = self.rows.len();
        if self.rows.iter().all(|row| row.number.is_some()) {
            // After its answer, a reply may review a few labelled rows, or say of every row
            // that it has 1, 2, 3 and 4.
            return 2 * count > height
                && self.rows.iter().any(|row| row.cells != self.rows[0].cells);
        }
        // One spoiled row can leave less than half of a grid on either side of it. And if the text
        // was cut off, there may be only the start of its final grid.
        let is_cut_short = self.ends_the_text || self.rows.iter().any(|row| row.precedes_ellipsis);
        count >= 2 && (2 * count + 1 >= height || is_cut_short)
    }

    /// Whether these are labelled as the last rows of a grid, so that the others may be further up,
    /// with sentences between them.
    pub fn awaits_earlier_rows(&self, height: usize) -> bool {
        let numbers = self.rows.iter().map(|row| row.number);
        (1..height).contains(&self.rows.len())
            && numbers.zip((1..=height).rev()).all(|(number, due)| number == Some(due))
    }

    /// The cells of the last grid among the rows, unless it is broken.
    pub fn last_grid(&self, notation: &Notation) -> Option<Vec<u8>> {
        let mut rows = &self.rows[..];
        if self.starts_with_a_draft(notation) {
            rows = &rows[..notation.shape.rows()];
        }
        if !are_numbered_in_order(rows) {
            return None;
        }
        reading::cells(&text_of(rows), notation)
    }

    /// A draft, whole or nearly so, may stand right above the answer. But if the top rows make a
    /// sound grid, then it is the answer below them that is short of rows.
    fn starts_with_a_draft(&self, notation: &Notation) -> bool {
        let (count, height) = (self.rows.len(), notation.shape.rows());
        // Lines with two rows each may be two grids side by side.
        let may_be_side_by_side = self.rows[0].shares_its_line;
        if count <= height || self.rows[0].lone_cells > 0 || may_be_side_by_side {
            return false;
        }
        let spare = count % height;
        spare == 0
            || (2 * spare > height && !has_sound_columns(&self.rows[count - height..], notation))
    }
}

/// Whether those of the rows that have labels count up from 0 or 1.
fn are_numbered_in_order(rows: &[ReplyRow]) -> bool {
    let mut numbers = rows.iter().rev().filter_map(|row| row.number);
    let first = numbers.next().unwrap_or_default();
    first <= 1 && numbers.zip(first + 1..).all(|(number, due)| number == due)
}

/// Joins rows, which are given from the bottom up, into the text of a pasted grid.
fn text_of(rows: &[ReplyRow]) -> Vec<u8> {
    let mut text = Vec::with_capacity(rows.iter().map(|row| row.cells.len() + 1).sum());
    for row in rows.iter().rev() {
        text.extend_from_slice(&row.cells);
        text.push(b'\n');
    }
    text
}

/// Whether the rows are a grid in which no symbol stands twice in a column.
fn has_sound_columns(rows: &[ReplyRow], notation: &Notation) -> bool {
    let Ok(cells) = loose::board(&&text_of(rows)[..], notation) else { return false };
    let width = notation.shape.width();
    (0..cells.len())
        .filter(|&at| cells[at] != EMPTY)
        .all(|at| !cells[at..].iter().step_by(width).skip(1).any(|&below| below == cells[at]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::paragraph;
    use crate::replies::testing::*;

    fn group(text: &str) -> RowGroup<'_> {
        RowGroup { rows: paragraph::take(&mut lines(text).peekable(), 4), ends_the_text: false }
    }

    #[test]
    fn half_the_rows_are_nearly_a_board_unless_they_are_named() {
        assert!(group("1234\n3412").is_nearly_a_board(4));
        assert!(!group("Row 1: 1234\nRow 2: 3412").is_nearly_a_board(4));
    }

    #[test]
    fn a_short_draft_may_stand_above_the_answer_but_a_sound_one_shows_a_short_answer() {
        let notation = context().notation;
        assert!(group(&format!("{}\n{GRID}", &DRAFT[8..])).starts_with_a_draft(notation));
        assert!(!group(&format!("{DRAFT}\n{}", &GRID[8..])).starts_with_a_draft(notation));
    }

    #[test]
    fn labels_must_be_in_order() {
        assert!(!are_numbered_in_order(&group("R2: 3412\nR1: 1234").rows));
    }
}
