//! The general search for the smallest disguise, which builds the form from the top row down.
//!
//! It keeps every partial disguise that gives the smallest prefix of the form, and extends them all
//! together. It branches on two choices: which row comes next, and which of that row's symbols gets
//! the next label. Those choices determine the order of the columns. Most choices are rejected
//! immediately, so for a puzzle only a few disguises are kept at a time.

use std::collections::HashSet;

use super::columns::{CELL_BITS, CELL_MASK, PackedRow, Ties};
use super::disguise::{Disguise, SourceRows, first_unlabelled};
use crate::board::cells::EMPTY;

/// The search on a puzzle seldom keeps more disguises than this. Up to this number, extending them
/// all is faster than removing the duplicates.
const FEW: usize = 32;

/// The minlex form of a board whose boxes are `HEIGHT` rows by `WIDTH` columns.
pub fn least_disguise<const HEIGHT: usize, const WIDTH: usize>(cells: &[u8]) -> Vec<u8> {
    let source = SourceRows::<HEIGHT, WIDTH>::new(cells);
    let mut best = Least::new(source.starts());
    let (mut ties, mut labels_used) = (Ties::ALL, 0);
    let mut form = vec![EMPTY; cells.len()];
    for (number, form_row) in form.chunks_mut(HEIGHT * WIDTH).enumerate() {
        if number.is_multiple_of(HEIGHT) && best.items.len() > FEW {
            // Keep only one of the disguises that have the same remaining rows. Otherwise their
            // number would be multiplied by the symmetries of each band.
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

/// Returns the smallest possible value of the first `len` cells of the second row.
///
/// Most disguises of a full grid start with the same row, so for a 9x9 up to 23,328 of them would
/// still be tied at the end of that row. But each new label fixes one more column, so looking ahead
/// at the second row can reject disguises early.
fn start_of_second_row<const HEIGHT: usize, const WIDTH: usize>(
    disguise: &Disguise<HEIGHT, WIDTH>,
    source: &SourceRows<HEIGHT, WIDTH>,
    len: u8,
) -> PackedRow {
    let rows = disguise.next_rows(source);
    let least = rows.map(|row| disguise.with_row(row).place_row(source, &Ties::NONE)).min();
    least.unwrap_or_default() >> (CELL_BITS * (HEIGHT * WIDTH - usize::from(len)))
}

/// Keeps the items that have the smallest row, among those offered in one step.
struct Least<T> {
    row: PackedRow,
    items: Vec<T>,
    /// The items of the previous step, kept only so that their allocation can be reused.
    earlier: Vec<T>,
}

impl<T> Least<T> {
    fn new(first: impl Iterator<Item = T>) -> Self {
        let mut items = Vec::with_capacity(FEW);
        items.extend(first);
        Self { row: 0, items, earlier: Vec::with_capacity(FEW) }
    }

    /// Calls `extend` on each current item to offer its successors. The successors with the
    /// smallest row become the new items, and that row is returned.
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
