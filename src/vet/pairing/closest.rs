//! Matching the full grids that are left to the puzzles whose clues they keep best.
//!
//! This is how a solution with a slip finds its puzzle, which then gets a precise message instead of
//! being unverified. It compares every grid with every puzzle, so it is skipped if many are left.

use std::cmp::Reverse;

use super::{Pair, Waiting};
use crate::board::cells::EMPTY;
use crate::cancel::{Cancel, Stop};
use crate::files::{Refusal, clues_kept};

/// This is 2,000 puzzles against 2,000 grids, which takes about a tenth of a second.
const MOST_COMPARISONS: usize = 4_000_000;

/// A grid that may be meant as a puzzle's solution. The best candidate sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    thousandths_of_clues_kept: Reverse<usize>,
    distance: usize,
    puzzle: usize,
    solution: usize,
}

/// The best matches choose first. It fails only if it is stopped.
pub fn pairs(waiting: &[Waiting], stop: Stop) -> Result<Vec<Pair>, Refusal> {
    let mut candidates = candidates(waiting, stop)?;
    candidates.sort_unstable();
    let mut is_paired = vec![false; waiting.len()];
    let mut pairs = Vec::new();
    for Candidate { puzzle, solution, .. } in candidates {
        if !is_paired[puzzle] && !is_paired[solution] {
            (is_paired[puzzle], is_paired[solution]) = (true, true);
            pairs.push(Pair { puzzle, solution });
        }
    }
    Ok(pairs)
}

fn candidates(waiting: &[Waiting], stop: Stop) -> Result<Vec<Candidate>, Refusal> {
    let puzzles = places_and_cells(waiting, Waiting::unpaired_puzzle);
    let grids = places_and_cells(waiting, Waiting::unpaired_full_grid);
    if puzzles.len().saturating_mul(grids.len()) > MOST_COMPARISONS {
        return Ok(Vec::new());
    }
    let cancel = Cancel::new(stop);
    let mut candidates = Vec::new();
    for &(puzzle, clues) in &puzzles {
        if cancel.is_requested(grids.len() * clues.len()) {
            return Err(Refusal::interrupted());
        }
        let all_clues = clues.iter().filter(|&&cell| cell != EMPTY).count();
        for &(solution, cells) in &grids {
            if let Some(kept) = clues_kept(cells, clues) {
                let thousandths = (1000 * kept).checked_div(all_clues).unwrap_or(1000);
                candidates.push(Candidate {
                    thousandths_of_clues_kept: Reverse(thousandths),
                    distance: puzzle.abs_diff(solution),
                    puzzle,
                    solution,
                });
            }
        }
    }
    Ok(candidates)
}

fn places_and_cells(
    waiting: &[Waiting],
    cells_of: fn(&Waiting) -> Option<&[u8]>,
) -> Vec<(usize, &[u8])> {
    waiting.iter().enumerate().filter_map(|(place, each)| Some((place, cells_of(each)?))).collect()
}
