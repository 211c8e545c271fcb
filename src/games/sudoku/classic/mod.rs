//! The tuned path for 9x9 sudokus with the usual digits.
//!
//! When the `FULL` parameter is true, a board passes only if it also has no empty cell.

mod block;
pub mod board;
pub mod givens;
pub mod scalar;

use crate::board::cells::{Coding, PackedCells};
use crate::check::UNSURE;
use crate::simd::{Bytes, Vector, dispatch, look_up};

pub const CELLS: usize = 81;

/// The bit for each digit from 1 to 8. The index is the digit's low nibble, which is the same
/// whether the digit is stored as text or as a number.
pub(super) const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
/// The bit for the digit 9, which needs a second byte because [`BITS`] uses all eight bits.
pub(super) const NINE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// Returns whether one board is valid, or `None` if it has a byte that is not recognised.
#[inline]
pub fn check<const FULL: bool>(board: &[u8; CELLS], coding: Coding) -> Option<bool> {
    dispatch!(simd => board::check::<FULL, _>(simd, board, coding), _ => scalar::check::<FULL>(board, coding))
}

/// Writes a verdict for each board that the tuned path can decide. It checks 32 boards at a time if
/// the CPU has vector instructions.
pub fn check_tuned<const FULL: bool>(boards: PackedCells, verdicts: &mut [u8]) {
    let done = dispatch!(simd => block::check_tuned::<FULL, _>(simd, boards, verdicts), _ => 0);
    for (board, verdict) in boards.bytes.as_chunks().0.iter().zip(verdicts).skip(done) {
        *verdict = check::<FULL>(board, boards.coding).map_or(UNSURE, u8::from);
    }
}

/// Returns a non-zero lane for each byte that is not recognised as a digit or an empty cell.
#[inline(always)]
pub(super) fn strays<V: Vector>(bytes: Bytes<V>, coding: Coding) -> Bytes<V> {
    // For each low nibble, the only byte that is accepted with it. The low nibble of '.' is 14, and
    // that of '_' is 15.
    let spellings = match coding {
        Coding::Text => b"0123456789\0\0\0\0._",
        _ => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0],
    };
    bytes ^ look_up(spellings, bytes & 15)
}
