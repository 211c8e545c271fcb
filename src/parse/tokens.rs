//! The words of a line, and what they stand for.

use std::iter::Sum;
use std::ops::{Add, Range, Sub};

use super::characters::{cell_of_character, is_gap, is_quote};
use crate::board::notation::{EMPTY, Notation};
use crate::board::text::characters;

/// Where the words of a line are: whatever stands between [gaps](is_gap). The `' '` of a program's
/// list is a word of no length.
///
/// ```
/// use boardcheck::{games::sudoku::CLASSIC_NOTATION, parse::tokens::words};
///
/// let line = "R1: [53., ' ', -1] |";
/// let found = words(line.as_bytes(), &CLASSIC_NOTATION).map(|word| &line[word]);
/// assert!(found.eq(["R1", "53.", "", "-1"]));
/// ```
pub fn words(line: &[u8], notation: &Notation) -> impl Iterator<Item = Range<usize>> {
    let character_at = |at: usize| match line.get(at)? {
        ..0x80 => Some(&line[at..=at]),
        _ => characters(&line[at..]).next(),
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(gap) = character_at(at).filter(|character| is_gap(character, notation)) {
            if let Some(len) = quoted_blank(line, at) {
                at += len;
                return Some(at - 1..at - 1);
            }
            at += gap.len();
        }
        let start = at;
        while let Some(character) = character_at(at).filter(|it| !is_gap(it, notation)) {
            at += character.len();
        }
        (start < at).then_some(start..at)
    })
}

/// The length of the `' '`, `" "` or `''` that stands here. In `'X' 'O'`, the space is in no
/// quotes.
#[inline]
fn quoted_blank(line: &[u8], at: usize) -> Option<usize> {
    let may_open =
        is_quote(line[at]) && line[..at].last().is_none_or(|before| b" [{(,".contains(before));
    match line[at..] {
        [opening, b' ', closing, ..] if may_open && opening == closing => Some(3),
        [b'\'', b'\'', ..] if may_open => Some(2),
        _ => None,
    }
}

/// The cell that a word stands for, if it is one character, one number or a blank.
#[inline]
pub fn cell(word: &[u8], notation: &Notation) -> Option<u8> {
    match word {
        [byte] if *byte != b' ' => notation.character(*byte),
        _ if matches!(word, b"" | b" ") || is_null(word) => Some(EMPTY),
        _ => cell_of_character(word, notation).or_else(|| {
            notation.number(number(word).filter(|number| number.fract() == 0.0)? as i64)
        }),
    }
}

/// Whether a word is how a program prints a missing value.
pub fn is_null(word: &[u8]) -> bool {
    matches!(word, b"None" | b"null" | b"nan" | b"NaN")
}

/// `5`, `12`, `-1`, `5.0` as spreadsheets write it, or `5.000e+00` as NumPy does.
pub fn number(word: &[u8]) -> Option<f64> {
    /// That of `-12.000`.
    const LONGEST: usize = 7;
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_numeric = word.len() <= LONGEST
        && digits.first()?.is_ascii_digit()
        && !digits.starts_with(b"000")
        && digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    (is_numeric || has_a_small_exponent(word)).then(|| str::from_utf8(word).ok()?.parse().ok())?
}

/// Whether a word ends as a number below 100 does in scientific notation.
fn has_a_small_exponent(word: &[u8]) -> bool {
    matches!(word, [.., b'e', b'+', b'0', b'0' | b'1'])
}

/// Whether a word that is no cell could be a board's sign for empty: `x`, `X`, `b`, `-1`, or one
/// character that is no letter or digit. With `symbols` for tic-tac-toe, none could.
pub fn is_sign(word: &[u8], notation: &Notation) -> bool {
    let is_mere_sign = |sign: char| !sign.is_alphanumeric() && !sign.is_control();
    let character = || str::from_utf8(word).ok()?.parse().ok();
    notation.stated.is_none()
        && (matches!(word, b"x" | b"X" | b"b")
            || number(word) == Some(-1.0)
            || character().is_some_and(is_mere_sign))
        && !is_gap(word, notation)
}

/// What some text is made of. In a sudoku, `53.*z 4.0` has three marks, one empty cell, one sign
/// and one stray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub marks: usize,
    pub empties: usize,
    pub signs: usize,
    pub strays: usize,
}

impl Tally {
    pub const NONE: Self = Self { marks: 0, empties: 0, signs: 0, strays: 0 };

    pub fn of_line(line: &[u8], notation: &Notation) -> Self {
        words(line, notation).map(|word| Self::of_word(&line[word], notation)).sum()
    }

    /// A word is one cell if it can be, as `12` is in a 16x16. Otherwise each character counts.
    pub fn of_word(word: &[u8], notation: &Notation) -> Self {
        let of_one = |word: &[u8]| match cell(word, notation) {
            Some(EMPTY) => Self { empties: 1, ..Self::default() },
            Some(_) => Self { marks: 1, ..Self::default() },
            None if is_sign(word, notation) => Self { signs: 1, ..Self::default() },
            None => Self { strays: 1, ..Self::default() },
        };
        // `1...` and `003` are numbers too, but more likely several cells.
        let may_be_one = word.len() <= 2
            || (word.len() <= 4 && !matches!(word, [b'0', b'0'..=b'9', ..]))
            || has_a_small_exponent(word);
        Some(word)
            .filter(|_| may_be_one)
            .map(of_one)
            .filter(|whole| whole.strays == 0)
            .unwrap_or_else(|| characters(word).map(of_one).sum())
    }

    /// How many cells there would be, if every character were meant as one.
    pub fn total(self) -> usize {
        self.marks + self.empties + self.signs + self.strays
    }

    /// Whether no more than a quarter are strays, which slips of the hand might explain.
    pub fn has_few_strays(self) -> bool {
        4 * self.strays <= self.total()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            marks: self.marks + other.marks,
            empties: self.empties + other.empties,
            signs: self.signs + other.signs,
            strays: self.strays + other.strays,
        }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            marks: self.marks - part.marks,
            empties: self.empties - part.empties,
            signs: self.signs - part.signs,
            strays: self.strays - part.strays,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}

/// Whether a count is at least two thirds of the right one.
pub fn is_most_of(count: usize, expected: usize) -> bool {
    3 * count >= 2 * expected
}
