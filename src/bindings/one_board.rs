//! The steps that the single-board functions share: reading the board, and running a search on it.

use pyo3::prelude::*;

use super::input::object;
use super::{errors, interrupt};
use crate::board::fault::Origin;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};

pub const BOARD: Origin = Origin::Argument("board");
pub const GIVENS: Origin = Origin::Argument("givens");

/// Returns the cells of a board, or raises if the board is malformed.
pub fn read(board: &Bound<PyAny>, origin: Origin, notation: &Notation) -> PyResult<Vec<u8>> {
    object::cells(board, notation)
        .map_err(|error| errors::raise(board.py(), error, origin, notation))
}

/// Returns the cells of the givens, if there are any. Call this before reading the board, so that
/// errors are reported in the same order as in a batch.
pub fn read_givens(
    givens: Option<&Bound<PyAny>>,
    notation: &Notation,
) -> PyResult<Option<Vec<u8>>> {
    givens.map(|givens| read(givens, GIVENS, notation)).transpose()
}

/// Runs a search for a single-board function, with the GIL released.
pub fn search<R: Send>(
    py: Python,
    work: impl FnOnce(Stop) -> Result<R, Halt> + Send,
) -> PyResult<R> {
    interrupt::detached(py, work)?.map_err(|halt| errors::halted(halt, BOARD))
}
