//! The filled cells of a sheet: what each could be, and which have been taken.
//!
//! A cell is referred to by its index in [`Sheet::cells`].

use std::ops::Range;

use super::area::Area;
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::files::account::Fate;
use crate::files::entry::Board;
use crate::files::error::Error;
use crate::files::table::{Field, Record};
use crate::parse::loose;
use crate::parse::tokens::{cell, is_sign};
use crate::workbook::{Kind, Place, Sheet, cell_name};

/// With more rows than this for each filled cell, an index of the rows would be mostly empty.
const MOST_INDEXED_ROWS_PER_CELL: usize = 4;

/// What a cell of a sheet could be in a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Mark,
    /// A sign for an empty cell, such as `.` or `0`.
    Empty,
    /// Only spaces, or a merged block with nothing in it.
    Blank,
    /// Words, a date, or anything else that cannot be a cell of a board.
    Text,
}

impl Role {
    fn of(text: &str, kind: Kind, notation: &Notation) -> Self {
        let word = text.trim().as_bytes();
        if word.is_empty() {
            return Self::Blank;
        }
        if matches!(kind, Kind::Special | Kind::Formula) {
            return Self::Text;
        }
        match cell(word, notation) {
            Some(EMPTY) => Self::Empty,
            Some(_) => Self::Mark,
            None if is_sign(word, notation) => Self::Empty,
            None => Self::Text,
        }
    }
}

pub struct SheetCells<'a> {
    pub sheet: &'a Sheet,
    pub notation: &'a Notation,
    pub roles: Vec<Role>,
    /// A cell's fate is `None` until a stage takes it.
    pub fates: Vec<Option<Fate>>,
    /// For each row from the first that has cells, the index of its first cell. This is empty for a
    /// very sparse sheet, whose rows are searched for instead.
    row_starts: Vec<u32>,
}

impl<'a> SheetCells<'a> {
    pub fn new(sheet: &'a Sheet, notation: &'a Notation) -> Self {
        let roles =
            sheet.cells().iter().map(|cell| Role::of(sheet.text(cell), cell.kind, notation));
        Self {
            sheet,
            notation,
            roles: roles.collect(),
            fates: vec![None; sheet.cells().len()],
            row_starts: row_starts(sheet),
        }
    }

    /// The indices of all the cells.
    pub fn all(&self) -> Range<usize> {
        0..self.roles.len()
    }

    pub fn place(&self, at: usize) -> Place {
        self.sheet.cells()[at].place
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.sheet.cells()[at].kind
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.sheet.text(&self.sheet.cells()[at])
    }

    /// Whether it could be a cell of a board.
    pub fn is_cell(&self, at: usize) -> bool {
        matches!(self.roles[at], Role::Mark | Role::Empty)
    }

    /// Whether it has something in it, and no stage has taken it.
    fn is_unread(&self, at: usize) -> bool {
        self.fates[at].is_none() && self.roles[at] != Role::Blank
    }

    /// The unread cells of an area, in reading order.
    pub fn within(&self, area: &Area) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.all_within(area).filter(|&at| self.is_unread(at))
    }

    pub fn all_within(&self, area: &Area) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let (cells, columns) = (self.sheet.cells(), area.columns.clone());
        area.rows.clone().flat_map(move |row| {
            let (first, end) = ((row, columns.start), (row, columns.end));
            let near = self.cells_to_search_for(row);
            let before = cells[near.clone()].partition_point(|cell| cell.place < first);
            near.skip(before).take_while(move |&at| cells[at].place < end)
        })
    }

    /// A range of cells that includes all those of a row.
    fn cells_to_search_for(&self, row: u32) -> Range<usize> {
        if self.row_starts.is_empty() {
            return self.all();
        }
        let Some(nth) = row.checked_sub(self.place(0).0) else { return 0..0 };
        let start_of = |nth| self.row_starts.get(nth).map_or(self.roles.len(), |&it| it as usize);
        start_of(nth as usize)..start_of(nth as usize + 1)
    }

    /// Gives a fate to the unread cells of an area.
    pub fn take(&mut self, area: &Area, fate: Fate) {
        for at in self.within(area).collect::<Vec<_>>() {
            self.fates[at] = Some(fate);
        }
    }

    /// The cells of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let mut end = 0;
        self.sheet.cells().chunk_by(|one, next| one.place.0 == next.place.0).map(move |row| {
            end += row.len();
            end - row.len()..end
        })
    }

    /// The line that a cell is on, counting from 1.
    pub fn line(&self, at: usize) -> usize {
        self.place(at).0 as usize + 1
    }

    /// The unread cells of one of the [rows](Self::rows), as a record of `len` fields.
    pub fn record(&self, row: Range<usize>, len: usize) -> Record<'a> {
        let line = self.line(row.start);
        let fields = row.filter(|&at| self.is_unread(at)).map(|at| Field {
            kind: self.kind(at),
            ..Field::plain(self.place(at).1 as usize, self.text(at))
        });
        Record { line, fields: fields.collect(), len }
    }

    /// The error of an area that has merged cells, or a formula without a result.
    pub fn error_of_a_cell(&self, area: &Area) -> Option<Error> {
        // If the empty cells are otherwise blank, a formula's 0 is a placeholder and not a result.
        let has_blanks = self.within(area).count() < area.len();
        self.all_within(area).find_map(|at| match self.kind(at) {
            Kind::Merged => Some(Error::Merged(cell_name(self.place(at)))),
            Kind::FormulaOfZero if !has_blanks => None,
            Kind::Formula | Kind::FormulaOfZero => Some(Error::NoResult(cell_name(self.place(at)))),
            Kind::Plain | Kind::Special => None,
        })
    }

    /// The text of each cell of an area in reading order, with `blank` for those that have none.
    pub fn texts(&self, area: &Area, blank: &'a str) -> Vec<&'a str> {
        let mut texts = vec![blank; area.len()];
        for at in self.within(area) {
            texts[area.index_of(self.place(at))] = self.text(at).trim();
        }
        texts
    }

    /// Reads an area that has the size of a grid.
    pub fn board(&self, area: &Area) -> Board {
        if let Some(error) = self.error_of_a_cell(area) {
            return Err(error);
        }
        let words: Vec<_> = self.texts(area, "").into_iter().map(str::as_bytes).collect();
        Ok(loose::cells(&words, self.notation)?)
    }
}

fn row_starts(sheet: &Sheet) -> Vec<u32> {
    let (cells, mut starts) = (sheet.cells(), Vec::new());
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return starts };
    if (last.place.0 - first.place.0) as usize <= MOST_INDEXED_ROWS_PER_CELL * cells.len() {
        for (at, cell) in cells.iter().enumerate() {
            starts.resize((cell.place.0 - first.place.0) as usize + 1, at as u32);
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn each_cell_has_a_role() {
        let sheet = sheet("4,0,*,Dawn,7");
        let roles = SheetCells::new(&sheet, sudoku().notation).roles;
        assert_eq!(roles, [Role::Mark, Role::Empty, Role::Empty, Role::Text, Role::Text]);
    }

    #[test]
    fn cells_are_found_on_a_dense_sheet_and_on_a_sparse_one() {
        for gap in [1, 100] {
            let sheet = sheet(&format!("1,2{}3,4", "\n".repeat(gap)));
            let cells = SheetCells::new(&sheet, sudoku().notation);
            let second_column = Area { rows: 0..200, columns: 1..2 };
            assert_eq!(cells.within(&second_column).collect::<Vec<_>>(), [1, 3]);
        }
    }
}
