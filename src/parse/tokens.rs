//! The words of a line, and what they stand for.

use std::iter::Sum;
use std::ops::{Add, Range, Sub};

use super::characters::{cell_of_character, is_gap, is_quote};
use crate::board::cells::EMPTY;
use crate::board::notation::{Notation, PADDING};
use crate::board::text::characters;

/// Returns the byte range of each word in a line. A word is the text between two [gaps](is_gap). A
/// quoted blank, such as the `' '` in a Python list, is a word of length zero.
///
/// ```
/// use boardcheck::{games::sudoku::CLASSIC_NOTATION, parse::tokens::words};
///
/// let line = "R1: [53., ' ', -1] |";
/// let found = words(line.as_bytes(), &CLASSIC_NOTATION).map(|word| &line[word]);
/// assert!(found.eq(["R1", "53.", "", "-1"]));
/// ```
pub fn words(line: &[u8], notation: &Notation) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(gap) = character_at(line, at).filter(|it| is_gap(it, notation)) {
            if let Some(len) = quoted_blank(line, at) {
                at += len;
                return Some(at - 1..at - 1);
            }
            at += gap.len();
        }
        let start = at;
        while let Some(character) = character_at(line, at).filter(|it| !is_gap(it, notation)) {
            at += character.len();
        }
        (start < at).then_some(start..at)
    })
}

#[inline(always)]
fn character_at(line: &[u8], at: usize) -> Option<&[u8]> {
    match line.get(at)? {
        byte @ ..0x80 => Some(std::slice::from_ref(byte)),
        _ => characters(&line[at..]).next(),
    }
}

/// The length of the quoted blank (`' '`, `" "` or `''`) that starts at `at`, if there is one. In
/// `'X' 'O'`, the space is outside the quotes, so it does not count.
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
#[inline(always)]
pub fn cell(word: &[u8], notation: &Notation) -> Option<u8> {
    match word {
        [] | [b' '] => Some(EMPTY),
        [byte] => notation.character(*byte),
        _ => cell_of_several_bytes(word, notation),
    }
}

fn cell_of_several_bytes(word: &[u8], notation: &Notation) -> Option<u8> {
    if is_null(word) {
        Some(EMPTY)
    } else if word.is_ascii() {
        notation.number(number(word).filter(|number| number.fract() == 0.0)? as i64)
    } else {
        cell_of_character(word, notation)
    }
}

/// Whether a word is how a program prints a missing value.
pub fn is_null(word: &[u8]) -> bool {
    matches!(word, b"None" | b"null" | b"nan" | b"NaN")
}

/// Parses a number such as `5`, `12` or `-1`. Also accepts `5.0`, as spreadsheets write it, and
/// `5.000e+00`, as NumPy does.
pub fn number(word: &[u8]) -> Option<f64> {
    /// The length of `-12.000`.
    const LONGEST: usize = 7;
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_numeric = word.len() <= LONGEST
        && digits.first()?.is_ascii_digit()
        && !digits.starts_with(b"000")
        && digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    (is_numeric || has_a_small_exponent(word)).then(|| str::from_utf8(word).ok()?.parse().ok())?
}

/// Whether a word ends in `e+00` or `e+01`, as numbers below 100 do in scientific notation.
fn has_a_small_exponent(word: &[u8]) -> bool {
    matches!(word, [.., b'e', b'+', b'0', b'0' | b'1'])
}

/// Whether a word that is not a cell could be a board's sign for an empty cell: `x`, `X`, `b`,
/// `-1`, or a single character that is not a letter, a digit or a gap. Always false if the user
/// gave `symbols` for tic-tac-toe.
#[inline]
pub fn is_sign(word: &[u8], notation: &Notation) -> bool {
    let could_be_one = match *word {
        [byte] => matches!(byte, b'x' | b'X' | b'b') || byte.is_ascii_punctuation(),
        [b'-', ..] => number(word) == Some(-1.0),
        _ => is_one_symbol_outside_ascii(word),
    };
    could_be_one && notation.stated.is_none() && !is_gap(word, notation)
}

fn is_one_symbol_outside_ascii(word: &[u8]) -> bool {
    let character = str::from_utf8(word).ok().and_then(|word| word.parse::<char>().ok());
    character.is_some_and(|it| !it.is_alphanumeric() && !it.is_control())
}

/// Counts of the marks, empty cells, signs and strays in some text. In a sudoku, `53.*z 4.0` has
/// three marks, one empty cell, one sign and one stray.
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

    /// Counts a word as one cell if it can be one, as `12` can in a 16x16 sudoku. Otherwise counts
    /// each of its characters.
    pub fn of_word(word: &[u8], notation: &Notation) -> Self {
        // `1.000` and `003` also parse as numbers, but they are more likely to be several cells.
        let may_be_one = word.len() <= 2
            || (word.len() <= 4 && !matches!(word, [b'0', b'0'..=b'9', ..]))
            || has_a_small_exponent(word);
        if may_be_one {
            let whole = Self::of_one_cell(word, notation);
            if whole.strays == 0 || word.len() == 1 {
                return whole;
            }
        }
        let (marks, empties) = marks_and_empties(word, notation);
        if marks + empties == word.len() {
            Self { marks, empties, ..Self::NONE }
        } else if word.is_ascii() {
            word.iter().map(|byte| Self::of_one_cell(std::slice::from_ref(byte), notation)).sum()
        } else {
            characters(word).map(|character| Self::of_one_cell(character, notation)).sum()
        }
    }

    #[inline(always)]
    fn of_one_cell(word: &[u8], notation: &Notation) -> Self {
        match cell(word, notation) {
            Some(cell) => Self {
                marks: (cell != EMPTY).into(),
                empties: (cell == EMPTY).into(),
                ..Self::NONE
            },
            None if is_sign(word, notation) => Self { signs: 1, ..Self::NONE },
            None => Self { strays: 1, ..Self::NONE },
        }
    }

    /// How many cells there would be, if every character were meant as one.
    pub fn total(self) -> usize {
        self.marks + self.empties + self.signs + self.strays
    }

    /// Whether at most a quarter of the total are strays, which is few enough to be typing
    /// mistakes.
    pub fn has_few_strays(self) -> bool {
        4 * self.strays <= self.total()
    }
}

/// Counts the marks and the empty cells in a word. The loop is branch-free, because the CPU cannot
/// predict which cells have marks.
fn marks_and_empties(word: &[u8], notation: &Notation) -> (usize, usize) {
    let (mut cells, mut empties) = (0, 0);
    for role in word.iter().map(|&byte| notation.role(byte)) {
        cells += usize::from(role < PADDING);
        empties += usize::from(role == EMPTY);
    }
    (cells - empties, empties)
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

/// Whether `count` is at least two thirds of `expected`.
pub fn is_most_of(count: usize, expected: usize) -> bool {
    3 * count >= 2 * expected
}
