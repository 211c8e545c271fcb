//! The stage for CSV that was saved from a spreadsheet, with grids anywhere among its fields.

use super::line::{Line, LineKind, runs};
use crate::files::account::Fate;
use crate::files::entry::Entry;
use crate::files::request::Reading;
use crate::files::sheets::SheetReader;
use crate::files::table::Cutter;
use crate::parse::characters::DELIMITERS;
use crate::parse::tokens::Tally;
use crate::workbook::Sheet;

/// Makes a sheet of each run of lines that have equally many fields, and reads it.
pub fn take(page: &mut [Line], reading: Reading) {
    // This only saves time, since no run could be long enough.
    if page.iter().filter(|line| line.is_unread()).count() < reading.notation.shape.rows() {
        return;
    }
    for delimiter in DELIMITERS {
        for run in runs(page, |line| may_be_a_row_of_a_sheet(line, delimiter)) {
            if run.len() >= reading.notation.shape.rows() {
                take_sheet(&mut page[run], delimiter, reading);
            }
        }
    }
}

fn may_be_a_row_of_a_sheet(line: &Line, delimiter: u8) -> bool {
    line.is_unread() && line.kind != LineKind::Comment && line.text.as_bytes().contains(&delimiter)
}

/// Takes all these lines if they give an entry as a sheet, and otherwise none of them.
fn take_sheet(lines: &mut [Line], delimiter: u8, reading: Reading) {
    let Some((sheet, width)) = sheet_of(lines, delimiter, reading) else { return };
    let mut reader = SheetReader::new(&sheet, delimiter.into(), reading);
    reader.take_grids_without_borders();
    // If no field is blank, the rows are plain to see, and the net gives a better message.
    let has_blanks = sheet.cells().len() < lines.len() * width;
    if reader.has_entries() || has_blanks {
        reader.take_leftovers();
    }
    if !reader.has_entries() {
        return;
    }
    reader.take_notes();
    let first = lines[0].number;
    lines.iter_mut().for_each(|line| line.fate = Some(Fate::Frame));
    for row in reader.fates() {
        let line = &mut lines[row.line - first];
        // A few rows that made no grid have too few marks for the sheet's net, but not for the page's.
        let is_left_to_the_net = row.fate == Fate::PassedOver
            && line.suspicion.is_some()
            && has_several_marks(line, reading);
        line.fate = if is_left_to_the_net { None } else { Some(row.fate) };
    }
    for mut entry in reader.into_entries() {
        let line = &mut lines[entry.line - first];
        if line.text.len() <= Entry::LONGEST_TEXT {
            entry.text = line.text.to_string();
        }
        line.entries.push(entry);
    }
}

/// A row with a single digit in it is more likely a rating or a puzzle's number.
fn has_several_marks(line: &Line, reading: Reading) -> bool {
    Tally::of_line(line.text.as_bytes(), reading.notation).marks > 1
}

/// The lines as a sheet, and the number of fields in each. `None` unless they all have as many.
fn sheet_of(lines: &[Line], delimiter: u8, reading: Reading) -> Option<(Sheet, usize)> {
    let (mut sheet, mut cutter, mut width) = (Sheet::default(), Cutter::new(delimiter), None);
    for (line, number) in lines.iter().zip(lines[0].number..) {
        let record = cutter.record(number, &line.text)?;
        let is_as_wide = *width.get_or_insert(record.len) == record.len;
        if !is_as_wide || number != line.number || reading.is_cancelled_after(&line.text) {
            return None;
        }
        record.add_to(&mut sheet);
    }
    Some((sheet, width?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_grid_may_have_a_margin_and_a_note_beside_it() {
        let text = ",1,2,,,\n,,,1,,by Ann\n,,1,,3,\n,4,,,,";
        assert_eq!(read(text, sudoku()), [Ok(PUZZLE.into())]);
    }

    #[test]
    fn lines_with_different_numbers_of_fields_are_not_a_sheet() {
        assert!(sheet_of(&lines("1,2\n1,2,3", sudoku()), b',', sudoku()).is_none());
    }
}
