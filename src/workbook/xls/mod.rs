//! `.xls`: a stream of records in a compound file, as Microsoft's [MS-XLS] describes it.
//!
//! `calamine` reads the whole stream at once. It copies a shared string into every cell that uses
//! it, and spells out every formula, at a cost that the file can choose. So it is given a copy
//! whose strings have been counted, and whose formulas have only their values left.

mod records;
mod strings;

use std::io::{Cursor, Read, Write};

use calamine::{Reader, SheetType, Xls, XlsOptions};
use cfb::CompoundFile;

use super::background::Input;
use super::cell::{self, Kind, Place};
use super::error::Error;
use super::limits::{self, Budget, MAX_SHEETS, TEXT_COPIES};
use super::sheet::{Sheet, Sheets};
use records::{Substream, kind};

/// The names of the stream, since Excel 97 and before it.
const STREAM_NAMES: [&str; 2] = ["Workbook", "Book"];

/// About what a filled cell takes in the stream. It is from 6 to 18 bytes, unless it has a formula.
const BYTES_PER_FILLED_CELL: usize = 12;

/// Where a cell's record has the index of its shared string.
const STRING_INDEX_OFFSET: usize = 6;

/// Where a formula's record has its result, and the length of its tokens.
const FORMULA_RESULT: std::ops::Range<usize> = 6..14;
const FORMULA_LENGTH: std::ops::Range<usize> = 20..22;

pub fn read(input: Input, mut budget: Budget) -> Result<Vec<Sheet>, Error> {
    let mut stream = workbook_stream(input)?;
    let corrections = measure_and_strip(&mut stream, budget)?;
    let mut options = XlsOptions::default();
    options.max_cells = limits::max_area(stream.len() / BYTES_PER_FILLED_CELL);
    let (mut book, mut sheets) =
        (Xls::new_with_options(compound_file_of(stream)?, options)?, Sheets::default());
    for (listed, corrections) in book.sheets_metadata().to_vec().iter().zip(corrections) {
        if listed.typ == SheetType::WorkSheet {
            let (mut sheet, cells) =
                (Sheet::named(&listed.name), book.worksheet_range(&listed.name)?);
            let (top, left) = cells.start().unwrap_or_default();
            for (down, across, value) in cells.used_cells() {
                let place = (top + down as u32, left + across as u32);
                sheet.add(place, cell::describe(value), &mut budget)?;
            }
            sheet.corrections = corrections;
            sheets.push(sheet, &mut budget)?;
        }
    }
    sheets.finish()
}

fn workbook_stream(input: Input) -> Result<Vec<u8>, Error> {
    let mut file = CompoundFile::open(input.reader())?;
    let Some(name) = STREAM_NAMES.into_iter().find(|name| file.is_stream(name)) else {
        return Err(if file.exists("EncryptedPackage") {
            Error::Encrypted
        } else if file.exists("WordDocument") {
            Error::WordDocument
        } else {
            Error::OtherDocument
        });
    };
    let mut stream = Vec::new();
    file.open_stream(name)?.read_to_end(&mut stream)?;
    Ok(stream)
}

fn compound_file_of(stream: Vec<u8>) -> Result<Cursor<Vec<u8>>, Error> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut writer = file.create_stream(STREAM_NAMES[0])?;
    writer.write_all(&stream)?;
    writer.flush()?;
    drop(writer);
    Ok(file.into_inner())
}

/// Spends what the cells' strings will take, and strips out all that only formulas need. Gives the
/// merged cells of each sheet, and its formulas if none was ever worked out.
fn measure_and_strip(
    stream: &mut [u8],
    mut budget: Budget,
) -> Result<Vec<Vec<(Place, Kind)>>, Error> {
    let (mut sheet_starts, mut string_lengths) = (Vec::new(), Vec::new());
    let mut globals = Substream::at(0);
    while let Some(record) = globals.next(stream)? {
        match record.kind {
            kind::FILE_PASS => return Err(Error::Encrypted),
            kind::BOUND_SHEET => {
                sheet_starts.push((record.number_at(stream, 0)?, sheet_starts.len()))
            }
            kind::SST => string_lengths = strings::lengths(record.pieces(stream))?,
            // `calamine` would take the end of a nested substream for the end of the globals.
            kind::EOF => return Err(Error::damaged("a sheet is out of place")),
            kind::LBL => record.hide(stream),
            _ => {}
        }
    }
    if sheet_starts.len() > MAX_SHEETS {
        return Err(Error::TooLarge);
    }
    sheet_starts.sort_unstable();
    let (mut previous, mut has_results) = (globals, false);
    let mut corrections = vec![Vec::new(); sheet_starts.len()];
    for (start, number) in sheet_starts {
        if start < previous.position() {
            return Err(Error::damaged("its sheets overlap"));
        }
        let mut sheet = Substream::at(start);
        while let Some(record) = sheet.next(stream)? {
            match record.kind {
                kind::LABEL_SST => {
                    let length = string_lengths.get(record.number_at(stream, STRING_INDEX_OFFSET)?);
                    let length =
                        length.ok_or_else(|| Error::damaged("a cell's text is missing"))?;
                    budget.spend(*length, TEXT_COPIES)?;
                }
                kind::FORMULA => {
                    let data = record.data_mut(stream).get_mut(..FORMULA_LENGTH.end);
                    let data = data.ok_or_else(records::cut_short)?;
                    data[FORMULA_LENGTH].fill(0);
                    // A program that cannot calculate saves every result as an empty string.
                    match data[FORMULA_RESULT] {
                        [3, .., 0xFF, 0xFF] => {
                            let place = (word_at(data, 0), word_at(data, 2));
                            corrections[number].push((place, Kind::Formula));
                        }
                        _ => has_results = true,
                    }
                }
                kind::MERGE_CELLS => {
                    // After a count, each block is its first and last row, and then column.
                    let blocks = record.data_mut(stream).get(2..).unwrap_or_default();
                    let first = |block| ((word_at(block, 0), word_at(block, 4)), Kind::Merged);
                    corrections[number].extend(blocks.chunks_exact(8).map(first));
                    record.hide(stream);
                }
                kind::SHR_FMLA | kind::ARRAY => record.hide(stream),
                _ => {}
            }
        }
        previous = sheet;
    }
    for sheet in corrections.iter_mut().filter(|_| has_results) {
        sheet.retain(|&(_, kind)| kind != Kind::Formula);
    }
    Ok(corrections)
}

fn word_at(data: &[u8], offset: usize) -> u32 {
    u16::from_le_bytes([data[offset], data[offset + 1]]).into()
}

#[cfg(test)]
mod tests {
    use super::records::tests::record;
    use super::*;
    use crate::workbook;

    /// A stream with one shared string, whose `sheets` all start at the same `cells`.
    fn stream(text: &str, sheets: u8, cells: &[u8]) -> Vec<u8> {
        let (bof, eof) = (record(kind::BOF, &[0, 6, 0, 0]), record(kind::EOF, &[]));
        let length = (text.len() as u16).to_le_bytes();
        let strings = record(kind::SST, &[&[0; 8][..], &length, &[0], text.as_bytes()].concat());
        let globals = |start: usize| {
            let start = (start as u32).to_le_bytes();
            let sheet =
                |n| record(kind::BOUND_SHEET, &[&start[..], &[0, 0, 1, 0, b'A' + n]].concat());
            [&bof[..], &(0..sheets).flat_map(sheet).collect::<Vec<_>>(), &strings, &eof].concat()
        };
        [&globals(globals(0).len()), &bof, cells, &eof].concat()
    }

    fn text_cell(row: u8, index: u8) -> Vec<u8> {
        record(kind::LABEL_SST, &[row, 0, 0, 0, 0, 0, index, 0, 0, 0])
    }

    fn cells(stream: Vec<u8>) -> Result<Vec<String>, Error> {
        let sheets = workbook::read(compound_file_of(stream)?.into_inner(), &|| false)?;
        Ok(sheets[0].cells_from(0).map(|(_, _, text)| text.into()).collect())
    }

    #[test]
    fn a_formula_keeps_its_value_whatever_its_tokens() {
        let formula = [&[1, 0, 0, 0, 0, 0][..], &7f64.to_le_bytes(), &[0; 6], &[1, 0, 0x22]];
        let records = [text_cell(0, 0), record(kind::FORMULA, &formula.concat())].concat();
        let expected = vec!["Title".into(), "7".into()];
        assert_eq!(cells(stream("Title", 1, &records)), Ok(expected));
    }

    #[test]
    fn a_long_string_counts_once_for_each_cell() {
        let many = text_cell(0, 0).repeat(2000);
        assert_eq!(cells(stream(&"x".repeat(30_000), 1, &many)), Err(Error::TooLarge));
    }

    #[test]
    fn sheets_cannot_share_their_records() {
        assert_eq!(cells(stream("x", 2, &[])), Err(Error::damaged("its sheets overlap")));
    }

    #[test]
    fn a_missing_string_is_not_an_empty_cell() {
        let expected = Error::damaged("a cell's text is missing");
        assert_eq!(cells(stream("x", 1, &text_cell(0, 1))), Err(expected));
    }

    #[test]
    fn any_kind_of_password_is_noticed() {
        let stream = [record(kind::BOF, &[0, 6]), record(kind::FILE_PASS, &[0; 6])].concat();
        assert_eq!(cells(stream), Err(Error::Encrypted));
    }
}
