//! Reading a text file that is not JSON, line by line.
//!
//! `detect` decides from the early lines whether the file has a table. If so, `records` reads each
//! line as one of its records. Every other line goes to the stages in [`page`](super::page).

mod detect;
mod held;
mod quotes;
mod records;
mod skip;

use std::borrow::Cow;
use std::io::Read;

use memchr::memchr_iter;

use super::account::Fate;
use super::buffer::LineBuffer;
use super::error::Error;
use super::output::Output;
use super::page::{Line, Pager, hand_over};
use super::refusal::{MAX_LINE_BYTES, Refusal};
use super::request::Reading;
use super::table::{Cutter, Record, Table};
use held::HeldRecords;

pub struct TextReader {
    table: Option<TextTable>,
    pager: Pager,
}

/// The table of a text file.
struct TextTable {
    table: Table,
    cutter: Cutter,
    /// This is present if grids may stand beside the table.
    held: Option<HeldRecords>,
}

/// How far the next record reaches.
struct Extent {
    len: usize,
    /// Whether its quotes would make one valid record of several lines that look like records too.
    has_a_doubtful_quote: bool,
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

    /// Reads a few lines or one record, and says whether there is more.
    pub fn step<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<bool, Refusal> {
        let len = match buffer.next_line_len(MAX_LINE_BYTES) {
            Ok(Some(len)) => len,
            Err(refusal) if refusal.is_urgent() => return Err(refusal),
            end_or_refusal => {
                self.end(reading, output);
                return end_or_refusal.map(|_| false);
            }
        };
        let Self { table, pager } = self;
        let number = buffer.line_number();
        let Some(table) = table else {
            read_lines(buffer, len, pager, reading, output);
            return Ok(true);
        };
        let Extent { len, has_a_doubtful_quote } =
            table.extent_of_next_record(buffer, len, reading)?;
        let text = buffer.text(len);
        reading.count_work(len);
        let (first_line, more_lines) = match text.split_once('\n') {
            Some((first, rest)) => (first, rest.split('\n').count()),
            None => (&*text, 0),
        };
        let record = table.cutter.record(number, &text);
        if has_a_doubtful_quote {
            table.read_held_records(reading, output);
            let line = records::error_at(number, first_line, Error::DoubtfulQuote);
            push_record(line, more_lines, pager, reading, output);
        } else if let Some(held) = &mut table.held
            && record.as_ref().is_none_or(|it| !table.table.may_have_shifted_cells(it))
        {
            pager.finish(reading, |line| hand_over(line, reading, output));
            record.iter().for_each(|record| held.add(record, more_lines, &table.table, reading));
            if held.may_be_read(reading) {
                table.read_held_records(reading, output);
            }
        } else {
            table.read_held_records(reading, output);
            let line = match record {
                Some(record) => records::line_of(&record, first_line, &table.table, pager, reading),
                None => pager.classify(number, first_line, reading),
            };
            push_record(line, more_lines, pager, reading, output);
        }
        buffer.take(1 + more_lines, len + 1);
        Ok(true)
    }

    /// Reads what is still held, since the file has ended or is refused.
    fn end(&mut self, reading: Reading, output: &mut Output) {
        self.pager.finish(reading, |line| hand_over(line, reading, output));
        if let Some(table) = &mut self.table {
            table.read_held_records(reading, output);
        }
    }
}

impl TextTable {
    /// The first line of the next record has `line_len` bytes. A record of several lines counts only
    /// if it belongs to the table, so that a stray quote spoils at most its own line.
    fn extent_of_next_record<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        line_len: usize,
        reading: Reading,
    ) -> Result<Extent, Refusal> {
        let one_line = Extent { len: line_len, has_a_doubtful_quote: false };
        if !quotes::leaves_a_field_open(&buffer.ahead()[..line_len], self.cutter.delimiter) {
            return Ok(one_line);
        }
        let len = quotes::len_of_next_record(buffer, self.cutter.delimiter)?;
        let text = buffer.text(len);
        Ok(match self.cutter.record(buffer.line_number(), &text) {
            Some(record) if len > line_len && self.belongs_to_the_table(&record) => {
                if self.table.has_no_stray_cells(&record, reading) {
                    Extent { len, ..one_line }
                } else {
                    Extent { has_a_doubtful_quote: true, ..one_line }
                }
            }
            _ => one_line,
        })
    }

    /// Text above the table is read line by line, so that no line of it goes unexamined.
    fn belongs_to_the_table(&self, record: &Record) -> bool {
        record.len == self.table.len
            && (record.line >= self.table.first_line || self.table.is_header(record))
    }

    fn read_held_records(&mut self, reading: Reading, output: &mut Output) {
        if let Some(held) = self.held.as_mut().filter(|held| !held.is_empty()) {
            std::mem::take(held).read(&self.table, self.cutter.delimiter.into(), reading, output);
        }
    }
}

/// Reads the next line, which has `first_len` bytes, and some of those that follow it. It stops after
/// an item of a list, so that the tuned path for lists can go on from there.
fn read_lines<R: Read>(
    buffer: &mut LineBuffer<R>,
    first_len: usize,
    pager: &mut Pager,
    reading: Reading,
    output: &mut Output,
) {
    // Bytes that are not UTF-8 change their length in the text, so such lines are read one by one.
    let buffered = buffer.buffered_lines();
    let text = buffered.map_or_else(|| buffer.text(first_len), Cow::Borrowed);
    let (mut count, mut start) = (0, 0);
    for end in memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let line = pager.classify(buffer.line_number() + count, &text[start..end], reading);
        pager.push(line, reading, |line| hand_over(line, reading, output));
        (count, start) = (count + 1, end + 1);
        if pager.is_between_pages() {
            break;
        }
    }
    let bytes = if buffered.is_some() { start } else { first_len + 1 };
    reading.count_work(bytes);
    buffer.take(count, bytes);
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
    pager.push(line, reading, |line| hand_over(line, reading, output));
    if more_lines > 0 {
        pager.finish(reading, |line| hand_over(line, reading, output));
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
    fn quotes_that_would_hide_a_record_in_a_note_are_an_error() {
        let text = format!("grid,note\n{PUZZLE},\"big\n{OTHER_PUZZLE},small\"\n{PUZZLE},thin");
        assert_eq!(read(&text, sudoku()), [Err(2), Ok(OTHER_PUZZLE.into()), Ok(PUZZLE.into())]);
    }

    #[test]
    fn a_quote_above_the_table_does_not_swallow_its_first_record() {
        let text = format!("\"\n\"\n{PUZZLE}\",");
        assert_eq!(read(&text, sudoku()), [Ok(PUZZLE.into())]);
    }

    #[test]
    fn a_note_or_a_header_above_the_records_may_take_several_lines() {
        let text = format!("\"Our club\nin May\",\n\"full\nname\",grid\nDawn,{PUZZLE}");
        assert_eq!(read(&text, sudoku()), [Ok(PUZZLE.into())]);
    }

    #[test]
    fn a_stray_quote_does_not_swallow_the_next_record() {
        let text = format!("grid,note\n{PUZZLE},5\" wide\n{PUZZLE},6\" wide\n{PUZZLE},thin");
        assert_eq!(read(&text, sudoku()).len(), 3);
    }
}
