//! The labels of a grid's rows and columns.

use super::characters::{DELIMITERS, is_bar, is_quote, is_space, split, trim_end, trim_start};
use super::cut::{Separator, fields};
use super::tokens::is_cell;
use crate::board::notation::Notation;
use crate::board::text::characters;

/// In a grid with a shorter side, a row or a column may well count up, as labels do, or be empty.
pub const LEAST_LARGE_SIDE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// Its number, or the place of its letter in the alphabet.
    pub ordinal: usize,
    pub is_letter: bool,
    /// Whether it could not be a cell: it has a word before it or a colon after it, say.
    pub is_certain: bool,
}

/// What may be a label at the start of a row, and the rest of the row.
///
/// ```
/// use boardcheck::{games::tic_tac_toe::TicTacToe, parse::labels::row_label};
///
/// let game = TicTacToe::CLASSIC;
/// let (label, cells) = row_label(b"Row 2 - X O .", game.notation()).unwrap();
/// assert_eq!((label.ordinal, label.is_certain, cells), (2, true, &b"X O ."[..]));
/// ```
pub fn row_label<'a>(line: &'a [u8], notation: &Notation) -> Option<(Label, &'a [u8])> {
    let is_space = |byte| byte == b' ';
    let is_number_or_space = |byte: u8| byte.is_ascii_digit() || byte == b' ';
    let start = trim_start(line, |byte| b" |\"'".contains(&byte) || DELIMITERS.contains(&byte));
    let start = start.strip_prefix(b"**").unwrap_or(start);
    let named = [&b"row"[..], b"r"].into_iter().find_map(|name| {
        let (word, rest) = start.split_at_checked(name.len())?;
        let rest = if name.len() > 1 { trim_start(rest, is_space) } else { rest };
        let is_numbered = name.len() > 1 || rest.first()?.is_ascii_digit();
        (word.eq_ignore_ascii_case(name) && is_numbered).then_some(rest)
    });
    let first = ordinal(named.unwrap_or(start));
    let is_piece = |label: &Label| label.is_letter && notation.quirks.rows_count_down;
    let Some((mut label, rest)) =
        first.filter(|(label, rest)| !is_piece(label) && !rest.is_empty())
    else {
        // A diagram of chess may have its ranks on the right alone.
        let cells = trim_end(line, is_number_or_space);
        let (label, _) = ordinal(line[cells.len()..].trim_ascii())?;
        let rank = Label { is_certain: true, ..label };
        return notation.quirks.rows_count_down.then_some((rank, cells));
    };
    let is_rank = notation.quirks.rows_count_down && !label.is_letter;
    let after_name =
        trim_start(rest, |byte| is_quote(byte) || (byte == b'*' && rest.starts_with(b"**")));
    let (has_sign, cells) = match (after_name, trim_start(after_name, is_space)) {
        (_, [b':' | b'=', b'*', b'*', b' ', cells @ ..]) => (true, cells),
        (_, [b':' | b'=', cells @ ..]) | ([b')', cells @ ..], _) => (true, cells),
        (_, [b'-', cells @ ..]) if named.is_some() && cells.starts_with(b" ") => (true, cells),
        ([b'.', cells @ ..], _) if cells.starts_with(b" ") => (false, cells),
        ([delimiter, cells @ ..], _) if DELIMITERS.contains(delimiter) => (false, cells),
        (_, cells) if characters(cells).next().is_some_and(is_bar) => (false, cells),
        ([b' ', ..], _) => (false, after_name),
        _ if is_rank => (false, after_name),
        _ => return None,
    };
    label.is_certain = named.is_some() || has_sign || is_rank;
    if !label.is_certain && label.ordinal > notation.shape.rows() + 1 {
        return None;
    }
    let cells = cells.strip_prefix(b" ").unwrap_or(cells);
    let has_rank_on_the_right =
        is_rank && cells.trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
    Some((label, if has_rank_on_the_right { trim_end(cells, is_number_or_space) } else { cells }))
}

/// The number of one or two digits, or the one letter, that text starts with.
fn ordinal(text: &[u8]) -> Option<(Label, &[u8])> {
    let (ordinal, rest) = match *text {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => ((tens - b'0') * 10 + ones - b'0', 2),
        [digit @ b'0'..=b'9', ..] => (digit - b'0', 1),
        [letter, ..] if letter.is_ascii_alphabetic() => (letter.to_ascii_lowercase() - b'a' + 1, 1),
        _ => return None,
    };
    let is_letter = text[0].is_ascii_alphabetic();
    Some((Label { ordinal: ordinal.into(), is_letter, is_certain: false }, &text[rest..]))
}

/// The place of the first label that is not what the others lead one to expect.
pub fn first_out_of_order(labels: &[Label], notation: &Notation) -> Option<usize> {
    let [_, height, _] = notation.shape.extents();
    let first = labels.first()?;
    let from = usize::from(first.ordinal > 0);
    // Many books leave out the letter I, which looks like a 1.
    let skips_i = first.is_letter && labels.get(8).is_some_and(|ninth| ninth.ordinal == 10);
    let is_due = |at: usize, ordinal| match notation.quirks.rows_count_down {
        true => ordinal == height - at % height,
        // The labels may start again in each layer.
        false => [at, at % height]
            .map(|at| from + at + usize::from(skips_i && at >= 8))
            .contains(&ordinal),
    };
    (0..labels.len())
        .find(|&at| labels[at].is_letter != first.is_letter || !is_due(at, labels[at].ordinal))
}

/// A line that counts the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// It could not be a row, as `A B C` or `c1,c2,c3` could not.
    Certain,
    /// `1 2 3`, which is a heading only if the rows are labelled too.
    LikeARow,
    /// `0,1,2`, as pandas names columns. It is also a heading if the grid is whole without it.
    FromZero,
}

impl Heading {
    pub fn of(line: &[u8], notation: &Notation) -> Option<Self> {
        let width = notation.shape.width();
        let separator = Separator::of(line);
        let fields = separator.map(|separator| fields(line, separator).words);
        let is_labelled_row = fields.as_deref().is_some_and(has_blank_cells);
        let words = split(line, |character| is_space(character) || is_bar(character));
        let letters = words.iter().copied().flat_map(characters).collect();
        let names = fields.into_iter().chain([words, letters]).find_map(|mut names| {
            names.retain(|name| !name.is_empty());
            // The labels of the rows may have a name of their own.
            let is_name = |name: &[u8]| {
                !name.iter().any(u8::is_ascii_digit)
                    && row_label(&[name, b" "].concat(), notation).is_none()
            };
            let has_corner =
                names.len() == width + 1 && is_name(names[0]) && !is_cell(names[0], notation);
            let names = names.split_off(usize::from(has_corner));
            (names.len() == width && width > 1 && count_up(&names)).then_some(names)
        })?;
        Some(match separator {
            _ if !names.iter().all(|name| is_cell(name, notation)) => Self::Certain,
            _ if is_labelled_row => return None,
            Some(Separator::Delimiter(_)) if names[0] == b"0" => Self::FromZero,
            _ => Self::LikeARow,
        })
    }
}

/// Whether blank fields show that `1,2,,3,4` is a row with a label. A heading has its blank first.
fn has_blank_cells(fields: &[&[u8]]) -> bool {
    let blanks = fields.iter().filter(|field| field.is_empty()).count();
    let before = fields.iter().take_while(|field| field.is_empty()).count();
    let after = fields.iter().rev().take_while(|field| field.is_empty()).count();
    blanks > before + after || (after == before + 1 && before < 2)
}

/// Whether names are one prefix with the numbers from 0 or 1, or the letters from A.
pub fn count_up(names: &[&[u8]]) -> bool {
    let prefix = &names[0][..names[0].len().saturating_sub(1)];
    let label = |name: &&[u8]| match ordinal(name.strip_prefix(prefix)?)? {
        (label, []) => Some(label),
        _ => None,
    };
    let Some(first) = label(&names[0]).filter(|first| first.ordinal <= 1) else { return false };
    let is_due = |(name, ordinal)| label(name) == Some(Label { ordinal, ..first });
    !prefix.iter().any(u8::is_ascii_digit) && names.iter().zip(first.ordinal..).all(is_due)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn a_label_is_certain_if_it_could_not_be_a_cell() {
        let notation = sudoku(2, 2);
        let label = |line: &str| {
            row_label(line.as_bytes(), &notation)
                .map(|(label, _)| (label.ordinal, label.is_certain))
        };
        for line in ["R2: 1234", "row 2 1234", "**Row 2:** 1234", "2) 1234", "B: 1234"] {
            assert_eq!(label(line), Some((2, true)), "{line}");
        }
        for line in ["2 1234", "| 2 | 1 | 2 | 3 | 4 |", "B,1,2,3,4"] {
            assert_eq!(label(line), Some((2, false)), "{line}");
        }
        assert_eq!([label("1234"), label("Round 2")], [None, None]);
    }

    #[test]
    fn a_heading_counts_the_columns() {
        let notation = sudoku(2, 2);
        let heading = |line: &str| Heading::of(line.as_bytes(), &notation);
        for line in ["A B | C D", "abcd", "| Row | Col 1 | Col 2 | Col 3 | Col 4 |"] {
            assert_eq!(heading(line), Some(Heading::Certain), "{line}");
        }
        assert_eq!(heading("   1 2   3 4"), Some(Heading::LikeARow));
        assert_eq!(heading(",0,1,2,3"), Some(Heading::FromZero));
        assert_eq!([heading("1 2 4 3"), heading("R1: 1 2 3 4"), heading("A 1 2 3 4")], [None; 3]);
    }
}
