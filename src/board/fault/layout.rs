//! What can be wrong with the way that a file is laid out.

use std::fmt;

use crate::board::text::counted;

/// Its words follow a subject, which is the file or one of its boards. Text in it is already
/// quoted.
#[derive(Clone, Debug, PartialEq)]
pub enum LayoutError {
    // Faults of the whole file.
    LongLine {
        line: usize,
        mebibytes: usize,
    },
    LongRun {
        line: usize,
        mebibytes: usize,
    },
    LongJson {
        mebibytes: usize,
    },
    DeepJson {
        depth: usize,
    },
    CrowdedJson {
        millions: usize,
    },
    InvalidJson {
        reason: String,
        line: usize,
        column: usize,
    },
    /// The ipuz kind or field, and the `variant` that has its rules, if there is one.
    Variant {
        kind: String,
        option: Option<&'static str>,
    },
    /// Why a workbook is not read, in words.
    Workbook(String),
    NoColumns,
    /// No column beside the givens has boards, or a name for answers.
    NoAnswers,
    NoColumnNumbered {
        columns: usize,
    },
    NoColumnNamed {
        wanted: String,
        known: Vec<String>,
    },

    // Faults of one row or record.
    Blank,
    SpacesForCells,
    Rounded(String),
    MissingKey(String),
    RepeatedKey(String),
    /// The row has another number of fields than its table.
    Fields {
        found: usize,
        usual: usize,
    },
    /// The row has a board, but in another field than the others have.
    WrongField {
        found: usize,
        usual: usize,
    },
    /// The solution seems to have moved into the place of the puzzle.
    SolutionForPuzzle,
    SecondBoard,

    // Faults of grids.
    WhichRows,
    UndividedRun {
        rows: usize,
        last_line: usize,
        height: usize,
    },
    OtherWidth {
        found: usize,
        expected: usize,
    },

    // Faults of sheets, each with the name of its cells, such as `B3:J11`.
    WhichCells(String),
    Merged(String),
    NoResult(String),

    // What no layout has read.
    UnreadGrid {
        first_line: usize,
        last_line: usize,
    },
    UnreadCells,
    /// Quotes make one field of several lines, which have rows in them but are not just one grid.
    QuotedGrids,
    SideBySide,
    /// A table in this language, such as LaTeX.
    Markup(&'static str),
    /// A part of a mail in this encoding.
    Encoded(&'static str),
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LongLine { line, mebibytes } => {
                write!(f, "has over {mebibytes} MiB in line {line}; write one board to a line")
            }
            Self::LongRun { line, mebibytes } => write!(
                f,
                "has over {mebibytes} MiB of rows from line {line} on with no clear break; \
                 put a blank line or a title between the grids"
            ),
            Self::LongJson { mebibytes } => {
                write!(f, "has over {mebibytes} MiB of JSON in one piece; save it as JSON Lines")
            }
            Self::DeepJson { depth } => {
                write!(f, "nests JSON over {depth} deep; expected boards nearer the top")
            }
            Self::CrowdedJson { millions } => write!(
                f,
                "has over {millions} million JSON lists and objects in one piece; \
                 save it as JSON Lines"
            ),
            Self::InvalidJson { reason, line, column } => {
                write!(f, "is not valid JSON: {reason} at line {line}, column {column}")
            }
            Self::Variant { kind, .. } => {
                write!(f, "declares the variant {kind}, whose rules were not asked for")
            }
            Self::Workbook(complaint) => f.write_str(complaint),
            Self::NoAnswers => {
                f.write_str("has no column that plainly holds the answers; name it with --column")
            }
            Self::NoColumns => f.write_str("has no columns of boards to choose from"),
            Self::NoColumnNumbered { columns } => {
                write!(f, "has no column of that number, only {columns} in all")
            }
            Self::NoColumnNamed { wanted, known } if known.is_empty() => write!(
                f,
                "has no column named {wanted}; it has no header, so give the column's number"
            ),
            Self::NoColumnNamed { wanted, known } => {
                write!(f, "has no column named {wanted}; it has {}", known.join(", "))
            }
            Self::Blank => f.write_str("is blank; fill it in, or delete the row"),
            Self::SpacesForCells => {
                f.write_str("has spaces among its cells; write '.' for an empty cell")
            }
            Self::Rounded(number) => write!(
                f,
                "is {number}: a spreadsheet took it for a number, and lost its digits; \
                 format the column as text, and enter or import the boards again"
            ),
            Self::MissingKey(key) => write!(f, "is missing: the record has no {key}"),
            Self::RepeatedKey(key) => write!(f, "is in doubt: the record has {key} twice"),
            Self::Fields { found, usual } => {
                write!(f, "is in a row of {}; the others have {usual}", counted(*found, "field"))
            }
            Self::WrongField { found, usual } => write!(
                f,
                "is in field {} of its row; the other rows have it in field {}",
                found + 1,
                usual + 1
            ),
            Self::SolutionForPuzzle => {
                f.write_str("is missing: the row has a full grid where the others have puzzles")
            }
            Self::SecondBoard => f.write_str(
                "shares its line with another board, which is not its solution; \
                 put each on a line of its own",
            ),
            Self::WhichRows => f.write_str(
                "is among lines that can be cut into grids in several ways; \
                 write '.' in each empty cell, and put a title above each grid",
            ),
            Self::WhichCells(cells) => write!(
                f,
                "has marks in {cells}, which do not show just where a grid lies; write '.' in the \
                 empty cells at its edges and clear the cells round it, or in an .xlsx draw its \
                 border"
            ),
            Self::Merged(cell) => write!(f, "has merged cells at {cell}; unmerge them"),
            Self::NoResult(cell) => write!(
                f,
                "has a formula without a stored result in {cell}; \
                 open the workbook in a spreadsheet, and save it again"
            ),
            Self::SideBySide => {
                f.write_str("is one of several grids side by side; put them one below another")
            }
            Self::Markup(language) => {
                write!(
                    f,
                    "is a table in {language}, which is not read; save it as plain text or CSV"
                )
            }
            Self::Encoded(encoding) => write!(
                f,
                "may be in this part of a mail, which is encoded as {encoding}; \
                 save its text or its attachment from the mail program"
            ),
            Self::UndividedRun { rows, last_line, height } => write!(
                f,
                "starts a run of {}, down to line {last_line}, which does not divide into grids \
                 of {height}; a blank line between the grids would show which is damaged",
                counted(*rows, "row")
            ),
            Self::OtherWidth { found, expected } => {
                write!(f, "has rows of {found} cells; expected {expected}")
            }
            Self::UnreadGrid { first_line, last_line } => write!(
                f,
                "is unclear: lines {first_line}-{last_line} look like a grid, but were not read; \
                 write one character for each cell, and nothing beside the rows"
            ),
            Self::QuotedGrids => f.write_str(
                "is unclear: a cell or a quoted field has rows in it, but is not just one grid; \
                 give each grid a field of its own, with nothing else in it",
            ),
            Self::UnreadCells => f.write_str(
                "is unclear: there are enough cells for one here, but they were not read; \
                 put the board on a line or in a field of its own",
            ),
        }
    }
}
