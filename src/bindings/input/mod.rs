//! Reads boards from Python objects, arrays and Arrow columns. All the crate's `unsafe` code is in
//! this folder.

pub mod array;
pub mod arrow;
pub mod borrowed;
mod buffer;
mod chess;
pub mod feed;
pub mod frame;
pub mod interned;
pub mod numpy;
pub mod object;
pub mod row_lists;
pub mod shortcut;
pub mod tuned;

use pyo3::prelude::*;

use crate::board::cells::Coding;
use crate::board::notation::Notation;
use crate::board::shape::Shape;

/// Tries the tuned paths for reading a board. On success, `cells` holds one byte per cell and the
/// result is their coding. The bytes have not been validated. Any board may be declined, with
/// `None`.
///
/// `shape` is always `notation.shape`. It is passed separately so that it can be a compile-time
/// constant.
#[inline(always)]
fn copy_cells(
    board: &Bound<PyAny>,
    shape: Shape,
    notation: &Notation,
    cells: &mut [u8],
) -> Option<Coding> {
    borrowed::copy_cells(board, shape, cells)
        .or_else(|| numpy::copy_cells(board, notation, cells))
        .or_else(|| chess::copy_cells(board, notation, cells))
}

/// Calls `work` with `shape`. A separate copy of `work` is compiled for each common shape, so that
/// its loops can be unrolled.
#[inline(always)]
fn with_constant_shape<T>(shape: Shape, work: impl FnOnce(Shape) -> T) -> T {
    match *shape.axes() {
        [9, 9] => work(Shape::flat(9, 9)),
        [8, 8] => work(Shape::flat(8, 8)),
        [4, 4] => work(Shape::flat(4, 4)),
        [3, 3] => work(Shape::flat(3, 3)),
        _ => work(shape),
    }
}
