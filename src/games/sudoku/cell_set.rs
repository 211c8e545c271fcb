//! A set of a sudoku's cells that needs no allocation.

use std::array;
use std::ops::{BitAnd, Sub};

use crate::board::cells::EMPTY;
use crate::board::shape::MAX_SIDE;

/// The number of 64-bit words needed for the cells of the largest sudoku.
const WORDS: usize = (MAX_SIDE * MAX_SIDE).div_ceil(64);

/// ```
/// use boardcheck::games::sudoku::cell_set::CellSet;
///
/// let (puzzle, answer) = ([1, 0, 0, 4], [1, 2, 0, 3]);
/// let (givens, differing) = (CellSet::filled(&puzzle), CellSet::differing(&puzzle, &answer));
/// assert!((differing - givens).iter().eq([1]));
/// assert_eq!((differing & givens).len(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The cells that are not empty.
    pub fn filled(cells: &[u8]) -> Self {
        Self::differing(cells, &[EMPTY; 64 * WORDS][..cells.len()])
    }

    /// The cells in which two boards of one size differ. They are compared eight at a time.
    pub fn differing(one: &[u8], other: &[u8]) -> Self {
        let mut bytes = [[0; 8]; WORDS];
        let bits = bytes.as_flattened_mut();
        let ((ones, rest), (others, other_rest)) = (one.as_chunks(), other.as_chunks());
        for (bits, (&one, &other)) in bits.iter_mut().zip(ones.iter().zip(others)) {
            *bits = nonzero_bytes(u64::from_le_bytes(one) ^ u64::from_le_bytes(other));
        }
        let rest = rest.iter().zip(other_rest);
        bits[ones.len()] = rest.rfold(0, |bits, (one, other)| bits << 1 | u8::from(one != other));
        Self(bytes.map(u64::from_le_bytes))
    }

    pub fn len(self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Iterates over the cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..64 * WORDS).filter(move |cell| self.0[cell / 64] >> (cell % 64) & 1 == 1)
    }
}

/// Returns a bitmask of the bytes that are not zero. Every byte must be at most 127, which is true
/// of cell values.
fn nonzero_bytes(bytes: u64) -> u8 {
    let top_bits = (bytes + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080;
    // The multiplication gathers those eight bits into the top byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_differing_cells_are_found_at_every_size() {
        let mut rng = fastrand::Rng::with_seed(1);
        for cells in (4..=25).map(|side| side * side) {
            let one: Vec<_> = (0..cells).map(|_| rng.u8(..=25)).collect();
            let other: Vec<_> =
                one.iter().map(|&cell| if rng.bool() { cell } else { rng.u8(..=25) }).collect();
            let expected = (0..cells).filter(|&cell| one[cell] != other[cell]);
            assert!(CellSet::differing(&one, &other).iter().eq(expected));
        }
    }
}
