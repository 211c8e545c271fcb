//! The tuned solver for the classic 9x9 rules, which prunes all cells and digits at once.
//!
//! [`layout`] arranges the candidates in vectors, [`deduce`] prunes them, and [`guess`] chooses
//! where to branch.

mod deduce;
mod guess;
mod layout;

use fearless_simd::prelude::*;

use super::backtrack::{self, Candidates};
use super::search::{End, Search};
use crate::board::cells::EMPTY;
use crate::games::sudoku::classic::CELLS;
use crate::simd::Vector;
use guess::Guess;
use layout::{ALL_DIGITS, Boxes, LANES, SLOTS, array};

#[inline(always)]
pub fn solve<V: Vector>(simd: V, cells: &[u8], search: &mut Search) -> Result<(), End> {
    backtrack::solve(Grid::new(simd, cells), search)
}

/// The candidates at each of the nine places in a box.
#[derive(Clone, Copy)]
struct Grid<V: Vector>([Boxes<V>; 9]);

impl<V: Vector> Grid<V> {
    #[inline(always)]
    fn new(simd: V, cells: &[u8]) -> Self {
        const CANDIDATES: [u16; 16] =
            [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        const { assert!(EMPTY == 0) };
        let mut slots = [[0; LANES]; 9];
        for (&cell, slot) in cells[..CELLS].iter().zip(SLOTS) {
            slots.as_flattened_mut()[slot] = CANDIDATES[usize::from(cell & 15)];
        }
        Self(array!(for place in 0..9 => Boxes::load_array(simd, slots[place])))
    }
}

impl<V: Vector> Candidates for Grid<V> {
    type Guess = Guess<V>;

    #[inline(always)]
    fn deduce(&mut self) -> bool {
        deduce::deduce(&mut self.0)
    }

    #[inline(always)]
    fn choose(&self) -> Option<Guess<V>> {
        guess::choose(&self.0)
    }

    #[inline(always)]
    fn assume(&mut self, guess: &Guess<V>) {
        self.0[guess.place] = guess.if_right;
    }

    #[inline(always)]
    fn rule_out(&mut self, guess: &Guess<V>) {
        self.0[guess.place] = guess.if_wrong;
    }

    #[inline(always)]
    fn cells(&self) -> Vec<u8> {
        // Digit `d` is bit `d - 1`, so counting the bits below it and adding 1 gives `d`.
        let digits = array!(for place in 0..9 => ((self.0[place] - 1).count_ones() + 1).to_array());
        SLOTS.iter().map(|&slot| digits.as_flattened()[slot] as u8).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::dispatch;

    /// The digits that deduction leaves in a cell, or `None` after a contradiction. A clue is a
    /// row, a column and a digit.
    fn left<V: Vector>(simd: V, clues: &[(usize, usize, u8)], cell: usize) -> Option<Vec<u8>> {
        let mut cells = [EMPTY; CELLS];
        clues.iter().for_each(|&(row, column, digit)| cells[9 * row + column] = digit);
        let mut grid = Grid::new(simd, &cells);
        let (place, lane) = (SLOTS[cell] / LANES, SLOTS[cell] % LANES);
        grid.deduce().then(|| (1..=9).filter(|d| grid.0[place][lane] >> (d - 1) & 1 == 1).collect())
    }

    /// Without vector instructions this solver is not used, and there is nothing to check.
    fn assert_left(clues: &[(usize, usize, u8)], cell: usize, digits: Option<&[u8]>) {
        dispatch!(simd => assert_eq!(left(simd, clues, cell).as_deref(), digits), _ => ());
    }

    #[test]
    fn a_clue_leaves_its_row_column_and_box() {
        assert_left(&[(0, 8, 1), (8, 0, 2), (1, 1, 9), (4, 4, 3)], 0, Some(&[3, 4, 5, 6, 7, 8]));
    }

    #[test]
    fn a_hidden_single_takes_its_cell() {
        assert_left(&[(1, 3, 7), (2, 6, 7), (3, 1, 7), (6, 2, 7)], 0, Some(&[7]));
    }

    #[test]
    fn a_digit_locked_in_a_triad_leaves_the_rest_of_the_row() {
        let clues = [(1, 0, 1), (1, 1, 2), (1, 2, 3), (2, 4, 9)];
        assert_left(&clues, 8, Some(&[1, 2, 3, 4, 5, 6, 7, 8]));
    }

    #[test]
    fn a_repeat_is_a_contradiction() {
        for (row, column) in [(0, 8), (8, 0), (1, 1)] {
            assert_left(&[(0, 0, 5), (row, column, 5)], 0, None);
        }
    }
}
