//! A partial disguise of a board, which the search builds one choice at a time. A box is `HEIGHT`
//! rows by `WIDTH` columns.

use super::MAX_FORM_SIDE;
use super::columns::{CELL_BITS, CELL_MASK, ColumnOrder, PackedRow, Ties};
use crate::board::cells::EMPTY;
use crate::games::sudoku::bits::members;

/// The placeholder label of a symbol that has not appeared in the form yet. It sorts after every
/// assigned label, as the symbol's real label will.
const UNLABELLED: u8 = CELL_MASK as u8;

/// A table that any 4-bit value can index without a bounds check.
type Lookup = [u8; CELL_MASK + 1];

/// A row of the board, or of its transpose.
#[derive(Clone, Copy, Default)]
struct SourceRow {
    cells: Lookup,
    /// A bitmask of the symbols in the row. Bit 0 is set if the row has an empty cell.
    symbols: u32,
    /// A bitmask of the earlier rows in the same band that are identical to this one. The search
    /// needs to try only one of a set of identical rows.
    earlier_twins: u32,
}

/// The rows that disguises are made of: the board's, and then those of its transpose.
pub struct SourceRows<const HEIGHT: usize, const WIDTH: usize>([SourceRow; 2 * MAX_FORM_SIDE]);

#[derive(Clone, Copy)]
pub struct Disguise<const HEIGHT: usize, const WIDTH: usize> {
    /// The label of each symbol.
    labels: Lookup,
    /// A bitmask of the symbols that have no label yet.
    unlabelled: u16,
    /// The source row that is being placed.
    row: u8,
    /// A bitmask of the source rows that have not been placed yet.
    rows_left: u32,
    columns: ColumnOrder<HEIGHT, WIDTH>,
}

impl<const HEIGHT: usize, const WIDTH: usize> SourceRows<HEIGHT, WIDTH> {
    const SIDE: usize = HEIGHT * WIDTH;
    /// Only a board with square boxes can be transposed.
    const ORIENTATIONS: usize = if HEIGHT == WIDTH { 2 } else { 1 };

    pub fn new(cells: &[u8]) -> Self {
        let mut rows = [SourceRow::default(); _];
        for (row, cells) in cells.chunks_exact(Self::SIDE).enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                for (source, place) in [(row, column), (Self::SIDE + column, row)] {
                    rows[source].cells[place] = cell;
                    rows[source].symbols |= 1 << cell;
                }
            }
        }
        for row in 0..Self::ORIENTATIONS * Self::SIDE {
            for earlier in row - row % HEIGHT..row {
                let is_twin = rows[earlier].cells == rows[row].cells;
                rows[row].earlier_twins |= u32::from(is_twin) << earlier;
            }
        }
        Self(rows)
    }

    /// Whether every row holds every symbol, as in a solved grid.
    pub fn is_complete(&self) -> bool {
        let symbols = ((1 << Self::SIDE) - 1) << 1;
        self.0[..Self::ORIENTATIONS * Self::SIDE].iter().all(|row| row.symbols == symbols)
    }

    /// Returns the starting disguises, in which only the orientation is chosen: one for the board,
    /// and one for its transpose if the boxes are square.
    pub fn starts(&self) -> impl Iterator<Item = Disguise<HEIGHT, WIDTH>> {
        (0..Self::ORIENTATIONS).map(|orientation| {
            let start = Disguise {
                labels: [UNLABELLED; _],
                unlabelled: u16::MAX,
                row: 0,
                rows_left: ((1 << Self::SIDE) - 1) << (orientation * Self::SIDE),
                columns: ColumnOrder::unchanged(),
            };
            start.with_label(EMPTY.into(), EMPTY)
        })
    }
}

impl<const HEIGHT: usize, const WIDTH: usize> Disguise<HEIGHT, WIDTH> {
    /// The source rows that can come next. A band is finished before another is begun.
    #[inline(always)]
    pub fn next_rows(&self, source: &SourceRows<HEIGHT, WIDTH>) -> impl Iterator<Item = usize> {
        let band = ((1 << HEIGHT) - 1) << (usize::from(self.row) / HEIGHT * HEIGHT);
        let is_between_bands = (self.rows_left.count_ones() as usize).is_multiple_of(HEIGHT);
        members(if is_between_bands { self.rows_left } else { self.rows_left & band })
            .filter(|&row| source.0[row].earlier_twins & self.rows_left == 0)
    }

    /// The symbols of the current row that have no label.
    pub fn next_symbols(&self, source: &SourceRows<HEIGHT, WIDTH>) -> impl Iterator<Item = usize> {
        members(source.0[usize::from(self.row)].symbols & u32::from(self.unlabelled))
    }

    pub fn with_row(self, row: usize) -> Self {
        Self { row: row as u8, rows_left: self.rows_left & !(1 << row), ..self }
    }

    pub fn with_label(mut self, symbol: usize, label: u8) -> Self {
        self.labels[symbol] = label;
        self.unlabelled &= !(1 << symbol);
        self
    }

    /// Sorts the tied columns by the current row, and returns that row as far as its first
    /// unlabelled symbol. The cells after that depend on labels to come, and are left empty.
    #[inline(always)]
    pub fn place_row(
        &mut self,
        source: &SourceRows<HEIGHT, WIDTH>,
        ties: &Ties<HEIGHT, WIDTH>,
    ) -> PackedRow {
        let cells = &source.0[usize::from(self.row)].cells;
        let label = |column: usize| self.labels[usize::from(cells[column]) & CELL_MASK].into();
        let row = self.columns.sort(ties, label);
        first_unlabelled(row).map_or(row, |bit| row & PackedRow::MAX << bit)
    }

    /// Returns the rows that have not been placed yet, with the current labels and column order
    /// applied. At a boundary between bands, these alone determine the rest of the form.
    pub fn remainder(
        &self,
        source: &SourceRows<HEIGHT, WIDTH>,
    ) -> [[u8; MAX_FORM_SIDE]; MAX_FORM_SIDE] {
        let mut remainder = [[EMPTY; _]; _];
        for (shown, row) in remainder.iter_mut().zip(members(self.rows_left)) {
            for (shown, column) in shown.iter_mut().zip(self.columns.columns()) {
                let symbol = source.0[row].cells[column];
                let label = self.labels[usize::from(symbol)];
                *shown = if label == UNLABELLED { UNLABELLED + symbol } else { label };
            }
        }
        remainder
    }
}

/// Returns the index of the lowest bit of the row's leftmost unlabelled cell, or `None` if every
/// cell has a label.
pub fn first_unlabelled(row: PackedRow) -> Option<usize> {
    // Real labels are at most 9, so only `UNLABELLED` has both of its top two bits set.
    let highest_bits = row & row << 1 & 0x8888_8888_8888_8888;
    highest_bits.checked_ilog2().map(|bit| bit as usize + 1 - CELL_BITS)
}
