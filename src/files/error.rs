//! Why one entry of a file is not a board.

use crate::board::fault::{Fault, Origin, Problem, box_option, state_the_numbers};
use crate::board::notation::Notation;
use crate::board::quirks::SizeOption;
use crate::board::shape::Shape;
use crate::board::text::{counted, quote};

/// What is wrong with one entry. The rest of the file is still read.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// The text was taken for a board, and the parser found this fault in it.
    Board(Fault),
    /// It is a board, but of this size.
    OtherSize(Shape),
    /// The field that should hold the board is blank.
    Blank,
    /// It is tic-tac-toe in numbers, and `symbols` does not say what they stand for.
    Numbers,
    /// A spreadsheet has turned the board into this number.
    Rounded(String),
    /// It writes some empty cells as spaces, and others with a sign.
    SpacesAmongSigns,
    /// Its line has another board, which is not its solution.
    SecondBoard,
    /// Its record has a different number of fields from the others.
    Fields { found: usize, usual: usize },
    /// This field of its record, counted from 0, looks like a board but is in no column of boards.
    BoardInOtherField(usize),
    /// It opens a quote that would turn the next records into part of one of its fields.
    DoubtfulQuote,
    /// Its JSON record has this key twice.
    RepeatedKey(String),
    /// Its line of JSON Lines has a syntax error.
    BrokenJson,
    /// This many neighbouring fields could be its cells, so it is unclear where it starts.
    WhichFields(usize),
    /// These rows cannot be divided into grids in exactly one way, or some may be dividers.
    WhichRows { rows: usize, last_line: usize },
    /// These cells of a sheet, such as `B3:J11`, have marks but do not show where a grid lies.
    WhichCells(String),
    /// This cell of a sheet is merged with others.
    Merged(String),
    /// This cell of a sheet has a formula without a result.
    NoResult(String),
    /// These lines look like a grid, in a spelling that is not read.
    UnreadGrid { first_line: usize, last_line: usize },
    /// It is only a piece of a board, from a line that was cut off or broken in two.
    CutOff,
    /// The text looks like cells, and no more specific error applies.
    UnreadCells,
    /// The text is encoded data that is long enough to hold a board.
    Encoded,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Board(fault)
    }
}

impl Error {
    /// The `code` and the `position` of the `BoardError`.
    pub fn code(&self) -> (&'static str, &[usize]) {
        match self {
            Self::Board(fault) => (fault.code(Origin::Argument("board")), &fault.position),
            Self::OtherSize(_) => ("shape", &[]),
            Self::Numbers => ("cell", &[]),
            _ => ("layout", &[]),
        }
    }

    /// Says what is wrong, and what to do about it.
    pub fn message(&self, origin: Origin, notation: &Notation) -> String {
        match self.complaint_and_cure(origin, notation) {
            (complaint, cure) if cure.is_empty() => complaint,
            (complaint, cure) => format!("{complaint}; {cure}"),
        }
    }

    /// The message without its advice, for someone who did not make the file, such as a pupil.
    pub fn without_cure(&self, origin: Origin, notation: &Notation) -> String {
        self.complaint_and_cure(origin, notation).0
    }

    fn complaint_and_cure(&self, origin: Origin, notation: &Notation) -> (String, String) {
        let (complaint, cure): (String, &str) = match self {
            Self::Board(fault) => {
                // A wrong count gets no advice here. Only `OtherSize` suggests another size.
                let is_miscounted = matches!(fault.problem, Problem::Count { .. });
                let cure = fault.cure(origin, notation).filter(|_| !is_miscounted);
                return (fault.without_cure(origin, notation), cure.unwrap_or_default());
            }
            Self::OtherSize(shape) => {
                let (rows, columns, expected) = (shape.rows(), shape.width(), notation.shape);
                let option = match notation.quirks.size_option {
                    SizeOption::Box => {
                        box_option(rows, origin).unwrap_or("the map of its regions".into())
                    }
                    _ => origin.option(
                        format!("shape=({rows}, {columns})"),
                        format!("--shape {rows}x{columns} and -k"),
                    ),
                };
                (
                    format!("is {rows}x{columns}, not {}x{}", expected.rows(), expected.width()),
                    &format!("that size needs {option}"),
                )
            }
            Self::Numbers => ("is written in numbers".into(), &state_the_numbers(origin)),
            Self::Blank => ("is blank".into(), "fill it in, or delete the row"),
            Self::Rounded(number) => (
                format!(
                    "is {}: a spreadsheet took it for a number, and lost its digits",
                    quote(number.as_bytes())
                ),
                "format the column as text, and enter or import the boards again",
            ),
            Self::SpacesAmongSigns => (
                "writes some empty cells as spaces, and others with a character".into(),
                "write them all in the same way",
            ),
            Self::SecondBoard => (
                "shares its line with another board, which is not its solution".into(),
                "put each on a line of its own",
            ),
            Self::Fields { found, usual } => (
                format!(
                    "is in a row of {}, but the other rows have {usual}",
                    counted(*found, "field")
                ),
                "look for a missing or extra delimiter",
            ),
            Self::BoardInOtherField(column) => (
                format!("is in a record whose field {} looks like another board", column + 1),
                "give each board its own record, or remove that field",
            ),
            Self::DoubtfulQuote => (
                "is in a record with a quoted field that continues over other lines with boards"
                    .into(),
                "remove the stray quote, or move those boards out of the field",
            ),
            Self::RepeatedKey(key) => (
                format!("is in a record that has the key {} twice", quote(key.as_bytes())),
                "remove one of them",
            ),
            Self::BrokenJson => {
                ("is on a line that is not valid JSON".into(), "correct the line, or delete it")
            }
            Self::WhichFields(count) => (
                format!("has no clear start, since {count} fields could be its cells"),
                &format!(
                    "name the column of its first cell with {}",
                    origin.option("column=", "--column")
                ),
            ),
            Self::WhichRows { rows, last_line } => (
                format!(
                    "starts a run of {}, down to line {last_line}, \
                     which cannot be divided clearly into grids of {} rows",
                    counted(*rows, "row"),
                    notation.shape.rows()
                ),
                "put a title above each grid, and write '.' in each empty cell",
            ),
            Self::WhichCells(cells) => (
                format!("has marks in {cells}, but it is unclear where the grid's edges are"),
                "draw its border, or write '.' in a cell of each blank edge \
                 and clear the cells around it",
            ),
            Self::Merged(cell) => (format!("has merged cells at {cell}"), "unmerge them"),
            Self::NoResult(cell) => (
                format!("has a formula in {cell} with no stored result, or with an error"),
                "open the workbook in a spreadsheet, recalculate it (Ctrl+Shift+F9), \
                 and save it as .xlsx",
            ),
            Self::UnreadGrid { first_line, last_line } => (
                format!(
                    "is unclear: lines {first_line}-{last_line} look like a grid, but could not be read"
                ),
                "write one character for each cell, and nothing beside the rows",
            ),
            Self::UnreadCells => (
                "is unclear: this text looks like cells, but could not be read".into(),
                "put a board on a line or in a field of its own, and start a note with #",
            ),
            Self::CutOff => (
                "is cut off, or broken over two lines".into(),
                "complete it, or start the line with # if it is a note",
            ),
            Self::Encoded => (
                "may be in this link or attachment, which is encoded".into(),
                "write the board as plain text, or start the line with # to skip it",
            ),
        };
        (format!("{} {complaint}", origin.subject(&[], 2)), cure.into())
    }
}
