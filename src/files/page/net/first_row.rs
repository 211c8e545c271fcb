//! Noticing that a file has been cut off in the first row of a grid.

use crate::board::notation::Notation;
use crate::parse::tokens::{Tally, is_most_of};

/// Whether a text has most of a row that is laid out as the last one was. At the end of a page, that
/// is what is left when a file has been cut off in the first row of a grid.
pub fn is_the_start_of_a_row(text: &str, last_row: &str, notation: &Notation) -> bool {
    if !is_most_of(text.len(), last_row.len()) || text.len() > last_row.len() {
        return false;
    }
    let tally = Tally::of_line(text.as_bytes(), notation);
    let mut pairs = text.bytes().zip(last_row.bytes());
    // Between bars, the empty cells may be spaces.
    if text.contains('|') && tally.marks > 0 {
        return pairs.all(|(own, other)| (own == b'|') == (other == b'|'));
    }
    is_most_of(tally.total() - tally.strays, notation.shape.width())
        && pairs.all(|(own, other)| as_layout(own) == as_layout(other))
}

/// Turns every character that is usually a cell or a label into a dot, which leaves the layout.
fn as_layout(byte: u8) -> u8 {
    if byte.is_ascii_alphanumeric() { b'.' } else { byte }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn the_start_of_a_grid_at_the_end_of_a_file_is_an_error() {
        let quoted: String = GRID.lines().map(|row| format!("\"{row}\",\n")).collect();
        assert_eq!(read(&format!("{quoted}\n\"3214\""), sudoku())[1], Err(6));
        assert_eq!(read(&format!("{quoted}\n2026"), sudoku()).len(), 1);
        let labelled = "R1: X . O\nR2: . X .\nR3: O . .\n\nR1: . X";
        assert_eq!(read(labelled, tic_tac_toe())[1], Err(5));
        let (row, notation) = ("| 4   5 |   2   |     1 |", classic_sudoku().notation);
        assert!(is_the_start_of_a_row("| 7     |       |     ", row, notation));
    }
}
