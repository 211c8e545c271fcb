//! A table in CSV that has single cells beside it. Those may be grids, so the records are collected
//! and read as a sheet. That is done a part at a time, so that a file of any length streams.

use crate::files::output::Output;
use crate::files::request::Reading;
use crate::files::sheets::SheetReader;
use crate::files::table::{Record, Table};
use crate::workbook::Sheet;

/// A part has at least this many records, and ends where no grid can run on.
const FEWEST_RECORDS: usize = 1000;
/// If there is no such place, it ends here. A grid that is cut in two becomes an error.
const MOST_RECORDS: usize = 20_000;

#[derive(Default)]
pub struct HeldRecords {
    sheet: Sheet,
    records: usize,
    /// How many of the last records have no cell beside the table.
    plain_records: usize,
    /// The first and the last line of each record that has several.
    long_records: Vec<(usize, usize)>,
}

impl HeldRecords {
    pub fn add(&mut self, record: &Record, more_lines: usize, table: &Table, reading: Reading) {
        record.add_to(&mut self.sheet);
        self.records += 1;
        self.plain_records += 1;
        if table.has_cell_beside(record, reading.notation) {
            self.plain_records = 0;
        }
        if more_lines > 0 {
            self.long_records.push((record.line, record.line + more_lines));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.records == 0
    }

    pub fn may_be_read(&self, reading: Reading) -> bool {
        let no_grid_runs_on = self.plain_records >= reading.notation.shape.rows();
        self.records >= if no_grid_runs_on { FEWEST_RECORDS } else { MOST_RECORDS }
    }

    pub fn read(self, table: &Table, delimiter: char, reading: Reading, output: &mut Output) {
        let mut reader = SheetReader::new(&self.sheet, delimiter, reading);
        reader.take_records(table);
        reader.take_grids_without_borders();
        reader.take_leftovers();
        reader.take_notes();
        for row in reader.fates() {
            let last_line = match self.long_records.binary_search_by_key(&row.line, |it| it.0) {
                Ok(at) => self.long_records[at].1,
                Err(_) => row.line,
            };
            output.account.note(row.line..=last_line, row.fate, &row.passed_over);
        }
        reader.into_entries().for_each(|entry| output.add(entry, reading));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_grid_beside_a_table_is_read_wherever_the_first_part_ends() {
        let plain = format!("{PUZZLE},,,,,\n");
        let beside: String = ["2,3,,", ",,2,", ",2,,4", "1,,,"]
            .iter()
            .map(|row| format!("{PUZZLE},,{row}\n"))
            .collect();
        for above in FEWEST_RECORDS - 6..FEWEST_RECORDS - 1 {
            let text = format!("grid,,,,,\n{}{beside}{}", plain.repeat(above), plain.repeat(9));
            let found = read(&text, sudoku());
            assert!(found.iter().all(Result::is_ok));
            assert_eq!((found.len(), &found[above + 1]), (above + 14, &Ok(OTHER_PUZZLE.into())));
        }
    }
}
