//! Cutting a line into what can be seen of it, with everything else as padding.

use super::characters::{DELIMITERS, closes_bracket, is_bar, is_quote, is_space, is_wrapping};
use super::tokens::{Style, Tokens, is_cell, number};
use crate::board::notation::Notation;
use crate::board::text::characters;

/// What can be seen of a line that should hold `expected` cells: its characters, unless it is
/// plain that its words are the cells.
pub fn visible<'a>(text: &'a [u8], expected: usize, notation: &Notation) -> Tokens<'a> {
    let groups = Groups::of(text, expected, notation);
    let (words, length) = (&groups.words, |word: &[u8]| characters(word).count().max(1));
    let apart = if groups.has_delimiter { Style::Delimited } else { Style::Spaced };
    if groups.cells == words.len() && !groups.has_placed && (words.len() > 1 || expected == 1) {
        let style = if groups.splits_a_row { Style::Ragged } else { apart };
        return Tokens { words: groups.words, style, bars: groups.bars };
    }
    let size = words.first().map_or(0, |word| length(word));
    let is_even = words.iter().all(|word| length(word) == size);
    let mut long = words.iter().filter(|word| length(word) > 1);
    let is_signed = |word: &[u8]| word.starts_with(b"-") && number(word).is_some();
    let are_cells = if notation.is_wide_sudoku() {
        // `10 12` is two cells, but `1012 3456` is two boxes.
        let has_number = long.any(|word| word.iter().all(u8::is_ascii_digit));
        words.len() == expected || (has_number && !(is_even && size > 2))
    } else if groups.cells == expected {
        groups.has_delimiter && !is_even
    } else {
        words.len() > 1 && long.all(|word| is_cell(word, notation) || is_signed(word))
    };
    if are_cells && !groups.splits_a_row && !groups.has_placed {
        return Tokens { words: groups.words, style: apart, bars: groups.bars };
    }
    let mut cells = Vec::with_capacity(groups.cells);
    for &word in words {
        if word.is_empty() { cells.push(word) } else { cells.extend(characters(word)) }
    }
    let style = if is_even && !groups.splits_a_row { Style::Packed } else { Style::Ragged };
    Tokens { words: cells, style, bars: groups.bars }
}

/// The stretches of a line that have no padding in them.
#[derive(Default)]
struct Groups<'a> {
    words: Vec<&'a [u8]>,
    /// How many cells they are, if each character is one.
    cells: usize,
    bars: u64,
    has_delimiter: bool,
    /// Whether a digit has a `+` before it.
    has_placed: bool,
    /// Whether a bracket or a slash ends a row too early or too late.
    splits_a_row: bool,
}

impl<'a> Groups<'a> {
    fn of(text: &'a [u8], expected: usize, notation: &Notation) -> Self {
        let width = notation.shape.width();
        let has_rows = expected > width && !notation.quirks.has_fen;
        // HoDoKu writes `+` before each digit that a player has placed.
        let has_pluses = notation.is_in_file && notation.quirks.digits_are_marks;
        let mut groups = Self { words: Vec::with_capacity(expected + 1), ..Self::default() };
        let (mut start, mut end, mut last_bar) = (0, 0, None);
        // The quote that is open, and where its text starts.
        let (mut row_ends, mut quote) = (Vec::new(), None);
        for character in characters(text) {
            let (at, byte) = (end, character[0]);
            end += character.len();
            let is_quoted_blank = quote.is_some_and(|(quote, after)| {
                quote == byte && matches!((byte, &text[after..at]), (_, b" ") | (b'\'', b""))
            });
            if is_quote(byte) {
                quote = quote.is_none().then_some((byte, end));
            }
            if is_quoted_blank {
                // `' '` and `''` are empty cells in a program's list. CSV doubles each `"`.
                groups.words.push(&[]);
                groups.cells += 1;
            } else if byte == b'+' && has_pluses && text.get(end).is_some_and(u8::is_ascii_digit) {
                groups.has_placed = true;
            } else if byte.is_ascii_alphanumeric() {
                groups.cells += 1;
                continue;
            } else if closes_bracket(byte) || (byte == b'/' && has_rows) {
                if has_rows {
                    row_ends.push((groups.cells, groups.words.len() + usize::from(start < at)));
                }
            } else if DELIMITERS.contains(&byte) {
                groups.has_delimiter |= groups.cells > 0;
            } else if is_bar(character) {
                // Where a space is a cell, so is a blank between two bars.
                let is_blank =
                    last_bar.is_some_and(|(cells, after)| cells == groups.cells && after < at);
                if is_blank && notation.spaces_are_cells() {
                    groups.words.push(&[]);
                    groups.cells += 1;
                }
                last_bar = Some((groups.cells, end));
                if (1..expected.min(64)).contains(&groups.cells) {
                    groups.bars |= 1 << groups.cells;
                }
            } else if !is_wrapping(byte) && !is_space(character) {
                groups.cells += 1;
                continue;
            }
            if start < at {
                groups.words.push(&text[start..at]);
            }
            start = end;
        }
        if start < end {
            groups.words.push(&text[start..]);
        }
        if groups.has_placed {
            // A `+` parts no cells, so what is left is not in pieces of uneven length.
            groups.words = groups.words.into_iter().flat_map(characters).collect();
        }
        let counts_words = groups.words.len() == expected;
        groups.splits_a_row = row_ends
            .iter()
            .any(|&(cells, words)| !if counts_words { words } else { cells }.is_multiple_of(width));
        groups
    }
}
