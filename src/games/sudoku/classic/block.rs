//! Checks 32 boards at once. They are transposed so that each vector holds one cell of every board,
//! with one board in each lane.
//!
//! The digits of a region take two bytes: a bitmask for 1 to 8, and a count that also tracks the
//! nines. This kernel takes less than half the time of `check::by_region`, which handles any size.

use fearless_simd::prelude::*;

use super::{BITS, CELLS, strays};
use crate::board::cells::{Coding, PackedCells};
use crate::check::UNSURE;
use crate::simd::{Bytes, LANES, Vector, look_up, read_ahead, transpose};

/// What each digit adds to [`Digits::count`], indexed by the digit's low nibble. The bitmask has no
/// bit left for 9, so nines are counted separately, in the high nibble of the count.
const COUNTS: [u8; 16] = [0, 1, 1, 1, 1, 1, 1, 1, 1, ONE_NINE, 0, 0, 0, 0, 0, 0];
const ONE_NINE: u8 = 16;

/// The digits found in a group of cells, for each of 32 boards.
#[derive(Clone, Copy)]
struct Digits<V: Vector> {
    bits: Bytes<V>,
    count: Bytes<V>,
}

impl<V: Vector> Digits<V> {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.bits |= other.bits;
        self.count += other.count;
    }

    /// Given the digits of a whole row, column or box, returns a non-zero lane for each board that
    /// repeats one. A repeat shows as more digits from 1 to 8 than there are set bits, or as more
    /// than one nine. With `FULL`, a missing digit also makes the lane non-zero.
    #[inline(always)]
    fn flaws<const FULL: bool>(self) -> Bytes<V> {
        match FULL {
            true => !self.bits | (self.count ^ (8 + ONE_NINE)),
            false => (self.count - self.bits.count_ones()) & !ONE_NINE,
        }
    }
}

/// Checks the boards in complete blocks of 32, and returns how many boards that covers.
#[inline(always)]
pub fn check_tuned<const FULL: bool, V: Vector>(
    simd: V,
    boards: PackedCells,
    verdicts: &mut [u8],
) -> usize {
    let blocks =
        boards.bytes.as_chunks::<{ LANES * CELLS }>().0.iter().zip(verdicts.as_chunks_mut().0);
    let (done, mut cells) = (blocks.len() * LANES, [Bytes::splat(simd, 0); CELLS]);
    for (block, verdicts) in blocks {
        for (tile, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            read_ahead(&block[tile * block.len() / 5..], 0, block.len() / 5);
            *cells = transpose(simd, &block[16 * tile..], CELLS);
        }
        cells[CELLS - 1] = transpose(simd, &block[CELLS - 16..], CELLS)[15];
        let judged = match boards.coding {
            Coding::Text => check::<FULL, true, _>(simd, &cells),
            _ => check::<FULL, false, _>(simd, &cells),
        };
        judged.store_array(verdicts);
    }
    done
}

/// Returns the verdicts for 32 transposed boards, one in each lane.
#[inline(always)]
fn check<const FULL: bool, const IS_TEXT: bool, V: Vector>(
    simd: V,
    cells: &[Bytes<V>; CELLS],
) -> Bytes<V> {
    let zero = Bytes::splat(simd, 0);
    let (mut stray, mut greatest, mut broken) = (zero, zero, zero);
    let none = Digits { bits: zero, count: zero };
    let mut columns = [none; 9];
    for band in cells.as_chunks::<27>().0 {
        let mut rows = [none; 3];
        for (stack, columns) in columns.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let mut in_box = none;
            for (row, in_row) in rows.iter_mut().enumerate() {
                let mut third = none;
                for (column, in_column) in columns.iter_mut().enumerate() {
                    let mut cell = band[9 * row + 3 * stack + column];
                    if IS_TEXT {
                        stray |= strays(cell, Coding::Text);
                        cell &= 15;
                    } else {
                        greatest = greatest.max(cell);
                    }
                    let digit =
                        Digits { bits: look_up(&BITS, cell), count: look_up(&COUNTS, cell) };
                    third.add(digit);
                    in_column.add(digit);
                }
                in_row.add(third);
                in_box.add(third);
            }
            broken |= in_box.flaws::<FULL>();
        }
        for row in rows {
            broken |= row.flaws::<FULL>();
        }
    }
    for column in columns {
        broken |= column.flaws::<FULL>();
    }
    let verdicts = broken.simd_eq(0).select(zero + 1, zero);
    (stray | greatest.saturating_sub(9)).simd_eq(0).select(verdicts, zero + UNSURE)
}
