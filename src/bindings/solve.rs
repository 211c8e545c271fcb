//! The functions that search for the solutions of one sudoku.

use pyo3::prelude::*;

use super::one_board::{BOARD, read, search};
use super::options::{self, ABSENT, Keyword, SudokuOptions};
use crate::games::sudoku::solver::Limits;

/// Return how many solutions a sudoku has, stopping when the count reaches limit.
///
/// Use limit=2 to test for a unique solution. An invalid board has no solutions.
///
/// Args:
///     board, box, symbols, variant, regions: As in is_valid_sudoku.
///     limit: The count at which to stop, 1 or more.
///     timeout: The time limit for the search, in seconds.
///
/// Raises:
///     BoardError: The board is malformed.
///     TimeoutError: The time ran out.
///
/// >>> count_sudoku_solutions("." * 16, limit=1000, box=(2, 2))
/// 288
#[pyfunction]
#[pyo3(
    signature = (board, *, limit, timeout = ABSENT, r#box = ABSENT, symbols = ABSENT, variant = ABSENT, regions = ABSENT),
    text_signature = "(board, *, limit, timeout=None, box=(3, 3), symbols=None, variant=None, regions=None)"
)]
pub fn count_sudoku_solutions(
    board: &Bound<PyAny>,
    limit: &Bound<PyAny>,
    timeout: Keyword,
    r#box: Keyword,
    symbols: Keyword,
    variant: Keyword,
    regions: Keyword,
) -> PyResult<u64> {
    let (sudoku, limits) = (
        SudokuOptions { r#box, symbols, variant, regions }.rules()?,
        options::limits(limit, timeout)?,
    );
    let cells = read(board, BOARD, sudoku.notation())?;
    search(board.py(), |stop| sudoku.count_solutions(&cells, limits, stop))
}

/// Return one solution of a sudoku as row strings, or None if it has none.
///
/// Args:
///     board, box, symbols, variant, regions: As in is_valid_sudoku.
///     timeout: The time limit for the search, in seconds.
///
/// Raises:
///     BoardError: The board is malformed.
///     TimeoutError: The time ran out.
///
/// >>> solve_sudoku(["12..", "..1.", ".1.3", "4..."], box=(2, 2))
/// ['1234', '3412', '2143', '4321']
#[pyfunction]
#[pyo3(
    signature = (board, *, timeout = ABSENT, r#box = ABSENT, symbols = ABSENT, variant = ABSENT, regions = ABSENT),
    text_signature = "(board, *, timeout=None, box=(3, 3), symbols=None, variant=None, regions=None)"
)]
pub fn solve_sudoku(
    board: &Bound<PyAny>,
    timeout: Keyword,
    r#box: Keyword,
    symbols: Keyword,
    variant: Keyword,
    regions: Keyword,
) -> PyResult<Option<Vec<String>>> {
    let sudoku = SudokuOptions { r#box, symbols, variant, regions }.rules()?;
    let limits = Limits { solutions: 1, timeout: options::timeout(timeout)? };
    let cells = read(board, BOARD, sudoku.notation())?;
    let found = search(board.py(), |stop| sudoku.solve(&cells, limits, stop))?;
    Ok(found.first.first().map(|cells| sudoku.notation().write_rows(cells)))
}
