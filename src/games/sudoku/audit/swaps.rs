//! A cheap way to prove that a clue is needed, which avoids about two in five of the searches for
//! redundant clues.
//!
//! Take the solution, and change the clue's cell from its symbol A to another symbol B. Each region
//! of that cell now has B twice, so change the other B in each of them to A. Keep swapping A and B
//! in this way until nothing repeats. The result is another valid grid. If this chain of swaps
//! touched no other clue, only the first clue rules that grid out, so the clue is needed.

use crate::board::cells::EMPTY;
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::bits::members;
use crate::games::sudoku::regions::Regions;

pub struct Swaps<'a> {
    side: usize,
    regions: &'a Regions,
    puzzle: &'a [u8],
    solution: &'a [u8],
    /// The cell that holds each symbol in each region of the solution, at index
    /// `region * side + symbol - 1`.
    holders: Vec<usize>,
    /// For each region, a bitmask of the symbols that appear in it as clues.
    clues: Vec<u32>,
    /// The cells of the chain that is being followed.
    chain: Vec<usize>,
}

impl<'a> Swaps<'a> {
    pub fn new(sudoku: &'a Sudoku, puzzle: &'a [u8], solution: &'a [u8]) -> Self {
        let (side, regions) = (sudoku.side(), sudoku.regions());
        let mut holders = vec![0; regions.list().len() * side];
        let mut clues = vec![0; regions.list().len()];
        for (number, region) in regions.list().iter().enumerate() {
            for &cell in &region.cells {
                holders[number * side + usize::from(solution[cell]) - 1] = cell;
                clues[number] |= 1 << puzzle[cell];
            }
        }
        let chain = Vec::with_capacity(2 * side);
        Self { side, regions, puzzle, solution, holders, clues, chain }
    }

    /// Returns true if a chain of swaps gives a second solution once the clue in `cell` is removed.
    /// A result of false proves nothing: the clue may still be needed.
    pub fn prove_the_need_for(&mut self, cell: usize) -> bool {
        let clues =
            self.regions.of_cell(cell).iter().map(|its| self.clues[usize::from(its.region)]);
        let unseen = clues.fold(((1 << self.side) - 1) << 1, |unseen, clues| unseen & !clues);
        members(unseen)
            .any(|other| self.meets_no_other_clue(cell, self.solution[cell] ^ other as u8))
    }

    /// Follows the chain of swaps from `start`, and returns whether it avoids every other clue.
    /// `swap` is the XOR of the two symbols, so XORing it with either gives the other.
    fn meets_no_other_clue(&mut self, start: usize, swap: u8) -> bool {
        self.chain.clear();
        self.chain.push(start);
        let mut followed = 0;
        while let Some(&cell) = self.chain.get(followed) {
            followed += 1;
            let symbol = usize::from(self.solution[cell] ^ swap);
            for its in self.regions.of_cell(cell) {
                let repeat = self.holders[usize::from(its.region) * self.side + symbol - 1];
                if repeat != start && self.puzzle[repeat] != EMPTY {
                    return false;
                }
                if !self.chain.contains(&repeat) {
                    self.chain.push(repeat);
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sudoku::Variant;

    /// A solution whose 1s and 3s can be swapped in cells 0, 2, 4 and 6, unless the diagonals are
    /// regions too.
    const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3];

    fn is_shown_needed(sudoku: &Sudoku, erased: &[usize]) -> bool {
        let mut puzzle = SOLUTION;
        erased.iter().for_each(|&cell| puzzle[cell] = EMPTY);
        Swaps::new(sudoku, &puzzle, &SOLUTION).prove_the_need_for(0)
    }

    #[test]
    fn the_last_clue_of_a_rectangle_is_needed() {
        let sudoku = Sudoku::new(2, 2, None).unwrap();
        assert!(is_shown_needed(&sudoku, &[2, 4, 6]));
        assert!(!is_shown_needed(&sudoku, &[2, 4]));
    }

    #[test]
    fn a_chain_runs_along_the_regions_of_a_variant() {
        let sudoku = Sudoku::new(2, 2, None).unwrap().with_variant(Variant::Diagonal).unwrap();
        assert!(!is_shown_needed(&sudoku, &[2, 4, 6]));
    }
}
