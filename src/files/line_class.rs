//! What a line is, to a file of grids.

use super::delimiter::SHEET_DELIMITERS;
use super::judge::have_one_unknown_sign;
use super::titles::{is_date, is_ruled_number, is_size};
use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::parse::characters::is_bar;
use crate::parse::cut::cut;
use crate::parse::labels::{Heading, row_label};
use crate::parse::line::{LineKind, Vacancy, bare};
use crate::parse::plain;
use crate::parse::tally::{Tally, are_few, is_near};
use crate::parse::tokens::Style;

/// The examples are of a 4x4 sudoku.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Blank,
    /// `+--+--+`
    Frame,
    /// `A B C D`
    Heading,
    Vacant(Vacancy),
    Row,
    /// `1.3` or `1.z4`
    DamagedRow,
    /// `1..4 ok`, which is a damaged row only if it stands within a grid.
    Cells,
    Text,
}

impl Class {
    pub fn of(line: &str, notation: &Notation) -> Self {
        if is_plain_row(line, notation) {
            return Self::Row;
        }
        let cells = bare(line.as_bytes(), notation);
        // A comment ends with its line, even if a quote in it has joined others to that.
        if line.contains('\n') && !cells.contains(&b'\n') {
            return Self::Text;
        }
        match LineKind::of(cells, notation) {
            LineKind::Blank => return Self::Blank,
            LineKind::Frame => return Self::Frame,
            LineKind::Vacant(vacancy) => return Self::Vacant(vacancy),
            LineKind::Content if is_size(line) => return Self::Text,
            LineKind::Content => {}
        }
        let row = with_or_without_label(cells, notation);
        // `20260115` may be a row of an 8x8, and `--- 123 ---` one of a 9x9.
        let is_row = row == Some(Self::Row);
        let is_a_date = is_date(line) && (!is_row || line.contains(['-', '.', '/']));
        if is_a_date || (!is_row && is_ruled_number(line)) {
            Self::Text
        } else if !is_row && is_certain_heading(cells, notation) {
            Self::Heading
        } else {
            row.unwrap_or_else(|| if has_cells(line, notation) { Self::Cells } else { Self::Text })
        }
    }
}

/// Whether a line belongs to a grid, even if a table could have it as a row.
pub fn is_surely_of_a_grid(line: &str, notation: &Notation) -> bool {
    match Class::of(line, notation) {
        Class::Row | Class::Vacant(Vacancy::Bars) => true,
        Class::DamagedRow => line.contains('|'),
        _ => false,
    }
}

/// The quick way, for a row such as `53..7....` or `| 5 3 . | . 7 . | . . . |`.
#[inline]
fn is_plain_row(line: &str, notation: &Notation) -> bool {
    plain::is_row(line.as_bytes(), notation)
        && line.bytes().any(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
        && !is_date(line)
}

fn is_certain_heading(line: &[u8], notation: &Notation) -> bool {
    line.iter().any(|byte| b"bB23".contains(byte))
        && Heading::of(line, notation) == Some(Heading::Certain)
}

fn with_or_without_label(line: &[u8], notation: &Notation) -> Option<Class> {
    let label = row_label(line, notation);
    let labelled = || {
        let (label, rest) = label?;
        let row = match LineKind::of(rest, notation) {
            LineKind::Vacant(_) => Some(Class::Row),
            _ => as_row(rest, notation),
        };
        // After `Row 1:`, however few cells there are, they are meant as a row.
        let is_short_row = || {
            matches!(line.trim_ascii_start(), [b'r' | b'R', ..])
                && Tally::of_text(&String::from_utf8_lossy(rest), notation).only_cells().is_some()
        };
        let row = row.or_else(|| is_short_row().then_some(Class::DamagedRow));
        row.filter(|&row| row == Class::Row || label.is_certain)
    };
    let is_certain = label.is_some_and(|(label, _)| label.is_certain);
    is_certain.then(labelled).flatten().or_else(|| match as_row(line, notation) {
        Some(Class::Row) => Some(Class::Row),
        whole => labelled().or(whole),
    })
}

/// Whether text without a label is a row, sound or damaged.
fn as_row(text: &[u8], notation: &Notation) -> Option<Class> {
    let width = notation.shape.width();
    let spaces = text.iter().filter(|&&byte| byte == b' ').count();
    // In `53  7    `, which has just a row's width, the spaces are cells.
    if text.len() == width
        && (1..width).contains(&spaces)
        && (text.windows(2).any(|pair| pair == b"  ") || are_few(spaces, width))
        && text.iter().all(|&byte| byte == b' ' || notation.character(byte).is_some())
    {
        return Some(Class::Row);
    }
    let is_name =
        matches!(text, [b'A'..=b'Z', rest @ ..] if rest.iter().all(u8::is_ascii_lowercase));
    // As a row, `Bob` would have two marks for empty.
    if is_name
        && notation.character(text[0]).is_none()
        && text.contains(&text[0].to_ascii_lowercase())
    {
        return None;
    }
    let tokens = cut(text, width, notation);
    let tally = Tally::of_tokens(&tokens, notation);
    let (count, is_delimited) = (tally.total(), tokens.style == Style::Delimited);
    let is_whole =
        count == width && (tokens.style != Style::Ragged || !notation.spaces_are_cells());
    // `,,5,3,,,7,,,,,` has blank fields to spare.
    let has_spare = is_delimited && count > width && tally.filled() <= width;
    let is_compact = || {
        let is_filled = |word: &&[u8]| !word.is_empty();
        let ends =
            tokens.words.iter().position(is_filled).zip(tokens.words.iter().rposition(is_filled));
        ends.is_none_or(|(first, last)| last - first < width)
    };
    // `| 5 3   |   7   |       |` has spaces for the cells that it lacks.
    let is_framed = || {
        let cells = || Tally::of_text(&String::from_utf8_lossy(text), notation).only_cells();
        text.len() > width
            && characters(text).any(is_bar)
            && cells().is_some_and(|cells| cells < width)
    };
    if (tally.strays == 0 && (is_whole || (has_spare && is_compact())))
        || (count < width && is_framed())
    {
        return Some(Class::Row);
    }
    // An editor may have trimmed the spaces or the tabs at the end of a line.
    let is_trimmed = count < width
        && tally.only_cells().is_some()
        && match is_delimited {
            true => tally.blanks > 0 && tally.filled() > 1,
            false => notation.spaces_are_cells() && text.iter().any(u8::is_ascii_alphabetic),
        };
    let has_digit = text.iter().any(u8::is_ascii_digit);
    // `Week,1,,,` is a title, and so are `1.` and `Rob` in a game of letters. But `5,3,oops,,7` is
    // a row.
    let is_title = match is_delimited {
        true => tally.words > 0 && !(count >= width && tally.strays == 1 && tally.filled() > 2),
        false => {
            tally.words > 0
                || (notation.spaces_are_cells() && tally.strays > 0 && (has_digit || is_name))
        }
    };
    let has_cell = tally.strays < tally.filled() || tokens.style == Style::Barred;
    let is_nearly = tally.has_few_strays()
        && has_cell
        && !is_title
        && (is_near(count, width) || has_spare || is_trimmed);
    (is_nearly || (tally.strays > 0 && count == width && have_one_unknown_sign(&tokens, notation)))
        .then_some(Class::DamagedRow)
}

/// Whether a line is mostly cells, or has a row of them with something beside it.
fn has_cells(line: &str, notation: &Notation) -> bool {
    let (width, tally) = (notation.shape.width(), Tally::of_text(line, notation));
    let (cells, has_fields) = (tally.marks + tally.empties, line.contains(SHEET_DELIMITERS));
    tally.longest_stretch.0 >= width
        || (tally.only_cells().is_some()
            && (2 * cells >= width || has_fields || line.len() == width))
        || (line.chars().count() == width && !line.contains(' ') && 2 * cells > width)
        || (cells > 1 && line.split(SHEET_DELIMITERS).count() >= width && cells > tally.words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    fn class(line: &str) -> Class {
        Class::of(line, &sudoku(3, 3).in_file())
    }

    #[test]
    fn rows_are_sound_however_they_are_written() {
        for line in [
            "53..7....",
            "R1: 5 3 - - 7 - - - -",
            ",5,3,,,7,,,,,,",
            "| 5 3   |   7   |       |",
            "> [5,3,0,0,7,0,0,0,0],",
        ] {
            assert_eq!(class(line), Class::Row, "{line}");
        }
    }

    #[test]
    fn a_slip_leaves_a_row() {
        for line in ["53..7...", "53..z....", "53@@7@@@@", "5,3,,,7,,,"] {
            assert_eq!(class(line), Class::DamagedRow, "{line}");
        }
        assert_eq!([class("53..7....6..195..."), class("53..7.... checked")], [Class::Cells; 2]);
    }

    #[test]
    fn titles_are_no_rows_for_all_their_digits() {
        for line in ["Grid 01", "No. 123456", "1.12.2026", "20260115", "9x9", "Week 1,,,,,,,,"] {
            assert_eq!(class(line), Class::Text, "{line}");
        }
    }
}
