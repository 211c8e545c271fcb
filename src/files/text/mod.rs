//! Reading a text file that is not JSON, line by line.
//!
//! `detect` decides from the early lines whether the file has a table. If so, `records` reads each
//! line as one of its records. Every other line goes to the stages in [`page`](super::page).

mod detect;
mod quotes;
mod records;
mod skip;

use std::io::Read;

use super::account::Fate;
use super::buffer::LineBuffer;
use super::output::Output;
use super::page::{Line, Pager, hand_over};
use super::refusal::{MAX_LINE_BYTES, Refusal};
use super::request::Reading;
use super::sheets::read_sheet;
use super::table::{Cutter, Table};
use crate::workbook::Sheet;

pub struct TextReader {
    table: Option<TextTable>,
    pager: Pager,
}

/// The table of a text file.
struct TextTable {
    table: Table,
    cutter: Cutter,
    /// If grids stand beside the table, this collects all the records, to be read as one sheet.
    sheet: Option<Sheet>,
}

impl TextReader {
    pub fn new<R: Read>(
        buffer: &mut LineBuffer<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Self, Refusal> {
        let early = String::from_utf8_lossy(buffer.early_bytes()?);
        let table = detect::table_in(&early, reading, &mut output.account)?;
        Ok(Self { table, pager: Pager::default() })
    }

    /// Reads one line or record, and says whether there is more.
    pub fn step<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<bool, Refusal> {
        let len = match buffer.next_line_len(MAX_LINE_BYTES) {
            Ok(Some(len)) => len,
            Ok(None) => return self.end(reading, output).map(|()| false),
            Err(refusal) if refusal.is_urgent() => return Err(refusal),
            Err(refusal) => return self.end(reading, output).and(Err(refusal)),
        };
        let Self { table, pager } = self;
        let number = buffer.line_number();
        let Some(table) = table else {
            let line = pager.classify(number, &buffer.text(len), reading);
            reading.count_work(len);
            buffer.take(1, len + 1);
            hand_over(pager.push(line, reading), reading, output);
            return Ok(true);
        };
        let len = table.len_of_next_record(buffer, len, reading)?;
        let text = buffer.text(len);
        reading.count_work(len);
        let (first_line, more_lines) = match text.split_once('\n') {
            Some((first, rest)) => (first, rest.split('\n').count()),
            None => (&*text, 0),
        };
        let line = match (&mut table.sheet, table.cutter.record(number, &text)) {
            (Some(sheet), record) => {
                record.iter().for_each(|record| record.add_to(sheet));
                None
            }
            (None, Some(record)) => {
                Some(records::line_of(&record, first_line, &table.table, pager, reading))
            }
            (None, None) => Some(pager.classify(number, first_line, reading)),
        };
        if let Some(line) = line {
            push_record(line, more_lines, pager, reading, output);
        }
        buffer.take(1 + more_lines, len + 1);
        Ok(true)
    }

    /// Reads what is still held, since the file has ended or is refused.
    fn end(&mut self, reading: Reading, output: &mut Output) -> Result<(), Refusal> {
        hand_over(self.pager.finish(reading), reading, output);
        if let Some(table) = &mut self.table
            && let Some(sheet) = table.sheet.take()
        {
            read_sheet(&sheet, table.cutter.delimiter.into(), reading, output)?;
        }
        Ok(())
    }
}

impl TextTable {
    /// The length of the next record, whose first line has `line_len` bytes. A record of several
    /// lines counts only if it fits the table, so that a stray quote spoils just its own line.
    fn len_of_next_record<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        line_len: usize,
        reading: Reading,
    ) -> Result<usize, Refusal> {
        if !quotes::leaves_a_quote_open(&buffer.ahead()[..line_len]) {
            return Ok(line_len);
        }
        let ahead = buffer.look_ahead(quotes::MOST_LINES_IN_A_RECORD, MAX_LINE_BYTES)?;
        let len = quotes::record_len(ahead);
        let text = buffer.text(len);
        let fits = self.cutter.record(buffer.line_number(), &text).is_some_and(|record| {
            record.len == self.table.len && self.table.has_no_stray_cells(&record, reading)
        });
        Ok(if fits { len } else { line_len })
    }
}

/// Adds a record's first line to the page. Any further lines of the record share its fate.
fn push_record(
    line: Line,
    more_lines: usize,
    pager: &mut Pager,
    reading: Reading,
    output: &mut Output,
) {
    let (number, fate) = (line.number, line.fate.unwrap_or(Fate::PassedOver));
    hand_over(pager.push(line, reading), reading, output);
    if more_lines > 0 {
        hand_over(pager.finish(reading), reading, output);
        output.account.note(number + 1..=number + more_lines, fate, "");
    }
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    #[test]
    fn a_quoted_field_may_take_several_lines() {
        let text = format!("name,grid\nDawn,\"{GRID}\"\nDusk,{PUZZLE}");
        assert_eq!(read(&text, sudoku()), [Ok(PUZZLE.into()), Ok(PUZZLE.into())]);
    }

    #[test]
    fn a_stray_quote_does_not_swallow_the_next_record() {
        let text = format!("grid,note\n{PUZZLE},5\" wide\n{PUZZLE},6\" wide\n{PUZZLE},thin");
        assert_eq!(read(&text, sudoku()).len(), 3);
    }
}
