//! A rectangle of cells on a sheet.

use std::ops::Range;

use crate::board::notation::Notation;
use crate::workbook::{Place, cell_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

impl Area {
    /// The area of a grid with this top left corner.
    pub fn of_grid((top, left): Place, notation: &Notation) -> Self {
        Self {
            rows: top..top + notation.shape.rows() as u32,
            columns: left..left + notation.shape.width() as u32,
        }
    }

    /// The smallest area that holds these places.
    pub fn around(places: impl Iterator<Item = Place> + Clone) -> Self {
        Self { rows: extent(places.clone().map(|it| it.0)), columns: extent(places.map(|it| it.1)) }
    }

    /// The same area with this many more rows and columns on each side.
    pub fn widened(&self, rows: u32, columns: u32) -> Self {
        Self {
            rows: self.rows.start.saturating_sub(rows)..self.rows.end + rows,
            columns: self.columns.start.saturating_sub(columns)..self.columns.end + columns,
        }
    }

    /// The part of one row of the sheet that lies in this area's columns.
    pub fn in_row(&self, row: u32) -> Self {
        Self { rows: row..row + 1, columns: self.columns.clone() }
    }

    /// The cells just above the area. There are none at the top of the sheet.
    pub fn above(&self) -> Self {
        Self { rows: self.rows.start.saturating_sub(1)..self.rows.start, ..self.clone() }
    }

    pub fn below(&self) -> Self {
        self.in_row(self.rows.end)
    }

    pub fn left(&self) -> Self {
        Self { columns: self.columns.start.saturating_sub(1)..self.columns.start, ..self.clone() }
    }

    pub fn right(&self) -> Self {
        Self { columns: self.columns.end..self.columns.end + 1, ..self.clone() }
    }

    pub fn sides(&self) -> [Self; 4] {
        [self.above(), self.below(), self.left(), self.right()]
    }

    pub fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// The position of a place among the area's cells, in reading order.
    pub fn index_of(&self, (row, column): Place) -> usize {
        (row - self.rows.start) as usize * self.columns.len()
            + (column - self.columns.start) as usize
    }

    /// Such as `B3:J11`.
    pub fn name(&self) -> String {
        let first = cell_name((self.rows.start, self.columns.start));
        format!("{first}:{}", cell_name((self.rows.end - 1, self.columns.end - 1)))
    }
}

fn extent(numbers: impl Iterator<Item = u32> + Clone) -> Range<u32> {
    numbers.clone().min().unwrap_or(0)..numbers.max().map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_at_the_top_of_a_sheet_has_nothing_above_it() {
        let area = Area::around([(0, 1), (3, 4)].into_iter());
        assert_eq!((area.name(), area.left().name()), ("B1:E4".into(), "A1:A4".into()));
        assert_eq!(area.above().len(), 0);
    }
}
