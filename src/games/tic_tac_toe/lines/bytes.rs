//! Finds streaks on a board of any size, using one byte for each cell.

use super::{Mark, Streak, padded, steps};
use crate::board::cells::EMPTY;
use crate::board::shape::Shape;

pub fn streaks(cells: &[u8], shape: Shape, k: usize) -> Vec<Streak> {
    let ([layers, rows, columns], padded) = (shape.extents(), padded(shape));
    let mut memory = vec![EMPTY; 3 * padded.cells()];
    let (board, spare) = memory.split_at_mut(padded.cells());
    for (layer, padded) in
        cells.chunks(rows * columns).zip(board.chunks_mut(padded.cells() / layers))
    {
        for (row, padded) in layer.chunks(columns).zip(padded.chunks_mut(columns + 1)) {
            padded[..columns].copy_from_slice(row);
        }
    }

    let mut streaks = Vec::new();
    for step in steps(shape, k) {
        let starts = line_starts(board, step, k, spare);
        for (start, &cell) in marked(starts) {
            if start < step || board[start - step] != cell {
                let len = board[start..].iter().step_by(step).take_while(|&&c| c == cell);
                let mark = if cell == Mark::X as u8 { Mark::X } else { Mark::O };
                streaks.push(Streak { mark, start, step, len: len.count() });
            }
        }
    }
    streaks
}

/// Returns, for each cell, the mark of the line that starts there in the direction `step`, or
/// `EMPTY` if no line does.
///
/// X and O use different bits, so `&` joins two runs only if they hold the same mark. Each pass
/// doubles the length of the runs, up to `k`, and compiles to vector instructions.
fn line_starts<'a>(board: &[u8], step: usize, k: usize, spare: &'a mut [u8]) -> &'a [u8] {
    let (mut starts, mut next) = spare.split_at_mut(board.len());
    starts.copy_from_slice(board);
    let mut len = 1;
    while len < k {
        let more = len.min(k - len);
        let later = starts.get(more * step..).unwrap_or_default();
        next = &mut next[..later.len()];
        for ((joined, first), second) in next.iter_mut().zip(&*starts).zip(later) {
            *joined = first & second;
        }
        (starts, next, len) = (next, starts, len + more);
    }
    starts
}

/// Returns the index and value of each non-empty cell. Usually there are none, so that case is
/// checked first.
fn marked(cells: &[u8]) -> impl Iterator<Item = (usize, &u8)> {
    let is_empty = cells.iter().fold(EMPTY, |any, cell| any | cell) == EMPTY;
    let cells = if is_empty { &[] } else { cells };
    cells.iter().enumerate().filter(|&(_, &cell)| cell != EMPTY)
}
