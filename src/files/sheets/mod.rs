//! Finding grids and a table anywhere among the cells of a sheet, whether from a workbook or CSV.
//!
//! `whole` lists the stages in order. Each takes some cells by giving them a fate.

mod area;
mod cells;
mod leftovers;
mod notes;
mod placing;
mod whole;

use super::account::{Account, Fate};
use super::buffer::EARLY_LINES;
use super::entry::{Board, Entry};
use super::likeness::has_most_of_a_board;
use super::refusal::Refusal;
use super::request::Reading;
use super::table::Table;
use super::titles;
use crate::workbook::Sheet;
use area::Area;
use cells::{Role, SheetCells};
pub use whole::read_sheet_of_workbook;

/// A title stands right above its grid, or has one blank row below it.
const ROWS_SEARCHED_FOR_A_TITLE: u32 = 2;

pub struct SheetReader<'a> {
    cells: SheetCells<'a>,
    reading: Reading<'a>,
    /// What separates the cells in the text of an entry.
    delimiter: char,
    /// The entries so far, each with the column in which it starts.
    entries: Vec<(u32, Entry)>,
}

/// What became of one row of a sheet.
pub struct RowFate {
    pub line: usize,
    pub fate: Fate,
    /// The text of the cells that were passed over.
    pub passed_over: String,
}

impl<'a> SheetReader<'a> {
    pub fn new(sheet: &'a Sheet, delimiter: char, reading: Reading<'a>) -> Self {
        let cells = SheetCells::new(sheet, reading.notation);
        Self { cells, reading, delimiter, entries: Vec::new() }
    }

    pub fn has_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    fn take_grids_with_borders(&mut self) {
        placing::with_borders(&self.cells).iter().for_each(|area| self.take_grid(area));
    }

    /// Takes the records of a table, if the unread cells make one that has a board. Returns whether
    /// they do.
    fn take_table(&mut self, account: &mut Account) -> Result<bool, Refusal> {
        let (cells, reading) = (&self.cells, self.reading);
        let len = cells.all().map(|at| cells.place(at).1 as usize + 1).max().unwrap_or(0);
        let early: Vec<_> =
            cells.rows().take(EARLY_LINES).map(|row| cells.record(row, len)).collect();
        let Some(table) = Table::find(&early, None, reading)? else { return Ok(false) };
        if !early.iter().any(|record| record.has_cells(reading)) {
            return Ok(false);
        }
        table.note_unchecked(&early, account, reading);
        self.take_records(&table);
        Ok(true)
    }

    pub fn take_records(&mut self, table: &Table) {
        let reading = self.reading;
        for row in self.cells.rows().take_while(|_| !reading.is_cancelled()) {
            self.take_record(table, row);
        }
    }

    /// Takes the cells of a row that lie in the table's own columns.
    fn take_record(&mut self, table: &Table, row: std::ops::Range<usize>) {
        let mut record = self.cells.record(row.clone(), table.len);
        record.fields.retain(|field| table.own.contains(&field.column));
        let fate = if table.is_header(&record) {
            Fate::Header
        } else if record.line < table.first_line || record.fields.is_empty() {
            return;
        } else {
            let entry = table.entry(&record, &record.joined(self.delimiter), self.reading);
            let others = table.entries_of_other_columns(&record, self.reading);
            let entries = [entry].into_iter().chain(others);
            self.entries.extend(entries.map(|entry| (table.own.start as u32, entry)));
            Fate::Board
        };
        for at in row {
            if table.own.contains(&(self.cells.place(at).1 as usize)) {
                self.cells.fates[at].get_or_insert(fate);
            }
        }
    }

    pub fn take_grids_without_borders(&mut self) {
        let areas = placing::without_borders(&self.cells, self.reading);
        areas.iter().for_each(|area| self.take_grid(area));
    }

    pub fn take_leftovers(&mut self) {
        for (area, error) in leftovers::take(&mut self.cells, self.reading) {
            let title = self.take_title_above(&area);
            self.add(&area, Err(error), title);
        }
    }

    /// Takes a grid, with its labels and its title.
    fn take_grid(&mut self, area: &Area) {
        let board = self.cells.board(area);
        self.cells.take(area, if board.is_ok() { Fate::Board } else { Fate::Error });
        let has_column_labels = placing::is_labels(&self.cells, &area.above());
        for side in area.sides() {
            if placing::is_labels(&self.cells, &side) {
                self.cells.take(&side, Fate::Header);
            }
        }
        let top = if has_column_labels { area.above() } else { area.clone() };
        let title = self.take_title_above(&top);
        self.add(area, board, title);
    }

    /// Takes the nearest row of text above an area, unless that text looks like a board.
    fn take_title_above(&mut self, area: &Area) -> Option<String> {
        let cells = &mut self.cells;
        let top = area.rows.start;
        for row in (top.saturating_sub(ROWS_SEARCHED_FOR_A_TITLE)..top).rev() {
            let texts: Vec<_> = cells
                .within(&area.in_row(row))
                .filter(|&at| cells.roles[at] == Role::Text)
                .collect();
            if texts.is_empty() {
                continue;
            }
            let text = texts.iter().map(|&at| cells.text(at).trim()).collect::<Vec<_>>().join(" ");
            if has_most_of_a_board(&text, cells.notation) {
                return None;
            }
            let title = titles::cleaned(&text)?;
            texts.iter().for_each(|&at| cells.fates[at] = Some(Fate::Title));
            return Some(title);
        }
        None
    }

    fn add(&mut self, area: &Area, board: Board, title: Option<String>) {
        let first_row = area.in_row(area.rows.start);
        let mut fields = vec![""; first_row.len()];
        for at in self.cells.all_within(&first_row) {
            fields[first_row.index_of(self.cells.place(at))] = self.cells.text(at);
        }
        let text = fields.join(&self.delimiter.to_string());
        let entry = Entry::new(area.rows.start as usize + 1, &text, board);
        self.entries.push((area.columns.start, entry.with_title(title)));
    }

    /// What became of each row that has cells.
    pub fn fates(&self) -> impl Iterator<Item = RowFate> {
        self.cells.rows().map(|row| {
            let passed_over = row.clone().filter(|&at| self.fate_of(at) == Fate::PassedOver);
            let texts: Vec<_> = passed_over.map(|at| self.cells.text(at)).collect();
            RowFate {
                line: self.cells.line(row.start),
                fate: row.map(|at| self.fate_of(at)).max().unwrap_or(Fate::Blank),
                passed_over: texts.join(&self.delimiter.to_string()),
            }
        })
    }

    fn fate_of(&self, at: usize) -> Fate {
        match (self.cells.fates[at], self.cells.roles[at]) {
            (Some(fate), _) => fate,
            (None, Role::Blank) => Fate::Blank,
            (None, _) => Fate::PassedOver,
        }
    }

    /// The entries, ordered by their top row and then from the left.
    pub fn into_entries(mut self) -> impl Iterator<Item = Entry> {
        self.entries.sort_by_key(|(column, entry)| (entry.line, *column));
        self.entries.into_iter().map(|(_, entry)| entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_grid_takes_its_labels_and_the_title_above_them() {
        let sheet = sheet("Week,one\n\nA,B,C,D\n1,2,,\n,,1,\n,1,,3\n4,,,,,by Ann");
        let mut reader = SheetReader::new(&sheet, ',', sudoku());
        reader.take_grids_without_borders();
        let fates: Vec<_> = reader.fates().map(|row| row.fate).collect();
        assert_eq!(fates[..3], [Fate::Title, Fate::Header, Fate::Board]);
        assert_eq!(reader.fates().last().unwrap().passed_over, "by Ann");
        assert_eq!(reader.into_entries().next().unwrap().title.as_deref(), Some("Week one"));
    }
}
