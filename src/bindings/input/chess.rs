//! Reads a python-chess board from its bitboards. Building its FEN would take forty times as long.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::board::cells::Coding;
use crate::board::notation::Notation;

/// Copies one character for each square. Returns `None` for anything but a python-chess board.
#[inline]
pub fn copy_cells(board: &Bound<PyAny>, notation: &Notation, squares: &mut [u8]) -> Option<Coding> {
    let is_builtin = board.is_instance_of::<PyString>()
        || board.is_instance_of::<PyList>()
        || board.is_instance_of::<PyTuple>();
    if !notation.quirks.has_fen || is_builtin || !inherits_board_fen(board)? {
        return None;
    }
    copy_pieces(board, squares.try_into().ok()?).ok().map(|()| Coding::Text)
}

/// Whether a board's `board_fen` method is the one that python-chess defines. If a subclass
/// overrides it, the board must be read through the override and not from its bitboards.
fn inherits_board_fen(board: &Bound<PyAny>) -> Option<bool> {
    static USUAL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (py, name) = (board.py(), intern!(board.py(), "board_fen"));
    let own = board.get_type().getattr_opt(name).ok()??;
    if USUAL.get(py).is_none() {
        // If python-chess has not been imported, it cannot have made this board.
        let modules = py.import("sys").ok()?.getattr("modules").ok()?.cast_into::<PyDict>().ok()?;
        let class = modules.get_item("chess").ok()??.getattr("BaseBoard").ok()?;
        let _ = USUAL.set(py, class.getattr(name).ok()?.unbind());
    }
    Some(own.is(USUAL.get(py)?))
}

fn copy_pieces(board: &Bound<PyAny>, squares: &mut [u8; 64]) -> PyResult<()> {
    let py = board.py();
    let kinds = [
        (intern!(py, "pawns"), b'p'),
        (intern!(py, "knights"), b'n'),
        (intern!(py, "bishops"), b'b'),
        (intern!(py, "rooks"), b'r'),
        (intern!(py, "queens"), b'q'),
        (intern!(py, "kings"), b'k'),
    ];
    // python-chess has `WHITE = True`. It numbers the squares from a1 and we number them from a8,
    // so `swap_bytes` reverses the ranks.
    let white = board.getattr(intern!(py, "occupied_co"))?.get_item(true)?;
    let white = white.extract::<u64>()?.swap_bytes();
    squares.fill(b'.');
    for (name, letter) in kinds {
        let mut pieces = board.getattr(name)?.extract::<u64>()?.swap_bytes();
        while pieces != 0 {
            let square = pieces.trailing_zeros();
            let is_white = white >> square & 1 == 1;
            squares[square as usize] = if is_white { letter.to_ascii_uppercase() } else { letter };
            pieces &= pieces - 1;
        }
    }
    Ok(())
}
