//! The layout of a 9x9 board's candidates in nine vectors.
//!
//! There is one vector for each of the nine places in a box. Each lane belongs to one box, and
//! holds the bitmask of candidate digits for the cell at that place. So combining the cells of a
//! box needs no shuffles, and combining the boxes of a band or a stack needs two. The 16 lanes form
//! a 4x4 square, whose last row and column are unused and hold zero.
//!
//! A *triad* is the three cells that a box shares with a row or a column.

use fearless_simd::{Bytes as _, prelude::*, u16x16};

use crate::games::sudoku::classic::CELLS;
use crate::simd::{Bytes, Vector, pick};

/// A value for each box.
pub type Boxes<V> = u16x16<V>;

pub const LANES: usize = 16;
pub const ALL_DIGITS: u16 = 0o777;

/// The index of each cell in the nine vectors, when they are viewed as one flat array.
pub const SLOTS: [usize; CELLS] = {
    let (mut slots, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let (row, column) = (cell / 9, cell % 9);
        slots[cell] = (row % 3 * 3 + column % 3) * LANES + row / 3 * 4 + column / 3;
        cell += 1;
    }
    slots
};

/// A replacement for `std::array::from_fn`, which might not be inlined and would then be compiled
/// without the vector instructions.
macro_rules! array {
    (for $index:ident in 0..3 => $value:expr) => { array!($index [0 1 2] $value) };
    (for $index:ident in 0..9 => $value:expr) => { array!($index [0 1 2 3 4 5 6 7 8] $value) };
    ($index:ident [$($each:literal)*] $value:expr) => {
        [$({ let $index: usize = $each; $value }),*]
    };
}
pub(super) use array;

/// Returns a vector with every digit's bit set for each box, and zero in the unused lanes.
#[inline(always)]
pub fn all_digits<V: Vector>(simd: V) -> Boxes<V> {
    Boxes::load_array(simd, [1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0]) * ALL_DIGITS
}

/// For each box, the values of the two other boxes in its band.
#[inline(always)]
pub fn others_in_band<V: Vector>(boxes: Boxes<V>) -> [Boxes<V>; 2] {
    const NEXT: [u8; 16] = [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15];
    const LAST: [u8; 16] = [4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15];
    let bytes: Bytes<V> = boxes.bitcast();
    [pick(bytes, NEXT).bitcast(), pick(bytes, LAST).bitcast()]
}

/// For each box, the values of the two other boxes in its stack.
#[inline(always)]
pub fn others_in_stack<V: Vector>(boxes: Boxes<V>) -> [Boxes<V>; 2] {
    let [next, last] = V::rotate_three_quarters(boxes.bitcast());
    [next.bitcast(), last.bitcast()]
}

/// Adds up the nine places of each box. The additions form a tree, so that the CPU can run them in
/// parallel.
#[inline(always)]
pub fn sum<V: Vector>(places: &[Boxes<V>; 9]) -> Boxes<V> {
    let rows =
        array!(for row in 0..3 => places[3 * row] + places[3 * row + 1] + places[3 * row + 2]);
    rows[0] + rows[1] + rows[2]
}
