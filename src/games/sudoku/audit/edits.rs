//! Tries edits of a single cell, to find the redundant clues and the edits that repair a puzzle.

use super::swaps::Swaps;
use super::{Auditor, clue_cells};
use crate::board::cells::EMPTY;
use crate::cancel::Halt;

/// An edit of one cell that leaves exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repair {
    pub cell: usize,
    /// The symbol to put in the cell, or [`EMPTY`] to erase its clue.
    pub symbol: u8,
}

impl Auditor<'_> {
    /// Given a puzzle with one solution, returns each clue that can be removed on its own without
    /// allowing a second solution.
    pub(super) fn redundant_clues(
        &self,
        puzzle: &[u8],
        solution: &[u8],
    ) -> Result<Vec<usize>, Halt> {
        let (mut swaps, mut redundant) = (Swaps::new(self.sudoku, puzzle, solution), Vec::new());
        for cell in clue_cells(puzzle) {
            if !swaps.prove_the_need_for(cell) && self.is_unique(&edited(puzzle, cell, EMPTY))? {
                redundant.push(cell);
            }
        }
        Ok(redundant)
    }

    /// Returns every repair of a puzzle that is not unique. `solutions` is empty if the puzzle has
    /// no solution, and otherwise holds two of its solutions.
    pub(super) fn repairs(
        &self,
        puzzle: &[u8],
        solutions: &[Vec<u8>],
    ) -> Result<Vec<Repair>, Halt> {
        let mut repairs = Vec::new();
        // If two symbols appear in no clue, swapping them turns any solution into another. An edit
        // adds at most one symbol, so no repair exists when three or more are missing.
        if self.symbols().filter(|symbol| !puzzle.contains(symbol)).count() > 2 {
            return Ok(repairs);
        }
        if !solutions.is_empty() {
            self.added_clues(puzzle, solutions, &mut repairs)?;
        }
        for cell in clue_cells(puzzle) {
            self.changed_clues(puzzle, cell, &mut repairs)?;
        }
        repairs.sort_unstable();
        Ok(repairs)
    }

    /// Finds the repairs that fill an empty cell.
    fn added_clues(
        &self,
        puzzle: &[u8],
        solutions: &[Vec<u8>],
        repairs: &mut Vec<Repair>,
    ) -> Result<(), Halt> {
        // If two solutions have the same symbol in a cell, adding it as a clue still allows both,
        // so that edit can be skipped without a search.
        let mut shared = vec![0; puzzle.len()];
        note_shared_symbols(&mut shared, solutions);
        for cell in (0..puzzle.len()).filter(|&cell| puzzle[cell] == EMPTY) {
            for symbol in self.symbols() {
                if shared[cell] & 1 << symbol == 0 {
                    let found = self.solutions(&edited(puzzle, cell, symbol))?;
                    note_shared_symbols(&mut shared, &found);
                    repairs.extend((found.len() == 1).then_some(Repair { cell, symbol }));
                }
            }
        }
        Ok(())
    }

    /// Finds the repairs that erase or change the clue in `cell`.
    fn changed_clues(
        &self,
        puzzle: &[u8],
        cell: usize,
        repairs: &mut Vec<Repair>,
    ) -> Result<(), Halt> {
        // Solve without the clue first. Whatever the clue is changed to, the solutions will be a
        // subset of these.
        match &self.solutions(&edited(puzzle, cell, EMPTY))?[..] {
            [] => {}
            [only] => repairs.extend([EMPTY, only[cell]].map(|symbol| Repair { cell, symbol })),
            _ => {
                for symbol in self.symbols().filter(|&symbol| symbol != puzzle[cell]) {
                    if self.is_unique(&edited(puzzle, cell, symbol))? {
                        repairs.push(Repair { cell, symbol });
                    }
                }
            }
        }
        Ok(())
    }

    fn symbols(&self) -> impl Iterator<Item = u8> {
        1..=self.sudoku.side() as u8
    }
}

fn edited(puzzle: &[u8], cell: usize, symbol: u8) -> Vec<u8> {
    let mut edited = puzzle.to_vec();
    edited[cell] = symbol;
    edited
}

/// If `solutions` has two entries, finds the cells where they have the same symbol, and sets that
/// symbol's bit in `shared` for each such cell.
fn note_shared_symbols(shared: &mut [u32], solutions: &[Vec<u8>]) {
    if let [one, other] = solutions {
        for (shared, (one, other)) in shared.iter_mut().zip(one.iter().zip(other)) {
            *shared |= u32::from(one == other) << one;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::BatchCheck;
    use crate::games::sudoku::{Sudoku, audit::Audit};

    fn repairs(puzzle: [u8; 16]) -> Vec<(usize, u8)> {
        let audit = Audit { sudoku: Sudoku::new(2, 2, None).unwrap(), timeout: None };
        let found = audit.answer([&puzzle], &|| false).unwrap();
        found.repairs.into_iter().map(|Repair { cell, symbol }| (cell, symbol)).collect()
    }

    #[test]
    fn any_clue_in_a_swappable_rectangle_mends_it() {
        let puzzle = [0, 2, 0, 4, 0, 4, 0, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        let added = [(0, 1), (0, 3), (2, 1), (2, 3), (4, 1), (4, 3), (6, 1), (6, 3)];
        assert_eq!(repairs(puzzle), added);
    }

    #[test]
    fn a_misprint_can_be_erased_or_put_right() {
        let puzzle = [2, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        assert_eq!(repairs(puzzle), [(0, EMPTY), (0, 1)]);
    }

    #[test]
    fn no_single_edit_repairs_an_empty_board() {
        assert!(repairs([EMPTY; 16]).is_empty());
    }
}
