//! The tuned path for a board that is lists of one-character strings.
//!
//! Since 3.11, CPython keeps the strings of the ASCII characters in one array. So a cell's address
//! says which character it is, and many addresses can be worked on at once.

#![allow(unsafe_code)]

use std::sync::OnceLock;

use fearless_simd::{Bytes as _, prelude::*, u8x64, u16x32, u32x16, u64x8};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::borrowed::items;
use crate::board::cells::PackedCells;
use crate::simd::{Bytes, LANES, Vector, dispatch};

/// The string of character `n` is at `first + n * size`. To divide by that size is to `shift` out
/// its zeros, and multiply by the `inverse` of the rest.
struct StringPool {
    first: u64,
    shift: u32,
    inverse: u16,
}

static ARRAY: OnceLock<StringPool> = OnceLock::new();

/// Finds the array, if this interpreter has one.
pub fn learn(py: Python) -> Option<()> {
    // The strings are never released, so their addresses cannot pass to other objects.
    let address = |code: char| PyString::new(py, &code.to_string()).into_ptr().addr() as u64;
    let addresses: Vec<_> = ('\0'..='\x7f').map(address).collect();
    let (first, size) = (addresses[0], u8::try_from(addresses[1].checked_sub(addresses[0])?).ok()?);
    addresses.iter().zip(0..).all(|(&its, n)| its == first + n * u64::from(size)).then_some(())?;
    let shift = size.trailing_zeros();
    let inverse =
        (1..=u16::MAX).step_by(2).find(|n| n.wrapping_mul((size >> shift).into()) == 1)?;
    ARRAY.set(StringPool { first, shift, inverse }).ok()
}

/// The rows of an 8x8 or a 9x9 as text. It may decline.
#[inline(always)]
pub fn rows<const SIDE: usize>(board: &Bound<PyAny>) -> Option<[[u8; SIDE]; SIDE]> {
    // SAFETY: from here on only types and addresses are looked at, which runs no Python code.
    let (board, array) = (unsafe { items(board, SIDE) }?, ARRAY.get()?);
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
        // The first eight cells of each row fill vectors as they lie. Any ninth comes after those.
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

    /// Only the low 16 bits of each offset into the array count here, so all are added to `far`.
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
