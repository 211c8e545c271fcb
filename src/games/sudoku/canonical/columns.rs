//! The order of a disguise's columns, which is found by sorting instead of by trying permutations.
//!
//! Two columns of a stack are *tied* if they have been equal in every row so far, and the same goes
//! for two whole stacks. Tied columns or stacks can still be swapped, so each new row sorts them
//! into the order that makes that row smallest. A box is `HEIGHT` rows by `WIDTH` columns, so there
//! are `HEIGHT` stacks of `WIDTH` columns.

use std::array;

/// The number of bits in each packed label or column number. The leftmost value takes the highest
/// bits, so comparing packed rows as integers compares them lexicographically.
pub const CELL_BITS: usize = 4;
pub const CELL_MASK: usize = (1 << CELL_BITS) - 1;

/// A row's labels, packed.
pub type PackedRow = u64;

/// For each stack of the disguise, the packed indices of the original columns that it contains.
#[derive(Clone, Copy)]
pub struct ColumnOrder<const HEIGHT: usize, const WIDTH: usize>([u16; HEIGHT]);

/// Whether each stack, and each column in a stack, is tied with the next.
pub struct Ties<const HEIGHT: usize, const WIDTH: usize> {
    stacks: [bool; HEIGHT],
    columns: [[bool; WIDTH]; HEIGHT],
}

impl<const HEIGHT: usize, const WIDTH: usize> ColumnOrder<HEIGHT, WIDTH> {
    pub fn unchanged() -> Self {
        Self(array::from_fn(|stack| pack::<WIDTH>(array::from_fn(|at| stack * WIDTH + at)) as u16))
    }

    /// The index of the original column at each position of the disguise, from left to right.
    pub fn columns(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().flat_map(|stack| unpack::<WIDTH>(stack.into()))
    }

    /// Reorders the tied columns and stacks to make a row as small as possible, and returns that
    /// row. `label` gives the row's label in each original column.
    #[inline(always)]
    pub fn sort(
        &mut self,
        ties: &Ties<HEIGHT, WIDTH>,
        label: impl Fn(usize) -> usize,
    ) -> PackedRow {
        // Each sort key has labels in its high bits and their column numbers in its low bits, so
        // that sorting moves the columns together with the labels.
        let mut stacks = [0; HEIGHT];
        for ((stack, &columns), tied) in stacks.iter_mut().zip(&self.0).zip(&ties.columns) {
            let mut cells =
                unpack(columns.into()).map(|column| label(column) << CELL_BITS | column);
            sort_tied(&mut cells, tied);
            let labels = pack(cells.map(|cell| cell >> CELL_BITS));
            *stack = labels << u16::BITS | pack(cells.map(|cell| cell & CELL_MASK));
        }
        sort_tied(&mut stacks, &ties.stacks);
        self.0 = stacks.map(|stack| stack as u16);
        stacks.iter().fold(0, |row, stack| row << (CELL_BITS * WIDTH) | (stack >> u16::BITS) as u64)
    }
}

impl<const HEIGHT: usize, const WIDTH: usize> Ties<HEIGHT, WIDTH> {
    /// Before the first row, everything is tied.
    pub const ALL: Self = Self { stacks: [true; HEIGHT], columns: [[true; WIDTH]; HEIGHT] };
    pub const NONE: Self = Self { stacks: [false; HEIGHT], columns: [[false; WIDTH]; HEIGHT] };

    /// Breaks the ties between the columns, and between the stacks, that differ in `row`, which is
    /// a finished row of the form.
    pub fn break_by(&mut self, row: &[u8]) {
        let (stacks, _) = row.as_chunks::<WIDTH>();
        untie(&mut self.stacks, stacks);
        self.columns.iter_mut().zip(stacks).for_each(|(tied, stack)| untie(tied, stack));
    }
}

fn untie<T: PartialEq>(tied: &mut [bool], items: &[T]) {
    tied.iter_mut().zip(items.windows(2)).for_each(|(tied, pair)| *tied &= pair[0] == pair[1]);
}

/// Sorts each run of tied keys. It uses bubble sort, which the compiler can unroll and which never
/// branches on a key.
#[inline(always)]
fn sort_tied<const N: usize>(keys: &mut [usize; N], tied: &[bool; N]) {
    for end in (1..N).rev() {
        for at in 0..end {
            if tied[at] {
                (keys[at], keys[at + 1]) = (keys[at].min(keys[at + 1]), keys[at].max(keys[at + 1]));
            }
        }
    }
}

#[inline(always)]
fn pack<const N: usize>(cells: [usize; N]) -> usize {
    cells.iter().fold(0, |packed, cell| packed << CELL_BITS | cell)
}

#[inline(always)]
fn unpack<const N: usize>(packed: usize) -> [usize; N] {
    array::from_fn(|at| packed >> (CELL_BITS * (N - 1 - at)) & CELL_MASK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_row_is_sorted_within_stacks_and_then_by_stack() {
        let row = [3, 0, 1, 0, 2, 0, 0, 0, 0];
        let sorted = ColumnOrder::<3, 3>::unchanged().sort(&Ties::ALL, |column| row[column]);
        assert_eq!(sorted, 0x000_002_013);
    }

    #[test]
    fn what_an_earlier_row_told_apart_stays_in_place() {
        let mut ties = Ties::<3, 3>::ALL;
        ties.break_by(&[0, 0, 0, 0, 0, 0, 0, 0, 1]);
        let row = [9, 8, 7, 6, 5, 4, 3, 2, 1];
        assert_eq!(ColumnOrder::unchanged().sort(&ties, |column| row[column]), 0x456_789_231);
    }
}
