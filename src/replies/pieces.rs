//! Cutting a line of prose into pieces, and telling cells from words.

use std::ops::Range;

use super::labels::has_its_own_number;
use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::parse::characters::ascii_form;
use crate::parse::tokens;

/// In a grid at least this wide, `...` may be a box of empty cells. In a narrower one it is an ellipsis.
const NARROWEST_WITH_BOXES_OF_THREE: usize = 6;
/// A piece needs this many cells for one letter among them to be a typo, and not part of a word.
const FEWEST_CELLS_WITH_A_TYPO: usize = 3;

/// What a run of characters between two gaps is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    /// `cells` includes the `strays`, which only stand where a cell could.
    Cells {
        cells: usize,
        strays: usize,
    },
    /// One character that is not a cell: a label, a bad cell, a tick, or a word such as "I".
    Sign,
    Word,
}

/// Where the pieces of a line are. They are its words, and the colons and the like between them.
pub fn pieces(line: &[u8], notation: &Notation) -> impl Iterator<Item = Range<usize>> {
    let mut end_of_last_word = 0;
    let words = tokens::words(line, notation).filter(|word| !word.is_empty());
    // The empty word at the end lets a colon after the last real word count.
    words.chain(Some(line.len()..line.len())).flat_map(move |word| {
        let gap = std::mem::replace(&mut end_of_last_word, word.end)..word.start;
        last_colon_in(line, gap).into_iter().chain(parts_of(line, word, notation))
    })
}

/// Whether a character ends a run of cells, although it is only a gap to the tokeniser.
pub fn is_like_a_colon(character: &[u8]) -> bool {
    [":", "=", ">", "!", "。"].map(str::as_bytes).contains(&character)
}

fn last_colon_in(line: &[u8], gap: Range<usize>) -> Option<Range<usize>> {
    let (mut at, mut last) = (gap.start, None);
    for character in characters(&line[gap]) {
        if is_like_a_colon(character) {
            last = Some(at..at + character.len());
        }
        at += character.len();
    }
    last
}

/// Splits a word where writing touches cells, as in `done.2`, `4321Done` or `答案是1234`.
fn parts_of(
    line: &[u8],
    mut word: Range<usize>,
    notation: &Notation,
) -> impl Iterator<Item = Range<usize>> {
    let is_whole = has_its_own_number(&line[word.clone()]);
    std::iter::from_fn(move || {
        let rest = line.get(word.clone()).filter(|rest| !rest.is_empty())?;
        let len = if is_whole { rest.len() } else { len_of_the_first_part(rest, notation) };
        word.start += len;
        Some(word.start - len..word.start)
    })
}

fn len_of_the_first_part(word: &[u8], notation: &Notation) -> usize {
    let mut at = 0;
    while at < word.len() {
        let letters = letters_at_the_start_of(&word[at..], notation);
        if is_writing(letters, notation) {
            let has_a_full_stop = letters.is_ascii() && word[letters.len()..].starts_with(b".");
            return if at > 0 { at } else { letters.len() + usize::from(has_a_full_stop) };
        }
        let latin = word[at..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        at += latin.max(characters(&word[at..]).next().map_or(0, <[u8]>::len));
    }
    word.len()
}

/// Any character outside ASCII that is not a cell counts as a letter. Capitals that are all symbols,
/// as in a 16x16's `答案A9G7`, do not.
fn letters_at_the_start_of<'a>(text: &'a [u8], notation: &Notation) -> &'a [u8] {
    let mut len = 0;
    while let Some(character) = characters(&text[len..]).next() {
        let rest = &text[len..];
        let latin = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
        if ascii_form(character, notation).is_none() {
            len += character.len();
        } else if !are_capital_symbols(latin, notation) {
            len += latin.len();
        } else {
            break;
        }
    }
    &text[..len]
}

fn are_capital_symbols(text: &[u8], notation: &Notation) -> bool {
    text.iter().all(|&byte| byte.is_ascii_uppercase() && notation.character(byte).is_some())
}

/// One Latin letter among cells may be a typo, or part of a name such as `r2c1`.
fn is_writing(letters: &[u8], notation: &Notation) -> bool {
    !letters.is_ascii() || letters.iter().filter(|&&it| is_only_a_letter(it, notation)).count() > 1
}

pub fn is_only_a_letter(byte: u8, notation: &Notation) -> bool {
    byte.is_ascii_alphabetic() && notation.character(byte).is_none()
}

impl Piece {
    pub fn of(piece: &[u8], notation: &Notation) -> Self {
        if is_one_number(piece, notation) || tokens::is_null(piece) {
            return Self::Cells { cells: 1, strays: 0 };
        }
        let (mut cells, mut strays, mut letters) = (0, 0, 0);
        for character in characters(piece) {
            match ascii_form(character, notation) {
                Some(byte) if notation.character(byte).is_some() => cells += 1,
                Some(b'0'..=b'9' | b'?') => strays += 1,
                _ => letters += 1,
            }
        }
        let is_an_ellipsis =
            piece == b"..." && notation.shape.width() < NARROWEST_WITH_BOXES_OF_THREE;
        if piece == b"?" || ((cells, strays, letters) == (0, 0, 1) && !is_like_a_colon(piece)) {
            Self::Sign
        } else if is_an_ellipsis || is_a_word_of_symbols(piece, notation) {
            Self::Word
        } else if letters == 0 {
            Self::Cells { cells: cells + strays, strays }
        } else if letters == 1 && cells >= FEWEST_CELLS_WITH_A_TYPO && !piece.contains(&b'-') {
            Self::Cells { cells: cells + strays + 1, strays: strays + 1 }
        } else {
            Self::Word
        }
    }
}

/// Such as `5.0` or `5.0e+00`, or `12` in a 16x16.
fn is_one_number(piece: &[u8], notation: &Notation) -> bool {
    let is_short = (2..="12.0".len()).contains(&piece.len())
        && (notation.is_wide_sudoku() || piece.ends_with(b".0"));
    (is_short || piece.contains(&b'+'))
        && tokens::number(piece).is_some()
        && tokens::cell(piece, notation).is_some()
}

/// In a 16x16, "face" is made of symbols, but is more likely a word.
fn is_a_word_of_symbols(piece: &[u8], notation: &Notation) -> bool {
    (2..notation.shape.width()).contains(&piece.len())
        && piece.iter().any(u8::is_ascii_lowercase)
        && !piece.iter().any(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn colons_are_pieces_and_a_full_stop_ends_a_word() {
        let line = "So: [1, 2] done.3";
        let found: Vec<_> = pieces(line.as_bytes(), &sudoku(2, 2)).map(|it| &line[it]).collect();
        assert_eq!(found, ["So", ":", "1", "2", "done.", "3"]);
    }

    #[test]
    fn writing_is_split_from_the_cells_that_it_touches() {
        let line = "答案1234Done 2nd row3 r2c1";
        let found: Vec<_> = pieces(line.as_bytes(), &sudoku(2, 2)).map(|it| &line[it]).collect();
        assert_eq!(found, ["答案", "1234", "Done", "2nd", "row3", "r2c1"]);
    }

    #[test]
    fn one_letter_among_cells_is_a_typo() {
        assert_eq!(Piece::of(b"1z34", &sudoku(2, 2)), Piece::Cells { cells: 4, strays: 1 });
        assert_eq!(Piece::of(b"r2c1", &sudoku(2, 2)), Piece::Word);
    }

    #[test]
    fn a_wide_sudoku_has_numbers_and_words_of_symbols() {
        assert_eq!(Piece::of(b"12", &sudoku(4, 4)), Piece::Cells { cells: 1, strays: 0 });
        assert_eq!(Piece::of(b"face", &sudoku(4, 4)), Piece::Word);
    }
}
