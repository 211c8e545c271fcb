//! Applies naked and hidden singles, and then locked candidates.

use fearless_simd::prelude::*;

use super::Places;
use super::tables::{CellSet, MAX_SIDE_IN_LANES, holding, occupied};
use crate::games::sudoku::bits::members;
use crate::simd::{Vector, where_zero};

/// Eliminates candidates until nothing changes. Returns false if it finds a contradiction.
#[inline(always)]
pub fn deduce<V: Vector>(places: &mut Places<V>) -> bool {
    let (side, all_cells) = (places.tables.side, places.tables.all_cells);
    loop {
        let [one_or_more, two_or_more] = places.tally();
        // `least` ends up as zero for each region in which some symbol has no place left.
        let mut least = all_cells;
        for &own in &places.of_symbol[..side] {
            least = least.min(own);
        }
        let (without_symbol, placed_twice) = (one_or_more ^ all_cells, two_or_more & !places.open);
        if occupied(without_symbol | placed_twice) != 0 || occupied(least) != occupied(all_cells) {
            return false;
        }
        if place_singles(places, !two_or_more) {
            continue;
        }
        let mut changed = false;
        for symbol in 0..side {
            changed |= locked_candidates(places, symbol);
        }
        if !changed {
            return true;
        }
    }
}

/// Places at most one single for each symbol. A single is a cell that has no other candidate (it is
/// in `naked`), or that is the symbol's only place in some region. Returns whether any symbol was
/// placed.
///
/// Placing all of a symbol's singles at once would take fewer iterations, but would need branches
/// that the CPU cannot predict. If two symbols claim the same cell, the next iteration detects the
/// contradiction.
#[inline(always)]
fn place_singles<V: Vector>(places: &mut Places<V>, naked: CellSet<V>) -> bool {
    let (tables, none) = (places.tables, CellSet::splat(naked.simd, 0));
    let (mut claimed, mut claimed_by) = (none, [none; MAX_SIDE_IN_LANES]);
    let symbols = &mut places.of_symbol[..tables.side];
    for (own, claim) in symbols.iter_mut().zip(&mut claimed_by) {
        let hidden = where_zero(*own & (*own - 1));
        let cell = tables.any_of(*own & places.open & (naked | hidden));
        *own &= !cell.peers;
        *claim = cell.itself;
        claimed |= cell.itself;
    }
    for (own, &claim) in symbols.iter_mut().zip(&claimed_by) {
        *own &= claim | !claimed;
    }
    places.open &= !claimed;
    occupied(claimed) != 0
}

/// If a symbol has two or three places in a region, removes it from every cell that is a peer of
/// all of them. The places do not have to share a second region, which matters for diagonals and
/// jigsaws. Returns whether any candidate was removed.
#[inline(always)]
fn locked_candidates<V: Vector>(places: &mut Places<V>, symbol: usize) -> bool {
    let (tables, own) = (places.tables, places.of_symbol[symbol]);
    let [pairs, triples] = [holding(own, 2), holding(own, 3)];
    let [old_pairs, old_triples] = std::mem::replace(&mut places.locked[symbol], [pairs, triples]);
    let mut excluded = CellSet::splat(own.simd, 0);
    for region in members(pairs & !old_pairs | triples & !old_triples) {
        let first = own[region];
        let (second, last) = (first & (first - 1), 1 << first.ilog2());
        excluded |= tables.at(region, first).peers
            & tables.at(region, second).peers
            & tables.at(region, last).peers;
    }
    places.of_symbol[symbol] = own & !excluded;
    occupied(own & excluded) != 0
}
