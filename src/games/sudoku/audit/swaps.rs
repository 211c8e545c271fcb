//! A quick proof that a clue is needed, which spares about two searches in five.
//!
//! Swap two symbols in one cell of a solution. Each region of that cell then has a repeat, which is
//! cured by swapping them in the repeat's other cell, and so on until the chain closes. The result
//! is another solution. If the chain has met no other clue, only the first cell's clue rules it
//! out.

use crate::board::cells::EMPTY;
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::bits::members;
use crate::games::sudoku::regions::Regions;

pub struct Swaps<'a> {
    side: usize,
    regions: &'a Regions,
    puzzle: &'a [u8],
    solution: &'a [u8],
    /// For each region in turn, the cell of each symbol in the solution.
    holders: Vec<usize>,
    /// For each region, a bit for each symbol that is a clue in it.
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

    /// Whether a swap gives a second solution once the clue in `cell` is gone. False proves
    /// nothing.
    pub fn show_need_of(&mut self, cell: usize) -> bool {
        let clues =
            self.regions.of_cell(cell).iter().map(|its| self.clues[usize::from(its.region)]);
        let unseen = clues.fold(((1 << self.side) - 1) << 1, |unseen, clues| unseen & !clues);
        members(unseen)
            .any(|other| self.meets_no_other_clue(cell, self.solution[cell] ^ other as u8))
    }

    /// Follows the chain from `start`. `swap` turns each of its two symbols into the other, by XOR.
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

    /// Its 1s and 3s can be swapped in cells 0, 2, 4 and 6, but not if the diagonals count.
    const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3];

    fn is_shown_needed(sudoku: &Sudoku, erased: &[usize]) -> bool {
        let mut puzzle = SOLUTION;
        erased.iter().for_each(|&cell| puzzle[cell] = EMPTY);
        Swaps::new(sudoku, &puzzle, &SOLUTION).show_need_of(0)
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
