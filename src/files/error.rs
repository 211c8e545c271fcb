//! Why a part of a file is no board, and why a file is not read. Each message follows a subject.

use std::io;

use crate::board::fault::{Fault, Origin, Problem, box_option, state_the_numbers};
use crate::board::notation::Notation;
use crate::board::quirks::SizeOption;
use crate::board::shape::Shape;
use crate::board::text::{counted, quote};
use crate::workbook;

/// The longest line of text. No board takes more, however it is framed.
pub const MAX_LINE_BYTES: usize = crate::parse::MAX_TEXT;
/// The most that is held in one piece: a workbook, a JSON document, or a line of JSON Lines.
pub const MAX_HELD_BYTES: usize = 256 << 20;
/// The most items that the lists and objects of such a piece of JSON may have, outside its boards.
pub const MAX_JSON_ITEMS: usize = 16_000_000;
/// The most text that may pass without an entry. Rows wait for a clear break, so this bounds the
/// memory that they take, as well as the time that is spent on a file without boards.
pub const MAX_WAITING_BYTES: usize = 64 << 20;
pub const MAX_WAITING_LINES: usize = 4_000_000;

/// What is wrong with one entry.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    /// It was taken for a board, and is none.
    Board(Fault),
    /// It is a board of this size.
    OtherSize(Shape),
    Blank,
    /// It is tic-tac-toe in numbers, and no `symbols` say what they stand for.
    Numbers,
    /// A spreadsheet has made this number of it.
    Rounded(String),
    SpacesAmongSigns,
    SecondBoard,
    /// Its record has another number of fields than the others.
    Fields {
        found: usize,
        usual: usize,
    },
    /// Its record has cells in this field, from 0, where the others have none.
    StrayField(usize),
    RepeatedKey(String),
    BrokenJson,
    /// This many fields in a row could be its cells.
    WhichFields(usize),
    /// Rows that cannot be cut into grids in just one way.
    WhichRows {
        rows: usize,
        last_line: usize,
    },
    /// Marks in these cells of a sheet, such as `B3:J11`.
    WhichCells(String),
    Merged(String),
    NoResult(String),
    UnreadGrid {
        first_line: usize,
        last_line: usize,
    },
    UnreadCells,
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

    /// Says what is wrong, and the likely cure.
    pub fn message(&self, origin: Origin, notation: &Notation) -> String {
        match self.complaint_and_cure(origin, notation) {
            (complaint, cure) if cure.is_empty() => complaint,
            (complaint, cure) => format!("{complaint}; {cure}"),
        }
    }

    /// The same for a reader who did not make the file, such as the author of an answer.
    pub fn without_cure(&self, origin: Origin, notation: &Notation) -> String {
        self.complaint_and_cure(origin, notation).0
    }

    fn complaint_and_cure(&self, origin: Origin, notation: &Notation) -> (String, String) {
        let (complaint, cure): (String, &str) = match self {
            Self::Board(fault) => {
                // Another size is suggested only for what reads as a board of that size.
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
                "has a space, but its other empty cells have a sign".into(),
                "write them all in one way",
            ),
            Self::SecondBoard => (
                "shares its line with another board, which is not its solution".into(),
                "put each on a line of its own",
            ),
            Self::Fields { found, usual } => (
                format!("is in a row of {}, and the others have {usual}", counted(*found, "field")),
                "",
            ),
            Self::StrayField(column) => (
                format!(
                    "is in a row that has cells in field {}, where the others have none",
                    column + 1
                ),
                "give each board a row of its own",
            ),
            Self::RepeatedKey(key) => {
                (format!("is in doubt: the record has {} twice", quote(key.as_bytes())), "")
            }
            Self::BrokenJson => ("is on a line that is not valid JSON".into(), ""),
            Self::WhichFields(count) => (
                format!("is among {count} fields that could be its cells"),
                &format!("name its first with {}", origin.option("column=", "--column")),
            ),
            Self::WhichRows { rows, last_line } => (
                format!(
                    "starts a run of {}, down to line {last_line}, \
                     which does not divide into grids of {} in just one way",
                    counted(*rows, "row"),
                    notation.shape.rows()
                ),
                "put a title above each grid, and write '.' in each empty cell",
            ),
            Self::WhichCells(cells) => (
                format!("has marks in {cells}, which do not show just where a grid lies"),
                "draw its border, or write '.' in a cell of each blank edge \
                 and clear the cells round it",
            ),
            Self::Merged(cell) => (format!("has merged cells at {cell}"), "unmerge them"),
            Self::NoResult(cell) => (
                format!("has a formula in {cell} with no stored result, or with an error"),
                "open the workbook in a spreadsheet, recalculate it (Ctrl+Shift+F9), and save it",
            ),
            Self::UnreadGrid { first_line, last_line } => (
                format!(
                    "is unclear: lines {first_line}-{last_line} look like a grid, but were not read"
                ),
                "write one character for each cell, and nothing beside the rows",
            ),
            Self::UnreadCells => (
                "is unclear: this looks like cells, but was not read".into(),
                "put a board on a line or in a field of its own, and start a note with #",
            ),
            Self::Encoded => (
                "may be in this link or attachment, which is encoded".into(),
                "write it out, or start the line with #",
            ),
        };
        (format!("{} {complaint}", origin.subject(&[], 2)), cure.into())
    }
}

/// Why a file is not read, or not to its end.
#[derive(Debug)]
pub enum Refusal {
    Io(io::Error),
    Workbook(workbook::Error),
    /// The number of a line that is too long.
    LongLine(usize),
    /// The line from which too much has passed without an entry.
    LongWait(usize),
    LongPiece,
    CrowdedJson,
    DeepJson,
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
    NoColumns,
    /// Several columns could hold the answers.
    NoAnswers,
    NoColumnNumbered {
        columns: usize,
    },
    NoColumnNamed {
        wanted: String,
        known: Vec<String>,
    },
}

impl Refusal {
    /// The reading was stopped from outside, such as by Ctrl-C.
    pub fn interrupted() -> Self {
        Self::Io(io::ErrorKind::Interrupted.into())
    }

    /// Whether it should not wait for the entries before it, as Ctrl-C should not.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::Interrupted)
    }

    pub fn message(&self, origin: Origin) -> String {
        let quoted = |text: &String| quote(text.as_bytes());
        let complaint = match self {
            Self::Io(error) => format!("cannot be read: {error}"),
            Self::Workbook(error) => error.to_string(),
            Self::LongLine(line) => {
                format!(
                    "has over {} MiB in line {line}; write one board to a line",
                    MAX_LINE_BYTES >> 20
                )
            }
            Self::LongWait(line) => format!(
                "has over {} or {} MiB from line {line} on with no board or no clear break; \
                 put a blank line or a title between the grids",
                counted(MAX_WAITING_LINES, "line"),
                MAX_WAITING_BYTES >> 20
            ),
            Self::LongPiece => {
                format!(
                    "has over {} MiB in one piece; save it as CSV or JSON Lines",
                    MAX_HELD_BYTES >> 20
                )
            }
            Self::CrowdedJson => {
                format!(
                    "has over {} in one piece of JSON; save it as JSON Lines",
                    counted(MAX_JSON_ITEMS, "item")
                )
            }
            Self::DeepJson => "nests JSON over 200 deep; expected boards nearer the top".into(),
            Self::InvalidJson { reason, line, column } => {
                format!("is not valid JSON: {reason} at line {line}, column {column}")
            }
            Self::Variant { kind, option } => {
                let cure = option.map(|name| {
                    origin.option(
                        format!("; pass variant='{name}'"),
                        format!("; add --variant {name}"),
                    )
                });
                format!(
                    "declares the variant {}, whose rules were not asked for{}",
                    quoted(kind),
                    cure.unwrap_or_default()
                )
            }
            Self::NoColumns => "has no columns of boards to choose from".into(),
            Self::NoAnswers => {
                "has no column that plainly holds the answers; name it with --column".into()
            }
            Self::NoColumnNumbered { columns } => {
                format!("has no column of that number, only {columns} in all")
            }
            Self::NoColumnNamed { wanted, known } if known.is_empty() => {
                format!(
                    "has no column named {}; it has no header, so give the column's number",
                    quoted(wanted)
                )
            }
            Self::NoColumnNamed { wanted, known } => {
                let names: Vec<_> =
                    known.iter().filter(|name| !name.is_empty()).take(20).map(quoted).collect();
                format!("has no column named {}; it has {}", quoted(wanted), names.join(", "))
            }
        };
        format!("{} {complaint}", origin.subject(&[], 2))
    }
}
