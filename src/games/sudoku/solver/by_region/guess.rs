//! Chooses the next guess. It prefers a choice with only two alternatives, and then the choice that
//! affects the most cells.

use fearless_simd::prelude::*;

use super::Places;
use super::tables::{CellSet, CellSets, holding, occupied};
use crate::games::sudoku::bits::members;
use crate::simd::Vector;

/// A guess that a cell holds a symbol.
pub struct Guess<'a, V: Vector> {
    pub symbol: usize,
    pub cell: &'a CellSets<V>,
}

/// The best guess, or `None` if no cell is open.
#[inline(always)]
pub fn choose<'a, V: Vector>(places: &Places<'a, V>) -> Option<Guess<'a, V>> {
    let [_, two_or_more, three_or_more, four_or_more] = places.tally();
    if occupied(two_or_more) == 0 {
        None
    } else if let Some(guess) = among_cells(places, two_or_more & !three_or_more) {
        Some(guess)
    } else if let Some(guess) = among_pairs_of_places(places) {
        Some(guess)
    } else if let Some(guess) = among_cells(places, three_or_more & !four_or_more) {
        Some(guess)
    } else {
        among_cells(places, four_or_more)
    }
}

/// Picks the cell in `cells` that has the most open peers, and guesses its lowest candidate.
#[inline(always)]
fn among_cells<'a, V: Vector>(places: &Places<'a, V>, cells: CellSet<V>) -> Option<Guess<'a, V>> {
    let (tables, mut best) = (places.tables, None);
    for row in members(occupied(cells) & ((1 << tables.side) - 1)) {
        for column in members(cells[row].into()) {
            let peers = tables.cells[row * tables.side + column].peers;
            best = best.max(Some((size(peers & places.open), row, column)));
        }
    }
    let (_, row, column) = best?;
    let symbol = places.of_symbol.iter().position(|own| own[row] >> column & 1 == 1)?;
    Some(Guess { symbol, cell: &tables.cells[row * tables.side + column] })
}

/// Considers every symbol that has exactly two places in some region, and picks the pair of places
/// that eliminates the most candidates, summed over both alternatives. It guesses the first of the
/// two places.
#[inline(always)]
fn among_pairs_of_places<'a, V: Vector>(places: &Places<'a, V>) -> Option<Guess<'a, V>> {
    let (tables, mut best) = (places.tables, None);
    for (symbol, &own) in places.of_symbol[..tables.side].iter().enumerate() {
        for region in members(holding(own, 2)) {
            let pair = own[region];
            let (first, second) = (tables.at(region, pair), tables.at(region, pair & (pair - 1)));
            best = best.max(Some((
                size(first.peers & own) + size(second.peers & own),
                symbol,
                region,
            )));
        }
    }
    let (_, symbol, region) = best?;
    Some(Guess { symbol, cell: tables.at(region, places.of_symbol[symbol][region]) })
}

/// Returns the weighted size of a set of cells. Each cell counts once for each of its regions, so
/// cells on a diagonal or in a window weigh more.
#[inline(always)]
fn size<V: Vector>(cells: CellSet<V>) -> u16 {
    cells.count_ones().reduce_sum()
}
