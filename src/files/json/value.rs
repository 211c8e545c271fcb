//! A JSON value that is known to be valid. It holds only its text, and is taken apart on demand.

use std::borrow::Cow;

use jiter::{Jiter, JiterError};

use crate::board::fault::{Fault, Problem};
use crate::board::notation::Notation;
use crate::files::board_text::{board_in, with_likely_cause};
use crate::files::entry::Board;
use crate::parse::{MAX_TEXT, Source, View, loose};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub text: &'a str,
}

/// The length of the value that the text starts with, and of any spaces before it.
pub fn first_value_len(text: &[u8]) -> Result<usize, JiterError> {
    let mut parser = Jiter::with_tape(text, Vec::new()).with_allow_inf_nan();
    parser.next_skip().map(|()| parser.current_index())
}

impl<'a> Value<'a> {
    /// `None` unless the text is one value and nothing else.
    pub fn of(text: &'a str) -> Option<Self> {
        let text = text.trim_ascii();
        (first_value_len(text.as_bytes()).ok()? == text.len()).then_some(Self { text })
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_number(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\')
            && let Ok(unescaped) = Jiter::new(self.text.as_bytes()).next_str()
        {
            return Some(Cow::Owned(unescaped.into()));
        }
        Some(Cow::Borrowed(inside))
    }

    /// The items of a list, or the keys and the values of an object in turn.
    fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = if self.is_list() || self.is_object() { &self.text[1..] } else { "" };
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            let len = match rest.as_bytes().first()? {
                b']' | b'}' => return None,
                b'[' | b'{' | b'"' => first_value_len(rest.as_bytes()).ok()?,
                _ => rest.bytes().take_while(|byte| !b",]} \t\r\n".contains(byte)).count(),
            };
            let text;
            (text, rest) = rest.split_at(len);
            Some(Self { text })
        })
    }

    /// The items of a list, or the values of an object.
    pub fn values(self) -> impl Iterator<Item = Self> + Clone {
        let step = usize::from(self.is_object());
        self.parts().skip(step).step_by(1 + step)
    }

    /// The keys of an object, each with its value.
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let mut parts = if self.is_object() { self } else { Self { text: "" } }.parts();
        std::iter::from_fn(move || Some((parts.next()?, parts.next()?)))
    }

    pub fn get(self, wanted: &str) -> Option<Self> {
        self.members()
            .find(|(key, _)| key.string().as_deref() == Some(wanted))
            .map(|(_, value)| value)
    }

    /// The 5 of `{"given": 5, "style": ...}`. An ipuz file uses `given` in a sudoku's puzzle, `value`
    /// in its solution, and `cell` in other kinds of puzzle. Many other objects have a `value` too,
    /// and may say where it belongs, so only the keys that ipuz has may stand beside it.
    fn content_of_ipuz_cell(self) -> Option<Self> {
        const KEYS: [&str; 5] = ["given", "value", "style", "guess", "hints"];
        if let Some(cell) = self.get("cell") {
            return Some(cell);
        }
        let is_known = |key: Self| key.string().is_some_and(|key| KEYS.contains(&&*key));
        match (self.get("given"), self.get("value")) {
            (Some(content), None) | (None, Some(content)) if content.may_be_one_cell() => {
                self.members().all(|(key, _)| is_known(key)).then_some(content)
            }
            _ => None,
        }
    }

    fn may_be_one_cell(self) -> bool {
        const MOST_DIGITS: usize = 2;
        self.is_number()
            || self.text == "null"
            || self.string().is_some_and(|text| text.len() <= MOST_DIGITS)
    }

    /// Whether it is worth trying as a board.
    pub fn may_be_a_board(self) -> bool {
        self.text.len() <= MAX_TEXT && self.text.starts_with(['"', '['])
    }

    /// Whether it is a board, or would be one if `symbols` said what its numbers stand for.
    pub fn reads_as_board(self, notation: &Notation) -> bool {
        if let Some(text) = self.string() {
            return board_in(&text, notation).is_ok();
        }
        match loose::board(&self, notation) {
            Ok(_) => true,
            Err(fault) => matches!(fault.problem, Problem::NumberWithoutSymbols(_)),
        }
    }

    /// The tuned path for a sudoku such as `[[5, 3, 0, ...], ...]`. It may decline.
    fn plain_digits(self, notation: &Notation) -> Option<Vec<u8>> {
        if !notation.numbered {
            return None;
        }
        let mut cells = Vec::with_capacity(notation.shape.cells());
        // This is the number of cells before the current row, or `None` between rows.
        let mut row_start = None;
        let mut last = b',';
        for byte in self.text.strip_prefix("[")?.bytes() {
            match (byte, row_start) {
                (b'0'..=b'9', Some(_)) if !last.is_ascii_digit() => {
                    cells.push(notation.character(byte)?)
                }
                (b'[', None) => row_start = Some(cells.len()),
                (b']', Some(start)) if cells.len() == start + notation.shape.width() => {
                    row_start = None
                }
                (b']', None) | (b',' | b' ' | b'\n', _) => {}
                _ => return None,
            }
            last = byte;
        }
        (cells.len() == notation.shape.cells()).then_some(cells)
    }

    pub fn board(self, notation: &Notation) -> Board {
        if let Some(cells) = self.plain_digits(notation) {
            return Ok(cells);
        }
        let text = self.string();
        let board = match &text {
            Some(text) => board_in(text, notation),
            None => loose::board(&self, notation).map_err(Into::into),
        };
        board.map_err(|error| {
            with_likely_cause(error, text.as_deref().unwrap_or(self.text), notation)
        })
    }
}

impl Source for Value<'_> {
    type Error = Fault;

    fn view(&self) -> Result<View<'_>, Fault> {
        let value = self.content_of_ipuz_cell().unwrap_or(*self);
        Ok(match (value.string(), value.text) {
            (Some(Cow::Borrowed(text)), _) => View::Text(text.as_bytes().into()),
            (Some(Cow::Owned(text)), _) => View::Text(text.into_bytes().into()),
            (_, "null") => View::Null,
            _ if value.is_list() => View::Sequence(value.values().count()),
            _ if value.is_object() => View::Other("an object without a board".into()),
            (_, other) => other.parse().map_or_else(|_| View::Other(other.into()), View::Number),
        })
    }

    fn items(&self, len: usize) -> Result<Vec<Self>, Fault> {
        Ok(self.values().take(len + 1).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_value_is_taken_apart_on_demand() {
        let object = Value::of(r#"{"a": [1, "x,]"], "b\n": null}"#).unwrap();
        let items: Vec<_> = object.get("a").unwrap().values().map(|it| it.text).collect();
        assert_eq!(items, ["1", r#""x,]""#]);
        assert_eq!(object.get("b\n").unwrap().text, "null");
    }

    #[test]
    fn the_quick_way_declines_rows_of_the_wrong_length() {
        let cells = |text| Value { text }.plain_digits(sudoku().notation);
        assert!(cells("[[1,2,0,0],[0,0,1,0],[0,1,0,3],[4,0,0,0]]").is_some());
        assert!(cells("[[1,2,0],[0,0,0,1,0],[0,1,0,3],[4,0,0,0]]").is_none());
    }
}
