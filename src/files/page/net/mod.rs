//! The net: the stage that turns whatever is unread, but looks like cells, into an error.
//!
//! It first suspects single lines, and then runs of lines that look `alike`. Finally `report` makes
//! errors of all the suspect lines, including those that earlier stages have suspected.

mod alike;
mod first_row;
mod report;

use super::FileSoFar;
use super::grids::shows_a_grid;
use super::line::{Line, LineKind, Suspicion, runs};
use crate::board::notation::Notation;
use crate::files::account::Fate;
use crate::files::board_text::{board_in, is_rounded, with_likely_cause};
use crate::files::error::Error;
use crate::files::likeness::{
    fen_in, has_a_board_across_the_break, has_encoded_data, has_half_a_board, has_most_of_a_board,
    has_the_start_of_a_board, is_number, longest_stretch, unstated_numbers,
};
use crate::files::request::Reading;
use crate::parse;
use crate::parse::tokens::Tally;
use first_row::is_the_start_of_a_row;

/// When a line of a list is broken in two, each piece is within this many lines of a sound one.
const REACH_OF_A_LIST: usize = 2;

pub fn take(lines: &mut [Line], so_far: &mut FileSoFar, reading: Reading) {
    let notation = reading.notation;
    for at in 0..lines.len() {
        let line = &lines[at];
        if is_a_row_of_a_grid(line) && !lines.get(at + 1).is_some_and(is_a_row_of_a_grid) {
            so_far.last_row.clone_from(&line.text);
        } else if line.is_unread() && line.suspicion.is_none() {
            if reading.is_cancelled_after(&line.text) {
                return;
            }
            lines[at].suspicion = suspicion_among_its_neighbours(lines, at, so_far, notation);
        }
    }
    let unread_lines = lines.iter().filter(|it| it.is_unread() && !it.kind.has_no_content());
    // Both of these rules compare several lines.
    if !so_far.is_a_column_of_a_sheet && unread_lines.count() > 1 {
        for run in runs(lines, Line::is_unread) {
            alike::suspect_lines_that_look_alike(&mut lines[run.clone()], reading);
            suspect_a_board_over_several_lines(&mut lines[run], notation);
        }
    }
    if let Some(last) = lines.iter_mut().rfind(|line| line.kind != LineKind::Blank)
        && is_unread_content(last)
        && is_the_start_of_a_row(&last.text, &so_far.last_row, notation)
    {
        last.suspicion.get_or_insert(Suspicion::Alone(Box::new(Error::CutOff)));
    }
    report::make_errors(lines, reading);
}

fn is_a_row_of_a_grid(line: &Line) -> bool {
    line.fate == Some(Fate::Board) && line.kind.is_written_row()
}

/// Why an unread line must be an error, by itself or as a piece of a board that was cut.
fn suspicion_among_its_neighbours(
    lines: &[Line],
    at: usize,
    so_far: &FileSoFar,
    notation: &Notation,
) -> Option<Suspicion> {
    let line = &lines[at];
    let is_cut_off = if is_unread_content(line) {
        let is_in_a_list = is_near_a_list(lines, at, so_far);
        if let Some(suspicion) = suspicion_of(line, is_in_a_list, so_far, notation) {
            return Some(suspicion);
        }
        if is_a_damaged_row_among_empty_ones(lines, at) {
            return Some(Suspicion::PartOfAGrid);
        }
        is_the_cut_off_end_of_a_list(lines, at, so_far, notation)
            || is_the_second_piece_of_a_board(lines, at, so_far, notation)
    } else {
        // A piece that has only empty cells looks like a frame.
        line.kind.has_no_content() && is_the_second_piece_of_a_board(lines, at, so_far, notation)
    };
    is_cut_off.then(|| Suspicion::Alone(Box::new(Error::CutOff)))
}

fn is_unread_content(line: &Line) -> bool {
    line.is_unread()
        && !line.kind.has_no_content()
        && !matches!(line.kind, LineKind::Comment | LineKind::Heading)
}

/// Whether a line with bars stands next to an unread row such as `|   |   |`. If all of a grid's marks
/// are in its one damaged row, nothing else shows that a board is there.
fn is_a_damaged_row_among_empty_ones(lines: &[Line], at: usize) -> bool {
    let near = at.saturating_sub(1)..lines.len().min(at + 2);
    lines[at].text.contains('|') && lines[near].iter().any(is_an_unread_empty_row_with_bars)
}

fn is_an_unread_empty_row_with_bars(line: &Line) -> bool {
    line.is_unread() && line.kind.has_no_content() && shows_a_grid(line)
}

fn is_near_a_list(lines: &[Line], at: usize, so_far: &FileSoFar) -> bool {
    let near = at.saturating_sub(REACH_OF_A_LIST)..lines.len().min(at + REACH_OF_A_LIST + 1);
    let last_listed = so_far.last_listed.as_ref();
    lines[near].iter().any(Line::is_listed)
        || last_listed.is_some_and(|it| it.number + REACH_OF_A_LIST >= lines[at].number)
}

/// Whether a line is the last of its page, comes right after a board, and has at least the first row
/// of another. That is what is left when a file has been cut off.
fn is_the_cut_off_end_of_a_list(
    lines: &[Line],
    at: usize,
    so_far: &FileSoFar,
    notation: &Notation,
) -> bool {
    let follows_a_board = match at.checked_sub(1) {
        Some(above) => lines[above].is_listed(),
        None => so_far.listed_before(lines[at].number).is_some(),
    };
    follows_a_board
        && lines[at + 1..].iter().all(|line| line.kind == LineKind::Blank)
        && has_the_start_of_a_board(&lines[at].text, notation)
}

/// Whether the line above is in no grid, and ends with the first piece of a board that goes on here.
fn is_the_second_piece_of_a_board(
    lines: &[Line],
    at: usize,
    so_far: &FileSoFar,
    notation: &Notation,
) -> bool {
    let above = match at.checked_sub(1).map(|above| &lines[above]) {
        Some(above) if above.is_unread() || above.is_listed() => &above.text[..],
        Some(_) => return false,
        None => so_far.listed_before(lines[at].number).unwrap_or_default(),
    };
    let text = &lines[at].text;
    let is_unread_above = at > 0 && lines[at - 1].is_unread();
    has_a_board_across_the_break(above, text, notation)
        || (is_unread_above && are_one_board(above, text, notation))
        || completes_a_board_with_spaces(above, text, notation)
}

/// `OOX XXX O` is a board with spaces for its empty cells. But if `..` follows on the next line, the
/// spaces may separate its rows instead.
fn completes_a_board_with_spaces(above: &str, below: &str, notation: &Notation) -> bool {
    above.len() == notation.shape.cells()
        && above.contains(' ')
        && below.contains('.')
        && board_in(&[above, below].concat(), notation).is_ok()
}

/// Whether two lines that both have marks are a board when they are joined, as `1423/23.4` and
/// `/42.1/3142` are.
fn are_one_board(above: &str, below: &str, notation: &Notation) -> bool {
    /// A board has at most this many bytes for each cell, if its pieces look like numbers.
    const MOST_BYTES_PER_CELL: usize = 2;
    let (len, cells) = (above.len() + below.len(), notation.shape.cells());
    (cells..=MOST_BYTES_PER_CELL * cells).contains(&len)
        && [above, below].iter().all(|text| Tally::of_line(text.as_bytes(), notation).marks > 0)
        && board_in(&[above, below].concat(), notation).is_ok()
}

/// Suspects lines that each look harmless, but that would be read as a board if they were pasted
/// together. A list in brackets may be broken anywhere, and its pieces can look like numbers.
fn suspect_a_board_over_several_lines(lines: &mut [Line], notation: &Notation) {
    let with_content = lines.iter().filter(|line| is_unread_content(line));
    if with_content.clone().count() < 2 || with_content.clone().any(|it| it.suspicion.is_some()) {
        return;
    }
    let texts: Vec<_> = lines.iter().map(|line| &line.text[..]).collect();
    if parse::read(&texts.join("\n").as_bytes(), notation).is_ok() {
        for line in lines.iter_mut().filter(|line| is_unread_content(line)) {
            line.suspicion = Some(Suspicion::PartOfAGrid);
        }
    }
}

/// Why one line must be an error, if it must. The first rule that applies decides.
fn suspicion_of(
    line: &Line,
    is_in_a_list: bool,
    so_far: &FileSoFar,
    notation: &Notation,
) -> Option<Suspicion> {
    let text = &line.text[..];
    if line.kind.is_written_row() {
        let is_harmless = is_a_number_and_not_a_row(text, &so_far.last_row, notation);
        return if is_harmless { None } else { Some(Suspicion::PartOfAGrid) };
    }
    let tally = Tally::of_line(line.bare(notation), notation);
    let error = if has_most_of_a_board(text, notation)
        || (is_in_a_list && has_half_a_board(text, notation))
    {
        error_of_a_damaged_board(text, notation)
    } else if let Some(word) = rounded_word(text, notation) {
        Error::Rounded(word.into())
    } else if let Some(error) = error_of_a_larger_board(text, tally, notation) {
        error
    } else if is_only_cells(text, tally, notation) {
        return Some(Suspicion::PartOfAGrid);
    } else if unstated_numbers(text, notation) >= notation.shape.cells() {
        Error::Numbers
    } else if is_a_row_of_unstated_numbers(text, notation) {
        return Some(Suspicion::PartOfAGrid);
    } else if has_encoded_data(text) {
        Error::Encoded
    } else {
        return None;
    };
    Some(Suspicion::Alone(Box::new(error)))
}

/// A lone `407300082` is a number, unless the grids above have rows of that length. With blank
/// fields or a bar it is always a row.
fn is_a_number_and_not_a_row(text: &str, last_row: &str, notation: &Notation) -> bool {
    is_number(text, notation)
        && text.chars().count() != last_row.chars().count()
        && !text.contains(",,")
        && !text.contains('|')
}

/// What is wrong with the part of a line that looks most like a board.
fn error_of_a_damaged_board(text: &str, notation: &Notation) -> Error {
    let part = if is_rounded(text, notation) {
        text
    } else {
        fen_in(text, notation).unwrap_or_else(|| &text[longest_stretch(text, notation).span])
    };
    match board_in(part, notation) {
        Ok(_) => Error::UnreadCells,
        Err(error) => with_likely_cause(error, part, notation),
    }
}

fn rounded_word<'a>(text: &'a str, notation: &Notation) -> Option<&'a str> {
    if !text.contains('+') {
        return None;
    }
    text.split([' ', ',', ';', '\t']).find(|word| is_rounded(word, notation))
}

/// A 9x9 does not look like a damaged 4x4, since half of its digits are not marks there.
fn error_of_a_larger_board(text: &str, tally: Tally, notation: &Notation) -> Option<Error> {
    if tally.total() <= notation.shape.cells() || 2 * tally.strays >= tally.total() {
        return None;
    }
    let error = with_likely_cause(board_in(text, notation).err()?, text, notation);
    matches!(error, Error::OtherSize(_)).then_some(error)
}

/// Such as `53..7`, which is a piece of a row. A single sign, as in `4-2`, is punctuation.
fn is_only_cells(text: &str, tally: Tally, notation: &Notation) -> bool {
    tally.strays == 0
        && tally.signs != 1
        && tally.marks > 0
        && text.trim().len() > 1
        && !is_number(text, notation)
}

/// Such as `1 -1 0` in tic-tac-toe without `symbols`.
fn is_a_row_of_unstated_numbers(text: &str, notation: &Notation) -> bool {
    unstated_numbers(text, notation) == notation.shape.width()
        && !text.contains(|it: char| it.is_alphabetic() || it == '.')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn suspicion(text: &str, is_in_a_list: bool, reading: Reading) -> Option<Suspicion> {
        let line = &lines(text, reading)[0];
        suspicion_of(line, is_in_a_list, &FileSoFar::default(), reading.notation)
    }

    fn error(text: &str, reading: Reading) -> Option<Error> {
        match suspicion(text, false, reading)? {
            Suspicion::Alone(error) => Some(*error),
            _ => None,
        }
    }

    #[test]
    fn words_and_numbers_are_not_suspect() {
        for text in ["Puzzle 7 (easy)", "407300082", "15.01.2026", "4-2"] {
            assert_eq!(suspicion(text, false, classic_sudoku()), None, "{text}");
        }
    }

    #[test]
    fn a_number_is_a_row_if_the_grids_above_have_such_rows() {
        assert!(!is_a_number_and_not_a_row("407300082", "530070000", classic_sudoku().notation));
    }

    #[test]
    fn a_list_that_is_broken_over_two_lines_is_an_error() {
        assert_eq!(read("[1234034:12\n> 3004321", sudoku()), [Err(1)]);
    }

    #[test]
    fn a_board_that_is_broken_into_two_numbers_is_an_error() {
        let text = format!("[\"{PUZZLE}\", \"1.4.431\n2312424.1\"]");
        assert_eq!(read(&text, sudoku())[1], Err(2));
        assert_eq!(read("1423/23.4\n/42.1/3142", sudoku()), [Err(2)]);
        let text = format!("[\"{PUZZLE}\", \"2.3434214\n2131.42\", \"{OTHER_PUZZLE}\"]");
        assert_eq!(read(&text, sudoku())[1..], [Err(2), Ok(OTHER_PUZZLE.into())]);
    }

    #[test]
    fn the_second_piece_of_a_board_may_look_like_a_frame() {
        assert_eq!(read("XO**X****\nOX*X\n*****", tic_tac_toe())[1], Err(3));
    }

    #[test]
    fn a_piece_of_a_row_is_part_of_a_grid() {
        assert_eq!(suspicion("53..7", false, classic_sudoku()), Some(Suspicion::PartOfAGrid));
        assert_eq!(suspicion("1 -1 0", false, tic_tac_toe()), Some(Suspicion::PartOfAGrid));
    }

    #[test]
    fn half_a_board_is_suspect_only_in_a_list() {
        assert!(suspicion("Dawn 12....1.", true, sudoku()).is_some());
        assert!(suspicion("Dawn 12....1.", false, sudoku()).is_none());
    }

    #[test]
    fn the_start_of_a_board_at_the_end_of_a_list_is_an_error() {
        let fen = "4k3/8/8/R7/8/8/8/4K3 b - - 0 1";
        assert_eq!(read(&format!("{fen}\n{fen}\n8/3k"), chess())[2], Err(3));
        assert_eq!(read(&format!("a: {PUZZLE}\nb: 12..."), sudoku())[1], Err(2));
        assert_eq!(read(&format!("{PUZZLE}\nPage 1234"), sudoku()).len(), 1);
    }

    #[test]
    fn each_cause_has_its_own_error() {
        assert!(matches!(
            error(&format!("Dawn {}", &PUZZLE[1..]), sudoku()),
            Some(Error::Board(_))
        ));
        assert_eq!(error("Dawn,5.3E+80", classic_sudoku()), Some(Error::Rounded("5.3E+80".into())));
        assert_eq!(error("1 0 2 0 1 0 2 0 0", tic_tac_toe()), Some(Error::Numbers));
        assert_eq!(error(&"NTMuLjcu".repeat(9), sudoku()), Some(Error::Encoded));
    }

    #[test]
    fn empty_cells_that_complete_the_line_above_are_an_error() {
        let entries = read("X.X OO. XOX\nOOX XXX O\n..\nXOX .XO ...", tic_tac_toe());
        assert!(entries.contains(&Err(3)), "{entries:?}");
        let entries = read("OOXXXX..O\n..\nXOX.XO...", tic_tac_toe());
        assert!(entries.iter().all(Result::is_ok), "{entries:?}");
    }

    #[test]
    fn a_note_beside_the_only_row_with_marks_is_an_error() {
        let (empty, damaged) = ("  |   |  ", "X | O | O  check this");
        for at in 0..3 {
            let mut rows = [empty; 3];
            rows[at] = damaged;
            let entries = read(&rows.join("\n"), tic_tac_toe());
            assert!(!entries.is_empty() && entries.iter().all(Result::is_err), "{entries:?}");
        }
    }
}
