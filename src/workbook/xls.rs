//! Reads an `.xls`, which is a stream of records in a compound file, as specified in Microsoft's
//! [MS-XLS].

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, Xls, XlsOptions};
use cfb::CompoundFile;

use super::background::Input;
use super::budget::Budget;
use super::cell::{self, Kind};
use super::error::Error;
use super::sheet::Sheet;

/// The limit on the cells that `calamine` allocates. It stores the whole bounding rectangle of each
/// sheet's cells, at 32 bytes per cell. This limit is half of the cells that a sheet in an `.xls`
/// can address.
const MAX_CELLS: usize = 1 << 23;

pub fn read(input: Input) -> Result<Vec<Sheet>, Error> {
    let mut budget = Budget::WHOLE;
    pay_for_shared_strings(&workbook_stream(input)?, &mut budget)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let (mut book, mut sheets) =
        (Xls::new_with_options(Cursor::new(input.bytes), options)?, Vec::new());
    for listed in book.sheets_metadata().to_vec().iter().filter(|it| it.typ == SheetType::WorkSheet)
    {
        let (name, mut sheet) = (&listed.name, Sheet::named(&listed.name));
        let (values, formulas) = (book.worksheet_range(name)?, book.worksheet_formula(name)?);
        let place = |start: Option<(u32, u32)>, down: usize, across: usize| {
            start.map_or((0, 0), |(top, left)| (top + down as u32, left + across as u32))
        };
        for (down, across, value) in values.used_cells() {
            let place = place(values.start(), down, across);
            let has_formula = formulas.get_value(place).is_some_and(|it| !it.is_empty());
            sheet.add(place, &describe(value, has_formula), &mut budget)?;
        }
        // A program that cannot evaluate formulas saves every result as an empty string. So if all
        // the results are blank, treat them as missing.
        let formulas =
            formulas.used_cells().map(|(down, across, _)| place(formulas.start(), down, across));
        let is_blank = |value: &Data| cell::describe(value).1.is_empty();
        if formulas.clone().all(|place| values.get_value(place).is_none_or(is_blank)) {
            formulas.for_each(|place| sheet.push(place, Kind::Formula, "="));
        }
        sheets.push(
            sheet
                .finished(book.merge_cells_by_sheet_name(name)?.iter().map(|block| block.start))?,
        );
    }
    Ok(sheets)
}

fn describe(value: &Data, has_formula: bool) -> (Kind, String) {
    let (kind, text) = cell::describe(value);
    if has_formula && text == "0" { (Kind::FormulaOfZero, text) } else { (kind, text) }
}

fn workbook_stream(input: Input) -> Result<Vec<u8>, Error> {
    let (mut file, mut stream) = (CompoundFile::open(input.reader())?, Vec::new());
    match ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)) {
        Some(name) => file.open_stream(name)?.read_to_end(&mut stream)?,
        None if file.exists("EncryptedPackage") => return Err(Error::Encrypted),
        None if file.exists("WordDocument") => return Err(Error::WordDocument),
        None => return Err(Error::OtherDocument),
    };
    Ok(stream)
}

/// Charges the budget in advance for shared strings, because `calamine` copies one into every cell
/// that uses it before we see any cells. The estimate assumes that each such cell has a string of
/// the mean length.
fn pay_for_shared_strings(mut stream: &[u8], budget: &mut Budget) -> Result<(), Error> {
    const STRINGS: u16 = 0x00FC;
    const MORE_STRINGS: u16 = 0x003C;
    const CELL_WITH_A_STRING: u16 = 0x00FD;
    /// The most characters that a spreadsheet allows in a cell.
    const LONGEST_STRING: usize = 1 << 15;
    let (mut string_bytes, mut strings, mut cells) = (0usize, 0, 0);
    while let Some((&[low, high, short, long], rest)) = stream.split_first_chunk()
        && let Some((data, rest)) = rest.split_at_checked(u16::from_le_bytes([short, long]).into())
    {
        match (u16::from_le_bytes([low, high]), data) {
            (STRINGS, &[_, _, _, _, a, b, c, d, ..]) => {
                (string_bytes, strings) = (data.len(), u32::from_le_bytes([a, b, c, d]) as usize);
            }
            (MORE_STRINGS, _) if cells == 0 => string_bytes += data.len(),
            (CELL_WITH_A_STRING, _) => cells += 1,
            _ => {}
        }
        stream = rest;
    }
    budget.spend(cells, (string_bytes / strings.max(1)).min(LONGEST_STRING))
}
