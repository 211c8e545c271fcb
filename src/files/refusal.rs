//! Why a whole file is not read, or not to its end, and the limits that can cause that.

use std::io;

use crate::board::fault::Origin;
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

#[derive(Debug)]
pub enum Refusal {
    Io(io::Error),
    Workbook(workbook::Error),
    /// The number of a line that is too long.
    LongLine(usize),
    /// Too much text has no entry, starting at this line.
    LongWait(usize),
    /// A workbook or a piece of JSON is over [`MAX_HELD_BYTES`].
    LongPiece,
    /// A piece of JSON has over [`MAX_JSON_ITEMS`].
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
    /// A column was asked for, but the file has no table.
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

    /// Whether to report it at once, ahead of any earlier entries. That is so for Ctrl-C.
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
                    "has over {} MiB in line {line}; put each board on a line of its own",
                    MAX_LINE_BYTES >> 20
                )
            }
            Self::LongWait(line) => format!(
                "has over {} or {} MiB with no board or no clear break, starting at line {line}; \
                 put a blank line or a title between the grids",
                counted(MAX_WAITING_LINES, "line"),
                MAX_WAITING_BYTES >> 20
            ),
            Self::LongPiece => {
                format!(
                    "has a JSON value or a workbook of over {} MiB; save it as CSV or JSON Lines",
                    MAX_HELD_BYTES >> 20
                )
            }
            Self::CrowdedJson => {
                format!(
                    "has over {} in one JSON value; save it as JSON Lines",
                    counted(MAX_JSON_ITEMS, "item")
                )
            }
            Self::DeepJson => "has JSON that is nested over 200 levels deep; flatten it".into(),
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
                    "declares the variant {}, so the rules that you asked for do not apply to it{}",
                    quoted(kind),
                    cure.unwrap_or_default()
                )
            }
            Self::NoColumns => {
                "has no columns of boards to choose from; leave out the option that names a column"
                    .into()
            }
            Self::NoAnswers => {
                "has no column that clearly holds the answers; name it with --column".into()
            }
            Self::NoColumnNumbered { columns } => {
                format!(
                    "has no column with that number; it has {}, numbered from {}",
                    counted(*columns, "column"),
                    origin.option("0", "1")
                )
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
