//! Runs the tuned path of a classic game on one Python object. Each function may decline a board by
//! returning `None`, and the caller then falls back to the general path.

#![allow(unsafe_code)]

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{borrowed, copy_cells, row_lists};
use crate::board::cells::Coding;
use crate::board::notation::Notation;
use crate::board::symbols::Symbols;
use crate::games::rook::{self, Rooks, bitboards};
use crate::games::sudoku::{CLASSIC_NOTATION, classic};
use crate::games::tic_tac_toe::{self, TicTacToe};
use crate::parse::{MAX_TEXT, fen, plain};

/// Whether a 9x9 sudoku is valid. With `FULL`, it must also have no empty cell.
#[inline(always)]
pub fn sudoku<const FULL: bool>(board: &Bound<PyAny>) -> Option<bool> {
    // SAFETY: `check_rows` runs no Python code, since it is in `games`, which does not use Python.
    let in_place = unsafe { borrowed::with_row_strings(board, classic::board::check_rows::<FULL>) };
    if let Some(verdict) = in_place {
        return verdict;
    } else if let Some(rows) = &row_lists::rows(board) {
        return classic::board::check_rows::<FULL>(&rows.each_ref());
    }
    with_cells(board, &CLASSIC_NOTATION, classic::check::<FULL>)
        .or_else(|| pasted_sudoku::<FULL>(board))
}

/// Whether a 9x9 sudoku that is written as an ordinary pasted grid is valid. With `FULL`, it must
/// also have no empty cell.
#[inline(never)]
fn pasted_sudoku<const FULL: bool>(board: &Bound<PyAny>) -> Option<bool> {
    let text = board.cast_exact::<PyString>().ok()?.to_str().ok()?.as_bytes();
    let mut cells = Vec::new();
    if text.len() > MAX_TEXT || !plain::grid(text, &CLASSIC_NOTATION, &mut cells) {
        return None;
    }
    classic::check::<FULL>(cells.first_chunk()?, Coding::Unsigned)
}

/// Whether a 9x9 sudoku is solved and keeps its givens.
#[inline(always)]
pub fn sudoku_with_givens(board: &Bound<PyAny>, givens: &Bound<PyAny>) -> Option<bool> {
    with_cells(board, &CLASSIC_NOTATION, |cells, coding| {
        let is_solved = classic::check::<true>(cells, coding)?;
        let keeps = |givens: &_, coding| classic::givens::keeps(cells, givens, coding);
        Some(is_solved & with_cells(givens, &CLASSIC_NOTATION, keeps)?)
    })
}

/// Whether a 3x3 position can occur in a real game.
#[inline(always)]
pub fn tic_tac_toe(board: &Bound<PyAny>) -> Option<bool> {
    with_cells(board, TicTacToe::CLASSIC.notation(), |cells, coding| {
        tic_tac_toe::classic::check(cells).filter(|_| coding == Coding::Text)
    })
}

/// Whether a 3x3 position that is written with these `symbols` can occur in a real game.
#[inline(always)]
pub fn tic_tac_toe_in(board: &Bound<PyAny>, symbols: Symbols) -> Option<bool> {
    with_cells(board, TicTacToe::CLASSIC.notation(), |cells, coding| {
        tic_tac_toe::classic::check_spelled(cells, symbols.bytes(coding), coding)
    })
}

/// How many pawns the rooks can capture.
#[inline(always)]
pub fn rook(board: &Bound<PyAny>, rooks: Rooks) -> Option<u8> {
    // SAFETY: `count_in_ranks` runs no Python code, since it is in `games`, which does not use
    // Python.
    let in_place = unsafe {
        borrowed::with_row_strings(board, |ranks| bitboards::count_in_ranks(ranks, rooks))
    };
    if let Some(count) = in_place {
        return count;
    } else if let Some(rows) = &row_lists::rows::<8>(board) {
        return bitboards::count(rows.as_flattened().first_chunk()?, rooks);
    }
    let count = |cells: &_, coding| match coding {
        Coding::Text => bitboards::count(cells, rooks),
        _ => None,
    };
    with_cells(board, &rook::NOTATION, count).or_else(|| {
        let text = board.cast_exact::<PyString>().ok()?.to_str().ok()?;
        bitboards::count(&fen::expand(text.as_bytes())?, rooks)
    })
}

/// Calls `check` on the cells of a board. A flat string is read in place, and the cells of any
/// other board are copied first.
#[inline(always)]
fn with_cells<const CELLS: usize, T>(
    board: &Bound<PyAny>,
    notation: &Notation,
    check: impl FnOnce(&[u8; CELLS], Coding) -> Option<T>,
) -> Option<T> {
    let mut copied;
    let (cells, coding) = match borrowed::text(board, CELLS) {
        Some(text) => (text.try_into().ok()?, Coding::Text),
        None => {
            copied = [0; CELLS];
            let coding = copy_cells(board, notation.shape, notation, &mut copied)?;
            (&copied, coding)
        }
    };
    check(cells, coding)
}
