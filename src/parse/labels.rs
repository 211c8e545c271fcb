//! The labels of a grid's rows and columns.

use super::characters::{DELIMITERS, is_bar, is_quote, opens_bracket, trim_end, trim_start};
use super::tokens::{cell, words};
use crate::board::notation::Notation;
use crate::board::text::characters;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The label's number, or the position of its letter in the alphabet, counting from 1.
    pub ordinal: usize,
    pub is_letter: bool,
    pub name: Name,
}

/// The word before a label's number or letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    None,
    /// `R`, `Row` or `Line`.
    Row,
    /// Such as `c`, `Col` or `Fila`.
    Other,
}

impl Label {
    /// Reads `2`, `2.`, `B`, `R2`, `Row 2`, `c2`, `cell_2` or `Col B`.
    pub fn of(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii();
        let text = text.strip_suffix(b".").unwrap_or(text);
        let (name, ordinal, is_letter) = match (text, trim_end(text, |byte| byte.is_ascii_digit()))
        {
            ([name @ .., letter], _)
                if letter.is_ascii_alphabetic() && name.last().is_none_or(|&it| it == b' ') =>
            {
                (name, usize::from(letter.to_ascii_lowercase() - b'a') + 1, true)
            }
            (_, name) => {
                (name, str::from_utf8(&text[name.len()..]).ok()?.parse::<u16>().ok()?.into(), false)
            }
        };
        let name = match trim_end(name, |byte| byte == b' ' || byte == b'_') {
            [] => Name::None,
            name if ["r", "row", "line"]
                .iter()
                .any(|row| name.eq_ignore_ascii_case(row.as_bytes())) =>
            {
                Name::Row
            }
            name if name.iter().all(u8::is_ascii_alphabetic) => Name::Other,
            _ => return None,
        };
        Some(Self { ordinal, is_letter, name })
    }
}

/// Whether there are at least two names, and they are labels that count up from 0, 1 or A.
pub fn count_up<'a>(names: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let mut labels = names.into_iter().map(Label::of);
    let Some(first) = labels.next().flatten().filter(|first| first.ordinal <= 1) else {
        return false;
    };
    let mut rest = labels.zip(first.ordinal + 1..).peekable();
    rest.peek().is_some() && rest.all(|(label, ordinal)| label == Some(Label { ordinal, ..first }))
}

/// A line that may start with a label.
#[derive(Clone, Copy, Debug)]
pub struct Labelled<'a> {
    pub label: Label,
    /// Whether the label cannot be mistaken for a cell, for example because it has a word before it
    /// or a colon after it.
    pub is_certain: bool,
    /// The rest of the line.
    pub cells: &'a [u8],
}

impl<'a> Labelled<'a> {
    /// ```
    /// use boardcheck::{games::tic_tac_toe::TicTacToe, parse::labels::Labelled};
    ///
    /// let row = Labelled::of(b"Row 2 - X O .", TicTacToe::CLASSIC.notation()).unwrap();
    /// assert_eq!((row.label.ordinal, row.is_certain, row.cells), (2, true, &b"X O ."[..]));
    /// ```
    pub fn of(line: &'a [u8], notation: &Notation) -> Option<Self> {
        if notation.quirks.rows_count_down {
            return Self::with_rank(line, notation);
        }
        let mut words = words(line, notation);
        let first =
            words.next().filter(|first| !line[..first.start].iter().copied().any(opens_bracket))?;
        let is_named = |end| {
            Label::of(&line[first.start..end]).filter(|it| it.name == Name::Row && first.len() > 1)
        };
        let (label, end) =
            match words.next().and_then(|second| Some((is_named(second.end)?, second.end))) {
                Some(two_words) => two_words,
                None => (
                    Label::of(&line[first.clone()]).filter(|it| it.name != Name::Other)?,
                    first.end,
                ),
            };
        let (after, is_named) = (trim_start(&line[end..], is_quote), label.name == Name::Row);
        let (has_sign, cells) = match (after, after.trim_ascii_start()) {
            ([delimiter, cells @ ..], _) if DELIMITERS.contains(delimiter) => (false, cells),
            (_, [b':' | b'=' | b')', cells @ ..]) => (true, cells),
            (_, [b'-', cells @ ..]) if is_named && cells.starts_with(b" ") => (true, cells),
            _ => (false, after),
        };
        let (is_certain, cells) = (is_named || has_sign, cells.strip_prefix(b" ").unwrap_or(cells));
        (is_certain || label.ordinal <= notation.shape.rows() + 1).then_some(Self {
            label,
            is_certain,
            cells,
        })
    }

    /// Finds the rank number that labels a row of a chessboard. No piece is written as a digit, so
    /// the number may be on the left, on the right or on both sides.
    fn with_rank(line: &'a [u8], notation: &Notation) -> Option<Self> {
        let is_rank = |word: &std::ops::Range<usize>| {
            line[word.clone()].last().is_some_and(u8::is_ascii_digit)
        };
        let first =
            words(line, notation).take(2).find(is_rank).filter(|it| 2 * it.start < line.len());
        let last =
            words(line, notation).last().filter(|it| is_rank(it) && Some(it) != first.as_ref());
        let label = Label::of(&line[first.clone().or(last.clone())?])?;
        let cells =
            &line[first.as_ref().map_or(0, |it| it.end)..last.map_or(line.len(), |it| it.start)];
        let cells = match (first, cells) {
            (Some(_), [b' ', b'-', b' ', rest @ ..])
                if line.trim_ascii_start().starts_with(b"Row") =>
            {
                rest
            }
            (Some(_), [b':' | b')' | b',' | b';' | b'\t' | b' ', rest @ ..]) => rest,
            _ => cells,
        };
        Some(Self { label, is_certain: true, cells })
    }

    /// The cells without the bar that separates them from the label, as in `1 | X |   | O`. Returns
    /// `None` if there is no such bar.
    pub fn past_the_bar(self) -> Option<&'a [u8]> {
        let cells = self.cells.trim_ascii_start();
        Some(&cells[characters(cells).next().filter(|first| is_bar(first))?.len()..])
    }
}

/// The index of the first label that is out of sequence, if there is one.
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

/// A cheap test that rules out most lines as headings: whether 1, 2, 3 and so on, or a, b, c and so
/// on, occur in that order. The last column's label is not required, because the numbering may
/// start from 0.
fn has_ascending_labels(line: &[u8], width: usize) -> bool {
    const MOST_TESTED: usize = 9;
    let (mut next_digit, mut next_letter) = (b'1', b'a');
    for byte in line {
        next_digit += u8::from(*byte == next_digit && next_digit <= b'9');
        next_letter += u8::from(byte.to_ascii_lowercase() == next_letter && next_letter <= b'z');
    }
    usize::from((next_digit - b'1').max(next_letter - b'a')) >= MOST_TESTED.min(width - 1)
}

/// A line that labels the columns with consecutive numbers or letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// A line that cannot be a row, such as `A B C` or `c1,c2,c3`.
    Certain,
    /// A line such as `1 2 3`, which is a heading only if the row below it is written differently.
    LikeARow,
    /// A line such as `0,1,2`, which is how pandas names columns. It is a heading if the row below
    /// it is written differently, or if the grid has all its rows without it.
    FromZero,
}

impl Heading {
    pub fn of(line: &[u8], notation: &Notation) -> Option<Self> {
        let width = notation.shape.width();
        if !has_ascending_labels(line, width) {
            return None;
        }
        // A name such as `Col 1` is two words, and the column of row labels may have its own name.
        let spans: Vec<_> = words(line, notation).take(2 * width + 2).collect();
        let corner = usize::from(spans.len() > 1 && spans.len() % width == 1);
        let names: Vec<&[u8]> = match spans.len() - corner {
            count if count == width => spans[corner..].iter().map(|it| &line[it.clone()]).collect(),
            count if count == 2 * width => {
                spans[corner..].chunks(2).map(|it| &line[it[0].start..it[1].end]).collect()
            }
            _ => {
                spans.iter().flat_map(|it| characters(&line[it.clone()])).take(width + 1).collect()
            }
        };
        // In `A 1 2 3`, the first word labels a row.
        let is_corner = |word: &[u8]| Label::of(word).is_none() && cell(word, notation).is_none();
        if names.len() != width
            || !count_up(names.iter().copied())
            || (corner == 1 && !is_corner(&line[spans[0].clone()]))
        {
            return None;
        }
        Some(match names[0] {
            _ if names.iter().any(|name| cell(name, notation).is_none()) => Self::Certain,
            b"0" if line.iter().any(|byte| DELIMITERS.contains(byte)) => Self::FromZero,
            _ => Self::LikeARow,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn a_label_is_certain_if_it_could_not_be_a_cell() {
        let notation = sudoku(2, 2);
        let label = |line: &str| {
            Labelled::of(line.as_bytes(), &notation).map(|row| (row.label.ordinal, row.is_certain))
        };
        for line in ["R2: 1234", "row 2 1234", "2) 1234", "B: 1234"] {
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
