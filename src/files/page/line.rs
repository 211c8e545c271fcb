//! One line of a page, and what it looks like on its own.

use std::ops::Range;

use compact_str::CompactString;

use crate::board::notation::{Notation, PADDING};
use crate::files::account::Fate;
use crate::files::entry::Entry;
use crate::files::error::Error;
use crate::files::likeness::{has_half_a_board, has_most_of_a_board, is_number};
use crate::parse::grid::RowStyle;
use crate::parse::labels::{Heading, Labelled};
use crate::parse::line::{bare, is_comment, is_frame};
use crate::parse::tokens::{Tally, is_most_of};

/// A row may have this many characters that are not cells, which is enough for `Row 12:`.
const MOST_STRAYS_IN_A_ROW: usize = 6;
/// No row takes more bytes than this for each cell, however it is padded or framed.
const MOST_BYTES_PER_CELL: usize = 64;
/// The room, counted in cells, for a row's label and frame.
const ROOM_FOR_A_LABEL: usize = 4;

pub struct Line {
    pub number: usize,
    pub text: CompactString,
    pub kind: LineKind,
    /// This is `None` until a stage takes the line.
    pub fate: Option<Fate>,
    pub suspicion: Option<Suspicion>,
    /// The entries that start on the line. They count once the line has a fate.
    pub entries: Vec<Entry>,
}

/// What a line looks like, before its neighbours are considered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineKind {
    Blank,
    Comment,
    /// A drawn rule, such as `+---+---+`.
    Frame,
    /// A line that counts the columns of a grid, such as `A B C`.
    Heading,
    Row(RowStyle),
    /// It has at least most of a row's cells, and little else. It is a damaged row, a title such as
    /// `1001`, or a whole board on one line.
    NearRow,
    /// Anything else, which includes a board among several words.
    Text,
}

/// Why a line must become an error if no stage takes it.
#[derive(Debug, PartialEq)]
pub enum Suspicion {
    /// It looks like part of a grid. It shares one error with such lines next to it.
    PartOfAGrid,
    /// It belongs to the same unreadable grid as the line above, even if blank lines part them.
    SameGridAsAbove,
    /// It has an error of its own.
    Alone(Box<Error>),
}

impl Line {
    pub fn new(number: usize, text: &str, kind: LineKind) -> Self {
        Self { number, text: text.into(), kind, fate: None, suspicion: None, entries: Vec::new() }
    }

    pub fn is_unread(&self) -> bool {
        self.fate.is_none()
    }

    /// Whether the line is an item of a list of boards: it has entries, and cannot be a grid's row.
    pub fn is_listed(&self) -> bool {
        !self.entries.is_empty() && matches!(self.kind, LineKind::NearRow | LineKind::Text)
    }

    /// How the line is written, if it can be a row of a grid.
    pub fn row(&self) -> Option<RowStyle> {
        match self.kind {
            LineKind::Row(row) => Some(row),
            _ => None,
        }
    }

    pub fn is_row(&self) -> bool {
        self.row().is_some()
    }

    /// The part of the line that may hold cells. See [`bare`].
    pub fn bare(&self, notation: &Notation) -> &[u8] {
        match self.kind {
            LineKind::Row(row) if row.is_plain => self.text.as_bytes(),
            _ => bare(self.text.as_bytes(), notation),
        }
    }
}

impl LineKind {
    /// `heading` is the last line that counted columns.
    pub fn of(text: &str, heading: Option<&str>, notation: &Notation) -> Self {
        let (line, width) = (text.as_bytes(), notation.shape.width());
        // A longer line of spaces or tabs may be a row of empty cells.
        if line.len() + 1 < width && text.trim().is_empty() {
            Self::Blank
        } else if let Some(row) = RowStyle::of_plain(line, notation) {
            Self::Row(row)
        } else if line.contains(&b'+') && line.contains(&b'-') && is_frame(line) {
            Self::Frame
        } else if is_comment(line, notation) && !only_looks_like_a_comment(text, notation) {
            Self::Comment
        } else if line.len() <= MOST_BYTES_PER_CELL * (width + ROOM_FOR_A_LABEL) {
            Self::of_possible_row(text, heading, notation)
        } else if is_frame(line) {
            Self::Frame
        } else {
            Self::Text
        }
    }

    fn of_possible_row(text: &str, heading: Option<&str>, notation: &Notation) -> Self {
        // This only saves time, in a list of sudokus. The steps below give the same.
        if is_one_long_word_of_cells(text.as_bytes(), notation) && !is_frame(text.as_bytes()) {
            return Self::NearRow;
        }
        let (line, width) = (bare(text.as_bytes(), notation), notation.shape.width());
        let tally = Tally::of_line(line, notation);
        let may_be_a_heading = (tally.strays > 0 || tally.total() > width)
            && tally.total() <= max_tally_of_a_row(notation);
        if may_be_a_heading && Heading::of(line, notation) == Some(Heading::Certain) {
            Self::Heading
        } else if may_be_a_row(line, tally, notation)
            && let Some(row) = RowStyle::of(line, heading.map(str::as_bytes), notation)
            && !is_a_date(text, row, notation)
        {
            Self::Row(row)
        } else if text.trim().is_empty() {
            Self::Blank
        } else if is_frame(line) {
            Self::Frame
        } else if is_nearly_a_row(tally, width) {
            Self::NearRow
        } else {
            Self::Text
        }
    }

    /// Whether it is a heading, or a row such as `1 2 3 4` that may turn out to be one.
    pub fn may_count_columns(self) -> bool {
        match self {
            // A row with dots cannot be a heading.
            Self::Row(row) => !(row.is_plain && row.has_sign(b'.')),
            other => other == Self::Heading,
        }
    }

    /// Whether it is a row that is not [vacant](RowStyle::is_vacant).
    pub fn is_written_row(self) -> bool {
        matches!(self, Self::Row(row) if !row.is_vacant())
    }

    /// Whether it is blank, a frame or a vacant row. Such a line does not separate its neighbours.
    pub fn has_no_content(self) -> bool {
        match self {
            Self::Blank | Self::Frame => true,
            Self::Row(row) => row.is_vacant(),
            _ => false,
        }
    }
}

/// Whether a line has nothing but cells, and far too many for a row, as a whole sudoku has.
fn is_one_long_word_of_cells(line: &[u8], notation: &Notation) -> bool {
    line.len() > max_tally_of_a_row(notation)
        && !line.contains(&b' ')
        && line.iter().all(|&byte| notation.role(byte) < PADDING)
}

/// A number such as `12.0000` is tallied as one cell for each character, and a row may have a label.
fn max_tally_of_a_row(notation: &Notation) -> usize {
    const LONGEST_NUMBER: usize = 7;
    LONGEST_NUMBER * (notation.shape.width() + 1)
}

/// A quick test, which saves cutting up a title or a whole board in every possible way.
fn may_be_a_row(line: &[u8], tally: Tally, notation: &Notation) -> bool {
    let has_stray_letters = tally.strays > 0 && line.iter().any(u8::is_ascii_alphabetic);
    tally.strays <= MOST_STRAYS_IN_A_ROW
        && tally.total() <= max_tally_of_a_row(notation)
        && (!has_stray_letters || Labelled::of(line, notation).is_some())
}

fn only_looks_like_a_comment(text: &str, notation: &Notation) -> bool {
    starts_with_an_id(text, notation) || is_a_fen_with_a_slash_for_a_rank(text, notation)
}

/// Such as `//7p/8/8/8/8/8/R7`. A FEN that was commented out would have one slash more.
fn is_a_fen_with_a_slash_for_a_rank(text: &str, notation: &Notation) -> bool {
    let first_word = text.split(' ').next().unwrap_or_default();
    notation.quirks.has_fen && first_word.matches('/').count() == notation.shape.rows()
}

/// Whether a line starts as `#12 53..7...` does.
fn starts_with_an_id(text: &str, notation: &Notation) -> bool {
    let Some(id) = text.trim_start().strip_prefix('#') else { return false };
    let rest = id.trim_start_matches(|sign: char| sign.is_ascii_digit());
    rest.len() < id.len()
        && rest.starts_with([' ', '\t', ',', ';', ':', '|', '"'])
        && (has_most_of_a_board(rest, notation) || has_half_a_board(rest, notation))
}

/// `1.12.2026` is a date, because a row would not write its empty cells both as `0` and as `.`.
fn is_a_date(text: &str, row: RowStyle, notation: &Notation) -> bool {
    row.has_sign(b'0') && row.has_sign(b'.') && is_number(text, notation)
}

/// A single sign, as in `2026-1234`, is punctuation. A sign for empty cells would be repeated.
fn is_nearly_a_row(tally: Tally, width: usize) -> bool {
    tally.signs != 1 && tally.has_few_strays() && is_most_of(tally.total(), width)
}

/// The longest runs of neighbouring lines that all satisfy `belongs`.
pub fn runs(lines: &[Line], belongs: impl Fn(&Line) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..lines.len()).filter(|&at| belongs(&lines[at])) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn kind(text: &str) -> LineKind {
        LineKind::of(text, None, classic_sudoku().notation)
    }

    #[test]
    fn each_kind_of_line() {
        assert_eq!(kind("  "), LineKind::Blank);
        assert_eq!(kind("# by Ann"), LineKind::Comment);
        assert_eq!(kind("+---+---+"), LineKind::Frame);
        assert_eq!(kind("A B C D E F G H I"), LineKind::Heading);
        assert!(kind("R1: 5 3 . | . 7 . | . . .").is_written_row());
        assert!(kind(",,,,,,,,").has_no_content());
        assert_eq!(kind("53..7..."), LineKind::NearRow);
        assert_eq!(kind("Puzzle 7"), LineKind::Text);
    }

    #[test]
    fn a_whole_board_has_one_kind_however_it_is_padded() {
        let board = "53..7....".repeat(9);
        assert_eq!(kind(&board), LineKind::NearRow);
        assert_eq!(kind(&format!("{board} ")), LineKind::NearRow);
    }

    #[test]
    fn a_date_is_not_a_row() {
        assert_eq!(kind("1.12.2026"), LineKind::NearRow);
    }

    #[test]
    fn a_hash_and_a_number_before_a_board_are_an_id() {
        assert!(starts_with_an_id(&format!("#12 {PUZZLE}"), sudoku().notation));
        assert!(!starts_with_an_id("#12 is too hard", sudoku().notation));
    }

    #[test]
    fn a_fen_whose_first_rank_was_typed_as_a_slash_is_not_a_comment() {
        assert_eq!(read("//7p/8/8/8/8/8/R7 w - - 0 1", chess()), [Err(1)]);
        assert_eq!(read("//8/7p/8/8/8/8/8/R7 w - - 0 1", chess()), []);
    }
}
