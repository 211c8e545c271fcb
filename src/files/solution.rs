//! What a file offers as the solution of a puzzle, and how to tell one from another puzzle.

use std::fmt;
use std::sync::Arc;

use super::entry::{Board, Entry};
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::board::text::quote;

#[derive(Clone, Debug)]
pub struct Solution {
    pub board: Board,
    pub line: usize,
    /// In a workbook, the name of its sheet.
    pub sheet: Option<Arc<str>>,
    /// Its column or key, if it stands in the puzzle's own record.
    pub field: Option<Arc<FieldName>>,
}

/// How a message refers to a column of a table, or to a key of JSON.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldName {
    Column(String),
    /// A column that has no name. They count from 1.
    ColumnNumber(usize),
    Key(String),
}

impl fmt::Display for FieldName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Column(name) => write!(out, "column {}", quote(name.as_bytes())),
            Self::ColumnNumber(number) => write!(out, "column {number}"),
            Self::Key(name) => write!(out, "key {}", quote(name.as_bytes())),
        }
    }
}

impl Solution {
    /// Makes a solution of an entry, which is left without its board.
    pub fn taken_from(entry: &mut Entry) -> Self {
        let board = std::mem::replace(&mut entry.board, Ok(Vec::new()));
        Self { board, line: entry.line, sheet: entry.sheet.take(), field: None }
    }

    /// Such as `at line 3 of sheet 'Key'`, or `in column 'solution' at line 3`.
    pub fn location(&self) -> String {
        let mut words = match self.field.as_deref() {
            Some(key @ FieldName::Key(_)) => format!("under the {key} "),
            Some(column) => format!("in {column} "),
            None => String::new(),
        };
        words += &format!("at line {}", self.line);
        if let Some(sheet) = &self.sheet {
            words += &format!(" of sheet {}", quote(sheet.as_bytes()));
        }
        words
    }
}

/// Whether a board keeps every clue of a puzzle, and fills in at least one more cell.
pub fn continues(board: &[u8], puzzle: &[u8]) -> bool {
    board != puzzle && board.iter().zip(puzzle).all(|(&cell, &clue)| clue == EMPTY || cell == clue)
}

/// How many of a puzzle's clues a board keeps, if the board may be meant as its solution. For
/// that it must keep three quarters of the clues, and fill in over half of the empty cells.
pub fn clues_kept(board: &[u8], puzzle: &[u8]) -> Option<usize> {
    let (mut clues, mut kept, mut filled) = (0u16, 0u16, 0u16);
    for (&cell, &clue) in board.iter().zip(puzzle) {
        clues += u16::from(clue != EMPTY);
        kept += u16::from((clue != EMPTY) & (cell == clue));
        filled += u16::from((clue == EMPTY) & (cell != EMPTY));
    }
    let [clues, kept, filled] = [clues, kept, filled].map(usize::from);
    let keeps_enough = 4 * kept >= 3 * clues;
    let fills_enough = 2 * filled > puzzle.len() - clues;
    if keeps_enough && fills_enough && board.iter().filter(|&&cell| cell != EMPTY).count() > clues {
        return Some(kept);
    }
    None
}

/// Whether a board beside a puzzle is meant as its solution, even if it has mistakes.
pub fn solves(board: &[u8], puzzle: &[u8], notation: &Notation) -> bool {
    notation.quirks.has_solutions && clues_kept(board, puzzle).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_may_change_a_quarter_of_the_clues() {
        let puzzle = [1, 2, 3, 4, 0, 0, 0, 0];
        assert_eq!(clues_kept(&[1, 2, 3, 1, 1, 1, 1, 0], &puzzle), Some(3));
        assert_eq!(clues_kept(&[1, 2, 1, 1, 1, 1, 1, 1], &puzzle), None);
        assert_eq!(clues_kept(&[1, 2, 3, 4, 1, 1, 0, 0], &puzzle), None);
    }

    #[test]
    fn a_board_continues_a_puzzle_only_if_it_adds_to_it() {
        assert!(continues(&[1, 2, 0], &[1, 0, 0]));
        assert!(!continues(&[1, 0, 0], &[1, 0, 0]));
        assert!(!continues(&[2, 2, 2], &[1, 0, 0]));
    }
}
