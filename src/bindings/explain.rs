//! The Rust side of the `explain_` functions.

use pyo3::prelude::*;

use super::findings::{Describe, Facts};
use super::one_board::{BOARD, read, read_givens};
use super::options::{self, Keyword};
use super::rules::{RookRules, SudokuRules, TicTacToeRules};
use super::{errors, interrupt};
use crate::check::BatchCheck;
use crate::games::sudoku::solver::Limits;
use crate::games::{rook, sudoku, tic_tac_toe};

/// The GIL is worth releasing for a check that takes at least this many nanoseconds.
const WORTH_DETACHING: usize = 1000;

#[pyfunction]
pub fn sudoku_facts<'py>(
    board: &Bound<'py, PyAny>,
    givens: Option<&Bound<PyAny>>,
    unique: Keyword,
    timeout: Keyword,
    rules: &SudokuRules,
) -> Facts<'py> {
    let check =
        sudoku::Explain { sudoku: rules.0.clone(), unique: uniqueness_limits(unique, timeout)? };
    let givens = read_givens(givens, rules.0.notation())?;
    let cells = read(board, BOARD, rules.0.notation())?;
    match givens {
        Some(givens) => facts(board.py(), &check, [&cells, &givens]),
        None => facts(board.py(), &check, [&cells]),
    }
}

/// The limits of the search for a second solution, if `unique` asks for one.
pub fn uniqueness_limits(unique: Keyword, timeout: Keyword) -> PyResult<Option<Limits>> {
    let (unique, timeout) = (options::flag("unique", unique)?, options::timeout(timeout)?);
    Ok(unique.then_some(Limits::for_uniqueness(timeout)))
}

#[pyfunction]
pub fn tic_tac_toe_facts<'py>(board: &Bound<'py, PyAny>, rules: &TicTacToeRules) -> Facts<'py> {
    let cells = read(board, BOARD, rules.0.notation())?;
    facts(board.py(), &tic_tac_toe::Explain(rules.0.clone()), [&cells])
}

#[pyfunction]
pub fn rook_facts<'py>(board: &Bound<'py, PyAny>, rules: &RookRules) -> Facts<'py> {
    facts(board.py(), &rook::Explain(rules.0), [&read(board, BOARD, &rook::NOTATION)?])
}

/// Runs a check on one board, and returns its findings as a dictionary of report fields.
pub fn facts<'py, C: Describe<N>, const N: usize>(
    py: Python<'py>,
    check: &C,
    boards: [&[u8]; N],
) -> Facts<'py> {
    check.describe(py, boards, &detached_answer(py, check, boards)?)
}

/// Runs a check on one board, and releases the GIL if the check may be slow.
pub fn detached_answer<C: BatchCheck<N>, const N: usize>(
    py: Python,
    check: &C,
    boards: [&[u8]; N],
) -> PyResult<C::Answer> {
    let outcome = match check.nanoseconds() {
        ..WORTH_DETACHING => check.answer(boards, &|| false),
        _ => interrupt::detached(py, |stop| check.answer(boards, stop))?,
    };
    outcome.map_err(|failure| errors::failed(py, failure, None, check.notation()))
}
