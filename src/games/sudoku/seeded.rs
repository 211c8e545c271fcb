//! Varied grids and puzzles for the unit tests.

use fastrand::Rng;

use super::Sudoku;
use super::solver::{Limits, Solutions};
use crate::board::cells::EMPTY;

/// Finds up to two solutions.
pub fn solve(sudoku: &Sudoku, cells: &[u8]) -> Solutions {
    sudoku.solve(cells, Limits::for_uniqueness(None), &|| false).unwrap()
}

pub fn solved_grid(sudoku: &Sudoku, rng: &mut Rng) -> Vec<u8> {
    let side = sudoku.side();
    loop {
        let mut clues = vec![EMPTY; side * side];
        (1..=side as u8).for_each(|symbol| clues[rng.usize(..side * side)] = symbol);
        if let Some(grid) = solve(sudoku, &clues).first.pop() {
            return grid;
        }
    }
}

/// Returns a puzzle that has exactly one solution, and would have more if any clue were removed.
pub fn minimal_puzzle(sudoku: &Sudoku, rng: &mut Rng) -> Vec<u8> {
    let solution = solved_grid(sudoku, rng);
    let (mut puzzle, mut cells) = (solution.clone(), Vec::from_iter(0..solution.len()));
    rng.shuffle(&mut cells);
    for cell in cells {
        puzzle[cell] = EMPTY;
        if solve(sudoku, &puzzle).count > 1 {
            puzzle[cell] = solution[cell];
        }
    }
    puzzle
}
