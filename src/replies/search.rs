//! Searching the lines of a reply, from the bottom up, for the last thing that is nearly a board.

use std::iter::Peekable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::group::RowGroup;
use super::line::ReplyLine;
use super::row::ReplyRow;
use super::{paragraph, reading};
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;

/// Each step either lets the search go on, or ends it with the answer or with none.
type Step = ControlFlow<Option<Vec<u8>>>;

pub struct Search<'a, L: Iterator> {
    lines: Peekable<L>,
    givens: Option<&'a [u8]>,
    notation: &'a Notation,
}

impl<'a, L: Iterator<Item = ReplyLine<'a>>> Search<'a, L> {
    /// `lines` come from the bottom up.
    pub fn new(lines: L, givens: Option<&'a [u8]>, notation: &'a Notation) -> Self {
        Self { lines: lines.peekable(), givens, notation }
    }

    pub fn answer(mut self) -> Option<Vec<u8>> {
        self.run().break_value().flatten()
    }

    fn run(&mut self) -> Step {
        let mut is_at_the_end = true;
        while self.lines.peek().is_some() {
            let mut group = RowGroup { rows: Vec::new(), ends_the_text: is_at_the_end };
            self.gather(&mut group)?;
            let above = self.lines.peek();
            // A closing fence is not text that goes on after the grid.
            is_at_the_end = group.ends_the_text
                && group.rows.is_empty()
                && matches!(above, Some(ReplyLine::Fence));
            if !self.is_below_a_heading_of_other_regions() {
                self.consider_group(group)?;
            }
            let above = self.lines.next_if(|line| !matches!(line, ReplyLine::Row(_)));
            match above {
                Some(ReplyLine::Boards(boards)) => {
                    for board in boards.iter().rev() {
                        self.consider(reading::cells(board, self.notation))?;
                    }
                }
                Some(ReplyLine::Grid(cells)) => {
                    self.skip_spacing();
                    if !self.is_below_a_heading_of_other_regions() {
                        self.consider(Some(cells))?;
                    }
                }
                _ => {}
            }
        }
        Break(None)
    }

    fn skip_spacing(&mut self) {
        while self.lines.next_if(ReplyLine::is_only_spacing).is_some() {}
    }

    fn is_below_a_heading_of_other_regions(&mut self) -> bool {
        matches!(self.lines.peek(), Some(ReplyLine::HeadingOfOtherRegions))
    }

    /// Adds paragraphs to a group for as long as its grid may go on further up. If a paragraph is of
    /// another grid, the rows so far are considered, and the group starts again.
    fn gather(&mut self, group: &mut RowGroup<'a>) -> Step {
        let height = self.notation.shape.rows();
        loop {
            let paragraph = paragraph::take(&mut self.lines, height);
            if group.rows.last().is_some_and(|top| is_of_another_grid(&paragraph, top, height)) {
                self.consider_group(std::mem::take(group))?;
            }
            // In `Answer: 5 3 4`, the words show that this is the top row.
            let has_its_top =
                paragraph.len() >= height || paragraph.last().is_some_and(|row| row.follows_words);
            let is_double_spaced = paragraph.len() == 1;
            group.rows.extend(paragraph);
            self.skip_spacing();
            let lacks_one_row = is_double_spaced && group.rows.len() + 1 == height;
            let goes_on = !has_its_top && self.has_a_row_next(lacks_one_row);
            if !goes_on && !self.skips_prose_between_numbered_rows(group) {
                return Continue(());
            }
        }
    }

    fn has_a_row_next(&mut self, may_follow_words: bool) -> bool {
        matches!(self.lines.peek(), Some(ReplyLine::Row(row)) if may_follow_words || !row.follows_words)
    }

    fn skips_prose_between_numbered_rows(&mut self, group: &RowGroup) -> bool {
        group.awaits_earlier_rows(self.notation.shape.rows())
            && self.lines.next_if(|line| matches!(line, ReplyLine::Prose)).is_some()
    }

    /// Considers the last grid of a group that is nearly a board. If that is passed over, each grid
    /// above it is judged alone, to keep the time linear.
    fn consider_group(&self, group: RowGroup) -> Step {
        let height = self.notation.shape.rows();
        if !group.is_nearly_a_board(height) {
            return Continue(());
        }
        self.consider(group.last_grid(self.notation))?;
        let mut above = group.rows.into_iter().skip(height).peekable();
        while above.peek().is_some() {
            let grid =
                RowGroup { rows: above.by_ref().take(height).collect(), ends_the_text: false };
            if grid.is_nearly_a_board(height) {
                self.consider(grid.last_grid(self.notation))?;
            }
        }
        Continue(())
    }

    /// A board ends the search even if it is broken. Only a puzzle or a list of columns is passed over.
    fn consider(&self, board: Option<Vec<u8>>) -> Step {
        match (&board, self.givens) {
            (Some(cells), Some(givens)) if is_a_puzzle(cells, givens) => Continue(()),
            (Some(cells), Some(givens)) if lists_the_columns(cells, givens) => Continue(()),
            _ => Break(board),
        }
    }
}

/// Blank lines may separate the bands of a grid, but no band is as tall as a whole grid.
fn is_of_another_grid(paragraph: &[ReplyRow], below: &ReplyRow, height: usize) -> bool {
    paragraph.len() >= height || paragraph.first().is_some_and(|above| above.is_unlike(below))
}

/// Whether a board is these givens, or is another puzzle: one that is not full, and keeps under half
/// of them.
fn is_a_puzzle(cells: &[u8], givens: &[u8]) -> bool {
    let clues = cells.iter().zip(givens).filter(|&(_, &given)| given != EMPTY);
    let kept = clues.clone().filter(|(cell, given)| cell == given).count();
    cells == givens || (cells.contains(&EMPTY) && 2 * kept < clues.count())
}

/// Whether a board changes some givens, but would keep them all if its rows were its columns. It is
/// then a check of the answer's columns, under a heading that was not recognised.
fn lists_the_columns(cells: &[u8], givens: &[u8]) -> bool {
    let side = cells.len().isqrt();
    let clues = (0..givens.len()).filter(|&at| givens[at] != EMPTY);
    clues.clone().any(|at| cells[at] != givens[at])
        && clues.clone().all(|at| cells[at % side * side + at / side] == givens[at])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::*;

    #[test]
    fn bands_are_joined_but_whole_grids_are_not() {
        let bands = GRID.replace("\n2", "\n\n2");
        assert_eq!(find(&format!("{DRAFT}\n\n{bands}")).as_deref(), Some(FLAT));
    }

    #[test]
    fn a_broken_grid_ends_the_search() {
        assert_eq!(find(&format!("{DRAFT}\nRather:\n{}", &GRID[8..])), None);
    }

    #[test]
    fn rows_under_a_heading_of_columns_are_passed_over() {
        assert_eq!(find(&format!("{GRID}\nColumns:\n{DRAFT}")).as_deref(), Some(FLAT));
    }

    #[test]
    fn a_puzzle_is_unfinished_and_keeps_few_givens() {
        assert!(is_a_puzzle(&[0, 0, 3, 0], &[1, 2, 0, 0]));
        assert!(!is_a_puzzle(&[1, 2, 3, 0], &[1, 2, 0, 0]));
        assert!(!is_a_puzzle(&[4, 3, 2, 1], &[1, 2, 0, 0]));
    }
}
