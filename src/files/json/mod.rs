//! Reading a JSON document, or JSON Lines.
//!
//! `detect` recognises the file. `walk` searches each value for boards and tables, and notes an
//! item for each entry. This module then reads those items one at a time.

mod detect;
mod ipuz;
mod records;
mod surrogates;
mod value;
mod walk;

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memchr_iter, memrchr};

use super::account::Fate;
use super::buffer::LineBuffer;
use super::entry::{Board, Entry};
use super::error::Error;
use super::likeness::has_encoded_data;
use super::output::Output;
use super::refusal::{MAX_HELD_BYTES, Refusal};
use super::request::Reading;
use super::solution::FieldName;
use super::table::{Record, Table};
use super::titles;
use crate::board::notation::Notation;
use crate::board::text::offset_in;
pub use value::Value;
use value::first_value_len;
use walk::{Item, TableId, Walk};

#[derive(Clone, Copy)]
enum Form {
    Document,
    /// JSON Lines. If the lines are the records of a table, this is that table.
    Lines {
        table: Option<TableId>,
    },
}

pub struct JsonReader {
    form: Form,
    /// The document, or the latest line.
    text: String,
    /// The entries in that text that are still to be read.
    items: std::vec::IntoIter<Item>,
    tables: Vec<Table>,
    /// Where the last entry started. Lines are counted on from there.
    last_start: usize,
    last_line: usize,
}

impl JsonReader {
    fn new(form: Form, text: String) -> Self {
        let items = Vec::new().into_iter();
        Self { form, text, items, tables: Vec::new(), last_start: 0, last_line: 1 }
    }

    /// Reads one entry or one line, and says whether there is more.
    pub fn step<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<bool, Refusal> {
        if let Some(item) = self.items.next() {
            if item.table.is_none() && item.solution.is_absent() {
                reading.request.expect_no_columns()?;
            }
            self.read_item(&item, reading, output);
            return Ok(true);
        }
        if matches!(self.form, Form::Document) {
            return Ok(false);
        }
        let Some(len) = buffer.next_line_len(MAX_HELD_BYTES)? else { return Ok(false) };
        let number = buffer.line_number();
        surrogates::repair(&mut buffer.ahead_mut()[..len]);
        (self.text, self.last_start, self.last_line) = (buffer.text(len).into(), 0, number);
        buffer.take(1, len + 1);
        let fate = self.read_line(number, reading, output)?;
        output.account.note(number..=number, fate, &self.text);
        Ok(true)
    }

    fn read_line(
        &mut self,
        number: usize,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Fate, Refusal> {
        if self.text.trim().is_empty() {
            return Ok(Fate::Blank);
        }
        if self.text.starts_with('#') || self.text.starts_with("//") {
            return Ok(Fate::PassedOver);
        }
        let len = first_value_len(self.text.as_bytes());
        if len.is_ok_and(|len| self.text[len..].trim_ascii().is_empty()) {
            self.find_items(reading, output)?;
            return Ok(Fate::Board);
        }
        output
            .add(Entry::new(number, self.text_for_an_entry(0..0), Err(Error::BrokenJson)), reading);
        Ok(Fate::Error)
    }

    /// Notes the entries in the text. Every line of JSON Lines gives at least one, so a line
    /// without a board becomes an error.
    fn find_items(&mut self, reading: Reading, output: &mut Output) -> Result<(), Refusal> {
        let mut walk = Walk::new(&self.text, &mut self.tables, &mut output.account, reading);
        let value = Value { text: self.text.trim_ascii() };
        match self.form {
            Form::Lines { table: Some(table) } => walk.add_record(value, None, table)?,
            Form::Lines { table: None } => {
                if !walk.finds_entries_in_any(&[value])? {
                    walk.add_board(value, None)?;
                }
            }
            Form::Document => _ = walk.finds_entries_in_any(&[value])?,
        }
        self.items = walk.items.into_iter();
        Ok(())
    }

    fn read_item(&mut self, item: &Item, reading: Reading, output: &mut Output) {
        let value = item.value.value_in(&self.text).unwrap_or(Value { text: "null" });
        let table = match item.table {
            Some(table) if value.is_object() => Some(&self.tables[table as usize]),
            _ => None,
        };
        let board = table.and_then(|it| value.get(&it.names[it.boards.start])).unwrap_or(value);
        let span = self.span_from_first_row(board);
        let start = span.start.max(self.last_start);
        let lines_since = memchr_iter(b'\n', &self.text.as_bytes()[self.last_start..start]).count();
        let (line, text) = (self.last_line + lines_since, self.text_for_an_entry(span));
        let title = item.title.value_in(&self.text).and_then(Value::string);
        let title = title.and_then(|text| titles::cleaned(&text));
        if let Some(table) = table {
            let record = Record { line, ..records::of_object(value, &table.names) };
            output.add(entry_of_a_record(&record, table, text, title, reading), reading);
            for entry in table.entries_of_other_columns(&record, reading) {
                output.add(entry, reading);
            }
        } else {
            let mut entry =
                Entry::new(line, text, board_of(value, reading.notation)).with_title(title);
            // Only an ipuz file has a solution outside a table.
            if let Some(solution) = item.solution.value_in(&self.text) {
                let key = Arc::new(FieldName::Key("solution".into()));
                entry = entry.with_solution(Some(solution.board(reading.notation)), Some(&key));
            }
            output.add(entry, reading);
        }
        (self.last_start, self.last_line) = (start, line);
    }

    /// Where a board lies in the text, without the brackets and white space before its first row.
    fn span_from_first_row(&self, board: Value) -> Range<usize> {
        let end = offset_in(self.text.as_str(), board.text) + board.text.len();
        end - board.text.trim_start_matches(['[', ' ', '\t', '\n']).len().max(1)..end
    }

    /// The line on which this part of the text starts. If that is long, it is the part itself.
    fn text_for_an_entry(&self, part: Range<usize>) -> &str {
        let end = part.end.min(part.start + Entry::LONGEST_TEXT).min(self.text.len());
        let span = short_line_at(self.text.as_bytes(), part.start).unwrap_or(part.start..end);
        self.text.get(span).unwrap_or_default()
    }
}

/// The line that holds a place in the text, unless it is longer than an entry's text may be.
fn short_line_at(text: &[u8], at: usize) -> Option<Range<usize>> {
    let (from, to) =
        (at.saturating_sub(Entry::LONGEST_TEXT), text.len().min(at + Entry::LONGEST_TEXT));
    let start = match memrchr(b'\n', &text[from..at]) {
        Some(found) => from + found + 1,
        None if from == 0 => 0,
        None => return None,
    };
    let end = match memchr(b'\n', &text[at..to]) {
        Some(found) => at + found,
        None if to == text.len() => to,
        None => return None,
    };
    (end - start <= Entry::LONGEST_TEXT).then_some(start..end)
}

/// `key` is the key under which the record stands. It is the title if the record has no other.
fn entry_of_a_record(
    record: &Record,
    table: &Table,
    text: &str,
    key: Option<String>,
    reading: Reading,
) -> Entry {
    let mut entry = table.entry(record, text, reading);
    if let Some(pair) = record.fields.windows(2).find(|pair| pair[0].column == pair[1].column) {
        entry.board = Err(Error::RepeatedKey(table.names[pair[0].column].clone()));
    }
    if entry.title.is_none() && reading.request.title.is_none() {
        entry.title = key;
    }
    entry
}

/// The board that a value is. A string of encoded data gets an error of its own, unless it has the
/// dots of a board.
fn board_of(value: Value, notation: &Notation) -> Board {
    value.board(notation).map_err(|error| match value.string() {
        Some(text) if has_encoded_data(&text) && !text.contains("..") => Error::Encoded,
        _ => error,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Entries;
    use crate::files::testing::*;

    fn only_entry(text: &str) -> Entry {
        Entries::new(text.as_bytes(), sudoku().request.clone()).next().unwrap().unwrap()
    }

    #[test]
    fn an_entry_is_at_the_line_of_its_first_row() {
        let entry = only_entry("{\"grid\": [\n \"12..\",\n \"..1.\", \".1.3\", \"4...\"]}");
        assert_eq!((entry.line, &*entry.text), (2, " \"12..\","));
    }

    #[test]
    fn a_key_that_a_record_has_twice_is_an_error() {
        let entry = only_entry(&format!(r#"[{{"grid": "{PUZZLE}", "grid": "{PUZZLE}"}}]"#));
        assert_eq!(entry.board, Err(Error::RepeatedKey("grid".into())));
    }
}
