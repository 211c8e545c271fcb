//! The rows of a workbook's sheet as lines of fields between tabs.
//!
//! These are for tables, for boards that stand in one cell, and for the text of an entry. Grids are
//! placed from the cells themselves.

use crate::board::shape::Shape;
use crate::workbook::Sheet;

/// The most blank columns together that are spelled out, so that a far-off cell costs little.
const MAX_BLANK_COLUMNS: usize = 256;

/// Yields the number and the text of each row.
pub struct SheetLines {
    pub sheet: Sheet,
    height: usize,
    /// The field that each column is written in, and how many fields every line has at least.
    places: Vec<usize>,
    fields: usize,
    /// The number of the last line, and of the last that was not blank.
    number: usize,
    last_filled: Option<usize>,
}

impl SheetLines {
    pub fn new(sheet: Sheet, shape: Shape) -> Self {
        let mut is_used = Vec::new();
        for ((_, column), ..) in sheet.cells_from(0) {
            is_used.resize(is_used.len().max(column as usize + 1), false);
            is_used[column as usize] = true;
        }
        let (mut places, mut used, mut place, mut blanks) = (Vec::new(), Vec::new(), 0, 0);
        for is_used in is_used {
            places.push(place);
            used.extend(is_used.then_some(place));
            blanks = if is_used { 0 } else { blanks + 1 };
            place += usize::from(blanks <= MAX_BLANK_COLUMNS);
        }
        // A cell that is far from the others makes only its own line longer. And a sheet has blank
        // columns without end, of which a row's worth shows that.
        let near =
            used.iter().rfind(|&&last| last < used[0] + 2 * shape.cells() + MAX_BLANK_COLUMNS);
        let fields = near.map_or(0, |last| last + 1) + shape.width();
        Self { sheet, height: shape.rows(), places, fields, number: 0, last_filled: None }
    }
}

impl Iterator for SheetLines {
    type Item = (usize, String);

    fn next(&mut self) -> Option<Self::Item> {
        // Only the blank rows within a grid's height of a filled one can matter.
        self.number += 1;
        if self.last_filled.is_none_or(|last| self.number > last + self.height) {
            let ((next_filled, _), ..) = self.sheet.cells_from(self.number as u32 - 1).next()?;
            self.number = self.number.max((next_filled as usize + 1).saturating_sub(self.height));
        }
        let (mut line, mut place) = (String::new(), 0);
        for ((_, column), _, text) in self.sheet.row(self.number as u32 - 1) {
            line.extend(std::iter::repeat_n('\t', self.places[column as usize] - place));
            match text.contains(['\t', '\n', '\r', '"']) {
                true => line.extend(["\"", &text.replace('"', "\"\""), "\""]),
                false => line.push_str(text),
            }
            (place, self.last_filled) = (self.places[column as usize], Some(self.number));
        }
        line.extend(std::iter::repeat_n('\t', self.fields.saturating_sub(place + 1)));
        Some((self.number, line))
    }
}
