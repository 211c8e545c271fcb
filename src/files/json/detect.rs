//! Deciding whether a file is one JSON document, JSON Lines, or other text.

use std::io::Read;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType};

use super::value::{Value, first_value_len};
use super::walk::Walk;
use super::{Form, JsonReader, surrogates};
use crate::files::account::Fate;
use crate::files::buffer::LineBuffer;
use crate::files::output::Output;
use crate::files::refusal::{MAX_LINE_BYTES, Refusal};
use crate::files::request::Reading;
use crate::files::votes::is_at_least_half;

/// An ipuz file may be written as a JavaScript call, with this before it and `)` after it.
const IPUZ_CALL: &[u8] = b"ipuz(";
/// A syntax error this near the end of the early bytes may only mean that they end within a token.
const LONGEST_CUT_TOKEN: usize = 16;

/// What the whole text of a file is, as JSON.
enum Whole {
    /// It is one value of this many bytes.
    Document(usize),
    /// It is JSON Lines, whose first line was too long for that to be seen earlier.
    LongLines,
    NotJson,
}

impl JsonReader {
    /// Returns `None` if the file is other text. That includes lines such as `[5, 3, 0]`, since
    /// none of them is a board.
    pub fn detect<R: Read>(
        buffer: &mut LineBuffer<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Option<Self>, Refusal> {
        let is_a_call = buffer.early_bytes()?.starts_with(IPUZ_CALL);
        if is_a_call {
            buffer.take(0, IPUZ_CALL.len());
        }
        if !starts_as_json(buffer.early_bytes()?) {
            return Ok(None);
        }
        surrogates::repair(buffer.ahead_mut());
        let early = buffer.early_bytes()?;
        if let Some(reader) = Self::of_lines(early, reading, output)? {
            return Ok(Some(reader));
        }
        let mut text = if may_be_a_document(early, is_a_call) {
            buffer.look_at_all()?;
            surrogates::repair(buffer.ahead_mut());
            buffer.ahead()
        } else {
            buffer.early_bytes()?
        };
        if is_a_call && let Some(inside) = text.trim_ascii_end().strip_suffix(b")") {
            text = inside;
        }
        match Whole::of(text)? {
            Whole::Document(len) => Self::of_document(buffer, len, reading, output),
            Whole::LongLines => Ok(Some(Self::new(Form::Lines { table: None }, String::new()))),
            Whole::NotJson => Ok(None),
        }
    }

    /// A file is JSON Lines if at least half of its early lines are values, and some have boards.
    fn of_lines(
        early: &[u8],
        reading: Reading,
        output: &mut Output,
    ) -> Result<Option<Self>, Refusal> {
        let text = String::from_utf8_lossy(early);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let containers = lines.iter().copied().filter(|line| line.starts_with(['[', '{', '"']));
        let values: Vec<_> = containers.filter_map(Value::of).collect();
        let is_one_value = lines.len() < 2 || Value::of(&text).is_some();
        if is_one_value || !is_at_least_half(values.len(), lines.len()) {
            return Ok(None);
        }
        let mut tables = Vec::new();
        let mut walk = Walk::new(&text, &mut tables, &mut output.account, reading);
        let table = walk.table_of_records(values.iter().copied())?;
        if table.is_none() && !walk.finds_entries_in_any(&values)? {
            return Ok(None);
        }
        Ok(Some(Self { tables, ..Self::new(Form::Lines { table }, String::new()) }))
    }

    /// Reads the next `len` bytes as a document. If it has no boards and is short, it is left to the
    /// stages for text, which may still find rows in it or say what is wrong.
    fn of_document<R: Read>(
        buffer: &mut LineBuffer<R>,
        len: usize,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Option<Self>, Refusal> {
        let is_long = len > MAX_LINE_BYTES;
        let mut bytes = if is_long { buffer.take_all()? } else { buffer.ahead()[..len].to_vec() };
        bytes.truncate(len);
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        let mut reader = Self::new(Form::Document, text);
        reader.find_items(reading, output)?;
        if reader.items.len() == 0 && !is_long {
            return Ok(None);
        }
        output.account.note(1..=reader.text.lines().count(), Fate::Frame, "");
        buffer.take_all()?;
        Ok(Some(reader))
    }
}

impl Whole {
    fn of(text: &[u8]) -> Result<Self, Refusal> {
        match first_value_len(text) {
            Ok(len) if text[len..].trim_ascii().is_empty() => Ok(Self::Document(text.len())),
            Ok(len) if len > MAX_LINE_BYTES / 2 && !text[..len].contains(&b'\n') => {
                Ok(Self::LongLines)
            }
            Err(error) if is_too_deep(&error) => Err(Refusal::DeepJson),
            Err(error) if starts_with_a_key(text) => {
                let at = error.get_position(&Jiter::new(text));
                let reason = error.error_type.to_string();
                Err(Refusal::InvalidJson { reason, line: at.line, column: at.column })
            }
            _ => Ok(Self::NotJson),
        }
    }
}

fn is_too_deep(error: &JiterError) -> bool {
    error.error_type == JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded)
}

/// A string counts only if it has escapes, as one with a grid's line breaks does. The stages for text
/// read any other string just as well.
fn starts_as_json(text: &[u8]) -> bool {
    if text.starts_with(b"\"") {
        return first_value_len(text).is_ok_and(|len| text[..len].contains(&b'\\'));
    }
    matches!(text.trim_ascii_start(), [b'[' | b'{', ..])
}

/// Whether the early bytes are one value, or the start of one. Only then is the whole file loaded.
fn may_be_a_document(early: &[u8], is_a_call: bool) -> bool {
    match first_value_len(early) {
        Ok(len) => is_a_call || early[len..].trim_ascii().is_empty(),
        Err(error) => error.index + LONGEST_CUT_TOKEN >= early.len(),
    }
}

/// Whether the text starts as `[{"id":` does. Only JSON would, so a syntax error in it is reported.
fn starts_with_a_key(text: &[u8]) -> bool {
    let start = &text[text.iter().take_while(|byte| b"[{ \t\n".contains(byte)).count()..];
    start.starts_with(b"\"")
        && first_value_len(start).is_ok_and(|len| start[len..].trim_ascii_start().starts_with(b":"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_syntax_error_refuses_a_file_only_if_it_starts_with_a_key() {
        assert!(matches!(Whole::of(br#"[{"id": 1,}]"#), Err(Refusal::InvalidJson { .. })));
        assert!(matches!(Whole::of(b"[Week 1]"), Ok(Whole::NotJson)));
    }

    #[test]
    fn lines_that_are_rows_are_left_to_the_stages_for_text() {
        let text = "[1, 2, 0, 0]\n[0, 0, 1, 0]\n[0, 1, 0, 3]\n[4, 0, 0, 0]";
        assert_eq!(read(text, sudoku()), [Ok(PUZZLE.into())]);
    }

    #[test]
    fn a_broken_line_of_json_lines_spoils_no_other() {
        let line = format!("{{\"grid\": \"{PUZZLE}\"}}\n");
        let found = read(&format!("{line}{{\"grid\n{line}"), sudoku());
        assert_eq!(found, [Ok(PUZZLE.into()), Err(2), Ok(PUZZLE.into())]);
    }
}
