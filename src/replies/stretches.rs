//! Where a line of prose has cells.

use std::ops::Range;

use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::cancel::Cancel;
use crate::parse::characters::{ascii_form, is_blank, is_gap, opens_bracket};
use crate::parse::tokens;

/// Cells, and the padding round them, with no word among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stretch {
    pub span: Range<usize>,
    pub cells: usize,
    /// Signs such as `?` that stand where a cell could.
    pub strays: usize,
    pub follows_words: bool,
    pub precedes_words: bool,
}

/// What a run of characters between two pieces of padding is.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Cells {
        cells: usize,
        strays: usize,
    },
    /// One character that is no cell: a label, a bad cell, a tick, or a word such as "I".
    Sign,
    Word,
}

/// The stretches of a line that has no markup, from left to right.
pub fn stretches(line: &[u8], notation: &Notation, cancel: &Cancel) -> Vec<Stretch> {
    let mut found = Vec::new();
    let mut current = Stretch::default();
    // Signs count only once a cell follows them.
    let (mut signs, mut previous) = (0, 0..0);
    for span in pieces(line, notation).take_while(|span| !cancel.is_requested(span.len())) {
        let opens_aside = current.cells > 0 && line[current.span.end..span.start] == *b" (";
        match Piece::of(&line[span.clone()], notation) {
            Piece::Cells { cells, strays } if !opens_aside => {
                current.cells += cells;
                current.strays += strays + std::mem::take(&mut signs);
                current.span.end = span.end;
                if current.ends_in_full_stop(line, [&previous, &span], notation) {
                    (current.span.end, current.cells) = (span.end - 1, current.cells - 1);
                    current.precedes_words = !is_blank(&line[span.end..]);
                    start_again(&mut found, &mut current, line, span.end, notation);
                }
            }
            // A letter at the start of a line may label its row, but a bullet or "a" is nothing.
            Piece::Sign
                if current.cells == 0
                    && (current.follows_words || !line[span.start].is_ascii()) =>
            {
                current.span = span.end..span.end;
            }
            Piece::Sign => signs += 1,
            _ => {
                (current.precedes_words, signs) = (true, 0);
                start_again(&mut found, &mut current, line, span.end, notation);
            }
        }
        previous = span;
    }
    start_again(&mut found, &mut current, line, line.len(), notation);
    found
}

impl Stretch {
    /// Whether its last character is a dot that ends a sentence, and is no empty cell.
    fn ends_in_full_stop(
        &self,
        line: &[u8],
        [previous, last]: [&Range<usize>; 2],
        notation: &Notation,
    ) -> bool {
        let Some(last_word) = line[last.clone()].strip_suffix(b".") else { return false };
        let is_one_cell = |word: &[u8]| {
            (word.len() == 1 || (word.len() == 2 && notation.is_wide_sudoku()))
                && tokens::cell(word, notation).is_some()
        };
        // In `1 2 3 4.`, a cell would stand apart as the others do.
        if previous.start >= self.span.start
            && is_one_cell(&line[previous.clone()])
            && is_one_cell(last_word)
        {
            return true;
        }
        let is_in_a_sentence = match line[last.end..] {
            [b' ', next, ..] if next.is_ascii_uppercase() => {
                notation.character(next).is_none()
                    || line.get(last.end + 2).is_some_and(u8::is_ascii_lowercase)
            }
            _ => {
                self.follows_words
                    && self.cells > notation.shape.width()
                    && is_blank(&line[last.end..])
            }
        };
        // Among other dots it is more likely a cell like them.
        is_in_a_sentence
            && !line[self.span.start..last.end - 1].iter().rev().any(|&byte| byte == b'.')
    }
}

/// Keeps the current stretch if it has cells, and begins the next at `start`.
fn start_again(
    found: &mut Vec<Stretch>,
    current: &mut Stretch,
    line: &[u8],
    start: usize,
    notation: &Notation,
) {
    let next = Stretch { span: start..start, follows_words: true, ..Stretch::default() };
    let mut done = std::mem::replace(current, next);
    if done.cells > 0 {
        // The bars and brackets that close a row belong to it, since they may enclose empty cells.
        let closes = |character: &&[u8]| {
            is_gap(character, notation)
                && !parts_cells(character)
                && !opens_bracket(character[0])
                && !b"/,;".contains(&character[0])
        };
        done.span.end +=
            characters(&line[done.span.end..]).take_while(closes).map(<[u8]>::len).sum::<usize>();
        let is_leftover = |byte: &&u8| b" /,;)]}".contains(byte);
        done.span.start += line[done.span.clone()].iter().take_while(is_leftover).count();
        found.push(done);
    }
}

/// The words of a line, and the colons and the like between them.
fn pieces(line: &[u8], notation: &Notation) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && notation.character(*byte).is_none();
    let mut end = 0;
    let words = tokens::words(line, notation).filter(|word| !word.is_empty());
    words.chain(Some(line.len()..line.len())).flat_map(move |word| {
        let mut at = std::mem::replace(&mut end, word.end);
        let gap = characters(&line[at..word.start]).map(|character| {
            at += character.len();
            at - character.len()..at
        });
        let colon = gap.filter(|span| parts_cells(&line[span.clone()])).last();
        // In `done.2 3`, the full stop ends the word.
        let ends_word = |three: &[u8]| three[2] == b'.' && three[..2].iter().all(is_letter);
        let stop =
            word.start + line[word.clone()].windows(3).rposition(ends_word).map_or(0, |at| at + 3);
        colon.into_iter().chain([word.start..stop, stop..word.end]).filter(|span| !span.is_empty())
    })
}

fn parts_cells(character: &[u8]) -> bool {
    [":", "=", ">", "!", "：", "。"].map(str::as_bytes).contains(&character)
}

impl Piece {
    fn of(piece: &[u8], notation: &Notation) -> Self {
        if piece.len() > 1
            && (notation.is_wide_sudoku() || piece.ends_with(b".0"))
            && piece.len() <= 4
            && tokens::number(piece).is_some()
            && tokens::cell(piece, notation).is_some()
        {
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
        // In a 16x16, "face" is made of symbols, but is more likely a word.
        let is_word = piece.len() > 1
            && piece.len() < notation.shape.width()
            && piece.iter().any(u8::is_ascii_lowercase)
            && !piece.iter().any(u8::is_ascii_digit);
        match (cells, strays, letters) {
            (0, 0, 1) if !parts_cells(piece) => Self::Sign,
            (0, 1, 0) if piece == b"?" => Self::Sign,
            // No row is so short, so this is an ellipsis, unless it is a box of a larger grid.
            _ if piece == b"..." && notation.shape.width() < 6 => Self::Word,
            (_, _, 0) if !is_word => Self::Cells { cells: cells + strays, strays },
            // A row without spaces may have a typo in it.
            (3.., _, 1) if !is_word && !piece.contains(&b'-') => {
                Self::Cells { cells: cells + strays + 1, strays: strays + 1 }
            }
            _ => Self::Word,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    fn found(line: &str) -> Vec<&str> {
        let stretches = stretches(line.as_bytes(), &sudoku(2, 2), &Cancel::new(&|| false));
        stretches.into_iter().map(|stretch| line[stretch.span].trim()).collect()
    }

    #[test]
    fn words_part_the_stretches() {
        assert_eq!(found("Step 3: it is [1, 2, 3, 4], or r2c1 = 4"), ["3", "[1, 2, 3, 4]", "4"]);
    }

    #[test]
    fn a_full_stop_is_no_cell_in_a_spaced_row() {
        assert_eq!(found("So 1 2 3 4. 2 more"), ["1 2 3 4", "2"]);
        assert_eq!(found("1. .4"), ["1. .4"]);
    }

    #[test]
    fn a_sign_counts_between_cells_or_at_the_start_of_the_line() {
        assert_eq!(found("A 1 ? 3 4 ✓"), ["A 1 ? 3 4"]);
        assert_eq!(found("is a 1 2 3 4 I think"), ["1 2 3 4"]);
    }
}
