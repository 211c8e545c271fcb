//! Cutting a line into tokens.
//!
//! There are two ways to cut. [`visible`] takes what can be seen, and everything else as padding.
//! [`fields`] takes what stands between separators, so that a blank is an empty cell.

use super::characters::{
    DELIMITERS, closes_bracket, is_bar, is_space, is_wrapping, opens_bracket, split, trim_end,
    trim_start,
};
use super::tally::are_few;
use super::tokens::{Style, Tokens, is_cell};
use super::visible::visible;
use crate::board::notation::Notation;
use crate::board::text::characters;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Delimiter(u8),
    Bar,
}

impl Separator {
    /// The one that a line most likely has between its fields.
    pub fn of(text: &[u8]) -> Option<Self> {
        let text = without_closing(text);
        let delimiter = DELIMITERS.into_iter().find(|delimiter| text.contains(delimiter));
        let bar = characters(text).any(is_bar).then_some(Self::Bar);
        match delimiter {
            // A drawn grid may be indented with tabs.
            Some(b'\t') | None if bar.is_some() => bar,
            _ => delimiter.map(Self::Delimiter),
        }
    }
}

/// Cuts one line that should hold `expected` cells, in the way that suits it best.
///
/// ```
/// use boardcheck::{games::sudoku::Sudoku, parse::cut::cut};
///
/// let sudoku = Sudoku::new(2, 2, None).unwrap();
/// let words = |line: &'static str| cut(line.as_bytes(), 4, sudoku.notation()).words;
/// assert_eq!(words("| 1 . | 34 |"), [b"1", b".", b"3", b"4"]);
/// assert_eq!(words("1,,3,4"), ["1", "", "3", "4"].map(str::as_bytes));
/// ```
pub fn cut<'a>(text: &'a [u8], expected: usize, notation: &Notation) -> Tokens<'a> {
    let separated = Separator::of(text).map(|separator| fields(text, separator));
    let separated = separated.filter(|fields| are_single(&fields.words, notation));
    // Brackets among the fields show rows, which only the visible cells are held against.
    let has_inner_brackets = || {
        let inside =
            trim_end(trim_start(text, is_wrapping), |byte| is_wrapping(byte) || byte == b',');
        expected > notation.shape.width()
            && inside.iter().any(|&byte| opens_bracket(byte) || closes_bracket(byte))
    };
    let cells = notation.shape.cells();
    let separated = match separated {
        Some(fields) if fields.style == Style::Barred => Some(without_borders(fields, expected)),
        Some(_) if has_inner_brackets() => None,
        Some(fields) if fields.words.len() == expected => return fields,
        // With a field for each cell of a whole board, the blanks are no mere padding.
        Some(fields) if expected < cells && fields.words.len() >= cells => return fields,
        other => other,
    };
    let visible = visible(text, expected, notation);
    let error = |tokens: &Tokens| tokens.words.len().abs_diff(expected);
    match separated {
        Some(fields) if fields.style == Style::Delimited && error(&visible) > 0 => fields,
        Some(fields) if error(&fields) < error(&visible) => fields,
        _ => visible,
    }
}

/// Whether three quarters of the words are one cell, or at least no more than one character.
fn are_single(words: &[&[u8]], notation: &Notation) -> bool {
    let filled = words.iter().filter(|word| !word.is_empty());
    let is_long = |word: &&&[u8]| {
        characters(word).nth(1).is_some() && !is_cell(word, notation) && **word != b"-1"
    };
    are_few(filled.clone().filter(is_long).count(), filled.count())
}

fn without_borders(mut fields: Tokens<'_>, expected: usize) -> Tokens<'_> {
    if fields.words.len() > expected && matches!(fields.words[..], [b"", .., b""]) {
        fields.words.pop();
        fields.words.remove(0);
    }
    fields
}

/// The last comma of `[5,3],` is followed by no cell, and nor is that of `[5,3,`, a list that goes
/// on below.
fn without_closing(text: &[u8]) -> &[u8] {
    let trimmed = trim_end(text, |byte| matches!(byte, b' ' | b',' | b';'));
    match text.strip_suffix(b",") {
        _ if trimmed.last().copied().is_some_and(closes_bracket) => trimmed,
        Some(open) if open.contains(&b'[') && !open.contains(&b']') => open,
        _ => text,
    }
}

/// What stands between separators, without the spaces, quotes and brackets round it.
pub fn fields(text: &[u8], separator: Separator) -> Tokens<'_> {
    let (mut words, style) = match separator {
        Separator::Bar => (split(text, is_bar), Style::Barred),
        Separator::Delimiter(delimiter) => {
            let mut words = Vec::with_capacity(text.len() / 2 + 8);
            words.extend(without_closing(text).split(|&byte| byte == delimiter));
            (words, Style::Delimited)
        }
    };
    let is_padding = |byte| is_wrapping(byte) || byte == b'\t';
    for word in &mut words {
        *word = match trim_end(trim_start(word, is_padding), is_padding) {
            // Underscores draw the line below a cell, as in `_X_|___|_O_`.
            underlined @ [b'_', _, b'_'] if style == Style::Barred => &underlined[1..2],
            trimmed if trimmed.len() > 1 && characters(trimmed).all(is_space) => &[],
            trimmed => trimmed,
        };
    }
    Tokens::new(words, style)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::{sudoku, tic_tac_toe};

    fn words(line: &str, notation: &Notation) -> String {
        let tokens = cut(line.as_bytes(), notation.shape.width(), notation);
        String::from_utf8(tokens.words.join(&b'_')).unwrap()
    }

    #[test]
    fn padding_from_code_and_frames_is_no_cell() {
        for line in ["1.34", " 1 . | 3 4", "[1, '.', 3, 4],", "{1,.,3,4}};", "│1.│34│"] {
            assert_eq!(words(line, &sudoku(2, 2)), "1_._3_4", "{line}");
        }
    }

    #[test]
    fn a_blank_field_keeps_its_place() {
        for line in ["1,,3,", "1\t\t3\t", "| 1 |   | 3 |   |", r#""1";"";"3";"""#] {
            assert_eq!(words(line, &sudoku(2, 2)), "1__3_", "{line}");
        }
    }

    #[test]
    fn numbers_stay_whole() {
        assert_eq!(words("1.0 0.0 3.0 4.0", &sudoku(2, 2)), "1.0_0.0_3.0_4.0");
        assert_eq!(words("1 -1 0", &tic_tac_toe()), "1_-1_0");
        assert_eq!(words("10 11 12", &sudoku(3, 4)), "10_11_12");
        assert_eq!(words("12,,3,4", &sudoku(2, 2)), "12__3_4");
    }

    #[test]
    fn only_a_file_may_mark_placed_digits() {
        assert_eq!(words("1.+34", &sudoku(2, 2).in_file()), "1_._3_4");
        assert_eq!(words("1.+34", &sudoku(2, 2)), "1_._+_3_4");
    }
}
