//! Applies naked singles, locked candidates and hidden singles. The only branches are those that
//! end the loop.
//!
//! Singles are detected only within boxes. The step for locked candidates propagates their effects
//! along the rows and columns.

use fearless_simd::prelude::*;

use super::layout::{Boxes, all_digits, array, others_in_band, others_in_stack, sum};
use crate::simd::{Vector, where_zero};

/// The digits that the three row triads of each box can hold, or its three column triads.
type Triads<V> = [Boxes<V>; 3];

/// Eliminates candidates until nothing changes. Returns false if it finds a contradiction.
#[inline(always)]
pub fn deduce<V: Vector>(candidates: &mut [Boxes<V>; 9]) -> bool {
    let mut grid = *candidates;
    let all = all_digits(grid[0].simd);
    // Candidates are only ever removed, so a box is unchanged if the sum of its bitmasks is.
    let mut before = sum(&grid);
    loop {
        let repeated = naked_singles(&mut grid);
        locked_candidates(&mut grid);
        let (rows, columns) = (row_triads(&grid), column_triads(&grid));
        let missing = all ^ any(rows);
        let hidden = !(at_least_two(rows) | at_least_two(columns));
        hidden_singles(&mut grid, hidden);
        if (repeated | missing).simd_eq(0).any_false() {
            return false;
        }
        let after = sum(&grid);
        if after.simd_eq(before).all_true() {
            *candidates = grid;
            return cells_are_sound(&grid, hidden);
        }
        before = after;
    }
}

/// If a cell has only one candidate, removes that digit from the rest of its box. Returns a
/// non-zero lane for each box in which two such cells have the same digit.
#[inline(always)]
fn naked_singles<V: Vector>(grid: &mut [Boxes<V>; 9]) -> Boxes<V> {
    let singles =
        array!(for place in 0..9 => grid[place] & where_zero(without_lowest(grid[place])));
    let placed = any(row_triads(&singles));
    *grid = array!(for place in 0..9 => grid[place] & !placed | singles[place]);
    placed ^ sum(&singles)
}

/// Removes a digit from a triad if placing it there would leave no way to place it in the other two
/// boxes of the band or of the stack.
#[inline(always)]
fn locked_candidates<V: Vector>(grid: &mut [Boxes<V>; 9]) {
    let rows = row_triads(grid);
    let rows = fitting(array!(for row in 0..3 => others_in_band(rows[row])));
    *grid = array!(for place in 0..9 => grid[place] & rows[place / 3]);

    let columns = column_triads(grid);
    let columns = fitting(array!(for column in 0..3 => others_in_stack(columns[column])));
    *grid = array!(for place in 0..9 => grid[place] & columns[place % 3]);
}

/// Returns the digits that fit each triad. Within a band, a digit appears once in each row and once
/// in each box. So it fits a triad only if the other two rows can hold it in the other two boxes,
/// one in each. The same applies to the columns of a stack.
#[inline(always)]
fn fitting<V: Vector>(other_boxes: [[Boxes<V>; 2]; 3]) -> Triads<V> {
    array!(for line in 0..3 => {
        let (one, another) = (other_boxes[(line + 1) % 3], other_boxes[(line + 2) % 3]);
        one[0] & another[1] | one[1] & another[0]
    })
}

/// Removes the other candidates from each cell that has a `hidden` digit, which is a digit that
/// fits in only one cell of its box.
#[inline(always)]
fn hidden_singles<V: Vector>(grid: &mut [Boxes<V>; 9], hidden: Boxes<V>) {
    *grid = array!(for place in 0..9 => grid[place] & (hidden | where_zero(grid[place] & hidden)));
}

/// Whether every cell has a candidate, and no cell has two hidden singles. These contradictions are
/// usually caught by the other checks, so it is faster to look for them once at the end than in
/// every iteration.
#[inline(always)]
fn cells_are_sound<V: Vector>(grid: &[Boxes<V>; 9], hidden: Boxes<V>) -> bool {
    let faults = array!(for place in 0..9 => {
        where_zero(grid[place]) | without_lowest(grid[place]) & hidden
    });
    (any(row_triads(&faults)) & all_digits(hidden.simd)).simd_eq(0).all_true()
}

#[inline(always)]
fn row_triads<V: Vector>(grid: &[Boxes<V>; 9]) -> Triads<V> {
    array!(for row in 0..3 => grid[3 * row] | grid[3 * row + 1] | grid[3 * row + 2])
}

#[inline(always)]
fn column_triads<V: Vector>(grid: &[Boxes<V>; 9]) -> Triads<V> {
    array!(for column in 0..3 => grid[column] | grid[column + 3] | grid[column + 6])
}

#[inline(always)]
fn any<V: Vector>([a, b, c]: Triads<V>) -> Boxes<V> {
    a | b | c
}

#[inline(always)]
fn at_least_two<V: Vector>([a, b, c]: Triads<V>) -> Boxes<V> {
    a & b | c & (a | b)
}

#[inline(always)]
fn without_lowest<V: Vector>(digits: Boxes<V>) -> Boxes<V> {
    digits & (digits - 1)
}
