//! The tuned path for a board that is a list of lists of one-character strings.
//!
//! Since 3.11, CPython keeps the one-character ASCII strings in a single array. A cell's address
//! therefore identifies its character, and SIMD can convert many addresses at once.

#![allow(unsafe_code)]

use std::sync::OnceLock;

use fearless_simd::{Bytes as _, prelude::*, u8x64, u16x32, u32x16, u64x8};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::borrowed::items;
use crate::board::cells::PackedCells;
use crate::simd::{Bytes, LANES, Vector, dispatch};

/// The location of CPython's array of one-character strings. The string for character code `n` is
/// at the address `first + n * size`, where `size` is the size of one string object.
///
/// Recovering `n` needs a division by `size`. That is done by shifting right by `shift`, the number
/// of trailing zero bits in `size`, and multiplying by `inverse`, the inverse of the remaining odd
/// factor modulo 2^16.
struct StringPool {
    first: u64,
    shift: u32,
    inverse: u16,
}

static POOL: OnceLock<StringPool> = OnceLock::new();

/// Locates the array of one-character strings, if this interpreter has one.
pub fn learn(py: Python) -> Option<()> {
    // The references are leaked, so these addresses can never be reused for other objects.
    let address = |code: char| PyString::new(py, &code.to_string()).into_ptr().addr() as u64;
    let addresses: Vec<_> = ('\0'..='\x7f').map(address).collect();
    let (first, size) = (addresses[0], u8::try_from(addresses[1].checked_sub(addresses[0])?).ok()?);
    addresses.iter().zip(0..).all(|(&its, n)| its == first + n * u64::from(size)).then_some(())?;
    let shift = size.trailing_zeros();
    let inverse =
        (1..=u16::MAX).step_by(2).find(|n| n.wrapping_mul((size >> shift).into()) == 1)?;
    POOL.set(StringPool { first, shift, inverse }).ok()
}

/// Returns the rows of an 8x8 or 9x9 board as text, or `None` if this path cannot read the board.
#[inline(always)]
pub fn rows<const SIDE: usize>(board: &Bound<PyAny>) -> Option<[[u8; SIDE]; SIDE]> {
    // SAFETY: from here on only types and addresses are looked at, which runs no Python code.
    let (board, array) = (unsafe { items(board, SIDE) }?, POOL.get()?);
    let rows = board.as_slice();
    // SAFETY: as above.
    unsafe { items(&rows[0], SIDE) }
        .filter(|first| first.as_slice()[0].is_exact_instance_of::<PyString>())?;
    dispatch!(simd => array.rows(simd, rows), _ => None)
}

impl StringPool {
    #[inline(always)]
    fn rows<const SIDE: usize, V: Vector>(
        &self,
        simd: V,
        lists: &[Bound<PyAny>],
    ) -> Option<[[u8; SIDE]; SIDE]> {
        // The first eight cells of each row are stored row after row, which fills whole vectors. On
        // a 9x9 board, the ninth cells of all the rows come after them.
        let place =
            |row: usize, column: usize| if column < 8 { 8 * row + column } else { 8 * SIDE + row };
        let (mut addresses, mut cells) = ([self.first; 3 * LANES], [0; 3 * LANES]);
        for (row, list) in lists[..SIDE].iter().enumerate() {
            // SAFETY: only the addresses of the items are copied, which runs no Python code.
            let items = unsafe { items(list, SIDE) }?;
            for (column, item) in items.as_slice()[..SIDE].iter().enumerate() {
                addresses[place(row, column)] = item.as_ptr().addr() as u64;
            }
        }
        let mut far = u64x8::splat(simd, 0);
        let vectors = addresses.as_chunks().0.iter().zip(cells.as_chunks_mut().0);
        for (addresses, cells) in vectors.take((SIDE * SIDE).div_ceil(LANES)) {
            self.characters(addresses, &mut far).store_array(cells);
        }
        let mut rows = [[0; SIDE]; SIDE];
        for (at, row) in rows.iter_mut().enumerate() {
            row[..8].copy_from_slice(&cells[8 * at..][..8]);
            row[SIDE - 1] = cells[place(at, SIDE - 1)];
        }
        (far >> u16::BITS).simd_eq(0).all_true().then_some(rows)
    }

    /// Converts the addresses of strings to their characters. This uses only the low 16 bits of
    /// each offset into the array, so the full offsets are ORed into `far`. The caller must check
    /// that `far` has no higher bit set.
    #[inline(always)]
    fn characters<V: Vector>(&self, addresses: &[u64; LANES], far: &mut u64x8<V>) -> Bytes<V> {
        let mut offsets = [u32x16::splat(far.simd, 0); 4];
        for (offsets, addresses) in offsets.iter_mut().zip(addresses.as_chunks().0) {
            let whole = u64x8::load_array_ref(far.simd, addresses) - self.first;
            (*offsets, *far) = (whole.bitcast(), *far | whole);
        }
        let [a, b, c, d] = offsets;
        let offsets =
            a.unzip_low(b).bitcast::<u16x32<V>>().unzip_low(c.unzip_low(d).bitcast::<u16x32<V>>());
        let codes = ((offsets >> self.shift) * self.inverse).min(u16::from(PackedCells::UNFIT));
        let (low, high) = codes.bitcast::<u8x64<V>>().split();
        low.unzip_low(high)
    }
}
