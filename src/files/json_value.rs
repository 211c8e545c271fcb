//! A value in JSON that is known to be valid. It is only its text, and is taken apart on demand.

use std::borrow::Cow;

use jiter::{Jiter, JiterError};

use super::entry::{Board, board_in, cause};
use crate::board::fault::{Fault, Problem};
use crate::board::notation::Notation;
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
        let unescaped = || Jiter::new(self.text.as_bytes()).next_str().map(String::from).ok();
        Some(inside.contains('\\').then(unescaped).flatten().map_or(inside.into(), Cow::Owned))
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
        let mut parts = self.parts();
        std::iter::from_fn(move || parts.next().filter(|_| self.is_object()).zip(parts.next()))
    }

    pub fn get(self, wanted: &str) -> Option<Self> {
        self.members()
            .find(|(key, _)| key.string().as_deref() == Some(wanted))
            .map(|(_, value)| value)
    }

    /// Whether it is worth trying as a board.
    pub fn may_be_a_board(self) -> bool {
        self.text.len() <= MAX_TEXT && self.text.starts_with(['"', '['])
    }

    /// It does too if it lacks only the `symbols` for its numbers.
    pub fn reads_as_board(self, notation: &Notation) -> bool {
        self.string().map_or_else(
            || {
                loose::board(&self, notation)
                    .err()
                    .is_none_or(|it| matches!(it.problem, Problem::Unnumbered(_)))
            },
            |text| board_in(&text, notation).is_ok(),
        )
    }

    /// The quick way for a sudoku such as `[[5, 3, 0, ...], ...]`. It may decline.
    fn plain_digits(self, notation: &Notation) -> Option<Vec<u8>> {
        let (width, mut cells) =
            (notation.shape.width(), Vec::with_capacity(notation.shape.cells()));
        let (mut depth, mut row_start, mut last) = (0, 0, b',');
        for byte in self.text.strip_prefix("[").filter(|_| notation.numbered)?.bytes() {
            match (byte, depth) {
                (b'0'..=b'9', 1) if !last.is_ascii_digit() => cells.push(notation.character(byte)?),
                (b'[', 0) => (depth, row_start) = (1, cells.len()),
                (b']', 1) if cells.len() == row_start + width => depth = 0,
                (b']', 0) | (b',' | b' ' | b'\n', _) => {}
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
        board.map_err(|error| cause(error, text.as_deref().unwrap_or(self.text), notation))
    }
}

impl Source for Value<'_> {
    type Error = Fault;

    fn view(&self) -> Result<View<'_>, Fault> {
        // ipuz may write a cell as `{"cell": 5, "style": ...}`.
        let value = self.get("cell").unwrap_or(*self);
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
