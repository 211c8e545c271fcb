//! The tuned solver for small sudokus with any regions: 4x4, 6x6, the variants and jigsaws.
//!
//! Each symbol's candidates are stored in one vector with a lane for each region, so that all the
//! regions are processed at once. [`tables`] defines that layout, [`deduce`] eliminates candidates,
//! and [`guess`] chooses where to branch.

mod deduce;
mod guess;
mod tables;

use fearless_simd::prelude::*;

use super::backtrack::{self, Candidates};
use super::search::{End, Search};
use crate::board::cells::EMPTY;
use crate::games::sudoku::Sudoku;
use crate::simd::Vector;
use guess::Guess;
use tables::{CellSet, CellSets, LANES, MAX_SIDE_IN_LANES, Tables};

/// Whether this solver supports the sudoku, which requires one lane for each region.
pub fn supports(sudoku: &Sudoku) -> bool {
    sudoku.regions().list().len() <= LANES
}

#[inline(always)]
pub fn solve<V: Vector>(
    simd: V,
    sudoku: &Sudoku,
    cells: &[u8],
    search: &mut Search,
) -> Result<(), End> {
    let tables = Tables::new(simd, sudoku.regions(), sudoku.side());
    backtrack::solve(Places::new(&tables, cells), search)
}

/// The cells in which each symbol can still go. Symbols are numbered from 0 here.
#[derive(Clone, Copy)]
struct Places<'a, V: Vector> {
    tables: &'a Tables<V>,
    /// The possible cells of each symbol, including those in which it has already been placed.
    of_symbol: [CellSet<V>; MAX_SIDE_IN_LANES],
    /// The cells in which no symbol has been placed.
    open: CellSet<V>,
    /// For each symbol, two bitmasks from the last search for locked candidates: the regions where
    /// it had exactly two places, and those where it had exactly three.
    locked: [[u32; 2]; MAX_SIDE_IN_LANES],
}

impl<'a, V: Vector> Places<'a, V> {
    #[inline(always)]
    fn new(tables: &'a Tables<V>, cells: &[u8]) -> Self {
        let none = CellSet::splat(tables.all_cells.simd, 0);
        let mut holding = [CellSets { itself: none, peers: none }; 1 + MAX_SIDE_IN_LANES];
        for (&cell, sets) in cells.iter().zip(&tables.cells) {
            holding[usize::from(cell)].itself |= sets.itself;
            holding[usize::from(cell)].peers |= sets.peers;
        }
        let (open, mut of_symbol) = (holding[usize::from(EMPTY)].itself, [none; MAX_SIDE_IN_LANES]);
        for (places, givens) in of_symbol.iter_mut().zip(&holding[1..=tables.side]) {
            *places = (open | givens.itself) & !givens.peers;
        }
        Self { tables, of_symbol, open, locked: [[0; 2]; MAX_SIDE_IN_LANES] }
    }

    /// Returns `N` sets: the cells that have at least one candidate, those that have at least two,
    /// and so on.
    #[inline(always)]
    fn tally<const N: usize>(&self) -> [CellSet<V>; N] {
        let mut at_least = [CellSet::splat(self.open.simd, 0); N];
        for &places in &self.of_symbol[..self.tables.side] {
            for count in (1..N).rev() {
                at_least[count] |= at_least[count - 1] & places;
            }
            at_least[0] |= places;
        }
        at_least
    }
}

impl<'a, V: Vector> Candidates for Places<'a, V> {
    type Guess = Guess<'a, V>;

    #[inline(always)]
    fn deduce(&mut self) -> bool {
        deduce::deduce(self)
    }

    #[inline(always)]
    fn choose(&self) -> Option<Self::Guess> {
        guess::choose(self)
    }

    #[inline(always)]
    fn assume(&mut self, guess: &Self::Guess) {
        // Removing the symbol from the cell's peers is enough: the next call to `deduce` then finds
        // the cell as a hidden single.
        self.of_symbol[guess.symbol] &= !guess.cell.peers;
    }

    #[inline(always)]
    fn rule_out(&mut self, guess: &Self::Guess) {
        self.of_symbol[guess.symbol] &= !guess.cell.itself;
    }

    #[inline(always)]
    fn cells(&self) -> Vec<u8> {
        let side = self.tables.side;
        let mut cells = vec![EMPTY; side * side];
        for (symbol, places) in (1..).zip(&self.of_symbol[..side]) {
            for (row, cells) in cells.chunks_mut(side).enumerate() {
                cells[places[row].trailing_zeros() as usize] = symbol;
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sudoku::Variant;
    use crate::simd::dispatch;

    /// The symbols that deduction leaves in a cell, or `None` after a contradiction.
    fn left<V: Vector>(simd: V, sudoku: &Sudoku, rows: &str, cell: usize) -> Option<Vec<u8>> {
        let side = sudoku.side();
        let mut cells: Vec<u8> =
            rows.bytes().filter_map(|byte| sudoku.notation().character(byte)).collect();
        cells.resize(side * side, EMPTY);
        let tables = Tables::new(simd, sudoku.regions(), side);
        let mut places = Places::new(&tables, &cells);
        places.deduce().then_some(())?;
        let is_left = |&symbol: &u8| {
            places.of_symbol[usize::from(symbol - 1)][cell / side] >> (cell % side) & 1 == 1
        };
        Some((1..=side as u8).filter(is_left).collect())
    }

    /// Without vector instructions this solver is not used, and there is nothing to check.
    fn assert_left(sudoku: &Sudoku, rows: &str, cell: usize, symbols: Option<&[u8]>) {
        dispatch!(simd => assert_eq!(left(simd, sudoku, rows, cell).as_deref(), symbols), _ => ());
    }

    fn six_by_six() -> Sudoku {
        Sudoku::new(2, 3, None).unwrap()
    }

    fn diagonal() -> Sudoku {
        Sudoku::CLASSIC.with_variant(Variant::Diagonal).unwrap()
    }

    #[test]
    fn a_naked_single_leaves_its_peers() {
        assert_left(&six_by_six(), "12345.", 35, Some(&[1, 2, 3, 4, 5]));
    }

    #[test]
    fn a_hidden_single_takes_its_cell() {
        assert_left(&six_by_six(), ".23... ...1..", 0, Some(&[1]));
    }

    #[test]
    fn a_cell_that_sees_every_place_of_a_symbol_loses_it() {
        // The top row has 8 and 9 in its corners, and the centre sees both along the diagonals.
        assert_left(&diagonal(), ".1234567.", 40, Some(&[1, 2, 3, 5, 6, 7]));
    }

    #[test]
    fn a_repeat_on_a_diagonal_is_a_contradiction() {
        assert_left(&diagonal(), &format!("5{}5", ".".repeat(79)), 0, None);
    }

    #[test]
    fn every_nine_by_nine_is_served() {
        assert!(supports(&Sudoku::CLASSIC.with_variant(Variant::Windoku).unwrap()));
        assert!(!supports(&Sudoku::new(3, 4, None).unwrap()));
    }
}
