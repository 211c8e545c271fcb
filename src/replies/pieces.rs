//! Cutting a line of prose into pieces, and telling cells from words.

use std::ops::Range;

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
        let stop = word.start + end_of_a_sentence_in(&line[word.clone()], notation);
        let parts = [word.start..stop, stop..word.end];
        last_colon_in(line, gap).into_iter().chain(parts).filter(|span| !span.is_empty())
    })
}

/// Whether a character ends a run of cells, although it is only a gap to the tokeniser.
pub fn is_like_a_colon(character: &[u8]) -> bool {
    [":", "=", ">", "!", "：", "。"].map(str::as_bytes).contains(&character)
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

/// In `done.2`, the full stop belongs to the word, so this is 5. It is 0 if there is no such stop.
fn end_of_a_sentence_in(word: &[u8], notation: &Notation) -> usize {
    let stop = word.windows(3).rposition(|three| {
        three[2] == b'.' && three[..2].iter().all(|&byte| is_only_a_letter(byte, notation))
    });
    stop.map_or(0, |at| at + 3)
}

pub fn is_only_a_letter(byte: u8, notation: &Notation) -> bool {
    byte.is_ascii_alphabetic() && notation.character(byte).is_none()
}

impl Piece {
    pub fn of(piece: &[u8], notation: &Notation) -> Self {
        if is_one_number(piece, notation) {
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

/// Such as `5.0`, or `12` in a 16x16.
fn is_one_number(piece: &[u8], notation: &Notation) -> bool {
    (2..="12.0".len()).contains(&piece.len())
        && (notation.is_wide_sudoku() || piece.ends_with(b".0"))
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
