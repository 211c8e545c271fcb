//! The symbols that the user has chosen for X, for O and for an empty cell.

use crate::board::cells::{Coding, EMPTY, PackedCells};

/// Three different symbols, in the order of [`Symbols::CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbols {
    Numbers([i64; 3]),
    /// Letters match in either case.
    Characters([char; 3]),
}

impl Symbols {
    /// The cell values of X, O and an empty cell.
    pub const CELLS: [u8; 3] = [1, 2, EMPTY];

    /// Returns `None` unless the three numbers are distinct and an `f64` can hold each one exactly.
    pub fn numbers(numbers @ [x, o, empty]: [i64; 3]) -> Option<Self> {
        let are_exact = numbers.iter().all(|n| n.unsigned_abs() < 1 << f64::MANTISSA_DIGITS);
        (x != o && x != empty && o != empty && are_exact).then_some(Self::Numbers(numbers))
    }

    /// Returns `None` if two of the characters are equal, ignoring case, or if any of them is a
    /// control code.
    pub fn characters(characters: [char; 3]) -> Option<Self> {
        let [x, o, empty] = characters;
        let repeats = are_alike(x, o) || are_alike(x, empty) || are_alike(o, empty);
        let has_control = characters.iter().any(|character| character.is_control());
        (!repeats && !has_control).then_some(Self::Characters(characters))
    }

    pub fn cell_of_number(self, number: i64) -> Option<u8> {
        let Self::Numbers(numbers) = self else { return None };
        Some(Self::CELLS[numbers.iter().position(|&each| each == number)?])
    }

    pub fn cell_of_character(self, character: char) -> Option<u8> {
        let Self::Characters(characters) = self else { return None };
        Some(Self::CELLS[characters.iter().position(|&each| are_alike(each, character))?])
    }

    /// The byte that represents each symbol in this coding, or `None` for a symbol that has no such
    /// byte. For example, as text the numbers `(1, -1, 0)` give `'1'`, `None` and `'0'`.
    pub fn bytes(self, coding: Coding) -> [Option<u8>; 3] {
        let of_number = |number: i64| match coding {
            Coding::Text => (0..=9).contains(&number).then(|| b'0' + number as u8),
            Coding::Unsigned => u8::try_from(number).ok(),
            _ => PackedCells::SIGNED.contains(&number).then_some(number as u8),
        };
        match (self, coding) {
            (_, Coding::Cells) => Self::CELLS.map(Some),
            (Self::Numbers(numbers), _) => numbers.map(of_number),
            (Self::Characters(characters), _) => characters
                .map(|each| (each.is_ascii() && coding == Coding::Text).then_some(each as u8)),
        }
    }
}

fn are_alike(one: char, other: char) -> bool {
    one.to_lowercase().eq(other.to_lowercase())
}
