//! Lines that are read together, since a grid or its title may span them.

use std::ops::Range;

use super::account::Fate;
use super::entry::Entry;
use super::error::Error;
use super::likeness::{has_half_a_board, has_most_of_a_board, is_number};
use super::titles;
use crate::board::notation::Notation;
use crate::parse::grid::Row;
use crate::parse::labels::Heading;
use crate::parse::line::{bare, is_comment, is_frame};
use crate::parse::tokens::{Tally, is_most_of};

/// What a line is, seen on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Blank,
    Comment,
    Frame,
    /// `A B C`, which counts the columns of a grid.
    Heading,
    Row(Row),
    /// It has most of a row's cells, and is a damaged row or else a title such as `1001`.
    NearRow,
    Text,
}

impl Kind {
    /// `heading` is the last line that counted columns.
    pub fn of(text: &str, heading: Option<&str>, notation: &Notation) -> Self {
        /// Enough for a label, such as `Row 12:`.
        const MOST_STRAYS_IN_A_ROW: usize = 6;
        let (line, width) = (text.as_bytes(), notation.shape.width());
        if line.len() + 1 < width && text.trim().is_empty() {
            return Self::Blank;
        } else if let Some(row) = Row::of_plain(line, notation) {
            return Self::Row(row);
        } else if line.contains(&b'+') && line.contains(&b'-') && is_frame(line) {
            return Self::Frame;
        } else if is_comment(line, notation) && !starts_with_an_id(text, notation) {
            return Self::Comment;
        } else if line.len() > 64 * (width + 4) {
            return if is_frame(line) { Self::Frame } else { Self::Text };
        }
        let line = bare(line, notation);
        let tally = Tally::of_line(line, notation);
        // `1.12.2026` is a date, since a row would write its empty cells in one way.
        let is_date =
            |row: &Row| row.has_sign(b'0') && row.has_sign(b'.') && is_number(text, notation);
        let row = (tally.strays <= MOST_STRAYS_IN_A_ROW)
            .then(|| Row::of(line, heading.map(str::as_bytes), notation));
        match row.flatten().filter(|row| !is_date(row)) {
            _ if (tally.strays > 0 || tally.total() > width)
                && Heading::of(line, notation) == Some(Heading::Certain) =>
            {
                Self::Heading
            }
            Some(row) => Self::Row(row),
            None if text.trim().is_empty() => Self::Blank,
            None if is_frame(line) => Self::Frame,
            None if tally.signs != 1
                && tally.has_few_strays()
                && is_most_of(tally.total(), width) =>
            {
                Self::NearRow
            }
            None => Self::Text,
        }
    }

    /// Whether it is a row with something in it.
    pub fn is_written_row(self) -> bool {
        matches!(self, Self::Row(row) if !row.is_vacant())
    }

    /// Whether it says nothing, and so parts nothing.
    pub fn is_idle(self) -> bool {
        matches!(self, Self::Blank | Self::Frame)
            || matches!(self, Self::Row(row) if row.is_vacant())
    }
}

/// Whether a line starts as `#12 53..7...` does, and is no comment.
fn starts_with_an_id(text: &str, notation: &Notation) -> bool {
    let Some(id) = text.trim_start().strip_prefix('#') else { return false };
    let rest = id.trim_start_matches(|sign: char| sign.is_ascii_digit());
    rest.len() < id.len()
        && rest.starts_with([' ', '\t', ',', ';', ':', '|', '"'])
        && (has_most_of_a_board(rest, notation) || has_half_a_board(rest, notation))
}

/// Why a line that no stage takes must be an error.
#[derive(Debug, Default, PartialEq)]
pub enum Doubt {
    #[default]
    None,
    /// It may share its error with the lines next to it.
    Cells,
    /// It shares the error of the line above, even if blank lines part them.
    AsAbove,
    Own(Box<Error>),
}

pub struct Line {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
    /// `None` until a stage takes it.
    pub fate: Option<Fate>,
    pub doubt: Doubt,
    /// The entries that start on it. They count once it has a fate.
    pub entries: Vec<Entry>,
}

impl Line {
    pub fn new(number: usize, text: String, kind: Kind) -> Self {
        Self { number, text, kind, fate: None, doubt: Doubt::None, entries: Vec::new() }
    }

    pub fn is_unread(&self) -> bool {
        self.fate.is_none()
    }

    /// Whether it holds boards, and could be nothing else.
    pub fn is_of_a_list(&self) -> bool {
        !self.entries.is_empty() && matches!(self.kind, Kind::NearRow | Kind::Text)
    }

    pub fn bare(&self, notation: &Notation) -> &[u8] {
        bare(self.text.as_bytes(), notation)
    }
}

/// The runs of lines that follow each other, and that all `belong`.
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

/// Takes the nearest line of text above this one for its title, if at most one blank line and some
/// frames and headings stand between them.
pub fn take_title(lines: &mut [Line], below: usize) -> Option<String> {
    let is_between = |line: &Line| line.kind.is_idle() || line.fate == Some(Fate::Header);
    let at = lines[..below].iter().rposition(|line| !is_between(line))?;
    let blanks = lines[at..below].iter().filter(|line| line.kind == Kind::Blank).count();
    let line = Some(&mut lines[at])
        .filter(|line| line.is_unread() && line.entries.is_empty() && blanks <= 1)?;
    let title = titles::cleaned(&line.text)?;
    line.fate = Some(Fate::Title);
    Some(title)
}
