//! The signs for an empty cell that only files and replies use, as in `1 X X 4`.
//!
//! These characters also occur in ordinary prose. So a line is read a second time with `_` in
//! their place, and that reading counts only if it gives a whole row or a whole board.

use super::pieces::is_only_a_letter;
use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::parse::characters::trim_start;
use crate::parse::line::is_comment;
use crate::parse::tokens::{is_sign, words};

/// A row has one sign for empty, and perhaps a bullet, a tick and some markup. A line with more kinds
/// of sign than this is not a row, and trying them all would take long.
const MOST_SIGNS: usize = 8;

/// The words and characters in a line that a file could use for an empty cell.
pub fn signs_in<'a>(line: &'a [u8], notation: &Notation) -> Vec<&'a [u8]> {
    let mut signs = Vec::new();
    // The signs of a heading such as `## 12: Check` are not cells.
    let line = if is_comment(line, notation) { trim_start(line, |it| it == b'#') } else { line };
    for word in words(line, notation).map(|word| &line[word]) {
        for sign in std::iter::once(word).chain(characters(word)) {
            if signs.len() < MOST_SIGNS && is_sign(sign, notation) && !signs.contains(&sign) {
                signs.push(sign);
            }
        }
    }
    signs
}

/// The line with `_` for each use of a sign that is not part of a word. `None` if that could not make
/// a row, or if the line has a `_` of its own.
pub fn replaced(line: &[u8], sign: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let is_a_symbol = matches!(sign, [byte] if notation.character(*byte).is_some());
    let is_emphasis = sign == b"*" && has_just_one_bold_part(line);
    if line.contains(&b'_') || is_a_symbol || is_emphasis {
        return None;
    }
    let (mut plain, mut rest) = (Vec::with_capacity(line.len()), line);
    while let [byte, after_the_byte @ ..] = rest {
        match rest.strip_prefix(sign) {
            Some(after) if !touches_a_word(&plain, after, sign, notation) => {
                plain.push(b'_');
                rest = after;
            }
            _ => {
                plain.push(*byte);
                rest = after_the_byte;
            }
        }
    }
    let cells = plain.iter().filter(|&&byte| notation.character(byte).is_some()).count();
    (plain != line && cells >= notation.shape.width()).then_some(plain)
}

/// Whether the only stars in a line are those of one `**bold**`.
fn has_just_one_bold_part(line: &[u8]) -> bool {
    line.split(|&byte| byte != b'*').filter(|stars| !stars.is_empty()).eq([b"**"; 2])
}

fn touches_a_word(before: &[u8], after: &[u8], sign: &[u8], notation: &Notation) -> bool {
    let mut neighbours = before.last().into_iter().chain(after.first());
    neighbours.any(|&byte| is_only_a_letter(byte, notation) && [byte] != sign)
}

/// Puts the sign back, so that the rule for files can judge it in the whole board.
pub fn restored(cells: &[u8], sign: &[u8]) -> Vec<u8> {
    cells.split(|&byte| byte == b'_').collect::<Vec<_>>().join(sign)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn the_signs_are_those_that_a_file_may_use() {
        assert_eq!(signs_in("□ -1 2z".as_bytes(), &sudoku(2, 2)), ["□".as_bytes(), b"-1", b"-"]);
        assert!(signs_in(b"#### Check", &sudoku(2, 2)).is_empty());
    }

    #[test]
    fn a_sign_inside_a_word_stays() {
        assert_eq!(replaced(b"next: 1 x x 4", b"x", &sudoku(2, 2)).unwrap(), b"next: 1 _ _ 4");
    }

    #[test]
    fn the_stars_of_bold_text_are_not_cells() {
        assert_eq!(replaced(b"**12**", b"*", &sudoku(2, 2)), None);
    }
}
