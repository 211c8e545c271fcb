//! Reading one piece of text, such as a field, a word or a line, as a board.

use super::entry::Board;
use super::error::Error;
use crate::board::cells::{Coding, EMPTY, PackedCells};
use crate::board::fault::{Fault, Problem};
use crate::board::notation::Notation;
use crate::board::quirks::SizeOption;
use crate::board::shape::Shape;
use crate::games::sudoku::Sudoku;
use crate::parse::characters::{trim_end, trim_start};
use crate::parse::line::{is_frame, without_comment};
use crate::parse::loose;
use crate::parse::tokens::Tally;

/// A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
pub const DIGITS_KEPT_BY_A_SPREADSHEET: usize = 15;
/// A board with fewer rows or columns than this is not suggested as another size.
const SMALLEST_OTHER_SIDE: usize = 3;

/// The board that the whole of a text is.
pub fn board_in(text: &str, notation: &Notation) -> Board {
    if let Some(cells) = one_character_for_each_cell(text, notation) {
        if mixes_spaces_with_signs(text, &cells, notation) {
            return Err(Error::SpacesAmongSigns);
        }
        return Ok(cells);
    }
    if has_false_knights(text, notation) {
        return Err(Error::UnreadCells);
    }
    let is_one_line = !text.contains('\n');
    if is_one_line && text.contains('|') && is_frame(text.as_bytes()) {
        return Err(Error::Blank);
    }
    if is_rounded(text, notation) {
        return Err(Error::Rounded(text.trim().into()));
    }
    let before_comment = without_comment(text.as_bytes(), notation).len();
    if is_one_line && before_comment < text.len() {
        return board_in(text[..before_comment].trim_end(), notation);
    }
    match parse(text, notation) {
        Err(fault) if matches!(fault.problem, Problem::Count { .. }) => {
            without_extra_characters(text, fault, notation)
        }
        other => Ok(other?),
    }
}

pub fn one_character_for_each_cell(text: &str, notation: &Notation) -> Option<Vec<u8>> {
    let (bytes, mut cells) = (text.as_bytes(), Vec::new());
    let is_a_board = bytes.len() == notation.shape.cells()
        && notation.decode(PackedCells { bytes, coding: Coding::Text }, &mut cells);
    is_a_board.then_some(cells)
}

/// In `XO..X... `, the space is more likely padding after a lost cell than a cell itself.
fn mixes_spaces_with_signs(text: &str, cells: &[u8], notation: &Notation) -> bool {
    if !notation.spaces_are_cells() {
        return false;
    }
    let spaces = text.bytes().filter(|&byte| byte == b' ').count();
    spaces > 0 && spaces != cells.iter().filter(|&&cell| cell == EMPTY).count()
}

/// In a piece of broken JSON, the `n` of an escaped line break would pass for a black knight. A FEN
/// is safe, because it is read strictly.
fn has_false_knights(text: &str, notation: &Notation) -> bool {
    notation.quirks.has_fen && text.contains("\\n") && !text.contains('/')
}

fn parse(text: &str, notation: &Notation) -> Result<Vec<u8>, Fault> {
    if text.contains('\n') {
        loose::board(&text.as_bytes(), notation)
    } else {
        loose::line(text.as_bytes(), notation)
    }
}

/// Tries again on text that has the wrong number of cells, without what may not be cells at all.
fn without_extra_characters(text: &str, fault: Fault, notation: &Notation) -> Board {
    if has_hodoku_pluses(text) {
        return Ok(parse(&text.replace('+', ""), notation)?);
    }
    if text.trim() != text {
        return board_in(text.trim(), notation).or(Err(fault.into()));
    }
    Err(fault.into())
}

/// The program HoDoKu writes `+` before each digit that a player has placed.
fn has_hodoku_pluses(text: &str) -> bool {
    let mut after_each_plus = text.split('+').skip(1);
    text.contains('+') && after_each_plus.all(|it| it.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether text is a number such as `5.3E+80`, which has at least half as many digits as a board.
pub fn is_rounded(text: &str, notation: &Notation) -> bool {
    let Some((start, exponent)) = text.split_once('+') else { return false };
    let Some(digits) = start.trim_start().strip_suffix(['E', 'e']) else { return false };
    let Ok(exponent) = exponent.trim_end().parse::<usize>() else { return false };
    let size = notation.shape.cells();
    (size / 2..size).contains(&exponent) && digits.replace(',', ".").parse::<f64>().is_ok()
}

/// Whether a board is written in digits alone, and all its clues lie within the 15 digits that a
/// spreadsheet keeps of a number. No real 6x6 or larger puzzle looks like that.
pub fn was_rounded_and_padded(text: &[u8], notation: &Notation) -> bool {
    const CELLS_OF_A_6X6: usize = 36;
    /// People write boards with one or two clues to try a checker out.
    const FEWEST_CLUES: usize = 3;
    let significant = trim_end(trim_start(text, |byte| byte == b'0'), |byte| byte == b'0');
    significant.len() <= DIGITS_KEPT_BY_A_SPREADSHEET
        && notation.quirks.digits_are_marks
        && text.len() >= CELLS_OF_A_6X6
        && significant.iter().all(u8::is_ascii_digit)
        && significant.iter().filter(|&&digit| digit != b'0').count() >= FEWEST_CLUES
}

/// Replaces an error about the number of cells or rows, if the text is a board of another size.
pub fn with_likely_cause(error: Error, text: &str, notation: &Notation) -> Error {
    let Error::Board(Fault { problem: Problem::Count { .. } | Problem::Rows(_), .. }) = error
    else {
        return error;
    };
    other_size_of(text, notation).map_or(error, Error::OtherSize)
}

/// The size at which a text reads as a board: with a row on each line, or else as a square.
fn other_size_of(text: &str, notation: &Notation) -> Option<Shape> {
    let lines: Vec<_> = text.lines().filter(|line| !is_frame(line.as_bytes())).collect();
    let cells: usize = lines.iter().map(|it| Tally::of_line(it.as_bytes(), notation).total()).sum();
    if cells > Shape::MAX_CELLS {
        return None;
    }
    let (rows, side) = (lines.len().max(1), cells.isqrt());
    for (rows, columns) in [(rows, cells / rows), (side, side)] {
        if let Some(other) = resized(notation, rows, columns)
            && other.shape != notation.shape
            && loose::board(&text.as_bytes(), &other).is_ok()
        {
            return Some(other.shape);
        }
    }
    None
}

/// The same game at another size. Rows of the right width are a board that has lost or gained a
/// row, and not another size.
fn resized(notation: &Notation, rows: usize, columns: usize) -> Option<Notation> {
    if columns == notation.shape.width() || rows.min(columns) < SMALLEST_OTHER_SIDE {
        return None;
    }
    match notation.quirks.size_option {
        SizeOption::Box => Some(Sudoku::new(1, rows, None).ok()?.notation().clone()),
        SizeOption::Shape => Some(notation.with_shape(Shape::flat(rows, columns))),
        SizeOption::None => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn comments_and_hodokus_pluses_are_not_cells() {
        let notation = sudoku().notation;
        for text in [format!("{PUZZLE} # easy"), PUZZLE.replace('3', "+3")] {
            assert_eq!(written(board_in(&text, notation), notation), Ok(PUZZLE.into()));
        }
    }

    #[test]
    fn a_space_cannot_make_up_for_a_lost_cell() {
        let notation = tic_tac_toe().notation;
        assert_eq!(board_in("XO..X... ", notation), Err(Error::SpacesAmongSigns));
        assert!(board_in("XO  X    ", notation).is_ok());
    }

    #[test]
    fn an_escaped_line_break_is_not_a_knight() {
        let seven_rows_and_a_square = "...R....\\n".repeat(7) + ".";
        assert_eq!(board_in(&seven_rows_and_a_square, chess().notation), Err(Error::UnreadCells));
    }

    #[test]
    fn a_rounded_board_has_about_as_many_digits_as_cells() {
        let notation = classic_sudoku().notation;
        assert!(is_rounded("5,3E+80", notation));
        assert!(!is_rounded("6.02E+23", notation));
    }

    #[test]
    fn a_padded_board_has_three_or_more_clues_within_15_digits() {
        let is_padded = |start: &str| {
            was_rounded_and_padded(format!("{start:0<81}").as_bytes(), classic_sudoku().notation)
        };
        assert!(is_padded("000530070000600195"));
        assert!(!is_padded("5300700006001951") && !is_padded("55"));
    }

    #[test]
    fn another_size_is_a_cause_but_a_lost_row_is_not() {
        let cause = |text, notation| {
            with_likely_cause(board_in(text, notation).unwrap_err(), text, notation)
        };
        assert_eq!(cause(GRID, classic_sudoku().notation), Error::OtherSize(Shape::flat(4, 4)));
        assert!(matches!(cause("12..\n..1.\n.1.3", sudoku().notation), Error::Board(_)));
    }
}
