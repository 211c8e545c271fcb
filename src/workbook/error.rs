//! Why a workbook is not read.

use std::{fmt, io};

use calamine::{XlsError, XlsxError};
use quick_xml::events::attributes::AttrError;
use zip::result::ZipError;

/// A library's error message is cut to this length, since it may quote any amount of the file.
const MAX_CAUSE_CHARS: usize = 200;

/// Why a workbook is not read. Its text follows a subject: "club.xlsx is a damaged ...".
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    PlainZip,
    WordDocument,
    /// A presentation, a drawing, or anything else in one of the containers that workbooks use.
    OtherDocument,
    /// An `.xlsb`.
    BinaryWorkbook,
    Encrypted,
    /// It unpacks to more than the limit.
    TooLarge {
        limit_in_mebibytes: usize,
    },
    /// The rectangle around a sheet's cells is too large.
    TooSparse,
    /// What is wrong with it, often in a library's words.
    Damaged(String),
    /// The system would not start a thread.
    NoThread,
    /// The caller cancelled the reading.
    Stopped,
}

impl Error {
    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        Self::Damaged(cause.to_string().chars().take(MAX_CAUSE_CHARS).map(printable).collect())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::PlainZip => "is a zip archive, not a workbook; unpack it first",
            Self::WordDocument => "is a Word document; save it as plain text",
            Self::OtherDocument => "is a document that is not a workbook; save it as CSV or plain text",
            Self::BinaryWorkbook => "is a binary workbook (.xlsb); save it as .xlsx or CSV",
            Self::Encrypted => "is protected by a password; save a copy without one",
            Self::TooLarge { limit_in_mebibytes: limit } => {
                return write!(
                    f,
                    "is a workbook that unpacks to over {limit} MiB; save its sheets as CSV"
                );
            }
            Self::TooSparse => {
                "is a workbook whose cells are too far apart; \
                 clear the distant cells, or save it as .xlsx"
            }
            Self::Damaged(cause) => return write!(f, "is a damaged workbook: {cause}"),
            Self::NoThread => "is a workbook, and no thread could be started to read it; try again, or save it as CSV",
            Self::Stopped => "was not read to its end",
        })
    }
}

impl std::error::Error for Error {}

/// The file is in memory, so any error in reading it means that its content is damaged.
macro_rules! means_damage {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::damaged(cause)
            }
        }
    )*};
}

means_damage!(io::Error, ZipError, quick_xml::Error, AttrError, XlsxError);

impl From<XlsError> for Error {
    fn from(cause: XlsError) -> Self {
        match cause {
            XlsError::CellLimitExceeded { .. } => Self::TooSparse,
            XlsError::Password => Self::Encrypted,
            _ => Self::damaged(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_piece_of_the_file_is_short_and_cannot_steer_a_terminal() {
        let message = Error::damaged("\x1b[2J".repeat(1000)).to_string();
        assert!(message.len() < 300 && !message.contains('\x1b'), "{message:?}");
    }
}
