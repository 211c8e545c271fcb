//! When a board is the solution of the puzzle that stands next to it.

use super::Waiting;
use crate::files::{Entry, continues};
use crate::parse::tokens::Tally;
use crate::vet::Job;

/// Whether a board keeps all the clues of the puzzle next to it, and adds to them. A full grid may
/// stand on either side of the puzzle, but an unfinished one must follow it.
pub fn is_solution_of(board: &Waiting, puzzle: &Waiting) -> bool {
    let cells = if follows(board, puzzle) {
        board.unpaired_cells()
    } else if follows(puzzle, board) {
        board.unpaired_full_grid()
    } else {
        None
    };
    match (cells, puzzle.unpaired_puzzle()) {
        (Some(cells), Some(clues)) => continues(cells, clues),
        _ => false,
    }
}

/// Whether a board that no puzzle has claimed is meant as the solution of the puzzle before it.
pub fn is_a_leftover_solution(board: &Waiting, puzzle: &Waiting) -> bool {
    puzzle.unpaired_puzzle().is_some()
        && follows(board, puzzle)
        && (board.unpaired_full_grid().is_some() || board.is_a_damaged_solution)
}

/// Whether a malformed entry's first line has a row's worth of digits and no empty cell. It may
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
