//! The minlex (lexicographically minimal) form: one canonical board that represents all the
//! disguises of a puzzle.
//!
//! A *disguise* is an equivalent board. It is made by relabelling the symbols, by reordering the
//! bands (rows of boxes), the stacks (columns of boxes) and the rows and columns within them, and
//! optionally by transposing the board if its boxes are square. The form is the disguise that is
//! lexicographically smallest in reading order, where an empty cell sorts before every symbol.
//! Users store forms, so the form of a board must never change between versions.

#[cfg(test)]
mod brute_force;
mod columns;
mod disguise;
mod search;
mod solved;

use super::{CLASSIC_NOTATION, Sudoku};
use crate::board::fault::BadOption;
use crate::board::notation::Notation;
use crate::cancel::Stop;
use crate::check::{Answer, BatchCheck, Failure};

/// The largest supported side. A larger full grid has too many disguises to search.
const MAX_FORM_SIDE: usize = 9;

/// Finds the minlex forms of boards with one shape of box.
///
/// ```
/// use boardcheck::games::sudoku::{Minlex, Sudoku};
///
/// let minlex = Minlex::new(&Sudoku::new(2, 2, None).unwrap()).unwrap();
/// let board = [4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 3, 0, 0];
/// assert_eq!(minlex.form(&board), [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 1, 0, 0]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Minlex {
    tuned: fn(&[u8]) -> Option<Vec<u8>>,
    general: fn(&[u8]) -> Vec<u8>,
}

impl Minlex {
    /// Returns an error for a jigsaw, a variant or an unsupported shape of box.
    pub fn new(sudoku: &Sudoku) -> Result<Self, BadOption> {
        let Some(box_shape) = sudoku.ordinary_box_shape() else {
            return Err(BadOption("variant and regions cannot be used, because only ordinary sudokus have canonical forms".into()));
        };
        Ok(match box_shape {
            (2, 2) => Self::of_box::<2, 2>(),
            (2, 3) => Self::of_box::<2, 3>(),
            (3, 2) => Self::of_box::<3, 2>(),
            (2, 4) => Self::of_box::<2, 4>(),
            (4, 2) => Self::of_box::<4, 2>(),
            (3, 3) => Self::of_box::<3, 3>(),
            (rows, columns) => {
                return Err(BadOption(format!(
                    "box is {rows}x{columns}; expected 2x2, 2x3, 3x2, 2x4, 4x2 or 3x3 for a \
                     canonical form"
                )));
            }
        })
    }

    fn of_box<const HEIGHT: usize, const WIDTH: usize>() -> Self {
        Self {
            tuned: solved::least_disguise::<HEIGHT, WIDTH>,
            general: search::least_disguise::<HEIGHT, WIDTH>,
        }
    }

    /// Returns the cells of a board's form, each from 0 to 9. The board does not have to be valid.
    pub fn form(self, cells: &[u8]) -> Vec<u8> {
        (self.tuned)(cells).unwrap_or_else(|| self.form_generally(cells))
    }

    /// Like [`Self::form`], but never uses the tuned path. Tests compare the two.
    pub fn form_generally(self, cells: &[u8]) -> Vec<u8> {
        (self.general)(cells)
    }
}

/// The check that returns each board's form as the string that users see.
pub struct Canonical {
    minlex: Minlex,
    notation: Notation,
}

impl Canonical {
    pub fn new(sudoku: &Sudoku) -> Result<Self, BadOption> {
        Ok(Self { minlex: Minlex::new(sudoku)?, notation: sudoku.notation().clone() })
    }

    /// Returns the form as a flat string of `.` and `1` to `9`, whatever symbols the board was
    /// written with.
    pub fn written_form(&self, cells: &[u8]) -> String {
        CLASSIC_NOTATION.write(&self.minlex.form(cells))
    }
}

impl BatchCheck<1> for Canonical {
    type Answer = String;

    fn notation(&self) -> &Notation {
        &self.notation
    }

    fn nanoseconds(&self) -> usize {
        4000
    }

    fn answer(&self, [cells]: [&[u8]; 1], _: Stop) -> Result<String, Failure> {
        Ok(self.written_form(cells))
    }
}

impl Answer for String {
    const MASKED: Self = Self::new();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(board: &str) -> String {
        let cells: Vec<u8> = board.bytes().map(|cell| cell.saturating_sub(b'0')).collect();
        Canonical::new(&Sudoku::CLASSIC).unwrap().written_form(&cells)
    }

    #[test]
    fn the_empty_board_is_its_own_form() {
        assert_eq!(form(&".".repeat(81)), ".".repeat(81));
    }

    #[test]
    fn a_lone_clue_becomes_a_one_in_the_last_cell() {
        assert_eq!(form(&format!("{:.<81}", "...7")), format!("{:.>81}", "1"));
    }

    #[test]
    fn a_repeated_symbol_comes_before_a_new_one() {
        assert_eq!(form(&format!("{:.<81}", "959")), format!("{:.>81}", "112"));
    }

    #[test]
    fn a_board_is_transposed_if_that_makes_it_less() {
        let rows: String = ('1'..='9').flat_map(|symbol| [symbol; 9]).collect();
        assert_eq!(form(&"123456789".repeat(9)), rows);
    }

    #[test]
    fn other_boxes_are_refused() {
        for (rows, columns) in [(4, 4), (3, 4), (2, 5), (1, 4), (9, 1)] {
            assert!(Minlex::new(&Sudoku::new(rows, columns, None).unwrap()).is_err());
        }
    }
}
