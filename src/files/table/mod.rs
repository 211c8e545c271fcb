//! Tables: records that each have a board in the same column, or in the same span of columns.
//!
//! `find` works out the columns from the early records. After that, every record below the header
//! is one entry. A record that does not fit is an error, and does not affect the others.

mod candidates;
mod choice;
mod cutter;
mod find;
mod header;
mod record;
mod spans;

use std::sync::Arc;

use super::account::Account;
use super::entry::Entry;
use super::error::Error;
use super::likeness::{has_most_of_a_board, is_a_piece_of_a_board, is_one_slip_from_a_board};
use super::page::one_line;
use super::request::Reading;
use super::solution::{FieldName, solves};
use super::titles;
use super::votes::is_at_least_half;
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::parse::tokens::cell;
pub use cutter::Cutter;
pub use record::{Field, Record, Slot};

#[derive(PartialEq)]
pub struct Table {
    /// How many fields a record has.
    pub len: usize,
    /// The names of the columns, if they have any.
    pub names: Vec<String>,
    pub header_line: Option<usize>,
    /// The line of the first record that is an entry.
    pub first_line: usize,
    /// The columns that belong to the table. A grid may stand beyond an unnamed or a blank column.
    pub own: Slot,
    /// Whether a header or several records agree on the columns. One record alone may be two lines
    /// that were joined.
    pub is_confirmed: bool,
    /// The slot that is read.
    pub boards: Slot,
    /// All the slots in which the records have boards or maps, whether they are read or not.
    slots: Vec<Slot>,
    givens: Option<Slot>,
    solutions: Option<Slot>,
    /// What a message calls the column of solutions.
    name_of_solutions: Option<Arc<FieldName>>,
    /// The name of the column of boards, if it may be the wrong choice since they are all full.
    chosen_full_grids: Option<FieldName>,
    regions: Option<usize>,
    title: Option<usize>,
    /// For each cell, its place in the slot, if the header names the squares.
    order: Option<Vec<usize>>,
    /// How many neighbouring fields could be the board's cells, if that is more than it has.
    too_many_cells: Option<usize>,
}

impl Table {
    /// Names in the account the columns of boards that will not be checked.
    pub fn note_unchecked(&self, early: &[Record], account: &mut Account, reading: Reading) {
        if let Some(name) = &self.chosen_full_grids {
            account.note_chosen_full_grids(name.clone());
        }
        for slot in self.slots.iter().filter(|slot| !self.is_read(slot, reading)) {
            if early.iter().any(|record| has_nearly_a_board(record, slot, reading)) {
                match self.names.get(slot.start) {
                    Some(name) if !name.is_empty() => account.pass_over_column(name),
                    _ => account.pass_over_column(&(slot.start + 1).to_string()),
                }
            }
        }
    }

    fn is_read(&self, slot: &Slot, reading: Reading) -> bool {
        *slot == self.boards
            || self.givens.as_ref() == Some(slot)
            || self.regions == Some(slot.start)
            || (reading.request.wants_solutions && self.solutions.as_ref() == Some(slot))
    }

    pub fn is_in_a_slot(&self, column: usize) -> bool {
        self.slots.iter().any(|slot| slot.contains(&column))
    }

    /// Whether each record has just one puzzle, and perhaps its solution.
    pub fn has_one_puzzle(&self) -> bool {
        self.slots.iter().all(|slot| *slot == self.boards || Some(slot) == self.solutions.as_ref())
    }

    /// Whether the records have any boards besides those that are read.
    pub fn has_other_boards(&self) -> bool {
        self.slots.iter().any(|slot| *slot != self.boards)
    }

    /// Whether the board is all that is read of a record, and its cells are simply those in its slot.
    pub fn is_plain(&self) -> bool {
        self.is_confirmed
            && self.order.is_none()
            && self.too_many_cells.is_none()
            && self.givens.is_none()
            && self.regions.is_none()
    }

    /// Whether a single column is a table, and not a list in which titles and boards take turns.
    pub fn is_named_or_full(&self, early: &[Record], reading: Reading) -> bool {
        if reading.request.needs_columns() || self.names.iter().any(|it| choice::names_answers(it))
        {
            return true;
        }
        let is_a_board: Vec<_> =
            early.iter().map(|record| record.board(&self.boards, None, reading).is_ok()).collect();
        let boards = is_a_board.iter().filter(|&&it| it).count();
        is_at_least_half(boards, early.len()) && is_a_board.windows(2).any(|it| it == [true; 2])
    }

    /// Whether a record of several lines is sound, and not several records that stray quotes have
    /// joined. Such records would put boards in other fields, or two boards in one field.
    pub fn has_no_stray_cells(&self, record: &Record, reading: Reading) -> bool {
        let notation = reading.notation;
        let board = record.board(&self.boards, None, reading).ok();
        let mut with_cells =
            self.other_fields(record).filter(|it| has_most_of_a_board(&it.text, notation));
        if with_cells.any(|field| hides_a_board(field, board.as_deref(), false, notation)) {
            return false;
        }
        // A reply may well have several grids in it.
        reading.request.expects_answers
            || record.fields.iter().all(|field| lines_with_a_board(field, notation) < 2)
    }

    /// Whether a record is the header, or repeats it as happens when files are joined.
    pub fn is_header(&self, record: &Record) -> bool {
        let Some(header_line) = self.header_line else { return false };
        let is_its_name = |field: &Field| {
            self.names.get(field.column).is_some_and(|name| name == field.text.trim())
        };
        header_line == record.line
            || (record.fields.len() > 1 && record.fields.iter().all(is_its_name))
    }

    /// Whether a record has a single cell, such as `5`, outside the table's own columns.
    pub fn has_cell_beside(&self, record: &Record, notation: &Notation) -> bool {
        let fields = record.within(&(0..self.len)).iter();
        let mut beside = fields.filter(|field| !self.own.contains(&field.column));
        beside.any(|field| cell(field.text.trim().as_bytes(), notation).is_some())
    }

    /// If the board is in one field, a record may have more or fewer fields after that one.
    pub fn fits(&self, record: &Record) -> bool {
        record.len == self.len || (self.boards.len() == 1 && record.len > self.boards.start.max(1))
    }

    /// If a board spans several fields, a record with too few or too many must not be put on a sheet,
    /// where the cells that it lacks would pass for empty ones.
    pub fn may_have_shifted_cells(&self, record: &Record) -> bool {
        self.boards.len() > 1 && record.len != self.len && !record.fields.is_empty()
    }

    pub fn entry(&self, record: &Record, text: &str, reading: Reading) -> Entry {
        let givens = self.givens.as_ref().map(|slot| Box::new(record.board(slot, None, reading)));
        let puzzle = match givens.as_deref() {
            Some(Ok(cells)) => Some(&cells[..]),
            _ => reading.request.puzzle.as_deref(),
        };
        let mut board = record.board(&self.boards, puzzle, reading);
        if let (Ok(cells), Some(order)) = (&mut board, &self.order) {
            *cells = order.iter().map(|&at| cells[at]).collect();
        }
        if let Some(error) = self.error_of_the_record(record, board.as_deref().ok(), reading) {
            board = Err(error);
        }
        let solution = match &self.solutions {
            Some(slot) if reading.request.wants_solutions && !record.within(slot).is_empty() => {
                Some(record.board(slot, None, reading))
            }
            _ => None,
        };
        let regions = self.regions.and_then(|column| record.field_at(column)).map(Field::rows);
        Entry { givens, regions, ..Entry::new(record.line, text, board) }
            .with_title(self.title_of(record, reading.notation))
            .with_solution(solution, self.name_of_solutions.as_ref())
    }

    /// An entry for each of a record's other boards, if every column was asked for.
    pub fn entries_of_other_columns(&self, record: &Record, reading: Reading) -> Vec<Entry> {
        let mut entries = Vec::new();
        if !reading.request.wants_every_column {
            return entries;
        }
        for slot in &self.slots {
            if !self.is_read(slot, reading) && !record.within(slot).is_empty() {
                let entry = Entry::new(record.line, "", record.board(slot, None, reading));
                entries.push(entry.with_title(self.title_of(record, reading.notation)));
            }
        }
        entries
    }

    /// What is wrong with a record apart from its board, whose cells are given if it could be read.
    fn error_of_the_record(
        &self,
        record: &Record,
        board: Option<&[u8]>,
        reading: Reading,
    ) -> Option<Error> {
        let has_usual_len = record.len == self.len;
        if !has_usual_len && board.is_none_or(|cells| self.may_be_a_moved_solution(record, cells)) {
            return Some(Error::Fields { found: record.len, usual: self.len });
        }
        let is_regular = has_usual_len && self.is_confirmed;
        let mut others = self.other_fields(record);
        let stray = others.find(|field| hides_a_board(field, board, is_regular, reading.notation));
        if let Some(field) = stray {
            return Some(Error::BoardInOtherField(field.column));
        }
        if !is_regular && let Some(column) = self.start_of_stray_cells(record, reading.notation) {
            return Some(Error::BoardInOtherField(column));
        }
        self.too_many_cells.map(Error::WhichFields)
    }

    /// If a board spans several fields, so may another that has been joined to its line. This looks
    /// for most of one in the other fields together, and returns the first of them.
    fn start_of_stray_cells(&self, record: &Record, notation: &Notation) -> Option<usize> {
        if self.boards.len() == 1 {
            return None;
        }
        let fields: Vec<_> = self.other_fields(record).collect();
        let before = fields.partition_point(|field| field.column < self.boards.start);
        for side in [&fields[..before], &fields[before..]] {
            let texts: Vec<_> = side.iter().map(|field| &*field.text).collect();
            if has_most_of_a_board(&texts.join(","), notation) {
                return side.first().map(|field| field.column);
            }
        }
        None
    }

    /// If a record has lost its puzzle's field, the solution has moved into that place.
    fn may_be_a_moved_solution(&self, record: &Record, cells: &[u8]) -> bool {
        self.solutions.is_some() && record.len < self.len && !cells.contains(&EMPTY)
    }

    /// The fields that are in no slot, such as ids, names and notes.
    fn other_fields<'a, 'b>(
        &'a self,
        record: &'a Record<'b>,
    ) -> impl Iterator<Item = &'a Field<'b>> + Clone {
        record.fields.iter().filter(|field| !self.is_in_a_slot(field.column))
    }

    fn title_of(&self, record: &Record, notation: &Notation) -> Option<String> {
        if let Some(column) = self.title {
            return record.text_at(column).map(|text| text.trim().into());
        }
        if notation.quirks.has_fen
            && let Some(id) = record.text_at(self.boards.start).and_then(titles::of_epd)
        {
            return Some(id);
        }
        let others = self.other_fields(record).filter(|field| {
            self.own.contains(&field.column) && field.json.is_none_or(|json| json.is_number())
        });
        let before = others.clone().filter(|field| field.column < self.boards.start);
        let after = others.filter(|field| field.column >= self.boards.start);
        titles::among(before.map(|it| &*it.text), after.map(|it| &*it.text)).map(titles::of_field)
    }
}

/// A column of long ids may be a slot too, but is not worth naming.
fn has_nearly_a_board(record: &Record, slot: &Slot, reading: Reading) -> bool {
    record.board(slot, None, reading).is_ok()
        || record.within(slot).iter().any(|it| is_one_slip_from_a_board(&it.text, reading.notation))
}

fn lines_with_a_board(field: &Field, notation: &Notation) -> usize {
    field.text.lines().filter(|line| has_most_of_a_board(line, notation)).count()
}

/// Whether a field that is in no slot has a board in it, or nearly one. A solution of the
/// record's own `board` does not count.
///
/// An id or a timestamp can look like most of a small board, so in a regular record the field must
/// be within one slip of a board.
fn hides_a_board(
    field: &Field,
    board: Option<&[u8]>,
    is_regular: bool,
    notation: &Notation,
) -> bool {
    let entries = one_line::entries(0, &field.text, notation);
    if entries.is_empty() {
        if is_regular && !field.text.contains('\n') {
            return is_one_slip_from_a_board(&field.text, notation);
        }
        return has_most_of_a_board(&field.text, notation)
            || is_a_piece_of_a_board(&field.text, notation);
    }
    let Some(puzzle) = board else { return true };
    !entries.iter().all(|entry| entry.board.is_ok() && solves(entry.cells(), puzzle, notation))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    /// The board of one more record, in a table whose other records are `a,PUZZLE,SOLUTION,note`.
    fn board_of(line: &str) -> Result<String, Error> {
        let early = format!("a,{PUZZLE},{SOLUTION},note\n").repeat(3);
        let table = Table::find(&records(&early), None, sudoku()).unwrap().unwrap();
        written(table.entry(&records(line)[0], line, sudoku()).board, sudoku().notation)
    }

    #[test]
    fn a_record_may_lack_its_last_fields() {
        assert_eq!(board_of(&format!("a,{PUZZLE}")), Ok(PUZZLE.into()));
    }

    #[test]
    fn a_solution_does_not_stand_in_for_a_lost_puzzle() {
        assert_eq!(
            board_of(&format!("a,{SOLUTION},note")),
            Err(Error::Fields { found: 3, usual: 4 })
        );
    }

    #[test]
    fn a_board_in_a_note_is_an_error_unless_it_is_the_solution() {
        assert_eq!(
            board_of(&format!("a,{PUZZLE},,{OTHER_PUZZLE}")),
            Err(Error::BoardInOtherField(3))
        );
        assert_eq!(board_of(&format!("a,{PUZZLE},,see {SOLUTION}")), Ok(PUZZLE.into()));
    }

    #[test]
    fn a_damaged_board_in_a_note_is_an_error() {
        assert_eq!(
            board_of(&format!("a,{PUZZLE},,{}", &OTHER_PUZZLE[1..])),
            Err(Error::BoardInOtherField(3))
        );
    }

    #[test]
    fn a_solution_does_not_stand_in_for_a_puzzle_that_a_comma_has_split() {
        let line = format!("{},{},{SOLUTION}", &PUZZLE[..7], &PUZZLE[8..]);
        assert_eq!(read(&line, sudoku()), [Err(1)]);
    }

    #[test]
    fn a_header_may_come_again() {
        let text = format!("name,grid\na,{PUZZLE}\n").repeat(2);
        assert_eq!(read(&text, sudoku()), [Ok(PUZZLE.into()), Ok(PUZZLE.into())]);
    }
}
