//! Checks that each board keeps its givens. The cells are compared in place, so no transposition is
//! needed.

use fearless_simd::prelude::*;

use super::{CELLS, strays};
use crate::board::cells::{Coding, PackedCells};
use crate::check::UNSURE;
use crate::games::sudoku::CLASSIC_NOTATION;
use crate::simd::{Bytes, Vector, dispatch, look_up, read_ahead};

/// Updates the existing verdicts. A board that changed or erased a given gets 0 (false), and a
/// board whose givens contain an unrecognised byte gets [`UNSURE`]. A verdict that is already
/// [`UNSURE`] stays so.
pub fn check_tuned(boards: PackedCells, givens: PackedCells, verdicts: &mut [u8]) {
    let pairs = boards.bytes.as_chunks().0.iter().zip(givens.bytes.as_chunks().0).zip(verdicts);
    let amend = |verdict: &mut u8, kept: Option<bool>| {
        *verdict =
            kept.filter(|_| *verdict != UNSURE).map_or(UNSURE, |kept| *verdict & u8::from(kept));
    };
    dispatch!(
        simd => for ((board, puzzle), verdict) in pairs {
            read_ahead(puzzle, 0, CELLS);
            amend(verdict, keeps_vector(simd, board, puzzle, givens.coding));
        },
        _ => for ((board, puzzle), verdict) in pairs {
            amend(verdict, keeps_scalar(board, puzzle, givens.coding));
        },
    );
}

/// Returns whether a board keeps its givens, or `None` if the givens contain an unrecognised byte.
/// The board itself must already be known to be well formed.
#[inline]
pub fn keeps(board: &[u8; CELLS], givens: &[u8; CELLS], coding: Coding) -> Option<bool> {
    dispatch!(simd => keeps_vector(simd, board, givens, coding), _ => keeps_scalar(board, givens, coding))
}

/// The scalar version of [`keeps`]. `coding` applies only to the givens. The board's coding does
/// not matter, because a digit's low nibble is its value in every coding.
pub fn keeps_scalar(board: &[u8; CELLS], givens: &[u8; CELLS], coding: Coding) -> Option<bool> {
    board.iter().zip(givens).try_fold(true, |kept, (&byte, &given)| {
        let given = CLASSIC_NOTATION.byte(given, coding)?;
        Some(kept & ((given == 0) | (given == byte & 15)))
    })
}

#[inline(always)]
fn keeps_vector<V: Vector>(
    simd: V,
    board: &[u8; CELLS],
    givens: &[u8; CELLS],
    coding: Coding,
) -> Option<bool> {
    const IF_DIGIT: [u8; 16] = [0, 15, 15, 15, 15, 15, 15, 15, 15, 15, 0, 0, 0, 0, 0, 0];
    let (mut stray, mut changed) = (Bytes::splat(simd, 0), Bytes::splat(simd, 0));
    for start in [0, 32, CELLS - 32] {
        let given = Bytes::from_slice(simd, &givens[start..][..32]);
        let cell = Bytes::from_slice(simd, &board[start..][..32]);
        stray |= strays(given, coding);
        changed |= (given ^ cell) & look_up(&IF_DIGIT, given & 15);
    }
    stray.simd_eq(0).all_true().then(|| changed.simd_eq(0).all_true())
}
