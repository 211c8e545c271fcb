//! Checks a single board with vector instructions. Each vector holds one row twice: the low half
//! has a bit for each digit from 1 to 8, and the high half has the bit for 9.

use fearless_simd::{Bytes as _, prelude::*, u8x16, u64x4};

use super::{BITS, CELLS, NINE, scalar, strays};
use crate::board::cells::Coding;
use crate::simd::{Bytes, Vector, dispatch, pick};

const NEXT_IN_BOX: [u8; 16] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0];
const LAST_IN_BOX: [u8; 16] = [2, 0, 1, 5, 3, 4, 8, 6, 7, 0, 0, 0, 0, 0, 0, 0];
const NEXT_BOX: [u8; 16] = [3, 4, 5, 6, 7, 8, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0];
/// A bitmask of the lanes that hold the nine columns, in both halves. The remaining lanes hold
/// copies of the ninth column.
const COLUMNS: u64 = 0x01FF_01FF;

#[inline(always)]
pub fn check<const FULL: bool, V: Vector>(
    simd: V,
    board: &[u8; CELLS],
    coding: Coding,
) -> Option<bool> {
    let rows = board.as_chunks().0;
    check_vector::<FULL, _>(simd, &std::array::from_fn(|row| &rows[row]), coding)
}

/// Checks one board whose rows are separate strings in memory. Returns `None` if a byte is not
/// recognised.
#[inline]
pub fn check_rows<const FULL: bool>(rows: &[&[u8; 9]; 9]) -> Option<bool> {
    dispatch!(
        simd => check_vector::<FULL, _>(simd, rows, Coding::Text),
        _ => scalar::check::<FULL>(&std::array::from_fn(|at| rows[at / 9][at % 9]), Coding::Text),
    )
}

#[inline(always)]
fn check_vector<const FULL: bool, V: Vector>(
    simd: V,
    rows: &[&[u8; 9]; 9],
    coding: Coding,
) -> Option<bool> {
    let zero = Bytes::splat(simd, 0);
    let bits = u8x16::load_array(simd, BITS).combine(u8x16::load_array(simd, NINE));
    let (mut columns, mut broken, mut stray) = (zero, zero, zero);
    for band in rows.as_chunks::<3>().0 {
        let mut in_band = zero;
        for row in band {
            let bytes = load_row(simd, row);
            stray |= strays(bytes, coding);
            let row = bits.swizzle_dyn_within_blocks(bytes & 15);
            // Comparing each of three items with the next, cyclically, covers all three pairs. That
            // applies to the three boxes of a row, and to the three columns of a box.
            let thirds = row | pick(row, NEXT_IN_BOX) | pick(row, LAST_IN_BOX);
            broken |= (thirds & pick(thirds, NEXT_BOX)) | (columns & row);
            columns |= row;
            in_band |= row;
        }
        broken |= in_band & pick(in_band, NEXT_IN_BOX);
    }
    if FULL {
        broken |= columns ^ u8x16::splat(simd, 0xFF).combine(u8x16::splat(simd, 1));
    }
    stray.simd_eq(0).all_true().then(|| !broken.simd_eq(0).to_bitmask() & COLUMNS == 0)
}

/// Loads the row into both halves of a vector.
///
/// Usually the row has just been copied, by an 8-byte store and a 1-byte store. The CPU can forward
/// those stores directly to loads of the same sizes, whereas a wider load would stall until they
/// reached the cache.
#[inline(always)]
fn load_row<V: Vector>(simd: V, row: &[u8; 9]) -> Bytes<V> {
    let [first @ .., last] = *row;
    let first: Bytes<V> = u64x4::splat(simd, u64::from_ne_bytes(first)).bitcast();
    let is_first = Bytes::from_fn(simd, |lane| (lane & 8) as u8).simd_eq(0);
    is_first.select(first, Bytes::splat(simd, last))
}
