//! A whole sheet, with its stages in turn: grids with borders, a table, other grids, and the rest.

use super::entry::Output;
use super::error::Refusal;
use super::pages::take_notes;
use super::request::Reading;
use super::sheets::Survey;
use super::titles;
use crate::workbook::Sheet;

/// Reads a sheet, and starts its titles with its name unless a column of them was asked for.
pub fn read_sheet_of_workbook(
    sheet: &Sheet,
    reading: Reading,
    output: &mut Output,
) -> Result<(), Refusal> {
    output.account.sheet = Some(sheet.name.clone());
    read_sheet(sheet, '\t', reading, output)?;
    let name = sheet.name.as_str().into();
    output.entries.iter_mut().for_each(|entry| entry.set_sheet(&name));
    for entry in output.entries.iter_mut().filter(|entry| {
        reading.request.title.is_none()
            || (reading.request.is_title_optional && entry.title.is_none())
    }) {
        entry.title = Some(titles::in_sheet(&sheet.name, entry.title.take()));
    }
    Ok(())
}

pub fn read_sheet(
    sheet: &Sheet,
    delimiter: char,
    reading: Reading,
    output: &mut Output,
) -> Result<(), Refusal> {
    let mut survey = Survey::new(sheet, delimiter, reading);
    survey.take_grids_with_borders();
    let has_table = survey.take_table(&mut output.account)?;
    survey.take_grids_without_borders();
    let has_boards = survey.has_entries();
    if !has_table && has_boards {
        reading.request.expect_no_columns()?;
    }
    survey.take_strays();
    take_notes(&mut survey, reading);
    if survey.has_entries() || output.account.sheet.is_none() {
        survey.fates().for_each(|(line, fate, text)| output.account.note(line..=line, fate, &text));
    } else if !sheet.cells().is_empty() {
        output.account.sheets.push(sheet.name.clone());
    }
    survey.into_entries().for_each(|entry| output.add(entry, reading));
    Ok(())
}
