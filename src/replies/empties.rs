//! The marks for an empty cell that only files and replies use, as in `1 X X 4`.
//!
//! In prose they are letters, bullets and stars too. So a line is read a second time with `_` in
//! their place, and that reading counts only if it gives a whole row or a whole board.

use crate::board::notation::Notation;

pub const SIGNS: [&str; 8] = ["x", "X", "*", "?", "-", "-1", "00", "null"];

/// The line with `_` for each use of a mark that is no part of a word. `None` if that could not
/// make a row, or if the line has a `_` of its own.
pub fn replaced(line: &[u8], mark: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let is_cell = |byte: &u8| notation.character(*byte).is_some();
    let is_bold = || {
        mark == b"*"
            && line.split(|&byte| byte != b'*').filter(|run| !run.is_empty()).eq([b"**"; 2])
    };
    let is_a_symbol = matches!(mark, [byte] if is_cell(byte));
    if !line.contains(&mark[0]) || line.contains(&b'_') || is_a_symbol || is_bold() {
        return None;
    }
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !is_cell(byte) && [*byte] != mark;
    let (mut plain, mut rest) = (Vec::with_capacity(line.len()), line);
    while let [byte, after @ ..] = rest {
        let after_mark = rest.strip_prefix(mark).filter(|after_mark| {
            !plain.last().into_iter().chain(after_mark.first()).any(is_letter)
        });
        plain.push(if after_mark.is_some() { b'_' } else { *byte });
        rest = after_mark.unwrap_or(after);
    }
    let cells = plain.iter().filter(|byte| is_cell(byte)).count();
    (plain != line && cells >= notation.shape.width()).then_some(plain)
}

/// Puts the mark back, so that the rule for files can judge it in the whole board.
pub fn restored(cells: &[u8], mark: &[u8]) -> Vec<u8> {
    cells.split(|&byte| byte == b'_').collect::<Vec<_>>().join(mark)
}
