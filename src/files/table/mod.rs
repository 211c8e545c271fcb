//! Records that each have a board in the same column, or the same span of columns.
//!
//! The early records show the columns. After its header every record is one entry, so one that does
//! not fit is an error, and spoils no other.

mod choice;
mod find;
mod record;
mod survey;

use std::sync::Arc;

use super::account::Account;
use super::entry::Entry;
use super::error::Error;
use super::likeness::has_most_of_a_board;
use super::request::Reading;
use super::solution::{FieldName, solves};
use super::{lines, titles};
use crate::board::notation::{EMPTY, Notation};
use crate::parse::tokens::cell;
pub use record::{Cutter, Field, Record, Slot};

#[derive(PartialEq)]
pub struct Table {
    /// How many fields a record has.
    pub len: usize,
    /// The names of the columns, if they have any.
    pub names: Vec<String>,
    /// The line of the header, and that of the first record that is an entry.
    pub header_line: Option<usize>,
    pub first_line: usize,
    /// The columns that are the table's own. Beyond an unnamed or a blank one, a grid may stand.
    pub own: Slot,
    pub boards: Slot,
    /// All the slots in which the records have boards or maps, whether they are read or not.
    pub slots: Vec<Slot>,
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
    /// How many fields in a row could be the cells, if that is more than a board has.
    rivals: Option<usize>,
}

impl Table {
    /// Names the columns of boards that will not be checked.
    pub fn note_unchecked(&self, early: &[Record], account: &mut Account, reading: Reading) {
        if let Some(name) = &self.chosen_full_grids {
            account.note_chosen_full_grids(name.clone());
        }
        let solutions = self.solutions.as_ref().filter(|_| reading.request.wants_solutions);
        let is_read = |slot: &Slot| {
            [Some(&self.boards), self.givens.as_ref(), solutions].contains(&Some(slot))
                || self.regions == Some(slot.start)
        };
        let has_a_board =
            |slot: &Slot| early.iter().any(|record| record.board(slot, None, reading).is_ok());
        for slot in self.slots.iter().filter(|slot| !is_read(slot) && has_a_board(slot)) {
            let name = self.names.get(slot.start).filter(|name| !name.is_empty());
            account
                .pass_over_column(&name.cloned().unwrap_or_else(|| (slot.start + 1).to_string()));
        }
    }

    /// Whether its only boards are a puzzle and any solution.
    pub fn has_one_puzzle(&self) -> bool {
        self.slots.iter().all(|slot| *slot == self.boards || Some(slot) == self.solutions.as_ref())
    }

    /// Whether it has any boards but those that are read.
    pub fn has_other_boards(&self) -> bool {
        self.slots.iter().any(|slot| *slot != self.boards)
    }

    /// Whether the board is all that is read of a record, and its cells are plainly those in its
    /// slot.
    pub fn is_plain(&self) -> bool {
        self.order.is_none()
            && self.rivals.is_none()
            && self.givens.is_none()
            && self.regions.is_none()
    }

    /// Whether one column is a table, and no list of titles and boards: its name was asked for or
    /// is one for answers, or half of its records are boards, and not every other one.
    pub fn is_named_or_full(&self, early: &[Record], reading: Reading) -> bool {
        let boards: Vec<_> =
            early.iter().map(|it| it.board(&self.boards, None, reading).is_ok()).collect();
        reading.request.needs_columns()
            || self.names.iter().any(|name| choice::names_answers(name))
            || (2 * boards.iter().filter(|&&it| it).count() >= early.len()
                && boards.windows(2).any(|it| it == [true; 2]))
    }

    /// Whether a record has nothing like a board where the others have none.
    pub fn has_no_stray_cells(&self, record: &Record, reading: Reading) -> bool {
        let is_a_second = |field: &Field| {
            field
                .text
                .lines()
                .filter(|line| has_most_of_a_board(line, reading.notation))
                .nth(1)
                .is_some()
        };
        !self.other_fields(record).any(|field| has_most_of_a_board(&field.text, reading.notation))
            && (reading.request.expects_answers || !record.fields.iter().any(is_a_second))
    }

    /// Whether a record only says the names of the columns again.
    pub fn is_header(&self, record: &Record) -> bool {
        self.header_line == Some(record.line)
            || (self.header_line.is_some()
                && record.fields.len() > 1
                && record
                    .fields
                    .iter()
                    .all(|it| self.names.get(it.column).is_some_and(|name| name == it.text.trim())))
    }

    /// Whether a record has a lone cell beyond the table's own columns.
    pub fn has_cell_beside(&self, record: &Record, notation: &Notation) -> bool {
        let mut beside =
            record.within(&(0..self.len)).iter().filter(|field| !self.own.contains(&field.column));
        beside.any(|field| cell(field.text.trim().as_bytes(), notation).is_some())
    }

    /// Fields may be missing from the end of a record, or added to it, if the board is in one.
    pub fn fits(&self, record: &Record) -> bool {
        record.len == self.len || (self.boards.len() == 1 && record.len > self.boards.start.max(1))
    }

    pub fn entry(&self, record: &Record, text: &str, reading: Reading) -> Entry {
        let givens = self.givens.as_ref().map(|slot| Box::new(record.board(slot, None, reading)));
        let puzzle = givens
            .as_deref()
            .and_then(|it| it.as_deref().ok())
            .or(reading.request.puzzle.as_deref());
        let board = record.board(&self.boards, puzzle, reading).map(|cells| match &self.order {
            Some(order) => order.iter().map(|&at| cells[at]).collect(),
            None => cells,
        });
        let board = self.misfit(record, board.as_deref().ok(), reading).map_or(board, Err);
        let solution = self
            .solutions
            .as_ref()
            .filter(|slot| reading.request.wants_solutions && !record.within(slot).is_empty());
        let regions =
            self.regions.and_then(|at| Some(record.within(&(at..at + 1)).first()?.rows()));
        Entry { givens, regions, ..Entry::new(record.line, text, board) }
            .with_title(self.title_of(record, reading.notation))
            .with_solution(
                solution.map(|slot| record.board(slot, None, reading)),
                self.name_of_solutions.clone(),
            )
    }

    /// An entry for each of a record's other boards, if every column was asked for.
    pub fn entries_of_other_columns(&self, record: &Record, reading: Reading) -> Vec<Entry> {
        let mut entries = Vec::new();
        if !reading.request.wants_every_column {
            return entries;
        }
        for slot in &self.slots {
            let is_a_map = self.regions == Some(slot.start);
            if *slot != self.boards && !is_a_map && !record.within(slot).is_empty() {
                let entry = Entry::new(record.line, "", record.board(slot, None, reading));
                entries.push(entry.with_title(self.title_of(record, reading.notation)));
            }
        }
        entries
    }

    /// What is wrong with a record, apart from its board.
    fn misfit(&self, record: &Record, board: Option<&[u8]>, reading: Reading) -> Option<Error> {
        let (notation, is_usual) = (reading.notation, record.len == self.len);
        let is_its_solution = |entry: &Entry| {
            entry
                .board
                .as_ref()
                .is_ok_and(|other| board.is_some_and(|it| solves(other, it, notation)))
        };
        let has_cells = |field: &&Field| match lines::entries(0, &field.text, notation)[..] {
            [] => {
                (!is_usual || field.text.contains('\n'))
                    && has_most_of_a_board(&field.text, notation)
            }
            ref entries => !entries.iter().all(is_its_solution),
        };
        // A full grid in a short record may be the solution, which has moved up.
        let may_have_moved = self.solutions.is_some()
            && record.len < self.len
            && board.is_some_and(|it| !it.contains(&EMPTY));
        match self.other_fields(record).find(has_cells) {
            _ if !is_usual && (board.is_none() || may_have_moved) => {
                Some(Error::Fields { found: record.len, usual: self.len })
            }
            Some(field) => Some(Error::StrayField(field.column)),
            None => self.rivals.map(Error::WhichFields),
        }
    }

    fn other_fields<'a, 'b>(
        &'a self,
        record: &'a Record<'b>,
    ) -> impl Iterator<Item = &'a Field<'b>> + Clone {
        record
            .fields
            .iter()
            .filter(|field| !self.slots.iter().any(|slot| slot.contains(&field.column)))
    }

    fn title_of(&self, record: &Record, notation: &Notation) -> Option<String> {
        if let Some(column) = self.title {
            return record.text_at(column).map(|text| text.trim().into());
        }
        let others = self.other_fields(record).filter(|it| {
            self.own.contains(&it.column) && it.json.is_none_or(|json| json.is_number())
        });
        let side = |is_before: bool| {
            others
                .clone()
                .filter(move |it| (it.column < self.boards.start) == is_before)
                .map(|it| &*it.text)
        };
        let epd = record
            .text_at(self.boards.start)
            .filter(|_| notation.quirks.has_fen)
            .and_then(titles::of_epd);
        epd.or_else(|| titles::among(side(true), side(false)).map(titles::of_field))
    }
}
