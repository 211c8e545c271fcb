//! When a board is the solution of the puzzle that stands next to it.

use super::Waiting;
use crate::files::{Entry, continues};
use crate::parse::tokens::Tally;
use crate::vet::Job;

/// Whether a board is a full grid that stands next to a puzzle and keeps all its clues.
pub fn is_solution_of(board: &Waiting, puzzle: &Waiting) -> bool {
    let are_neighbours = follows(board, puzzle) || follows(puzzle, board);
    match (board.unpaired_full_grid(), puzzle.unpaired_puzzle()) {
        (Some(cells), Some(clues)) => are_neighbours && continues(cells, clues),
        _ => false,
    }
}

/// Whether a board that no puzzle has claimed is meant as the solution of the puzzle before it.
///
/// An unfinished solution is only recognised at this last step. Until then it may turn out to be an
/// easier version of the puzzle, with a solution of its own.
pub fn is_a_leftover_solution(board: &Waiting, puzzle: &Waiting) -> bool {
    let Some(clues) = puzzle.unpaired_puzzle() else { return false };
    let is_unfinished = board.unpaired_puzzle().is_some_and(|cells| continues(cells, clues));
    follows(board, puzzle)
        && (board.unpaired_full_grid().is_some() || board.is_a_damaged_solution || is_unfinished)
}

/// Whether a malformed entry's text, which is its first line, has a row's worth of digits and no empty cell. It may
/// lack one digit, since that may be the damage.
pub fn is_a_damaged_solution(entry: &Entry, job: &Job) -> bool {
    if entry.board.is_ok() || entry.solution.is_some() {
        return false;
    }
    let notation = job.notation();
    let first_line = Tally::of_line(entry.text.as_bytes(), notation);
    first_line.empties == 0 && first_line.marks + 1 >= notation.shape.width()
}

fn follows(later: &Waiting, earlier: &Waiting) -> bool {
    later.position == earlier.position + 1
}
