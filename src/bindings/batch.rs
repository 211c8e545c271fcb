//! The Rust side of the functions in `boardcheck.batch`.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::batch_loop::{Array, BatchOptions, answer_array, answer_in_stretches, masked};
use super::input::array::Output;
use super::input::feed::Batch;
use super::one_board::{GIVENS, read};
use super::options::{self, Keyword};
use super::rules::{RookRules, SudokuRules, TicTacToeRules};
use crate::batch::one_puzzle::OnePuzzle;
use crate::games::sudoku::Solved;
use crate::games::sudoku::solver::{Count, Solve};

#[pyfunction]
pub fn batch_is_valid_sudoku<'py>(
    boards: Batch<'py>,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    answer_array(&rules.0, [boards], BatchOptions::new(errors, threads)?)
}

/// The `givens` argument of a batch function: the puzzles that the boards are answers to.
#[derive(FromPyObject)]
pub enum Givens<'py> {
    /// One puzzle that all the answers share.
    One(Bound<'py, PyString>),
    Many(Batch<'py>),
}

/// If `are_answers` is true, `boards` is always treated as a batch, even if its entries together
/// could be read as a single board.
#[pyfunction]
pub fn batch_is_solved_sudoku<'py>(
    boards: Batch<'py>,
    givens: Option<Givens<'py>>,
    are_answers: bool,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    let solved = Solved(&rules.0);
    let options =
        BatchOptions { may_be_one_board: !are_answers, ..BatchOptions::new(errors, threads)? };
    match givens {
        None => answer_array(&solved, [boards], options),
        Some(Givens::One(puzzle)) => {
            let puzzle = read(&puzzle, GIVENS, rules.0.notation())?;
            answer_array(&OnePuzzle::new(solved, puzzle), [boards], options)
        }
        Some(Givens::Many(givens)) => answer_array(&solved, [boards, givens], options),
    }
}

#[pyfunction]
pub fn batch_solve_sudoku<'py>(
    boards: Batch<'py>,
    timeout: Keyword,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    let (solve, options) =
        (Solve(&rules.0, options::timeout(timeout)?), BatchOptions::new(errors, threads)?);
    let cells = rules.0.notation().shape.cells();
    let mut solutions =
        Output::<u8>::zeros(boards.argument.py(), boards.len.saturating_mul(cells))?;
    let finished = answer_in_stretches(&solve, [boards], options, |range, found| {
        let rows = solutions.slice(range.start * cells..range.end * cells)?.chunks_exact_mut(cells);
        // The row of a board without a solution keeps its zeros.
        rows.zip(found).for_each(|(row, solution)| row[..solution.len()].copy_from_slice(solution));
        Ok(())
    })?;
    let as_rows = |flat: Bound<'py, PyAny>| flat.call_method1("reshape", (finished.boards, cells));
    let mask = finished.mask.as_ref().map(|mask| as_rows(mask.call_method1("repeat", (cells,))?));
    masked(as_rows(solutions.finish(finished.boards * cells)?)?, mask.transpose()?, 0)
}

#[pyfunction]
pub fn batch_count_sudoku_solutions<'py>(
    boards: Batch<'py>,
    limit: &Bound<PyAny>,
    timeout: Keyword,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    let count = Count(&rules.0, options::limits(limit, timeout)?);
    answer_array(&count, [boards], BatchOptions::new(errors, threads)?)
}

#[pyfunction]
pub fn batch_valid_tic_tac_toe<'py>(
    boards: Batch<'py>,
    rules: &TicTacToeRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    answer_array(&rules.0, [boards], BatchOptions::new(errors, threads)?)
}

#[pyfunction]
pub fn batch_num_rook_captures<'py>(
    boards: Batch<'py>,
    rules: &RookRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    answer_array(&rules.0, [boards], BatchOptions::new(errors, threads)?)
}
