//! Chooses the cell to guess at. Among the open (unsolved) cells with the fewest candidates, it
//! picks the one with the most open peers, which are the cells in the same row, column or box.

use fearless_simd::{Bytes as _, prelude::*};

use super::layout::{Boxes, array, others_in_band, others_in_stack};
use crate::simd::{Vector, look_up};

/// A guess that a cell holds its lowest candidate. It stores the new value of the vector at `place`
/// for both cases: if the guess is right, and if it is wrong.
pub struct Guess<V: Vector> {
    pub place: usize,
    pub if_right: Boxes<V>,
    pub if_wrong: Boxes<V>,
}

/// A cell's score packs three fields, from most to least significant: its tightness, its number of
/// open peers, and its place in its box.
const TIGHTNESS_SHIFT: u32 = 12;
const PEERS_SHIFT: u32 = 4;

/// A cell's tightness, indexed by its number of candidates: the fewer candidates, the tighter.
/// Solved cells and unused lanes get 0.
const TIGHTNESS: [u8; 16] = [0, 0, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0, 0, 0];

/// The best guess, or `None` if no cell is open.
#[inline(always)]
pub fn choose<V: Vector>(grid: &[Boxes<V>; 9]) -> Option<Guess<V>> {
    let simd = grid[0].simd;
    let tightness: [Boxes<V>; 9] = array!(for place in 0..9 => {
        look_up(&TIGHTNESS, grid[place].count_ones().bitcast()).bitcast()
    });
    let peers = count_peers(array!(for place in 0..9 => tightness[place].min(1)));
    let mut best_in_box = Boxes::splat(simd, 0);
    for place in 0..9 {
        let score = tightness[place] << TIGHTNESS_SHIFT | peers[place] << PEERS_SHIFT;
        best_in_box = best_in_box.max(score | place as u16);
    }
    let best = best_in_box.reduce_max();
    if best >> TIGHTNESS_SHIFT == 0 {
        return None;
    }

    let place = usize::from(best % (1 << PEERS_SHIFT));
    let lane = best_in_box.simd_eq(best).to_bitmask().trailing_zeros() as u16;
    let lanes = Boxes::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    // `chosen` is all ones (that is, -1) in the chosen lane and 0 in the others, so
    // `x & (x + chosen)` clears the lowest set bit in that lane only.
    let chosen = lanes.simd_eq(lane).to_vector().cast_unsigned();
    let if_wrong = grid[place] & (grid[place] + chosen);
    Some(Guess { place, if_right: grid[place] ^ (if_wrong & chosen), if_wrong })
}

/// For each cell, the sum of `counts` over its box, its row and its column.
#[inline(always)]
fn count_peers<V: Vector>(counts: [Boxes<V>; 9]) -> [Boxes<V>; 9] {
    let rows =
        array!(for row in 0..3 => counts[3 * row] + counts[3 * row + 1] + counts[3 * row + 2]);
    let in_box = rows[0] + rows[1] + rows[2];
    let in_box_or_row = array!(for row in 0..3 => {
        let [next, last] = others_in_band(rows[row]);
        in_box + next + last
    });
    let in_rest_of_column = array!(for column in 0..3 => {
        let [next, last] = others_in_stack(counts[column] + counts[column + 3] + counts[column + 6]);
        next + last
    });
    array!(for place in 0..9 => in_box_or_row[place / 3] + in_rest_of_column[place % 3])
}
