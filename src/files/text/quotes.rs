//! Finding the end of a CSV record whose quoted fields may have line breaks in them.

use std::io::Read;

use memchr::{memchr, memchr2_iter};

use crate::files::buffer::LineBuffer;
use crate::files::refusal::{MAX_LINE_BYTES, Refusal};

/// How many lines are searched for the end of a record, in turn. A quote that is open for longer
/// than the last of these is a stray one.
const LINES_SEARCHED: [usize; 3] = [16, 400, 10_000];

/// Whether a line ends inside a quoted field.
pub fn leaves_a_field_open(line: &[u8], delimiter: u8) -> bool {
    end_of_record(line, delimiter).is_none()
}

/// The length of the next record. If its quotes never close, that is the length of its first line.
pub fn len_of_next_record<R: Read>(
    buffer: &mut LineBuffer<R>,
    delimiter: u8,
) -> Result<usize, Refusal> {
    for lines in LINES_SEARCHED {
        if let Some(len) = end_of_record(buffer.look_ahead(lines, MAX_LINE_BYTES)?, delimiter) {
            return Ok(len);
        }
    }
    Ok(len_of_first_line(buffer.ahead()))
}

/// The length of the first record, in text that is already in memory.
pub fn len_of_first_record(text: &[u8], delimiter: u8) -> usize {
    end_of_record(text, delimiter).unwrap_or_else(|| len_of_first_line(text))
}

fn len_of_first_line(text: &[u8]) -> usize {
    memchr(b'\n', text).unwrap_or(text.len())
}

/// The place of the first line ending outside quotes, or the end of the text. `None` if the text ends
/// inside quotes. A quote opens a field only at its start, so the one in `5" wide` opens nothing.
fn end_of_record(text: &[u8], delimiter: u8) -> Option<usize> {
    let (mut is_open, mut last_closing) = (false, None);
    for at in memchr2_iter(b'"', b'\n', text) {
        match (text[at], is_open) {
            (b'\n', false) => return Some(at),
            (b'"', true) => (is_open, last_closing) = (false, Some(at)),
            // Within a quoted field, two quotes in a row stand for one.
            (b'"', false) => {
                is_open = at == 0 || text[at - 1] == delimiter || last_closing == Some(at - 1)
            }
            _ => {}
        }
    }
    if is_open { None } else { Some(text.len()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_ends_at_a_line_break_outside_quotes() {
        assert_eq!(len_of_first_record(b"a,\"b\"\"\nc\"\nd", b','), 9);
        assert_eq!(len_of_first_record(b"a,\"b\nc\nd", b','), 4);
    }

    #[test]
    fn a_quote_inside_a_field_opens_nothing() {
        assert!(!leaves_a_field_open(b"a,5\" wide", b','));
    }
}
