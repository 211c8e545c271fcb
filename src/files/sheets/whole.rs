//! Reading a sheet of a workbook, stage by stage.

use super::SheetReader;
use crate::files::output::Output;
use crate::files::refusal::Refusal;
use crate::files::request::Reading;
use crate::files::titles;
use crate::workbook::Sheet;

/// Reads a sheet. Its titles start with its name, unless they come from a column that was asked for.
pub fn read_sheet_of_workbook(
    sheet: &Sheet,
    reading: Reading,
    output: &mut Output,
) -> Result<(), Refusal> {
    output.account.sheet = Some(sheet.name.clone());
    read_sheet(sheet, reading, output)?;
    let (request, name) = (reading.request, sheet.name.as_str().into());
    // The entries of earlier sheets have all been handed to the caller by now.
    for entry in &mut output.entries {
        entry.set_sheet(&name);
        let lacks_the_column = request.is_title_optional && entry.title.is_none();
        if request.title.is_none() || lacks_the_column {
            entry.title = Some(titles::in_sheet(&sheet.name, entry.title.take()));
        }
    }
    Ok(())
}

fn read_sheet(sheet: &Sheet, reading: Reading, output: &mut Output) -> Result<(), Refusal> {
    let mut reader = SheetReader::new(sheet, '\t', reading);
    reader.take_grids_with_borders();
    let has_table = reader.take_table(&mut output.account)?;
    reader.take_grids_without_borders();
    if !has_table && reader.has_entries() {
        reading.request.expect_no_columns()?;
    }
    reader.take_leftovers();
    reader.take_notes();
    // A sheet that has no entries is listed by its name, and not row by row.
    if reader.has_entries() {
        for row in reader.fates() {
            output.account.note(row.line..=row.line, row.fate, &row.passed_over);
        }
    } else if !sheet.cells().is_empty() {
        output.account.sheets.push(sheet.name.clone());
    }
    reader.into_entries().for_each(|entry| output.add(entry, reading));
    Ok(())
}
