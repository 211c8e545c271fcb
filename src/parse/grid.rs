//! The rows of a grid read as a board, with or without labels.

use super::characters::is_bar;
use super::cut::{self, Separator, fields};
use super::labels::{Heading, LEAST_LARGE_SIDE, Label, first_out_of_order, row_label};
use super::line::bare;
use super::rows::{Misfit, cut, under_heading};
use super::tokens::{self, Meaning, Style, Tokens};
use super::{Reader, aligned};
use crate::board::fault::{Fault, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::characters;

/// Reads a board from its rows, and the line that counts its columns if it has one.
///
/// ```
/// use boardcheck::{games::sudoku::Sudoku, parse::grid};
///
/// let sudoku = Sudoku::new(2, 2, None).unwrap();
/// let rows = ["A |1  |   |", "B |   |2  |", "C |  3|   |", "D |   |  4|"].map(str::as_bytes);
/// let cells = grid::read(&rows, None, sudoku.notation()).unwrap();
/// assert_eq!(sudoku.notation().write(&cells), "1.....2..3.....4");
/// ```
pub fn read(rows: &[&[u8]], heading: Option<&[u8]>, notation: &Notation) -> Result<Vec<u8>, Fault> {
    let mut reader = Reader::new(notation);
    reader.expect(0, Unit::Row, rows.len(), notation.shape.rows())?;
    reader.rows(&rows.iter().map(|row| bare(row, notation)).collect::<Vec<_>>(), heading)?;
    reader.finish()
}

impl Reader<'_> {
    /// Reads rows that are [`bare`], and may have labels.
    pub(super) fn rows(&mut self, rows: &[&[u8]], heading: Option<&[u8]>) -> Result<(), Fault> {
        let notation = self.notation;
        let labelled: Option<(Vec<Label>, Vec<&[u8]>)> =
            rows.iter().map(|row| row_label(row, notation)).collect();
        let has_room = || !rows.iter().all(|row| is_framed_cell_by_cell(row, notation));
        let (labels, cells) = labelled.filter(|_| has_room()).unwrap_or_default();
        let are_certain = labels.iter().all(|label| label.is_certain);
        let by_heading = under_heading(rows, heading, notation);
        let cut = match first_out_of_order(&labels, notation) {
            // Where spaces stand for empty cells, the heading shows the columns.
            None if by_heading.is_some() => by_heading.ok_or(Misfit::WhichColumns),
            _ if labels.is_empty() => cut(rows, false, notation),
            Some(at) if are_certain => return Err(self.row_fault(at, Problem::LabelOrder)),
            Some(_) => cut(rows, false, notation),
            None if are_certain => cut(&cells, true, notation),
            None => cut_with_or_without_labels(rows, &cells, notation),
        };
        match cut {
            Ok(Tokens { words, style, .. }) => self.tokens(&words, style),
            Err(Misfit::WhichColumns) => Err(Problem::WhichColumns.into()),
            Err(Misfit::Row { at, found, .. }) => {
                let expected = notation.shape.width();
                Err(self.row_fault(at, Problem::Count { unit: Unit::Cell, found, expected }))
            }
        }
    }

    /// A fault in the row that is `ahead` rows after the cells that have been read.
    fn row_fault(&self, ahead: usize, problem: Problem) -> Fault {
        let shape = self.notation.shape;
        let mut position = shape.position(self.cells.len() + ahead * shape.width());
        position.pop();
        Fault { position, problem }
    }
}

/// Whether a row has a border and just a field for each cell, which leaves none for a label.
fn is_framed_cell_by_cell(row: &[u8], notation: &Notation) -> bool {
    let fields = fields(row, Separator::Bar).words;
    let border = fields.iter().take_while(|field| field.is_empty()).count();
    border > 0
        && fields.len() == notation.shape.width() + 2 * border
        && fields.ends_with(&fields[..border])
}

/// Whether a row is such as `2 3 4 1  2`, where the last number stands further off than the first.
fn ends_in_its_label(row: &[u8]) -> bool {
    let [first, b' ', second, .., b' ', b' ', last] = row.trim_ascii() else { return false };
    first.is_ascii_digit() && first == last && *second != b' '
}

/// Cuts rows whose first column counts up, and so may be their labels. `cells` are the rest.
fn cut_with_or_without_labels<'a>(
    rows: &[&'a [u8]],
    cells: &[&'a [u8]],
    notation: &Notation,
) -> Result<Tokens<'a>, Misfit> {
    let (rest, whole) = match (cut(cells, true, notation), cut(rows, false, notation)) {
        (Ok(rest), Ok(whole)) => (rest, whole),
        (Err(_), Ok(whole)) => return Ok(whole),
        (Ok(_), Err(_)) if rows.iter().all(|row| ends_in_its_label(row)) => {
            return Err(Misfit::WhichColumns);
        }
        (labelled, Err(_)) => return labelled,
    };
    // If the last column is blank, either it or the first must go. Inside a border it was meant.
    let ends_blank = rest.words.chunks(notation.shape.width()).all(|row| row.ends_with(&[b""]));
    let has_border = rest.style == Style::Barred
        && characters(rows[0].trim_ascii_start()).next().is_some_and(is_bar);
    let is_marked = |word: &&[u8]| Meaning::of(word, true, notation) == Meaning::Empty;
    let has_other_blanks = whole.words.iter().any(|word| word.is_empty());
    if !ends_blank || has_border || !tokens::is_cell(whole.words[0], notation) {
        Ok(rest)
    } else if rest.words.iter().any(is_marked) || !has_other_blanks {
        // Each row merely ends in a bar or a comma.
        Ok(whole)
    } else if rows.len() >= LEAST_LARGE_SIDE {
        Ok(rest)
    } else {
        Err(Misfit::WhichColumns)
    }
}

/// Whether a line counts the columns of a grid that has this `row`.
///
/// `A B C` always does. `1 2 3` may be a row itself, so it does only if the row has a label or is
/// parted in another way. The `0,1,2` of pandas also does if the grid `is_whole_without` it.
pub fn is_heading(line: &[u8], row: &[u8], is_whole_without: bool, notation: &Notation) -> bool {
    let width = notation.shape.width();
    let is_labelled = || {
        let has_rest = |cells| cut(&[cells], true, notation).is_ok();
        row_label(row, notation).is_some_and(|(label, cells)| {
            label.is_certain
                || (has_rest(cells) && cut::cut(row, width, notation).words.len() != width)
                || aligned::under(line, row, width).is_some()
        })
    };
    Heading::of(line, notation).is_some_and(|heading| {
        heading == Heading::Certain
            || (heading == Heading::FromZero && is_whole_without)
            || (Separator::of(line).is_none() && Separator::of(row) == Some(Separator::Bar))
            || is_labelled()
    })
}
