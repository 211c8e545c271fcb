//! The ways to split a line into cells.

use std::ops::Range;

use super::characters::{
    DELIMITERS, closes_bracket, count_bars, is_bar, is_blank, is_wrapping, split, trim_end,
    trim_start,
};
use super::tokens::{cell, number, words};
use crate::board::notation::Notation;
use crate::board::text::characters;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// `5 3 .` or `[53.]`: the cells are the words or their characters, and every gap is padding.
    Visible,
    /// `5,3,,`: the cells are the fields between delimiters, so a blank field is an empty cell.
    Delimited(u8),
    /// `5 | 3 |  `: the cells are the fields between bars, so a blank field is an empty cell.
    Barred,
    /// `| 5 | 3 |   |`: the cells are the fields between bars, and there is also a bar at each end.
    Bordered,
}

#[derive(Debug, Default)]
pub struct Cut<'a> {
    /// The text of each cell, as a subslice of the line.
    pub cells: Vec<&'a [u8]>,
    /// A hash of the positions of the blank fields that were treated as padding, as in `1,2,,3,4`.
    /// All the rows of a grid must have the same hash.
    pub blanks: u64,
    /// Whether the cells are the characters of words that differ in length, as in `12 3 4`.
    pub is_ragged: bool,
    /// Whether something that was treated as padding is more likely to be a cell, like the blank
    /// field in `1 |   | 2 | 3 | 4`.
    pub is_doubtful: bool,
}

impl Method {
    /// The methods that could apply to a line, in the order in which they are tried.
    pub fn all_for(line: &[u8]) -> impl Iterator<Item = Self> {
        let barred = (count_bars(line) > 0).then_some([Self::Bordered, Self::Barred]);
        let delimiters = DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter));
        [Self::Visible]
            .into_iter()
            .chain(barred.into_iter().flatten())
            .chain(delimiters.map(Self::Delimited))
    }

    /// Splits a line that should hold `count` cells. The result may have more or fewer.
    pub fn cut<'a>(self, line: &'a [u8], count: usize, notation: &Notation) -> Cut<'a> {
        let fields = match self {
            Self::Visible => return visible(line, count, notation),
            Self::Delimited(delimiter) => {
                without_last_comma(line).split(|&byte| byte == delimiter).collect()
            }
            Self::Barred => split(line, is_bar),
            Self::Bordered => match &split(line, is_bar)[..] {
                [before, inside @ .., after] if is_blank(before) && is_blank(after) => {
                    inside.to_vec()
                }
                _ => Vec::new(),
            },
        };
        Cut {
            cells: fields.into_iter().map(|field| self.unwrapped(field)).collect(),
            ..Cut::default()
        }
    }

    /// A field without the spaces, quotes and brackets around it.
    fn unwrapped(self, field: &[u8]) -> &[u8] {
        let is_padding = |byte| is_wrapping(byte) || byte == b'\t';
        match trim_start(trim_end(field, is_padding), is_padding) {
            // Underscores draw the line below a cell, as in `_X_|___|_O_`.
            b"___" if self == Self::Barred => &field[..0],
            underlined @ [b'_', _, b'_'] if self == Self::Barred => &underlined[1..2],
            trimmed if is_blank(trimmed) => &trimmed[..0],
            trimmed => trimmed,
        }
    }
}

impl Cut<'_> {
    pub fn fits(&self, count: usize) -> bool {
        self.cells.len() == count && !self.is_doubtful
    }
}

/// Splits a line by [`Method::Visible`]. The cells are its words if each word looks like one cell,
/// for example because there are `count` of them. Otherwise the cells are the words' characters.
fn visible<'a>(line: &'a [u8], count: usize, notation: &Notation) -> Cut<'a> {
    let mut spans = Vec::with_capacity(count.min(line.len()) + 1);
    spans.extend(words(line, notation));
    let words: Vec<_> = spans.iter().map(|span| &line[span.clone()]).collect();
    let mut cut = Cut::default();
    if is_each_word_a_cell(&words, count, notation) {
        cut.cells = words;
    } else {
        cut.is_ragged = words.iter().any(|word| cell_count(word) != cell_count(words[0]));
        cut.cells = words.into_iter().flat_map(characters_or_a_blank).collect();
    }

    // Where each cell has a field of its own, a blank field may be a cell too.
    let bars = count_bars(line);
    let has_fields = bars + 1 >= count
        || (bars > 0 && notation.spaces_are_cells())
        || line.trim_ascii().iter().any(|byte| DELIMITERS.contains(byte));
    cut.is_doubtful =
        cut.is_ragged && (has_fields || notation.spaces_are_cells() || notation.is_wide_sudoku());
    if has_fields {
        cut.blanks = hash_of_blank_fields(line, &spans);
    }
    if has_fields && bars > 1 {
        let fields = split(line, is_bar);
        cut.is_doubtful |= fields[1..bars].iter().any(|field| !field.is_empty() && is_blank(field));
    }
    cut
}

/// Whether each word is a single cell. This is true of `5 3 .`, `5.0 -1` and `10 12`, but not of
/// `53. .7.`.
fn is_each_word_a_cell(words: &[&[u8]], count: usize, notation: &Notation) -> bool {
    if words.len() == count || words.iter().any(|word| is_a_two_digit_cell(word, notation)) {
        return true;
    }
    words.iter().all(|word| cell_count(word) == 1 || is_a_signed_or_decimal_number(word))
        && words.iter().map(|word| cell_count(word)).sum::<usize>() != count
}

/// Whether a word is a two-digit number that is a cell. In a 16x16 sudoku, `10 12` is two cells,
/// but `1012 3456` is eight cells, grouped by box.
fn is_a_two_digit_cell(word: &[u8], notation: &Notation) -> bool {
    matches!(word, [b'1'..=b'9', b'0'..=b'9']) && cell(word, notation).is_some()
}

fn is_a_signed_or_decimal_number(word: &[u8]) -> bool {
    (word.contains(&b'-') || word.ends_with(b".0")) && number(word).is_some()
}

/// The number of cells in a word, if each character is a cell. The empty word that comes from `' '`
/// counts as one cell.
fn cell_count(word: &[u8]) -> usize {
    if word.len() <= 1 { 1 } else { characters(word).count() }
}

fn characters_or_a_blank(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    characters(word).chain(word.is_empty().then_some(word))
}

/// Computes [`Cut::blanks`].
fn hash_of_blank_fields(line: &[u8], words: &[Range<usize>]) -> u64 {
    let (mut hash, mut end) = (0u64, 0);
    for (place, word) in words.iter().enumerate() {
        let gap = &line[end..word.start];
        let gap = if place == 0 { gap.trim_ascii_start() } else { gap };
        let separators = count_bars(gap) + gap.iter().filter(|it| DELIMITERS.contains(it)).count();
        if separators > usize::from(place > 0) {
            hash = hash.wrapping_mul(1 << 20 | 1).wrapping_add((place << 8 | separators) as u64);
        }
        end = word.end;
    }
    hash
}

/// Removes a trailing comma that is not followed by a blank cell. That is the last comma in
/// `[5,3],`, and also in `[5,3,`, which is a list that continues on the next line.
fn without_last_comma(line: &[u8]) -> &[u8] {
    let trimmed = trim_end(line, |byte| matches!(byte, b' ' | b',' | b';'));
    match line.strip_suffix(b",") {
        _ if trimmed.last().copied().is_some_and(closes_bracket) => trimmed,
        Some(open) if open.contains(&b'[') && !open.contains(&b']') => open,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    fn cells(line: &str, notation: &Notation) -> Option<String> {
        let (line, width) = (line.as_bytes(), notation.shape.width());
        let mut cuts = Method::all_for(line).map(|method| method.cut(line, width, notation));
        String::from_utf8(cuts.find(|cut| cut.fits(width))?.cells.join(&b'_')).ok()
    }

    #[test]
    fn padding_from_code_and_frames_is_no_cell() {
        for line in ["1.34", " 1 . | 3 4", "[1, '.', 3, 4],", "{1,.,3,4}};", "│1.│34│"] {
            assert_eq!(cells(line, &sudoku(2, 2)).unwrap(), "1_._3_4", "{line}");
        }
    }

    #[test]
    fn a_blank_field_keeps_its_place() {
        for line in ["1,,3,", "1\t\t3\t", "| 1 |   | 3 |   |", r#""1";"";"3";"""#] {
            assert_eq!(cells(line, &sudoku(2, 2)).unwrap(), "1__3_", "{line}");
        }
    }

    #[test]
    fn numbers_stay_whole() {
        assert_eq!(cells("1.0 0.0 3.0 4.0", &sudoku(2, 2)).unwrap(), "1.0_0.0_3.0_4.0");
        assert_eq!(cells("10 11 12 10 11 12", &sudoku(3, 4)), None);
        assert_eq!(cells("12,,3,4", &sudoku(2, 2)).unwrap(), "12__3_4");
    }
}
