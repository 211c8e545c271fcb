//! Noticing that a file has been cut off in the first row of a grid.

use memchr::memchr_iter;

use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::parse::characters::{DELIMITERS, is_bar, is_space};
use crate::parse::labels::Labelled;
use crate::parse::tokens::{Tally, is_most_of};

/// Whether a text has most of a row that is laid out as the last one was. At the end of a page, that
/// is what is left when a file has been cut off in the first row of a grid.
pub fn is_the_start_of_a_row(text: &str, last_row: &str, notation: &Notation) -> bool {
    let (text, last_row) = (text.as_bytes(), last_row.as_bytes());
    lines_up_with(text, last_row, notation)
        || lines_up_after_its_label(text, last_row, notation)
        || has_most_of_the_fields(text, last_row, notation)
}

/// Whether a text has its cells, and the characters between them, in the same places as a row.
fn lines_up_with(text: &[u8], last_row: &[u8], notation: &Notation) -> bool {
    let (len, whole) = (characters(text).count(), characters(last_row).count());
    if !is_most_of(len, whole) || len > whole {
        return false;
    }
    let tally = Tally::of_line(text, notation);
    let mut pairs = characters(text).zip(characters(last_row));
    // Between bars, the empty cells may be spaces.
    if characters(text).any(is_bar) && tally.marks > 0 {
        return pairs.all(|(own, other)| is_bar(own) == is_bar(other));
    }
    is_most_of(tally.total() - tally.strays, notation.shape.width())
        && pairs.all(|(own, other)| as_layout(own) == as_layout(other))
}

/// Turns every character that is usually a cell or a label into a dot, which leaves the layout.
/// ASCII punctuation is kept, so that a telephone number does not line up with a row of digits.
fn as_layout(character: &[u8]) -> &[u8] {
    let is_usually_a_cell = match character {
        [byte] => byte.is_ascii_alphanumeric(),
        _ => !is_space(character) && !is_bar(character),
    };
    if is_usually_a_cell { b"." } else { character }
}

/// The label `R1:` is shorter than `R16:`, so those rows line up only without their labels.
fn lines_up_after_its_label(text: &[u8], last_row: &[u8], notation: &Notation) -> bool {
    match (Labelled::of(text, notation), Labelled::of(last_row, notation)) {
        (Some(own), Some(other)) => lines_up_with(own.cells, other.cells, notation),
        _ => false,
    }
}

/// Rows of CSV do not line up, because a blank field takes no room. So their delimiters are counted.
fn has_most_of_the_fields(text: &[u8], last_row: &[u8], notation: &Notation) -> bool {
    let tally = Tally::of_line(text, notation);
    if tally.strays > 0 || tally.marks == 0 {
        return false;
    }
    DELIMITERS.into_iter().any(|delimiter| {
        let own = memchr_iter(delimiter, text).count();
        let whole = memchr_iter(delimiter, last_row).count();
        own < whole && is_most_of(own, whole)
    })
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

    #[test]
    fn a_sign_of_several_bytes_lines_up_with_a_mark() {
        let notation = classic_sudoku().notation;
        for sign in [".", "0", "·", "□"] {
            let [text, row] =
                ["6 1 5 9 . . .", ". . . . . 9 6 2 3"].map(|it| it.replace('.', sign));
            assert!(is_the_start_of_a_row(&text, &row, notation), "{sign}");
        }
    }

    #[test]
    fn a_row_may_have_a_shorter_label_than_the_last_one() {
        let (row, notation) = ("R10: 5 3 . . 7 . . . .", classic_sudoku().notation);
        assert!(is_the_start_of_a_row("R1: . . 3 . 2 . 6", row, notation));
        assert!(!is_the_start_of_a_row("R1: an easy puzzle", row, notation));
    }

    #[test]
    fn a_row_of_csv_may_have_its_blank_fields_in_other_places() {
        let (row, notation) = (",,8,6,,3,4,,5", classic_sudoku().notation);
        assert!(is_the_start_of_a_row("1,4,6,,,,,", row, notation));
        assert!(!is_the_start_of_a_row("1,4", row, notation));
        assert!(!is_the_start_of_a_row("Page 2,,,,,,,", row, notation));
    }
}
