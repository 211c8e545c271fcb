//! A JSON document, or JSON Lines. A value that reads as a board is one, and records are a table.

mod ipuz;
mod walk;

use std::io::Read;
use std::ops::Range;

use jiter::{Jiter, JiterErrorType, JsonErrorType};
use memchr::{memchr, memchr_iter, memrchr};

use super::account::Fate;
use super::entry::{Entry, Output};
use super::error::{Error, MAX_HELD_BYTES, MAX_LINE_BYTES, Refusal};
use super::json_value::{Value, first_value_len};
use super::likeness::has_encoded_data;
use super::request::Reading;
use super::solution::FieldName;
use super::source::Source;
use super::table::Table;
use super::titles;
use crate::board::text::offset_in;
use walk::{Item, Walk, record};

#[derive(Default)]
pub struct Json {
    /// The document, or the latest line.
    text: String,
    /// Its entries that are still to come.
    items: std::vec::IntoIter<Item>,
    /// A place in the text that no such entry comes before, and its line.
    cursor: (usize, usize),
    tables: Vec<Table>,
    /// For JSON Lines, the table that the lines are the records of, if any.
    lines: Option<Option<u32>>,
}

impl Json {
    /// `None` if the file is other text. Rows such as `[5, 3, 0]` are, since none of them is a
    /// board.
    pub fn detect<R: Read>(
        source: &mut Source<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Option<Self>, Refusal> {
        // An ipuz file may be written as a call.
        let is_a_call = source.early_bytes()?.starts_with(b"ipuz(");
        source.take(0, if is_a_call { "ipuz(".len() } else { 0 });
        let early = source.early_bytes()?;
        if !early.trim_ascii_start().starts_with(b"[")
            && !early.trim_ascii_start().starts_with(b"{")
            && !is_a_string(early)
        {
            return Ok(None);
        } else if let Some(lines) = Self::as_lines(early, reading, output)? {
            return Ok(Some(lines));
        }
        let may_go_on = first_value_len(early).map_or_else(
            |error| error.index + 16 >= early.len(),
            |len| is_a_call || early[len..].trim_ascii().is_empty(),
        );
        let text = if may_go_on { source.look_at_all()? } else { source.early_bytes()? };
        let text = text.trim_ascii_end().strip_suffix(b")").filter(|_| is_a_call).unwrap_or(text);
        match first_value_len(text) {
            Ok(len) if text[len..].trim_ascii().is_empty() => {}
            // A first line that is longer than the early ones may be.
            Ok(len) if !text[..len].contains(&b'\n') && len > MAX_LINE_BYTES / 2 => {
                return Ok(Some(Self { lines: Some(None), ..Self::default() }));
            }
            Err(error)
                if error.error_type
                    == JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) =>
            {
                return Err(Refusal::DeepJson);
            }
            Err(error) if starts_with_a_key(text) => {
                let at = error.get_position(&Jiter::new(text));
                return Err(Refusal::InvalidJson {
                    reason: error.error_type.to_string(),
                    line: at.line,
                    column: at.column,
                });
            }
            _ => return Ok(None),
        }
        let (len, is_long) = (text.len(), text.len() > MAX_LINE_BYTES);
        let mut bytes = if is_long { source.take_all()? } else { text.to_vec() };
        bytes.truncate(len);
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into());
        let mut json = Self { text, cursor: (0, 1), ..Self::default() };
        // Without a board, the stages for text may still find rows in it, or say what is wrong.
        if !json.walk(reading, output, false)? && !is_long {
            return Ok(None);
        }
        output.account.note(1..=json.text.lines().count(), Fate::Frame, "");
        source.take_all().map(|_| Some(json))
    }

    /// It is JSON Lines if at least half of several early lines are values, and some have boards.
    fn as_lines(
        early: &[u8],
        reading: Reading,
        output: &mut Output,
    ) -> Result<Option<Self>, Refusal> {
        let text = String::from_utf8_lossy(early);
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let values: Vec<_> = lines
            .clone()
            .filter(|line| line.starts_with(['[', '{', '"']))
            .filter_map(Value::of)
            .collect();
        if lines.clone().count() < 2
            || 2 * values.len() < lines.count()
            || Value::of(&text).is_some()
        {
            return Ok(None);
        }
        let mut json = Self::default();
        let mut walk = Walk {
            text: &text,
            items: Vec::new(),
            tables: &mut json.tables,
            account: &mut output.account,
            reading,
        };
        let table = walk.table(values.iter().copied(), true)?;
        let mut has_boards = table.is_some();
        for &value in &values {
            has_boards = has_boards || walk.value(value, None)?.has_entries;
        }
        json.lines = Some(table);
        Ok(has_boards.then_some(json))
    }

    /// Notes the entries in the text, and says whether there are any. A line among boards `is_due`
    /// to be one, and is an error if it is not.
    fn walk(
        &mut self,
        reading: Reading,
        output: &mut Output,
        is_due: bool,
    ) -> Result<bool, Refusal> {
        let Self { text, tables, lines, .. } = self;
        let mut walk =
            Walk { text, items: Vec::new(), tables, account: &mut output.account, reading };
        let value = Value { text: text.trim_ascii() };
        if let Some(Some(table)) = *lines {
            walk.add(value, None, None, Some(table))?;
        } else if !walk.value(value, None)?.has_entries && is_due {
            walk.add(value, None, None, None)?;
        }
        self.items = walk.items.into_iter();
        Ok(self.items.len() > 0)
    }

    /// Reads one entry or one line, and says whether there is more.
    pub fn step<R: Read>(
        &mut self,
        source: &mut Source<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<bool, Refusal> {
        if let Some(item) = self.items.next() {
            if item.table.is_none() && item.solution.is_empty() {
                reading.request.expect_no_columns()?;
            }
            self.add_entries(&item, reading, output);
            return Ok(true);
        }
        let Some(len) = self.lines.map_or(Ok(None), |_| source.next_line_len(MAX_HELD_BYTES))?
        else {
            return Ok(false);
        };
        let number = source.line_number();
        (self.text, self.cursor) = (source.text(len).into(), (0, number));
        source.take(1, len + 1);
        let fate = match first_value_len(self.text.as_bytes()) {
            _ if self.text.trim().is_empty() => Fate::Blank,
            _ if self.text.starts_with(['#', '/']) => Fate::PassedOver,
            Ok(len) if self.text[len..].trim_ascii().is_empty() => {
                self.walk(reading, output, true).map(|_| Fate::Board)?
            }
            _ => {
                output.add(Entry::new(number, self.line_at(0..0), Err(Error::BrokenJson)), reading);
                Fate::Error
            }
        };
        output.account.note(number..=number, fate, &self.text);
        Ok(true)
    }

    fn add_entries(&mut self, item: &Item, reading: Reading, output: &mut Output) {
        let part = |place: &Range<u32>| {
            Some(Value { text: &self.text[place.start as usize..place.end as usize] })
                .filter(|it| !it.text.is_empty())
        };
        let (value, notation) =
            (part(&item.value).unwrap_or(Value { text: "null" }), reading.notation);
        let table = item.table.map(|at| &self.tables[at as usize]).filter(|_| value.is_object());
        let record = table.map(|table| (table, record(0, value, &table.names)));
        // The entry's line is that of the board's first row.
        let in_record =
            record.as_ref().and_then(|(table, _)| value.get(&table.names[table.boards.start]));
        let board = in_record.unwrap_or(value).text;
        let start = offset_in(self.text.as_str(), board);
        let first =
            start + board.len() - board.trim_start_matches(['[', ' ', '\t', '\n']).len().max(1);
        let line = self.cursor.1
            + memchr_iter(b'\n', &self.text.as_bytes()[self.cursor.0.min(first)..first]).count();
        let text = self.line_at(first..start + board.len());
        let key = part(&item.title).and_then(Value::string).and_then(|key| titles::cleaned(&key));
        let mut others = Vec::new();
        let entry = match record {
            Some((table, mut record)) => {
                record.line = line;
                let entry = table.entry(&record, text, reading);
                others = table.entries_of_other_columns(&record, reading);
                let repeated =
                    record.fields.windows(2).find(|pair| pair[0].column == pair[1].column);
                let board = repeated.map_or(entry.board, |pair| {
                    Err(Error::RepeatedKey(table.names[pair[0].column].clone()))
                });
                Entry {
                    board,
                    title: entry.title.or(key.filter(|_| reading.request.title.is_none())),
                    ..entry
                }
            }
            None => {
                let is_a_link = |_: &Error| {
                    value
                        .string()
                        .is_some_and(|text| has_encoded_data(&text) && !text.contains(".."))
                };
                let board = value
                    .board(notation)
                    .map_err(|error| if is_a_link(&error) { Error::Encoded } else { error });
                // Only an ipuz file has a solution outside a table.
                let solution = part(&item.solution).map(|it| it.board(notation));
                let name = solution.is_some().then(|| FieldName::Key("solution".into()).into());
                Entry::new(line, text, board).with_title(key).with_solution(solution, name)
            }
        };
        self.cursor = (first.max(self.cursor.0), line);
        [entry].into_iter().chain(others).for_each(|entry| output.add(entry, reading));
    }

    /// The line on which this part of the text starts, or the start of the part if that is long.
    fn line_at(&self, part: Range<usize>) -> &str {
        let (text, reach) = (self.text.as_bytes(), Entry::LONGEST_TEXT);
        let (from, to) = (part.start.saturating_sub(reach), text.len().min(part.start + reach));
        let start = memrchr(b'\n', &text[from..part.start])
            .map(|at| from + at + 1)
            .or((from == 0).then_some(0));
        let end = memchr(b'\n', &text[part.start..to])
            .map(|at| part.start + at)
            .or((to == text.len()).then_some(to));
        let line = start.zip(end).map(|(start, end)| start..end).filter(|line| line.len() <= reach);
        self.text.get(line.unwrap_or(part.start..part.end.min(to))).unwrap_or_default()
    }
}

/// Whether the text starts with a string that has escapes, as one with a grid's line breaks does.
/// Any other string is read as well by the stages for text.
fn is_a_string(text: &[u8]) -> bool {
    text.starts_with(b"\"") && first_value_len(text).is_ok_and(|len| text[..len].contains(&b'\\'))
}

/// Whether the text starts as `[{"id":` does, which only JSON would.
fn starts_with_a_key(text: &[u8]) -> bool {
    let start = &text[text.iter().take_while(|byte| b"[{ \t\n".contains(byte)).count()..];
    start.starts_with(b"\"")
        && first_value_len(start).is_ok_and(|len| start[len..].trim_ascii_start().starts_with(b":"))
}
