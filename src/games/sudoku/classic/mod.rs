//! The tuned path for 9x9 sudokus with the usual digits.
//!
//! With `FULL`, a board must also have no empty cell.

mod block;
pub mod board;
pub mod givens;
pub mod scalar;

use crate::board::cells::{Coding, PackedCells};
use crate::check::UNSURE;
use crate::simd::{Bytes, Vector, dispatch, look_up};

pub const CELLS: usize = 81;

/// The bit of each digit but 9, by its low nibble, which is the same in text and in numbers.
pub(super) const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
/// The bit of 9, which needs a byte of its own.
pub(super) const NINE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// Judges one board, or declines.
#[inline]
pub fn check<const FULL: bool>(board: &[u8; CELLS], coding: Coding) -> Option<bool> {
    dispatch!(simd => board::check::<FULL, _>(simd, board, coding), _ => scalar::check::<FULL>(board, coding))
}

/// Judges each board that it can, 32 at a time where there are vector instructions.
pub fn check_fast<const FULL: bool>(boards: PackedCells, verdicts: &mut [u8]) {
    let done = dispatch!(simd => block::check_fast::<FULL, _>(simd, boards, verdicts), _ => 0);
    for (board, verdict) in boards.bytes.as_chunks().0.iter().zip(verdicts).skip(done) {
        *verdict = check::<FULL>(board, boards.coding).map_or(UNSURE, u8::from);
    }
}

/// Not zero in each lane that is no cell.
#[inline(always)]
pub(super) fn strays<V: Vector>(bytes: Bytes<V>, coding: Coding) -> Bytes<V> {
    // The one byte that may have each low nibble: '.' ends in 14, and '_' in 15.
    let spellings = match coding {
        Coding::Text => b"0123456789\0\0\0\0._",
        _ => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0],
    };
    bytes ^ look_up(spellings, bytes & 15)
}
