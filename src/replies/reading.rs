//! Reading the text of one board in a reply.

use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::parse::loose;

/// What may stand before and after a board to end its sentence or to emphasise it. All of these could
/// also be cells, so they are taken off only if the board cannot be read with them.
const PUNCTUATION: [(&str, &str); 6] =
    [("", "."), ("", "?"), ("", "..."), ("_", "_"), ("__", "__"), ("__", "__.")];

/// The cells of a board's text, in any spelling that a file may have.
pub fn cells(board: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let without_punctuation = PUNCTUATION.into_iter().filter_map(|pair| inside(board, pair));
    let mut texts = [board].into_iter().chain(without_punctuation);
    texts
        .find_map(|text| loose::board(&text, notation).ok())
        .or_else(|| with_one_gap(board, notation))
}

fn inside<'a>(text: &'a [u8], (before, after): (&str, &str)) -> Option<&'a [u8]> {
    text.trim_ascii().strip_prefix(before.as_bytes())?.strip_suffix(after.as_bytes())
}

/// The cells of a board that is full but for one `*` or `?`. In a file, that would be a slip.
fn with_one_gap(board: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let mut text = board.to_vec();
    *text.iter_mut().find(|byte| b"*?".contains(byte))? = b'.';
    let cells = loose::board(&&text[..], notation).ok()?;
    (cells.iter().filter(|&&cell| cell == EMPTY).count() == 1).then_some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::*;

    fn read(text: &str) -> Option<String> {
        Some(context().notation.write(&cells(text.as_bytes(), context().notation)?))
    }

    #[test]
    fn punctuation_round_a_board_is_not_cells() {
        assert_eq!(read(&format!("__{FLAT}__.")).as_deref(), Some(FLAT));
    }

    #[test]
    fn one_question_mark_is_an_empty_cell_only_in_a_board_that_has_no_other() {
        assert_eq!(read("1?34341221434321").as_deref(), Some("1.34341221434321"));
        assert_eq!(read("1?.4341221434321"), None);
    }
}
