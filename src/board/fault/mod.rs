//! Why some input is malformed. A fault is a small value, and its message is built only on demand.

mod map;
mod words;

use crate::board::notation::Notation;
use crate::board::text::quote;
pub use map::BadMap;
pub use words::{READ_AS_TEXT, box_option, state_the_numbers};

/// The message for an option that has a bad value. It starts with the option's name.
#[derive(Debug, PartialEq, Eq)]
pub struct BadOption(pub String);

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The indices of the cell, row or layer at fault. This is empty for the whole board.
    pub position: Vec<usize>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// A board, a layer or a row is neither text nor a sequence.
    Misplaced(Found),
    /// Too many or too few of something.
    Count {
        unit: Unit,
        found: usize,
        expected: usize,
    },
    /// The number of rows is wrong. They have the right width, so no other size is suggested.
    Rows(usize),
    /// A sequence that yields more or fewer items than its stated length.
    Inconsistent(usize),
    /// Text longer than any board's.
    Overlong(usize),
    /// A FEN rank that does not add up to eight squares, or has two digits in a row.
    Rank(Found),
    /// A stray character in the FEN rank with this number.
    Square(Found, usize),
    /// A second FEN after the first.
    TwoFens,
    Cell(Found),
    /// The first cell of a board of numbers, when `symbols` does not say what the numbers mean.
    NumberWithoutSymbols(f64),
    /// A cell, and an earlier one that cannot be on the same board, such as 0 and `None`.
    Mixed(Found, &'static str),
    /// A blank field, in a board whose other empty cells are written with a sign such as `0`.
    BlankField,
    /// Cells on one line, in groups that are not the rows or boxes of a board.
    UnevenGroups,
    /// A row whose label does not follow from those above it.
    LabelOrder,
    /// A row with the right number of cells, which is not written as the others are.
    UnlikeRow,
    /// A grid whose first and last columns both count up, as labels do.
    WhichColumns,
    /// How many white rooks there are, when there must be one.
    Rooks(usize),
    /// The `rook` option names a square without a rook. This holds its content and its name.
    NoRook(Found, String),
    /// A puzzle cannot be used for scoring, because it has no solution.
    NoSolution,
    /// A puzzle cannot be used for scoring, because it has more solutions than this.
    TooManySolutions(u64),
    /// A puzzle cannot be used for scoring, because it has no empty cells.
    FullPuzzle,
    /// The jigsaw map in a record of a file is bad.
    Map(BadMap),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Cell,
    Row,
    Rank,
    Line,
    /// The members of a sequence that could have been rows or cells.
    Item,
}

/// What was found in place of the expected value.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    /// Text, already quoted.
    Text(String),
    Number(f64),
    Null,
    Masked,
    Sequence(usize),
    Other(String),
}

impl Found {
    pub fn text(text: &[u8]) -> Self {
        Self::Text(quote(text))
    }
}

/// Where a board came from, which decides how a message names the board and any options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    /// The named argument of a single call.
    Argument(&'a str),
    /// An entry of the named argument of a batch call.
    Batch(&'a str, usize),
    /// A file given to the command line, where options are flags and people count from 1.
    Shell(&'a str),
}

impl Origin<'_> {
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Batch(_, index) => Some(index),
            _ => None,
        }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { position: Vec::new(), problem }
    }
}

impl Fault {
    /// Whether there is no board at all, as opposed to a damaged one.
    pub fn is_missing(&self) -> bool {
        match self.problem {
            Problem::Misplaced(Found::Null) => self.position.is_empty(),
            Problem::Misplaced(Found::Masked) | Problem::Cell(Found::Masked) => true,
            _ => false,
        }
    }

    /// Whether this fault shows a mistake in the whole batch, which masking one board would hide.
    /// Either the boards are numbers and `symbols` is missing, or a CSV reader has turned each board
    /// into one long number. A short number, such as an answer of 42, is only a malformed board.
    pub fn spoils_its_batch(&self, notation: &Notation) -> bool {
        matches!(self.problem, Problem::NumberWithoutSymbols(_))
            || self.was_read_as_a_number(notation)
    }

    /// Whether the board is one number, with over half as many digits as a board has cells.
    pub fn was_read_as_a_number(&self, notation: &Notation) -> bool {
        match self.problem {
            Problem::Misplaced(Found::Number(number)) if self.position.is_empty() => {
                number >= 10f64.powi((notation.shape.cells() as i32 / 2).min(f64::MAX_10_EXP))
            }
            _ => false,
        }
    }

    /// The [`Self::code`] of this fault in an entry of a batch.
    pub fn code_in_a_batch(&self) -> &'static str {
        self.code(Origin::Batch("boards", 0))
    }

    /// The `code` of the `BoardError`.
    pub fn code(&self, origin: Origin) -> &'static str {
        match self.problem {
            _ if self.is_missing() && origin.index().is_some() => "null",
            Problem::Cell(_)
            | Problem::Square(..)
            | Problem::Mixed(..)
            | Problem::BlankField
            | Problem::NumberWithoutSymbols(_) => "cell",
            Problem::Rooks(_) | Problem::NoRook(..) => "rook",
            Problem::NoSolution | Problem::TooManySolutions(_) | Problem::FullPuzzle => "puzzle",
            Problem::Map(_) | Problem::LabelOrder | Problem::WhichColumns => "layout",
            _ => "shape",
        }
    }
}
