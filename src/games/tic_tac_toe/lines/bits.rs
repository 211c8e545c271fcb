//! Finds streaks using bitboards, on a board that is small enough for its padded cells to fit in
//! one integer.

use super::{Mark, Streak, steps};
use crate::board::shape::Shape;

type Bitboard = u128;

/// The maximum number of cells, including padding. Connect Four has 56, and 4x4x4 has 100.
pub const MAX_CELLS: usize = Bitboard::BITS as usize;

pub fn streaks(cells: &[u8], shape: Shape, k: usize) -> Vec<Streak> {
    let (bitboards, mut streaks) = (bitboards(cells, shape), Vec::new());
    steps(shape, k).for_each(|step| {
        for (mark, marks) in [Mark::X, Mark::O].into_iter().zip(bitboards) {
            let mut starts = line_starts(marks, step, k) & !marks.unbounded_shl(step as u32);
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                let onwards = (start..MAX_CELLS).step_by(step);
                let len = onwards.take_while(|&cell| marks >> cell & 1 == 1).count();
                streaks.push(Streak { mark, start, step, len });
                starts &= starts - 1;
            }
        }
    });
    streaks
}

/// Returns the bitboards of X and of O on the padded board.
fn bitboards(cells: &[u8], shape: Shape) -> [Bitboard; 2] {
    let [layers, rows, columns] = shape.extents();
    let (mut xs, mut os) = (0, 0);
    for layer in (0..layers).rev() {
        (xs, os) = (xs << (columns + 1), os << (columns + 1));
        for row in (0..rows).rev() {
            // A padded board has at least two rows, so one row always fits in 64 bits.
            let (mut row_xs, mut row_os) = (0u64, 0u64);
            for &cell in cells[(layer * rows + row) * columns..][..columns].iter().rev() {
                row_xs = row_xs << 1 | u64::from(cell & Mark::X as u8);
                row_os = row_os << 1 | u64::from(cell & Mark::O as u8);
            }
            xs = xs << (columns + 1) | Bitboard::from(row_xs);
            os = os << (columns + 1) | Bitboard::from(row_os / Mark::O as u64);
        }
    }
    [xs, os]
}

/// Returns the cells at which `k` marks in a row start, in the direction `step`. Each pass of the
/// loop doubles the length of the runs that it finds, up to `k`.
fn line_starts(marks: Bitboard, step: usize, k: usize) -> Bitboard {
    let (mut starts, mut len) = (marks, 1);
    while len < k {
        let more = len.min(k - len);
        starts &= starts.unbounded_shr((more * step) as u32);
        len += more;
    }
    starts
}
