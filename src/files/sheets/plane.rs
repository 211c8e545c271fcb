//! The cells of a sheet, what each could be, and which have been taken.

use std::ops::Range;

use crate::board::notation::{EMPTY, Notation};
use crate::files::account::Fate;
use crate::files::entry::Board;
use crate::files::error::Error;
use crate::files::table::{Field, Record};
use crate::parse::loose;
use crate::parse::tokens::{cell, is_sign};
use crate::workbook::{Cell, Kind, Place, Sheet, cell_name};

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

impl Area {
    pub fn of_grid((top, left): Place, notation: &Notation) -> Self {
        Self {
            rows: top..top + notation.shape.rows() as u32,
            columns: left..left + notation.shape.width() as u32,
        }
    }

    /// The same with this many more rows and columns on each side.
    pub fn widened(&self, rows: u32, columns: u32) -> Self {
        let widen =
            |range: &Range<u32>, more: u32| range.start.saturating_sub(more)..range.end + more;
        Self { rows: widen(&self.rows, rows), columns: widen(&self.columns, columns) }
    }

    /// The lines of cells just above it, below it, before it and after it.
    pub fn sides(&self) -> [Self; 4] {
        let Self { rows, columns } = self.clone();
        let outside = |range: &Range<u32>| {
            [range.start.saturating_sub(1)..range.start, range.end..range.end + 1]
        };
        let [above, below] = outside(&rows).map(|rows| Self { rows, columns: columns.clone() });
        let [before, after] = outside(&columns).map(|columns| Self { rows: rows.clone(), columns });
        [above, below, before, after]
    }

    pub fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// `B3:J11`.
    pub fn name(&self) -> String {
        format!(
            "{}:{}",
            cell_name((self.rows.start, self.columns.start)),
            cell_name((self.rows.end - 1, self.columns.end - 1))
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Mark,
    /// A sign for an empty cell, such as `.` or `0`.
    Empty,
    /// Spaces, or a merged block with nothing in it.
    Nothing,
    Other,
}

pub struct Plane<'a> {
    pub sheet: &'a Sheet,
    pub notation: &'a Notation,
    /// One for each of the sheet's cells.
    pub roles: Vec<Role>,
    pub fates: Vec<Option<Fate>>,
    /// For each row from the first that has cells, where its cells start.
    row_starts: Vec<u32>,
}

impl<'a> Plane<'a> {
    pub fn new(sheet: &'a Sheet, notation: &'a Notation) -> Self {
        let role = |held: &Cell| match sheet.text(held).trim().as_bytes() {
            [] => Role::Nothing,
            _ if matches!(held.kind, Kind::Special | Kind::Formula) => Role::Other,
            word => match cell(word, notation) {
                Some(EMPTY) => Role::Empty,
                Some(_) => Role::Mark,
                None if is_sign(word, notation) => Role::Empty,
                None => Role::Other,
            },
        };
        let (cells, mut row_starts) = (sheet.cells(), Vec::new());
        // Rows that lie far apart are searched for instead.
        if cells
            .first()
            .zip(cells.last())
            .is_some_and(|(first, last)| (last.place.0 - first.place.0) as usize <= 4 * cells.len())
        {
            for (at, cell) in cells.iter().enumerate() {
                row_starts.resize((cell.place.0 - cells[0].place.0) as usize + 1, at as u32);
            }
        }
        Self {
            sheet,
            notation,
            roles: cells.iter().map(role).collect(),
            fates: vec![None; cells.len()],
            row_starts,
        }
    }

    pub fn place(&self, at: usize) -> Place {
        self.sheet.cells()[at].place
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.sheet.text(&self.sheet.cells()[at])
    }

    /// Whether it could be a cell of a board.
    pub fn is_cell(&self, at: usize) -> bool {
        matches!(self.roles[at], Role::Mark | Role::Empty)
    }

    /// The cells that are left in an area and have something in them, in reading order.
    pub fn within(&self, area: &Area) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.all_within(area)
            .filter(|&at| self.fates[at].is_none() && self.roles[at] != Role::Nothing)
    }

    pub fn all_within(&self, area: &Area) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let (cells, columns) = (self.sheet.cells(), area.columns.clone());
        area.rows.clone().flat_map(move |row| {
            let nth = cells
                .first()
                .and_then(|first| row.checked_sub(first.place.0))
                .map_or(usize::MAX - 1, |it| it as usize);
            let start =
                |nth: usize| self.row_starts.get(nth).map_or(cells.len(), |&start| start as usize);
            let near = if self.row_starts.is_empty() {
                0..cells.len()
            } else {
                start(nth)..start(nth + 1)
            };
            let first = near.start
                + cells[near.clone()].partition_point(|cell| cell.place < (row, columns.start));
            let end = (row, columns.end);
            (first..near.end).take_while(move |&at| cells[at].place < end)
        })
    }

    pub fn take(&mut self, area: &Area, fate: Fate) {
        for at in self.within(area).collect::<Vec<_>>() {
            self.fates[at] = Some(fate);
        }
    }

    /// The places of the cells of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let mut end = 0;
        self.sheet.cells().chunk_by(|one, next| one.place.0 == next.place.0).map(move |row| {
            end += row.len();
            end - row.len()..end
        })
    }

    /// The cells that are left among these, which share a row, as a record of `len` fields.
    pub fn record(&self, cells: impl Iterator<Item = usize>, row: u32, len: usize) -> Record<'a> {
        let field = |at: usize| Field {
            kind: self.sheet.cells()[at].kind,
            ..Field::plain(self.place(at).1 as usize, self.text(at))
        };
        let left = cells.filter(|&at| self.fates[at].is_none() && self.roles[at] != Role::Nothing);
        Record { line: row as usize + 1, fields: left.map(field).collect(), len }
    }

    /// What is wrong with an area, if it has merged cells or a formula without a result. A formula
    /// that stored 0 has none, if the other empty cells are blank.
    pub fn flaw(&self, area: &Area) -> Option<Error> {
        let has_blanks = self.within(area).count() < area.len();
        self.all_within(area).find_map(|at| match self.sheet.cells()[at].kind {
            Kind::Merged => Some(Error::Merged(cell_name(self.place(at)))),
            Kind::FormulaOfZero if !has_blanks => None,
            Kind::Formula | Kind::FormulaOfZero => Some(Error::NoResult(cell_name(self.place(at)))),
            Kind::Plain | Kind::Special => None,
        })
    }

    /// Reads an area of a grid's size.
    pub fn board(&self, area: &Area) -> Board {
        let mut words = vec![&b""[..]; area.len()];
        for at in self.within(area) {
            let (row, column) = self.place(at);
            words[(row - area.rows.start) as usize * area.columns.len()
                + (column - area.columns.start) as usize] = self.text(at).trim().as_bytes();
        }
        self.flaw(area).map_or_else(|| Ok(loose::cells(&words, self.notation)?), Err)
    }
}
