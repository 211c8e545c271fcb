//! Why something is not a board. A fault is a small value, put into words only on demand.

mod map;
mod words;

use crate::board::notation::Notation;
use crate::board::text::quote;
pub use map::BadMap;
pub use words::{READ_AS_TEXT, box_option, state_the_numbers};

/// An option that no board could satisfy. The message starts with the option's name.
#[derive(Debug, PartialEq, Eq)]
pub struct BadOption(pub String);

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The indices of the cell, row or layer at fault; none for the whole board.
    pub position: Vec<usize>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// Neither text nor a sequence, where a board, a layer or a row belongs.
    Misplaced(Found),
    /// Too many or too few of something.
    Count {
        unit: Unit,
        found: usize,
        expected: usize,
    },
    /// This many rows, which are of the right width. So no other size was meant.
    Rows(usize),
    /// A sequence that yields more or fewer items than its stated length.
    Inconsistent(usize),
    /// Text longer than any board's.
    Overlong(usize),
    /// A FEN rank that does not come to eight squares, or has digits side by side.
    Rank(Found),
    /// A stray character in the FEN rank with this number.
    Square(Found, usize),
    /// A second FEN after the first.
    TwoFens,
    Cell(Found),
    /// The first cell of a board of numbers, when nobody has said what they stand for.
    Unnumbered(f64),
    /// A cell, with the earlier one that it cannot share a board with.
    Mixed(Found, &'static str),
    /// A blank field, in a board that otherwise has a mark for its empty cells.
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
    /// What stands on the square that the `rook` option names, and that name.
    NoRook(Found, String),
    /// A puzzle against which no answer can be scored.
    NoSolution,
    /// The same, since it has more solutions than this.
    TooManySolutions(u64),
    /// The same, since it leaves nothing to fill in.
    FullPuzzle,
    /// The map in a row of a file, which stands beside a jigsaw.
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

/// What stood where something else was expected.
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

/// Where a board came from, which decides its name in a message and how a cure is spelled.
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

    /// Whether the whole batch was passed wrongly, which masking this board would hide: its numbers
    /// have no `symbols`, or a CSV reader has made one long number of each board. A short one, such
    /// as an answer of 42, is just no board.
    pub fn spoils_its_batch(&self, notation: &Notation) -> bool {
        matches!(self.problem, Problem::Unnumbered(_)) || self.was_read_as_a_number(notation)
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

    /// The same as [`Self::code`], for any entry of a batch.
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
            | Problem::Unnumbered(_) => "cell",
            Problem::Rooks(_) | Problem::NoRook(..) => "rook",
            Problem::NoSolution | Problem::TooManySolutions(_) | Problem::FullPuzzle => "puzzle",
            Problem::Map(_) | Problem::LabelOrder | Problem::WhichColumns => "layout",
            _ => "shape",
        }
    }
}
