//! The search for the least disguise, from the top row down.
//!
//! It keeps every partial disguise that gives the least start of the form, and extends them all in
//! step. There are two choices to try: which row comes next, and which of that row's symbols takes
//! the next label. The order of the columns follows from those. Most choices lose at once, so a
//! puzzle keeps only a few disguises at a time.

use std::collections::HashSet;

use super::columns::{CELL_BITS, CELL_MASK, PackedRow, Ties};
use super::disguise::{Disguise, SourceRows, first_unlabelled};
use crate::board::cells::EMPTY;

/// A puzzle seldom keeps more disguises than this. So few are quicker to extend than to merge.
const FEW: usize = 32;

/// The minlex form of a board whose boxes are `HEIGHT` rows by `WIDTH` columns.
pub fn least_disguise<const HEIGHT: usize, const WIDTH: usize>(cells: &[u8]) -> Vec<u8> {
    let source = SourceRows::<HEIGHT, WIDTH>::new(cells);
    let mut best = Least::new(source.starts());
    let (mut ties, mut labels_used) = (Ties::ALL, 0);
    let mut form = vec![EMPTY; cells.len()];
    for (number, form_row) in form.chunks_mut(HEIGHT * WIDTH).enumerate() {
        if number.is_multiple_of(HEIGHT) && best.items.len() > FEW {
            // The symmetries of separate bands would otherwise multiply.
            let mut seen = HashSet::with_capacity(best.items.len());
            best.items.retain(|disguise| seen.insert(disguise.remainder(&source)));
        }
        let mut row = best.step(|disguise, best| {
            for row in disguise.next_rows(&source) {
                let mut extended = disguise.with_row(row);
                best.offer(extended.place_row(&source, &ties), extended);
            }
        });
        while first_unlabelled(row).is_some() {
            labels_used += 1;
            row = best.step(|disguise, best| {
                for symbol in disguise.next_symbols(&source) {
                    let mut extended = disguise.with_label(symbol, labels_used);
                    best.offer(extended.place_row(&source, &ties), extended);
                }
            });
            if number == 0 && source.is_complete() {
                best.step(|disguise, best| {
                    best.offer(start_of_second_row(disguise, &source, labels_used), *disguise);
                });
            }
        }
        for (from_right, cell) in form_row.iter_mut().rev().enumerate() {
            *cell = (row >> (CELL_BITS * from_right)) as u8 & CELL_MASK as u8;
        }
        ties.break_by(form_row);
    }
    form
}

/// The least that the first `len` cells of the second row can be.
///
/// Most disguises of a full grid start with the same row, and a 9x9 has up to 23,328 of them by
/// that row's end. But each label fixes one more column, so the second row can tell them apart
/// early.
fn start_of_second_row<const HEIGHT: usize, const WIDTH: usize>(
    disguise: &Disguise<HEIGHT, WIDTH>,
    source: &SourceRows<HEIGHT, WIDTH>,
    len: u8,
) -> PackedRow {
    let rows = disguise.next_rows(source);
    let least = rows.map(|row| disguise.with_row(row).place_row(source, &Ties::NONE)).min();
    least.unwrap_or_default() >> (CELL_BITS * (HEIGHT * WIDTH - usize::from(len)))
}

/// Of the items offered in one step, those with the least row.
struct Least<T> {
    row: PackedRow,
    items: Vec<T>,
    /// The items of the step before, kept for their memory.
    earlier: Vec<T>,
}

impl<T> Least<T> {
    fn new(first: impl Iterator<Item = T>) -> Self {
        let mut items = Vec::with_capacity(FEW);
        items.extend(first);
        Self { row: 0, items, earlier: Vec::with_capacity(FEW) }
    }

    /// Replaces the items by the best of those that `extend` offers for them, and returns their
    /// row.
    #[inline(always)]
    fn step(&mut self, mut extend: impl FnMut(&T, &mut Self)) -> PackedRow {
        let earlier = std::mem::replace(&mut self.items, std::mem::take(&mut self.earlier));
        self.row = PackedRow::MAX;
        earlier.iter().for_each(|item| extend(item, self));
        self.earlier = earlier;
        self.row
    }

    #[inline(always)]
    fn offer(&mut self, row: PackedRow, item: T) {
        if row < self.row {
            self.row = row;
            self.items.clear();
        }
        if row == self.row {
            self.items.push(item);
        }
    }
}
