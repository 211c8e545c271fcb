//! The filled cells of a sheet, held compactly, each at its row and column.

use std::collections::HashSet;
use std::ops::Range;

use super::borders::Borders;
use super::cell::{Kind, Place};
use super::error::Error;
use super::limits::{Budget, MAX_SHEETS, max_area};

#[derive(Debug, Default)]
pub struct Sheet {
    /// No other sheet of the workbook has it.
    pub name: String,
    /// Only an `.xlsx` has any.
    pub borders: Borders,
    /// What a cell's value does not tell: that it is merged, or a formula without a result.
    pub(super) corrections: Vec<(Place, Kind)>,
    cells: Vec<HeldCell>,
    /// The text of all the cells, end to end.
    text: String,
}

#[derive(Debug)]
struct HeldCell {
    place: Place,
    kind: Kind,
    text: Range<u32>,
}

impl Sheet {
    /// What a cell takes, apart from its text.
    pub(super) const CELL_BYTES: usize = size_of::<HeldCell>();

    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether the cells, which are in reading order, lie among too many empty ones.
    pub(super) fn is_too_sparse(&self) -> bool {
        let rows =
            self.cells.first().zip(self.cells.last()).map_or(0, |(a, b)| b.place.0 - a.place.0 + 1);
        let columns = self.cells.iter().map(|cell| cell.place.1 + 1).max().unwrap_or(0);
        rows as usize * columns as usize > max_area(self.cells.len())
    }

    /// The cells from this row on, in reading order.
    pub fn cells_from(&self, row: u32) -> impl Iterator<Item = (Place, Kind, &str)> {
        let start = self.cells.partition_point(|cell| cell.place.0 < row);
        self.cells[start..].iter().map(|HeldCell { place, kind, text }| {
            (*place, *kind, &self.text[text.start as usize..text.end as usize])
        })
    }

    pub fn row(&self, row: u32) -> impl Iterator<Item = (Place, Kind, &str)> {
        self.cells_from(row).take_while(move |(place, ..)| place.0 == row)
    }

    /// Adds a cell, unless it is plainly empty.
    pub(super) fn add(
        &mut self,
        place: Place,
        (kind, text): (Kind, String),
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if place.1 > u16::MAX.into() {
            return Err(Error::damaged("a row has too many cells"));
        } else if !text.is_empty() || kind != Kind::Plain {
            budget.spend(1, Self::CELL_BYTES + text.len())?;
            let start = self.text.len() as u32;
            self.text.push_str(&text);
            self.cells.push(HeldCell { place, kind, text: start..self.text.len() as u32 });
        }
        Ok(())
    }

    /// Puts the cells in reading order, which a file need not keep, and corrects them.
    fn finish(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.cells.sort_unstable_by_key(|cell| cell.place);
        if let Some(pair) = self.cells.windows(2).find(|pair| pair[0].place == pair[1].place) {
            let row = u64::from(pair[0].place.0) + 1;
            return Err(Error::damaged(format_args!("a cell in row {row} has two values")));
        }
        let count = self.cells.len();
        for (place, kind) in std::mem::take(&mut self.corrections) {
            let text = if kind == Kind::Formula { "=" } else { "" };
            match self.cells[..count].binary_search_by_key(&place, |cell| cell.place) {
                Ok(at) => self.cells[at].kind = kind,
                Err(_) => self.add(place, (kind, text.into()), budget)?,
            }
        }
        self.cells.sort_by_key(|cell| cell.place);
        Ok(())
    }
}

/// The sheets that have been read so far.
#[derive(Default)]
pub(super) struct Sheets(Vec<Sheet>);

impl Sheets {
    pub fn push(&mut self, mut sheet: Sheet, budget: &mut Budget) -> Result<(), Error> {
        sheet.finish(budget)?;
        self.0.push(sheet);
        if self.0.len() > MAX_SHEETS { Err(Error::TooLarge) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<Vec<Sheet>, Error> {
        match self.0.iter().map(|sheet| &sheet.name).collect::<HashSet<_>>().len() {
            0 => Err(Error::damaged("it has no sheets")),
            names if names < self.0.len() => Err(Error::damaged("two sheets have the same name")),
            _ => Ok(self.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(cells: &[(Place, &str)]) -> Result<Sheet, Error> {
        let (mut sheet, mut budget) = (Sheet::default(), Budget::for_file(0));
        for &(place, text) in cells {
            sheet.add(place, (Kind::Plain, text.into()), &mut budget)?;
        }
        sheet.finish(&mut budget).map(|()| sheet)
    }

    #[test]
    fn cells_come_in_reading_order_without_the_blanks() {
        let sheet =
            sheet(&[((1_048_575, 16_383), "z"), ((2, 7), "b"), ((4, 0), ""), ((2, 1), "a")]);
        assert!(sheet.unwrap().cells_from(0).map(|(_, _, text)| text).eq(["a", "b", "z"]));
    }

    #[test]
    fn a_cell_with_two_values_is_damage() {
        let error = sheet(&[((2, 1), "a"), ((0, 0), "b"), ((2, 1), "c")]).unwrap_err();
        assert_eq!(error, Error::damaged("a cell in row 3 has two values"));
    }
}
