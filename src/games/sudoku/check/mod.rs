//! Checks whether a sudoku is valid, and whether it is solved. A solved board is full, is valid and
//! keeps the givens of its puzzle.

mod by_region;

use super::jigsaw::JigsawMap;
use super::regions::Region;
use super::{Sudoku, classic};
use crate::board::cells::{EMPTY, PackedCells};
use crate::board::notation::Notation;
use crate::board::shape::MAX_SIDE;
use crate::cancel::Stop;
use crate::check::{BatchCheck, Failure};
use crate::simd;

impl Sudoku {
    /// Whether no symbol repeats in any region.
    pub fn is_valid(&self, cells: &[u8]) -> bool {
        match (self.ordinary_box_shape(), self.map()) {
            (Some(shape), _) => simd::widened(
                #[inline(always)]
                || match shape {
                    // With the size as a constant, the loops over a small board are unrolled.
                    (2, 2) => is_valid_with_boxes(&cells[..16], (2, 2)),
                    (2, 3) => is_valid_with_boxes(&cells[..36], (2, 3)),
                    (3, 3) => is_valid_with_boxes(&cells[..81], (3, 3)),
                    _ => is_valid_with_boxes(cells, shape),
                },
            ),
            (None, Some(map)) if self.variant.is_none() => is_valid_with_map(cells, map),
            _ => self.regions().list().iter().all(|region| repeated(cells, region) == 0),
        }
    }

    pub fn is_solved(&self, cells: &[u8], givens: Option<&[u8]>) -> bool {
        !cells.contains(&EMPTY)
            && self.is_valid(cells)
            && changed_givens(cells, givens).next().is_none()
    }
}

/// The general rule for one region. Returns a bitmask of the symbols that occur more than once.
pub(super) fn repeated(cells: &[u8], region: &Region) -> u32 {
    let (mut seen, mut seen_again) = (0, 0);
    for &cell in &region.cells {
        seen_again |= seen & (1 << cells[cell]);
        seen |= 1 << cells[cell];
    }
    seen_again & !(1 << EMPTY)
}

/// The indices of the cells whose givens were changed or erased.
pub(super) fn changed_givens(cells: &[u8], givens: Option<&[u8]>) -> impl Iterator<Item = usize> {
    let pairs = cells.iter().zip(givens.unwrap_or_default()).enumerate();
    pairs.filter(|&(_, (&cell, &given))| given != EMPTY && given != cell).map(|(at, _)| at)
}

/// A faster validity check for one board with rectangular boxes, which handles rows, columns and
/// boxes in a single pass. It counts the distinct symbols in every region. If nothing repeats, each
/// filled cell is counted exactly three times: for its row, its column and its box.
#[inline(always)]
fn is_valid_with_boxes(cells: &[u8], (box_rows, box_columns): (usize, usize)) -> bool {
    let side = box_rows * box_columns;
    let size = |symbols: u32| (symbols & !(1 << EMPTY)).count_ones();
    let (mut columns, mut distinct) = ([0; MAX_SIDE], 0);
    for band in cells.chunks(side * box_rows) {
        let band_columns = &mut [0; MAX_SIDE][..side];
        for row in band.chunks(side) {
            let mut in_row = 0;
            for (&cell, in_column) in row.iter().zip(&mut *band_columns) {
                in_row |= 1 << cell;
                *in_column |= 1 << cell;
            }
            distinct += size(in_row);
        }
        for in_box in band_columns.chunks(box_columns) {
            distinct += size(in_box.iter().fold(0, |all, column| all | column));
        }
        columns.iter_mut().zip(band_columns).for_each(|(column, part)| *column |= *part);
    }
    distinct += columns.into_iter().map(size).sum::<u32>();
    distinct == 3 * cells.iter().map(|&cell| u32::from(cell != EMPTY)).sum::<u32>()
}

/// A faster validity check for one jigsaw, which avoids building the list of regions.
fn is_valid_with_map(cells: &[u8], map: &JigsawMap) -> bool {
    let (mut seen_by_label, mut seen_again) = ([0u32; 128], 0);
    for (&cell, &label) in cells.iter().zip(map.labels()) {
        let seen = &mut seen_by_label[usize::from(label)];
        seen_again |= *seen & (1 << cell);
        *seen |= 1 << cell;
    }
    // A box that is one row high is the same as a row, so this checks only the rows and columns.
    let has_valid_lines = simd::widened(
        #[inline(always)]
        || is_valid_with_boxes(cells, (1, map.side())),
    );
    has_valid_lines && seen_again & !(1 << EMPTY) == 0
}

impl BatchCheck<1> for Sudoku {
    type Answer = bool;

    fn notation(&self) -> &Notation {
        &self.notation
    }

    fn nanoseconds(&self) -> usize {
        let cells = self.notation.shape.cells();
        if by_region::supports(self) { cells.div_ceil(8) } else { 2 * cells }
    }

    fn answer(&self, [cells]: [&[u8]; 1], _: Stop) -> Result<bool, Failure> {
        Ok(self.is_valid(cells))
    }

    fn check_tuned(&self, [boards]: [PackedCells; 1], verdicts: &mut [u8]) {
        if self.is_classic() {
            classic::check_tuned::<false>(boards, verdicts);
        } else if by_region::supports(self) {
            by_region::check_tuned::<false>(self, boards, None, verdicts);
        }
    }
}

/// The check for whether each board is solved. If givens are supplied, the board must keep them.
pub struct Solved<'a>(pub &'a Sudoku);

impl<const N: usize> BatchCheck<N> for Solved<'_> {
    type Answer = bool;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    fn nanoseconds(&self) -> usize {
        N * self.0.nanoseconds()
    }

    fn answer(&self, boards: [&[u8]; N], _: Stop) -> Result<bool, Failure> {
        Ok(self.0.is_solved(boards[0], boards.get(1).copied()))
    }

    fn check_tuned(&self, boards: [PackedCells; N], verdicts: &mut [u8]) {
        if self.0.is_classic() {
            classic::check_tuned::<true>(boards[0], verdicts);
            if let Some(&givens) = boards.get(1) {
                classic::givens::check_tuned(boards[0], givens, verdicts);
            }
        } else if by_region::supports(self.0) {
            by_region::check_tuned::<true>(self.0, boards[0], boards.get(1).copied(), verdicts);
        }
    }
}
