//! Parses boards from files and replies, where an empty cell may be written with any
//! [sign](super::tokens::is_sign).
//!
//! The board must use that sign for all its empty cells. A sign of one character, other than `b`,
//! must also occur more than once. So `1 * * 4` is a row, but in `1 * . 4` the star is treated as a
//! typing mistake.

use super::cells::OtherSign;
use super::cut::Method;
use super::{Reader, Source, plain, regular};
use crate::board::fault::{Fault, Problem, Unit};
use crate::board::notation::Notation;

/// Parses a board that is written in any supported form.
pub fn board<S: Source>(board: &S, notation: &Notation) -> Result<Vec<u8>, S::Error> {
    let mut reader = reader(notation);
    reader.part(board, 0)?;
    Ok(reader.finish()?)
}

/// Parses a board that is written on one line. If its cells are in groups, these must all have the
/// same length. Otherwise an ID on the same line could make up for a missing cell.
pub fn line(line: &[u8], notation: &Notation) -> Result<Vec<u8>, Fault> {
    let mut cells = Vec::new();
    if regular::read(line, notation, &mut cells) {
        return Ok(cells);
    }
    let (cells, count) = (board(&line, notation)?, notation.shape.cells());
    let visible = Method::Visible.cut(line, count, notation);
    let is_ragged = visible.is_ragged && visible.fits(count) && !notation.quirks.has_fen;
    if is_ragged { Err(Problem::UnevenGroups.into()) } else { Ok(cells) }
}

/// Parses a board from its [bare](super::line::bare) rows. `heading` is the line that labels its
/// columns, if there is one.
///
/// ```
/// use boardcheck::{games::sudoku::Sudoku, parse::loose};
///
/// let sudoku = Sudoku::new(2, 2, None).unwrap();
/// let rows = ["A | 1 * | * *", "B | * * | 2 *", "C | * 3 | * *", "D | * * | * 4"];
/// let cells = loose::grid(&rows.map(str::as_bytes), None, sudoku.notation()).unwrap();
/// assert_eq!(sudoku.notation().write(&cells), "1.....2..3.....4");
/// ```
pub fn grid(rows: &[&[u8]], heading: Option<&[u8]>, notation: &Notation) -> Result<Vec<u8>, Fault> {
    let mut reader = reader(notation);
    reader.expect(0, Unit::Row, rows.len(), notation.shape.rows())?;
    let may_be_plain = heading.is_none() && notation.numbered;
    if !(may_be_plain && plain::rows(rows, notation, &mut reader.cells)) {
        reader.rows(rows, heading)?;
    }
    reader.finish()
}

/// Parses a board from one word per cell, such as the fields of a table. A blank word is an empty
/// cell.
pub fn cells(words: &[&[u8]], notation: &Notation) -> Result<Vec<u8>, Fault> {
    let mut reader = reader(notation);
    reader.expect(0, Unit::Cell, words.len(), notation.shape.cells())?;
    reader.words(words)?;
    reader.finish()
}

fn reader(notation: &Notation) -> Reader<'_> {
    Reader { other_sign: OtherSign::Allowed, ..Reader::new(notation) }
}
