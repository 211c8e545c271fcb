//! Which line of a document a value is on.

use super::document::{Document, Value};
use crate::files::lines::Line;

/// Of a longer line, an entry's text is only the board's part, cut to this length.
const MAX_JSON_TEXT: usize = 4096;

/// Keeps count of lines while values are visited in order.
#[derive(Default)]
pub struct Place {
    offset: usize,
    line: usize,
    line_start: usize,
}

impl Place {
    pub fn new(document: &Document) -> Self {
        Self { offset: 0, line: document.first_line, line_start: 0 }
    }

    /// The line of a value's first cell. Of a very long line, the text is only the value's own
    /// part.
    pub fn of(&mut self, value: Value) -> Line {
        let text = &value.document.text;
        let start =
            value.span.end - value.text().trim_start_matches(['[', ' ', '\t', '\n', '\r']).len();
        for at in memchr::memchr_iter(b'\n', &text.as_bytes()[self.offset..start.max(self.offset)])
        {
            (self.line, self.line_start) = (self.line + 1, self.offset + at + 1);
        }
        self.offset = start.max(self.offset);
        let is_near = start.saturating_sub(self.line_start) <= MAX_JSON_TEXT;
        let text = match is_near.then(|| first_line(&text[self.line_start..])) {
            Some((line, true)) => line,
            _ => first_line(value.text()).0,
        };
        Line { number: self.line, text: text.to_owned() }
    }
}

/// The first line of some text, cut short if need be, and whether it is whole.
fn first_line(text: &str) -> (&str, bool) {
    let end =
        (0..=MAX_JSON_TEXT.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].split_once('\n').map_or((&text[..end], end == text.len()), |(line, _)| (line, true))
}
