//! Tokens, each of which should be one cell, and what they stand for.

use super::characters::cell_of_character;
use crate::board::notation::{EMPTY, Notation};

/// The longest number that stands for a cell, which is one such as `12.000`.
const LONGEST_NUMBER: usize = 6;

#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    pub words: Vec<&'a [u8]>,
    pub style: Style,
    /// A bit for each place between two tokens where a bar stands.
    pub bars: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A field for each cell, as in `5,3,,0`.
    Delimited,
    /// The same between bars.
    Barred,
    /// A word for each cell, as in `5 12 -1`.
    Spaced,
    /// A character for each cell, perhaps in groups of one size.
    Packed,
    /// The same in groups of several sizes.
    Ragged,
}

impl Style {
    /// Whether each token stood apart from its neighbours, so that it may be a number.
    pub fn stands_apart(self) -> bool {
        !matches!(self, Self::Packed | Self::Ragged)
    }
}

/// What a token stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Mark,
    /// An empty cell that has a character or a word.
    Empty,
    /// An empty cell that has none.
    Blank,
    Stray,
}

impl Meaning {
    /// `stands_apart` is as for a [`Style`].
    #[inline]
    pub fn of(word: &[u8], stands_apart: bool, notation: &Notation) -> Self {
        if is_null(word) {
            return Self::Blank;
        }
        let cell = cell_of_character(word, notation);
        let numbered = || {
            let number = number(word).filter(|number| stands_apart && number.fract() == 0.0)?;
            notation.number(number as i64)
        };
        match cell.or_else(numbered) {
            Some(EMPTY) => Self::Empty,
            Some(_) => Self::Mark,
            None if notation.file_empty(word).is_some() => Self::Empty,
            None => Self::Stray,
        }
    }
}

/// Whether a word on its own may be a cell.
pub fn is_cell(word: &[u8], notation: &Notation) -> bool {
    Meaning::of(word, true, notation) != Meaning::Stray
}

pub fn is_null(word: &[u8]) -> bool {
    matches!(word, b"" | b"NaN" | b"nan" | b"None")
}

/// `5`, `12`, `-1`, or `5.0` as spreadsheets write it.
pub fn number(word: &[u8]) -> Option<f64> {
    let whole = word.iter().take_while(|&&byte| byte != b'.').count();
    let is_numeric = word.len() <= LONGEST_NUMBER
        && (1..=2).contains(&(whole - usize::from(word.starts_with(b"-"))))
        && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    is_numeric.then(|| str::from_utf8(word).ok()?.parse().ok())?
}

impl<'a> Tokens<'a> {
    pub fn new(words: Vec<&'a [u8]>, style: Style) -> Self {
        Self { words, style, bars: 0 }
    }

    pub fn are_all(&self, word: &[u8]) -> bool {
        self.words.iter().all(|&each| each == word)
    }
}
