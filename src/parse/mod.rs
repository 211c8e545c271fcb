//! Parses a board into cells, in whichever way it is written.
//!
//! Python objects, arrays and columns are all passed in as a [`Source`], so they all get the same
//! results and the same faults.
//!
//! All text goes through one tokeniser, whether it is pasted, in a file or in a model's reply:
//!
//! | module | what it says of `> R2: 5, 3, .  # easy` |
//! |---|---|
//! | [`line`] | The part that may hold cells is `R2: 5, 3, .`. |
//! | [`tokens`] | Its words are `R2`, `5`, `3` and `.`. |
//! | [`labels`] | The first of them names row 2. |
//! | `cut` | The rest can be split into three cells. |
//! | [`grid`] | It is a row, and all the rows of its grid must be split in the same way. |
//!
//! Files and replies read boards through [`loose`], which allows any sign for an empty cell.

mod aligned;
mod cells;
pub mod characters;
mod cut;
pub mod fen;
pub mod grid;
pub mod labels;
pub mod line;
pub mod loose;
mod pasted;
pub mod plain;
mod regular;
mod strings;
pub mod tokens;
pub mod vacant;

use std::borrow::Cow;

use crate::board::fault::{Fault, Found, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::quirks::SizeOption;
use cells::OtherSign;

/// The limit on the length of a board's text, in bytes. No real board is this long, even with
/// frames.
pub const MAX_TEXT: usize = 1 << 20;

/// A value that may be a board, a part of one, or a cell.
pub trait Source: Sized {
    type Error: From<Fault>;

    fn view(&self) -> Result<View<'_>, Self::Error>;

    /// Returns the items of a sequence whose reported length is `len`. An implementation may stop
    /// after `len + 1` items, which is enough to show that the length was wrong.
    fn items(&self, len: usize) -> Result<Vec<Self>, Self::Error>;
}

pub enum View<'a> {
    Text(Cow<'a, [u8]>),
    /// NaN counts as `Null`.
    Number(f64),
    Null,
    Masked,
    Sequence(usize),
    /// Any other value, with a description of it for error messages.
    Other(String),
}

impl From<View<'_>> for Found {
    fn from(view: View) -> Self {
        match view {
            View::Text(text) => Self::text(&text),
            View::Number(number) if number.is_nan() => Self::Null,
            View::Number(number) => Self::Number(number),
            View::Null => Self::Null,
            View::Masked => Self::Masked,
            View::Sequence(len) => Self::Sequence(len),
            View::Other(description) => Self::Other(description),
        }
    }
}

impl Source for &[u8] {
    type Error = Fault;

    fn view(&self) -> Result<View<'_>, Fault> {
        Ok(View::Text(Cow::Borrowed(self)))
    }

    fn items(&self, _: usize) -> Result<Vec<Self>, Fault> {
        Ok(Vec::new())
    }
}

/// Parses a board that is written in any supported form.
///
/// ```
/// use boardcheck::{games::tic_tac_toe::TicTacToe, parse};
///
/// let game = TicTacToe::CLASSIC;
/// let read = |text: &str| parse::read(&text.as_bytes(), game.notation());
/// assert_eq!(read("A: X O .\nB: . X .\nC: . . ."), read("XO  X    "));
/// assert!(read("XO  X").is_err());
/// ```
pub fn read<S: Source>(board: &S, notation: &Notation) -> Result<Vec<u8>, S::Error> {
    let mut reader = Reader::new(notation);
    reader.part(board, 0)?;
    Ok(reader.finish()?)
}

/// Collects cells in reading order, so the number collected so far gives the position of a fault.
#[derive(Clone)]
struct Reader<'a> {
    notation: &'a Notation,
    cells: Vec<u8>,
    /// The spellings of an empty cell seen so far that cannot be mixed with some other spelling.
    /// For example, `0` cannot be mixed with a missing value.
    seen: Vec<&'static str>,
    other_sign: OtherSign,
    /// The position and value of the first number, if the game accepts numbers only with the
    /// `symbols` option and that was not given.
    number_without_symbols: Option<(Vec<usize>, f64)>,
}

impl<'a> Reader<'a> {
    fn new(notation: &'a Notation) -> Self {
        let cells = Vec::with_capacity(notation.shape.cells());
        Self {
            notation,
            cells,
            seen: Vec::new(),
            other_sign: OtherSign::Refused,
            number_without_symbols: None,
        }
    }

    /// Reads the part of the board at nesting level `depth`: the whole board, a layer or a row.
    fn part<S: Source>(&mut self, source: &S, depth: usize) -> Result<(), S::Error> {
        let axes = &self.notation.shape.axes()[depth..];
        let cells: usize = axes.iter().product();
        let len = match source.view()? {
            View::Text(text) => return Ok(self.string(&text, depth)?),
            View::Sequence(len) => len,
            other => return Err(self.fault(depth, Problem::Misplaced(other.into())).into()),
        };
        if len != cells {
            if depth == 0 && len != axes[0] && len < 2 * axes[0] {
                self.refuse_miscounted_board(&source.items(len)?, len)?;
            }
            let unit = if axes.len() == 1 { Unit::Cell } else { Unit::Item };
            self.expect(depth, unit, len, axes[0])?;
        }
        let items = source.items(len)?;
        if items.len() != len {
            return Err(self.fault(depth, Problem::Inconsistent(len)).into());
        }
        // A board that is one cell wide has as many rows as cells. In that case, the type of the
        // first item decides whether the items are rows or cells.
        let nested = len != cells
            || (axes.len() > 1 && len == axes[0] && matches!(items[0].view()?, View::Sequence(_)));
        for item in &items {
            if nested { self.part(item, depth + 1)? } else { self.cell(item.view()?)? }
        }
        Ok(())
    }

    /// For a board with the wrong number of items, `len`, returns a more specific fault than "wrong
    /// length" if one applies.
    fn refuse_miscounted_board<S: Source>(&self, items: &[S], len: usize) -> Result<(), S::Error> {
        let width = match items.first().map(S::view).transpose()? {
            Some(View::Text(row)) => Some(row.len()),
            Some(View::Sequence(cells)) => Some(cells),
            // This may be a row of a one-column table, in which a CSV reader has converted each
            // board to a number.
            Some(View::Number(number)) if len == 1 => {
                let fault = self.fault(0, Problem::Misplaced(Found::Number(number)));
                if fault.was_read_as_a_number(self.notation) {
                    return Err(fault.into());
                }
                None
            }
            _ => None,
        };
        if self.miscounts_rows(len, width) {
            return Err(self.fault(0, Problem::Rows(len)).into());
        }
        Ok(())
    }

    /// Runs `read`, and leaves the reader unchanged if it fails.
    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let mut trial = self.clone();
        read(&mut trial).map(|()| *self = trial)
    }

    fn expect(&self, depth: usize, unit: Unit, found: usize, expected: usize) -> Result<(), Fault> {
        if found == expected {
            return Ok(());
        }
        Err(self.fault(depth, Problem::Count { unit, found, expected }))
    }

    /// Whether a board that must be square has rows of the right width, but the wrong number of
    /// them. If so, the user cannot have meant a board of another size.
    fn miscounts_rows(&self, rows: usize, width: Option<usize>) -> bool {
        let side = self.notation.shape.width();
        self.notation.quirks.size_option == SizeOption::Box && rows != side && width == Some(side)
    }

    /// The depth at which a part is a row.
    fn row_depth(&self) -> usize {
        self.notation.shape.axes().len() - 1
    }

    fn cell_fault(&self, problem: Problem) -> Fault {
        self.fault(self.row_depth() + 1, problem)
    }

    /// Makes a fault that points at the part of the board, at nesting level `depth`, that contains
    /// the next cell.
    fn fault(&self, depth: usize, problem: Problem) -> Fault {
        let mut position = self.notation.shape.position(self.cells.len());
        position.truncate(depth);
        Fault { position, problem }
    }
}

/// Notations for unit tests.
#[cfg(test)]
pub(crate) mod testing {
    use crate::board::notation::Notation;
    use crate::games::sudoku::Sudoku;
    use crate::games::tic_tac_toe::TicTacToe;

    pub fn sudoku(box_rows: usize, box_columns: usize) -> Notation {
        Sudoku::new(box_rows, box_columns, None).unwrap().notation().clone()
    }

    pub fn tic_tac_toe() -> Notation {
        TicTacToe::CLASSIC.notation().clone()
    }
}
