//! Files with a board on each line: in one field, or with a field for each row or each cell.
//!
//! The early lines are looked at once: `sample` finds the delimiter, `header` the names, `votes`
//! and `spans` each `slot` of boards, and `survey` puts those together. Each `row` is then held
//! against what they showed. `grids` may stand among the rows.

mod fields;
mod grids;
mod header;
mod other_boards;
mod row;
mod sample;
mod slot;
mod spans;
mod survey;
mod votes;

use super::delimiter::Delimiter;
use super::lines::Line;
use header::Header;
use slot::{Part, Slot};

#[derive(Default)]
pub struct Table {
    delimiter: Delimiter,
    /// How many fields a row has.
    width: usize,
    /// How many of those columns are ever filled.
    used: usize,
    header: Option<Header>,
    /// Every column of boards, from the left.
    slots: Vec<Slot>,
    board: Slot,
    givens: Option<Slot>,
    regions: Option<Slot>,
    /// The field of the titles, if one was asked for.
    title: Option<usize>,
    /// Which of the board's fields holds each cell, if the header names squares such as `a1`.
    squares: Option<Vec<usize>>,
    /// Whether the early boards all have empty cells.
    has_puzzles: bool,
    /// The signs that draw rules, but that the early boards use for empty cells. A line of nothing
    /// but one of these is a board.
    empty_signs: Vec<u8>,
    /// Whether spaces round a field are cells, as the spaces inside the early boards are.
    has_spaces: bool,
    /// Whether the boards are answers under a header, so that any line below it is a row.
    has_answers: bool,
    /// Whether the field after a board's own could be taken for one of them.
    has_cell_after_board: bool,
    /// Whether its lines are `key: value`, so that only some keys are due to have a board.
    has_keys: bool,
    /// Whether one row is all that shows the columns. It may as well be two lines, merged.
    is_lone_row: bool,
    /// Whether most of the early rows have no sound board.
    pub is_ill_fitting: bool,
    /// Whether its rows have the cells of grids beside their boards.
    pub has_grids_beside: bool,
    /// Whether what seem to be its boards are each a row of several grids.
    is_side_by_side: bool,
}

impl Table {
    /// The names of the columns of boards that are not read.
    pub fn unchecked(&self) -> Vec<String> {
        let is_read =
            |slot: &Slot| self.read_slots().any(|read| slot.fields().contains(&read.start));
        self.slots.iter().filter(|slot| !is_read(slot)).map(|slot| self.name(slot.start)).collect()
    }

    /// Whether its rows could as well be those of grids on a sheet: no field is a whole board or
    /// row, and no header names each cell.
    pub fn may_be_grids(&self) -> bool {
        let names = self.names().get(self.board.fields());
        match self.board.part {
            Part::Board => !self.delimiter.is_strict(),
            Part::Row => false,
            Part::Cell => names.is_none_or(|names| names.iter().any(String::is_empty)),
        }
    }

    /// Whether a line is the header, and surely so.
    pub fn is_header(&self, line: usize) -> bool {
        self.header.as_ref().is_some_and(|header| {
            header.line == line && (header.has_known_name || self.board.part != Part::Board)
        })
    }

    /// Whether a line has all the fields of a table of answers, and so is one whatever it holds.
    pub fn is_an_answer(&self, line: &Line) -> bool {
        self.has_answers
            && self.width > 1
            && self.header.as_ref().is_some_and(|header| header.line < line.number)
            && self.delimiter.split(&line.text).len() == self.width
    }

    /// Whether it has just one column of boards, and no other is asked for.
    fn has_one_slot(&self) -> bool {
        self.slots.len() == 1 && self.read_slots().count() == 1
    }

    /// Whether each row is a board and nothing else.
    pub fn is_a_list(&self) -> bool {
        self.width == 1 && self.has_one_slot()
    }

    /// The column of boards that a field is in.
    fn slot_at(&self, field: usize) -> Option<Slot> {
        self.slots.iter().copied().find(|slot| slot.fields().contains(&field))
    }

    /// Whether a field is in a column of boards or of regions.
    fn has_slot_at(&self, field: usize) -> bool {
        self.slot_at(field).is_some() || self.regions.is_some_and(|it| it.fields().contains(&field))
    }

    fn read_slots(&self) -> impl Iterator<Item = Slot> {
        [Some(self.board), self.givens, self.regions].into_iter().flatten()
    }

    fn names(&self) -> &[String] {
        self.header.as_ref().map_or(&[], |header| &header.names)
    }

    fn name(&self, field: usize) -> String {
        let name = self.names().get(field).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("column {}", field + 1))
    }
}
