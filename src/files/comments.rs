//! Comments, and the count of the boards in them.

use super::judge;
use super::line_class::Class;
use super::reading::Reading;
use crate::board::notation::Notation;
use crate::parse::line::is_fence;
use crate::parse::tokens::{self, Style};
use crate::parse::visible::visible;

/// An id such as `#12` has fewer digits than this. With more, it is a row in a comment.
const MAX_ID_DIGITS: usize = 9;

/// What follows the sign, if a line is a comment. The fence of a block of code counts as one.
/// `#12` and `#N/A` do not: they are ids.
#[inline]
pub fn comment(line: &str) -> Option<&str> {
    let text = line.trim_ascii_start();
    let text = text.strip_prefix('"').unwrap_or(text);
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(&text[2..]),
        [b'#', ..] => Some(&text[1..]).filter(|rest| !starts_with_id(rest)),
        [b'`', ..] if is_fence(text.as_bytes()) => Some(""),
        _ => None,
    }
}

fn starts_with_id(text: &str) -> bool {
    let Some((id, _)) = text.split_once([' ', '\t', ',', ';', ':', '|', '"']) else { return false };
    let number = id.strip_suffix(['.', ')']).unwrap_or(id);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let is_sheet_error = id == "N/A" || (id.ends_with(['!', '?']) && id == id.to_uppercase());
    id.len() < MAX_ID_DIGITS && (is_number || is_sheet_error)
}

/// Whether a line is a row such as `# # 4 7 # 2`, and no comment.
pub fn has_hashes_for_cells(line: &str, notation: &Notation) -> bool {
    if !line.trim_start_matches(['#', ' ']).contains('#') {
        return false;
    }
    let row = visible(line.as_bytes(), notation.shape.width(), notation);
    let is_cell = |word: &&[u8]| *word == b"#" || tokens::is_cell(word, notation);
    row.words.len() == notation.shape.width()
        && row.style != Style::Ragged
        && row.words.iter().all(is_cell)
}

/// Whether a line is blank or a comment.
pub fn says_nothing(line: &str) -> bool {
    line.trim_start().is_empty() || comment(line).is_some()
}

/// Counts the boards in comments: those on one line, and grids whose rows are all comments.
#[derive(Default)]
pub struct BoardCounter {
    rows: usize,
}

impl BoardCounter {
    /// Takes a comment, and says whether it is a board or a part of one.
    pub fn push(&mut self, comment: &str, reading: &mut Reading) -> bool {
        let (text, notation) = (comment.trim_start_matches('#'), reading.notation);
        match Class::of(text.strip_prefix(' ').unwrap_or(text), notation) {
            // `X,,O,,,,,,` is a whole board, though it could be a row with fields to spare.
            Class::Row if judge::read(text.trim(), notation).is_err() => {
                self.rows = (self.rows + 1) % notation.shape.rows();
                reading.output.boards_in_comments += usize::from(self.rows == 0);
            }
            Class::Blank | Class::Frame | Class::Heading | Class::Vacant(_) => {}
            _ => {
                self.rows = 0;
                let boards = judge::boards_in(text.trim(), notation).len();
                reading.output.boards_in_comments += boards;
                return boards > 0;
            }
        }
        true
    }

    /// Notes a line that is no comment.
    pub fn interrupt(&mut self) {
        self.rows = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_or_a_sheet_error_after_the_sign_is_an_id() {
        for line in ["#12 board", "#12. board", "\"#3\",board", "#N/A,board", "#REF!,board"] {
            assert_eq!(comment(line), None, "{line}");
        }
        for line in ["# 12", "#12", "#easy_2: board", "#530070000 x", "  // note", "```json"] {
            assert!(comment(line).is_some(), "{line}");
        }
    }
}
