//! One row of a table, whether it comes from CSV, a sheet or JSON.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::notation::Notation;
use crate::files::board_text::{board_in, was_rounded_and_padded, with_likely_cause};
use crate::files::entry::Board;
use crate::files::error::Error;
use crate::files::json::Value;
use crate::files::likeness::has_most_of_a_board;
use crate::files::request::Reading;
use crate::parse::labels::count_up;
use crate::parse::loose;
use crate::parse::tokens::{Tally, is_most_of};
use crate::replies::find_sudoku;
use crate::workbook::{Kind, Sheet, cell_name};

pub struct Field<'a> {
    pub column: usize,
    pub text: Cow<'a, str>,
    pub kind: Kind,
    /// The field's value, if it is JSON other than a string.
    pub json: Option<Value<'a>>,
}

pub struct Record<'a> {
    pub line: usize,
    /// The fields that are not blank, from the left.
    pub fields: Vec<Field<'a>>,
    /// How many fields there are, including the blank ones.
    pub len: usize,
}

/// The columns that hold one board: one column, or one for each row, or one for each cell.
pub type Slot = Range<usize>;

impl<'a> Field<'a> {
    pub fn plain(column: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self { column, text: text.into(), kind: Kind::Plain, json: None }
    }

    /// The field's text. If it is a JSON list of rows, each row is put on its own line.
    pub fn rows(&self) -> String {
        match self.json {
            Some(list) => list.values().map(text_of_a_row).collect::<Vec<_>>().join("\n"),
            None => self.text.to_string(),
        }
    }
}

fn text_of_a_row(row: Value) -> String {
    row.string().map_or_else(|| row.text.replace(['[', ']', ',', '"', '\n'], ""), String::from)
}

impl<'a> Record<'a> {
    pub fn within(&self, slot: &Slot) -> &[Field<'a>] {
        let start = self.fields.partition_point(|field| field.column < slot.start);
        let end = self.fields.partition_point(|field| field.column < slot.end);
        &self.fields[start..end]
    }

    pub fn field_at(&self, column: usize) -> Option<&Field<'a>> {
        self.within(&(column..column + 1)).first()
    }

    pub fn text_at(&self, column: usize) -> Option<&str> {
        self.field_at(column).map(|field| &*field.text)
    }

    /// Writes the fields into a sheet, in the row of the record's line.
    pub fn add_to(&self, sheet: &mut Sheet) {
        for field in &self.fields {
            sheet.push((self.line as u32 - 1, field.column as u32), Kind::Plain, &field.text);
        }
    }

    /// The fields as one line.
    pub fn joined(&self, delimiter: char) -> String {
        /// A sheet may have thousands of blank columns, so longer runs of them are cut short.
        const MOST_BLANKS: usize = 256;
        let (mut line, mut last_column) = (String::new(), 0);
        let fields = self.fields.iter().map(|field| (field.column, &*field.text));
        for (column, text) in fields.chain([(self.len.saturating_sub(1), "")]) {
            let delimiters = column.saturating_sub(last_column).min(MOST_BLANKS);
            line.extend(std::iter::repeat_n(delimiter, delimiters));
            line.push_str(text);
            last_column = column;
        }
        line
    }

    /// Whether the record has most of a board, in one field or across several. A header has not.
    pub fn has_cells(&self, reading: Reading) -> bool {
        let (notation, line) = (reading.notation, self.joined(','));
        if reading.is_cancelled_after(&line) || self.counts_columns(notation) {
            return false;
        }
        self.fields.iter().any(|field| self.has_cells_in(field, reading))
            || has_most_of_a_board(&line, notation)
            || is_most_of(self.cells_in_fields_without_strays(notation), notation.shape.cells())
    }

    /// Whether it has a run such as `1,2,3,...,18`, which is too long to be a row of a board.
    fn counts_columns(&self, notation: &Notation) -> bool {
        let mut runs = self.fields.windows(2 * notation.shape.width());
        runs.any(|fields| count_up(fields.iter().map(|field| field.text.as_bytes())))
    }

    fn has_cells_in(&self, field: &Field, reading: Reading) -> bool {
        has_most_of_a_board(&field.text, reading.notation)
            || (field.text.len() >= reading.notation.shape.cells()
                && self.board(&(field.column..field.column + 1), None, reading).is_ok())
    }

    fn cells_in_fields_without_strays(&self, notation: &Notation) -> usize {
        let tallies = self.fields.iter().map(|it| Tally::of_line(it.text.as_bytes(), notation));
        tallies.filter(|tally| tally.strays == 0).map(Tally::total).sum()
    }

    /// The board in a slot. If it is an answer, `givens` is its puzzle.
    pub fn board(&self, slot: &Slot, givens: Option<&[u8]>, reading: Reading) -> Board {
        let (fields, notation) = (self.within(slot), reading.notation);
        if let Some(error) = fields.iter().find_map(|field| self.error_of_the_cell(field)) {
            return Err(error);
        }
        if slot.len() == 1 {
            return board_in_a_field(fields.first().ok_or(Error::Blank)?, givens, reading);
        }
        let mut texts = vec![""; slot.len()];
        fields.iter().for_each(|field| texts[field.column - slot.start] = &field.text);
        if slot.len() == notation.shape.cells() {
            let cells: Vec<_> = texts.iter().map(|text| text.trim().as_bytes()).collect();
            return Ok(loose::cells(&cells, notation)?);
        }
        if fields.is_empty() {
            return Err(Error::Blank);
        }
        let rows: Vec<_> = texts.iter().map(|text| text.as_bytes()).collect();
        Ok(loose::grid(&rows, None, notation)?)
    }

    /// A merged cell of a sheet, or a formula without a result, cannot be part of a board.
    fn error_of_the_cell(&self, field: &Field) -> Option<Error> {
        let name = || cell_name((self.line as u32 - 1, field.column as u32));
        match field.kind {
            Kind::Merged => Some(Error::Merged(name())),
            Kind::Formula => Some(Error::NoResult(name())),
            _ => None,
        }
    }
}

/// The board that a field is. An answer may also stand among words, as in a model's reply.
fn board_in_a_field(field: &Field, givens: Option<&[u8]>, reading: Reading) -> Board {
    let notation = reading.notation;
    if let Some(value) = field.json {
        return value.board(notation);
    }
    let error = match board_in(&field.text, notation) {
        Ok(_) if was_rounded_and_padded(field.text.trim().as_bytes(), notation) => {
            return Err(Error::Rounded(field.text.trim().into()));
        }
        Ok(cells) => return Ok(cells),
        Err(error) => error,
    };
    if reading.request.expects_answers
        && let Some(cells) = find_sudoku(field.text.as_bytes(), givens, notation, reading.cancel)
    {
        return Ok(cells);
    }
    Err(with_likely_cause(error, &field.text, notation))
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    #[test]
    fn a_slot_is_one_field_or_a_field_for_each_row_or_for_each_cell() {
        let cells = "1,2,,,,,1,,,1,,3,4,,,";
        for (text, len) in [(PUZZLE, 1), ("12..,..1.,.1.3,4...", 4), (cells, 16)] {
            let board = records(text)[0].board(&(0..len), None, sudoku());
            assert_eq!(written(board, sudoku().notation), Ok(PUZZLE.into()));
        }
    }

    #[test]
    fn only_an_answer_may_stand_among_words() {
        let text = format!("It is {SOLUTION} I think");
        let scoring = sudoku_with(|request| request.expects_answers = true);
        assert!(records(&text)[0].board(&(0..1), None, scoring).is_ok());
        assert!(records(&text)[0].board(&(0..1), None, sudoku()).is_err());
    }

    #[test]
    fn a_header_that_counts_the_columns_has_no_cells() {
        assert!(records("1,2,3,4,3,4,1,2,2,1,4,3")[0].has_cells(sudoku()));
        assert!(!records("0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15")[0].has_cells(sudoku()));
    }
}
