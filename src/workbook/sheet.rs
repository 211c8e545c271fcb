//! Compact storage for the non-empty cells of a sheet, each with its row and column.

use std::ops::Range;

use super::borders::Borders;
use super::budget::Budget;
use super::cell::{Kind, Place};
use super::error::Error;

/// The exclusive limit on row and column indices. It is above the size of any real spreadsheet, and
/// low enough that sums of indices never overflow.
pub const EDGE: u32 = 1 << 24;

#[derive(Debug, Default)]
pub struct Sheet {
    pub name: String,
    /// Always empty for an `.xls`, because we cannot read the borders in that format.
    pub borders: Borders,
    cells: Vec<Cell>,
    /// The text of all the cells, concatenated.
    text: String,
}

#[derive(Debug)]
pub struct Cell {
    pub place: Place,
    pub kind: Kind,
    text: Range<u32>,
}

impl Sheet {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn text(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }

    /// Appends a cell, unless it is a [`Kind::Plain`] cell with no text.
    pub fn push(&mut self, place: Place, kind: Kind, text: &str) {
        if !text.is_empty() || kind != Kind::Plain {
            let start = self.text.len() as u32;
            self.text.push_str(text);
            self.cells.push(Cell { place, kind, text: start..self.text.len() as u32 });
        }
    }

    /// Appends a cell from a file with [`Self::push`], and charges its memory to the budget.
    pub(super) fn add(
        &mut self,
        place: Place,
        (kind, text): &(Kind, String),
        budget: &mut Budget,
    ) -> Result<(), Error> {
        budget.spend(1, size_of::<Cell>() + text.len())?;
        self.push(place, *kind, text);
        Ok(())
    }

    /// Sorts the cells into reading order, since a file may list them in any order. `merged` has
    /// the first cell of each merged block.
    pub(super) fn finished(
        mut self,
        merged: impl IntoIterator<Item = Place>,
    ) -> Result<Self, Error> {
        self.cells.sort_unstable_by_key(|cell| cell.place);
        if let Some(pair) = self.cells.windows(2).find(|pair| pair[0].place == pair[1].place) {
            let row = u64::from(pair[0].place.0) + 1;
            return Err(Error::damaged(format_args!("a cell in row {row} has two values")));
        } else if self.cells.iter().any(|cell| cell.place.0.max(cell.place.1) >= EDGE) {
            return Err(Error::damaged("a cell lies beyond the edge of its sheet"));
        }
        let count = self.cells.len();
        for place in merged.into_iter().filter(|&(row, column)| row.max(column) < EDGE) {
            match self.cells[..count].binary_search_by_key(&place, |cell| cell.place) {
                Ok(at) => self.cells[at].kind = Kind::Merged,
                Err(_) => self.push(place, Kind::Merged, ""),
            }
        }
        self.cells.sort_by_key(|cell| cell.place);
        Ok(self)
    }
}
